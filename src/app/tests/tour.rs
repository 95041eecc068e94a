//! `docs/tour.md`, key by key.

use super::*;

#[test]
fn the_tour_goes_as_it_is_written() {
    let mut session = Session::new("random");
    session.keys("Space").app.welcome();
    session.wait(1000).shows("The Game of Life");

    // Draw a glider.
    session.keys("c").shows("paused").shows("Click to draw");
    session.click(22, 5).click(24, 6).click(20, 7).click(22, 7).click(24, 7);
    let glider = session.shows("Glider: travels south-east").cells();
    session.keys("Space").wait(16_000).shows("Gen 160").shows("Pop 5");
    assert_eq!(session.cells().bounds().unwrap().x, glider.bounds().unwrap().x, "it has gone round once");

    // Go back, and ask why.
    session.keys("n").shows("Gen 161").keys("b b").shows("Gen 159").drag((60, 21), (0, 21));
    assert_eq!(session.keys("w").cells(), glider);
    session.mouse(MouseEventKind::Moved, 40, 6).shows("neighbour").keys("w");

    // Make a collision.
    session.keys("c p Tab").click(30, 5).keys("x").click(46, 5).keys("Esc").shows("Pop 10");
    let (start, first_outcome) = (session.cells(), session.keys("Space").wait(10_000).cells());
    assert_eq!(session.keys("r").shows("paused").cells(), start);
    session.keys("v").drag((24, 2), (36, 8)).keys("Enter Down Enter").shows("Pop 10");
    let nudged = session.cells();
    assert_ne!(session.keys("Space").wait(10_000).cells(), first_outcome);
    assert_eq!(session.keys("r").cells(), nudged);
    assert_eq!(session.keys("u u").cells(), start);
    session.keys("y").shows("Copied 10 cells");

    // Take a census.
    session.keys("p").typing("acorn").keys("Enter g").typing("5206").keys("Enter").shows("settled at 5206");
    session.keys("f a").shows("blinker").keys("Enter i").shows("Blinker");
    session.keys("q");
    assert!(session.effects.iter().any(|effect| matches!(effect, Effect::Quit | Effect::KeepAndQuit(_))));
}
