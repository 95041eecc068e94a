//! A soup search as it runs: the census, and beside it the finds that are worth a look.

mod report;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use crossterm::event::KeyCode;
use report::{Find, Report};
use torus_life::error::Result;
use torus_life::geometry::{Rect, Symmetry};
use torus_life::pattern::Pattern;
use torus_life::rule::Rule;
use torus_life::soup_search::{self, Tally};
use torus_life::text::{capitalized, with_commas};

use crate::app::action::{TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CHOOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::Key;
use crate::app::panels::steps_for;
use crate::app::task::{Queue, Task};
use crate::app::view::{CameraAction, Notice};
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

/// A search saves its census when it is stopped, and the next one must find that.
const SEARCHES: Queue = Queue("searches");

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "soup-search",
    default_keys: "/",
    description: "Search soups for objects",
    sentence: "Runs thousands of soups, and counts what they leave.",
    keywords: &["apgsearch", "rare"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, SearchPanel::start)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Census,
    Finds,
}

struct SearchPanel {
    rule: Rule,
    symmetry: Symmetry,
    searching: Task<(), Report>,
    report: Report,
    column: Column,
    /// The selected row of each column.
    selected: [usize; 2],
    /// The soup in which an object is being looked for, and what that is called.
    opening: Option<(Arc<Pattern>, String)>,
    /// Ends with a generation of that soup, and where the object is then.
    locating: Task<Option<(u64, Rect)>>,
}

impl SearchPanel {
    pub fn start(context: Context) -> Result<Actions> {
        let (rule, symmetry) = subject_of(context);
        if let Err(error) = soup_search::check_rule(rule) {
            return Ok(vec![Notice::info(capitalized(&error.to_string())).into()]);
        }
        Ok(vec![AppAction::open(Self {
            rule,
            symmetry,
            searching: Task::default(),
            report: Report::default(),
            column: Column::Census,
            selected: [0; 2],
            opening: None,
            locating: Task::default(),
        })])
    }

    fn rows(&self, column: Column) -> &[Find] {
        match column {
            Column::Census => &self.report.census,
            Column::Finds => &self.report.notable,
        }
    }

    /// A selection stays with its row when that moves, unless it is at the top.
    fn show(&mut self, report: Report) {
        let chosen = [Column::Census, Column::Finds].map(|column| {
            let index = self.selected[column as usize];
            let find = if index > 0 { self.rows(column).get(index).cloned() } else { None };
            (column, find)
        });
        self.report = report;
        for (column, find) in chosen {
            let place =
                find.and_then(|find| self.rows(column).iter().position(|other| other.is_same_as(&find)));
            self.selected[column as usize] = place.unwrap_or(0);
        }
    }

    fn open_selected(&mut self, context: Context) -> Actions {
        let Some(find) = self.rows(self.column).get(self.selected[self.column as usize]) else {
            return Actions::new();
        };
        let soup = Arc::new(find.soup.pattern(self.symmetry, self.rule));
        let apgcode = find.apgcode().cloned();
        self.opening = Some((soup.clone(), view::title_of(find)));
        let Some(apgcode) = apgcode else { return self.open(None, context) };
        self.locating = context.tasks.spawn("Looking for the object", move |_| {
            // The soup opens even if the object cannot be pointed to.
            Ok(soup_search::locate(&soup, &apgcode).unwrap_or(None))
        });
        Actions::new()
    }

    fn open(&mut self, place: Option<(u64, Rect)>, Context { keymap, .. }: Context) -> Actions {
        let Some((soup, title)) = self.opening.take() else { return Actions::new() };
        let [reset, search] = [Command::Reset, COMMAND].map(|command| keymap.label(command));
        let mut actions = vec![AppAction::CloseOverlay, WorldAction::OpenAsItIs(soup).into()];
        actions.extend(match place {
            Some((generation, cells)) => vec![
                TimeAction::GoTo(generation).into(),
                CameraAction::PointOut(cells).into(),
                Notice::lasting(format!("{title}; {reset} goes back to its soup, {search} searches on"))
                    .into(),
            ],
            None => {
                vec![
                    TimeAction::Play.into(),
                    Notice::lasting(format!("{title}; {search} searches on")).into(),
                ]
            }
        });
        actions
    }
}

fn subject_of(context: Context) -> (Rule, Symmetry) {
    (context.world().rule().without_marks(), context.document.factory.symmetry())
}

impl Overlay for SearchPanel {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        view::draw(self, painter, space);
    }

    fn hints(&self) -> &'static [Hint] {
        &[
            CHOOSE,
            ("←→", "census or finds", KeyCode::Tab),
            ("Enter", "open its soup", KeyCode::Enter),
            ("Esc", "stop", KeyCode::Esc),
        ]
    }

    fn opened(&mut self, context: Context) -> Actions {
        let tally = Tally::new(self.rule, self.symmetry);
        self.searching =
            context.tasks.spawn_in(SEARCHES, "The search", |context| task::search(tally, context));
        vec![TimeAction::Pause.into()]
    }

    fn restored(&mut self, context: Context) -> Actions {
        self.opened(context)
    }

    fn closed(&mut self) -> Actions {
        self.searching.cancel();
        self.locating.cancel();
        self.opening = None;
        let kept = format!(
            "The census of {} soups is kept, and the next search adds to it",
            with_commas(self.report.soups)
        );
        if self.report.soups > 0 { vec![Notice::info(kept).into()] } else { Actions::new() }
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        self.column = match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => return vec![AppAction::Command(Command::Quit)],
            (KeyCode::Enter, _) => return self.open_selected(context),
            (_, Some(COMMAND)) => return vec![AppAction::CloseOverlay],
            (KeyCode::Tab, _) if self.column == Column::Census => Column::Finds,
            (KeyCode::Tab, _) | (_, Some(Command::CursorLeft)) => Column::Census,
            (_, Some(Command::CursorRight)) => Column::Finds,
            (_, Some(Command::CursorUp)) => return self.scroll(-1, context),
            (_, Some(Command::CursorDown)) => return self.scroll(1, context),
            _ => return self.scroll(steps_for(key).unwrap_or(0), context),
        };
        Actions::new()
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        let last = self.rows(self.column).len().saturating_sub(1);
        let selected = &mut self.selected[self.column as usize];
        *selected = selected.saturating_add_signed(steps).min(last);
        Actions::new()
    }

    /// The rows of the two columns are numbered in turns.
    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        self.column = [Column::Census, Column::Finds][row % 2];
        self.selected[row % 2] = row / 2;
        self.open_selected(context)
    }

    fn poll(&mut self, context: Context) -> Option<Actions> {
        let mut news = None;
        if let Some(report) = self.searching.progress() {
            self.show(report);
            news = Some(Actions::new());
        }
        if let Some(Err(error)) = self.searching.poll() {
            return Some(vec![AppAction::CloseOverlay, Notice::error(error).into()]);
        }
        match self.locating.poll() {
            Some(Ok(place)) => Some(self.open(place, context)),
            Some(Err(error)) => Some(vec![Notice::error(error).into()]),
            None => news,
        }
    }

    fn reopened_by(&self, context: Context) -> Option<Command> {
        (subject_of(context) == (self.rule, self.symmetry)).then_some(COMMAND)
    }
}
