//! The different things that the held piece can do nearby, each with a preview.

mod view;

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use torus_life::analysis::{self, Finding, TrialProgress};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::Point;
use tui_input::Input;

use super::COMMAND;
use super::stamp_preview::surroundings;
use crate::app::action::{TimeAction, ToolAction};
use crate::app::command::Command;
use crate::app::feature::{Actions, AppAction, CHOOSE, CLOSE, Context, Hint, Overlay, PasteUse};
use crate::app::keymap::Key;
use crate::app::panels::{Preview, steps_for, type_into};
use crate::app::task::Task;
use crate::app::view::{Notice, ViewAction};
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct PlacementList {
    /// The cells near the cursor, without the piece.
    scene: Universe,
    task: Task<Vec<Finding>>,
    progress: Arc<TrialProgress>,
    /// When the progress is next shown; `None` once the findings are there.
    next_report: Option<Instant>,
    findings: Vec<Finding>,
    query: Input,
    /// Whether outcomes are listed too for which the piece must appear right beside what it meets.
    shows_all: bool,
    /// The index of each finding that is listed.
    rows: Vec<usize>,
    selected: usize,
    /// The index of the placement shown, among those of the selected finding.
    way: usize,
    preview: Option<Preview>,
}

impl PlacementList {
    pub fn start(context: Context) -> Result<Actions> {
        let keymap = context.keymap;
        let now = context.now;
        let Some(held) = context.view.tool.held() else {
            let picker = keymap.label_of_named("pick-pattern");
            let pick_up = keymap.label(Command::PickUp);
            return Ok(vec![
                Notice::info(format!("Hold a piece first: {picker} then Tab, or {pick_up} for an object"))
                    .into(),
            ]);
        };
        let cursor = context.view.camera.cursor().cell;
        let mut scene = surroundings(context, cursor)?;
        let piece = held.cells_at(cursor)?;
        if let Some(source) = held.source() {
            scene.clear(source)?;
        }
        let progress = Arc::<TrialProgress>::default();
        let shared = progress.clone();
        let copy = scene.try_clone()?;
        let task = context.tasks.spawn("Trying every placement", move |context| {
            Ok(analysis::try_placements(&copy, &piece, cursor, &shared, context.cancellation)?)
        });
        let list = Self {
            scene,
            task,
            progress,
            next_report: Some(now + PROGRESS_INTERVAL),
            findings: Vec::new(),
            query: Input::default(),
            shows_all: false,
            rows: Vec::new(),
            selected: 0,
            way: 0,
            preview: None,
        };
        Ok(vec![AppAction::open(list)])
    }

    fn current(&self) -> Option<&Finding> {
        Some(&self.findings[*self.rows.get(self.selected)?])
    }

    /// Lists the findings that have every word of the query.
    fn narrow(&mut self, now: Instant) -> Actions {
        let query = self.query.value().to_lowercase();
        let is_listed = |&index: &usize| {
            let finding = &self.findings[index];
            let contents = finding.outcome.contents().to_lowercase();
            (finding.can_be_rewound || self.shows_all)
                && query.split_whitespace().all(|word| contents.contains(word))
        };
        self.rows = (0..self.findings.len()).filter(is_listed).collect();
        self.select(0, 0, now)
    }

    fn select(&mut self, row: usize, way: usize, now: Instant) -> Actions {
        self.selected = row.min(self.rows.len().saturating_sub(1));
        self.preview = self.rows.get(self.selected).and_then(|&index| {
            let finding = &self.findings[index];
            self.way = way % finding.placements.len();
            let placement = &finding.placements[self.way];
            let world = self
                .scene
                .try_clone()
                .and_then(|world| world.with_cells(&placement.cells, Point::ORIGIN))
                .ok()?;
            Preview::of_reaction(world, placement.cells.bounds()?, placement.generation, now).ok()
        });
        Actions::new()
    }
}

impl Overlay for PlacementList {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        view::draw(painter, self, space, context);
    }

    fn hints(&self) -> &'static [Hint] {
        match self.next_report {
            Some(_) => &[("Esc", "stop", KeyCode::Esc)],
            None => &[
                CHOOSE,
                ("←→", "other ways", KeyCode::Right),
                ("Enter", "put it there", KeyCode::Enter),
                CLOSE,
            ],
        }
    }

    fn opened(&mut self, _: Context) -> Actions {
        vec![TimeAction::Pause.into()]
    }

    fn restored(&mut self, _: Context) -> Actions {
        if self.findings.is_empty() { vec![AppAction::Command(COMMAND)] } else { Actions::new() }
    }

    fn closed(&mut self) -> Actions {
        self.task.cancel();
        Actions::new()
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        if self.findings.is_empty() {
            return Actions::new();
        }
        let ways = self.current().map_or(0, |finding| finding.placements.len());
        match key.code {
            KeyCode::Enter => {
                let Some(finding) = self.current() else { return Actions::new() };
                let cells = finding.placements[self.way].cells.clone();
                let key = context.keymap.label(Command::Toggle);
                vec![
                    AppAction::CloseOverlay,
                    ToolAction::PlaceHeld(cells).into(),
                    Notice::info(format!("It is in place; {key} stamps it")).into(),
                ]
            }
            KeyCode::Left => self.select(self.selected, self.way + ways.saturating_sub(1), context.now),
            KeyCode::Right => self.select(self.selected, self.way + 1, context.now),
            KeyCode::Tab => {
                self.shows_all = !self.shows_all;
                self.narrow(context.now)
            }
            _ => match steps_for(key) {
                Some(steps) => self.scroll(steps, context),
                None if type_into(&mut self.query, key) => self.narrow(context.now),
                None => Actions::new(),
            },
        }
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::LineOrPattern
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.select(self.selected.saturating_add_signed(steps), 0, context.now)
    }

    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        if row == self.selected {
            self.key(Key::plain(KeyCode::Enter), context)
        } else {
            self.select(row, 0, context.now)
        }
    }

    fn poll(&mut self, context: Context) -> Option<Actions> {
        Some(match self.task.poll()? {
            Ok(findings) if findings.is_empty() => {
                vec![AppAction::CloseOverlay, Notice::info("From near here it meets nothing").into()]
            }
            Ok(findings) => {
                self.findings = findings;
                self.next_report = None;
                self.narrow(context.now)
            }
            Err(error) => vec![AppAction::CloseOverlay, Notice::error(error).into()],
        })
    }

    fn wake_at(&self) -> Option<Instant> {
        self.next_report.or_else(|| self.preview.as_ref()?.next_step)
    }

    fn tick(&mut self, now: Instant) -> Actions {
        let is_report_due = self.next_report.is_some_and(|due| due <= now);
        if is_report_due {
            self.next_report = Some(now + PROGRESS_INTERVAL);
        }
        let has_changed = is_report_due || self.preview.as_mut().is_some_and(|preview| preview.animate(now));
        if has_changed { vec![ViewAction::Redraw.into()] } else { Actions::new() }
    }
}
