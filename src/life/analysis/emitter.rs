//! Guns, puffers and rakes: what makes a pattern grow, with its own period, and what it puts out.
//!
//! The *core* is where cells belong to no repeating object. It has its period when all that is round it recurs, perhaps
//! moved. What the whole world has gained by then is its output.

use std::collections::BTreeMap;
use std::fmt;

use super::census::{CensusEntry, strict_objects};
use super::clusters::{Horizon, REACH, separate};
use super::flood::Flood;
use super::object::{Classifier, Placed};
use super::verdict::{Fate, Motion, Verdict};
use crate::cancellation::Cancellation;
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::sort::sort_by_key;
use crate::text::counted;
use crate::topology::Topology;

/// How far round the core the world must recur.
const MARGIN: i64 = 24;
/// The generations that the output is given to get beyond the margin, in turn. Each is also the longest period that
/// is then looked for, unless the population has a longer one.
const WARM_UPS: [u64; 3] = [256, 1024, 4096];
const MAX_PERIOD: u64 = 40_000;
const MAX_POPULATION: u128 = 200_000;
const HORIZON: Horizon = Horizon { max_period: 64, whole: None };
/// How many periods in a row must look the same and give the same.
const CONFIRMATIONS: usize = 3;
/// In some phases every cell looks like part of an object. So many other phases are then tried, so far apart.
const PHASES_TO_TRY: usize = 16;
const BETWEEN_PHASES: u64 = 14;
/// After so many recurrences that did not last, the search gives up.
const MAX_FAILURES: usize = 16;

/// What an [`Emitter`] is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmitterKind {
    /// It stays where it is.
    Gun,
    /// It moves, and leaves something that does not.
    Puffer,
    /// It moves, and puts out nothing but spaceships.
    Rake,
}

impl fmt::Display for EmitterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
        })
    }
}

/// The one thing that makes a pattern grow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    /// Whether it is a gun, a puffer or a rake.
    pub kind: EmitterKind,
    /// Its own period, which need not be that of the population, and how far it moves in that time.
    pub motion: Motion,
    /// Each kind of object that it puts out, with how many in a period, the commonest first.
    pub output: Vec<(CensusEntry, u64)>,
}

/// How many objects there are of each code and heading.
type Counts = BTreeMap<(String, i64, i64), (CensusEntry, u64)>;

/// Looks at one world at several times.
struct Observer<'a> {
    classifier: Classifier,
    cancellation: &'a Cancellation,
}

impl Emitter {
    /// The emitter of a `world` that has this `verdict`; `None` unless it grows through exactly one, on open edges and
    /// under a Life-like rule with two states.
    ///
    /// # Errors
    /// If memory is short, or it is cancelled.
    pub fn of(world: &Universe, verdict: Verdict, cancellation: &Cancellation) -> Result<Option<Self>> {
        let suits = world.topology() == Topology::OPEN && world.rule().is_two_state_life_like();
        if verdict.fate != Fate::Grows
            || !suits
            || world.has_boundaries()
            || world.population() > MAX_POPULATION
        {
            return Ok(None);
        }
        let mut world = world.without_marks()?;
        world.step_cancellable(verdict.since.saturating_sub(world.generation()), cancellation)?;
        for warm_up in WARM_UPS {
            world.step_cancellable(warm_up, cancellation)?;
            if world.population() > MAX_POPULATION {
                break;
            }
            let mut observer = Observer { classifier: Classifier::new(&world)?, cancellation };
            let core = observer.core_of(&mut world)?;
            let Some(window) = core.bounds().map(|bounds| bounds.padded(MARGIN)) else { continue };
            let max_period = warm_up.max(8 * verdict.motion.period).min(MAX_PERIOD);
            if let Some(emitter) = observer.first_recurrence(&world, &core, window, max_period)? {
                let is_one = observer.count_sources(&world, &core, window, emitter.motion)? <= 1;
                return Ok(is_one.then_some(emitter));
            }
        }
        Ok(None)
    }

    /// What it does in words, such as "fires 1 glider south-east every 30 generations".
    pub fn behaviour(&self) -> String {
        let part = |(entry, count): &(CensusEntry, u64)| {
            let unnamed = if entry.motion.moves() {
                format!("{} spaceship", entry.motion.speed())
            } else {
                entry.apgcode().into()
            };
            let objects = counted(*count, entry.name().unwrap_or(&unnamed));
            if *count == 1 && entry.motion.moves() {
                format!("{objects} {}", entry.motion.direction())
            } else {
                objects
            }
        };
        let mut parts: Vec<_> = self.output.iter().map(part).collect();
        let last = parts.pop().unwrap_or_default();
        let output = if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) };
        let period = counted(self.motion.period, "generation");
        let course = || format!("travels {} at {}", self.motion.direction(), self.motion.speed());
        match self.kind {
            EmitterKind::Gun => format!("fires {output} every {period}"),
            EmitterKind::Puffer => format!("{}, and every {period} leaves {output}", course()),
            EmitterKind::Rake => format!("{}, and every {period} fires {output}", course()),
        }
    }

    fn new(motion: Motion, gained: Counts) -> Self {
        let mut output: Vec<(CensusEntry, u64)> = Vec::new();
        for (entry, count) in gained.into_values() {
            match output.last_mut() {
                Some((last, sum)) if last.apgcode() == entry.apgcode() => *sum += count,
                _ => output.push((entry, count)),
            }
        }
        sort_by_key(&mut output, |(_, count)| std::cmp::Reverse(*count));
        let kind = if !motion.moves() {
            EmitterKind::Gun
        } else if output.iter().all(|(entry, _)| entry.motion.moves()) {
            EmitterKind::Rake
        } else {
            EmitterKind::Puffer
        };
        Self { kind, motion, output }
    }
}

impl Observer<'_> {
    fn objects_of(&mut self, world: &Universe) -> Result<Vec<Placed>> {
        // A classifier keeps to the generations that are odd or even as its own.
        if world.rule().alternates() {
            self.classifier = Classifier::new(world)?;
        }
        Ok(separate(world, None, HORIZON, &mut self.classifier, self.cancellation)?.repeating)
    }

    /// The cells that belong to no object. If there are none just now, the world is stepped on a little.
    fn core_of(&mut self, world: &mut Universe) -> Result<Cells> {
        for _ in 0..PHASES_TO_TRY {
            let mut settled = Vec::new();
            for object in self.objects_of(world)? {
                settled.extend(object.cells_after(0).points());
            }
            let core = world.cells().without(&settled.into_iter().collect());
            if !core.is_empty() {
                return Ok(core);
            }
            world.step(BETWEEN_PHASES)?;
        }
        Ok(Cells::default())
    }

    fn counts_of(&mut self, world: &Universe) -> Result<Counts> {
        let mut counts = Counts::new();
        let mut entries = std::collections::HashMap::new();
        let clusters = self.objects_of(world)?;
        for placed in &strict_objects(&clusters, &mut self.classifier, self.cancellation)? {
            let entry = entries
                .entry(std::sync::Arc::as_ptr(&placed.object))
                .or_insert_with(|| CensusEntry::new(&placed.object, &self.classifier));
            let key = (entry.apgcode().to_string(), entry.motion.shift.x, entry.motion.shift.y);
            counts.entry(key).or_insert_with(|| (entry.clone(), 0)).1 += 1;
        }
        Ok(counts)
    }

    fn first_recurrence(
        &mut self,
        start: &Universe,
        core: &Cells,
        window: Rect,
        max_period: u64,
    ) -> Result<Option<Emitter>> {
        let picture = start.cells_in(window);
        let probes: Vec<_> = core.points().collect();
        let mut world = start.try_clone()?;
        let mut failures = 0;
        for period in 1..=max_period {
            self.cancellation.check()?;
            world.step(1)?;
            if start.rule().alternates() && period % 2 == 1 {
                continue;
            }
            // Only a gun is looked for among the longest periods, where the places to try would be too many.
            let reach = if period <= WARM_UPS[2] { period as i64 } else { 0 };
            for cell in world.cells_in(Rect::at(probes[0]).padded(reach)).points() {
                let shift = cell - probes[0];
                if !probes.iter().all(|&probe| world.get(probe + shift) != 0)
                    || !shows(&world, &picture, window, shift)
                {
                    continue;
                }
                let motion = Motion { period, shift };
                if let Some(gained) = self.steady_gain(start, &picture, window, motion)? {
                    return Ok(Some(Emitter::new(motion, gained)));
                }
                failures += 1;
                if failures > MAX_FAILURES {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    /// What the world gains in each period, if the window keeps recurring and the gain is always the same.
    fn steady_gain(
        &mut self,
        start: &Universe,
        picture: &Cells,
        window: Rect,
        motion: Motion,
    ) -> Result<Option<Counts>> {
        let mut world = start.try_clone()?;
        let mut before = self.counts_of(&world)?;
        let mut steady: Option<Counts> = None;
        for lap in 1..=CONFIRMATIONS as i64 {
            world.step_cancellable(motion.period, self.cancellation)?;
            if !shows(&world, picture, window, motion.shift * lap) {
                return Ok(None);
            }
            let after = self.counts_of(&world)?;
            let mut gained = after.clone();
            gained.retain(|key, (_, count)| {
                *count = count.saturating_sub(before.get(key).map_or(0, |(_, earlier)| *earlier));
                *count > 0
            });
            let figures = |counts: &Counts| {
                counts.iter().map(|(key, (_, count))| (key.clone(), *count)).collect::<Vec<_>>()
            };
            if gained.is_empty() || steady.is_some_and(|steady| figures(&steady) != figures(&gained)) {
                return Ok(None);
            }
            steady = Some(gained);
            before = after;
        }
        Ok(steady)
    }

    /// How many parts of the `core` never touch each other, and would grow alone.
    fn count_sources(&self, start: &Universe, core: &Cells, window: Rect, motion: Motion) -> Result<usize> {
        let area = window.union(window.moved(motion.shift));
        let mut world = start.try_clone()?;
        let mut swept = Cells::default();
        for _ in 0..motion.period {
            swept = swept.union(&world.cells_in(area));
            world.step(1)?;
        }
        let paths = self.classifier.alone(&swept)?;
        let mut flood = Flood::over(&paths);
        let mut parts = Vec::new();
        for seed in core.points() {
            if flood.is_unvisited(seed) {
                parts.extend(flood.cluster(start, seed, REACH, self.cancellation)?);
            }
        }
        if parts.len() <= 1 {
            return Ok(parts.len());
        }
        let mut sources = 0;
        for part in parts {
            if start.holding_only(&part)?.verdict_of_growth()?.is_some() {
                sources += 1;
            }
        }
        Ok(sources)
    }
}

/// Whether `world` has the `picture` of `window`, moved by `shift`.
fn shows(world: &Universe, picture: &Cells, window: Rect, shift: Point) -> bool {
    world.cells_in(window.moved(shift)) == picture.moved(shift)
}
