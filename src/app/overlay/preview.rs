//! The little running world in the picker.

use std::time::{Duration, Instant};

use crate::engine::{Snapshot, Universe, Work};
use crate::error::Result;
use crate::geometry::{Rect, Size};

const PACE: Duration = Duration::from_millis(125);
/// A pattern that does not repeat starts again after so many generations.
const MAX_GENERATIONS: u64 = 240;
/// A larger pattern is shown standing still.
const MAX_RESTORE_WORK: Work = Work::units(1 << 16);

pub(crate) struct Preview {
    pub world: Universe,
    /// The cells to show.
    pub area: Rect,
    pub(super) next_step: Option<Instant>,
    start: Snapshot,
    repeats: bool,
}

impl Preview {
    /// `repeating_size` is the room that a pattern needs, if it repeats.
    pub(super) fn new(world: Universe, repeating_size: Option<Size>, now: Instant) -> Result<Self> {
        let (start, cells) = (world.snapshot()?, world.bounds().unwrap_or_default());
        let area = match (world.size(), repeating_size) {
            (Some(size), _) => Rect::of_size(size),
            (None, Some(size)) => cells.centred(size).padded(1),
            (None, None) => cells.union(cells.centred(Size::new(36, 18))),
        };
        let next_step = (start.restore_work() <= MAX_RESTORE_WORK).then_some(now + 3 * PACE);
        Ok(Self { world, area, next_step, start, repeats: repeating_size.is_some() })
    }

    /// Returns whether it has changed.
    pub(super) fn animate(&mut self, now: Instant) -> bool {
        if self.next_step.is_none_or(|due| now < due) {
            return false;
        }
        let stepped = match self.world.generation() - self.start.generation() {
            MAX_GENERATIONS.. if !self.repeats => self.start.restore().map(|start| self.world = start),
            _ => self.world.step(1),
        };
        self.next_step = stepped.ok().map(|()| now + PACE);
        // The area goes along with a spaceship.
        if let Some(cells) = self.world.bounds().filter(|_| self.repeats) {
            let along = |start: i64, length: i64, first: i64, end: i64| start.max(end - length).min(first);
            self.area.x = along(self.area.x, self.area.width, cells.x, cells.right());
            self.area.y = along(self.area.y, self.area.height, cells.y, cells.bottom());
        }
        true
    }
}
