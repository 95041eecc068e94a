//! Cuts a terminal's bytes into crossterm events. The `terminput` crate knows the sequences; the waiting is here.
//!
//! A sequence may arrive in pieces, over a slow link or in any long burst. Its letters must never run as commands,
//! and yet nothing that fails to end may swallow the keys after it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

use super::Input;
use super::stub::{ESCAPE, MOUSE_START, Stub, is_in_mouse_report};
use crate::app::keymap::Key;
use crate::terminal::graphics::Answer;

const INTERRUPT: u8 = 0x03;
const BELL: u8 = 0x07;
/// An answer that is longer is read to its end, but not kept.
const MAX_ANSWER_BYTES: usize = 256;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// How long an Esc is held back. No one types `[` this soon after it.
const MAX_GAP_AFTER_ESCAPE: Duration = Duration::from_millis(25);
/// After this much silence a sequence or a paste is set aside, and taken up again only by what looks like its rest.
const MAX_GAP: Duration = Duration::from_secs(2);
/// A Ctrl+C in a paste is text if the paste ends this soon after it, and otherwise the key.
const INTERRUPT_DELAY: Duration = Duration::from_millis(250);
/// More than this in one read was not typed.
const MAX_TYPED_BYTES: usize = 16;
/// No key, mouse report or list of attributes is nearly this long.
const MAX_SEQUENCE_BYTES: usize = 256;
/// A little more than any pattern may have, so that a longer paste is refused as too large.
const MAX_PASTE_BYTES: usize = 257 << 20;

pub(super) struct Decoder<F> {
    /// The bytes of each read.
    source: Receiver<Vec<u8>>,
    pending: VecDeque<u8>,
    stub: Option<Stub>,
    /// The text of a paste whose end has not come in time.
    stalled_paste: Option<Vec<u8>>,
    /// An event that waits while the Esc before it is withdrawn.
    ready: Option<Event>,
    /// The callback that is told what the terminal says of itself.
    on_answer: F,
}

/// A drag that leaves the window reports negative pixels. They become the first, so that its end is not lost.
fn without_negatives(sequence: &[u8]) -> Cow<'_, [u8]> {
    match sequence {
        [ESCAPE, b'[', b'<', fields @ .., last] if fields.contains(&b'-') => {
            let fields = fields
                .split(|&byte| byte == b';')
                .map(|field| if field.starts_with(b"-") { b"1" } else { field });
            [b"\x1b[<", &fields.collect::<Vec<_>>().join(&b';')[..], &[*last]].concat().into()
        }
        _ => sequence.into(),
    }
}

impl<F: FnMut(Answer)> Decoder<F> {
    pub fn new(source: Receiver<Vec<u8>>, on_answer: F) -> Self {
        Self { source, pending: VecDeque::new(), stub: None, stalled_paste: None, ready: None, on_answer }
    }

    fn peek(&mut self, timeout: Duration) -> Option<u8> {
        if self.pending.is_empty() {
            self.pending = self.source.recv_timeout(timeout).ok()?.into();
        }
        self.pending.front().copied()
    }

    /// Whether the escape byte that was just taken is the Esc key. With Alt, a key comes in the same read.
    fn is_lone_escape(&mut self) -> bool {
        let is_end_of_read = self.pending.is_empty();
        match self.peek(MAX_GAP_AFTER_ESCAPE) {
            None | Some(ESCAPE | INTERRUPT) => true,
            Some(next) => is_end_of_read && !matches!(next, b'[' | b'O' | b']' | b'_' | b'P'),
        }
    }

    /// `None` for a sequence that is unknown or cut short. Losing a rare key is harmless.
    fn take_event(&mut self, start: Stub) -> Option<Event> {
        let mut sequence = start.bytes;
        sequence.extend(self.pending.pop_front());
        if sequence == [ESCAPE] && self.is_lone_escape() {
            if self.pending.is_empty() {
                self.stub = Some(Stub { bytes: sequence, has_passed_as_keys: true });
            }
            return Some(Event::Key(KeyCode::Esc.into()));
        }
        while sequence.len() < MAX_SEQUENCE_BYTES {
            if sequence == PASTE_START {
                return self.take_paste(Vec::new());
            }
            // Without more after it, this is a key with Alt.
            if let [ESCAPE, kind @ (b']' | b'_' | b'P')] = sequence[..]
                && matches!(
                    (kind, self.peek(MAX_GAP_AFTER_ESCAPE)),
                    (b']', Some(b'0'..=b'9')) | (b'_', Some(b'G')) | (b'P', Some(b'>'))
                )
            {
                self.take_string(kind);
                return None;
            }

            // Parameters are read to their end even if they make no sense. An old mouse report has none.
            let is_old_mouse_report = sequence.starts_with(b"\x1b[M");
            let is_complete =
                is_old_mouse_report || !matches!(sequence[..], [ESCAPE] | [ESCAPE, b'[', .., b' '..=b'?']);
            if is_complete {
                if let Some(answer) = Answer::parse(&sequence[1..]) {
                    (self.on_answer)(answer);
                    return None;
                }
                match terminput::Event::parse_from(&without_negatives(&sequence)) {
                    Ok(Some(event)) => return terminput_crossterm::to_crossterm(event).ok(),
                    Ok(None) => {}
                    Err(_) => return None,
                }
                let is_unknown = sequence.starts_with(b"\x1b[") && sequence.len() > 3 && !is_old_mouse_report;
                if is_unknown {
                    return None;
                }
            }

            let goes_on = match self.peek(MAX_GAP) {
                None => false,
                Some(next) if sequence.starts_with(MOUSE_START) => is_in_mouse_report(next),
                // A control character begins something new, except straight after the escape byte.
                Some(next) => next >= b' ' || sequence == [ESCAPE],
            };
            if !goes_on {
                self.stub = Some(Stub { bytes: sequence, has_passed_as_keys: start.has_passed_as_keys });
                return None;
            }
            sequence.extend(self.pending.pop_front());
        }
        None
    }

    /// The stub that the pending bytes go on with. Any other is forgotten.
    fn take_stub(&mut self) -> Option<Stub> {
        let stub = self.stub.take()?;
        let read = self.pending.make_contiguous();
        if stub.is_continued_by(read) {
            return Some(stub);
        }
        if stub.bytes == [ESCAPE] && read == b"[" {
            self.stub = Some(Stub { bytes: vec![ESCAPE, b'['], has_passed_as_keys: true });
        } else if stub.bytes == MOUSE_START && stub.has_passed_as_keys {
            // It was typed after all.
            self.pending.push_front(b'<');
        }
        None
    }

    /// The text of the stalled paste, if the pending bytes go on with it.
    fn take_stalled_paste(&mut self) -> Option<Vec<u8>> {
        let text = self.stalled_paste.take()?;
        let read: &[u8] = self.pending.make_contiguous();
        let joint = [&text[text.len().saturating_sub(PASTE_END.len())..], read].concat();
        let has = |mark| memchr::memmem::find(&joint, mark).is_some();
        let is_more_text = read.len() > MAX_TYPED_BYTES && !read.starts_with(&[ESCAPE]);
        let goes_on = !has(PASTE_START) && (has(PASTE_END) || is_more_text);
        goes_on.then_some(text)
    }

    /// A string ends in a bell, or in an escape and a backslash.
    fn take_string(&mut self, kind: u8) {
        let mut answer = vec![kind];
        while self.peek(MAX_GAP).is_some_and(|next| next >= b' ') {
            if let Some(byte) = self.pending.pop_front()
                && answer.len() < MAX_ANSWER_BYTES
            {
                answer.push(byte);
            }
        }
        match self.pending.pop_front() {
            Some(BELL) | None => {}
            Some(ESCAPE) if self.peek(MAX_GAP) == Some(b'\\') => {
                self.pending.pop_front();
            }
            Some(byte) => self.pending.push_front(byte),
        }
        if let Some(answer) = Answer::parse(&answer) {
            (self.on_answer)(answer);
        }
    }

    /// `text` is as much of the paste as has come before.
    fn take_paste(&mut self, mut text: Vec<u8>) -> Option<Event> {
        let mut interrupt_at: Option<Instant> = None;
        loop {
            let searched = text.len().saturating_sub(PASTE_END.len());
            text.extend(std::mem::take(&mut self.pending));
            if let Some(end) = memchr::memmem::find(&text[searched..], PASTE_END) {
                self.pending = text.split_off(searched + end).split_off(PASTE_END.len()).into();
                break;
            }
            if text.last() == Some(&INTERRUPT) {
                interrupt_at.get_or_insert(Instant::now() + INTERRUPT_DELAY);
            }
            // The last few bytes may be the start of the end mark.
            text.drain(MAX_PASTE_BYTES.min(searched)..searched);
            let timeout = match interrupt_at {
                Some(at) => at.checked_duration_since(Instant::now()),
                None => Some(MAX_GAP),
            };
            if let Some(timeout) = timeout
                && self.peek(timeout).is_some()
            {
                continue;
            }
            if text.contains(&INTERRUPT) {
                return Some(Event::Key(Key::INTERRUPT.into()));
            }
            self.stalled_paste = Some(text.clone());
            break;
        }
        Some(Event::Paste(String::from_utf8_lossy(&text).into()))
    }
}

impl<F: FnMut(Answer)> Iterator for Decoder<F> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        loop {
            if let Some(event) = self.ready.take() {
                return Some(Input::Event(event));
            }
            if self.pending.is_empty() {
                self.pending = self.source.recv().ok()?.into();
            }
            if let Some(text) = self.take_stalled_paste() {
                self.ready = self.take_paste(text);
                continue;
            }
            let start = self.take_stub().unwrap_or_default();
            let had_passed_as_keys = start.has_passed_as_keys;
            self.ready = self.take_event(start);
            let is_cut_again = self.stub.is_some();
            if had_passed_as_keys && !is_cut_again {
                return Some(Input::EscapeWithdrawn);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

    use super::*;
    use crate::paint::Colour;
    use crate::paint::screen::PixelSize;

    fn decoded<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Event> {
        decoded_with(reads, drop)
    }

    fn decoded_with<'a>(
        reads: impl IntoIterator<Item = &'a [u8]>,
        on_answer: impl FnMut(Answer),
    ) -> Vec<Event> {
        let (sender, source) = std::sync::mpsc::channel();
        for read in reads {
            if !read.is_empty() {
                sender.send(read.to_vec()).unwrap();
            }
        }
        drop(sender);
        Decoder::new(source, on_answer).map(event_of).collect()
    }

    fn event_of(input: Input) -> Event {
        let Input::Event(event) = input else { panic!("an Esc was withdrawn") };
        event
    }

    /// Decodes as if every wait between the reads ran out.
    fn decoded_slowly<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
        let mut decoder = Decoder::new(std::sync::mpsc::channel().1, drop);
        let mut inputs = Vec::new();
        for read in reads {
            decoder.pending.extend(read);
            inputs.extend(&mut decoder);
        }
        inputs
    }

    /// The events that are left once every withdrawn Esc, and any `[` after it, has been taken back.
    fn standing(inputs: Vec<Input>) -> Vec<Event> {
        let mut events = Vec::new();
        for input in inputs {
            match input {
                Input::Event(event) => events.push(event),
                Input::EscapeWithdrawn => {
                    events.pop_if(|last| *last == letter('['));
                    assert_eq!(events.pop(), Some(key(KeyCode::Esc, KeyModifiers::NONE)));
                }
            }
        }
        events
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    fn letter(letter: char) -> Event {
        key(KeyCode::Char(letter), KeyModifiers::NONE)
    }

    #[test]
    fn a_sequence_is_one_event_wherever_it_is_split() {
        let mouse = |kind, modifiers| Event::Mouse(MouseEvent { kind, column: 9, row: 4, modifiers });
        for (text, event) in [
            ("\x1b[<32;10;5M", mouse(MouseEventKind::Drag(MouseButton::Left), KeyModifiers::NONE)),
            ("\x1b[<2;10;5m", mouse(MouseEventKind::Up(MouseButton::Right), KeyModifiers::NONE)),
            ("\x1b[<81;10;5M", mouse(MouseEventKind::ScrollDown, KeyModifiers::CONTROL)),
            ("\x1bOD", key(KeyCode::Left, KeyModifiers::NONE)),
            ("\x1b[1;2A", key(KeyCode::Up, KeyModifiers::SHIFT)),
            ("\x1b[Z", key(KeyCode::BackTab, KeyModifiers::SHIFT)),
            ("é", letter('é')),
            ("\x1b[200~bo$\nq\x03!\x1b[201~", Event::Paste("bo$\nq\x03!".into())),
        ] {
            let bytes = format!("{text}n").into_bytes();
            for (first, second) in (0..bytes.len()).map(|at| bytes.split_at(at)) {
                assert_eq!(
                    decoded([first, second]),
                    [event.clone(), letter('n')],
                    "{text:?} at {}",
                    first.len()
                );
            }
        }
    }

    #[test]
    fn an_answer_is_never_keys_wherever_it_is_split() {
        for (text, answer) in [
            ("\x1b]11;rgb:ffff/eeee/0000\x1b\\n", Answer::Background(Colour::hex(0xffee00))),
            ("\x1b]11;rgba:f/ee/000/f\x07n", Answer::Background(Colour::hex(0xffee00))),
            ("\x1b_Gi=31;OK\x1b\\n", Answer::KittyGraphics),
            ("\x1bP>|XTerm(379)\x1b\\n", Answer::Version("xterm(379)".into())),
            ("\x1b[6;18;9tn", Answer::CharacterSize(PixelSize::new(9, 18))),
            ("\x1b[?1016;2$yn", Answer::PixelMouse),
            ("\x1b[?2;0;1000;800Sn", Answer::LargestSixel(PixelSize::new(1000, 800))),
            ("\x1b[?62;4;22cn", Answer::Attributes { has_sixel: true, is_basic: false }),
            ("\x1b[?4;cn", Answer::Attributes { has_sixel: false, is_basic: false }),
            ("\x1b[?1;2cn", Answer::Attributes { has_sixel: false, is_basic: true }),
        ] {
            for (first, second) in (0..text.len()).map(|at| text.as_bytes().split_at(at)) {
                let mut answers = Vec::new();
                assert_eq!(
                    decoded_with([first, second], |answer| answers.push(answer)),
                    [letter('n')],
                    "{text:?}"
                );
                assert_eq!(answers, std::slice::from_ref(&answer));
            }
        }
    }

    #[test]
    fn an_answer_that_comes_long_after_its_escape_byte_is_not_keys() {
        assert_eq!(standing(decoded_slowly([&b"\x1b"[..], b"[?62;4cn"])), [letter('n')]);
    }

    #[test]
    fn a_mouse_report_is_never_keys_whatever_the_gaps() {
        for text in [&b"\x1b[<35;20;5M"[..], b"\x1b[<0;-4;15m"] {
            let whole = decoded([text]);
            assert!(matches!(whole[..], [Event::Mouse(_)]));
            for first in 1..text.len() {
                for second in first..text.len() {
                    let reads = [&text[..first], &text[first..second], &text[second..]];
                    assert_eq!(standing(decoded_slowly(reads)), whole, "cut at {first} and {second}");
                }
            }
            assert_eq!(standing(decoded_slowly(text.chunks(1))), whole);
        }
    }

    #[test]
    fn no_other_sequence_is_keys_after_one_long_gap() {
        for text in [&b"\x1b[MC45"[..], b"\x1b[35;20;5M", b"\x1b[A", b"\x1bOD", b"\x1b[1;2A", b"\x1b[3~"] {
            for at in 1..text.len() {
                let reads = [&text[..at], &text[at..]];
                assert_eq!(standing(decoded_slowly(reads)), decoded([text]), "{reads:?}");
            }
        }
    }

    #[test]
    fn a_paste_that_stalls_comes_whole_in_the_end_and_never_as_keys() {
        let text = b"\x1b[200~bo$2bo$3o!\x1b[201~";
        for at in 1..text.len() {
            let events = standing(decoded_slowly([&text[..at], &text[at..]]));
            assert!(events.iter().all(Event::is_paste), "cut at {at}: {events:?}");
            assert_eq!(events.last(), Some(&Event::Paste("bo$2bo$3o!".into())));
        }
        assert_eq!(standing(decoded_slowly([&b"\x1b[200~3o"[..], b"q"])).last(), Some(&letter('q')));
    }

    #[test]
    fn what_is_typed_after_esc_stays_keys() {
        for typed in ["[", "[[n", "[1", "[?", "[<q", "<1", "[A", "OD"] {
            let text = format!("\x1b{typed}");
            let mut keys = vec![key(KeyCode::Esc, KeyModifiers::NONE)];
            keys.extend(decoded([typed.as_bytes()]));
            assert_eq!(standing(decoded_slowly(text.as_bytes().chunks(1))), keys, "{typed}");
        }
    }

    #[test]
    fn a_release_outside_the_window_is_not_lost() {
        let release = MouseEvent {
            kind: MouseEventKind::Up(MouseButton::Left),
            column: 0,
            row: 6,
            modifiers: KeyModifiers::NONE,
        };
        assert_eq!(decoded([&b"\x1b[<0;-40;7m"[..]]), [Event::Mouse(release)]);
    }

    #[test]
    fn unknown_sequences_run_no_commands() {
        assert_eq!(
            decoded([
                &b"\x1b[99;5;7z\x1b[12;40t\x1b[?1016;0$y\x1b_Gi=31;ENOTSUPPORTED:quite sorry\x1b\\n"[..]
            ]),
            [letter('n')]
        );
    }

    #[test]
    fn an_escape_that_begins_no_sequence_is_a_key() {
        let escape = || key(KeyCode::Esc, KeyModifiers::NONE);
        assert_eq!(decoded([&b"\x1b"[..], b"q", b"\x1b\x1b"]), [escape(), letter('q'), escape(), escape()]);
        assert_eq!(decoded([&b"\x1b\x1b[A"[..]]), [escape(), key(KeyCode::Up, KeyModifiers::NONE)]);
        assert_eq!(decoded([&b"\x1bq"[..]]), [key(KeyCode::Char('q'), KeyModifiers::ALT)]);
    }

    #[test]
    fn nothing_that_fails_to_end_swallows_ctrl_c() {
        for start in ["\x1b[200~3o", "\x1b[", "\x1b[<0;1", "\x1b[?1;2$y", "\x1bO", "\x1b]11;rg"] {
            let events = decoded([start.as_bytes(), b"\x03"]);
            assert_eq!(events, [key(KeyCode::Char('c'), KeyModifiers::CONTROL)], "{start:?}");
        }
        assert_eq!(decoded([&b"\x1b[200~3o!"[..]]), [Event::Paste("3o!".into())]);
    }
}
