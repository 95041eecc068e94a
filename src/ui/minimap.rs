//! The minimap: an outline, with dim cells and a tint for what is in view.

use ratatui::style::Style;
use torus_life::geometry::DotPoint;

use crate::app::view::Minimap;
use crate::paint::screen::CharPoint;
use crate::paint::widgets::{Painter, Target, border, color, draw_scene, fine_glyph, highlight};
use crate::paint::{DotStyle, Shade};

pub(super) fn draw(painter: &mut Painter, minimap: &Minimap) {
    let Minimap { area, scene, scale, in_view } = minimap;
    let palette = painter.palette;
    painter.fill(area.padded(1), palette.background);
    painter.render(border(palette), area.padded(1).into());
    if scale.style == DotStyle::Pixels {
        draw_scene(painter, scene, *area, *scale, None);
        if let Some(raster) = painter.raster_at(*area) {
            for &part in in_view {
                raster.frame(scale.pixels_of(part), 1, palette.accent);
            }
        }
    } else {
        draw_in_characters(painter, minimap);
    }
    painter.target(*area, Target::Minimap(scene.framing().dots.cells(scene.framing().cells_per_dot)));
}

fn draw_in_characters(painter: &mut Painter, Minimap { area, scene, scale, in_view }: &Minimap) {
    let palette = painter.palette;
    for at in area.points() {
        let CharPoint { x, y } = at - area.corner();
        let glyph = fine_glyph(painter.fine_glyphs(), |dot| {
            scene.shade_at(DotPoint::new(2 * x, 4 * y) + dot).is_solid()
        });
        painter.mark(at, if glyph == '\u{2800}' { ' ' } else { glyph }, palette.faint);
    }
    for &dots in in_view {
        let Some(part) = scale.characters_of(dots).moved(area.corner()).intersection(*area) else { continue };
        if palette.has_tints {
            painter.restyle(part, Style::new().bg(color(palette.of(Shade::Selected))));
        } else {
            painter.restyle(part, highlight(palette));
        }
    }
}
