use crate::app::testing::TestApp;

#[test]
fn each_cell_shows_its_period_until_the_world_changes() {
    let mut test = TestApp::new("pulsar");
    test.keys("I m").shows("3 (64)").shows("1 (24)");
    assert_eq!(
        (test.dots(|shade| shade == super::ROTORS[0]), test.dots(|shade| shade == super::STATOR)),
        (64, 24)
    );
    assert!(!test.keys("n").screen().contains("Periods"));
}

#[test]
fn in_a_world_that_does_not_repeat_in_place_it_is_of_the_oscillator_at_the_cursor() {
    TestApp::new("bo$2bo$3o8$10b3o8$20bo!").keys("n I m").shows("2 (4)").shows("1 (1)");
    TestApp::new("glider").keys("I m").shows("needs an oscillator");
}

#[test]
fn esc_stops_a_map_that_is_being_made() {
    let mut test = TestApp::new("pulsar");
    test.holds_tasks = true;
    test.keys(":").typing("period-map").keys("Enter").shows("Mapping the periods").keys("Esc");
    test.holds_tasks = false;
    assert!(!test.finish_tasks().wait(100).screen().contains("eriods"));
}
