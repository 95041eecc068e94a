//! A rule as the arrangements of a 3x3 square that lead to a live cell, and those that lead to a dead one.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::rule::{ALIVE, Around, DEAD, Rule, Square};

/// The order in which cells are left out of a cube. With the centre first, Life needs the fewest cubes.
const BITS: [u16; 9] = [Square::CENTRE, 1, 2, 4, 8, 32, 64, 128, 256];

/// All the squares in which the cells of `fixed` are as in `alive`. The bits are those of a [`Square`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Cube {
    pub fixed: u16,
    pub alive: u16,
}

impl Cube {
    fn squares(self) -> impl Iterator<Item = usize> {
        let free = Square::FULL.0 & !self.fixed;
        // Subtracting the mask counts through its subsets, in rising order.
        let next = move |&subset: &u16| (subset != free).then_some(subset.wrapping_sub(free) & free);
        std::iter::successors(Some(0), next).map(move |subset| usize::from(subset | self.alive))
    }
}

/// Cubes that together hold just the squares with one outcome.
type Cover = Arc<[Cube]>;

pub(super) struct RuleCubes {
    lives: [bool; 512],
    covers: RefCell<FxHashMap<(Cube, bool), Cover>>,
}

impl RuleCubes {
    /// The rule must have two states and range 1.
    pub fn new(rule: Rule) -> Self {
        let lives = std::array::from_fn(|index| {
            let square = Square(index as u16);
            rule.next_state(Around::from_fn(|offset| if square.has(offset) { ALIVE } else { DEAD }), 0)
                == ALIVE
        });
        Self { lives, covers: RefCell::default() }
    }

    /// A few large cubes that hold just those squares of `known` whose centre `lives` next, or just those whose
    /// centre does not. A clause forbids one cube.
    pub fn cover(&self, known: Cube, lives: bool) -> Cover {
        let mut covers = self.covers.borrow_mut();
        covers.entry((known, lives)).or_insert_with(|| self.find_cover(known, lives).into()).clone()
    }

    fn find_cover(&self, known: Cube, lives: bool) -> Vec<Cube> {
        let mut cubes = Vec::new();
        let mut is_covered = [false; 512];
        for square in known.squares() {
            if self.lives[square] != lives || is_covered[square] {
                continue;
            }
            let mut cube = Cube { fixed: Square::FULL.0, alive: square as u16 };
            for bit in BITS.into_iter().filter(|bit| known.fixed & bit == 0) {
                let other_half = Cube { alive: cube.alive ^ bit, ..cube };
                if other_half.squares().all(|other| self.lives[other] == lives) {
                    cube = Cube { fixed: cube.fixed & !bit, alive: cube.alive & !bit };
                }
            }
            for covered in cube.squares() {
                is_covered[covered] = true;
            }
            cubes.push(cube);
        }
        cubes
    }
}
