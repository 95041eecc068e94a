//! Separates a world into clusters that leave each other alone.
//!
//! Cells more than two apart share no neighbour. So the cells that are ever occupied during the next W
//! generations (their *envelope*), joined where they lie within two, fall into clusters that cannot affect each
//! other in that time. A cluster that repeats alone within W generations is *closed*. For the others W is raised,
//! which joins up things like a shuttle and its blocks.
//!
//! If the whole world is known to repeat, that is a check on the result. A glider in a loop is closed for a while,
//! but would not be where the world has one a period later. And a spark behind a spaceship is tied to it only by
//! its past. What fails the check is clustered again, over a whole period before and after.

use std::collections::HashMap;

use super::flood::Flood;
use super::limits::{check_population, checked_population};
use super::object::{Classifier, Placed};
use super::verdict::Motion;
use crate::cancellation::Cancellation;
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Point;
use crate::sort::sort_by_key;

/// The values of W that are tried in turn.
const WINDOWS: [u64; 7] = [0, 4, 16, 64, 256, 1024, 4096];
/// With no window, a cluster is taken for what it would be alone, up to this period.
const MAX_ISOLATED_PERIOD: u64 = 30;
/// The farthest apart that two cells can be and share a neighbour.
pub(super) const REACH: i64 = 2;
/// An object holds every phase, so the window over a whole period is limited to this many cells in all of them.
const MAX_CELLS_IN_A_PERIOD: u64 = 20_000_000;

pub(super) struct Clusters {
    /// Every cluster that repeats alone. Unless the whole is known to repeat, something may be about to disturb it.
    pub repeating: Vec<Placed>,
    /// Whether these clusters are the whole world, and all closed.
    pub is_settled: bool,
}

/// How far ahead to look when a world is separated.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// The window stops growing once it has reached this, so somewhat longer periods may be found too.
    pub max_period: u64,
    /// How the whole world repeats, if it is known to.
    pub whole: Option<Motion>,
}

/// The clusters that hold `seed`, or else all of them.
pub(super) fn separate(
    world: &Universe,
    seed: Option<Point>,
    horizon: Horizon,
    classifier: &mut Classifier,
    cancellation: &Cancellation,
) -> Result<Clusters> {
    check_population(world)?;
    if world.rule().has_marks() {
        return separate(&world.without_marks()?, seed, horizon, classifier, cancellation);
    }
    let mut envelope = world.blank(world.topology())?;
    envelope.add_occupied(world)?;
    let mut separator = Separator {
        world,
        future: world.try_clone()?,
        envelope,
        repeating: HashMap::new(),
        oversized: 0,
        classifier,
        cancellation,
    };
    let mut open = match seed {
        Some(seed) => separator.round([seed].into_iter(), 0)?,
        None => separator.round(world.snapshot()?.cells().map(|(cell, _)| cell), 0)?,
    };
    for (last, window) in WINDOWS.into_iter().zip(&WINDOWS[1..]) {
        if !open.is_empty() && last < horizon.max_period {
            separator.extend_envelope(*window)?;
            open = separator.round(open.into_iter(), *window)?;
        }
    }
    if let Some(whole) = horizon.whole {
        open = separator.check_against(whole, open)?;
    }
    let is_settled = open.is_empty() && separator.oversized == 0;
    let mut repeating: Vec<_> = separator.repeating.into_values().collect();
    sort_by_key(&mut repeating, |placed| (placed.corner.y, placed.corner.x));
    Ok(Clusters { repeating, is_settled })
}

struct Separator<'a> {
    world: &'a Universe,
    future: Universe,
    envelope: Universe,
    /// Each cluster is filed under one of its cells, so that a larger one can displace it.
    repeating: HashMap<Point, Placed>,
    /// Clusters that were too large to try. A longer window would only make them larger.
    oversized: usize,
    classifier: &'a mut Classifier,
    cancellation: &'a Cancellation,
}

impl Separator<'_> {
    fn extend_envelope(&mut self, window: u64) -> Result<()> {
        while self.future.generation() < self.world.generation() + window {
            self.cancellation.check()?;
            self.future.step(1)?;
            self.envelope.add_occupied(&self.future)?;
        }
        Ok(())
    }

    /// Tries the cluster of each seed, and returns a seed for each that is not closed.
    fn round(&mut self, seeds: impl Iterator<Item = Point>, window: u64) -> Result<Vec<Point>> {
        let topology = self.world.topology();
        let max_period = if window == 0 { MAX_ISOLATED_PERIOD } else { window };
        let mut flood = Flood::over(&self.envelope);
        let mut open = Vec::new();
        for seed in seeds {
            self.cancellation.check()?;
            if !flood.is_unvisited(seed) {
                continue;
            }
            let Some(cluster) = flood.cluster(self.world, seed, REACH, self.cancellation)? else {
                self.oversized += 1;
                continue;
            };
            let found = self.classifier.observe(&cluster, max_period)?;
            if window == 0 || found.is_none() {
                open.push(seed);
            }
            if let Some(found) = found {
                for cell in cluster.points().filter_map(|cell| topology.fold(cell)) {
                    self.repeating.remove(&cell);
                }
                self.repeating.insert(seed, found);
            }
        }
        Ok(open)
    }

    /// Replaces the clusters that do not fit how the `whole` repeats, and returns the seeds that stay open.
    fn check_against(&mut self, whole: Motion, mut seeds: Vec<Point>) -> Result<Vec<Point>> {
        let world = self.world;
        let misfits = self.repeating.extract_if(|_, placed| !agrees_with_whole(placed, world, whole));
        seeds.extend(misfits.map(|(seed, _)| seed));
        if seeds.is_empty() {
            return Ok(seeds);
        }
        sort_by_key(&mut seeds, |seed| (seed.y, seed.x));
        let window = whole.period.min(MAX_CELLS_IN_A_PERIOD / checked_population(world).max(1)).max(1);
        self.extend_envelope(window)?;
        if whole.moves() {
            // The period before this generation is the one after it, moved back.
            self.envelope.stamp_cells(&self.envelope.cells(), Point::ORIGIN - whole.shift)?;
        }
        self.round(seeds.into_iter(), window)
    }
}

/// Whether the object, left alone for a period of the `whole` world, is where that world then has cells.
fn agrees_with_whole(Placed { object, corner }: &Placed, world: &Universe, whole: Motion) -> bool {
    // Across a twisted edge an object comes back mirrored, which one lap cannot confirm or deny.
    if world.topology().is_twisted() && object.motion.moves() {
        return true;
    }
    let laps = (whole.period / object.motion.period) as i64;
    let phase = &object.phases[(whole.period % object.motion.period) as usize];
    let offset = *corner + object.motion.shift * laps - whole.shift;
    phase.iter().all(|(cell, state)| world.get_folded(cell + offset) == state)
}
