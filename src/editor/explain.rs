//! Answers about the cells at the cursor: what they will do, and what object they are.

use super::{Camera, Editor, Notice};
use crate::analysis::{self, Identification};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Framing, Scene};
use crate::text::counted;

const FILM_FRAMES: i64 = 12;
/// The largest pattern that a frame shows whole, and the part that it shows of anything larger.
const MAX_FILMED_SIZE: Size = Size::new(48, 20);
const FILMED_AROUND_CURSOR: Size = Size::new(10, 10);

/// The next generations of the selection or the pattern in view, as they will be with all that surrounds them.
pub(super) fn filmstrip(
    world: &Universe,
    camera: &Camera,
    selection: Option<Rect>,
) -> Result<Vec<(u64, Scene)>> {
    let subject = selection.or_else(|| Some(camera.cells_near_cursor(world).bounds()?.padded(2)));
    let area = subject
        .filter(|area| MAX_FILMED_SIZE.holds(area.size()))
        .unwrap_or(Rect::at(camera.cursor().cell).centred(FILMED_AROUND_CURSOR));
    let topology = world.topology();
    let nearby = area.padded(FILM_FRAMES).points().filter_map(|point| topology.fold(point));
    let nearby = nearby.map(|cell| (cell, world.get(cell))).collect();
    let mut future = world.blank(topology)?.with_cells(&nearby, Point::ORIGIN)?;
    let framing = Framing { world: camera.framing(world).world, ..Framing::of_area(area, world) };
    let mut frames = Vec::new();
    for _ in 0..FILM_FRAMES {
        frames.push((future.generation(), Scene::of(&future, framing)));
        future.step(1)?;
    }
    Ok(frames)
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
                let (name, cells) =
                    (entry.name().unwrap_or("no name"), counted(entry.picture.population(), "cell"));
                format!("{name}: {}, {cells}{code}", entry.motion)
            }
        };
        self.show(Notice::lasting(text));
        Ok(())
    }
}
