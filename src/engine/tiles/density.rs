//! How full each part of a world is, for drawing it from afar.

use super::grid::{Grid, TileIndex};
use crate::engine::kernel::lanes::Backend;
use crate::engine::kernel::tile::SIDE;
use crate::geometry::{DotRect, Point, Rect, Size};
use crate::pattern::low_bits;

impl Grid {
    /// The cost goes by the number of dots and not by their size: in a dot that spans many tiles, one tile that
    /// holds cells is taken as a sample of the rest.
    pub fn densities(&self, dots: DotRect, side: i64, backend: Backend) -> Vec<f32> {
        let mut densities = vec![0.0; dots.size().area() as usize];
        backend.enable(
            #[inline(always)]
            || {
                for (density, dot) in densities.iter_mut().zip(dots.points()) {
                    let corner = Point::new(dot.x * side, dot.y * side);
                    *density = match Rect::new(corner, Size::new(side, side)).intersection(self.layout.area) {
                        None => 0.0,
                        Some(part) if side < SIDE => {
                            count_within_tile(self, part) as f32 / part.size().area() as f32
                        }
                        Some(part) => estimate_over_tiles(self, part) / part.size().area() as f32,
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
    let (Some(first), Some(last)) = (grid.tile_at(part.corner()), grid.tile_at(part.last_point())) else {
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
