//! Worlds that only a tree can hold.

use crate::app::action::TimeAction;
use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::speed::Speed;
use crate::app::testing::TestApp;
use crate::paint::Shade;

const TRILLION: u64 = 1_000_000_000_000;
const CELLS: u128 = 166_666_666_713;

/// The Gosper gun after a trillion generations.
fn gun() -> TestApp {
    let mut test = TestApp::new("gosper-glider-gun");
    test.keys("g").typing("1e12").keys("Enter").shows("Gen 1,000,000,000,000").shows("Pop 166,666,666,713");
    test
}

fn population(test: &TestApp) -> u128 {
    test.world().population()
}

#[test]
fn faster_than_max_is_a_stride_a_frame() {
    for (pattern, first) in [("gosper-glider-gun", 17), ("random", 22)] {
        let mut test = TestApp::new(pattern);
        test.apply(TimeAction::SetSpeed(Speed::Max))
            .keys("+ + + -")
            .shows(&format!("stride 2^{}", first + 1));
        test.keys("Space").wait(100).keys("Space");
        assert_eq!(test.generation(), 6 << (first + 1));
        test.keys("- -").shows("max");
    }
}

#[test]
fn a_step_back_after_a_jump_is_short_and_the_timeline_spans_it() {
    let mut test = gun();
    test.send(Event::Key(Key::parse("b").unwrap()));
    assert_eq!((test.generation(), test.context().document.playback.goal()), (TRILLION - 1, None));
    test.keys("g").typing("-2^30").keys("Enter");
    assert_eq!(
        (test.generation(), test.context().document.history.span()),
        (TRILLION - 1 - (1 << 30), 0..=TRILLION)
    );
    test.keys("g").typing("1e30").keys("Enter").shows("only up to 2^63");
}

#[test]
fn escape_stops_a_jump_at_a_whole_generation() {
    let mut test = TestApp::new("rake-breeder");
    let mut expected = test.world().try_clone().unwrap();
    test.apply(TimeAction::GoTo(1 << 60));
    assert!(test.context().document.playback.goal().is_some());
    test.keys("Esc").shows("paused");
    expected.step(test.generation()).unwrap();
    assert!(test.generation() < 1 << 60 && test.world().to_pattern() == expected.to_pattern());
}

#[test]
fn everything_fits_and_can_be_drawn_on_selected_turned_moved_and_undone() {
    let mut test = gun();
    let (before, bounds) = (test.world().to_pattern(), test.world().bounds().unwrap());
    test.keys("f");
    assert!(test.context().view.camera.viewport().whole_cells().encloses(bounds));
    assert!(test.dots(|shade| matches!(shade, Shade::Dense(_))) > 20);
    test.click(2, 15).click(2, 15);
    assert_eq!(population(&test), CELLS + 1);
    test.keys("u V x");
    assert!(population(&test) == CELLS && test.world().to_pattern() != before);
    test.keys("y").shows("Copied 166,666,666,713 cells").keys("u f P");
    assert!(test.dots(|shade| shade == Shade::Held) > 20);
    test.keys("Left Enter Esc");
    assert!(population(&test) > 2 * CELLS - 10);
    test.keys("V Delete").shows("Pop 0").keys("u u");
    assert!(test.world().to_pattern() == before);
    test.keys("Ctrl+S").shows("gosper-glider-gun.mc");
}

#[test]
fn the_end_of_space_is_an_error_that_leaves_the_world_whole_and_in_view() {
    let mut test = TestApp::new("r-pentomino");
    test.keys("g").typing("9e18").keys("Enter").shows("2^60").shows("Pop 116");
    test.keys("f [ [ [ [ L J V");
    assert_eq!(test.context().selection(), test.world().bounds());
}
