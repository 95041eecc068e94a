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
        if point.is_within_reach() { self.grid.get(point) } else { DEAD }
    }

    /// The number of cells that are alive or dying.
    pub fn population(&self) -> u64 {
        let grid = &self.grid;
        self.rule.backend.enable(
            #[inline(always)]
            || {
                let mut population = 0;
                for row in 0..grid.rows() {
                    for column in grid.band(row).filled_columns(grid.phase) {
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
            columns.extend(grid.band(row).filled_columns(grid.phase));
            let look = |&column: &usize| tile_bounds(grid, TileIndex { row, column });
            let ends = [columns.iter().find_map(look), columns.iter().rev().find_map(look)];
            bounds = ends.into_iter().flatten().chain(bounds).reduce(Rect::union);
        }
        // Only the outermost bands that hold cells decide the top and the bottom.
        let mut bounds = bounds?;
        for y in [bounds.y, bounds.bottom() - 1] {
            let row = grid.tile_at(Point::new(bounds.x, y))?.row;
            let tiles = grid.band(row).filled_columns(grid.phase);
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
            .map(|flags| flags.filled[self.grid.phase.index()]);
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
                grid.band(row).filled_columns(grid.phase).filter(|column| wanted.contains(column)).collect();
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

    /// The share of cells that are alive or dying in each square of `side` cells, a power of two. The squares
    /// fill `squares`, which is counted in squares, row by row.
    ///
    /// The cost goes by the number of squares and not by their size: of a square that spans many tiles, a few
    /// that hold cells stand for the rest. A square with any cell in it is never reported as empty.
    pub(crate) fn densities(&self, squares: Rect, side: i64) -> Vec<f32> {
        let (grid, mut densities) = (&self.grid, vec![0.0; squares.size().area() as usize]);
        self.rule.backend.enable(
            #[inline(always)]
            || {
                for (density, square) in densities.iter_mut().zip(squares.points()) {
                    let corner = Point::new(square.x * side, square.y * side);
                    *density = match Rect::new(corner, Size::new(side, side)).intersection(grid.layout.area) {
                        None => 0.0,
                        Some(part) if side < SIDE => {
                            count_within_tile(grid, part) as f32 / part.size().area() as f32
                        }
                        Some(part) => estimate_over_tiles(grid, part) / part.size().area() as f32,
                    };
                }
            },
        );
        densities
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

#[inline(always)]
fn count_within_tile(grid: &Grid, part: Rect) -> u32 {
    let Some(tile) =
        grid.tile_at(part.corner()).filter(|tile| grid.band(tile.row).is_filled(grid.phase, tile.column))
    else {
        return 0;
    };
    let (wanted, mut count) = (low_bits(part.width) << (part.x & 63), 0);
    let planes = &grid.band(tile.row).tiles(grid.phase)[tile.column + 1..];
    for y in part.rows() {
        let mut word = 0;
        for plane in 0..grid.layout.planes {
            word |= planes[plane * (grid.layout.columns + 2)].row((y & 63) as usize);
        }
        count += (word & wanted).count_ones();
    }
    count
}

#[inline(always)]
fn estimate_over_tiles(grid: &Grid, part: Rect) -> f32 {
    const SAMPLES: u64 = 1;
    let corners = [part.corner(), Point::new(part.right() - 1, part.bottom() - 1)];
    let (Some(first), Some(last)) = (grid.tile_at(corners[0]), grid.tile_at(corners[1])) else { return 0.0 };
    let (mut filled, mut sampled, mut cells) = (0, 0, 0);
    for row in first.row..=last.row {
        for group in first.column / 64..=last.column / 64 {
            let start = 64 * group as i64;
            let wanted = low_bits(last.column as i64 + 1 - start) & !low_bits(first.column as i64 - start);
            let mut tiles = grid.band(row).flags[group].filled[grid.phase.index()] & wanted;
            while tiles != 0 && sampled < SAMPLES {
                let count = grid
                    .occupied(TileIndex { row, column: 64 * group + tiles.trailing_zeros() as usize })
                    .population();
                (sampled, filled, cells) =
                    (sampled + u64::from(count > 0), filled + u32::from(count > 0), cells + count);
                tiles &= tiles - 1;
            }
            filled += tiles.count_ones();
        }
    }
    cells as f32 * filled as f32 / sampled.max(1) as f32
}
