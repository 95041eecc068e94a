//! How the screen is divided among the world, the panels and the bars.

use ratatui::layout::Rect;
use torus_life::geometry::{Size, Symmetry};

use crate::paint::screen::{CharRect, CharSize};
use crate::paint::{Surface, Window, Zoom};

/// The rows under the world: timeline, status and hints.
const BAR_ROWS: u16 = 3;
const WHY_ROWS: u16 = 2;
const FILMSTRIP_ROWS: u16 = 6;
const GRAPH_ROWS: u16 = 6;
/// A panel is left out rather than leave the world fewer rows than this.
const MIN_WORLD_ROWS: u16 = 6;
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
    pub why: Rect,
    pub graph: Rect,
    pub caption: Rect,
    pub timeline: Rect,
    pub status: Rect,
    pub hints: Rect,
    pub margin: Rect,
}

impl Layout {
    pub(super) fn new(display: Display, panels: Panels) -> Self {
        let screen = Rect::from(CharRect::of_size(display.size));
        let rows_of = |rows: i64| rows.clamp(0, screen.height.into()) as u16;

        // The most important part gets its rows first. Each has all that it asks for or none, which no constraint says.
        let mut world = screen.height;
        let mut take = |rows: u16, is_wanted: bool, min_left: u16| {
            if !is_wanted || world < rows.saturating_add(min_left) {
                return 0;
            }
            world -= rows;
            rows
        };
        let hints = take(1, panels.bars, BAR_ROWS);
        let status = take(1, panels.bars, 0);
        let timeline = take(1, panels.bars, MIN_WORLD_ROWS);
        let caption = take(rows_of(panels.caption), true, 0);
        let margin = take(rows_of(display.margin).saturating_sub(caption), !panels.bars, 1);
        let why_rows = if screen.height < 20 {
            1
        } else if panels.filmstrip && panels.bars {
            WHY_ROWS + FILMSTRIP_ROWS
        } else {
            WHY_ROWS
        };
        let why = take(why_rows, panels.why, 2);
        let graph = take(GRAPH_ROWS, panels.graph, MIN_WORLD_ROWS);

        let heights = [world, graph, why, margin, caption, timeline, status, hints];
        let [world, graph, why, margin, caption, timeline, status, hints] =
            ratatui::layout::Layout::vertical(heights).areas(screen);
        Self { world: world.into(), why, graph, caption, timeline, status, hints, margin }
    }

    /// Where an overlay may lie.
    pub fn above_bars(self) -> CharRect {
        CharRect { height: self.timeline.y.into(), ..self.world }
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
