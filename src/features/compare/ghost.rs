//! Another world, kept at the generation that answers to this one's.

use torus_life::engine::{Snapshot, Universe, Work};
use torus_life::error::{Error, Result};
use torus_life::pattern::Cells;

/// Every cell of both worlds is gone through for each frame.
const MAX_POPULATION: u128 = 1_000_000;
/// The stepping for one frame: a few milliseconds.
const WORK_PER_FRAME: Work = Work::units(500_000);

pub(super) struct Ghost {
    start: Snapshot,
    /// The generation of the user's world that `start` answers to.
    since: u64,
    world: Universe,
}

#[derive(Default)]
pub(super) struct Differences {
    /// The cells that the ghost lacks, or has in another state.
    pub only_here: Cells,
    pub only_there: Cells,
}

impl Differences {
    pub fn count(&self) -> u64 {
        self.only_here.union(&self.only_there).population()
    }
}

impl Ghost {
    pub fn new(start: Snapshot, since: u64) -> Result<Self> {
        Ok(Self { world: start.restore()?, start, since })
    }

    /// `None` if it has not caught up with `other` yet.
    pub fn compare(&mut self, other: &Universe) -> Result<Option<Differences>> {
        // Before the change that it leaves out, there was only one world.
        let Some(age) = other.generation().checked_sub(self.since) else {
            return Ok(Some(Differences::default()));
        };
        let goal = self.start.generation().saturating_add(age);
        if goal < self.world.generation() {
            self.world = self.start.restore()?;
        }
        self.world.step_within(goal - self.world.generation(), WORK_PER_FRAME)?;
        if self.world.generation() < goal {
            return Ok(None);
        }
        if self.world.population().max(other.population()) > MAX_POPULATION {
            return Err(Error::world("Worlds are compared only up to a million live cells"));
        }
        let here = other.cells();
        let there = self.world.cells();
        Ok(Some(Differences { only_here: here.without(&there), only_there: there.without(&here) }))
    }
}
