//! Separates a world into clusters that leave each other alone.
//!
//! Cells more than two apart share no neighbour. So the cells that are ever occupied during the next W
//! generations, joined where they lie within two, fall into clusters that cannot affect each other in that
//! time. A cluster that repeats alone within W generations is *closed*. For the others W is raised, which
//! joins up things like a shuttle and its blocks.

use std::collections::HashMap;

use super::cancellation::Cancellation;
use super::object::{Classifier, Placed};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::{Cells, DEAD};

const WINDOWS: [u64; 7] = [0, 4, 16, 64, 256, 1024, 4096];
/// With no window, a cluster is taken for what it would be alone, up to this period.
const MAX_ISOLATED_PERIOD: u64 = 30;
/// The farthest apart that two cells can be and share a neighbour.
const REACH: i64 = 2;

pub(super) struct Clusters {
    /// Every cluster that repeats alone, whether or not something is about to disturb it.
    pub repeating: Vec<Placed>,
    /// Whether they are the whole world, and all closed.
    pub is_settled: bool,
}

/// The clusters that hold `seeds`, with periods up to about `max_period`.
pub(super) fn separate(
    world: &Universe,
    mut seeds: Vec<Point>,
    max_period: u64,
    classifier: &mut Classifier,
    cancellation: &Cancellation,
) -> Result<Clusters> {
    let (topology, mut future) = (world.topology(), world.try_clone()?);
    let mut envelope = world.blank(topology)?;
    envelope.add_occupied(world)?;
    // Each cluster is filed under one of its cells, so that a larger one can displace it.
    let mut repeating: HashMap<Point, Placed> = HashMap::new();
    for window in WINDOWS {
        while future.generation() < world.generation() + window {
            cancellation.check()?;
            future.step(1)?;
            envelope.add_occupied(&future)?;
        }
        let mut unvisited = envelope.try_clone()?;
        let mut still_open = Vec::new();
        for seed in seeds {
            cancellation.check()?;
            let cluster = flood(&mut unvisited, world, seed, REACH, cancellation)?;
            let found =
                classifier.observe(&cluster, if window == 0 { MAX_ISOLATED_PERIOD } else { window })?;
            if !cluster.is_empty() && (window == 0 || found.is_none()) {
                still_open.push(seed);
            }
            if let Some(found) = found {
                cluster
                    .points()
                    .filter_map(|cell| topology.fold(cell))
                    .for_each(|cell| drop(repeating.remove(&cell)));
                repeating.insert(seed, found);
            }
        }
        seeds = still_open;
        if seeds.is_empty() || window >= max_period {
            break;
        }
    }
    let mut repeating: Vec<_> = repeating.into_values().collect();
    repeating.sort_by_key(|placed| (placed.corner.y, placed.corner.x));
    Ok(Clusters { repeating, is_settled: seeds.is_empty() })
}

/// Takes out of `unvisited` all that steps of up to `reach` lead to from `seed`, and returns the cells that
/// `world` has there. Their places run on past the edges, so that an object on a seam comes out whole.
pub(super) fn flood(
    unvisited: &mut Universe,
    world: &Universe,
    seed: Point,
    reach: i64,
    cancellation: &Cancellation,
) -> Result<Cells> {
    let (topology, mut cells, mut frontier) = (world.topology(), Vec::new(), Vec::new());
    let mut near = Rect::at(seed);
    loop {
        for point in near.points() {
            let Some(cell) = topology.fold(point).filter(|&cell| unvisited.get(cell) != DEAD) else {
                continue;
            };
            unvisited.set(cell, DEAD)?;
            frontier.push(point);
            cells.extend(Some((point, world.get(cell))).filter(|&(_, state)| state != DEAD));
        }
        let Some(next) = frontier.pop() else { return Ok(cells.into_iter().collect()) };
        cancellation.check()?;
        near = Rect::at(next).padded(reach);
    }
}
