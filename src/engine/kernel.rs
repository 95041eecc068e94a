//! Steps the awake tiles of bands.

use std::ops::Range;

use super::band::{Band, Phase};
use super::circuit::Circuit;
use super::grid::Layout;
use super::lanes::Lanes;
use super::outcome::{Changes, Outcome, lie_thick};
use super::seams;
use super::sinks::{Blind, Clipped, Watchful};
use super::stepping::{Part, Surroundings, TileStepper};
use super::tile::{SIDE, SLICES};
use crate::pattern::set_bits;

/// Looking for changes costs about a third more, so restless tiles are looked at only this often.
const REVIEW_INTERVAL: u64 = 64;
/// The cost of a band apart from its tiles, in Life tiles.
const BAND_OVERHEAD: u64 = 2;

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

/// What a kernel did to a range of bands.
pub(super) struct Stepped {
    /// In Life tiles.
    pub work: u64,
    /// The last band that was awake.
    pub last_row: usize,
}

/// A rule compiled for one instruction set.
pub(super) trait Kernel: Send + Sync {
    /// Steps those of `rows` that are awake. Each must have a band above it and below.
    fn step(&self, bands: &mut [Band], rows: Range<usize>, layout: &Layout, moment: Moment) -> Stepped;
}

pub(super) struct CompiledKernel<L, C> {
    pub lanes: L,
    pub circuit: C,
    pub states: u16,
}

impl<L: Lanes, C: Circuit> Kernel for CompiledKernel<L, C> {
    fn step(&self, bands: &mut [Band], rows: Range<usize>, layout: &Layout, moment: Moment) -> Stepped {
        self.lanes.enable(
            #[inline(always)]
            move || {
                let (phase, is_review) = (moment.phase, moment.generation.is_multiple_of(REVIEW_INTERVAL));
                let cost = self.circuit.cost() + layout.planes as u64 - 1;
                let mut stepper = TileStepper::new(self.lanes, &self.circuit, self.states);
                let mut stepped = Stepped { work: 0, last_row: rows.start };
                for row in rows {
                    if !bands[row].is_awake[phase.index()] {
                        continue;
                    }
                    let Some(bands) = bands[row - 1..].first_chunk_mut::<3>() else { break };
                    let tiles = if !is_review && bands.iter().all(|band| band.is_restless) {
                        stepper.step_restless_band(bands, layout, phase)
                    } else {
                        stepper.step_awake_tiles(bands, layout, phase, is_review)
                    };
                    stepped = Stepped { work: stepped.work + BAND_OVERHEAD + tiles * cost, last_row: row };
                }
                stepped
            },
        )
    }
}

#[inline(always)]
fn surroundings([above, band, below]: &mut [Band; 3], phase: Phase) -> Surroundings<'_> {
    let stride = band.columns + 2;
    let (level, next) = band.split(phase);
    // Once the compiler knows that the lengths are equal, one check of a column does for all four.
    let length = level.len();
    let (above, below) = (&above.tiles(phase)[..length], &below.tiles(phase)[..length]);
    Surroundings { above, level, below, next: &mut next[..length], stride }
}

impl<L: Lanes, C: Circuit> TileStepper<'_, L, C> {
    /// Where dense soups spend their time. The bands on both sides are restless too, so nothing needs waking.
    #[inline(always)]
    fn step_restless_band(&mut self, bands: &mut [Band; 3], layout: &Layout, phase: Phase) -> u64 {
        let (rows, mut around) = (bands[1].rows, surroundings(bands, phase));
        let whole = if rows < SIDE { 0 } else { (layout.area.width / SIDE) as usize };
        self.step_run(&mut around, 0..whole);
        for column in whole..layout.columns {
            let mut writer = Clipped { mask: layout.mask(rows, column), writer: Blind };
            self.step(&mut around, column, Part::Whole, &mut writer);
        }
        bands[1].note_all_stepped(phase);
        if layout.wraps_sides {
            seams::wrap_sides(&mut bands[1], layout, phase.other());
        }
        layout.columns as u64
    }

    #[inline(always)]
    fn step_awake_tiles(
        &mut self,
        bands: &mut [Band; 3],
        layout: &Layout,
        phase: Phase,
        is_review: bool,
    ) -> u64 {
        let next = phase.other();
        let (mut stepped, mut changed, mut touches_side) = (0, 0, false);
        bands[1].is_awake[phase.index()] = false;
        for group in 0..bands[1].flags.len() {
            let (rows, flags) = (bands[1].rows, &mut bands[1].flags[group]);
            let awake = flags.awake_tiles(phase);
            if awake == 0 {
                continue;
            }
            let halves = std::mem::take(&mut flags.awake[phase.index()]);
            let blind = if is_review { 0 } else { awake & flags.restless & !flags.clipped };
            let tiles = Group { layout, rows, number: group, blind, clipped: flags.clipped };
            let outcome = self.step_group(surroundings(bands, phase), tiles, halves);
            let flags = &mut bands[1].flags[group];
            flags.filled[next.index()] |= outcome.changed();
            if is_review {
                flags.restless = outcome.restless();
                changed += outcome.changed().count_ones() as usize;
            }
            for bit in set_bits(awake & !outcome.changed() & (flags.filled[0] | flags.filled[1])) {
                bands[1].note_if_empty(64 * group + bit, layout.mask(rows, 64 * group + bit));
            }
            touches_side |= outcome.wake_around(bands, layout, next, group);
            stepped += u64::from(awake.count_ones());
        }
        let band = &mut bands[1];
        if is_review {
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

    /// Steps the `awake` halves of a group's tiles, and watches all but the blind ones.
    #[inline(always)]
    fn step_group(&mut self, mut around: Surroundings, group: Group, awake: [u64; 2]) -> Outcome {
        let mut unvisited = group.blind;
        while unvisited != 0 {
            let start = 64 * group.number + unvisited.trailing_zeros() as usize;
            let length = (unvisited >> unvisited.trailing_zeros()).trailing_ones() as usize;
            unvisited &= unvisited.wrapping_add(1 << unvisited.trailing_zeros());
            self.step_run(&mut around, start..start + length);
        }
        if const { L::COUNT == SLICES } {
            return Outcome([self.watch(&mut around, group, awake[0] | awake[1], Part::Whole); 2]);
        }
        Outcome([
            self.watch(&mut around, group, awake[0], Part::Half(0)),
            self.watch(&mut around, group, awake[1], Part::Half(1)),
        ])
    }

    /// Steps one part of each `awake` tile that was not stepped blind.
    #[inline(always)]
    fn watch(&mut self, around: &mut Surroundings, group: Group, awake: u64, part: Part) -> Changes {
        let (Group { layout, rows, number, blind, clipped }, lanes) = (group, self.lanes);
        let watched = awake & !blind;
        let mut changes = Changes::assumed(blind);
        for bit in set_bits(watched & !clipped) {
            let mut writer = Watchful::new(lanes);
            self.step(around, 64 * number + bit, part, &mut writer);
            changes.record(bit, writer.change(lanes), SIDE - 1);
        }
        for bit in set_bits(watched & clipped) {
            let column = 64 * number + bit;
            let mut clipped = Clipped { mask: layout.mask(rows, column), writer: Watchful::new(lanes) };
            self.step(around, column, part, &mut clipped);
            changes.record(bit, clipped.writer.change(lanes), layout.width_of(column) - 1);
        }
        changes
    }
}

/// A group of tiles in a band with so many `rows`.
#[derive(Clone, Copy)]
struct Group<'a> {
    layout: &'a Layout,
    rows: i64,
    number: usize,
    /// The tiles that are stepped without being watched.
    blind: u64,
    clipped: u64,
}
