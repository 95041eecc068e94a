//! Saving, opening and recording: the tasks to start, and what to make of their results.

mod keeping;
mod post;
mod prompt;
mod reading;
mod recorder;
mod writing;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use keeping::Keeping;
use torus_life::error::{Error, Result};
use torus_life::format::Format;
use torus_life::pattern::Pattern;
use torus_life::text::capitalized;

use super::command::Command;
use super::document::Document;
use super::feature::{Actions, AppAction, Content, Context, Export, FileAction};
use super::message::Effect;
use super::panels::Question;
use super::task::{Environment, Queue, Task, TaskResult, Tasks, lock};
use super::view::{Notice, ViewAction};
use crate::paint::Canvas;
use crate::storage::{is_in_golly_collection, without_number};

pub(super) use keeping::keep;
pub(crate) use keeping::remember;
pub(super) use prompt::{PathPrompt, PathUse};
use reading::{Reading, joined};
use recorder::{Recorder, TimedScene};
use writing::{Recording, Written};

#[derive(Default)]
pub(super) struct Files {
    /// Where a world was last saved or opened, as the user typed it, and which pattern that was.
    own_file: Option<(PathBuf, u64)>,
    /// The file that was last saved or opened, which may be a picture.
    last_path: Option<PathBuf>,
    reading: Reading,
    keeping: Keeping,
    /// Whether keeping the world has failed since the app last asked.
    has_just_failed_to_keep: bool,
    /// The writes that have not been heard of yet, the oldest first.
    writes: VecDeque<Task<Written>>,
    /// Only the tasks that write touch it.
    recording: Arc<Mutex<Option<Recording>>>,
    /// `Some` while a recording runs.
    recorder: Option<Recorder>,
}

impl Files {
    pub fn last_path(&self) -> Option<&Path> {
        self.last_path.as_deref()
    }

    /// The file that the present pattern came from or was saved to, if it can be saved there.
    pub fn own_path(&self, document: &Document) -> Option<&Path> {
        let (path, pattern) = self.own_file.as_ref()?;
        let is_own = *pattern == document.history.provenance().pattern_id
            && Format::is_named_by(path)
            && !is_in_golly_collection(path);
        is_own.then_some(path.as_path())
    }

    pub fn remember_path(&mut self, path: PathBuf, document: &Document) {
        self.own_file = Some((path.clone(), document.history.provenance().pattern_id));
        self.note_last_path(path);
    }

    pub fn note_last_path(&mut self, path: PathBuf) {
        let path = without_number(&path).0.to_path_buf();
        self.reading.position = Some(path.clone());
        self.last_path = Some(path);
    }

    /// Notes that `pattern` was read from a file, and returns what is to be said of that.
    pub fn note_read(&mut self, path: &Path, pattern: &Pattern, context: Context) -> Option<Notice> {
        self.reading.note_file(path, pattern, context)
    }

    pub fn read_paste(&mut self, text: Arc<str>, tasks: &Tasks) {
        self.reading.read_paste(text, None, tasks);
    }

    /// For a `pattern` that has been read from pasted `text`.
    pub fn use_paste(&mut self, text: Arc<str>, pattern: Pattern, context: Context) -> Actions {
        self.reading.use_paste(text, pattern, false, context)
    }

    pub fn apply(&mut self, action: FileAction, context: Context) -> Result<Actions> {
        match action {
            FileAction::Save { name, then_quit } => {
                let format = Format::suited_to(context.view.frame.population, context.world().is_tree());
                let content = Content::World {
                    world: context.document.saved_world()?,
                    then_quit,
                    accepts_losses: false,
                };
                return Ok(self.export(
                    Export { path: path_of(&name, format.extension()), content },
                    false,
                    context,
                ));
            }
            FileAction::SavePicture(name) => {
                let content = Content::Picture(canvas_for(context)?, context.view.frame.scene.clone());
                return Ok(self.export(Export { path: path_of(&name, "png"), content }, false, context));
            }
            FileAction::Record(name) => {
                let content = Content::Recording(canvas_for(context)?);
                return Ok(self.export(Export { path: path_of(&name, "gif"), content }, false, context));
            }
            FileAction::Write { export, overwrite } => return Ok(self.export(*export, overwrite, context)),
            FileAction::Read(path, purpose) => self.reading.read(path, purpose, context.tasks),
            FileAction::Walk(steps) => return Ok(self.reading.walk(steps, context.tasks)),
            FileAction::StopRecording => self.stop_recording(context.tasks),
            FileAction::Remember(path) => self.remember_path(path, context.document),
            FileAction::RememberPicture(path) => self.note_last_path(path),
        }
        Ok(Actions::new())
    }

    fn export(&mut self, export: Export, overwrite: bool, context: Context) -> Actions {
        let mut actions = Actions::new();
        if matches!(export.content, Content::World { .. }) {
            self.remember_path(export.path.clone(), context.document);
        }
        if matches!(export.content, Content::Recording(_)) {
            self.recorder = Some(Recorder::default());
            let key = context.keymap.label(Command::Record);
            actions.push(Notice::info(format!("Recording what is in view; {key} stops")).into());
        }
        self.write(context.tasks, move |recording, environment| {
            writing::export(export, overwrite, recording, environment)
        });
        actions
    }

    fn write(
        &mut self,
        tasks: &Tasks,
        work: impl FnOnce(&mut Option<Recording>, &Environment) -> anyhow::Result<Written> + Send + 'static,
    ) {
        let recording = self.recording.clone();
        let task = tasks.spawn_in(Queue::FILES, "Saving", move |context| {
            work(&mut lock(&recording), context.environment)
        });
        self.writes.push_back(task);
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn record_frame(&mut self, context: Context) {
        let finished = self.recorder.as_mut().and_then(|recorder| recorder.take_in(context));
        self.write_frame(finished, context.tasks);
    }

    pub fn stop_recording(&mut self, tasks: &Tasks) {
        if let Some(recorder) = self.recorder.take() {
            self.write_frame(recorder.last_frame(), tasks);
            self.write(tasks, |recording, _| writing::finish_recording(recording));
        }
    }

    fn write_frame(&mut self, frame: Option<TimedScene>, tasks: &Tasks) {
        if let Some(TimedScene { scene, delay }) = frame {
            self.write(tasks, move |recording, _| writing::add_frame(recording, &scene, delay));
        }
    }

    /// Keeps the world first, and asks if that fails.
    pub fn quit(&mut self, document: &Document) -> Actions {
        self.keeping.quit(document)
    }

    pub fn keep_unless_kept(&mut self, document: &Document) {
        if !self.keeping.has_kept(document) {
            self.keeping.start(document);
        }
    }

    pub fn has_kept_a_drawing(&self, document: &Document) -> bool {
        self.keeping.has_kept_a_drawing(document)
    }

    pub fn take_failure_to_keep(&mut self) -> bool {
        std::mem::take(&mut self.has_just_failed_to_keep)
    }

    /// What to do with all that has been read or written since the last call; `None` if there is nothing to show.
    pub fn poll(&mut self, context: Context) -> Option<Actions> {
        let mut news = vec![self.reading.poll(context)];
        let mut shows_error = context.view.notice().is_some_and(|notice| notice.is_error);
        while let Some(result) = self.next_written() {
            news.push(match result {
                Ok(Written::Quietly) => None,
                // A failed save ends a recording, whose own success must not hide that failure.
                Ok(Written::Saved(_)) if shows_error => None,
                Ok(Written::Saved(text)) => Some(vec![Notice::info(text).into()]),
                Ok(Written::SavedForQuitting) => {
                    self.keeping.note_saved_elsewhere(context.document);
                    Some(vec![Effect::Quit.into()])
                }
                Ok(Written::Exists(export, holds)) => Some(self.ask_to_overwrite(export, holds)),
                Ok(Written::WouldLose(export, losses)) => Some(offer_rle(*export, &losses)),
                Err(error) => {
                    self.stop_recording(context.tasks);
                    shows_error = true;
                    Some(vec![Notice::error(error).into()])
                }
            });
        }
        match self.keeping.poll() {
            Some(Ok(())) => news.push(Some(vec![Effect::Quit.into()])),
            Some(Err(cause)) => {
                self.has_just_failed_to_keep = true;
                let save = AppAction::open(PathPrompt::new(PathUse::SaveThenQuit, context, self));
                let question = AppAction::open(Question::before_quitting(&cause, save));
                news.push(Some(vec![ViewAction::ClearNotice.into(), question]));
            }
            None => {}
        }
        joined(news)
    }

    fn next_written(&mut self) -> Option<TaskResult<Written>> {
        let result = self.writes.front_mut()?.poll()?;
        self.writes.pop_front();
        Some(result)
    }

    /// What went wrong with the writes that have not been polled. No question can be asked any more.
    pub fn last_problems(&mut self) -> Vec<String> {
        let mut problems = Vec::new();
        while let Some(result) = self.next_written() {
            problems.push(match result {
                Ok(Written::Quietly | Written::Saved(_) | Written::SavedForQuitting) => continue,
                Ok(Written::Exists(export, _)) => {
                    format!("{} exists already, and was left as it was", export.path.display())
                }
                Ok(Written::WouldLose(export, losses)) => {
                    format!("{} was not saved: {losses}", export.path.display())
                }
                Err(error) => error,
            });
        }
        if let Some(Err(cause)) = self.keeping.poll() {
            problems.push(format!("the world was not kept for --resume: {cause}"));
        }
        problems
    }

    fn ask_to_overwrite(&mut self, export: Box<Export>, holds: Option<&str>) -> Actions {
        let mut actions = Actions::new();
        if matches!(export.content, Content::Recording(_)) {
            self.recorder = None;
            actions.push(ViewAction::ClearNotice.into());
        }
        let loss = holds.map(|holds| format!(", and {holds} would be lost")).unwrap_or_default();
        let text = format!("{} exists already{loss}. Overwrite it?", export.path.display());
        actions.push(AppAction::open(Question::new(
            "Overwrite",
            &text,
            AppAction::File(FileAction::Write { export, overwrite: true }),
        )));
        actions
    }
}

/// Asks what to do with a world that the format of its file cannot hold whole.
fn offer_rle(Export { path, content }: Export, losses: &str) -> Actions {
    let Content::World { world, then_quit, .. } = content else { return Actions::new() };
    let save_as = |path: PathBuf| {
        let content = Content::World { world: world.clone(), then_quit, accepts_losses: true };
        AppAction::File(FileAction::Write { export: Box::new(Export { path, content }), overwrite: false })
    };
    let rle_path = named_as_rle(&path);
    let name = rle_path.file_name().unwrap_or_default().to_string_lossy();
    let text = format!("{}. Save it as {name} instead?", capitalized(losses));
    vec![AppAction::open(Question::before_losing(&text, save_as(rle_path), save_as(path)))]
}

fn named_as_rle(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz")) {
        path.with_extension("").with_extension("rle.gz")
    } else {
        path.with_extension("rle")
    }
}

/// `name`, with the extension if it has none.
fn path_of(name: &str, extension: &str) -> PathBuf {
    let path = PathBuf::from(name);
    if path.extension().is_none() && !name.ends_with('/') { path.with_extension(extension) } else { path }
}

fn canvas_for(context: Context) -> Result<Canvas> {
    Canvas::new(
        context.view.frame.scene.framing().dots.size(),
        None,
        context.view.appearance.theme,
        context.view.appearance.look,
    )
    .map_err(|error| Error::world(error.to_string()))
}
