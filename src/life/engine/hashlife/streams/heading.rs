//! The ways that the ships of a stream can fly, and which cells of a block do so.

use crate::pattern::block::Plane;

/// Gliders and the three standard spaceships all repeat in so many generations.
pub(super) const PERIOD: u32 = 4;

/// How far a ship moves in a [`PERIOD`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Heading {
    x: i32,
    y: i32,
}

impl Heading {
    /// One of each two opposite headings.
    pub const ALL: [Self; 4] =
        [Self { x: 1, y: 1 }, Self { x: -1, y: 1 }, Self { x: 2, y: 0 }, Self { x: 0, y: 2 }];

    pub fn opposite(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }

    /// What a step to the right and a step down add to the number of a lane. It is the same for the opposite heading.
    pub fn lane_steps(self) -> (i64, i64) {
        match (self.x, self.y) {
            (_, 0) => (0, 1),
            (0, _) => (1, 0),
            (x, y) if x == y => (1, -1),
            _ => (1, 1),
        }
    }

    /// The cells moved by this heading. Those that leave the block are lost.
    #[inline]
    pub fn moved(self, cells: &Plane) -> Plane {
        let mut moved = [0; 64];
        let (left, right) = (self.x.max(0), (-self.x).max(0));
        let (to, from) = (self.y.max(0) as usize, (-self.y).max(0) as usize);
        for (moved, row) in moved[to..].iter_mut().zip(&cells[from..]) {
            *moved = row << left >> right;
        }
        moved
    }

    /// The objects among the cells of `now` that are `later`, after a period, just as far on as this heading says.
    #[inline]
    pub fn ships(self, now: &Plane, later: &Plane) -> Plane {
        let mut ships = self.opposite().moved(later);
        for (ships, now) in ships.iter_mut().zip(now) {
            *ships &= now;
        }
        // A cell that is near one that does not move so is a part of something else.
        loop {
            let near_others = near(&std::array::from_fn(|y| now[y] & !ships[y]));
            let mut dropped = 0;
            let mut kept = 0;
            for (ships, near_others) in ships.iter_mut().zip(near_others) {
                dropped |= *ships & near_others;
                *ships &= !near_others;
                kept |= *ships;
            }
            if dropped == 0 || kept == 0 {
                return ships;
            }
        }
    }
}

/// All that is at most two cells from one of these.
#[inline]
fn near(cells: &Plane) -> Plane {
    let mut rows = [0; 68];
    for (wide, row) in rows[2..].iter_mut().zip(cells) {
        let three = row | row << 1 | row >> 1;
        *wide = three << 1 | three >> 1 | row;
    }
    std::array::from_fn(|y| rows[y] | rows[y + 1] | rows[y + 2] | rows[y + 3] | rows[y + 4])
}
