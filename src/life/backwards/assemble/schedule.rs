//! Decides from which side each block is built, and when.
//!
//! It plans backwards from the finished drawing. Each turn takes away a block that gliders could reach, from the
//! outside in, and gives it the latest time at which its gliders miss those of all the blocks that were taken before.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::recipe::{Glider, PERIOD, PITCH, Recipe};
use crate::backwards::limits::{Limits, Progress};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::sort::sort_by_key;

/// Gliders cannot touch while their middles are further apart than this along an axis, in quarters of a cell.
const CLEARANCE: i64 = 19;
/// How far outside the site the nearest glider starts.
const MARGIN: i64 = 12;
/// The choice in each turn is among so many blocks for each recipe, divided by the number of all blocks.
const CHOICE: usize = 4000;
const JOBS_PER_REPORT: usize = 128;

type LeadsByCell = FxHashMap<Point, i64>;

/// One block, and how it is made.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub cell: Point,
    pub recipe: &'a Recipe,
    /// How many generations before the end the block is there.
    pub lead: i64,
}

impl Job<'_> {
    /// How many generations before the end its gliders are well outside the `site`.
    pub fn setting_out(&self, site: Rect) -> i64 {
        let edge = self.recipe.outwards(site.corner()).max(self.recipe.outwards(site.last_point()));
        let depth = edge - self.recipe.outwards(self.cell * PITCH);
        self.lead + PERIOD * (depth + MARGIN)
    }

    /// Where a glider of this job would be when its block is there, in quarters of a cell.
    fn last_place(&self, glider: &Glider) -> Point {
        self.cell * (PERIOD * PITCH) + glider.last_place
    }
}

/// The blocks that are still to be planned, as one recipe sees them.
struct Approach<'a> {
    recipe: &'a Recipe,
    obstacles: Vec<Point>,
    /// The outermost first.
    cells: Vec<Point>,
}

pub(super) fn plan<'a>(
    drawing: &Cells,
    site: Rect,
    recipes: &'a [Recipe],
    limits: Limits,
) -> Result<Vec<Job<'a>>> {
    let mut standing: FxHashSet<Point> = drawing.points().collect();
    let total = standing.len();
    let choice = (CHOICE / total.max(1)).max(2);
    let mut approaches = Vec::new();
    for recipe in recipes {
        let obstacles = recipe.obstacles(site.width.min(site.height) / PITCH + 1);
        // A collision needs room on one side, so a row is taken from that end.
        let beside =
            obstacles.iter().find(|&&offset| recipe.outwards(offset) == 0).copied().unwrap_or_default();
        let mut cells: Vec<_> = drawing.points().collect();
        sort_by_key(&mut cells, |cell| (-recipe.outwards(*cell), -(cell.x * beside.x + cell.y * beside.y)));
        approaches.push(Approach { recipe, obstacles, cells });
    }

    let mut jobs: Vec<Job> = Vec::new();
    let mut leads = LeadsByCell::default();
    while !standing.is_empty() {
        limits.cancellation.check()?;
        let mut options = Vec::new();
        for approach in &approaches {
            let is_clear = |&&cell: &&Point| {
                approach.obstacles.iter().all(|&offset| !standing.contains(&(cell + offset)))
            };
            for &cell in approach.cells.iter().take(4 * choice).filter(is_clear).take(choice) {
                options.push(latest_job(cell, approach, &jobs, &leads));
            }
        }
        let best = options.into_iter().min_by_key(|job| job.setting_out(site));
        let best = best.expect("the first block of the outermost row can always be reached");

        standing.remove(&best.cell);
        for approach in &mut approaches {
            approach.cells.retain(|&cell| cell != best.cell);
        }
        leads.insert(best.cell, best.lead);
        jobs.push(best);
        if jobs.len().is_multiple_of(JOBS_PER_REPORT) {
            (limits.report)(Progress { share: jobs.len() as f64 / total as f64 });
        }
    }
    Ok(jobs)
}

/// The job for `cell` with the least lead that suits all those that are `planned`.
fn latest_job<'a>(cell: Point, approach: &Approach<'a>, planned: &[Job], leads: &LeadsByCell) -> Job<'a> {
    let recipe = approach.recipe;
    let mut job = Job { cell, recipe, lead: 0 };
    // Its gliders must be a pitch past the place of any later block in their way before that block is there.
    for &offset in &approach.obstacles {
        if let Some(lead) = leads.get(&(cell + offset)) {
            job.lead = job.lead.max(lead + PERIOD * PITCH * (1 - recipe.outwards(offset)));
        }
    }

    let mut clashes = Vec::new();
    for other in planned {
        for own in &recipe.gliders {
            for theirs in &other.recipe.gliders {
                let offset = job.last_place(own) - other.last_place(theirs);
                let differences = clashing_differences(offset, own.backwards, theirs.backwards);
                if !differences.is_empty() && other.lead + differences.end() >= job.lead {
                    clashes.push((other.lead + differences.start(), other.lead + differences.end()));
                }
            }
        }
    }
    clashes.sort_unstable();
    for (first, last) in clashes {
        if first <= job.lead {
            job.lead = job.lead.max(last + 1);
        }
    }
    job
}

/// By how many generations one glider's flight must not end before another's, lest they touch. The first one's ends
/// at `offset` from the other's. `own` and `theirs` are the steps that lead back along their lanes.
fn clashing_differences(offset: Point, own: Point, theirs: Point) -> RangeInclusive<i64> {
    // Going back in time, the first is so far ahead of the other along each axis.
    let ahead = [offset.x * own.x, offset.y * own.y];
    let is_same_way = [own.x == theirs.x, own.y == theirs.y];
    let mut first = i64::MIN;
    let mut last = i64::MAX;
    for (ahead, is_same_way) in ahead.into_iter().zip(is_same_way) {
        if is_same_way {
            // They keep their distance, which the difference in time makes up for.
            first = first.max(ahead - CLEARANCE);
            last = last.min(ahead + CLEARANCE);
        } else {
            // They pass each other, unless one's flight has ended by then.
            first = first.max(ahead - CLEARANCE);
            last = last.min(CLEARANCE - ahead);
        }
    }
    let is_head_on = is_same_way == [false, false];
    if is_head_on && (ahead[0] - ahead[1]).abs() > 2 * CLEARANCE {
        last = first - 1;
    }
    first..=last
}
