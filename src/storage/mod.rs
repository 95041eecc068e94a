//! Files on disk: patterns, the kept world, and where things live.

mod atomic;
mod census;
mod claim;
mod contents;
mod dropped;
mod input;
mod listing;
mod mark;
mod numbered;
mod paths;
mod preferences;
mod provenance;
mod shelf;
mod state;
mod temporary;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use flate2::{Compression, write::GzEncoder};
use torus_life::format::{Choice, Format, RuleLibrary};
use torus_life::pattern::Pattern;
use torus_life::text::printable;

use crate::picture::has_picture_extension;

pub(crate) use atomic::{NewFile, write_file};
pub(crate) use census::{CensusFile, read_census, search_and_save};
pub(crate) use contents::{Valuable, rest_of_file, start_of};
pub(crate) use dropped::{dropped_path, pasted_path, plain_path};
pub(crate) use input::{Input, has_input_extension, holds_picture};
pub(crate) use listing::{
    Listing, PatternFile, golly_collection, is_in_golly_collection, neighbour_of, patterns_in,
};
pub(crate) use numbered::{with_number, without_number};
pub(crate) use paths::{
    feeds_standard_input, is_replaceable, is_same_file, is_standard_output, receives_standard_output,
};
pub(crate) use preferences::Preferences;
pub(crate) use provenance::{Ending, EndingKind, Origin, Provenance, SavedWorld};
pub(crate) use shelf::RecentDrawing;
pub(crate) use state::{Drawing, KeptPattern, Resumed, Session, StateFolder};
pub(crate) use temporary::remove_unfinished_files;

const APP_FOLDER: &str = "torus-life";
/// Where Golly keeps the user's own rule files, on Linux, macOS and Windows.
const GOLLY_USER_RULES: [&str; 3] =
    ["~/.golly/Rules", "~/Library/Application Support/Golly/Rules", "~/AppData/Roaming/Golly/Rules"];

/// The program's own folders.
pub(crate) struct Folders {
    pub config: PathBuf,
    pub state: PathBuf,
}

impl Folders {
    /// `None` for a user with no home.
    pub fn find() -> Option<Self> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        let state = base.state_dir().unwrap_or_else(|| base.data_dir());
        if !state.is_absolute() {
            return None;
        }
        Some(Self { config: base.config_dir().join(APP_FOLDER), state: state.join(APP_FOLDER) })
    }
}

/// Does for a typed `~` what a shell would have done.
pub(crate) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => home.join(rest),
        _ => path.into(),
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Reads a picture, or a pattern file whose `.rle` may be left out of `path`. A pattern without a name takes its file's.
pub(crate) fn read_named(path: &Path, rules: &RuleLibrary) -> Result<Input> {
    let with_rle = path.with_extension("rle");
    let lacks_extension = path.extension().is_none() && !path.exists() && with_rle.exists();
    let mut input = Input::read_file(if lacks_extension { &with_rle } else { path }, rules)?;
    if let Input::Pattern(pattern) = &mut input {
        mark::Mark::take_from(pattern);
        if pattern.notes.name.is_none() {
            pattern.notes.name = path.file_stem().map(|stem| printable(&stem.to_string_lossy()));
        }
    }
    Ok(input)
}

/// Reads the file that pasted text names, and otherwise the text itself. `number` chooses among its patterns.
pub(crate) fn read_paste(text: &str, number: Option<usize>, rules: &RuleLibrary) -> Result<Input> {
    let path = pasted_path(text).map(|path| expand_home(&path)).unwrap_or_default();
    if path.is_file() {
        return read_named(&number.map_or(path.clone(), |number| with_number(&path, number)), rules);
    }
    match Pattern::read_from(text.as_bytes(), Choice { member: None, number }, rules) {
        Ok(pattern) => Ok(Input::Pattern(pattern)),
        Err(error) if !path.is_absolute() => Err(error.into()),
        Err(_) if path.exists() => bail!("{} is not a file", path.display()),
        Err(_) => read_named(&path, rules),
    }
}

/// Reads a pattern file. The path may lead into a zip archive, and end in `#N`. Rule files are looked for beside it first.
pub(crate) fn read_pattern(whole_path: &Path, rules: &RuleLibrary) -> Result<Pattern> {
    let (path, number) = without_number(whole_path);
    let is_archive = |path: &&Path| has_extension(path, "zip") && path.is_file();
    let file = path.ancestors().skip(1).find(is_archive).unwrap_or(path);
    let member = path.strip_prefix(file).ok().and_then(Path::to_str).filter(|member| !member.is_empty());
    let member = member.map(|member| member.replace('\\', "/"));
    let choice = Choice { member: member.as_deref(), number };
    let read = || Pattern::read_from(File::open(file)?, choice, &rules.beside(file));
    read().with_context(|| whole_path.display().to_string())
}

/// Those of Golly's folders of rule files that exist: the user's, and then the one that it came with.
pub(crate) fn golly_rule_folders() -> Vec<PathBuf> {
    let own = GOLLY_USER_RULES.map(|folder| expand_home(Path::new(folder)));
    let supplied = golly_collection().map(|patterns| patterns.with_file_name("Rules"));
    own.into_iter().chain(supplied).filter(|folder| folder.is_dir()).collect()
}

pub(crate) fn pattern_of(saved: &SavedWorld) -> Result<Pattern> {
    let world = saved.world.restore()?;
    Ok(Pattern { notes: saved.provenance.notes_for(&world), ..world.to_saveable_pattern()? })
}

/// Refuses the name of a picture as that of a pattern file.
pub(crate) fn check_pattern_name(path: &Path) -> Result<()> {
    if has_picture_extension(path) {
        bail!(
            "{} is a name for a picture; `render` makes those, and on the full screen so do S and o",
            path.display()
        );
    }
    Ok(())
}

/// Writes a pattern file, gzipped if the name ends in `.gz`.
pub(crate) fn write_pattern(path: &Path, pattern: &Pattern, format: Format) -> Result<()> {
    check_pattern_name(path)?;
    let text = pattern.encode(format).with_context(|| atomic::cannot_write(path))?;
    write_file(path, |output| {
        if has_extension(path, "gz") {
            let mut packed = GzEncoder::new(output, Compression::default());
            packed.write_all(text.as_bytes())?;
            return Ok(packed.try_finish()?);
        }
        Ok(output.write_all(text.as_bytes())?)
    })
}
