//! Which part of the world is in view, and how large.

use torus_life::geometry::{DotPoint, DotRect, MAX_COORDINATE, Point, Rect, Size};

use super::zoom::{Scale, Surface, Zoom};
use crate::paint::screen::{CharRect, CharSize, PixelRect, Pointer};

/// A part of the screen that shows cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Window {
    pub size: CharSize,
    pub surface: Surface,
}

impl Window {
    /// The cells that fit whole, and at least one.
    pub fn cells_at(self, zoom: Zoom) -> Size {
        let size = Viewport { centre: Point::ORIGIN, zoom, window: self }.whole_cells().size();
        Size::new(size.width.max(1), size.height.max(1))
    }
}

impl From<CharSize> for Window {
    fn from(size: CharSize) -> Self {
        Self { size, surface: Surface::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The cell in the middle. On a torus it may lie past the edges.
    pub centre: Point,
    pub zoom: Zoom,
    pub window: Window,
}

impl Viewport {
    /// The closest view from `closest` on that shows all of `area`.
    pub fn fitting(area: Rect, window: Window, closest: Zoom) -> Self {
        let mut view = Self { centre: area.centre(), zoom: closest, window };
        while view.zoom < Zoom::FARTHEST
            && !view.whole_cells().encloses(area)
            && window.size.width.min(window.size.height) > 1
        {
            view.zoom = window.surface.further(view.zoom, 1);
        }
        view
    }

    pub fn scale(&self) -> Scale {
        self.window.surface.scale(self.zoom)
    }

    pub fn cells_per_dot(&self) -> i64 {
        self.scale().cells_per_dot
    }

    /// The dots in view, those that the window cuts off included.
    pub fn dots(&self) -> DotRect {
        let [whole, all] = self.scale().dots_in(self.window.size);
        let centre = DotPoint::holding(self.centre, self.cells_per_dot());
        DotRect::new(centre - DotPoint::new(whole.width / 2, whole.height / 2), all)
    }

    /// The cells that are wholly in view.
    pub fn whole_cells(&self) -> Rect {
        let [whole, _] = self.scale().dots_in(self.window.size);
        DotRect::new(self.dots().corner(), whole).cells(self.cells_per_dot())
    }

    /// The cell that is shown at `place`, which is counted from the window's top left.
    pub fn cell_at(&self, place: impl Into<Pointer>) -> Point {
        let dot = self.dots().corner() + self.scale().dot_at(place.into());
        DotRect::at(dot).cells(self.cells_per_dot()).centre()
    }

    fn dots_of(&self, cells: Rect) -> DotRect {
        DotRect::covering(cells, self.cells_per_dot()).moved(DotPoint::ORIGIN - self.dots().corner())
    }

    /// The characters that show any of `cells`. They may lie outside the window.
    pub fn characters_of(&self, cells: Rect) -> CharRect {
        self.scale().characters_of(self.dots_of(cells))
    }

    pub fn pixels_of(&self, cells: Rect) -> PixelRect {
        self.scale().pixels_of(self.dots_of(cells))
    }

    pub fn pan(&mut self, cells: Point) {
        self.centre = Rect::at(Point::ORIGIN).padded(MAX_COORDINATE).nearest(self.centre + cells);
    }

    /// Changes the zoom, and keeps the cell at `place` where it is.
    pub fn zoom_about(&mut self, place: Pointer, zoom: Zoom) {
        let cell = self.cell_at(place);
        self.zoom = zoom;
        self.pan(cell - self.cell_at(place));
    }

    /// Pans just enough to bring `cell` into view.
    pub fn reveal(&mut self, cell: Point) {
        if self.whole_cells().size().area() > 0 {
            self.pan(cell - self.whole_cells().nearest(cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::FineGlyphs;
    use crate::paint::screen::{CharPoint, PixelSize};

    #[test]
    fn at_every_zoom_the_cell_under_a_character_is_drawn_there() {
        let pixels = Surface::Pixels { character: PixelSize::new(7, 17), has_exact_mouse: false };
        for surface in [Surface::default(), Surface::Characters(FineGlyphs::Sextants), pixels] {
            for zoom in (0..20).map(|steps| surface.further(Zoom::CLOSEST, steps)) {
                let view = Viewport {
                    centre: Point::new(-77, 13),
                    zoom,
                    window: Window { size: CharSize::new(21, 9), surface },
                };
                assert!(CharRect::of_size(view.window.size).points().all(|character| {
                    view.characters_of(Rect::at(view.cell_at(character))).contains(character)
                }));
            }
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let window = Window::from(CharSize::new(80, 21));
        let pointer = CharPoint::new(70, 3);
        let mut view =
            Viewport { centre: Point::ORIGIN, zoom: window.surface.further(Zoom::BRAILLE, 3), window };
        let cell = view.cell_at(pointer);
        view.zoom_about(pointer.into(), Zoom::DRAWING);
        assert_eq!(view.cell_at(pointer), cell);
    }
}
