//! The threads that wait for the terminal and for signals.

mod burst;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod stub;

use std::sync::mpsc::{self, Sender};
use std::{io, thread};

use burst::BurstFilter;
use crossterm::event::{self, KeyEventKind};

use super::Message;
use crate::app::message::Event;

/// The exit status with which shells report a death by SIGHUP.
pub(super) const HUNG_UP: u8 = 129;

/// What passes from one stage to the next.
#[derive(Clone, Debug, PartialEq)]
enum Input {
    Event(event::Event),
    /// The last Esc, and any `[` after it, were no keys but the start of a sequence.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only on Unix are bytes decoded here"))]
    EscapeWithdrawn,
}

impl Input {
    /// Passes it on, unless it is the release of a key, which Windows reports. Returns whether anyone still listens.
    fn send_to(self, events: &Sender<Self>) -> bool {
        let is_release =
            matches!(&self, Self::Event(event::Event::Key(key)) if key.kind == KeyEventKind::Release);
        is_release || events.send(self).is_ok()
    }

    fn into_message(self) -> Option<Message> {
        match self {
            Self::Event(event::Event::Key(key)) => Some(Message::Event(Event::Key(key.into()))),
            Self::Event(event::Event::Mouse(report)) => Some(Message::Event(Event::Mouse(report.into()))),
            Self::Event(event::Event::Paste(text)) => Some(Message::Event(Event::Paste(text))),
            Self::Event(event::Event::Resize(..)) => Some(Message::Resized),
            Self::Event(_) => None,
            Self::EscapeWithdrawn => Some(Message::Event(Event::EscapeWithdrawn)),
        }
    }
}

fn spawn<T: Send + 'static>(name: &str, job: impl FnOnce() -> T + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.into()).spawn(job)?;
    Ok(())
}

/// Each stage waits with timeouts on the one before it, and the first blocks in a read, so each has a thread.
pub(super) fn read_terminal(sender: Sender<Message>) -> io::Result<()> {
    let (events, source) = mpsc::channel();
    read_events(events, sender.clone())?;
    spawn("bursts", move || {
        for message in BurstFilter::new(source).filter_map(Input::into_message) {
            if sender.send(message).is_err() {
                return;
            }
        }
        sender.send(Message::Leave(HUNG_UP)).ok();
    })
}

/// crossterm's own reader would wait for ever for the end of a paste, and takes a split sequence for keys.
#[cfg(unix)]
fn read_events(events: Sender<Input>, answers: Sender<Message>) -> io::Result<()> {
    use std::io::{IsTerminal, Read};

    // Standard input may be the pipe that the pattern came through.
    let mut terminal: Box<dyn Read + Send> = if io::stdin().is_terminal() {
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open("/dev/tty")?)
    };
    let (chunks, source) = mpsc::channel();
    spawn("input", move || {
        let mut chunk = vec![0; 1 << 16];
        loop {
            match terminal.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length @ 1..) if chunks.send(chunk[..length].to_vec()).is_ok() => {}
                _ => return,
            }
        }
    })?;
    spawn("decoder", move || {
        let on_answer = |answer| {
            answers.send(Message::Answer(answer)).ok();
        };
        for input in decoder::Decoder::new(source, on_answer) {
            if !input.send_to(&events) {
                return;
            }
        }
    })
}

#[cfg(not(unix))]
fn read_events(events: Sender<Input>, _: Sender<Message>) -> io::Result<()> {
    spawn("input", move || {
        while let Ok(event) = event::read() {
            if !Input::Event(event).send_to(&events) {
                break;
            }
        }
    })
}

#[cfg(unix)]
pub(super) fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};

    // SIGXFSZ is caught only so that a file over the size limit fails like any other write.
    let mut signals = signal_hook::iterator::Signals::new([
        SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ,
    ])?;
    spawn("signals", move || {
        for signal in signals.forever() {
            let message = match signal {
                SIGXFSZ => continue,
                SIGTSTP => Message::Suspend,
                SIGWINCH => Message::Resized,
                SIGCONT => Message::Continued,
                _ => Message::Leave(128 + signal as u8),
            };
            sender.send(message).ok();
        }
    })
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "it stands in for the Unix version")]
pub(super) fn watch_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

/// The events of the Windows console, from its reader through to the app.
#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    use super::*;
    use crate::app::testing::TestApp;

    /// Each key comes as a press and a release, with Shift if it needs that. A paste is only keys, all at once.
    fn type_on_windows<'a>(test: &'a mut TestApp, text: &str) -> &'a mut TestApp {
        let (events, source) = mpsc::channel();
        for character in text.chars() {
            let code = if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) };
            let needs_shift = character.is_uppercase() || "$!#+?".contains(character);
            let modifiers = if needs_shift { KeyModifiers::SHIFT } else { KeyModifiers::NONE };
            for kind in [KeyEventKind::Press, KeyEventKind::Release] {
                let key = KeyEvent::new_with_kind(code, modifiers, kind);
                assert!(Input::Event(event::Event::Key(key)).send_to(&events));
            }
        }
        drop(events);
        for message in BurstFilter::new(source).filter_map(Input::into_message) {
            let Message::Event(event) = message else { panic!("a key must stay an event") };
            test.send(event);
        }
        test
    }

    #[test]
    fn a_key_acts_once_and_not_again_when_it_is_let_go() {
        let mut test = TestApp::new("glider");
        type_on_windows(&mut test, "nnn").shows("Gen 3 ");
        type_on_windows(&mut test, " ").shows("playing");
        type_on_windows(&mut test, " g12\r").shows("Gen 12 ");
        type_on_windows(&mut test, "D").shows("pencil");
    }

    #[test]
    fn a_paste_that_comes_as_keys_is_a_pattern_and_runs_no_command() {
        let mut test = TestApp::new("empty");
        type_on_windows(&mut test, "#N Quick\rx = 3, y = 3, rule = B3/S23\rbo$2bo$3o!\r")
            .shows("holding Quick");
        type_on_windows(&mut test, "\r").shows("Pop 5 ").shows("Gen 0 ");
    }
}
