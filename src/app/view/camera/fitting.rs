//! Views that are worked out from where the cells are.

use torus_life::engine::Universe;
use torus_life::geometry::{MAX_COORDINATE, Point, Rect};

use crate::app::view::Camera;
use crate::paint::{Viewport, Zoom};
use crate::storage::Origin;

/// Up to this many cells are gathered to find a pattern that lies across a seam.
const MAX_GATHERED: u64 = 20_000;

impl Camera {
    /// All that there is to see: a bounded world, or the cells of an unbounded one.
    pub fn everything(&self, world: &Universe) -> Rect {
        let topology = world.topology();
        topology.size().map(Rect::of_size).unwrap_or_else(|| {
            let cells = world.with_all_states().bounds().unwrap_or(Rect::at(self.viewport.centre));
            Rect::from_ranges(
                topology.width().map_or(cells.columns(), |width| 0..width),
                topology.height().map_or(cells.rows(), |height| 0..height),
            )
        })
    }

    /// The closest view from `closest` on that shows all of `area`.
    pub(super) fn fitting(&self, area: Rect, closest: Zoom) -> Viewport {
        Viewport::fitting(area, self.window(), closest)
    }

    /// A soup keeps the zoom. A pattern is shown whole, and no larger than for drawing.
    pub fn look_at_new_world(&mut self, world: &Universe, origin: Origin) {
        self.viewport.zoom = self.chosen_zoom();
        self.viewport.centre = self.framing(world).world.nearest(self.viewport.centre);
        let everything = self.everything(world);
        let centred = Viewport { centre: everything.centre(), ..self.viewport };
        let shows_whole_world = world.size().is_some() && centred.whole_cells().encloses(everything);
        self.viewport = match world.with_all_states().bounds() {
            Some(cells) if origin != Origin::Soup && !shows_whole_world => {
                self.fitting(cells, centred.zoom.min(Zoom::DRAWING))
            }
            _ => centred,
        };
        self.cursor.cell = self.viewport.centre;
        self.follows = false;
        self.start_tracking(world);
        if self.tracking.is_some() {
            self.tracking = Some(centred.zoom);
        }
    }

    pub(super) fn fit(&mut self, world: &Universe) {
        let everything = self.everything(world);
        let filled_by = |cells: Rect| {
            // A margin is room for the next generation, but a world that is full has none.
            let padded = cells.padded(1);
            let has_room = world.topology().extent().size().holds(padded.size());
            if has_room {
                self.fitting(padded, Zoom::CLOSEST)
            } else {
                self.fitting(everything, Zoom::CLOSEST)
            }
        };
        let Some(cells) = self.tightest_bounds(world) else {
            let closest = if world.size().is_some() { Zoom::HUGE } else { Zoom::DRAWING };
            self.viewport = self.fitting(everything, closest);
            return self.start_tracking(world);
        };
        let all_cells = filled_by(cells);
        let whole_world =
            if world.size().is_some() { self.fitting(everything, Zoom::CLOSEST) } else { all_cells };
        let chosen_zoom = self.chosen_zoom();
        self.viewport = if self.viewport == all_cells {
            // A seam would cut the core in two.
            let core = if world.bounds() == Some(cells) { core_of(world) } else { None };
            core.map(filled_by).filter(|core| core.zoom < all_cells.zoom).unwrap_or(whole_world)
        } else {
            all_cells
        };
        self.start_tracking(world);
        // The next soup fills the window at the zoom that the user had, and not at one that suits a glider.
        if let Some(zoom) = &mut self.tracking {
            *zoom = (*zoom).max(chosen_zoom.min(Zoom::DRAWING));
        }
    }

    /// The box of the cells. On a torus they may lie across the seam, or across the edge of the view.
    pub fn tightest_bounds(&self, world: &Universe) -> Option<Rect> {
        let world = world.with_all_states();
        let plain = world.bounds()?;
        if !world.topology().is_plain_torus() || world.population() > MAX_GATHERED.into() {
            return Some(plain);
        }
        let extent = world.topology().extent();
        let half =
            Point::new(world.topology().width().unwrap_or(0) / 2, world.topology().height().unwrap_or(0) / 2);
        let laps = [
            self.framing(world).world,
            extent.moved(half),
            extent.moved(Point::new(half.x, 0)),
            extent.moved(Point::new(0, half.y)),
        ];
        let boxes = laps.into_iter().filter_map(|lap| world.wrapped_bounds(lap));
        // Of boxes that are as small, the plain one comes first.
        [plain].into_iter().chain(boxes).min_by_key(|cells| cells.width.saturating_add(cells.height))
    }

    /// Keeps the pattern in view, if that was asked for.
    pub fn follow(&mut self, world: &Universe, population: u64) {
        /// The box of a spaceship wobbles by a few cells, which the view should not.
        const SLACK_DOTS: i64 = 3;
        if !self.follows {
            return;
        }
        let bounds = if world.topology().is_plain_torus() && population <= MAX_GATHERED {
            world.wrapped_bounds(self.framing(world).world)
        } else {
            world.bounds()
        };
        let Some(bounds) = bounds else { return };
        let before = *self;
        self.viewport.zoom = self.fitting(bounds, self.viewport.zoom).zoom;
        let slack = Rect::at(self.viewport.centre).padded(SLACK_DOTS * self.viewport.cells_per_dot());
        self.viewport.pan(bounds.centre() - slack.nearest(bounds.centre()));
        // The scene is made before this action ends, and must already have the final view.
        self.settle(&before, world, true);
    }
}

/// The box of the cells without those that lie far from most others, such as escaping gliders.
pub(super) fn core_of(world: &Universe) -> Option<Rect> {
    const MAX_SORTED: u128 = 200_000;
    if world.population() > MAX_SORTED {
        return world.bounds();
    }
    let cells: Vec<_> = world.cells().points().collect();
    let median = |measure: &dyn Fn(Point) -> i64| {
        let mut values: Vec<_> = cells.iter().copied().map(measure).collect();
        values.sort_unstable();
        values.get(values.len() / 2).copied()
    };
    let middle = Point::new(median(&|cell| cell.x)?, median(&|cell| cell.y)?);
    let typical_distance = median(&|cell| (cell - middle).x.abs().max((cell - middle).y.abs()))?;
    // No two cells are further apart than this, and a wider box would overflow.
    let reach = typical_distance.saturating_mul(4).min(2 * MAX_COORDINATE) + 16;
    world.cells_in(Rect::at(middle).padded(reach)).bounds()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_core_of_cells_in_the_four_last_corners_is_all_of_them() {
        let text = format!("#Life 1.06\n-{0} -{0}\n{0} -{0}\n-{0} {0}\n{0} {0}", MAX_COORDINATE);
        let world = Universe::from_pattern(&text.parse().unwrap()).unwrap();
        assert_eq!(core_of(&world), Some(Rect::at(Point::ORIGIN).padded(MAX_COORDINATE)));
    }
}
