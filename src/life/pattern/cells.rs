//! A finite set of cells of any extent, held as 64-cell strips so that big soups stay small and quick.

use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size, Transform};
pub use crate::rule::{ALIVE, DEAD, State};

/// The cells in one state among 64 that lie side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strip {
    /// The row.
    pub y: i64,
    /// The column of bit 0: a multiple of 64.
    pub x: i64,
    /// The state of its cells.
    pub state: State,
    /// A bit for each cell, with the leftmost in bit 0.
    pub bits: u64,
}

impl Strip {
    fn key(&self) -> (i64, i64, State) {
        (self.y, self.x, self.state)
    }

    fn cells(self) -> impl Iterator<Item = (Point, State)> {
        set_bits(self.bits).map(move |bit| (Point::new(self.x + bit as i64, self.y), self.state))
    }
}

/// Fails if there is no memory to build so many strips, where building them would abort the program.
pub fn check_memory(strips: usize) -> Result<()> {
    // A vector that grows may take twice its length.
    let mut probe = Vec::<Strip>::new();
    let result = probe.try_reserve_exact(strips.saturating_mul(2));
    // Otherwise the compiler may leave out an allocation that is never used.
    std::hint::black_box(&probe);
    result.map_err(|_| no_memory())
}

pub(super) fn no_memory() -> Error {
    Error::world("there is not enough memory for so many cells")
}

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A word with its lowest `count` bits set.
#[inline(always)]
pub(crate) fn low_bits(count: i64) -> u64 {
    if count >= 64 { !0 } else { (1 << count.max(0)) - 1 }
}

/// A finite set of cells, held as strips in reading order, none of them empty. Equal sets of cells are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(Vec<Strip>);

impl Cells {
    /// Its strips, in reading order.
    pub fn strips(&self) -> &[Strip] {
        &self.0
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of cells.
    pub fn population(&self) -> u64 {
        self.0.iter().map(|strip| u64::from(strip.bits.count_ones())).sum()
    }

    pub(crate) fn highest_state(&self) -> State {
        self.0.iter().map(|strip| strip.state).max().unwrap_or(DEAD)
    }

    /// How many blocks of 64x64 would hold the cells once they are moved by `offset`.
    pub(crate) fn count_blocks(&self, offset: Point) -> u64 {
        let mut count = 0;
        let mut columns = Vec::new();
        for band in self.0.chunk_by(|a, b| (a.y + offset.y) >> 6 == (b.y + offset.y) >> 6) {
            columns.clear();
            for strip in band {
                for end in [strip.bits.trailing_zeros(), strip.bits.ilog2()] {
                    let column = (strip.x + offset.x + i64::from(end)) >> 6;
                    if columns.last() != Some(&column) {
                        columns.push(column);
                    }
                }
            }
            columns.sort();
            columns.dedup();
            count += columns.len() as u64;
        }
        count
    }

    /// The smallest rectangle around the cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let left = self.0.iter().map(|strip| strip.x + i64::from(strip.bits.trailing_zeros())).min()?;
        let right = self.0.iter().map(|strip| strip.x + 64 - i64::from(strip.bits.leading_zeros())).max()?;
        Some(Rect::from_ranges(left..right, self.0.first()?.y..self.0.last()?.y + 1))
    }

    /// Each cell with its state, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, State)> + '_ {
        self.0.iter().copied().flat_map(Strip::cells)
    }

    pub(crate) fn into_cells(self) -> impl Iterator<Item = (Point, State)> {
        self.0.into_iter().flat_map(Strip::cells)
    }

    /// The place of each cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.iter().map(|(point, _)| point)
    }

    /// The state of the cell at `point`, which is [`DEAD`] if there is none.
    pub fn get(&self, point: Point) -> State {
        let place = (point.y, point.x & !63);
        let first = self.0.partition_point(|strip| (strip.y, strip.x) < place);
        let mut here = self.0[first..].iter().take_while(|strip| (strip.y, strip.x) == place);
        here.find(|strip| strip.bits >> (point.x & 63) & 1 == 1).map_or(DEAD, |strip| strip.state)
    }

    /// In how many places the two differ. A place that has a different live or dying state in each counts twice.
    pub fn differences(&self, other: &Self) -> u64 {
        let either = CellsBuilder([self.strips(), other.strips()].concat()).finish();
        2 * either.population() - self.population() - other.population()
    }

    /// The cells that have the same state in both.
    pub(crate) fn common(&self, other: &Self) -> Self {
        let mut others = other.0.iter().peekable();
        let shared = self.0.iter().filter_map(|strip| {
            while others.next_if(|other| other.key() < strip.key()).is_some() {}
            let bits = strip.bits & others.peek().filter(|other| other.key() == strip.key())?.bits;
            (bits != 0).then_some(Strip { bits, ..*strip })
        });
        Self(shared.collect())
    }

    /// The cells that `other` lacks, or has in another state.
    pub fn without(&self, other: &Self) -> Self {
        let mut theirs = other.0.iter().peekable();
        let mut strips = Vec::new();
        for &strip in &self.0 {
            while theirs.next_if(|other| other.key() < strip.key()).is_some() {}
            let shared = theirs.next_if(|other| other.key() == strip.key()).map_or(0, |other| other.bits);
            if strip.bits & !shared != 0 {
                strips.push(Strip { bits: strip.bits & !shared, ..strip });
            }
        }
        Self(strips)
    }

    /// A live cell wherever either has one that is not dead.
    pub fn union(&self, other: &Self) -> Self {
        let mut either: Vec<_> =
            self.0.iter().chain(&other.0).map(|&strip| Strip { state: ALIVE, ..strip }).collect();
        // This sort is quick on two runs that are in order already.
        either.sort_by_key(Strip::key);
        CellsBuilder(either).finish()
    }

    /// A live cell for each one in an odd state.
    pub(crate) fn odd_cells(&self) -> Self {
        let odd = self.0.iter().filter(|strip| strip.state % 2 == 1);
        CellsBuilder(odd.map(|&strip| Strip { state: ALIVE, ..strip }).collect()).finish()
    }

    /// The same cells at another place.
    pub fn moved(&self, by: Point) -> Self {
        let mut moved = CellsBuilder::default();
        for strip in &self.0 {
            moved.add_word(Point::new(strip.x, strip.y) + by, strip.bits, strip.state);
        }
        moved.finish()
    }

    /// The same shape with the top-left corner of its box at `corner`.
    pub(crate) fn placed_at(&self, corner: Point) -> Self {
        self.moved(corner - self.bounds().unwrap_or_default().corner())
    }

    /// The same shape with the top-left corner of its box at the origin.
    pub fn shape(&self) -> Self {
        self.placed_at(Point::ORIGIN)
    }

    /// The cells turned or flipped about the origin.
    pub fn transformed(&self, transform: Transform) -> Self {
        const MAX_STRIPS_BY_CELL: usize = 64;
        if self.0.len() <= MAX_STRIPS_BY_CELL {
            return self.iter().map(|(point, state)| (transform.apply(point), state)).collect();
        }
        // Squares of 64x64 go through a table of words, so that the cost goes by strips and not by cells.
        let mut image = CellsBuilder::default();
        for band in self.0.chunk_by(|a, b| a.y >> 6 == b.y >> 6) {
            let mut strips = band.to_vec();
            strips.sort_by_key(|strip| (strip.x, strip.state));
            for square in strips.chunk_by(|a, b| (a.x, a.state) == (b.x, b.state)) {
                let area = Rect::new(Point::new(square[0].x, square[0].y & !63), Size::new(64, 64));
                let corner = transform.apply_to_rect(area).corner();
                let mut rows = [0; 64];
                for strip in square {
                    rows[(strip.y & 63) as usize] = strip.bits;
                }
                for (y, bits) in (corner.y..).zip(transform.apply_to_square(rows)) {
                    image.add_word(Point::new(corner.x & !63, y), bits, square[0].state);
                }
            }
        }
        // A square that is mirrored left to right starts one column past a multiple of 64.
        let image = image.finish();
        if transform.apply(Point::new(1, 1)).x < 0 { image.moved(Point::new(1, 0)) } else { image }
    }

    /// Only the cells inside `area`.
    pub fn clipped(&self, area: Rect) -> Self {
        let clip = |strip: &Strip| {
            let bits = strip.bits & low_bits(area.right() - strip.x) & !low_bits(area.x - strip.x);
            (bits != 0).then_some(Strip { bits, ..*strip })
        };
        let row = |y| self.0.partition_point(|strip| strip.y < y);
        Self(self.0[row(area.y)..row(area.bottom())].iter().filter_map(clip).collect())
    }

    /// Only the cells whose state exists in a rule with so many `states`.
    #[cfg(test)]
    pub(crate) fn limited_to(mut self, states: u16) -> Self {
        self.0.retain(|strip| u16::from(strip.state) < states);
        self
    }

    /// Reads rows of `O` and `.` that are separated by slashes.
    #[cfg(test)]
    pub(crate) fn from_picture(picture: &str) -> Self {
        points_of_picture(picture).collect()
    }
}

/// The place of each `O` in rows of `O` and `.` that are separated by slashes.
pub(crate) fn points_of_picture(picture: &str) -> impl Iterator<Item = Point> {
    (0..).zip(picture.split('/')).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, mark)| mark == 'O').map(move |(x, _)| Point::new(x, y))
    })
}

impl FromIterator<(Point, State)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, State)>>(cells: I) -> Self {
        let mut builder = CellsBuilder::default();
        // Most callers pass nested `flat_map`s, which `for_each` runs as plain loops and `for` does not.
        cells.into_iter().for_each(|(point, state)| builder.add_word(point, 1, state));
        builder.finish()
    }
}

impl FromIterator<Point> for Cells {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().map(|point| (point, ALIVE)).collect()
    }
}

/// Gathers cells in any order; reading order is quickest. A cell may be given twice, but in one state only.
#[derive(Default)]
pub(crate) struct CellsBuilder(Vec<Strip>);

impl CellsBuilder {
    /// How many strips are held so far.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds the cells of `bits`, whose bit 0 is at `start`.
    #[inline]
    pub fn add_word(&mut self, start: Point, bits: u64, state: State) {
        let x = start.x & !63;
        let offset = start.x & 63;
        self.add(Strip { y: start.y, x, state, bits: bits << offset });
        if offset != 0 {
            self.add(Strip { y: start.y, x: x + 64, state, bits: bits >> (64 - offset) });
        }
    }

    pub fn add_cells(&mut self, cells: &Cells) {
        self.0.extend_from_slice(&cells.0);
    }

    pub fn add_run(&mut self, start: Point, length: i64, state: State) {
        for done in (0..length).step_by(64) {
            self.add_word(Point::new(start.x + done, start.y), low_bits(length - done), state);
        }
    }

    #[inline]
    fn add(&mut self, strip: Strip) {
        if strip.bits == 0 || strip.state == DEAD {
            return;
        }
        let mut same_place =
            self.0.iter_mut().rev().take_while(|last| (last.y, last.x) == (strip.y, strip.x));
        match same_place.find(|last| last.state == strip.state) {
            Some(last) => last.bits |= strip.bits,
            None => self.0.push(strip),
        }
    }

    pub fn finish(mut self) -> Cells {
        self.0.sort_unstable_by_key(Strip::key);
        self.0.dedup_by(|later, earlier| {
            let is_same = later.key() == earlier.key();
            if is_same {
                earlier.bits |= later.bits;
            }
            is_same
        });
        Cells(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_and_repeats_do_not_matter() {
        let cells = |points: &[(i64, i64)]| points.iter().map(|&(x, y)| Point::new(x, y)).collect::<Cells>();
        assert_eq!(cells(&[(70, 1), (-1, 0), (71, 1), (-1, 0)]), cells(&[(-1, 0), (70, 1), (71, 1)]));
    }

    #[test]
    fn moving_and_clipping_work_across_word_boundaries() {
        let moved = Cells::from_picture("OO.O/..O").moved(Point::new(-2, 5));
        assert_eq!(moved.bounds(), Some(Rect::from_ranges(-2..2, 5..7)));
        assert_eq!(moved.clipped(Rect::from_ranges(-1..1, 0..9)).shape(), Cells::from_picture("O./.O"));
    }

    #[test]
    fn every_transform_moves_each_cell_to_its_image() {
        let cells: Cells = (0..900)
            .map(|n: i64| (Point::new(n * 37 % 211 - 100, n / 5 - 70), (n % 3 + 1) as State))
            .collect();
        for transform in Transform::ALL {
            let images: Cells = cells.iter().map(|(point, state)| (transform.apply(point), state)).collect();
            assert!(cells.transformed(transform) == images, "{transform:?}");
        }
    }

    #[test]
    fn clockwise_turns_east_into_south() {
        let turned = Cells::from_picture("OOO/O..").transformed(Transform::CLOCKWISE);
        assert_eq!(turned.shape(), Cells::from_picture("OO/.O/.O"));
    }
}
