//! Neighbour counts on the cells, the reason for one cell's fate, and the filmstrip.

use ratatui::style::{Modifier, Style};

use crate::editor::{Editor, Forecast, Transition};
use crate::geometry::{CharPoint, CharRect, DotRect, Point, Rect};
use crate::paint::{Colour, Palette, Scene, Shade, Zoom};
use crate::widgets::{Painter, bold, color, draw_scene, fg, inset, row_of, trim, width_of};

fn symbol_of(transition: Transition, palette: &Palette) -> (char, Colour) {
    match transition {
        Transition::StaysDead => (' ', palette.faint),
        Transition::Born => ('+', palette.of(Shade::Live(0))),
        Transition::Survives => ('=', palette.good),
        Transition::Dies => ('-', palette.bad),
        Transition::Fades => ('~', palette.of(Shade::Dying(0))),
    }
}

pub(super) fn draw_counts(painter: &mut Painter, editor: &Editor, area: CharRect) {
    let (palette, forecast) = (painter.palette, Forecast::of(editor.world()));
    let (viewport, cursor) = (editor.camera().viewport(), editor.camera().cursor().cell);
    let Some(cells) = viewport
        .whole_cells()
        .intersection(editor.frame().scene.framing().world)
        .filter(|_| viewport.zoom <= Zoom::DRAWING)
    else {
        return;
    };
    let neighbours = editor.world().rule().neighbourhood().cells();
    let has_frame = palette.has_tints && viewport.zoom < Zoom::DRAWING;
    for cell in cells.points() {
        let ((transition, count), offset) = (forecast.transition(cell), cell - cursor);
        let (glyph, colour) = symbol_of(transition, palette);
        let is_neighbour = offset.x.abs() <= 1 && offset.y.abs() <= 1 && neighbours.has(offset);
        let is_filled = !matches!(transition, Transition::StaysDead | Transition::Born);
        let is_near = is_neighbour || offset == Point::ORIGIN;
        let shade = match transition {
            Transition::Born => Shade::Trail(0),
            _ if is_near && !has_frame => Shade::Selected,
            _ => Shade::Empty,
        };
        let ground = if palette.has_tints { palette.of(shade) } else { palette.background };
        let square = viewport.characters_of(Rect::at(cell));
        let face = if viewport.zoom == Zoom::DRAWING { square } else { inset(trim(square, 0, 1), 0, 1) };
        painter.fill(face, ground);
        let reversed = if is_filled { Modifier::REVERSED | Modifier::BOLD } else { Modifier::empty() };
        let underlined = if is_neighbour && !has_frame { Modifier::UNDERLINED } else { Modifier::empty() };
        painter.restyle(face, fg(colour).add_modifier(reversed | underlined));
        for at in row_of(inset(square, 0, 1), face.height).points() {
            let (half, foreground, background) =
                if is_filled { ('▀', colour, palette.panel) } else { ('▄', palette.panel, ground) };
            painter.put(at, if is_filled || palette.has_tints { half } else { ' ' }, foreground, background);
        }
        if count > 0 || transition != Transition::StaysDead || is_near {
            painter.text(
                inset(row_of(face, face.height / 2), (face.width - 2) / 2, 0),
                &format!("{count}{glyph}"),
                Style::new(),
            );
        }
        if offset == Point::ORIGIN {
            painter.restyle(face, Style::new().add_modifier(Modifier::BOLD));
        }
    }
    let aimed = viewport.characters_of(Rect::at(cursor));
    if has_frame {
        let ring = palette.panel.towards(palette.text, 0.45);
        light_grid_lines(
            painter,
            viewport.characters_of(Rect::at(cursor).padded(1)),
            area,
            [palette.panel, ring],
        );
        return light_grid_lines(painter, aimed, area, [ring, palette.accent]);
    }
    let (left, row) = (aimed.x - 1, aimed.y + (aimed.height - 1) / 2);
    for (at, bracket) in
        [(CharPoint::new(left, row), '['), (CharPoint::new(left + aimed.width.max(3), row), ']')]
    {
        if area.contains(at) {
            painter.put(at, bracket, palette.accent, palette.background);
        }
    }
}

/// Changes the colour of the grid lines in and around `squares`.
fn light_grid_lines(painter: &mut Painter, squares: CharRect, clip: CharRect, from_and_to: [Colour; 2]) {
    let [line, light] = from_and_to.map(color);
    for at in CharRect::from_ranges(squares.x - 1..squares.right(), squares.y - 1..squares.bottom())
        .points()
        .filter(|&at| clip.contains(at))
    {
        match painter.cell(at) {
            Some(cell) if cell.symbol() == "▄" || cell.symbol() == " " && at.y < squares.y => {
                cell.set_char('▄').set_fg(light)
            }
            Some(cell) if cell.bg == line => cell.set_bg(light),
            _ => continue,
        };
    }
}

pub(super) fn draw_panel(painter: &mut Painter, editor: &Editor, area: CharRect) {
    if area.height == 0 {
        return;
    }
    let (palette, forecast) = (painter.palette, Forecast::of(editor.world()));
    painter.fill(area, palette.panel);
    let area = inset(area, 1, 1);
    let rest = painter.text(row_of(area, 0), "This cell ", bold(palette.accent));
    painter.text(rest, &forecast.reason(editor.camera().cursor().cell), bold(palette.text));
    let mut legend = painter.text(row_of(area, 1), "Numbers count live neighbours.  ", fg(palette.faint));
    for (transition, meaning) in
        [(Transition::Born, " born  "), (Transition::Survives, " survives  "), (Transition::Dies, " dies")]
    {
        let (glyph, colour) = symbol_of(transition, palette);
        legend = painter.text(legend, &glyph.to_string(), bold(colour));
        legend = painter.text(legend, meaning, fg(palette.faint));
    }
    draw_filmstrip(painter, &editor.frame().filmstrip, trim(area, 2, 0));
}

fn draw_filmstrip(painter: &mut Painter, filmstrip: &[(u64, Scene)], mut area: CharRect) {
    for (generation, scene) in filmstrip {
        let (dots, label) = (scene.framing().dots.size(), format!("Gen {generation}"));
        let is_roomy = dots.height <= 2 * (area.height - 1) && dots.width <= 24;
        let zoom = if is_roomy { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let size = zoom.characters_of(DotRect::of_size(dots)).size();
        let width = size.width.max(width_of(&label));
        if width > area.width || size.height >= area.height {
            return;
        }
        painter.text(row_of(area, 0), &label, fg(painter.palette.faint));
        draw_scene(painter, scene, CharRect::new(area.corner() + CharPoint::new(0, 1), size), zoom);
        area = inset(area, width + 2, 0);
    }
}
