use crate::app::testing::TestApp;

#[test]
fn stepping_back_and_going_to_a_generation_are_exact() {
    let mut test = TestApp::new("r-pentomino");
    test.keys("g").typing("1103").keys("Enter").shows("Gen 1103").shows("Pop 116").shows("settled at 1103");
    test.keys("b").shows("Gen 1102").shows("Pop 118");
    test.keys("g")
        .typing("ten")
        .keys("Enter")
        .shows("not a whole number")
        .keys("Esc g 0 Enter")
        .has_shape(".OO/OO./.O.");
    test.keys("b").shows("starts at generation 0");
}
