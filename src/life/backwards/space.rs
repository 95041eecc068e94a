//! The rule and the edges that a search works within.

use super::clauses::RuleCubes;
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::text::with_commas;
use crate::topology::Topology;

const MAX_POPULATION: u64 = 5000;
/// A formula with so many unknown cells takes some 300 MB.
pub(super) const MAX_UNKNOWN_CELLS: u64 = 50_000;

pub(super) struct Space {
    pub rule: Rule,
    pub topology: Topology,
    pub cubes: RuleCubes,
}

impl Space {
    /// The space of `world`, and its cells. `search` names what is refused if the world does not suit.
    pub fn of(world: &Universe, search: &str) -> Result<(Self, Cells)> {
        let rule = world.rule();
        let refusal = |need: String| Err(Error::world(format!("{search} needs {need}")));
        if rule.states() != 2 {
            return refusal(format!("a rule with two states, and {} has {}", rule.label(), rule.states()));
        }
        if rule.range() != 1 {
            return refusal(format!("a rule of range 1, and {} has range {}", rule.label(), rule.range()));
        }
        if rule.life_like().is_some_and(|rule| rule.has_b0()) || rule.alternates() || rule.fills_empty_space()
        {
            return refusal(format!("a rule without B0, and in {} empty space comes to life", rule.label()));
        }
        if world.has_boundaries() {
            return refusal("a world without boundary cells".into());
        }
        check_population(world, MAX_POPULATION, search)?;
        Ok((Self { rule, topology: world.topology(), cubes: RuleCubes::new(rule) }, world.cells()))
    }

    /// The cells that are at most `distance` steps from one of `cells`.
    pub fn near(&self, cells: &Cells, distance: u64) -> Cells {
        let mut near = cells.clone();
        for _ in 0..distance {
            let around = near.points().flat_map(|cell| Rect::at(cell).padded(1).points());
            near = around.filter_map(|point| self.topology.fold(point)).collect();
        }
        near
    }

    /// Whether these are all the cells of a bounded world.
    pub fn is_everything(&self, cells: &Cells) -> bool {
        self.topology.size().is_some_and(|size| size.area() as u64 == cells.population())
    }

    pub fn world_of(&self, cells: &Cells) -> Result<Universe> {
        Universe::empty(self.topology, self.rule)?.with_cells(cells, Point::ORIGIN)
    }

    /// Has the engine confirm an answer.
    pub fn check(&self, start: &Cells, generations: u64, end: &Cells) -> Result<()> {
        check_run(self.world_of(start)?, generations, end)
    }
}

pub(super) fn check_population(world: &Universe, limit: u64, search: &str) -> Result<()> {
    if world.population() <= limit.into() {
        return Ok(());
    }
    let population = u64::try_from(world.population()).map_or("far more".into(), with_commas);
    Err(Error::world(format!(
        "{search} takes up to {} live cells, and this has {population}",
        with_commas(limit)
    )))
}

pub(super) fn check_run(mut world: Universe, generations: u64, end: &Cells) -> Result<()> {
    world.step(generations)?;
    if world.cells() != *end {
        return Err(Error::world(
            "through a bug, what was found does not give the pattern, so it was dropped",
        ));
    }
    Ok(())
}
