//! Files on disk: patterns, the kept world, and where things live.

pub(crate) mod resume;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use flate2::{Compression, write::GzEncoder};

use crate::format::Format;
use crate::pattern::Pattern;
use crate::text::printable;

const APP_FOLDER: &str = "torus-life";
/// Listings stop here, so that a huge folder cannot stall the screen.
const MOST_LISTED: usize = 10_000;
const PATTERN_ENDINGS: [&str; 9] = ["rle", "cells", "lif", "life", "mc", "mcl", "gz", "l105", "l106"];

/// The program's own folders; `None` for a user with no home.
pub(crate) struct Folders {
    pub config: PathBuf,
    pub state: PathBuf,
}

impl Folders {
    pub fn find() -> Option<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        state
            .is_absolute()
            .then(|| Self { config: base.config_dir().join(APP_FOLDER), state: state.join(APP_FOLDER) })
    }
}

/// Does for a typed `~` what a shell would have done.
pub(crate) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Finds a file that was saved without an ending too. A pattern without a name takes its file's.
pub(crate) fn read_titled(path: &Path) -> Result<Pattern> {
    let saved = Some(path.with_extension("rle"))
        .filter(|saved| path.extension().is_none() && !path.exists() && saved.exists());
    let mut pattern = read_pattern(saved.as_deref().unwrap_or(path))?;
    pattern.notes.name =
        pattern.notes.name.take().or_else(|| Some(printable(&path.file_stem()?.to_string_lossy())));
    Ok(pattern)
}

pub(crate) fn read_pattern(path: &Path) -> Result<Pattern> {
    File::open(path).map_err(Into::into).and_then(Pattern::read).with_context(|| path.display().to_string())
}

/// Gzipped if the name ends in `.gz`.
pub(crate) fn write_pattern(path: &Path, pattern: &Pattern, format: Format) -> Result<()> {
    if path
        .extension()
        .is_some_and(|ending| ["png", "gif"].iter().any(|picture| ending.eq_ignore_ascii_case(picture)))
    {
        bail!(
            "{} is a name for a picture; `render` makes those, and on the full screen so do S and o",
            path.display()
        );
    }
    write_file(path, |output| {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
            let mut packed = GzEncoder::new(output, Compression::default());
            pattern.write(format, &mut packed)?;
            return Ok(packed.try_finish()?);
        }
        Ok(pattern.write(format, output)?)
    })
}

pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut NewFile) -> Result<()>) -> Result<()> {
    let mut file = NewFile::create(path)?;
    write(&mut file).with_context(|| cannot_write(path))?;
    file.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file that takes its name only when it is whole. Until then whatever had the name is untouched.
pub(crate) struct NewFile {
    output: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    temporary: Option<tempfile::TempPath>,
}

impl NewFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(existing) if existing.is_dir() => bail!("it is a folder"),
            Some(existing) if !existing.is_file() => {
                return Ok(Self {
                    output: BufWriter::new(File::options().write(true).open(path)?),
                    path: path.into(),
                    temporary: None,
                });
            }
            Some(existing) if existing.permissions().readonly() => bail!("it is read-only"),
            _ => {}
        }
        // Through a link, it is the file at the far end that is replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        anyhow::ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let made = tempfile::Builder::new().prefix(".torus-life-").make_in(folder, create);
        let (file, temporary) = made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self { output: BufWriter::new(file), path, temporary: Some(temporary) })
    }

    pub fn commit(mut self) -> Result<()> {
        let finish = || -> io::Result<()> {
            self.output.flush()?;
            let Some(temporary) = self.temporary else { return Ok(()) };
            self.output.get_ref().sync_all()?;
            temporary.persist(&self.path).map_err(|failure| failure.error)
        };
        finish().with_context(|| cannot_write(&self.path))
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_LISTED)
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
    const DEEPEST: usize = 4;
    let (mut found, mut level) = (Vec::new(), folders.to_vec());
    for _ in 0..DEEPEST {
        let (folders, files): (Vec<_>, Vec<_>) = level
            .iter()
            .flat_map(|folder| paths_in(folder))
            .take(MOST_LISTED)
            .partition(|path| path.is_dir());
        let is_pattern = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| PATTERN_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
        };
        found.extend(files.into_iter().filter(is_pattern));
        level = folders;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        fs::write(&path, "old").unwrap();
        let error = write_file(&path, |file| {
            file.write_all(&[b'x'; 100_000])?;
            bail!("no space left")
        });
        assert!(format!("{:#}", error.unwrap_err()).ends_with("a.rle: no space left"));
        assert_eq!((fs::read_to_string(&path).unwrap(), paths_in(folder.path())), ("old".into(), vec![path]));
    }
}
