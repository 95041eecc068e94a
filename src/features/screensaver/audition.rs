//! Runs a few soups unseen, since many die out or fill the screen before their scene is over.

use std::ops::Range;

use torus_life::engine::{Universe, Work};
use torus_life::error::Result;

const MAX_SEEDS: u64 = 12;
/// How often a soup is looked at after the start of its scene.
const LOOKS: u64 = 5;
/// Keys wait for the choice, so it is made after some thirty milliseconds. A large soup seldom needs it.
const MAX_WORK: Work = Work::units(1_000_000);

/// Of the seeds from `first` on, the one whose world is least blank at its blankest during `generations`.
pub(super) fn best_seed(
    first: u64,
    generations: Range<u64>,
    build: impl Fn(u64) -> Result<Universe>,
) -> Result<u64> {
    let mut best = first;
    let mut best_score = 0;
    let mut work = Work::ZERO;
    for offset in 0..MAX_SEEDS {
        let seed = first.wrapping_add(offset);
        let mut world = build(seed)?;
        let mut score = u128::MAX;
        for look in 0..=LOOKS {
            let generation = generations.start + (generations.end - generations.start) * look / LOOKS;
            work += world.step_within(generation - world.generation(), MAX_WORK / 4)?;
            if work > MAX_WORK || world.generation() < generation {
                return Ok(best);
            }
            score = score.min(minority(&world));
        }
        if score > best_score {
            best = seed;
            best_score = score;
        }
    }
    Ok(best)
}

/// The number of live cells or of dead ones, whichever is less.
fn minority(world: &Universe) -> u128 {
    let area = world.size().unwrap_or_default().area() as u128;
    let population = world.population();
    population.min(area.saturating_sub(population))
}
