//! The one panel that may lie over the world, and takes the keys while it does.

use std::time::Instant;

use crossterm::event::KeyCode;
use torus_life::error::Error;

use super::{Actions, Context};
use crate::app::command::Command;
use crate::app::keymap::Key;
use crate::app::view::ViewAction;
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

/// The keys as they are written, what they do, and the key that a click on the hint presses.
pub(crate) type Hint = (&'static str, &'static str, KeyCode);
pub(crate) const CHOOSE: Hint = ("↑↓", "choose", KeyCode::Down);
pub(crate) const CLOSE: Hint = ("Esc", "close", KeyCode::Esc);

/// What becomes of text that is pasted while an overlay is open.
pub(crate) enum PasteUse {
    /// The text closes the overlay, and its pattern is held for stamping.
    Pattern,
    /// The text is typed in, and more than one line is refused.
    Line,
    LineOrPattern,
}

/// An overlay keeps its own state and draws itself. It changes nothing else, except by the actions that it returns.
/// Esc and a click beside it close it, without its help.
pub(crate) trait Overlay {
    /// Draws a panel somewhere in `space`.
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context);

    fn hints(&self) -> &'static [Hint];

    fn key(&mut self, key: Key, context: Context) -> Actions;

    fn opened(&mut self, _: Context) -> Actions {
        Actions::new()
    }

    fn closed(&mut self) -> Actions {
        Actions::new()
    }

    /// Called when the overlay is back after being closed by mistake. Work that closing stopped has to start again.
    fn restored(&mut self, _: Context) -> Actions {
        Actions::new()
    }

    /// Handles a turn of the wheel, by so many rows downwards.
    fn scroll(&mut self, _steps: isize, _: Context) -> Actions {
        Actions::new()
    }

    fn click_row(&mut self, _row: usize, _: Context) -> Actions {
        Actions::new()
    }

    fn click_button(&mut self, _button: usize, _: Context) -> Actions {
        Actions::new()
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::Pattern
    }

    /// Takes what its tasks have found; `None` if there is nothing new. It is called after every event.
    fn poll(&mut self, _: Context) -> Option<Actions> {
        None
    }

    /// What this overlay submitted has failed.
    fn refused(&mut self, _: &Error) -> Actions {
        Actions::new()
    }

    /// When it next wants [`Self::tick`].
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _now: Instant) -> Actions {
        Actions::new()
    }

    /// The command that brings it back as it was left, for as long as it is still true.
    fn reopened_by(&self, _: Context) -> Option<Command> {
        None
    }
}

/// The open overlay, the one that was closed last, and those that can be reopened as they were left.
#[derive(Default)]
pub(in crate::app) struct OverlaySlot {
    open: Option<Box<dyn Overlay>>,
    closed: Vec<Box<dyn Overlay>>,
}

impl OverlaySlot {
    pub fn get(&self) -> Option<&dyn Overlay> {
        self.open.as_deref()
    }

    pub fn get_mut(&mut self) -> Option<&mut (dyn Overlay + 'static)> {
        self.open.as_deref_mut()
    }

    pub fn open(&mut self, overlay: Box<dyn Overlay>, context: Context) -> Actions {
        let mut actions = self.close(context);
        actions.extend(self.open.insert(overlay).opened(context));
        actions.push(ViewAction::Redraw.into());
        actions
    }

    pub fn close(&mut self, context: Context) -> Actions {
        let actions = self.open.as_mut().map(|overlay| overlay.closed()).unwrap_or_default();
        let command = self.open.as_ref().and_then(|overlay| overlay.reopened_by(context));
        self.closed.retain(|earlier| earlier.reopened_by(context).is_some_and(|own| Some(own) != command));
        self.closed.extend(self.open.take());
        actions
    }

    /// Brings back the overlay that was closed last, unless another is open. Returns whether it did.
    pub fn restore(&mut self) -> bool {
        if self.open.is_some() {
            return false;
        }
        self.open = self.closed.pop();
        self.open.is_some()
    }

    pub fn reopen(&mut self, command: Command, context: Context) -> Option<Box<dyn Overlay>> {
        let index = self.closed.iter().position(|overlay| overlay.reopened_by(context) == Some(command))?;
        Some(self.closed.remove(index))
    }
}
