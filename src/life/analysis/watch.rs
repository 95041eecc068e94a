//! The first stage of a search: steps a world, and looks out for any sign of its fate.

use super::checkpoint::Checkpoint;
use super::growth::{GrowthProof, ProofStatus};
use super::limits::checked_population;
use super::series::{Series, Trend};
use super::settling::{self, Ash, Settled};
use super::verdict::{Fate, Motion, Verdict};
use crate::engine::{PopulationCounter, STRIDE, Snapshot, Universe, Work};
use crate::error::Result;
use crate::topology::Topology;

/// The population is reviewed each time that the run has grown by a sixteenth, and at least this far apart.
const MIN_REVIEW_GAP: u64 = 32;
/// On a torus no bounding box tells how far a spaceship has moved, so up to this many shifts are tried one by one.
const MAX_SHIFTS: i64 = 100_000;
/// With less room than this in its box for each live cell, a world is quicker to count as it is than to copy.
const MIN_AREA_PER_CELL_FOR_COUNTER: i64 = 64 * 64;
/// A world that takes more than this to scan has outgrown the cache, and going over all of it in each generation
/// is about three times as slow.
const CACHED_SCAN: Work = Work::units(4096);
/// The bookkeeping for one generation of a search.
const STEP_OVERHEAD: Work = Work::units(8);

/// What a watch has found.
pub(super) enum Sign {
    /// The whole world repeats after so many generations, or a divisor of them.
    Repeats(u64),
    /// The world is ash. The snapshot is from before it settled, if the watch still has one.
    Ash(Ash, Option<Box<Snapshot>>),
    Verdict(Verdict),
}

enum Mode {
    /// Comparing each generation with the checkpoints.
    Comparing,
    /// Only counting each generation, because a world that is spreading cannot repeat. The world itself is left behind
    /// until the next review.
    Counting(Box<PopulationCounter>),
    Proving(Box<GrowthProof>, Trend),
}

pub(super) struct Watch {
    first_generation: u64,
    mode: Mode,
    /// The near checkpoint finds a short period soon, and the far one any period in the end.
    near: Checkpoint,
    far: Checkpoint,
    next_review: u64,
    /// The largest sum of the width and the height of the world's box, at any review.
    widest_span: i64,
    /// After a proof that failed, the next waits for so much watching, so that proofs cannot take all the time.
    work_until_proof: Work,
}

/// Works on the next generation for about `budget`. Returns what that costs, with a look at all of the result, and
/// whether the generation is finished.
pub(super) fn step_and_scan(world: &mut Universe, budget: Work) -> Result<(Work, bool)> {
    let before = world.generation();
    let stepping = world.step_within(1, budget)?;
    let scan = world.scan_work();
    let slowness = if scan > CACHED_SCAN { 3 } else { 1 };
    Ok(((stepping + scan) * slowness + STEP_OVERHEAD, world.generation() > before))
}

fn span_of(world: &Universe) -> i64 {
    let bounds = world.bounds().unwrap_or_default();
    bounds.width + bounds.height
}

impl Watch {
    pub fn new(world: &Universe, population: u64) -> Result<Self> {
        Ok(Self {
            first_generation: world.generation(),
            mode: Mode::Comparing,
            near: Checkpoint::new(world, population, MAX_SHIFTS)?,
            far: Checkpoint::new(world, population, MAX_SHIFTS)?,
            next_review: world.generation() + MIN_REVIEW_GAP,
            widest_span: span_of(world),
            work_until_proof: Work::ZERO,
        })
    }

    /// Whether it has something to finish, even if it may not go on to a later generation.
    pub fn is_busy(&self) -> bool {
        !matches!(self.mode, Mode::Comparing)
    }

    /// Drops any proof, and brings `world` up to the last generation that was counted.
    pub fn stop(&mut self, world: &mut Universe) -> Result<()> {
        if let Mode::Counting(counter) = &self.mode {
            *world = counter.to_world()?;
        }
        self.mode = Mode::Comparing;
        Ok(())
    }

    /// Takes one small step, but none past the generation `limit`. Returns its work, and anything that it found.
    pub fn advance(
        &mut self,
        world: &mut Universe,
        series: &mut Series,
        budget: Work,
        limit: u64,
    ) -> Result<(Work, Option<Sign>)> {
        let work = match &mut self.mode {
            Mode::Comparing => {
                let (work, has_stepped) = step_and_scan(world, budget)?;
                if !has_stepped {
                    return Ok((work, None));
                }
                series.push(checked_population(world));
                work
            }
            Mode::Counting(counter) => {
                let generation = counter.generation();
                if generation < self.next_review && generation + STRIDE as u64 <= limit {
                    let work = counter.next_work();
                    for population in counter.step() {
                        series.push(population);
                    }
                    self.work_until_proof = self.work_until_proof - work;
                    return Ok((work, None));
                }
                self.stop(world)?;
                // Each cell has been copied to the counter and back.
                STEP_OVERHEAD + Work::units(2 * series.last())
            }
            Mode::Proving(..) => return self.prove(world, series, budget, limit),
        };
        self.work_until_proof = self.work_until_proof - work;
        Ok((work, self.look(world, series, limit)?))
    }

    /// Looks for extinction and for a repeat, and reviews the population when that is due. `world` is the last
    /// generation of `series`.
    fn look(&mut self, world: &Universe, series: &Series, limit: u64) -> Result<Option<Sign>> {
        let population = series.last();
        if population == 0 && !world.rule().fills_empty_space() {
            let since = series.since(|_, population| population == 0).unwrap_or(world.generation());
            return Ok(Some(Sign::Verdict(Verdict::new(Fate::Extinct, since, Motion::in_place(1), 0))));
        }
        for checkpoint in [&mut self.near, &mut self.far] {
            if let Some(motion) = checkpoint.repeat(world, population) {
                return Ok(Some(Sign::Repeats(motion.period)));
            }
        }
        if world.generation() < self.next_review && world.generation() != limit {
            return Ok(None);
        }
        let sign = self.review(world, series, limit)?;

        let elapsed = world.generation() - self.first_generation;
        self.next_review = world.generation() + MIN_REVIEW_GAP.max(elapsed / 16);
        self.near = Checkpoint::new(world, population, MAX_SHIFTS)?;
        if 2 * (world.generation() - self.far.generation()) > elapsed {
            self.far = Checkpoint::new(world, population, MAX_SHIFTS)?;
        }
        Ok(sign)
    }

    /// Looks for ash and for growth, and chooses the mode until the next review.
    fn review(&mut self, world: &Universe, series: &Series, limit: u64) -> Result<Option<Sign>> {
        if !can_have_ash_or_growth(world) {
            return Ok(None);
        }
        match series.trend() {
            Some(trend) if trend.gain == 0 => match settling::as_ash(world, series, trend)? {
                Settled::Ash(ash) => {
                    let checkpoints = [&self.near, &self.far];
                    let before = checkpoints.into_iter().find(|own| own.generation() <= ash.population_since);
                    let snapshot = before.map(|checkpoint| Box::new(checkpoint.snapshot().clone()));
                    return Ok(Some(Sign::Ash(ash, snapshot)));
                }
                Settled::AsOne(multiple) if multiple <= limit.saturating_sub(self.first_generation) => {
                    return Ok(Some(Sign::Repeats(multiple)));
                }
                Settled::AsOne(_) | Settled::Not => {}
            },
            Some(trend) if trend.gain > 0 => {
                if self.work_until_proof == Work::ZERO || world.generation() == limit {
                    let proof = GrowthProof::new(world.snapshot()?, trend.period);
                    self.mode = Mode::Proving(Box::new(proof), trend);
                    return Ok(None);
                }
            }
            Some(_) | None => {}
        }
        self.count_if_spreading(world, limit)?;
        Ok(None)
    }

    fn count_if_spreading(&mut self, world: &Universe, limit: u64) -> Result<()> {
        let span = span_of(world);
        let area = world.bounds().unwrap_or_default().size().area();
        let is_sparse = area / MIN_AREA_PER_CELL_FOR_COUNTER >= checked_population(world) as i64;
        if span > self.widest_span
            && is_sparse
            && world.generation().saturating_add(STRIDE as u64) <= limit
            && let Some(counter) = PopulationCounter::of(world)?
        {
            self.mode = Mode::Counting(Box::new(counter));
        }
        self.widest_span = self.widest_span.max(span);
        Ok(())
    }

    fn prove(
        &mut self,
        world: &Universe,
        series: &Series,
        budget: Work,
        limit: u64,
    ) -> Result<(Work, Option<Sign>)> {
        let Mode::Proving(proof, trend) = &mut self.mode else { return Ok((Work::ZERO, None)) };
        let before = proof.work();
        let status = proof.advance(budget)?;
        let work = proof.work() - before + STEP_OVERHEAD;
        // The gain can differ between the phases of a period, and the proof samples only the present one.
        let a_period_ago = series.at(world.generation() - trend.period).unwrap_or_default();
        let gain = series.last().saturating_sub(a_period_ago);
        match status {
            ProofStatus::Running => Ok((work, None)),
            ProofStatus::Proved(growth) if growth.keeps_gaining(gain, trend.period) => {
                let population = series.at(trend.since).unwrap_or(series.last());
                let verdict =
                    Verdict::new(Fate::Grows, trend.since, Motion::in_place(trend.period), population);
                Ok((work, Some(Sign::Verdict(Verdict { gain: trend.gain as u64, ..verdict }))))
            }
            ProofStatus::Proved(_) | ProofStatus::Failed => {
                self.work_until_proof = proof.work();
                self.mode = Mode::Comparing;
                self.count_if_spreading(world, limit)?;
                Ok((work, None))
            }
        }
    }
}

/// Ash and growth are told by how objects of Life-like rules behave in empty space.
fn can_have_ash_or_growth(world: &Universe) -> bool {
    world.topology() == Topology::OPEN && world.rule().life_like().is_some() && !world.rule().has_marks()
}
