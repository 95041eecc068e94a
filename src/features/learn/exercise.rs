//! One step of a lesson, as it is worked on, run and judged.

use std::sync::Arc;
use std::time::Duration;

use torus_life::error::Result;
use torus_life::geometry::{Point, Rect, Transform};
use torus_life::pattern::Cells;
use torus_life::topology::Topology;

use super::lesson::{Attempt, Goal, Interaction, Judgement, Lesson, Marked, Mistake, Score, Step};
use crate::app::action::{TimeAction, WorldAction};
use crate::app::command::Command;
use crate::app::feature::{Actions, AppAction, Context};
use crate::app::speed::Speed;
use crate::app::view::{CameraAction, Notice};
use crate::features::help;
use crate::features::why::{self, NextGeneration};
use crate::paint::screen::CharSize;
use crate::paint::{Viewport, Zoom};
use crate::storage::Provenance;

/// How long the start of a run is shown before it plays.
const RUN_UP: Duration = Duration::from_millis(500);
/// A long run is played fast enough to take about so many seconds.
const RUN_SECONDS: u64 = 5;

pub(super) enum Phase {
    Working,
    /// Playing the run with this number.
    Running {
        judgement: Judgement,
        run: usize,
    },
    /// The world stands where the mistake shows.
    Failed(Mistake),
    Solved {
        score: Option<Score>,
    },
}

/// What is said under the step's text while it is worked on.
pub(super) enum Remark {
    Hint,
    /// A cell of the solution has a ring.
    Clue(Point),
    Note(String),
    /// Why the cell at the cursor lives or dies, until either changes.
    Reason(String),
    Refusal(String),
}

pub(super) struct Exercise {
    pub lesson: Arc<Lesson>,
    /// The step's place in the lesson.
    pub index: usize,
    pub attempt: Attempt,
    pub phase: Phase,
    pub remark: Option<Remark>,
    pub cursor: Point,
    /// What is to be put down, as it is turned now, about the origin. It is shown at the cursor while that moves.
    piece: Cells,
    is_piece_lifted: bool,
    /// Whether the cursor has been moved. Until then a large board is shown whole.
    has_aimed: bool,
    pub was_shown: bool,
    /// Whether the world has been played since it was last worked on.
    pub has_run: bool,
    earlier_attempts: Vec<Attempt>,
    /// Whether the document has yet to be given the world for this phase.
    needs_world: bool,
    /// The screen and the cells that the camera was last set up for.
    view: Option<(CharSize, Rect)>,
}

fn centred(cells: &Cells) -> Cells {
    cells.moved(Point::ORIGIN - cells.bounds().unwrap_or_default().centre())
}

/// Narrow screens need more rows for the same words.
fn caption_rows(screen: CharSize) -> i64 {
    if screen.width >= 80 { 6 } else { 9.min(screen.height / 2) }
}

impl Exercise {
    pub fn new(lesson: Arc<Lesson>, index: usize) -> Self {
        let step = &lesson.steps[index];
        Self {
            attempt: step.untouched(),
            cursor: step.first_cursor(),
            has_aimed: false,
            piece: if let Interaction::Place(piece) = &step.interaction {
                centred(piece)
            } else {
                Cells::default()
            },
            lesson,
            index,
            phase: Phase::Working,
            remark: None,
            is_piece_lifted: true,
            was_shown: false,
            has_run: false,
            earlier_attempts: Vec::new(),
            needs_world: true,
            view: None,
        }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn next(self) -> Option<Self> {
        let index = self.index + 1;
        if index < self.lesson.steps.len() { Some(Self::new(self.lesson, index)) } else { None }
    }

    pub fn ticks(&self) -> bool {
        matches!(self.step().interaction, Interaction::Tick)
    }

    /// The cells of the piece, while it is not where it was put down.
    pub fn lifted_piece(&self) -> impl Iterator<Item = Point> {
        let piece = if self.is_piece_lifted { Some(&self.piece) } else { None };
        piece.into_iter().flat_map(|piece| piece.points()).map(|cell| cell + self.cursor)
    }

    pub fn command(&mut self, command: Command, context: Context) -> Result<Actions> {
        use Command as C;
        let world = context.world();
        let is_open_book = !matches!(self.step().interaction, Interaction::Mark);
        // After a wrong try, the run can be gone through from where it stopped.
        if matches!((command, &self.phase), (C::StepForward | C::StepBack | why::COMMAND, Phase::Failed(_))) {
            self.phase = Phase::Working;
        }
        match (command, &self.phase) {
            (C::PlayPause | C::Toggle, Phase::Running { judgement, run }) => {
                return Ok(vec![TimeAction::GoTo(judgement.runs[*run].generations).into()]);
            }
            (C::PlayPause, Phase::Failed(_)) if self.has_run => self.resume_work(),
            (C::PlayPause, _) => self.submit()?,
            (C::Reset, _) => {
                *self = Self { was_shown: self.was_shown, ..Self::new(self.lesson.clone(), self.index) };
            }
            (help::COMMAND, _) => {
                let remark = match (&self.remark, self.step().solution.changed.first()) {
                    (Some(Remark::Hint), Some(&cell)) => Remark::Clue(cell),
                    _ => Remark::Hint,
                };
                self.say(remark);
                self.has_aimed = true;
            }
            (C::NewSoup, _) => {
                self.change(self.step().solution.clone());
                let key = context.keymap.label(C::PlayPause);
                self.say(Remark::Note(format!("This is one way. Press {key} to try it.")));
                self.was_shown = true;
                self.has_aimed = true;
                self.is_piece_lifted = false;
            }
            (C::Undo, _) => {
                self.attempt = self.earlier_attempts.pop().unwrap_or(self.step().untouched());
                self.is_piece_lifted = self.attempt.changed.is_empty();
                self.resume_work();
            }
            // The cursor is hidden while another generation is shown, so the key has no cell to mean.
            (C::Toggle, _) if self.has_run => self.resume_work(),
            (C::Toggle, _) => {
                self.click(self.cursor);
            }
            (C::CursorLeft, _) => self.move_cursor(Point::new(-1, 0)),
            (C::CursorRight, _) => self.move_cursor(Point::new(1, 0)),
            (C::CursorUp, _) => self.move_cursor(Point::new(0, -1)),
            (C::CursorDown, _) => self.move_cursor(Point::new(0, 1)),
            (C::RotateRight, _) => self.lift(self.piece.transformed(Transform::CLOCKWISE)),
            (C::RotateLeft, _) => self.lift(self.piece.transformed(Transform::ANTICLOCKWISE)),
            (C::FlipAcross, _) => self.lift(self.piece.transformed(Transform::LEFT_RIGHT)),
            (C::FlipDown, _) => self.lift(self.piece.transformed(Transform::TOP_BOTTOM)),
            (C::NextPhase, _) => {
                let mut alone = world.blank(Topology::OPEN)?.with_cells(&self.piece, Point::ORIGIN)?;
                alone.step(1)?;
                let next = alone.cells();
                let has_same_population = next.population() == self.piece.population();
                self.lift(if has_same_population { next } else { self.piece.clone() });
            }
            // Where the question is what happens next, these would answer it.
            (C::StepForward | C::StepBack | why::COMMAND, Phase::Working) if !is_open_book => {
                self.say(Remark::Refusal("That would give it away. Work it out from the neighbours.".into()));
            }
            (C::StepForward, Phase::Working) => {
                self.remark.take_if(|remark| matches!(remark, Remark::Note(_) | Remark::Reason(_)));
                return Ok(vec![TimeAction::StepForward.into()]);
            }
            (C::StepBack, Phase::Working) if world.generation() > 0 => {
                self.remark.take_if(|remark| matches!(remark, Remark::Note(_) | Remark::Reason(_)));
                return Ok(vec![TimeAction::StepBack.into()]);
            }
            (why::COMMAND, Phase::Working) => {
                self.remark = Some(Remark::Reason(format!(
                    "This cell {}.",
                    NextGeneration::of(world).reason(self.cursor)
                )));
            }
            (C::StepForward | C::StepBack | why::COMMAND, _) => {}
            _ => {
                let name = command.info().description;
                let key = context.keymap.label(C::Cancel);
                return Ok(vec![Notice::info(format!("Not in a lesson: {name}. {key} twice leaves")).into()]);
            }
        }
        Ok(Actions::new())
    }

    /// Returns whether there is anything new to show.
    pub fn hover(&mut self, cell: Point) -> bool {
        let is_near = self.step().board.area.bounds().unwrap_or_default().padded(1).contains(cell);
        let cell = self.within_reach(cell);
        let moves = matches!(self.phase, Phase::Working) && cell != self.cursor && is_near;
        if moves {
            self.remark.take_if(|remark| matches!(remark, Remark::Reason(_)));
            self.cursor = cell;
            self.is_piece_lifted = true;
            self.has_aimed = true;
        }
        moves
    }

    /// Changes the start, going back to it if another generation is shown. Returns whether there is anything new to
    /// show.
    pub fn click(&mut self, cell: Point) -> bool {
        if matches!(self.phase, Phase::Solved { .. }) {
            return false;
        }
        let goes_back = self.has_run;
        if goes_back {
            self.resume_work();
        }
        let mut attempt = self.attempt.clone();
        self.has_aimed = true;
        self.cursor = self.within_reach(cell);
        match self.step().interaction {
            Interaction::Tick => return goes_back,
            // The one change that is allowed moves, so that the next try takes one click.
            Interaction::Draw if self.step().budget == Some(1) && attempt.changed != [cell] => {
                attempt.changed = vec![cell];
            }
            Interaction::Draw | Interaction::Mark => attempt.toggle(cell),
            Interaction::Place(_) => {
                attempt.changed = self.piece.points().map(|own| own + self.cursor).collect()
            }
        }
        match self.step().objection(&attempt) {
            Some(objection) => self.say(Remark::Refusal(objection)),
            None => {
                self.change(attempt);
                self.is_piece_lifted = false;
            }
        }
        true
    }

    /// Goes back to the start and close to `cell`. Returns whether there is anything new to show.
    pub fn go_close(&mut self, cell: Point) -> bool {
        if matches!(self.phase, Phase::Solved { .. }) {
            return false;
        }
        self.resume_work();
        self.cursor = self.within_reach(cell);
        self.is_piece_lifted = true;
        self.has_aimed = true;
        true
    }

    /// Switches birth with so many neighbours on or off.
    pub fn tick_box(&mut self, count: u32) {
        let rule = self.attempt.rule;
        if let Ok(rule) = rule.with_count(false, count, rule.lives_with(false, count) != Some(true)) {
            self.change(Attempt { rule, ..self.attempt.clone() });
        }
    }

    /// The nearest place for the cursor: anywhere on the board, but with a piece only where that fits the area.
    fn within_reach(&self, cell: Point) -> Point {
        let board = &self.step().board;
        let reach = self.piece.bounds().zip(board.area.bounds()).map(|(piece, area)| {
            Rect::from_ranges(
                area.x - piece.x..area.right() - piece.right() + 1,
                area.y - piece.y..area.bottom() - piece.bottom() + 1,
            )
        });
        reach.unwrap_or(Rect::of_size(board.size)).nearest(cell)
    }

    fn move_cursor(&mut self, direction: Point) {
        self.remark.take_if(|remark| matches!(remark, Remark::Reason(_)));
        self.cursor = self.within_reach(self.cursor + direction);
        self.is_piece_lifted = true;
        self.has_aimed = true;
        // A mistake that is marked at the start stays in view on the way to it.
        if self.has_run && !matches!(self.phase, Phase::Solved { .. }) {
            self.resume_work();
        }
    }

    fn lift(&mut self, piece: Cells) {
        if !piece.is_empty() {
            self.piece = centred(&piece);
            self.is_piece_lifted = true;
            self.cursor = self.within_reach(self.cursor);
            self.resume_work();
        }
    }

    fn change(&mut self, attempt: Attempt) {
        self.earlier_attempts.push(std::mem::replace(&mut self.attempt, attempt));
        self.resume_work();
    }

    fn say(&mut self, remark: Remark) {
        self.resume_work();
        self.remark = Some(remark);
    }

    fn resume_work(&mut self) {
        let hint = self.remark.take().filter(|remark| matches!(remark, Remark::Hint | Remark::Clue(_)));
        self.phase = Phase::Working;
        self.remark = hint;
        self.has_run = false;
        self.needs_world = true;
    }

    fn submit(&mut self) -> Result<()> {
        // A piece that is still at the cursor is put down there, if nothing has been yet.
        if self.attempt.changed.is_empty() && self.lifted_piece().next().is_some() && self.has_aimed {
            self.click(self.cursor);
        }
        let mut judgement = self.step().judge(&self.attempt)?;
        judgement.runs.retain(|run| run.generations > 0);
        self.has_run = !judgement.runs.is_empty();
        self.remark = None;
        self.phase = Phase::Running { judgement, run: 0 };
        self.needs_world = true;
        Ok(())
    }

    /// Moves on through the runs, and says what to show.
    pub fn update(&mut self, context: Context) -> Result<Actions> {
        let mut actions = Actions::new();
        if let Phase::Running { judgement, run } = &mut self.phase
            && !self.needs_world
            && judgement.runs.get(*run).is_some_and(|run| context.world().generation() >= run.generations)
        {
            *run += 1;
            self.needs_world = *run < judgement.runs.len();
        }
        if matches!(self.phase, Phase::Working) {
            self.has_run = !self.needs_world && context.world().generation() > 0;
        }
        let is_new_world = std::mem::take(&mut self.needs_world);
        if is_new_world {
            actions = self.exhibit()?;
        }
        if matches!(&self.phase, Phase::Running { judgement, run } if *run >= judgement.runs.len()) {
            actions.extend(self.conclude());
        }
        let screen = context.view.camera.screen();
        let view = (screen, self.cells_in_view(screen));
        if self.view.replace(view) != Some(view) || is_new_world {
            let tracks = self.step().goal == Goal::Lasts && self.has_run;
            actions
                .push(CameraAction::Present { cells: view.1, caption: caption_rows(screen), tracks }.into());
        }
        Ok(actions)
    }

    fn exhibit(&self) -> Result<Actions> {
        let run =
            if let Phase::Running { judgement, run } = &self.phase { judgement.runs.get(*run) } else { None };
        let cells = self.step().cells_with(&self.attempt, run.map_or(usize::MAX, |run| run.inputs));
        let world = Box::new(self.step().board.world_of(&cells, self.attempt.rule)?);
        let mut actions = vec![
            WorldAction::Exhibit { world, provenance: Provenance::default(), zoom: Zoom::DRAWING }.into(),
            TimeAction::Pause.into(),
        ];
        if let Some(run) = run {
            let rate = (run.generations / RUN_SECONDS).max(if run.generations <= 12 { 4 } else { 10 });
            let playing = [
                TimeAction::SetSpeed(Speed::PerSecond(rate as u32)),
                TimeAction::PauseAt(run.generations),
                TimeAction::Play,
                TimeAction::Linger(RUN_UP),
            ];
            actions.extend(playing.map(AppAction::from));
        }
        Ok(actions)
    }

    /// What was made plays on, unless the point of it is one generation.
    fn conclude(&mut self) -> Actions {
        let Phase::Running { judgement, .. } = std::mem::replace(&mut self.phase, Phase::Working) else {
            return Actions::new();
        };
        let generations = match judgement.result {
            Ok(generations) => generations,
            Err(mistake) => {
                self.phase = Phase::Failed(mistake);
                return vec![TimeAction::Pause.into()];
            }
        };
        self.phase = Phase::Solved { score: self.step().score(&self.attempt, generations) };
        let (last, rate) = match self.step().goal {
            Goal::Alive | Goal::Dead | Goal::Mark(Marked::Neighbours | Marked::LiveNeighbours) => {
                return vec![TimeAction::Pause.into()];
            }
            Goal::Mark(_) => (1, 2),
            Goal::Toggle | Goal::Find(_) | Goal::Oscillator => (u64::MAX, 3),
            _ => (u64::MAX, 12),
        };
        [TimeAction::SetSpeed(Speed::PerSecond(rate)), TimeAction::PauseAt(last), TimeAction::Play]
            .map(Into::into)
            .into()
    }

    /// The whole board, unless its cells would then be too small to aim at while it is worked on.
    fn cells_in_view(&self, screen: CharSize) -> Rect {
        let board = Rect::of_size(self.step().board.size);
        let window = CharSize::new(screen.width, screen.height - caption_rows(screen)).into();
        if self.has_run
            || !self.has_aimed
            || Viewport::fitting(board, window, Zoom::HUGE).zoom <= Zoom::DRAWING
        {
            return board;
        }
        let centre = self.step().board.area.bounds().unwrap_or_default().centre();
        let mut close = Viewport { centre, zoom: Zoom::DRAWING, window };
        close.reveal(self.cursor);
        close.whole_cells()
    }
}
