//! The bit-packed grid: bands of tiles (`kernel/tile.rs`, a bit for each cell), and access to their cells by place.

use super::band::{Band, Buffer};
use super::layout::Layout;
use super::outcome::Outcome;
use crate::engine::kernel::tile::{SIDE, Tile};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::block::{planes_of, state_of};
use crate::pattern::{DEAD, State, low_bits};
use crate::topology::Topology;

/// Four times what the largest square world takes. It limits thin worlds, which are mostly padding.
const MAX_TILES: usize = 4 << 20;

/// A tile of the world, counted from the grid's top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileIndex {
    pub row: usize,
    pub column: usize,
}

pub(super) struct Grid {
    pub layout: Layout,
    /// The bands from the top, with a halo band at each end.
    pub bands: Vec<Band>,
    /// Which buffer holds the current generation.
    pub buffer: Buffer,
    /// Whether any tile was written from outside since the last step.
    pub is_edited: bool,
    /// How many bands from the top already have the next generation in their other buffer.
    pub stepped_rows: usize,
}

impl Grid {
    pub fn new(topology: Topology, area: Rect, planes: usize) -> Result<Self> {
        let [columns, rows] = [area.width, area.height].map(|cells| ((cells + SIDE - 1) / SIDE) as usize);
        if (columns + 2).saturating_mul(rows + 2) > MAX_TILES {
            return Err(Error::world(format!("a {} world is too long and thin to store", area.size())));
        }
        let height =
            |band: usize| if band == 0 { 0 } else { (area.height - (band as i64 - 1) * SIDE).clamp(0, SIDE) };
        let bands = Band::stack(area.width, planes, (0..rows + 2).map(height));
        let bands = bands.ok_or(Error::OutOfMemory { size: area.size() })?;
        let [last_width, last_height] = [area.width, area.height].map(|cells| (cells - 1) % SIDE + 1);
        let masks = Box::new(
            [SIDE, last_height].map(|height| [SIDE, last_width].map(|width| Tile::corner(width, height))),
        );
        let wraps_sides = topology.is_plain_torus() && topology.width().is_some();
        let layout = Layout { topology, area, columns, planes, wraps_sides, masks };
        Ok(Self { layout, bands, buffer: Buffer::default(), is_edited: false, stepped_rows: 0 })
    }

    /// The number of bands, without the halo.
    pub fn rows(&self) -> usize {
        self.bands.len() - 2
    }

    #[inline(always)]
    pub fn band(&self, row: usize) -> &Band {
        &self.bands[row + 1]
    }

    /// The tile that holds `point`, if it is stored.
    #[inline(always)]
    pub fn tile_at(&self, point: Point) -> Option<TileIndex> {
        let offset = point - self.layout.area.corner();
        let index = TileIndex { row: (offset.y / SIDE) as usize, column: (offset.x / SIDE) as usize };
        self.layout.area.contains(point).then_some(index)
    }

    #[inline(always)]
    pub fn corner_of(&self, tile: TileIndex) -> Point {
        self.layout.area.corner() + Point::new(tile.column as i64 * SIDE, tile.row as i64 * SIDE)
    }

    /// The tiles that may hold cells, in reading order.
    #[inline(always)]
    pub fn filled_tiles(&self) -> impl Iterator<Item = TileIndex> + '_ {
        (0..self.rows()).flat_map(|row| {
            self.band(row).filled_columns(self.buffer).map(move |column| TileIndex { row, column })
        })
    }

    /// One plane of a tile as it is stored, halo cells and all.
    #[inline(always)]
    pub fn stored(&self, TileIndex { row, column }: TileIndex, plane: usize) -> &Tile {
        &self.band(row).tiles(self.buffer)[self.band(row).place(plane, column)]
    }

    #[inline(always)]
    pub fn mask(&self, tile: TileIndex) -> &Tile {
        self.layout.mask(self.band(tile.row).rows, tile.column)
    }

    /// One plane of a tile, without halo cells.
    #[inline(always)]
    pub fn plane(&self, tile: TileIndex, plane: usize) -> Tile {
        let mut cells = *self.stored(tile, plane);
        cells.combine(self.mask(tile), |cells, mask| cells & mask);
        cells
    }

    /// The cells of a tile that are alive or dying.
    #[inline(always)]
    pub fn occupied(&self, tile: TileIndex) -> Tile {
        let mut cells = self.plane(tile, 0);
        for plane in 1..self.layout.planes {
            cells.combine(self.stored(tile, plane), |cells, more| cells | more);
        }
        cells
    }

    /// One plane of a tile, to be changed. The caller keeps within [`Self::mask`].
    pub fn edit(&mut self, TileIndex { row, column }: TileIndex, plane: usize) -> &mut Tile {
        self.is_edited = true;
        let band = &mut self.bands[row + 1];
        band.mark_edited(self.buffer, column);
        let place = band.place(plane, column);
        &mut band.tiles_mut(self.buffer)[place]
    }

    #[inline]
    pub fn get(&self, point: Point) -> State {
        let Some(tile) = self.tile_at(point) else { return DEAD };
        let bit =
            |plane| (self.stored(tile, plane).row((point.y & 63) as usize) >> (point.x & 63) & 1) as u16;
        state_of((0..self.layout.planes).map(|plane| bit(plane) << plane).sum())
    }

    /// Gives `state` to the cells that are set in `words`, which run rightwards from `start`. Cells that are not
    /// stored are left out.
    #[inline]
    pub fn write_row(&mut self, start: Point, words: &[u64], state: State) {
        let Self { layout, bands, buffer, is_edited, .. } = self;
        if !layout.area.rows().contains(&start.y) {
            return;
        }
        let band = &mut bands[1 + ((start.y - layout.area.y) / SIDE) as usize];
        let first = (start.x - layout.area.x).div_euclid(SIDE);
        let shift = start.x & 63;
        let y = (start.y & 63) as usize;
        // What the shift pushes out of one word goes into the next, so one more tile may be reached.
        let mut carried = 0;
        for index in 0..words.len() + 1 {
            let word = words.get(index).copied().unwrap_or(0);
            let column = (first + index as i64) as usize;
            let bits = word << shift | carried;
            // Two shifts, because one by 64 would overflow.
            carried = word >> 1 >> (63 - shift);
            if bits == 0 || column >= layout.columns {
                continue;
            }
            let bits = bits & low_bits(layout.width_of(column));
            band.mark_edited(*buffer, column);
            *is_edited = true;
            for plane in 0..layout.planes {
                let place = band.place(plane, column);
                let word = band.tiles_mut(*buffer)[place].row_mut(y);
                *word = if planes_of(state) >> plane & 1 == 1 { *word | bits } else { *word & !bits };
            }
        }
    }

    /// Wakes what was edited and its surroundings. Neither buffer can be trusted there, so for two generations.
    pub fn wake_edited(&mut self) {
        for row in 1..=self.rows() {
            for group in 0..self.bands[row].flags.len() {
                let edited = std::mem::take(&mut self.bands[row].flags[group].edited);
                if edited == 0 {
                    continue;
                }
                let Some(bands) = self.bands[row - 1..].first_chunk_mut() else { continue };
                for buffer in Buffer::BOTH {
                    Outcome::assumed(edited).wake_around(bands, &self.layout, buffer, group);
                }
            }
        }
        self.is_edited = false;
    }

    /// A copy of the cells in a grid that stores `area`.
    pub fn moved_to(&self, area: Rect) -> Result<Self> {
        let mut moved = Self::new(self.layout.topology, area, self.layout.planes)?;
        for tile in self.filled_tiles().filter(|&tile| !self.occupied(tile).is_empty()) {
            let Some(place) = moved.tile_at(self.corner_of(tile)) else { continue };
            for plane in 0..self.layout.planes {
                *moved.edit(place, plane) = self.plane(tile, plane);
            }
        }
        Ok(moved)
    }

    /// A rough guess at the work of the next generation; at least 1.
    pub fn next_work(&self) -> u64 {
        let edited =
            |band: &Band| band.flags.iter().map(|flags| u64::from(flags.edited.count_ones())).sum::<u64>();
        let bands = &self.bands[1..=self.rows()];
        1 + bands.iter().map(|band| band.awake_tiles(self.buffer) + edited(band)).sum::<u64>()
    }
}
