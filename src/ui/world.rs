//! The world, with its border and all that is laid over it: selection, ghost, cursor and outline.

use ratatui::style::{Modifier, Style};

use super::dots::Dots;
use super::painter::Painter;
use super::why;
use crate::app::{App, Mode};
use crate::geometry::{Point, Rect};
use crate::paint::{Shade, Zoom};
use crate::pattern::set_bits;

pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect) {
    let (port, framing) = (&app.view.port, app.shading.framing());
    let mut shades = app.shading.shades().to_vec();
    let mut shade_dot = |dot: Point, change: &dyn Fn(Shade) -> Shade| {
        if framing.dots.contains(dot) {
            let shade = &mut shades
                [((dot.y - framing.dots.y) * framing.dots.width + dot.x - framing.dots.x) as usize];
            *shade = change(*shade);
        }
    };
    let moving = if let Mode::Holding(ghost) = &app.mode { ghost.source } else { None };
    for dot in app
        .selection()
        .or(moving)
        .and_then(|cells| port.dots_of(cells).intersection(framing.dots))
        .into_iter()
        .flat_map(Rect::points)
    {
        shade_dot(dot, &|shade| shade.max(Shade::Selected));
    }
    if let Mode::Holding(ghost) = &app.mode {
        let near = port.whole_cells().padded(1).moved(Point::ORIGIN - app.view.cursor);
        for strip in ghost.cells.clipped(near).strips() {
            // Far out, a whole strip falls in a dot or two.
            let cells = set_bits(strip.bits).step_by((framing.cells_per_dot as usize / 4).max(1));
            cells.for_each(|bit| {
                shade_dot(port.dot_of(app.view.cursor + Point::new(strip.x + bit as i64, strip.y)), &|_| {
                    Shade::Marked
                })
            });
        }
    }
    Dots { shades: &shades, width: framing.dots.width }.draw(painter, area, port.zoom);
    if matches!(app.mode, Mode::Screensaver(_)) {
        return;
    }
    painter.outline(port.characters_of(framing.world).padded(1), area, app.palette.line);
    if app.view.explains {
        why::draw_counts(painter, app, area);
    } else if wants_cursor(app) {
        draw_cursor(painter, app, area);
    }
    let needs_line = !app.palette.has_tints && port.zoom > Zoom::DRAWING;
    for cells in app.view.outline.into_iter().chain(app.selection().filter(|_| needs_line)) {
        let frame = port.characters_of(cells).padded(1);
        painter.outline(Rect { x: frame.x - 1, width: frame.width + 2, ..frame }, area, app.palette.accent);
    }
}

fn wants_cursor(app: &App) -> bool {
    let is_resting = app.view.is_hovering && (app.playback.is_playing || app.view.outline.is_some());
    app.view.shows_cursor && !is_resting && app.overlay.is_none() && !matches!(app.mode, Mode::Holding(_))
}

fn draw_cursor(painter: &mut Painter, app: &App, area: Rect) {
    let (palette, port) = (&app.palette, &app.view.port);
    let Some(spot) = port.characters_of(Rect::at(app.view.cursor)).intersection(area) else { return };
    if port.zoom > Zoom::DRAWING {
        return painter.mark(spot.corner(), '+', palette.accent);
    }
    let (right, is_alive) =
        (Point::new(spot.x + (spot.width - 2).max(1), spot.y), app.world().get_folded(app.view.cursor) != 0);
    for (at, glyph) in [(spot.corner(), '['), (right, ']')] {
        painter.put(at, glyph, if is_alive { palette.good } else { palette.accent }, palette.background);
        painter.restyle(
            Rect::at(at),
            Style::new().add_modifier(if is_alive {
                Modifier::BOLD | Modifier::REVERSED
            } else {
                Modifier::BOLD
            }),
        );
    }
}
