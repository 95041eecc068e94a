//! What a newcomer meets first.

use super::*;
use crate::paint::{Colour, Look, Theme};
use crate::storage::Preferences;

fn remembered(session: &Session) -> Vec<&Preferences> {
    let effects = session.effects.iter();
    effects
        .filter_map(|effect| if let Effect::Remember(picked) = effect { Some(picked) } else { None })
        .collect()
}

#[test]
fn any_key_or_click_removes_the_card_and_still_does_its_job() {
    let welcomed = || {
        let mut session = Session::new("random");
        session.keys("Space").app.welcome();
        session.wait(500).mouse(MouseEventKind::Moved, 3, 3).shows("The Game of Life");
        session
    };
    let (mut pressed, mut clicked) = (welcomed(), welcomed());
    pressed.keys("c").shows("Pop 0");
    let before = clicked.cells();
    assert_eq!(clicked.click(40, 10).cells().differences(&before), 1);
    for session in [pressed, clicked] {
        assert!(!session.screen().contains("The Game of Life"));
        assert_eq!(remembered(&session)[0].welcomed, Some(true));
    }
}

#[test]
fn a_click_pauses_to_show_its_cell_and_a_stroke_plays_on() {
    let mut session = Session::new("empty");
    session.keys("Space").click(10, 5).wait(3000).shows("Pop 1").shows("press Space to play");
    session.keys("Space").drag((20, 5), (30, 5));
    assert!(session.editor().playback().is_playing());
}

#[test]
fn the_grid_shows_while_paused_unless_it_is_asked_for_or_away() {
    let has_grid = |session: &mut Session| session.screen().lines().next().unwrap().contains("· · ·");
    let mut session = Session::new("blinker");
    let seen = ["n", "Space", "#", "Space", "#", "Space"].map(|key| has_grid(session.keys(key)));
    assert_eq!(seen, [true, false, true, true, false, false]);
}

#[test]
fn a_picked_pattern_is_seen_before_it_plays() {
    let mut session = Session::new("random");
    assert_eq!(session.keys("Space p").typing("acorn").keys("Enter").wait(800).generation(), 0);
    assert!(session.wait(1000).generation() > 5);
}

#[test]
fn trails_fade_on_pause_and_a_blinker_has_none() {
    let trails = |session: &mut Session| session.dots(|shade| matches!(shade, Shade::Trail(_)));
    let mut glider = Session::new("glider");
    assert!(trails(glider.keys("Space").wait(1000).keys("Space")) > 0);
    assert_eq!(trails(glider.wait(1000)), 0);
    assert_eq!(trails(Session::new("blinker").keys("Space").wait(1000)), 0);
}

#[test]
fn the_theme_and_the_look_are_remembered_and_a_light_terminal_only_sets_the_default() {
    let white = || Event::Background(Colour::Rgb([255; 3]));
    assert_eq!(Session::new("glider").send(white()).editor().appearance().theme.name, Theme::LIGHT.name);
    let mut session = Session::new("glider");
    let theme = session.keys("t T").send(white()).editor().appearance().theme.name;
    assert_eq!((theme, session.editor().appearance().look), ("ember", Look::Plain));
    let picked = remembered(&session);
    assert_eq!((picked[0].theme.as_deref(), picked[1].look.as_deref()), (Some("ember"), Some("plain")));
}

#[test]
fn a_notice_never_hides_the_verdict() {
    Session::new("glider").keys("y").shows("Copied 5 cells").shows("Glider: travels");
}

#[test]
fn a_growing_pattern_stays_in_view_until_the_user_pans() {
    let is_in_view = |session: &mut Session| {
        session.editor().camera().viewport().whole_cells().encloses(session.world().bounds().unwrap())
    };
    let mut session = Session::new("spacefiller");
    assert!(
        (0..20).all(|_| is_in_view(
            session.keys(if session.generation() == 0 { "Space" } else { "t" }).wait(1000)
        ))
    );
    assert!(!is_in_view(session.keys("L").wait(30_000)));
}

#[test]
fn a_torus_repeats_beyond_its_edges_and_the_minimap_needs_cells_off_screen() {
    let mut session = Session::new("block");
    assert!(session.keys("[ [").dots(|shade| shade == Shade::Echo) >= 8);
    assert!(session.keys("] ] ]").editor().frame().minimap.is_none());
    assert!(session.keys("L L L L L L").editor().frame().minimap.is_some());
}

#[test]
fn a_lifted_selection_leaves_its_old_place() {
    let mut session = Session::new("block");
    session.keys("V Enter Right Right Right");
    assert_eq!((session.dots(Shade::is_solid), session.dots(|shade| shade == Shade::Held)), (4, 4));
}

#[test]
fn help_holds_the_world_still_and_tells_of_the_rule_in_force() {
    let mut session = Session::new("x = 3, y = 1, rule = B36/S23\n3o!");
    assert_eq!(session.keys("Space ?").wait(3000).shows("3 or 6").generation(), 0);
    assert!(session.keys("Esc").wait(1000).generation() > 5);
    assert!(!Session::sized("glider", 44, 16).keys("?").screen().contains('…'));
}

#[test]
fn a_tick_box_changes_the_rule_at_once() {
    let mut session = Session::new("glider");
    session.keys("R Right Right Right Right Right Right Space");
    assert_eq!(session.world().rule().to_string(), "B36/S23");
    assert_eq!(session.keys("Space").world().rule().to_string(), "B3/S23");
}

#[test]
fn the_palette_knows_everyday_words() {
    for (word, command) in [
        ("speed", Command::Faster),
        ("color", Command::NextTheme),
        ("grid", Command::Grid),
        ("trail", Command::NextLook),
        ("screensaver", Command::Screensaver),
    ] {
        Session::new("glider").keys(":").typing(word).shows(command.info().description);
    }
}

#[test]
fn hiding_the_bars_gives_the_world_the_whole_screen() {
    let mut session = Session::new("random");
    assert_eq!(session.keys("z s").world().size(), Some(Size::new(40, 24)));
    assert!(!session.screen().contains("Gen 0"));
    session.keys("z").shows("Gen 0");
}
