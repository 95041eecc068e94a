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

impl Ending {
    /// The `STOP` or `LOOP` in the script of `pattern`, whichever comes first.
    pub fn of_script(pattern: &Pattern) -> Option<Self> {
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
