//! The oracle: a set of cells, stepped one cell at a time.

use std::collections::{HashMap, HashSet};

use crate::geometry::{Point, Rect, Topology};
use crate::pattern::{ALIVE, Cells, DEAD, State};
use crate::rule::{Rule, Square};

pub struct Naive {
    pub cells: HashMap<Point, State>,
    pub topology: Topology,
    pub rule: Rule,
    pub generation: u64,
}

impl Naive {
    pub fn step(&mut self) {
        let table = self.rule.table_at(self.generation);
        let state = |point| {
            self.topology.fold(point).and_then(|point| self.cells.get(&point).copied()).unwrap_or(DEAD)
        };
        let near = self.cells.keys().flat_map(|&point| Rect::at(point).padded(1).points());
        let candidates: HashSet<_> = near.filter_map(|point| self.topology.fold(point)).collect();
        let next = |point| match (
            state(point),
            table.lives(Square::from_fn(|offset| state(point + offset) == ALIVE)),
        ) {
            (DEAD | ALIVE, true) => ALIVE,
            (DEAD, false) => DEAD,
            (state, _) => ((u16::from(state) + 1) % self.rule.states()) as State,
        };
        self.cells = candidates
            .into_iter()
            .map(|point| (point, next(point)))
            .filter(|&(_, state)| state != DEAD)
            .collect();
        self.generation += 1;
    }

    pub fn to_cells(&self) -> Cells {
        self.cells.iter().map(|(&point, &state)| (point, state)).collect()
    }
}
