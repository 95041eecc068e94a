//! An Esc that was only the first byte of a mouse report leaves no trace.

use crossterm::event::{MouseButton, MouseEventKind};

use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::app::view::ViewAction;
use crate::paint::screen::CharSize;

#[test]
fn the_screen_is_as_it_was_whatever_esc_and_a_bracket_did() {
    let befores = [
        "n",
        "Right",
        "v Right Down",
        "V Enter Right",
        "y P >",
        "w",
        "G",
        "?",
        "p g u n",
        "R",
        "Ctrl+S a b",
        "a",
        "Z",
        "E",
        "E Enter Right Enter",
    ];
    for before in befores {
        for misread in ["Esc", "Esc ["] {
            let mut test = TestApp::new("glider");
            let screen = test.keys(before).apply(ViewAction::ClearNotice).wait(0).screen();
            test.keys(misread).send(Event::EscapeWithdrawn).wait(0);
            assert_eq!(test.screen(), screen, "{before}, then {misread}");
        }
    }
}

#[test]
fn a_stroke_goes_on() {
    let mut test = TestApp::new("empty");
    test.mouse(MouseEventKind::Down(MouseButton::Left), 10, 5).keys("Esc").send(Event::EscapeWithdrawn);
    test.mouse(MouseEventKind::Up(MouseButton::Left), 20, 5).shows("Pop 6").keys("u").shows("Pop 0");
}

#[test]
fn a_jump_goes_on() {
    let mut test = TestApp::new("random");
    test.keys("W").typing("2500").keys("Enter s g").typing("1000");
    test.send(Event::Key(Key::parse("Enter").unwrap()));
    test.keys("Esc");
    assert!(test.generation() < 1000);
    test.send(Event::EscapeWithdrawn).wait(1000).shows("Gen 1000");
}

#[test]
fn a_job_and_what_waited_for_it_go_on_even_if_it_has_finished_meanwhile() {
    for finishes_first in [false, true] {
        let settings = Settings { min_job_bytes: 0, ..Settings::default() };
        let mut test = TestApp::with("glider", CharSize::new(80, 24), settings);
        test.holds_tasks = true;
        test.keys("c n Esc");
        if finishes_first {
            test.finish_tasks().shows("Pop 5");
        }
        test.send(Event::EscapeWithdrawn).finish_tasks().wait(0).shows("Pop 0").shows("Gen 1");
    }
}

#[test]
fn an_earlier_esc_stands() {
    let mut test = TestApp::new("glider");
    test.keys("y P ? Esc Esc").send(Event::EscapeWithdrawn).shows("holding");
    assert!(test.app.overlay().is_none());
}
