//! A running search as the screen shows it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use torus_life::analysis::{Apgcode, CensusEntry, name_of};
use torus_life::soup_search::{SoupName, Tally};

/// A still life or a blinking thing is rare if so many soups came before it.
const RARE_FROM: u64 = 2000;
/// The rate is taken over so many reports.
const RATE_WINDOW: usize = 10;

/// A kind of object, or a soup that lives long.
#[derive(Clone)]
pub(crate) enum Sighting {
    Object { apgcode: Apgcode, name: Option<String>, count: u64, entry: Option<Arc<CensusEntry>> },
    LongLife(u64),
}

#[derive(Clone)]
pub(crate) struct Find {
    pub sighting: Sighting,
    /// The first soup in which it was seen.
    pub soup: SoupName,
}

impl Find {
    pub fn apgcode(&self) -> Option<&Apgcode> {
        match &self.sighting {
            Sighting::Object { apgcode, .. } => Some(apgcode),
            Sighting::LongLife(_) => None,
        }
    }

    /// Whether it stands for the same thing, perhaps in a later report.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.apgcode() == other.apgcode() && (self.apgcode().is_some() || self.soup == other.soup)
    }

    fn is_notable(&self) -> bool {
        let is_plain = |apgcode: &Apgcode| apgcode.starts_with("xs") || apgcode.starts_with("xp2_");
        self.soup.index >= RARE_FROM || !self.apgcode().is_some_and(is_plain)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    pub soups: u64,
    pub objects: u64,
    /// How many soups are searched in a second.
    pub rate: f64,
    pub warning: Option<String>,
    /// Every kind of object, the commonest first.
    pub census: Vec<Find>,
    /// Rare objects, spaceships, long periods and long lives, the latest first.
    pub notable: Vec<Find>,
}

#[derive(Default)]
pub(crate) struct Reporter {
    entries: HashMap<Apgcode, Option<Arc<CensusEntry>>>,
    counts: VecDeque<(Instant, u64)>,
}

impl Reporter {
    pub fn report(&mut self, tally: &Tally, now: Instant) -> Report {
        let census: Vec<_> = tally
            .census()
            .into_iter()
            .filter_map(|(apgcode, kind)| {
                let describe = || CensusEntry::of_apgcode(apgcode, tally.rule).map(Arc::new);
                let entry = self.entries.entry(apgcode.clone()).or_insert_with(describe).clone();
                let name = entry
                    .as_ref()
                    .map_or_else(|| name_of(apgcode, tally.rule), |entry| entry.name().map(Into::into));
                let sighting = Sighting::Object { apgcode: apgcode.clone(), name, count: kind.count, entry };
                Some(Find { sighting, soup: kind.samples.first()?.clone() })
            })
            .collect();
        let lives = tally
            .longest_lived
            .iter()
            .map(|life| Find { sighting: Sighting::LongLife(life.lifespan), soup: life.soup.clone() });
        let mut notable: Vec<_> =
            census.iter().filter(|find| find.is_notable()).cloned().chain(lives.take(3)).collect();
        notable.sort_by(|a, b| (&b.soup, b.apgcode()).cmp(&(&a.soup, a.apgcode())));
        let soups = tally.soups();
        self.counts.push_front((now, soups));
        self.counts.truncate(RATE_WINDOW);
        let rate = self
            .counts
            .back()
            .map_or(0.0, |&(then, before)| (soups - before) as f64 / (now - then).as_secs_f64().max(0.001));
        Report { soups, objects: tally.objects(), rate, warning: tally.futility(), census, notable }
    }
}
