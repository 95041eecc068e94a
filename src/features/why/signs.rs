//! What is about to happen to each cell, as a sign and a number on it.

use ratatui::style::{Modifier, Style};
use torus_life::geometry::{Point, Rect};

use super::large_digits;
use super::next_generation::{NextGeneration, Transition};
use crate::app::feature::Context;
use crate::paint::screen::{CharPoint, CharRect, CharSize};
use crate::paint::widgets::{Painter, bold, columns, fg};
use crate::paint::{Colour, Palette, Shade, Zoom};

/// With more small live cells in view than this, only the cell at the cursor shows its number.
const MAX_NUMBERED_CELLS: usize = 24;
const DYING_TINT: f32 = 0.35;

/// Only a cell that is alive now is filled. One that dies is hatched or tinted, and one that is born is hollow.
fn face(transition: Transition, count: Option<u32>, width: i64) -> String {
    let digit = count.and_then(|count| char::from_digit(count, 10));
    let [left, middle, right] = match transition {
        Transition::StaysDead | Transition::Survives => [' ', ' ', ' '],
        Transition::Born => ['(', ' ', ')'],
        Transition::Dies => ['▒', '▒', '▒'],
        Transition::Fades => ['░', '░', '░'],
    };
    match width {
        ..3 => [digit.unwrap_or(left), right].iter().collect(),
        _ => [left, digit.unwrap_or(middle), right].iter().collect(),
    }
}

fn colour_of(transition: Transition, palette: &Palette) -> Colour {
    match transition {
        Transition::StaysDead => palette.faint,
        Transition::Born => palette.of(Shade::Live(0)),
        Transition::Survives => palette.good,
        Transition::Dies => palette.bad,
        Transition::Fades => palette.of(Shade::Dying(0)),
    }
}

/// `area` is all of the cell but its grid lines. The face goes in its middle.
pub(super) fn draw_face(
    painter: &mut Painter,
    area: CharRect,
    transition: Transition,
    count: Option<u32>,
    ground: Colour,
) {
    let colour = colour_of(transition, painter.palette);
    let large_digit = count.and_then(|count| large_digits::lines_of(count, area.size()));
    // A tint leaves a digit clearer than hatching does.
    let is_tinted =
        transition == Transition::Dies && count.is_some() && area.width >= 3 && painter.palette.has_tints;
    let ground = match transition {
        _ if is_tinted => painter.palette.mix(painter.palette.background, colour, DYING_TINT),
        Transition::Survives => painter.palette.background,
        _ => ground,
    };
    let (filler, style) = match transition {
        _ if is_tinted => (' ', bold(colour)),
        Transition::StaysDead => (' ', fg(colour)),
        Transition::Born => (' ', bold(colour)),
        Transition::Survives => (' ', bold(colour).add_modifier(Modifier::REVERSED)),
        Transition::Dies => ('▒', bold(colour)),
        Transition::Fades => ('░', fg(colour)),
    };
    for at in area.points() {
        painter.put(at, filler, colour, ground);
    }
    painter.restyle(area, style);
    if let Some(lines) = large_digit {
        return draw_large_digit(painter, area, transition, &lines);
    }
    let text = match (transition, count) {
        (_, Some(count)) if is_tinted => format!(" {count} "),
        // Half a pair of brackets would only puzzle, where the colour tells of the birth.
        (Transition::Born, Some(count)) if area.width < 3 && painter.palette.has_tints => format!("{count} "),
        _ => face(transition, count, area.width),
    };
    let place = area.centred(CharSize::new(columns(text.as_str()).into(), 1));
    draw_plain(painter, &text, place.corner());
    if transition == Transition::Dies && count.is_some() && !is_tinted {
        // Against hatching a digit cannot be read.
        let digit = CharRect::at(place.corner() + CharPoint::new(place.width - 2, 0));
        painter.restyle(digit, Style::new().add_modifier(Modifier::REVERSED));
    }
}

/// The sign of the transition stands on both sides of the digit.
fn draw_large_digit(painter: &mut Painter, area: CharRect, transition: Transition, lines: &[String]) {
    let place = area.centred(CharSize::new(i64::from(columns(lines[0].as_str())) + 2, lines.len() as i64));
    for (row, line) in (0..).zip(lines) {
        draw_plain(painter, &format!(" {line} "), place.corner() + CharPoint::new(0, row));
    }
    if transition == Transition::Born {
        for (at, glyph) in large_digits::brackets_of(area) {
            painter.mark(at, glyph, colour_of(transition, painter.palette));
        }
    }
}

/// Marks each cell in view with what it is about to do.
pub(super) fn draw(painter: &mut Painter, context: Context, area: CharRect) {
    let palette = painter.palette;
    let viewport = context.view.camera.viewport();
    let cursor = context.view.camera.cursor().cell;
    if viewport.zoom > Zoom::DRAWING {
        return;
    }
    let in_view = viewport.dots().cells(1).intersection(context.view.frame.scene.framing().world);
    let Some(cells) = in_view else { return };
    match context.world().rule().life_like() {
        Some(_) => draw_faces(painter, context, &NextGeneration::of(context.world()), cells),
        None => {
            let reach = Rect::at(cursor).padded(context.world().rule().range());
            let frame = viewport.characters_of(reach);
            painter.outline(
                CharRect { x: frame.x - 1, y: frame.y - 1, width: frame.width + 2, height: frame.height + 2 },
                area,
                palette.faint,
            );
        }
    }
    draw_brackets(painter, viewport.characters_of(Rect::at(cursor)), area);
}

fn draw_faces(painter: &mut Painter, context: Context, next_generation: &NextGeneration, cells: Rect) {
    let palette = painter.palette;
    let scene = &context.view.frame.scene;
    let viewport = context.view.camera.viewport();
    let cursor = context.view.camera.cursor().cell;
    let has_room = viewport.zoom < Zoom::DRAWING
        || scene.shades().filter(|shade| shade.is_solid()).count() <= MAX_NUMBERED_CELLS;
    let neighbours = context.world().rule().neighbourhood().cells();
    for cell in cells.points() {
        let (transition, count) = next_generation.transition(cell);
        let offset = cell - cursor;
        let is_near =
            offset == Point::ORIGIN || offset.x.abs().max(offset.y.abs()) == 1 && neighbours.has(offset);
        let has_number = offset == Point::ORIGIN || has_room && transition != Transition::StaysDead;
        let ground =
            if is_near && palette.has_tints { palette.of(Shade::Selected) } else { palette.background };
        let square = viewport.characters_of(Rect::at(cell));
        let inner = if viewport.zoom == Zoom::DRAWING {
            square
        } else {
            CharRect { width: square.width - 1, height: square.height - 1, ..square }
        };
        draw_face(painter, inner, transition, has_number.then_some(count), ground);
        // The last half row of a large cell.
        let colour = colour_of(transition, palette);
        for at in (CharRect { y: inner.bottom(), height: square.height - inner.height, ..inner }).points() {
            match transition {
                Transition::Survives => painter.put(at, '▀', colour, palette.panel),
                Transition::Dies if palette.has_tints => {
                    painter.put(at, '▀', palette.mix(palette.background, colour, DYING_TINT), palette.panel)
                }
                _ if palette.has_tints => painter.put(at, '▄', palette.panel, ground),
                _ => painter.put(at, ' ', palette.text, ground),
            }
        }
    }
}

fn draw_brackets(painter: &mut Painter, aimed: CharRect, area: CharRect) {
    let palette = painter.palette;
    let (left, row) = (aimed.x - 1, aimed.y + (aimed.height - 1) / 2);
    for (x, bracket) in [(left, '['), (left + aimed.width.max(3), ']')] {
        let at = CharPoint::new(x, row);
        if area.contains(at) {
            painter.put(at, bracket, palette.accent, palette.panel);
            painter.restyle(CharRect::at(at), bold(palette.accent));
        }
    }
}

/// Writes on cells in the style that they have. What lies off the screen is left out.
fn draw_plain(painter: &mut Painter, text: &str, start: CharPoint) {
    for (column, glyph) in (0..).zip(text.chars()) {
        if let Some(cell) = painter.cell(start + CharPoint::new(column, 0)) {
            cell.set_char(glyph);
        }
    }
}
