//! A little running world, for a list to show what a row stands for.

use std::time::{Duration, Instant};

use torus_life::engine::{Snapshot, Universe, Work};
use torus_life::error::Result;
use torus_life::geometry::{Rect, Size};
use torus_life::rule::{Rule, RuleSpec};

use crate::app::document::FIRST_LOOK;
use crate::app::setup::{DefaultWorld, Soup, Source, WorldOptions};

/// What is shown around a small pattern that may grow.
const MIN_AREA: Size = Size::new(36, 18);
const STEP_INTERVAL: Duration = Duration::from_millis(125);
/// A pattern that does not repeat starts again after so many generations.
const MAX_GENERATIONS: u64 = 240;
/// A larger pattern is shown standing still.
const MAX_RESTORE_WORK: Work = Work::units(1 << 16);
/// A dearer generation is spread over several steps, so that keys need not wait for it.
const MAX_STEP_WORK: Work = Work::units(250_000);

pub(crate) struct Preview {
    pub world: Universe,
    /// The cells to show.
    pub area: Rect,
    pub next_step: Option<Instant>,
    start: Snapshot,
    repeats: bool,
    /// Unless it repeats, it starts again after so many generations.
    length: u64,
    interval: Duration,
}

impl Preview {
    /// `repeating_size` is the room that a pattern needs, if it repeats.
    pub fn new(world: Universe, repeating_size: Option<Size>, now: Instant) -> Result<Self> {
        let start = world.snapshot()?;
        let cells = world.bounds().unwrap_or_default();
        let area = match (world.size(), repeating_size) {
            // A few cells in a wide world would be specks.
            (Some(size), _) => cells
                .union(cells.centred(MIN_AREA))
                .intersection(Rect::of_size(size))
                .unwrap_or(Rect::of_size(size)),
            (None, Some(size)) => cells.centred(size).padded(1),
            (None, None) => cells.union(cells.centred(MIN_AREA)),
        };
        let next_step = (start.restore_work() <= MAX_RESTORE_WORK).then_some(now + FIRST_LOOK);
        Ok(Self {
            world,
            area,
            next_step,
            start,
            repeats: repeating_size.is_some(),
            length: MAX_GENERATIONS,
            interval: STEP_INTERVAL,
        })
    }

    /// Shows what happens around a `piece`, again and again, until a little after the generation `end`.
    pub fn of_reaction(world: Universe, piece: Rect, end: u64, now: Instant) -> Result<Self> {
        let near = world.wrapped_bounds(piece.padded(16)).unwrap_or(piece).padded(2);
        let length = end - world.generation() + 30;
        Ok(Self {
            area: near.union(near.centred(Size::new(18, 13))),
            length,
            interval: STEP_INTERVAL / 2,
            ..Self::new(world, None, now)?
        })
    }

    /// There is nothing to recognise in the first generation of a soup, so it plays at once.
    pub fn of_soup(soup: Soup, rule: Rule, size: Size, now: Instant) -> Result<Self> {
        let options =
            WorldOptions { rule: Some(RuleSpec { rule, ..RuleSpec::default() }), ..WorldOptions::default() };
        let world = Source::Random(soup).build(&options, DefaultWorld::torus(size))?;
        Ok(Self {
            area: Rect::of_size(size),
            next_step: Some(now + STEP_INTERVAL),
            ..Self::new(world, None, now)?
        })
    }

    fn restart(&mut self) -> Result<()> {
        self.world = self.start.restore()?;
        Ok(())
    }

    /// Takes a step if one is due. Returns whether the preview has changed.
    pub fn animate(&mut self, now: Instant) -> bool {
        if self.next_step.is_none_or(|due| now < due) {
            return false;
        }
        let age = self.world.generation() - self.start.generation();
        let has_stepped = if age >= self.length && !self.repeats {
            self.restart().is_ok()
        } else {
            self.world.step_within(1, MAX_STEP_WORK).is_ok()
        };
        self.next_step = if has_stepped { Some(now + self.interval) } else { None };
        // The area goes along with a spaceship.
        if self.repeats
            && let Some(cells) = self.world.bounds()
        {
            let along = |start: i64, length: i64, first: i64, end: i64| start.max(end - length).min(first);
            self.area.x = along(self.area.x, self.area.width, cells.x, cells.right());
            self.area.y = along(self.area.y, self.area.height, cells.y, cells.bottom());
        }
        true
    }
}
