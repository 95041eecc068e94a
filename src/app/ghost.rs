//! Picking a pattern up, and putting it down.

use super::editing::erase;
use super::{App, Command, Mode};
use crate::error::Result;
use crate::geometry::{Point, Rect, Topology, Transform};
use crate::pattern::{Cells, Pattern};

/// A pattern that is held under the cursor, to be stamped.
pub(crate) struct Ghost {
    pub name: String,
    /// With the middle of their box at the origin.
    pub cells: Cells,
    pub bounds: Rect,
    /// The cells that stamping it clears, if it is a selection that is being moved.
    pub source: Option<Rect>,
}

impl Ghost {
    fn new(name: String, cells: &Cells) -> Self {
        let bounds = cells.bounds().unwrap_or_default();
        let offset = Point::ORIGIN - bounds.centre();
        Self { name, cells: cells.moved(offset), bounds: bounds.moved(offset), source: None }
    }

    pub(super) fn transform(&mut self, transform: Transform) {
        *self = self.with_cells(&self.cells.transformed(transform));
    }

    fn with_cells(&self, cells: &Cells) -> Self {
        Self { source: self.source, ..Self::new(self.name.clone(), cells) }
    }
}

impl App {
    /// An empty world takes the pattern's rule. Any other keeps its own, and the difference is pointed out.
    pub(super) fn hold(&mut self, pattern: &Pattern) -> Result<()> {
        if pattern.cells.is_empty() {
            self.complain("That pattern has no cells");
            return Ok(());
        }
        self.notice = None;
        match pattern.rule.filter(|rule| !rule.acts_like(&self.world().rule())) {
            Some(rule) if self.world().bounds().is_none() => {
                self.history.convert("the change of rule", |world| world.with_rule(rule))?;
                self.tell(format!("The empty world takes this pattern's rule, {}", rule.label()));
            }
            Some(rule) => {
                let (own, key) = (self.world().rule().label(), self.key_for(Command::PickRule));
                self.complain(format!(
                    "Made for {}, but this world runs {own}; {key} changes it",
                    rule.label()
                ));
            }
            None => pattern.warnings().take(1).for_each(|warning| self.complain(warning)),
        }
        self.keep_cursor_in_view();
        self.view.shows_cursor = true;
        self.mode = Mode::Holding(Ghost::new(pattern.name().unwrap_or("pattern").into(), &pattern.cells));
        Ok(())
    }

    /// Holds the selected cells where they are. The world changes only when they are put down.
    pub(super) fn lift_selection(&mut self) {
        let Some(area) = self.selection() else { return };
        let cells = self.world().wrapped_cells(area);
        let Some(bounds) = cells.bounds() else {
            return self.tell("There are no cells to move");
        };

        self.playback.stop();
        (self.view.cursor, self.mode) = (
            bounds.centre(),
            Mode::Holding(Ghost { source: Some(area), ..Ghost::new("selection".into(), &cells) }),
        );
    }

    pub(super) fn advance_ghost(&mut self) -> Result<()> {
        let Mode::Holding(ghost) = &self.mode else {
            self.tell(format!(
                "Nothing is held; {} then Tab holds a pattern",
                self.key_for(Command::PickPattern)
            ));
            return Ok(());
        };
        let mut alone = self.world().blank(Topology::OPEN)?.with_cells(&ghost.cells, Point::ORIGIN)?;
        alone.step(if alone.rule().alternates() { 2 } else { 1 })?;
        match alone.cells() {
            cells if cells.is_empty() => self.tell("It would die out"),
            cells => self.mode = Mode::Holding(ghost.with_cells(&cells)),
        }
        Ok(())
    }

    pub(super) fn stamp(&mut self) -> Result<()> {
        let Mode::Holding(ghost) = &self.mode else { return Ok(()) };
        self.check_fit(ghost.bounds.moved(self.view.cursor))?;
        if let Some(source) = ghost.source {
            self.history.edit("moving", |world| {
                erase(world, source);
                world.stamp(&ghost.cells, self.view.cursor)
            })?;
            self.mode = Mode::Drawing;
            return Ok(());
        }
        self.history.edit("stamping", |world| world.stamp(&ghost.cells, self.view.cursor))?;
        self.tell(format!("Stamped. Move and stamp again, or {} to let go", self.key_for(Command::Cancel)));
        Ok(())
    }
}
