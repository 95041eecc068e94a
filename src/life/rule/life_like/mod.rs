//! Rules in which a cell sees only which of its nearest neighbours are alive: Life, its relatives and Generations.

mod hensel;
mod parse;
mod print;
mod table;

use std::sync::LazyLock;

pub use hensel::letter as hensel_letter;
pub use table::{Neighbourhood, Square, Table};
#[cfg(test)]
pub(super) use {hensel::letters as hensel_letters, parse::MAP_TEXT};

use crate::geometry::Transform;

/// A rule in which the eight nearest cells decide whether a cell lives next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeLike {
    table: Table,
    neighbourhood: Neighbourhood,
    /// The number of states, for a rule of the Generations family.
    generations: Option<u16>,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Notation {
    Lists,
    Map,
    /// One of Wolfram's elementary rules, whose generations pile up as rows.
    Wolfram(u8),
}

impl Default for LifeLike {
    fn default() -> Self {
        static LIFE: LazyLock<Table> = LazyLock::new(|| {
            Table::from_fn(|square| {
                matches!((square.is_alive(), square.count(Neighbourhood::Moore)), (_, 3) | (true, 2))
            })
        });
        Self {
            table: *LIFE,
            neighbourhood: Neighbourhood::Moore,
            generations: None,
            notation: Notation::Lists,
        }
    }
}

impl LifeLike {
    /// The number of states: 2, or more under a Generations rule.
    pub fn states(&self) -> u16 {
        self.generations.unwrap_or(2)
    }

    /// Which of the eight nearest cells matter.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether the two differ in spelling at most.
    pub(crate) fn acts_like(&self, other: &Self) -> bool {
        self.table == other.table && self.states() == other.states()
    }

    /// Whether cells are born with no neighbours.
    pub fn has_b0(&self) -> bool {
        self.table.lives(Square(0))
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn alternates(&self) -> bool {
        self.has_b0() && !self.table.lives(Square::FULL)
    }

    /// Whether the centre of `square` is alive after `generation`.
    ///
    /// Under B0 the empty background would fill. As in Golly, a generation with a full background is held
    /// inverted: every generation if a full square survives, else the odd ones.
    pub(crate) fn lives_at(&self, square: Square, generation: u64) -> bool {
        let lives = self.table.lives(self.actual(square, generation));
        if self.is_inverted(generation.wrapping_add(1)) { !lives } else { lives }
    }

    fn is_inverted(&self, generation: u64) -> bool {
        self.has_b0() && (!self.alternates() || generation % 2 == 1)
    }

    /// What a `square` of this `generation` stands for, given that it may be held inverted.
    pub(crate) fn actual(&self, square: Square, generation: u64) -> Square {
        if self.is_inverted(generation) { square.inverted() } else { square }
    }

    /// The table as the rule's notation gives it.
    pub(crate) fn table(&self) -> Table {
        self.table
    }

    /// A rule with the same neighbourhood and states, and a `table` that lists of counts and letters can express.
    pub(crate) fn with_table(&self, table: Table) -> Self {
        Self { table, notation: Notation::Lists, ..*self }
    }

    /// The table that steps the cells after `generation`. Under B0 it allows for the generations that are held
    /// inverted.
    pub fn table_at(&self, generation: u64) -> Table {
        if self.has_b0() { Table::from_fn(|square| self.lives_at(square, generation)) } else { self.table }
    }

    /// The rotations and reflections that leave every pattern's future the same.
    pub(crate) fn symmetries(&self) -> Vec<Transform> {
        // Seeing that only the count matters is far quicker than trying each transform.
        if self.table.counts(Neighbourhood::Moore).is_some() {
            return Transform::ALL.to_vec();
        }
        let keeps = |&transform: &Transform| {
            Square::all()
                .all(|square| self.table.lives(square) == self.table.lives(square.transformed(transform)))
        };
        Transform::ALL.into_iter().filter(keeps).collect()
    }

    /// Whether a cell, dead or alive, lives next with `count` neighbours; `None` if that depends on where they are.
    pub(crate) fn lives_with(&self, is_alive: bool, count: u32) -> Option<bool> {
        let squares = Square::all()
            .filter(|square| square.is_alive() == is_alive && square.count(self.neighbourhood) == count);
        let mut outcomes = squares.map(|square| self.table.lives(square));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }

    /// This rule, except that a cell, dead or alive, with `count` neighbours `lives` next or does not.
    pub(crate) fn with_count(&self, is_alive: bool, count: u32, lives: bool) -> Result<Self, String> {
        let is_changed =
            |square: Square| square.is_alive() == is_alive && square.count(self.neighbourhood) == count;
        let table =
            Table::from_fn(|square| if is_changed(square) { lives } else { self.table.lives(square) });
        // The parser knows which rules are not allowed.
        let notation = if self.notation == Notation::Lists { Notation::Lists } else { Notation::Map };
        Self::parse(&Self { table, notation, ..*self }.to_string())
    }
}
