//! Where the user is looking and aiming.

mod cursor;
mod explaining;
mod fitting;
mod tracking;
mod zooming;

pub(crate) use cursor::Cursor;

use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect, Size};

use super::Layout;
use super::layout::{Display, Panels};
use crate::paint::screen::{CharSize, Pointer};
use crate::paint::{Framing, Surface, Viewport, Window, Zoom};

/// A change that concerns the camera alone.
pub(crate) enum CameraAction {
    SetDisplay(Display),
    /// Zooms out by so many steps, keeping a place as it is, or else the centre.
    Zoom {
        steps: i8,
        about: Option<Pointer>,
    },
    /// Zooms out by so many steps about the cursor, if keys have put it somewhere, or else about the pattern.
    ZoomByKey(i8),
    /// Fills the window with the cells. From there it goes on to their core, and then to the whole world.
    Fit,
    /// Moves the view by so many cells.
    Pan(Point),
    /// Moves the view by a fifth of the window in this direction.
    PanTowards(Point),
    /// Centres the view on these cells, and draws a line around them.
    PointOut(Rect),
    ClearOutline,
    /// Leaves so many rows for a caption, and shows these cells above it as large as they fit. If it `tracks`, it
    /// draws back as they spread.
    Present {
        cells: Rect,
        caption: i64,
        tracks: bool,
    },
    /// Keeps to this view, whatever leaves it.
    Hold {
        centre: Point,
        zoom: Zoom,
    },
    ToggleGraph,
    ToggleExplaining,
}

impl CameraAction {
    /// Whether it takes the cursor along, even when the view was at its limit and stays where it is.
    pub fn steers(&self) -> bool {
        match self {
            Self::Zoom { .. } | Self::ZoomByKey(_) | Self::Fit | Self::Pan(_) | Self::PanTowards(_) => true,
            Self::SetDisplay(_)
            | Self::PointOut(_)
            | Self::ClearOutline
            | Self::Present { .. }
            | Self::Hold { .. }
            | Self::ToggleGraph
            | Self::ToggleExplaining => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    display: Display,
    panels: Panels,
    viewport: Viewport,
    cursor: Cursor,
    follows: bool,
    /// Set while the view draws back by itself to keep a growing pattern in sight: the zoom that the user had.
    tracking: Option<Zoom>,
    outline: Option<Rect>,
    /// The zoom to go back to when explaining ends.
    zoom_before_explaining: Zoom,
}

impl Camera {
    pub fn new(display: Display, zoom: Zoom) -> Self {
        let panels = Panels::default();
        let window = Window { size: Layout::new(display, panels).world.size(), surface: display.surface };
        Self {
            display,
            panels,
            viewport: Viewport { centre: Point::ORIGIN, zoom, window },
            cursor: Cursor::default(),
            follows: false,
            tracking: None,
            outline: None,
            zoom_before_explaining: Zoom::DRAWING,
        }
    }

    pub fn screen(&self) -> CharSize {
        self.display.size
    }

    pub fn display(&self) -> Display {
        self.display
    }

    pub fn surface(&self) -> Surface {
        self.display.surface
    }

    fn window(&self) -> Window {
        Window { size: self.layout().world.size(), surface: self.surface() }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.display, self.panels)
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn has_bars(&self) -> bool {
        self.panels.bars
    }

    /// The size of a world that would fill the window at `zoom`.
    pub fn filling_size(&self, zoom: Zoom) -> Size {
        Layout::filling_size(self.display, self.panels.bars, zoom)
    }

    /// Whether it shows why each cell lives or dies.
    pub fn explains(&self) -> bool {
        self.panels.why
    }

    /// Cells to draw a line around, until the world changes.
    pub fn outline(&self) -> Option<Rect> {
        self.outline
    }

    pub fn framing(&self, world: &Universe) -> Framing {
        Framing::of(&self.viewport, world)
    }

    pub fn apply(&mut self, action: CameraAction, world: &Universe) {
        match action {
            CameraAction::SetDisplay(display) => self.display = display,
            CameraAction::Zoom { steps, about } => self.zoom(steps, about, world),
            CameraAction::ZoomByKey(steps) => self.zoom_by_key(steps, world),
            CameraAction::Fit => self.fit(world),
            CameraAction::Pan(cells) => self.pan(cells),
            CameraAction::PanTowards(direction) => {
                let cells = self.viewport.whole_cells();
                let side = self.viewport.cells_per_dot();
                let stride = (cells.width.min(cells.height) / side / 5).max(1) * side;
                self.pan(Point::new(direction.x * stride, direction.y * stride));
            }
            CameraAction::PointOut(cells) => {
                self.viewport = self.fitting(cells.padded(2), self.viewport.zoom.min(Zoom::DRAWING));
                self.cursor.cell = cells.centre();
                self.cursor.is_shown = false;
                self.outline = Some(cells);
                self.follows = false;
                self.tracking = None;
            }
            CameraAction::ClearOutline => self.outline = None,
            CameraAction::Present { cells, caption, tracks } => {
                self.panels.caption = caption;
                self.viewport = self.fitting(cells, Zoom::HUGE);
                self.tracking = tracks.then_some(self.viewport.zoom);
            }
            CameraAction::Hold { centre, zoom } => self.look_at(centre, zoom),
            CameraAction::ToggleGraph => self.panels.graph = !self.panels.graph,
            CameraAction::ToggleExplaining if self.explains() => self.stop_explaining(world),
            CameraAction::ToggleExplaining => self.start_explaining(world),
        }
    }

    /// Restores the invariants after any action. The window follows the layout, the view stays on the world, and a
    /// view that has moved takes the cursor along, unless the action placed the cursor itself. `has_moved`
    /// reports a move that comparing with `before` would not show.
    pub fn settle(&mut self, before: &Self, world: &Universe, has_moved: bool) {
        self.viewport.window = self.window();
        self.viewport.centre = self.framing(world).world.nearest(self.viewport.centre);
        let place = |camera: &Self| (camera.viewport.centre, camera.viewport.zoom, camera.explains());
        if (has_moved || place(self) != place(before)) && self.cursor.cell == before.cursor.cell {
            self.bring_cursor_into_view(world);
        }
    }

    /// Takes over what a `fork` of `base` has changed.
    pub fn merge(&mut self, base: &Self, fork: &Self) {
        fn take<T: PartialEq>(own: &mut T, base: T, fork: T) {
            if fork != base {
                *own = fork;
            }
        }
        take(&mut self.viewport, base.viewport, fork.viewport);
        take(&mut self.cursor, base.cursor, fork.cursor);
        take(&mut self.follows, base.follows, fork.follows);
        take(&mut self.tracking, base.tracking, fork.tracking);
        take(&mut self.outline, base.outline, fork.outline);
    }

    pub fn note_world_changed(&mut self, world: &Universe, has_stepped: bool, population: u64) {
        self.outline = None;
        if self.explains() && has_stepped {
            self.keep_small_pattern_in_view(world, population);
        }
    }

    pub fn cancel(&mut self, world: &Universe) {
        if self.explains() {
            self.stop_explaining(world);
        } else {
            self.outline = None;
            self.cursor.is_shown = false;
            self.panels = Panels::default();
        }
    }

    /// Returns a message that tells the user the new setting.
    pub fn toggle_following(&mut self, key: &str) -> String {
        self.follows = !self.follows;
        if self.follows {
            format!("Following the pattern; {key} stops")
        } else {
            "No longer following".into()
        }
    }

    pub fn toggle_bars(&mut self) {
        self.panels.bars = !self.panels.bars;
    }

    pub fn set_outline(&mut self, cells: Option<Rect>) {
        self.outline = cells;
    }

    pub fn look_at(&mut self, centre: Point, zoom: Zoom) {
        self.viewport.centre = centre;
        self.viewport.zoom = zoom;
        self.tracking = None;
    }

    /// Comes close enough to draw, with the cell under `pointer` staying where it is.
    pub fn zoom_in_to_draw(&mut self, pointer: Pointer) {
        self.viewport.zoom_about(pointer, Zoom::DRAWING);
        self.follows = false;
        self.tracking = None;
    }

    fn pan(&mut self, cells: Point) {
        self.viewport.pan(cells);
        self.follows = false;
        self.tracking = None;
    }
}
