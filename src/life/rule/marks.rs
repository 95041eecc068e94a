//! History, Super and Investigator: more states on top of any two-state rule, numbered as in Golly.

use super::{ALIVE, Around, DEAD, Rgb, Square, State};
use crate::sort::sort;

/// The state of a boundary. Under History and Super it kills the live cells beside it. No other mark changes what
/// lives.
pub const BOUNDARY: State = 6;

/// A set of further states that can be laid over a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    /// Seven states: trails, marked cells and boundaries.
    History,
    /// The states of History, and tracers and labels: 26 in all.
    Super,
    /// Twenty-one states, most of them fixed cells that kill or give birth.
    Investigator,
}

/// The name and colour of each state of Super. History has the first seven. Odd states are alive.
const SUPER_STATES: [(&str, u32); 26] = [
    ("empty", 0),
    ("alive", 0),
    ("once alive", 0x2b4fd8),
    ("marked alive", 0xffffff),
    ("marked dead", 0xe5484d),
    ("starting cell", 0xffd83d),
    ("boundary", 0x8a8f9c),
    ("alive, boxed", 0xc77dff),
    ("dead, boxed", 0x7b2cbf),
    ("first tracer", 0xff9f43),
    ("first tracer's trail", 0xb85c00),
    ("second tracer", 0x6ee7ff),
    ("second tracer's trail", 0x0e7c9b),
    ("no trail", 0x9be564),
    ("label that fades", 0xbfc6d4),
    ("no trail, red", 0xff6b6b),
    ("label", 0xe8ecf4),
    ("no trail, pink", 0xff8fd8),
    ("signal 1", 0xf5c542),
    ("no trail, blue", 0x74a7ff),
    ("signal 2", 0xf57f42),
    ("no trail, lime", 0xd4f542),
    ("signal 3", 0xc2402f),
    ("no trail, sand", 0xe0c097),
    ("fuse", 0x7fa66a),
    ("no trail, mint", 0x7dffc4),
];

/// The name and colour of each state of Investigator.
const INVESTIGATOR_STATES: [(&str, u32); 21] = [
    ("empty", 0),
    ("alive", 0),
    ("killer, on", 0xff5c5c),
    ("killer, off", 0xa83232),
    ("fixed, on", 0xffffff),
    ("fixed, off", 0x7d8494),
    ("blinking killer, on", 0xff9f43),
    ("blinking killer, off", 0xb86a1e),
    ("source, on", 0x7dff8a),
    ("source, off", 0x2f9e44),
    ("blinking, on", 0xffe066),
    ("blinking, off", 0xa8932d),
    ("blinking source, on", 0x6ee7ff),
    ("blinking source, off", 0x1c8ca8),
    ("killer and source", 0xff6ad5),
    ("on, no births alone", 0x74a7ff),
    ("killer, no births alone", 0xc77dff),
    ("on for birth", 0xd4f542),
    ("on for survival", 0xe0c097),
    ("blinking, for birth", 0x9be564),
    ("blinking, for survival", 0xc9a66b),
];

impl Marks {
    pub(crate) const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(crate) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// Whether odd states are live cells and even ones dead cells, so that the marks can be left out.
    pub(crate) fn are_a_layer(self) -> bool {
        self != Self::Investigator
    }

    /// The name and the colour of a state.
    pub(super) fn style(self, state: State) -> Option<(&'static str, Rgb)> {
        let all = if self.are_a_layer() { &SUPER_STATES[..] } else { &INVESTIGATOR_STATES[..] };
        let &(name, colour) = all.get(usize::from(state))?;
        Some((name, [16, 8, 0].map(|shift| (colour >> shift) as u8)))
    }

    /// What the middle cell becomes, where `lives` is the two-state rule.
    pub(super) fn next_state(self, around: Around, lives: impl Fn(Square) -> bool) -> State {
        if self.are_a_layer() { next_marked(around, lives) } else { next_investigated(around, lives) }
    }
}

/// The next state under History or Super. History is Super without its higher states.
fn next_marked(around: Around, lives: impl Fn(Square) -> bool) -> State {
    let is_alive = |state: State| state % 2 == 1;
    let is_beside = |wanted: State| around.neighbours().any(|state| state == wanted);
    let state = around.centre();
    let is_on = lives(around.square(is_alive));
    let is_walled = is_beside(BOUNDARY);
    let is_lit = around.neighbours().any(is_alive) || is_beside(14);
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if is_walled => DEAD,
        _ if is_alive(state) && is_on && !is_walled => state,
        1 | 3 | 7 | 9 | 11 => state + 1,
        5 => 4,
        _ if is_alive(state) => DEAD,
        4 | 8 if is_on => state - 1,
        _ if is_on => newborn(around.neighbours().filter(|&state| is_alive(state))),
        14 => DEAD,
        16 if is_lit => 14,
        18 if is_beside(22) => 22,
        20 if is_beside(18) => 18,
        22 if is_beside(20) => 20,
        24 if is_lit || is_beside(18) => 18,
        _ => state,
    }
}

fn newborn(parents: impl Iterator<Item = State>) -> State {
    let mut kinds: Vec<_> = parents.collect();
    sort(&mut kinds);
    kinds.dedup();
    match kinds[..] {
        [only @ (9..)] | [3, only @ (13..)] | [7, only @ (9 | 11)] => only,
        [_, ..] if kinds.iter().all(|&kind| kind == 7 || kind >= 13) => 13,
        _ => ALIVE,
    }
}

fn next_investigated(around: Around, lives: impl Fn(Square) -> bool) -> State {
    let is_beside = |wanted: &[State]| around.neighbours().any(|state| wanted.contains(&state));
    match around.centre() {
        state @ (6 | 10 | 12 | 19) => state + 1,
        state @ (7 | 11 | 13 | 20) => state - 1,
        state @ 2.. => state,
        ALIVE if is_beside(&[2, 3, 6, 7, 14, 16]) => DEAD,
        DEAD if is_beside(&[8, 9, 12, 13, 14]) => ALIVE,
        DEAD if is_beside(&[15, 16]) && !is_beside(&[ALIVE]) => DEAD,
        centre => {
            let also = if centre == DEAD { [17, 19] } else { [18, 20] };
            let is_on =
                |state| matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16) || also.contains(&state);
            State::from(lives(around.square(is_on)))
        }
    }
}
