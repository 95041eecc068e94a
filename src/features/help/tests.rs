use crate::app::testing::TestApp;

#[test]
fn help_holds_the_world_still_and_tells_of_the_rule_in_force() {
    let mut test = TestApp::new("x = 3, y = 1, rule = B36/S23\n3o!");
    assert_eq!(test.keys("Space ?").wait(3000).shows("3 or 6").generation(), 0);
    assert!(test.keys("Esc").wait(1000).generation() > 5);
    assert!(!TestApp::sized("glider", 44, 16).keys("?").screen().contains('…'));
}
