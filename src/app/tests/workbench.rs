//! Building with pieces: pasting, phases, outcomes and placements.

use crossterm::event::{MouseButton, MouseEventKind};
use torus_life::geometry::Point;

use crate::app::testing::{TestApp, picture};
use crate::paint::Shade;

const GLIDER: &str = "bo$2bo$3o!";
const POST: &str =
    "Look!\n[code]\n#N Wick\n#O Ada\n#C It burns.\nx = 90, y = 1, rule = B36/S23:P200,9\n90o!\n[/code]";

#[test]
fn a_paste_on_a_watched_soup_opens_as_a_world_and_on_any_other_it_is_held_until_asked() {
    for (start, keys) in [("random", "Ctrl+L"), ("glider", "N"), ("glider", "Esc N")] {
        let mut test = TestApp::new(start);
        let before = test.world().to_pattern();
        test.keys("Space").paste(POST).keys(keys).shows("Pop 90").shows("paused");
        assert_eq!(test.world().to_pattern().rule_text(), "B36/S23:P200,9");
        test.keys("I").shows("Wick").shows("Ada").shows("It burns.").keys("Esc Tab");
        assert!(test.world().to_pattern() == before);
        test.keys("Tab").shows("Pop 90");
    }
}

#[test]
fn a_gun_is_recognised_from_any_of_its_parts() {
    for (column, row) in [(4, 10), (30, 10), (74, 8)] {
        let mut test = TestApp::new("gosper-glider-gun");
        test.mouse(MouseEventKind::Moved, column, row).keys("i");
        test.shows("Gun: fires 1 glider south-east every 30 generations");
    }
}

#[test]
fn a_selection_is_nudged_stepped_both_ways_and_cropped_to() {
    let mut test = TestApp::new("x = 0, y = 0\nbo$2bo$3o9b2o$12b2o!");
    let (before, block) = (test.cells(), picture("OO/OO").moved(Point::new(12, 2)));
    test.keys("v").drag((24, 8), (34, 11)).shows("selected 6x4").keys("Ctrl+Right Alt+Down");
    let glider = picture(".O./..O/OOO");
    assert!(test.cells() == block.union(&glider.moved(Point::new(1, 1))));
    assert!(test.keys(", , , ,").cells() == before);
    assert!(test.keys(". . . . C").cells() == glider.moved(Point::new(1, 1)));
}

#[test]
fn a_stamp_adds_cancels_or_replaces() {
    for (keys, picture) in
        [("Enter", "OOO/.O./O.O"), ("M Enter", ".O./.O./O.O"), ("M M Enter", "OOO/.../O.O")]
    {
        let mut test = TestApp::new("obo$bo!");
        test.keys("Down Up").paste("3o2$obo!").keys(keys);
        test.has_shape(picture);
    }
}

#[test]
fn this_generation_can_be_made_the_start() {
    let mut test = TestApp::new("r-pentomino");
    let later = test.keys("n n n").cells();
    assert!(test.keys("0").shows("Gen 0").keys("n n r").cells() == later);
    test.keys("u u").shows("Gen 3");
}

#[test]
fn a_spaceship_is_picked_up_whole_and_delayed_along_its_lane() {
    let mut test = TestApp::new("x = 0, y = 0\nbo$2bo$3o9b2o$12b2o!");
    test.mouse(MouseEventKind::Down(MouseButton::Right), 28, 10).mouse(
        MouseEventKind::Up(MouseButton::Right),
        28,
        10,
    );
    test.wait(0)
        .shows("holding glider")
        .shows("lane -2")
        .keys(", , , , ,")
        .shows("lane -2")
        .shows("phase -5");
    assert!(test.dots(|shade| shade == Shade::Selected) > 15);
    test.keys("Right").shows("lane -1").keys("Left Enter n n n n n");
    assert!(test.cells() == TestApp::new("x = 0, y = 0\nbo$2bo$3o9b2o$12b2o!").cells());
}

#[test]
fn a_world_that_is_flipped_back_to_still_has_its_start() {
    let mut test = TestApp::new("acorn");
    test.keys("g 5 0 Enter")
        .shows("Gen 50")
        .keys("1 Tab")
        .shows("Gen 50")
        .keys("r")
        .shows("Gen 0")
        .shows("Pop 7");
}

#[test]
fn undoing_a_flip_brings_back_the_view() {
    let mut test = TestApp::new(GLIDER);
    test.keys("[ [ [ [ 1 ] ]");
    let view = test.context().view.camera.viewport();
    assert!(test.keys("Tab u").context().view.camera.viewport() == view);
}

#[test]
fn a_reset_that_changes_nothing_is_no_step_of_undo() {
    TestApp::new(GLIDER).keys("n n n r r r u").shows("Gen 3");
}
