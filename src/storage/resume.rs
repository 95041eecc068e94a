//! The world that `--resume` reopens.
//!
//! It is an ordinary RLE file whose first comment says how it was made and by which run of the program. A
//! drawing is never simply overwritten by anything but its own later state: it moves to `previous.rle` first.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{read_pattern, write_pattern};
use crate::format::Format;
use crate::history::Origin;
use crate::pattern::Pattern;

const MARK: &str = "torus-life resume 1";
const ORIGIN_WORDS: [(Origin, &str); 3] =
    [(Origin::Soup, "soup"), (Origin::Opened, "opened"), (Origin::Drawn, "drawn")];
/// Beyond these the file would be too large to read back.
const MAX_CELLS: u64 = 80_000_000;
const MAX_STRIPS: usize = 8_000_000;
/// The mark comes after the name and the author, which are cut to this so that it is quick to find.
const MAX_TITLE_CHARS: usize = 1000;

#[derive(Clone)]
pub(crate) struct ResumeFile {
    folder: PathBuf,
    /// Tells this run of the program from others.
    owner: String,
}

fn read_mark(comment: &str) -> Option<(Origin, &str)> {
    let (word, owner) = comment.strip_prefix(MARK)?.trim().split_once(' ')?;
    ORIGIN_WORDS.iter().find(|(_, known)| *known == word).map(|&(origin, _)| (origin, owner))
}

impl ResumeFile {
    pub fn new(folder: PathBuf, owner: u64) -> Self {
        Self { folder, owner: format!("{owner:016x}") }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("resume.rle")
    }

    pub fn load(&self) -> Result<(Pattern, Origin)> {
        let path = self.path();
        ensure!(path.exists(), "there is nothing to resume: {} does not exist yet", path.display());
        let whole = |pattern: Pattern| {
            pattern
                .warnings
                .first()
                .cloned()
                .map_or(Ok(pattern), |warning| Err(anyhow!("{}: {warning}", path.display())))
        };
        match read_pattern(&path).and_then(whole) {
            Ok(mut pattern) => {
                let origin = pattern.comments().next().and_then(read_mark).map(|(origin, _)| origin);
                pattern.notes.comments.drain(..usize::from(origin.is_some()));
                Ok((pattern, origin.unwrap_or(Origin::Drawn)))
            }
            Err(error) if matches!(error.downcast_ref(), Some(crate::Error::Io(_))) => Err(error),
            Err(error) => bail!(
                "the kept world is damaged ({error:#}); it has been set aside as {}",
                self.set_aside()?.display()
            ),
        }
    }

    pub fn keep(&self, mut pattern: Pattern, origin: Origin) -> Result<()> {
        ensure!(
            pattern.population() <= MAX_CELLS && pattern.cells.strips().len() <= MAX_STRIPS,
            "the world is too large to be reopened"
        );
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))?;
        // Without the lock two copies could both find no drawing, and one would overwrite the other's.
        let _lock = File::create(self.folder.join("lock")).and_then(|lock| lock.lock().map(|()| lock));
        let head = head_of(&self.path())?;
        match head.as_ref().map(|head| head.lines().find_map(|line| read_mark(line.strip_prefix("#C ")?))) {
            Some(Some((Origin::Drawn, _))) if origin == Origin::Soup => return Ok(()),
            Some(Some((Origin::Drawn, owner))) if origin != Origin::Drawn || owner != self.owner => {
                super::write_file(&self.folder.join("previous.rle"), |copy| {
                    Ok(std::io::copy(&mut File::open(self.path())?, copy).map(drop)?)
                })?;
            }
            Some(None) => drop(self.set_aside()?),
            Some(Some(_)) | None => {}
        }
        let word = ORIGIN_WORDS.iter().find(|(known, _)| *known == origin).map_or("", |&(_, word)| word);
        pattern.notes.comments.insert(0, format!("{MARK} {word} {}", self.owner));
        for title in [&mut pattern.notes.name, &mut pattern.notes.author].into_iter().flatten() {
            *title = title.chars().take(MAX_TITLE_CHARS).collect();
        }
        write_pattern(&self.path(), &pattern, Format::Rle)
    }

    fn set_aside(&self) -> Result<PathBuf> {
        let free = (1..)
            .map(|number| self.folder.join(format!("damaged-{number}.rle")))
            .find(|path| !path.exists())
            .unwrap_or_default();
        fs::rename(self.path(), &free)
            .with_context(|| format!("cannot set aside {}", self.path().display()))?;
        Ok(free)
    }
}

/// The start of a file; `None` if there is no file.
fn head_of(path: &Path) -> Result<Option<String>> {
    let mut head = Vec::new();
    match File::open(path).and_then(|file| file.take(16 * MAX_TITLE_CHARS as u64).read_to_end(&mut head)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result
            .map(|_| Some(String::from_utf8_lossy(&head).into()))
            .with_context(|| path.display().to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(cells: u64) -> Pattern {
        format!("x = 0, y = 0\n{cells}o!").parse().unwrap()
    }

    #[test]
    fn a_soup_never_replaces_a_drawing_and_anything_else_leaves_a_copy() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = [1, 2].map(|owner| ResumeFile::new(folder.path().into(), owner));
        let kept = || {
            (
                first.load().unwrap().0.population(),
                read_pattern(&folder.path().join("previous.rle")).ok().map(|old| old.population()),
            )
        };
        first.keep(row(1), Origin::Drawn).unwrap();
        first.keep(row(2), Origin::Drawn).unwrap();
        second.keep(row(3), Origin::Soup).unwrap();
        assert_eq!(kept(), (2, None));
        second.keep(row(4), Origin::Drawn).unwrap();
        assert_eq!(kept(), (4, Some(2)));
        second.keep(row(5), Origin::Opened).unwrap();
        second.keep(row(6), Origin::Soup).unwrap();
        assert_eq!(kept(), (6, Some(4)));
    }
}
