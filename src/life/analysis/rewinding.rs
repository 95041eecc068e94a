//! Whether a spaceship could have come from afar to where it is.

use super::clusters::{Horizon, separate};
use super::object::{Classifier, Placed};
use crate::cancellation::Cancellation;
use crate::engine::Universe;
use crate::error::Result;
use crate::pattern::Cells;

const MAX_PERIOD: u64 = 64;
const MAX_GENERATIONS: i64 = 2000;

/// Whether the `piece` can be run back out of the `scene` without having touched it. Anything but a spaceship can, as
/// it was simply put there.
pub(super) fn can_be_rewound(piece: &Cells, scene: &Universe) -> Result<bool> {
    let mut classifier = Classifier::new(scene)?;
    let Some(ship) = classifier.observe(piece, MAX_PERIOD)?.filter(|placed| placed.object.motion.moves())
    else {
        return Ok(true);
    };
    let area = scene.bounds().map_or(ship.bounds(), |bounds| bounds.union(ship.bounds()));
    let generations = (80 + 8 * area.width.max(area.height)).min(MAX_GENERATIONS);
    let horizon = Horizon { max_period: 4, whole: None };
    let mut objects = separate(scene, None, horizon, &mut classifier, &Cancellation::never())?.repeating;

    // The scene's ships may have come out of its other objects, so each kind of motion is rewound by itself.
    while let Some(motion) = objects.first().map(|placed| placed.object.motion) {
        let mut group: Vec<Placed> =
            objects.extract_if(.., |placed| placed.object.motion.has_same_velocity(motion)).collect();
        group.push(ship.clone());
        let cells_after = |time| -> Cells {
            group.iter().flat_map(|placed| placed.cells_after(time).into_cells()).collect()
        };
        let mut world = classifier.alone(&cells_after(-generations))?;
        world.step(generations as u64)?;
        if world.cells() != cells_after(0) {
            return Ok(false);
        }
    }
    Ok(true)
}
