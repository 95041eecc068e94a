//! A pattern under construction, which every reader fills. The limits on cells and comments are kept here.

use std::io::{self, Write};

use super::library::RuleLibrary;
use super::limits::{self, MAX_COMMENT_BYTES, MAX_COMMENT_LINES};
use crate::engine::MAX_GENERATION;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::{CellGatherer, CellSet, DEAD, Notes, Pattern, Quadtree, State, Unread};
use crate::rule::RuleSpec;
use crate::text::{excerpt, printable, strip_prefix_ignore_case};
use crate::topology::Topology;

pub(super) const SECOND_PATTERN: &str = "the text holds a second pattern, and only the first was read";

/// How the comment starts that a world gets when it is kept.
const KEEPING_MARK: &str = "torus-life resume ";
const MAX_MARK_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct PatternBuilder<'a> {
    library: Option<&'a RuleLibrary>,
    cells: CellGatherer,
    /// The rule is not known yet, and the states are checked later.
    takes_every_state: bool,
    spec: Option<RuleSpec>,
    generation: u64,
    notes: Notes,
    comment_lines: usize,
    comment_bytes: usize,
    warnings: Vec<String>,
    pub unread: Unread,
}

impl<'a> PatternBuilder<'a> {
    pub fn new(library: &'a RuleLibrary) -> Self {
        Self { library: Some(library), ..Self::default() }
    }

    pub fn with_every_state() -> Self {
        Self { takes_every_state: true, ..Self::default() }
    }

    pub fn set_rule(&mut self, text: &str) -> Result<()> {
        let spec = match self.library {
            Some(library) => library.parse(text)?,
            None => RuleSpec::parse(text)?,
        };
        self.spec = Some(spec);
        if let Some(warning) = spec.warning {
            self.warn(warning);
        }
        Ok(())
    }

    pub fn has_rule(&self) -> bool {
        self.spec.is_some()
    }

    pub fn has_rule_file(&self) -> bool {
        self.spec.is_some_and(|spec| spec.rule.file().is_some())
    }

    pub fn grid(&self) -> Option<Topology> {
        self.spec?.grid
    }

    /// How many states the file may use.
    pub fn states(&self) -> u32 {
        if self.takes_every_state {
            return u32::from(State::MAX) + 1;
        }
        self.spec.map_or(2, |spec| spec.rule.with_all_states().states()).into()
    }

    pub fn set_generation(&mut self, digits: &str) -> Result<()> {
        match digits.trim().replace(',', "").parse() {
            Ok(generation) if generation <= MAX_GENERATION => {
                self.generation = generation;
                Ok(())
            }
            _ => Err(Error::pattern(format!("generation '{}' is not a number below 2^63", excerpt(digits)))),
        }
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.into());
        }
    }

    /// Notes that the text goes on with another pattern, which is not read.
    pub fn skip_second_pattern(&mut self) {
        self.warn(SECOND_PATTERN);
        self.unread = Unread::Patterns;
    }

    /// Takes a `#` line of RLE or macrocell, without the `#`: a name, an author or a comment.
    pub fn tagged_note(&mut self, line: &str) -> Result<()> {
        match line.split_at_checked(1).filter(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t'])) {
            Some(("N" | "n", name)) if self.notes.name.is_none() => {
                self.notes.name = self.checked_note(name.trim_start())?
            }
            Some(("O" | "o", author)) if self.notes.author.is_none() => {
                self.notes.author = self.checked_note(author.trim_start())?
            }
            Some(("C" | "c" | "D" | "N" | "O", comment)) => self.comment(comment)?,
            _ => self.comment(line)?,
        }
        Ok(())
    }

    /// Takes a comment of a format in which `Name:` and `Author:` are comments too.
    pub fn labelled_note(&mut self, text: &str) -> Result<()> {
        let name = strip_prefix_ignore_case(text.trim_start(), "Name:");
        let author = strip_prefix_ignore_case(text.trim_start(), "Author:");
        match (name, author) {
            (Some(name), _) if self.notes.name.is_none() => {
                self.notes.name = self.checked_note(name.trim_start())?
            }
            (_, Some(author)) if self.notes.author.is_none() => {
                self.notes.author = self.checked_note(author.trim_start())?
            }
            _ => self.comment(text)?,
        }
        Ok(())
    }

    pub fn comment(&mut self, text: &str) -> Result<()> {
        let text = text.strip_prefix(' ').unwrap_or(text);
        // The mark does not count, or a world with all the comments that it may have could not be kept.
        if self.notes.comments.is_empty() && text.starts_with(KEEPING_MARK) && text.len() <= MAX_MARK_BYTES {
            self.notes.comments.push(printable(text.trim_end()));
            return Ok(());
        }
        self.comment_lines += 1;
        let comment = self.checked_note(text)?;
        self.notes.comments.push(comment.unwrap_or_default());
        Ok(())
    }

    /// Makes a note printable and counts it against the limits. An empty one is `None`.
    fn checked_note(&mut self, text: &str) -> Result<Option<String>> {
        if text.len() > MAX_COMMENT_BYTES {
            return Err(limits::too_many_comments());
        }
        // What counts is what would be written again.
        let text = printable(text.trim_end());
        self.comment_bytes += text.len();
        if self.comment_bytes > MAX_COMMENT_BYTES || self.comment_lines > MAX_COMMENT_LINES {
            return Err(limits::too_many_comments());
        }
        Ok(if text.is_empty() { None } else { Some(text) })
    }

    /// The state with this number, if the rule has it.
    pub fn state(&self, number: u32) -> Option<State> {
        (number < self.states()).then_some(number as State)
    }

    /// Adds the cells of `bits`, whose bit 0 is at `start`.
    #[inline]
    pub fn add_word(&mut self, start: Point, bits: u64, state: State) -> Result<()> {
        if bits != 0 {
            check_reach(start, i64::from(64 - bits.leading_zeros()))?;
            self.cells.add_word(start, bits, state)?;
        }
        Ok(())
    }

    #[inline]
    pub fn add_run(&mut self, start: Point, length: i64, state: State) -> Result<()> {
        if state != DEAD {
            check_reach(start, length)?;
            self.cells.add_run(start, length, state)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Pattern> {
        self.finish_moved(|_| Point::ORIGIN)
    }

    /// Moves the cells by what `offset` makes of their box, and checks that they lie on their grid.
    pub fn finish_moved(mut self, offset: impl FnOnce(Rect) -> Point) -> Result<Pattern> {
        let mut cells = std::mem::take(&mut self.cells).finish()?;
        if let Some(bounds) = cells.bounds() {
            let offset = offset(bounds);
            check_grid(self.grid(), bounds.moved(offset))?;
            if offset != Point::ORIGIN {
                cells = cells.moved(offset)?;
            }
        }
        Ok(self.into_pattern(cells))
    }

    /// Finishes the pattern with cells that the reader has gathered itself.
    pub fn finish_with(self, tree: Quadtree) -> Result<Pattern> {
        if let Some(bounds) = tree.bounds() {
            check_grid(self.grid(), bounds)?;
        }
        Ok(self.into_pattern(tree.into()))
    }

    fn into_pattern(self, cells: CellSet) -> Pattern {
        let grid = self.grid();
        let rule = self.spec.map(|spec| spec.rule);
        let Self { generation, notes, warnings, unread, .. } = self;
        Pattern { cells, rule, grid, generation, notes, warnings, unread, among: None }
    }
}

#[inline]
fn check_reach(start: Point, length: i64) -> Result<()> {
    let last = Point::new(start.x.saturating_add((length - 1).max(0)), 0);
    if start.is_in_range() && last.is_in_range() { Ok(()) } else { Err(limits::too_far()) }
}

/// Refuses `cells`, in the coordinates of a file, that are not all on their grid.
pub(super) fn check_grid(grid: Option<Topology>, cells: Rect) -> Result<()> {
    let world = grid.unwrap_or(Topology::OPEN);
    if world.extent().encloses(cells.moved(world.file_origin())) {
        return Ok(());
    }
    let problem =
        if world.extent().size().holds(cells.size()) { "lies partly outside" } else { "does not fit" };
    Err(Error::pattern(format!("the {} pattern {problem} its grid ({})", cells.size(), world.description())))
}

/// How a format starts the lines for the name, the author and each comment.
pub(super) struct NotePrefixes {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl NotePrefixes {
    /// The tags of RLE and macrocell.
    pub const TAGGED: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub fn write(&self, notes: &Notes, output: &mut impl Write) -> io::Result<()> {
        let mut write_line = |prefix: &str, text: &str| {
            let line = format!("{prefix}{}", printable(text));
            writeln!(output, "{}", line.trim_end())
        };
        if let Some(name) = &notes.name {
            write_line(self.name, name)?;
        }
        if let Some(author) = &notes.author {
            write_line(self.author, author)?;
        }
        for comment in &notes.comments {
            write_line(self.comment, comment)?;
        }
        Ok(())
    }
}
