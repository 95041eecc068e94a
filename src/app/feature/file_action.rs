//! What can be asked for of files.

use std::path::PathBuf;

use crate::paint::{Canvas, Scene};
use crate::storage::SavedWorld;

/// Something to do with a file, whose name is as the user typed it.
pub(crate) enum FileAction {
    Save {
        name: String,
        then_quit: bool,
    },
    Read(PathBuf, Purpose),
    SavePicture(String),
    Record(String),
    StopRecording,
    /// Writes what the user has been asked about.
    Write {
        export: Box<Export>,
        overwrite: bool,
    },
    /// The world has come from this file.
    Remember(PathBuf),
    /// This picture was the last file to be opened. No world is ever saved there.
    RememberPicture(PathBuf),
    /// Opens the file that is so many places further on in the folder.
    Walk(isize),
}

/// Why a pattern file is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    OpenRecent,
    Hold,
}

pub(crate) struct Export {
    pub path: PathBuf,
    pub content: Content,
}

pub(crate) enum Content {
    World {
        world: SavedWorld,
        then_quit: bool,
        /// Whether the user has agreed to what its format cannot hold.
        accepts_losses: bool,
    },
    Picture(Canvas, Scene),
    /// The frames follow one by one.
    Recording(Canvas),
}
