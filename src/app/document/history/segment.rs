//! One edit, and the run that followed it.

use std::sync::Arc;

use torus_life::engine::Snapshot;
use torus_life::pattern::Notes;

use crate::storage::{Provenance, SavedWorld};

#[derive(Clone)]
pub(super) struct Segment {
    pub id: u64,
    /// The segment in whose run the edit was made; `None` if it began a new run.
    pub parent: Option<u64>,
    pub run_id: u64,
    pub label: &'static str,
    /// Whether it goes on with the stroke of the segment before, so that both are one step of undo.
    pub continues_stroke: bool,
    /// What undo goes back to.
    pub before: Option<Snapshot>,
    /// What reset goes back to: first the latest edit, if it came after the start, and then the start.
    pub latest_edit: Option<SavedWorld>,
    pub run_start: SavedWorld,
    /// Whether it starts with cells as the user drew them, and not as stepping left them.
    pub is_drawn: bool,
    /// The cells that the notes were about, before the edits at this generation.
    pub described: Option<Snapshot>,
    /// Snapshots in the order of their generations. The first is the world just after the edit, and is never dropped.
    pub keyframes: Vec<Snapshot>,
    /// The latest generation that has been seen.
    pub furthest: u64,
    pub provenance: Provenance,
    /// If it changed the notes, and not the cells: what they were.
    pub notes_before: Option<Arc<Notes>>,
}

impl Segment {
    pub fn new_run(id: u64, label: &'static str, before: Option<Snapshot>, start: SavedWorld) -> Self {
        Self {
            id,
            parent: None,
            run_id: id,
            label,
            continues_stroke: false,
            before,
            latest_edit: None,
            is_drawn: false,
            described: None,
            notes_before: None,
            keyframes: vec![start.world.clone()],
            furthest: start.world.generation(),
            provenance: start.provenance.clone(),
            run_start: start,
        }
    }

    /// The segment of an edit that is made in this one's run.
    pub fn continued(&self, id: u64, label: &'static str, before: Snapshot, start: Snapshot) -> Self {
        let start = SavedWorld { world: start, provenance: self.provenance.clone() };
        Self {
            parent: Some(self.id),
            run_id: self.run_id,
            latest_edit: self.latest_edit.clone(),
            run_start: self.run_start.clone(),
            ..Self::new_run(id, label, Some(before), start)
        }
    }

    /// Its own, and those of what reset goes back to.
    pub fn provenances(&mut self) -> impl Iterator<Item = &mut Provenance> {
        let earlier = self.latest_edit.iter_mut().chain([&mut self.run_start]);
        earlier.map(|saved| &mut saved.provenance).chain([&mut self.provenance])
    }

    pub fn start(&self) -> &Snapshot {
        &self.keyframes[0]
    }

    /// Sets the world just after a change to its cells. What is drawn before the first step belongs to the start
    /// of the run. Once none of the cells that the notes described is left, it is another pattern.
    pub fn finish_edit(&mut self, world: Snapshot) {
        if let Some(described) = &self.described
            && described.bounds().is_some()
            && !described.overlaps(&world)
        {
            self.provenance.notes = Default::default();
            self.provenance.pattern_id = self.id;
            self.described = None;
        }
        let result = SavedWorld { world: world.clone(), provenance: self.provenance.clone() };
        if world.generation() == self.run_start.world.generation() {
            self.run_start = result;
            self.latest_edit = None;
        } else {
            self.latest_edit = Some(result);
        }
        self.keyframes = vec![world];
        self.is_drawn = true;
    }

    /// The latest keyframe at or before `generation`, or else the first.
    pub fn keyframe_before(&self, generation: u64) -> &Snapshot {
        let count = self.keyframes.partition_point(|keyframe| keyframe.generation() <= generation);
        &self.keyframes[count.saturating_sub(1)]
    }

    pub fn add_keyframe(&mut self, keyframe: Snapshot) {
        if let Err(place) = self.keyframes.binary_search_by_key(&keyframe.generation(), Snapshot::generation)
        {
            self.keyframes.insert(place, keyframe);
        }
    }

    pub fn bytes(&self) -> usize {
        let snapshots = self.keyframes.iter().chain(&self.before).chain(&self.described);
        let snapshots =
            snapshots.chain(self.latest_edit.iter().chain([&self.run_start]).map(|saved| &saved.world));
        size_of::<Self>() + snapshots.map(Snapshot::bytes).sum::<usize>()
    }
}
