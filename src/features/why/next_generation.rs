//! What is about to happen to each cell, and why.

use torus_life::engine::Universe;
use torus_life::geometry::Point;
use torus_life::pattern::{ALIVE, DEAD, State};
use torus_life::rule::{Around, BOUNDARY, Family, Square, Table, hensel_letter};
use torus_life::text::{alternatives, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transition {
    StaysDead,
    Born,
    Survives,
    Dies,
    /// In a dying state, which neighbours cannot change.
    Fades,
}

/// One sentence on what a cell does next, in terms of the rule.
pub(crate) fn reason_for(world: &Universe, cell: Point) -> String {
    let all = world.with_all_states();
    let cell = world.topology().fold(cell).unwrap_or(cell);
    let rule = all.rule();
    let around = Around::from_fn(|offset| all.get_folded(cell + offset));
    let change = |next: State| match (rule.state_name(around.centre()), next == around.centre()) {
        (now, true) => format!("stays {now}"),
        (now, false) => format!("goes from {now} to {}", rule.state_name(next)),
    };
    let next = rule.next_state(around, world.generation());
    let next_generation =
        if world.rule().life_like().is_some() { Some(NextGeneration::of(world)) } else { None };
    match (next_generation, rule.family()) {
        (Some(_), Family::Marked(..)) if around.centre() == BOUNDARY => {
            "is a boundary: it kills live cells beside it".into()
        }
        (Some(next_generation), _) if next_generation.is_overruled(cell) => {
            format!("{}: a boundary is beside it", change(next))
        }
        (Some(next_generation), _) => next_generation.reason(cell),
        (None, Family::File(file)) => format!("{}: {}", change(next), file.reason(around)),
        (None, Family::Larger(larger)) => {
            let count =
                larger.offsets().filter(|&offset| all.get_folded(cell + offset) == ALIVE).count() as u32;
            let state = around.centre();
            let goal = if around.centre() == ALIVE { "survival" } else { "birth" };
            let needed = larger.counts(state == ALIVE, world.generation()).iter().map(|counts| {
                match (counts.start(), counts.end()) {
                    (first, last) if first == last => first.to_string(),
                    (first, last) => format!("{first} to {last}"),
                }
            });
            let why = match (state, alternatives(needed)) {
                (2.., _) => "whatever its neighbours do".into(),
                (_, needed) if needed.is_empty() => format!("this rule has no {goal} at all"),
                (_, needed) => format!("{} ({goal} needs {needed})", counted(count, "neighbour")),
            };
            format!("{}: {why}", change(larger.next_state(state, count, world.generation())))
        }
        (None, _) => {
            let mut kinds: Vec<_> =
                around.within(rule.neighbourhood()).neighbours().filter(|&state| state != DEAD).collect();
            kinds.sort_unstable();
            let kinds = kinds
                .chunk_by(PartialEq::eq)
                .map(|same| format!("{} {}", same.len(), rule.state_name(same[0])));
            let listed = kinds.collect::<Vec<_>>().join("; ");
            let beside = if listed.is_empty() { "nothing" } else { &listed };
            format!("{}, beside {beside}", change(next))
        }
    }
}

/// The next generation of a world under a Life-like rule, cell by cell.
pub(crate) struct NextGeneration<'a> {
    world: &'a Universe,
    table: Table,
}

impl<'a> NextGeneration<'a> {
    pub fn of(world: &'a Universe) -> Self {
        Self { world, table: world.rule().life_like().unwrap_or_default().table_at(world.generation()) }
    }

    /// Whether a boundary mark keeps the cell from being alive next, as it otherwise would be.
    fn is_overruled(&self, cell: Point) -> bool {
        if !self.world.rule().has_marks() || !self.table.lives(self.square(cell)) {
            return false;
        }
        let all = self.world.with_all_states();
        let around = Around::from_fn(|offset| all.get_folded(cell + offset));
        // Under a rule with marks, the even states are dead.
        all.rule().next_state(around, all.generation()).is_multiple_of(2)
    }

    fn square(&self, cell: Point) -> Square {
        let cell = self.world.topology().fold(cell).unwrap_or(cell);
        Square::from_fn(|offset| self.world.get_folded(cell + offset) == ALIVE)
    }

    /// What the cell does next, and its number of live neighbours.
    pub fn transition(&self, cell: Point) -> (Transition, u32) {
        let square = self.square(cell);
        let lives = self.table.lives(square) && !self.is_overruled(cell);
        let transition = match (self.world.get_folded(cell), lives) {
            (DEAD, false) => Transition::StaysDead,
            (DEAD, true) => Transition::Born,
            (ALIVE, true) => Transition::Survives,
            (ALIVE, false) => Transition::Dies,
            _ => Transition::Fades,
        };
        (transition, square.count(self.world.rule().neighbourhood()))
    }

    /// One sentence on what the cell does next, in terms of the rule.
    pub fn reason(&self, cell: Point) -> String {
        let (transition, count) = self.transition(cell);
        let square = self.square(cell);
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
        let count_bits = lists[usize::from(square.is_alive())];
        let needed: Vec<u32> = (0..9).filter(|count| (count_bits >> count) & 1 == 1).collect();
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
