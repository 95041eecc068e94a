//! A search about the world as it is now, with its progress in place of the hints. The view stays alive meanwhile.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect as Area};
use torus_life::backwards::{Limits, Progress};
use torus_life::engine::{Snapshot, Universe};
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect};

use crate::app::command::Command;
use crate::app::document::history::Version;
use crate::app::feature::{Actions, Context};
use crate::app::task::{Task, TaskResult};
use crate::app::view::{Notice, ViewAction};
use crate::paint::widgets::{Bar, Painter, Target, draw_gauge, fg};

/// About how long a search may take.
const SECONDS: f64 = 20.0;

/// The selection if there is one, and else the whole world.
pub(crate) struct Subject {
    world: Snapshot,
    selection: Option<Rect>,
}

impl Subject {
    /// `advice` is the error if it has no live cells.
    pub fn of(context: Context, advice: &str) -> Result<Self> {
        let world = context.world();
        let selection = context.selection();
        let is_empty = match selection {
            Some(area) => world.wrapped_bounds(area).is_none(),
            None => world.bounds().is_none(),
        };
        if is_empty {
            return Err(Error::world(advice));
        }
        Ok(Self { world: context.document.history.current_snapshot()?, selection })
    }

    /// A world with just its cells. That may be slow, so it is for a task.
    pub fn world(&self) -> Result<Universe> {
        let whole = self.world.restore()?;
        let Some(area) = self.selection else { return Ok(whole) };
        let mut selected = whole.blank(whole.topology())?;
        for (part, _) in whole.topology().parts_of(area) {
            selected.stamp_set(&whole.with_all_states().extract(part)?, Point::ORIGIN)?;
        }
        Ok(selected)
    }
}

pub(crate) struct WorldSearch<T> {
    task: Task<T, Progress>,
    /// What it is doing, for the user.
    label: String,
    /// The world that it is about.
    version: Option<Version>,
    progress: Progress,
    is_cut_short: bool,
}

impl<T> Default for WorldSearch<T> {
    fn default() -> Self {
        Self {
            task: Task::default(),
            label: String::new(),
            version: None,
            progress: Progress::default(),
            is_cut_short: false,
        }
    }
}

impl<T: Send + 'static> WorldSearch<T> {
    /// The world must be paused, as any change to it ends the search.
    pub fn start(
        label: String,
        context: Context,
        work: impl FnOnce(Limits) -> Result<T> + Send + 'static,
    ) -> Self {
        let task = context.tasks.spawn("The search", move |task| {
            let report = |progress| task.report(progress);
            Ok(work(Limits::of_seconds(SECONDS, task.cancellation).reporting_to(&report))?)
        });
        Self { task, label, version: Some(context.document.history.version()), ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_pending()
    }

    /// Has it end soon, with the best that it has.
    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
        self.task.cut_short();
    }

    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Takes the result, if it has come. Anything else that has happened is added to `actions`.
    pub fn update(&mut self, context: Context, actions: &mut Actions) -> Option<TaskResult<T>> {
        if !self.is_running() || context.document.activity().is_some() {
            return None;
        }
        if self.version != Some(context.document.history.version()) {
            self.task.cancel();
            actions.push(Notice::info("The search was stopped, as the world has changed").into());
            return None;
        }
        if let Some(progress) = self.task.progress() {
            self.progress = progress;
            actions.push(ViewAction::Redraw.into());
        }
        self.task.poll()
    }

    /// Returns whether there is a search to draw.
    pub fn draw(&self, painter: &mut Painter, context: Context) -> bool {
        if !self.is_running() {
            return false;
        }
        let palette = painter.palette;
        let mut label = Bar::default();
        label.add(&self.label, fg(palette.accent), Target::Panel);
        let mut stop = Bar::default();
        stop.add_hint(context.keymap.label(Command::Cancel), "stop", Target::Command("cancel"), palette);

        let line: Area = context.view.camera.layout().hints;
        let [label_area, track, stop_area] =
            Layout::horizontal([Length(label.width() + 3), Fill(1), Length(stop.width())]).areas(line);
        painter.fill(line, palette.panel);
        if !track.is_empty() {
            draw_gauge(painter, track, self.progress.share);
        }
        label.draw(painter, label_area);
        stop.draw(painter, stop_area);
        true
    }
}
