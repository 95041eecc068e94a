//! Where the cursor is, and how far what it holds has come. It is there only for those who build.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use torus_life::geometry::{self, Point};

use crate::app::feature::Context;
use crate::app::view::PasteMode;
use crate::paint::widgets::{Painter, columns, fg};

/// Draws the readout in the bottom right corner of the world, or at the top while the cursor is there.
pub(super) fn draw(painter: &mut Painter, context: Context, world_area: Rect) {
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

    let text = Span::styled(format!(" {} ", facts.join(" · ")), fg(painter.palette.faint));
    let cursor_row = viewport.characters_of(geometry::Rect::at(cursor)).y;
    let is_cursor_low = cursor_row >= i64::from(world_area.height) - 3;
    let mut rows = world_area.rows();
    let Some(row) = (if is_cursor_low { rows.next() } else { rows.next_back() }) else { return };
    let [_, place] = Layout::horizontal([Fill(1), Length(columns(&text))]).areas(row);
    painter.fill(place, painter.palette.panel);
    painter.line(text, place);
}
