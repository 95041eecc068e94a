//! Reading pattern files: one that is named, one that is pasted, and the next in a folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use torus_life::format::RuleLibrary;
use torus_life::pattern::Pattern;

use super::post::{self, Post, PostText};
use crate::app::action::{TimeAction, ToolAction, WorldAction};
use crate::app::feature::{Actions, AppAction, Context, FileAction, Purpose};
use crate::app::setup::Source;
use crate::app::task::{Task, TaskResult, Tasks};
use crate::app::view::Notice;
use crate::storage::{self, Input, Origin};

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

/// A paste that has been read, or could not be.
struct ReadPaste {
    text: Arc<str>,
    /// Whether it is a further pattern of a paste that has been read before.
    is_further: bool,
    input: TaskResult<Input>,
}

#[derive(Default)]
pub(super) struct Reading {
    /// The file that a walk through its folder goes on from, even if it could not be opened.
    pub position: Option<PathBuf>,
    /// What was read last, if it has several patterns.
    post: Option<Post>,
    /// The last file that had several patterns. A walk can come back to it, even if it is named as plain text.
    post_file: Option<PathBuf>,
    /// The file that a walk comes to, with its place in the folder in words.
    walking: Task<(ReadFile, String)>,
    /// The steps that have been asked for while a walk was reading a file.
    steps_waiting: isize,
    reading: Task<ReadFile>,
    pasting: Task<ReadPaste>,
}

impl Reading {
    /// For text that needs the disk: the path of a file, or a pattern with one of the user's rule files.
    pub fn read_paste(&mut self, text: Arc<str>, number: Option<usize>, tasks: &Tasks) {
        self.pasting = tasks.spawn("Pasting", move |context| {
            let input = storage::read_paste(&text, number, &context.environment.rules);
            Ok(ReadPaste {
                text,
                is_further: number.is_some(),
                input: input.map_err(|error| format!("{error:#}")),
            })
        });
    }

    pub fn read(&mut self, path: PathBuf, purpose: Purpose, tasks: &Tasks) {
        self.reading = tasks
            .spawn("Reading", move |context| Ok(ReadFile::read(path, purpose, &context.environment.rules)));
    }

    /// Goes through the patterns of a post, and from the ends of a file's on through its folder.
    pub fn walk(&mut self, steps: isize, tasks: &Tasks) -> Actions {
        if let Some(post) = &mut self.post {
            match (post.step(steps), post.text.clone()) {
                (Some(number), PostText::File(path)) => {
                    self.read(storage::with_number(&path, number), Purpose::Open, tasks)
                }
                (Some(number), PostText::Pasted(text)) => self.read_paste(text, Some(number), tasks),
                (None, PostText::File(_)) => self.walk_folder(steps, tasks),
                (None, PostText::Pasted(_)) => {
                    let end = if steps > 0 { "last" } else { "first" };
                    return vec![Notice::info(format!("That was the {end} pattern of the paste")).into()];
                }
            }
        } else {
            self.walk_folder(steps, tasks);
        }
        Actions::new()
    }

    fn walk_folder(&mut self, steps: isize, tasks: &Tasks) {
        if self.walking.is_pending() {
            self.steps_waiting += steps;
            return;
        }
        // Without a file, it starts in the working folder.
        let from = self.position.clone().unwrap_or("-".into());
        let post_file = self.post_file.clone();
        self.walking = tasks.spawn("Reading", move |context| {
            let Some((path, place)) = storage::neighbour_of(&from, steps, post_file.as_deref()) else {
                anyhow::bail!("There is no other pattern file in that folder");
            };
            Ok((ReadFile::read(path, Purpose::Open, &context.environment.rules), place))
        });
    }

    /// What to do with all that has been read since the last call; `None` if nothing has.
    pub fn poll(&mut self, context: Context) -> Option<Actions> {
        let pasted = self.pasting.poll().map(|result| match result {
            Ok(ReadPaste { text, is_further, input: Ok(Input::Pattern(pattern)) }) => {
                self.use_paste(text, pattern, is_further, context)
            }
            Ok(ReadPaste { input: Ok(Input::Picture(picture)), .. }) => {
                vec![AppAction::CloseOverlay, AppAction::OfferPicture(picture.into())]
            }
            Ok(ReadPaste { input: Err(error), .. }) | Err(error) => {
                vec![Notice::error(format!("Cannot paste: {error}")).into()]
            }
        });
        let read = self.reading.poll().map(|result| match result {
            Ok(file) => self.use_file(file, context),
            Err(error) => vec![Notice::error(error).into()],
        });
        let walked = self.walking.poll().map(|result| self.note_walked(result, context));
        joined([pasted, read, walked])
    }

    fn note_walked(&mut self, result: TaskResult<(ReadFile, String)>, context: Context) -> Actions {
        let steps_waiting = std::mem::take(&mut self.steps_waiting);
        let (file, place) = match result {
            Ok(walked) => walked,
            Err(error) => return vec![Notice::error(error).into()],
        };
        self.position = Some(file.path.clone());
        self.post = None;
        if steps_waiting != 0 {
            self.walk_folder(steps_waiting, context.tasks);
            return Actions::new();
        }
        let mut actions = Actions::new();
        if file.input.is_ok() {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            actions.push(Notice::info(format!("{name}, {place}")).into());
        }
        actions.extend(self.use_file(file, context));
        actions
    }

    /// A further pattern of a paste is opened if the one before it was, and is otherwise held.
    pub fn use_paste(
        &mut self,
        text: Arc<str>,
        pattern: Pattern,
        is_further: bool,
        context: Context,
    ) -> Actions {
        self.post = pattern.among.map(|among| Post { text: PostText::Pasted(text), among });
        let mut notice = pattern.among.and_then(|_| post::notice_of(&pattern, context));
        let pattern = Arc::new(pattern);
        let is_only_read = context.document.history.provenance().origin == Origin::Opened;
        let mut actions = vec![AppAction::CloseOverlay];
        if is_further && is_only_read && context.view.tool.held().is_none() {
            actions.extend([WorldAction::OpenAsItIs(pattern).into(), TimeAction::Pause.into()]);
        } else {
            // Holding it warns of the other rule, which matters more than its number.
            if is_further && !pattern.rule().acts_like(&context.world().rule()) {
                notice = None;
            }
            actions.push(ToolAction::Receive(pattern).into());
        }
        actions.extend(notice.map(AppAction::from));
        actions
    }

    pub fn note_file(&mut self, path: &Path, pattern: &Pattern, context: Context) -> Option<Notice> {
        let file = storage::without_number(path).0;
        self.post = pattern.among.map(|among| Post { text: PostText::File(file.into()), among });
        if self.post.is_some() {
            self.post_file = Some(file.into());
        }
        post::notice_of(pattern, context)
    }

    /// Opens or holds a pattern that has been read. A picture is previewed first.
    fn use_file(&mut self, ReadFile { path, purpose, input }: ReadFile, context: Context) -> Actions {
        match input {
            Err(error) => vec![Notice::error(error).into()],
            Ok(Input::Picture(picture)) => {
                self.post = None;
                vec![
                    AppAction::File(FileAction::RememberPicture(path)),
                    AppAction::CloseOverlay,
                    AppAction::OfferPicture(picture.into()),
                ]
            }
            Ok(Input::Pattern(pattern)) if purpose == Purpose::Hold => {
                vec![ToolAction::Hold(Arc::new(pattern)).into()]
            }
            Ok(Input::Pattern(pattern)) => {
                let notice = self.note_file(&path, &pattern, context);
                let mut actions = vec![WorldAction::Open(Source::Loaded(Arc::new(pattern))).into()];
                // A drawing on the shelf is never offered to be saved over.
                if purpose == Purpose::Open {
                    actions.push(AppAction::File(FileAction::Remember(path)));
                }
                actions.extend(notice.map(AppAction::from));
                actions
            }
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
