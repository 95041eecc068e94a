//! What a newcomer meets first.

use torus_life::geometry::{Size, Symmetry};

use crate::app::action::WorldAction;
use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::paint::screen::CharSize;
use crate::paint::{Colour, Look, Shade, Theme};

#[test]
fn a_click_pauses_to_show_its_cell_and_a_stroke_plays_on() {
    let mut test = TestApp::new("empty");
    test.keys("Space").click(10, 5).wait(3000).shows("Pop 1").shows("press Space to play");
    test.keys("Space").drag((20, 5), (30, 5));
    assert!(test.context().document.playback.is_playing());
}

#[test]
fn the_grid_shows_while_paused_unless_it_is_asked_for_or_away() {
    let has_grid = |test: &mut TestApp| test.screen().lines().next().unwrap().contains("· · ·");
    let mut test = TestApp::new("blinker");
    let seen = ["n", "Space", "#", "Space", "#", "Space"].map(|key| has_grid(test.keys(key)));
    assert_eq!(seen, [true, false, true, true, false, false]);
}

#[test]
fn trails_fade_on_pause_and_a_blinker_has_none() {
    let trails = |test: &mut TestApp| test.dots(|shade| matches!(shade, Shade::Trail(_)));
    let mut glider = TestApp::new("glider");
    assert!(trails(glider.keys("Space").wait(1000).keys("Space")) > 0);
    assert_eq!(trails(glider.wait(1000)), 0);
    assert_eq!(trails(TestApp::new("blinker").keys("Space").wait(1000)), 0);
}

#[test]
fn the_theme_and_the_look_are_remembered_and_a_light_terminal_only_sets_the_default() {
    let white = || Event::Background(Colour::Rgb([255; 3]));
    assert_eq!(TestApp::new("glider").send(white()).context().view.appearance.theme.name, Theme::LIGHT.name);
    let mut test = TestApp::new("glider");
    let theme = test.keys("t T").send(white()).context().view.appearance.theme.name;
    assert_eq!((theme, test.context().view.appearance.look), ("ember", Look::Plain));
    let picked = test.state().preferences();
    assert_eq!((picked.theme.as_deref(), picked.look.as_deref()), (Some("ember"), Some("plain")));
}

#[test]
fn a_notice_never_hides_the_verdict() {
    TestApp::new("glider").keys("y").shows("Copied 5 cells").shows("Glider: travels");
}

#[test]
fn a_growing_pattern_stays_in_view_until_the_user_pans() {
    let is_in_view = |test: &mut TestApp| {
        test.context().view.camera.viewport().whole_cells().encloses(test.world().bounds().unwrap())
    };
    let mut test = TestApp::new("spacefiller");
    assert!(
        (0..20).all(|_| is_in_view(test.keys(if test.generation() == 0 { "Space" } else { "t" }).wait(1000)))
    );
    assert!(!is_in_view(test.keys("L").wait(30_000)));
}

#[test]
fn a_torus_repeats_beyond_its_edges_and_the_minimap_needs_cells_off_screen() {
    let mut test = TestApp::new("block");
    assert!(test.keys("[ [").dots(|shade| shade == Shade::Echo) >= 8);
    assert!(test.keys("] ] ]").context().view.frame.minimap.is_none());
    assert!(test.keys("L L L L L L").context().view.frame.minimap.is_some());
}

#[test]
fn a_lifted_selection_leaves_its_old_place() {
    let mut test = TestApp::new("block");
    test.keys("V Enter Right Right Right");
    assert_eq!((test.dots(Shade::is_solid), test.dots(|shade| shade == Shade::Held)), (4, 4));
}

#[test]
fn hiding_the_bars_gives_the_world_the_whole_screen() {
    let mut test = TestApp::new("random");
    assert_eq!(test.keys("z s").world().size(), Some(Size::new(40, 24)));
    assert!(!test.screen().contains("Gen 0"));
    test.keys("z").shows("Gen 0");
}

#[test]
fn new_soups_stay_lively() {
    for (columns, rows, symmetry, generations) in
        [(80, 24, "C1", 1200), (200, 50, "C1", 1200), (80, 24, "D8_1", 150)]
    {
        let settings = Settings { picks_lively_soups: true, ..Settings::default() };
        let mut test = TestApp::with("empty", CharSize::new(columns, rows), settings);
        for _ in 0..5 {
            test.apply(WorldAction::SetSymmetry(Symmetry::named(symmetry).unwrap()));
            let mut world = test.world().try_clone().unwrap();
            world.step(generations).unwrap();
            assert!(!torus_life::analysis::has_settled(&world).unwrap(), "{columns}x{rows} {symmetry}");
        }
    }
}
