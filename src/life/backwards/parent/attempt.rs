//! One try at a small parent for one pattern.

use super::pool::Candidate;
use crate::backwards::formula::{Answer, Formula, Layer};
use crate::backwards::limits::Meter;
use crate::backwards::shrink::{Goal, Shrinking};
use crate::backwards::space::{MAX_UNKNOWN_CELLS, Space};
use crate::geometry::Point;
use crate::pattern::{Cells, DEAD};

/// How far a parent's cells may lie from its child's. One that needs more is too large to have a past.
const MAX_RADIUS: u64 = 4;
/// The conflicts allowed for each step of the radius.
const CONFLICTS: u64 = 25_000;
/// The first attempt at the target is short, so that a Garden of Eden soon comes to its proof.
const FIRST_CONFLICTS: u64 = 2000;
const SHRINKING: Shrinking = Shrinking { side: 12, rounds: 3, conflicts: 500, seed: 0 };

pub(super) struct Attempt<'a> {
    pub space: &'a Space,
    pub seed: u64,
    /// The target has no rivals, so it is never given up, and each attempt at it goes further than the last.
    pub is_of_target: bool,
}

struct Parenthood<'a> {
    child: &'a Cells,
    allowed: Cells,
}

impl Goal for Parenthood<'_> {
    fn can_change(&self, cell: Point) -> bool {
        self.allowed.get(cell) != DEAD
    }

    fn require(&self, formula: &mut Formula, layer: &Layer, affected: &Cells) {
        formula.require_step(layer, &Layer::known(self.child), affected);
    }
}

impl Attempt<'_> {
    /// Allows live cells only near the child's, and further out only if that fails.
    pub fn run(&self, child: &mut Candidate, meter: &Meter) -> Option<Cells> {
        let mut max_radius = MAX_RADIUS;
        let mut conflicts = CONFLICTS;
        if self.is_of_target {
            max_radius = 2 + 2 * child.attempts;
            conflicts = FIRST_CONFLICTS * (1 + child.attempts).pow(2);
        }
        meter.charge(child.cells.population() + 1);
        for radius in child.least_radius..=max_radius {
            let allowed = self.space.near(&child.cells, radius);
            if allowed.population() > MAX_UNKNOWN_CELLS || meter.has_run_out() {
                break;
            }
            let mut formula = Formula::new(self.space, self.seed, meter);
            let layer = formula.new_layer(&allowed, None);
            formula.require_step(&layer, &Layer::known(&child.cells), &self.space.near(&allowed, 1));
            match formula.solve(&[], conflicts * radius) {
                Answer::Yes => {
                    let goal = Parenthood { child: &child.cells, allowed };
                    let shrinking = Shrinking { seed: self.seed, ..SHRINKING };
                    return Some(shrinking.shrink(formula.live_unknowns(&layer), &goal, self.space, meter));
                }
                Answer::No => child.least_radius = radius + 1,
                Answer::GaveUp => {}
            }
        }
        child.is_dead_end = !self.is_of_target && child.least_radius > max_radius;
        None
    }
}
