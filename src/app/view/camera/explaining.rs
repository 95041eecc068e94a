//! The close view in which each cell shows its neighbours.

use torus_life::engine::Universe;
use torus_life::geometry::{Rect, Size};
use torus_life::pattern::Cells;

use crate::app::view::Camera;
use crate::paint::{Viewport, Zoom};

impl Camera {
    /// Comes close enough for numbers to be read, and aims at a live cell.
    pub(super) fn start_explaining(&mut self, world: &Universe) {
        let cursor = self.cursor.cell;
        let near = self.cells_near_cursor(world);
        let nearest = near.points().min_by_key(|&cell| (cell - cursor).x.abs() + (cell - cursor).y.abs());
        let is_aimed =
            self.cursor.is_shown && nearest.is_none_or(|cell| Rect::at(cursor).padded(1).contains(cell));
        self.cursor.cell = if is_aimed { cursor } else { nearest.unwrap_or(cursor) };
        self.panels.why = true;
        self.zoom_before_explaining = self.viewport.zoom;
        let whole = near.bounds().and_then(|cells| self.fit_to_explain(cells));
        self.viewport =
            whole.unwrap_or(Viewport { centre: self.cursor.cell, zoom: Zoom::LARGE, ..self.viewport });
        self.cursor.is_shown = true;
        self.follows = false;
    }

    /// A view of all these cells in which numbers can be read. The filmstrip gives way if that makes one possible.
    fn fit_to_explain(&mut self, cells: Rect) -> Option<Viewport> {
        // A blinker needs as much room as a glider.
        let area = cells.union(cells.centred(Size::new(3, 3)));
        for (margin, has_filmstrip) in [(1, true), (1, false), (0, false)] {
            self.panels.filmstrip = has_filmstrip;
            let view = self.fitting(area.padded(margin), Zoom::CLOSEST);
            if view.zoom <= Zoom::DRAWING {
                return Some(view);
            }
        }
        self.panels.filmstrip = true;
        None
    }

    pub(super) fn stop_explaining(&mut self, world: &Universe) {
        self.panels.why = false;
        let everything = self.everything(world);
        let window = self.window();
        let whole = Viewport { centre: everything.centre(), zoom: self.zoom_before_explaining, window };
        let shows_all = world.size().is_some() && whole.whole_cells().encloses(everything);
        self.viewport = if shows_all { whole } else { Viewport { centre: self.viewport.centre, ..whole } };
    }

    /// The close view would lose a spaceship within a few steps.
    pub(super) fn keep_small_pattern_in_view(&mut self, world: &Universe, population: u64) {
        const MAX_POPULATION: u64 = 500;
        if population > MAX_POPULATION {
            return;
        }
        let Some(cells) = world.wrapped_bounds(self.framing(world).world) else { return };
        let in_view = self.viewport.whole_cells();
        if in_view.size().holds(cells.size()) && !in_view.encloses(cells) {
            self.viewport.centre = cells.centre();
        }
    }

    /// The cells in view, or near the cursor in a very wide view.
    pub fn cells_near_cursor(&self, world: &Universe) -> Cells {
        let near = self.viewport.whole_cells().intersection(Rect::at(self.cursor.cell).padded(400));
        near.and_then(|near| near.intersection(self.framing(world).world))
            .map(|near| world.wrapped_cells(near))
            .unwrap_or_default()
    }
}
