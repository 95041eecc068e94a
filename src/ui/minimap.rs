//! A small map of everything, shown while some of it is out of view.

use crate::editor::Editor;
use crate::geometry::{CharPoint, CharRect, CharSize};
use crate::paint::{Shade, Zoom};
use crate::widgets::{Painter, Target, color, draw_fitted, fg, inset, trim};

const SIZE: CharSize = CharSize::new(18, 8);

pub(super) fn draw(painter: &mut Painter, editor: &Editor, world_area: CharRect) {
    let (world, camera, extent) = (editor.world(), editor.camera(), editor.frame().scene.framing().world);
    let (everything, seen) = (camera.everything(world), camera.viewport().whole_cells());
    let is_all_seen = if world.size().is_some() { seen.encloses(extent) } else { seen.encloses(everything) };
    if is_all_seen
        || camera.explains()
        || !world_area.size().holds(CharSize::new(3 * SIZE.width, 2 * SIZE.height))
    {
        return;
    }
    let frame = CharRect::new(CharPoint::new(world_area.right() - SIZE.width, world_area.y), SIZE);
    painter.panel(frame, "");
    let area = inset(trim(frame, 1, 1), 1, 1);
    let map = draw_fitted(
        painter,
        area,
        world,
        if world.size().is_some() { everything } else { everything.union(seen) },
        Zoom::HALF_BLOCKS,
    );
    let seen = seen.intersection(extent).unwrap_or(seen);
    for (part, _) in world.topology().parts_of(seen) {
        let Some(window) = map.characters_of(part).moved(area.corner()).intersection(area) else { continue };
        if painter.palette.has_tints {
            painter.restyle(
                window,
                fg(painter.palette.accent)
                    .bg(color(painter.palette.of(Shade::Selected).towards(painter.palette.accent, 0.25))),
            );
        } else {
            painter.highlight(window);
        }
    }
    painter.target(area, Target::Minimap(map.whole_cells()));
}
