//! The bit grid and everything that steps it. Only this module knows how cells lie in memory; [`tile`]
//! explains that.

mod band;
mod circuit;
mod compile;
mod decay;
mod density;
mod editing;
mod grid;
mod kernel;
mod lanes;
mod outcome;
mod room;
mod schedule;
mod seams;
mod sinks;
mod snapshot;
mod soup;
mod stepping;
mod survey;
#[cfg(test)]
mod tests;
mod tile;
mod window;

use std::fmt;

use compile::CompiledRule;
use grid::Grid;
use lanes::Backend;
use room::Margin;
use schedule::{Run, Tuning};
pub(crate) use snapshot::{PartialSnapshot, Snapshot};

use crate::error::{Error, Result};
use crate::geometry::{Edges, Point, Rect, Size, Topology, check_area, too_large};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;

/// The highest generation number, far enough from overflow that sums of two are safe.
pub(crate) const MAX_GENERATION: u64 = i64::MAX as u64;

/// A world of cells under a rule.
///
/// On a bounded world the top-left cell is 0,0. With [`Edges::Open`] any coordinates will do.
pub struct Universe {
    grid: Grid,
    rule: CompiledRule,
    tuning: Tuning,
    generation: u64,
    /// Generations that are sure to fit in the grid as it is.
    headroom: u64,
    work: u64,
}

impl Universe {
    /// An empty world. With open edges the size does not limit it.
    ///
    /// # Errors
    /// If the size is below 1x1 or above 2^32 cells, a sphere is not square, or memory is short.
    pub fn new(size: Size, edges: Edges, rule: Rule) -> Result<Self> {
        Self::empty(Topology::new(size, edges)?, rule)
    }

    /// The world that a pattern was made for: the grid that it names, or else open edges.
    ///
    /// # Errors
    /// If the pattern is too large for a grid, or memory is short.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self> {
        let topology = pattern.grid.unwrap_or(Topology::OPEN);
        Self::empty(topology, pattern.rule())?
            .starting_at(pattern.generation)
            .with_cells(&pattern.cells, topology.file_origin())
    }

    /// The cells with the rule, grid and generation that continue this run.
    pub fn to_pattern(&self) -> Pattern {
        let topology = self.topology();
        Pattern {
            grid: Some(topology).filter(|&grid| grid != Topology::OPEN),
            generation: self.generation,
            ..Pattern::from_cells(self.cells_from(topology.extent(), topology.file_origin()), self.rule())
        }
    }

    /// The rule that it follows.
    pub fn rule(&self) -> Rule {
        self.rule.rule
    }

    /// What lies beyond its edges.
    pub fn edges(&self) -> Edges {
        self.topology().edges()
    }

    /// Its size; `None` if it is unbounded in some direction.
    pub fn size(&self) -> Option<Size> {
        self.topology().size()
    }

    /// The number of the generation that it holds.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Sets how many threads a step may use; at first, one for each core. Results never depend on it.
    pub fn set_threads(&mut self, threads: usize) {
        self.tuning.threads = threads.clamp(1, 256);
    }

    /// Advances by so many generations.
    ///
    /// # Errors
    /// If a pattern with open edges outgrows the largest grid or the memory. The world then holds the last
    /// generation that fitted.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        let end = self.generation.checked_add(generations).filter(|&end| end <= MAX_GENERATION);
        let end = end.ok_or_else(|| Error::world("generations are counted only up to 2^63"))?;
        while self.generation < end {
            if self.headroom == 0 {
                self.make_headroom()?;
            }
            let count = self.headroom.min(end - self.generation);
            let (generation, tuning) = (self.generation, self.tuning);
            let run = Run {
                grid: &mut self.grid,
                rule: &self.rule,
                tuning,
                generation,
                end: generation + count,
                work: 0,
            };
            self.work += run.finish();
            self.generation += count;
            self.headroom -= count;
        }
        Ok(())
    }

    pub(crate) fn empty(topology: Topology, rule: Rule) -> Result<Self> {
        Self::assemble(
            topology,
            CompiledRule::new(rule, Backend::chosen()?),
            Tuning::default(),
            Rect::cell(Point::ORIGIN),
        )
    }

    /// An empty world with this one's rule, generation and threads. The rule need not be compiled again.
    pub(crate) fn blank(&self, topology: Topology) -> Result<Self> {
        Ok(Self::assemble(topology, self.rule.clone(), self.tuning, Rect::cell(Point::ORIGIN))?
            .starting_at(self.generation))
    }

    fn assemble(topology: Topology, rule: CompiledRule, tuning: Tuning, content: Rect) -> Result<Self> {
        check_area(topology.size().unwrap_or_default())?;
        let area = room::area_for(topology, content, Margin::Narrow)
            .ok_or_else(|| does_not_fit(topology, content))?;
        let grid = Grid::new(topology, area, decay::planes_for(rule.rule.states()))?;
        Ok(Self { grid, rule, tuning, generation: 0, headroom: 0, work: 0 })
    }

    /// Numbers the generation of a world that has not been stepped yet.
    pub(crate) fn starting_at(self, generation: u64) -> Self {
        Self { generation, ..self }
    }

    /// Adds `cells`, moved by `offset`, and refuses any that would lie outside.
    pub(crate) fn with_cells(mut self, cells: &Cells, offset: Point) -> Result<Self> {
        if let Some(bounds) =
            cells.bounds().filter(|bounds| !self.topology().extent().encloses(bounds.moved(offset)))
        {
            let (size, world) = (bounds.size(), self.topology().description());
            let Point { x, y } = bounds.corner() + offset;
            return Err(Error::world(format!(
                "the {size} pattern at {x},{y} does not fit its world ({world})"
            )));
        }
        self.stamp(cells, offset)?;
        Ok(self)
    }

    pub(crate) fn topology(&self) -> Topology {
        self.grid.layout.topology
    }

    /// All the stepping done so far, in units of one 64x64 tile of Life. It is the same on every run, so work
    /// can be rationed without a clock.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// Advances by at most `generations`, and stops once about `work` has been done. Returns the work done.
    pub(crate) fn step_within(&mut self, generations: u64, work: u64) -> Result<u64> {
        let (start, end) = (self.work, self.generation.saturating_add(generations));
        let mut stride = (work / self.grid.next_work()).max(1);
        while self.generation < end {
            // Activity can grow fast, so a long stride is taken only after a short one was measured.
            let (before, count) = (self.work, stride.min(end - self.generation).min(64 + self.work - start));
            self.step(count)?;
            stride = work.saturating_sub(self.work - start) / ((self.work - before) / count).max(1);
            if stride == 0 {
                break;
            }
        }
        Ok(self.work - start)
    }

    /// Finds out how long the grid will do, and regrows it if that is not long.
    fn make_headroom(&mut self) -> Result<()> {
        const MIN_HEADROOM: u64 = 32;
        const MAX_WASTE: i64 = 16;
        let (topology, area) = (self.topology(), self.grid.layout.area);
        let Some(content) = topology.size().map_or_else(|| self.rough_bounds(), |_| None) else {
            self.headroom = u64::MAX;
            return Ok(());
        };
        self.headroom = room::headroom(topology, area, content);
        match room::area_for(topology, content, Margin::Wide) {
            Some(ideal)
                if self.headroom < MIN_HEADROOM || area.size().area() / MAX_WASTE > ideal.size().area() =>
            {
                self.grid = self.grid.moved_to(ideal)?;
                self.headroom = room::headroom(topology, ideal, content);
            }
            None if self.headroom == 0 => return Err(Error::OutOfRoom { generation: self.generation }),
            _ => {}
        }
        Ok(())
    }
}

/// The error for cells within `content` that no grid can hold.
fn does_not_fit(topology: Topology, content: Rect) -> Error {
    too_large(Size::new(
        topology.width().unwrap_or(content.width),
        topology.height().unwrap_or(content.height),
    ))
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Universe({}{} at generation {})", self.rule(), self.topology(), self.generation)
    }
}
