//! Rules: how they are written, and what they do.

mod hensel;
mod named;
mod parse;
mod print;
mod table;
#[cfg(test)]
pub(crate) mod tests;

use std::str::FromStr;
use std::sync::LazyLock;

pub(crate) use hensel::letter as hensel_letter;
pub(crate) use named::{NAMED_RULES, NamedRule};
pub(crate) use parse::RuleSpec;
pub(crate) use table::{Neighbourhood, Square, Table};

use crate::error::Error;
use crate::geometry::Transform;

/// How cells are born, survive and die.
///
/// It parses from any usual notation or from a name, and prints in Golly's canonical form. The default is
/// Conway's Life.
///
/// ```
/// let rule: torus_life::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(rule, "HighLife".parse()?);
/// # Ok::<(), torus_life::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    neighbourhood: Neighbourhood,
    /// The number of states, for a rule of the Generations family.
    generations: Option<u16>,
    is_map: bool,
}

impl Default for Rule {
    fn default() -> Self {
        static LIFE: LazyLock<Table> = LazyLock::new(|| {
            Table::from_fn(|square| {
                matches!((square.is_alive(), square.count(Neighbourhood::Moore)), (_, 3) | (true, 2))
            })
        });
        Self { table: *LIFE, neighbourhood: Neighbourhood::Moore, generations: None, is_map: false }
    }
}

impl Rule {
    /// The number of states: 2, or more where cells take several generations to die.
    pub fn states(&self) -> u16 {
        self.generations.unwrap_or(2)
    }

    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub(crate) fn is_life(&self) -> bool {
        self.acts_like(&Self::default())
    }

    /// Whether the two differ in spelling at most.
    pub(crate) fn acts_like(&self, other: &Self) -> bool {
        self.table == other.table && self.states() == other.states()
    }

    /// Whether cells are born with no neighbours.
    pub(crate) fn has_b0(&self) -> bool {
        self.table.lives(Square(0))
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn alternates(&self) -> bool {
        self.has_b0() && !self.table.lives(Square::FULL)
    }

    /// The table that takes `generation` to the next one.
    ///
    /// Under B0 the empty background would fill. As in Golly, a generation with a full background is held
    /// inverted: every generation if a full square survives, else the odd ones.
    pub(crate) fn table_at(&self, generation: u64) -> Table {
        if !self.has_b0() {
            return self.table;
        }
        let is_inverted = |generation: u64| !self.alternates() || generation % 2 == 1;
        let (before, after) = (is_inverted(generation), is_inverted(generation.wrapping_add(1)));
        Table::from_fn(|square| self.table.lives(if before { square.inverted() } else { square }) != after)
    }

    /// The rotations and reflections that leave every pattern's future the same.
    pub(crate) fn symmetries(&self) -> Vec<Transform> {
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
        outcomes.next().filter(|&first| outcomes.all(|outcome| outcome == first))
    }

    /// The same rule, except that such a cell `lives` next, or does not.
    pub(crate) fn with_count(&self, is_alive: bool, count: u32, lives: bool) -> Result<Self, Error> {
        let is_changed =
            |square: Square| square.is_alive() == is_alive && square.count(self.neighbourhood) == count;
        let table =
            Table::from_fn(|square| if is_changed(square) { lives } else { self.table.lives(square) });
        // The parser knows which rules are not allowed.
        Self { table, ..*self }.to_string().parse()
    }

    /// The well-known rule that this is, if any.
    pub(crate) fn named(&self) -> Option<&'static NamedRule> {
        named::describing(self)
    }

    /// Its name if it has one, else its notation.
    pub(crate) fn label(&self) -> String {
        self.named().map_or_else(|| self.to_string(), |named| named.name.into())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match RuleSpec::parse(text)? {
            RuleSpec { rule, grid: None, .. } => Ok(rule),
            _ => Err(parse::refusal(text, "a grid belongs to the world, not to the rule".into())),
        }
    }
}
