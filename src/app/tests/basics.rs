//! Watching, stepping and zooming, from what the screen shows.

use crossterm::event::MouseEventKind;

use crate::app::action::TimeAction;
use crate::app::speed::Speed;
use crate::app::testing::TestApp;
use crate::paint::Shade;

fn hint_line(test: &TestApp) -> String {
    test.screen().lines().last().unwrap().into()
}

#[test]
fn the_hints_stay_where_they_are_when_the_world_plays() {
    for columns in [80, 120, 200] {
        let mut test = TestApp::sized("glider", columns, 24);
        let paused = hint_line(&test);
        assert_eq!(hint_line(test.keys("Space")).replace("pause", "play "), paused);
        for word in ["draw", "play", "step", "reset", "clear", "patterns", "help", "quit"] {
            assert!(paused.contains(word), "{paused}");
        }
    }
}

#[test]
fn speed_has_buttons_and_goes_down_to_a_step_in_four_seconds() {
    let mut test = TestApp::new("glider");
    test.click_on("+").shows("20/s");
    for _ in 0..8 {
        test.click_on("- ");
    }
    test.shows("0.25/s").keys("Space").wait(3900).shows("Gen 0").wait(8200).shows("Gen 3");
    assert_eq!(["0.25", ".5"].map(|text| text.parse()), [Ok(Speed::Quarter), Ok(Speed::Half)]);
}

#[test]
fn keys_zoom_about_the_pattern_wherever_the_pointer_rests() {
    for pattern in ["glider", "gosper gun", "2o70b2o$2o70b2o!"] {
        let mut test = TestApp::new(pattern);
        test.keys("L").mouse(MouseEventKind::Moved, 2, 1).keys("] ] ] ]");
        assert!(test.dots(Shade::is_solid) > 0, "{pattern}");
    }
    let mut test = TestApp::new("glider");
    let cursor = test.keys("h h h h h h h h h h h h").context().view.camera.cursor().cell;
    assert_eq!(test.keys("] ] ]").context().view.camera.cursor().cell, cursor);
}

#[test]
fn fit_fills_the_window_with_a_glider_even_on_the_seam_and_then_shows_the_world() {
    for (columns, rows, generation) in [(80, 24, 0), (200, 50, 0), (80, 24, 42)] {
        let mut test = TestApp::sized("glider", columns, rows);
        test.apply(TimeAction::GoTo(generation)).keys("f");
        let in_view = |test: &TestApp| test.context().view.camera.viewport().whole_cells();
        assert_eq!((in_view(&test).height, test.dots(Shade::is_solid)), (5, 5));
        assert_eq!(Some(in_view(test.keys("f")).size()), test.world().size());
        let size = test.world().size();
        assert_eq!(test.keys("f s").world().size(), size);
    }
}

#[test]
fn large_counts_have_commas() {
    TestApp::new("gosper gun").keys("g 1 e 6 Enter").shows("Gen 1,000,000").shows("Pop 166,713");
}

#[test]
fn a_letter_of_another_layout_gets_a_hint() {
    TestApp::new("glider").typing("т").shows("keyboard's layout").shows("Gen 0");
}

#[test]
fn the_first_comment_of_a_file_shows_when_it_opens() {
    let mut test = TestApp::new("empty");
    let path = test
        .write_file("mine/a.rle", "#C www.example.org/a\n#C Watch the corner.\n#C Later.\nx = 3, y = 1\n3o!");
    test.keys("Ctrl+O").typing(&path).keys("Enter").shows("Watch the corner.");
}
