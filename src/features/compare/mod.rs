//! Runs an earlier world in step with this one, and colours the cells in which they differ.

mod ghost;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::time::Instant;

use ghost::{Differences, Ghost};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use torus_life::error::Result;

use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::document::FRAME;
use crate::app::feature::{Actions, Context, Feature, StatusItem};
use crate::app::view::{Notice, ViewAction};
use crate::paint::widgets::{Painter, Target, columns, fg};
use crate::paint::{Scene, Shade, with_grouped_digits};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "compare",
    default_keys: "",
    description: "Compare with the world before",
    sentence: "Runs it as a ghost, and colours what differs.",
    keywords: &["ghost", "difference", "diff", "butterfly"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

const ONLY_HERE: Shade = Shade::Held;
const ONLY_THERE: Shade = Shade::Dying(0);

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Comparer::default())
}

/// What the ghost is. The command goes through those that there are, and then ends the comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counterpart {
    Unedited,
    WorldBefore,
    /// There is nothing else, so it is a copy from which the next edit will differ.
    Copy,
}

struct Comparison {
    counterpart: Counterpart,
    ghost: Ghost,
    /// Which pattern the user's world was when the comparison began.
    pattern_id: u64,
    /// `None` while the ghost is catching up.
    differences: Option<Differences>,
    /// The revision of the world that was last compared, and when.
    revision: Option<u64>,
    compared_at: Instant,
}

#[derive(Default)]
struct Comparer {
    comparison: Option<Comparison>,
    /// Why the comparison has ended by itself, until that has been said.
    failure: Option<(String, Instant)>,
}

impl Counterpart {
    fn all(context: Context) -> Vec<Self> {
        let mut all = Vec::new();
        if context.document.history.before_latest_drawing().is_some_and(|before| before.bounds().is_some()) {
            all.push(Self::Unedited);
        }
        if context.document.previous_world.is_some() {
            all.push(Self::WorldBefore);
        }
        all
    }

    fn ghost(self, context: Context) -> Result<Ghost> {
        let history = &context.document.history;
        let own = match (self, &context.document.previous_world, history.before_latest_drawing()) {
            (Self::WorldBefore, Some(left), _) => {
                // What was drawn into it later belongs to it too.
                let start = &left.latest_edit.as_ref().unwrap_or(&left.start).world;
                let age = start.generation().saturating_sub(left.start.world.generation());
                return Ghost::new(start.clone(), history.run_start().world.generation() + age);
            }
            (Self::Unedited, _, Some(before)) => before.clone(),
            _ => history.current_snapshot()?,
        };
        let since = own.generation();
        Ghost::new(own, since)
    }

    fn description(self) -> &'static str {
        match self {
            Self::Unedited => "The ghost is this world without your last change",
            Self::WorldBefore => "The ghost is the world before this one",
            Self::Copy => "The ghost is a copy of this world: change a cell, and play",
        }
    }
}

impl Comparer {
    fn begin(&mut self, counterpart: Counterpart, context: Context) -> Result<()> {
        self.comparison = Some(Comparison {
            counterpart,
            ghost: counterpart.ghost(context)?,
            pattern_id: context.document.history.provenance().pattern_id,
            differences: None,
            revision: None,
            compared_at: context.now,
        });
        Ok(())
    }

    fn next(&mut self, context: Context) -> Result<Actions> {
        let all = Counterpart::all(context);
        let next = match self.comparison.take().map(|comparison| comparison.counterpart) {
            None => all.first().copied().or(Some(Counterpart::Copy)),
            Some(Counterpart::Unedited) => {
                all.last().copied().filter(|&last| last == Counterpart::WorldBefore)
            }
            Some(Counterpart::WorldBefore | Counterpart::Copy) => None,
        };
        let Some(counterpart) = next else { return Ok(vec![Notice::info("No longer comparing").into()]) };
        self.begin(counterpart, context)?;
        let advice = if counterpart == Counterpart::Unedited && all.len() > 1 {
            format!("{} again takes the world before", context.keymap.label(COMMAND))
        } else {
            format!("{} ends it", context.keymap.label(Command::Cancel))
        };
        Ok(vec![Notice::info(format!("{}. {advice}", counterpart.description())).into()])
    }
}

impl Feature for Comparer {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        let is_idle = context.view.tool.is_drawing() && context.document.playback.goal().is_none();
        match command {
            COMMAND => Some(self.next(context)),
            Command::Cancel if is_idle => {
                self.comparison.take().map(|_| Ok(vec![ViewAction::ClearNotice.into()]))
            }
            _ => None,
        }
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        if let Some((failure, _)) = self.failure.take() {
            return Ok(vec![Notice::error(failure).into()]);
        }
        let Some(comparison) = &self.comparison else { return Ok(Actions::new()) };
        if comparison.pattern_id != context.document.history.provenance().pattern_id {
            // After a flip, the world before is the one that was just left.
            if comparison.counterpart == Counterpart::WorldBefore {
                self.begin(Counterpart::WorldBefore, context)?;
            } else {
                self.comparison = None;
            }
        } else if comparison.differences.is_some() {
            return Ok(Actions::new());
        }
        Ok(vec![ViewAction::Redraw.into()])
    }

    fn wake_at(&self) -> Option<Instant> {
        if let Some((_, failed_at)) = self.failure {
            return Some(failed_at);
        }
        let comparison = self.comparison.as_ref()?;
        comparison.differences.is_none().then_some(comparison.compared_at + FRAME)
    }

    fn prepare_frame(&mut self, context: Context) {
        let Some(comparison) = &mut self.comparison else { return };
        let revision = Some(context.document.revision);
        let is_current = comparison.revision == revision && !context.document.history.has_open_stroke();
        if (is_current && comparison.differences.is_some()) || context.document.is_replaying() {
            return;
        }
        comparison.revision = revision;
        comparison.compared_at = context.now;
        match comparison.ghost.compare(context.world()) {
            Ok(differences) => comparison.differences = differences,
            Err(error) => *self = Self { comparison: None, failure: Some((error.to_string(), context.now)) },
        }
    }

    fn mark_scene(&self, scene: &mut Cow<Scene>, context: Context) {
        if let Some(Comparison { differences: Some(differences), .. }) = &self.comparison {
            let topology = context.world().topology();
            scene.to_mut().mark_in_world(&differences.only_there, topology, ONLY_THERE);
            scene.to_mut().mark_in_world(&differences.only_here, topology, ONLY_HERE);
        }
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        let Some(Comparison { differences: Some(differences), .. }) = &self.comparison else { return };
        let palette = painter.palette;
        let mut legend = Line::default();
        for (shade, cells, place) in [
            (ONLY_HERE, &differences.only_here, "here"),
            (ONLY_THERE, &differences.only_there, "in the ghost"),
        ] {
            legend.push_span(Span::styled(" ██", fg(palette.of(shade))));
            legend.push_span(Span::styled(
                format!(" {} only {place} ", with_grouped_digits(cells.population())),
                fg(palette.text),
            ));
        }
        let world = Rect::from(context.view.camera.layout().world);
        let area = Rect { width: columns(&legend), height: 1, ..world }.intersection(world);
        painter.fill(area, palette.panel);
        painter.target(area, Target::Panel);
        painter.line(legend, area);
    }

    fn status(&self, context: Context) -> Option<StatusItem> {
        if context.view.tool.held().is_some() {
            return None;
        }
        let labels = match self.comparison.as_ref()?.differences.as_ref().map(Differences::count) {
            None => vec!["the ghost is catching up".into(), "catching up".into()],
            Some(0) => vec!["no cells differ".into()],
            Some(1) => vec!["1 cell differs".into()],
            Some(count) => vec![with_grouped_digits(format!("{count} cells differ"))],
        };
        Some(StatusItem { labels, command: COMMAND })
    }
}
