//! The dying states of Generations rules.
//!
//! Plane 0 holds the live cells, and is all that a circuit sees. The planes after it hold, in binary, how many
//! generations a cell has been dying: its state less one.

use super::circuit::Sink;
use super::lanes::Lanes;
use super::sinks::Writer;
use super::tile::{SLICES, Tile};
use crate::pattern::{ALIVE, DEAD, State};

/// How many planes a rule with so many `states` needs.
#[inline(always)]
pub(super) fn planes_for(states: u16) -> usize {
    1 + (u16::BITS - (states - 2).leading_zeros()) as usize
}

/// A bit for each plane in which a cell of this state is set.
pub(super) fn planes_of(state: State) -> u16 {
    if state <= ALIVE { u16::from(state) } else { u16::from(state - 1) << 1 }
}

pub(super) fn state_of(planes: u16) -> State {
    if planes == 0 { DEAD } else { (planes >> 1) as State + 1 }
}

/// Takes the cells that the rule's table would have alive, and writes a tile's next generation in every plane.
pub(super) struct Decay<'a, W> {
    /// The tile's planes are `now[0]`, `now[stride]` and so on.
    pub now: &'a [Tile],
    pub next: &'a mut [Tile],
    pub stride: usize,
    pub states: u16,
    pub writer: &'a mut W,
}

impl<L: Lanes, W: Writer<L>> Sink<L> for Decay<'_, W> {
    #[inline(always)]
    fn put(&mut self, lanes: L, slice: usize, first_lane: usize, next_alive: L::Vector) {
        let Self { now, ref mut next, stride, states, ref mut writer } = *self;
        let (word, planes, last_age) = (slice * SLICES + first_lane, planes_for(states), states - 2);
        let (mut dying, mut staying) = (lanes.splat(0), lanes.splat(0));
        for plane in 1..planes {
            let age = lanes.load(&now[plane * stride], word);
            let last = lanes.splat(u64::from(last_age >> (plane - 1) & 1).wrapping_neg());
            (dying, staying) = (lanes.or(dying, age), lanes.or(staying, lanes.xor(age, last)));
        }
        // One is added to the age of each cell that is dying or has just failed to survive.
        let failed = lanes.without(lanes.load(&now[0], word), next_alive);
        let mut carry = lanes.or(dying, failed);
        for plane in 1..planes {
            let age = lanes.load(&now[plane * stride], word);
            // No cell is both alive and dying, which the compiler cannot know, so a lone age needs no sum.
            let older = if last_age == 1 { failed } else { lanes.and(lanes.xor(age, carry), staying) };
            writer.write(lanes, &mut next[plane * stride], slice, first_lane, older);
            carry = lanes.and(carry, age);
        }
        writer.write(lanes, &mut next[0], slice, first_lane, lanes.without(next_alive, dying));
    }
}
