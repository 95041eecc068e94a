//! Snapshots of the screen. `INSTA_UPDATE=always cargo test` writes them anew.

use insta::assert_snapshot;
use ratatui::style::Color;

use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::paint::Depth;
use crate::paint::screen::CharSize;

#[test]
fn screens_at_80x24() {
    for (name, pattern, keys) in [
        ("paused", "glider", "n"),
        ("picker", "empty", "p"),
        ("help", "empty", "?"),
        ("rules", "empty", "R"),
        ("census", "r-pentomino", "g 1 2 0 0 Enter a"),
        ("half_blocks_with_border", "pulsar", "["),
        ("minimap_and_graph", "gosper gun", "g 2 0 0 Enter n n G Esc"),
    ] {
        assert_snapshot!(name, TestApp::new(pattern).keys(keys).screen());
    }
}

#[test]
fn without_colour_or_unicode_the_glyphs_say_everything() {
    let plain = || {
        TestApp::with(
            "glider",
            CharSize::new(80, 24),
            Settings { depth: Depth::None, is_ascii: true, ..Settings::default() },
        )
    };
    assert_snapshot!("plain", plain().keys("n Left Left Left").screen());
    assert_snapshot!("plain_why", plain().keys("w").screen());
    let mut test = plain();
    let cells = &test.keys("n p").buffer.content;
    assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn hints_and_help_are_never_cut_off_at_80_columns() {
    for keys in ["Space", "n", "v", "w", "y P", "p", "R", "Ctrl+S", "?", "? Right", "? Left"] {
        let screen = TestApp::new("glider").keys(keys).screen();
        assert!(!screen.contains('…'), "{keys}:\n{screen}");
    }
}

#[test]
fn a_hostile_or_wide_name_stays_text_and_keeps_the_layout() {
    let mut test = TestApp::new(&format!("#N \x1b]0;x\x07{}\nx = 1, y = 1\no!", "漢".repeat(90)));
    test.send(Event::Resize(CharSize::new(120, 24).into()))
        .shows("Gen 0")
        .shows("\u{fffd}]0;x")
        .shows("q quit");
}

#[test]
fn every_panel_is_drawn_in_a_window_of_any_size() {
    for keys in ["p", "R", "?", "a", "I", ":", "g", "E", "E Enter", "n n G", "Ctrl+S", "v"] {
        let mut test = TestApp::new("#N 漢字漢字\n#C 漢字 漢字漢字\nx = 3, y = 1\n3o!");
        test.keys(keys);
        for width in [0, 1, 2, 3, 4, 5, 6, 7, 12, 41] {
            for height in 0..16 {
                test.send(Event::Resize(CharSize::new(width, height).into()));
            }
        }
    }
}
