//! Steps the awake tiles of one band, and wakes the tiles that their changes will reach.

use super::band::{Band, Phase};
use super::circuit::{Circuit, Sink};
use super::decay::{self, Stack};
use super::grid::Layout;
use super::lanes::Lanes;
use super::seams;
use super::sinks::{Blind, Change, Clipped, Watchful};
use super::tile::{SIDE, SLICES, Tile};
use super::window::Window;
use crate::pattern::set_bits;

/// Looking for changes costs about a third more, so restless tiles are looked at only this often.
const REVIEW_INTERVAL: u64 = 64;
/// Fewer changing tiles than this in a group are always watched.
const LEAST_RESTLESS: u32 = 4;

/// Which generation is being stepped, and which buffer holds it.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub generation: u64,
    pub phase: Phase,
}

impl Moment {
    pub fn after(self, generations: u64) -> Self {
        Self { generation: self.generation + generations, phase: self.phase.after(generations) }
    }
}

/// A rule compiled for one instruction set.
pub(super) trait Kernel: Send + Sync {
    /// Steps the middle band, and returns the work done, in Life tiles.
    fn step(&self, bands: &mut [Band; 3], layout: &Layout, moment: Moment) -> u64;
}

/// `DECAYS` is true for rules with dying states.
pub(super) struct CompiledKernel<L, C, const DECAYS: bool> {
    pub lanes: L,
    pub circuit: C,
    pub states: u16,
}

/// What happened to the tiles of a group, a bit for each.
#[derive(Clone, Copy)]
struct Outcome {
    filled: u64,
    changed: u64,
    left: u64,
    right: u64,
    top: u64,
    bottom: u64,
}

impl Outcome {
    /// Tiles that were not watched must be taken to have changed everywhere.
    #[inline(always)]
    fn assumed(tiles: u64) -> Self {
        Self { filled: tiles, changed: tiles, left: tiles, right: tiles, top: tiles, bottom: tiles }
    }

    #[inline(always)]
    fn record(&mut self, bit: usize, change: Change, last_column: i64) {
        self.filled |= u64::from(change.has_cells) << bit;
        self.changed |= u64::from(change.columns != 0) << bit;
        self.left |= (change.columns & 1) << bit;
        self.right |= (change.columns >> last_column & 1) << bit;
        self.top |= u64::from(change.in_top_row) << bit;
        self.bottom |= u64::from(change.in_bottom_row) << bit;
    }

    /// The changed tiles, if they lie so thick that watching them would save little.
    #[inline(always)]
    fn restless(&self) -> u64 {
        let count = self.changed.count_ones();
        let is_thick = count >= LEAST_RESTLESS
            && 4 * count >= 3 * (64 - self.changed.leading_zeros() - self.changed.trailing_zeros());
        // The gaps are taken in too: their neighbours would keep them awake anyway.
        if is_thick { !0 >> self.changed.leading_zeros() & !0 << self.changed.trailing_zeros() } else { 0 }
    }
}

/// The tiles that a step of one band reads.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    above: &'a [Tile],
    level: &'a [Tile],
    below: &'a [Tile],
}

impl<L: Lanes, C: Circuit, const DECAYS: bool> Kernel for CompiledKernel<L, C, DECAYS> {
    fn step(&self, bands: &mut [Band; 3], layout: &Layout, moment: Moment) -> u64 {
        let tiles = self.lanes.enable(
            #[inline(always)]
            move || self.step_band(bands, layout, moment),
        );
        tiles * (self.circuit.cost() + if DECAYS { layout.planes as u64 } else { 0 })
    }
}

impl<L: Lanes, C: Circuit, const DECAYS: bool> CompiledKernel<L, C, DECAYS> {
    #[inline(always)]
    fn step_band(&self, bands: &mut [Band; 3], layout: &Layout, Moment { generation, phase }: Moment) -> u64 {
        let mut scratch = self.circuit.scratch(self.lanes);
        let is_review = generation % REVIEW_INTERVAL == 0;
        let (mut stepped, mut touches_side) = (0, false);
        let last_column = layout.columns - 1;
        bands[1].is_awake[phase.index()] = false;
        for group in 0..bands[1].flags.len() {
            let flags = &mut bands[1].flags[group];
            let awake = std::mem::take(&mut flags.awake[phase.index()]);
            if awake == 0 {
                continue;
            }
            let blind = if is_review || DECAYS { 0 } else { awake & flags.restless };
            let outcome = self.step_group(bands, layout, phase, group, [blind, awake & !blind], &mut scratch);
            let flags = &mut bands[1].flags[group];
            let filled = &mut flags.filled[phase.other().index()];
            *filled = *filled & !awake | outcome.filled;
            if is_review {
                flags.restless = outcome.restless();
            }
            for (band, tiles) in bands.iter_mut().zip([outcome.top, outcome.changed, outcome.bottom]) {
                let (left, right) = (tiles & outcome.left, tiles & outcome.right);
                band.wake(phase.other(), group, tiles, left, right);
                if layout.wraps_sides && group == 0 && left & 1 != 0 {
                    band.wake_tile(phase.other(), last_column);
                    touches_side = true;
                }
                if layout.wraps_sides && group == last_column / 64 && right >> (last_column % 64) != 0 {
                    band.wake_tile(phase.other(), 0);
                    touches_side = true;
                }
            }
            stepped += u64::from(awake.count_ones());
        }
        if touches_side {
            seams::wrap_sides(&mut bands[1], layout, phase.other());
        }
        stepped
    }

    #[inline(always)]
    fn step_group(
        &self,
        [above, band, below]: &mut [Band; 3],
        layout: &Layout,
        phase: Phase,
        group: usize,
        [blind, watched]: [u64; 2],
        scratch: &mut C::Scratch<L>,
    ) -> Outcome {
        let (lanes, rows) = (self.lanes, band.rows);
        let clipped = layout.clipped_tiles(rows, group);
        let (level, next) = band.split(phase);
        let around = Surroundings { above: above.tiles(phase), level, below: below.tiles(phase) };
        let mut outcome = Outcome::assumed(blind);
        if DECAYS {
            for bit in set_bits(watched) {
                let (column, mut favoured) = (64 * group + bit, Tile::EMPTY);
                self.step_tile(around, column, scratch, &mut Blind(&mut favoured));
                let (now, next, mask) =
                    (&level[column + 1..], &mut next[column + 1..], layout.mask(rows, column));
                let stack = Stack { now, next, stride: layout.columns + 2, mask };
                outcome.record(
                    bit,
                    decay::advance(lanes, self.states, favoured, stack),
                    layout.width_of(column) - 1,
                );
            }
            return outcome;
        }
        // This is the loop that dense soups spend their time in, so it walks runs of tiles without indexing.
        let mut unvisited = blind & !clipped;
        while unvisited != 0 {
            let start = 64 * group + unvisited.trailing_zeros() as usize;
            let length = (unvisited >> unvisited.trailing_zeros()).trailing_ones() as usize;
            unvisited &= unvisited.wrapping_add(1 << unvisited.trailing_zeros());
            let [above, level, below] =
                [around.above, around.level, around.below].map(|tiles| &tiles[start..start + length + 2]);
            for (column, tile) in next[start + 1..][..length].iter_mut().enumerate() {
                self.step_tile(Surroundings { above, level, below }, column, scratch, &mut Blind(tile));
            }
        }
        for column in set_bits(blind & clipped).map(|bit| 64 * group + bit) {
            let mut sink = Clipped { mask: layout.mask(rows, column), sink: Blind(&mut next[column + 1]) };
            self.step_tile(around, column, scratch, &mut sink);
        }
        for bit in set_bits(watched & !clipped) {
            let mut sink = Watchful::new(lanes, &mut next[64 * group + bit + 1]);
            self.step_tile(around, 64 * group + bit, scratch, &mut sink);
            outcome.record(bit, sink.change(lanes), SIDE - 1);
        }
        for bit in set_bits(watched & clipped) {
            let column = 64 * group + bit;
            let mut sink = Clipped {
                mask: layout.mask(rows, column),
                sink: Watchful::new(lanes, &mut next[column + 1]),
            };
            self.step_tile(around, column, scratch, &mut sink);
            outcome.record(bit, sink.sink.change(lanes), layout.width_of(column) - 1);
        }
        outcome
    }

    #[inline(always)]
    fn step_tile(
        &self,
        around: Surroundings,
        column: usize,
        scratch: &mut C::Scratch<L>,
        sink: &mut impl Sink<L>,
    ) {
        let (above, level, below) =
            (three(around.above, column), three(around.level, column), three(around.below, column));
        let window = Window { lanes: self.lanes, above, level, below, first_lane: 0 };
        if const { L::COUNT == SLICES } {
            self.circuit.run(window, scratch, sink);
        } else if const { L::COUNT == SLICES / 2 && C::IS_SMALL } {
            self.circuit.run(window, scratch, sink);
            self.circuit.run(Window { first_lane: L::COUNT, ..window }, scratch, sink);
        } else {
            for vector in 0..SLICES / L::COUNT {
                self.circuit.run(Window { first_lane: vector * L::COUNT, ..window }, scratch, sink);
            }
        }
    }
}

/// A tile of the world and those on either side of it.
#[inline(always)]
fn three(tiles: &[Tile], column: usize) -> &[Tile; 3] {
    tiles[column..].first_chunk().expect("every band has a ghost tile at each end")
}
