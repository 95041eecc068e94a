use super::{ONLY_HERE, ONLY_THERE};
use crate::app::testing::TestApp;

fn compare(test: &mut TestApp) -> &mut TestApp {
    test.keys(":").typing("compare").keys("Enter")
}

#[test]
fn one_changed_cell_spreads_through_a_soup_whether_it_is_changed_before_or_after() {
    let mut unchanged = TestApp::new("random");
    let unchanged = unchanged.keys("n n").keys(&["n"; 12].join(" ")).cells();
    for compares_first in [true, false] {
        let mut test = TestApp::new("random");
        test.keys("n n");
        if compares_first {
            compare(&mut test).shows("no cells differ").click(41, 10);
        } else {
            compare(test.click(41, 10));
        }
        test.shows("1 cell differs").keys(&["n"; 12].join(" "));
        let count = test.cells().differences(&unchanged);
        assert!(count > 1);
        test.shows(&format!("{count} cells differ"));
        assert_eq!(test.dots(|shade| shade == ONLY_HERE || shade == ONLY_THERE) as u64, count);
        test.keys(&["b"; 12].join(" ")).shows("1 cell differs").keys("b").shows("no cells differ");
        assert!(!test.keys("Esc").screen().contains("differ"));
    }
}

#[test]
fn the_world_before_runs_in_step_from_its_own_start_and_a_flip_swaps_the_two() {
    let mut test = TestApp::new("blinker");
    let blinker = test.cells();
    let toad = test.keys("n n n 3").apply(crate::app::action::TimeAction::Pause).cells();
    let only_in_toad = toad.without(&blinker).population();
    compare(&mut test)
        .shows(&format!("{only_in_toad} only here"))
        .keys("n n")
        .shows(&format!("{only_in_toad} only here"));
    test.keys("Tab r").shows(&format!("{only_in_toad} only in the ghost"));
    compare(&mut test).shows("No longer");
}

#[test]
fn esc_closes_the_tools_before_it_ends_a_comparison() {
    let mut test = TestApp::new("glider");
    compare(test.click(4, 2)).keys("D Esc").shows("D draw").shows("1 cell differs");
}
