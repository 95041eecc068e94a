//! Steps streams of spaceships that pass each other apart. The idea is Adam Goucher's, who calls it StreamLife.
//!
//! To HashLife, each position of two opposing streams is a new square, so its work goes by the product of their lengths.
//! Here the world is a *pair* of trees, whose union is the pattern. The second has the ships with certain headings, and
//! the first has all the rest. Where the two squares of a pair only hold ships on different lanes, each is stepped by
//! itself, and the work goes by the sum. Elsewhere the pair is split up as one square would be. At the bottom it is
//! joined, stepped, and sorted into two again.
//!
//! Results never depend on how cells are sorted, or on whether a world is stepped this way.

mod bands;
mod heading;
mod lanes;
mod pairs;
mod survey;

use heading::Heading;
use lanes::LaneTables;
use pairs::{Pair, PairResults, PairStep};
use rustc_hash::FxHashMap;
pub(super) use survey::Surveyor;

use super::leaves::LeafStepper;
use super::step::{Halt, Step};
use crate::pattern::quadtree::{Full, LEAF_LEVEL, LeafPlane, Node, NodeId, Nodes};

/// Lanes are counted in 64 bits, which larger squares would overflow.
const MAX_LEVEL: u32 = 56;
/// Stepping pairs is given up if fewer than one in so many pass each other.
const MAX_BRANCHES_PER_PASS: u64 = 1000;
const UNION_WORK: u64 = 6;

pub(super) struct Streams {
    /// The headings of the ships that the second tree holds.
    headings: Vec<Heading>,
    lanes: LaneTables,
    results: PairResults,
    /// The world's root as the last step left it, and the pair whose union it is.
    roots: Option<(Node, Pair)>,
    /// How many pairs were split up, and how many were stepped apart, since that was last asked.
    branches: u64,
    passes: u64,
}

impl Streams {
    fn new(headings: Vec<Heading>) -> Self {
        let lanes = LaneTables::new(&headings);
        Self { headings, lanes, results: PairResults::default(), roots: None, branches: 0, passes: 0 }
    }

    /// For tests, which must not wait for a survey.
    #[cfg(test)]
    pub fn with_every_heading() -> Self {
        Self::new(Heading::ALL.into())
    }

    /// Forgets all that it knows of squares, after the tree has numbered them anew.
    pub fn forget(&mut self) {
        *self = Self::new(std::mem::take(&mut self.headings));
    }

    pub fn bytes(&self) -> usize {
        self.lanes.bytes() + self.results.bytes()
    }

    /// Whether streams have passed each other often enough since the last call.
    pub fn has_paid(&mut self) -> bool {
        let has_paid = self.passes * MAX_BRANCHES_PER_PASS >= self.branches;
        self.passes = 0;
        self.branches = 0;
        has_paid
    }

    /// Does what [`Step::run`] does.
    pub fn run(&mut self, step: &mut Step<LeafStepper>, root: Node) -> Result<Node, Halt> {
        let level = step.level_for(root);
        if level > MAX_LEVEL {
            return step.run(root);
        }
        let pair = match self.roots {
            Some((known, pair)) if known == root => pair,
            _ => [root.id, NodeId::EMPTY],
        };
        let mut padded = pair.map(|id| Node { id, ..root });
        for node in &mut padded {
            while node.level < level {
                *node = step.nodes.padded(*node)?;
            }
        }
        let [result] = PairStep { step, streams: self }.results_of(level, [padded.map(|node| node.id)])?;

        let mut known = FxHashMap::default();
        let whole = Node { level: level - 1, id: union(step.nodes, level - 1, result, &mut known)? };
        step.work += UNION_WORK * known.len() as u64;
        let whole = step.nodes.trimmed(whole)?;
        let mut pair = result;
        for id in &mut pair {
            *id = step.nodes.trimmed_to(Node { level: level - 1, id: *id }, whole.level)?.id;
        }
        self.roots = Some((whole, pair));
        Ok(whole)
    }
}

fn union(
    nodes: &mut Nodes,
    level: u32,
    pair: Pair,
    known: &mut FxHashMap<(u32, Pair), NodeId>,
) -> Result<NodeId, Full> {
    if let [NodeId::EMPTY, other] | [other, NodeId::EMPTY] = pair {
        return Ok(other);
    }
    if let Some(&id) = known.get(&(level, pair)) {
        return Ok(id);
    }
    let id = if level == LEAF_LEVEL {
        let [first, second] = pair.map(|id| nodes.leaf(id)[0]);
        let joined: LeafPlane = std::array::from_fn(|slot| first[slot] | second[slot]);
        nodes.add_leaf(&[joined])?
    } else {
        let [first, second] = pair.map(|id| nodes.quarters(Node { level, id }));
        let mut quarters = [NodeId::EMPTY; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = union(nodes, level - 1, [first[index], second[index]], known)?;
        }
        nodes.add_branch(level, quarters)?
    };
    known.try_reserve(1).map_err(|_| Full)?;
    known.insert((level, pair), id);
    Ok(id)
}
