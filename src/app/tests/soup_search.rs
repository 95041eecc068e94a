use super::Session;

#[test]
fn a_row_of_the_search_leads_to_its_object_and_back() {
    let mut session = Session::new("glider");
    session.keys("/").shows("30 soups").shows("Block").shows("c/4 spaceship, soup 0");
    session.keys("Right").keys("PageDown Up").shows("Finds").keys("Left Down Down Enter").wait(1000);
    session.wait(1000).shows("Beehive; r goes back to its soup");
    let outline = session.editor().camera().outline().unwrap();
    assert_eq!((session.generation(), session.world().population_in(outline)), (1418 + 32, 6));
    assert_eq!(session.keys("r").world().population(), 128);
    session.keys("/").shows("3 of ").keys("Esc").shows("The census of 30 soups is kept");
    Session::new("wire-xor-gate").keys("/").shows("needs a Life-like rule");
}
