//! What the picker shows of one pattern: a little running world, and a few words.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::catalog::Entry;
use crate::engine::{Snapshot, Universe, Work};
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::pattern::Pattern;
use crate::setup::{self, DEFAULT_DENSITY, DefaultWorld, Source, WorldOptions};
use crate::text::{counted, printable};

/// What is shown around a small pattern that may grow.
const MIN_AREA: Size = Size::new(36, 18);
const STEP_INTERVAL: Duration = Duration::from_millis(125);
/// A pattern that does not repeat starts again after so many generations.
const MAX_GENERATIONS: u64 = 240;
/// Building the world for a larger pattern would hold up the keys.
const MAX_PREVIEW_STRIPS: usize = 1 << 18;
/// A larger pattern is shown standing still.
const MAX_RESTORE_WORK: Work = Work::units(1 << 16);

#[derive(Default)]
pub(super) struct Details {
    pub preview: Option<Preview>,
    /// Its kind, size and credit.
    pub facts: String,
    pub description: String,
}

impl Details {
    pub fn text(description: &str) -> Self {
        Self { description: printable(description), ..Self::default() }
    }

    pub fn of_entry(entry: &Entry, now: Instant) -> Self {
        let size = entry.is_periodic().then(|| setup::largest_phase(entry)).flatten();
        Self::of_pattern(&entry.pattern, entry.category.singular(), &entry.credit(), size, now)
    }

    /// A name that only repeats that of the file is left out.
    pub fn of_file(pattern: &Pattern, path: &Path, now: Instant) -> Self {
        let name = pattern.name().filter(|&name| path.file_stem().is_none_or(|stem| stem != name));
        let cells = counted(pattern.population(), "cell");
        let kind = name.map_or(cells.clone(), |name| format!("{name} · {cells}"));
        Self::of_pattern(pattern, &kind, pattern.author().unwrap_or_default(), None, now)
    }

    pub fn of_soup(seed: u64, now: Instant) -> Self {
        let soup = Source::Random { seed, density: DEFAULT_DENSITY };
        let world = soup.build(&WorldOptions::default(), DefaultWorld::torus(Size::new(40, 20)));
        let preview = world.and_then(|world| Preview::new(world, None, now)).ok();
        Self { preview, ..Self::text("Cells scattered at random, different every time.") }
    }

    /// A rule other than Life takes the place of `kind`.
    fn of_pattern(
        pattern: &Pattern,
        kind: &str,
        credit: &str,
        repeating_size: Option<Size>,
        now: Instant,
    ) -> Self {
        let kind =
            Some(pattern.rule()).filter(|rule| !rule.is_life()).map_or(kind.into(), |rule| rule.label());
        let facts = [kind, pattern.bounds().unwrap_or_default().size().to_string(), credit.into()];
        Self {
            preview: (pattern.cells.strips().len() <= MAX_PREVIEW_STRIPS)
                .then(|| {
                    Universe::from_pattern(pattern)
                        .and_then(|world| Preview::new(world, repeating_size, now))
                        .ok()
                })
                .flatten(),
            facts: facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · "),
            ..Self::text(pattern.comments().next().unwrap_or_default())
        }
    }
}

pub(super) struct Preview {
    pub world: Universe,
    /// The cells to show.
    pub area: Rect,
    pub(super) next_step: Option<Instant>,
    start: Snapshot,
    repeats: bool,
}

impl Preview {
    /// `repeating_size` is the room that a pattern needs, if it repeats.
    fn new(world: Universe, repeating_size: Option<Size>, now: Instant) -> Result<Self> {
        let (start, cells) = (world.snapshot()?, world.bounds().unwrap_or_default());
        let area = match (world.size(), repeating_size) {
            // A few cells in a wide world would be specks.
            (Some(size), _) => cells
                .union(cells.centred(MIN_AREA))
                .intersection(Rect::of_size(size))
                .unwrap_or(Rect::of_size(size)),
            (None, Some(size)) => cells.centred(size).padded(1),
            (None, None) => cells.union(cells.centred(MIN_AREA)),
        };
        let next_step = (start.restore_work() <= MAX_RESTORE_WORK).then_some(now + 3 * STEP_INTERVAL);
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
        self.next_step = stepped.ok().map(|()| now + STEP_INTERVAL);
        // The area goes along with a spaceship.
        if let Some(cells) = self.world.bounds().filter(|_| self.repeats) {
            let along = |start: i64, length: i64, first: i64, end: i64| start.max(end - length).min(first);
            self.area.x = along(self.area.x, self.area.width, cells.x, cells.right());
            self.area.y = along(self.area.y, self.area.height, cells.y, cells.bottom());
        }
        true
    }
}
