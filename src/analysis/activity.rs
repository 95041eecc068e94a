//! Quick guesses at whether a world is still worth watching. They prove nothing, unlike a verdict.

use crate::engine::Universe;
use crate::error::Result;

/// A multiple of the periods of all common objects.
const COMMON_PERIOD: usize = 60;
/// A population that repeats for this long is taken to go on repeating.
const QUIET_GENERATIONS: usize = 180;
/// After so many generations, blinkers and pulsars are as they were.
const SHORT_PERIOD: u64 = 6;

/// How many cells are about to change, not counting those of still lifes and the commonest oscillators.
pub(crate) fn turnover(world: &Universe) -> Result<u64> {
    let mut later = world.try_clone()?;
    later.step(SHORT_PERIOD)?;
    Ok(world.cells().differences(&later.cells()))
}

/// Whether all that is left is ash, and ships that hit nothing for a good while.
pub(crate) fn has_settled(world: &Universe) -> Result<bool> {
    let (mut later, mut populations) = (world.try_clone()?, Vec::new());
    for generation in 0..COMMON_PERIOD + QUIET_GENERATIONS {
        populations.push(later.population());
        if generation >= COMMON_PERIOD && populations[generation] != populations[generation - COMMON_PERIOD] {
            return Ok(false);
        }
        later.step(1)?;
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog;

    #[test]
    fn ash_and_ships_have_settled_and_chaos_has_not() {
        let world = |name| Universe::from_pattern(&catalog::find(name).unwrap().pattern).unwrap();
        assert_eq!(turnover(&world("pulsar")).unwrap(), 0);
        let mut pentomino = world("r-pentomino");
        pentomino.step(1050).unwrap();
        assert!(!has_settled(&pentomino).unwrap() && turnover(&pentomino).unwrap() > 60);
        pentomino.step(53).unwrap();
        assert!(has_settled(&pentomino).unwrap() && has_settled(&world("pentadecathlon")).unwrap());
    }
}
