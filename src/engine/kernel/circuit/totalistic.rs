//! Any rule that only counts the eight neighbours, where each function of three inputs is one instruction.
//!
//! The nine cells are added up. Below a total of four, the next state is a function of three bits: the centre
//! cell and the total's one and two. From four to seven it is another. Each of the 256 such functions has an
//! instruction of its own, which the rule picks once for several slices.
//!
//! Totals of eight and nine are first taken for zero and one, and then corrected if the rule tells them apart.

use super::sums::{Sum, total_of};
use super::{Circuit, Sink};
use crate::engine::kernel::lanes::{BATCH, Lanes, TruthTable};
use crate::engine::kernel::window::{Window, unroll};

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
    fn run<L: Lanes>(&self, window: Window<L>, _: &mut (), sink: &mut impl Sink<L>) {
        let lanes = window.lanes;
        let mut lines = [Sum::at(&window, 0), Sum::at(&window, 1), Sum::at(&window, 1)];
        unroll!(first in [0, 4] {
            let [mut centres, mut ones, mut twos, mut fours, mut eights] = [[lanes.splat(0); BATCH]; 5];
            unroll!(slice in [0, 1, 2, 3] {
                lines[2] = Sum::at(&window, first + slice + 2);
                centres[slice] = lines[1].centre;
                [ones[slice], twos[slice], fours[slice], eights[slice]] = total_of(lanes, lines);
                lines = [lines[1], lines[2], lines[2]];
            });
            let mut low = lanes.apply(self.below_four, [twos, centres, ones]);
            if self.correction.0 != 0 {
                let wrong = lanes.apply(self.correction, [eights, centres, ones]);
                unroll!(slice in [0, 1, 2, 3] {
                    low[slice] = lanes.xor(low[slice], wrong[slice]);
                });
            }
            let high = lanes.apply(self.from_four, [twos, centres, ones]);
            unroll!(slice in [0, 1, 2, 3] {
                sink.put(lanes, first + slice, window.first_lane, lanes.select(fours[slice], high[slice], low[slice]));
            });
        });
    }
}
