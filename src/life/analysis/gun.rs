//! Picks out the gun that a cell belongs to.

use super::census::Census;
use super::emitter::{Emitter, EmitterKind};
use super::flood::Flood;
use crate::cancellation::Cancellation;
use crate::engine::{Universe, Work};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::pattern::DEAD;

/// The parts of a gun may lie this far apart. The nearer ones are tried first.
const REACHES: [i64; 4] = [3, 7, 14, 28];
const MAX_GENERATIONS: u64 = 20_000;
const MAX_WORK: Work = Work::units(3_000_000);

/// Something that stays where it is, and sends out spaceships.
#[derive(Debug, PartialEq, Eq)]
pub struct Gun {
    /// Its period, and what it fires.
    pub emitter: Emitter,
    pub(crate) place: Rect,
}

impl Gun {
    /// The gun that has a cell at `seed`, in a small `world` with open edges.
    pub(super) fn at(world: &Universe, seed: Point) -> Result<Option<Self>> {
        let Some(census) = Census::quick(world, None)? else { return Ok(None) };
        // Its stream would lead to whatever lies along it.
        let mut parts = world.try_clone()?;
        let ships = census.entries.iter().filter(|entry| entry.motion.moves());
        for &place in ships.flat_map(|entry| &entry.places) {
            parts.clear(place)?;
        }
        if parts.get(seed) == DEAD {
            return Ok(None);
        }

        let mut tried_population = 0;
        for reach in REACHES {
            let cluster = Flood::over(&parts).cluster(&parts, seed, reach, &Cancellation::never())?;
            let Some(cells) = cluster else { continue };
            if cells.population() <= tried_population {
                continue;
            }
            tried_population = cells.population();
            let alone = world.blank(world.topology())?.with_cells(&cells, Point::ORIGIN)?;
            if let Some(gun) = Self::of(&alone)? {
                return Ok(Some(gun));
            }
        }
        Ok(None)
    }

    /// The gun that all of `world` is, if it is one.
    fn of(world: &Universe) -> Result<Option<Self>> {
        let Some(verdict) = world.verdict_within_work(MAX_GENERATIONS, MAX_WORK)? else { return Ok(None) };
        // Loose parts of a gun may turn into another by chance, but not at once.
        if verdict.since - world.generation() > 4 * verdict.motion.period + 100 {
            return Ok(None);
        }
        let emitter = Emitter::of(world, verdict, &Cancellation::never())?;
        let place = world.bounds().unwrap_or_default();
        Ok(emitter.filter(|emitter| emitter.kind == EmitterKind::Gun).map(|emitter| Self { emitter, place }))
    }
}
