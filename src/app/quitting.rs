//! Leaving: the world is kept first, and if that fails the user is asked.

use torus_life::error::Result;

use super::App;
use super::action::DrawAction;
use super::feature::OverlaySlot;
use super::message::Effect;
use super::task::NewTask;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Interruption {
    #[default]
    None,
    /// Ctrl+C has just been pressed, or the user has just been asked, so the next one leaves.
    Warned,
    Insisted,
}

impl App {
    /// Whether the user left by a second Ctrl+C, and so never agreed to lose anything.
    pub fn was_forced_to_quit(&self) -> bool {
        self.interruption == Interruption::Insisted
    }

    /// Handles Ctrl+C, without waiting for anything that is under way.
    pub(super) fn interrupt(&mut self) -> Result<()> {
        if self.interruption == Interruption::Warned {
            self.interruption = Interruption::Insisted;
            return self.perform_one(Effect::Quit.into());
        }
        self.interruption = Interruption::Warned;
        if self.document.activity().is_some() {
            self.stop_activity()?;
        }
        self.quit()
    }

    pub(super) fn quit(&mut self) -> Result<()> {
        let has_world = self.end_show()?;
        if !has_world {
            return self.perform_one(Effect::Quit.into());
        }
        self.release_mouse()?;
        let actions = self.files.quit(&self.document);
        self.perform(actions)
    }

    pub fn has_kept_a_drawing(&self) -> bool {
        self.files.has_kept_a_drawing(&self.document)
    }

    /// The tasks that keep what is still to be kept as the program ends.
    pub fn finish(&mut self) -> Vec<NewTask> {
        // This cancels their tasks, which the program may have to wait for.
        self.overlay = OverlaySlot::default();
        self.files.stop_recording(&self.document.tasks);
        if self.end_show().unwrap_or(true) {
            // A stroke that is under way counts. On a very large world this only starts a job, and the world still has it.
            self.apply(DrawAction::Release).ok();
            self.files.keep_unless_kept(&self.document);
        }
        self.document.tasks.take_new()
    }

    /// What went wrong with the writes that ended after the screen did.
    pub fn last_problems(&mut self) -> Vec<String> {
        self.files.last_problems()
    }
}
