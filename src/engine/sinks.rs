//! The ways in which a circuit's output is written into a tile.

use super::circuit::Sink;
use super::lanes::Lanes;
use super::tile::{SLICES, Tile};

/// How a tile differs from two generations ago.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// A bit for each column in which a cell differs.
    pub columns: u64,
    pub in_top_row: bool,
    pub in_bottom_row: bool,
    pub has_cells: bool,
}

impl Change {
    #[inline(always)]
    pub fn include(&mut self, other: Self) {
        self.columns |= other.columns;
        self.in_top_row |= other.in_top_row;
        self.in_bottom_row |= other.in_bottom_row;
        self.has_cells |= other.has_cells;
    }
}

/// Only writes.
pub(super) struct Blind<'a>(pub &'a mut Tile);

impl<L: Lanes> Sink<L> for Blind<'_> {
    #[inline(always)]
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, cells: L::Vector) {
        lanes.store(self.0, slice * SLICES + first_lane, cells);
    }
}

/// Writes only the cells of a mask, and leaves the ghost cells beyond them alone.
pub(super) struct Clipped<'a, S> {
    pub mask: &'a Tile,
    pub sink: S,
}

impl<L: Lanes> Sink<L> for Clipped<'_, Blind<'_>> {
    #[inline(always)]
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, cells: L::Vector) {
        let word = slice * SLICES + first_lane;
        let cells = lanes.select(lanes.load(self.mask, word), cells, lanes.load(self.sink.0, word));
        self.sink.put(lanes, slice, first_lane, cells);
    }
}

impl<L: Lanes> Sink<L> for Clipped<'_, Watchful<'_, L>> {
    #[inline(always)]
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, cells: L::Vector) {
        let word = slice * SLICES + first_lane;
        let mask = lanes.load(self.mask, word);
        let merged = lanes.select(mask, cells, lanes.load(self.sink.tile, word));
        self.sink.write(lanes, word, merged, lanes.and(mask, cells));
    }
}

/// Writes, and notes what that changed.
pub(super) struct Watchful<'a, L: Lanes> {
    tile: &'a mut Tile,
    differences: L::Vector,
    cells: L::Vector,
    top_row: u64,
    bottom_row: u64,
}

impl<'a, L: Lanes> Watchful<'a, L> {
    #[inline(always)]
    pub fn new(lanes: L, tile: &'a mut Tile) -> Self {
        Self { tile, differences: lanes.splat(0), cells: lanes.splat(0), top_row: 0, bottom_row: 0 }
    }

    #[inline(always)]
    fn write(&mut self, lanes: L, word: usize, stored: L::Vector, own_cells: L::Vector) {
        let differences = lanes.xor(stored, lanes.load(self.tile, word));
        if word == 0 {
            self.top_row = lanes.lane(differences, 0);
        }
        if word == 64 - L::COUNT {
            self.bottom_row = lanes.lane(differences, L::COUNT - 1);
        }
        self.differences = lanes.or(self.differences, differences);
        self.cells = lanes.or(self.cells, own_cells);
        lanes.store(self.tile, word, stored);
    }

    #[inline(always)]
    pub fn change(&self, lanes: L) -> Change {
        Change {
            columns: lanes.any(self.differences),
            in_top_row: self.top_row != 0,
            in_bottom_row: self.bottom_row != 0,
            has_cells: lanes.any(self.cells) != 0,
        }
    }
}

impl<L: Lanes> Sink<L> for Watchful<'_, L> {
    #[inline(always)]
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, cells: L::Vector) {
        self.write(lanes, slice * SLICES + first_lane, cells, cells);
    }
}
