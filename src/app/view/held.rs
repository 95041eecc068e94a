//! A pattern that is held under the cursor, to be stamped.

use std::sync::Arc;

use torus_life::analysis::Motion;
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect, Transform};
use torus_life::pattern::{CellSet, Cells, DEAD};
use torus_life::topology::Topology;

/// A larger pattern is not run to see whether it repeats.
const MAX_EXAMINED_POPULATION: u128 = 2000;

/// What stamping does to the cells that are there.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PasteMode {
    /// The cells that are there stay.
    #[default]
    Or,
    /// Cells under a cell of the pattern die.
    Xor,
    /// All cells in the pattern's box die.
    Copy,
}

impl PasteMode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "OR",
            Self::Xor => "XOR",
            Self::Copy => "copy",
        }
    }
}

#[derive(Clone)]
pub(crate) struct HeldPattern {
    pub name: String,
    /// The cells, with the middle of their box at `-offset`.
    pub cells: Arc<CellSet>,
    /// The shift that takes the middle of the cells' box to the origin.
    pub offset: Point,
    /// The box of the cells after the shift by `offset`.
    pub bounds: Rect,
    /// The cells that stamping it clears, if it is a selection that is being moved.
    pub source: Option<Rect>,
    /// Where the cursor was when it was taken up.
    pub start: Point,
    /// How it repeats by itself, if it is known to.
    pub motion: Option<Motion>,
    /// The generations that it has been advanced by.
    pub age: i64,
    /// What it was a phase ago, if it does not repeat, and how far the cursor has moved since.
    earlier: Option<(Arc<HeldPattern>, Point)>,
}

/// Under a rule that alternates, only every second generation can stand in the same world.
fn phase_length(world: &Universe) -> u64 {
    if world.rule().alternates() { 2 } else { 1 }
}

impl HeldPattern {
    /// `world` gives the rule.
    pub fn new(
        name: &str,
        cells: CellSet,
        source: Option<Rect>,
        start: Point,
        world: &Universe,
    ) -> Result<Self> {
        let blank = Self {
            name: name.into(),
            cells: Arc::default(),
            offset: Point::ORIGIN,
            bounds: Rect::default(),
            source,
            start,
            motion: None,
            age: 0,
            earlier: None,
        };
        blank.with_cells(cells, world)
    }

    /// Another shape, held in the same way.
    pub fn with_cells(&self, cells: CellSet, world: &Universe) -> Result<Self> {
        let mut held = self.with_phase(cells);
        held.motion = if held.cells.population() <= MAX_EXAMINED_POPULATION {
            held.alone(world)?.motion_as_a_whole(None)?
        } else {
            None
        };
        Ok(held)
    }

    fn with_phase(&self, cells: CellSet) -> Self {
        let bounds = cells.bounds().unwrap_or_default();
        let offset = Point::ORIGIN - bounds.centre();
        Self { cells: Arc::new(cells), offset, bounds: bounds.moved(offset), earlier: None, ..self.clone() }
    }

    fn alone(&self, world: &Universe) -> Result<Universe> {
        world.blank(Topology::OPEN)?.with_set(&self.cells, self.offset)
    }

    pub fn transformed(&self, transform: Transform, world: &Universe) -> Result<Self> {
        self.with_cells(self.cells.transformed(transform)?, world)
    }

    /// What it becomes by itself, and how far its middle moves; `None` if it dies out.
    fn after(&self, generations: u64, world: &Universe) -> Result<Option<(Self, Point)>> {
        let mut alone = self.alone(world)?;
        alone.step(generations)?;
        let cells = alone.extract(Topology::OPEN.extent())?;
        Ok(cells.bounds().map(|bounds| (self.with_phase(cells), bounds.centre())))
    }

    pub fn next_phase(&self, world: &Universe) -> Result<Option<(Self, Point)>> {
        let age = self.age + phase_length(world) as i64;
        let Some((next, moved)) = self.after(phase_length(world), world)? else { return Ok(None) };
        let earlier = if self.motion.is_none() { Some((Arc::new(self.clone()), moved)) } else { None };
        Ok(Some((Self { age, earlier, ..next }, moved)))
    }

    /// `None` unless it repeats, or was seen in that phase.
    pub fn previous_phase(&self, world: &Universe) -> Result<Option<(Self, Point)>> {
        let Some(motion) = self.motion else {
            return Ok(self.earlier.as_ref().map(|(earlier, moved)| {
                (Self { source: self.source, ..(**earlier).clone() }, Point::ORIGIN - *moved)
            }));
        };
        let age = self.age - phase_length(world) as i64;
        let almost_a_period_on = self.after(motion.period - phase_length(world), world)?;
        Ok(almost_a_period_on.map(|(previous, moved)| (Self { age, ..previous }, moved - motion.shift)))
    }

    /// Its cells with the cursor `at` a place.
    pub fn cells_at(&self, at: Point) -> Result<Cells> {
        Ok(self.cells.strips()?.moved(at + self.offset))
    }

    /// Does to `world` what a click `at` a place would.
    pub fn stamp(&self, world: &mut Universe, at: Point, mode: PasteMode) -> Result<()> {
        if let Some(source) = self.source {
            world.clear_folded(source)?;
        }
        if mode == PasteMode::Copy {
            world.clear_folded(self.bounds.moved(at))?;
        }
        let hit: Vec<_> = match mode {
            PasteMode::Xor => {
                let is_there = |&(cell, state): &_| world.with_all_states().get_folded(cell) == state;
                self.cells_at(at)?.iter().filter(is_there).map(|(cell, _)| cell).collect()
            }
            PasteMode::Or | PasteMode::Copy => Vec::new(),
        };
        world.stamp_set(&self.cells, at + self.offset)?;
        let topology = world.topology();
        for cell in hit.into_iter().filter_map(|cell| topology.fold(cell)) {
            world.set(cell, DEAD)?;
        }
        Ok(())
    }

    /// The area that it will leave empty, if it is being moved.
    pub fn source(&self) -> Option<Rect> {
        self.source
    }

    /// For a spaceship: a number that is the same all along its course, and differs by one for each cell sideways.
    pub fn lane(&self, at: Point, world: &Universe) -> Option<i128> {
        const MAX_PERIOD: u64 = 64;
        let motion = self.motion.filter(|motion| motion.moves() && motion.period <= MAX_PERIOD)?;
        let heading = motion.heading();
        let mut alone = self.alone(world).ok()?;
        let mut lane = i128::MAX;
        // Opposite headings share their numbers.
        let sign = if (heading.y, -heading.x) > (0, 0) { 1 } else { -1 };
        let across = |cell: Point| {
            sign * (i128::from(cell.x) * i128::from(heading.y) - i128::from(cell.y) * i128::from(heading.x))
        };
        for _ in 0..motion.period {
            lane = alone.cells().points().map(across).fold(lane, i128::min);
            alone.step(1).ok()?;
        }
        Some(lane + across(at))
    }
}
