//! Which part of the world is in view, and how large.

use crate::geometry::{
    CharPoint, CharRect, CharSize, DotPoint, DotRect, DotSize, MAX_COORDINATE, Point, Rect,
};

/// Higher is further away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zoom(i8);

impl Zoom {
    pub const CLOSEST: Self = Self(-3);
    /// Cells with grid lines between them, four columns by two rows.
    pub const LARGE: Self = Self(-1);
    /// Two columns by one row: square, and exactly clickable.
    pub const DRAWING: Self = Self(0);
    pub const HALF_BLOCKS: Self = Self(1);
    pub const BRAILLE: Self = Self(2);
    pub const FARTHEST: Self = Self(60);

    pub fn further(self, steps: i8) -> Self {
        Self(self.0 + steps).clamp(Self::CLOSEST, Self::FARTHEST)
    }

    /// The columns and rows that a dot takes, where that is at least one of each.
    pub fn characters_per_dot(self) -> CharSize {
        let rows = 1 - i64::from(self.0.min(0));
        CharSize::new(if self > Self::DRAWING { 1 } else { 2 * rows }, rows)
    }

    pub fn dots_per_character(self) -> DotSize {
        match self {
            Self::BRAILLE => DotSize::new(2, 4),
            _ => DotSize::new(1, if self > Self::DRAWING { 2 } else { 1 }),
        }
    }

    /// The characters that show `dots`, both counted from the same top left.
    pub fn characters_of(self, dots: DotRect) -> CharRect {
        let (large, small) = (self.characters_per_dot(), self.dots_per_character());
        let along = |start: i64, end: i64, large: i64, small: i64| {
            let limited = |dot: i64| dot.clamp(-(1 << 30), 1 << 30);
            limited(start).div_euclid(small) * large..(limited(end - 1).div_euclid(small) + 1) * large
        };
        CharRect::from_ranges(
            along(dots.x, dots.right(), large.width, small.width),
            along(dots.y, dots.bottom(), large.height, small.height),
        )
    }

    /// The side of a dot, in cells.
    pub fn cells_per_dot(self) -> i64 {
        if self > Self::BRAILLE { 1 << (self.0 - 1) } else { 1 }
    }
}

/// Rows of the screen to rows of cells.
impl std::fmt::Display for Zoom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            ..=0 => write!(f, "{}:1", self.characters_per_dot().height),
            power @ ..=16 => write!(f, "1:{}", 1 << power),
            power => write!(f, "1:2^{power}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// The cell in the middle. On a torus it may lie past the edges.
    pub centre: Point,
    pub zoom: Zoom,
    pub window: CharSize,
}

impl Viewport {
    /// The closest view from `closest` on that shows all of `area`.
    pub fn fitting(area: Rect, window: CharSize, closest: Zoom) -> Self {
        let mut view = Self { centre: area.centre(), zoom: closest, window };
        while view.zoom < Zoom::FARTHEST
            && !view.whole_cells().encloses(area)
            && window.width.min(window.height) > 1
        {
            view.zoom = view.zoom.further(1);
        }
        view
    }

    fn dots_in_window(&self, rounding: i64) -> DotSize {
        let (large, small) = (self.zoom.characters_per_dot(), self.zoom.dots_per_character());
        let along =
            |characters: i64, large: i64, small: i64| (characters + rounding * (large - 1)) / large * small;
        DotSize::new(
            along(self.window.width, large.width, small.width),
            along(self.window.height, large.height, small.height),
        )
    }

    /// The dots in view, those that the window cuts off included.
    pub fn dots(&self) -> DotRect {
        let (whole, centre) =
            (self.dots_in_window(0), DotPoint::holding(self.centre, self.zoom.cells_per_dot()));
        DotRect::new(centre - DotPoint::new(whole.width / 2, whole.height / 2), self.dots_in_window(1))
    }

    /// The cells that are wholly in view.
    pub fn whole_cells(&self) -> Rect {
        DotRect::new(self.dots().corner(), self.dots_in_window(0)).cells(self.zoom.cells_per_dot())
    }

    /// The cell under a character, counted from the window's top left.
    pub fn cell_at(&self, character: CharPoint) -> Point {
        let (large, small) = (self.zoom.characters_per_dot(), self.zoom.dots_per_character());
        let dot = DotPoint::new(
            character.x.div_euclid(large.width) * small.width,
            character.y.div_euclid(large.height) * small.height,
        );
        DotRect::at(self.dots().corner() + dot).cells(self.zoom.cells_per_dot()).centre()
    }

    /// The characters that show any of `cells`. They may lie outside the window.
    pub fn characters_of(&self, cells: Rect) -> CharRect {
        let dots = DotRect::covering(cells, self.zoom.cells_per_dot());
        self.zoom.characters_of(dots.moved(DotPoint::ORIGIN - self.dots().corner()))
    }

    pub fn pan(&mut self, cells: Point) {
        self.centre = Rect::at(Point::ORIGIN).padded(MAX_COORDINATE).nearest(self.centre + cells);
    }

    /// Changes the zoom, and keeps the cell under `character` where it is.
    pub fn zoom_about(&mut self, character: CharPoint, zoom: Zoom) {
        let cell = self.cell_at(character);
        self.zoom = zoom;
        self.pan(cell - self.cell_at(character));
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

    #[test]
    fn at_every_zoom_the_cell_under_a_character_is_drawn_there() {
        for level in Zoom::CLOSEST.0..12 {
            let view =
                Viewport { centre: Point::new(-77, 13), zoom: Zoom(level), window: CharSize::new(21, 9) };
            assert!(CharRect::of_size(view.window).points().all(|character| {
                view.characters_of(Rect::at(view.cell_at(character))).contains(character)
            }));
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let (mut view, pointer) = (
            Viewport { centre: Point::ORIGIN, zoom: Zoom(5), window: CharSize::new(80, 21) },
            CharPoint::new(70, 3),
        );
        let cell = view.cell_at(pointer);
        view.zoom_about(pointer, Zoom::DRAWING);
        assert_eq!(view.cell_at(pointer), cell);
    }
}
