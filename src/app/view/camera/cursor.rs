//! The cell that keys and the pointer aim at.

use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect};

use crate::app::view::Camera;
use crate::paint::screen::Pointer;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    /// Like the view's centre, it may lie past the edges of a torus.
    pub cell: Point,
    pub is_shown: bool,
    /// Whether the pointer moved it last. A resting pointer should not put a mark on a running world.
    pub is_hovering: bool,
}

impl Camera {
    /// The cell that a key acts on: one that is in view, and is marked from now on.
    pub fn aim(&mut self, world: &Universe) -> Point {
        let cell = self.bring_cursor_into_view(world);
        self.cursor.is_shown = true;
        cell
    }

    /// A hidden cursor goes to the centre, and one that is shown moves as little as it can.
    pub fn bring_cursor_into_view(&mut self, world: &Universe) -> Point {
        if let Some(visible) = self.viewport.whole_cells().intersection(self.framing(world).world) {
            self.cursor.cell =
                visible.nearest(if self.cursor.is_shown { self.cursor.cell } else { self.viewport.centre });
        }
        self.cursor.cell
    }

    pub fn place_cursor(&mut self, cell: Point) {
        self.cursor.cell = cell;
    }

    pub fn hide_cursor(&mut self) {
        self.cursor.is_shown = false;
    }

    /// The cursor would hide the cell that was just drawn, and a moving view would smear the stroke.
    pub fn hold_still_for_stroke(&mut self) {
        self.cursor.is_shown = false;
        self.follows = false;
    }

    /// Moves by a dot. The view goes along, and a torus that is all in view turns under the cursor.
    pub fn move_cursor(&mut self, direction: Point, world: &Universe) -> Point {
        let side = self.viewport.cells_per_dot();
        self.move_cursor_to(self.cursor.cell + Point::new(direction.x * side, direction.y * side), world)
    }

    pub fn move_cursor_to(&mut self, wanted: Point, world: &Universe) -> Point {
        let before = self.viewport;
        if world.topology().is_plain_torus() {
            self.viewport.pan(wanted - self.framing(world).world.nearest(wanted));
        }
        let cell = self.framing(world).world.nearest(wanted);
        self.viewport.reveal(cell);
        if self.viewport != before {
            self.tracking = None;
        }
        self.cursor = Cursor { cell, is_shown: true, is_hovering: false };
        self.follows = false;
        cell
    }

    /// Returns whether the cursor has moved.
    pub fn hover(&mut self, at: Pointer, world: &Universe) -> bool {
        let cell = self.viewport.cell_at(at);
        let moves = cell != self.cursor.cell && self.framing(world).world.contains(cell);
        if moves {
            self.cursor = Cursor { cell, is_shown: true, is_hovering: true };
        }
        moves
    }

    /// Where the cursor is on the screen; `None` if it is hidden or out of view.
    pub(super) fn character_of_cursor(&self) -> Option<Pointer> {
        if !self.cursor.is_shown || !self.viewport.whole_cells().contains(self.cursor.cell) {
            return None;
        }
        Some(self.viewport.characters_of(Rect::at(self.cursor.cell)).corner().into())
    }
}
