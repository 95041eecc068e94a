//! No way of quitting drops a drawing without asking.

use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;

/// A file stands where the state folder should be.
fn without_state_folder(test: TestApp) -> TestApp {
    test.write_file("state", "");
    test
}

impl TestApp {
    #[track_caller]
    fn fails_to_keep(&mut self) -> &mut Self {
        self.finish_tasks().shows("cannot be kept");
        assert!(!self.has_quit());
        self
    }
}

#[test]
fn every_way_out_asks_and_then_ctrl_c_leaves() {
    for keys in ["Ctrl+C", "q", "q q", "q Ctrl+C", "p Ctrl+C", "Z Ctrl+C", "E Ctrl+C", "E q", "p Esc s q"] {
        let mut test = without_state_folder(TestApp::new("empty"));
        test.holds_tasks = true;
        test.click(10, 5).keys(keys).fails_to_keep();
        assert!(test.keys("Ctrl+C").has_quit() && test.app.was_forced_to_quit(), "{keys}");
    }
}

#[test]
fn a_failure_that_comes_after_the_second_ctrl_c_does_not_take_it_back() {
    let mut test = without_state_folder(TestApp::new("empty"));
    test.holds_tasks = true;
    test.click(10, 5).keys("Ctrl+C Ctrl+C").finish_tasks();
    assert!(test.app.was_forced_to_quit());
}

#[test]
fn whoever_has_stayed_is_asked_again() {
    let mut test = without_state_folder(TestApp::new("empty"));
    test.click(10, 5).keys("Ctrl+C").fails_to_keep().keys("q Esc Ctrl+C").fails_to_keep();
    assert!(test.keys("n").has_quit() && !test.app.was_forced_to_quit());
}

#[test]
fn ctrl_c_waits_for_no_job() {
    let settings = Settings { min_job_bytes: 0, ..Settings::default() };
    let mut test = without_state_folder(TestApp::with("glider", CharSize::new(80, 24), settings));
    test.holds_tasks = true;
    test.keys("c n").shows("clearing").keys("Ctrl+C").fails_to_keep();
}
