//! Where a world came from, and when that stops being true of it.

use std::sync::Arc;

use torus_life::catalog;
use torus_life::engine::{Snapshot, Universe};
use torus_life::geometry::Point;
use torus_life::pattern::{Notes, Pattern};
use torus_life::viewer_script::Script;

#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub notes: Arc<Notes>,
    pub origin: Origin,
    /// Tells this pattern from the others in a history, through edits and resets. A file is saved for one of them.
    pub pattern_id: u64,
    pub ending: Option<Ending>,
    /// The cell that the labels in the notes are counted from. A history fills it in.
    pub label_origin: Option<Point>,
}

/// A generation at which playing does not simply go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub generation: u64,
    pub kind: EndingKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndingKind {
    /// The start was made to lead there, in so few generations that each is shown for a while, whatever the speed.
    Near,
    /// The start was made to lead there.
    Far,
    /// The pattern's script pauses there.
    Stop,
    /// The pattern's script starts again there.
    Loop,
}

/// A file keeps the ending that it was made for as LifeViewer's `STOP`, in a comment with these words round the count.
const ENDING_COMMENT: (&str, &str) = ("[[ STOP ", " ]] is the ending that this start was made for.");
const MAX_NEAR_ENDING: u64 = 16;

impl Ending {
    /// The ending that a start at generation `start` was made to reach in `count` generations.
    pub fn made_for(start: u64, count: u64) -> Self {
        let kind = if count <= MAX_NEAR_ENDING { EndingKind::Near } else { EndingKind::Far };
        Self { generation: start.saturating_add(count), kind }
    }

    /// Whether the start was made to lead there, and not only told to stop.
    pub fn is_made_for(self) -> bool {
        matches!(self.kind, EndingKind::Near | EndingKind::Far)
    }

    /// The `STOP` or `LOOP` in the script of `pattern`, whichever comes first.
    fn of_script(pattern: &Pattern) -> Option<Self> {
        let script = Script::of(&pattern.notes);
        let ending = |count: u64, kind| Self { generation: pattern.generation.saturating_add(count), kind };
        let stop = script.stop.map(|count| ending(count, EndingKind::Stop));
        let repeat = script.repeat.map(|count| ending(count, EndingKind::Loop));
        stop.into_iter().chain(repeat).min_by_key(|ending| ending.generation)
    }
}

/// How much would be lost with a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Random or empty, and only watched.
    #[default]
    Soup,
    /// From a file or the library, and unchanged.
    Opened,
    /// The user has changed its cells.
    Drawn,
}

/// One generation of a world, with where it came from.
#[derive(Clone)]
pub(crate) struct SavedWorld {
    pub world: Snapshot,
    pub provenance: Provenance,
}

/// Where a file of this world would start.
fn corner_of(world: &Universe) -> Point {
    world.with_all_states().bounds().unwrap_or_default().corner()
}

impl Provenance {
    /// The comment about an ending is taken out of the notes, as it is written afresh for each generation.
    pub fn of_pattern(pattern: &Pattern) -> Self {
        let (before, after) = ENDING_COMMENT;
        let count_in = |comment: &str| comment.strip_prefix(before)?.strip_suffix(after)?.parse::<u64>().ok();
        let ending = match pattern.comments().find_map(count_in) {
            Some(count) => Some(Ending::made_for(pattern.generation, count)),
            None => Ending::of_script(pattern),
        };
        let mut notes = pattern.notes.clone();
        notes.comments.retain(|comment| count_in(comment).is_none());
        Self { notes: Arc::new(notes), origin: Origin::Opened, ending, ..Self::default() }
    }

    /// Ties the labels to `world`, which has just been built from the pattern, unless they are tied already.
    pub fn placed_in(self, world: &Universe) -> Self {
        Self { label_origin: Some(self.label_origin.unwrap_or_else(|| corner_of(world))), ..self }
    }

    /// The cell and the text of each label.
    pub fn labels(&self) -> Vec<(Point, String)> {
        let origin = self.label_origin.unwrap_or_default();
        Script::of(&self.notes).labels.into_iter().map(|label| (origin + label.at, label.text)).collect()
    }

    /// The notes for a file of `world`, whose box may have moved since the labels were put down.
    pub fn notes_for(&self, world: &Universe) -> Notes {
        let mut notes = (*self.notes).clone();
        if let Some(origin) = self.label_origin {
            let shift = origin - corner_of(world);
            notes.move_labels(|at| at + shift);
        }
        if let Some(ending) = self.ending
            && ending.is_made_for()
            && ending.generation > world.generation()
        {
            let (before, after) = ENDING_COMMENT;
            notes.comments.push(format!("{before}{}{after}", ending.generation - world.generation()));
        }
        notes
    }

    /// The provenance after a change to the cells. The credit and the description of a built-in pattern are for
    /// that pattern exactly, while the words in a file are the user's and stay.
    pub fn edited(&self) -> Self {
        let notes = match &self.notes.name {
            Some(name) if catalog::has_notes(&self.notes) => {
                Arc::new(Notes { name: Some(format!("{name} (edited)")), ..Notes::default() })
            }
            _ => self.notes.clone(),
        };
        Self { notes, origin: Origin::Drawn, ending: None, ..*self }
    }
}
