//! Zooming, and what stays in view meanwhile.

use torus_life::engine::Universe;
use torus_life::geometry::{DotPoint, DotRect, Point, Rect};

use crate::app::view::Camera;
use crate::paint::screen::Pointer;
use crate::paint::{Scene, Viewport, Zoom};

impl Camera {
    pub(super) fn zoom(&mut self, steps: i8, about: Option<Pointer>, world: &Universe) {
        let whole = self.fitting(self.everything(world), Zoom::CLOSEST);
        let is_bounded = world.size().is_some();
        // Further out than this there is nothing more to see.
        let surface = self.surface();
        let farthest = surface.further(whole.zoom.max(surface.finest()), if is_bounded { 0 } else { 3 });
        let zoom = surface.further(self.viewport.zoom, steps).min(farthest.max(self.viewport.zoom));
        // However large cells get, a few must stay in view.
        let closest = self.fitting(Rect::at(Point::ORIGIN).padded(1), Zoom::CLOSEST).zoom.min(Zoom::HUGE);
        let zoom = zoom.max(closest.min(self.viewport.zoom));
        self.tracking = if self.tracking.is_some() && steps > 0 { Some(zoom) } else { None };
        match about {
            _ if is_bounded && zoom >= whole.zoom && steps > 0 => self.viewport = Viewport { zoom, ..whole },
            Some(pointer) => self.viewport.zoom_about(pointer, zoom),
            None => self.viewport.zoom = zoom,
        }
    }

    /// A pointer that is only resting somewhere says nothing of what the user wants to see.
    pub(super) fn zoom_by_key(&mut self, steps: i8, world: &Universe) {
        let aimed_at = if self.cursor.is_hovering { None } else { self.character_of_cursor() };
        if aimed_at.is_some() || steps > 0 {
            return self.zoom(steps, aimed_at, world);
        }
        let mut cells = self.solid_dots(world);
        if cells.is_empty()
            && let Some(bounds) = world.bounds()
        {
            let here = self.viewport;
            self.viewport = self.fitting(bounds, here.zoom);
            cells = self.solid_dots(world);
            self.viewport = here;
        }
        self.zoom(steps, None, world);
        let Some(bounds) = cells.iter().copied().reduce(Rect::union) else { return };
        self.viewport.centre = bounds.centre();
        // The middle of a ring, or of two objects far apart, is empty.
        let in_view = self.viewport.whole_cells();
        if !cells.iter().any(|&dot| in_view.encloses(dot)) {
            let distance = |dot: &Rect| {
                let offset = dot.centre() - bounds.centre();
                offset.x.abs().max(offset.y.abs())
            };
            self.viewport.centre = cells.into_iter().min_by_key(distance).unwrap_or(bounds).centre();
        }
    }

    /// The cells of each dot in view that shows anything alive.
    fn solid_dots(&self, world: &Universe) -> Vec<Rect> {
        let framing = self.framing(world);
        let scene = Scene::of(world, framing);
        let is_solid = |dot: &DotPoint| scene.shade_at(*dot - framing.dots.corner()).is_solid();
        framing
            .dots
            .points()
            .filter(is_solid)
            .map(|dot| DotRect::at(dot).cells(framing.cells_per_dot))
            .collect()
    }
}
