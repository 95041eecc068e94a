//! Colours each cell of an oscillator by its own period.

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use ratatui::layout::Rect;
use ratatui::text::Span;
use torus_life::analysis::{self, Identification, Verdict};
use torus_life::engine::Universe;
use torus_life::error::{Error, Result};
use torus_life::geometry::{self, Point};
use torus_life::pattern::Cells;
use torus_life::topology::Topology;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, Context, Feature};
use crate::app::task::Task;
use crate::app::view::{Notice, ViewAction};
use crate::paint::widgets::{Bar, Painter, Target, bold, fg};
use crate::paint::{Scene, Shade, Zoom};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "period-map",
    default_keys: "",
    description: "Map of each cell's period",
    sentence: "Colours an oscillator by how often each cell repeats.",
    keywords: &["rotor", "stator", "oscillator"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: true,
});

const MAX_POPULATION: u128 = 1 << 20;
const STATOR: Shade = Shade::Dying(0);
/// For the longest period first. These differ under every look.
const ROTORS: [Shade; 5] = [Shade::Held, Shade::Dense(3), Shade::Dense(0), Shade::Dense(5), Shade::Dense(2)];

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(PeriodMap::default())
}

/// The cells that have one period.
struct Region {
    period: u64,
    cells: Cells,
    shade: Shade,
}

#[derive(Default)]
struct PeriodMap {
    task: Task<Vec<(u64, Cells)>>,
    /// The longest period first. Empty while there is no map.
    regions: Vec<Region>,
    /// The revision of the world that the map is of.
    revision: u64,
}

/// The whole world if it repeats in place, and else the oscillator at the `cursor`.
fn periods_in(world: &Universe, verdict: Option<Verdict>, cursor: Point) -> Result<Vec<(u64, Cells)>> {
    let whole = if world.population() <= MAX_POPULATION { world.motion_as_a_whole(verdict)? } else { None };
    let groups = match whole.filter(|motion| !motion.moves()) {
        Some(motion) => analysis::cells_by_period(world, motion.period)?,
        None => match analysis::identify(world, cursor, verdict)? {
            Identification::Object(entry) if !entry.motion.moves() => {
                let alone =
                    world.blank(Topology::OPEN)?.with_cells(&entry.picture, entry.places[0].corner())?;
                analysis::cells_by_period(&alone, entry.motion.period)?
            }
            _ => {
                return Err(Error::world("A map needs an oscillator: the whole world, or one at the cursor"));
            }
        },
    };
    let groups =
        groups.ok_or_else(|| Error::world("This oscillator is too large, or too slow, for a map"))?;
    let folded = |cells: Cells| cells.points().filter_map(|cell| world.topology().fold(cell)).collect();
    Ok(groups.into_iter().map(|(period, cells)| (period, folded(cells))).collect())
}

impl PeriodMap {
    fn start(&mut self, context: Context) -> Result<Actions> {
        let world = context.document.history.current_snapshot()?;
        let verdict = context.document.verdict();
        let cursor = context.view.cell_meant(context.world());
        self.revision = context.document.revision;
        self.task = context
            .tasks
            .spawn("Mapping the periods", move |_| Ok(periods_in(&world.restore()?, verdict, cursor)?));
        Ok(vec![TimeAction::Pause.into()])
    }

    fn is_shown(&self) -> bool {
        !self.regions.is_empty()
    }
}

impl Feature for PeriodMap {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        match command {
            COMMAND | Command::Cancel if self.is_shown() || self.task.is_pending() => {
                self.task.cancel();
                self.regions.clear();
                Some(Ok(vec![ViewAction::Redraw.into()]))
            }
            COMMAND => Some(self.start(context)),
            _ => None,
        }
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        if self.revision != context.document.revision {
            self.task.cancel();
            self.regions.clear();
        }
        Ok(match self.task.poll() {
            None => Actions::new(),
            Some(Err(error)) => vec![Notice::error(error).into()],
            Some(Ok(groups)) => {
                for ((period, cells), rotor) in groups.into_iter().rev().zip(ROTORS.into_iter().cycle()) {
                    self.regions.push(Region {
                        period,
                        cells,
                        shade: if period == 1 { STATOR } else { rotor },
                    });
                }
                vec![ViewAction::Redraw.into()]
            }
        })
    }

    fn mark_scene(&self, scene: &mut Cow<Scene>, context: Context) {
        for region in &self.regions {
            scene.to_mut().mark_in_world(&region.cells, context.world().topology(), region.shade);
        }
    }

    fn writes_on_cells(&self, context: Context) -> bool {
        self.is_shown() && context.view.camera.viewport().zoom <= Zoom::DRAWING
    }

    fn draw_on_world(&self, painter: &mut Painter, context: Context) {
        if !self.writes_on_cells(context) {
            return;
        }
        let camera = &context.view.camera;
        let viewport = camera.viewport();
        let palette = painter.palette;
        for cell in viewport
            .whole_cells()
            .intersection(camera.framing(context.world()).world)
            .unwrap_or_default()
            .points()
        {
            let Some(folded) = context.world().topology().fold(cell) else { continue };
            let Some(region) = self.regions.iter().find(|region| region.cells.get(folded) != 0) else {
                continue;
            };
            let Some(area) =
                viewport.characters_of(geometry::Rect::at(cell)).intersection(camera.layout().world)
            else {
                continue;
            };
            let area = Rect::from(area);
            painter.fill(area, palette.of(region.shade));
            let number = region.period.to_string();
            if number.len() <= area.width.into() {
                let ink = if region.period == 1 { palette.text } else { palette.background };
                let middle = Rect { y: area.y + (area.height - 1) / 2, height: 1, ..area };
                painter.line(Span::styled(number, fg(ink)).into_centered_line(), middle);
            }
        }
    }

    fn draw_hints(&self, painter: &mut Painter, context: Context) -> bool {
        if !self.is_shown() && !self.task.is_pending() {
            return false;
        }
        let palette = painter.palette;
        let mut bar = Bar::default();
        bar.add_hint(context.keymap.label(Command::Cancel), "done", Target::Command("cancel"), palette);
        let title = if self.is_shown() { "Periods" } else { "Mapping the periods…" };
        bar.add(title, bold(palette.text), Target::Panel);
        for region in &self.regions {
            bar.add("  ██", fg(palette.of(region.shade)), Target::Panel);
            bar.add(format!(" {}", region.period), bold(palette.text), Target::Panel);
            bar.add(format!(" ({})", region.cells.population()), fg(palette.faint), Target::Panel);
        }
        bar.draw(painter, context.view.camera.layout().hints);
        true
    }
}
