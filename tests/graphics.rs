//! The real program before terminals that answer its questions in every way.

#![cfg(all(unix, feature = "cli"))]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::time::Duration;

use support::eventually;
use support::terminal::{KITTY_ANSWERS, PLAIN_ANSWERS, SIXEL_ANSWERS, Terminal};

const KITTY_IMAGE: &str = "\x1b_Ga=T";
const SIXEL_IMAGE: &str = "\x1bP0;1q";

fn open(script: &str, answers: &'static str, drawing_time: Duration) -> (Terminal, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::answering(home.path(), script, (80, 24), answers, drawing_time);
    terminal.shows("Gen ");
    (terminal, home)
}

/// On a busy machine the answers may miss the deadline, so what must follow from them is tried again.
fn open_in_time(
    script: &str,
    answers: &'static str,
    drawing_time: Duration,
) -> (Terminal, tempfile::TempDir) {
    let has_images = |(terminal, _): &(Terminal, _)| terminal.text().contains("torus 80x47");
    (0..20).map(|_| open(script, answers, drawing_time)).find(has_images).unwrap()
}

#[test]
fn an_answer_brings_images_a_finer_soup_and_an_exact_mouse_and_all_is_undone_on_leaving() {
    for (answers, image, first_pixel, ending) in
        [(KITTY_ANSWERS, KITTY_IMAGE, 0, "TERM"), (SIXEL_ANSWERS, SIXEL_IMAGE, 1, "INT")]
    {
        let (mut terminal, _home) =
            open_in_time("exec \"$PROGRAM\" --paused --seed 1", answers, Duration::ZERO);
        terminal.shows("torus 80x47").send("c").shows("Pop 0 ");
        // The last pixel of one cell, the first of the next, and the first cell again.
        for (pixel, population) in [(15, 1), (16, 2), (8, 1)] {
            terminal
                .send(&format!("\x1b[<0;{0};20M\x1b[<0;{0};20m", pixel + first_pixel))
                .shows(&format!("Pop {population} "));
        }
        assert!(eventually(|| terminal.count(image) > 0));
        terminal
            .send(":pixels\r")
            .shows("Drawn with characters")
            .shows("▄")
            .send(":pixels\r")
            .shows("Drawn with pixels");
        terminal.signal(ending).is_restored();
        assert_eq!(terminal.count("\x1b[?1016h"), terminal.count("\x1b[?1016l"));
        let bytes = String::from_utf8_lossy(&terminal.received.lock().unwrap().bytes).into_owned();
        assert!(bytes.rfind("\x1b_Ga=d") >= bytes.rfind(KITTY_IMAGE));
    }
}

#[test]
fn without_an_answer_or_in_tmux_there_are_characters() {
    for (script, answers) in [
        ("exec \"$PROGRAM\" --paused", PLAIN_ANSWERS),
        ("exec \"$PROGRAM\" --paused", ""),
        ("TMUX=1 exec \"$PROGRAM\" --paused", KITTY_ANSWERS),
        ("exec \"$PROGRAM\" --paused --graphics off", SIXEL_ANSWERS),
    ] {
        let (mut terminal, _home) = open(script, answers, Duration::ZERO);
        // Were these taken as keys, they would step, open lists and quit.
        terminal
            .send(KITTY_ANSWERS)
            .send("n")
            .shows("Gen 1 ")
            .shows("torus 40x21")
            .shows("paused")
            .shows("█");
        assert_eq!(
            terminal.count(KITTY_IMAGE) + terminal.count(SIXEL_IMAGE) + terminal.count("1016h"),
            0,
            "{script}"
        );
    }
}

#[test]
fn answers_that_come_after_the_first_frame_still_bring_images() {
    let (mut terminal, _home) = open("exec \"$PROGRAM\" --paused", "", Duration::ZERO);
    terminal.shows("█").send("\x1b[?62;c");
    assert!(eventually(|| terminal.count("\x1b_Gi=31") == 1));
    terminal.send(KITTY_ANSWERS);
    assert!(eventually(|| terminal.count(KITTY_IMAGE) > 0 && terminal.count("1016h") == 1));
    terminal.send("n").shows("Gen 1 ");
}

#[test]
fn keys_typed_while_it_waits_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::answering(
        home.path(),
        "exec \"$PROGRAM\" --paused --graphics sixel",
        (80, 24),
        "",
        Duration::ZERO,
    );
    assert!(eventually(|| terminal.count("\x1b[c") > 0));
    terminal.send("n").shows("Gen 1 ");
    assert!(eventually(|| terminal.count(SIXEL_IMAGE) > 0));
}

#[test]
fn a_terminal_that_cannot_keep_up_gets_characters() {
    let (mut terminal, _home) =
        open_in_time("exec \"$PROGRAM\" --speed 60", KITTY_ANSWERS, Duration::from_millis(600));
    terminal.shows("Images are too slow here");
    assert!(terminal.count(KITTY_IMAGE) < 30, "frames were sent without waiting for the terminal");
}
