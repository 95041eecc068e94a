//! What is kept between runs of the program: the world that `--resume` reopens, and the shelf of drawings.
//!
//! `resume.rle` is an ordinary pattern file with a [`Mark`]: RLE, or macrocell for a vast world. The start of its
//! run and the latest edit are files beside it. They are written first, under new names, so a kill at any moment
//! leaves a set that belongs together.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use torus_life::pattern::Pattern;

use super::mark::{MAX_TITLE_CHARS, Mark, SHELVED};
use super::shelf::{RecentDrawing, Shelf};
use super::temporary::remove_leftovers_from_own;
use super::{Origin, Preferences, SavedWorld, pattern_of, read_pattern, write_file};

/// The words in a mark for the start of the run and for the latest edit.
const PARTS: [&str; 2] = ["start", "edit"];
const DRAWINGS: &str = "drawings";

/// The latest state of a drawing. It replaces any earlier one with the same `id`.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub id: u64,
    pub saved: SavedWorld,
}

/// All that is stored between two runs of the program.
pub(crate) struct Session {
    pub now: SavedWorld,
    /// What reset goes back to, where that is earlier.
    pub latest_edit: Option<SavedWorld>,
    pub start: Option<SavedWorld>,
    /// The drawings to put on the shelf.
    pub drawings: Vec<Drawing>,
}

pub(crate) struct KeptPattern {
    pub pattern: Pattern,
    pub origin: Origin,
}

pub(crate) struct Resumed {
    pub now: KeptPattern,
    pub start: Option<KeptPattern>,
    pub latest_edit: Option<KeptPattern>,
    /// Why `start` or `latest_edit` is missing, if its file could not be read.
    pub warning: Option<String>,
}

#[derive(Clone)]
pub(crate) struct StateFolder {
    folder: PathBuf,
    shelf: Shelf,
    /// Differs for each write, in every run of the program.
    token: u64,
    /// Drawings that could not be put on the shelf yet. They are tried again with the next ones.
    unshelved: Vec<Drawing>,
}

/// What the first lines of the resume file say.
enum Header {
    NoFile,
    Unmarked,
    Marked(Mark),
}

impl Header {
    /// Whether the file holds a drawing that has no copy on the shelf.
    fn is_unshelved(&self) -> bool {
        matches!(self, Self::Marked(mark) if mark.origin == Origin::Drawn && !mark.has(SHELVED))
    }
}

fn write_kept(path: &Path, pattern: &Pattern) -> Result<()> {
    let (_, text) = pattern.encode_whole()?;
    write_file(path, |file| Ok(file.write_all(text.as_bytes())?))
}

impl StateFolder {
    pub fn new(folder: PathBuf, random: u64) -> Self {
        Self { shelf: Shelf::new(folder.join(DRAWINGS)), folder, token: random, unshelved: Vec::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder for the censuses of soup searches.
    pub fn searches(&self) -> PathBuf {
        self.folder.join("searches")
    }

    /// Clears away the temporary files of saves that were killed.
    pub fn remove_leftovers(&self) {
        for folder in [self.folder.clone(), self.folder.join(DRAWINGS), self.searches()] {
            remove_leftovers_from_own(&folder);
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.join("resume.rle")
    }

    fn part_path(&self, token: &str, part: &str) -> PathBuf {
        self.folder.join(format!("resume-{token}-{part}.rle"))
    }

    /// Lists the drawings, the newest first. The first release had no shelf, so its two are listed where they are.
    pub fn recent_drawings(&self) -> Vec<RecentDrawing> {
        let mut drawings: Vec<_> = self.shelf.list().collect();
        if self.header().is_ok_and(|header| header.is_unshelved()) {
            drawings.push(RecentDrawing::new(self.path(), "Kept drawing".into()));
        }
        let previous = self.folder.join("previous.rle");
        if previous.is_file() {
            drawings.push(RecentDrawing::new(previous, "Previous drawing".into()));
        }
        drawings
    }

    pub fn preferences(&self) -> Preferences {
        Preferences::read(&self.folder)
    }

    pub fn remember(&self, preferences: &Preferences) -> Result<()> {
        preferences.add_to(&self.folder)
    }

    pub fn resume(&self) -> Result<Resumed> {
        let path = self.path();
        ensure!(path.exists(), "there is nothing to resume: {} does not exist yet", path.display());
        let _lock = self.lock();
        let (now, mark) = match read_kept(&path) {
            Err(error) if !matches!(error.downcast_ref(), Some(torus_life::Error::Io(_))) => {
                let moved = self.set_aside()?;
                bail!("the kept world is damaged ({error:#}); it has been set aside as {}", moved.display())
            }
            read => read?,
        };
        let mut warning = None;
        let [start, latest_edit] = PARTS.map(|part| {
            let mark = mark.as_ref().filter(|mark| mark.has(part))?;
            match read_kept(&self.part_path(&mark.token, part)) {
                Ok((kept, _)) if kept.pattern.generation <= now.pattern.generation => Some(kept),
                Ok(_) => None,
                Err(error) => {
                    warning = Some(format!("Part of the run was lost: {error:#}"));
                    None
                }
            }
        });
        Ok(Resumed { now, start, latest_edit, warning })
    }

    /// The run is kept even if a drawing cannot be, and the other way round.
    pub fn keep_session(&mut self, Session { now, latest_edit, start, drawings }: Session) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.unshelved);
        waiting.retain(|old| drawings.iter().all(|new| new.id != old.id));
        waiting.extend(drawings);
        let mut shelved = Ok(());
        for drawing in waiting {
            if let Err(error) = self.shelve(drawing.id, &drawing.saved) {
                shelved = Err(error);
                self.unshelved.push(drawing);
            }
        }
        self.keep(&now, [start.as_ref(), latest_edit.as_ref()]).and(shelved)
    }

    /// Puts a drawing on the shelf, in place of any earlier state of it.
    fn shelve(&mut self, id: u64, drawing: &SavedWorld) -> Result<()> {
        let pattern = pattern_of(drawing)?;
        let _lock = self.lock_to_write()?;
        self.shelve_unshelved()?;
        self.shelf.put(Some(id), &pattern)
    }

    /// `earlier` is the start of the run and the latest edit. A soup that was only watched never replaces a drawing.
    pub fn keep(&mut self, now: &SavedWorld, earlier: [Option<&SavedWorld>; 2]) -> Result<()> {
        let origin = now.provenance.origin;
        let _lock = self.lock_to_write()?;
        match self.header()? {
            Header::Marked(old) if old.origin == Origin::Drawn && origin == Origin::Soup => return Ok(()),
            Header::Unmarked => {
                self.set_aside()?;
            }
            Header::Marked(_) | Header::NoFile => self.shelve_unshelved()?,
        }

        self.token = self.token.wrapping_add(1);
        let mut mark = Mark { origin, token: format!("{:016x}", self.token), words: vec![SHELVED.into()] };
        let mut outcome = Ok(());
        for (part, saved) in PARTS.into_iter().zip(earlier) {
            let Some(saved) = saved else { continue };
            match self.write_part(&mark.token, part, saved) {
                Ok(()) => mark.words.push(part.into()),
                // The present generation matters most, so it is still tried.
                Err(error) => outcome = Err(error.context("the start of its run")),
            }
        }
        write_kept(&self.path(), &mark.put_on(pattern_of(now)?))?;
        self.remove_parts_other_than(&mark.token);
        outcome
    }

    fn write_part(&self, token: &str, part: &str, saved: &SavedWorld) -> Result<()> {
        let mark = Mark { origin: saved.provenance.origin, token: token.into(), words: Vec::new() };
        write_kept(&self.part_path(token, part), &mark.put_on(pattern_of(saved)?))
    }

    /// A drawing that the first release kept has no copy on the shelf yet.
    fn shelve_unshelved(&mut self) -> Result<()> {
        if !self.header()?.is_unshelved() {
            return Ok(());
        }
        match read_kept(&self.path()) {
            Ok((kept, _)) => self.shelf.put(None, &kept.pattern),
            Err(_) => {
                self.set_aside()?;
                Ok(())
            }
        }
    }

    fn remove_parts_other_than(&self, token: &str) {
        let is_stale = |name: &str| {
            let is_part = PARTS.iter().any(|part| name.ends_with(&format!("-{part}.rle")));
            is_part && name.strip_prefix("resume-").is_some_and(|rest| !rest.starts_with(token))
        };
        let Ok(entries) = fs::read_dir(&self.folder) else { return };
        for entry in entries.flatten() {
            if entry.file_name().to_str().is_some_and(is_stale) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// Two copies of the program could otherwise give their drawings the same number. Some file systems have no locks.
    fn lock(&self) -> Option<File> {
        let file = File::create(self.folder.join("lock")).ok()?;
        file.lock().ok()?;
        Some(file)
    }

    /// Makes the folder, and keeps other copies of the program from writing in it while the result is held.
    pub fn lock_to_write(&self) -> Result<Option<File>> {
        fs::create_dir_all(&self.folder).with_context(|| format!("cannot make {}", self.folder.display()))?;
        Ok(self.lock())
    }

    fn header(&self) -> Result<Header> {
        const MAX_BYTES: u64 = 16 * MAX_TITLE_CHARS as u64;
        let mut bytes = Vec::new();
        match File::open(self.path()).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Header::NoFile),
            read => read.with_context(|| self.path().display().to_string())?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let mark = text.lines().find_map(|line| Mark::parse(line.strip_prefix("#C ")?));
        Ok(mark.map_or(Header::Unmarked, Header::Marked))
    }

    /// Renames a damaged resume file, and returns its new path.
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

/// What we write reads without a warning, so one means damage. A file without a mark is taken for a drawing.
fn read_kept(path: &Path) -> Result<(KeptPattern, Option<Mark>)> {
    let mut pattern = read_pattern(path, &Default::default())?;
    if let Some(warning) = pattern.warnings().next() {
        bail!("{}: {warning}", path.display());
    }
    let mark = Mark::take_from(&mut pattern);
    let origin = mark.as_ref().map_or(Origin::Drawn, |mark| mark.origin);
    Ok((KeptPattern { pattern, origin }, mark))
}

#[cfg(test)]
mod tests {
    use torus_life::engine::Universe;

    use super::*;
    use crate::storage::Provenance;

    fn row(cells: u64, origin: Origin) -> SavedWorld {
        let world = Universe::from_pattern(&format!("x = 0, y = 0\n{cells}o!").parse().unwrap()).unwrap();
        SavedWorld {
            world: world.snapshot().unwrap(),
            provenance: Provenance { origin, ..Provenance::default() },
        }
    }

    #[test]
    fn a_soup_never_replaces_a_drawing_and_old_parts_are_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let mut first = StateFolder::new(folder.path().into(), 1);
        let mut second = StateFolder::new(folder.path().into(), 1 << 40);
        let kept = |state: &StateFolder| {
            let Resumed { now, start, latest_edit, .. } = state.resume().unwrap();
            [Some(now), start, latest_edit]
                .map(|kept| kept.map(|kept| (kept.pattern.population(), kept.origin)))
        };
        first
            .keep(&row(3, Origin::Drawn), [Some(&row(1, Origin::Soup)), Some(&row(2, Origin::Drawn))])
            .unwrap();
        second.keep(&row(4, Origin::Soup), [None; 2]).unwrap();
        assert_eq!(
            kept(&first),
            [Some((3, Origin::Drawn)), Some((1, Origin::Soup)), Some((2, Origin::Drawn))]
        );
        second.keep(&row(5, Origin::Opened), [None; 2]).unwrap();
        second.keep(&row(6, Origin::Soup), [None; 2]).unwrap();
        assert_eq!(kept(&first), [Some((6, Origin::Soup)), None, None]);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "only the resume file and the lock are left");
    }

    #[test]
    fn a_world_of_a_hundred_million_cells_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut state = StateFolder::new(folder.path().into(), 1);
        let text = format!("x = 0, y = 0, rule = B3/S23:T10000,10000\n{}!", "10000o$".repeat(10_000));
        let world = Universe::from_pattern(&text.parse().unwrap()).unwrap().snapshot().unwrap();
        state.keep(&SavedWorld { world, provenance: Provenance::default() }, [None; 2]).unwrap();
        assert_eq!(state.resume().unwrap().now.pattern.population(), 100_000_000);
    }

    #[test]
    fn both_drawings_of_the_first_release_stay_listed_when_its_resume_file_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let fixture = include_str!("../../tests/fixtures/resume-1.rle");
        fs::write(folder.path().join("resume.rle"), fixture).unwrap();
        fs::write(folder.path().join("previous.rle"), fixture.replace("Sketch", "Older")).unwrap();
        let mut state = StateFolder::new(folder.path().into(), 1);
        for _ in 0..3 {
            let patterns = state
                .recent_drawings()
                .into_iter()
                .map(|drawing| crate::storage::read_named(&drawing.path, &Default::default()).unwrap())
                .map(|input| input.into_pattern(crate::picture::DEFAULT_ROOM));
            let notes: Vec<_> = patterns
                .map(|pattern| format!("{} {}", pattern.name().unwrap(), pattern.comments().count()))
                .collect();
            assert_eq!(notes, ["Sketch 1", "Older 1"]);
            state.keep(&row(5, Origin::Opened), [None; 2]).unwrap();
        }
    }
}
