//! What is in a folder, for path completion and for the picker.

use std::fs;
use std::path::{Path, PathBuf};

use super::expand_home;
use crate::format::has_pattern_extension;

/// Listings stop here, so that a huge folder cannot stall the screen.
const MAX_LISTED: usize = 10_000;

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(MAX_LISTED)
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The names in a folder as the user typed it. Those of folders end in a slash.
pub(crate) fn names_in(folder: &str) -> Vec<String> {
    let name = |path: &PathBuf| {
        Some(format!("{}{}", path.file_name()?.to_str()?, if path.is_dir() { "/" } else { "" }))
    };
    paths_in(&expand_home(Path::new(if folder.is_empty() { "." } else { folder })))
        .iter()
        .filter_map(name)
        .collect()
}

/// The pattern files in `folders`, and in the folders inside them.
pub(crate) fn patterns_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    const MAX_DEPTH: usize = 4;
    let (mut found, mut level) = (Vec::new(), folders.to_vec());
    for _ in 0..MAX_DEPTH {
        let (folders, files): (Vec<_>, Vec<_>) =
            level.iter().flat_map(|folder| paths_in(folder)).take(MAX_LISTED).partition(|path| path.is_dir());
        found.extend(files.into_iter().filter(|path| has_pattern_extension(path)));
        level = folders;
    }
    found
}
