//! A small map of everything, for while live cells are out of view.

use super::Camera;
use crate::engine::Universe;
use crate::geometry::{CharPoint, CharRect, CharSize, DotPoint, DotRect, DotSize};
use crate::paint::{Framing, Scene, Zoom};

/// With its frame.
const MAX_SIZE: CharSize = CharSize::new(16, 7);

pub(crate) struct Minimap {
    /// Where it goes on the screen, without its frame.
    pub area: CharRect,
    /// With a dot for each dot of braille.
    pub scene: Scene,
    /// The characters that stand for what is in view. On a torus that may be in several parts.
    pub in_view: Vec<CharRect>,
}

impl Minimap {
    pub(super) fn of(world: &Universe, population: u128, camera: &Camera) -> Option<Self> {
        let (window, topology) = (camera.layout().world, world.topology());
        let has_room = window.size().holds(CharSize::new(3 * MAX_SIZE.width, 2 * MAX_SIZE.height));
        if !has_room || !camera.has_bars() || camera.explains() {
            return None;
        }
        let viewport = camera.viewport();
        let seen = viewport.dots().cells(viewport.zoom.cells_per_dot());
        let parts = topology.parts_of(seen.intersection(camera.framing(world).world).unwrap_or(seen));
        let everything = camera.everything(world);
        if parts.iter().any(|(part, _)| part.encloses(everything))
            || parts.iter().map(|&(part, _)| world.population_in(part)).sum::<u128>() >= population
        {
            return None;
        }
        let shown = if world.size().is_some() { everything } else { everything.union(seen) };
        let room = CharSize::new(MAX_SIZE.width - 2, MAX_SIZE.height - 2);
        let area = CharRect::new(CharPoint::new(window.right() - room.width - 1, window.y + 1), room);
        let dots = DotSize::new(2 * room.width, 4 * room.height);
        let cells_per_dot = (0..62)
            .map(|power| 1 << power)
            .find(|&side| dots.holds(DotRect::covering(shown, side).size()))?;
        let dots = DotRect::covering(shown, cells_per_dot).centred(dots);
        let on_map = |&(part, _): &_| {
            let part = DotRect::covering(part, cells_per_dot).moved(DotPoint::ORIGIN - dots.corner());
            Zoom::BRAILLE.characters_of(part).moved(area.corner()).intersection(area)
        };
        let scene = Scene::of(world, Framing { dots, cells_per_dot, world: topology.extent() });
        Some(Self { area, scene, in_view: parts.iter().filter_map(on_map).collect() })
    }
}
