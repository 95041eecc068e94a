//! What is about to happen to each cell, the reason for one cell's fate, and the filmstrip.

use ratatui::style::{Modifier, Style};
use torus_life::geometry::{DotRect, Point, Rect};
use torus_life::rule::{Rule, State};

use super::large_digits;
use super::next_generation::{NextGeneration, Transition, reason_for};
use crate::app::feature::Context;
use crate::paint::screen::{CharPoint, CharRect, CharSize};
use crate::paint::widgets::{Painter, bold, draw_scene, fg, inset, row_of, trim, width_of};
use crate::paint::{Colour, Palette, Scene, Shade, Zoom};

/// With more live cells in view than this, only the cell at the cursor shows its number.
const MAX_NUMBERED_CELLS: usize = 24;

/// Only a cell that is alive now is filled. One that dies is hatched, and one that is born is hollow.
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
fn draw_face(
    painter: &mut Painter,
    area: CharRect,
    transition: Transition,
    count: Option<u32>,
    ground: Colour,
) {
    let colour = colour_of(transition, painter.palette);
    let (filler, style) = match transition {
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
    if let Some(lines) = count.and_then(|count| large_digits::lines_of(count, area.size())) {
        return draw_large_digit(painter, area, transition, &lines);
    }
    let text = face(transition, count, area.width);
    let place = area.centred(CharSize::new(width_of(&text), 1));
    painter.text(place, &text, Style::new());
    if transition == Transition::Dies && count.is_some() {
        // Against hatching a digit cannot be read.
        let digit = CharRect::at(place.corner() + CharPoint::new(place.width - 2, 0));
        painter.restyle(digit, Style::new().add_modifier(Modifier::REVERSED));
    }
}

/// The sign of the transition stands on both sides of the digit.
fn draw_large_digit(painter: &mut Painter, area: CharRect, transition: Transition, lines: &[String]) {
    let place = area.centred(CharSize::new(width_of(&lines[0]) + 2, lines.len() as i64));
    for (row, line) in (0..).zip(lines) {
        painter.text(row_of(place, row), &format!(" {line} "), Style::new());
    }
    if transition == Transition::Born {
        for y in area.rows() {
            painter.mark(CharPoint::new(area.x, y), '(', colour_of(transition, painter.palette));
            painter.mark(CharPoint::new(area.right() - 1, y), ')', colour_of(transition, painter.palette));
        }
    }
}

pub(super) fn draw_fates(painter: &mut Painter, context: Context, area: CharRect) {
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
    let is_sparse = scene.shades().filter(|shade| shade.is_solid()).count() <= MAX_NUMBERED_CELLS;
    let neighbours = context.world().rule().neighbourhood().cells();
    for cell in cells.points() {
        let (transition, count) = next_generation.transition(cell);
        let offset = cell - cursor;
        let is_near =
            offset == Point::ORIGIN || offset.x.abs().max(offset.y.abs()) == 1 && neighbours.has(offset);
        let has_number = offset == Point::ORIGIN || is_sparse && transition != Transition::StaysDead;
        let ground =
            if is_near && palette.has_tints { palette.of(Shade::Selected) } else { palette.background };
        let square = viewport.characters_of(Rect::at(cell));
        let inner = if viewport.zoom == Zoom::DRAWING { square } else { inset(trim(square, 0, 1), 0, 1) };
        draw_face(painter, inner, transition, has_number.then_some(count), ground);
        // The last half row of a large cell.
        let colour = colour_of(transition, palette);
        for at in row_of(inset(square, 0, 1), inner.height).points() {
            match transition {
                Transition::Survives => painter.put(at, '▀', colour, palette.panel),
                Transition::Dies if palette.has_tints => {
                    painter.put(at, '▀', palette.mix(ground, colour, 0.5), palette.panel)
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

pub(super) fn draw_panel(
    painter: &mut Painter,
    context: Context,
    filmstrip: &[(u64, Scene)],
    area: CharRect,
) {
    if area.height == 0 {
        return;
    }
    let palette = painter.palette;
    let world = context.world();
    painter.fill(area, palette.panel);
    let area = inset(area, 1, 1);
    let rest = painter.text(row_of(area, 0), "This cell ", bold(palette.accent));
    painter.text(rest, &reason_for(world, context.view.camera.cursor().cell), bold(palette.text));
    if world.rule().life_like().is_some() {
        draw_legend(painter, row_of(area, 1));
    } else {
        draw_states(painter, world.rule(), row_of(area, 1));
    }
    draw_filmstrip(painter, filmstrip, trim(area, 2, 0));
}

/// Draws the colour and name of each of the rule's states, for as many as fit.
fn draw_states(painter: &mut Painter, rule: Rule, mut legend: CharRect) {
    let palette = painter.palette.with_states(rule);
    for state in (1..rule.states()).map(|state| state as State) {
        let name = format!(" {}  ", rule.state_name(state));
        if 2 + width_of(&name) > legend.width {
            return;
        }
        legend = painter.text(legend, "██", fg(palette.of(Shade::of_state(rule, state))));
        legend = painter.text(legend, &name, fg(palette.faint));
    }
}

fn draw_legend(painter: &mut Painter, mut legend: CharRect) {
    let palette = painter.palette;
    for (transition, meaning) in [
        (Transition::Survives, " lives on  "),
        (Transition::Dies, " dies  "),
        (Transition::Born, " will be born  "),
    ] {
        if legend.width >= 3 && legend.height > 0 {
            draw_face(painter, CharRect { width: 3, ..legend }, transition, None, palette.background);
        }
        legend = painter.text(inset(legend, 3, 0), meaning, fg(palette.faint));
    }
    painter.text(legend, "Numbers count live neighbours", fg(palette.faint));
}

fn draw_filmstrip(painter: &mut Painter, filmstrip: &[(u64, Scene)], mut area: CharRect) {
    for (generation, scene) in filmstrip {
        let dots = scene.framing().dots.size();
        let label = format!("Gen {generation}");
        let is_roomy = dots.height <= 2 * (area.height - 1) && dots.width <= 24;
        let zoom = if is_roomy { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let scale = painter.surface.without_sextants().scale(zoom);
        let size = scale.characters_of(DotRect::of_size(dots)).size();
        let width = size.width.max(width_of(&label));
        if width > area.width || size.height >= area.height {
            return;
        }
        painter.text(row_of(area, 0), &label, fg(painter.palette.faint));
        draw_scene(painter, scene, CharRect::new(area.corner() + CharPoint::new(0, 1), size), scale, None);
        area = inset(area, width + 2, 0);
    }
}
