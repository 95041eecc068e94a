//! What can be done to the selected cells.

use super::Editor;
use super::editing::erase;
use super::held::HeldPattern;
use crate::command::Command;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size, Transform};

/// How many cells of a selection are turned at a time.
const SLAB_CELLS: i64 = 1 << 22;

impl Editor {
    pub(super) fn select_all(&mut self) {
        match self.world().wrapped_bounds(self.camera.framing(self.world()).world) {
            Some(cells) => self.select(cells),
            None => self.notify("There is nothing to select"),
        }
    }

    fn select(&mut self, area: Rect) {
        self.camera.place_cursor(area.last_point());
        self.tool.select(area);
    }

    /// The selection; without one, says how to make one.
    pub(super) fn require_selection(&mut self) -> Option<Rect> {
        if !self.tool.is_selecting() {
            let key = self.keys.of(Command::Select);
            self.notify(format!("Select something first: press {key}, then drag or use the arrows"));
        }
        self.selection()
    }

    pub(super) fn erase_selection(&mut self) -> Result<()> {
        self.require_selection().map_or(Ok(()), |area| self.erase("erasing", area))
    }

    pub(super) fn erase(&mut self, label: &'static str, area: Rect) -> Result<()> {
        self.tool.put_away();
        self.history.edit(label, |world| erase(world, area))
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        let (density, seed) = (self.factory.density_for(self.world().rule()), self.factory.next_seed());
        self.history.edit("filling", |world| {
            let mut parts = (0..).zip(world.topology().parts_of(area));
            parts
                .try_for_each(|(index, (part, _))| world.fill_random(part, density, seed.wrapping_add(index)))
        })
    }

    /// Holds the cells of `area` where they are. The world changes only when they are put down.
    pub(super) fn lift(&mut self, area: Rect) -> Result<()> {
        let cells = self.world().extract(area)?;
        match cells.bounds() {
            Some(bounds) => {
                self.camera.place_cursor(bounds.centre());
                self.tool.hold(HeldPattern::new("selection", cells, Some(area)));
            }
            None => self.notify("There are no cells to move"),
        }
        Ok(())
    }

    /// Turns or flips what is held, or the selection about its middle.
    pub(super) fn transform(&mut self, transform: Transform) -> Result<()> {
        if let Some(held) = self.tool.held() {
            self.tool.hold(held.transformed(transform)?);
            return Ok(());
        }
        let Some(area) = self.require_selection() else { return Ok(()) };
        let image = transform.apply_to_rect(area);
        // Halves are rounded towards zero, so that four turns end where they began.
        let shift = Point::new((area.width - image.width) / 2, (area.height - image.height) / 2);
        let target = Rect::new(area.corner() + shift, image.size());
        let offset = target.corner() - image.corner();
        let bounds = self.world().wrapped_bounds(area);
        self.check_fit(bounds.map_or(area, |cells| transform.apply_to_rect(cells).moved(offset)))?;
        self.history.rearrange("turning", |world| {
            let source = world.try_clone()?;
            erase(world, area)?;
            let Some(cells) = bounds else { return Ok(()) };
            // A list of cells is several times the size of a dense world, so only a slab is listed at a time.
            let rows = if source.is_tree() { cells.height } else { (SLAB_CELLS / cells.width).max(64) };
            (0..cells.height).step_by(rows as usize).try_for_each(|top| {
                let size = Size::new(cells.width, rows.min(cells.height - top));
                let slab = Rect::new(cells.corner() + Point::new(0, top), size);
                world.stamp_set(&source.extract(slab)?.transformed(transform)?, offset)
            })
        })?;
        self.select(target);
        Ok(())
    }
}
