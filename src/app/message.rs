//! What goes into the app and what comes out of it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::MouseEvent;

use super::command::Command;
use super::keymap::Key;
use crate::analysis::Census;
use crate::engine::Snapshot;
use crate::geometry::{Rect, Size};
use crate::history::Provenance;
use crate::paint::{Canvas, Shading};
use crate::pattern::Pattern;

pub(crate) enum Event {
    Key(Key),
    Mouse(MouseEvent),
    Paste(String),
    /// The terminal's columns and rows.
    Resize(Size),
    /// The time that the app asked to be woken at has come.
    Tick,
    /// A file was written, or could not be: the words for the user.
    Written(Result<String, String>),
    /// A file was left alone because it exists.
    Exists(Box<Export>),
    Read {
        path: PathBuf,
        purpose: Purpose,
        result: Result<Arc<Pattern>, String>,
    },
    /// The names in a folder; those of folders end in a slash.
    Listed {
        folder: String,
        names: Vec<String>,
    },
    UserPatterns(Vec<PathBuf>),
    Counted {
        job: u64,
        result: Result<Census, String>,
    },
}

/// Work with the outside world, which the event loop carries out.
pub(crate) enum Effect {
    Quit,
    Suspend,
    Repaint,
    Copy(String),
    Write {
        export: Export,
        overwrite: bool,
    },
    RecordFrame(Shading, Duration),
    FinishRecording,
    /// Stores the world for `--resume`.
    Keep(SavedWorld),
    Read {
        path: PathBuf,
        purpose: Purpose,
    },
    List(String),
    ListUserPatterns,
    /// Starts a census, and cancels any that is under way.
    Count {
        job: u64,
        world: Snapshot,
    },
    CancelCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Open,
    Hold,
    Preview,
}

#[derive(Clone)]
pub(crate) struct SavedWorld {
    pub world: Snapshot,
    pub provenance: Provenance,
}

#[derive(Clone)]
pub(crate) struct Export {
    pub path: PathBuf,
    pub content: Content,
}

#[derive(Clone)]
pub(crate) enum Content {
    World(SavedWorld),
    Picture(Canvas, Shading),
    /// The frames follow as effects of their own.
    Recording(Canvas),
}

/// A part of the screen that answers to the mouse. The renderer reports them with each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Command(Command),
    Key(Key),
    /// A row of the open list.
    Row(usize),
    Timeline,
    /// With the cells that it shows.
    Minimap(Rect),
    /// Takes a click and does nothing with it.
    Panel,
}

/// Areas in characters. Later ones lie on top.
pub(crate) type Targets = Vec<(Rect, Target)>;
