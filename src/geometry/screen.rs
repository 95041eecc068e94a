//! Places and shapes in a view.
//!
//! A *dot* is the smallest square that is drawn: one cell at close zooms, and many at far ones. A *character* is
//! one place on a terminal's screen, and is so many *pixels* large.

use super::shapes::impl_shapes;
use super::{MAX_COORDINATE, Point, Rect};

macro_rules! unit {
    ($point:ident, $size:ident, $rect:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $point {
            pub x: i64,
            pub y: i64,
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $size {
            pub width: i64,
            pub height: i64,
        }

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $rect {
            pub x: i64,
            pub y: i64,
            pub width: i64,
            pub height: i64,
        }

        impl_shapes!($point, $size, $rect);
    };
}

unit!(DotPoint, DotSize, DotRect);
unit!(CharPoint, CharSize, CharRect);
unit!(PixelPoint, PixelSize, PixelRect);

/// Where the mouse is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub character: CharPoint,
    /// From the top left of that character, if the terminal reports pixels.
    pub offset: PixelPoint,
}

impl Pointer {
    /// The nearest place in `area`.
    pub fn within(self, area: CharRect) -> Self {
        Self { character: area.nearest(self.character), ..self }
    }
}

impl From<CharPoint> for Pointer {
    fn from(character: CharPoint) -> Self {
        Self { character, offset: PixelPoint::ORIGIN }
    }
}

impl CharRect {
    pub fn pixels(self, character: PixelSize) -> PixelRect {
        let PixelSize { width, height } = character;
        PixelRect {
            x: self.x * width,
            y: self.y * height,
            width: self.width * width,
            height: self.height * height,
        }
    }
}

impl DotPoint {
    /// The dot that holds `cell`, where a dot is `side` cells wide and high.
    #[inline]
    pub fn holding(cell: Point, side: i64) -> Self {
        Self::new(cell.x.div_euclid(side), cell.y.div_euclid(side))
    }
}

impl DotRect {
    /// The dots that hold any of `cells`, where a dot is `side` cells wide and high.
    pub fn covering(cells: Rect, side: i64) -> Self {
        let (first, last) =
            (DotPoint::holding(cells.corner(), side), DotPoint::holding(cells.last_point(), side));
        Self::from_ranges(first.x..last.x + 1, first.y..last.y + 1)
    }

    /// The cells in these dots. From afar they may reach well past all that can exist, and are then cut short.
    pub fn cells(self, side: i64) -> Rect {
        let cell = |dot: i64| dot.saturating_mul(side).clamp(-2 * MAX_COORDINATE, 2 * MAX_COORDINATE);
        Rect::from_ranges(cell(self.x)..cell(self.right()), cell(self.y)..cell(self.bottom()))
    }
}

impl std::fmt::Display for PixelSize {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
