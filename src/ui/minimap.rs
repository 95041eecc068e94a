//! A small map of everything, shown while some of it is out of view.

use super::dots::draw_fitted;
use super::painter::{Painter, color, ink, inset, trim};
use crate::app::{App, Target};
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Shade, Zoom};

const SIZE: Size = Size::new(18, 8);

pub(super) fn draw(painter: &mut Painter, app: &App, world_area: Rect) {
    let (world, port) = (app.world(), &app.view.port);
    let (scene, seen) = (app.whole_scene(), port.whole_cells());
    let is_all_seen = if world.size().is_some() {
        seen.encloses(app.shading.framing().world)
    } else {
        seen.encloses(scene)
    };
    if is_all_seen
        || app.view.explains
        || app.overlay.is_some()
        || !world_area.size().holds(Size::new(3 * SIZE.width, 2 * SIZE.height))
    {
        return;
    }
    let frame = Rect::new(Point::new(world_area.right() - SIZE.width, world_area.y), SIZE);
    painter.panel(frame, "");
    let area = inset(trim(frame, 1, 1), 1, 1);
    let map = draw_fitted(
        painter,
        area,
        world,
        if world.size().is_some() { scene } else { scene.union(seen) },
        Zoom::HALF_BLOCKS,
    );
    let seen = seen.intersection(app.shading.framing().world).unwrap_or(seen);
    for (part, _) in world.topology().parts_of(seen) {
        let Some(window) = map.characters_of(part).moved(area.corner()).intersection(area) else { continue };
        if app.palette.has_tints {
            painter.restyle(
                window,
                ink(app.palette.accent)
                    .bg(color(app.palette.of(Shade::Selected).towards(app.palette.accent, 0.25))),
            );
        } else {
            painter.highlight(window);
        }
    }
    painter.target(area, Target::Minimap(map.whole_cells()));
}
