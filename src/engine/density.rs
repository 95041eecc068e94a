//! How full each part of a world is, for drawing it from afar.

use super::Universe;
use super::grid::{Grid, TileIndex};
use super::tile::SIDE;
use crate::geometry::{Point, Rect, Size};
use crate::pattern::low_bits;

impl Universe {
    /// The share of cells that are alive or dying in each square of `side` cells, a power of two. The squares
    /// fill `squares`, which is counted in squares, row by row.
    ///
    /// The cost goes by the number of squares and not by their size: of a square that spans many tiles, one
    /// that holds cells stands for the rest. A square with any cell in it is never reported as empty.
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

#[inline(always)]
fn count_within_tile(grid: &Grid, part: Rect) -> u32 {
    let Some(tile) =
        grid.tile_at(part.corner()).filter(|tile| grid.band(tile.row).is_filled(grid.buffer, tile.column))
    else {
        return 0;
    };
    let (wanted, mut count) = (low_bits(part.width) << (part.x & 63), 0);
    let planes = &grid.band(tile.row).tiles(grid.buffer)[tile.column + 1..];
    for y in part.rows() {
        let mut word = 0;
        for plane in 0..grid.layout.planes {
            word |= planes[plane * (grid.layout.columns + 2)].row((y & 63) as usize);
        }
        count += (word & wanted).count_ones();
    }
    count
}

/// The first tile that holds cells stands for all the others that may.
#[inline(always)]
fn estimate_over_tiles(grid: &Grid, part: Rect) -> f32 {
    let (Some(first), Some(last)) = (grid.tile_at(part.corner()), grid.tile_at(part.last_cell())) else {
        return 0.0;
    };
    let (mut filled, mut sample) = (0, 0);
    for row in first.row..=last.row {
        for group in first.column / 64..=last.column / 64 {
            let start = 64 * group as i64;
            let wanted = low_bits(last.column as i64 + 1 - start) & !low_bits(first.column as i64 - start);
            let mut tiles = grid.band(row).flags[group].filled[grid.buffer.index()] & wanted;
            while tiles != 0 && sample == 0 {
                let column = 64 * group + tiles.trailing_zeros() as usize;
                sample = grid.occupied(TileIndex { row, column }).population();
                filled += u32::from(sample > 0);
                tiles &= tiles - 1;
            }
            filled += tiles.count_ones();
        }
    }
    sample as f32 * filled as f32
}
