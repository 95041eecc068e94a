//! Questions about a world, answered on whole words and only from tiles that hold cells.

use super::Universe;
use super::decay::{planes_of, state_of};
use super::grid::{Grid, TileIndex};
use super::tile::SIDE;
use crate::geometry::{Point, Rect, Size};
use crate::pattern::{Cells, CellsBuilder, DEAD, low_bits};

impl Universe {
    /// The state of a cell: 0 is dead, 1 alive, and higher states are dying. Outside the world it is 0.
    pub fn get(&self, point: Point) -> u8 {
        if point.is_in_range() { self.grid.get(point) } else { DEAD }
    }

    /// The number of cells that are alive or dying.
    pub fn population(&self) -> u64 {
        let grid = &self.grid;
        self.rule.backend.enable(
            #[inline(always)]
            || {
                let mut population = 0;
                for row in 0..grid.rows() {
                    for column in grid.band(row).filled_columns(grid.buffer) {
                        population += grid.occupied(TileIndex { row, column }).population();
                    }
                }
                population
            },
        )
    }

    /// The smallest rectangle around the cells that are alive or dying; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let grid = &self.grid;
        let (mut bounds, mut columns) = (None, Vec::new());
        // Only the first and the last tile of a band that hold cells decide the sides.
        for row in 0..grid.rows() {
            columns.clear();
            columns.extend(grid.band(row).filled_columns(grid.buffer));
            let look = |&column: &usize| tile_bounds(grid, TileIndex { row, column });
            let ends = [columns.iter().find_map(look), columns.iter().rev().find_map(look)];
            bounds = ends.into_iter().flatten().chain(bounds).reduce(Rect::union);
        }
        // Only the outermost bands that hold cells decide the top and the bottom.
        let mut bounds = bounds?;
        for y in [bounds.y, bounds.bottom() - 1] {
            let row = grid.tile_at(Point::new(bounds.x, y))?.row;
            let tiles = grid.band(row).filled_columns(grid.buffer);
            bounds = tiles
                .filter_map(|column| tile_bounds(grid, TileIndex { row, column }))
                .fold(bounds, Rect::union);
        }
        Some(bounds)
    }

    /// A box of whole tiles around all the cells, from the flags alone.
    pub(super) fn rough_bounds(&self) -> Option<Rect> {
        let tiles =
            self.grid.filled_tiles().map(|tile| Rect::new(self.grid.corner_of(tile), Size::new(SIDE, SIDE)));
        tiles.reduce(Rect::union)
    }

    /// The state of the cell that `point` leads to across the edges.
    pub(crate) fn get_folded(&self, point: Point) -> u8 {
        self.topology().fold(point).map_or(DEAD, |point| self.get(point))
    }

    /// How many tiles a count of the population reads, which is its cost in units of work.
    pub(crate) fn counting_work(&self) -> u64 {
        let filled = self
            .grid
            .bands
            .iter()
            .flat_map(|band| &band.flags)
            .map(|flags| flags.filled[self.grid.buffer.index()]);
        filled.map(|tiles| u64::from(tiles.count_ones())).sum::<u64>() / 2 + self.grid.bands.len() as u64 / 4
    }

    pub(crate) fn cells(&self) -> Cells {
        self.cells_in(self.topology().extent())
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Cells {
        self.cells_from(area, Point::ORIGIN)
    }

    /// The cells in `area`, with their places counted from `origin`.
    pub(super) fn cells_from(&self, area: Rect, origin: Point) -> Cells {
        let (grid, mut cells) = (&self.grid, CellsBuilder::default());
        let Some(area) = area.intersection(grid.layout.area) else { return Cells::default() };
        let tile_area = area.moved(Point::ORIGIN - grid.layout.area.corner());
        for row in (tile_area.y / SIDE) as usize..=((tile_area.bottom() - 1) / SIDE) as usize {
            let wanted = (tile_area.x / SIDE) as usize..=((tile_area.right() - 1) / SIDE) as usize;
            let columns: Vec<_> =
                grid.band(row).filled_columns(grid.buffer).filter(|column| wanted.contains(column)).collect();
            let top = grid.corner_of(TileIndex { row, column: 0 }).y;
            for y in (area.y.max(top)..area.bottom().min(top + SIDE)).filter(|_| !columns.is_empty()) {
                for tile in columns.iter().map(|&column| TileIndex { row, column }) {
                    let x = grid.corner_of(tile).x;
                    let wanted = low_bits(area.right() - x) & !low_bits(area.x - x);
                    add_row(grid, tile, (y - top) as usize, wanted, |bits, state| {
                        cells.add_word(Point::new(x, y) - origin, bits, state);
                    });
                }
            }
        }
        cells.finish()
    }
}

fn tile_bounds(grid: &Grid, tile: TileIndex) -> Option<Rect> {
    let cells = Some(grid.occupied(tile)).filter(|cells| !cells.is_empty())?;
    let span = |bits: u64| i64::from(bits.trailing_zeros())..SIDE - i64::from(bits.leading_zeros());
    Some(Rect::from_ranges(span(cells.used_columns()), span(cells.used_rows())).moved(grid.corner_of(tile)))
}

/// Hands the `wanted` cells of one row of a tile to `add`, state by state.
#[inline]
fn add_row(grid: &Grid, tile: TileIndex, y: usize, wanted: u64, mut add: impl FnMut(u64, u8)) {
    let planes = 0..grid.layout.planes;
    let word = |plane| grid.stored(tile, plane).row(y);
    let mut left = planes.clone().fold(0, |any, plane| any | word(plane)) & wanted;
    while left != 0 {
        let lowest = left.trailing_zeros();
        let state = state_of(planes.clone().map(|plane| ((word(plane) >> lowest & 1) as u16) << plane).sum());
        let agreeing = |plane| if planes_of(state) >> plane & 1 == 1 { word(plane) } else { !word(plane) };
        let bits = planes.clone().fold(left, |bits, plane| bits & agreeing(plane));
        add(bits, state);
        left &= !bits;
    }
}
