//! What overlays, directors, the mouse and commands can ask of the app, and what they may read.

use std::time::Instant;

use super::files::FileAction;
use super::message::Effect;
use super::overlay::Overlay;
use crate::command::Command;
use crate::editor::{Action, CameraAction, Editor, Notice};
use crate::keymap::{Key, Keymap};

/// They are carried out in order, and an error stops the rest.
pub(crate) type Actions = Vec<AppAction>;

pub(crate) enum AppAction {
    Editor(Action),
    /// Closes the overlay if the editor takes the action, and otherwise hands the overlay the error.
    Submit(Action),
    Command(Command),
    /// Acts as if the key had been pressed.
    Key(Key),
    File(FileAction),
    Effect(Effect),
    OpenOverlay(Box<dyn Overlay>),
    CloseOverlay,
}

impl AppAction {
    pub fn open(overlay: impl Overlay + 'static) -> Self {
        Self::OpenOverlay(Box::new(overlay))
    }
}

impl From<Action> for AppAction {
    fn from(action: Action) -> Self {
        Self::Editor(action)
    }
}

impl From<CameraAction> for AppAction {
    fn from(action: CameraAction) -> Self {
        Self::Editor(Action::Camera(action))
    }
}

impl From<Notice> for AppAction {
    fn from(notice: Notice) -> Self {
        Self::Editor(Action::Notify(notice))
    }
}

impl From<Effect> for AppAction {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub editor: &'a Editor,
    pub keymap: &'a Keymap,
    pub now: Instant,
}
