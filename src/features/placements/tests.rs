use crossterm::event::MouseEventKind;

use crate::app::testing::TestApp;

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn the_outcome_is_told_before_the_click_and_is_what_then_happens() {
    let mut test = TestApp::new(GLIDER);
    test.paste("2o$2o!").keys("l l l l j j j").shows("→ nothing left at 5").shows("moved +4,+3");
    test.keys("l l l l l l").shows("→ no contact").keys("h h h h h h Enter Esc n n n n").shows("Gen 4");
    assert!(test.world().population() > 0 && test.keys("n").world().population() == 0);
}

#[test]
fn an_outcome_that_leaves_out_the_rest_of_a_large_world_says_so() {
    let blocks = "2o2b".repeat(800);
    let mut test = TestApp::sized(&format!("x = 0, y = 0\n{blocks}${blocks}!"), 120, 24);
    test.paste("2o$2o!").keys("j j j j j j j j").shows("→ nearby, alone: 1 block");
}

#[test]
fn no_outcome_is_told_of_a_piece_that_a_click_would_refuse() {
    let mut test = TestApp::new("x = 2, y = 2, rule = B3/S23:T9,9\n2o$2o!");
    test.paste("3o1000000000000000b3o!").keys("M M");
    assert!(test.context().view.tool.held().is_some() && !test.screen().contains('→'));
    test.keys("Enter").shows("is larger than the world");
}

#[test]
fn a_recipe_for_a_pond_is_found_and_put_in_place() {
    let mut test = TestApp::new(GLIDER);
    test.paste(GLIDER).keys("A").shows("Nothing left");
    let row = test.screen().lines().position(|line| line.contains("1 pond ")).unwrap();
    test.click(5, row as u16).keys("Enter").shows("→ 1 pond at").keys("Enter Esc Space").wait(5000);
    test.has_shape(".OO./O..O/O..O/.OO.");
}

#[test]
fn an_eater_finds_its_place_on_a_stream() {
    let mut test = TestApp::new("gosper-glider-gun");
    test.keys("p").typing("eater 1").keys("Tab").mouse(MouseEventKind::Moved, 62, 19).keys("A");
    test.shows("★ Eats the stream").keys("Enter").shows("→ eats the stream").keys("Enter Esc");
    let analysis = test.world().analyze(None).unwrap();
    assert_eq!((analysis.fate(), analysis.period()), (torus_life::Fate::Oscillator, Some(30)));
}

#[test]
fn escape_stops_the_trials() {
    let mut test = TestApp::new(GLIDER);
    test.paste(GLIDER).holds_tasks = true;
    test.keys("A").shows("Trying every placement").keys("Esc").finish_tasks().shows("try all");
    assert!(!test.screen().contains("outcomes") && test.context().view.tool.held().is_some());
}

#[test]
fn a_stamp_that_changes_nothing_says_so() {
    TestApp::new(GLIDER).paste("2o$2o!").keys("l l l l l l l l l Enter").shows("→ already here");
}

#[test]
fn typing_filters_the_outcomes_and_tab_adds_those_that_cannot_come_from_afar() {
    let mut test = TestApp::sized(GLIDER, 120, 40);
    test.paste(GLIDER).keys("A").typing("loaf boat").shows("Tab adds");
    let is_boat_and_loaf =
        |test: &TestApp| ["1 boat, 1 loaf ", "1 loaf, 1 boat "].iter().any(|row| test.screen().contains(row));
    assert!(!is_boat_and_loaf(&test) && !test.screen().contains("pond"));
    assert!(is_boat_and_loaf(test.keys("Tab")));
    test.typing("q").shows("Nothing matches").keys("Enter Right").shows("0 outcomes");
}

#[test]
fn no_two_rows_read_the_same() {
    let mut test = TestApp::new(GLIDER);
    test.paste("b2o$2o$bo!").keys("A");
    for _ in 0..6 {
        let screen = test.keys("PageDown").screen();
        let rows = screen.lines().filter(|line| line.contains(" way"));
        let rows: Vec<String> = rows
            .map(|line| line.chars().skip(3).take(35).collect())
            .filter(|row: &String| !row.contains("choose"))
            .collect();
        assert!(
            rows.len() > 10 && rows.iter().collect::<std::collections::HashSet<_>>().len() == rows.len(),
            "{screen}"
        );
    }
}
