//! How the screen is divided among the world, the panels and the bars.

use torus_life::geometry::{Size, Symmetry};

use crate::paint::screen::{CharRect, CharSize};
use crate::paint::{Surface, Window, Zoom};

/// The rows under the world: timeline, status and hints.
const BAR_ROWS: i64 = 3;
const WHY_ROWS: i64 = 2;
const FILMSTRIP_ROWS: i64 = 6;
const GRAPH_ROWS: i64 = 6;
/// A panel is left out rather than leave the world fewer rows than this.
const MIN_WORLD_ROWS: i64 = 6;
/// A world that fills the window has no more cells than this, however far out the zoom.
const MAX_WINDOW_WORLD_AREA: i64 = 1 << 24;

/// The terminal's screen, and what can be drawn on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Display {
    pub size: CharSize,
    pub surface: Surface,
    /// The rows at the bottom that images must leave alone, which the bars do anyway.
    pub margin: i64,
}

impl From<CharSize> for Display {
    fn from(size: CharSize) -> Self {
        Self { size, ..Self::default() }
    }
}

/// What is asked for beside the world.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Panels {
    pub bars: bool,
    pub why: bool,
    /// Whether the explanation has room for the generations to come. It has none without the bars.
    pub filmstrip: bool,
    pub graph: bool,
    /// The rows that a show has asked for.
    pub caption: i64,
}

impl Default for Panels {
    fn default() -> Self {
        Self { bars: true, why: false, filmstrip: true, graph: false, caption: 0 }
    }
}

/// The parts of the screen. One that is not shown has no height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub world: CharRect,
    pub why: CharRect,
    pub graph: CharRect,
    pub caption: CharRect,
    pub timeline: CharRect,
    pub status: CharRect,
    pub hints: CharRect,
    pub margin: CharRect,
}

impl Layout {
    pub(super) fn new(Display { size: screen, margin, .. }: Display, panels: Panels) -> Self {
        let mut free = screen.height;
        let mut take = |rows: i64, is_wanted: bool, min_left: i64| {
            let rows = if is_wanted && free - rows >= min_left { rows } else { 0 };
            free -= rows;
            CharRect::from_ranges(0..screen.width, free..free + rows)
        };
        let hints = take(1, panels.bars, BAR_ROWS);
        let status = take(1, panels.bars, 0);
        let timeline = take(1, panels.bars, MIN_WORLD_ROWS);
        let caption = take(panels.caption.min(screen.height), true, 0);
        let margin = take((margin - caption.height).max(0), !panels.bars, 1);
        let why_rows = if screen.height < 20 {
            1
        } else if panels.filmstrip && panels.bars {
            WHY_ROWS + FILMSTRIP_ROWS
        } else {
            WHY_ROWS
        };
        let why = take(why_rows, panels.why, 2);
        let graph = take(GRAPH_ROWS, panels.graph, MIN_WORLD_ROWS);
        Self {
            world: CharRect::of_size(CharSize::new(screen.width, free)),
            why,
            graph,
            caption,
            timeline,
            status,
            hints,
            margin,
        }
    }

    /// Where an overlay may lie.
    pub fn above_bars(self) -> CharRect {
        CharRect { height: self.timeline.y, ..self.world }
    }

    /// A soup is as fine as can still be clicked. A symmetric one has few cells of its own, and at the drawing zoom
    /// it would be over at once.
    pub fn zoom_for_soup(symmetry: Symmetry, surface: Surface) -> Zoom {
        if symmetry == Symmetry::NONE && !surface.can_aim(Zoom::HALF_BLOCKS) {
            Zoom::DRAWING
        } else {
            Zoom::HALF_BLOCKS
        }
    }

    /// The size of a world that fills the window at `zoom`.
    pub fn world_size(screen: Display, zoom: Zoom) -> Size {
        Self::filling_size(screen, true, zoom)
    }

    pub(super) fn filling_size(screen: Display, bars: bool, zoom: Zoom) -> Size {
        let size = Window {
            size: Self::new(screen, Panels { bars, ..Panels::default() }).world.size(),
            surface: screen.surface,
        }
        .cells_at(zoom);
        if size.area() > MAX_WINDOW_WORLD_AREA && zoom > Zoom::DRAWING {
            return Self::filling_size(screen, bars, screen.surface.further(zoom, -1));
        }
        size
    }
}
