//! Time, worlds, the view and the overlays.

use std::time::Duration;

use torus_life::geometry::Size;

use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::speed::Speed;
use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;

#[test]
fn it_plays_at_its_speed_and_asks_for_nothing_while_paused() {
    let mut test = TestApp::new("random");
    assert_eq!(test.keys("Space").wait(2000).generation(), 20);
    assert_eq!(test.keys("+").wait(1000).generation(), 40);
    assert_eq!(test.keys("+ + + + + +").wait(1000).generation() / 100, 10);
    test.keys("Space").wait(1000);
    assert!(test.app.wake_at().is_none() && !test.app.needs_frame());
}

#[test]
fn missed_ticks_are_dropped() {
    let mut test = TestApp::new("glider");
    test.keys("Space").now += Duration::from_secs(60);
    assert!(test.wait(0).generation() <= 2);
}

#[test]
fn the_timeline_scrubs_and_edits_on_it_are_replayed() {
    let mut test = TestApp::new("glider");
    test.keys("n n n n").click(0, 0).click(2, 0).click(4, 0).keys("n n n n");
    let end = test.cells();
    test.drag((60, 21), (0, 21)).shows("Gen 0").shows("Pop 5");
    assert_eq!(test.drag((10, 21), (79, 21)).cells(), end);
}

#[test]
fn reset_returns_to_the_latest_edit_and_then_to_the_start_with_the_present_rule() {
    let mut test = TestApp::new("random");
    test.keys("c")
        .drag((10, 5), (14, 5))
        .keys("n")
        .click(40, 10)
        .keys("R")
        .typing("b36/s23")
        .keys("Enter n r");
    test.shows("Gen 1").shows("Pop 4").shows("Back at the latest edit").wait(9000).shows("HighLife");
    test.keys("r").has_shape("OOO").shows("Gen 0").shows("HighLife");
    test.keys("u").shows("Gen 1").shows("Pop 4");
}

#[test]
fn a_drawing_made_in_the_middle_of_a_run_survives_a_reset() {
    let mut test = TestApp::new("empty");
    test.keys("g 1 0 Enter").drag((10, 5), (14, 5)).keys("n r").has_shape("OOO").shows("Gen 10");
    test.finish();
    assert_eq!(test.state().resume().unwrap().now.pattern.population(), 3);
    assert_eq!(test.state().recent_drawings().len(), 1);
}

/// Paused at generation 1000, in a world that takes many ticks to replay.
fn long_run() -> TestApp {
    let mut test = TestApp::new("random");
    test.keys("W").typing("2500").keys("Enter s g").typing("1000").keys("Enter").shows("Gen 1000");
    test
}

#[test]
fn steps_count_from_the_goal_and_a_replay_shows_only_its_progress() {
    let mut test = long_run();
    let (end, screen) = (test.cells(), test.screen());
    test.typing("g999").send(Event::Key(Key::parse("Enter").unwrap())).shows("going to 999: ");
    assert!(test.generation() < 999);
    assert_eq!(
        test.screen().lines().take(20).collect::<String>(),
        screen.lines().take(20).collect::<String>()
    );
    test.shows("Gen 1000").typing("bnn").wait(0).shows("Gen 1000");
    assert_eq!(test.cells(), end);
}

#[test]
fn a_jump_leaves_no_trails_or_ages_behind() {
    let mut played = TestApp::new("acorn");
    played.keys("n n n n n n g").typing("30").keys("Enter");
    let mut jumped = TestApp::new("acorn");
    jumped.keys("n n n n n n n n n n g").typing("40").keys("Enter g").typing("30").keys("Enter");
    let world_rows = |test: &TestApp| test.buffer.content[..80 * 20].to_vec();
    assert!(world_rows(&played) == world_rows(&jumped));
}

#[test]
fn the_status_line_gives_each_verdict_by_itself() {
    for (pattern, generation, verdict) in [
        ("diehard", "130", "died at 130"),
        ("OO/O.", "1", "Block since 1: never changes"),
        ("toad", "0", "Toad: repeats every 2 generations"),
        ("lwss", "100", "travels west"),
        ("gosper gun", "30", "grows by 5 every 30"),
    ] {
        TestApp::sized(pattern, 90, 24).keys("g").typing(generation).keys("Enter").shows(verdict);
    }
    assert_eq!(TestApp::new("diehard").keys("n").context().document.verdict(), None);
    assert_eq!(TestApp::new("toad").click(0, 0).context().document.verdict(), None);
}

#[test]
fn pausing_on_a_verdict_stops_at_its_generation_even_at_max_speed() {
    let settings = Settings { pauses_on_verdict: true, speed: Speed::Max, ..Settings::default() };
    TestApp::with("r-pentomino", CharSize::new(80, 24), settings)
        .keys("Space")
        .wait(500)
        .shows("Gen 1103")
        .shows("paused");
}

#[test]
fn resizing_the_window_never_changes_the_world_but_the_next_soup_fills_it() {
    let mut test = TestApp::new("random");
    let before = test.world().to_pattern();
    for (columns, rows) in [(1, 1), (0, 0), (200, 3), (3, 60), (120, 40)] {
        assert_eq!(
            test.send(Event::Resize(CharSize::new(columns, rows).into())).world().to_pattern(),
            before
        );
    }
    assert_eq!(test.keys("s").world().size(), Some(Size::new(60, 37)));
    assert_eq!(test.keys("[ s").world().size(), Some(Size::new(120, 74)));
}

#[test]
fn following_keeps_a_glider_in_view_across_the_seam_and_on_the_plane() {
    for pattern in ["glider", ".O./..O/OOO"] {
        let mut test = TestApp::new(pattern);
        test.keys("F Space");
        for _ in 0..200 {
            test.wait(100);
            let shades = test.context().view.frame.scene.shades().collect::<Vec<_>>();
            assert_eq!(
                shades.chunks(40).skip(4).take(13).flatten().filter(|shade| shade.is_solid()).count(),
                5
            );
        }
    }
}

#[test]
fn ctrl_c_quits_from_anywhere_and_esc_never_does() {
    for keys in ["Space", "p", "?", "g", "v", "w", "a", ":"] {
        let quits = |last| TestApp::new("glider").keys(keys).keys(last).has_quit();
        assert!(quits("Ctrl+C") && !quits("Esc Esc Esc"), "{keys}");
    }
}
