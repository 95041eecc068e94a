//! What is stored without being asked for: the session for `--resume`, and choices for the next run.

use anyhow::Context as _;

use crate::app::action::TimeAction;
use crate::app::document::Document;
use crate::app::feature::Actions;
use crate::app::message::Effect;
use crate::app::task::{Environment, Queue, Task, TaskResult, Tasks};
use crate::app::view::Notice;
use crate::storage::{Origin, Preferences, Session};

/// A world of this size takes long enough to keep that the user is told.
const MIN_SLOW_KEEP_BYTES: usize = 1 << 20;

/// Stores the run for `--resume`, and its drawings on the shelf.
pub(in crate::app) fn keep(session: Session, tasks: &Tasks) {
    let _: Task<()> = tasks.spawn_in(Queue::FILES, "Keeping the world", move |context| {
        store(session, context.environment).context("the world was not kept for --resume")
    });
}

/// Stores choices for the next run of the program.
pub(crate) fn remember(preferences: Preferences, tasks: &Tasks) {
    let _: Task<()> = tasks.spawn_in(Queue::FILES, "Remembering", move |context| {
        if let Some(state) = context.environment.state() {
            // Failing to remember a theme is not worth an interruption.
            state.remember(&preferences).ok();
        }
        Ok(())
    });
}

fn store(session: Session, environment: &Environment) -> anyhow::Result<()> {
    environment.state().context("there is no home folder")?.keep_session(session)
}

/// Keeps the world on the way out.
#[derive(Default)]
pub(super) struct Keeping {
    /// The revision of the world that has been stored, or is being stored.
    revision: Option<u64>,
    task: Task<()>,
    has_failed: bool,
}

impl Keeping {
    pub fn has_kept(&self, document: &Document) -> bool {
        self.revision == Some(document.revision)
    }

    pub fn has_kept_a_drawing(&self, document: &Document) -> bool {
        self.has_kept(document) && !self.has_failed && document.history.provenance().origin == Origin::Drawn
    }

    pub fn start(&mut self, document: &Document) {
        let session = document.session_to_keep();
        self.revision = Some(document.revision);
        self.task = document.tasks.spawn_in(Queue::FILES, "Keeping the world", move |context| {
            store(session.copy()?, context.environment)
        });
    }

    /// Quits at once if there is nothing to keep, and otherwise starts to keep it.
    pub fn quit(&mut self, document: &Document) -> Actions {
        if self.task.is_pending() {
            return Actions::new();
        }
        let is_large = document.world().snapshot_bytes() >= MIN_SLOW_KEEP_BYTES;
        // An earlier drawing may have failed to reach the shelf.
        let has_nothing_to_lose = document.is_only_watched() && !document.has_drawn();
        if self.has_kept(document) || has_nothing_to_lose && !is_large {
            return vec![Effect::Quit.into()];
        }
        self.start(document);
        let mut actions = vec![TimeAction::Pause.into()];
        if is_large {
            actions.push(Notice::lasting("Keeping the world for --resume…").into());
        }
        actions
    }

    pub fn poll(&mut self) -> Option<TaskResult<()>> {
        let result = self.task.poll()?;
        if result.is_err() {
            self.revision = None;
            self.has_failed = true;
        }
        Some(result)
    }

    /// After a save elsewhere there is no need to fail at keeping it again.
    pub fn note_saved_elsewhere(&mut self, document: &Document) {
        self.revision.get_or_insert(document.revision);
    }
}
