//! Changes to the name, the comments and the labels, which hold for every generation of the run.

use std::sync::Arc;

use torus_life::error::Result;
use torus_life::geometry::Point;
use torus_life::pattern::Notes;

use super::History;
use crate::storage::Origin;

impl History {
    /// Changes the notes, as one step of undo.
    pub fn annotate(&mut self, label: &'static str, notes: Notes) -> Result<()> {
        let now = self.snapshot()?;
        let current = &self.segments[self.current];
        let before = current.provenance.notes.clone();
        let mut segment = current.continued(self.next_id, label, now.clone(), now);
        segment.furthest = current.furthest;
        segment.is_drawn = true;
        segment.notes_before = Some(before.clone());
        for provenance in segment.provenances() {
            provenance.origin = Origin::Drawn;
        }
        self.push(segment);
        self.replace_notes(&before, &Arc::new(notes));
        self.keep_budget();
        Ok(())
    }

    pub(super) fn replace_notes(&mut self, old: &Arc<Notes>, new: &Arc<Notes>) {
        for segment in self.segments.iter_mut().take(self.applied) {
            for provenance in segment.provenances().filter(|provenance| Arc::ptr_eq(&provenance.notes, old)) {
                provenance.notes = new.clone();
            }
        }
    }

    /// Takes the labels along with a conversion that has just moved every cell.
    pub fn move_labels(&mut self, offset: Point) {
        for provenance in self.segments[self.current].provenances() {
            provenance.label_origin = provenance.label_origin.map(|origin| origin + offset);
        }
    }
}
