//! `docs/tour.md`, key by key.

use crossterm::event::MouseEventKind;

use crate::app::testing::TestApp;
use crate::features::welcome::Welcome;

#[test]
fn the_tour_goes_as_it_is_written() {
    let mut test = TestApp::new("random");
    test.keys("Space").app.add_feature(Welcome::default());
    test.wait(1000).shows("The Game of Life");

    // Draw.
    test.keys("c D 9 9 9 Space").drag((44, 9), (52, 6)).wait(200).shows("8 ways");
    assert_ne!(test.world().population(), 0);
    test.keys("6").drag((44, 9), (52, 6)).keys("8").typing("Ada").keys("Enter u").shows("Undid the text");
    test.keys("Esc").shows("q quit");

    // Make a glider.
    test.keys("c").shows("paused").shows("Click to draw");
    test.click(22, 5).click(24, 6).click(20, 7).click(22, 7).click(24, 7);
    let glider = test.shows("Glider: travels south-east").cells();
    test.keys("Space").wait(16_000).shows("Gen 160").shows("Pop 5");
    assert_eq!(test.cells().bounds().unwrap().x, glider.bounds().unwrap().x, "it has gone round once");

    // Go back, and ask why.
    test.keys("n").shows("Gen 161").keys("b b").shows("Gen 159").drag((60, 21), (0, 21));
    assert_eq!(test.keys("w").cells(), glider);
    test.mouse(MouseEventKind::Moved, 40, 6).shows("neighbour").keys("w");

    // Make a collision.
    test.keys("c p Tab").click(30, 5).keys("x").click(46, 5).keys("Esc").shows("Pop 10");
    let (start, first_outcome) = (test.cells(), test.keys("Space").wait(10_000).cells());
    assert_eq!(test.keys("r").shows("paused").cells(), start);
    test.keys("v").drag((24, 2), (36, 8)).keys("Enter Down Enter").shows("Pop 10");
    let nudged = test.cells();
    assert_ne!(test.keys("Space").wait(10_000).cells(), first_outcome);
    assert_eq!(test.keys("r").cells(), nudged);
    assert_eq!(test.keys("u u").cells(), start);
    test.keys("y").shows("Copied 10 cells");

    // Take a census.
    test.keys("p").typing("acorn").keys("Enter g").typing("5206").keys("Enter").shows("settled at 5206");
    test.keys("f a").shows("blinker").keys("Enter i").shows("Blinker");
    test.keys("q");
    assert!(test.has_quit());
}
