//! The threads that wait for the terminal and for signals.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crossterm::event::{self, KeyEventKind};

use super::Message;
use super::reassemble::Reassembler;
use crate::app::Event;

/// As shells report a death by SIGHUP.
pub(super) const HUNG_UP: u8 = 129;

/// crossterm's `poll` can miss a burst of input or spin, so one thread blocks in `read`. The timeouts that
/// [`Reassembler`] needs are on a second thread.
pub(super) fn read_terminal(sender: Sender<Message>) -> io::Result<()> {
    let ((typed, source), resized) = (mpsc::channel(), sender.clone());
    let read = move || {
        while let Ok(event) = event::read() {
            let is_sent = match event {
                event::Event::Resize(..) => {
                    resized.send(Message::Event(Event::Resize(super::size()))).is_ok()
                }
                other => typed.send(other).is_ok(),
            };
            if !is_sent {
                return;
            }
        }
    };
    let forward = move || {
        let events = Reassembler::new(source).filter_map(|event| match event {
            event::Event::Key(key) if key.kind != KeyEventKind::Release => Some(Event::Key(key.into())),
            event::Event::Mouse(report) => Some(Event::Mouse(report)),
            event::Event::Paste(text) => Some(Event::Paste(text)),
            _ => None,
        });
        events
            .map(Message::Event)
            .chain([Message::Leave(HUNG_UP)])
            .try_for_each(|message| sender.send(message))
    };
    thread::Builder::new().name("input".into()).spawn(read)?;
    thread::Builder::new().name("reassemble".into()).spawn(forward).map(drop)
}

#[cfg(unix)]
pub(super) fn watch_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};

    // SIGXFSZ is caught only so that a file over the size limit fails like any other write.
    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGXFSZ])?;
    let forward = move || {
        let messages = signals.forever().filter(|&signal| signal != SIGXFSZ).map(|signal| match signal {
            SIGTSTP => Message::Suspend,
            SIGCONT => Message::Continued,
            _ => Message::Leave(128 + signal as u8),
        });
        messages.for_each(|message| drop(sender.send(message)));
    };
    thread::Builder::new().name("signals".into()).spawn(forward).map(drop)
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "it stands in for the Unix version")]
pub(super) fn watch_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}
