//! What features, overlays, the mouse and commands can ask of the app.

use super::{Feature, FileAction, Overlay, PictureOffer};
use crate::app::action::Action;
use crate::app::command::Command;
use crate::app::document::Activity;
use crate::app::keymap::Key;
use crate::app::message::{Effect, Event};

/// Actions are carried out in order, and an error stops the rest.
pub(crate) type Actions = Vec<AppAction>;

pub(crate) enum AppAction {
    Apply(Action),
    /// Closes the overlay if the action succeeds, and otherwise hands the overlay the error.
    Submit(Action),
    Command(Command),
    /// Acts as if the key had been pressed.
    Key(Key),
    /// Input that had to wait.
    Input(Event),
    File(FileAction),
    OfferPicture(PictureOffer),
    Effect(Effect),
    OpenOverlay(Box<dyn Overlay>),
    CloseOverlay,
    /// Sets the user's world and all other features aside, and gives this one a world of its own.
    BeginShow(Box<dyn Feature>),
    /// Brings the user's world back as it was, or quits if there is none.
    EndShow,
}

impl AppAction {
    /// Whether it must wait until `activity` has ended, because it depends on the world that will leave.
    pub(in crate::app) fn must_wait(&self, activity: Activity) -> bool {
        match self {
            Self::Apply(action) | Self::Submit(action) => !action.can_interrupt(activity),
            Self::Command(command) => command.must_wait(),
            Self::File(_) | Self::OfferPicture(_) | Self::BeginShow(_) => true,
            Self::Key(_)
            | Self::Input(_)
            | Self::Effect(_)
            | Self::OpenOverlay(_)
            | Self::CloseOverlay
            | Self::EndShow => false,
        }
    }

    pub fn open(overlay: impl Overlay + 'static) -> Self {
        Self::OpenOverlay(Box::new(overlay))
    }
}

impl<T: Into<Action>> From<T> for AppAction {
    fn from(action: T) -> Self {
        Self::Apply(action.into())
    }
}

impl From<Effect> for AppAction {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}
