//! Where the user is looking: the layout of the screen, zoom, panning and the cursor.

use super::{App, Command, Mode};
use crate::geometry::{Point, Rect, Size};
use crate::history::Origin;
use crate::paint::{Framing, Viewport, Zoom};

/// The rows under the world: timeline, status and hints.
const CHROME_ROWS: i64 = 3;
const WHY_ROWS: i64 = 8;
const GRAPH_ROWS: i64 = 6;
/// A panel is left out sooner than leave the world fewer rows than this.
const MIN_WORLD_ROWS: i64 = 6;
/// A world that fills the window has no more cells than this, however far out the zoom.
const MAX_WINDOW_WORLD_AREA: i64 = 1 << 24;

/// The parts of the screen, in characters. One that is not shown has no height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub world: Rect,
    pub why: Rect,
    pub graph: Rect,
    pub timeline: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Layout {
    pub fn new(screen: Size, explains: bool, shows_graph: bool) -> Self {
        let mut free = screen.height;
        let mut take = |rows: i64, is_wanted: bool, least_left: i64| {
            let rows = if is_wanted && free - rows >= least_left { rows } else { 0 };
            free -= rows;
            Rect::from_ranges(0..screen.width, free..free + rows)
        };
        let (hints, status, timeline) =
            (take(1, true, CHROME_ROWS), take(1, true, 0), take(1, true, MIN_WORLD_ROWS));
        let why_rows = if screen.height >= 20 { WHY_ROWS } else { 1 };
        let (why, graph) = (take(why_rows, explains, 2), take(GRAPH_ROWS, shows_graph, MIN_WORLD_ROWS));
        Self { world: Rect::of_size(Size::new(screen.width, free)), why, graph, timeline, status, hints }
    }

    /// The size of a world that fills the window at `zoom`.
    pub fn world_size(screen: Size, zoom: Zoom) -> Size {
        let window = Self::new(screen, false, false).world.size();
        let size = Viewport { centre: Point::ORIGIN, zoom, window }.whole_cells().size();
        if size.area() > MAX_WINDOW_WORLD_AREA && zoom > Zoom::DRAWING {
            return Self::world_size(screen, zoom.further(-1));
        }
        Size::new(size.width.max(1), size.height.max(1))
    }
}

pub(crate) struct View {
    pub screen: Size,
    pub port: Viewport,
    /// Where keys and the pointer aim. Like the view's centre, it may lie past the edges of a torus.
    pub cursor: Point,
    pub shows_cursor: bool,
    /// Whether the pointer moved it last. A resting pointer should not put a mark on a running world.
    pub is_hovering: bool,
    pub follows: bool,
    pub explains: bool,
    pub shows_graph: bool,
    /// Cells to draw a line around, until the world changes.
    pub outline: Option<Rect>,
    /// The zoom to go back to when explaining ends.
    pub(super) zoom_before_explaining: Zoom,
}

impl View {
    pub(super) fn new(screen: Size) -> Self {
        Self {
            screen,
            port: Viewport {
                centre: Point::ORIGIN,
                zoom: Zoom::DRAWING,
                window: Layout::new(screen, false, false).world.size(),
            },
            cursor: Point::ORIGIN,
            shows_cursor: false,
            is_hovering: false,
            follows: false,
            explains: false,
            shows_graph: false,
            outline: None,
            zoom_before_explaining: Zoom::DRAWING,
        }
    }
}

impl App {
    pub fn layout(&self) -> Layout {
        match self.mode {
            Mode::Screensaver(_) => Layout { world: Rect::of_size(self.view.screen), ..Layout::default() },
            _ => Layout::new(self.view.screen, self.view.explains, self.view.shows_graph),
        }
    }

    pub(super) fn framing(&self) -> Framing {
        Framing::of(&self.view.port, self.world())
    }

    /// Follows the layout, and keeps the view from drifting off a world that has a border.
    pub(super) fn fit_window(&mut self) {
        self.view.port.window = self.layout().world.size();
        self.view.port.centre = self.framing().world.nearest(self.view.port.centre);
    }

    /// Everything that there is to see: a bounded world, or the cells of an unbounded one.
    pub fn whole_scene(&self) -> Rect {
        let topology = self.world().topology();
        topology.size().map(Rect::of_size).unwrap_or_else(|| {
            let cells = self.world().bounds().unwrap_or(Rect::at(self.view.port.centre));
            Rect::from_ranges(
                topology.width().map_or(cells.columns(), |width| 0..width),
                topology.height().map_or(cells.rows(), |height| 0..height),
            )
        })
    }

    /// A soup keeps the zoom. A pattern is shown whole, and no larger than for drawing.
    pub(super) fn look_at_new_world(&mut self) {
        self.fit_window();
        let (scene, port) = (self.whole_scene(), self.view.port);
        let is_scene_in_view = Viewport { centre: scene.centre(), ..port }.whole_cells().encloses(scene);
        self.view.port = match self.world().bounds() {
            Some(cells)
                if self.history.provenance().origin != Origin::Soup
                    && !(is_scene_in_view && self.world().size().is_some()) =>
            {
                Viewport::fitting(cells, port.window, port.zoom.min(Zoom::DRAWING))
            }
            _ => Viewport { centre: scene.centre(), ..port },
        };
        (self.view.cursor, self.view.follows) = (self.view.port.centre, false);
    }

    /// Shows everything. If that is the view already, it shows the heart of the pattern instead.
    pub(super) fn fit(&mut self) {
        let (port, has_border) = (self.view.port, self.world().size().is_some());
        let whole = Viewport::fitting(
            self.whole_scene(),
            port.window,
            if has_border { Zoom::CLOSEST } else { Zoom::DRAWING },
        );
        self.view.port = match (whole == port).then(|| self.heart_of_pattern()).flatten() {
            Some(cells) => Viewport::fitting(cells, port.window, Zoom::TILES),
            _ => whole,
        };
        self.keep_cursor_in_view();
    }

    pub(super) fn zoom_at_cursor(&mut self, steps: i8) {
        let port = self.view.port;
        let is_aimed = self.view.shows_cursor && port.whole_cells().contains(self.view.cursor);
        self.zoom(steps, is_aimed.then(|| port.characters_of(Rect::at(self.view.cursor)).corner()));
    }

    /// About a character, or else about the centre.
    pub(super) fn zoom(&mut self, steps: i8, about: Option<Point>) {
        let (scene, window) = (self.whole_scene(), self.view.port.window);
        let whole = Viewport::fitting(scene, window, Zoom::CLOSEST);
        // Further out than this there is nothing more to see.
        let farthest =
            whole.zoom.max(Zoom::BRAILLE).further(if self.world().size().is_some() { 0 } else { 3 });
        let zoom = self.view.port.zoom.further(steps).min(farthest.max(self.view.port.zoom));
        match about {
            _ if self.world().size().is_some() && zoom >= whole.zoom && steps > 0 => {
                self.view.port = Viewport { zoom, ..whole }
            }
            Some(character) => self.view.port.zoom_about(character, zoom),
            None => self.view.port.zoom = zoom,
        }
        self.keep_cursor_in_view();
    }

    pub(super) fn pan_by_key(&mut self, direction: Point) {
        let (cells, side) = (self.view.port.whole_cells(), self.view.port.zoom.cells_per_dot());
        let stride = (cells.width.min(cells.height) / side / 5).max(1) * side;
        self.pan(Point::new(direction.x * stride, direction.y * stride));
    }

    pub(super) fn pan(&mut self, cells: Point) {
        self.view.port.pan(cells);
        self.view.follows = false;
        self.keep_cursor_in_view();
    }

    pub(super) fn keep_cursor_in_view(&mut self) {
        self.fit_window();
        if let Some(visible) = self.view.port.whole_cells().intersection(self.framing().world) {
            self.view.cursor = if self.view.shows_cursor {
                visible.nearest(self.view.cursor)
            } else {
                visible.nearest(self.view.port.centre)
            };
        }
    }

    /// By a dot. The view goes along, and a torus that is all in view turns under the cursor.
    pub(super) fn move_cursor(&mut self, direction: Point) {
        let side = self.view.port.zoom.cells_per_dot();
        let wanted = self.view.cursor + Point::new(direction.x * side, direction.y * side);
        if self.world().topology().is_plain_torus() {
            self.view.port.pan(wanted - self.framing().world.nearest(wanted));
        }
        self.view.cursor = self.framing().world.nearest(wanted);
        self.view.port.reveal(self.view.cursor);
        (self.view.shows_cursor, self.view.is_hovering, self.view.follows) = (true, false, false);
        if let Mode::Selecting { end, .. } = &mut self.mode {
            *end = self.view.cursor;
        }
    }

    pub(super) fn switch_following(&mut self) {
        self.view.follows = !self.view.follows;
        let following = format!("Following the pattern; {} stops", self.key_for(Command::Follow));
        self.tell(if self.view.follows { &following } else { "No longer following" });
    }

    pub(super) fn follow_pattern(&mut self) {
        /// The box of a spaceship wobbles by a few cells, which the view should not.
        const SLACK_DOTS: i64 = 3;
        /// Up to this many cells are gathered to find a pattern that lies across a seam.
        const MAX_GATHERED: u64 = 20_000;
        let bounds = match self.world().topology().is_plain_torus() {
            _ if !self.view.follows => None,
            true if self.population <= MAX_GATHERED => {
                self.world().wrapped_cells(self.framing().world).bounds()
            }
            _ => self.world().bounds(),
        };
        let Some(bounds) = bounds else { return };
        let port = &mut self.view.port;
        port.zoom = Viewport::fitting(bounds, port.window, port.zoom).zoom;
        let calm = Rect::at(port.centre).padded(SLACK_DOTS * port.zoom.cells_per_dot());
        port.pan(bounds.centre() - calm.nearest(bounds.centre()));
        self.keep_cursor_in_view();
    }

    /// The close view of explaining would lose a spaceship within a few steps.
    pub(super) fn keep_small_pattern_in_view(&mut self) {
        const SMALL: u64 = 500;
        let (in_view, world) = (self.view.port.whole_cells(), self.framing().world);
        let cells = (self.population <= SMALL).then(|| self.world().wrapped_cells(world).bounds()).flatten();
        if let Some(cells) =
            cells.filter(|&cells| in_view.size().holds(cells.size()) && !in_view.encloses(cells))
        {
            self.view.port.centre = cells.centre();
            self.keep_cursor_in_view();
        }
    }

    /// The box of the cells without those that lie far from most others, such as escaping gliders.
    fn heart_of_pattern(&self) -> Option<Rect> {
        const MAX_SORTED: u64 = 200_000;
        if self.population > MAX_SORTED {
            return self.world().bounds();
        }
        let cells: Vec<_> = self.world().cells().points().collect();
        let median = |measure: &dyn Fn(Point) -> i64| {
            let mut values: Vec<_> = cells.iter().copied().map(measure).collect();
            values.sort_unstable();
            values.get(values.len() / 2).copied()
        };
        let middle = Point::new(median(&|cell| cell.x)?, median(&|cell| cell.y)?);
        let near = Rect::at(middle)
            .padded(16 + 4 * median(&|cell| (cell - middle).x.abs().max((cell - middle).y.abs()))?);
        self.world().cells_in(near).bounds()
    }

    /// Centres the view on `cells` and draws a line around them.
    pub(super) fn point_out(&mut self, cells: Rect) {
        let fitted =
            Viewport::fitting(cells.padded(2), self.view.port.window, self.view.port.zoom.min(Zoom::DRAWING));
        (self.view.port, self.view.cursor) = (fitted, cells.centre());
        (self.view.outline, self.view.follows, self.view.shows_cursor) = (Some(cells), false, false);
    }
}
