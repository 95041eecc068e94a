//! Steps a rule of range 1. Only a cell that has just changed, or lies beside one, can change next.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::{Grid, area_at, corner_of, corners_in};
use crate::engine::kernel::lookup::Lookup;
use crate::engine::kernel::stepper::Steppers;
use crate::engine::store::check_in_range;
use crate::engine::work::Work;
use crate::error::Result;
use crate::geometry::{Edges, Point, Rect};
use crate::pattern::block::{Plane, SIDE, bounds_of};
use crate::pattern::{DEAD, State, set_bits};

const NOTHING: Plane = [0; SIDE as usize];
const EVERYTHING: Plane = [!0; SIDE as usize];
/// The cost of a chunk apart from its cells, and how many of those make a unit of work.
const CHUNK_WORK: u64 = 30;
const CELLS_PER_UNIT: usize = 3;

/// A row of a patch is read as if it were this long, four bytes at a time, so that no read needs a check.
const ROW_BYTES: usize = SIDE as usize + 3;

/// Steps the `awake` cells of a row, and returns those that change. The `rows` start one cell before column `left`.
#[inline(never)]
fn step_row(
    lookup: &Lookup,
    rows: [&[State; ROW_BYTES]; 3],
    left: usize,
    awake: u64,
    next: &mut [State; SIDE as usize],
) -> u64 {
    let mut changed = 0;
    for x in set_bits(awake) {
        let at = x.wrapping_sub(left) % SIDE as usize;
        let three = |row: &[State; ROW_BYTES]| u32::from_le(bytemuck::pod_read_unaligned(&row[at..at + 4]));
        let square = [three(rows[0]), three(rows[1]), three(rows[2])];
        let state = lookup.next_state(square);
        next[x % SIDE as usize] = state;
        changed |= u64::from(state != (square[1] >> 8) as State) << x;
    }
    changed
}

pub(super) struct NearStepper {
    lookups: Arc<Steppers<Lookup>>,
    /// By chunk, the cells that may change in the next generation. They may lie outside the world.
    awake: FxHashMap<Point, Plane>,
    has_stepped: bool,
    patch: Vec<State>,
    /// The cells that change, by chunk. Their new states are at their places in the square with the same index.
    changes: Vec<(Point, Plane)>,
    states: Vec<[[State; SIDE as usize]; SIDE as usize]>,
}

impl NearStepper {
    pub fn new(lookups: Arc<Steppers<Lookup>>) -> Self {
        let (patch, changes, states) = Default::default();
        Self { lookups, awake: FxHashMap::default(), has_stepped: false, patch, changes, states }
    }

    /// If the rule `fills` empty space, the world is bounded. After an error it is as it was.
    pub fn step(&mut self, grid: &mut Grid, generation: u64, fills: bool) -> Result<Work> {
        let extent = grid.topology.extent();
        if fills && !std::mem::replace(&mut self.has_stepped, true) {
            grid.edited.extend(corners_in(extent, SIDE));
        }
        if self.lookups.rule.alternates() {
            // What stood still under one table need not under the other.
            grid.edited.extend(grid.chunks().map(|(corner, _)| corner).collect::<Vec<_>>());
        }
        for corner in std::mem::take(&mut grid.edited) {
            self.wake(grid, corner, &EVERYTHING);
        }
        let work = self.find_changes(grid, generation)?;
        if let Some(error) = self.changes.iter().find_map(|&(corner, _)| grid.chunk_mut(corner).err()) {
            self.changes.iter().for_each(|&(corner, _)| grid.remove_if_empty(corner));
            return Err(error);
        }
        self.awake.clear();
        let changes = std::mem::take(&mut self.changes);
        for (index, (corner, changed)) in changes.iter().enumerate() {
            let chunk = grid.chunk_mut(*corner)?;
            for (y, &row) in changed.iter().enumerate().filter(|(_, row)| **row != 0) {
                chunk.copy_cells(y, row, &self.states[index][y]);
            }
            grid.remove_if_empty(*corner);
            self.wake(grid, *corner, changed);
        }
        self.changes = changes;
        Ok(work)
    }

    fn find_changes(&mut self, grid: &Grid, generation: u64) -> Result<Work> {
        let Self { lookups, awake, patch, changes, states, .. } = self;
        let (lookup, extent, mut work) = (lookups.stepper(generation), grid.topology.extent(), 1);
        changes.clear();
        for (&corner, cells) in &*awake {
            let Some(area) = bounds_of(cells, corner) else { continue };
            check_in_range(area)?;
            let Some(area) = area.intersection(extent) else { continue };
            grid.read(area.padded(1), patch);
            patch.resize(patch.len() + ROW_BYTES, DEAD);
            states.resize(states.len().max(changes.len() + 1), [[DEAD; SIDE as usize]; SIDE as usize]);
            let (width, left) = (area.width as usize + 2, (area.x - corner.x) as usize);
            let (mut changed, mut looked_at, inside) = (NOTHING, 0, grid.columns_inside(corner));
            for (row, y) in ((area.y - corner.y) as usize..(area.bottom() - corner.y) as usize).enumerate() {
                let awake = cells[y] & inside;
                if awake != 0 {
                    let rows = [row, row + 1, row + 2]
                        .map(|row| patch[row * width..].first_chunk().unwrap_or(&[DEAD; ROW_BYTES]));
                    changed[y] = step_row(lookup, rows, left, awake, &mut states[changes.len()][y]);
                    looked_at += awake.count_ones() as usize;
                }
            }
            if changed != NOTHING {
                changes.push((corner, changed));
            }
            work += CHUNK_WORK + (looked_at / CELLS_PER_UNIT) as u64;
        }
        Ok(Work::units(work))
    }

    /// Wakes the `changed` cells of a chunk and their neighbours.
    fn wake(&mut self, grid: &Grid, corner: Point, changed: &Plane) {
        let mut tall = [0; SIDE as usize + 2];
        for shift in 0..3 {
            tall[shift..].iter_mut().zip(changed).for_each(|(tall, row)| *tall |= row);
        }
        let (above, level, below) = (&tall[..1], &tall[1..=SIDE as usize], &tall[SIDE as usize + 1..]);
        for (dy, rows, first) in [(-SIDE, above, SIDE as usize - 1), (0, level, 0), (SIDE, below, 0)] {
            let columns = rows.iter().fold(0, |any, row| any | row);
            let mut spread = |dx: i64, reach: fn(u64) -> u64| {
                if reach(columns) != 0 {
                    let awake = self.awake.entry(corner + Point::new(dx, dy)).or_insert(NOTHING);
                    awake[first..].iter_mut().zip(rows).for_each(|(awake, &row)| *awake |= reach(row));
                }
            };
            spread(-SIDE, |row| row << (SIDE - 1));
            spread(0, |row| row << 1 | row | row >> 1);
            spread(SIDE, |row| row >> (SIDE - 1));
        }
        let inner = grid.topology.extent().padded(-1);
        if !matches!(grid.topology.edges(), Edges::Plane | Edges::Open) && !inner.encloses(area_at(corner)) {
            self.wake_across_edges(grid, corner, changed);
        }
    }

    fn wake_across_edges(&mut self, grid: &Grid, corner: Point, changed: &Plane) {
        let (extent, inside) = (grid.topology.extent(), grid.columns_inside(corner));
        let column = |x: i64| if (0..SIDE).contains(&(x - corner.x)) { 1 << (x - corner.x) } else { 0 };
        let sides = column(extent.x) | column(extent.right() - 1);
        for (y, row) in (corner.y..extent.bottom()).zip(changed) {
            let on_edge = row & if y == extent.y || y == extent.bottom() - 1 { inside } else { sides };
            let near = set_bits(on_edge)
                .flat_map(|x| Rect::at(Point::new(corner.x + x as i64, y)).padded(1).points());
            for cell in
                near.filter(|&point| !extent.contains(point)).filter_map(|point| grid.topology.fold(point))
            {
                self.awake.entry(corner_of(cell)).or_insert(NOTHING)[(cell.y & 63) as usize] |=
                    1 << (cell.x & 63);
            }
        }
    }
}
