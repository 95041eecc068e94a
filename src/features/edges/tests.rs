use torus_life::geometry::{Edges, Size};

use crate::app::testing::TestApp;

#[test]
fn a_smaller_world_is_asked_about_first_and_can_be_undone() {
    let mut test = TestApp::new("random");
    let before = test.cells();
    assert_eq!(test.keys("W").typing("10x10").keys("Enter").shows("would cut off").keys("n").cells(), before);
    assert_eq!(test.keys("W").typing("10x10").keys("Enter y").world().size(), Some(Size::new(10, 10)));
    assert_eq!(test.keys("u").cells(), before);
    test.keys("W 0 Enter").shows("impossible");
}

#[test]
fn edges_change_live_without_moving_the_picture() {
    let mut test = TestApp::new("r-pentomino");
    let picture = |test: &TestApp| test.screen().lines().take(21).collect::<String>();
    let before = picture(&test);
    assert_eq!(picture(test.keys("e").typing("klein").keys("Enter")), before);
    assert_eq!(test.world().edges(), Edges::Klein);
}
