use crate::app::testing::TestApp;

const WORD: &str = "o3bo2bo$o3bo$5o2bo$o3bo2bo$o3bo2bo!";

#[test]
fn each_press_goes_a_generation_further_back_and_space_plays_into_what_was_there() {
    let mut test = TestApp::new(WORD);
    let target = test.cells();
    test.keys("b").shows("B searches for an earlier one");
    let parent = test.keys("B").shows("1 generation back").cells();
    assert_ne!(parent, target);
    test.keys("B B").shows("3 generations back");
    assert_eq!(test.context().document.history.span(), 0..=3);

    assert!(test.keys("Space").wait(1000).generation() < 3);
    assert_eq!(test.wait(1500).shows("ending that you gave").shows("paused").cells(), target);
    assert!(test.keys("Space").wait(1000).generation() > 8);
    test.keys("r B").shows("4 generations back");
}

#[test]
fn undo_takes_a_parent_back_and_the_future_that_was_seen_stays_on_the_timeline() {
    let mut test = TestApp::new(WORD);
    let target = test.keys("n n n n n b b b").cells();
    assert_eq!(test.keys("B").context().document.history.span(), 0..=4);
    assert_eq!((test.keys("u").cells(), test.generation()), (target, 2));
}

#[test]
fn a_selection_is_the_whole_ending() {
    let mut test = TestApp::new("2o8b3o$2o!");
    test.keys("Left Left Left Left Left Left Left Up Up v Right Right Right Down Down Down B n")
        .has_shape("OO/OO");
}

#[test]
fn presses_during_a_search_are_kept_and_esc_or_a_change_stops_it() {
    let mut test = TestApp::new(WORD);
    let target = test.cells();
    test.holds_tasks = true;
    test.keys("B").shows("Searching for an earlier").keys("] Esc").finish_tasks().shows("Stopped");
    assert_eq!(test.cells(), target);
    test.keys("B n").shows("world has changed").finish_tasks();
    assert_eq!(test.generation(), 1);

    test.keys("b B B B").holds_tasks = false;
    test.finish_tasks().shows("3 generations back");
}

#[test]
fn it_says_why_there_is_no_parent() {
    TestApp::new("empty").keys("B").shows("Draw or type");
    TestApp::new("x = 1, y = 1, rule = /2/3\nA!").keys("B").shows("two states");
    TestApp::new("x = 1, y = 1, rule = B3/S23:T3,3\no!").keys("B").shows("Garden of Eden");
}
