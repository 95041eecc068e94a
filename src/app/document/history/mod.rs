//! A world with its past: undo, redo and rewind within a memory budget.
//!
//! Each edit opens a *segment*, which keeps the world just before and just after it, and keyframes of the run
//! that followed. Snapshots share what an edit left alone, so a segment is small. Segments stand in the order
//! of undo. Each also names the segment in whose run it was made, and those links lead from the newest back
//! along the *line* of history that led to it. Any generation on the line is a keyframe and a replay away.

mod edits;
mod notes;
mod replay;
mod segment;
#[cfg(test)]
mod tests;
mod thinning;

use std::collections::VecDeque;
use std::sync::Arc;

use segment::Segment;
use torus_life::engine::{PartialSnapshot, Snapshot, Universe, Work};
use torus_life::error::Result;
use torus_life::topology::Topology;

use crate::storage::{Provenance, SavedWorld};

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
    /// Shared only with a fork, until either of the two changes it.
    world: Arc<Universe>,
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
    /// The size of the largest world that it has held.
    peak_bytes: usize,
}

/// An edit that has not been undone.
pub(crate) struct Edit {
    pub id: u64,
    pub run: u64,
    /// Whether the user changed cells in it or before it.
    pub is_drawn: bool,
    pub result: SavedWorld,
}

impl History {
    pub fn new(world: Universe, provenance: Provenance, budget: usize) -> Result<Self> {
        let start = SavedWorld { world: world.snapshot()?, provenance: provenance.placed_in(&world) };
        let segments = VecDeque::from([Segment::new_run(0, "", None, start)]);
        Ok(Self {
            work_at_keyframe: world.work(),
            peak_bytes: world.snapshot_bytes(),
            world: Arc::new(world),
            segments,
            applied: 1,
            current: 0,
            has_open_stroke: false,
            budget,
            next_id: 1,
            keyframe: None,
        })
    }

    /// Takes up a run whose generations before this one are gone, apart from its start and its latest edit.
    pub fn resume(&mut self, start: Option<SavedWorld>, latest_edit: Option<SavedWorld>) {
        let segment = &mut self.segments[self.current];
        if let Some(start) = start {
            segment.run_start = start;
        }
        segment.latest_edit = latest_edit;
    }

    /// A copy that can be changed in another thread. It costs little until then.
    pub fn fork(&self) -> Self {
        Self { world: self.world.clone(), segments: self.segments.clone(), keyframe: None, ..*self }
    }

    /// Replaces this history with a [`Self::fork`] of it that has been worked on.
    pub fn join(&mut self, fork: Self) {
        *self = fork;
        // While there were two, each counted only half of the snapshots that they shared.
        self.keep_budget();
    }

    /// Roughly the most bytes that going back or undoing may have to copy.
    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes
    }

    pub fn has_open_stroke(&self) -> bool {
        self.has_open_stroke
    }

    /// What stood at the first generation of this run.
    pub fn run_start(&self) -> &SavedWorld {
        &self.segments[self.current].run_start
    }

    /// What the last change to the cells before this generation left, unless that is the start of the run.
    pub fn latest_edit(&self) -> Option<&SavedWorld> {
        self.segments[self.current].latest_edit.as_ref()
    }

    /// The edit that undo would take back, wherever in time the world is. `None` during a stroke.
    pub fn newest_edit(&self) -> Option<Edit> {
        if self.has_open_stroke {
            return None;
        }
        let segment = &self.segments[self.applied - 1];
        let result = SavedWorld { world: segment.start().clone(), provenance: segment.provenance.clone() };
        Some(Edit { id: segment.id, run: segment.run_id, is_drawn: segment.is_drawn, result })
    }

    pub fn newest_edit_id(&self) -> u64 {
        self.segments[self.applied - 1].id
    }

    pub fn world(&self) -> &Universe {
        &self.world
    }

    pub fn provenance(&self) -> &Provenance {
        &self.segments[self.current].provenance
    }

    /// The world from which this generation follows by stepping alone, with a number that no other has.
    /// `None` during a stroke.
    pub fn segment_start(&self) -> Option<(u64, &Snapshot)> {
        if self.has_open_stroke {
            return None;
        }
        let segment = &self.segments[self.current];
        Some((segment.id, segment.start()))
    }

    pub fn version(&self) -> Version {
        Version {
            run: self.segments[self.current].run_id,
            edit: self.segment_start().map(|(edit, _)| edit),
            generation: self.world.generation(),
            topology: self.world.topology(),
        }
    }

    /// The generations that have been seen on this line and can be gone back to.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        let earliest = self.line().last().map_or(0, |oldest| self.segments[oldest].start().generation());
        earliest..=self.segments[self.applied - 1].furthest
    }

    /// Counts the generations up to this one as seen, because they are known from another run.
    pub fn extend_span(&mut self, generation: u64) {
        let segment = &mut self.segments[self.applied - 1];
        segment.furthest = segment.furthest.max(generation);
    }

    /// Whether the beginning of this run has been dropped to keep within the budget.
    pub fn is_truncated(&self) -> bool {
        *self.span().start() > self.run_start().world.generation()
    }

    /// The generations on this line at which edits were made.
    pub fn edit_generations(&self) -> impl Iterator<Item = u64> {
        self.line()
            .filter(|&index| self.segments[index].parent.is_some() && !self.segments[index].continues_stroke)
            .map(|index| self.segments[index].start().generation())
    }

    /// The world before the cells that were changed last on this line, with all other changes in that generation.
    pub fn before_latest_drawing(&self) -> Option<&Snapshot> {
        let edits = self
            .line()
            .map(|index| &self.segments[index])
            .filter(|segment| segment.parent.is_some() && segment.is_drawn && segment.notes_before.is_none());
        let mut edits = edits.peekable();
        let generation = edits.peek()?.start().generation();
        edits.take_while(|segment| segment.start().generation() == generation).last()?.before.as_ref()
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
        self.current -= dropped;
        self.applied -= dropped;
    }

    /// The segment on the line whose run holds `generation`.
    fn segment_at(&self, generation: u64) -> usize {
        let has_begun = |&index: &usize| self.segments[index].start().generation() <= generation;
        self.line().find(has_begun).or(self.line().last()).unwrap_or(self.applied - 1)
    }

    fn enter(&mut self, index: usize) -> Result<()> {
        self.restore(&self.segments[index].start().clone())?;
        self.current = index;
        Ok(())
    }

    /// Puts the world back to `snapshot`, in place if it can, so that HashLife keeps what it has worked out.
    fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        if let Some(world) = Arc::get_mut(&mut self.world)
            && world.restore_in_place(snapshot)?
        {
            self.work_at_keyframe = self.world.work();
            self.keyframe = None;
        } else {
            self.set_world(snapshot.restore()?);
        }
        Ok(())
    }

    fn set_world(&mut self, world: Universe) {
        self.work_at_keyframe = world.work();
        self.keyframe = None;
        self.peak_bytes = self.peak_bytes.max(self.world.snapshot_bytes()).max(world.snapshot_bytes());
        self.world = Arc::new(world);
    }

    fn world_mut(&mut self) -> Result<&mut Universe> {
        if Arc::strong_count(&self.world) > 1 {
            self.set_world(self.world.try_clone()?);
        }
        Ok(Arc::get_mut(&mut self.world).expect("no one else has a world that was just copied"))
    }
}
