use torus_life::geometry::Symmetry;
use torus_life::soup_search::{SoupRange, SoupSearch, Tally};
use torus_life::{Cancellation, Rule};

use crate::app::testing::TestApp;

#[test]
fn a_row_of_the_search_leads_to_its_object_and_back() {
    let mut test = TestApp::new("glider");
    let mut tally = Tally::new(Rule::default(), Symmetry::NONE);
    let wanted = SoupRange::new("torus".parse().unwrap(), 0..30);
    let search = SoupSearch { wanted, threads: Some(1), cancellation: &Cancellation::never() };
    search.run(&mut tally, |_| anyhow::Ok(())).unwrap();
    test.write_file("state/searches/B3_S23-C1.json", &tally.to_json().unwrap());

    test.keys("/").shows("30 soups").shows("Block").shows("c/4 spaceship, soup 0");
    test.keys("Right").keys("PageDown Up").shows("Finds").keys("Left Down Down Enter").wait(1000);
    test.wait(1000).shows("Beehive; r goes back to its soup");
    let outline = test.context().view.camera.outline().unwrap();
    assert_eq!((test.generation(), test.world().population_in(outline)), (1418 + 32, 6));
    assert_eq!(test.keys("r").world().population(), 128);
    test.keys("/").shows("3 of ").keys("Esc").shows("The census of 30 soups is kept");
    TestApp::new("wire-xor-gate").keys("/").shows("needs a Life-like rule");
}
