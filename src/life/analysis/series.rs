//! The population of each generation, and the regularities in it.

/// 8 MiB of populations. Beyond that the older half is forgotten.
const MAX_POPULATIONS: usize = 1 << 20;
/// A trend must have held for so many periods, and so many generations.
const MIN_REPEATS: usize = 3;
const MIN_LENGTH: usize = 24;

/// The population has changed by `gain` every `period` generations, from `since` until now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trend {
    /// The least number of generations after which the changes repeat.
    pub period: u64,
    /// The cells gained in a period, or lost if it is negative.
    pub gain: i64,
    /// The first generation that follows the trend.
    pub since: u64,
}

/// The gains over `period` samples, the latest first, for as long as each equals the gain a period before it. What a
/// puffer leaves may pulse, so they need not all be the same.
pub(crate) fn repeating_gains(populations: &[u64], period: usize) -> impl Iterator<Item = i64> {
    let gain_until = move |index: usize| populations[index] as i64 - populations[index - period] as i64;
    (2 * period..populations.len())
        .rev()
        .take_while(move |&index| gain_until(index) == gain_until(index - period))
        .map(gain_until)
}

pub(super) struct Series {
    /// The generation of the first population that is kept.
    first: u64,
    has_forgotten: bool,
    populations: Vec<u64>,
}

impl Series {
    pub fn starting_at(first: u64) -> Self {
        Self { first, has_forgotten: false, populations: Vec::new() }
    }

    pub fn push(&mut self, population: u64) {
        if self.populations.len() == MAX_POPULATIONS {
            self.populations.drain(..MAX_POPULATIONS / 2);
            self.first += MAX_POPULATIONS as u64 / 2;
            self.has_forgotten = true;
        }
        self.populations.push(population);
    }

    /// The population that was pushed last.
    pub fn last(&self) -> u64 {
        self.populations.last().copied().unwrap_or(0)
    }

    pub fn last_generation(&self) -> u64 {
        self.first + self.populations.len() as u64 - 1
    }

    pub fn at(&self, generation: u64) -> Option<u64> {
        self.populations.get(generation.checked_sub(self.first)? as usize).copied()
    }

    /// The earliest generation from which `holds` is true of every generation and its population. `None` if
    /// that may lie among the forgotten ones.
    pub fn since(&self, holds: impl Fn(u64, u64) -> bool) -> Option<u64> {
        let is_exception = |(index, &population)| !holds(self.first + index as u64, population);
        match self.populations.iter().enumerate().rposition(is_exception) {
            Some(last_exception) => Some(self.first + last_exception as u64 + 1),
            None => (!self.has_forgotten).then_some(self.first),
        }
    }

    pub fn trend(&self) -> Option<Trend> {
        self.even_trend().or_else(|| self.pulsing_growth())
    }

    /// Growth by things whose own population pulses, such as lightweight spaceships. The gain then depends on the
    /// phase, and is given for that of `since`.
    fn pulsing_growth(&self) -> Option<Trend> {
        let populations = &self.populations;
        for period in 2..=populations.len() / (MIN_REPEATS + 1) {
            let steady = repeating_gains(populations, period).take_while(|&gain| gain > 0).count();
            let first = populations.len() - 2 * period - steady;
            if steady >= MIN_LENGTH.max((MIN_REPEATS - 1) * period) && !(self.has_forgotten && first == 0) {
                return Some(Trend {
                    period: period as u64,
                    gain: populations[first + period] as i64 - populations[first] as i64,
                    since: self.first + first as u64,
                });
            }
        }
        None
    }

    /// The longest-standing trend whose gain is the same in every phase, with its least period.
    fn even_trend(&self) -> Option<Trend> {
        let changes: Vec<u64> =
            self.populations.windows(2).rev().map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        // Knuth, Morris and Pratt: if the latest n changes overlap themselves by b, their least period is n - b.
        let mut overlaps = vec![0; changes.len() + 1];
        let mut longest = None;
        for length in 2..=changes.len() {
            let mut overlap = overlaps[length - 1];
            while overlap > 0 && changes[overlap] != changes[length - 1] {
                overlap = overlaps[overlap];
            }
            if changes[overlap] == changes[length - 1] {
                overlap += 1;
            }
            overlaps[length] = overlap;
            let period = length - overlap;
            if length >= MIN_LENGTH.max(MIN_REPEATS * period) {
                longest = Some((length, period));
            }
        }
        let (length, period) = longest?;
        if self.has_forgotten && length == changes.len() {
            // It may have begun among the forgotten generations.
            return None;
        }
        let gain = changes[..period].iter().fold(0u64, |gain, change| gain.wrapping_add(*change)) as i64;
        Some(Trend { period: period as u64, gain, since: self.first + (changes.len() - length) as u64 })
    }
}
