//! Answers about the cells at the cursor: what they will do, and what object they are.

use super::{Camera, Editor, Notice};
use crate::analysis::{self, Identification};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Framing, Scene, Viewport};
use crate::text::{capitalized, counted};

const FILM_FRAMES: i64 = 12;
/// The largest pattern that a frame shows whole, and the part that it shows of anything larger.
const MAX_FILMED_SIZE: Size = Size::new(48, 20);
const FILMED_AROUND_CURSOR: Size = Size::new(10, 10);
/// More cells than this do not fit in a frame.
const MAX_FILMED_POPULATION: u64 = 500;

/// The next generations of the selection, of a small pattern, or else of the cells at the cursor. They are as they
/// will be with all that surrounds them.
pub(super) fn filmstrip(
    world: &Universe,
    population: u64,
    camera: &Camera,
    selection: Option<Rect>,
) -> Result<Vec<(u64, Scene)>> {
    let (topology, extent) = (world.topology(), camera.framing(world).world);
    let fits = |area: &Rect| MAX_FILMED_SIZE.holds(area.size());
    let is_whole = selection.is_none() && population <= MAX_FILMED_POPULATION;
    // On a torus the pattern may lie across the seam, or across the edge of the view.
    let boxes =
        is_whole.then(|| [world.bounds(), world.wrapped_bounds(extent)]).into_iter().flatten().flatten();
    let whole = boxes.min_by_key(|cells| cells.size().area()).filter(fits);
    let mut area = whole
        .or(selection.filter(fits))
        .unwrap_or(Rect::at(camera.cursor().cell).centred(FILMED_AROUND_CURSOR));
    let extent = Framing::of(&Viewport { centre: area.centre(), ..camera.viewport() }, world).world;
    let reach = area.padded(FILM_FRAMES);
    let nearby =
        reach.points().filter_map(|point| topology.fold(point)).map(|cell| (cell, world.get(cell))).collect();
    let mut future = vec![world.blank(topology)?.with_cells(&nearby, Point::ORIGIN)?];
    while future.len() < FILM_FRAMES as usize {
        let mut next = future[future.len() - 1].try_clone()?;
        next.step(1)?;
        // A whole pattern is filmed with room for all that it does, and for only as long as that fits.
        let cells = whole.and(reach.intersection(extent)).and_then(|reach| next.wrapped_bounds(reach));
        let Some(larger) = Some(cells.map_or(area, |cells| cells.union(area))).filter(fits) else { break };
        area = larger;
        future.push(next);
    }
    let area = whole.and(Some(area.padded(1))).filter(fits).unwrap_or(area);
    let framing = Framing { world: extent, ..Framing::of_area(area, world) };
    Ok(future.iter().map(|world| (world.generation(), Scene::of(world, framing))).collect())
}

impl Editor {
    /// The outline shows what was taken to be meant, so the aim need not be exact.
    pub(super) fn identify(&mut self) -> Result<()> {
        let world = self.history.world();
        let (cursor, near) =
            (self.camera.bring_cursor_into_view(world), self.camera.cells_near_cursor(world));
        let nearest = near.points().min_by_key(|&cell| (cell - cursor).x.pow(2) + (cell - cursor).y.pow(2));
        let text = match analysis::identify(world, nearest.unwrap_or(cursor), self.verdict())? {
            Identification::Nothing => "There is nothing in view to identify".into(),
            Identification::Unsettled => {
                "These cells are still changing, and are no repeating object yet".into()
            }
            Identification::Object(entry) => {
                self.camera.set_outline(entry.places.first().copied());
                let code =
                    if world.rule().states() == 2 { format!(", {}", entry.apgcode()) } else { String::new() };
                let (name, cells) = (
                    capitalized(entry.name().unwrap_or("no name")),
                    counted(entry.picture.population(), "cell"),
                );
                format!("{name}: {}, {cells}{code}", entry.motion.in_full(true))
            }
        };
        self.show(Notice::lasting(text));
        Ok(())
    }
}
