//! The past of a still life, an oscillator or a spaceship, which is its own earlier phases.

use crate::backwards::space::Space;
use crate::error::Result;
use crate::geometry::Point;
use crate::pattern::Cells;

const MAX_PERIOD: u64 = 120;

/// `cells` as they were so many `generations` ago, if they soon repeat and that phase has a place in the world.
pub(super) fn earlier_phase(cells: &Cells, generations: u64, space: &Space) -> Result<Option<Cells>> {
    let Some(bounds) = cells.bounds() else { return Ok(Some(Cells::default())) };
    let shape = cells.shape();
    let mut world = space.world_of(cells)?;
    for period in 1..=MAX_PERIOD {
        world.step(1)?;
        let Some(later) = world.bounds().filter(|later| later.size() == bounds.size()) else { continue };
        if world.cells().shape() != shape {
            continue;
        }
        // Whole periods back, and then the rest forwards.
        let periods = generations.div_ceil(period);
        let Some(moved) = moved_back(cells, later.corner() - bounds.corner(), periods, space) else { break };
        let mut world = space.world_of(&moved)?;
        world.step(periods * period - generations)?;
        return Ok(Some(world.cells()));
    }
    Ok(None)
}

/// Only open edges and a plain torus look the same from everywhere.
fn moved_back(cells: &Cells, stride: Point, periods: u64, space: &Space) -> Option<Cells> {
    let topology = space.topology;
    if stride != Point::ORIGIN && topology != crate::topology::Topology::OPEN && !topology.is_plain_torus() {
        return None;
    }
    let periods = i64::try_from(periods).ok()?;
    let way = Point::new(stride.x.checked_mul(periods)?, stride.y.checked_mul(periods)?);
    if !way.is_in_range() {
        return None;
    }
    cells.points().map(|cell| topology.fold(cell - way).filter(|cell| cell.is_in_range())).collect()
}
