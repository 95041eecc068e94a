//! Any rule that only counts the eight neighbours.
//!
//! The nine cells are added up. Below a total of four, the next state is a function of three bits: the centre
//! cell and the total's one and two. From four to seven it is another. Each of the 256 such functions has an
//! instruction of its own, which the rule picks once for several slices.
//!
//! Totals of eight and nine are first taken for zero and one, and then corrected if the rule tells them apart.

use seq_macro::seq;

use super::sums::{Sums, total_of};
use super::{Circuit, Sink};
use crate::engine::lanes::Lanes;
use crate::engine::window::{Window, unroll};

/// Slices that are decided together. More would not fit the registers.
const BATCH: usize = 4;

/// Bit `4a + 2b + c` is the function's value.
#[derive(Clone, Copy)]
struct TruthTable(u8);

impl TruthTable {
    #[inline(always)]
    fn apply<L: Lanes>(self, lanes: L, [mut a, b, c]: [[L::Vector; BATCH]; 3]) -> [L::Vector; BATCH] {
        if const { L::HAS_TERNARY } {
            seq!(TABLE in 0..=255 {
                match self.0 {
                    #(TABLE => unroll!(slice in [0, 1, 2, 3] {
                        a[slice] = lanes.ternary::<TABLE>(a[slice], b[slice], c[slice]);
                    }),)*
                }
            });
        } else {
            unroll!(slice in [0, 1, 2, 3] {
                let (no, yes) = (self.half(lanes, 0, b[slice], c[slice]), self.half(lanes, 4, b[slice], c[slice]));
                a[slice] = lanes.select(a[slice], yes, no);
            });
        }
        a
    }

    /// The function of `b` and `c` whose four rows start at `first`, with the rows as masks.
    #[inline(always)]
    fn half<L: Lanes>(self, lanes: L, first: u8, b: L::Vector, c: L::Vector) -> L::Vector {
        let row = |row: u8| u64::from(self.0 >> (first + row) & 1).wrapping_neg();
        let by_b = lanes.and(b, lanes.splat(row(0) ^ row(2)));
        let by_c = lanes.and(c, lanes.splat(row(0) ^ row(1)));
        let by_both = lanes.and(lanes.and(b, c), lanes.splat(row(0) ^ row(1) ^ row(2) ^ row(3)));
        lanes.xor(lanes.xor(lanes.splat(row(0)), by_b), lanes.xor(by_c, by_both))
    }
}

pub(in crate::engine) struct Totalistic {
    /// Of the two, the centre and the one.
    below_four: TruthTable,
    from_four: TruthTable,
    /// Of the eight, the centre and the one: whether the answer for a total of eight less is wrong.
    correction: TruthTable,
}

impl Totalistic {
    pub fn new([birth, survival]: [u16; 2]) -> Self {
        // A live centre is part of the total.
        let pair = |total: u8| (birth >> total & 0b11 | (survival << 1 >> total & 0b11) << 2) as u8;
        // A total of nine has no dead centre.
        let correction = (pair(0) ^ pair(8)) & 0b1101;
        Self {
            below_four: TruthTable(pair(0) | pair(2) << 4),
            from_four: TruthTable(pair(4) | pair(6) << 4),
            correction: TruthTable(correction << 4),
        }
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
    fn run<L: Lanes>(&self, window: Window<L>, sums: &Sums, _: &mut (), sink: &mut impl Sink<L>) {
        let lanes = window.lanes;
        let mut lines = [sums.line(&window, 0), sums.line(&window, 1), sums.line(&window, 1)];
        unroll!(first in [0, 4] {
            let [mut centres, mut ones, mut twos, mut fours, mut eights] = [[lanes.splat(0); BATCH]; 5];
            unroll!(slice in [0, 1, 2, 3] {
                lines[2] = sums.line(&window, first + slice + 2);
                centres[slice] = lines[1].centre;
                [ones[slice], twos[slice], fours[slice], eights[slice]] = total_of(lanes, lines);
                lines = [lines[1], lines[2], lines[2]];
            });
            let mut low = self.below_four.apply(lanes, [twos, centres, ones]);
            if self.correction.0 != 0 {
                let wrong = self.correction.apply(lanes, [eights, centres, ones]);
                unroll!(slice in [0, 1, 2, 3] {
                    low[slice] = lanes.xor(low[slice], wrong[slice]);
                });
            }
            let high = self.from_four.apply(lanes, [twos, centres, ones]);
            unroll!(slice in [0, 1, 2, 3] {
                sink.put(lanes, first + slice, window.first_lane, lanes.select(fours[slice], high[slice], low[slice]));
            });
        });
    }
}
