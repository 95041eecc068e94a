use torus_life::geometry::{Point, Size};

use crate::app::message::Event;
use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;

fn watched_soup() -> TestApp {
    let mut test = TestApp::new("random");
    test.app.add_feature(super::SoupCycle::default());
    test.keys("Space");
    test
}

#[test]
fn a_soup_that_is_only_watched_says_what_it_became_and_makes_way() {
    let mut test = watched_soup();
    let has_settled = (0..600).any(|_| test.wait(1000).screen().contains("Settled: "));
    let generation = test.generation();
    assert!(has_settled && test.shows(" block").wait(7000).generation() < generation);
}

#[test]
fn a_soup_that_was_touched_is_never_replaced_or_resized() {
    let mut test = watched_soup();
    test.drag((10, 5), (20, 5)).keys("+ + + + + + +").wait(30_000);
    test.send(Event::Resize(CharSize::new(120, 40).into())).wait(0);
    assert!(test.generation() > 25_000 && test.world().size() == Some(Size::new(40, 21)));
}

#[test]
fn a_watched_soup_grows_with_the_window_around_its_cells() {
    let mut test = watched_soup();
    let before = test.wait(1000).cells();
    test.send(Event::Resize(CharSize::new(120, 40).into()));
    assert_eq!(test.world().size(), Some(Size::new(60, 37)));
    let middle = torus_life::geometry::Rect::new(Point::new(10, 8), Size::new(40, 21));
    assert_eq!(test.cells().clipped(middle).shape(), before.shape());
    assert_eq!(test.keys("[").wait(2000).world().size(), Some(Size::new(60, 37)));
}
