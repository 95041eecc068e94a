//! Compact copies of a world, for history and for comparison.

use std::sync::Arc;

use super::block::{Block, BlockRow, SIDE};
use super::work::Work;
use super::{Config, Universe};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::State;

/// Copying is slow beside stepping, because its memory is new.
const WORK_TO_COPY_A_PLANE: Work = Work::units(64);

/// One generation of a world, whichever store held it. Empty space takes no memory, and a clone shares the rest.
#[derive(Clone)]
pub(crate) struct Snapshot {
    config: Config,
    generation: u64,
    bounds: Option<Rect>,
    /// In reading order.
    rows: Vec<Arc<BlockRow>>,
}

/// A snapshot that is taken a little at a time. The world must not change until it is finished.
#[derive(Default)]
pub(crate) struct PartialSnapshot {
    last_read: BlockRow,
    rows: Vec<Arc<BlockRow>>,
}

impl Universe {
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_after(None)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        self.snapshot()?.restore()
    }

    /// A snapshot that shares what has not changed with an `earlier` one, so that a small edit costs little.
    pub(crate) fn snapshot_after(&self, earlier: Option<&Snapshot>) -> Result<Snapshot> {
        let mut partial = PartialSnapshot::default();
        self.add_to_snapshot(&mut partial, earlier, Work::UNLIMITED)?;
        Ok(self.finish_snapshot(partial))
    }

    /// Copies more of the world until about `budget` is spent, and returns whether that was all of it.
    pub(crate) fn add_to_snapshot(
        &self,
        partial: &mut PartialSnapshot,
        earlier: Option<&Snapshot>,
        mut budget: Work,
    ) -> Result<bool> {
        let PartialSnapshot { last_read: row, rows } = partial;
        while self.store.read_next(self.topology().extent(), row) {
            let copy = earlier
                .and_then(|earlier| earlier.row_equal_to(row))
                .or_else(|| row.try_clone().map(Arc::new));
            let size = || self.size().unwrap_or_else(|| self.bounds().unwrap_or_default().size());
            rows.push(copy.ok_or_else(|| Error::OutOfMemory { size: size() })?);
            budget = budget - WORK_TO_COPY_A_PLANE * row.plane_count() as u64;
            if budget == Work::ZERO {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(crate) fn finish_snapshot(&self, PartialSnapshot { rows, .. }: PartialSnapshot) -> Snapshot {
        Snapshot { config: self.config.clone(), generation: self.generation(), bounds: self.bounds(), rows }
    }

    /// About how much memory a snapshot would take if it shared nothing.
    pub(crate) fn snapshot_bytes(&self) -> usize {
        const BYTES_READ_PER_UNIT: usize = 1024;
        self.scan_work().as_units() as usize * BYTES_READ_PER_UNIT
    }

    /// Whether this world is `earlier` moved by `offset`. The two must have the same population.
    pub(crate) fn repeats(&self, earlier: &Snapshot, offset: Point) -> bool {
        if offset == Point::ORIGIN {
            let (extent, mut row) = (self.topology().extent(), BlockRow::default());
            return earlier
                .rows
                .iter()
                .all(|earlier| self.store.read_next(extent, &mut row) && row == **earlier);
        }
        earlier.cells().all(|(point, state)| self.get_folded(point + offset) == state)
    }
}

impl Snapshot {
    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    pub fn restore(&self) -> Result<Universe> {
        let mut world = Universe::with_config(self.config.clone(), self.bounds.unwrap_or_default())?;
        self.blocks().for_each(|block| world.store.add_block(block));
        Ok(world.starting_at(self.generation))
    }

    /// Every cell that is not dead, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, State)> + '_ {
        self.blocks().flat_map(|block| block.cells())
    }

    pub fn population(&self) -> u64 {
        let count =
            |block: Block| (0..SIDE as usize).map(|y| u64::from(block.occupied(y).count_ones())).sum::<u64>();
        self.blocks().map(count).sum()
    }

    /// Whether some cell is alive or dying in both.
    pub fn overlaps(&self, other: &Self) -> bool {
        let (place, mut others) =
            (|block: &Block| (block.corner.y, block.corner.x), other.blocks().peekable());
        self.blocks().any(|own| {
            while others.next_if(|other| place(other) < place(&own)).is_some() {}
            let same_place = others.peek().filter(|other| other.corner == own.corner);
            same_place
                .is_some_and(|other| (0..SIDE as usize).any(|y| own.occupied(y) & other.occupied(y) != 0))
        })
    }

    /// In reading order.
    fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.rows.iter().flat_map(|row| row.blocks())
    }

    /// About what [`Self::restore`] costs.
    pub fn restore_work(&self) -> Work {
        WORK_TO_COPY_A_PLANE * self.rows.iter().map(|row| row.plane_count() as u64).sum()
    }

    /// Its share of the memory that it holds: what several snapshots hold is divided among them.
    pub fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 192;
        let share =
            |row: &Arc<BlockRow>| (row.bytes() + ALLOCATION_OVERHEAD).div_ceil(Arc::strong_count(row));
        size_of::<Self>() + size_of_val(&*self.rows) + self.rows.iter().map(share).sum::<usize>()
    }

    fn row_equal_to(&self, row: &BlockRow) -> Option<Arc<BlockRow>> {
        let place = |row: &BlockRow| row.first_corner().map(|corner| (corner.y, corner.x));
        let index = self.rows.binary_search_by_key(&place(row), |own| place(own)).ok()?;
        Some(&self.rows[index]).filter(|own| ***own == *row).cloned()
    }
}
