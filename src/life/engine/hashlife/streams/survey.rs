//! Finds out whether stepping streams apart would pay, from a sample of the squares that plain steps have made.
//!
//! A pair costs more than a square. So it pays only if most new squares hold nothing but ships that fly opposite ways.

use super::Streams;
use super::heading::{Heading, PERIOD};
use crate::engine::Work;
use crate::engine::hashlife::leaves::LeafStepper;
use crate::pattern::block::Plane;
use crate::pattern::quadtree::{BLOCK_LEVEL, Node, NodeId, Nodes};

/// A survey takes about a hundredth of this. Later ones are further apart.
const MIN_GAP: Work = Work::units(3_000_000);
const SAMPLES: usize = 48;
/// From so many samples with passing ships, pairs are about as quick as squares. The share only grows with time.
const MIN_PASSING: usize = 20;
/// Each heading makes every pair dearer, so a rare one is left out.
const MIN_PASSING_ONE_WAY: usize = 4;
/// Only so many blocks of a square are looked at.
const MAX_BLOCKS: usize = 64;
/// A ship that lies so near the edge of a block may be cut off.
const RIM: usize = 8;

#[derive(Default)]
pub(in crate::engine::hashlife) struct Surveyor {
    work: Work,
    work_at_last: Work,
    /// How many squares each level had at the last survey.
    counts: Vec<usize>,
}

/// What the blocks of a square hold, with regard to one heading.
#[derive(Clone, Copy, Default)]
struct Traffic {
    along: bool,
    against: bool,
    other: bool,
}

impl Surveyor {
    pub fn count(&mut self, work: Work) {
        self.work += work;
    }

    /// The work after which the next survey is due.
    pub fn work_left(&self) -> Work {
        self.work_at_last + MIN_GAP.max(self.work_at_last / 3) - self.work
    }

    /// Begins to step streams apart, or stops, if a survey is due and says so.
    pub fn review(&mut self, streams: &mut Option<Streams>, nodes: &Nodes, leaves: &mut LeafStepper) {
        if self.work_left() > Work::ZERO {
            return;
        }
        self.work_at_last = self.work;
        match streams {
            Some(own) => {
                if !own.has_paid() {
                    *streams = None;
                }
            }
            None => *streams = self.survey(nodes, leaves).map(Streams::new),
        }
        self.counts = nodes.branch_levels().map(|level| nodes.count_on(level)).collect();
    }

    /// After the tree has numbered its squares anew.
    pub fn forget(&mut self) {
        self.counts.clear();
    }

    /// The headings of the streams, if they pay.
    fn survey(&self, nodes: &Nodes, leaves: &mut LeafStepper) -> Option<Vec<Heading>> {
        let mut passing = [0; Heading::ALL.len()];
        for node in self.sample(nodes) {
            let mut traffic = [Traffic::default(); Heading::ALL.len()];
            let mut blocks = Vec::new();
            add_blocks(nodes, node, &mut blocks);
            for block in blocks {
                let now = LeafStepper::tile_of(nodes, nodes.quarters(block));
                let later = leaves.stepped(&now, PERIOD).to_plane();
                for (traffic, heading) in
                    traffic.iter_mut().zip(Heading::ALL).filter(|(traffic, _)| !traffic.other)
                {
                    traffic.add(heading, &now.to_plane(), &later);
                }
            }
            for (passing, traffic) in passing.iter_mut().zip(traffic) {
                if traffic.along && traffic.against && !traffic.other {
                    *passing += 1;
                }
            }
        }
        if passing.iter().sum::<usize>() < MIN_PASSING {
            return None;
        }
        let common = Heading::ALL.into_iter().zip(passing).filter(|&(_, count)| count >= MIN_PASSING_ONE_WAY);
        Some(common.map(|(heading, _)| heading).collect())
    }

    /// Squares that are evenly spread among those made since the last survey.
    fn sample(&self, nodes: &Nodes) -> Vec<Node> {
        let new_on = |level: u32| {
            self.counts.get((level - BLOCK_LEVEL) as usize).copied().unwrap_or(1)..nodes.count_on(level)
        };
        let total: usize = nodes.branch_levels().map(|level| new_on(level).len()).sum();
        let all = nodes
            .branch_levels()
            .flat_map(|level| new_on(level).map(move |id| Node { level, id: NodeId(id as u32) }));
        let gap = total.div_ceil(SAMPLES).max(1);
        all.skip(gap / 2).step_by(gap).collect()
    }
}

impl Traffic {
    fn add(&mut self, heading: Heading, now: &Plane, later: &Plane) {
        const INNER: u64 = u64::MAX << RIM & u64::MAX >> RIM;
        let along = heading.ships(now, later);
        let against = heading.opposite().ships(now, later);
        for y in RIM..now.len() - RIM {
            self.along |= along[y] & INNER != 0;
            self.against |= against[y] & INNER != 0;
            self.other |= now[y] & !along[y] & !against[y] & INNER != 0;
        }
    }
}

fn add_blocks(nodes: &Nodes, node: Node, blocks: &mut Vec<Node>) {
    if node.is_empty() || blocks.len() == MAX_BLOCKS {
        return;
    }
    if node.level == BLOCK_LEVEL {
        blocks.push(node);
        return;
    }
    for child in nodes.children(node) {
        add_blocks(nodes, child, blocks);
    }
}
