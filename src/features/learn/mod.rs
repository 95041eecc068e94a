//! Runs lessons and puzzles: a menu of them, and one step at a time.

mod board_view;
mod caption_view;
mod course;
mod exercise;
pub(crate) mod lesson;
mod menu;
mod progress;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use exercise::{Exercise, Phase};
use lesson::{Kind, Lesson};
use menu::Menu;
use progress::{Achievement, Progress};
use torus_life::error::Result;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature, Launcher};
use crate::app::message::{Event, MouseReport};
use crate::app::task::{Task, Tasks};
use crate::app::view::{Notice, ViewAction};
use crate::paint::Zoom;
use crate::paint::widgets::Painter;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "learn",
    default_keys: "E",
    description: "Learn: lessons, puzzles",
    sentence: "Teaches the Game of Life by letting you play it.",
    keywords: &["lesson", "puzzle", "tutorial", "teach"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: None,
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |_| Ok(vec![AppAction::BeginShow(Box::new(Tutor::new(None)))]))
}

pub(crate) struct Tutor {
    menu: Menu,
    /// `None` while the menu is shown.
    exercise: Option<Exercise>,
    /// The exercise that was last left for the menu.
    left: Option<Exercise>,
    /// Reads what has been achieved before; `None` until it has been started.
    reading: Option<Task<Progress>>,
}

impl Tutor {
    /// Starts with the menu, or with one lesson. A teacher's own is then the whole menu.
    pub fn new(first: Option<Arc<Lesson>>) -> Self {
        let place =
            first.as_ref().map(|first| lesson::built_in().iter().position(|own| Arc::ptr_eq(own, first)));
        let menu = match (&first, place) {
            (Some(own), Some(None)) => Menu::new(vec![own.clone()], Some(0)),
            _ => Menu::new(lesson::built_in().to_vec(), place.flatten()),
        };
        Self { menu, exercise: first.map(|lesson| Exercise::new(lesson, 0)), left: None, reading: None }
    }

    /// Takes a lesson up where it was left, unless it has been finished.
    fn open_selected(&mut self) {
        let lesson = self.menu.selected().clone();
        let step = Some(self.menu.achievement(&lesson).steps).filter(|&step| step < lesson.steps.len());
        self.exercise = Some(Exercise::new(lesson, step.unwrap_or(0)));
    }

    /// Goes to the next step, or else to the next lesson. After the last of all comes the menu.
    fn go_on(&mut self) {
        self.exercise = self.exercise.take().and_then(|exercise| exercise.next());
        if self.exercise.is_none() && self.menu.following().is_some() {
            self.menu.select_next();
            self.open_selected();
        }
    }

    /// Where [`Self::go_on`] leads from `exercise`, as a hint says it.
    fn onward_label(&self, exercise: &Exercise) -> &'static str {
        if exercise.index + 1 < exercise.lesson.steps.len() {
            return "next";
        }
        match self.menu.following().map(|lesson| lesson.kind) {
            Some(Kind::Lesson) => "next lesson",
            Some(Kind::Puzzle) => "next puzzle",
            None => "finish",
        }
    }

    /// A puzzle whose solution was shown does not count.
    fn record(&mut self, tasks: &Tasks) {
        let Some(exercise) = &self.exercise else { return };
        let Phase::Solved { score } = exercise.phase else { return };
        if exercise.was_shown && exercise.lesson.kind == Kind::Puzzle {
            return;
        }
        let old = self.menu.achievement(&exercise.lesson);
        let is_better =
            |score: &lesson::Score| old.best.is_none_or(|best| score.beats(score.with_value(best)));
        let best = score.filter(is_better).map(lesson::Score::value).or(old.best);
        let new = Achievement { steps: old.steps.max(exercise.index + 1), best };
        self.menu.progress.insert(exercise.lesson.name.clone(), new);
        if new != old {
            progress::start_recording(exercise.lesson.name.clone(), new, tasks);
        }
    }

    fn handle_mouse(&mut self, report: &MouseReport, context: Context) -> Option<Actions> {
        let camera = &context.view.camera;
        let at = report.at;
        let is_click = report.kind == MouseEventKind::Down(MouseButton::Left);
        let exercise = match &mut self.exercise {
            Some(exercise) if camera.layout().world.contains(at.character) => exercise,
            // Clicks go on to the rows and the hints that were drawn.
            _ if is_click => return None,
            _ => return Some(Actions::new()),
        };
        let cell = camera.viewport().cell_at(at);
        let has_changed = match report.kind {
            // From afar a click cannot be aimed, and only goes close.
            _ if camera.viewport().zoom > Zoom::DRAWING => is_click && exercise.go_close(cell),
            _ if is_click => exercise.click(cell),
            MouseEventKind::Moved => exercise.hover(cell),
            _ => false,
        };
        Some(if has_changed { vec![ViewAction::Redraw.into()] } else { Actions::new() })
    }
}

impl Feature for Tutor {
    fn update(&mut self, context: Context) -> Result<Actions> {
        let actions = match &mut self.exercise {
            Some(exercise) => exercise.update(context)?,
            None => {
                if context.document.playback.is_playing() {
                    vec![TimeAction::Pause.into()]
                } else {
                    Actions::new()
                }
            }
        };
        self.reading.get_or_insert_with(|| progress::start_reading(context.tasks));
        self.record(context.tasks);
        Ok(actions)
    }

    fn poll(&mut self, _: Context) -> Option<Actions> {
        match self.reading.as_mut()?.poll()? {
            Ok(progress) => self.menu.set_progress(progress),
            Err(error) => return Some(vec![Notice::error(error).into()]),
        }
        Some(Actions::new())
    }

    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        match (event, &mut self.exercise) {
            (Event::Mouse(report), _) => return self.handle_mouse(report, context),
            (Event::Key(key), Some(exercise)) if exercise.ticks() => {
                let KeyCode::Char(digit @ '1'..='8') = key.code else { return None };
                exercise.tick_box(digit as u32 - '0' as u32);
            }
            (Event::Paste(_), _) => {}
            _ => return None,
        }
        Some(Actions::new())
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        use Command as C;
        match (command, &mut self.exercise) {
            (C::NextTheme | C::Repaint | C::Suspend, _) => return None,
            (C::Cancel | COMMAND, None) => return Some(Ok(vec![AppAction::EndShow])),
            (C::Toggle | C::PlayPause, None) => self.open_selected(),
            (_, None) => self.menu.navigate(command, context.view.camera.screen()),
            (C::Cancel | COMMAND, Some(_)) => self.left = self.exercise.take(),
            (C::Toggle | C::PlayPause, Some(Exercise { phase: Phase::Solved { .. }, .. })) => self.go_on(),
            (_, Some(exercise)) => return Some(exercise.command(command, context)),
        }
        Some(Ok(Actions::new()))
    }

    fn take_back_cancel(&mut self) {
        if self.exercise.is_none() {
            self.exercise = self.left.take();
        }
    }

    fn click(&mut self, number: usize, _: Context) -> Option<Actions> {
        match &mut self.exercise {
            Some(exercise) => exercise.tick_box(number as u32),
            None => {
                self.menu.select(number);
                self.open_selected();
            }
        }
        Some(Actions::new())
    }

    fn writes_on_cells(&self, _: Context) -> bool {
        true
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        match &self.exercise {
            Some(exercise) => {
                board_view::draw(painter, exercise, context);
                let achievement = self.menu.achievement(&exercise.lesson);
                caption_view::draw(painter, exercise, achievement, self.onward_label(exercise), context);
            }
            None => self.menu.draw(painter, context),
        }
    }
}
