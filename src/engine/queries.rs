//! Questions about a world.

use super::Universe;
use super::block::{BlockRow, SIDE};
use super::work::Work;
use crate::error::Result;
use crate::geometry::{DotRect, Point, Rect};
use crate::pattern::{Cells, CellsBuilder, DEAD, State, check_memory, low_bits};

impl Universe {
    /// The state of a cell: 0 is dead, 1 alive, and higher states are dying. Outside the world it is 0.
    pub fn get(&self, point: Point) -> u8 {
        if point.is_in_range() { self.store.get(point) } else { DEAD }
    }

    /// The number of cells that are alive or dying.
    pub fn population(&self) -> u64 {
        self.store.population()
    }

    /// The smallest rectangle around the cells that are alive or dying; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.store.bounds()
    }

    /// The state of the cell that `point` leads to across the edges.
    pub(crate) fn get_folded(&self, point: Point) -> u8 {
        self.topology().fold(point).map_or(DEAD, |point| self.get(point))
    }

    /// For each dot of `side` by `side` cells, row by row, about what share of it is alive or dying. `side` is
    /// a power of two. The cost goes by the number of dots, and only an empty dot has 0.
    pub(crate) fn densities(&self, dots: DotRect, side: i64) -> Vec<f32> {
        self.store.densities(dots, side)
    }

    /// About what it costs to read every cell once, as a count of the population does.
    pub(crate) fn scan_work(&self) -> Work {
        self.store.scan_work()
    }

    pub(crate) fn cells(&self) -> Cells {
        self.cells_in(self.topology().extent())
    }

    pub(crate) fn cells_in(&self, area: Rect) -> Cells {
        self.cells_from(area, Point::ORIGIN)
    }

    /// The cells in `area`, which may run on across the seams of a plain torus for less than a lap.
    pub(crate) fn wrapped_cells(&self, area: Rect) -> Cells {
        let mut cells = CellsBuilder::default();
        for (part, offset) in self.topology().parts_of(area) {
            self.collect_cells(part, offset, &mut cells);
        }
        cells.finish()
    }

    /// The cells in `area`, with their places counted from `origin`.
    pub(super) fn cells_from(&self, area: Rect, origin: Point) -> Cells {
        let mut cells = CellsBuilder::default();
        self.collect_cells(area, Point::ORIGIN - origin, &mut cells);
        cells.finish()
    }

    /// The same for an area of any size: it fails where there is no memory for the cells.
    pub(crate) fn try_wrapped_cells(&self, area: Rect) -> Result<Cells> {
        check_memory(self.count_strips(area))?;
        Ok(self.wrapped_cells(area))
    }

    /// The box around the cells in `area`, which may run on across the seams of a plain torus.
    pub(crate) fn wrapped_bounds(&self, area: Rect) -> Option<Rect> {
        let bounds_in = |part: Rect| {
            let all = self.bounds()?;
            let mut bounds = part.encloses(all).then_some(all);
            if bounds.is_none() {
                self.for_each_word(part, |start, bits, _| {
                    let columns = start.x + i64::from(bits.trailing_zeros())
                        ..start.x + 64 - i64::from(bits.leading_zeros());
                    let word = Rect::from_ranges(columns, start.y..start.y + 1);
                    bounds = Some(bounds.map_or(word, |bounds| bounds.union(word)));
                });
            }
            bounds
        };
        let parts = self.topology().parts_of(area).into_iter();
        parts.filter_map(|(part, offset)| Some(bounds_in(part)?.moved(offset))).reduce(Rect::union)
    }

    /// How many strips the cells in `area` make, without the memory for them.
    pub(crate) fn count_strips(&self, area: Rect) -> usize {
        let mut count = 0;
        for (part, _) in self.topology().parts_of(area) {
            self.for_each_word(part, |_, _, _| count += 1);
        }
        count
    }

    pub(crate) fn population_in(&self, area: Rect) -> u64 {
        let mut count = 0;
        self.for_each_word(area, |_, bits, _| count += u64::from(bits.count_ones()));
        count
    }

    fn collect_cells(&self, area: Rect, offset: Point, cells: &mut CellsBuilder) {
        self.for_each_word(area, |start, bits, state| cells.add_word(start + offset, bits, state));
    }

    /// Visits the cells in `area` in reading order, up to 64 of one state at a time, with the place of bit 0.
    pub(super) fn for_each_word(&self, area: Rect, mut visit: impl FnMut(Point, u64, State)) {
        let mut row = BlockRow::default();
        while self.store.read_next(area, &mut row) {
            let blocks: Vec<_> = row.blocks().collect();
            let top = blocks[0].corner.y;
            for y in area.y.max(top)..area.bottom().min(top + SIDE) {
                for block in &blocks {
                    let x = block.corner.x;
                    let wanted = low_bits(area.right() - x) & !low_bits(area.x - x);
                    block.split_row((y - top) as usize, wanted, |bits, state| {
                        visit(Point::new(x, y), bits, state)
                    });
                }
            }
        }
    }
}
