//! What a pattern is or becomes, and what it is made of.

mod activity;
mod ash;
mod census;
mod checkpoint;
mod clusters;
mod emitter;
mod flood;
mod growth;
mod gun;
#[cfg(test)]
mod identification_tests;
mod identify;
mod limits;
mod meeting;
mod names;
mod object;
mod outcome;
mod periods;
mod placements;
mod reaction;
mod rewinding;
mod rule_range;
mod search;
mod series;
mod settling;
mod stats;
mod strict;
#[cfg(test)]
mod tests;
mod verdict;
mod watch;
mod words;

pub use activity::{has_settled, turnover};
pub use ash::Apgcode;
pub(crate) use ash::AshCounter;
pub use census::{Census, CensusEntry};
pub use emitter::{Emitter, EmitterKind};
pub use gun::Gun;
pub use identify::{Identification, identify};
pub use names::name_of;
use object::Classifier;
pub use outcome::{Budget, Growth, Outcome};
pub use periods::cells_by_period;
pub use placements::{Finding, Placement, TrialProgress, try_placements};
pub use rule_range::RuleRange;
pub use search::Search;
pub use series::Trend;
pub(crate) use series::repeating_gains;
pub use stats::Stats;
pub use verdict::{Fate, Motion, Verdict, lcm};

use std::ops::ControlFlow;

use crate::cancellation::Cancellation;
use crate::engine::{Universe, Work};
use crate::error::{Error, Result};
use crate::geometry::Point;

/// The most generations that a search runs when the caller gives no bound.
pub const DEFAULT_GENERATIONS: u64 = 250_000;
/// The most work that a search does when the caller gives no bound: some ten seconds.
const DEFAULT_WORK: Work = Work::units(500_000_000);
/// A short search takes a few milliseconds.
const SHORT_SEARCH_WORK: Work = Work::units(300_000);
const SHORT_SEARCH_GENERATIONS: u64 = 4096;
/// With more cells than this, a short search could not get far.
const MAX_SHORT_SEARCH_POPULATION: u128 = 1 << 20;
/// A search that uses all its work reports at least so many times.
const MIN_REPORTS: u64 = 32;
const MAX_WORK_PER_REPORT: Work = Work::units(1_000_000);
/// The longest period of a whole pattern that gets an apgcode.
const MAX_CODED_PERIOD: u64 = 4096;
/// The largest box, in cells, of a whole pattern that gets an apgcode.
const MAX_CODED_AREA: i64 = 512 * 512;

/// What [`Universe::analyze`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The fate with its numbers; `None` if the fate is unknown.
    pub verdict: Option<Verdict>,
    /// The last generation that was looked at.
    pub reached: u64,
    last_population: u64,
    /// Without a verdict: how the population has been rising, if it has been doing so steadily.
    pub growth_so_far: Option<Trend>,
    apgcode: Option<String>,
    /// The objects that remain, with their places.
    pub census: Census,
}

impl Analysis {
    /// What the pattern is or becomes.
    pub fn fate(&self) -> Fate {
        self.verdict.map_or(Fate::Unknown, |verdict| verdict.fate)
    }

    /// The first generation of its [fate](Self::fate); for ash, the first from which every object is periodic.
    pub fn since(&self) -> Option<u64> {
        Some(self.verdict?.since)
    }

    /// The period of the repeat or the growth. For ash it is that of the objects that stay behind.
    pub fn period(&self) -> Option<u64> {
        self.verdict.filter(|verdict| verdict.fate != Fate::Extinct).map(|verdict| verdict.motion.period)
    }

    /// How far a spaceship moves in one period; otherwise 0,0.
    pub fn displacement(&self) -> Point {
        self.verdict.map_or(Point::ORIGIN, |verdict| verdict.motion.shift)
    }

    /// The population at [`Self::since`], or where the search ended if the fate is unknown.
    pub fn population(&self) -> u64 {
        self.verdict.map_or(self.last_population, |verdict| verdict.population)
    }

    /// The cells gained in each period, if the pattern grows.
    pub fn gain(&self) -> Option<u64> {
        self.verdict.filter(|verdict| verdict.fate == Fate::Grows).map(|verdict| verdict.gain)
    }

    /// Catagolue's code for the whole pattern, if it repeats as a whole under a two-state rule.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The objects that remain for ever, the commonest first. Empty unless the rule is Life-like with two states.
    pub fn census(&self) -> &[CensusEntry] {
        &self.census.entries
    }
}

impl Universe {
    /// Finds out what this world is or becomes, by running a copy for at most so many `generations`.
    /// `None` stands for a bound that takes seconds at most.
    ///
    /// # Errors
    /// If memory is short, or the world has open edges and many millions of cells.
    pub fn analyze(&self, generations: Option<u64>) -> Result<Analysis> {
        self.analyze_cancellable(generations, &Cancellation::never())
    }

    /// Like [`Self::analyze`], but another thread can stop it.
    ///
    /// # Errors
    /// As for [`Self::analyze`], and [`Error::Cancelled`].
    pub fn analyze_cancellable(
        &self,
        generations: Option<u64>,
        cancellation: &Cancellation,
    ) -> Result<Analysis> {
        self.analyze_reporting(generations, cancellation, |_| ControlFlow::Continue(()))
    }

    /// The verdict without a census, if so many `generations` and some ten seconds are enough to find it.
    ///
    /// # Errors
    /// As for [`Self::analyze`].
    pub fn verdict_within(&self, generations: u64) -> Result<Option<Verdict>> {
        self.verdict_within_work(generations, DEFAULT_WORK)
    }

    /// The verdict without a census, if so many `generations` and so much `work` are enough to find it.
    ///
    /// # Errors
    /// As for [`Self::analyze`].
    pub fn verdict_within_work(&self, generations: u64, work: Work) -> Result<Option<Verdict>> {
        Ok(self.search(generations, work, |_| ControlFlow::Continue(()))?.verdict())
    }

    /// How this world repeats, if it does as a whole. Without a `verdict`, a short search is made for one.
    ///
    /// # Errors
    /// If memory is short.
    pub fn motion_as_a_whole(&self, mut verdict: Option<Verdict>) -> Result<Option<Motion>> {
        if verdict.is_none() && self.population() <= MAX_SHORT_SEARCH_POPULATION {
            verdict = self.verdict_within_work(SHORT_SEARCH_GENERATIONS, SHORT_SEARCH_WORK)?;
        }
        let Some(verdict) = verdict else { return Ok(None) };
        let repeats_now = verdict.fate.repeats_as_a_whole() && verdict.since <= self.generation();
        Ok(repeats_now.then_some(verdict.motion))
    }

    fn search(
        &self,
        generations: u64,
        work: Work,
        report: impl FnMut(&Search) -> ControlFlow<()>,
    ) -> Result<Search> {
        let mut search = Search::new(self.snapshot()?)?;
        match self.run_search(&mut search, generations, work, report) {
            // A pattern that has outgrown its world has no verdict.
            Ok(()) | Err(Error::OutOfRoom { .. } | Error::World { .. }) => Ok(search),
            Err(error) => Err(error),
        }
    }

    fn run_search(
        &self,
        search: &mut Search,
        generations: u64,
        mut work: Work,
        mut report: impl FnMut(&Search) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut limit = self.generation().saturating_add(generations);
        let work_per_report = (work / MIN_REPORTS).clamp(Work::units(1), MAX_WORK_PER_REPORT);
        while search.can_advance(limit) {
            work = work - search.advance(work_per_report, limit)?;
            if report(search).is_break() {
                return search.stop_watching();
            }
            // Once the work is spent nothing more is watched, but what has been seen is still followed up.
            if work == Work::ZERO {
                search.stop_watching()?;
                limit = search.reached();
            }
        }
        Ok(())
    }

    /// Like [`Self::analyze_cancellable`], but `report` is shown the search now and then, and may end it early.
    ///
    /// # Errors
    /// As for [`Self::analyze_cancellable`].
    pub fn analyze_reporting(
        &self,
        generations: Option<u64>,
        cancellation: &Cancellation,
        mut report: impl FnMut(&Search) -> ControlFlow<()>,
    ) -> Result<Analysis> {
        let work = if generations.is_some() { Work::UNLIMITED } else { DEFAULT_WORK };
        let search = self.search(generations.unwrap_or(DEFAULT_GENERATIONS), work, |search| {
            if cancellation.is_cancelled() { ControlFlow::Break(()) } else { report(search) }
        })?;
        cancellation.check()?;
        let verdict = search.verdict();
        let world = search.world();
        let mut census = Census::default();
        let mut apgcode = None;
        if let Some(verdict) = verdict
            && self.rule().is_two_state_life_like()
            && (verdict.fate.repeats_as_a_whole() || verdict.fate == Fate::Ash)
        {
            census = Census::of(world, Some(verdict), cancellation)?;
            if verdict.fate.repeats_as_a_whole() {
                apgcode = code_of_whole(world, &census, verdict)?;
            }
        }

        let trend = if verdict.is_none() { search.trend() } else { None };
        Ok(Analysis {
            verdict,
            growth_so_far: trend.filter(|trend| trend.gain > 0),
            reached: search.reached(),
            last_population: limits::checked_population(world),
            apgcode,
            census,
        })
    }
}

/// The code of a world that repeats, if it would do the same on the open plane.
fn code_of_whole(world: &Universe, census: &Census, verdict: Verdict) -> Result<Option<String>> {
    if world.rule().has_marks() && census.unsettled > 0 {
        return Ok(None);
    }
    // This also covers a lone object that lies across a seam.
    if let Some(only) = census.only_entry() {
        return Ok(Some(only.apgcode().into()));
    }
    if world.bounds().unwrap_or_default().size().area() > MAX_CODED_AREA {
        return Ok(None);
    }

    let mut classifier = Classifier::new(world)?;
    let whole = classifier.observe(&world.cells(), verdict.motion.period.min(MAX_CODED_PERIOD))?;
    Ok(whole
        .filter(|whole| whole.object.motion == verdict.motion)
        .map(|whole| classifier.apgcode(&whole.object)))
}
