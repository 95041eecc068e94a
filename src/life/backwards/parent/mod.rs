//! Earlier generations of a world.
//!
//! A chain of parents is found one generation at a time, since two at once are far harder. Each parent tends to have
//! more cells than its child, and a crowded one has no parent that can be found. So every generation keeps a pool of
//! candidates, and the work is shared among the generations: while the deepest is stuck, the others look for smaller
//! candidates that give it a new start.

mod attempt;
mod pool;
mod proof;
mod repeating;

use attempt::Attempt;
use pool::{Candidate, Pool};
use proof::{Finding, Proof};

use super::Kind;
use super::limits::{Limits, Meter};
use super::space::Space;
use crate::engine::Universe;
use crate::error::Result;
use crate::pattern::Cells;

/// A search seldom gets further, so beyond this a pattern that repeats is given its own earlier phase at once.
const DEEP: u64 = 8;

/// What a search for an earlier generation came to.
#[derive(Debug)]
pub struct Past {
    /// [`Kind::Impossible`] means that no pattern, however large, becomes the target in that many generations.
    pub kind: Kind,
    /// How far back it got. With [`Kind::Impossible`], 0 means that the target is a Garden of Eden.
    pub generations: u64,
    /// The world that becomes the target, in place, after so many generations. It stands at generation 0.
    pub start: Universe,
}

/// Looks for a world that becomes `target` after so many `generations`, and prefers one with few cells.
///
/// # Errors
/// Unless the rule has two states, range 1 and no B0, and the target at most 5,000 live cells.
pub fn parent(target: &Universe, generations: u64, limits: Limits) -> Result<Past> {
    PastSearch::new(target)?.reach(generations, limits)
}

/// A search like [`parent`]'s that can be taken further, with all that it has found so far.
pub struct PastSearch {
    space: Space,
    target: Cells,
    /// The candidates for each generation back, from the target itself on.
    pools: Vec<Pool>,
    proof: Proof,
    /// Counts the attempts, so that each is different.
    seed: u64,
}

impl PastSearch {
    /// # Errors
    /// As for [`parent`].
    pub fn new(target: &Universe) -> Result<Self> {
        let (space, target) = Space::of(target, "A search for a parent")?;
        let mut pool = Pool::default();
        pool.add(Candidate::new(target.clone(), &space));
        Ok(Self { space, target, pools: vec![pool], proof: Proof::default(), seed: 0 })
    }

    /// Searches on until it is so many `generations` before the target.
    ///
    /// # Errors
    /// If memory is short.
    pub fn reach(&mut self, generations: u64, limits: Limits) -> Result<Past> {
        let earlier_phase = repeating::earlier_phase(&self.target, generations, &self.space)?;
        let kind = if earlier_phase.is_some() && generations > DEEP {
            Kind::Unknown
        } else {
            self.search(generations, &Meter::new(limits))
        };
        if kind != Kind::Found
            && let Some(cells) = earlier_phase
        {
            return self.checked(Kind::Found, generations, &cells);
        }
        let reached = generations.min(self.depth());
        self.checked(kind, reached, self.pools[reached as usize].smallest())
    }

    fn checked(&self, kind: Kind, generations: u64, cells: &Cells) -> Result<Past> {
        self.space.check(cells, generations, &self.target)?;
        Ok(Past { kind, generations, start: self.space.world_of(cells)? })
    }

    fn depth(&self) -> u64 {
        self.pools.len() as u64 - 1
    }

    fn search(&mut self, generations: u64, meter: &Meter) -> Kind {
        while self.depth() < generations {
            if meter.has_run_out() {
                return Kind::Unknown;
            }
            let Some(level) = pool::next_to_work_on(&self.pools) else {
                return Kind::Unknown;
            };
            let is_deepest = level + 1 == self.pools.len();
            let spent_before = meter.spent();
            let parent = self.pools[level].work_on_best(|candidate| {
                Attempt { space: &self.space, seed: self.seed, is_of_target: level == 0 }
                    .run(candidate, meter)
            });
            self.seed += 1;
            self.pools[level].work += meter.spent() - spent_before;

            match parent {
                Some(parent) => self.add(level + 1, parent),
                None if is_deepest => {
                    match self.proof.work(&self.target, self.depth() + 1, &self.space, meter) {
                        Finding::NoPast => return Kind::Impossible,
                        Finding::Ancestor(cells) => self.add(level + 1, cells),
                        Finding::Nothing => {}
                    }
                }
                None => {}
            }
        }
        Kind::Found
    }

    fn add(&mut self, level: usize, cells: Cells) {
        if level == self.pools.len() {
            self.pools.push(Pool::default());
        }
        self.pools[level].add(Candidate::new(cells, &self.space));
    }
}
