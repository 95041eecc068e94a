//! How far the user has got with the lessons and puzzles.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::app::task::{Queue, Task, Tasks};
use crate::storage::write_file;

const FILE_NAME: &str = "progress.toml";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// What the user has achieved, by the name of the lesson or puzzle.
pub(super) type Progress = BTreeMap<String, Achievement>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Achievement {
    /// How many steps have been solved, from the first on.
    pub steps: usize,
    pub best: Option<u64>,
}

#[derive(Deserialize, Serialize)]
struct ProgressFile {
    version: u32,
    #[serde(default)]
    solved: Progress,
}

/// Reads the progress, once what has been recorded so far is written.
pub(super) fn start_reading(tasks: &Tasks) -> Task<Progress> {
    tasks.spawn_in(Queue::FILES, "Reading your progress", |context| match context.environment.state() {
        Some(state) => read(state.folder()),
        None => Ok(Progress::new()),
    })
}

pub(super) fn start_recording(name: String, achievement: Achievement, tasks: &Tasks) {
    let _: Task<()> = tasks.spawn_in(Queue::FILES, "Keeping your progress", move |context| {
        let Some(state) = context.environment.state() else { return Ok(()) };
        let recorded = state.lock_to_write().and_then(|_lock| record(state.folder(), &name, achievement));
        recorded.context("your progress was not kept")
    });
}

/// `None` if the file is damaged.
fn read_file(folder: &Path) -> io::Result<Option<ProgressFile>> {
    match File::open(folder.join(FILE_NAME)).and_then(|file| io::read_to_string(file.take(MAX_BYTES))) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Ok(Some(ProgressFile { version: VERSION, solved: Progress::new() }))
        }
        Err(error) if error.kind() == ErrorKind::InvalidData => Ok(None),
        text => Ok(toml::from_str(&text?).ok()),
    }
}

pub(super) fn read(folder: &Path) -> Result<Progress> {
    let file = read_file(folder).with_context(|| format!("cannot read your progress in {FILE_NAME}"))?;
    let damaged =
        || format!("{FILE_NAME} is damaged, and will be set aside as {}", name_for_damaged(folder).display());
    Ok(file.with_context(damaged)?.solved)
}

/// A name for setting a damaged file aside, which no other file in `folder` has.
fn name_for_damaged(folder: &Path) -> PathBuf {
    let mut name = PathBuf::from("progress-damaged.toml");
    let mut number = 1;
    while folder.join(&name).exists() {
        number += 1;
        name = format!("progress-damaged-{number}.toml").into();
    }
    name
}

/// Records one achievement. The rest of the file stays, as another copy of the program may have added to it.
/// A damaged file is set aside.
fn record(folder: &Path, name: &str, achievement: Achievement) -> Result<()> {
    let path = folder.join(FILE_NAME);
    let mut file = match read_file(folder).with_context(|| path.display().to_string())? {
        Some(file) => file,
        None => {
            fs::rename(&path, folder.join(name_for_damaged(folder)))?;
            ProgressFile { version: VERSION, solved: Progress::new() }
        }
    };
    file.solved.insert(name.into(), achievement);
    let text = toml::to_string(&file)?;
    write_file(&path, |file| Ok(file.write_all(text.as_bytes())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVED: Achievement = Achievement { steps: 1, best: Some(3) };

    #[test]
    fn version_1_opens_and_is_added_to() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), include_str!("../../../tests/fixtures/progress-1.toml"))
            .unwrap();
        record(folder.path(), "file:my lesson", SOLVED).unwrap();
        let expected = [
            ("cells", Achievement { steps: 2, best: None }),
            ("file:my lesson", SOLVED),
            ("long-life", Achievement { steps: 1, best: Some(1103) }),
        ];
        assert_eq!(
            read(folder.path()).unwrap(),
            expected.map(|(name, achievement)| (name.into(), achievement)).into()
        );
    }

    #[test]
    fn a_damaged_file_is_reported_and_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE_NAME), "[solved").unwrap();
        assert!(read(folder.path()).unwrap_err().to_string().starts_with("progress.toml is damaged"));
        record(folder.path(), "cells", SOLVED).unwrap();
        fs::write(folder.path().join(FILE_NAME), "[again").unwrap();
        record(folder.path(), "cells", SOLVED).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("progress-damaged-2.toml")).unwrap(), "[again");
        assert_eq!(fs::read_to_string(folder.path().join("progress-damaged.toml")).unwrap(), "[solved");
        assert_eq!(read(folder.path()).unwrap()["cells"], SOLVED);
    }
}
