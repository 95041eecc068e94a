//! What a step did to a group of tiles, and which tiles that wakes.

use super::band::{Band, Phase};
use super::grid::Layout;
use super::sinks::Change;

/// What happened to the tiles of a group, a bit for each.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub filled: u64,
    pub changed: u64,
    left: u64,
    right: u64,
    top: u64,
    bottom: u64,
}

impl Outcome {
    /// Tiles that were not watched must be taken to have changed everywhere.
    #[inline(always)]
    pub fn assumed(tiles: u64) -> Self {
        Self { filled: tiles, changed: tiles, left: tiles, right: tiles, top: tiles, bottom: tiles }
    }

    #[inline(always)]
    pub fn record(&mut self, bit: usize, change: Change, last_column: i64) {
        self.filled |= u64::from(change.has_cells) << bit;
        self.changed |= u64::from(change.columns != 0) << bit;
        self.left |= (change.columns & 1) << bit;
        self.right |= (change.columns >> last_column & 1) << bit;
        self.top |= u64::from(change.in_top_row) << bit;
        self.bottom |= u64::from(change.in_bottom_row) << bit;
    }

    /// The changed tiles, if they lie thick.
    #[inline(always)]
    pub fn restless(&self) -> u64 {
        let (before, after) = (self.changed.trailing_zeros(), self.changed.leading_zeros());
        let span = 64_u32.saturating_sub(before + after);
        // The gaps are taken in too: their neighbours would keep them awake anyway.
        if lie_thick(self.changed.count_ones() as usize, span as usize) {
            !0 >> after & !0 << before
        } else {
            0
        }
    }

    /// Wakes the tiles that the changes in `group` of the middle band will reach in `phase`. Returns whether any
    /// of them lies across the sides of a torus.
    #[inline(always)]
    pub fn wake_around(&self, bands: &mut [Band; 3], layout: &Layout, phase: Phase, group: usize) -> bool {
        let (last_column, mut touches_side) = (layout.columns - 1, false);
        for (band, tiles) in bands.iter_mut().zip([self.top, self.changed, self.bottom]) {
            let (left, right) = (tiles & self.left, tiles & self.right);
            band.wake(phase, group, tiles, left, right);
            if layout.wraps_sides && group == 0 && left & 1 != 0 {
                band.wake_tile(phase, last_column);
                touches_side = true;
            }
            if layout.wraps_sides && group == last_column / 64 && right >> (last_column % 64) != 0 {
                band.wake_tile(phase, 0);
                touches_side = true;
            }
        }
        touches_side
    }
}

/// Whether so many of the tiles in a stretch have changed that watching them would save little.
#[inline(always)]
pub(super) fn lie_thick(changed: usize, stretch: usize) -> bool {
    const FEWEST: usize = 4;
    changed >= FEWEST && 8 * changed >= 5 * stretch
}
