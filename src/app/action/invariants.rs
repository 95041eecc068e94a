//! What must be true again after any action, so that no action has to see to it.

use std::sync::Arc;

use torus_life::catalog;
use torus_life::pattern::Notes;

use super::{Action, TimeAction};
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::document::history::Version;
use crate::app::view::{Camera, View, ViewAction};

/// What the invariants need to know of the time before an action.
pub(in crate::app) struct Before {
    version: Version,
    camera: Camera,
    notes: Arc<Notes>,
    pattern_id: u64,
    was_moving: bool,
    is_tick_of_play: bool,
    steers_view: bool,
}

impl Before {
    /// `action` is the one that is about to be applied, if the change comes from one.
    pub fn new(document: &Document, view: &View, action: Option<&Action>) -> Self {
        let is_tick = matches!(action, Some(Action::Time(TimeAction::Tick)));
        Self {
            version: document.history.version(),
            camera: view.camera,
            notes: document.history.provenance().notes.clone(),
            pattern_id: document.history.provenance().pattern_id,
            was_moving: view.tool.is_moving(),
            is_tick_of_play: is_tick && document.playback.is_playing(),
            steers_view: matches!(action, Some(Action::View(ViewAction::Camera(action))) if action.steers()),
        }
    }

    pub fn restore_invariants(&self, document: &mut Document, view: &mut View) {
        let version = document.history.version();
        let is_same_run = version.run == self.version.run;
        let is_reshaped = version.topology != self.version.topology;
        if version != self.version {
            document.revision += 1;
            view.redraw();
            view.tool.note_world_changed(is_reshaped);
            let has_stepped = version.generation != self.version.generation;
            view.camera.note_world_changed(document.world(), has_stepped, view.frame.rough_population());
        }
        if !is_same_run {
            document.playback.cancel_goal();
        }
        // Ages and trails are true only of generations that followed each other on the screen.
        let steps = version.generation.checked_sub(self.version.generation);
        let is_continuous = steps.is_some_and(|steps| steps <= 1 || self.is_tick_of_play);
        if !is_same_run || !is_continuous {
            view.frame.forget_ages();
        }
        // Neither an explanation nor a lifted selection would stay true for long in a running world.
        let began_explaining = view.camera.explains() && !self.camera.explains();
        let began_moving = view.tool.is_moving() && !self.was_moving;
        if began_explaining || began_moving {
            document.playback.pause();
        }
        view.camera.settle(&self.camera, document.world(), self.steers_view || is_reshaped);
        document.note_drawing(view.now);
        if is_same_run {
            self.warn_of_lost_notes(document, view);
        }
    }

    /// The words of a file may be the user's own, so they do not go silently.
    fn warn_of_lost_notes(&self, document: &Document, view: &mut View) {
        let had_words = self.notes.author.is_some() || !self.notes.comments.is_empty();
        if had_words
            && document.history.provenance().pattern_id != self.pattern_id
            && *document.history.provenance().notes == Notes::default()
            && !catalog::has_notes(&self.notes)
        {
            let key = view.keymap.label(Command::Undo);
            view.notify(format!(
                "None of the pattern is left, so its name and comments go too; {key} undoes that"
            ));
        }
    }
}
