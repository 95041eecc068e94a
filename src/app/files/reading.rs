//! Reading pattern files: one that is named, one that is pasted, and the next in a folder.

use std::path::PathBuf;
use std::sync::Arc;

use torus_life::format::RuleLibrary;
use torus_life::pattern::Pattern;

use crate::app::action::{ToolAction, WorldAction};
use crate::app::feature::{Actions, AppAction, FileAction, Purpose};
use crate::app::setup::Source;
use crate::app::task::{Task, TaskResult, Tasks};
use crate::app::view::Notice;
use crate::storage::{self, Input};

/// A file that has been read, or could not be.
struct ReadFile {
    path: PathBuf,
    purpose: Purpose,
    input: TaskResult<Input>,
}

impl ReadFile {
    fn read(path: PathBuf, purpose: Purpose, rules: &RuleLibrary) -> Self {
        // A drawing on the shelf carries any rule that is not built in.
        let rules = if purpose == Purpose::OpenRecent { &RuleLibrary::default() } else { rules };
        let input = storage::read_named(&storage::expand_home(&path), rules);
        Self { path, purpose, input: input.map_err(|error| format!("{error:#}")) }
    }
}

#[derive(Default)]
pub(super) struct Reading {
    /// The file that a walk through its folder goes on from, even if it could not be opened.
    pub position: Option<PathBuf>,
    /// The file that a walk comes to, with its place in the folder in words.
    walking: Task<(ReadFile, String)>,
    /// The steps that have been asked for while a walk was reading a file.
    steps_waiting: isize,
    reading: Task<ReadFile>,
    pasting: Task<Input>,
}

impl Reading {
    /// For text that needs the disk: the path of a file, or a pattern with one of the user's rule files.
    pub fn read_paste(&mut self, text: String, tasks: &Tasks) {
        self.pasting =
            tasks.spawn("Pasting", move |context| storage::read_paste(&text, &context.environment.rules));
    }

    pub fn read(&mut self, path: PathBuf, purpose: Purpose, tasks: &Tasks) {
        self.reading = tasks
            .spawn("Reading", move |context| Ok(ReadFile::read(path, purpose, &context.environment.rules)));
    }

    pub fn walk(&mut self, steps: isize, tasks: &Tasks) {
        if self.walking.is_pending() {
            self.steps_waiting += steps;
            return;
        }
        // Without a file, it starts in the working folder.
        let from = self.position.clone().unwrap_or("-".into());
        self.walking = tasks.spawn("Reading", move |context| {
            let Some((path, place)) = storage::neighbour_of(&from, steps) else {
                anyhow::bail!("There is no other pattern file in that folder");
            };
            Ok((ReadFile::read(path, Purpose::Open, &context.environment.rules), place))
        });
    }

    /// What to do with all that has been read since the last call; `None` if nothing has.
    pub fn poll(&mut self, tasks: &Tasks) -> Option<Actions> {
        let pasted = self.pasting.poll().map(|result| match result {
            Ok(Input::Pattern(pattern)) => use_paste(Ok(Arc::new(pattern))),
            Ok(Input::Picture(picture)) => {
                vec![AppAction::CloseOverlay, AppAction::OfferPicture(picture.into())]
            }
            Err(error) => use_paste(Err(error)),
        });
        let read = self.reading.poll().map(|result| match result {
            Ok(file) => use_pattern(file),
            Err(error) => vec![Notice::error(error).into()],
        });
        let walked = self.walking.poll().map(|result| self.note_walked(result, tasks));
        joined([pasted, read, walked])
    }

    fn note_walked(&mut self, result: TaskResult<(ReadFile, String)>, tasks: &Tasks) -> Actions {
        let steps_waiting = std::mem::take(&mut self.steps_waiting);
        let (file, place) = match result {
            Ok(walked) => walked,
            Err(error) => return vec![Notice::error(error).into()],
        };
        self.position = Some(file.path.clone());
        if steps_waiting != 0 {
            self.walk(steps_waiting, tasks);
            return Actions::new();
        }
        let mut actions = Actions::new();
        if file.input.is_ok() {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            actions.push(Notice::info(format!("{name}, {place}")).into());
        }
        actions.extend(use_pattern(file));
        actions
    }
}

pub(in crate::app) fn use_paste(pattern: TaskResult<Arc<Pattern>>) -> Actions {
    match pattern {
        Ok(pattern) => vec![AppAction::CloseOverlay, ToolAction::Receive(pattern).into()],
        Err(error) => vec![Notice::error(format!("Cannot paste: {error}")).into()],
    }
}

/// Opens or holds a pattern that has been read. A picture is previewed first.
fn use_pattern(ReadFile { path, purpose, input }: ReadFile) -> Actions {
    match input {
        Err(error) => vec![Notice::error(error).into()],
        Ok(Input::Picture(picture)) => vec![
            AppAction::File(FileAction::RememberPicture(path)),
            AppAction::CloseOverlay,
            AppAction::OfferPicture(picture.into()),
        ],
        Ok(Input::Pattern(pattern)) if purpose == Purpose::Hold => {
            vec![ToolAction::Hold(Arc::new(pattern)).into()]
        }
        Ok(Input::Pattern(pattern)) => {
            let warning = pattern.warnings().next().map(|warning| Notice::error(warning).into());
            let mut actions = vec![WorldAction::Open(Source::Loaded(Arc::new(pattern))).into()];
            // A drawing on the shelf is never offered to be saved over.
            if purpose == Purpose::Open {
                actions.push(AppAction::File(FileAction::Remember(path)));
            }
            actions.extend(warning);
            actions
        }
    }
}

/// The actions of all that have news; `None` if none has.
pub(super) fn joined(news: impl IntoIterator<Item = Option<Actions>>) -> Option<Actions> {
    let mut all = None;
    for actions in news.into_iter().flatten() {
        all.get_or_insert_with(Actions::new).extend(actions);
    }
    all
}
