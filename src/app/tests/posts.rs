//! Going through the patterns of a post.

use crate::app::testing::TestApp;

const POST: &str = "A block:\n[code]x = 2, y = 2\n2o$2o![/code]\nA broken one:\n[code]x = 1, y = 1, rule = Nonsense\no![/code]\n\
    And a blinker:\n[code]x = 3, y = 1\n3o![/code]\n";

#[test]
fn the_patterns_of_a_paste_are_opened_or_held_in_turn() {
    let mut test = TestApp::new("random");
    test.paste(POST).shows("Pattern 1 of 3").shows("A block:").has_shape("OO/OO");
    test.keys("}")
        .shows("Nonsense")
        .keys("}")
        .shows("Pattern 3 of 3")
        .shows("And a blinker:")
        .has_shape("OOO");
    test.keys("}").shows("last pattern of the paste").keys("{ {").has_shape("OO/OO");

    let mut test = TestApp::new("glider");
    let glider = test.cells();
    assert_eq!(test.paste(POST).keys("} }").shows("holding").cells(), glider);
    assert_eq!(test.context().view.tool.held().unwrap().cells.population(), 3);
}

#[test]
fn the_patterns_of_a_file_come_before_the_next_file() {
    let mut test = TestApp::new("empty");
    let path = test.write_file("a.rle", POST);
    test.write_file("b.rle", "4o!");
    test.keys("Ctrl+o").typing(&path).keys("Enter").shows("Pattern 1 of 3");
    test.keys("} }").has_shape("OOO").keys("}").has_shape("OOOO").keys("{").shows("Pattern 1 of 3");
    test.keys("Ctrl+o").typing(&format!("{path}#3")).keys("Enter").shows("Pattern 3 of 3").has_shape("OOO");
}
