//! What can be done to the selected cells.

use super::Editor;
use super::editing::erase;
use super::held::HeldPattern;
use crate::command::Command;
use crate::error::Result;
use crate::geometry::{Point, Rect, Transform};

impl Editor {
    pub(super) fn select_all(&mut self) {
        match self.world().wrapped_cells(self.camera.framing(self.world()).world).bounds() {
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
        self.history.edit(label, |world| {
            erase(world, area);
            Ok(())
        })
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
    pub(super) fn lift(&mut self, area: Rect) {
        let cells = self.world().wrapped_cells(area);
        let Some(bounds) = cells.bounds() else { return self.notify("There are no cells to move") };
        self.camera.place_cursor(bounds.centre());
        self.tool.hold(HeldPattern::new("selection", &cells, Some(area)));
    }

    /// Turns or flips what is held, or the selection about its middle.
    pub(super) fn transform(&mut self, transform: Transform) -> Result<()> {
        if let Some(held) = self.tool.held() {
            self.tool.hold(held.transformed(transform));
            return Ok(());
        }
        let Some(area) = self.require_selection() else { return Ok(()) };
        let image = Rect::spanning(transform.apply(area.corner()), transform.apply(area.last_point()));
        // Halves are rounded towards zero, so that four turns end where they began.
        let shift = Point::new((area.width - image.width) / 2, (area.height - image.height) / 2);
        let target = Rect::new(area.corner() + shift, image.size());
        let cells =
            self.world().wrapped_cells(area).transformed(transform).moved(target.corner() - image.corner());
        self.check_fit(cells.bounds().unwrap_or(area))?;
        self.history.edit("turning", |world| {
            erase(world, area);
            world.stamp(&cells, Point::ORIGIN)
        })?;
        self.select(target);
        Ok(())
    }
}
