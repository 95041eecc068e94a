//! Writes patterns, pictures and recordings. These functions run as tasks, in the queue for files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use torus_life::format::{Format, RuleLibrary};
use torus_life::text::counted;

use crate::app::feature::{Content, Export};
use crate::app::task::Environment;
use crate::paint::{self, Animation, Scene};
use crate::storage::{self, NewFile, Valuable};

/// A longer file takes too long to read just for the label of a question.
const MAX_INSPECTED_BYTES: u64 = 16 << 20;

pub(super) struct Recording {
    animation: Animation<NewFile>,
    path: PathBuf,
    frames: u64,
}

/// What came of a write.
pub(super) enum Written {
    Quietly,
    /// With the words for the user.
    Saved(String),
    SavedForQuitting,
    /// A file was left alone because it exists. With what it holds, if that is more than a pattern or a picture.
    Exists(Box<Export>, Option<&'static str>),
    /// A world was not saved, because its format would lose this of it.
    WouldLose(Box<Export>, String),
}

pub(super) fn export(
    export: Export,
    overwrite: bool,
    recording: &mut Option<Recording>,
    environment: &Environment,
) -> Result<Written> {
    let path = (environment.place_for)(&export.path);
    if matches!(export.content, Content::World { .. }) {
        storage::check_pattern_name(&path)?;
        ensure!(
            !storage::holds_picture(&path),
            "{} is a picture; give the world another name",
            path.display()
        );
    }
    if let Some(losses) = unaccepted_losses(&path, &export.content)? {
        return Ok(Written::WouldLose(Box::new(export), losses));
    }
    if !overwrite && path.is_file() {
        return Ok(Written::Exists(Box::new(export), at_stake_in(&path, &environment.rules)));
    }
    let then_quit = matches!(export.content, Content::World { then_quit: true, .. });
    let written = write_content(&path, export.content, recording)?;
    Ok(if then_quit { Written::SavedForQuitting } else { written })
}

/// An error ends the recording.
pub(super) fn add_frame(
    recording: &mut Option<Recording>,
    scene: &Scene,
    delay: Duration,
) -> Result<Written> {
    if let Some(mut running) = recording.take() {
        running
            .animation
            .add(scene, delay)
            .with_context(|| format!("cannot write {}", running.path.display()))?;
        running.frames += 1;
        *recording = Some(running);
    }
    Ok(Written::Quietly)
}

pub(super) fn finish_recording(recording: &mut Option<Recording>) -> Result<Written> {
    let Some(Recording { animation, path, frames }) = recording.take() else { return Ok(Written::Quietly) };
    animation.finish()?.commit()?;
    Ok(Written::Saved(format!("Saved {} to {}", counted(frames, "frame"), path.display())))
}

fn write_content(path: &Path, content: Content, recording: &mut Option<Recording>) -> Result<Written> {
    if recording.as_ref().is_some_and(|recording| storage::is_same_file(&recording.path, path)) {
        bail!("cannot write {}: the recording goes there", path.display());
    }
    match content {
        Content::World { world: saved_world, .. } => {
            storage::write_pattern(path, &storage::pattern_of(&saved_world)?, Format::of_path(path))?
        }
        Content::Picture(canvas, scene) => {
            storage::write_file(path, |file| paint::write_png(&canvas, &scene, file))?
        }
        Content::Recording(canvas) => {
            *recording = Some(Recording {
                animation: Animation::new(canvas, NewFile::create(path)?)?,
                path: path.into(),
                frames: 0,
            });
            return Ok(Written::Quietly);
        }
    }
    Ok(Written::Saved(format!("Saved {}", path.display())))
}

/// What an existing file holds, if that is more than one pattern or picture.
fn at_stake_in(path: &Path, rules: &RuleLibrary) -> Option<&'static str> {
    if let Some(kind) = Valuable::at(path) {
        return Some(kind.description());
    }
    if path.metadata().ok()?.len() > MAX_INSPECTED_BYTES {
        return None;
    }
    storage::rest_of_file(&storage::read_pattern(path, rules).ok()?)
}

/// What the format of `path` would lose of a world, unless the user has agreed to that.
fn unaccepted_losses(path: &Path, content: &Content) -> Result<Option<String>> {
    let Content::World { world, accepts_losses: false, .. } = content else { return Ok(None) };
    match Format::of_path(path) {
        Format::Rle | Format::Macrocell => Ok(None),
        format => Ok(format.losses(&storage::pattern_of(world)?)),
    }
}
