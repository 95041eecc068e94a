//! The period of each cell of an oscillator.

use std::collections::BTreeMap;

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Point;
use crate::pattern::Cells;

/// The most cells that are looked at in all the phases together, which takes a second or two.
const MAX_CELLS_IN_A_PERIOD: u64 = 40_000_000;

/// Each period that a cell of `world` has, the shortest first, with the cells that have it. The world must repeat in
/// place after `period` generations. `None` if that is too much work.
///
/// # Errors
/// If memory is short.
pub fn cells_by_period(world: &Universe, period: u64) -> Result<Option<Vec<(u64, Cells)>>> {
    if (world.population() + 100) * u128::from(period) > MAX_CELLS_IN_A_PERIOD.into() {
        return Ok(None);
    }
    let mut world = world.try_clone()?;
    let mut phases = Vec::new();
    let mut ever_alive = Cells::default();
    for _ in 0..period {
        let cells = world.cells();
        ever_alive = ever_alive.union(&cells);
        if ever_alive.population() * period > MAX_CELLS_IN_A_PERIOD {
            return Ok(None);
        }
        phases.push(cells);
        world.step(1)?;
    }

    let divisors: Vec<_> =
        (1..phases.len()).filter(|divisor| phases.len().is_multiple_of(*divisor)).collect();
    let mut groups: BTreeMap<u64, Vec<Point>> = BTreeMap::new();
    for cell in ever_alive.points() {
        let states: Vec<_> = phases.iter().map(|phase| phase.get(cell)).collect();
        let own = divisors.iter().find(|&&divisor| states[divisor..] == states[..states.len() - divisor]);
        groups.entry(own.map_or(period, |&own| own as u64)).or_default().push(cell);
    }
    Ok(Some(groups.into_iter().map(|(period, cells)| (period, cells.into_iter().collect())).collect()))
}
