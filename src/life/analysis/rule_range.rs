//! The rules under which a repeating pattern does just the same.
//!
//! A pattern meets only some arrangements of a cell and its neighbours. What a rule says of the others does not matter
//! to it: the least rule has them all die, and the greatest has them all live.

use std::collections::HashMap;
use std::hash::Hash;

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::{ALIVE, Cells};
use crate::rule::{LifeLike, Neighbourhood, Rule, Square, Table, hensel_letter};

/// The most live cells that are looked at in all the phases together, which takes a few seconds.
const MAX_CELLS_IN_A_PERIOD: u128 = 4_000_000;

/// The least and the greatest rule in which a pattern behaves the same. So it does in every rule between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleRange {
    /// Among the rules that only count neighbours; `None` if it works in none of those.
    pub totalistic: Option<[Rule; 2]>,
    /// Among those of Hensel's notation; `None` if it works in none, or its rule has not all eight neighbours.
    pub isotropic: Option<[Rule; 2]>,
}

impl RuleRange {
    /// `None` unless the rule is Life-like, or if a `period` is too much work.
    pub(super) fn of(world: &Universe, period: u64) -> Result<Option<Self>> {
        let Some(rule) = world.rule().life_like() else { return Ok(None) };
        if world.has_boundaries() || world.population() * u128::from(period) > MAX_CELLS_IN_A_PERIOD {
            return Ok(None);
        }
        let met = squares_met(world, rule, period)?;
        let neighbourhood = rule.neighbourhood();
        let by_count = |square: Square| (square.is_alive(), square.count(neighbourhood));
        let totalistic = ends(rule, &met, by_count);
        let mut isotropic = None;
        if neighbourhood == Neighbourhood::Moore {
            isotropic = ends(rule, &met, |square| (by_count(square), hensel_letter(square)));
        }
        Ok(Some(Self { totalistic, isotropic }))
    }
}

fn squares_met(world: &Universe, rule: LifeLike, period: u64) -> Result<Vec<Square>> {
    let mut is_met = [false; 512];
    // A rule that treats empty space otherwise is no longer in the range.
    is_met[0] = true;
    is_met[usize::from(Square::FULL.0)] = rule.has_b0();
    let mut world = world.try_clone()?;
    let topology = world.topology();
    for _ in 0..period {
        let cells = world.cells();
        let around = cells.points().flat_map(|cell| Rect::at(cell).padded(1).points());
        let near: Cells = around.filter_map(|point| topology.fold(point)).collect();
        // A dying cell goes on dying, whatever is round it.
        for cell in near.points().filter(|&cell| world.get(cell) <= ALIVE) {
            let square = Square::from_fn(|offset| world.get_folded(cell + offset) == ALIVE);
            is_met[usize::from(rule.actual(square, world.generation()).0)] = true;
        }
        world.step(1)?;
    }
    Ok(Square::all().filter(|square| is_met[usize::from(square.0)]).collect())
}

/// The range among rules that treat squares of one class alike.
fn ends<C: Eq + Hash>(rule: LifeLike, met: &[Square], class_of: impl Fn(Square) -> C) -> Option<[Rule; 2]> {
    let mut needed = HashMap::new();
    for &square in met {
        let lives = rule.table().lives(square);
        if *needed.entry(class_of(square)).or_insert(lives) != lives {
            return None;
        }
    }
    Some([false, true].map(|others_live| {
        let table = Table::from_fn(|square| needed.get(&class_of(square)).copied().unwrap_or(others_live));
        rule.with_table(table).into()
    }))
}
