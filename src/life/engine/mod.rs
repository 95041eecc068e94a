//! [`Universe`]: a world of cells, and all that steps it.
//!
//! A universe keeps its cells in one `Store`, and chooses which. Outside this module nothing knows how cells lie
//! in memory: it sees cells, opaque [`Snapshot`]s and amounts of [`Work`].
//!
//! | Part | Its job |
//! |---|---|
//! | `store` | What a store offers. Cells pass between stores as blocks of 64x64, or as a whole tree |
//! | `tiles`, `hashlife`, `bytes` | The stores: the dense grid; the quadtree; a byte a cell, for rules without a circuit |
//! | `kernel`, `compile` | Rules as logic on vectors; which kernel a rule gets on the chosen back end |
//! | `choice`, `cycle` | Which store holds a world with open edges; skipping the cycles of a world with any edge |
//! | `work` | Effort without a clock. Every back end must count alike, because an analysis gives up after an amount of it |
//! | `snapshot` | Copies that leave out empty space and share what has not changed |
//! | `soup_plane`, `sprint`, `population_counter` | A plane of small tiles for searches, and two other uses of it |
//! | `marks` | The marks of History and Super, as a layer beside the two-state world |

mod any_store;
mod bytes;
mod choice;
mod compile;
mod cycle;
mod editing;
mod hashlife;
mod kernel;
mod marks;
mod population_counter;
mod queries;
mod snapshot;
mod soup;
mod soup_plane;
mod sprint;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;
mod work;

use std::fmt;

use any_store::AnyStore;
use choice::{Chooser, Contents};
use compile::CompiledRule;
use cycle::CycleWatch;
use kernel::lanes::Backend;
pub(crate) use population_counter::PopulationCounter;
pub use snapshot::{PartialSnapshot, Snapshot};
pub(crate) use soup_plane::{Piece, STRIDE, SoupPlane};
pub use store::Engine;
use store::{Progress, Tuning};
pub use work::Work;

use crate::cancellation::Cancellation;
use crate::error::{Error, Result};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::pattern::{CellSet, Cells, Pattern};
use crate::rule::Rule;
use crate::topology::Topology;

/// The highest generation number, far enough from overflow that sums of two are safe.
pub const MAX_GENERATION: u64 = i64::MAX as u64;

/// How much is stepped between two looks at a cancellation.
const WORK_BETWEEN_CHECKS: Work = Work::units(1_000_000);

/// A world of cells under a rule.
///
/// On a bounded world the top-left cell is 0,0. With [`Edges::Open`] any coordinates will do.
///
/// Under a History or Super rule it keeps the marks, and [`Self::to_pattern`] includes them. Other methods speak only
/// of the live cells, unless they say otherwise.
pub struct Universe {
    store: AnyStore,
    config: Config,
    progress: Progress,
    chooser: Chooser,
    cycle: CycleWatch,
    marks: Option<Box<Universe>>,
}

/// All that it takes to make another world of the same kind.
#[derive(Clone)]
struct Config {
    topology: Topology,
    rule: CompiledRule,
    tuning: Tuning,
}

impl Universe {
    /// An empty world with open edges.
    ///
    /// # Errors
    /// If memory is short.
    pub fn open(rule: Rule) -> Result<Self> {
        Self::empty(Topology::OPEN, rule)
    }

    /// An empty world of this size. [`Edges::Open`] gives what [`Self::open`] does, whatever the size.
    ///
    /// # Errors
    /// If the size is below 1x1 or above 2^32 cells, a sphere is not square, or memory is short.
    pub fn new(size: Size, edges: Edges, rule: Rule) -> Result<Self> {
        Self::empty(Topology::new(size, edges)?, rule)
    }

    /// The world that a pattern was made for: the grid that it names, or else open edges.
    ///
    /// # Errors
    /// If its grid is too large, or memory is short.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self> {
        let topology = pattern.grid.unwrap_or(Topology::OPEN);
        Self::empty(topology, pattern.rule())?
            .starting_at(pattern.generation)
            .with_set(&pattern.cells, topology.file_origin())
    }

    /// A pattern of the cells, with the rule, grid and generation that continue this run.
    pub fn to_pattern(&self) -> Pattern {
        let topology = self.topology();
        let all = self.with_all_states();
        let cells = match all.store.tree() {
            Some(tree) => tree.compacted().unwrap_or_else(|_| tree.clone()).into(),
            None => CellSet::from(all.cells_from(topology.extent(), topology.file_origin())),
        };
        Pattern {
            grid: (topology != Topology::OPEN).then_some(topology),
            generation: self.generation(),
            ..Pattern::from_cells(cells, self.rule())
        }
    }

    /// The rule that the world follows.
    pub fn rule(&self) -> Rule {
        self.marks.as_ref().map_or(self.config.rule.rule(), |marks| marks.rule().layered())
    }

    /// What lies beyond the world's edges.
    pub fn edges(&self) -> Edges {
        self.topology().edges()
    }

    /// The size of the world, or `None` if it is unbounded in some direction.
    pub fn size(&self) -> Option<Size> {
        self.topology().size()
    }

    /// The number of the generation that the world holds.
    pub fn generation(&self) -> u64 {
        self.progress.generation
    }

    /// Sets how many threads a step may use; at first, one for each core. Results never depend on it.
    /// A step that is called from a worker of a rayon pool stays on that worker.
    pub fn set_threads(&mut self, threads: usize) {
        self.config.tuning.threads = threads.clamp(1, 256);
    }

    /// Holds the world to one `engine`, and gives HashLife a budget of so many bytes of `memory` if that is given.
    /// Results never depend on either.
    ///
    /// # Errors
    /// If the engine cannot hold the cells, or memory is short.
    pub fn with_engine(mut self, engine: Engine, memory: Option<usize>) -> Result<Self> {
        let own = self.config.tuning;
        if engine == own.engine && memory.is_none() {
            return Ok(self);
        }
        let marks = match self.marks.take() {
            Some(marks) => Some(Box::new(marks.with_engine(engine, memory)?)),
            None => None,
        };
        let tuning = Tuning { engine, memory: memory.unwrap_or(own.memory), ..own };
        let snapshot = self.snapshot()?;
        // The old store goes first, so that there are never two.
        drop(self.store);
        Ok(Self { marks, ..snapshot.restore_as(Config { tuning, ..self.config })? })
    }

    /// Advances by so many generations. With open edges, or once a bounded world repeats, the time that it takes
    /// need not grow with their number.
    ///
    /// # Errors
    /// If a cell would lie more than 2^60 from the origin, the generation would reach 2^63, the pattern outgrows
    /// the memory or its grid, or the rule would fill an unbounded world. The world then holds the last generation that
    /// it reached.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.step_within(generations, Work::UNLIMITED)?;
        Ok(())
    }

    /// Advances like [`Self::step`], but another thread can stop it within some tens of milliseconds.
    ///
    /// # Errors
    /// As for [`Self::step`], and [`Error::Cancelled`]. The world then holds the last generation that it reached.
    pub fn step_cancellable(&mut self, generations: u64, cancellation: &Cancellation) -> Result<()> {
        let mut left = generations;
        while left > 0 {
            cancellation.check()?;
            let before = self.generation();
            self.step_within(left, WORK_BETWEEN_CHECKS)?;
            left -= self.generation() - before;
        }
        Ok(())
    }

    /// Advances by at most `generations`, and stops once about `budget` is spent. Returns the work done.
    /// The world may then be no further on, but a call with the same goal goes on from there.
    ///
    /// # Errors
    /// As for [`Self::step`].
    pub fn step_within(&mut self, generations: u64, budget: Work) -> Result<Work> {
        if let Some(outcome) = self.step_marks(generations, budget) {
            return outcome;
        }
        let end = self.generation().checked_add(generations).filter(|&end| end <= MAX_GENERATION);
        let end = end.ok_or_else(|| Error::world("generations are counted only up to 2^63"))?;
        let before = self.work();
        if self.topology() != Topology::OPEN {
            self.advance_skipping_cycles(end, budget)?;
        } else if self.config.tuning.engine == Engine::Auto && self.config.may_use_tree() {
            self.advance_choosing(end, budget)?;
        } else {
            self.advance(end, budget)?;
        }
        Ok(self.work() - before)
    }

    fn advance(&mut self, end: u64, budget: Work) -> Result<()> {
        self.store.advance(&mut self.progress, end, budget, self.config.tuning)
    }

    /// An empty world of any shape.
    ///
    /// # Errors
    /// If the world has over 2^32 cells or is too long and thin to store, memory is short, or `TORUS_LIFE_BACKEND`
    /// names a back end that this CPU lacks.
    pub fn empty(topology: Topology, rule: Rule) -> Result<Self> {
        let marks = if rule.has_marks() {
            Some(Box::new(Self::empty(topology, rule.with_all_states())?))
        } else {
            None
        };
        let rule = CompiledRule::new(rule, Backend::chosen()?);
        let world = Self::with_config(Config { topology, rule, tuning: Tuning::default() }, Contents::NONE)?;
        Ok(Self { marks, ..world })
    }

    /// An empty world with this one's rule, generation and threads. The rule need not be compiled again.
    ///
    /// # Errors
    /// If the new world is too large, or memory is short.
    pub fn blank(&self, topology: Topology) -> Result<Self> {
        let marks = match &self.marks {
            Some(marks) => Some(Box::new(marks.blank(topology)?)),
            None => None,
        };
        Ok(Self { marks, ..self.blank_without_marks(topology)? })
    }

    /// A world like this one, but with just these `cells` and no marks. Its grid has a narrow margin, whereas adding
    /// the cells to a [blank](Self::blank) world would make one of nine times their area.
    pub(crate) fn holding_only(&self, cells: &Cells) -> Result<Self> {
        let contents = match cells.bounds() {
            Some(bounds) => Contents { bounds, blocks: cells.strips().len() as u64 / 16 },
            None => Contents::NONE,
        };
        Self::with_config(self.config.clone(), contents)?.with_cells(cells, Point::ORIGIN)
    }

    /// An empty world that is ready for these `contents`.
    fn with_config(config: Config, contents: Contents) -> Result<Self> {
        Ok(Self::with_store(config.new_store(contents)?, config))
    }

    fn with_store(store: AnyStore, config: Config) -> Self {
        Self {
            store,
            config,
            progress: Progress::default(),
            chooser: Chooser::default(),
            cycle: CycleWatch::default(),
            marks: None,
        }
    }

    /// Numbers the generation of a world that has not been stepped yet.
    pub fn starting_at(mut self, generation: u64) -> Self {
        self.progress.generation = generation;
        self.chooser.restart(self.progress);
        self.marks = self.marks.map(|marks| Box::new(marks.starting_at(generation)));
        self
    }

    /// Adds `cells`, moved by `offset`.
    ///
    /// # Errors
    /// If any of them would lie outside the world, or memory is short.
    pub fn with_cells(mut self, cells: &Cells, offset: Point) -> Result<Self> {
        self.check_fit(cells.bounds(), offset)?;
        self.stamp_cells(cells, offset)?;
        Ok(self)
    }

    /// Adds a [`CellSet`], moved by `offset`.
    ///
    /// # Errors
    /// If any of its cells would lie outside the world, or memory is short.
    pub fn with_set(mut self, cells: &CellSet, offset: Point) -> Result<Self> {
        self.check_fit(cells.bounds(), offset)?;
        self.stamp_set(cells, offset)?;
        Ok(self)
    }

    fn check_fit(&self, cells: Option<Rect>, offset: Point) -> Result<()> {
        let Some(bounds) = cells else { return Ok(()) };
        if self.topology().extent().encloses(bounds.moved(offset)) {
            return Ok(());
        }
        let size = bounds.size();
        let world = self.topology().description();
        let Point { x, y } = bounds.corner() + offset;
        Err(Error::world(format!("the {size} pattern at {x},{y} does not fit its world ({world})")))
    }

    /// The size of the world, and how its edges join.
    pub fn topology(&self) -> Topology {
        self.config.topology
    }

    /// The work that all steps of this world have taken. A copy starts again from zero.
    pub fn work(&self) -> Work {
        self.progress.work
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Universe({}{} at generation {})", self.rule(), self.topology(), self.generation())
    }
}
