//! A show is a feature with a document and a view of its own, so that it cannot disturb the user's world.

use torus_life::error::Result;

use super::App;
use super::action::{TimeAction, WorldAction};
use super::document::{Document, FIRST_LOOK};
use super::feature::Feature;
use super::view::{CameraAction, View};

/// A world, and the features that work on it, while another is on the screen.
pub(super) struct SetAside {
    document: Document,
    view: View,
    features: Vec<Box<dyn Feature>>,
}

pub(super) enum UserWorld {
    Shown,
    SetAside(Box<SetAside>),
    /// The program was started for the show.
    Absent,
}

impl App {
    pub fn is_show(&self) -> bool {
        !matches!(self.user_world, UserWorld::Shown)
    }

    /// Runs a show at whose end the program quits, and keeps nothing.
    pub fn run_only(&mut self, show: impl Feature + 'static) -> Result<()> {
        self.begin_show(Box::new(show))?;
        self.user_world = UserWorld::Absent;
        Ok(())
    }

    pub(super) fn begin_show(&mut self, show: Box<dyn Feature>) -> Result<()> {
        self.apply(WorldAction::Autosave)?;
        let document = self.document.for_show(self.view.now)?;
        let view = self.view.for_show(&document);
        self.resume_show(SetAside { document, view, features: vec![show] });
        self.update_features()
    }

    pub(super) fn resume_show(&mut self, show: SetAside) {
        self.user_world = UserWorld::SetAside(Box::new(self.swap_with(show)));
    }

    /// Returns whether the user has a world, which is then the one that is shown.
    pub(super) fn end_show(&mut self) -> Result<bool> {
        match std::mem::replace(&mut self.user_world, UserWorld::Shown) {
            UserWorld::Shown => {}
            UserWorld::Absent => self.user_world = UserWorld::Absent,
            UserWorld::SetAside(own) => {
                let show = self.swap_with(*own);
                self.apply(CameraAction::SetDisplay(show.view.camera.display()))?;
                self.apply(TimeAction::Linger(FIRST_LOOK))?;
                self.note_ended_show(show);
            }
        }
        Ok(!self.is_show())
    }

    /// Puts `other` on the screen, and returns what was there.
    fn swap_with(&mut self, mut other: SetAside) -> SetAside {
        // A job belongs to the document that it was started on.
        self.set_job(None);
        other.view.now = self.view.now;
        other.view.redraw();
        std::mem::swap(&mut self.document, &mut other.document);
        std::mem::swap(&mut self.view, &mut other.view);
        std::mem::swap(&mut self.features, &mut other.features);
        other
    }
}
