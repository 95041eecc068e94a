//! Drawing and erasing cells, and undoing it.

use super::{App, Command, Mode};
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::history::History;
use crate::paint::Zoom;
use crate::pattern::{ALIVE, DEAD, State};

/// Gives `state` to the cell that `point` stands for, if there is one.
pub(super) fn paint(world: &mut Universe, point: Point, state: State) -> Result<()> {
    world
        .topology()
        .parts_of(Rect::at(point))
        .into_iter()
        .try_for_each(|(cell, _)| world.set(cell.corner(), state))
}

pub(super) fn erase(world: &mut Universe, area: Rect) {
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
            _ => self.history.edit("drawing", |world| paint(world, cell, state)),
        }
    }

    pub(super) fn erase(&mut self, label: &'static str, area: Rect) -> Result<()> {
        self.mode = Mode::Drawing;
        self.history.edit(label, |world| {
            erase(world, area);
            Ok(())
        })
    }

    /// Refuses cells that would be cut off at a wall, or overlap themselves round a torus.
    pub(super) fn check_fit(&self, cells: Rect) -> Result<()> {
        let topology = self.world().topology();
        let is_lost = |corner| topology.fold(corner).is_none();
        let cause = if !topology.extent().size().holds(cells.size()) {
            "is larger than the world"
        } else if is_lost(cells.corner()) || is_lost(cells.last_point()) {
            "would cross the border"
        } else {
            return Ok(());
        };
        Err(Error::world(format!(
            "The {} pattern {cause}; {} can open the edges",
            cells.size(),
            self.key_for(Command::PickEdges)
        )))
    }

    pub(super) fn undo(&mut self) -> Result<()> {
        self.travel_in_edits(History::undo, "Undid", "Nothing to undo")
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        self.travel_in_edits(History::redo, "Redid", "Nothing to redo")
    }

    fn travel_in_edits(
        &mut self,
        travel: fn(&mut History) -> Result<Option<&'static str>>,
        verb: &str,
        at_the_end: &str,
    ) -> Result<()> {
        let topology = self.world().topology();
        self.playback.stop();
        let label = travel(&mut self.history)?;
        self.tell(label.map_or(at_the_end.into(), |label| format!("{verb} {label}")));
        if self.world().topology() != topology {
            self.look_at_new_world();
        }
        Ok(())
    }
}
