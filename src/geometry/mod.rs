//! Places and shapes in a world. `x` grows rightwards and `y` downwards.

mod edges;
mod topology;
mod transform;

use std::fmt;
use std::ops::{Add, Range, Sub};

pub use edges::Edges;
pub(crate) use topology::{MAX_CELLS, Topology, check_area, too_large};
pub(crate) use transform::Transform;

/// No cell lies further than this from the origin, so sums of a few coordinates cannot overflow.
pub(crate) const MAX_COORDINATE: i64 = 1 << 60;

/// The place of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const ORIGIN: Self = Self::new(0, 0);

    pub(crate) fn is_in_range(self) -> bool {
        (-MAX_COORDINATE..=MAX_COORDINATE).contains(&self.x)
            && (-MAX_COORDINATE..=MAX_COORDINATE).contains(&self.y)
    }

    /// The cells of a gapless straight line, both ends included.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let span = end - self;
        let steps = span.x.abs().max(span.y.abs());
        let along = move |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps.max(1));
        (0..=steps).map(move |step| self + Self::new(along(span.x, step), along(span.y, step)))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A width and a height, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: i64, height: i64) -> Self {
        Self { width, height }
    }

    pub(crate) fn area(self) -> i64 {
        self.width.saturating_mul(self.height)
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// Reads `WxH`, or one number for a square.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Some(Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// The rectangle of `size` whose top-left cell is `corner`.
    pub const fn new(corner: Point, size: Size) -> Self {
        Self { x: corner.x, y: corner.y, width: size.width, height: size.height }
    }

    pub(crate) const fn of_size(size: Size) -> Self {
        Self::new(Point::ORIGIN, size)
    }

    pub(crate) const fn cell(at: Point) -> Self {
        Self::new(at, Size::new(1, 1))
    }

    pub(crate) fn from_ranges(columns: Range<i64>, rows: Range<i64>) -> Self {
        Self::new(
            Point::new(columns.start, rows.start),
            Size::new(columns.end - columns.start, rows.end - rows.start),
        )
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self::cell(a).union(Self::cell(b))
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The bottom-right cell.
    pub(crate) fn last_cell(self) -> Point {
        Point::new(self.right() - 1, self.bottom() - 1)
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column past the rectangle.
    pub(crate) fn right(self) -> i64 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub(crate) fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub(crate) fn columns(self) -> Range<i64> {
        self.x..self.right()
    }

    pub(crate) fn rows(self) -> Range<i64> {
        self.y..self.bottom()
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Every cell, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.rows().flat_map(move |y| self.columns().map(move |x| Point::new(x, y)))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        self.columns().contains(&point.x) && self.rows().contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::from_ranges(
            self.x.min(other.x)..self.right().max(other.right()),
            self.y.min(other.y)..self.bottom().max(other.bottom()),
        )
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let columns = self.x.max(other.x)..self.right().min(other.right());
        let rows = self.y.max(other.y)..self.bottom().min(other.bottom());
        (!columns.is_empty() && !rows.is_empty()).then(|| Self::from_ranges(columns, rows))
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        Self::new(self.corner() + by, self.size())
    }

    pub(crate) fn padded(self, margin: i64) -> Self {
        Self::from_ranges(self.x - margin..self.right() + margin, self.y - margin..self.bottom() + margin)
    }

    /// A rectangle of `size` in the middle of this one.
    pub(crate) fn centred(self, size: Size) -> Self {
        let slack = Point::new(self.width - size.width, self.height - size.height);
        Self::new(self.corner() + Point::new(slack.x.div_euclid(2), slack.y.div_euclid(2)), size)
    }

    /// Cuts the rectangle where it crosses multiples of `width` or `height`. Each part is moved to between 0
    /// and that length, and comes with the offset that takes it back.
    pub(crate) fn wrapped(self, width: Option<i64>, height: Option<i64>) -> Vec<(Self, Point)> {
        let cut = |range: Range<i64>, length: Option<i64>| match length {
            None => vec![(range, 0)],
            Some(length) => (range.start.div_euclid(length)..=(range.end - 1).div_euclid(length))
                .map(|lap| lap * length)
                .map(|start| ((range.start - start).max(0)..(range.end - start).min(length), start))
                .collect(),
        };
        let columns = cut(self.columns(), width);
        let part = |(rows, y): &(Range<i64>, i64), (columns, x): &(Range<i64>, i64)| {
            (Self::from_ranges(columns.clone(), rows.clone()), Point::new(*x, *y))
        };
        cut(self.rows(), height)
            .iter()
            .flat_map(|rows| columns.iter().map(move |columns| part(rows, columns)))
            .collect()
    }

    /// The cell of the rectangle that is nearest to `point`.
    pub(crate) fn nearest(self, point: Point) -> Point {
        Point::new(point.x.min(self.right() - 1).max(self.x), point.y.min(self.bottom() - 1).max(self.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_gaps_and_reaches_both_ends() {
        for end in Rect::cell(Point::ORIGIN).padded(9).points() {
            let line: Vec<_> = Point::ORIGIN.line_to(end).collect();
            assert_eq!((line[0], line[line.len() - 1]), (Point::ORIGIN, end));
            assert!(line.windows(2).all(|pair| Rect::cell(pair[0]).padded(1).contains(pair[1])));
        }
    }

    #[test]
    fn centring_rounds_towards_the_top_left() {
        assert_eq!(Rect::of_size(Size::new(10, 8)).centred(Size::new(3, 3)).corner(), Point::new(3, 2));
    }
}
