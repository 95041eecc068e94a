//! Where a world came from, and when that stops being true of it.

use std::sync::Arc;

use torus_life::catalog;
use torus_life::engine::Snapshot;
use torus_life::pattern::Notes;

#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    pub notes: Arc<Notes>,
    pub origin: Origin,
    /// Tells this pattern from the others in a history, through edits and resets. A file is saved for one of them.
    pub pattern_id: u64,
    pub ending: Option<Ending>,
}

/// A generation that a start was made to lead to. Playing pauses there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub generation: u64,
    /// Whether the generations before it are so few that each is shown for a while, whatever the speed.
    pub is_near: bool,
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

impl Provenance {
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
