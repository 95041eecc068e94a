//! What the picker lists.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use torus_life::catalog::{self, Entry};
use torus_life::text::{counted, printable};

use crate::storage::{PatternFile, RecentDrawing};

/// What a newcomer should see first.
const CLASSICS: [&str; 10] = [
    "glider",
    "blinker",
    "toad",
    "beacon",
    "random",
    "Gosper glider gun",
    "pulsar",
    "lightweight spaceship",
    "R-pentomino",
    "acorn",
];

#[derive(Clone)]
pub(super) enum Choice {
    Soup,
    BuiltIn(&'static Entry),
    File(Arc<PatternFile>),
    /// A folder, with the names that lead to it, its own last.
    Folder {
        trail: Vec<String>,
        is_open: bool,
    },
    Recent(RecentDrawing),
}

impl Choice {
    /// The classics, and then the rest of the catalog.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let classics = CLASSICS.map(catalog::find);
        let is_classic =
            move |entry: &Entry| classics.iter().flatten().any(|classic| std::ptr::eq(*classic, entry));
        let others = catalog::entries().filter(move |entry| !is_classic(entry));
        classics
            .into_iter()
            .map(|entry| entry.map_or(Self::Soup, Self::BuiltIn))
            .chain(others.map(Self::BuiltIn))
    }

    /// The file that must be read for it.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(file) => Some(&file.path),
            Self::Recent(drawing) => Some(&drawing.path),
            Self::Soup | Self::BuiltIn(_) | Self::Folder { .. } => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Soup => "Random soup".into(),
            Self::BuiltIn(entry) => entry.name().into(),
            Self::Recent(drawing) => drawing.name.clone(),
            Self::File(file) => printable(&file.path.file_name().unwrap_or_default().to_string_lossy()),
            Self::Folder { trail, .. } => printable(trail.last().map_or("", String::as_str)),
        }
    }

    /// Its name, set in as far as it lies deep if it is shown `in_tree`.
    pub fn label(&self, in_tree: bool) -> String {
        match self {
            Self::Folder { trail, is_open } => {
                format!("{}{} {}", " ".repeat(trail.len() - 1), if *is_open { '▼' } else { '▶' }, self.name())
            }
            Self::File(file) if in_tree => format!("{} {}", " ".repeat(file.folders.len()), self.name()),
            _ => self.name(),
        }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Folder { trail, .. }, Self::Folder { trail: other, .. }) => trail == other,
            _ => self.path() == other.path() && (self.path().is_some() || self.name() == other.name()),
        }
    }

    /// Whether its author or its comments have all these `words`, which are in lower case.
    pub fn mentions(&self, words: &[String]) -> bool {
        let has_all = |text: &str| words.iter().all(|word| text.contains(word));
        match self {
            Self::BuiltIn(entry) => {
                has_all(&format!("{} {}", entry.credit(), entry.description()).to_lowercase())
            }
            Self::File(file) => has_all(&file.words),
            _ => false,
        }
    }

    /// The pattern's period, lifespan or age.
    pub fn summary(&self) -> String {
        match self {
            Self::Soup | Self::Folder { .. } => String::new(),
            Self::BuiltIn(entry) => entry.summary(),
            Self::File(_) => "file".into(),
            Self::Recent(drawing) => drawing.age.map(ago).unwrap_or_default(),
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Soup => vec![self.name(), "random".into()],
            Self::BuiltIn(entry) => entry.names().map(String::from).collect(),
            Self::File(_) | Self::Folder { .. } => vec![self.name()],
            Self::Recent(_) => vec![self.name(), "recent".into()],
        }
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", counted(minutes / 60, "hour")),
        minutes => format!("{} ago", counted(minutes / 1440, "day")),
    }
}
