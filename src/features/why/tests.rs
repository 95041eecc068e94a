use crate::app::testing::TestApp;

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
