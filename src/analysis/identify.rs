//! Names the one object at a place.

use super::cancellation::Cancellation;
use super::census::{CensusEntry, strict_objects};
use super::clusters::{self, Horizon};
use super::object::{Classifier, Placed};
use super::verdict::Verdict;
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Topology};
use crate::pattern::DEAD;

/// What is at `point`, or within a few cells of it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Identification {
    Nothing,
    Unsettled,
    /// With one place, in the coordinates of the point that was asked about.
    Object(CensusEntry),
}

/// `verdict` is the world's, if that is known.
pub(crate) fn identify(world: &Universe, point: Point, verdict: Option<Verdict>) -> Result<Identification> {
    /// How far from the point a cell may be, and how much of the world around it is looked at.
    const AIM: i64 = 3;
    const SURROUNDINGS: i64 = 150;
    let near = Rect::at(point).padded(AIM).points().filter(|&cell| world.get_folded(cell) != DEAD);
    let Some(seed) = near.min_by_key(|&cell| (cell - point).x.pow(2) + (cell - point).y.pow(2)) else {
        return Ok(Identification::Nothing);
    };
    let around = Rect::at(seed).padded(SURROUNDINGS).points().map(|cell| (cell, world.get_folded(cell)));
    let local = world.blank(Topology::OPEN)?.with_cells(&around.collect(), Point::ORIGIN)?;
    let (mut classifier, cancellation) = (Classifier::new(world)?, Cancellation::never());
    let max_period = if local.population() <= 2000 { 1024 } else { 64 };
    // A small torus is in the surroundings many times over, and then they do not repeat as it does.
    let whole =
        local
            .motion_as_a_whole(verdict.filter(|_| {
                world.topology() == Topology::OPEN && local.population() == world.population()
            }))?;
    let mut found = clusters::separate(
        &local,
        Some(seed),
        Horizon { max_period, whole },
        &mut classifier,
        &cancellation,
    )?
    .repeating;
    if found.is_empty() {
        // Something is about to hit it, but the cells that touch may still be an object.
        let touching =
            clusters::flood(&mut local.try_clone()?, &local, seed, 1, &cancellation)?.unwrap_or_default();
        found.extend(classifier.observe(&touching, 16)?);
    }
    let objects = strict_objects(&found, &mut classifier, &cancellation)?;
    Ok(match objects.iter().find(|placed| placed.object.phases[0].get(seed - placed.corner) != DEAD) {
        Some(Placed { object, corner }) => {
            let mut entry = CensusEntry::new(object, &classifier);
            entry.places.push(object.phases[0].bounds().unwrap_or_default().moved(*corner));
            Identification::Object(entry)
        }
        None => Identification::Unsettled,
    })
}
