use crate::app::testing::TestApp;

const WIRE: &str = "x = 0, y = 0, rule = WireWorld:T9,5\nBA7C!";

#[test]
fn a_state_is_chosen_by_name_drawn_and_undone() {
    let mut test = TestApp::new(WIRE);
    test.keys("D")
        .shows("m state")
        .keys("Esc")
        .keys("m")
        .shows("tail")
        .typing("wire")
        .keys("Enter")
        .shows("drawing wire");
    assert_eq!(test.keys("j j Enter").states(), [1, 1, 8]);
    assert_eq!(test.keys("Enter").states(), [1, 1, 7]);
    assert_eq!(test.keys("u").states(), [1, 1, 8]);
    TestApp::new("glider").keys("m").shows("only live cells");
}
