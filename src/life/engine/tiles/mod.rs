//! The dense store: a bit-packed grid, in which quiet regions are skipped.
//!
//! The grid is cut into [tiles](super::kernel::tile) of 64x64 cells, and a row of tiles is a *band*. The tile is
//! the unit of skipping, and the band the unit of threading.
//!
//! A ring of *halo* cells surrounds the world and mirrors whatever lies across each edge, so stepping knows
//! nothing of edges. The ring lives in an extra tile at both ends of each band and an extra band at both ends of
//! the grid, or inside the last tile where the world does not fill it.
//!
//! | Concern | File |
//! |---|---|
//! | Skipping quiet tiles; stepping busy ones without looking for changes | `band.rs`, `band_stepper.rs` |
//! | A torus that is busy all over | `strided/` |
//! | The halo | `seams.rs` |
//! | Cache, threads, and a dear generation in slices | `schedule.rs` |
//! | Open edges | `growth.rs` |

mod band;
mod band_stepper;
mod density;
mod grid;
mod growth;
mod layout;
mod outcome;
mod scan;
mod schedule;
mod seams;
mod strided;
#[cfg(test)]
mod tests;
mod tile_stepper;

use std::sync::Arc;

pub(super) use band_stepper::BandStepper;
use band_stepper::REVIEW_INTERVAL;
use grid::Grid;
use growth::Margin;
use schedule::Run;

use super::kernel::stepper::Steppers;
use super::kernel::tile::{SIDE, Tile};
use super::store::{Progress, Store, Tuning, check_in_range};
use super::work::Work;
use crate::error::{Error, Result};
use crate::geometry::{DotRect, Point, Rect, Size};
use crate::pattern::block::{Block, BlockRow, planes_for};
use crate::pattern::{DEAD, State, low_bits};
use crate::topology::{Topology, check_area, too_large};

/// The generations of the first *burst*: a run in the strided layout. That cannot tell when the world settles, so the
/// first is short.
const FIRST_BURST: u64 = 250;
const MAX_BURST: u64 = 1000;

/// The generation from which tiles that were all edited at `generation` tell truly how busy they are. They seem to
/// change for two generations, and a review in those takes them for busy until the next.
fn measured_after(generation: u64) -> u64 {
    let review = generation.next_multiple_of(REVIEW_INTERVAL);
    let start = if review < generation + 2 { review + REVIEW_INTERVAL } else { generation };
    start + 3
}

pub(super) struct TileStore {
    grid: Grid,
    steppers: Arc<Steppers<dyn BandStepper>>,
    /// Generations that are sure to fit in the grid as it is.
    headroom: u64,
    /// The length of the last run in the strided layout, for as long as the world has stayed busy.
    last_burst: u64,
    /// The generation from which the tiles tell truly how busy it is. After a burst they are all awake.
    measured_at: u64,
}

impl TileStore {
    /// An empty store with room for cells within `content`.
    pub fn new(topology: Topology, steppers: Arc<Steppers<dyn BandStepper>>, content: Rect) -> Result<Self> {
        check_area(topology.size().unwrap_or_default())?;
        let area = growth::area_for(topology, content, Margin::Narrow)
            .ok_or_else(|| does_not_fit(topology, content))?;
        Ok(Self {
            grid: Grid::new(topology, area, planes_for(steppers.rule.states()))?,
            steppers,
            headroom: 0,
            last_burst: 0,
            measured_at: 0,
        })
    }

    /// The cells in the smallest grid for a pattern within `content`; `None` if that is more than a grid holds.
    pub fn area_for(topology: Topology, content: Rect) -> Option<i64> {
        growth::area_for(topology, content, Margin::Narrow).map(|area| area.size().area())
    }

    /// Whether cells can be written in `area` without a new grid.
    pub fn holds(&self, area: Rect) -> bool {
        growth::headroom(self.grid.layout.topology, self.grid.layout.area, area) > 0
    }

    fn step_to(&mut self, progress: &mut Progress, end: u64, tuning: Tuning) -> Result<()> {
        while progress.generation < end {
            let generation = progress.generation;
            if self.headroom == 0 {
                self.make_headroom(generation)?;
            }
            let mut count = self.headroom.min(end - generation);
            if self.grid.stepped_rows == 0 && self.may_stride(count, tuning) {
                if generation >= self.measured_at && self.burst(progress, count, tuning) {
                    continue;
                }
                // It may turn busy later on.
                let until_next_look =
                    if generation < self.measured_at { self.measured_at - generation } else { MAX_BURST };
                count = count.min(until_next_look);
            }
            let run = Run {
                grid: &mut self.grid,
                steppers: &self.steppers,
                tuning,
                generation,
                end: generation + count,
                work: 0,
            };
            progress.work += Work::units(run.finish());
            progress.generation += count;
            self.headroom -= count;
        }
        Ok(())
    }

    /// Steps a part of one generation.
    fn step_slice(&mut self, progress: &mut Progress, work: Work, tuning: Tuning) -> Result<()> {
        let generation = progress.generation;
        if self.headroom == 0 {
            self.make_headroom(generation)?;
        }
        let mut run = Run {
            grid: &mut self.grid,
            steppers: &self.steppers,
            tuning,
            generation,
            end: generation + 1,
            work: 0,
        };
        run.slice(work.as_units());
        progress.work += Work::units(run.work);
        progress.generation = run.generation;
        self.headroom -= run.generation - generation;
        Ok(())
    }

    #[cfg(test)]
    pub(crate) fn has_burst(&self) -> bool {
        self.last_burst > 0
    }

    fn may_stride(&self, generations: u64, tuning: Tuning) -> bool {
        let layout = &self.grid.layout;
        let rule = self.steppers.rule;
        generations >= tuning.min_burst
            && tuning.skips
            && layout.topology.is_plain_torus()
            && layout.topology.size().is_some_and(strided::suits)
            && rule.states() == 2
            && !rule.alternates()
            && self.steppers.stepper(0).suits_strides()
    }

    /// Takes some of the `generations` in the strided layout, if at least half of the tiles are awake.
    fn burst(&mut self, progress: &mut Progress, generations: u64, tuning: Tuning) -> bool {
        let tiles = (self.grid.rows() * self.grid.layout.columns) as u64;
        let last_burst = std::mem::take(&mut self.last_burst);
        if 2 * self.grid.next_work() <= tiles {
            return false;
        }

        let longest = (4 * last_burst).clamp(FIRST_BURST, MAX_BURST);
        // A remainder would be too short for a burst of its own.
        let length = if generations < longest + longest / 2 { generations } else { longest };
        let threads = if tiles / 4 >= tuning.heavy_tiles { tuning.threads } else { 1 };
        let mut run = |threads| strided::run(&mut self.grid, &self.steppers, length, threads).is_some();
        let has_run = if threads > 1
            && let Some(pool) = schedule::pool(threads)
        {
            pool.install(|| run(threads))
        } else {
            run(1)
        };
        if !has_run {
            return false;
        }

        self.last_burst = length;
        progress.generation += length;
        progress.work += Work::units(length * tiles * self.steppers.stepper(0).cost());
        self.measured_at = measured_after(progress.generation);
        true
    }

    /// Finds out how long the grid will do, and regrows it if that is not long.
    fn make_headroom(&mut self, generation: u64) -> Result<()> {
        const MIN_HEADROOM: u64 = 32;
        const MAX_WASTE: i64 = 16;
        let topology = self.grid.layout.topology;
        let area = self.grid.layout.area;
        // A bounded world never outgrows its grid, and nor does an empty one.
        let content = if topology.size().is_some() { None } else { self.grid.rough_bounds() };
        let Some(content) = content else {
            self.headroom = u64::MAX;
            return Ok(());
        };
        self.headroom = growth::headroom(topology, area, content);
        match growth::area_for(topology, content, Margin::Wide) {
            Some(ideal)
                if self.headroom < MIN_HEADROOM || area.size().area() / MAX_WASTE > ideal.size().area() =>
            {
                self.grid = self.grid.moved_to(ideal)?;
                self.headroom = growth::headroom(topology, ideal, content);
            }
            None if self.headroom == 0 => return Err(Error::OutOfRoom { generation }),
            _ => {}
        }

        // The grid's margin may lie past the last coordinates, where no cell may go.
        let in_range = |cells| growth::headroom(topology, Topology::OPEN.extent(), cells);
        if in_range(content) < self.headroom
            && let Some(cells) = self.bounds()
        {
            if let Err(error) = check_in_range(cells.padded(1)) {
                self.headroom = 0;
                return Err(error);
            }
            self.headroom = self.headroom.min(in_range(cells));
        }
        Ok(())
    }
}

impl Store for TileStore {
    fn advance(&mut self, progress: &mut Progress, end: u64, budget: Work, tuning: Tuning) -> Result<()> {
        if budget == Work::UNLIMITED {
            return self.step_to(progress, end, tuning);
        }
        let start = progress.work;
        let tile_cost =
            self.steppers.stepper(progress.generation).cost() + self.grid.layout.planes as u64 - 1;
        let next_work = self.grid.next_work() * tile_cost;
        let slice = budget.max(tuning.slice);
        if progress.generation < end && (self.grid.stepped_rows > 0 || Work::units(next_work) > slice) {
            return self.step_slice(progress, slice, tuning);
        }

        let mut affordable = (budget.as_units() / next_work).max(1);
        while progress.generation < end && affordable > 0 {
            // Activity can grow fast, so a long run is taken only after a short one was measured.
            let before = progress.work;
            let count = affordable.min(end - progress.generation).min(64 + (before - start).as_units());
            self.step_to(progress, progress.generation + count, tuning)?;
            let per_generation = ((progress.work - before) / count).as_units().max(1);
            affordable = (budget - (progress.work - start)).as_units() / per_generation;
        }
        Ok(())
    }

    fn get(&self, point: Point) -> State {
        self.grid.get(point)
    }

    fn read_next(&self, area: Rect, row: &mut BlockRow) -> bool {
        self.grid.read_next(area, row);
        row.len() > 0
    }

    fn reserve(&mut self, area: Rect) -> Result<()> {
        let topology = self.grid.layout.topology;
        let stored = self.grid.layout.area;
        if topology.size().is_some() {
            return Ok(());
        }
        check_in_range(area)?;
        let headroom = growth::headroom(topology, stored, area);
        self.headroom =
            self.headroom.min(headroom).min(growth::headroom(topology, Topology::OPEN.extent(), area));
        if headroom == 0 {
            let content = self.bounds().map_or(area, |bounds| bounds.union(area));
            let ideal = growth::area_for(topology, content, Margin::Wide)
                .ok_or_else(|| does_not_fit(topology, content))?;
            self.grid = self.grid.moved_to(ideal)?;
        }
        Ok(())
    }

    fn add_block(&mut self, block: Block) {
        let Some(tile) = self.grid.tile_at(block.corner) else { return };
        for (index, plane) in block.planes.iter().enumerate() {
            self.grid.edit(tile, index).combine(&Tile::from_plane(plane), |own, added| own | added);
        }
    }

    fn write_row(&mut self, start: Point, words: &[u64], state: State) {
        self.grid.write_row(start, words, state);
    }

    fn clear(&mut self, area: Rect) {
        for tile in self.grid.filled_tiles().collect::<Vec<_>>() {
            let corner = self.grid.corner_of(tile);
            let bits = low_bits(area.right() - corner.x) & !low_bits(area.x - corner.x);
            for y in area.y.max(corner.y)..area.bottom().min(corner.y + SIDE) {
                self.grid.write_row(Point::new(corner.x, y), &[bits], DEAD);
            }
        }
    }

    fn population(&self) -> u128 {
        self.grid.population(self.steppers.backend).into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.bounds()
    }

    fn densities(&self, dots: DotRect, side: i64) -> Vec<f32> {
        self.grid.densities(dots, side, self.steppers.backend)
    }

    fn count_blocks(&self) -> u64 {
        self.grid.count_filled()
    }

    fn scan_work(&self) -> Work {
        self.grid.scan_work()
    }
}

/// The error for cells within `content` that no grid can hold.
fn does_not_fit(topology: Topology, content: Rect) -> Error {
    too_large(Size::new(
        topology.width().unwrap_or(content.width),
        topology.height().unwrap_or(content.height),
    ))
}
