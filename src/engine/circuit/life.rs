//! Conway's rule, in as few operations as are known.
//!
//! Plainly: add the three cells of each line, add three such sums, and compare. Each line's sum serves three
//! output lines, so it is made once.

use super::{Circuit, Sink, Sum, sum_of};
use crate::engine::lanes::Lanes;
use crate::engine::window::{Window, unroll};

pub(in crate::engine) struct Life;

impl Circuit for Life {
    const IS_SMALL: bool = true;
    type Scratch<L: Lanes> = ();

    #[inline(always)]
    fn scratch<L: Lanes>(&self, _: L) {}

    fn cost(&self) -> u64 {
        1
    }

    #[inline(always)]
    fn run<L: Lanes>(&self, window: Window<L>, _: &mut (), sink: &mut impl Sink<L>) {
        if const { L::HAS_TERNARY } {
            with_ternary_gates(window, sink)
        } else {
            with_binary_gates(window, sink)
        }
    }
}

/// Two output lines share the work on the two lines that they both see. The gates come from a search and have
/// no meaning one by one; the property tests hold them to the rule.
#[inline(always)]
#[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
fn with_ternary_gates<L: Lanes>(window: Window<L>, sink: &mut impl Sink<L>) {
    let lanes = window.lanes;
    let (mut top, mut upper) = (sum_of(&window, 0), sum_of(&window, 1));
    unroll!(slice in [0, 2, 4, 6] {
        let (lower, bottom) = (sum_of(&window, slice + 2), sum_of(&window, slice + 3));
        let p = lanes.ternary::<0x8e>(upper.low, upper.high, lower.high);
        let q = lanes.ternary::<0xe8>(upper.low, lower.low, p);
        let r = lanes.ternary::<0x96>(upper.high, lower.high, p);
        unroll!(half in [0, 1] {
            let (outer, middle): (Sum<_>, Sum<_>) = if half == 0 { (top, upper) } else { (bottom, lower) };
            let is_odd = lanes.ternary::<0x96>(outer.low, upper.low, lower.low);
            let is_near = lanes.ternary::<0x16>(lanes.ternary::<0xe8>(outer.low, p, q), outer.high, r);
            sink.put(lanes, slice + half, window.first_lane, lanes.ternary::<0xa8>(middle.centre, is_odd, is_near));
        });
        (top, upper) = (lower, bottom);
    });
}

/// Counts the eight neighbours. A cell lives if the count's twos add up to exactly one, and the count is odd
/// or the cell alive.
#[inline(always)]
#[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
fn with_binary_gates<L: Lanes>(window: Window<L>, sink: &mut impl Sink<L>) {
    let lanes = window.lanes;
    let (mut above, mut level) = (sum_of(&window, 0), sum_of(&window, 1));
    unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
        let below = sum_of(&window, slice + 2);
        // The compiler finds these two gates inside `level`, which was summed a round ago.
        let beside = window.line(slice + 1);
        let (one_beside, two_beside) = (lanes.xor(beside.left, beside.right), lanes.and(beside.left, beside.right));
        let [is_odd, carry] = lanes.add(above.low, one_beside, below.low);
        let odd_twos = lanes.xor(lanes.xor(above.high, below.high), lanes.xor(two_beside, carry));
        let lopsided = lanes.xor(lanes.or(above.high, below.high), lanes.or(two_beside, carry));
        let next = lanes.and(lanes.and(odd_twos, lopsided), lanes.or(is_odd, level.centre));
        sink.put(lanes, slice, window.first_lane, next);
        (above, level) = (level, below);
    });
}
