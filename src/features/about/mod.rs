//! All that is known of the pattern: its comments, and the figures of what repeats in it.

#[cfg(test)]
mod tests;

use std::cell::Cell;

use crossterm::event::KeyCode;
use ratatui::style::Style;
use torus_life::analysis::{self, Census, Identification, Stats, Verdict};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::Point;
use torus_life::text::{capitalized, counted};

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CLOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::Key;
use crate::app::panels::steps_for;
use crate::app::task::Task;
use crate::app::view::Notice;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, centred_panel, draw_footer, fg, row_of, wrap};

const WIDTH: i64 = 84;
const FIGURE_WIDTH: usize = 25;
/// Figures are not worked out for a whole world of more cells.
const MAX_POPULATION: u128 = 1 << 20;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "about",
    default_keys: "I",
    description: "About: comments, figures",
    sentence: "Tells what is known of this pattern.",
    keywords: &["info", "heat", "statistics"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, About::start)
}

struct About {
    task: Task<Vec<(String, Stats)>>,
    /// `None` while the figures are being worked out.
    figures: Option<Vec<(String, Stats)>>,
    /// The first line in view. Only drawing knows how far it can go, and holds it to that.
    top: Cell<usize>,
}

impl About {
    pub fn start(context: Context) -> Result<Actions> {
        let world = context.document.history.current_snapshot()?;
        let verdict = context.document.verdict();
        let pointed_at =
            context.view.camera.cursor().is_shown.then(|| context.view.cell_meant(context.world()));
        let task = context.tasks.spawn("Working out the figures", move |_| {
            // A world that is too large to have figures still has its comments.
            Ok(world.restore().and_then(|world| figures_of(&world, verdict, pointed_at)).unwrap_or_default())
        });
        Ok(vec![AppAction::open(Self { task, figures: None, top: Cell::new(0) })])
    }

    /// The lines above the comments.
    fn facts(&self, painter: &Painter, context: Context, width: i64) -> Vec<(String, Style)> {
        let palette = painter.palette;
        let world = context.world();
        let notes = &context.document.history.provenance().notes;
        let size = world.bounds().map(|cells| format!(" in {}", cells.size())).unwrap_or_default();
        let facts = format!(
            "{}{size} · {} · {}",
            counted(context.view.frame.population, "cell"),
            world.rule().label(),
            world.topology().description()
        );
        let mut lines: Vec<_> =
            notes.author.iter().map(|author| (author.clone(), fg(palette.text))).collect();
        lines.push((facts, fg(palette.faint)));
        if self.figures.as_ref().is_none_or(Vec::is_empty)
            && let Some(verdict) = context.document.verdict()
        {
            lines.push((capitalized(&verdict.labels(None)[0]), fg(palette.accent)));
        }
        for (subject, stats) in self.figures.iter().flatten() {
            lines.extend([(String::new(), Style::new()), (subject.clone(), bold(palette.accent))]);
            let figures: Vec<_> = stats
                .rows()
                .into_iter()
                .map(|(name, figure)| format!("{:<FIGURE_WIDTH$}", format!("{name} {figure}")))
                .collect();
            lines.extend(
                figures
                    .chunks((width as usize / FIGURE_WIDTH).max(1))
                    .map(|row| (row.concat().trim_end().into(), fg(palette.text))),
            );
        }
        lines
    }
}

fn figures_of(
    world: &Universe,
    verdict: Option<Verdict>,
    pointed_at: Option<Point>,
) -> Result<Vec<(String, Stats)>> {
    let census = Census::quick(world, verdict)?.filter(|census| census.unsettled == 0).unwrap_or_default();
    let object = match (census.entries.as_slice(), pointed_at) {
        ([only], _) if only.count() == 1 => Some(only.clone()),
        (_, Some(cell)) => {
            if let Identification::Object(entry) = analysis::identify(world, cell, verdict)? {
                Some(entry)
            } else {
                None
            }
        }
        _ => None,
    };
    let is_all =
        object.as_ref().is_some_and(|entry| u128::from(entry.picture.population()) == world.population());
    let mut figures = Vec::new();
    if let Some(entry) = object {
        let subject = format!(
            "{}{}",
            capitalized(entry.name().unwrap_or("an object")),
            if is_all { "" } else { ", at the cursor" }
        );
        figures.extend(Stats::of_object(&entry, world)?.map(|stats| (subject, stats)));
    }
    if !is_all
        && world.population() <= MAX_POPULATION
        && let Some(motion) = world.motion_as_a_whole(verdict)?
    {
        figures.extend(Stats::of(world, motion)?.map(|stats| ("The whole pattern".into(), stats)));
    }
    Ok(figures)
}

impl Overlay for About {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        let palette = painter.palette;
        let notes = &context.document.history.provenance().notes;
        let width = WIDTH.min(space.width) - 4;
        let mut lines = self.facts(painter, context, width);
        // Only so many comments are wrapped as can come into view.
        let comments = notes.comments.iter().take(self.top.get().saturating_add(space.height as usize));
        let is_complete = comments.len() == notes.comments.len();
        if !notes.comments.is_empty() {
            lines.push((String::new(), fg(palette.text)));
        }
        for line in comments.flat_map(|comment| wrap(comment, width)) {
            lines.push((line.into(), fg(palette.text)));
        }
        let inside = centred_panel(
            painter,
            space,
            WIDTH,
            lines.len() as i64 + 2,
            notes.name.as_deref().unwrap_or("This world"),
        );
        let last_top = lines.len().saturating_sub(inside.height as usize);
        self.top.set(self.top.get().min(last_top));
        for (row, (line, style)) in (0..inside.height).zip(&lines[self.top.get()..]) {
            painter.text(row_of(inside, row), line, *style);
        }
        match (self.top.get() > 0, self.top.get() < last_top || !is_complete) {
            (_, true) => draw_footer(painter, inside, "↓ more", fg(palette.accent)),
            (true, false) => draw_footer(painter, inside, "end", fg(palette.faint)),
            (false, false) => {}
        }
    }

    fn hints(&self) -> &'static [Hint] {
        &[("↑↓", "scroll", KeyCode::Down), ("PgDn", "page", KeyCode::PageDown), CLOSE]
    }

    fn opened(&mut self, _: Context) -> Actions {
        vec![TimeAction::Pause.into()]
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => vec![AppAction::Command(Command::Quit)],
            (_, Some(COMMAND | Command::Toggle)) => vec![AppAction::CloseOverlay],
            (KeyCode::Home, _) => self.scroll(isize::MIN, context),
            (KeyCode::End, _) => self.scroll(isize::MAX, context),
            (_, Some(Command::CursorUp)) => self.scroll(-1, context),
            (_, Some(Command::CursorDown)) => self.scroll(1, context),
            _ => self.scroll(steps_for(key).unwrap_or(0), context),
        }
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        self.top.set(self.top.get().saturating_add_signed(steps));
        Actions::new()
    }

    fn poll(&mut self, _: Context) -> Option<Actions> {
        let result = self.task.poll()?;
        self.figures = Some(result.clone().unwrap_or_default());
        Some(match result {
            Ok(_) => Actions::new(),
            Err(error) => vec![Notice::error(error).into()],
        })
    }
}
