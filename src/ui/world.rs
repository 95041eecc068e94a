//! The world, and the guides that are drawn over it: grid, border, cursor and outline.

use ratatui::style::{Modifier, Style};
use ratatui::text::Span;
use torus_life::geometry::{DotPoint, Rect};

use crate::app::feature::Context;
use crate::paint::screen::{CharPoint, CharRect, CharSize};
use crate::paint::widgets::{Painter, columns, draw_scene, fg};
use crate::paint::{Colour, Scene, Shade, Surface, Viewport, Zoom};

/// With `has_signs`, text will be written on cells that are large enough for it.
pub(super) fn draw(painter: &mut Painter, context: Context, area: CharRect, has_signs: bool, has_grid: bool) {
    let palette = painter.palette;
    let viewport = context.view.camera.viewport();
    let scale = if has_signs && viewport.zoom <= Zoom::DRAWING {
        Surface::default().scale(viewport.zoom)
    } else {
        viewport.scale()
    };
    let grid = has_grid.then(|| palette.mix(palette.background, palette.grid, 0.45));
    draw_scene(painter, context.view.frame.scene_on_screen(), area, scale, grid);
}

/// Draws a line around `cells`. A line made of characters stands `distance` columns further off.
fn draw_frame(
    painter: &mut Painter,
    viewport: Viewport,
    cells: Rect,
    area: CharRect,
    colour: Colour,
    distance: i64,
) {
    match painter.raster_at(area) {
        Some(raster) => raster.frame(viewport.pixels_of(cells).padded(3 * distance), 1 + distance, colour),
        None => {
            let frame = viewport.characters_of(cells).padded(1);
            let widened = CharRect { x: frame.x - distance, width: frame.width + 2 * distance, ..frame };
            painter.outline(widened, area, colour);
        }
    }
}

pub(super) fn draw_guides(painter: &mut Painter, context: Context, area: CharRect, has_overlay: bool) {
    let keymap = context.keymap;
    let palette = painter.palette;
    let camera = &context.view.camera;
    let viewport = camera.viewport();
    if context.view.shows_grid(context.document)
        && viewport.zoom == Zoom::DRAWING
        && painter.raster_at(area).is_none()
    {
        draw_grid(painter, context.view.frame.scene_on_screen(), area);
    }
    draw_frame(painter, viewport, context.view.frame.scene.framing().world, area, palette.line, 0);
    if context.view.frame.population == 0
        && context.view.tool.is_drawing()
        && !context.view.frame.has_feature_marks
        && !has_overlay
        && !camera.explains()
    {
        let text = format!(
            " Click to draw cells, or press {} for a pattern ",
            keymap.label_of_named("pick-pattern")
        );
        let place = area.centred(CharSize::new(area.width.min(columns(text.as_str()).into()), 1));
        painter.fill(place, palette.background);
        painter.line(Span::styled(text, fg(palette.faint)), place.into());
    }
    let is_explained = camera.explains() && context.document.activity().is_none();
    if wants_cursor(context) && !has_overlay && !is_explained {
        draw_cursor(painter, context, area);
    }
}

/// The lines round what is pointed out, and round a selection that has no tint.
pub(super) fn draw_outlines(painter: &mut Painter, context: Context, area: CharRect) {
    let palette = painter.palette;
    let camera = &context.view.camera;
    let viewport = camera.viewport();
    if let Some(cells) = camera.outline() {
        draw_frame(painter, viewport, cells, area, palette.accent, 1);
    }
    let selection_needs_line = !palette.has_tints && viewport.zoom > Zoom::DRAWING;
    if selection_needs_line && let Some(cells) = context.selection() {
        draw_frame(painter, viewport, cells, area, palette.accent, 1);
    }
}

/// A dot at each empty cell. Closer zooms have lines of their own, and further ones have no room.
fn draw_grid(painter: &mut Painter, scene: &Scene, area: CharRect) {
    for at in area.points().filter(|at| at.x % 2 == 0) {
        if scene.shade_at(DotPoint::new(at.x / 2, at.y)) == Shade::Empty {
            painter.mark(at, '·', painter.palette.grid);
            if painter.palette.grid == Colour::Default {
                painter.restyle(CharRect::at(at), Style::new().add_modifier(Modifier::DIM));
            }
        }
    }
}

fn wants_cursor(context: Context) -> bool {
    let camera = &context.view.camera;
    let cursor = camera.cursor();
    let is_resting =
        cursor.is_hovering && (context.document.playback.is_playing() || camera.outline().is_some());
    cursor.is_shown && !is_resting && context.view.tool.held().is_none()
}

fn draw_cursor(painter: &mut Painter, context: Context, area: CharRect) {
    let palette = painter.palette;
    let viewport = context.view.camera.viewport();
    let cursor = context.view.camera.cursor().cell;
    if let Some(raster) = painter.raster_at(area) {
        // A cell of a pixel or two needs a wider frame to be found.
        let cell = viewport.pixels_of(Rect::at(cursor));
        return raster.frame(cell.padded(if cell.width < 4 { 2 } else { 0 }), 2, palette.accent);
    }
    let Some(spot) = viewport.characters_of(Rect::at(cursor)).intersection(area) else { return };
    if viewport.zoom > Zoom::DRAWING {
        return painter.mark(spot.corner(), '+', palette.accent);
    }
    let right = CharPoint::new(spot.x + (spot.width - 2).max(1), spot.y);
    let is_alive = context.world().get_folded(cursor) != 0;
    let colour = if is_alive { palette.good } else { palette.accent };
    let modifier = if is_alive { Modifier::BOLD | Modifier::REVERSED } else { Modifier::BOLD };
    for (at, glyph) in [(spot.corner(), '['), (right, ']')] {
        painter.put(at, glyph, colour, palette.background);
        painter.restyle(CharRect::at(at), Style::new().add_modifier(modifier));
    }
}
