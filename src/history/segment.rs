//! One edit, and the run that followed it.

use super::Provenance;
use crate::engine::Snapshot;

pub(super) struct Segment {
    pub id: u64,
    /// The segment in whose run the edit was made; `None` if it began a new run.
    pub parent: Option<u64>,
    pub run_id: u64,
    pub label: &'static str,
    /// What undo goes back to.
    pub before: Option<Snapshot>,
    /// What reset goes back to.
    pub run_start: Snapshot,
    /// By generation. The first is the world just after the edit, and is never dropped.
    pub keyframes: Vec<Snapshot>,
    /// The latest generation that has been seen.
    pub furthest: u64,
    pub provenance: Provenance,
}

impl Segment {
    pub fn new_run(
        id: u64,
        label: &'static str,
        before: Option<Snapshot>,
        start: Snapshot,
        provenance: Provenance,
    ) -> Self {
        let (run_start, furthest) = (start.clone(), start.generation());
        Self {
            id,
            parent: None,
            run_id: id,
            label,
            before,
            run_start,
            keyframes: vec![start],
            furthest,
            provenance,
        }
    }

    /// The segment of an edit that is made in this one's run.
    pub fn continued(&self, id: u64, label: &'static str, before: Snapshot, start: Snapshot) -> Self {
        let segment = Self::new_run(id, label, Some(before), start, self.provenance.clone());
        Self { parent: Some(self.id), run_id: self.run_id, run_start: self.run_start.clone(), ..segment }
    }

    pub fn start(&self) -> &Snapshot {
        &self.keyframes[0]
    }

    /// Sets the world just after the edit. What is drawn before the first step belongs to the start of the run.
    pub fn restart(&mut self, start: Snapshot) {
        if start.generation() == self.run_start.generation() {
            self.run_start = start.clone();
        }
        self.keyframes = vec![start];
    }

    /// The latest keyframe at or before `generation`, or else the first.
    pub fn keyframe_before(&self, generation: u64) -> &Snapshot {
        &self.keyframes
            [self.keyframes.partition_point(|keyframe| keyframe.generation() <= generation).max(1) - 1]
    }

    pub fn add_keyframe(&mut self, keyframe: Snapshot) {
        if let Err(place) = self.keyframes.binary_search_by_key(&keyframe.generation(), Snapshot::generation)
        {
            self.keyframes.insert(place, keyframe);
        }
    }

    pub fn bytes(&self) -> usize {
        let snapshots = self.keyframes.iter().chain(&self.before).chain([&self.run_start]);
        size_of::<Self>() + snapshots.map(Snapshot::bytes).sum::<usize>()
    }
}
