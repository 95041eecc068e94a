//! A world with its past: undo, redo and rewind within a memory budget.
//!
//! Each edit opens a *chapter*, which keeps the world just before and just after it, and keyframes of the run
//! that followed. Snapshots share what an edit left alone, so a chapter is small. Chapters stand in the order
//! of undo. Each also names the chapter in whose run it was made, and those links lead from the newest back
//! along the *line* of history that led to it. Any generation on the line is a keyframe and a replay away.

mod chapter;
mod edits;
mod replay;
#[cfg(test)]
mod tests;
mod thinning;

use std::collections::VecDeque;
use std::sync::Arc;

use chapter::Chapter;

use crate::engine::{PartialSnapshot, Snapshot, Universe};
use crate::error::Result;
use crate::pattern::Notes;

pub(crate) const USUAL_BUDGET: usize = 256 << 20;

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
    /// The keyframe of a large world is taken in parts, so that keys need not wait for it.
    keyframe: Option<PartialSnapshot>,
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
            keyframe: None,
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

    fn enter(&mut self, index: usize) -> Result<()> {
        self.adopt(self.chapters[index].start().restore()?);
        self.current = index;
        Ok(())
    }

    fn adopt(&mut self, world: Universe) {
        (self.work_at_keyframe, self.keyframe) = (world.work(), None);
        self.world = world;
    }
}
