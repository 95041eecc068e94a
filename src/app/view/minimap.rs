//! A small map of everything, for while live cells are out of view.

use torus_life::engine::Universe;
use torus_life::geometry::{DotPoint, DotRect};

use super::Camera;
use crate::paint::screen::{CharPoint, CharRect, CharSize};
use crate::paint::{Framing, Scale, Scene, Surface, Zoom};

/// The size of the map, including its frame.
const MAX_SIZE: CharSize = CharSize::new(16, 7);

pub(crate) struct Minimap {
    /// Where it goes on the screen, without its frame.
    pub area: CharRect,
    pub scene: Scene,
    /// Its own dots on the screen.
    pub scale: Scale,
    /// The dots, counted from its top left, that stand for what is in view. On a torus that may be in several parts.
    pub in_view: Vec<DotRect>,
}

impl Minimap {
    pub(super) fn of(world: &Universe, population: u128, camera: &Camera) -> Option<Self> {
        let window = camera.layout().world;
        let topology = world.topology();
        let has_room = window.size().holds(CharSize::new(3 * MAX_SIZE.width, 2 * MAX_SIZE.height));
        if !has_room || !camera.has_bars() || camera.explains() {
            return None;
        }
        let viewport = camera.viewport();
        let seen = viewport.dots().cells(viewport.cells_per_dot());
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
        let surface = camera.surface().without_sextants();
        let scale =
            surface.scale(if let Surface::Pixels { .. } = surface { Zoom::FARTHEST } else { Zoom::BRAILLE });
        let [dots, _] = scale.dots_in(room);
        let cells_per_dot = (0..62)
            .map(|power| 1 << power)
            .find(|&side| dots.holds(DotRect::covering(shown, side).size()))?;
        let dots = DotRect::covering(shown, cells_per_dot).centred(dots);
        let on_map =
            |&(part, _): &_| DotRect::covering(part, cells_per_dot).moved(DotPoint::ORIGIN - dots.corner());
        let scene =
            Scene::of(world, Framing { dots, cells_per_dot, world: topology.extent(), has_ages: false });
        Some(Self { area, scene, scale, in_view: parts.iter().map(on_map).collect() })
    }
}
