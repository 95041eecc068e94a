use crate::app::testing::TestApp;

#[test]
fn long_comments_scroll_and_figures_are_those_of_the_pattern_or_the_object_pointed_at() {
    let comments: String = (1..=300).map(|line| format!("#C line {line}\n")).collect();
    let mut test = TestApp::new(&format!("{comments}x = 0, y = 0\n3o7b2o$10b2o!"));
    test.keys("I").shows("The whole pattern").shows("Stator 5").shows("line 1").shows("more");
    test.keys("End").shows("line 300").keys("Up");
    assert!(!test.screen().contains("line 300"));
    test.keys("Esc h h h h I").shows("Blinker, at the cursor").shows("Volatility 0.80").shows("Mod 1");
    TestApp::new("glider").keys("I").shows("Speed c/4 south-east").shows("Heat 4.00").shows("Mod 2");
}
