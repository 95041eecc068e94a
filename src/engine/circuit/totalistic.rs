//! Any rule that only counts the eight neighbours.
//!
//! The nine cells are added up as a one and some twos. For each number of twos, what is left to decide is a
//! function of the centre cell and the one. There are only sixteen of those, so each has an instruction of its
//! own, which the rule picks once for several slices. Numbers of twos at which nothing lives cost nothing.

use super::{Circuit, Sink, Total, sum_of};
use crate::engine::lanes::Lanes;
use crate::engine::window::{Window, unroll};

/// Slices that are decided together. More would not fit the registers.
const BATCH: usize = 4;

pub(in crate::engine) struct Totalistic {
    /// For each number of twos, bit `2 * centre + one` tells whether the cell is alive next.
    tables: [u8; 5],
}

impl Totalistic {
    pub fn new([birth, survival]: [u16; 2]) -> Self {
        let pair = |totals: u16, twos: usize| (totals >> (2 * twos) & 0b11) as u8;
        Self { tables: std::array::from_fn(|twos| pair(birth, twos) | pair(survival << 1, twos) << 2) }
    }

    /// Adds the cells that live with `TWOS` twos. `HAS_TWOS` is the truth table that finds those.
    #[inline(always)]
    fn include<L: Lanes, const TWOS: usize, const HAS_TWOS: i32>(
        &self,
        lanes: L,
        totals: &[Total<L::Vector>; BATCH],
        alive: &mut [L::Vector; BATCH],
    ) {
        let table = self.tables[TWOS];
        if table == 0 {
            return;
        }
        let mut found = *alive;
        unroll!(slice in [0, 1, 2, 3] {
            found[slice] = lanes.ternary::<HAS_TWOS>(totals[slice].four, totals[slice].two, totals[slice].carried_two);
        });
        macro_rules! with_instruction_for {
            ($($table:literal)*) => {
                match table {
                    $($table => unroll!(slice in [0, 1, 2, 3] {
                        found[slice] = lanes.ternary::<{ $table << 4 }>(found[slice], totals[slice].centre, totals[slice].one);
                    }),)*
                    _ => {}
                }
            };
        }
        if const { L::HAS_TERNARY } {
            with_instruction_for!(1 2 3 4 5 6 7 8 9 10 11 12 13 14);
        } else {
            // Without such instructions, the table's four bits become masks.
            let mask = |bit: u8| u64::from(table >> bit & 1).wrapping_neg();
            let (dead_even, dead_odd) = (lanes.splat(mask(0)), lanes.splat(mask(1)));
            let (even_change, odd_change) = (lanes.splat(mask(0) ^ mask(2)), lanes.splat(mask(1) ^ mask(3)));
            for (found, total) in found.iter_mut().zip(totals) {
                let even = lanes.xor(dead_even, lanes.and(total.centre, even_change));
                let odd = lanes.xor(dead_odd, lanes.and(total.centre, odd_change));
                *found = lanes.and(*found, lanes.select(total.one, odd, even));
            }
        }
        unroll!(slice in [0, 1, 2, 3] {
            alive[slice] = lanes.or(alive[slice], found[slice]);
        });
    }
}

impl Circuit for Totalistic {
    type Scratch<L: Lanes> = ();

    #[inline(always)]
    fn scratch<L: Lanes>(&self, _: L) {}

    fn cost(&self) -> u64 {
        2
    }

    #[inline(always)]
    #[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
    fn run<L: Lanes>(&self, window: Window<L>, _: &mut (), sink: &mut impl Sink<L>) {
        let (lanes, nothing) = (window.lanes, window.lanes.splat(0));
        let mut sums = [sum_of(&window, 0), sum_of(&window, 1), sum_of(&window, 1)];
        unroll!(first in [0, 4] {
            let mut totals = [Total::of(lanes, sums); BATCH];
            unroll!(slice in [0, 1, 2, 3] {
                sums[2] = sum_of(&window, first + slice + 2);
                totals[slice] = Total::of(lanes, sums);
                sums = [sums[1], sums[2], sums[2]];
            });
            let mut alive = [nothing; BATCH];
            self.include::<L, 0, 0b0000_0001>(lanes, &totals, &mut alive);
            self.include::<L, 1, 0b0000_0110>(lanes, &totals, &mut alive);
            self.include::<L, 2, 0b0001_1000>(lanes, &totals, &mut alive);
            self.include::<L, 3, 0b0110_0000>(lanes, &totals, &mut alive);
            self.include::<L, 4, 0b1000_0000>(lanes, &totals, &mut alive);
            unroll!(slice in [0, 1, 2, 3] {
                sink.put(lanes, first + slice, window.first_lane, alive[slice]);
            });
        });
    }
}
