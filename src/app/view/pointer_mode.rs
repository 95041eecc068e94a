//! What a click or Enter does: draw, select, or stamp a held pattern.

use std::sync::Arc;

use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect, Size};
use torus_life::pattern::{ALIVE, CellSet, Pattern, State};
use torus_life::rule::Rule;

use super::{HeldPattern, PasteMode};
use crate::paint::{Scene, Shade};

#[derive(Clone, Default)]
enum Mode {
    #[default]
    Drawing,
    /// From the cell where the selection began to the one where it ends.
    Selecting {
        anchor: Point,
        end: Point,
    },
    Holding(HeldPattern),
}

/// What the pointer is doing while its button is down.
#[derive(Clone, Copy)]
pub(crate) enum Drag {
    /// It is a stroke, and no longer a click, once it has left its first cell.
    Painting {
        state: State,
        last: Point,
        is_stroke: bool,
    },
    Selecting,
    /// A feature is making a stroke of its own.
    Editing,
}

#[derive(Clone, Default)]
pub(crate) struct Tool {
    mode: Mode,
    drag: Option<Drag>,
    /// What was copied last.
    pub clipboard: Option<Arc<Pattern>>,
    /// What was last taken up from outside this world, with the cells that were held for it.
    pub last_held: Option<(Arc<Pattern>, Arc<CellSet>)>,
    /// The cells that were last held or copied.
    pub last_piece: Option<Arc<CellSet>>,
    /// What drawing gives a cell, if one has been chosen.
    state: Option<State>,
    pub paste_mode: PasteMode,
}

impl Tool {
    pub fn is_drawing(&self) -> bool {
        matches!(self.mode, Mode::Drawing)
    }

    /// The state to draw with.
    pub fn state(&self, rule: Rule) -> State {
        self.state.filter(|&state| u16::from(state) < rule.with_all_states().states()).unwrap_or(ALIVE)
    }

    pub fn draw_with(&mut self, state: State) {
        self.state = Some(state);
        self.mode = Mode::Drawing;
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.mode, Mode::Selecting { .. })
    }

    /// Whether it holds a lifted selection.
    pub fn is_moving(&self) -> bool {
        self.held().is_some_and(|held| held.source.is_some())
    }

    /// Whether the pointer is painting or selecting.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn held(&self) -> Option<&HeldPattern> {
        if let Mode::Holding(held) = &self.mode { Some(held) } else { None }
    }

    pub fn held_bytes(&self) -> usize {
        self.held().map_or(0, |held| held.cells.bytes())
    }

    /// The selection is no larger than the world, so that no cell of a torus is in it twice.
    pub fn selection(&self, world: &Universe) -> Option<Rect> {
        let Mode::Selecting { anchor, end } = self.mode else { return None };
        let area = Rect::spanning(anchor, end);
        let extent = world.topology().extent();
        let size = Size::new(area.width.min(extent.width), area.height.min(extent.height));
        Some(Rect::new(area.corner(), size))
    }

    pub fn drag(&self) -> Option<Drag> {
        self.drag
    }

    pub fn set_drag(&mut self, drag: Option<Drag>) {
        self.drag = drag;
    }

    pub fn select(&mut self, area: Rect) {
        self.mode = Mode::Selecting { anchor: area.corner(), end: area.last_point() };
    }

    pub fn toggle_selecting(&mut self, cursor: Point) {
        if self.is_selecting() { self.put_away() } else { self.select(Rect::at(cursor)) }
    }

    pub fn extend_selection(&mut self, cell: Point) {
        if let Mode::Selecting { end, .. } = &mut self.mode {
            *end = cell;
        }
    }

    pub fn deselect(&mut self) {
        if self.is_selecting() {
            self.put_away();
        }
    }

    pub fn hold(&mut self, held: HeldPattern) {
        self.last_piece = Some(held.cells.clone());
        self.mode = Mode::Holding(held);
    }

    /// Goes back to drawing.
    pub fn put_away(&mut self) {
        self.mode = Mode::Drawing;
    }

    pub fn note_world_changed(&mut self, is_reshaped: bool) {
        // What a move would clear is no longer what was lifted, so the held pattern becomes a copy.
        if let Mode::Holding(held) = &mut self.mode {
            held.source = None;
        }
        if is_reshaped {
            self.deselect();
        }
    }

    /// `scene` with the selection or the held pattern; `None` if there is neither.
    pub fn mark(&self, scene: &Scene, world: &Universe, cursor: Point) -> Option<Scene> {
        if self.is_drawing() {
            return None;
        }
        let mut scene = scene.clone();
        if let Some(area) = self.selection(world) {
            scene.mark_selected(area);
        }
        if let Some(held) = self.held() {
            if let Some(area) = held.source {
                scene.mark_lifted(area);
            }
            if let Some(motion) = held.motion.filter(|motion| motion.moves()) {
                scene.mark_lane(cursor, motion.heading(), Shade::Selected);
            }
            scene.mark_held(&held.cells, cursor + held.offset);
        }
        Some(scene)
    }
}
