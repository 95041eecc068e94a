//! The names of objects, from the library of patterns.

use std::sync::{LazyLock, OnceLock};

use super::object::Classifier;
use crate::catalog::{self, Entry};
use crate::engine::Universe;
use crate::rule::Rule;

/// Words that keep their capital inside a sentence.
const PROPER_NOUNS: [&str; 5] = ["Canada", "Coe", "Mickey", "Schick", "Sir"];

/// The period in the apgcode of a still life, an oscillator or a spaceship.
pub(super) fn period_of(apgcode: &str) -> Option<u64> {
    match apgcode.split_once('_')?.0.split_at_checked(2)? {
        ("xs", _) => Some(1),
        ("xp" | "xq", period) => period.parse().ok(),
        _ => None,
    }
}

/// The population in the apgcode of a still life.
fn population_of(apgcode: &str) -> Option<u128> {
    apgcode.split_once('_')?.0.strip_prefix("xs")?.parse().ok()
}

/// The common name of the object with this code under `rule`, if it has one.
pub fn name_of(apgcode: &str, rule: Rule) -> Option<String> {
    static CODES: LazyLock<Vec<OnceLock<Option<String>>>> =
        LazyLock::new(|| catalog::entries().map(|_| OnceLock::new()).collect());
    if rule.is_life()
        && let Some((_, name)) = catalog::other_names().find(|&(code, _)| code == apgcode)
    {
        return Some(name.into());
    }
    let period = period_of(apgcode)?;
    let population = population_of(apgcode);
    // Small objects of Life turn up in related rules too, and go by the same names there.
    let is_candidate = |entry: &Entry| {
        let own_rule = entry.pattern.rule();
        population.is_none_or(|population| entry.pattern.cells.population() == population)
            && entry.is_periodic()
            && entry.number("period").unwrap_or(1) == period
            && (own_rule.is_life() || own_rule.acts_like(&rule))
    };
    let mut candidates = catalog::entries().zip(CODES.iter()).filter(|(entry, _)| is_candidate(entry));
    let (entry, _) = candidates
        .find(|(entry, code)| code.get_or_init(|| code_of(entry, period)).as_deref() == Some(apgcode))?;
    Some(lowercase_name(entry))
}

fn code_of(entry: &Entry, period: u64) -> Option<String> {
    let world = Universe::from_pattern(&entry.pattern).ok()?;
    let mut classifier = Classifier::new(&world).ok()?;
    let cells = entry.pattern.cells.strips().ok()?;
    let placed = classifier.observe(&cells, period).ok()??;
    Some(classifier.apgcode(&placed.object))
}

fn lowercase_name(entry: &Entry) -> String {
    let name = entry.name();
    let first_word = name.split(' ').next().unwrap_or_default();
    if first_word.ends_with("'s") || PROPER_NOUNS.contains(&first_word) || !entry.pattern.rule().is_life() {
        return name.into();
    }
    name[..1].to_lowercase() + &name[1..]
}
