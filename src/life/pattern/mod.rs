//! A pattern: cells, and what a file says about them.

pub(crate) mod block;
mod cells;
mod gather;
pub mod octet;
pub(crate) mod quadtree;
mod set;

use std::borrow::Cow;

pub use cells::{ALIVE, Cells, DEAD, State, Strip, check_memory, set_bits};
pub(crate) use cells::{CellsBuilder, low_bits, points_of_picture};
pub(crate) use gather::{CellGatherer, is_listable, too_many_cells};
pub use quadtree::Quadtree;
pub use set::CellSet;
pub(crate) use set::MAX_STRIPS;

use rayon::iter::Either;

use crate::error::{Error, Result};
use crate::geometry::{Edges, Point, Rect, Transform};
use crate::rule::Rule;
use crate::topology::Topology;

/// A finite set of cells with a name, comments and a rule, apart from any world.
///
/// Coordinates are those of pattern files: where a pattern names a bounded grid, 0,0 is the grid's middle.
///
/// The marks of a History or Super rule are kept, and written to RLE and macrocell. All else speaks of the live cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// Its cells, with any marks of a History or Super rule.
    pub cells: CellSet,
    /// The rule that its file names, if any.
    pub rule: Option<Rule>,
    /// The bounded world that its file names, if any.
    pub grid: Option<Topology>,
    /// The generation at which it was saved.
    pub generation: u64,
    /// Its name, author and comments.
    pub notes: Notes,
    /// What was doubtful about its file.
    pub warnings: Vec<String>,
    /// What else its file held.
    pub unread: Unread,
    /// Which of its file's patterns it is, if that has several.
    pub among: Option<Among>,
}

/// One of the patterns of a post or an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Among {
    /// Its place, counted from 1.
    pub number: usize,
    /// How many there are.
    pub count: usize,
}

impl Among {
    /// The warning that the first gets, unless it was asked for by its number.
    pub fn warning(self) -> String {
        format!(
            "it holds {} patterns, and only the first was read; add #2 to its name for the second",
            self.count
        )
    }
}

/// What a pattern's text held besides the pattern, and would lose if that were written over it. The greater the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unread {
    /// The pattern was all of the file.
    #[default]
    Nothing,
    /// There was other text around it.
    Prose,
    /// There were further patterns.
    Patterns,
}

/// The words that go with a pattern. Each is one printable line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who made or found it.
    pub author: Option<String>,
    /// Anything else that is said of it. That may include a [script](crate::viewer_script) with labels.
    pub comments: Vec<String>,
}

impl Pattern {
    /// A pattern of Life with a live cell at each of the `points`.
    ///
    /// # Errors
    /// If a point lies more than 2^60 from the origin.
    pub fn from_points(points: impl IntoIterator<Item = Point>) -> Result<Self> {
        let mut cells = CellsBuilder::default();
        for point in points {
            if !point.is_in_range() {
                return Err(quadtree::too_far());
            }
            cells.add_word(point, 1, ALIVE);
        }
        Ok(Self::from_cells(cells.finish(), Rule::default()))
    }

    /// The same pattern, turned or flipped. Its box keeps its top left; on a bounded grid, the grid turns with it.
    ///
    /// # Errors
    /// If its grid has twisted or shifted edges or an unbounded side, or memory is short.
    pub fn transformed(mut self, transform: Transform) -> Result<Self> {
        let area = self.cells.bounds().unwrap_or_default();
        let turned_corner = transform.apply_to_rect(Rect::of_size(area.size())).corner();
        self.notes.move_labels(|at| transform.apply(at) - turned_corner);
        let Some(grid) = self.grid else {
            let offset = area.corner() - transform.apply_to_rect(area).corner();
            return Ok(Self { cells: self.cells.transformed(transform)?.moved(offset)?, ..self });
        };
        let size = match grid.size() {
            Some(size) if grid.is_plain_torus() || grid.edges() == Edges::Plane => size,
            _ => {
                let cause = "only a pattern on open edges, a plane or a plain torus can be turned or flipped";
                return Err(Error::pattern(cause));
            }
        };
        let turned_area = transform.apply_to_rect(Rect::new(Point::ORIGIN - grid.file_origin(), size));
        let turned_grid = Topology::new(turned_area.size(), grid.edges())?;
        let offset = Point::ORIGIN - turned_grid.file_origin() - turned_area.corner();
        Ok(Self { cells: self.cells.transformed(transform)?.moved(offset)?, grid: Some(turned_grid), ..self })
    }

    /// The name that its file gave it.
    pub fn name(&self) -> Option<&str> {
        self.notes.name.as_deref()
    }

    /// Who made or found it, according to its file.
    pub fn author(&self) -> Option<&str> {
        self.notes.author.as_deref()
    }

    /// The comment lines of its file.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.comments.iter().map(String::as_str)
    }

    /// What was doubtful about its file, though not doubtful enough to refuse it.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// The rule that it runs under: Life, unless it names another.
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }

    /// The generation at which it was saved.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of cells that are alive or dying. A regular pattern can have more than 2^64.
    pub fn population(&self) -> u128 {
        self.live_cells().population()
    }

    /// The smallest rectangle around its cells; `None` if it has none.
    pub fn bounds(&self) -> Option<Rect> {
        self.live_cells().bounds()
    }

    /// Each cell that is not dead, with its state: 1 is alive, and the rule says what higher ones are.
    pub fn cells(&self) -> impl Iterator<Item = (Point, u8)> {
        match self.live_cells() {
            Cow::Borrowed(cells) => Either::Left(cells.iter()),
            Cow::Owned(cells) => Either::Right(cells.into_cells()),
        }
    }

    /// Its cells without their marks. If there is no memory to leave the marks out, they stay.
    pub(crate) fn live_cells(&self) -> Cow<'_, CellSet> {
        if self.rule().has_marks()
            && let Ok(live) = self.cells.odd_cells()
        {
            return Cow::Owned(live);
        }
        Cow::Borrowed(&self.cells)
    }

    /// A pattern with these cells under `rule`, and no notes.
    pub fn from_cells(cells: impl Into<CellSet>, rule: Rule) -> Self {
        Self { cells: cells.into(), rule: Some(rule), ..Self::default() }
    }

    #[cfg(test)]
    pub(crate) fn flat(&self) -> Cells {
        self.cells.strips().unwrap().into_owned()
    }

    /// Its cells as a world under `rule` takes them: without their marks, unless that has the same kind or more.
    pub fn cells_under(&self, rule: Rule) -> Cow<'_, CellSet> {
        if rule.keeps_marks_of(self.rule()) { Cow::Borrowed(&self.cells) } else { self.live_cells() }
    }

    /// The same pattern under another rule.
    ///
    /// # Errors
    /// If `rule` lacks the state of a cell.
    pub fn under(&self, rule: Rule) -> Result<Cow<'_, Self>> {
        if self.rule == Some(rule) {
            return Ok(Cow::Borrowed(self));
        }
        let cells = self.checked_cells_under(rule)?.into_owned();
        let notes = self.notes.clone();
        let warnings = self.warnings.clone();
        Ok(Cow::Owned(Self { cells, rule: Some(rule), notes, warnings, ..*self }))
    }

    /// Like [`Self::cells_under`], but it is an error if `rule` lacks the state of a cell.
    pub fn checked_cells_under(&self, rule: Rule) -> Result<Cow<'_, CellSet>> {
        let cells = self.cells_under(rule);
        if self.rule != Some(rule) {
            let state = cells.highest_state();
            if u16::from(state) >= rule.with_all_states().states() {
                return Err(Error::pattern(format!(
                    "it has cells in state {state}, which rule {rule} lacks"
                )));
            }
        }
        Ok(cells)
    }

    /// The rule with its grid suffix, as a file carries it.
    pub fn rule_text(&self) -> String {
        format!("{}{}", self.rule(), self.grid.unwrap_or(Topology::OPEN))
    }
}
