//! Cells as a tree of squares in which equal squares are held once. A regular pattern of any size is then small.
//!
//! The root is centred on the origin, and is the smallest such square that holds all the cells. So every square
//! starts at a multiple of its side, and equal sets of cells have equal trees. Every operation takes a time that
//! goes by the number of different squares, and never by the number of cells.

mod copy;
mod edit;
mod nodes;
mod queries;
mod rows;
mod states;
mod table;
#[cfg(test)]
mod tests;
mod transform;

use std::fmt;
use std::sync::Mutex;

pub(crate) use copy::Copier;
pub(crate) use nodes::{BLOCK_LEVEL, LEAF_LEVEL, LeafPlane, Node, Nodes, Quarters, row_slot};
pub(crate) use queries::Extent;
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use table::{Full, NodeId};

use super::block::{Block, SIDE, planes_for, write_word};
use super::cells::{Cells, no_memory};
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::topology::Topology;

/// The quarters of the smallest root are blocks.
const MIN_ROOT_LEVEL: u32 = BLOCK_LEVEL + 1;
/// Such a root holds every cell that may exist, and its coordinates still fit their type.
pub(crate) const MAX_ROOT_LEVEL: u32 = 62;

/// Cells as a tree in which equal squares are stored once, so that a regular pattern of any size fits in memory.
pub struct Quadtree {
    /// The nodes may include squares that the root does not use.
    nodes: Nodes,
    root: Node,
    /// The populations of the squares that have been counted so far.
    populations: Mutex<FxHashMap<Node, u128>>,
}

impl From<Full> for Error {
    fn from(_: Full) -> Self {
        no_memory()
    }
}

impl Quadtree {
    /// A tree with no cells.
    pub(crate) fn new(planes: usize) -> Self {
        let root = Node { level: MIN_ROOT_LEVEL, id: NodeId::EMPTY };
        Self { nodes: Nodes::new(planes), root, populations: Mutex::default() }
    }

    /// `root` is a branch, and is centred on the origin.
    pub(crate) fn with_root(nodes: Nodes, root: Node) -> Result<Self> {
        let mut tree = Self { nodes, ..Self::new(1) };
        tree.set_root(root)?;
        Ok(tree)
    }

    pub(crate) fn from_cells(cells: &Cells) -> Result<Self> {
        let mut tree = Self::new(planes_for(u16::from(cells.highest_state()).max(1) + 1));
        let mut planes = vec![[0; SIDE as usize]; tree.nodes.planes()];
        let mut blocks = Vec::new();
        for band in cells.strips().chunk_by(|a, b| a.y >> BLOCK_LEVEL == b.y >> BLOCK_LEVEL) {
            let mut strips = band.to_vec();
            strips.sort_unstable_by_key(|strip| strip.x);
            for square in strips.chunk_by(|a, b| a.x == b.x) {
                planes.fill([0; SIDE as usize]);
                for strip in square {
                    write_word(&mut planes, (strip.y & (SIDE - 1)) as usize, strip.bits, strip.state);
                }
                blocks.push((Point::new(square[0].x, square[0].y & -SIDE), tree.nodes.add_block(&planes)?));
            }
        }
        tree.set_blocks(&mut blocks)?;
        Ok(tree)
    }

    /// The blocks all have the same number of planes, and different corners.
    pub(crate) fn from_blocks<'a>(blocks: impl Iterator<Item = Block<'a>>) -> Result<Self> {
        let mut blocks = blocks.peekable();
        let mut tree = Self::new(blocks.peek().map_or(1, |block| block.planes.len()));
        let added = blocks.map(|block| Ok((block.corner, tree.nodes.add_block(block.planes)?)));
        let mut added = added.collect::<Result<Vec<_>>>()?;
        tree.set_blocks(&mut added)?;
        Ok(tree)
    }

    pub(crate) fn nodes(&self) -> &Nodes {
        &self.nodes
    }

    /// Adding nodes does not change the tree.
    pub(crate) fn nodes_mut(&mut self) -> &mut Nodes {
        &mut self.nodes
    }

    pub(crate) fn root(&self) -> Node {
        self.root
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// `root` is a branch of any level, centred on the origin. It is refused if a cell lies too far out.
    pub(crate) fn set_root(&mut self, root: Node) -> Result<()> {
        self.root = self.fitted(root)?.ok_or_else(too_far)?;
        Ok(())
    }

    /// Whether [`Self::set_root`] would take this `root`.
    pub(crate) fn is_in_range(&mut self, root: Node) -> Result<bool> {
        Ok(root.level < MAX_ROOT_LEVEL || self.fitted(root)?.is_some())
    }

    /// The smallest root with the same cells; `None` if one of them lies too far out.
    fn fitted(&mut self, mut root: Node) -> Result<Option<Node>, Full> {
        while root.level < MIN_ROOT_LEVEL {
            root = self.nodes.padded(root)?;
        }
        root = self.nodes.trimmed(root)?;
        let is_inside = || self.bounds_of(root).is_none_or(|cells| Topology::OPEN.extent().encloses(cells));
        let fits = root.level < MAX_ROOT_LEVEL || (root.level == MAX_ROOT_LEVEL && is_inside());
        Ok(fits.then_some(root))
    }

    /// Takes the cells of `other`, and keeps its own nodes. Their states must fit its planes.
    pub(crate) fn replace(&mut self, other: &Self) -> Result<()> {
        self.root = Copier::default().copy(&other.nodes, &mut self.nodes, other.root)?;
        Ok(())
    }

    /// A copy without the squares that are not in use.
    pub(crate) fn compacted(&self) -> Result<Self> {
        let mut nodes = Nodes::new(self.nodes.planes());
        let root = Copier::default().copy(&self.nodes, &mut nodes, self.root)?;
        Self::with_root(nodes, root)
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes()
    }

    fn has_same_square(
        &self,
        node: Node,
        other: &Self,
        theirs: Node,
        same: &mut FxHashSet<[Node; 2]>,
    ) -> bool {
        if node.is_empty() || theirs.is_empty() {
            return node == theirs;
        }
        if node.level == LEAF_LEVEL {
            let own = self.nodes.leaf(node.id);
            let theirs = other.nodes.leaf(theirs.id);
            let plane = |leaf: &[LeafPlane], plane: usize| leaf.get(plane).copied().unwrap_or_default();
            return (0..own.len().max(theirs.len())).all(|index| plane(own, index) == plane(theirs, index));
        }
        // A pair that differs ends the comparison, so any that is met again was the same.
        if !same.insert([node, theirs]) {
            return true;
        }
        let mut pairs = self.nodes.children(node).into_iter().zip(other.nodes.children(theirs));
        pairs.all(|(own, theirs)| self.has_same_square(own, other, theirs, same))
    }
}

/// The top-left cell of a root.
fn corner_of(root: Node) -> Point {
    Point::new(-1 << (root.level - 1), -1 << (root.level - 1))
}

pub(crate) fn too_far() -> Error {
    Error::world("a cell would lie more than 2^60 from the origin, which is as far as coordinates go")
}

impl Clone for Quadtree {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), root: self.root, populations: Mutex::default() }
    }
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.root.level == other.root.level
            && self.has_same_square(self.root, other, other.root, &mut FxHashSet::default())
    }
}

impl fmt::Debug for Quadtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quadtree({} cells in {:?})", self.population(), self.bounds())
    }
}
