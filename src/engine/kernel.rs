//! Steps the awake tiles of one band.

use std::ops::Range;

use super::band::{Band, Phase};
use super::circuit::{Circuit, Sink, Sums};
use super::decay::{self, Stack};
use super::grid::Layout;
use super::lanes::Lanes;
use super::outcome::{Outcome, lie_thick};
use super::seams;
use super::sinks::{Blind, Clipped, Watchful};
use super::tile::{SIDE, SLICES, Tile};
use super::window::Window;
use crate::pattern::set_bits;

/// Looking for changes costs about a third more, so restless tiles are looked at only this often.
const REVIEW_INTERVAL: u64 = 64;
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

/// Working space, set up once for a whole band.
type Scratch<L, C> = (Sums, <C as Circuit>::Scratch<L>);

/// The tiles that a step of one band reads.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    above: &'a [Tile],
    level: &'a [Tile],
    below: &'a [Tile],
}

impl<L: Lanes, C: Circuit, const DECAYS: bool> Kernel for CompiledKernel<L, C, DECAYS> {
    fn step(&self, bands: &mut [Band; 3], layout: &Layout, moment: Moment) -> u64 {
        let (phase, is_review) = (moment.phase, DECAYS || moment.generation.is_multiple_of(REVIEW_INTERVAL));
        let tiles = if !is_review && bands.iter().all(|band| band.is_restless) {
            self.lanes.enable(
                #[inline(always)]
                move || self.step_restless_band(bands, layout, phase),
            )
        } else {
            self.lanes.enable(
                #[inline(always)]
                move || self.step_awake_tiles(bands, layout, phase, is_review),
            )
        };
        tiles * (self.circuit.cost() + if DECAYS { layout.planes as u64 } else { 0 })
    }
}

impl<L: Lanes, C: Circuit, const DECAYS: bool> CompiledKernel<L, C, DECAYS> {
    /// Where dense soups spend their time. The bands on both sides are restless too, so nothing needs waking.
    #[inline(always)]
    fn step_restless_band(&self, [above, band, below]: &mut [Band; 3], layout: &Layout, phase: Phase) -> u64 {
        let (rows, columns, mut scratch) = (band.rows, layout.columns, self.scratch());
        let (level, next) = band.split(phase);
        let around = Surroundings { above: above.tiles(phase), level, below: below.tiles(phase) };
        let whole = if rows < SIDE { 0 } else { (layout.area.width / SIDE) as usize };
        self.step_run(around, 0..whole, &mut scratch, next);
        for column in whole..columns {
            let mut sink = Clipped { mask: layout.mask(rows, column), sink: Blind(&mut next[column + 1]) };
            self.step_tile(around, column, &mut scratch, &mut sink);
        }
        band.note_all_stepped(phase);
        if layout.wraps_sides {
            seams::wrap_sides(band, layout, phase.other());
        }
        columns as u64
    }

    #[inline(always)]
    fn step_awake_tiles(&self, bands: &mut [Band; 3], layout: &Layout, phase: Phase, is_review: bool) -> u64 {
        let (mut scratch, next) = (self.scratch(), phase.other());
        let (mut stepped, mut changed, mut touches_side) = (0, 0, false);
        bands[1].is_awake[phase.index()] = false;
        for group in 0..bands[1].flags.len() {
            let (rows, flags) = (bands[1].rows, &mut bands[1].flags[group]);
            let awake = std::mem::take(&mut flags.awake[phase.index()]);
            if awake == 0 {
                continue;
            }
            let blind =
                if is_review { 0 } else { awake & flags.restless & !layout.clipped_tiles(rows, group) };
            let outcome = self.step_group(bands, layout, phase, group, [blind, awake & !blind], &mut scratch);
            let flags = &mut bands[1].flags[group];
            flags.filled[next.index()] = flags.filled[next.index()] & !awake | outcome.filled;
            if is_review {
                flags.restless = outcome.restless();
                changed += outcome.changed.count_ones() as usize;
            }
            touches_side |= outcome.wake_around(bands, layout, next, group);
            stepped += u64::from(awake.count_ones());
        }
        let band = &mut bands[1];
        if is_review && !DECAYS {
            band.is_restless = lie_thick(changed, layout.columns);
        }
        if band.is_restless {
            band.wake_all(next);
        }
        if touches_side {
            seams::wrap_sides(band, layout, next);
        }
        stepped
    }

    #[inline(always)]
    fn scratch(&self) -> Scratch<L, C> {
        (Sums::EMPTY, self.circuit.scratch(self.lanes))
    }

    #[inline(always)]
    fn step_group(
        &self,
        [above, band, below]: &mut [Band; 3],
        layout: &Layout,
        phase: Phase,
        group: usize,
        [blind, watched]: [u64; 2],
        scratch: &mut Scratch<L, C>,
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
        let mut unvisited = blind;
        while unvisited != 0 {
            let start = 64 * group + unvisited.trailing_zeros() as usize;
            let length = (unvisited >> unvisited.trailing_zeros()).trailing_ones() as usize;
            unvisited &= unvisited.wrapping_add(1 << unvisited.trailing_zeros());
            self.step_run(around, start..start + length, scratch, next);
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

    /// Steps neighbouring tiles without watching them. Cutting the slices first spares the loop its checks.
    #[inline(always)]
    fn step_run(
        &self,
        around: Surroundings,
        columns: Range<usize>,
        scratch: &mut Scratch<L, C>,
        next: &mut [Tile],
    ) {
        let (start, length) = (columns.start, columns.len());
        let [above, level, below] =
            [around.above, around.level, around.below].map(|tiles| &tiles[start..start + length + 2]);
        for (column, tile) in next[start + 1..][..length].iter_mut().enumerate() {
            self.step_tile(Surroundings { above, level, below }, column, scratch, &mut Blind(tile));
        }
    }

    #[inline(always)]
    fn step_tile(
        &self,
        around: Surroundings,
        column: usize,
        (sums, scratch): &mut Scratch<L, C>,
        sink: &mut impl Sink<L>,
    ) {
        let (above, level, below) =
            (three(around.above, column), three(around.level, column), three(around.below, column));
        let window = Window { lanes: self.lanes, above, level, below, first_lane: 0 };
        sums.prepare(window);
        if const { L::COUNT == SLICES } {
            self.circuit.run(window, sums, scratch, sink);
        } else if const { L::COUNT == SLICES / 2 && C::IS_SMALL } {
            self.circuit.run(window, sums, scratch, sink);
            self.circuit.run(Window { first_lane: L::COUNT, ..window }, sums, scratch, sink);
        } else {
            for vector in 0..SLICES / L::COUNT {
                self.circuit.run(Window { first_lane: vector * L::COUNT, ..window }, sums, scratch, sink);
            }
        }
    }
}

/// A tile of the world and those on either side of it.
#[inline(always)]
fn three(tiles: &[Tile], column: usize) -> &[Tile; 3] {
    tiles[column..].first_chunk().expect("every band has a ghost tile at each end")
}
