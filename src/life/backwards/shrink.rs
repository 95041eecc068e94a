//! Takes cells out of an answer, by solving small windows of it again with all else held as it is.

use super::formula::{Answer, Formula, Layer};
use super::limits::Meter;
use super::space::Space;
use crate::geometry::{Point, Rect, Size};
use crate::pattern::Cells;

/// How much effort goes into making an answer smaller.
#[derive(Clone, Copy)]
pub(super) struct Shrinking {
    /// The side of a window.
    pub side: i64,
    /// How many times the whole is gone through, each time with the windows in other places.
    pub rounds: u64,
    /// The conflicts that are allowed for each cell to be saved.
    pub conflicts: u64,
    pub seed: u64,
}

/// What an answer must do.
pub(super) trait Goal {
    /// Whether the search is free to make this cell live or dead.
    fn can_change(&self, cell: Point) -> bool;

    /// Requires that `layer` is an answer, given that it already is one outside the cells `affected`.
    fn require(&self, formula: &mut Formula, layer: &Layer, affected: &Cells);
}

impl Shrinking {
    pub fn shrink(self, mut answer: Cells, goal: &dyn Goal, space: &Space, meter: &Meter) -> Cells {
        for round in self.seed..self.seed + self.rounds {
            for window in self.windows(&answer, round) {
                if meter.has_run_out() {
                    return answer;
                }
                answer = self.shrink_window(answer, window, goal, space, meter);
            }
        }
        answer
    }

    /// The squares of a grid that hold live cells. The next round's grid has its corners near their middles.
    fn windows(self, answer: &Cells, round: u64) -> Vec<Rect> {
        let shift = Point::new(round as i64 * (self.side / 2 - 1), round as i64 * (self.side / 2 + 1));
        let origin = answer.bounds().unwrap_or_default().corner() + shift;
        let square_of = |Point { x, y }| Point::new(x.div_euclid(self.side), y.div_euclid(self.side));
        let squares: Cells = answer.points().map(|cell| square_of(cell - origin)).collect();
        let size = Size::new(self.side, self.side);
        squares.points().map(|square| Rect::new(origin + square * self.side, size)).collect()
    }

    pub fn shrink_window(
        self,
        answer: Cells,
        window: Rect,
        goal: &dyn Goal,
        space: &Space,
        meter: &Meter,
    ) -> Cells {
        let folded = window.points().filter_map(|point| space.topology.fold(point));
        let unknown: Cells = folded.filter(|&cell| goal.can_change(cell)).collect();
        let mut best = answer.common(&unknown);
        let population = best.population() as usize;
        if population == 0 {
            return answer;
        }

        let mut formula = Formula::new(space, self.seed, meter);
        let layer = formula.new_layer(&unknown, Some(&answer));
        goal.require(&mut formula, &layer, &space.near(&unknown, 1));
        let literals: Vec<_> = layer.unknown().iter().map(|&(_, literal)| literal).collect();
        let more_than = formula.count(&literals, population);
        while !best.is_empty() {
            formula.require_any([!more_than[best.population() as usize - 1]]);
            if formula.solve(&[], self.conflicts) != Answer::Yes {
                break;
            }
            best = formula.live_unknowns(&layer);
        }
        answer.without(&unknown).union(&best)
    }
}
