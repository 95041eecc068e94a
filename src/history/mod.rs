//! A world with its past: undo, redo and rewind within a memory budget.
//!
//! Each edit opens a *segment*, which keeps the world just before and just after it, and keyframes of the run
//! that followed. Snapshots share what an edit left alone, so a segment is small. Segments stand in the order
//! of undo. Each also names the segment in whose run it was made, and those links lead from the newest back
//! along the *line* of history that led to it. Any generation on the line is a keyframe and a replay away.

mod edits;
mod replay;
mod segment;
#[cfg(test)]
mod tests;
mod thinning;

use std::collections::VecDeque;
use std::sync::Arc;

use segment::Segment;

use crate::engine::{PartialSnapshot, Snapshot, Universe, Work};
use crate::error::Result;
use crate::geometry::Topology;
use crate::pattern::Notes;

pub(crate) const DEFAULT_BUDGET: usize = 256 << 20;

/// Where a world came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub notes: Arc<Notes>,
    pub origin: Origin,
}

/// How much would be lost with a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Random or empty, and only watched.
    #[default]
    Soup,
    /// From a file or the library, and unchanged.
    Opened,
    /// The user has changed its cells.
    Drawn,
}

/// Differs whenever the world does, except in the course of a stroke.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    /// Changes when a new run begins, but not with edits.
    pub run: u64,
    pub edit: Option<u64>,
    pub generation: u64,
    pub topology: Topology,
}

pub(crate) struct History {
    world: Universe,
    segments: VecDeque<Segment>,
    /// How many segments are not undone; at least one.
    applied: usize,
    /// The segment whose run the world is in.
    current: usize,
    /// Whether the newest segment is still being added to, so that its snapshot is out of date.
    has_open_stroke: bool,
    budget: usize,
    next_id: u64,
    work_at_keyframe: Work,
    /// The keyframe of a large world is taken in parts, so that keys need not wait for it.
    keyframe: Option<PartialSnapshot>,
}

impl History {
    pub fn new(world: Universe, provenance: Provenance, budget: usize) -> Result<Self> {
        let segments = VecDeque::from([Segment::new_run(0, "", None, world.snapshot()?, provenance)]);
        Ok(Self {
            work_at_keyframe: world.work(),
            world,
            segments,
            applied: 1,
            current: 0,
            has_open_stroke: false,
            budget,
            next_id: 1,
            keyframe: None,
        })
    }

    pub fn world(&self) -> &Universe {
        &self.world
    }

    pub fn provenance(&self) -> &Provenance {
        &self.segments[self.current].provenance
    }

    /// The world as the last edit left it, with a number that no other edit has. `None` during a stroke.
    pub fn last_edit(&self) -> Option<(u64, &Snapshot)> {
        let segment = &self.segments[self.current];
        (!self.has_open_stroke).then(|| (segment.id, segment.start()))
    }

    pub fn version(&self) -> Version {
        Version {
            run: self.segments[self.current].run_id,
            edit: self.last_edit().map(|(edit, _)| edit),
            generation: self.world.generation(),
            topology: self.world.topology(),
        }
    }

    /// The generations that have been seen on this line and can be gone back to.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        let earliest = self.line().last().map_or(0, |oldest| self.segments[oldest].start().generation());
        earliest..=self.segments[self.applied - 1].furthest
    }

    /// Whether the beginning of this run has been dropped to keep within the budget.
    pub fn is_truncated(&self) -> bool {
        *self.span().start() > self.segments[self.current].run_start.generation()
    }

    /// The generations on this line at which edits were made.
    pub fn edit_generations(&self) -> impl Iterator<Item = u64> {
        self.line()
            .filter(|&index| self.segments[index].parent.is_some())
            .map(|index| self.segments[index].start().generation())
    }

    /// The segments on the line, the newest first.
    fn line(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.applied - 1), |&index| {
            let parent = self.segments[index].parent?;
            self.segments.binary_search_by_key(&parent, |segment| segment.id).ok()
        })
    }

    fn keep_budget(&mut self) {
        let dropped = thinning::thin(
            &mut self.segments,
            self.current,
            self.applied,
            self.world.generation(),
            self.budget,
        );
        (self.current, self.applied) = (self.current - dropped, self.applied - dropped);
    }

    /// The segment on the line whose run holds `generation`.
    fn segment_at(&self, generation: u64) -> usize {
        let has_begun = |&index: &usize| self.segments[index].start().generation() <= generation;
        self.line().find(has_begun).or(self.line().last()).unwrap_or(self.applied - 1)
    }

    fn enter(&mut self, index: usize) -> Result<()> {
        self.set_world(self.segments[index].start().restore()?);
        self.current = index;
        Ok(())
    }

    fn set_world(&mut self, world: Universe) {
        (self.work_at_keyframe, self.keyframe) = (world.work(), None);
        self.world = world;
    }
}
