use crate::app::testing::TestApp;

#[test]
fn the_census_leads_to_an_object_and_identify_names_it() {
    let mut test = TestApp::new("r-pentomino");
    test.keys("g")
        .typing("1200")
        .keys("Enter a")
        .shows("25 objects of 7 kinds")
        .click_on("glider")
        .shows("glider 1 of 6");
    test.keys("i")
        .shows("Glider: travels north-east (spaceship, c/4")
        .shows("xq4_153")
        .keys("a Enter")
        .shows("glider 2 of 6");
}
