//! One step of a pair of squares. It follows the step of one square, in `step.rs`.

use rustc_hash::FxHashMap;

use super::Streams;
use super::heading::PERIOD;
use crate::engine::hashlife::leaves::LeafStepper;
use crate::engine::hashlife::results::Span;
use crate::engine::hashlife::step::{Halt, Step};
use crate::engine::kernel::tile::Tile;
use crate::pattern::quadtree::{BLOCK_LEVEL, Full, Node, NodeId};
use crate::pattern::set_bits;

const BLOCK_WORK: u64 = 70;
const BRANCH_WORK: u64 = 40;

/// Two squares of one level, at one place: all but the ships with certain headings, and those ships.
pub(super) type Pair = [NodeId; 2];

const EMPTY: Pair = [NodeId::EMPTY; 2];

/// What each pair that does not simply pass is known to become.
#[derive(Default)]
pub(super) struct PairResults {
    /// A table of results for each level of the tree.
    levels: Vec<FxHashMap<u64, Pair>>,
    bytes: usize,
}

impl PairResults {
    #[inline(always)]
    fn key([first, second]: Pair, span: Span) -> u64 {
        u64::from(span.tagged(first)) << 32 | u64::from(second.0)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    fn get(&self, level: u32, pair: Pair, span: Span) -> Option<Pair> {
        self.levels.get(level as usize)?.get(&Self::key(pair, span)).copied()
    }

    fn set(&mut self, level: u32, pair: Pair, span: Span, result: Pair) -> Result<(), Full> {
        self.levels.resize_with(self.levels.len().max(level as usize + 1), FxHashMap::default);
        let results = &mut self.levels[level as usize];
        results.try_reserve(1).map_err(|_| Full)?;
        results.insert(Self::key(pair, span), result);
        self.bytes += 2 * size_of::<(u64, Pair)>();
        Ok(())
    }
}

pub(super) struct PairStep<'s, 'a> {
    pub step: &'s mut Step<'a, LeafStepper>,
    pub streams: &'s mut Streams,
}

impl PairStep<'_, '_> {
    #[inline(always)]
    pub fn results_of<const N: usize>(&mut self, level: u32, pairs: [Pair; N]) -> Result<[Pair; N], Halt> {
        let span = self.step.span_on(level);
        let mut results = [EMPTY; N];
        let mut unknown = 0;
        for (index, pair) in pairs.into_iter().enumerate() {
            if pair == EMPTY {
                continue;
            }
            if self.streams.lanes.pass(self.step, level, pair)? {
                self.streams.passes += u64::from(!pair.contains(&NodeId::EMPTY));
                results[index] = self.step.results_of(level, pair)?;
            } else if let Some(known) = self.streams.results.get(level, pair, span) {
                results[index] = known;
            } else {
                unknown |= 1 << index;
            }
        }
        for index in set_bits(unknown) {
            results[index] = self.work_out(level, pairs[index], span)?;
        }
        Ok(results)
    }

    fn work_out(&mut self, level: u32, pair: Pair, span: Span) -> Result<Pair, Halt> {
        if let Some(result) = self.streams.results.get(level, pair, span) {
            return Ok(result);
        }
        self.step.check_limits(self.streams.bytes())?;
        let result =
            if level == BLOCK_LEVEL { self.step_block(pair)? } else { self.step_branch(level, pair)? };
        self.streams.results.set(level, pair, span, result)?;
        Ok(result)
    }

    #[inline(never)]
    fn step_block(&mut self, pair: Pair) -> Result<Pair, Full> {
        let step = &mut *self.step;
        step.work += BLOCK_WORK;
        let generations = step.generations_on_base();
        let [mut now, second] = pair
            .map(|id| LeafStepper::tile_of(step.nodes, step.nodes.quarters(Node { level: BLOCK_LEVEL, id })));
        now.combine(&second, |first, second| first | second);

        let after_a_period = step.base.stepped(&now, PERIOD);
        let mut result = match generations.checked_sub(PERIOD) {
            Some(rest) => step.base.stepped(&after_a_period, rest),
            None => step.base.stepped(&now, generations),
        };
        let [now, after_a_period] = [now, after_a_period].map(Tile::to_plane);
        let mut ships = Tile::EMPTY;
        for heading in &self.streams.headings {
            ships.combine(&Tile::from_plane(&heading.ships(&now, &after_a_period)), |all, own| all | own);
        }
        if ships.is_empty() {
            return Ok([LeafStepper::add_middle(step.nodes, &result)?, NodeId::EMPTY]);
        }
        // A ship that has met something meanwhile is only what is left of it.
        let mut ships = step.base.stepped(&ships, generations);
        ships.combine(&result, |ships, all| ships & all);
        result.combine(&ships, |all, ships| all & !ships);
        Ok([LeafStepper::add_middle(step.nodes, &result)?, LeafStepper::add_middle(step.nodes, &ships)?])
    }

    #[inline(always)]
    fn step_branch(&mut self, level: u32, [first, second]: Pair) -> Result<Pair, Halt> {
        let below = level - 1;
        let first = self.step.nine_of(Node { level, id: first })?;
        let second = self.step.nine_of(Node { level, id: second })?;
        let nine: [Pair; 9] =
            self.results_of(below, std::array::from_fn(|index| [first[index], second[index]]))?;

        let fours = [0, 1].map(|side| {
            let [a, n, b, w, m, e, c, s, d] = nine.map(|pair| pair[side]);
            [[a, n, w, m], [n, b, m, e], [w, m, c, s], [m, e, s, d]]
        });
        let [first, second] = if self.step.has_second_round(level) {
            let first = self.step.nodes.add_branches(below, fours[0])?;
            let second = self.step.nodes.add_branches(below, fours[1])?;
            let four: [Pair; 4] =
                self.results_of(below, std::array::from_fn(|index| [first[index], second[index]]))?;
            [four.map(|pair| pair[0]), four.map(|pair| pair[1])]
        } else {
            [self.step.middles(below - 1, fours[0])?, self.step.middles(below - 1, fours[1])?]
        };
        self.step.work += BRANCH_WORK;
        self.streams.branches += 1;
        Ok([self.step.nodes.add_branch(below, first)?, self.step.nodes.add_branch(below, second)?])
    }
}
