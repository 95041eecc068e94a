//! Saving, opening and recording: the effects to ask for, and what to make of their replies.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::action::{Actions, AppAction, Context};
use super::message::{Content, Effect, Export, Purpose};
use super::overlay::Question;
use crate::command::Command;
use crate::editor::{Action, Editor, Notice};
use crate::error::{Error, Result};
use crate::paint::{Canvas, Scene};
use crate::pattern::Pattern;
use crate::setup::Source;

/// Viewers slow down frames that are shorter than about this.
const MIN_FRAME_DELAY: Duration = Duration::from_millis(30);
const MAX_FRAME_DELAY: Duration = Duration::from_millis(1000);
const FIRST_FRAME_DELAY: Duration = Duration::from_millis(100);

/// Names are as the user typed them.
pub(crate) enum FileAction {
    Save(String),
    SavePicture(String),
    Record(String),
    StopRecording,
    Overwrite(Box<Export>),
    /// Offers this path in the next prompt.
    Remember(PathBuf),
}

#[derive(Default)]
pub(super) struct Files {
    /// Where the world was last saved or opened, as the user typed it.
    last_path: Option<PathBuf>,
    /// When the last frame was recorded, while a recording runs.
    recorded_at: Option<Instant>,
}

impl Files {
    pub fn last_path(&self) -> Option<&Path> {
        self.last_path.as_deref()
    }

    pub fn is_recording(&self) -> bool {
        self.recorded_at.is_some()
    }

    pub fn apply(&mut self, action: FileAction, context: Context) -> Result<Actions> {
        let editor = context.editor;
        let (path, content) = match action {
            FileAction::Save(name) => {
                (self.last_path.insert(path_of(&name, "rle")).clone(), Content::World(editor.saved_world()?))
            }
            FileAction::SavePicture(name) => {
                (path_of(&name, "png"), Content::Picture(canvas_for(editor)?, editor.frame().scene.clone()))
            }
            FileAction::Record(name) => (path_of(&name, "gif"), Content::Recording(canvas_for(editor)?)),
            FileAction::StopRecording => return Ok(self.stop_recording()),
            FileAction::Overwrite(export) => return Ok(self.write(*export, true, context)),
            FileAction::Remember(path) => {
                self.last_path = Some(path);
                return Ok(Actions::new());
            }
        };
        Ok(self.write(Export { path, content }, false, context))
    }

    fn write(&mut self, export: Export, overwrite: bool, context: Context) -> Actions {
        let mut actions = Actions::new();
        if matches!(export.content, Content::Recording(_)) {
            self.recorded_at = context.now.checked_sub(FIRST_FRAME_DELAY);
            let key = context.keymap.label(Command::Record);
            actions.push(Notice::info(format!("Recording what is in view; {key} stops")).into());
        }
        actions.push(Effect::Write { export, overwrite }.into());
        actions
    }

    pub fn record_frame(&mut self, scene: &Scene, now: Instant) -> Option<Effect> {
        let since = Some(now.saturating_duration_since(self.recorded_at?))
            .filter(|&since| since >= MIN_FRAME_DELAY)?;
        self.recorded_at = Some(now);
        Some(Effect::RecordFrame(scene.clone(), since.min(MAX_FRAME_DELAY)))
    }

    fn stop_recording(&mut self) -> Actions {
        self.recorded_at.take().map(|_| Effect::FinishRecording.into()).into_iter().collect()
    }

    pub fn note_written(&mut self, result: Result<String, String>) -> Actions {
        match result {
            Ok(text) => vec![Notice::info(text).into()],
            Err(text) => self.stop_recording().into_iter().chain([Notice::error(text).into()]).collect(),
        }
    }

    pub fn ask_to_overwrite(&mut self, export: Box<Export>) -> Actions {
        let mut actions = Actions::new();
        if matches!(export.content, Content::Recording(_)) {
            self.recorded_at = None;
            actions.push(Action::ClearNotice.into());
        }
        let text = format!("{} exists already. Overwrite it?", export.path.display());
        actions.push(AppAction::open(Question::new(
            "Overwrite",
            &text,
            AppAction::File(FileAction::Overwrite(export)),
        )));
        actions
    }
}

/// Opens or holds a pattern that has been read.
pub(super) fn use_pattern(path: PathBuf, purpose: Purpose, result: Result<Arc<Pattern>, String>) -> Actions {
    match result {
        Err(error) => vec![Notice::error(error).into()],
        Ok(pattern) if purpose == Purpose::Hold => vec![Action::Hold(pattern).into()],
        Ok(pattern) => {
            let warning = pattern.warnings().next().map(|warning| Notice::error(warning).into());
            let open =
                [Action::Open(Source::Loaded(pattern)).into(), AppAction::File(FileAction::Remember(path))];
            open.into_iter().chain(warning).collect()
        }
    }
}

/// `name`, with the extension if it has none.
fn path_of(name: &str, extension: &str) -> PathBuf {
    let path = PathBuf::from(name);
    if path.extension().is_none() && !name.ends_with('/') { path.with_extension(extension) } else { path }
}

fn canvas_for(editor: &Editor) -> Result<Canvas> {
    Canvas::new(editor.frame().scene.framing().dots.size(), None, editor.appearance().theme)
        .map_err(|error| Error::world(error.to_string()))
}
