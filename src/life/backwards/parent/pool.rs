//! The candidates of one generation, and which of them is worked on next.

use crate::backwards::space::Space;
use crate::pattern::Cells;

/// A pattern that becomes the target, and whose own parent is wanted.
pub(super) struct Candidate {
    pub cells: Cells,
    /// Lower if it has few cells, close together, which makes a long past likelier.
    cost: u64,
    pub attempts: u64,
    /// It is proved to have no parent whose cells all lie nearer than this to its own.
    pub least_radius: u64,
    /// Whether it has been given up.
    pub is_dead_end: bool,
}

impl Candidate {
    pub fn new(cells: Cells, space: &Space) -> Self {
        let cost = 4 * cells.population() + space.near(&cells, 1).population();
        Self { cells, cost, attempts: 0, least_radius: 1, is_dead_end: false }
    }

    /// Each attempt makes the others look a little better.
    fn rank(&self) -> u64 {
        self.cost * (16 + self.attempts)
    }
}

/// It is never empty, once it has been added to.
#[derive(Default)]
pub(super) struct Pool {
    candidates: Vec<Candidate>,
    /// What has been spent on finding parents for them.
    pub work: u64,
}

impl Pool {
    pub fn add(&mut self, candidate: Candidate) {
        if self.candidates.iter().all(|known| known.cells != candidate.cells) {
            self.candidates.push(candidate);
        }
    }

    pub fn smallest(&self) -> &Cells {
        let smallest = self.candidates.iter().min_by_key(|candidate| candidate.cells.population());
        &smallest.expect("a pool is made for its first candidate").cells
    }

    /// Hands `work` the most promising candidate, if any is left.
    pub fn work_on_best(&mut self, work: impl FnOnce(&mut Candidate) -> Option<Cells>) -> Option<Cells> {
        let open = self.candidates.iter_mut().filter(|candidate| !candidate.is_dead_end);
        let best = open.min_by_key(|candidate| candidate.rank())?;
        let parent = work(best);
        best.attempts += 1;
        parent
    }
}

/// The generation back that has had the least of its share of the work.
pub(super) fn next_to_work_on(pools: &[Pool]) -> Option<usize> {
    let has_hope = |&level: &usize| pools[level].candidates.iter().any(|candidate| !candidate.is_dead_end);
    // Deeper generations are harder, and have larger shares.
    (0..pools.len()).rev().filter(has_hope).min_by_key(|&level| pools[level].work / (level as u64 + 1))
}
