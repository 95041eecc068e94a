//! The threads that wait for the terminal and for signals.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;

use crossterm::event::{self, KeyEventKind};

use super::Message;
use crate::app::Event;

/// As shells report a death by SIGHUP.
pub(super) const HUNG_UP: u8 = 129;

/// A blocking read is the only kind that neither loses a burst nor spins.
pub(super) fn read_terminal(sender: Sender<Message>) -> io::Result<()> {
    let read = move || loop {
        let message = match event::read() {
            Ok(event::Event::Key(key)) if key.kind != KeyEventKind::Release => {
                Message::Event(Event::Key(key.into()))
            }
            Ok(event::Event::Mouse(report)) => Message::Event(Event::Mouse(report)),
            Ok(event::Event::Paste(text)) => Message::Event(Event::Paste(text)),
            Ok(event::Event::Resize(..)) => Message::Event(Event::Resize(super::size())),
            Ok(_) => continue,
            Err(_) => return drop(sender.send(Message::Leave(HUNG_UP))),
        };
        if sender.send(message).is_err() {
            return;
        }
    };
    thread::Builder::new().name("input".into()).spawn(read).map(drop)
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
