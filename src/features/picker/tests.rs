use torus_life::geometry::{Edges, Size};

use crate::app::testing::TestApp;

#[test]
fn a_picked_pattern_is_seen_before_it_plays() {
    let mut test = TestApp::new("random");
    assert_eq!(test.keys("Space p").typing("acorn").keys("Enter").wait(800).generation(), 0);
    assert!(test.wait(1000).generation() > 5);
}

#[test]
fn the_picker_searches_and_gives_each_pattern_the_right_world() {
    let mut test = TestApp::new("random");
    test.keys("p").typing("plsr").shows("period 3").keys("Enter").shows("Pop 48");
    assert_eq!(test.world().size(), Some(Size::new(40, 21)));
    test.keys("p Right Right Right").shows("Guns").click_on("Gosper").shows("Pop 36");
    assert_eq!(test.world().edges(), Edges::Open);
    test.keys("3").has_shape(".OOO/OOO.");
}

#[test]
fn the_picker_shows_a_tree_searches_words_and_keeps_its_place() {
    let mut test = TestApp::new("empty");
    test.write_file("mine/top.rle", "3o!");
    test.write_file("mine/guns/big/deep.rle", "#C found by Ada\n3o!");
    test.keys("p Left Left").shows("▼ mine").shows("top.rle").shows("▶ guns");
    assert!(!test.screen().contains("big"));
    test.keys("Down Down Enter Down Enter Down Esc p").shows("deep.rle").shows("5 of 5");
    test.typing("by ada")
        .shows("1 of 1")
        .keys("Right Right Ctrl+U")
        .typing("gosper 1970")
        .shows("Gosper glider gun");
}
