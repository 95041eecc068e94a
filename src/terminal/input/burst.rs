//! Recognises a pattern that was pasted as keys, or a file that was dropped so.
//!
//! Some terminals do not put brackets around a paste, and the Windows console never does. Text that comes faster
//! than anyone types is gathered, and is a paste if it is a pattern or the full path of a file. Otherwise it was typed
//! ahead, and stays keys.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use torus_life::format::is_pattern_text;

use super::Input;
use crate::app::keymap::Key;
use crate::storage::dropped_path;

/// Every key that is text waits this long for another.
const MAX_GAP: Duration = Duration::from_millis(3);
/// A paste comes in several parts. So once this much has come at once, the next part is given longer.
const MIN_LONG_BURST: usize = 8;
const MAX_GAP_IN_LONG_BURST: Duration = Duration::from_millis(50);
const MAX_BURST_BYTES: usize = 64 << 20;

pub(super) struct BurstFilter {
    source: Receiver<Input>,
    /// The text of a burst that turned out to be keys.
    keys: VecDeque<char>,
    /// The event that ended the last burst.
    next: Option<Input>,
}

impl BurstFilter {
    pub fn new(source: Receiver<Input>) -> Self {
        Self { source, keys: VecDeque::new(), next: None }
    }

    fn gather(&mut self, first: char) -> String {
        let mut text = String::from(first);
        // A key that is held down repeats one character, and must not be held back.
        let mut is_varied = false;
        while text.len() < MAX_BURST_BYTES {
            let is_long = is_varied && text.len() >= MIN_LONG_BURST;
            let max_gap = if is_long { MAX_GAP_IN_LONG_BURST } else { MAX_GAP };
            let Ok(event) = self.source.recv_timeout(max_gap) else { break };
            let Some(character) = character_of(&event) else {
                self.next = Some(event);
                break;
            };
            text.push(character);
            is_varied |= character != first;
        }
        text
    }
}

impl Iterator for BurstFilter {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        if self.keys.is_empty() {
            let event = self.next.take().or_else(|| self.source.recv().ok())?;
            let Some(first) = character_of(&event) else { return Some(event) };
            let text = self.gather(first);
            if is_dropped_file(&text) || is_pattern_text(&text) {
                return Some(Input::Event(Event::Paste(text)));
            }
            self.keys = text.chars().collect();
        }
        self.keys.pop_front().map(key_of).map(Input::Event)
    }
}

/// A path that ends in one Enter was typed ahead for a prompt. An address may be dropped with CR and LF, or two CRs.
fn is_dropped_file(text: &str) -> bool {
    let is_entered = text.ends_with('\r') && !text.ends_with("\r\r");
    !is_entered && dropped_path(text).is_some_and(|path| path.is_file())
}

const LINE_FEED: Key = Key { code: KeyCode::Char('j'), modifiers: KeyModifiers::CONTROL };

/// The character that the terminal sent for a key.
fn character_of(input: &Input) -> Option<char> {
    let Input::Event(event) = input else { return None };
    match Key::from(event.as_key_event()?) {
        LINE_FEED => Some('\n'),
        Key { code: KeyCode::Char(character), modifiers: KeyModifiers::NONE } => Some(character),
        Key { code: KeyCode::Enter, modifiers: KeyModifiers::NONE } => Some('\r'),
        Key { code: KeyCode::Tab, modifiers: KeyModifiers::NONE } => Some('\t'),
        _ => None,
    }
}

fn key_of(character: char) -> Event {
    let key = match character {
        '\n' => LINE_FEED,
        '\r' => Key::plain(KeyCode::Enter),
        '\t' => Key::plain(KeyCode::Tab),
        other => Key::plain(KeyCode::Char(other)),
    };
    Event::Key(key.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filtered(events: impl IntoIterator<Item = Event>) -> Vec<Input> {
        let (sender, source) = std::sync::mpsc::channel();
        for event in events {
            sender.send(Input::Event(event)).unwrap();
        }
        drop(sender);
        BurstFilter::new(source).collect()
    }

    #[test]
    fn a_burst_of_pattern_text_is_a_paste_and_the_key_after_it_a_key() {
        let interrupt = Event::Key(Key::INTERRUPT.into());
        for text in [
            "x = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r",
            "Look at this, quick:\r\n\r\nx = 3, y = 3\r\nbo$2b",
            "bo$2bo$3o!",
            "3o!",
            ".O.\n..O\nOOO",
            "#Life 1.06\r0 0",
            "xq4_153",
        ] {
            let events = filtered(text.chars().map(key_of).chain([interrupt.clone()]));
            assert_eq!(events, [Event::Paste(text.into()), interrupt.clone()].map(Input::Event));
        }
    }

    #[test]
    fn keys_that_were_typed_ahead_stay_keys() {
        for text in [
            "nnnnnnnnnnbb",
            "g100\rg200\rg300\r",
            "pglider\t\r..x\r..x\r",
            "x\rx\r",
            "3o",
            "1\r1\r1\r",
            "V>y  q",
            "Rb36/s23\r",
            "..\r..\r..\r..\r",
        ] {
            let keys: Vec<_> = text.chars().map(key_of).collect();
            assert_eq!(
                filtered(keys.clone()),
                keys.into_iter().map(Input::Event).collect::<Vec<_>>(),
                "{text:?}"
            );
        }
    }
}
