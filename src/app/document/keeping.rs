//! What is stored without being asked for: the run for `--resume`, and drawings for the shelf.

use std::time::{Duration, Instant};

use torus_life::error::Result;

use super::Document;
use super::history::History;
use crate::storage::{Drawing, Origin, SavedWorld, Session};

/// A drawing is stored this long after it was edited, in case the program is killed.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(30);

/// A session whose world has not been copied yet. That takes long for a large one, so it can be left to another thread.
pub(crate) struct SessionToKeep {
    history: History,
    drawings: Vec<Drawing>,
}

impl SessionToKeep {
    pub fn copy(self) -> Result<Session> {
        let start = self.history.run_start();
        let has_stepped = start.world.generation() < self.history.world().generation();
        Ok(Session {
            now: saved_world_of(&self.history)?,
            latest_edit: self.history.latest_edit().cloned(),
            start: if has_stepped { Some(start.clone()) } else { None },
            drawings: self.drawings,
        })
    }
}

fn saved_world_of(history: &History) -> Result<SavedWorld> {
    Ok(SavedWorld { world: history.current_snapshot()?, provenance: history.provenance().clone() })
}

impl Document {
    pub fn saved_world(&self) -> Result<SavedWorld> {
        saved_world_of(&self.history)
    }

    pub fn session_to_keep(&self) -> SessionToKeep {
        SessionToKeep { history: self.history.fork(), drawings: self.drawings.unsaved().to_vec() }
    }

    /// Whether all that leaving could lose is a soup or an empty world that was only watched.
    pub fn is_only_watched(&self) -> bool {
        self.history.provenance().origin == Origin::Soup && self.drawings.unsaved().is_empty()
    }

    /// Whether anything has been drawn, on this world or an earlier one.
    pub fn has_drawn(&self) -> bool {
        self.drawings.has_any()
    }

    pub fn note_drawing(&mut self, now: Instant) {
        if self.drawings.has_seen(self.history.newest_edit_id()) {
            return;
        }
        let Some(edit) = self.history.newest_edit() else { return };
        if edit.result.provenance.origin == Origin::Drawn {
            self.autosave_at.get_or_insert(now + AUTOSAVE_DELAY);
        }
        self.drawings.note(edit, self.playback.is_playing());
    }

    /// When what has been drawn is next to be stored. That waits while the world is being changed.
    pub fn autosave_due_at(&self) -> Option<Instant> {
        if self.activity().is_some() { None } else { self.autosave_at }
    }

    /// What to store, if anything has been drawn since the last time.
    pub fn take_autosave(&mut self, now: Instant) -> Result<Option<Session>> {
        self.note_drawing(now);
        if self.autosave_at.take().is_none() || self.is_only_watched() {
            return Ok(None);
        }
        let session = self.session_to_keep().copy()?;
        Ok(Some(Session { drawings: self.drawings.take_unsaved(), ..session }))
    }
}
