//! The world, and the guides that are drawn over it: border, cursor and outline.

use ratatui::style::{Modifier, Style};

use super::why;
use crate::editor::Editor;
use crate::geometry::{CharPoint, CharRect, Rect};
use crate::paint::Zoom;
use crate::widgets::{Painter, draw_scene};

pub(super) fn draw(painter: &mut Painter, editor: &Editor, area: CharRect) {
    draw_scene(painter, editor.frame().scene_with_tool(), area, editor.camera().viewport().zoom);
}

pub(super) fn draw_guides(painter: &mut Painter, editor: &Editor, area: CharRect, has_overlay: bool) {
    let (palette, camera, viewport) = (painter.palette, editor.camera(), editor.camera().viewport());
    painter.outline(
        viewport.characters_of(editor.frame().scene.framing().world).padded(1),
        area,
        palette.line,
    );
    if camera.explains() && editor.activity().is_none() {
        why::draw_counts(painter, editor, area);
    } else if wants_cursor(editor) && !has_overlay {
        draw_cursor(painter, editor, area);
    }
    let needs_line = !palette.has_tints && viewport.zoom > Zoom::DRAWING;
    for cells in camera.outline().into_iter().chain(editor.selection().filter(|_| needs_line)) {
        let frame = viewport.characters_of(cells).padded(1);
        painter.outline(CharRect { x: frame.x - 1, width: frame.width + 2, ..frame }, area, palette.accent);
    }
}

fn wants_cursor(editor: &Editor) -> bool {
    let (camera, cursor) = (editor.camera(), editor.camera().cursor());
    let is_resting = cursor.is_hovering && (editor.playback().is_playing() || camera.outline().is_some());
    cursor.is_shown && !is_resting && editor.tool().held().is_none()
}

fn draw_cursor(painter: &mut Painter, editor: &Editor, area: CharRect) {
    let (palette, viewport, cursor) =
        (painter.palette, editor.camera().viewport(), editor.camera().cursor().cell);
    let Some(spot) = viewport.characters_of(Rect::at(cursor)).intersection(area) else { return };
    if viewport.zoom > Zoom::DRAWING {
        return painter.mark(spot.corner(), '+', palette.accent);
    }
    let (right, is_alive) =
        (CharPoint::new(spot.x + (spot.width - 2).max(1), spot.y), editor.world().get_folded(cursor) != 0);
    for (at, glyph) in [(spot.corner(), '['), (right, ']')] {
        painter.put(at, glyph, if is_alive { palette.good } else { palette.accent }, palette.background);
        painter.restyle(
            CharRect::at(at),
            Style::new().add_modifier(if is_alive {
                Modifier::BOLD | Modifier::REVERSED
            } else {
                Modifier::BOLD
            }),
        );
    }
}
