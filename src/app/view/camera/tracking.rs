//! Keeping a growing pattern in view, until the user takes the view somewhere else.

use torus_life::engine::Universe;
use torus_life::geometry::Rect;

use super::fitting::core_of;
use crate::app::view::Camera;
use crate::paint::Zoom;

/// Up to this many cells are sorted in each frame, to tell escaping ships from the rest.
const MAX_SORTED: u64 = 5000;

impl Camera {
    /// The zoom that the user had, before the view drew back by itself.
    pub fn chosen_zoom(&self) -> Zoom {
        self.tracking.unwrap_or(self.viewport.zoom)
    }

    pub fn has_drawn_back(&self) -> bool {
        self.chosen_zoom() != self.viewport.zoom
    }

    /// Begins if all the cells are in view, and the world has room for them to leave it.
    pub fn start_tracking(&mut self, world: &Universe) {
        let seen = self.viewport.whole_cells();
        let has_room = !seen.size().holds(world.topology().extent().size());
        let is_all_seen = world.bounds().is_none_or(|cells| seen.encloses(cells))
            || self.tightest_bounds(world).is_some_and(|cells| seen.encloses(cells));
        self.tracking = (has_room && is_all_seen).then_some(self.viewport.zoom);
    }

    /// Moves only when cells have left the view, and then leaves a margin so that it need not move again soon.
    pub fn track(&mut self, world: &Universe, population: u64) {
        if self.tracking.is_none() || self.follows || self.explains() {
            return;
        }
        let Some(cells) = world.bounds() else { return };
        let seen = self.viewport.whole_cells();
        if seen.encloses(cells) {
            return;
        }
        let is_on_torus = world.topology().is_plain_torus();
        let cells = if is_on_torus { self.tightest_bounds(world).unwrap_or(cells) } else { cells };
        let before = *self;
        let extent = world.topology().extent();
        let view_of = |cells: Rect| {
            let padded = cells.padded(1 + cells.width.min(cells.height) / 10);
            let goes_round = is_on_torus && extent.size().holds(padded.size());
            let shown = if goes_round { padded } else { padded.intersection(extent).unwrap_or(padded) };
            self.fitting(shown, self.viewport.zoom)
        };
        // Past braille, cells are specks. A few escaping gliders are not worth that.
        let is_too_far = view_of(cells).zoom > Zoom::BRAILLE && population <= MAX_SORTED;
        let subject = if is_too_far { core_of(world).unwrap_or(cells) } else { cells };
        if !seen.encloses(subject) {
            self.viewport = view_of(subject);
            // The scene is made before this action ends, and must already have the final view.
            self.settle(&before, world, true);
        }
    }
}
