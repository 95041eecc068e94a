//! Runs one soup to its end.

use anyhow::Result;

use super::growth::{Trend, growers, has_exploded};
use crate::analysis::{Apgcode, AshCounter};
use crate::engine::{STRIDE, SoupPlane, Universe};
use crate::geometry::Point;
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::topology::Topology;

/// A soup is given up after so many strides, or so many strides of single tiles.
const MAX_STRIDES: usize = 120_000 / STRIDE;
const MAX_WORK: usize = 1 << 21;
/// The slow proof is not tried on more cells.
const MAX_PROOF_POPULATION: u64 = 50_000;
/// A soup that has not settled and is still this small goes to `analyze`, for so many generations.
const MAX_ANALYZED_POPULATION: u64 = 1000;
const MAX_ANALYZED_GENERATIONS: u64 = 30_000;
/// In strides. The populations are looked at again when the soup is older by this and by a quarter.
const LOOK_INTERVAL: usize = 32;
/// In generations. A soup settles within this of the last stride at which its population was irregular.
const SETTLING_WINDOW: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Settled(Settling),
    Grows,
    Exploded,
    Unsettled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Settling {
    /// Its population has this period, in strides. When that began is worked out only if it matters.
    WithPeriod(usize),
    At(u64),
}

pub(super) struct Runner {
    rule: Rule,
    plane: SoupPlane,
    spare: SoupPlane,
    counter: AshCounter,
    /// Of the last soup: one for each stride, and all that it left or that grows in it.
    populations: Vec<u64>,
    pub objects: Vec<Apgcode>,
}

impl Runner {
    pub fn new(rule: Rule) -> Result<Self> {
        let (plane, spare, counter) = (SoupPlane::new(rule)?, SoupPlane::new(rule)?, AshCounter::new(rule)?);
        Ok(Self { rule, plane, spare, counter, populations: Vec::new(), objects: Vec::new() })
    }

    /// The generation at which the last soup was left.
    pub fn generation(&self) -> u64 {
        self.plane.generation()
    }

    pub fn run(&mut self, soup: &Cells) -> Result<Ending> {
        self.plane.start(soup);
        self.populations.clear();
        let (mut next_look, mut work) = (4 * LOOK_INTERVAL, 0);
        let ending = loop {
            self.populations.push(self.plane.population());
            let strides = self.populations.len();
            if self.plane.is_quiet() {
                let is_counted = self.counter.count(&self.plane, STRIDE as u64, &mut self.objects)?;
                break if is_counted { Ending::Settled(Settling::WithPeriod(1)) } else { Ending::Unsettled };
            }
            if has_exploded(&self.plane) {
                break Ending::Exploded;
            }
            let is_last = strides > MAX_STRIDES || work > MAX_WORK;
            if strides > next_look || is_last {
                next_look += LOOK_INTERVAL.max(strides / 4);
                if let Some(ending) = self.look()?.or(is_last.then_some(Ending::Unsettled)) {
                    break ending;
                }
            }
            work += self.plane.tile_counts().1 + self.plane.ships().len() / 16;
            self.plane.step();
        };
        if matches!(ending, Ending::Exploded | Ending::Unsettled) {
            self.objects.clear();
        }
        match ending {
            Ending::Unsettled if self.plane.population() <= MAX_ANALYZED_POPULATION => self.analyze(soup),
            _ => Ok(ending),
        }
    }

    /// Samples a stride apart miss a population with a very long period, and a ship that is whole in few phases.
    fn analyze(&mut self, soup: &Cells) -> Result<Ending> {
        let world = Universe::empty(Topology::OPEN, self.rule)?.with_cells(soup, Point::ORIGIN)?;
        let analysis = world.analyze(Some(MAX_ANALYZED_GENERATIONS))?;
        let Some(since) =
            analysis.since().filter(|_| analysis.gain().is_none() && analysis.census.unsettled == 0)
        else {
            return Ok(Ending::Unsettled);
        };
        for entry in analysis.census() {
            self.objects.extend(std::iter::repeat_n(entry.apgcode().into(), entry.count() as usize));
        }
        Ok(Ending::Settled(Settling::At(since)))
    }

    /// For what does not repeat within a stride.
    fn look(&mut self) -> Result<Option<Ending>> {
        Ok(match Trend::of(&self.populations) {
            Some(Trend { gain: 0, period }) if self.plane.population() <= MAX_PROOF_POPULATION => {
                let is_ash = self.counter.count(&self.plane, (period * STRIDE) as u64, &mut self.objects)?;
                is_ash.then_some(Ending::Settled(Settling::WithPeriod(period)))
            }
            Some(trend @ Trend { gain: 1.., .. }) => {
                Some(match growers(&mut self.plane, trend, &mut self.spare) {
                    Some(codes) => {
                        self.objects = codes;
                        Ending::Grows
                    }
                    None => Ending::Unsettled,
                })
            }
            _ => None,
        })
    }

    /// The first generation from which the population of the last `soup` is periodic, if that may be `wanted` or later.
    pub fn lifespan(&mut self, soup: &Cells, settling: Settling, wanted: u64) -> Option<u64> {
        let period = match settling {
            Settling::WithPeriod(period) => period,
            Settling::At(generation) => return Some(generation),
        };
        let last_irregular = |populations: &[u64], period: usize| {
            (0..populations.len().saturating_sub(period))
                .rfind(|&index| populations[index] != populations[index + period])
        };
        let stride = last_irregular(&self.populations, period).unwrap_or(0);
        if ((stride * STRIDE + SETTLING_WINDOW) as u64) < wanted {
            return None;
        }
        self.spare.start(soup);
        (0..stride).for_each(|_| self.spare.step());
        let populations: Vec<u64> =
            (0..SETTLING_WINDOW / STRIDE + period).flat_map(|_| self.spare.step_counting()).collect();
        Some(
            (stride * STRIDE + last_irregular(&populations, period * STRIDE).map_or(0, |last| last + 1))
                as u64,
        )
    }
}
