//! Decides which states of the world are drawings to be kept.
//!
//! Every click is an edit, and a shelf of those would soon hold nothing else. So edits at one generation of one run
//! amend one drawing. Marks made on a world while it plays count as one too. A drawing that loses more than half of
//! its cells is kept as it was at its fullest, and what is left begins another.

use super::history::Edit;
use crate::storage::{Drawing, SavedWorld};

/// The run, and the generation unless the world was playing.
type Place = (u64, Option<u64>);

#[derive(Clone)]
struct Current {
    id: u64,
    place: Place,
    /// The drawing as it was when it had the most cells.
    fullest: SavedWorld,
    fullest_population: u128,
    /// Whether it is only what is left of another, and has not been added to.
    is_remnant: bool,
}

#[derive(Clone, Default)]
pub(super) struct Drawings {
    current: Option<Current>,
    /// The drawings that have changed since they were last taken, the oldest first.
    unsaved: Vec<Drawing>,
    last_edit: u64,
    last_id: u64,
}

impl Drawings {
    pub fn has_seen(&self, edit: u64) -> bool {
        self.last_edit == edit
    }

    pub fn has_any(&self) -> bool {
        self.last_id > 0
    }

    pub fn unsaved(&self) -> &[Drawing] {
        &self.unsaved
    }

    pub fn take_unsaved(&mut self) -> Vec<Drawing> {
        std::mem::take(&mut self.unsaved)
    }

    /// Notes that `edit` has become the newest, by being made, by undo or by redo.
    pub fn note(&mut self, edit: Edit, is_playing: bool) {
        let is_undo = edit.id < self.last_edit;
        self.last_edit = edit.id;
        let generation = if is_playing { None } else { Some(edit.result.world.generation()) };
        let place = (edit.run, generation);
        let current = match self.current.take() {
            Some(current) if edit.is_drawn && current.place == place => Some(current),
            Some(current) if is_undo && current.is_remnant => return self.discard(current.id),
            _ if is_undo || !edit.is_drawn => return,
            _ => None,
        };
        let saved = edit.result.clone();
        let population = edit.result.world.population();
        let mut current = match current {
            Some(current) if current.is_remnant || 2 * population >= current.fullest_population => current,
            shrunk => {
                if let Some(old) = &shrunk {
                    self.store(old.id, old.fullest.clone());
                }
                self.last_id += 1;
                Current {
                    id: self.last_id,
                    place,
                    fullest: saved.clone(),
                    fullest_population: population,
                    is_remnant: shrunk.is_some(),
                }
            }
        };
        let has_grown = population > current.fullest_population;
        if has_grown || current.is_remnant {
            current.fullest = saved.clone();
            current.fullest_population = population;
            current.is_remnant = !has_grown;
        }
        if population > 0 {
            self.store(current.id, saved)
        } else {
            self.discard(current.id)
        }
        self.current = Some(current);
    }

    fn store(&mut self, id: u64, saved: SavedWorld) {
        self.discard(id);
        self.unsaved.push(Drawing { id, saved });
    }

    fn discard(&mut self, id: u64) {
        self.unsaved.retain(|drawing| drawing.id != id);
    }
}
