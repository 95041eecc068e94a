//! Carries out the app's work with files, and its long jobs, away from the event loop.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};

use super::Message;
use crate::analysis::Census;
use crate::app::{Content, Effect, Event, Export, Keepsake};
use crate::format::Format;
use crate::paint::{self, Animation};
use crate::pattern::Pattern;
use crate::storage::resume::Store;
use crate::storage::{self, NewFile};
use crate::text::{counted, printable};

/// Writes go to one thread, in order, and are finished before the program ends. Reads each get a thread that
/// nobody waits for.
pub(super) struct Outside {
    events: Sender<Message>,
    writes: Sender<Effect>,
    writer: JoinHandle<()>,
    pattern_folders: Vec<PathBuf>,
    cancel_census: Arc<AtomicBool>,
}

fn in_words<T>(job: impl FnOnce() -> Result<T>) -> Result<T, String> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(job))
        .unwrap_or_else(|_| Err(anyhow!("that failed through a bug")));
    outcome.map_err(|error| format!("{error:#}"))
}

impl Outside {
    pub fn new(
        events: Sender<Message>,
        store: Option<Store>,
        pattern_folders: Vec<PathBuf>,
    ) -> io::Result<Self> {
        let ((writes, queue), reports) = (mpsc::channel(), events.clone());
        let mut writer = Writer { store, recording: None };
        let writer = thread::Builder::new().name("files".into()).spawn(move || {
            let outcomes =
                queue.into_iter().filter_map(|effect| in_words(|| writer.write(effect)).transpose());
            outcomes.for_each(|outcome| {
                drop(reports.send(Message::Event(outcome.unwrap_or_else(|error| Event::Written(Err(error))))))
            });
        })?;
        Ok(Self { events, writes, writer, pattern_folders, cancel_census: Arc::default() })
    }

    pub fn start(&mut self, effect: Effect) {
        match effect {
            Effect::Read { path, purpose } => self.spawn(move || {
                let result = in_words(|| storage::read_titled(&storage::expand_home(&path)).map(Arc::new));
                Event::Read { path, purpose, result }
            }),
            Effect::List(folder) => {
                self.spawn(move || Event::Listed { names: storage::names_in(&folder), folder })
            }
            Effect::ListUserPatterns => {
                let folders = self.pattern_folders.clone();
                self.spawn(move || Event::UserPatterns(storage::patterns_in(&folders)));
            }
            Effect::CancelCount => std::mem::take(&mut self.cancel_census).store(true, Ordering::Relaxed),
            Effect::Count { job, world } => {
                self.start(Effect::CancelCount);
                let cancelled = self.cancel_census.clone();
                self.spawn(move || Event::Counted {
                    job,
                    result: in_words(|| Ok(Census::of(&world.restore()?, &cancelled)?)),
                });
            }
            write => drop(self.writes.send(write)),
        }
    }

    fn spawn(&self, job: impl FnOnce() -> Event + Send + 'static) {
        let events = self.events.clone();
        if let Err(error) = thread::Builder::new().spawn(move || drop(events.send(Message::Event(job())))) {
            self.events
                .send(Message::Event(Event::Written(Err(format!("cannot start a thread: {error}")))))
                .ok();
        }
    }

    /// Keeps the world and waits for every write. What went wrong is told on standard error, as the screen is gone.
    pub fn finish(mut self, keepsake: crate::error::Result<Option<Keepsake>>, messages: &Receiver<Message>) {
        self.start(Effect::FinishRecording);
        let mut problems = Vec::new();
        match keepsake {
            Ok(keepsake) => keepsake.into_iter().for_each(|keepsake| self.start(Effect::Keep(keepsake))),
            Err(error) => problems.push(format!("the world was not kept: {error}")),
        }
        drop(self.writes);
        self.writer.join().ok();
        problems.extend(messages.try_iter().filter_map(|message| match message {
            Message::Event(Event::Written(Err(problem))) => Some(problem),
            Message::Event(Event::Exists(export)) => {
                Some(format!("{} exists already, and was left as it was", export.path.display()))
            }
            _ => None,
        }));
        problems
            .iter()
            .for_each(|problem| drop(writeln!(io::stderr(), "torus-life: {}", printable(problem))));
    }
}

struct Recording {
    animation: Animation<NewFile>,
    path: PathBuf,
    frames: u64,
}

struct Writer {
    store: Option<Store>,
    recording: Option<Recording>,
}

fn pattern_of(keepsake: &Keepsake) -> Result<Pattern> {
    Ok(Pattern { notes: (*keepsake.provenance.notes).clone(), ..keepsake.world.restore()?.to_pattern() })
}

impl Writer {
    fn write(&mut self, effect: Effect) -> Result<Option<Event>> {
        let news = match effect {
            Effect::Write { export, overwrite: false } if storage::expand_home(&export.path).is_file() => {
                return Ok(Some(Event::Exists(Box::new(export))));
            }
            Effect::Write { export: Export { path, content }, .. } => {
                self.export(&storage::expand_home(&path), content)?
            }
            Effect::Keep(keepsake) => {
                let keep = || {
                    self.store
                        .as_ref()
                        .context("there is no home folder")?
                        .keep(pattern_of(&keepsake)?, keepsake.provenance.making)
                };
                keep().context("the world was not kept for --resume")?;
                None
            }
            Effect::RecordFrame(shading, delay) => {
                if let Some(mut recording) = self.recording.take() {
                    recording
                        .animation
                        .add(&shading, delay)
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
        Ok(news.map(|news| Event::Written(Ok(news))))
    }

    fn export(&mut self, path: &Path, content: Content) -> Result<Option<String>> {
        let mut news = format!("Saved {}", path.display());
        match content {
            Content::World(keepsake) => {
                let (pattern, format) = (pattern_of(&keepsake)?, Format::of_path(path));
                storage::write_pattern(path, &pattern, format)?;
                news.extend(format.losses(&pattern).map(|losses| format!(", but {losses}")));
            }
            Content::Picture(canvas, shading) => {
                storage::write_file(path, |file| paint::write_png(&canvas, &shading, file))?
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
        Ok(Some(news))
    }
}
