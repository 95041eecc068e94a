//! Opening segments, and going back and forth among them.

use super::segment::Segment;
use super::{History, Origin, Provenance};
use crate::engine::{Snapshot, Universe};
use crate::error::Result;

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

    /// Like [`Self::edit`], but [`Self::extend_stroke`] may add to the same step.
    pub fn begin_stroke(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        let before = self.snapshot()?;
        if let Err(error) = change(&mut self.world) {
            self.set_world(before.restore()?);
            return Err(error);
        }
        let mut segment = self.segments[self.current].continued(self.next_id, label, before.clone(), before);
        segment.provenance.origin = Origin::Drawn;
        self.push(segment);
        self.has_open_stroke = true;
        Ok(())
    }

    pub fn extend_stroke(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        if self.has_open_stroke { change(&mut self.world) } else { self.begin_stroke("drawing", change) }
    }

    /// Ends a stroke, if one is under way.
    pub fn end_stroke(&mut self) -> Result<()> {
        if self.has_open_stroke {
            let segment = &mut self.segments[self.current];
            segment.restart(self.world.snapshot_after(Some(segment.start()))?);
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
        let (before, world) = (self.snapshot()?, conversion(&self.world)?);
        let after = world.snapshot_after(Some(&before))?;
        let mut segment = self.segments[self.current].continued(self.next_id, label, before, after.clone());
        if let Ok(run_start) = segment
            .run_start
            .restore()
            .and_then(|run_start| conversion(&run_start)?.snapshot_after(Some(&segment.run_start)))
        {
            segment.run_start = run_start;
        }
        segment.restart(after);
        self.set_world(world);
        self.push(segment);
        self.keep_budget();
        Ok(())
    }

    /// Begins a new run, as one step of undo.
    pub fn replace(&mut self, label: &'static str, world: Universe, provenance: Provenance) -> Result<()> {
        let (before, start) =
            (self.snapshot()?, world.snapshot_after(Some(&self.segments[self.current].run_start))?);
        self.set_world(world);
        self.push(Segment::new_run(self.next_id, label, Some(before), start, provenance));
        self.keep_budget();
        Ok(())
    }

    /// Begins a new run from what stood at the first generation of this one.
    pub fn reset(&mut self) -> Result<()> {
        self.end_stroke()?;
        self.replace("reset", self.segments[self.current].run_start.restore()?, self.provenance().clone())
    }

    /// Returns what was undone.
    pub fn undo(&mut self) -> Result<Option<&'static str>> {
        self.end_stroke()?;
        let newest = &self.segments[self.applied - 1];
        let Some(before) = newest.before.as_ref().filter(|_| self.applied > 1) else { return Ok(None) };
        let (label, world) = (newest.label, before.restore()?);
        self.applied -= 1;
        self.current = self.segment_at(world.generation());
        self.set_world(world);
        Ok(Some(label))
    }

    /// Returns what was redone.
    pub fn redo(&mut self) -> Result<Option<&'static str>> {
        self.end_stroke()?;
        let Some(segment) = self.segments.get(self.applied) else { return Ok(None) };
        let label = segment.label;
        self.enter(self.applied)?;
        self.applied += 1;
        Ok(Some(label))
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        self.end_stroke()?;
        self.world.snapshot_after(Some(self.segments[self.current].keyframe_before(self.world.generation())))
    }

    fn push(&mut self, segment: Segment) {
        self.keyframe = None;
        self.segments.truncate(self.applied);
        self.segments.push_back(segment);
        (self.current, self.applied) = (self.applied, self.applied + 1);
        (self.next_id, self.work_at_keyframe) = (self.next_id + 1, self.world.work());
    }
}
