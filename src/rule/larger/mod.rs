//! Larger than Life: rules that count the live cells within some range.

mod notation;

use std::ops::RangeInclusive;

use super::{ALIVE, State, states};
use crate::geometry::{Point, Rect, Transform};

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct LargerThanLife {
    pub range: i64,
    pub states: u16,
    shape: Shape,
    /// The numbers of live neighbours, not counting the cell itself: for birth, and for survival.
    counts: [Vec<RangeInclusive<u32>>; 2],
    /// In the family of notations that it was given in.
    text: String,
}

/// A neighbourhood, as the letter that stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shape(char);

impl Shape {
    const SQUARE: Self = Self('M');
    const LETTERS: &str = "MNC2+X*#BDHA3";

    /// `offset` lies within `range` each way.
    fn contains(self, Point { x, y }: Point, range: i64) -> bool {
        let (is_on_axis, is_on_diagonal) = (x == 0 || y == 0, x.abs() == y.abs());
        match self.0 {
            'N' => x.abs() + y.abs() <= range,
            'C' => x * x + y * y <= range * range + range,
            '2' => x * x + y * y <= range * range,
            '+' => is_on_axis,
            'X' => is_on_diagonal,
            '*' => is_on_axis || is_on_diagonal,
            '#' => x.abs() == 1 || y.abs() == 1,
            'B' => (x + y) % 2 != 0,
            'D' => (x + y) % 2 == 0,
            'H' => (x - y).abs() <= range,
            'A' => is_on_axis || x == y,
            '3' => is_on_axis && x + y < 0 || x == y && x > 0,
            _ => true,
        }
    }
}

impl LargerThanLife {
    pub fn is_neighbour(&self, offset: Point) -> bool {
        offset != Point::ORIGIN
            && offset.x.abs().max(offset.y.abs()) <= self.range
            && self.shape.contains(offset, self.range)
    }

    /// Where the neighbours lie, in reading order.
    pub fn offsets(&self) -> impl Iterator<Item = Point> {
        Rect::at(Point::ORIGIN).padded(self.range).points().filter(|&offset| self.is_neighbour(offset))
    }

    /// The numbers of live neighbours with which a cell, dead or alive, lives next.
    pub fn counts(&self, is_alive: bool) -> &[RangeInclusive<u32>] {
        &self.counts[usize::from(is_alive)]
    }

    pub fn next_state(&self, state: State, neighbours: u32) -> State {
        let lives = self.counts(state == ALIVE).iter().any(|counts| counts.contains(&neighbours));
        states::after_counting(state, lives, self.states)
    }

    pub(super) fn acts_like(&self, other: &Self) -> bool {
        (self.range, self.states, self.shape, &self.counts)
            == (other.range, other.states, other.shape, &other.counts)
    }

    pub(super) fn symmetries(&self) -> Vec<Transform> {
        // Every shape shows its symmetry within a range of 2.
        let range = self.range.min(2);
        let keeps = |transform: &Transform| {
            let is_in = |offset| self.shape.contains(offset, range);
            Rect::at(Point::ORIGIN)
                .padded(range)
                .points()
                .all(|offset| is_in(offset) == is_in(transform.apply(offset)))
        };
        Transform::ALL.into_iter().filter(keeps).collect()
    }
}
