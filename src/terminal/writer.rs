//! Writes the files that the app asks for: patterns, pictures, recordings and the kept world.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::{Content, Effect, Export, Reply};
use crate::editor::SavedWorld;
use crate::format::Format;
use crate::paint::{self, Animation};
use crate::pattern::Pattern;
use crate::storage::resume::ResumeFile;
use crate::storage::{self, NewFile};
use crate::text::counted;

struct Recording {
    animation: Animation<NewFile>,
    path: PathBuf,
    frames: u64,
}

pub(super) struct Writer {
    resume_file: Option<ResumeFile>,
    recording: Option<Recording>,
}

fn pattern_of(saved_world: &SavedWorld) -> Result<Pattern> {
    Ok(Pattern {
        notes: (*saved_world.provenance.notes).clone(),
        ..saved_world.world.restore()?.to_pattern()
    })
}

impl Writer {
    pub fn new(resume_file: Option<ResumeFile>) -> Self {
        Self { resume_file, recording: None }
    }

    /// Returns what the app should be told.
    pub fn write(&mut self, effect: Effect) -> Result<Option<Reply>> {
        let message = match effect {
            Effect::Write { export, overwrite: false } if storage::expand_home(&export.path).is_file() => {
                return Ok(Some(Reply::Exists(Box::new(export))));
            }
            Effect::Write { export: Export { path, content }, .. } => {
                self.export(&storage::expand_home(&path), content)?
            }
            Effect::Keep(saved_world) => {
                let keep = || {
                    self.resume_file
                        .as_ref()
                        .context("there is no home folder")?
                        .keep(pattern_of(&saved_world)?, saved_world.provenance.origin)
                };
                keep().context("the world was not kept for --resume")?;
                None
            }
            Effect::RecordFrame(scene, delay) => {
                if let Some(mut recording) = self.recording.take() {
                    recording
                        .animation
                        .add(&scene, delay)
                        .with_context(|| format!("cannot write {}", recording.path.display()))?;
                    self.recording = Some(Recording { frames: recording.frames + 1, ..recording });
                }
                None
            }
            Effect::FinishRecording => match self.recording.take() {
                Some(Recording { animation, path, frames }) => {
                    animation.finish()?.commit()?;
                    Some(format!("Saved {} to {}", counted(frames, "frame"), path.display()))
                }
                None => None,
            },
            _ => None,
        };
        Ok(message.map(|message| Reply::Written(Ok(message))))
    }

    fn export(&mut self, path: &Path, content: Content) -> Result<Option<String>> {
        let mut message = format!("Saved {}", path.display());
        match content {
            Content::World(saved_world) => {
                let (pattern, format) = (pattern_of(&saved_world)?, Format::of_path(path));
                storage::write_pattern(path, &pattern, format)?;
                message.extend(format.losses(&pattern).map(|losses| format!(", but {losses}")));
            }
            Content::Picture(canvas, scene) => {
                storage::write_file(path, |file| paint::write_png(&canvas, &scene, file))?
            }
            Content::Recording(canvas) => {
                self.recording = Some(Recording {
                    animation: Animation::new(canvas, NewFile::create(path)?)?,
                    path: path.into(),
                    frames: 0,
                });
                return Ok(None);
            }
        }
        Ok(Some(message))
    }
}
