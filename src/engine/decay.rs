//! The dying states of Generations rules.
//!
//! Plane 0 holds the live cells, and is all that a circuit sees. The planes after it hold, in binary, how many
//! generations a cell has been dying: its state less one.

use super::circuit::Sink;
use super::lanes::Lanes;
use super::sinks::{Change, Clipped, Watchful};
use super::tile::{SLICES, Tile};
use crate::pattern::{ALIVE, DEAD, State};

/// How many planes a rule with so many `states` needs.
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

/// One tile in every plane: `tiles[0]`, `tiles[stride]` and so on.
pub(super) struct Stack<'a> {
    pub now: &'a [Tile],
    pub next: &'a mut [Tile],
    pub stride: usize,
    pub mask: &'a Tile,
}

/// Writes the next generation of a tile, given the cells that the rule's table would have alive.
#[inline(always)]
pub(super) fn advance<L: Lanes>(lanes: L, states: u16, mut favoured: Tile, stack: Stack) -> Change {
    let Stack { now, next, stride, mask } = stack;
    let last_age = states - 2;
    let (mut dying, mut staying) = (Tile::EMPTY, Tile::EMPTY);
    for plane in 1..planes_for(states) {
        let last_age_bit = if last_age >> (plane - 1) & 1 == 1 { !0 } else { 0 };
        dying.combine(&now[plane * stride], |dying, age| dying | age);
        staying.combine(&now[plane * stride], |staying, age| staying | age ^ last_age_bit);
    }
    // One is added to the age of each cell that is dying or has just failed to survive.
    let mut carry = now[0];
    carry.combine(&favoured, |alive, favoured| alive & !favoured);
    carry.combine(&dying, |failed, dying| failed | dying);
    favoured.combine(&dying, |favoured, dying| favoured & !dying);
    let mut change = write(lanes, &favoured, &mut next[0], mask);
    for plane in 1..planes_for(states) {
        let mut age = now[plane * stride];
        age.combine(&carry, |age, carry| age ^ carry);
        age.combine(&staying, |age, staying| age & staying);
        carry.combine(&now[plane * stride], |carry, age| carry & age);
        change.include(write(lanes, &age, &mut next[plane * stride], mask));
    }
    change
}

#[inline(always)]
fn write<L: Lanes>(lanes: L, cells: &Tile, tile: &mut Tile, mask: &Tile) -> Change {
    let mut clipped = Clipped { mask, sink: Watchful::new(lanes, tile) };
    for vector in 0..64 / L::COUNT {
        let word = vector * L::COUNT;
        clipped.put(lanes, word / SLICES, word % SLICES, lanes.load(cells, word));
    }
    clipped.sink.change(lanes)
}
