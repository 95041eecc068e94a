//! What the picker lists.

use std::path::PathBuf;

use crate::catalog::{self, Entry};
use crate::text::printable;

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

    pub fn name(&self) -> String {
        match self {
            Self::Soup => "Random soup".into(),
            Self::BuiltIn(entry) => entry.name().into(),
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }

    /// Its period or lifespan.
    pub fn summary(&self) -> String {
        match self {
            Self::Soup => String::new(),
            Self::BuiltIn(entry) => entry.summary(),
            Self::File(_) => "file".into(),
        }
    }

    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Soup => vec![self.name(), "random".into()],
            Self::BuiltIn(entry) => entry.names().map(String::from).collect(),
            Self::File(_) => vec![self.name()],
        }
    }
}
