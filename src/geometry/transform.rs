//! The eight ways to turn and flip a square.

use super::Point;

/// A rotation or reflection about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    swaps_axes: bool,
    x_sign: i64,
    y_sign: i64,
}

impl Transform {
    pub const CLOCKWISE: Self = Self::new(true, -1, 1);
    pub const ANTICLOCKWISE: Self = Self::new(true, 1, -1);
    pub const LEFT_RIGHT: Self = Self::new(false, -1, 1);
    pub const TOP_BOTTOM: Self = Self::new(false, 1, -1);
    pub const ALL: [Self; 8] = [
        Self::new(false, 1, 1),
        Self::CLOCKWISE,
        Self::new(false, -1, -1),
        Self::ANTICLOCKWISE,
        Self::LEFT_RIGHT,
        Self::TOP_BOTTOM,
        Self::new(true, 1, 1),
        Self::new(true, -1, -1),
    ];

    const fn new(swaps_axes: bool, x_sign: i64, y_sign: i64) -> Self {
        Self { swaps_axes, x_sign, y_sign }
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        Point::new(x * self.x_sign, y * self.y_sign)
    }
}
