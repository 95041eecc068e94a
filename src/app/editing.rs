//! Drawing, the selection, the ghost and the clipboard.

use rand::Rng;

use super::{App, Command, Effect, Mode};
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Topology, Transform};
use crate::paint::{Zoom, cells_across_seams};
use crate::pattern::{ALIVE, Cells, DEAD, Pattern, State};
use crate::text::counted;

/// Terminals drop or cut off longer texts for the clipboard.
const LONGEST_COPY: usize = 1 << 20;

/// A pattern that is held under the cursor, to be stamped.
pub(crate) struct Ghost {
    pub name: String,
    /// With the middle of their box at the origin.
    pub cells: Cells,
    pub bounds: Rect,
    /// The cells that stamping it clears, if it is a selection that is being moved.
    pub source: Option<Rect>,
}

impl Ghost {
    fn new(name: String, cells: &Cells) -> Self {
        let bounds = cells.bounds().unwrap_or_default();
        let offset = Point::ORIGIN - bounds.centre();
        Self { name, cells: cells.moved(offset), bounds: bounds.moved(offset), source: None }
    }

    fn with_cells(&self, cells: &Cells) -> Self {
        Self { source: self.source, ..Self::new(self.name.clone(), cells) }
    }
}

/// Gives `state` to the cell that `point` stands for, if there is one.
pub(super) fn paint(world: &mut Universe, point: Point, state: State) -> Result<()> {
    world
        .topology()
        .parts_of(Rect::cell(point))
        .into_iter()
        .try_for_each(|(cell, _)| world.set(cell.corner(), state))
}

fn erase(world: &mut Universe, area: Rect) {
    world.topology().parts_of(area).into_iter().for_each(|(part, _)| world.clear(part));
}

impl App {
    /// The state that a cell takes when it is toggled.
    pub(super) fn toggled(&self, cell: Point) -> State {
        if self.world().get_folded(cell) == ALIVE { DEAD } else { ALIVE }
    }

    pub(super) fn act_at_cursor(&mut self) -> Result<()> {
        self.keep_cursor_in_view();
        let (cell, state) = (self.view.cursor, self.toggled(self.view.cursor));
        self.view.shows_cursor = true;
        match self.mode {
            Mode::Holding(_) => self.stamp(),
            Mode::Selecting { .. } => {
                self.lift_selection();
                Ok(())
            }
            _ if self.view.port.zoom > Zoom::BRAILLE => {
                (self.view.port.zoom, self.view.port.centre) = (Zoom::DRAWING, cell);
                Ok(())
            }
            _ => self.timeline.edit("drawing", |world| paint(world, cell, state)),
        }
    }

    pub(super) fn switch_selecting(&mut self) {
        self.keep_cursor_in_view();
        self.view.shows_cursor = true;
        self.mode = match self.mode {
            Mode::Selecting { .. } => Mode::Drawing,
            _ => Mode::Selecting { anchor: self.view.cursor, end: self.view.cursor },
        };
    }

    pub(super) fn select_all(&mut self) {
        match cells_across_seams(self.world(), self.framing().world).bounds() {
            Some(cells) => self.select(cells),
            None => self.tell("There is nothing to select"),
        }
    }

    fn select(&mut self, area: Rect) {
        self.view.cursor = Point::new(area.right() - 1, area.bottom() - 1);
        self.mode = Mode::Selecting { anchor: area.corner(), end: self.view.cursor };
    }

    /// The selection; without one, says how to make one.
    fn require_selection(&mut self) -> Option<Rect> {
        if self.selection().is_none() {
            self.tell(format!(
                "Select something first: press {}, then drag or use the arrows",
                self.key_for(Command::Select)
            ));
        }
        self.selection()
    }

    /// Copies the selection, or else the whole world.
    pub(super) fn copy(&mut self) {
        let cells = cells_across_seams(self.world(), self.selection().unwrap_or(self.framing().world));
        if cells.is_empty() {
            return self.tell("There are no cells to copy");
        }
        let (count, pattern) =
            (counted(cells.population(), "cell"), Pattern::from_cells(cells, self.world().rule()));
        let text = (pattern.population() < LONGEST_COPY as u64)
            .then(|| pattern.to_snippet())
            .filter(|text| text.len() <= LONGEST_COPY);
        let (paste, save) = (self.key_for(Command::Paste), self.key_for(Command::Save));
        self.tell(match text {
            Some(_) => format!("Copied {count} as RLE; {paste} pastes, {save} saves"),
            None => {
                format!("Copied {count} for {paste}; too large for the system clipboard, but {save} saves")
            }
        });
        self.effects.extend(text.map(Effect::Copy));
        self.clipboard = Some(pattern);
        if self.selection().is_some() {
            self.mode = Mode::Drawing;
        }
    }

    pub(super) fn cut(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        self.copy();
        self.erase("cutting", area)
    }

    pub(super) fn erase_selection(&mut self) -> Result<()> {
        self.require_selection().map_or(Ok(()), |area| self.erase("erasing", area))
    }

    fn erase(&mut self, label: &'static str, area: Rect) -> Result<()> {
        self.mode = Mode::Drawing;
        self.timeline.edit(label, |world| {
            erase(world, area);
            Ok(())
        })
    }

    /// Holds the selected cells where they are. The world changes only when they are put down.
    fn lift_selection(&mut self) {
        let Some(area) = self.selection() else { return };
        let cells = cells_across_seams(self.world(), area);
        let Some(bounds) = cells.bounds() else {
            return self.tell("There are no cells to move");
        };

        self.playback.stop();
        (self.view.cursor, self.mode) = (
            bounds.centre(),
            Mode::Holding(Ghost { source: Some(area), ..Ghost::new("selection".into(), &cells) }),
        );
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        let (density, seed) = (self.soup_density(), self.random.next_u64());
        self.timeline.edit("filling", |world| {
            let mut parts = (0..).zip(world.topology().parts_of(area));
            parts
                .try_for_each(|(index, (part, _))| world.fill_random(part, density, seed.wrapping_add(index)))
        })
    }

    /// Turns or flips what is held, or the selection about its middle.
    pub(super) fn transform(&mut self, transform: Transform) -> Result<()> {
        if let Mode::Holding(ghost) = &mut self.mode {
            *ghost = ghost.with_cells(&ghost.cells.transformed(transform));
            return Ok(());
        }
        let Some(area) = self.require_selection() else { return Ok(()) };
        let image = Rect::spanning(
            transform.apply(area.corner()),
            transform.apply(Point::new(area.right() - 1, area.bottom() - 1)),
        );
        // Halves are rounded towards zero, so that four turns end where they began.
        let target = Rect::new(
            area.corner() + Point::new((area.width - image.width) / 2, (area.height - image.height) / 2),
            image.size(),
        );
        let cells = cells_across_seams(self.world(), area)
            .transformed(transform)
            .moved(target.corner() - image.corner());
        self.check_fit(cells.bounds().unwrap_or(area))?;
        self.timeline.edit("turning", |world| {
            erase(world, area);
            world.stamp(&cells, Point::ORIGIN)
        })?;
        self.select(target);
        Ok(())
    }

    /// Refuses cells that would be cut off at a wall, or overlap themselves round a torus.
    fn check_fit(&self, cells: Rect) -> Result<()> {
        let topology = self.world().topology();
        let cause = match topology.extent() {
            extent if !extent.size().holds(cells.size()) => "is larger than the world",
            extent
                if topology
                    .fold(cells.corner())
                    .and(topology.fold(Point::new(cells.right() - 1, cells.bottom() - 1)))
                    .is_none()
                    && !extent.encloses(cells) =>
            {
                "would cross the border"
            }
            _ => return Ok(()),
        };
        Err(Error::world(format!(
            "The {} pattern {cause}; {} can open the edges",
            cells.size(),
            self.key_for(Command::PickEdges)
        )))
    }

    pub(super) fn stamp(&mut self) -> Result<()> {
        let Mode::Holding(ghost) = &self.mode else { return Ok(()) };
        self.check_fit(ghost.bounds.moved(self.view.cursor))?;
        if let Some(source) = ghost.source {
            self.timeline.edit("moving", |world| {
                erase(world, source);
                world.stamp(&ghost.cells, self.view.cursor)
            })?;
            self.mode = Mode::Drawing;
            return Ok(());
        }
        self.timeline.edit("stamping", |world| world.stamp(&ghost.cells, self.view.cursor))?;
        self.tell(format!("Stamped. Move and stamp again, or {} to let go", self.key_for(Command::Cancel)));
        Ok(())
    }

    pub(super) fn advance_ghost(&mut self) -> Result<()> {
        let Mode::Holding(ghost) = &self.mode else {
            self.tell(format!(
                "Nothing is held; {} then Tab holds a pattern",
                self.key_for(Command::PickPattern)
            ));
            return Ok(());
        };
        let mut alone = self.world().blank(Topology::OPEN)?.holding(&ghost.cells, Point::ORIGIN)?;
        alone.step(if alone.rule().alternates() { 2 } else { 1 })?;
        match alone.cells() {
            cells if cells.is_empty() => self.tell("It would die out"),
            cells => self.mode = Mode::Holding(ghost.with_cells(&cells)),
        }
        Ok(())
    }

    pub(super) fn paste_clipboard(&mut self) -> Result<()> {
        match self.clipboard.clone() {
            Some(pattern) => return self.hold(&pattern),
            None => self.tell("Nothing is copied yet. Your terminal's own paste takes any pattern text"),
        }
        Ok(())
    }

    /// Text from the terminal is never taken as keys.
    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        if matches!(self.mode, Mode::Screensaver(_)) || self.paste_into_overlay(text) {
            return Ok(());
        }
        self.release_pointer()?;
        match text.parse() {
            Ok(pattern) => {
                self.close_overlay();
                return self.hold(&pattern);
            }
            Err(error) => self.complain(format!("Cannot paste: {error}")),
        }
        Ok(())
    }

    /// An empty world takes the pattern's rule. Any other keeps its own, and the difference is pointed out.
    pub(super) fn hold(&mut self, pattern: &Pattern) -> Result<()> {
        if pattern.cells.is_empty() {
            self.complain("That pattern has no cells");
            return Ok(());
        }
        self.notice = None;
        match pattern.rule.filter(|rule| !rule.acts_like(&self.world().rule())) {
            Some(rule) if self.world().bounds().is_none() => {
                self.timeline.convert("the change of rule", |world| world.with_rule(rule))?;
                self.tell(format!("The empty world takes this pattern's rule, {}", rule.label()));
            }
            Some(rule) => {
                let (own, key) = (self.world().rule().label(), self.key_for(Command::PickRule));
                self.complain(format!(
                    "Made for {}, but this world runs {own}; {key} changes it",
                    rule.label()
                ));
            }
            None => pattern.warnings().take(1).for_each(|warning| self.complain(warning)),
        }
        self.keep_cursor_in_view();
        self.view.shows_cursor = true;
        self.mode = Mode::Holding(Ghost::new(pattern.name().unwrap_or("pattern").into(), &pattern.cells));
        Ok(())
    }

    pub(super) fn undo_or_redo(&mut self, is_undo: bool) -> Result<()> {
        let topology = self.world().topology();
        self.playback.stop();
        let (done, verb, past) = if is_undo {
            (self.timeline.undo()?, "undo", "Undid")
        } else {
            (self.timeline.redo()?, "redo", "Redid")
        };
        self.tell(done.map_or(format!("Nothing to {verb}"), |label| format!("{past} {label}")));
        if self.world().topology() != topology {
            self.look_at_new_world();
        }
        Ok(())
    }
}
