//! Opening segments, and going back and forth among them.

use torus_life::engine::{Snapshot, Universe};
use torus_life::error::Result;

use super::History;
use super::segment::Segment;
use crate::storage::{Provenance, SavedWorld};

impl History {
    /// Changes cells, as one step of undo. If `change` fails, nothing has happened.
    pub fn edit(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        self.begin_stroke(label, change)?;
        self.end_stroke()
    }

    /// Like [`Self::edit`], for a change that only moves cells, so that the pattern is the same one afterwards.
    pub fn rearrange(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        self.begin_stroke(label, change)?;
        self.segments[self.current].described = None;
        self.end_stroke()
    }

    /// Like [`Self::edit`], but [`Self::continue_stroke`] may add to the same step.
    pub fn begin_stroke(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        let before = self.snapshot()?;
        if let Err(error) = change(self.world_mut()?) {
            self.set_world(before.restore()?);
            return Err(error);
        }
        let current = &self.segments[self.current];
        let mut segment = current.continued(self.next_id, label, before.clone(), before.clone());
        if *current.provenance.notes != Default::default() {
            segment.described = match &current.described {
                Some(earlier) if earlier.generation() == before.generation() => Some(earlier.clone()),
                _ => Some(before),
            };
        }
        segment.provenance = current.provenance.edited();
        self.push(segment);
        self.has_open_stroke = true;
        Ok(())
    }

    /// Adds to the last stroke, even if the world has played on since.
    pub fn continue_stroke(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        if self.has_open_stroke {
            return change(self.world_mut()?);
        }
        let is_same_stroke = self.segments[self.applied - 1].label == label;
        self.begin_stroke(label, change)?;
        self.segments[self.current].continues_stroke = is_same_stroke;
        Ok(())
    }

    /// Ends a stroke, if one is under way.
    pub fn end_stroke(&mut self) -> Result<()> {
        if self.has_open_stroke {
            let segment = &mut self.segments[self.current];
            segment.finish_edit(self.world.snapshot_after(Some(segment.start()))?);
            self.has_open_stroke = false;
            self.keep_budget();
        }
        Ok(())
    }

    /// Changes the rule or the shape of the world. A reset afterwards keeps the change, if the start of the
    /// run can be converted too.
    pub fn convert(
        &mut self,
        label: &'static str,
        conversion: impl Fn(&Universe) -> Result<Universe>,
    ) -> Result<()> {
        let before = self.snapshot()?;
        let world = conversion(&self.world)?;
        let after = world.snapshot_after(Some(&before))?;
        let current = &self.segments[self.current];
        let mut segment = current.continued(self.next_id, label, before, after.clone());
        segment.provenance.ending = None;
        segment.is_drawn = current.is_drawn && current.start().generation() == after.generation();
        let convert_snapshot =
            |earlier: &Snapshot| conversion(&earlier.restore()?)?.snapshot_after(Some(earlier));
        for earlier in segment.latest_edit.iter_mut().chain([&mut segment.run_start]) {
            earlier.provenance.ending = None;
            if earlier.world.generation() == after.generation() {
                earlier.world = after.clone();
            } else if let Ok(converted) = convert_snapshot(&earlier.world) {
                earlier.world = converted;
            }
        }
        self.set_world(world);
        self.push(segment);
        self.keep_budget();
        Ok(())
    }

    /// Begins a new run with another pattern, as one step of undo.
    pub fn replace(&mut self, label: &'static str, world: Universe, provenance: Provenance) -> Result<()> {
        self.begin_run(label, world, Provenance { pattern_id: self.next_id, ..provenance })
    }

    /// Begins a new run of the same pattern, as one step of undo.
    pub fn restart_with(&mut self, world: Universe) -> Result<()> {
        self.begin_run("the new start", world, Provenance { ending: None, ..self.provenance().clone() })
    }

    fn begin_run(&mut self, label: &'static str, world: Universe, provenance: Provenance) -> Result<()> {
        let before = self.snapshot()?;
        let provenance = provenance.placed_in(&world);
        let start = SavedWorld { world: world.snapshot_after(Some(&self.run_start().world))?, provenance };
        self.set_world(world);
        self.push(Segment::new_run(self.next_id, label, Some(before), start));
        self.keep_budget();
        Ok(())
    }

    /// Whether [`Self::reset`] would go to the latest edit, and not to the start.
    pub fn resets_to_edit(&self) -> bool {
        self.latest_edit().is_some_and(|edit| edit.world.generation() < self.world.generation())
    }

    /// Goes back to the latest edit, as one step of undo. From there, or without one, it begins a new run from the
    /// start of this one, unless this one has not yet moved.
    pub fn reset(&mut self) -> Result<()> {
        self.end_stroke()?;
        match self.latest_edit() {
            Some(edit) if self.resets_to_edit() => self.reset_to_edit(edit.clone()),
            _ => self.reset_to_start(),
        }
    }

    fn reset_to_start(&mut self) -> Result<()> {
        let start = self.run_start().clone();
        let newest = &self.segments[self.applied - 1];
        if newest.parent.is_none() && newest.furthest == start.world.generation() {
            return Ok(());
        }
        self.begin_run("reset", start.world.restore()?, start.provenance)
    }

    fn reset_to_edit(&mut self, edit: SavedWorld) -> Result<()> {
        let before = self.snapshot()?;
        let world = edit.world.restore()?;
        let parent = self
            .line()
            .map(|index| &self.segments[index])
            .find(|segment| segment.start().generation() <= world.generation());
        let mut segment = self.segments[self.current].continued(self.next_id, "reset", before, edit.world);
        segment.parent = parent.map(|parent| parent.id);
        segment.provenance = edit.provenance;
        self.set_world(world);
        self.push(segment);
        self.keep_budget();
        Ok(())
    }

    /// Takes back the newest edit, if there is one, and returns its label.
    pub fn undo(&mut self) -> Result<Option<&'static str>> {
        self.end_stroke()?;
        if self.applied <= 1 {
            return Ok(None);
        }
        let mut first = self.applied - 1;
        while first > 1 && self.segments[first].continues_stroke {
            first -= 1;
        }
        let Some(before) = &self.segments[first].before else { return Ok(None) };
        let label = self.segments[first].label;
        let world = before.restore()?;
        self.applied = first;
        if let Some(earlier) = self.segments[first].notes_before.clone() {
            self.replace_notes(&self.segments[first].provenance.notes.clone(), &earlier);
        }
        self.current = self.segment_at(world.generation());
        self.set_world(world);
        Ok(Some(label))
    }

    /// Applies the edit that was undone last, if there is one, and returns its label.
    pub fn redo(&mut self) -> Result<Option<&'static str>> {
        self.end_stroke()?;
        let Some(segment) = self.segments.get(self.applied) else { return Ok(None) };
        let label = segment.label;
        let mut last = self.applied;
        while self.segments.get(last + 1).is_some_and(|next| next.continues_stroke) {
            last += 1;
        }
        self.enter(last)?;
        if let Some(earlier) = self.segments[last].notes_before.clone() {
            self.replace_notes(&earlier, &self.segments[last].provenance.notes.clone());
        }
        self.applied = last + 1;
        Ok(Some(label))
    }

    /// A snapshot of the world as it is now. It costs nothing if a keyframe holds it.
    pub fn current_snapshot(&self) -> Result<Snapshot> {
        let keyframe = self.segments[self.current].keyframe_before(self.world.generation());
        if keyframe.generation() == self.world.generation() && !self.has_open_stroke {
            return Ok(keyframe.clone());
        }
        self.world.snapshot_after(Some(keyframe))
    }

    pub(super) fn snapshot(&mut self) -> Result<Snapshot> {
        self.end_stroke()?;
        self.current_snapshot()
    }

    pub(super) fn push(&mut self, segment: Segment) {
        self.keyframe = None;
        self.segments.truncate(self.applied);
        self.segments.push_back(segment);
        self.current = self.applied;
        self.applied += 1;
        self.next_id += 1;
        self.work_at_keyframe = self.world.work();
    }
}
