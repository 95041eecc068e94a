//! Which world a pattern gets, and where it goes in it.

use std::sync::Arc;

use torus_life::analysis;
use torus_life::catalog::Entry;
use torus_life::engine::{Engine, Universe, Work};
use torus_life::error::Result;
use torus_life::geometry::{Edges, Point, Rect, Size, Symmetry};
use torus_life::pattern::{Notes, Pattern};
use torus_life::rule::RuleSpec;
use torus_life::topology::Topology;

use crate::storage::Provenance;

pub(crate) const DEFAULT_DENSITY: f64 = 0.3;
/// HashLife's least budget. With less it would forget so much that a long run might never end.
const MIN_MEMORY: usize = 4 << 20;
/// A built-in pattern fits a torus only with this much room on each side, or it would run into itself.
const FIT_MARGIN: i64 = 1;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Random(Soup),
    Empty,
    BuiltIn(&'static Entry),
    Loaded(Arc<Pattern>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Soup {
    pub seed: u64,
    pub density: f64,
    pub symmetry: Symmetry,
}

impl Soup {
    pub fn new(seed: u64, density: f64) -> Self {
        Self { seed, density, symmetry: Symmetry::NONE }
    }

    /// Tries the seeds from its own on, for one that stays lively. Under a rule where none does, it is the one that
    /// lasted longest.
    pub fn liveliest(self, options: &WorldOptions, default_world: DefaultWorld) -> Result<Self> {
        /// Two minutes at the usual speed.
        const GENERATIONS: u64 = 1200;
        const GENERATIONS_PER_LOOK: u64 = 100;
        /// A lively soup changes at least this many cells, which is more than three gliders do.
        const MIN_TURNOVER: u64 = 36;
        /// Some sixty milliseconds. In a small window one soup of Life in two hundred lasts, and this tries a thousand.
        const MAX_WORK: Work = Work::units(2_000_000);
        /// A look copies the world, which costs as much as stepping it this many times.
        const LOOK_COST: u64 = 60;
        /// Under most rules a larger soup lasts anyway, and trying would delay it.
        const MAX_AREA: i64 = 1 << 15;

        let (_, size) =
            Source::Random(self).topology_and_area(&Pattern::default(), options, default_world)?;
        if size.area() > MAX_AREA {
            return Ok(self);
        }
        let empty = Source::Random(Self { density: 0.0, ..self }).build(options, default_world)?;
        // Other kinds of soup mostly last at the first try, or never.
        let is_plain_life = empty.rule().is_life() && self.symmetry == Symmetry::NONE;
        let budget = if is_plain_life { MAX_WORK } else { MAX_WORK / 4 };

        let mut best = self;
        let mut best_lifespan = 0;
        let mut work = Work::ZERO;
        let mut soup = self;
        while work < budget && best_lifespan < GENERATIONS {
            let mut world = empty.blank(empty.topology())?;
            soup.fill(&mut world, size)?;
            while world.generation() < GENERATIONS && work < budget {
                let stepping = world.step_within(GENERATIONS_PER_LOOK, MAX_WORK)?;
                work += stepping + (stepping / GENERATIONS_PER_LOOK + Work::units(2)) * LOOK_COST;
                if analysis::turnover(&world)?.is_some_and(|turnover| turnover < MIN_TURNOVER) {
                    break;
                }
                if world.generation() > best_lifespan {
                    if analysis::has_settled(&world)? {
                        work += stepping * 5;
                        break;
                    }
                    best = soup;
                    best_lifespan = world.generation();
                }
            }
            soup.seed = soup.seed.wrapping_add(1);
        }
        Ok(best)
    }

    fn fill(self, world: &mut Universe, size: Size) -> Result<()> {
        world.fill_random(Rect::of_size(size), self.density, self.seed)?;
        world.symmetrize(Rect::of_size(size), self.symmetry)
    }
}

/// What the user asked for. It wins over what the pattern says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WorldOptions {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub rule: Option<RuleSpec>,
    pub at: Option<Point>,
    pub threads: Option<usize>,
    pub engine: Engine,
    pub memory: Option<usize>,
}

impl WorldOptions {
    /// The size that `--size` or the suffix of `--rule` gives the world.
    pub fn fixed_size(&self) -> Option<Size> {
        self.size.or(self.rule.and_then(|spec| spec.grid?.size()))
    }
}

/// The torus to use when nothing names one.
#[derive(Clone, Copy)]
pub(crate) struct DefaultWorld {
    pub size: Size,
    /// Whether built-in patterns that fit get it too, or open edges.
    pub is_for_built_ins: bool,
}

impl DefaultWorld {
    /// A torus for soups, and for built-in patterns that fit.
    pub const fn torus(size: Size) -> Self {
        Self { size, is_for_built_ins: true }
    }
}

impl Source {
    pub fn pattern(&self) -> Option<&Pattern> {
        match self {
            Self::BuiltIn(entry) => Some(&entry.pattern),
            Self::Loaded(pattern) => Some(pattern),
            Self::Random(_) | Self::Empty => None,
        }
    }

    pub fn first_comment(&self) -> Option<&str> {
        let Self::Loaded(pattern) = self else { return None };
        first_comment_of(pattern)
    }

    pub fn provenance(&self) -> Provenance {
        match self.pattern() {
            Some(pattern) => Provenance::of_pattern(pattern),
            None if matches!(self, Self::Random(_)) => {
                let notes = Notes { name: Some("Soup".into()), ..Notes::default() };
                Provenance { notes: Arc::new(notes), ..Provenance::default() }
            }
            None => Provenance::default(),
        }
    }

    pub fn build(&self, options: &WorldOptions, default_world: DefaultWorld) -> Result<Universe> {
        let nothing = Pattern::default();
        let pattern = self.pattern().unwrap_or(&nothing);
        let (topology, size) = self.topology_and_area(pattern, options, default_world)?;
        let rule = options.rule.map_or(pattern.rule(), |spec| spec.rule);
        let topology = rule.widen(topology)?;
        let size = topology.size().unwrap_or(size);
        let cells = pattern.checked_cells_under(rule)?;

        let mut world = Universe::empty(topology, rule)?
            .with_engine(options.engine, options.memory.map(|bytes| bytes.max(MIN_MEMORY)))?
            .starting_at(pattern.generation);
        if let Some(threads) = options.threads {
            world.set_threads(threads);
        }
        if let Self::Random(soup) = self {
            soup.fill(&mut world, size)?;
        }

        let bounds = cells.bounds().unwrap_or_default();
        // A pattern stays where its file has it, if the world is the one that it was saved in or one of that size.
        let keeps_place = match pattern.grid {
            Some(own) => {
                options.size.is_none_or(|size| own.size() == Some(size))
                    && grid_size(own, size) == size
                    && (own == topology || own.size().is_some())
            }
            None => topology == Topology::OPEN && options.size.is_none(),
        };
        let offset = match options.at {
            Some(corner) => corner - bounds.corner(),
            None if keeps_place => pattern.grid.unwrap_or(Topology::OPEN).file_origin(),
            None => Rect::of_size(size).centred(bounds.size()).corner() - bounds.corner(),
        };
        world.with_set(&cells, offset)
    }

    /// The shape of the world, and the size of the area in which a pattern is centred or a soup is made.
    fn topology_and_area(
        &self,
        pattern: &Pattern,
        options: &WorldOptions,
        default_world: DefaultWorld,
    ) -> Result<(Topology, Size)> {
        let needed = pattern.cells.bounds().unwrap_or_default().padded(FIT_MARGIN).size();
        let large_enough = match self.pattern() {
            Some(_) => Size::new(
                default_world.size.width.max(needed.width),
                default_world.size.height.max(needed.height),
            ),
            None if matches!(self, Self::Random(soup) if soup.symmetry.needs_square()) => {
                squared(default_world.size, false)
            }
            None => default_world.size,
        };
        let named = options.rule.and_then(|spec| spec.grid).or(pattern.grid);
        let size = options.size.unwrap_or(named.map_or(large_enough, |grid| grid_size(grid, large_enough)));

        let edges = if let Some(edges) = options.edges {
            edges
        } else if options.size.is_some() {
            Edges::Torus
        } else if let Some(grid) = named {
            return Ok((grid, size));
        } else if self.gets_torus(default_world) {
            Edges::Torus
        } else {
            Edges::Open
        };
        let size = match edges {
            Edges::Open if options.size.is_none() => return Ok((Topology::OPEN, size)),
            Edges::Sphere if options.size.is_none() => squared(size, self.pattern().is_some()),
            _ => size,
        };
        Ok((Topology::new(size, edges)?, size))
    }

    /// Whether it goes on the default torus, and not between open edges, when nothing names a world.
    fn gets_torus(&self, default_world: DefaultWorld) -> bool {
        match self {
            Self::Random(_) | Self::Empty => true,
            Self::BuiltIn(entry) => default_world.is_for_built_ins && fits(entry, default_world.size),
            Self::Loaded(_) => false,
        }
    }
}

/// What a file first says of its pattern in words, and not by a link or a script.
pub(crate) fn first_comment_of(pattern: &Pattern) -> Option<&str> {
    let is_prose = |comment: &&str| {
        let is_link = !comment.contains(' ') && (comment.contains("://") || comment.starts_with("www."));
        comment.contains(char::is_alphabetic) && !is_link && !comment.starts_with("[[")
    };
    pattern.comments().map(str::trim).find(is_prose)
}

/// The size of `grid`, with an unbounded side taken from `otherwise`.
fn grid_size(grid: Topology, otherwise: Size) -> Size {
    Size::new(grid.width().unwrap_or(otherwise.width), grid.height().unwrap_or(otherwise.height))
}

/// A square around `size`, or within it.
pub(crate) fn squared(size: Size, around: bool) -> Size {
    let side = if around { size.width.max(size.height) } else { size.width.min(size.height) };
    Size::new(side, side)
}

/// Whether the entry repeats, and has room in every phase.
fn fits(entry: &Entry, size: Size) -> bool {
    entry.is_periodic()
        && largest_phase(entry)
            .is_some_and(|largest| size.holds(Rect::of_size(largest).padded(FIT_MARGIN).size()))
}

/// The greatest width and height that an entry has during one period.
pub(crate) fn largest_phase(entry: &Entry) -> Option<Size> {
    let mut world = Universe::from_pattern(&entry.pattern).ok()?;
    let mut largest = Size::default();
    for _ in 0..entry.number("period").unwrap_or(1) {
        let bounds = world.bounds()?;
        largest = Size::new(largest.width.max(bounds.width), largest.height.max(bounds.height));
        world.step(1).ok()?;
    }
    Some(largest)
}
