//! One step of `2^exponent` generations.
//!
//! The *result* of a square is its middle half, some generations on. Nine overlapping squares of half its side
//! cover it, and their results, joined in fours, make four more squares of that size:
//!
//! ```text
//! a n b
//! w m e    results of the nine  ->  four squares  ->  their results are the quarters of the result
//! c s d
//! ```
//!
//! Each of the two rounds goes an eighth of the side into the future. Where the step is shorter than that allows, the
//! second round only takes the middles.
//!
//! A step can be left at any point. All that it has worked out stays known, so beginning again soon gets back there.

use std::ops::Range;

use seq_macro::seq;

use super::results::{Results, Span};
use crate::pattern::quadtree::{Full, Node, NodeId, Nodes, Quarters};
use crate::pattern::set_bits;

/// The work of a branch's ten lookups.
const BRANCH_WORK: u64 = 20;

/// The bottom of the recursion: a square of four leaves, whose cells are stepped.
pub(super) trait Base {
    /// The level of such a square.
    const LEVEL: u32;
    /// A square on this level would be a single cell.
    const CELL_LEVEL: u32;

    /// The middle of four `leaves` at the end of these `generations`, which are a quarter of its side at most.
    fn step(&mut self, nodes: &mut Nodes, leaves: Quarters, generations: Range<u32>) -> Result<NodeId, Full>;

    /// The middle of four `leaves` as it is.
    fn middle(&mut self, nodes: &mut Nodes, leaves: Quarters) -> Result<NodeId, Full>;

    /// The work of a step of so many generations.
    fn work(&self, generations: u32) -> u64;
}

/// How far a step goes, and where it is left.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub exponent: u32,
    /// Whether it is one generation that follows the rule's table for odd ones.
    pub is_from_odd: bool,
    pub max_work: u64,
    pub max_bytes: usize,
}

/// Why a step was left.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    OutOfWork,
    OverBudget,
    Full,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

pub(super) struct Step<'a, B> {
    pub nodes: &'a mut Nodes,
    results: &'a mut Results,
    pub base: &'a mut B,
    goal: Goal,
    /// The work done. Only finished squares count, so a step makes headway under any limits.
    pub work: u64,
    /// After a halt: the squares whose results it will want again.
    pub wanted: Vec<Node>,
}

impl<'a, B: Base> Step<'a, B> {
    pub fn new(nodes: &'a mut Nodes, results: &'a mut Results, base: &'a mut B, goal: Goal) -> Self {
        Self { nodes, results, base, goal, work: 0, wanted: Vec::new() }
    }

    /// The exponent of the longest step that a square on `level` can see.
    #[inline(always)]
    fn reach(level: u32) -> u32 {
        level - B::CELL_LEVEL - 2
    }

    /// The level of the square that is stepped in place of `root`. Cells spread by one a generation at most, so they
    /// stay within twice the side, and a result is half of it.
    pub fn level_for(&self, root: Node) -> u32 {
        root.level.max(self.goal.exponent + 1 + B::CELL_LEVEL) + 2
    }

    #[inline(always)]
    pub fn span_on(&self, level: u32) -> Span {
        if self.goal.is_from_odd {
            Span::ONE_FROM_ODD
        } else {
            Span::of(self.goal.exponent.min(Self::reach(level)))
        }
    }

    /// Whether a square on `level` goes as far as it can see.
    #[inline(always)]
    pub fn has_second_round(&self, level: u32) -> bool {
        self.goal.exponent >= Self::reach(level)
    }

    #[inline(always)]
    pub fn generations_on_base(&self) -> u32 {
        1 << self.goal.exponent.min(Self::reach(B::LEVEL))
    }

    /// `other_bytes` count against the budget along with the nodes.
    #[inline(always)]
    pub fn check_limits(&self, other_bytes: usize) -> Result<(), Halt> {
        if self.work >= self.goal.max_work {
            return Err(Halt::OutOfWork);
        }
        if self.nodes.bytes() + other_bytes > self.goal.max_bytes && self.work > 0 {
            return Err(Halt::OverBudget);
        }
        Ok(())
    }

    /// What the cells of `root` become, in a square with the same centre.
    pub fn run(&mut self, mut root: Node) -> Result<Node, Halt> {
        let level = self.level_for(root);
        while root.level < level {
            root = self.nodes.padded(root)?;
        }
        let [id] = self.results_of(level, [root.id])?;
        Ok(Node { level: level - 1, id })
    }

    #[inline(always)]
    pub fn results_of<const N: usize>(&mut self, level: u32, ids: [NodeId; N]) -> Result<[NodeId; N], Halt> {
        let span = self.span_on(level);
        // Looking them all up first lets the waits for memory overlap.
        let mut results = [NodeId::EMPTY; N];
        let mut unknown = 0;
        for index in 0..N {
            let known = self.results.get(Node { level, id: ids[index] }, span);
            results[index] = known.unwrap_or_default();
            // No branch, because it would wait for the lookup.
            unknown |= u64::from(known.is_none()) << index;
        }
        for index in set_bits(unknown) {
            match self.work_out(Node { level, id: ids[index] }, span) {
                Ok(result) => results[index] = result,
                Err(halt) => return Err(self.halt(halt, level, &ids)),
            }
        }
        Ok(results)
    }

    #[cold]
    fn halt(&mut self, halt: Halt, level: u32, wanted: &[NodeId]) -> Halt {
        self.wanted.extend(wanted.iter().map(|&id| Node { level, id }));
        halt
    }

    fn work_out(&mut self, node: Node, span: Span) -> Result<NodeId, Halt> {
        if let Some(result) = self.results.get(node, span) {
            return Ok(result);
        }
        self.check_limits(0)?;
        let result = if node.level == B::LEVEL { self.step_base(node)? } else { self.step_branch(node)? };
        self.results.set(node, span, result)?;
        Ok(result)
    }

    #[inline(never)]
    fn step_base(&mut self, node: Node) -> Result<NodeId, Full> {
        let first = u32::from(self.goal.is_from_odd);
        let count = self.generations_on_base();
        self.work += self.base.work(count);
        self.base.step(self.nodes, self.nodes.quarters(node), first..first + count)
    }

    /// The nine overlapping squares of half the side, in reading order.
    #[inline(always)]
    pub fn nine_of(&mut self, node: Node) -> Result<[NodeId; 9], Full> {
        if node.is_empty() {
            return Ok([NodeId::EMPTY; 9]);
        }
        let level = node.level - 1;
        let corners = self.nodes.quarters(node);
        // `map` would be left out of line.
        let [a, b, c, d] = seq!(N in 0..4 { [#(self.nodes.quarters(Node { level, id: corners[N] }),)*] });
        let [n, w, m, e, s] = self.nodes.add_branches(
            level,
            [
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ],
        )?;
        Ok([corners[0], n, corners[1], w, m, e, corners[2], s, corners[3]])
    }

    #[inline(always)]
    fn step_branch(&mut self, node: Node) -> Result<NodeId, Halt> {
        let level = node.level - 1;
        let nine = self.nine_of(node)?;
        let [a, n, b, w, m, e, c, s, d] = self.results_of(level, nine)?;
        let four = [[a, n, w, m], [n, b, m, e], [w, m, c, s], [m, e, s, d]];
        let quarters = if self.has_second_round(node.level) {
            let four = self.nodes.add_branches(level, four)?;
            match self.results_of(level, four) {
                Ok(quarters) => quarters,
                Err(halt) => return Err(self.halt(halt, level, &nine)),
            }
        } else {
            self.middles(level - 1, four)?
        };
        self.work += BRANCH_WORK;
        Ok(self.nodes.add_branch(level, quarters)?)
    }

    /// For each four squares on `level`, the one that lies in their middle.
    #[inline(never)]
    pub fn middles(&mut self, level: u32, fours: [Quarters; 4]) -> Result<Quarters, Full> {
        if level >= B::LEVEL {
            let inner = |four: Quarters| {
                std::array::from_fn(|index| self.nodes.quarters(Node { level, id: four[index] })[3 - index])
            };
            return self.nodes.add_branches(level, fours.map(inner));
        }
        let mut middles = [NodeId::EMPTY; 4];
        for (middle, leaves) in middles.iter_mut().zip(fours) {
            *middle = self.base.middle(self.nodes, leaves)?;
        }
        Ok(middles)
    }
}
