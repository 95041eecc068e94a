//! Finds the cells that a flood fill reaches.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect, Size};
use torus_life::pattern::{DEAD, set_bits};

use super::shapes::Figure;

const SIDES: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0), Point::new(0, -1)];
const CORNERS: [Point; 4] = [Point::new(1, 1), Point::new(-1, 1), Point::new(-1, -1), Point::new(1, -1)];

pub(super) enum Flood {
    Whole(Figure),
    /// It has more cells than the limit. These are the nearest of them.
    Part(Figure),
    /// It would run out through an open edge.
    Unenclosed,
}

/// The cells in the same state as `start` that are joined to it. Empty cells join by their sides, so that a diagonal
/// line holds them in, and others by their corners too.
pub(super) fn flood(world: &Universe, start: Point, limit: usize) -> Flood {
    let world = world.with_all_states();
    let topology = world.topology();
    let Some(start) = topology.fold(start) else { return Flood::Whole(Figure::new()) };
    let state = world.get(start);
    let corners: &[Point] = if state == DEAD { &[] } else { &CORNERS };
    let bounds = world.bounds().unwrap_or_default();
    let has_escaped = |cell: Point| {
        (topology.width().is_none() && !bounds.columns().contains(&cell.x))
            || (topology.height().is_none() && !bounds.rows().contains(&cell.y))
    };

    let mut reached = Reached::default();
    let mut queue = VecDeque::from([start]);
    reached.insert(start);
    while let Some(cell) = queue.pop_front() {
        if has_escaped(cell) {
            return Flood::Unenclosed;
        }
        if reached.count > limit {
            return Flood::Part(reached.figure());
        }
        for &offset in SIDES.iter().chain(corners) {
            if let Some(next) = topology.fold(cell + offset)
                && !reached.contains(next)
                && world.get(next) == state
            {
                reached.insert(next);
                queue.push_back(next);
            }
        }
    }
    Flood::Whole(reached.figure())
}

/// A set of cells, as a word for each 64 in a row.
#[derive(Default)]
struct Reached {
    words: FxHashMap<(i64, i64), u64>,
    count: usize,
}

impl Reached {
    fn contains(&self, cell: Point) -> bool {
        self.words.get(&(cell.x >> 6, cell.y)).is_some_and(|word| word >> (cell.x & 63) & 1 == 1)
    }

    fn insert(&mut self, cell: Point) {
        *self.words.entry((cell.x >> 6, cell.y)).or_default() |= 1 << (cell.x & 63);
        self.count += 1;
    }

    fn figure(&self) -> Figure {
        let mut figure = Figure::new();
        for (&(column, y), &word) in &self.words {
            let firsts_of_runs = word & !(word << 1);
            for first in set_bits(firsts_of_runs) {
                let length = (word >> first).trailing_ones();
                figure
                    .push(Rect::new(Point::new(64 * column + first as i64, y), Size::new(length.into(), 1)));
            }
        }
        figure
    }
}
