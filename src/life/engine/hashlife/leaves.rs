//! The bottom of the recursion: four leaves make a tile, which the kernel steps, and its middle is a leaf again.

use std::ops::Range;
use std::sync::Arc;

use super::step::Base;
use crate::engine::kernel::square::SquareStepper;
use crate::engine::kernel::stepper::Steppers;
use crate::engine::kernel::tile::{HALF_LANES, SLICES, Tile};
use crate::pattern::block::planes_for;
use crate::pattern::quadtree::{BLOCK_LEVEL, Full, LeafPlane, NodeId, Nodes, Quarters};

/// The work of a block apart from its generations.
const BLOCK_WORK: u64 = 10;

pub(super) struct LeafStepper {
    steppers: Arc<Steppers<dyn SquareStepper>>,
    /// Working space, with an item for each plane.
    square: Vec<Tile>,
    spare: Vec<Tile>,
    middle: Vec<LeafPlane>,
}

impl LeafStepper {
    pub fn new(steppers: Arc<Steppers<dyn SquareStepper>>) -> Self {
        let planes = planes_for(steppers.rule.states());
        Self {
            steppers,
            square: vec![Tile::EMPTY; planes],
            spare: vec![Tile::EMPTY; planes],
            middle: vec![[0; 32]; planes],
        }
    }

    /// Whether the rule has two states and one table, as the calls below need.
    pub fn is_simple(&self) -> bool {
        self.square.len() == 1 && !self.steppers.rule.alternates()
    }

    #[inline]
    pub fn tile_of(nodes: &Nodes, leaves: Quarters) -> Tile {
        let mut tile = Tile::EMPTY;
        join(leaves.map(|leaf| &nodes.leaf(leaf)[0]), &mut tile);
        tile
    }

    /// With each generation, one more ring of cells at the border may be wrong.
    #[inline]
    pub fn stepped(&mut self, tile: &Tile, generations: u32) -> Tile {
        let mut square = [*tile];
        self.steppers.stepper(0).step(&mut square, &mut self.spare, generations);
        square[0]
    }

    #[inline]
    pub fn add_middle(nodes: &mut Nodes, tile: &Tile) -> Result<NodeId, Full> {
        let mut leaf = LeafPlane::default();
        take_middle(tile, &mut leaf);
        nodes.add_leaf(&[leaf])
    }
}

impl Base for LeafStepper {
    const LEVEL: u32 = BLOCK_LEVEL;
    const CELL_LEVEL: u32 = 0;

    #[inline]
    fn work(&self, generations: u32) -> u64 {
        BLOCK_WORK + u64::from(generations) * (self.steppers.stepper(0).cost() + self.square.len() as u64 - 1)
    }

    #[inline]
    fn step(&mut self, nodes: &mut Nodes, leaves: Quarters, generations: Range<u32>) -> Result<NodeId, Full> {
        let steppers = &self.steppers;
        for (plane, tile) in self.square.iter_mut().enumerate() {
            join(leaves.map(|leaf| &nodes.leaf(leaf)[plane]), tile);
        }
        if Arc::ptr_eq(&steppers.by_parity[0], &steppers.by_parity[1]) {
            steppers.stepper(0).step(&mut self.square, &mut self.spare, generations.len() as u32);
        } else {
            for generation in generations {
                steppers.stepper(generation.into()).step(&mut self.square, &mut self.spare, 1);
            }
        }
        for (tile, leaf) in self.square.iter().zip(&mut self.middle) {
            take_middle(tile, leaf);
        }
        nodes.add_leaf(&self.middle)
    }

    #[inline]
    fn middle(&mut self, nodes: &mut Nodes, leaves: Quarters) -> Result<NodeId, Full> {
        if leaves == [NodeId::EMPTY; 4] {
            return Ok(NodeId::EMPTY);
        }
        for (plane, leaf) in self.middle.iter_mut().enumerate() {
            join(leaves.map(|leaf| &nodes.leaf(leaf)[plane]), &mut self.square[0]);
            take_middle(&self.square[0], leaf);
        }
        nodes.add_leaf(&self.middle)
    }
}

/// A leaf has its rows in the order of half a tile, so no row changes its slice.
#[inline(always)]
fn join(leaves: [&LeafPlane; 4], tile: &mut Tile) {
    for slice in 0..SLICES {
        for half in 0..2 {
            for lane in 0..HALF_LANES {
                let row = |side: usize| u64::from(leaves[2 * half + side][slice * HALF_LANES + lane]);
                tile.0[slice * SLICES + half * HALF_LANES + lane] = row(0) | row(1) << 32;
            }
        }
    }
}

#[inline(always)]
fn take_middle(tile: &Tile, leaf: &mut LeafPlane) {
    for slice in 0..SLICES {
        for lane in 0..HALF_LANES {
            leaf[slice * HALF_LANES + lane] = (tile.0[slice * SLICES + HALF_LANES / 2 + lane] >> 16) as u32;
        }
    }
}
