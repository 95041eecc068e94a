//! Any rule that only counts the eight neighbours, with gates of two inputs.
//!
//! The next state is a polynomial in the binary digits of the nine cells' total, with `and` for a product and
//! `xor` for a sum. Each coefficient depends on the centre cell alone, so it is one of four vectors, and the rule
//! picks it by its address. That costs a load and no logic.

use super::sums::{Sum, Sums, total_of};
use super::{Circuit, Sink};
use crate::engine::lanes::Lanes;
use crate::engine::tile::SLICES;
use crate::engine::window::{Window, unroll};

/// One for each total from 0 to 9: the product of the digits that are set in it.
const TERMS: usize = 10;

/// The totals that the polynomial must tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// No cell lives with a larger total.
    BelowFour,
    /// Eight and nine do as zero and one do.
    BelowEight,
    All,
}

pub(in crate::engine) struct Polynomial {
    /// Bit 0 is a coefficient's value at a dead centre, and bit 1 at a live one.
    coefficients: [usize; TERMS],
    reach: Reach,
}

impl Polynomial {
    pub fn new([birth, survival]: [u16; 2]) -> Self {
        // A live centre is part of the total.
        let next = |total: usize| usize::from(birth >> total & 1 | (survival << 1 >> total & 1) << 1);
        let mut coefficients: [usize; TERMS] = std::array::from_fn(|term| {
            (0..=term).filter(|&total| total & term == total).fold(0, |sum, total| sum ^ next(total))
        });
        // A total of nine has no dead centre.
        coefficients[9] &= 0b10;
        let reach = match coefficients {
            _ if (4..TERMS).all(|total| next(total) == 0) => Reach::BelowFour,
            [.., 0, 0] => Reach::BelowEight,
            _ => Reach::All,
        };
        Self { coefficients, reach }
    }
}

/// The polynomial with its coefficients looked up for the slices of one window.
struct Bound<'a, V> {
    coefficients: [&'a [V; SLICES]; TERMS],
    reach: Reach,
}

impl<V: Copy> Bound<'_, V> {
    #[inline(always)]
    fn value<L: Lanes<Vector = V>>(&self, lanes: L, slice: usize, lines: [Sum<V>; 3]) -> V {
        let [one, two, four, eight] = total_of(lanes, lines);
        let low = plus_product(lanes, self.pair(lanes, 0, slice, one), two, self.pair(lanes, 2, slice, one));
        if self.reach == Reach::BelowFour {
            return lanes.without(low, lanes.or(four, eight));
        }
        let high = plus_product(lanes, self.pair(lanes, 4, slice, one), two, self.pair(lanes, 6, slice, one));
        let value = plus_product(lanes, low, four, high);
        if self.reach == Reach::BelowEight {
            return value;
        }
        plus_product(lanes, value, eight, self.pair(lanes, 8, slice, one))
    }

    /// An even term's coefficient, plus the next one's times `one`.
    #[inline(always)]
    fn pair<L: Lanes<Vector = V>>(&self, lanes: L, term: usize, slice: usize, one: V) -> V {
        plus_product(lanes, self.coefficients[term][slice], one, self.coefficients[term + 1][slice])
    }
}

/// `a + b * c`.
#[inline(always)]
fn plus_product<L: Lanes>(lanes: L, a: L::Vector, b: L::Vector, c: L::Vector) -> L::Vector {
    lanes.xor(a, lanes.and(b, c))
}

impl Circuit for Polynomial {
    /// What a coefficient can be: no cells, the dead ones, the live ones, or all.
    type Scratch<L: Lanes> = [[L::Vector; SLICES]; 4];

    #[inline(always)]
    fn scratch<L: Lanes>(&self, lanes: L) -> Self::Scratch<L> {
        [0, 0, 0, !0].map(|word| [lanes.splat(word); SLICES])
    }

    fn cost(&self) -> u64 {
        2
    }

    #[inline(always)]
    #[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
    fn run<L: Lanes>(
        &self,
        window: Window<L>,
        sums: Option<&Sums>,
        choices: &mut Self::Scratch<L>,
        sink: &mut impl Sink<L>,
    ) {
        let lanes = window.lanes;
        unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
            let centre = window.line(slice + 1).centre;
            (choices[1][slice], choices[2][slice]) = (lanes.xor(centre, lanes.splat(!0)), centre);
        });
        let mut coefficients = [&choices[0]; TERMS];
        unroll!(term in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
            coefficients[term] = &choices[self.coefficients[term] % 4];
        });
        let bound = Bound { coefficients, reach: self.reach };
        let (mut top, mut upper) = (Sum::at(&window, sums, 0), Sum::at(&window, sums, 1));
        unroll!(slice in [0, 2, 4, 6] {
            // The adder starts with its first and last inputs, so this order lets the two totals share gates.
            let lower = Sum::at(&window, sums, slice + 2);
            sink.put(lanes, slice, window.first_lane, bound.value(lanes, slice, [upper, top, lower]));
            let bottom = Sum::at(&window, sums, slice + 3);
            sink.put(lanes, slice + 1, window.first_lane, bound.value(lanes, slice + 1, [upper, bottom, lower]));
            (top, upper) = (lower, bottom);
        });
    }
}
