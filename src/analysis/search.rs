//! Runs a copy of a world until its fate is certain, a little at a time.

use super::checkpoint::Checkpoint;
use super::limits::check_population;
use super::series::Series;
use super::settling::{self, GrowthWatch, Settled};
use super::verdict::{Fate, Motion, Verdict};
use crate::engine::{Snapshot, Universe, Work};
use crate::error::Result;
use crate::topology::Topology;

/// The population is reviewed each time that the run has grown by a sixteenth, and at least this far apart.
const MIN_REVIEW_GAP: u64 = 32;
/// On a torus no bounding box tells how far a spaceship has moved, so shifts are tried one by one. These limit
/// that for each checkpoint: while any repeat is looked for, and once the world is known to repeat.
const MAX_SHIFTS_WHILE_WATCHING: i64 = 100_000;
const MAX_SHIFTS_WHILE_MEASURING: i64 = 8_000_000;
/// A world that takes more than this to scan has outgrown the cache, and going over all of it in each generation
/// is about three times as slow.
const CACHED_SCAN: Work = Work::units(4096);
/// The bookkeeping for one generation of a search.
const STEP_OVERHEAD: Work = Work::units(8);

#[allow(clippy::large_enum_variant, reason = "a search has only one")]
enum Stage {
    /// Looking for anything. The near checkpoint finds a short period soon, and the far one any period in the end.
    Watching {
        near: Checkpoint,
        far: Checkpoint,
        next_review: u64,
        growth: GrowthWatch,
    },
    /// The world repeats after `multiple` generations. Looking for the least period.
    Measuring {
        checkpoint: Checkpoint,
        multiple: u64,
    },
    /// Replaying from the start up to `earliest`, before which the population rules a cycle out.
    Replaying {
        motion: Motion,
        earliest: u64,
    },
    /// Stepping the world and a copy that is one period ahead, until they agree.
    FindingStart {
        motion: Motion,
        ahead: Universe,
    },
    Done(Verdict),
}

pub(crate) struct Search {
    start: Snapshot,
    world: Universe,
    series: Series,
    stage: Stage,
    /// The last generation that has been watched.
    reached: u64,
}

impl Search {
    pub fn new(start: Snapshot) -> Result<Self> {
        let (mut world, first) = (start.restore_canonical()?, start.generation());
        check_population(&world)?;
        // One generation at a time, waking other threads costs more than they save.
        world.set_threads(1);
        let (mut series, population) = (Series::starting_at(first), world.population());
        series.push(population);
        let checkpoint = || Checkpoint::new(&world, population, MAX_SHIFTS_WHILE_WATCHING);
        let stage = match population {
            0 if !world.rule().fills_empty_space() => {
                Stage::Done(Verdict::new(Fate::Extinct, first, Motion::in_place(1), 0))
            }
            _ => Stage::Watching {
                near: checkpoint()?,
                far: checkpoint()?,
                next_review: first + MIN_REVIEW_GAP,
                growth: GrowthWatch::default(),
            },
        };
        Ok(Self { start, world, series, stage, reached: first })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        if let Stage::Done(verdict) = self.stage { Some(verdict) } else { None }
    }

    /// The search's own world, at or after the verdict's generation once there is one.
    pub fn world(&self) -> &Universe {
        &self.world
    }

    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// Whether there is more to do without watching past the generation `limit`.
    pub fn can_advance(&self, limit: u64) -> bool {
        match self.stage {
            Stage::Watching { .. } => self.reached < limit,
            Stage::Done(_) => false,
            _ => true,
        }
    }

    /// Goes on for about so much work, and returns how much it was.
    pub fn advance(&mut self, work: Work, limit: u64) -> Result<Work> {
        let mut done = Work::ZERO;
        while done < work && self.can_advance(limit) {
            let before = self.world.work();
            if let Some(next) = self.take_step(work - done, limit)? {
                self.stage = next;
            }
            let passes = if matches!(self.stage, Stage::FindingStart { .. }) { 4 } else { 1 };
            let scan = self.world.scan_work();
            let slowness = if scan > CACHED_SCAN { 3 } else { 1 };
            done += (self.world.work() - before + scan) * passes * slowness + STEP_OVERHEAD;
        }
        Ok(done)
    }

    /// Returns the next stage, if this one is over.
    fn take_step(&mut self, work: Work, limit: u64) -> Result<Option<Stage>> {
        let world = &mut self.world;
        Ok(match &mut self.stage {
            Stage::Watching { .. } => return self.watch(limit),
            Stage::Measuring { checkpoint, multiple } => {
                world.step(1)?;
                let population = world.population();
                self.series.push(population);
                let is_divisor = multiple.is_multiple_of(world.generation() - checkpoint.generation());
                match is_divisor.then(|| checkpoint.repeat(world, population)).flatten() {
                    Some(motion) => Some(self.replay(motion)?),
                    None => None,
                }
            }
            &mut Stage::Replaying { motion, earliest } => {
                world.step_within(earliest - world.generation(), work)?;
                let ahead = (world.generation() == earliest).then(|| world.try_clone()).transpose()?;
                ahead.map(|ahead| Stage::FindingStart { motion, ahead })
            }
            Stage::FindingStart { motion, ahead } => {
                let (lead, population) = (ahead.generation() - world.generation(), world.population());
                if lead < motion.period {
                    ahead.step_within(motion.period - lead, work)?;
                } else if population == ahead.population() && ahead.repeats(&world.snapshot()?, motion.shift)
                {
                    return Ok(Some(Stage::Done(Verdict::new(
                        motion.fate(),
                        world.generation(),
                        *motion,
                        population,
                    ))));
                } else {
                    world.step(1)?;
                    ahead.step(1)?;
                }
                None
            }
            Stage::Done(_) => None,
        })
    }

    fn watch(&mut self, limit: u64) -> Result<Option<Stage>> {
        let (Stage::Watching { near, far, next_review, growth }, world) = (&mut self.stage, &mut self.world)
        else {
            return Ok(None);
        };
        world.step(1)?;
        let (now, population) = (world.generation(), world.population());
        self.series.push(population);
        self.reached = now;
        let measure = |multiple| {
            Ok(Some(Stage::Measuring {
                checkpoint: Checkpoint::new(world, population, MAX_SHIFTS_WHILE_MEASURING)?,
                multiple,
            }))
        };
        if population == 0 && !world.rule().fills_empty_space() {
            return Ok(Some(Stage::Done(Verdict::new(Fate::Extinct, now, Motion::in_place(1), 0))));
        }
        if let Some(motion) = near.repeat(world, population).or_else(|| far.repeat(world, population)) {
            return measure(motion.period);
        }
        if now < *next_review && now != limit {
            return Ok(None);
        }
        let elapsed = now - self.start.generation();
        *next_review = now + MIN_REVIEW_GAP.max(elapsed / 16);
        *near = Checkpoint::new(world, population, MAX_SHIFTS_WHILE_WATCHING)?;
        if 2 * (now - far.generation()) > elapsed {
            *far = Checkpoint::new(world, population, MAX_SHIFTS_WHILE_WATCHING)?;
        }
        // Ash and growth are told by how objects of Life-like rules behave in empty space.
        if world.topology() != Topology::OPEN
            || world.rule().life_like().is_none()
            || world.rule().has_marks()
        {
            return Ok(None);
        }
        let trend = self.series.trend();
        match trend
            .filter(|trend| trend.gain == 0)
            .map_or(Ok(Settled::Not), |trend| settling::as_ash(world, &self.series, trend))?
        {
            Settled::Ash(verdict) => Ok(Some(Stage::Done(verdict))),
            Settled::AsOne(multiple) if multiple <= limit.saturating_sub(self.start.generation()) => {
                measure(multiple)
            }
            _ => Ok(growth.look(world, &self.series, trend)?.map(Stage::Done)),
        }
    }

    fn replay(&mut self, motion: Motion) -> Result<Stage> {
        let repeats = |generation, population| {
            self.series.at(generation + motion.period).is_none_or(|later| later == population)
        };
        let earliest = self.series.since(repeats).unwrap_or(self.start.generation());
        self.world = self.start.restore_canonical()?;
        Ok(Stage::Replaying { motion, earliest })
    }
}
