use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;

#[test]
fn why_gives_the_reason_in_terms_of_the_rule() {
    let mut test = TestApp::new("OOO/.O.");
    test.keys("w")
        .shows("survives: 3 neighbours (survival needs 2 or 3)")
        .keys("Left")
        .shows("is born: 3 neighbours (birth needs exactly 3)");
    TestApp::new("OOO/OOO/OOO").keys("w").shows("dies: 8 neighbours, too crowded").shows("Gen 4");
    TestApp::new("x = 1, y = 1, rule = /2/3\nB!").keys("w").shows("fades: gone in 1 generation");
    TestApp::new("x = 2, y = 1, rule = B2-a/S12\n2o!")
        .keys("w Up")
        .shows("rule forbids this arrangement (2a)");
}

#[test]
fn the_filmstrip_gives_way_to_the_pattern_and_to_z() {
    let mut pulsar = TestApp::new("pulsar");
    let cells = pulsar.world().bounds().unwrap();
    assert!(
        pulsar.keys("w").shows("This cell").context().view.camera.viewport().whole_cells().encloses(cells)
    );
    assert!(!pulsar.screen().contains("Gen 1"));
    assert!(
        !TestApp::new("glider")
            .keys("w")
            .shows("Gen 1")
            .keys("z")
            .shows("This cell")
            .screen()
            .contains("Gen 1")
    );
}

#[test]
fn large_cells_have_large_numbers() {
    TestApp::sized("glider", 200, 50).keys("w").shows("▀▀▀▀██");
    let three = super::large_digits::lines_of(3, CharSize::new(7, 3)).unwrap();
    assert_eq!(three, ["▄▄▄", " ▄█", "▄▄█"]);
}

#[test]
fn cells_that_have_room_are_numbered_however_many_they_are() {
    assert!(TestApp::sized("pulsar", 200, 50).keys("w").screen().matches("(3)").count() > 10);
}
