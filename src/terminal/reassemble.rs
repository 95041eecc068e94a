//! Puts together an escape sequence that arrived in two pieces.
//!
//! When a read ends just after the escape byte, crossterm reports Esc and then the rest as letters. A mouse
//! report or a paste would then run commands. That happens over slow links, and in any long burst.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

/// How long an Esc is held back. No one types `[` this soon after it.
const MAX_GAP: Duration = Duration::from_millis(25);
/// A paste whose end never comes is over after this much silence.
const MAX_GAP_IN_PASTE: Duration = Duration::from_millis(400);
const PASTE_END: &str = "\x1b[201~";

/// The events of a terminal, with split sequences mended.
pub(super) struct Reassembler {
    source: Receiver<Event>,
    /// Taken after an Esc, and not part of a sequence after all.
    held: VecDeque<Event>,
}

impl Reassembler {
    pub fn new(source: Receiver<Event>) -> Self {
        Self { source, held: VecDeque::new() }
    }

    /// The sequence that an Esc began, without the Esc. If there is none, what was read stays held.
    fn take_sequence(&mut self) -> Option<String> {
        let mut sequence = String::new();
        loop {
            self.held.push_back(self.source.recv_timeout(MAX_GAP).ok()?);
            sequence.push(self.held.back().and_then(character_of)?);
            match sequence.as_bytes() {
                [b'[' | b'O'] | [b'[', .., b' '..=b'?'] => {}
                [b'[' | b'O', .., b'@'..=b'~'] => break,
                _ => return None,
            }
        }
        self.held.clear();
        Some(sequence)
    }

    fn take_paste(&mut self) -> Event {
        let mut text = String::new();
        // crossterm swallows the end mark unless that is split too, so silence must also end the paste.
        while let Ok(event) = self.source.recv_timeout(MAX_GAP_IN_PASTE) {
            text.extend(character_of(&event));
            if text.ends_with(PASTE_END) {
                text.truncate(text.len() - PASTE_END.len());
                break;
            }
        }
        Event::Paste(text)
    }
}

impl Iterator for Reassembler {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let event = self.held.pop_front().or_else(|| self.source.recv().ok())?;
            if !self.held.is_empty() || event != Event::Key(KeyCode::Esc.into()) {
                return Some(event);
            }
            let mended = match self.take_sequence().as_deref() {
                None => Some(event),
                Some("[200~") => Some(self.take_paste()),
                // Losing a rare key is harmless, and running its letters is not.
                Some(sequence) => arrow(sequence).or_else(|| mouse_report(sequence)),
            };
            if mended.is_some() {
                return mended;
            }
        }
    }
}

/// The character that the terminal sent for a key.
fn character_of(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Char(character), false) => Some(character),
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Some('\n'),
        (KeyCode::Tab, _) => Some('\t'),
        (KeyCode::Esc, _) => Some('\x1b'),
        _ => None,
    }
}

fn arrow(sequence: &str) -> Option<Event> {
    let code = match &sequence[1..] {
        "A" => KeyCode::Up,
        "B" => KeyCode::Down,
        "C" => KeyCode::Right,
        "D" => KeyCode::Left,
        _ => return None,
    };
    Some(Event::Key(code.into()))
}

/// Reads `[<code;column;row` and then `M` for a press or `m` for a release.
fn mouse_report(sequence: &str) -> Option<Event> {
    const MODIFIERS: [(u16, KeyModifiers); 3] =
        [(4, KeyModifiers::SHIFT), (8, KeyModifiers::ALT), (16, KeyModifiers::CONTROL)];
    let numbers = sequence.strip_prefix("[<")?.strip_suffix(['M', 'm'])?.split(';');
    let [code, column, row] =
        numbers.map(|number| number.parse::<u16>().ok()).collect::<Option<Vec<_>>>()?[..]
    else {
        return None;
    };
    let button = |number| [MouseButton::Left, MouseButton::Middle, MouseButton::Right][usize::from(number)];
    let kind = match MODIFIERS.iter().fold(code, |code, (bit, _)| code & !bit) {
        number @ 0..=2 if sequence.ends_with('m') => MouseEventKind::Up(button(number)),
        number @ 0..=2 => MouseEventKind::Down(button(number)),
        number @ 32..=34 => MouseEventKind::Drag(button(number - 32)),
        35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let modifiers = MODIFIERS.into_iter().filter(|(bit, _)| code & bit != 0).map(|(_, key)| key).collect();
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<Event> {
        let code = |character| match character {
            '\x1b' => KeyCode::Esc,
            '\n' => KeyCode::Enter,
            other => KeyCode::Char(other),
        };
        text.chars().map(|character| Event::Key(code(character).into())).collect()
    }

    fn reassembled(text: &str) -> Vec<Event> {
        let (sender, source) = std::sync::mpsc::channel();
        keys(text).into_iter().for_each(|key| sender.send(key).unwrap());
        drop(sender);
        Reassembler::new(source).collect()
    }

    #[test]
    fn split_sequences_are_mended() {
        let mouse = |kind, modifiers| Event::Mouse(MouseEvent { kind, column: 9, row: 4, modifiers });
        for (text, event) in [
            ("\x1b[<32;10;5M", mouse(MouseEventKind::Drag(MouseButton::Left), KeyModifiers::NONE)),
            ("\x1b[<2;10;5m", mouse(MouseEventKind::Up(MouseButton::Right), KeyModifiers::NONE)),
            ("\x1b[<81;10;5M", mouse(MouseEventKind::ScrollDown, KeyModifiers::CONTROL)),
            ("\x1bOD", Event::Key(KeyCode::Left.into())),
            ("\x1b[200~bo$\nq!\x1b[201~", Event::Paste("bo$\nq!".into())),
        ] {
            assert_eq!(reassembled(&format!("{text}n")), [event, keys("n").remove(0)], "{text:?}");
        }
    }

    #[test]
    fn other_sequences_run_no_commands() {
        assert_eq!(reassembled("\x1b[15~\x1b[<0;0;0M\x1bOPn"), keys("n"));
    }

    #[test]
    fn an_escape_that_begins_no_sequence_is_a_key() {
        for text in ["\x1b", "\x1bq", "\x1b\x1b", "\x1b[", "\x1b[é", "n\x1b[1\n"] {
            assert_eq!(reassembled(text), keys(text));
        }
        assert_eq!(
            reassembled("\x1b\x1b[A"),
            [KeyCode::Esc, KeyCode::Up].map(|code| Event::Key(code.into()))
        );
    }
}
