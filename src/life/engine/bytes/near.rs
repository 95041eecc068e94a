//! Steps a rule of range 1. Only a cell that has just changed, or lies beside one, can change next.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grid::{ChunkGrid, area_at, corner_of, corners_in};
use crate::engine::kernel::lookup::Lookup;
use crate::engine::kernel::stepper::Steppers;
use crate::engine::store::{Progress, check_in_range};
use crate::engine::work::Work;
use crate::error::Result;
use crate::geometry::{Edges, Point, Rect};
use crate::pattern::block::{Plane, SIDE, bounds_of};
use crate::pattern::{DEAD, State, set_bits};

const NOTHING: Plane = [0; SIDE as usize];
const EVERYTHING: Plane = [!0; SIDE as usize];
/// The cost of a chunk apart from its cells.
const CHUNK_WORK: u64 = 30;
/// Looking at so many cells is a unit of work.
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
        // No branch: whether a cell changes is as good as random.
        changed |= u64::from(state != (square[1] >> 8) as State) << x;
    }
    changed
}

/// The cells of an edited chunk beside which anything can change, if empty space stays empty: those that are not dead,
/// and its rim, where a cell may have been erased beside those of another chunk.
fn cells_that_matter(grid: &ChunkGrid, corner: Point) -> Plane {
    if !grid.topology.extent().encloses(area_at(corner)) {
        return EVERYTHING;
    }
    let mut cells = grid.chunk(corner).map_or(NOTHING, |chunk| chunk.occupied);
    for row in &mut cells {
        *row |= 1 | 1 << (SIDE - 1);
    }
    cells[0] = !0;
    cells[SIDE as usize - 1] = !0;
    cells
}

/// By chunk, the cells that may change in a generation. They may lie outside the world.
#[derive(Default)]
struct AwakeCells(FxHashMap<Point, Plane>);

pub(super) struct NearStepper {
    lookups: Arc<Steppers<Lookup>>,
    awake: AwakeCells,
    /// What the changes that have been found so far will wake, for the generation after.
    next_awake: AwakeCells,
    /// How many of the awake chunks have been searched for changes. Between generations it is 0.
    searched: usize,
    has_stepped: bool,
    patch: Vec<State>,
    /// The cells that change, by chunk. Their new states are at their places in the square with the same index.
    changes: Vec<(Point, Plane)>,
    states: Vec<[[State; SIDE as usize]; SIDE as usize]>,
}

impl NearStepper {
    pub fn new(lookups: Arc<Steppers<Lookup>>) -> Self {
        Self {
            lookups,
            awake: AwakeCells::default(),
            next_awake: AwakeCells::default(),
            searched: 0,
            has_stepped: false,
            patch: Vec::new(),
            changes: Vec::new(),
            states: Vec::new(),
        }
    }

    /// Works on the next generation until it is done or about `slice` is spent. The cells change only when it is done.
    /// If the rule `fills` empty space, the world is bounded. After an error it is as it was.
    pub fn step(
        &mut self,
        grid: &mut ChunkGrid,
        progress: &mut Progress,
        slice: Work,
        fills: bool,
    ) -> Result<()> {
        // After an edit or an error, the generation is begun again.
        let mut searched = std::mem::take(&mut self.searched);
        if searched == 0 || !grid.edited.is_empty() {
            self.begin_generation(grid, fills);
            searched = 0;
        }
        searched += self.find_changes(grid, searched, progress, slice)?;
        if searched < self.awake.0.len() {
            self.searched = searched;
            return Ok(());
        }
        self.apply_changes(grid)?;
        std::mem::swap(&mut self.awake, &mut self.next_awake);
        progress.work += Work::units(1);
        progress.generation += 1;
        Ok(())
    }

    fn begin_generation(&mut self, grid: &mut ChunkGrid, fills: bool) {
        if fills && !self.has_stepped {
            self.has_stepped = true;
            grid.edited.extend(corners_in(grid.topology.extent(), SIDE));
        }
        if self.lookups.rule.alternates() {
            // What stood still under one table need not under the other.
            grid.edited.extend(grid.chunks().map(|(corner, _)| corner).collect::<Vec<_>>());
        }
        for corner in std::mem::take(&mut grid.edited) {
            let may_differ = if fills { EVERYTHING } else { cells_that_matter(grid, corner) };
            self.awake.wake(grid, corner, &may_differ);
        }
        self.changes.clear();
        self.next_awake.0.clear();
    }

    /// Goes on from the awake chunk number `first`, and returns how many it has searched.
    fn find_changes(
        &mut self,
        grid: &ChunkGrid,
        first: usize,
        progress: &mut Progress,
        slice: Work,
    ) -> Result<usize> {
        let Self { lookups, awake, next_awake, patch, changes, states, .. } = self;
        let lookup = lookups.stepper(progress.generation);
        let extent = grid.topology.extent();
        let stop = progress.work + slice;
        let mut searched = 0;
        for (&corner, cells) in awake.0.iter().skip(first) {
            if progress.work > stop {
                break;
            }
            searched += 1;
            let Some(area) = bounds_of(cells, corner) else { continue };
            check_in_range(area)?;
            let Some(area) = area.intersection(extent) else { continue };
            grid.read(area.padded(1), patch);
            patch.resize(patch.len() + ROW_BYTES, DEAD);
            states.resize(states.len().max(changes.len() + 1), [[DEAD; SIDE as usize]; SIDE as usize]);

            let width = area.width as usize + 2;
            let left = (area.x - corner.x) as usize;
            let inside = grid.columns_inside(corner);
            let mut changed = NOTHING;
            let mut looked_at = 0;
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
                next_awake.wake(grid, corner, &changed);
                changes.push((corner, changed));
            }
            progress.work += Work::units(CHUNK_WORK + (looked_at / CELLS_PER_UNIT) as u64);
        }
        Ok(searched)
    }

    fn apply_changes(&self, grid: &mut ChunkGrid) -> Result<()> {
        // Every chunk is made before any cell is written, so that a lack of room changes nothing.
        if let Some(error) = self.changes.iter().find_map(|&(corner, _)| grid.chunk_mut(corner).err()) {
            for &(corner, _) in &self.changes {
                grid.remove_if_empty(corner);
            }
            return Err(error);
        }
        for ((corner, changed), states) in self.changes.iter().zip(&self.states) {
            let chunk = grid.chunk_mut(*corner)?;
            for (y, &row) in changed.iter().enumerate().filter(|(_, row)| **row != 0) {
                chunk.copy_cells(y, row, &states[y]);
            }
            grid.remove_if_empty(*corner);
        }
        Ok(())
    }
}

impl AwakeCells {
    /// Wakes the `changed` cells of a chunk and their neighbours.
    fn wake(&mut self, grid: &ChunkGrid, corner: Point, changed: &Plane) {
        let mut tall = [0; SIDE as usize + 2];
        for shift in 0..3 {
            for (tall, row) in tall[shift..].iter_mut().zip(changed) {
                *tall |= row;
            }
        }
        let above = &tall[..1];
        let level = &tall[1..=SIDE as usize];
        let below = &tall[SIDE as usize + 1..];
        for (dy, rows, first) in [(-SIDE, above, SIDE as usize - 1), (0, level, 0), (SIDE, below, 0)] {
            let columns = rows.iter().fold(0, |any, row| any | row);
            let mut spread = |dx: i64, reach: fn(u64) -> u64| {
                if reach(columns) != 0 {
                    let awake = self.0.entry(corner + Point::new(dx, dy)).or_insert(NOTHING);
                    for (awake, &row) in awake[first..].iter_mut().zip(rows) {
                        *awake |= reach(row);
                    }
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

    fn wake_across_edges(&mut self, grid: &ChunkGrid, corner: Point, changed: &Plane) {
        let extent = grid.topology.extent();
        let inside = grid.columns_inside(corner);
        let column = |x: i64| if (0..SIDE).contains(&(x - corner.x)) { 1 << (x - corner.x) } else { 0 };
        let sides = column(extent.x) | column(extent.right() - 1);
        for (y, row) in (corner.y..extent.bottom()).zip(changed) {
            let is_outer_row = y == extent.y || y == extent.bottom() - 1;
            let on_edge = row & if is_outer_row { inside } else { sides };
            for x in set_bits(on_edge) {
                let near = Rect::at(Point::new(corner.x + x as i64, y)).padded(1);
                for outside in near.points().filter(|&point| !extent.contains(point)) {
                    let Some(cell) = grid.topology.fold(outside) else { continue };
                    let awake = self.0.entry(corner_of(cell)).or_insert(NOTHING);
                    awake[(cell.y & 63) as usize] |= 1 << (cell.x & 63);
                }
            }
        }
    }
}
