//! Where a glider is going, which a beginner cannot tell from its shape.

use torus_life::geometry::{Point, Rect};
use torus_life::pattern::Cells;

use super::lesson::Board;

/// The generations in which a glider moves by one cell.
const GLIDER_PERIOD: u64 = 4;

pub(super) struct Course {
    pub arrow: char,
    /// The cells ahead, as far as the edge of the board.
    pub cells: Vec<Point>,
}

impl Course {
    /// `None` unless `cells` travel diagonally, as a glider does.
    pub fn of(cells: &Cells, board: &Board) -> Option<Self> {
        let start = cells.bounds()?;
        let mut world = board.world_of(cells, board.rule).ok()?;
        world.step(GLIDER_PERIOD).ok()?;
        let later = world.cells();
        if later.shape() != cells.shape() {
            return None;
        }
        let direction = later.bounds()?.corner() - start.corner();
        let arrow = match (direction.x, direction.y) {
            (1, 1) => '↘',
            (-1, 1) => '↙',
            (1, -1) => '↗',
            (-1, -1) => '↖',
            _ => return None,
        };

        let mut ahead = Vec::new();
        let mut cell = start.centre();
        while Rect::of_size(board.size).contains(cell) {
            if !start.contains(cell) {
                ahead.push(cell);
            }
            cell = cell + direction;
        }
        Some(Self { arrow, cells: ahead })
    }
}
