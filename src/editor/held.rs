//! A pattern that is held under the cursor, to be stamped.

use std::sync::Arc;

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Topology, Transform};
use crate::pattern::CellSet;

#[derive(Clone)]
pub(crate) struct HeldPattern {
    pub name: String,
    pub(super) cells: Arc<CellSet>,
    /// What takes the middle of their box to the origin, and that box once it is there.
    pub(super) offset: Point,
    pub(super) bounds: Rect,
    /// The cells that stamping it clears, if it is a selection that is being moved.
    pub(super) source: Option<Rect>,
}

impl HeldPattern {
    pub(super) fn new(name: &str, cells: CellSet, source: Option<Rect>) -> Self {
        let bounds = cells.bounds().unwrap_or_default();
        let offset = Point::ORIGIN - bounds.centre();
        Self { name: name.into(), cells: Arc::new(cells), offset, bounds: bounds.moved(offset), source }
    }

    pub(super) fn transformed(&self, transform: Transform) -> Result<Self> {
        Ok(Self::new(&self.name, self.cells.transformed(transform)?, self.source))
    }

    /// What it becomes by itself under the rule of `world`; `None` if it dies out.
    pub(super) fn next_phase(&self, world: &Universe) -> Result<Option<Self>> {
        let mut alone = world.blank(Topology::OPEN)?.with_set(&self.cells, self.offset)?;
        alone.step(if alone.rule().alternates() { 2 } else { 1 })?;
        let cells = alone.extract(Topology::OPEN.extent())?;
        Ok((!cells.is_empty()).then(|| Self::new(&self.name, cells, self.source)))
    }
}
