//! The generations to come, as small pictures.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect, Size};

use crate::app::view::Camera;
use crate::paint::{Framing, Scene, Viewport};

const FILM_FRAMES: i64 = 12;
/// The largest pattern that a frame shows whole.
const MAX_FILMED_SIZE: Size = Size::new(48, 20);
/// The part that a frame shows of a larger pattern.
const FILMED_AROUND_CURSOR: Size = Size::new(10, 10);
/// More cells than this do not fit in a frame.
const MAX_FILMED_POPULATION: u64 = 500;
/// Under a rule with a longer range, gathering all that can reach a frame would hold up the keys.
const MAX_FILMED_RANGE: i64 = 10;

/// The next generations of the selection, of a small pattern, or else of the cells at the cursor. They are as they
/// will be with all that surrounds them.
pub(super) fn filmstrip(
    world: &Universe,
    population: u64,
    camera: &Camera,
    selection: Option<Rect>,
) -> Result<Vec<(u64, Scene)>> {
    let topology = world.topology();
    let extent = camera.framing(world).world;
    let fits = |area: &Rect| MAX_FILMED_SIZE.holds(area.size());
    let is_whole = selection.is_none() && population <= MAX_FILMED_POPULATION;
    // On a torus the pattern may lie across the seam, or across the edge of the view.
    let whole = if is_whole {
        let boxes = [world.bounds(), world.wrapped_bounds(extent)];
        boxes.into_iter().flatten().min_by_key(|cells| cells.size().area()).filter(fits)
    } else {
        None
    };
    let mut area = whole
        .or(selection.filter(fits))
        .unwrap_or(Rect::at(camera.cursor().cell).centred(FILMED_AROUND_CURSOR));
    let extent = Framing::of(&Viewport { centre: area.centre(), ..camera.viewport() }, world).world;
    if world.rule().range() > MAX_FILMED_RANGE || world.rule().fills_empty_space() {
        return Ok(Vec::new());
    }
    let reach = area.padded(FILM_FRAMES * world.rule().range());
    let all = world.with_all_states();
    let nearby =
        reach.points().filter_map(|point| topology.fold(point)).map(|cell| (cell, all.get(cell))).collect();
    let mut future = vec![world.blank(topology)?.with_cells(&nearby, Point::ORIGIN)?];
    while future.len() < FILM_FRAMES as usize {
        let mut next = future[future.len() - 1].try_clone()?;
        next.step(1)?;
        // A whole pattern is filmed with room for all that it does, and for only as long as that fits.
        let cells = if whole.is_some() {
            reach.intersection(extent).and_then(|reach| next.wrapped_bounds(reach))
        } else {
            None
        };
        let larger = cells.map_or(area, |cells| cells.union(area));
        if !fits(&larger) {
            break;
        }
        area = larger;
        future.push(next);
    }
    if whole.is_some() && fits(&area.padded(1)) {
        area = area.padded(1);
    }
    let framing = Framing { world: extent, ..Framing::of_area(area, world) };
    Ok(future.iter().map(|world| (world.generation(), Scene::of(world, framing))).collect())
}
