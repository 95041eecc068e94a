//! Lessons and puzzles: what they ask, and whether an attempt does it. `docs/learning.md` describes their files.

mod attempt;
mod board;
mod file;
mod judge;
#[cfg(test)]
mod star_tests;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use torus_life::pattern::Cells;
use torus_life::text::{counted, name_key};

use crate::app::command::Command;
use crate::app::keymap::Keymap;

pub(crate) use attempt::Attempt;
pub(crate) use board::Board;
pub(crate) use judge::{Judgement, Mistake};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

/// What a step's text is wrapped to, in at most two lines.
pub(crate) const TEXT_WIDTH: usize = 78;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    #[default]
    Lesson,
    /// One step, which has a score if it has a par.
    Puzzle,
}

impl Kind {
    pub fn heading(self) -> &'static str {
        if self == Self::Lesson { "Lessons" } else { "Puzzles" }
    }
}

pub(crate) struct Lesson {
    /// The name under which progress is kept.
    pub name: String,
    pub kind: Kind,
    pub title: String,
    pub steps: Vec<Step>,
}

pub(crate) struct Step {
    pub text: String,
    pub hint: String,
    /// What is said once it is solved.
    pub done: String,
    pub board: Board,
    pub interaction: Interaction,
    pub goal: Goal,
    /// The generation at which, or by which, the goal is to be met.
    pub generations: u64,
    /// The most cells that may be changed.
    pub budget: Option<usize>,
    /// How many live cells there must be at the start.
    pub population: Option<u64>,
    /// Whether the live cells must all touch at the start.
    pub is_connected: bool,
    pub shows_numbers: bool,
    /// The score to aim for in a puzzle.
    pub par: Option<Score>,
    pub solution: Attempt,
}

/// The one thing to do.
pub(crate) enum Interaction {
    /// Toggle cells.
    Draw,
    /// Point out cells, which stay as they are.
    Mark,
    /// Put this down somewhere, turned as needed.
    Place(Cells),
    /// Choose the numbers of neighbours with which a cell is born.
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The ringed cells, and no others, are toggled.
    Toggle,
    /// The ringed cells are alive after the step's generations.
    Alive,
    /// The ringed cells are dead after the step's generations.
    Dead,
    /// Exactly these cells are marked.
    Mark(Marked),
    /// The marks are on an object of this name.
    Find(String),
    /// The pattern is a still life from the start.
    StillLife,
    /// The pattern is an oscillator from the start.
    Oscillator,
    /// The pattern is a spaceship from the start.
    Spaceship,
    /// It ends as exactly these objects; as nothing, if there are none.
    Becomes(Vec<String>),
    /// It ends by repeating in place with this period.
    Repeats(u64),
    /// It does not settle for so many generations.
    Lasts,
    /// It turns into two copies of itself.
    Doubles,
    /// For each setting of the inputs, whether something reaches a ringed cell.
    Gate(Vec<bool>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marked {
    /// The neighbours of the ringed cell.
    Neighbours,
    LiveNeighbours,
    Dying,
    Born,
    /// All that are alive in the next generation.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    /// The cells that were changed. Fewer are better.
    Cells(u64),
    /// The generations until the goal is met. Fewer are better.
    Generations(u64),
    /// The generations until the pattern settles. More are better.
    Lifespan(u64),
}

impl Score {
    pub fn value(self) -> u64 {
        let (Self::Cells(value) | Self::Generations(value) | Self::Lifespan(value)) = self;
        value
    }

    /// A score of the same kind.
    pub fn with_value(self, value: u64) -> Self {
        match self {
            Self::Cells(_) => Self::Cells(value),
            Self::Generations(_) => Self::Generations(value),
            Self::Lifespan(_) => Self::Lifespan(value),
        }
    }

    pub fn beats(self, other: Self) -> bool {
        if let Self::Lifespan(own) = self { own > other.value() } else { self.value() < other.value() }
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let unit = if matches!(self, Self::Cells(_)) { "cell" } else { "generation" };
        f.write_str(&counted(self.value(), unit))
    }
}

/// The lessons and then the puzzles, each in order. A file is named like `03-who-dies.toml`.
pub(crate) fn built_in() -> &'static [Arc<Lesson>] {
    static ALL: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let mut files: Vec<_> = FILES.dirs().flat_map(Dir::files).collect();
        files.sort_by_key(|file| file.path());
        let read = |file: &&include_dir::File| {
            let (_, name) = file.path().file_stem()?.to_str()?.split_once('-')?;
            Lesson::parse(name, file.contents_utf8()?).ok().map(Arc::new)
        };
        files.iter().filter_map(read).collect()
    });
    &ALL
}

pub(crate) fn find(name: &str) -> Option<&'static Arc<Lesson>> {
    built_in()
        .iter()
        .find(|lesson| [&lesson.name, &lesson.title].iter().any(|own| name_key(own) == name_key(name)))
}

/// Replaces each name of a command in braces, such as `{play-pause}`, with the `label` of its key. The error is a
/// name that is no command's.
pub(crate) fn with_keys(
    text: &str,
    keymap: &Keymap,
    label: impl Fn(Command) -> String,
) -> Result<String, String> {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once('{')
        && let Some((name, after)) = inside.split_once('}')
    {
        filled += before;
        filled += &label(keymap.named(name).ok_or(name)?);
        rest = after;
    }
    Ok(filled + rest)
}
