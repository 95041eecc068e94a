//! The census as a list, from which the view can be sent to each object.

#[cfg(test)]
mod tests;
mod view;

use crossterm::event::KeyCode;
use torus_life::analysis::Census;
use torus_life::error::Result;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CHOOSE, CLOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::Key;
use crate::app::panels::steps_for;
use crate::app::task::Task;
use crate::app::view::{CameraAction, Notice};
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "census",
    default_keys: "a",
    description: "Census: count the objects",
    sentence: "Counts the objects in the world, by kind.",
    keywords: &["count", "objects", "analyse", "analyze"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, CensusList::start)
}

struct CensusList {
    /// `None` while it is being counted.
    census: Option<Census>,
    task: Task<Census>,
    /// The revision of the world that is counted.
    revision: u64,
    selected: usize,
    /// How many of the selected object have been visited.
    visits: usize,
}

impl CensusList {
    /// Begins to count, and opens the list.
    pub fn start(context: Context) -> Result<Actions> {
        if !context.world().rule().is_two_state_life_like() {
            return Ok(vec![Notice::info("A census needs a Life-like rule with two states").into()]);
        }
        let world = context.world().snapshot()?;
        let verdict = context.document.verdict();
        let task = context.tasks.spawn("Counting", move |context| {
            Ok(Census::of(&world.restore()?, verdict, context.cancellation)?)
        });
        let list = Self { census: None, task, revision: context.document.revision, selected: 0, visits: 0 };
        Ok(vec![AppAction::open(list)])
    }

    fn visit(&mut self, context: Context) -> Option<Actions> {
        let entry = self.census.as_ref()?.entries.get(self.selected)?;
        let visit = self.visits % entry.places.len();
        self.visits += 1;
        let name = entry.name().unwrap_or(entry.apgcode());
        let key = context.keymap.label(COMMAND);
        let text = format!("{name} {} of {}; {key} then Enter shows the next", visit + 1, entry.count());
        Some(vec![
            AppAction::CloseOverlay,
            CameraAction::PointOut(entry.places[visit]).into(),
            Notice::lasting(text).into(),
        ])
    }
}

impl Overlay for CensusList {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        view::draw(painter, context, self.census.as_ref(), self.selected, space);
    }

    fn hints(&self) -> &'static [Hint] {
        match &self.census {
            None => &[("Esc", "cancel", KeyCode::Esc)],
            Some(census) if census.entries.is_empty() => &[CLOSE],
            Some(_) => &[CHOOSE, ("Enter", "show me one", KeyCode::Enter), CLOSE],
        }
    }

    fn opened(&mut self, _: Context) -> Actions {
        vec![TimeAction::Pause.into()]
    }

    fn restored(&mut self, _: Context) -> Actions {
        if self.census.is_none() { vec![AppAction::Command(COMMAND)] } else { Actions::new() }
    }

    fn closed(&mut self) -> Actions {
        self.task.cancel();
        Actions::new()
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => vec![AppAction::Command(Command::Quit)],
            (KeyCode::Enter, _) => self.visit(context).unwrap_or_default(),
            (_, Some(COMMAND)) => vec![AppAction::CloseOverlay],
            (_, Some(Command::CursorUp)) => self.scroll(-1, context),
            (_, Some(Command::CursorDown)) => self.scroll(1, context),
            _ => self.scroll(steps_for(key).unwrap_or(0), context),
        }
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        let rows = self.census.as_ref().map_or(0, |census| census.entries.len());
        self.selected = self.selected.saturating_add_signed(steps).min(rows.saturating_sub(1));
        if steps != 0 {
            self.visits = 0;
        }
        Actions::new()
    }

    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        self.scroll(row as isize - self.selected as isize, context);
        self.visit(context).unwrap_or_default()
    }

    fn poll(&mut self, _: Context) -> Option<Actions> {
        match self.task.poll()? {
            Ok(census) => self.census = Some(census),
            Err(error) => return Some(vec![AppAction::CloseOverlay, Notice::error(error).into()]),
        }
        Some(Actions::new())
    }

    fn reopened_by(&self, context: Context) -> Option<Command> {
        (self.census.is_some() && self.revision == context.document.revision).then_some(COMMAND)
    }
}
