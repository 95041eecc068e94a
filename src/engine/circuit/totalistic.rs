//! Any rule that only counts the eight neighbours.
//!
//! The nine cells are added in binary, and the digits of the total pick the answer from constants that are
//! made from the rule.

use super::{Circuit, Sink, sum_of};
use crate::engine::lanes::Lanes;
use crate::engine::window::{Window, unroll};

pub(in crate::engine) struct Totalistic {
    /// For each total of the nine cells, all ones if a dead and if a live centre is alive next.
    answers: [[u64; 2]; 10],
}

impl Totalistic {
    pub fn new([birth, survival]: [u16; 2]) -> Self {
        let answer = |counts: u16, count: usize| if counts >> count & 1 == 1 { !0 } else { 0 };
        let answers = std::array::from_fn(|total| [answer(birth, total), answer(survival << 1, total)]);
        Self { answers }
    }
}

impl Circuit for Totalistic {
    type Scratch<L: Lanes> = [[L::Vector; 2]; 10];

    #[inline(always)]
    fn scratch<L: Lanes>(&self, lanes: L) -> Self::Scratch<L> {
        let mut answers = [[lanes.splat(0); 2]; 10];
        for (vectors, words) in answers.iter_mut().zip(&self.answers) {
            *vectors = [lanes.splat(words[0]), lanes.splat(words[1])];
        }
        answers
    }

    fn cost(&self) -> u64 {
        2
    }

    #[inline(always)]
    #[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
    fn run<L: Lanes>(&self, window: Window<L>, answers: &mut Self::Scratch<L>, sink: &mut impl Sink<L>) {
        let lanes = window.lanes;
        let (mut above, mut level) = (sum_of(&window, 0), sum_of(&window, 1));
        unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
            let below = sum_of(&window, slice + 2);
            let [one, carried_two] = lanes.add(above.low, level.low, below.low);
            let [two, four] = lanes.add(above.high, level.high, below.high);
            let mut by_twos = [one; 5];
            unroll!(twos in [0, 1, 2, 3, 4] {
                let ([even_dead, even_alive], [odd_dead, odd_alive]) = (answers[2 * twos], answers[2 * twos + 1]);
                // A total of 0 has a dead centre, and a total of 9 a live one.
                let even = if twos == 0 { even_dead } else { lanes.select(level.centre, even_alive, even_dead) };
                let odd = if twos == 4 { odd_alive } else { lanes.select(level.centre, odd_alive, odd_dead) };
                by_twos[twos] = lanes.select(one, odd, even);
            });
            let neither = lanes.select(four, by_twos[2], by_twos[0]);
            let either = lanes.select(four, by_twos[3], by_twos[1]);
            let both = lanes.select(four, by_twos[4], by_twos[2]);
            let next = lanes.select(lanes.xor(two, carried_two), either, lanes.select(two, both, neither));
            sink.put(lanes, slice, window.first_lane, next);
            (above, level) = (level, below);
        });
    }
}
