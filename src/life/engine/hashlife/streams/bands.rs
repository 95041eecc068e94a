//! Sets of lanes. A *lane* is a line along a heading, and a *band* is some of them side by side, as one stream takes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::pattern::block::Plane;
use crate::pattern::set_bits;

/// Beyond so many, the bands that are nearest each other are joined, as if the lanes between them were in use.
const MAX_BANDS: usize = 32;
/// What a list takes apart from its bands.
const BYTES_OF_OVERHEAD: usize = 80;

/// Lanes are counted from the top left of a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Band {
    first: i64,
    last: i64,
}

impl Band {
    pub fn moved(self, by: i64) -> Self {
        Self { first: self.first + by, last: self.last + by }
    }
}

/// The number of a list in [`BandLists`].
#[derive(Clone, Copy)]
pub(super) struct Lanes(pub u32);

impl Lanes {
    pub const NONE: Self = Self(0);
}

/// Lists of bands in order, each held once. Most squares along a stream have the same.
pub(super) struct BandLists {
    lists: Vec<Arc<[Band]>>,
    numbers: FxHashMap<Arc<[Band]>, Lanes>,
    bytes: usize,
}

impl Default for BandLists {
    fn default() -> Self {
        let mut lists = Self { lists: Vec::new(), numbers: FxHashMap::default(), bytes: 0 };
        lists.add(Vec::new());
        lists
    }
}

impl BandLists {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn get(&self, lanes: Lanes) -> &[Band] {
        &self.lists[lanes.0 as usize]
    }

    /// The `bands` may be in any order, and overlap.
    pub fn add(&mut self, mut bands: Vec<Band>) -> Lanes {
        bands.sort_unstable();
        let mut gap = 1;
        join_within(gap, &mut bands);
        while bands.len() > MAX_BANDS {
            gap *= 2;
            join_within(gap, &mut bands);
        }
        if let Some(&lanes) = self.numbers.get(&bands[..]) {
            return lanes;
        }
        let lanes = Lanes(self.lists.len() as u32);
        let list: Arc<[Band]> = bands.into();
        self.bytes += size_of_val(&*list) + BYTES_OF_OVERHEAD;
        self.lists.push(list.clone());
        self.numbers.insert(list, lanes);
        lanes
    }
}

fn join_within(gap: i64, sorted: &mut Vec<Band>) {
    sorted.dedup_by(|next, kept| {
        let is_near = next.first <= kept.last + gap;
        if is_near {
            kept.last = kept.last.max(next.last);
        }
        is_near
    });
}

/// A band for each lane of a block that has cells. A step to the right adds `across` to a lane, and one down `down`.
pub(super) fn bands_of(cells: &Plane, (across, down): (i64, i64)) -> Vec<Band> {
    // No bit may have a number below 0.
    let lowest = 63 * down.min(0);
    let mut lanes = 0_u128;
    for (y, &row) in (0..).zip(cells) {
        let row = if across == 0 { row.min(1) } else { row };
        lanes |= u128::from(row) << (down * y - lowest);
    }
    let bits = set_bits(lanes as u64).chain(set_bits((lanes >> 64) as u64).map(|bit| bit + 64));
    bits.map(|bit| Band { first: 0, last: 0 }.moved(bit as i64 + lowest)).collect()
}

/// Whether no cell on one list's lanes can share a neighbour with a cell on the other's.
#[inline(always)]
pub(super) fn are_clear(mut these: &[Band], mut those: &[Band], (across, down): (i64, i64)) -> bool {
    let reach = 2 * (across.abs() + down.abs());
    while let ([this, after_this @ ..], [that, after_that @ ..]) = (these, those) {
        if this.last + reach < that.first {
            these = after_this;
        } else if that.last + reach < this.first {
            those = after_that;
        } else {
            return false;
        }
    }
    true
}
