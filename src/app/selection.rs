//! The selection, and what can be done to the cells in it.

use rand::Rng;

use super::editing::erase;
use super::{App, Command, Mode};
use crate::error::Result;
use crate::geometry::{Point, Rect, Size, Transform};

impl App {
    /// The selected cells. On a torus they may run on past the edges.
    pub fn selection(&self) -> Option<Rect> {
        let Mode::Selecting { anchor, end } = self.mode else { return None };
        let (area, world) = (Rect::spanning(anchor, end), self.world().topology().extent());
        Some(Rect::new(area.corner(), Size::new(area.width.min(world.width), area.height.min(world.height))))
    }

    pub(super) fn switch_selecting(&mut self) {
        self.keep_cursor_in_view();
        self.view.shows_cursor = true;
        self.mode = match self.mode {
            Mode::Selecting { .. } => Mode::Drawing,
            _ => Mode::Selecting { anchor: self.view.cursor, end: self.view.cursor },
        };
    }

    pub(super) fn select_all(&mut self) {
        match self.world().wrapped_cells(self.framing().world).bounds() {
            Some(cells) => self.select(cells),
            None => self.tell("There is nothing to select"),
        }
    }

    fn select(&mut self, area: Rect) {
        self.view.cursor = area.last_point();
        self.mode = Mode::Selecting { anchor: area.corner(), end: self.view.cursor };
    }

    /// The selection; without one, says how to make one.
    pub(super) fn require_selection(&mut self) -> Option<Rect> {
        if self.selection().is_none() {
            self.tell(format!(
                "Select something first: press {}, then drag or use the arrows",
                self.key_for(Command::Select)
            ));
        }
        self.selection()
    }

    pub(super) fn erase_selection(&mut self) -> Result<()> {
        self.require_selection().map_or(Ok(()), |area| self.erase("erasing", area))
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let Some(area) = self.require_selection() else { return Ok(()) };
        let (density, seed) = (self.settings.density_for(self.world().rule()), self.random.next_u64());
        self.history.edit("filling", |world| {
            let mut parts = (0..).zip(world.topology().parts_of(area));
            parts
                .try_for_each(|(index, (part, _))| world.fill_random(part, density, seed.wrapping_add(index)))
        })
    }

    /// Turns or flips what is held, or the selection about its middle.
    pub(super) fn transform(&mut self, transform: Transform) -> Result<()> {
        if let Mode::Holding(ghost) = &mut self.mode {
            ghost.transform(transform);
            return Ok(());
        }
        let Some(area) = self.require_selection() else { return Ok(()) };
        let image = Rect::spanning(transform.apply(area.corner()), transform.apply(area.last_point()));
        // Halves are rounded towards zero, so that four turns end where they began.
        let target = Rect::new(
            area.corner() + Point::new((area.width - image.width) / 2, (area.height - image.height) / 2),
            image.size(),
        );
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
