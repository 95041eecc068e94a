//! All that is known of the pattern: its comments, and the figures of what repeats in it.

#[cfg(test)]
mod tests;
mod view;

use std::cell::Cell;

use crossterm::event::KeyCode;
use torus_life::Cancellation;
use torus_life::analysis::{self, Census, Emitter, Identification, Stats, Verdict};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::Point;
use torus_life::text::capitalized;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CLOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::Key;
use crate::app::panels::steps_for;
use crate::app::task::Task;
use crate::app::view::Notice;
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

/// Figures are not worked out for a whole world of more cells.
const MAX_POPULATION: u128 = 1 << 20;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "about",
    default_keys: "I",
    description: "About: comments, figures",
    sentence: "Tells what is known of this pattern.",
    keywords: &["info", "heat", "statistics", "symmetry", "minrule"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, About::start)
}

struct About {
    task: Task<Findings, Findings>,
    /// `None` while they are being worked out.
    findings: Option<Findings>,
    /// The first line in view. Only drawing knows how far it can go, and holds it to that.
    top: Cell<usize>,
}

#[derive(Clone, Default)]
struct Findings {
    /// The figures of each thing that repeats, with what it is called.
    figures: Vec<(String, Stats)>,
    emitter: Option<Emitter>,
}

impl About {
    pub fn start(context: Context) -> Result<Actions> {
        let world = context.document.history.current_snapshot()?;
        let verdict = context.document.verdict();
        let pointed_at =
            context.view.camera.cursor().is_shown.then(|| context.view.cell_meant(context.world()));
        let task = context.tasks.spawn("Working out the figures", move |task| {
            let world = world.restore()?;
            // A world that is too large to have figures still has its comments.
            let figures = figures_of(&world, verdict, pointed_at).unwrap_or_default();
            // The emitter may take long to find.
            task.report(Findings { figures: figures.clone(), emitter: None });
            let mut emitter = None;
            if figures.is_empty() || pointed_at.is_some() {
                emitter = emitter_of(&world, verdict, task.cancellation).unwrap_or_default();
            }
            Ok(Findings { figures, emitter })
        });
        Ok(vec![AppAction::open(Self { task, findings: None, top: Cell::new(0) })])
    }
}

fn emitter_of(
    world: &Universe,
    mut verdict: Option<Verdict>,
    cancellation: &Cancellation,
) -> Result<Option<Emitter>> {
    if verdict.is_none() && world.size().is_none() && world.population() <= MAX_POPULATION {
        // Without a number of generations the work is limited, so a world that explodes is soon given up.
        verdict = world.analyze_cancellable(None, cancellation)?.verdict;
    }
    verdict.map_or(Ok(None), |verdict| Emitter::of(world, verdict, cancellation))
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
            entry.name().map_or(entry.apgcode().into(), capitalized),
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
        view::draw(painter, self, space, context);
    }

    fn hints(&self) -> &'static [Hint] {
        &[
            ("↑↓", "scroll", KeyCode::Down),
            ("m", "map of periods", KeyCode::Char('m')),
            ("a", "census", KeyCode::Char('a')),
            ("e", "edit the notes", KeyCode::Char('e')),
            CLOSE,
        ]
    }

    fn opened(&mut self, _: Context) -> Actions {
        vec![TimeAction::Pause.into()]
    }

    fn closed(&mut self) -> Actions {
        self.task.cancel();
        Actions::new()
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        let linked = match key.code {
            KeyCode::Char('m') => context.keymap.named("period-map"),
            KeyCode::Char('a') => context.keymap.named("census"),
            KeyCode::Char('e') => context.keymap.named("notes"),
            _ => None,
        };
        if let Some(command) = linked {
            return vec![AppAction::CloseOverlay, AppAction::Command(command)];
        }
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
        let Some(result) = self.task.poll() else {
            self.findings = Some(self.task.progress()?);
            return Some(Actions::new());
        };
        self.findings = Some(result.clone().unwrap_or_default());
        Some(match result {
            Ok(_) => Actions::new(),
            Err(error) => vec![Notice::error(error).into()],
        })
    }
}
