//! The two fates of the open plane that are not plain repeats: ash, and steady growth.

use super::cancellation::Cancellation;
use super::census::strict_objects;
use super::clusters::{Clusters, Horizon, separate};
use super::meeting::first_meetings;
use super::object::{Classifier, Placed};
use super::series::{Series, Trend};
use super::verdict::{Fate, Motion, Verdict, lcm};
use crate::engine::Universe;
use crate::error::Result;

/// Growth must last so many generations for each cell of the pattern's extent: time for what it emits to
/// cross it twice at c/4.
const GENERATIONS_PER_CELL: u64 = 8;

pub(super) enum Settled {
    Not,
    /// Everything has the same velocity, so the whole repeats after so many generations or a divisor of them.
    AsOne(u64),
    Ash(Verdict),
}

fn clusters_of(world: &Universe, max_period: u64, classifier: &mut Classifier) -> Result<Clusters> {
    separate(world, None, Horizon { max_period, whole: None }, classifier, &Cancellation::never())
}

/// Whether `world`, whose population has been repeating, is made of objects that will never meet.
pub(super) fn as_ash(world: &Universe, series: &Series, trend: Trend) -> Result<Settled> {
    let mut classifier = Classifier::new(world)?;
    let Clusters { repeating, is_settled } = clusters_of(world, (4 * trend.period).max(64), &mut classifier)?;
    if !is_settled || first_meetings(&repeating).next().is_some() {
        return Ok(Settled::Not);
    }
    let motions = || repeating.iter().map(|placed| placed.object.motion);
    if motions().zip(motions().skip(1)).all(|(a, b)| a.has_same_velocity(b)) {
        return Ok(Settled::AsOne(motions().map(|motion| motion.period).fold(1, lcm)));
    }
    let cycles = population_cycles(&repeating);
    let predicted = |generation: u64| {
        let ago = world.generation() - generation;
        cycles.iter().map(|cycle| cycle[(cycle.len() - ago as usize % cycle.len()) % cycle.len()]).sum()
    };
    let Some(since) = series.since(|generation, population| population == predicted(generation)) else {
        return Ok(Settled::Not);
    };
    let objects = strict_objects(&repeating, &mut classifier, &Cancellation::never())?;
    let ships = objects.iter().filter(|placed| placed.object.motion.moves()).count() as u64;
    let period = motions().filter(|motion| !motion.moves()).map(|motion| motion.period).fold(1, lcm);
    Ok(Settled::Ash(Verdict {
        ships,
        ..Verdict::new(Fate::Ash, since, Motion::in_place(period), predicted(since))
    }))
}

/// For each period that occurs, the cells of all such objects in each phase.
fn population_cycles(objects: &[Placed]) -> Vec<Vec<u64>> {
    let mut cycles: Vec<Vec<u64>> = Vec::new();
    for phases in objects.iter().map(|placed| &placed.object.phases) {
        match cycles.iter_mut().find(|cycle| cycle.len() == phases.len()) {
            Some(cycle) => cycle.iter_mut().zip(phases).for_each(|(sum, phase)| *sum += phase.population()),
            None => cycles.push(phases.iter().map(|phase| phase.population()).collect()),
        }
    }
    cycles
}

/// Holds back the verdict of growth until nothing that can be foreseen could still stop it.
#[derive(Default)]
pub(super) struct GrowthWatch {
    /// The generation and the longer side of the pattern's box, at each look.
    extents: Vec<(u64, u64)>,
    /// The trend on trial, and the generation that it has to reach.
    trial: Option<(Trend, u64)>,
}

impl GrowthWatch {
    pub fn look(
        &mut self,
        world: &Universe,
        series: &Series,
        trend: Option<Trend>,
    ) -> Result<Option<Verdict>> {
        let (now, bounds) = (world.generation(), world.bounds().unwrap_or_default());
        self.extents.push((now, bounds.width.max(bounds.height) as u64));
        let Some(trend) = trend.filter(|trend| trend.gain > 0) else { return Ok(None) };
        let extent = self
            .extents
            .iter()
            .find(|&&(generation, _)| generation >= trend.since)
            .map_or(0, |&(_, extent)| extent);
        if now - trend.since < GENERATIONS_PER_CELL.saturating_mul(extent).saturating_add(4 * trend.period) {
            return Ok(None);
        }
        let end = match self.trial {
            Some((tried, end)) if tried == trend => end,
            _ => {
                let clusters = clusters_of(world, 16, &mut Classifier::new(world)?)?;
                let last_meeting = first_meetings(&clusters.repeating).max();
                last_meeting
                    .map_or(now, |wait| now.saturating_add(wait).saturating_add(2 * trend.period + 64))
            }
        };
        self.trial = Some((trend, end));
        let verdict = |population| Verdict {
            gain: trend.gain as u64,
            ..Verdict::new(Fate::Grows, trend.since, Motion::in_place(trend.period), population)
        };
        Ok(series.at(trend.since).filter(|_| now >= end).map(verdict))
    }
}
