//! Blocks of 64x64 cells: the one form in which cells pass between stores, snapshots and patterns.
//!
//! A block is a stack of bit *planes*. Plane 0 holds the live cells. Under a Generations rule the planes after
//! it hold, in binary, how many generations a cell has been dying: its state less one.

use crate::geometry::Point;
use crate::pattern::{ALIVE, DEAD, State, set_bits};

/// The width and height of a block, in cells.
pub(super) const SIDE: i64 = 64;

/// One bit for each cell of a block: a word for each row from the top, with the leftmost cell in bit 0.
pub(super) type Plane = [u64; SIDE as usize];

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

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    /// The top-left cell: a multiple of 64 each way.
    pub corner: Point,
    pub planes: &'a [Plane],
}

impl<'a> Block<'a> {
    /// The cells of row `y` that are alive or dying.
    #[inline]
    pub fn occupied(self, y: usize) -> u64 {
        self.planes.iter().fold(0, |any, plane| any | plane[y])
    }

    #[inline]
    fn state(self, x: usize, y: usize) -> State {
        state_of(self.planes.iter().rev().fold(0, |bits, plane| bits << 1 | (plane[y] >> x & 1) as u16))
    }

    /// Every cell that is not dead, in reading order.
    pub fn cells(self) -> impl Iterator<Item = (Point, State)> + 'a {
        let row = move |y| set_bits(self.occupied(y)).map(move |x| (x, y));
        (0..SIDE as usize)
            .flat_map(row)
            .map(move |(x, y)| (self.corner + Point::new(x as i64, y as i64), self.state(x, y)))
    }

    /// Splits the `wanted` cells of row `y` by state, and passes each set to `add`.
    #[inline]
    pub fn split_row(self, y: usize, wanted: u64, mut add: impl FnMut(u64, State)) {
        let mut left = self.occupied(y) & wanted;
        while left != 0 {
            let state = self.state(left.trailing_zeros() as usize, y);
            let matching = |(index, plane): (usize, &Plane)| {
                if planes_of(state) >> index & 1 == 1 { plane[y] } else { !plane[y] }
            };
            let bits =
                self.planes.iter().enumerate().map(matching).fold(left, |bits, matching| bits & matching);
            add(bits, state);
            left &= !bits;
        }
    }
}

/// Blocks that hold cells and share their rows, from left to right.
#[derive(Default, PartialEq, Eq)]
pub(super) struct BlockRow {
    corners: Vec<Point>,
    /// Every plane of the first block, then of the second, and so on.
    planes: Vec<Plane>,
}

impl BlockRow {
    /// A longer row is cut into several, which bounds the memory and the time that one takes.
    pub const MAX_BLOCKS: usize = 4096;

    pub fn len(&self) -> usize {
        self.corners.len()
    }

    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    pub fn first_corner(&self) -> Option<Point> {
        self.corners.first().copied()
    }

    pub fn last_corner(&self) -> Option<Point> {
        self.corners.last().copied()
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        let stacks = self.planes.chunks((self.planes.len() / self.corners.len().max(1)).max(1));
        self.corners.iter().zip(stacks).map(|(&corner, planes)| Block { corner, planes })
    }

    pub fn clear(&mut self) {
        self.corners.clear();
        self.planes.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, corner: Point, planes: impl Iterator<Item = Plane>) {
        self.corners.push(corner);
        self.planes.extend(planes);
    }

    /// `None` if there is no memory for a copy.
    pub fn try_clone(&self) -> Option<Self> {
        let mut planes = Vec::new();
        planes.try_reserve_exact(self.planes.len()).ok()?;
        planes.extend_from_slice(&self.planes);
        Some(Self { corners: self.corners.clone(), planes })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.corners) + size_of_val(&*self.planes)
    }
}
