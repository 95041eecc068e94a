//! Drawing, selecting, pasting and files.

use crossterm::event::{MouseButton, MouseEventKind};
use torus_life::geometry::Point;
use torus_life::pattern::{Cells, Pattern};

use crate::app::testing::TestApp;
use crate::paint::Zoom;

const GLIDER: &str = ".O./..O/OOO";

#[test]
fn a_click_toggles_the_cell_under_it_and_a_drag_is_one_gapless_step() {
    let mut test = TestApp::new("empty");
    assert_eq!(test.click(21, 5).cells().points().collect::<Vec<_>>(), [Point::new(10, 5)]);
    assert!(test.click(20, 5).cells().is_empty());
    test.drag((0, 0), (6, 3)).has_shape("O/.O/..O/...O").drag((2, 1), (4, 2)).has_shape("O///...O");
    test.keys("u").has_shape("O/.O/..O/...O").keys("u").shows("Pop 0").keys("U U").has_shape("O///...O");
}

#[test]
fn the_world_holds_still_while_the_button_is_down() {
    let mut test = TestApp::new("glider");
    test.keys("Space")
        .mouse(MouseEventKind::Down(MouseButton::Left), 0, 0)
        .wait(1000)
        .shows("Gen 0")
        .shows("Pop 6");
    test.mouse(MouseEventKind::Up(MouseButton::Left), 4, 0).wait(300).shows("Gen 3");
}

#[test]
fn a_click_at_a_fine_zoom_only_zooms_in() {
    let mut test = TestApp::new("empty");
    test.keys("[ [").click(40, 10);
    assert_eq!((test.context().view.camera.viewport().zoom, test.cells().population()), (Zoom::DRAWING, 0));
}

#[test]
fn the_keyboard_draws_too_and_goes_round_a_torus() {
    let mut test = TestApp::new("empty");
    test.keys("Enter Down l Enter j Enter Left Enter h Enter").has_shape(GLIDER);
    test.keys("c").keys(&["Left"; 41].join(" ")).keys("Enter");
    assert_eq!(test.cells().bounds().unwrap().x, 18);
}

#[test]
fn a_right_drag_pans_across_the_seam_and_clicks_follow_it() {
    let mut test = TestApp::new("empty");
    test.mouse(MouseEventKind::Down(MouseButton::Right), 10, 5).mouse(
        MouseEventKind::Up(MouseButton::Right),
        20,
        5,
    );
    assert_eq!(test.click(0, 0).cells().points().collect::<Vec<_>>(), [Point::new(35, 0)]);
}

#[test]
fn a_selection_turns_flips_moves_and_is_cut() {
    let mut test = TestApp::new("OOOO/O...");
    let start = test.cells();
    test.keys("V >").has_shape("OO/.O/.O/.O").keys("x").has_shape("OO/O./O./O.").keys("x > > >");
    assert_eq!(test.cells(), start);
    assert_eq!(test.keys("Enter Right Esc").cells(), start);
    assert_eq!(test.keys("V Enter Right Down Enter").cells(), start.moved(Point::new(1, 1)));
    assert_eq!(test.keys("u").cells(), start);
    test.keys("V d").shows("Pop 0").keys("P X Enter").has_shape("O.../OOOO");
}

#[test]
fn two_pasted_gliders_collide_and_the_result_is_copied_out() {
    let mut test = TestApp::new("empty");
    test.paste("x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!").shows("Pop 0").shows("holding");
    test.click(20, 5).keys("x").click(40, 5).keys("Esc").shows("Pop 10").keys("g 6 0 Enter y");
    let text = test.copied_text();
    assert_eq!(text.parse::<Pattern>().unwrap().cells().collect::<Cells>(), test.cells().shape());
    assert!(text.starts_with("x = ") && test.cells().population() != 10);
}

#[test]
fn a_paste_is_never_taken_as_keys() {
    let mut test = TestApp::new("glider");
    test.paste("quit and clear, please")
        .shows("Cannot paste")
        .has_shape(GLIDER)
        .keys("?")
        .paste("cq")
        .has_shape(GLIDER);
    assert!(test.effects.is_empty());
}

#[test]
fn a_pasted_rule_is_adopted_only_by_an_empty_world() {
    let highlife = "x = 3, y = 1, rule = B36/S23\n3o!";
    assert_eq!(TestApp::new("empty").paste(highlife).world().rule().label(), "HighLife");
    assert!(TestApp::new("glider").paste(highlife).shows("Made for HighLife").world().rule().is_life());
}

#[test]
fn a_held_pattern_advances_in_phase_and_one_too_wide_is_refused() {
    TestApp::new("empty").keys("p").typing("blinker").keys("Tab . Enter").has_shape("O/O/O");
    TestApp::new("empty").paste("500o!").keys("Enter").shows("larger than the world").shows("Pop 0");
}

#[test]
fn a_drawing_is_kept_half_a_minute_after_an_edit_and_before_a_soup_replaces_it() {
    let kept =
        |test: &TestApp| test.finished_names.iter().filter(|&&name| name == "Keeping the world").count();
    let mut test = TestApp::new("random");
    assert_eq!(kept(test.keys("n s").wait(60_000)), 0);
    assert_eq!(kept(test.click(0, 0).wait(29_000)), 0);
    assert_eq!(kept(test.wait(60_000)), 1);
    assert_eq!(kept(test.click(2, 0).keys("s")), 2);
}

#[test]
fn paths_are_completed_and_overwriting_is_asked_about() {
    let mut test = TestApp::new("glider");
    test.write_file("mine/x/other.rle", "o!");
    test.write_file("mine/ship-a.rle", "o!");
    let path = test.write_file("mine/ship-b.rle", "o!");
    let saved = test.write_file("saved/ship-b.rle", "o!");
    test.keys("Ctrl+S").typing(path.strip_suffix("hip-b.rle").unwrap());
    test.keys("Tab").shows("mine/ship-").keys("Down Down Enter");
    test.shows("y yes  n no");
    assert_eq!(std::fs::read_to_string(&saved).unwrap(), "o!");
    test.keys("y").shows("Saved");
    assert!(std::fs::read_to_string(&saved).unwrap().contains("#N Glider"));
}

#[test]
fn paste_takes_a_pattern_that_another_program_copied_and_nothing_else() {
    let mut test = TestApp::new("glider");
    test.clipboard = Some("correct horse".into());
    test.keys("P").shows("No pattern is copied");
    assert!(!test.screen().contains("horse"));

    test.keys("y c").clipboard = Some("correct horse".into());
    test.keys("P Enter Esc c u").shows("Pop 5 ");
    test.keys("c").clipboard = Some("x = 3, y = 1\r\n3o!".into());
    test.keys("P Enter Esc").shows("Pop 3 ");
    test.keys("c P Enter Esc").shows("Pop 3 ");
}
