//! What goes into the app and what comes out of it.

use crossterm::event::{KeyModifiers, MouseEvent, MouseEventKind};

use super::keymap::Key;
use super::task::NewTask;
use super::view::{Display, Notice};
use crate::paint::Colour;
use crate::paint::screen::{CharPoint, Pointer};

pub(crate) enum Event {
    Key(Key),
    Mouse(MouseReport),
    Paste(String),
    /// The answer to [`Effect::ReadClipboard`]: any text that is newer than the last copy made here.
    Clipboard(Option<String>),
    /// The last Esc, and any `[` after it, were no keys but the start of a sequence that came in pieces.
    EscapeWithdrawn,
    /// The screen has another size, or is drawn on in another way.
    Resize(Display),
    /// The terminal has said what its background is.
    Background(Colour),
    /// Something to tell the user.
    Notice(Notice),
    /// The time that the app asked to be woken at has come.
    Tick,
    /// A task has a result or a report.
    TaskReady,
}

#[derive(Clone, Copy)]
pub(crate) struct MouseReport {
    pub kind: MouseEventKind,
    pub modifiers: KeyModifiers,
    pub at: Pointer,
}

impl From<MouseEvent> for MouseReport {
    fn from(MouseEvent { kind, column, row, modifiers }: MouseEvent) -> Self {
        // A reported coordinate of 0 wraps round to the largest number.
        let unwrapped = |coordinate: u16| if coordinate == u16::MAX { -1 } else { i64::from(coordinate) };
        Self { kind, modifiers, at: CharPoint::new(unwrapped(column), unwrapped(row)).into() }
    }
}

/// What needs the terminal or a thread, and so is left to the event loop.
pub(crate) enum Effect {
    Quit,
    Suspend,
    Repaint,
    /// Switches between images and characters.
    SwitchGraphics,
    Copy(Copied),
    /// It is answered before any other event.
    ReadClipboard,
    Start(NewTask),
}

/// What has been copied, for the system's clipboard.
pub(crate) struct Copied {
    /// As RLE, unless that would be too long.
    pub text: Option<String>,
    /// Such as "5 cells".
    pub cells: String,
}
