//! Which store holds a world with open edges, and when it moves to the other.
//!
//! What is said of tiles here goes for the bytes that take their place under a rule with no circuit.
//!
//! Tiles are several times as quick on chaos, and the tree is quicker without limit on anything regular. Nothing
//! tells the two apart beforehand, so the tree is given a trial whenever much work lies ahead. It stays for as long
//! as it has not lost more than an allowance against what tiles would have cost. All of this counts [`Work`] and
//! reads no clock, so a run always makes the same choices.

use std::ops::ControlFlow;

use super::any_store::AnyStore;
use super::bytes::{ByteStore, MAX_CHUNKS};
use super::compile::Kernel;
use super::hashlife::HashLifeStore;
use super::store::{Engine, Progress, Store, check_in_range};
use super::tiles::TileStore;
use super::work::Work;
use super::{Config, Universe};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::Quadtree;
use crate::pattern::block::{BlockRow, SIDE};
use crate::topology::Topology;

/// A grid of up to so many cells may be as empty as it likes.
const SMALL_GRID: i64 = 1 << 26;
/// A larger grid must have cells in one block of so many.
const MAX_BLOCKS_PER_FILLED: u64 = 64;
/// The work of moving a block from one store to the other.
const WORK_TO_MOVE_A_BLOCK: Work = Work::units(32);
/// A larger tree is not turned into bytes before it has had a trial.
const MAX_BLOCKS_TO_UNPACK: u64 = 1024;
/// What bytes are taken to cost for a block and a generation of such a tree, which is most often a machine.
const QUIET_CHUNK_RATE: f64 = 30.0;
/// The least work between two reviews.
const MIN_REVIEW_GAP: Work = Work::units(20_000);
/// The shortest first step of a trial, unless generations are so dear that waiting for one would cost more than it.
const MIN_FIRST_STEP: u64 = 64;
/// Trials may lose at most one part in so many of the work that lies ahead on tiles.
const TRIAL_SHARE: u64 = 3;
/// A trial tells nothing with less work than this for each block.
const MIN_ALLOWANCE_PER_BLOCK: Work = Work::units(400);
/// For its allowance, a smaller pattern counts as so many blocks.
const MIN_BLOCKS: u64 = 64;
/// What a trial may lose before work on tiles has earned it more: enough to learn a large machine, and about
/// 100 MB of chaos.
const FREE_ALLOWANCE: Work = Work::units(16_000_000);
/// After a trial that failed, the next waits until all the work is so many times what trials have lost.
const RETRY_RATIO: u64 = 4;

/// Roughly what a store is to hold.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub bounds: Rect,
    /// How many blocks hold cells.
    pub blocks: u64,
}

impl Contents {
    pub const NONE: Self = Self { bounds: Rect::at(Point::ORIGIN), blocks: 0 };

    /// The contents of a store with cells all over `area`.
    pub fn filling(area: Rect) -> Self {
        let by_area = area.size().area() / (SIDE * SIDE);
        let by_length = area.width.max(area.height) / SIDE;
        Self { bounds: area, blocks: by_area.max(by_length) as u64 }
    }
}

impl Config {
    pub(super) fn may_use_tree(&self) -> bool {
        if self.topology != Topology::OPEN || self.tuning.engine == Engine::Tiles {
            return false;
        }
        match self.rule.kernel {
            Kernel::Circuit { .. } => true,
            Kernel::Lookup(_) => !self.rule.rule().fills_empty_space(),
            Kernel::Counting(_) => false,
        }
    }

    pub(super) fn suits_tiles(&self, Contents { bounds, blocks }: Contents) -> bool {
        if !self.may_use_tree() {
            return true;
        }
        // Only the tree can step cells that are next to the last coordinates.
        let is_in_range = check_in_range(bounds.padded(2 * SIDE)).is_ok();
        if self.tuning.engine != Engine::Auto || !is_in_range {
            return false;
        }
        let is_worthwhile =
            |area: i64| area <= SMALL_GRID || (area / (SIDE * SIDE)) as u64 / MAX_BLOCKS_PER_FILLED <= blocks;
        match self.rule.kernel {
            Kernel::Circuit { .. } => TileStore::area_for(self.topology, bounds).is_some_and(is_worthwhile),
            _ => blocks <= MAX_CHUNKS as u64 / 2,
        }
    }

    pub(super) fn new_store(&self, contents: Contents) -> Result<AnyStore> {
        if self.suits_tiles(contents) {
            let tiles = self.new_tiles(contents.bounds);
            if tiles.is_ok() || !self.may_use_tree() {
                return tiles;
            }
        }
        self.new_tree().map(AnyStore::Tree)
    }

    fn new_tiles(&self, bounds: Rect) -> Result<AnyStore> {
        Ok(match self.rule.kernel.clone() {
            Kernel::Circuit { bands, .. } => {
                AnyStore::Tiles(Box::new(TileStore::new(self.topology, bands, bounds)?))
            }
            Kernel::Lookup(lookups) => AnyStore::Bytes(Box::new(ByteStore::near(self.topology, lookups))),
            Kernel::Counting(counter) => {
                AnyStore::Bytes(Box::new(ByteStore::ranged(self.topology, self.rule.rule(), counter)))
            }
        })
    }

    pub(super) fn new_tree(&self) -> Result<Box<HashLifeStore>> {
        let tree = match self.rule.kernel.clone() {
            Kernel::Circuit { squares, .. } => HashLifeStore::of_circuit(squares, self.tuning.memory),
            Kernel::Lookup(lookups) => HashLifeStore::of_lookup(lookups, self.tuning.memory),
            Kernel::Counting(_) => return Err(Error::world("HashLife needs a rule of range 1")),
        };
        Ok(Box::new(tree))
    }
}

/// What is known of how the two stores do on this world.
#[derive(Clone, Copy, Default)]
pub(super) struct Chooser {
    /// When the last review was. On the tree: when it last had lost nothing.
    since: Progress,
    /// Once a review is due: the tree's first step, if it comes to a trial.
    first_step: Option<u64>,
    /// What tiles took for a block and a generation, when they were last used.
    tile_rate: Option<f64>,
    /// The work that the world had done when it came to this store.
    arrived: Work,
    /// What the tree may lose on trial.
    allowance: Work,
    /// What the tree has lost in trials that failed.
    lost: Work,
}

impl Chooser {
    /// Measures afresh from here, as the world has been moved to another generation.
    pub fn restart(&mut self, progress: Progress) {
        self.since = progress;
    }
}

fn min_allowance(blocks: u64) -> Work {
    MIN_ALLOWANCE_PER_BLOCK * blocks.max(MIN_BLOCKS)
}

impl Universe {
    pub(super) fn contents(&self) -> Contents {
        self.bounds().map_or(Contents::NONE, |bounds| Contents { bounds, blocks: self.store.count_blocks() })
    }

    /// Makes sure that such cells can be written, in another store if need be.
    pub(super) fn reserve(&mut self, added: Contents) -> Result<()> {
        let is_ready = match &self.store {
            AnyStore::Tiles(tiles) => tiles.holds(added.bounds),
            AnyStore::Bytes(_) => added.blocks == 0,
            AnyStore::Tree(_) => true,
        };
        if !is_ready && self.config.may_use_tree() {
            let bounds = self.bounds().map_or(added.bounds, |own| own.union(added.bounds));
            let all = Contents { bounds, blocks: added.blocks.saturating_add(self.store.count_blocks()) };
            if !self.config.suits_tiles(all) || self.store.reserve(added.bounds).is_err() {
                self.move_to_tree()?;
            }
        }
        self.store.reserve(added.bounds)
    }

    /// Moves to the tree, if that is allowed and `added` would be far larger as tiles, or dear to turn into bytes.
    pub(super) fn prepare_for_tree(&mut self, added: &Quadtree) -> Result<()> {
        let extent = added.extent();
        let is_repetitive = extent.blocks / 4 > extent.branches.max(256);
        let is_dear =
            matches!(self.config.rule.kernel, Kernel::Lookup(_)) && extent.blocks > MAX_BLOCKS_TO_UNPACK;
        if self.config.may_use_tree() && !self.is_tree() && (is_repetitive || is_dear) {
            self.move_to_tree()?;
            if is_dear {
                self.chooser.allowance = FREE_ALLOWANCE;
                self.chooser.tile_rate = Some(QUIET_CHUNK_RATE);
            }
        }
        Ok(())
    }

    fn move_to_tree(&mut self) -> Result<()> {
        self.move_to(AnyStore::Tree(self.config.new_tree()?))
    }

    fn move_to(&mut self, mut store: AnyStore) -> Result<()> {
        let mut row = BlockRow::default();
        while self.store.read_next(self.topology().extent(), &mut row) {
            for block in row.blocks() {
                store.add_block(block);
            }
        }
        store.commit()?;
        self.progress.work += WORK_TO_MOVE_A_BLOCK * store.count_blocks();
        self.store = store;
        self.chooser.since = self.progress;
        self.chooser.arrived = self.work();
        Ok(())
    }

    pub(super) fn advance_choosing(&mut self, end: u64, budget: Work) -> Result<()> {
        let stop = self.work() + budget.max(Work::units(1));
        while self.generation() < end && self.work() < stop {
            let left = stop - self.work();
            if self.is_tree() {
                self.advance_on_tree(end, left)?;
                continue;
            }
            match self.advance_on_tiles(end, left) {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                // Tiles fail only for lack of room.
                Err(_) => self.move_to_tree()?,
            }
        }
        Ok(())
    }

    /// Steps towards the next review, and breaks if the `budget` ends first.
    fn advance_on_tiles(&mut self, end: u64, budget: Work) -> Result<ControlFlow<()>> {
        let since = self.chooser.since;
        let Some(first_step) = self.chooser.first_step else {
            let until_due = since.work + MIN_REVIEW_GAP.max(since.work / 4) - self.work();
            self.advance_sprinting(end, budget.min(until_due.max(Work::units(1))))?;
            let has_ended_early = self.generation() == end && self.work() - since.work < MIN_REVIEW_GAP;
            if budget < until_due || has_ended_early {
                return Ok(ControlFlow::Break(()));
            }
            self.chooser.first_step = Some(self.first_step());
            return Ok(ControlFlow::Continue(()));
        };
        // Short steps are dear on the tree, so it takes over where it needs none to reach the end.
        let review = self.generation() + (end - self.generation()) % first_step;
        self.advance_sprinting(review, budget)?;
        if self.generation() < review {
            return Ok(ControlFlow::Break(()));
        }
        self.review_tiles(end, first_step);
        Ok(ControlFlow::Continue(()))
    }

    fn first_step(&self) -> u64 {
        let since = self.chooser.since;
        let spent = self.work() - since.work;
        let made = self.generation() - since.generation;
        let affordable =
            (min_allowance(self.store.count_blocks()) * made).as_units() / spent.as_units().max(1);
        1 << made.max(affordable.clamp(2, MIN_FIRST_STEP)).ilog2()
    }

    fn review_tiles(&mut self, end: u64, first_step: u64) {
        let Chooser { since, lost, .. } = self.chooser;
        let contents = self.contents();
        let spent = self.work() - since.work;
        let made = self.generation() - since.generation;
        let rate = spent.as_units() as f64 / made.max(1) as f64;
        let ahead = Work::units((rate * (end - self.generation()) as f64) as u64);

        let least = min_allowance(contents.blocks);
        let most = FREE_ALLOWANCE.max(least).max(self.work() / RETRY_RATIO);
        let allowance = (ahead / TRIAL_SHARE - lost).min(most);
        let tile_rate = Some(rate / contents.blocks.max(1) as f64);
        self.chooser =
            Chooser { since: self.progress, first_step: None, tile_rate, allowance, ..self.chooser };

        let is_trial_due = allowance >= least && self.work() > lost * RETRY_RATIO;
        // Without the memory for a tree, it can still go on as it is.
        if (is_trial_due || !self.config.suits_tiles(contents))
            && self.move_to_tree().is_ok()
            && let AnyStore::Tree(tree) = &mut self.store
        {
            tree.allow_step(first_step);
        }
    }

    fn advance_on_tree(&mut self, end: u64, budget: Work) -> Result<()> {
        let gap = MIN_REVIEW_GAP.max((self.work() - self.chooser.arrived) / 16);
        self.advance(end, budget.min(gap))?;
        let AnyStore::Tree(tree) = &self.store else { return Ok(()) };
        let Chooser { since, tile_rate, arrived, allowance, .. } = self.chooser;
        let blocks = tree.count_blocks();
        let rate = tile_rate.unwrap_or(1.0) * blocks as f64 + 1.0;
        let on_tiles = |generations: u64| Work::units((rate * generations as f64) as u64);
        let spent = self.work() - since.work;
        let made = self.generation() - since.generation;
        if spent <= on_tiles(made) {
            self.chooser.since = self.progress;
            return Ok(());
        }

        // A step under way is given the benefit of the doubt.
        let fair = on_tiles(made + tree.max_step().min(end - self.generation()));
        let allowance = allowance.min(on_tiles(end - since.generation) / TRIAL_SHARE);
        // What the tree has learnt while it was winning would be thrown away.
        let learnt = since.work - arrived;
        if spent - fair <= allowance.max(min_allowance(blocks)).max(learnt) {
            return Ok(());
        }

        let contents = self.contents();
        self.chooser.since = self.progress;
        if self.config.suits_tiles(contents)
            && let Ok(tiles @ (AnyStore::Tiles(_) | AnyStore::Bytes(_))) = self.config.new_store(contents)
        {
            self.chooser.lost += spent - on_tiles(made);
            self.move_to(tiles)?;
        }
        Ok(())
    }
}
