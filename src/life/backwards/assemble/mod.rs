//! A fleet of gliders that leaves a block for each cell of a drawing.
//!
//! Two gliders that meet at a right angle make one block. They can come from any of the four sides, as long as their
//! lanes are clear of the blocks that stand, and they miss all other gliders on the way.

mod recipe;
mod schedule;

use recipe::{PITCH, Recipe};

use super::limits::Limits;
use super::space::{check_population, check_run};
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size};
use crate::pattern::Cells;
use crate::rule::Rule;

const SEARCH: &str = "Building with gliders";
const MAX_POPULATION: u64 = 3000;
const MAX_SIDE: i64 = 2000;

/// Gliders that build a drawing out of blocks.
#[derive(Debug)]
pub struct Fleet {
    /// Nothing but the gliders, all outside the box of the blocks, on open edges at generation 0.
    pub start: Universe,
    /// How many gliders there are: two for each block.
    pub gliders: u64,
    /// After so many generations only the blocks are left.
    pub generations: u64,
    /// The top left of the block for cell x,y lies at `pitch` times x,y.
    pub pitch: i64,
    /// The box of the blocks.
    pub site: Rect,
}

/// Plans a fleet that builds `drawing`. There always is one, so the work that `limits` allows does not matter.
///
/// # Errors
/// Unless the rule is Life, and the drawing has at most 3,000 live cells within 2000x2000; or if it is cancelled.
pub fn assemble(drawing: &Universe, limits: Limits) -> Result<Fleet> {
    let cells = checked_cells(drawing)?;
    let block = Rect::of_size(Size::new(2, 2));
    let blocks: Cells = cells.points().flat_map(|cell| block.moved(cell * PITCH).points()).collect();
    let site = blocks.bounds().unwrap_or_default();

    let recipes = Recipe::all()?;
    let jobs = schedule::plan(&cells, site, &recipes, limits)?;
    let generations = jobs.iter().map(|job| job.setting_out(site)).max().unwrap_or(0);
    let gliders: Cells = jobs
        .iter()
        .flat_map(|job| job.recipe.gliders_before(generations - job.lead, job.cell * PITCH))
        .collect();

    let start = Universe::open(Rule::default())?.with_cells(&gliders, Point::ORIGIN)?;
    check_run(start.try_clone()?, generations as u64, &blocks)?;
    Ok(Fleet { start, gliders: 2 * cells.population(), generations: generations as u64, pitch: PITCH, site })
}

fn checked_cells(drawing: &Universe) -> Result<Cells> {
    if !drawing.rule().is_life() {
        return Err(Error::world(format!(
            "{SEARCH} needs the rule Life, and this is {}",
            drawing.rule().label()
        )));
    }
    check_population(drawing, MAX_POPULATION, SEARCH)?;
    let bounds = drawing.bounds().unwrap_or_default();
    let largest = Size::new(MAX_SIDE, MAX_SIDE);
    if !largest.holds(bounds.size()) {
        return Err(Error::world(format!("{SEARCH} takes up to {largest}, and this is {}", bounds.size())));
    }
    // The blocks lie six times as far out, and the gliders further still.
    let Point { x, y } = bounds.corner();
    if !Point::new(x.saturating_mul(2 * PITCH), y.saturating_mul(2 * PITCH)).is_in_range() {
        return Err(Error::world(format!("{SEARCH} needs a drawing that lies nearer to 0,0")));
    }
    Ok(drawing.cells())
}
