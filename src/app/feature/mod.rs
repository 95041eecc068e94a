//! What a feature is to the app. The features themselves are in `src/features`.
//!
//! A feature reads the app through a [`Context`], and changes it only by the [`Actions`] that it returns.

mod app_action;
mod context;
mod file_action;
mod overlay;
mod picture_offer;

use std::borrow::Cow;
use std::time::Instant;

use torus_life::error::Result;

use super::command::Command;
use super::message::Event;
use crate::paint::Scene;
use crate::paint::screen::Pointer;
use crate::paint::widgets::Painter;

pub(crate) use app_action::{Actions, AppAction};
pub(crate) use context::Context;
pub(crate) use file_action::{Content, Export, FileAction, Purpose};
pub(super) use overlay::OverlaySlot;
pub(crate) use overlay::{CHOOSE, CLOSE, Hint, Overlay, PasteUse};
pub(crate) use picture_offer::PictureOffer;

/// Every method is optional. Those that act are not called while an overlay is open.
pub(crate) trait Feature {
    /// The commands that it adds to the keymap, the palette, help and the config file.
    fn commands(&self) -> &[Command] {
        &[]
    }

    /// Sees each command first, whether a key or a click gave it. `None` lets it through.
    fn command(&mut self, _: Command, _: Context) -> Option<Result<Actions>> {
        None
    }

    /// Sees each event first, apart from the keys that quit, suspend and repaint. `None` lets it through.
    fn intercept(&mut self, _: &Event, _: Context) -> Option<Actions> {
        None
    }

    /// Sees what the left button does on the world, before that toggles, stamps or selects. `None` lets it through.
    fn pointer(&mut self, _: Gesture, _: Context) -> Option<Actions> {
        None
    }

    /// A click on a row or a button that it has drawn.
    fn click(&mut self, _number: usize, _: Context) -> Option<Actions> {
        None
    }

    /// The user has opened or dropped a picture. `None` leaves it to another feature.
    fn take_picture(&mut self, _: &PictureOffer, _: Context) -> Option<Actions> {
        None
    }

    /// The Esc that gave the last cancel was no key.
    fn take_back_cancel(&mut self) {}

    /// Called after every event, and at the start of a show.
    fn update(&mut self, _: Context) -> Result<Actions> {
        Ok(Actions::new())
    }

    /// When it next wants [`Self::update`], even if nothing else happens.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// Takes what its tasks have found, even under an overlay; `None` if there is nothing new.
    fn poll(&mut self, _: Context) -> Option<Actions> {
        None
    }

    /// Comes before each frame is drawn, for what is too costly to work out after each event.
    fn prepare_frame(&mut self, _: Context) {}

    /// Lays what it is about to do over the cells. It copies the scene only if it changes it.
    fn mark_scene(&self, _: &mut Cow<Scene>, _: Context) {}

    /// Draws its own line of hints in place of the usual one, and returns whether it did.
    fn draw_hints(&self, _: &mut Painter, _: Context) -> bool {
        false
    }

    /// Whether it draws characters on cells, which must then be characters too.
    fn writes_on_cells(&self, _: Context) -> bool {
        false
    }

    /// Draws on the cells, under the outline and the minimap.
    fn draw_on_world(&self, _: &mut Painter, _: Context) {}

    /// Draws over the world and the bars, under any overlay.
    fn draw(&self, _: &mut Painter, _: Context) {}

    /// What the status line is to say in place of the verdict.
    fn status(&self, _: Context) -> Option<StatusItem> {
        None
    }
}

/// What the left button does, once it has gone down on the world.
#[derive(Clone, Copy)]
pub(crate) enum Gesture {
    /// With `selects`, a key is held that asks for a selection.
    Press {
        at: Pointer,
        selects: bool,
    },
    DragTo(Pointer),
    Release,
}

pub(crate) struct StatusItem {
    /// The same thing in ever fewer words. The longest that fits is shown.
    pub labels: Vec<String>,
    /// What a click on it runs.
    pub command: Command,
}

/// A feature that is one command, such as one that opens an overlay.
pub(crate) struct Launcher {
    command: Command,
    run: fn(Context) -> Result<Actions>,
}

impl Launcher {
    pub fn boxed(command: Command, run: fn(Context) -> Result<Actions>) -> Box<dyn Feature> {
        Box::new(Self { command, run })
    }
}

impl Feature for Launcher {
    fn commands(&self) -> &[Command] {
        std::slice::from_ref(&self.command)
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        if command == self.command { Some((self.run)(context)) } else { None }
    }
}
