//! Marks, rule files and Larger than Life on the screen.

use torus_life::geometry::Size;

use crate::app::settings::Settings;
use crate::app::setup::WorldOptions;
use crate::app::testing::TestApp;
use crate::paint::Shade;
use crate::paint::screen::CharSize;

const WIRE: &str = "x = 0, y = 0, rule = WireWorld:T9,5\nBA7C!";

#[test]
fn a_rule_file_explains_rewinds_and_repeats() {
    let mut test = TestApp::new(WIRE);
    let start = test.cells();
    test.wait(100).shows("travels east").keys("n n w").shows("from wire to head: one head is beside it");
    assert!(test.keys("w b b").cells() == start);
    test.keys("a").shows("needs a Life-like rule");
    TestApp::new("x = 0, y = 0, rule = Bosco\n3o!").keys("w").shows("2 neighbours (survival needs 33 to 57)");
}

#[test]
fn the_envelope_is_switched_on_shown_copied_and_switched_off() {
    let mut test = TestApp::new("blinker");
    test.keys(":").typing("envelope").keys("Enter n").shows("LifeHistory").shows("Pop 3 ");
    assert_eq!((test.states(), test.dots(|shade| shade == Shade::Mark(2))), (vec![3, 2, 0, 0, 0, 0], 2));
    test.keys("V > y");
    assert!(test.copied_text().contains("LifeHistory\n.B$3A$.B!"));
    assert_eq!(test.keys(":").typing("envelope").keys("Enter").states(), [3]);
    assert_eq!(test.keys("u").states()[..2], [3, 2]);
}

#[test]
fn a_marked_paste_is_held_as_live_cells_unless_the_world_is_empty() {
    let marked = "x = 0, y = 0, rule = LifeHistory\nCDF!";
    assert_eq!(TestApp::new("empty").paste(marked).keys("Enter").states(), [0, 0, 1, 1, 0, 1]);
    assert_eq!(
        TestApp::new("block").paste(marked).shows("without its marks").keys("j j j Enter").states(),
        [5]
    );
}

#[test]
fn a_world_is_never_narrower_than_its_file_could_say() {
    let size = |test: &TestApp| test.world().size().unwrap();
    let mut test = TestApp::new("x = 1, y = 1, rule = B3/S23:T4,30\no!");
    assert_eq!(size(test.keys("R").typing("bosco").keys("Enter")), Size::new(10, 30));
    assert_eq!(size(test.keys("W").typing("40x3").keys("Enter")), Size::new(40, 10));
    assert_eq!(size(test.keys("s")), Size::new(40, 10));

    let (rule, size_given) = (torus_life::rule::RuleSpec::parse("bosco").ok(), Some(Size::new(3, 12)));
    let world_options = WorldOptions { rule, size: size_given, ..Default::default() };
    let test =
        TestApp::with("random", CharSize::new(80, 24), Settings { world_options, ..Settings::default() });
    assert_eq!(size(&test), Size::new(10, 12));
}
