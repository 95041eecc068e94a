//! Opening chapters, and going back and forth among them.

use super::chapter::Chapter;
use super::{Making, Provenance, Timeline};
use crate::engine::{Snapshot, Universe};
use crate::error::Result;

impl Timeline {
    /// Changes cells, as one step of undo. If `change` fails, nothing has happened.
    pub fn edit(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        self.begin_stroke(label, change)?;
        self.close()
    }

    /// Like [`Self::edit`], but [`Self::extend_stroke`] may add to the same step.
    pub fn begin_stroke(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        let before = self.snapshot()?;
        if let Err(error) = change(&mut self.world) {
            self.adopt(before.restore()?);
            return Err(error);
        }
        let mut chapter = self.chapters[self.current].continued(self.next_id, label, before.clone(), before);
        chapter.provenance.making = Making::Drawn;
        self.push(chapter);
        self.is_open = true;
        Ok(())
    }

    pub fn extend_stroke(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        if self.is_open { change(&mut self.world) } else { self.begin_stroke("drawing", change) }
    }

    /// Ends a stroke, if one is under way.
    pub fn close(&mut self) -> Result<()> {
        if self.is_open {
            let chapter = &mut self.chapters[self.current];
            chapter.restart(self.world.snapshot_after(Some(chapter.start()))?);
            self.is_open = false;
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
        let mut chapter = self.chapters[self.current].continued(self.next_id, label, before, after.clone());
        if let Ok(origin) = chapter
            .origin
            .restore()
            .and_then(|origin| conversion(&origin)?.snapshot_after(Some(&chapter.origin)))
        {
            chapter.origin = origin;
        }
        chapter.restart(after);
        self.adopt(world);
        self.push(chapter);
        self.keep_budget();
        Ok(())
    }

    /// Begins a new run, as one step of undo.
    pub fn replace(&mut self, label: &'static str, world: Universe, provenance: Provenance) -> Result<()> {
        let (before, start) =
            (self.snapshot()?, world.snapshot_after(Some(&self.chapters[self.current].origin))?);
        self.adopt(world);
        self.push(Chapter::new_run(self.next_id, label, Some(before), start, provenance));
        self.keep_budget();
        Ok(())
    }

    /// Begins a new run from what stood at the first generation of this one.
    pub fn reset(&mut self) -> Result<()> {
        self.close()?;
        self.replace("reset", self.chapters[self.current].origin.restore()?, self.provenance().clone())
    }

    /// Returns what was undone.
    pub fn undo(&mut self) -> Result<Option<&'static str>> {
        self.close()?;
        let newest = &self.chapters[self.applied - 1];
        let Some(before) = newest.before.as_ref().filter(|_| self.applied > 1) else { return Ok(None) };
        let (label, world) = (newest.label, before.restore()?);
        self.applied -= 1;
        self.current = self.chapter_at(world.generation());
        self.adopt(world);
        Ok(Some(label))
    }

    /// Returns what was redone.
    pub fn redo(&mut self) -> Result<Option<&'static str>> {
        self.close()?;
        let Some(chapter) = self.chapters.get(self.applied) else { return Ok(None) };
        let label = chapter.label;
        self.enter(self.applied)?;
        self.applied += 1;
        Ok(Some(label))
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        self.close()?;
        self.world.snapshot_after(Some(self.chapters[self.current].keyframe_before(self.world.generation())))
    }

    fn push(&mut self, chapter: Chapter) {
        self.keyframe = None;
        self.chapters.truncate(self.applied);
        self.chapters.push_back(chapter);
        (self.current, self.applied) = (self.applied, self.applied + 1);
        (self.next_id, self.work_at_keyframe) = (self.next_id + 1, self.world.work());
    }
}
