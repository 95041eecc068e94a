//! What the picker lists.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::catalog::{self, Entry};
use crate::storage::RecentDrawing;
use crate::text::{counted, printable};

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
    File(PathBuf),
    Recent(RecentDrawing),
}

impl Choice {
    /// The classics, and then the rest of the catalog.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let classics = CLASSICS.map(catalog::find);
        let is_classic =
            move |entry: &Entry| classics.iter().flatten().any(|classic| std::ptr::eq(*classic, entry));
        let others = catalog::entries().iter().filter(move |entry| !is_classic(entry));
        classics
            .into_iter()
            .map(|entry| entry.map_or(Self::Soup, Self::BuiltIn))
            .chain(others.map(Self::BuiltIn))
    }

    /// The file that must be read for it.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Recent(RecentDrawing { path, .. }) => Some(path),
            Self::Soup | Self::BuiltIn(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Soup => "Random soup".into(),
            Self::BuiltIn(entry) => entry.name().into(),
            Self::Recent(drawing) => drawing.name.clone(),
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }

    /// Its period, lifespan or age.
    pub fn summary(&self) -> String {
        match self {
            Self::Soup => String::new(),
            Self::BuiltIn(entry) => entry.summary(),
            Self::File(_) => "file".into(),
            Self::Recent(drawing) => drawing.age.map(ago).unwrap_or_default(),
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Soup => vec![self.name(), "random".into()],
            Self::BuiltIn(entry) => entry.names().map(String::from).collect(),
            Self::File(_) => vec![self.name()],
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
