//! A world with its past: undo, redo and rewind within a memory budget.
//!
//! Each edit opens a *chapter*, which keeps the world just before and just after it, and keyframes of the run
//! that followed. Snapshots share what an edit left alone, so a chapter is small. Chapters stand in the order
//! of undo. Each also names the chapter in whose run it was made, and those links lead from the newest back
//! along the *line* of history that led to it. Any generation on the line is a keyframe and a replay away.

mod chapter;
#[cfg(test)]
mod tests;
mod thinning;

use std::collections::VecDeque;
use std::sync::Arc;

use chapter::Chapter;

use crate::engine::{Snapshot, Universe};
use crate::error::Result;
use crate::pattern::Notes;

pub(crate) const USUAL_BUDGET: usize = 256 << 20;
/// Keyframes are at least this much work apart, a few milliseconds, which bounds the replay of a step back.
const LEAST_KEYFRAME_GAP: u64 = 200_000;
/// On large worlds they are this many times their own size apart, so that taking them costs little.
const KEYFRAME_GAP_IN_SIZES: u64 = 256;

/// Where a world came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub notes: Arc<Notes>,
    pub making: Making,
}

/// How much would be lost with a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Making {
    /// Random or empty, and only watched.
    #[default]
    Soup,
    /// From a file or the library, and unchanged.
    Opened,
    /// The user has changed its cells.
    Drawn,
}

pub(crate) struct Timeline {
    world: Universe,
    chapters: VecDeque<Chapter>,
    /// How many chapters are not undone; at least one.
    applied: usize,
    /// The chapter whose run the world is in.
    current: usize,
    /// Whether the newest chapter is still being added to, so that its snapshot is out of date.
    is_open: bool,
    budget: usize,
    next_id: u64,
    work_at_keyframe: u64,
}

impl Timeline {
    pub fn new(world: Universe, provenance: Provenance, budget: usize) -> Result<Self> {
        let chapters = VecDeque::from([Chapter::new_run(0, "", None, world.snapshot()?, provenance)]);
        Ok(Self {
            work_at_keyframe: world.work(),
            world,
            chapters,
            applied: 1,
            current: 0,
            is_open: false,
            budget,
            next_id: 1,
        })
    }

    pub fn world(&self) -> &Universe {
        &self.world
    }

    pub fn provenance(&self) -> &Provenance {
        &self.chapters[self.current].provenance
    }

    /// The world as the last edit left it, with a number that no other edit has. `None` during a stroke.
    pub fn last_edit(&self) -> Option<(u64, &Snapshot)> {
        let chapter = &self.chapters[self.current];
        (!self.is_open).then(|| (chapter.id, chapter.start()))
    }

    /// A number that changes when a new run begins, but not with edits.
    pub fn run_id(&self) -> u64 {
        self.chapters[self.current].run_id
    }

    /// The generations that have been seen on this line and can be gone back to.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        let earliest = self.line().last().map_or(0, |oldest| self.chapters[oldest].start().generation());
        earliest..=self.chapters[self.applied - 1].furthest
    }

    /// Whether the beginning of this run has been dropped to keep within the budget.
    pub fn is_cut_short(&self) -> bool {
        *self.span().start() > self.chapters[self.current].origin.generation()
    }

    /// The generations on this line at which edits were made.
    pub fn edit_generations(&self) -> impl Iterator<Item = u64> {
        self.line()
            .filter(|&index| self.chapters[index].parent.is_some())
            .map(|index| self.chapters[index].start().generation())
    }

    /// The chapters on the line, the newest first.
    fn line(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.applied - 1), |&index| {
            let parent = self.chapters[index].parent?;
            self.chapters.binary_search_by_key(&parent, |chapter| chapter.id).ok()
        })
    }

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
            self.world = before.restore()?;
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

    /// Jumps to the nearest kept generation at or before `target`, or to the earliest there is. From there
    /// [`Self::advance`] does the rest.
    pub fn approach(&mut self, target: u64) -> Result<()> {
        self.close()?;
        let index = self.chapter_at(target);
        let keyframe = self.chapters[index].keyframe_before(target);
        if index != self.current || !(keyframe.generation()..=target).contains(&self.world.generation()) {
            self.adopt(keyframe.restore()?);
            self.current = index;
        }
        Ok(())
    }

    /// Steps at most `generations`, replaying any edits on the way, and stops after about `work`. Returns the
    /// work done.
    pub fn advance(&mut self, generations: u64, work: u64) -> Result<u64> {
        self.close()?;
        let (end, mut done) = (self.world.generation().saturating_add(generations), 0);
        while self.world.generation() < end && done < work {
            let next_edit = self.line().take_while(|&index| index != self.current).last();
            let edit_generation = next_edit.map(|index| self.chapters[index].start().generation());
            let stop = end.min(edit_generation.unwrap_or(u64::MAX));
            let stepped =
                self.world.step_within(stop - self.world.generation(), (work - done).min(LEAST_KEYFRAME_GAP));
            let (now, chapter) = (self.world.generation(), &mut self.chapters[self.current]);
            chapter.furthest = chapter.furthest.max(now);
            done += stepped?;
            if edit_generation == Some(now) {
                self.enter(self.chapter_at(now))?;
            } else {
                self.keep_keyframe();
            }
            if now < stop && work - done.min(work) < LEAST_KEYFRAME_GAP {
                break;
            }
        }
        Ok(done)
    }

    fn keep_keyframe(&mut self) {
        let chapter = &mut self.chapters[self.current];
        let previous = chapter.keyframe_before(self.world.generation());
        let work = self.world.work() - self.work_at_keyframe;
        if work < LEAST_KEYFRAME_GAP || work < KEYFRAME_GAP_IN_SIZES * self.world.counting_work() * 2 {
            return;
        }
        self.work_at_keyframe = self.world.work();
        // Without the memory for a keyframe, going back only takes longer.
        let is_affordable = self.world.counting_work() as usize * 1024 < self.budget / 2;
        if let Some(Ok(keyframe)) = is_affordable.then(|| self.world.snapshot_after(Some(previous))) {
            chapter.add_keyframe(keyframe);
            self.keep_budget();
        }
    }

    fn keep_budget(&mut self) {
        let dropped = thinning::thin(
            &mut self.chapters,
            self.current,
            self.applied,
            self.world.generation(),
            self.budget,
        );
        (self.current, self.applied) = (self.current - dropped, self.applied - dropped);
    }

    /// The chapter on the line whose run holds `generation`.
    fn chapter_at(&self, generation: u64) -> usize {
        let has_begun = |&index: &usize| self.chapters[index].start().generation() <= generation;
        self.line().find(has_begun).or(self.line().last()).unwrap_or(self.applied - 1)
    }

    fn snapshot(&mut self) -> Result<Snapshot> {
        self.close()?;
        self.world.snapshot_after(Some(self.chapters[self.current].keyframe_before(self.world.generation())))
    }

    fn enter(&mut self, index: usize) -> Result<()> {
        self.adopt(self.chapters[index].start().restore()?);
        self.current = index;
        Ok(())
    }

    fn adopt(&mut self, world: Universe) {
        self.work_at_keyframe = world.work();
        self.world = world;
    }

    fn push(&mut self, chapter: Chapter) {
        self.chapters.truncate(self.applied);
        self.chapters.push_back(chapter);
        (self.current, self.applied) = (self.applied, self.applied + 1);
        (self.next_id, self.work_at_keyframe) = (self.next_id + 1, self.world.work());
    }
}
