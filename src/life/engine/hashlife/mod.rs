//! The store for open edges without limit: a [`Quadtree`] that remembers what each square becomes.
//!
//! This is Gosper's HashLife. A pattern that repeats itself in space or in time meets the same squares again and
//! again, so a step of 2^40 generations may cost no more than a few short ones.
//!
//! Any count of generations is a step for each bit that is set in it. A result is tagged with its span; a square sees a
//! quarter of its side ahead at most, so that result serves every longer step. Under B0 without S8, steps of two
//! generations or more start from even ones.

mod byte_tree;
mod collector;
mod leaves;
mod results;
mod step;
mod streams;
mod writes;

use std::sync::Arc;

use byte_tree::ByteTree;
use collector::{Collected, Collector, NODES_PER_PART};
use leaves::LeafStepper;
use results::{Results, Span};
use step::{Goal, Halt, Step};
use streams::{Streams, Surveyor};
use writes::PendingWrites;

use super::kernel::lookup::Lookup;
use super::kernel::square::SquareStepper;
use super::kernel::stepper::Steppers;
use super::store::{DEFAULT_MEMORY, Progress, Store, Tuning, check_in_range};
use super::work::Work;
use crate::error::{Error, Result};
use crate::geometry::{DotRect, Point, Rect};
use crate::pattern::block::{Block, BlockRow, SIDE, planes_for, write_word};
use crate::pattern::quadtree::{Extent, Full, Node, too_far};
use crate::pattern::{Quadtree, State};
use crate::rule::Rule;

/// The longest first step: one round of the kernel. Each may then be twice the longest so far, so that a long jump
/// shows progress, and a pattern that does not suit the tree is found out early.
const FIRST_EXPONENT: u32 = 4;
/// The work of visiting a branch once, with a note of those that have been seen.
const VISIT_WORK: Work = Work::units(4);
/// The tree is measured again after this many times the work of doing so.
const MEASURING_GAP: u64 = 64;
/// Giving back more memory than this would hold up the keys.
const MAX_QUICKLY_FREED_BYTES: usize = 128 << 20;
/// Room to work in, however small the budget.
const MIN_FREE_BYTES: usize = 16 << 10;

/// How the cells of a square are held while it is stepped.
enum LeafFormat {
    /// As bit planes, in the world's own tree.
    Planes(LeafStepper),
    /// As bytes, in a second tree.
    Bytes(Box<ByteTree>),
}

pub(super) struct HashLifeStore {
    tree: Quadtree,
    results: Results,
    rule: Rule,
    format: LeafFormat,
    /// Set while streams that pass each other are stepped apart.
    streams: Option<Streams>,
    surveyor: Surveyor,
    writes: PendingWrites,
    /// Why the writes since the last commit failed, if they did.
    failure: Option<Error>,
    collector: Option<Collector>,
    /// The budget, or less once the system has refused memory.
    memory: usize,
    /// What the last collection had to keep.
    needed_bytes: usize,
    /// All that the last collection kept.
    kept_bytes: usize,
    /// The next step takes at most `2^max_exponent` generations.
    max_exponent: u32,
    /// The latest generation that it has stepped to.
    furthest: u64,
    /// The size of the tree when it was last measured.
    extent: Extent,
    work_since_measured: Work,
}

impl HashLifeStore {
    pub fn of_circuit(squares: Arc<Steppers<dyn SquareStepper>>, memory: usize) -> Self {
        Self::new(squares.rule, LeafFormat::Planes(LeafStepper::new(squares)), memory)
    }

    pub fn of_lookup(lookups: Arc<Steppers<Lookup>>, memory: usize) -> Self {
        // The budget must do for two trees.
        Self::new(lookups.rule, LeafFormat::Bytes(Box::new(ByteTree::new(lookups))), memory / 4 * 3)
    }

    fn new(rule: Rule, format: LeafFormat, memory: usize) -> Self {
        Self {
            tree: Quadtree::new(planes_for(rule.states())),
            results: Results::default(),
            rule,
            format,
            streams: None,
            surveyor: Surveyor::default(),
            writes: PendingWrites::default(),
            failure: None,
            collector: None,
            memory,
            needed_bytes: 0,
            kept_bytes: 0,
            max_exponent: FIRST_EXPONENT,
            furthest: 0,
            extent: Extent::default(),
            work_since_measured: Work::ZERO,
        }
    }

    pub fn tree(&self) -> &Quadtree {
        &self.tree
    }

    /// Adds the cells of `tree`, whose states the rule must know.
    pub fn add_tree(&mut self, tree: &Quadtree) -> Result<()> {
        self.tree.overlay(tree)?;
        self.measure();
        self.commit()
    }

    /// Takes other cells, and keeps all that it has learnt.
    pub fn replace_tree(&mut self, tree: &Quadtree) -> Result<()> {
        self.tree.replace(tree)?;
        self.measure();
        self.commit()
    }

    #[cfg(test)]
    pub fn step_streams_apart(&mut self) {
        self.streams = Some(Streams::with_every_heading());
    }

    #[cfg(test)]
    pub fn steps_streams_apart(&self) -> bool {
        self.streams.is_some()
    }

    /// The longest step that it would take next.
    pub fn max_step(&self) -> u64 {
        1 << self.max_exponent
    }

    /// Lets the next step be so long, a power of two, without working up to it.
    pub fn allow_step(&mut self, generations: u64) {
        self.max_exponent = generations.ilog2().clamp(FIRST_EXPONENT, Span::MAX_EXPONENT);
    }

    fn measure(&mut self) {
        self.extent = self.tree.extent();
        self.work_since_measured = Work::ZERO;
    }

    fn count_work(&mut self, work: Work) {
        self.work_since_measured += work;
        if self.work_since_measured > (self.scan_work() + VISIT_WORK) * MEASURING_GAP {
            self.measure();
        }
    }

    /// A collection copies up to a fifth of the budget, and needs notes besides. A world that is large for its
    /// budget gets more, or it would do nothing but collect.
    fn max_bytes(&self) -> usize {
        (self.memory / 2).max(self.kept_bytes + self.needed_bytes + MIN_FREE_BYTES)
    }

    fn spare_bytes(&self) -> usize {
        (self.memory / 5).saturating_sub(self.needed_bytes)
    }

    /// Any number of generations is a step for each bit that is set in it. The short ones go first, while a growing
    /// pattern is still small. In a replay the long ones do, as those are the parts of a step that it has taken before.
    fn next_exponent(&self, generation: u64, remaining: u64) -> u32 {
        let bit_of = |count: u64| {
            if generation + remaining <= self.furthest { count.ilog2() } else { count.trailing_zeros() }
        };
        if !self.rule.alternates() {
            return bit_of(remaining).min(self.max_exponent);
        }
        // All longer steps then start from even generations, and can share their results.
        if generation % 2 == 1 || remaining == 1 {
            return 0;
        }
        bit_of(remaining & !1).min(self.max_exponent)
    }

    /// Works on the next step towards `end`, and takes it if the `budget` is enough.
    fn try_step(&mut self, progress: &mut Progress, end: u64, budget: Work) -> Result<()> {
        let root = self.tree.root();
        let exponent = self.next_exponent(progress.generation, end - progress.generation);
        let is_from_odd = self.rule.alternates() && progress.generation % 2 == 1;
        let mut budget = budget;
        if let LeafFormat::Planes(leaves) = &mut self.format
            && leaves.is_simple()
        {
            self.surveyor.review(&mut self.streams, self.tree.nodes(), leaves);
            budget = budget.min(self.surveyor.work_left());
        }
        let goal = Goal { exponent, is_from_odd, max_work: budget.as_units(), max_bytes: self.max_bytes() };
        let (outcome, work, wanted) = match &mut self.format {
            LeafFormat::Planes(leaves) => {
                let mut step = Step::new(self.tree.nodes_mut(), &mut self.results, leaves, goal);
                let outcome = match &mut self.streams {
                    Some(streams) => streams.run(&mut step, root),
                    None => step.run(root),
                };
                (outcome, step.work, step.wanted)
            }
            LeafFormat::Bytes(_) if self.tree.bytes() > goal.max_bytes => {
                return self.begin_collection(Vec::new());
            }
            LeafFormat::Bytes(bytes) => match bytes.step(self.tree.nodes_mut(), root, goal) {
                // The byte tree is not collected, but begun again with a step that needs less room.
                (Err(halt @ (Halt::OverBudget | Halt::Full)), work) => {
                    bytes.clear();
                    progress.work += Work::units(work);
                    self.max_exponent = exponent.saturating_sub(1);
                    if exponent == 0 && matches!(halt, Halt::Full) {
                        return Err(Full.into());
                    }
                    return Ok(());
                }
                (outcome, work) => (outcome, work, Vec::new()),
            },
        };

        let work = Work::units(work) + VISIT_WORK * root.level.into();
        progress.work += work;
        self.surveyor.count(work);
        // A collection forgets the pairs, so their step begins again, and must need less room than it did.
        if matches!(outcome, Err(Halt::OverBudget | Halt::Full)) && self.streams.is_some() {
            self.max_exponent = exponent.saturating_sub(1);
            if exponent <= FIRST_EXPONENT {
                self.streams = None;
            }
        }
        match outcome {
            Ok(root) if self.tree.is_in_range(root)? => {
                self.tree.set_root(root)?;
                progress.generation += 1 << exponent;
                self.furthest = self.furthest.max(progress.generation);
                self.max_exponent = self.max_exponent.max(exponent + 1).min(Span::MAX_EXPONENT);
                self.count_work(work);
            }
            // Shorter steps find the last generation that fits.
            Ok(_) => self.max_exponent = exponent.checked_sub(1).ok_or_else(too_far)?,
            Err(Halt::OutOfWork) => self.work_since_measured += work,
            Err(Halt::OverBudget) => self.begin_collection(wanted)?,
            Err(Halt::Full) if self.tree.bytes() < self.kept_bytes + self.needed_bytes + MIN_FREE_BYTES => {
                return Err(Full.into());
            }
            Err(Halt::Full) => {
                // The results are dropped to make room for the copy.
                self.memory = self.memory.min(self.tree.bytes()) / 2;
                self.results = Results::default();
                self.collector = Some(Collector::new(self.tree.nodes(), Vec::new(), 0)?);
            }
        }
        Ok(())
    }

    fn begin_collection(&mut self, wanted: Vec<Node>) -> Result<()> {
        let limit = self.memory.max(DEFAULT_MEMORY);
        if self.needed_bytes > limit / 2 {
            let cause =
                format!("the pattern has outgrown {} MiB of memory; --memory allows more", limit >> 20);
            return Err(Error::world(cause));
        }
        self.collector = Some(Collector::new(self.tree.nodes(), wanted, self.spare_bytes())?);
        Ok(())
    }

    /// Does a part of the collection under way, and returns whether there is one.
    fn collect(&mut self) -> Result<bool> {
        let Some(mut collector) = self.collector.take() else { return Ok(false) };
        let Some(root) = collector.advance(&self.tree, &self.results)? else {
            self.collector = Some(collector);
            return Ok(true);
        };

        let Collected { tree, results, needed_bytes } = collector.finish(root)?;
        self.needed_bytes = needed_bytes;
        self.kept_bytes = tree.bytes();
        let old_tree = std::mem::replace(&mut self.tree, tree);
        let old_results = std::mem::replace(&mut self.results, results);
        if let LeafFormat::Bytes(bytes) = &mut self.format {
            bytes.forget_world();
        }
        if let Some(streams) = &mut self.streams {
            streams.forget();
        }
        self.surveyor.forget();
        if old_tree.bytes() > MAX_QUICKLY_FREED_BYTES {
            // If no thread can be had, it is freed here.
            std::thread::Builder::new().spawn(move || drop((old_tree, old_results))).ok();
        }
        Ok(true)
    }

    fn write(&mut self, change: impl FnOnce(&mut PendingWrites, &mut Quadtree) -> Result<()>) {
        if self.failure.is_none() {
            self.failure = change(&mut self.writes, &mut self.tree).err();
        }
    }
}

impl Store for HashLifeStore {
    fn advance(&mut self, progress: &mut Progress, end: u64, budget: Work, _: Tuning) -> Result<()> {
        let stop = progress.work + budget.max(Work::units(1));
        while progress.generation < end && progress.work < stop {
            if self.collect()? {
                progress.work += VISIT_WORK * (2 * self.tree.bytes().min(32 * NODES_PER_PART) as u64 / 32);
            } else {
                self.try_step(progress, end, stop - progress.work)?;
            }
        }
        Ok(())
    }

    fn get(&self, point: Point) -> State {
        self.tree.get(point)
    }

    fn read_next(&self, area: Rect, row: &mut BlockRow) -> bool {
        self.tree.read_next(area, row)
    }

    fn reserve(&mut self, area: Rect) -> Result<()> {
        check_in_range(area)
    }

    fn add_block(&mut self, block: Block) {
        self.write(|writes, tree| {
            let own = writes.block(tree, block.corner)?.as_flattened_mut();
            for (own, added) in own.iter_mut().zip(block.planes.as_flattened()) {
                *own |= added;
            }
            Ok(())
        });
    }

    fn write_row(&mut self, start: Point, words: &[u64], state: State) {
        let first = Point::new(start.x & -SIDE, start.y & -SIDE);
        let shift = start.x & (SIDE - 1);
        self.write(|writes, tree| {
            for (x, word) in (first.x..).step_by(SIDE as usize).zip(words) {
                // Two shifts, because one by 64 would overflow.
                let parts = [(x, word << shift), (x + SIDE, word >> 1 >> (SIDE - 1 - shift))];
                for (x, bits) in parts {
                    if bits != 0 {
                        let block = writes.block(tree, Point::new(x, first.y))?;
                        write_word(block, (start.y - first.y) as usize, bits, state);
                    }
                }
            }
            Ok(())
        });
    }

    fn clear(&mut self, area: Rect) {
        self.write(|writes, tree| {
            writes.flush(tree)?;
            tree.erase(area)
        });
    }

    fn commit(&mut self) -> Result<()> {
        let before = self.tree.bytes();
        self.write(PendingWrites::flush);
        if let Some(error) = self.failure.take() {
            self.writes = PendingWrites::default();
            return Err(error);
        }
        self.count_work(Work::units((self.tree.bytes() - before) as u64));
        // A world that is only ever edited makes garbage too.
        if self.tree.bytes() > self.max_bytes() + self.memory / 8 && self.collector.is_none() {
            self.begin_collection(Vec::new())?;
            while self.collect()? {}
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        self.tree.population()
    }

    fn count_blocks(&self) -> u64 {
        self.extent.blocks
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds()
    }

    fn densities(&self, dots: DotRect, side: i64) -> Vec<f32> {
        self.tree.densities(dots, side)
    }

    fn scan_work(&self) -> Work {
        VISIT_WORK * self.extent.branches
    }
}
