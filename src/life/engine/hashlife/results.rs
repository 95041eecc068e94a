//! What each square is known to become.

use crate::pattern::quadtree::{Full, Node, NodeId};

/// How far a result lies in the future. It is never 0, which marks a square with no result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span(u32);

impl Span {
    /// The tags above a node's number have no room for more.
    pub const MAX_EXPONENT: u32 = 61;
    /// One generation from an odd one, under a rule whose even and odd generations differ.
    pub const ONE_FROM_ODD: Self = Self(63 << NodeId::BITS);

    /// `2^exponent` generations.
    #[inline(always)]
    pub fn of(exponent: u32) -> Self {
        Self((exponent + 1) << NodeId::BITS)
    }

    /// This span and a number, in one word.
    #[inline(always)]
    pub fn tagged(self, id: NodeId) -> u32 {
        self.0 | id.0
    }
}

/// For each branch, the middle half of it some generations on. A square has room for one result. It can see no
/// further than a quarter of its side, so that one serves every step that is at least so long.
#[derive(Default)]
pub(super) struct Results {
    /// By level and number: a [`Span`] and a [`NodeId`] in one word.
    levels: Vec<Vec<u32>>,
}

impl Results {
    #[inline(always)]
    fn entry(&self, node: Node) -> u32 {
        self.levels
            .get(node.level as usize)
            .and_then(|level| level.get(node.id.0 as usize))
            .copied()
            .unwrap_or(0)
    }

    #[inline(always)]
    pub fn get(&self, node: Node, span: Span) -> Option<NodeId> {
        // Only the right span cancels the tag, so one comparison checks both that and whether there is a result.
        let id = self.entry(node) ^ span.0;
        if node.is_empty() { Some(node.id) } else { (id <= NodeId::MASK).then_some(NodeId(id)) }
    }

    /// The result of `node`, whatever its span.
    pub fn any(&self, node: Node) -> Option<(Span, Node)> {
        let entry = self.entry(node);
        if entry == 0 {
            return None;
        }
        Some((Span(entry & !NodeId::MASK), Node { level: node.level - 1, id: NodeId(entry & NodeId::MASK) }))
    }

    #[inline(always)]
    pub fn set(&mut self, node: Node, span: Span, result: NodeId) -> Result<(), Full> {
        let level = node.level as usize;
        let id = node.id.0 as usize;
        if self.levels.get(level).is_none_or(|level| level.len() <= id) {
            self.make_room(level, id)?;
        }
        self.levels[level][id] = span.tagged(result);
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, level: usize, id: usize) -> Result<(), Full> {
        self.levels.resize_with(self.levels.len().max(level + 1), Vec::new);
        let entries = &mut self.levels[level];
        let len = id + 1 + id.min(1024);
        entries.try_reserve(len - entries.len()).map_err(|_| Full)?;
        entries.resize(len, 0);
        Ok(())
    }
}
