//! The squares that trees are made of, each held once.

use std::array::from_fn;

use super::table::{Full, NodeId, Table};
use crate::geometry::{Point, Rect, Size};
use crate::pattern::block::{self, Plane};

/// A leaf is 32x32 cells, a quarter of a block.
pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const BLOCK_LEVEL: u32 = 6;
const LEAF_SIDE: usize = 1 << LEAF_LEVEL;
/// Enough for 256 states.
const MAX_PLANES: usize = 9;
/// What a node takes apart from its value: its share of the index, and a result in the HashLife store.
const BYTES_OF_OVERHEAD: usize = 20;

/// One plane of a leaf: a word for each row, with the leftmost cell in bit 0. The rows are in the order in which
/// vectors want them, that of [`row_slot`].
pub(crate) type LeafPlane = [u32; LEAF_SIDE];

/// Rows 0, 8, 16 and 24 come first, then 1, 9, 17 and 25, and so on.
#[inline(always)]
pub(crate) const fn row_slot(y: usize) -> usize {
    y % 8 * 4 + y / 8
}

/// The quarters of a square: top left, top right, bottom left, bottom right.
pub(crate) type Quarters = [NodeId; 4];

/// The place of a quarter in [`Quarters`].
#[inline]
pub(super) fn quarter_index(is_right: bool, is_below: bool) -> usize {
    match (is_right, is_below) {
        (false, false) => 0,
        (true, false) => 1,
        (false, true) => 2,
        (true, true) => 3,
    }
}

/// A square of side `2^level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub level: u32,
    pub id: NodeId,
}

impl Node {
    pub fn is_empty(self) -> bool {
        self.id == NodeId::EMPTY
    }

    /// The cells that it covers when its top left is at `corner`.
    pub(super) fn area_at(self, corner: Point) -> Rect {
        Rect::new(corner, Size::new(1 << self.level, 1 << self.level))
    }
}

/// A store of squares. Equal squares have equal numbers, so comparing them costs nothing. Nothing is ever removed.
#[derive(Clone)]
pub(crate) struct Nodes {
    planes: usize,
    leaves: Table<LeafPlane>,
    /// A table for each level, from [`BLOCK_LEVEL`].
    branches: Vec<Table<Quarters>>,
    /// The lowest level whose branches have [homes](super::table).
    homes_from: u32,
    bytes: usize,
}

impl Nodes {
    pub fn new(planes: usize) -> Self {
        Self { planes, leaves: Table::new(planes), branches: Vec::new(), homes_from: u32::MAX, bytes: 0 }
    }

    /// A store for a tree with no leaves, whose lowest branches hold any four words. Its squares are small and many,
    /// and are given homes.
    pub fn of_words() -> Self {
        Self { homes_from: BLOCK_LEVEL + 1, ..Self::new(1) }
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// About the memory that the nodes take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The levels that may have branches.
    pub fn branch_levels(&self) -> std::ops::Range<u32> {
        BLOCK_LEVEL..BLOCK_LEVEL + self.branches.len() as u32
    }

    /// One more than the highest number on a level of branches.
    pub fn count_on(&self, level: u32) -> usize {
        self.branches.get((level - BLOCK_LEVEL) as usize).map_or(1, Table::len)
    }

    #[inline(always)]
    pub fn leaf(&self, id: NodeId) -> &[LeafPlane] {
        self.leaves.get(id, self.planes)
    }

    #[inline(always)]
    pub fn quarters(&self, node: Node) -> Quarters {
        let table = self.branches.get((node.level - BLOCK_LEVEL) as usize);
        table.map_or([NodeId::EMPTY; 4], |table| table.get(node.id, 1)[0])
    }

    pub fn children(&self, node: Node) -> [Node; 4] {
        self.quarters(node).map(|id| Node { level: node.level - 1, id })
    }

    /// The children of a node at `corner`, each with its own corner.
    pub(super) fn children_at(&self, node: Node, corner: Point) -> [(Node, Point); 4] {
        let children = self.children(node);
        let half = 1 << (node.level - 1);
        from_fn(|index| {
            (children[index], corner + Point::new(index as i64 % 2 * half, index as i64 / 2 * half))
        })
    }

    /// The cells of a leaf that are alive or dying.
    pub(super) fn occupied(&self, leaf: NodeId) -> LeafPlane {
        self.leaf(leaf).iter().fold([0; LEAF_SIDE], |any, plane| from_fn(|slot| any[slot] | plane[slot]))
    }

    /// Planes that are missing are taken to be empty, and surplus ones are left out.
    #[inline(always)]
    pub fn add_leaf(&mut self, planes: &[LeafPlane]) -> Result<NodeId, Full> {
        if planes.len() != self.planes {
            return self.add_resized_leaf(planes);
        }
        if planes.as_flattened().iter().fold(0, |any, row| any | row) == 0 {
            return Ok(NodeId::EMPTY);
        }
        let before = self.leaves.len();
        let id = self.leaves.intern(planes)?;
        self.bytes += (self.leaves.len() - before) * (size_of_val(planes) + BYTES_OF_OVERHEAD);
        Ok(id)
    }

    #[inline(never)]
    fn add_resized_leaf(&mut self, planes: &[LeafPlane]) -> Result<NodeId, Full> {
        let all: [LeafPlane; MAX_PLANES] = from_fn(|plane| planes.get(plane).copied().unwrap_or_default());
        self.add_leaf(&all[..self.planes])
    }

    #[inline(always)]
    pub fn add_branch(&mut self, level: u32, quarters: Quarters) -> Result<NodeId, Full> {
        let has_homes = level >= self.homes_from;
        self.change_table(
            level,
            #[inline(always)]
            |table| table.intern_branch(quarters, has_homes),
        )
    }

    /// Adds several branches, which is quicker than one at a time.
    #[inline(always)]
    pub fn add_branches<const N: usize>(
        &mut self,
        level: u32,
        all: [Quarters; N],
    ) -> Result<[NodeId; N], Full> {
        let has_homes = level >= self.homes_from;
        self.change_table(
            level,
            #[inline(always)]
            |table| table.intern_branches(&all, has_homes),
        )
    }

    /// Counts the memory of the branches that `change` adds.
    #[inline(always)]
    fn change_table<T>(&mut self, level: u32, change: impl FnOnce(&mut Table<Quarters>) -> T) -> T {
        let index = (level - BLOCK_LEVEL) as usize;
        if index >= self.branches.len() {
            self.add_tables(index);
        }
        let table = &mut self.branches[index];
        let before = table.len();
        let outcome = change(table);
        self.bytes += (table.len() - before) * (size_of::<Quarters>() + BYTES_OF_OVERHEAD);
        outcome
    }

    #[cold]
    fn add_tables(&mut self, last: usize) {
        self.branches.resize_with(last + 1, || Table::new(1));
    }

    /// The planes of a node on [`BLOCK_LEVEL`].
    pub fn block(&self, id: NodeId) -> impl Iterator<Item = Plane> + '_ {
        let leaves = self.quarters(Node { level: BLOCK_LEVEL, id }).map(|leaf| self.leaf(leaf));
        (0..self.planes).map(move |plane| {
            from_fn(|y| {
                let row =
                    |side: usize| u64::from(leaves[y / LEAF_SIDE * 2 + side][plane][row_slot(y % LEAF_SIDE)]);
                row(0) | row(1) << LEAF_SIDE
            })
        })
    }

    pub fn add_block(&mut self, planes: &[Plane]) -> Result<NodeId, Full> {
        const { assert!(block::SIDE == 1 << BLOCK_LEVEL) };
        let mut quarters = [NodeId::EMPTY; 4];
        let mut leaf = [[0; LEAF_SIDE]; MAX_PLANES];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            for (leaf, plane) in leaf.iter_mut().zip(planes) {
                for (y, row) in plane[index / 2 * LEAF_SIDE..][..LEAF_SIDE].iter().enumerate() {
                    leaf[row_slot(y)] = (row >> (index % 2 * LEAF_SIDE)) as u32;
                }
            }
            *quarter = self.add_leaf(&leaf[..self.planes])?;
        }
        self.add_branch(BLOCK_LEVEL, quarters)
    }

    /// The square of twice the side that has `node` in its middle.
    pub fn padded(&mut self, node: Node) -> Result<Node, Full> {
        let [a, b, c, d] = self.quarters(node);
        let none = NodeId::EMPTY;
        let around =
            [[none, none, none, a], [none, none, b, none], [none, c, none, none], [d, none, none, none]];
        let quarters = self.add_branches(node.level, around)?;
        Ok(Node { level: node.level + 1, id: self.add_branch(node.level + 1, quarters)? })
    }

    /// The root that a tree with the cells of `node` has, given that `node` is no smaller.
    pub fn trimmed(&mut self, node: Node) -> Result<Node, Full> {
        self.trimmed_to(node, super::MIN_ROOT_LEVEL)
    }

    /// The smallest square from `min_level` up that has the centre and the cells of `node`.
    pub fn trimmed_to(&mut self, mut node: Node, min_level: u32) -> Result<Node, Full> {
        while node.level > min_level {
            let mut around = self.children(node).map(|child| self.quarters(child));
            let middle = from_fn(|index| std::mem::take(&mut around[index][3 - index]));
            if around != [[NodeId::EMPTY; 4]; 4] {
                break;
            }
            node = Node { level: node.level - 1, id: self.add_branch(node.level - 1, middle)? };
        }
        Ok(node)
    }
}
