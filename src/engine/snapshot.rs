//! Compact copies of a world, for history and for comparison.

use std::sync::Arc;

use super::Universe;
use super::compile::CompiledRule;
use super::decay::{planes_for, state_of};
use super::grid::{Grid, TileIndex};
use super::schedule::Tuning;
use super::tile::{SIDE, Tile};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Topology};
use crate::pattern::{State, set_bits};

/// The tiles of one band that hold cells.
struct BandCopy {
    y: i64,
    /// The left column of each tile.
    places: Vec<i64>,
    /// Every plane of the first tile, then of the second, and so on.
    tiles: Vec<Tile>,
}

impl BandCopy {
    /// `None` if there is no memory for it.
    fn of(grid: &Grid, row: usize, columns: &[usize]) -> Option<Self> {
        let indices = columns.iter().map(|&column| TileIndex { row, column });
        let mut tiles = Vec::new();
        tiles.try_reserve_exact(columns.len() * grid.layout.planes).ok()?;
        tiles.extend(
            indices
                .clone()
                .flat_map(|tile| (0..grid.layout.planes).map(move |plane| grid.plane(tile, plane))),
        );
        let y = grid.corner_of(TileIndex { row, column: 0 }).y;
        Some(Self { y, places: indices.map(|tile| grid.corner_of(tile).x).collect(), tiles })
    }

    fn tiles(&self) -> impl Iterator<Item = (Point, &[Tile])> {
        let planes = self.tiles.chunks(self.tiles.len() / self.places.len());
        self.places.iter().map(|&x| Point::new(x, self.y)).zip(planes)
    }

    /// Whether each of these tiles is in `grid` unchanged.
    fn is_in(&self, grid: &Grid) -> bool {
        self.tiles().all(|(corner, planes)| {
            let is_same =
                |tile| planes.iter().enumerate().all(|(plane, cells)| grid.plane(tile, plane) == *cells);
            planes.len() == grid.layout.planes && grid.tile_at(corner).is_some_and(is_same)
        })
    }
}

/// One generation of a world. It stores only tiles that hold cells, and a clone shares them.
#[derive(Clone)]
pub(crate) struct Snapshot {
    topology: Topology,
    rule: CompiledRule,
    tuning: Tuning,
    generation: u64,
    bounds: Option<Rect>,
    bands: Vec<Arc<BandCopy>>,
}

/// A snapshot that is taken a few bands at a time. The world must not change until it is finished.
#[derive(Default)]
pub(crate) struct PartialSnapshot {
    rows: usize,
    bands: Vec<Arc<BandCopy>>,
}

impl Universe {
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_after(None)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        self.snapshot()?.restore()
    }

    /// A snapshot that shares its unchanged bands with an `earlier` one, so that a small edit costs little.
    pub(crate) fn snapshot_after(&self, earlier: Option<&Snapshot>) -> Result<Snapshot> {
        let mut partial = PartialSnapshot::default();
        self.add_to_snapshot(&mut partial, earlier, usize::MAX)?;
        Ok(self.finish_snapshot(partial))
    }

    /// Copies about so many more `tiles`, and returns whether that was all of them.
    pub(crate) fn add_to_snapshot(
        &self,
        partial: &mut PartialSnapshot,
        earlier: Option<&Snapshot>,
        mut tiles: usize,
    ) -> Result<bool> {
        let (grid, earlier) = (&self.grid, earlier.map_or(&[][..], |earlier| &earlier.bands));
        while partial.rows < grid.rows() && tiles > 0 {
            let row = partial.rows;
            partial.rows += 1;
            let holds_cells = |&column: &usize| !grid.occupied(TileIndex { row, column }).is_empty();
            let columns: Vec<_> = grid.band(row).filled_columns(grid.buffer).filter(holds_cells).collect();
            if columns.is_empty() {
                continue;
            }
            let y = grid.corner_of(TileIndex { row, column: 0 }).y;
            let same_row = earlier.binary_search_by_key(&y, |band| band.y).ok().map(|index| &earlier[index]);
            let band = match same_row.filter(|band| band.places.len() == columns.len() && band.is_in(grid)) {
                Some(band) => Some(band.clone()),
                None => BandCopy::of(grid, row, &columns).map(Arc::new),
            };
            partial.bands.push(band.ok_or(Error::OutOfMemory { size: grid.layout.area.size() })?);
            tiles = tiles.saturating_sub(columns.len() * grid.layout.planes);
        }
        Ok(partial.rows == grid.rows())
    }

    pub(crate) fn finish_snapshot(&self, PartialSnapshot { bands, .. }: PartialSnapshot) -> Snapshot {
        let (topology, rule, bounds) = (self.topology(), self.rule.clone(), self.bounds());
        Snapshot { topology, rule, tuning: self.tuning, generation: self.generation, bounds, bands }
    }

    /// Whether every cell of `earlier`, moved by `offset`, is here in the same state. If the populations are
    /// equal too, so are the worlds.
    pub(crate) fn repeats(&self, earlier: &Snapshot, offset: Point) -> bool {
        if offset == Point::ORIGIN {
            return earlier.bands.iter().all(|band| band.is_in(&self.grid));
        }
        earlier.cells().all(|(point, state)| self.get_folded(point + offset) == state)
    }

    /// Makes every cell alive that is alive or dying in `other`, a world of the same shape.
    pub(crate) fn absorb(&mut self, other: &Self) -> Result<()> {
        if let Some(bounds) = other.topology().size().map_or_else(|| other.bounds(), |_| None) {
            self.make_room(bounds)?;
        }
        for tile in other.grid.filled_tiles() {
            let Some(place) = self.grid.tile_at(other.grid.corner_of(tile)) else { continue };
            self.grid.edit(place, 0).combine(&other.grid.occupied(tile), |own, other| own | other);
        }
        Ok(())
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
        let content = self.bounds.unwrap_or_default();
        let mut world = Universe::assemble(self.topology, self.rule.clone(), self.tuning, content)?;
        for (corner, planes) in self.bands.iter().flat_map(|band| band.tiles()) {
            let Some(tile) = world.grid.tile_at(corner) else { continue };
            planes.iter().enumerate().for_each(|(plane, cells)| *world.grid.edit(tile, plane) = *cells);
        }
        Ok(world.starting_at(self.generation))
    }

    /// Every cell that is not dead, tile by tile.
    pub fn cells(&self) -> impl Iterator<Item = (Point, State)> + '_ {
        let rows = self
            .bands
            .iter()
            .flat_map(|band| band.tiles())
            .flat_map(|tile| (0..SIDE as usize).map(move |y| (tile, y)));
        rows.flat_map(|((corner, planes), y)| {
            set_bits(planes.iter().fold(0, |any, plane| any | plane.row(y))).map(move |x| {
                let bits =
                    planes.iter().rev().fold(0, |bits, plane| bits << 1 | (plane.row(y) >> x & 1) as u16);
                (corner + Point::new(x as i64, y as i64), state_of(bits))
            })
        })
    }

    /// The number of tiles, which is about the work of copying or comparing it.
    pub fn tiles(&self) -> u64 {
        self.bands.iter().map(|band| band.places.len() as u64).sum::<u64>()
            * planes_for(self.rule.rule.states()) as u64
    }

    /// Its share of the memory that it holds: a band that several snapshots hold is divided among them.
    pub fn bytes(&self) -> usize {
        const ALLOCATION_OVERHEAD: usize = 192;
        let share = |band: &Arc<BandCopy>| {
            (size_of_val(&*band.tiles) + size_of_val(&*band.places) + ALLOCATION_OVERHEAD)
                .div_ceil(Arc::strong_count(band))
        };
        size_of::<Self>() + size_of_val(&*self.bands) + self.bands.iter().map(share).sum::<usize>()
    }
}
