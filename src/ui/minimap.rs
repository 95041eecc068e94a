//! The minimap: an outline, with dim cells and a tint for what is in view.

use ratatui::style::Style;

use crate::editor::Minimap;
use crate::geometry::{CharPoint, DotPoint};
use crate::paint::Shade;
use crate::widgets::{Painter, Target, braille, color};

pub(super) fn draw(painter: &mut Painter, Minimap { area, scene, in_view }: &Minimap) {
    let palette = painter.palette;
    painter.fill(area.padded(1), palette.background);
    painter.outline(area.padded(1), area.padded(1), palette.line);
    for at in area.points() {
        let CharPoint { x, y } = at - area.corner();
        let glyph = braille(|dot| scene.shade_at(DotPoint::new(2 * x, 4 * y) + dot).is_solid());
        painter.mark(at, if glyph == '\u{2800}' { ' ' } else { glyph }, palette.faint);
    }
    for &part in in_view {
        if palette.has_tints {
            painter.restyle(part, Style::new().bg(color(palette.of(Shade::Selected))));
        } else {
            painter.highlight(part);
        }
    }
    painter.target(*area, Target::Minimap(scene.framing().dots.cells(scene.framing().cells_per_dot)));
}
