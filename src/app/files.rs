//! Saving, opening, recording, and keeping the world for next time.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::overlay::{Action, Question};
use super::{App, Command, Content, Effect, Export, Mode, Purpose, SavedWorld};
use crate::error::{Error, Result};
use crate::history::Origin;
use crate::paint::Canvas;
use crate::pattern::Pattern;
use crate::setup::Source;

/// A drawing is stored this long after it was edited, in case the program is killed.
const KEEPING_DELAY: Duration = Duration::from_secs(30);
/// Viewers slow down frames that are shorter than about this.
const MIN_FRAME_DELAY: Duration = Duration::from_millis(30);
const MAX_FRAME_DELAY: Duration = Duration::from_millis(1000);

#[derive(Default)]
pub(crate) struct Files {
    /// Where the world was last saved or opened, as the user typed it.
    pub(super) last_path: Option<String>,
    pub(super) keep_at: Option<Instant>,
    /// When the last frame was recorded.
    recording: Option<Instant>,
}

impl Files {
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }
}

/// `name`, with the extension if it has none.
fn path_of(name: &str, extension: &str) -> PathBuf {
    let path = PathBuf::from(name);
    if path.extension().is_none() && !name.ends_with('/') { path.with_extension(extension) } else { path }
}

impl App {
    /// What `--resume` should reopen. The screensaver leaves nothing.
    pub fn saved_world(&self) -> Result<Option<SavedWorld>> {
        if matches!(self.mode, Mode::Screensaver(_)) {
            return Ok(None);
        }
        Ok(Some(SavedWorld {
            world: self.world().snapshot()?,
            provenance: self.history.provenance().clone(),
        }))
    }

    pub(super) fn keep_soon(&mut self) {
        if self.history.provenance().origin == Origin::Drawn {
            self.files.keep_at.get_or_insert(self.now + KEEPING_DELAY);
        }
    }

    pub(super) fn keep_if_due(&mut self) -> Result<()> {
        if self.files.keep_at.is_some_and(|due| due <= self.now) { self.keep_drawing() } else { Ok(()) }
    }

    /// Stores a drawing that has been edited since it was last stored.
    pub(super) fn keep_drawing(&mut self) -> Result<()> {
        if self.files.keep_at.take().is_some() && self.history.provenance().origin == Origin::Drawn {
            self.effects.extend(self.saved_world()?.map(Effect::Keep));
        }
        Ok(())
    }

    pub(super) fn save(&mut self, name: &str) -> Result<()> {
        let path = path_of(name, "rle");
        self.files.last_path = Some(path.to_string_lossy().into());
        if let Some(world) = self.saved_world()? {
            self.export(Export { path, content: Content::World(world) }, false);
        }
        Ok(())
    }

    fn canvas(&self) -> Result<Canvas> {
        Canvas::new(self.shading.framing().dots.size(), None, self.settings.theme)
            .map_err(|error| Error::world(error.to_string()))
    }

    pub(super) fn save_picture(&mut self, name: &str) -> Result<()> {
        self.export(
            Export {
                path: path_of(name, "png"),
                content: Content::Picture(self.canvas()?, self.shading.clone()),
            },
            false,
        );
        Ok(())
    }

    pub(super) fn start_recording(&mut self, name: &str) -> Result<()> {
        self.export(
            Export { path: path_of(name, "gif"), content: Content::Recording(self.canvas()?) },
            false,
        );
        Ok(())
    }

    pub(super) fn export(&mut self, export: Export, overwrite: bool) {
        if matches!(export.content, Content::Recording(_)) {
            self.files.recording = self.now.checked_sub(Duration::from_millis(100));
            self.tell(format!("Recording what is in view; {} stops", self.key_for(Command::Record)));
        }
        self.effects.push(Effect::Write { export, overwrite });
    }

    pub(super) fn record_frame(&mut self) {
        let since = self.files.recording.map(|last| self.now.saturating_duration_since(last));
        if let Some(since) = since.filter(|&since| since >= MIN_FRAME_DELAY) {
            self.files.recording = Some(self.now);
            self.effects.push(Effect::RecordFrame(self.shading.clone(), since.min(MAX_FRAME_DELAY)));
        }
    }

    pub(super) fn finish_recording(&mut self) {
        if self.files.recording.take().is_some() {
            self.effects.push(Effect::FinishRecording);
        }
    }

    pub(super) fn receive_written(&mut self, result: Result<String, String>) {
        match result {
            Ok(text) => self.tell(text),
            Err(text) => {
                self.finish_recording();
                self.complain(text);
            }
        }
    }

    pub(super) fn ask_to_overwrite(&mut self, export: Box<Export>) {
        if matches!(export.content, Content::Recording(_)) {
            (self.files.recording, self.notice) = (None, None);
        }
        let text = format!("{} exists already. Overwrite it?", export.path.display());
        self.ask(Question::new("Overwrite", text, Action::Overwrite(export)));
    }

    pub(super) fn receive_pattern(
        &mut self,
        path: &Path,
        purpose: Purpose,
        result: Result<Arc<Pattern>, String>,
    ) -> Result<()> {
        match (purpose, result) {
            (Purpose::Preview, result) => self.receive_preview(path, result),
            (_, Err(error)) => self.complain(error),
            (Purpose::Hold, Ok(pattern)) => self.hold(&pattern)?,
            (Purpose::Open, Ok(pattern)) => {
                self.release_pointer()?;
                self.open(&Source::Given(pattern.clone()))?;
                self.files.last_path = Some(path.to_string_lossy().into());
                pattern.warnings().take(1).for_each(|warning| self.complain(warning));
            }
        }
        Ok(())
    }
}
