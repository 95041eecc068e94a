//! Actions on a large world, which run in another thread.

use crate::app::action::TimeAction;
use crate::app::keymap::Key;
use crate::app::message::{Effect, Event};
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;

/// Every action that can be a job is one, and waits for the test to finish it.
fn slow_app(pattern: &str) -> TestApp {
    let settings = Settings { min_job_bytes: 0, ..Settings::default() };
    let mut test = TestApp::with(pattern, CharSize::new(80, 24), settings);
    test.holds_tasks = true;
    test
}

#[test]
fn keys_that_need_the_world_wait_in_order_while_the_view_still_answers() {
    let mut test = slow_app("OOO/O..");
    test.keys("V").shows("selecting").keys("?").shows("Help").keys("Esc > > u");
    test.has_shape("OOO/O..").finish_tasks().has_shape("OO/.O/.O").shows("Undid turning");
}

#[test]
fn esc_forgets_a_job_and_what_waited_for_it() {
    let mut test = slow_app("glider");
    let before = test.cells();
    test.keys("c n").shows("clearing").keys("Esc").finish_tasks().shows("Gen 0").shows("paused");
    assert_eq!(test.cells(), before);
}

#[test]
fn quit_answers_at_once_during_a_job_and_keeps_its_result() {
    let mut test = slow_app("glider");
    test.keys("c q").shows("Quitting when this is done").finish_tasks();
    assert_eq!(test.world().population(), 0);
    assert!(test.has_quit());
}

#[test]
fn a_task_that_fails_is_reported_and_its_feature_works_again() {
    let mut test = TestApp::new("glider");
    test.holds_tasks = true;
    test.paste("2o$2o!").effects.clear();
    test.holds_tasks = false;
    test.send(Event::TaskReady).shows("Working out the outcome could not be started");
    assert!(!test.screen().contains("→ "));
    test.keys("l").shows("→ ");
}

#[test]
fn a_selection_of_several_slabs_turns_as_a_whole() {
    let mut test = TestApp::new("random");
    test.keys("W").typing("2500").keys("Enter s");
    let before = test.cells();
    test.keys("V >");
    assert!(test.cells().shape() == before.transformed(torus_life::geometry::Transform::CLOCKWISE).shape());
    assert!(test.keys("> > >").cells() == before);
}

#[test]
fn a_copy_that_tmux_would_drop_is_not_called_copied() {
    let mut test = TestApp::new("random");
    test.keys("W").typing("1200").keys("Enter s y").shows("too large for the system");
    assert!(
        !test.effects.iter().any(|effect| matches!(effect, Effect::Copy(copied) if copied.text.is_some()))
    );
}

#[test]
fn a_tick_does_little_work_however_dear_a_generation_is() {
    let mut test = TestApp::new("x = 3, y = 3, rule = R200,C0,M1,S1..40000,B1..30000,NC\nbo$2bo$3o!");
    test.held_names = &["The search for a verdict"];
    test.send(Event::Key(Key::parse("n").unwrap())).wait(0);
    test.apply(TimeAction::GoTo(3));
    let mut ticks = 0;
    while test.generation() < 3 {
        let before = test.world().work();
        test.send(Event::Tick);
        assert!(test.world().work() - before < torus_life::engine::Work::units(500_000));
        ticks += 1;
    }
    assert!(ticks > 4, "two generations took only {ticks} ticks");
}
