//! What is about to happen to each cell, and why.

use crate::engine::Universe;
use crate::geometry::Point;
use crate::pattern::{ALIVE, DEAD};
use crate::rule::{Square, Table, hensel_letter};
use crate::text::{alternatives, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transition {
    StaysDead,
    Born,
    Survives,
    Dies,
    /// In a dying state, which neighbours cannot change.
    Fades,
}

/// The next generation of a world, cell by cell.
pub(crate) struct Forecast<'a> {
    world: &'a Universe,
    table: Table,
}

impl<'a> Forecast<'a> {
    pub fn of(world: &'a Universe) -> Self {
        Self { world, table: world.rule().table_at(world.generation()) }
    }

    fn square(&self, cell: Point) -> Square {
        let cell = self.world.topology().fold(cell).unwrap_or(cell);
        Square::from_fn(|offset| self.world.get_folded(cell + offset) == ALIVE)
    }

    /// With the number of live neighbours.
    pub fn transition(&self, cell: Point) -> (Transition, u32) {
        let square = self.square(cell);
        let transition = match (self.world.get_folded(cell), self.table.lives(square)) {
            (DEAD, false) => Transition::StaysDead,
            (DEAD, true) => Transition::Born,
            (ALIVE, true) => Transition::Survives,
            (ALIVE, false) => Transition::Dies,
            _ => Transition::Fades,
        };
        (transition, square.count(self.world.rule().neighbourhood()))
    }

    /// One sentence, in terms of the rule.
    pub fn reason(&self, cell: Point) -> String {
        let ((transition, count), square) = (self.transition(cell), self.square(cell));
        let neighbours = counted(count, "neighbour");
        let verb = match transition {
            Transition::StaysDead => "stays empty",
            Transition::Born => "is born",
            Transition::Survives => "survives",
            Transition::Dies => "dies",
            Transition::Fades => {
                let left = self.world.rule().states() - u16::from(self.world.get_folded(cell));
                return format!("fades: gone in {}, whatever its neighbours do", counted(left, "generation"));
            }
        };
        let Some(lists) = self.table.counts(self.world.rule().neighbourhood()) else {
            let shape = hensel_letter(square).map(|letter| format!(" ({count}{letter})")).unwrap_or_default();
            let allows = if matches!(transition, Transition::Born | Transition::Survives) {
                "allows"
            } else {
                "forbids"
            };
            return format!("{verb}: {neighbours}; the rule {allows} this arrangement{shape}");
        };
        let needed: Vec<u32> =
            (0..9).filter(|count| lists[usize::from(square.is_alive())] >> count & 1 == 1).collect();
        let remark = match transition {
            Transition::Dies if needed.first().is_some_and(|&min| count < min) => ", too lonely",
            Transition::Dies if needed.last().is_some_and(|&max| count > max) => ", too crowded",
            _ => "",
        };
        let goal = if square.is_alive() { "survival" } else { "birth" };
        match needed.as_slice() {
            [] => format!("{verb}: {neighbours}; this rule has no {goal} at all"),
            [only] => format!("{verb}: {neighbours}{remark} ({goal} needs exactly {only})"),
            _ => format!("{verb}: {neighbours}{remark} ({goal} needs {})", alternatives(&needed)),
        }
    }
}
