//! Where the cursor is, and how far what it holds has come. It is there only for those who build.

use torus_life::geometry::{Point, Rect};

use crate::app::feature::Context;
use crate::app::view::PasteMode;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, fg, row_of, width_of};

/// Draws the readout in the bottom right corner of the world, or at the top while the cursor is there.
pub(super) fn draw(painter: &mut Painter, context: Context, world_area: CharRect) {
    let tool = &context.view.tool;
    let world = context.world();
    let viewport = context.view.camera.viewport();
    if tool.is_drawing() && !context.view.appearance.shows_coordinates {
        return;
    }

    let cursor = context.view.camera.cursor().cell;
    let Point { x, y } = world.topology().fold(cursor).unwrap_or(cursor);
    let mut facts = vec![format!("{x},{y}")];
    if let Some(held) = tool.held() {
        let moved = cursor - held.start;
        if moved != Point::ORIGIN {
            facts.push(format!("moved {:+},{:+}", moved.x, moved.y));
        }
        if let Some(lane) = held.lane(cursor, world) {
            facts.push(format!("lane {lane}"));
        }
        if held.age != 0 {
            facts.push(format!("phase {:+}", held.age));
        }
        if tool.paste_mode != PasteMode::Or {
            facts.push(tool.paste_mode.name().into());
        }
    }
    facts.push(format!("zoom {}", viewport.scale()));

    let text = format!(" {} ", facts.join(" · "));
    let is_cursor_low = viewport.characters_of(Rect::at(cursor)).y >= world_area.height - 3;
    let row = row_of(world_area, if is_cursor_low { 0 } else { world_area.height - 1 });
    let width = width_of(&text).min(row.width);
    let place = CharRect { x: row.right() - width, width, ..row };
    painter.fill(place, painter.palette.panel);
    painter.text(place, &text, fg(painter.palette.faint));
}
