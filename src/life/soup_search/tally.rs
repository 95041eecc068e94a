//! What a search has found. However its soups were shared out, the parts add up to the same.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::soup::{Root, SoupName};
use crate::analysis::Apgcode;
use crate::error::{Error, Result};
use crate::geometry::Symmetry;
use crate::rule::Rule;
use crate::sort::{sort, sort_by, sort_by_key};

/// So many samples are kept of each kind, and so many long lives.
pub(super) const KEPT: usize = 10;

/// Consecutive soups of one root.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SoupRange {
    /// The text that the soups are made from.
    pub root: Root,
    pub(crate) from: u64,
    pub(crate) soups: u64,
}

impl SoupRange {
    /// The soups of `root` with these numbers.
    pub fn new(root: Root, indexes: Range<u64>) -> Self {
        Self { root, from: indexes.start, soups: indexes.end - indexes.start }
    }

    pub(crate) fn end(&self) -> u64 {
        self.from + self.soups
    }
}

impl std::fmt::Display for SoupRange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "soups {} to {} of root '{}'", self.from, self.end().saturating_sub(1), self.root)
    }
}

/// How often something was seen, and the first soups that had it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    /// The number of times.
    pub count: u64,
    /// A few soups, in order.
    pub samples: Vec<SoupName>,
}

impl Count {
    /// Counts one more in `soup`. Soups must come in order.
    pub(super) fn note(&mut self, soup: &SoupName) {
        self.count += 1;
        if self.samples.len() < KEPT && self.samples.last().is_none_or(|last| last.index != soup.index) {
            self.samples.push(soup.clone());
        }
    }

    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        sort(&mut self.samples);
        self.samples.truncate(KEPT);
    }
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongLife {
    /// The name from which the soup can be made again.
    pub soup: SoupName,
    /// The first generation from which every object is periodic.
    pub lifespan: u64,
}

/// What a search has found. However its soups were shared out, the parts add up to the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// The rule that the soups were run under.
    pub rule: Rule,
    /// The symmetry of the soups.
    pub symmetry: Symmetry,
    /// The soups that have been counted, in order, and joined where they touch.
    pub(super) ranges: Vec<SoupRange>,
    pub(super) census: FxHashMap<Apgcode, Count>,
    /// The soups that grew too large to follow.
    pub exploded: Count,
    /// The soups that were given up before they had settled.
    pub unsettled: Count,
    /// The soups that took longest to settle, the longest first.
    pub longest_lived: Vec<LongLife>,
}

impl Tally {
    /// A tally of no soups.
    pub fn new(rule: Rule, symmetry: Symmetry) -> Self {
        Self {
            rule: rule.without_marks(),
            symmetry,
            ranges: Vec::new(),
            census: FxHashMap::default(),
            exploded: Count::default(),
            unsettled: Count::default(),
            longest_lived: Vec::new(),
        }
    }

    /// The soups that have been counted, in order.
    pub fn ranges(&self) -> &[SoupRange] {
        &self.ranges
    }

    /// How many soups have been counted.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().fold(0, |sum, range| sum.saturating_add(range.soups))
    }

    /// How many objects the soups have left.
    pub fn objects(&self) -> u64 {
        self.census.values().fold(0, |sum, kind| sum.saturating_add(kind.count))
    }

    /// Each kind of object with its count, the commonest first.
    pub fn census(&self) -> Vec<(&Apgcode, &Count)> {
        let mut census: Vec<_> = self.census.iter().collect();
        sort_by_key(&mut census, |&(apgcode, kind)| (std::cmp::Reverse(kind.count), apgcode));
        census
    }

    /// A warning, once enough soups have shown that most are not counted.
    pub fn futility(&self) -> Option<String> {
        let lost = self.exploded.count.saturating_add(self.unsettled.count);
        let soups = self.soups();
        (lost >= 16 && lost > soups / 2)
            .then(|| format!("most soups of this rule explode or do not settle: {lost} of {soups}"))
    }

    /// The indexes among those `wanted` that have not been searched.
    pub fn missing(&self, wanted: &SoupRange) -> Vec<Range<u64>> {
        let done = || self.ranges.iter().filter(|range| range.root == wanted.root);
        // A gap starts where a range ends, and ends where the next one starts.
        let starts = std::iter::once(0).chain(done().map(SoupRange::end));
        let ends = done().map(|range| range.from).chain([u64::MAX]);
        starts
            .zip(ends)
            .map(|(start, end)| start.max(wanted.from)..end.min(wanted.end()))
            .filter(|gap| !gap.is_empty())
            .collect()
    }

    /// The first soups of `other` that are not counted here; `None` if this could replace it.
    pub fn lacks(&self, other: &Self) -> Option<SoupRange> {
        if !self.rule.acts_like(&other.rule) || self.symmetry != other.symmetry {
            return other.ranges.first().cloned();
        }
        for range in &other.ranges {
            if let Some(indexes) = self.missing(range).into_iter().next() {
                return Some(SoupRange::new(range.root.clone(), indexes));
            }
        }
        None
    }

    /// The soups that were skipped between two ranges of one root.
    pub fn gaps(&self) -> impl Iterator<Item = SoupRange> {
        let pairs = self.ranges.windows(2).filter(|pair| pair[0].root == pair[1].root);
        pairs.map(|pair| SoupRange::new(pair[0].root.clone(), pair[0].end()..pair[1].from))
    }

    /// A life that is shorter than this would not be kept.
    pub(super) fn shortest_kept_life(&self) -> u64 {
        self.longest_lived.get(KEPT - 1).map_or(0, |life| life.lifespan)
    }

    pub(super) fn note_lives(&mut self, lives: impl IntoIterator<Item = LongLife>) {
        self.longest_lived.extend(lives);
        sort_by(&mut self.longest_lived, |a, b| (b.lifespan, &a.soup).cmp(&(a.lifespan, &b.soup)));
        self.longest_lived.truncate(KEPT);
    }

    pub(super) fn note_ranges(&mut self, more: Vec<SoupRange>) -> Result<()> {
        let mut all = [self.ranges.clone(), more].concat();
        sort(&mut all);
        let mut joined: Vec<SoupRange> = Vec::new();
        for range in all.into_iter().filter(|range| range.soups > 0) {
            match joined.last_mut().filter(|last| last.root == range.root && last.end() >= range.from) {
                Some(last) if last.end() == range.from => last.soups += range.soups,
                Some(last) => {
                    let overlap = SoupRange::new(range.root.clone(), range.from..last.end().min(range.end()));
                    return Err(Error::census(format!("{overlap} would be counted twice")));
                }
                None => joined.push(range),
            }
        }
        self.ranges = joined;
        Ok(())
    }

    /// Adds the soups of `other` to this tally.
    ///
    /// # Errors
    /// If the two differ in rule or symmetry, or have a soup in common. Nothing has been added then.
    pub fn add(&mut self, other: Self) -> Result<()> {
        if !self.rule.acts_like(&other.rule) {
            return Err(Error::census(format!("its rule is {}, not {}", other.rule, self.rule)));
        }
        if self.symmetry != other.symmetry {
            let cause = format!("its symmetry is {}, not {}", other.symmetry.name(), self.symmetry.name());
            return Err(Error::census(cause));
        }
        self.note_ranges(other.ranges)?;
        for (apgcode, kind) in other.census {
            self.census.entry(apgcode).or_default().add(kind);
        }
        self.exploded.add(other.exploded);
        self.unsettled.add(other.unsettled);
        self.note_lives(other.longest_lived);
        Ok(())
    }
}
