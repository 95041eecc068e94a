//! Neighbour counts on the cells, the reason for one cell's fate, and the filmstrip.

use ratatui::style::{Modifier, Style};

use super::dots::Dots;
use super::painter::{Painter, bold, color, ink, inset, row_of, trim, width_of};
use crate::app::{App, Outlook, Prospect};
use crate::geometry::{Point, Rect};
use crate::paint::{Colour, Palette, Shade, Viewport, Zoom};

fn look_of(prospect: Prospect, palette: &Palette) -> (char, Colour) {
    match prospect {
        Prospect::StaysDead => (' ', palette.faint),
        Prospect::Born => ('+', palette.of(Shade::Live(0))),
        Prospect::Survives => ('=', palette.good),
        Prospect::Dies => ('x', palette.bad),
        Prospect::Fades => ('~', palette.of(Shade::Dying(0))),
    }
}

pub(super) fn draw_counts(painter: &mut Painter, app: &App, area: Rect) {
    let (palette, port, outlook) = (&app.palette, &app.view.port, Outlook::of(app.world()));
    let Some(cells) =
        port.whole_cells().intersection(app.shading.framing().world).filter(|_| port.zoom <= Zoom::DRAWING)
    else {
        return;
    };
    let neighbours = app.world().rule().neighbourhood().cells();
    let has_frame = palette.has_tints && port.zoom < Zoom::DRAWING;
    for cell in cells.points() {
        let ((prospect, count), offset) = (outlook.prospect(cell), cell - app.view.cursor);
        let (glyph, colour) = look_of(prospect, palette);
        let is_neighbour = offset.x.abs() <= 1 && offset.y.abs() <= 1 && neighbours.has(offset);
        let is_filled = !matches!(prospect, Prospect::StaysDead | Prospect::Born);
        let shade = if is_neighbour || offset == Point::ORIGIN { Shade::Selected } else { Shade::Empty };
        let ground = if palette.has_tints { palette.of(shade) } else { palette.background };
        let tile = port.characters_of(Rect::cell(cell));
        let face = if port.zoom == Zoom::DRAWING { tile } else { inset(trim(tile, 0, 1), 0, 1) };
        painter.fill(face, ground);
        let reversed = if is_filled { Modifier::REVERSED | Modifier::BOLD } else { Modifier::empty() };
        let underlined = if is_neighbour && !has_frame { Modifier::UNDERLINED } else { Modifier::empty() };
        painter.restyle(face, ink(colour).add_modifier(reversed | underlined));
        for at in row_of(inset(tile, 0, 1), face.height).points() {
            let (half, foreground, background) =
                if is_filled { ('▀', colour, palette.panel) } else { ('▄', palette.panel, ground) };
            painter.put(at, if is_filled || palette.has_tints { half } else { ' ' }, foreground, background);
        }
        if count > 0 || prospect != Prospect::StaysDead || is_neighbour {
            painter.text(
                inset(row_of(face, face.height / 2), (face.width - 1) / 2, 0),
                &format!("{count}{glyph}"),
                Style::new(),
            );
        }
        if offset == Point::ORIGIN {
            painter.restyle(face, Style::new().add_modifier(Modifier::BOLD));
        }
    }
    let aimed = port.characters_of(Rect::cell(app.view.cursor));
    if has_frame {
        light_grid_lines(painter, port.characters_of(Rect::cell(app.view.cursor).padded(1)), area);
    }
    let pointer = Point::new(aimed.x - 1, aimed.y + (aimed.height - 1) / 2);
    if area.contains(pointer) {
        painter.put(
            pointer,
            '▶',
            if has_frame { palette.background } else { palette.accent },
            if has_frame { palette.accent } else { palette.background },
        );
    }
}

/// Gives the grid lines in and around `tiles` the accent colour.
fn light_grid_lines(painter: &mut Painter, tiles: Rect, clip: Rect) {
    let (line, light) =
        (color(painter.palette.panel), color(painter.palette.panel.towards(painter.palette.accent, 0.55)));
    for at in Rect::from_ranges(tiles.x - 1..tiles.right(), tiles.y - 1..tiles.bottom())
        .points()
        .filter(|&at| clip.contains(at))
    {
        match painter.cell(at) {
            Some(cell) if cell.symbol() == "▄" || cell.symbol() == " " && at.y < tiles.y => {
                cell.set_char('▄').set_fg(light)
            }
            Some(cell) if cell.bg == line => cell.set_bg(light),
            _ => continue,
        };
    }
}

pub(super) fn draw_panel(painter: &mut Painter, app: &App, area: Rect) {
    if area.height == 0 {
        return;
    }
    let (palette, outlook) = (&app.palette, Outlook::of(app.world()));
    painter.fill(area, palette.panel);
    let area = inset(area, 1, 1);
    let rest = painter.text(row_of(area, 0), "▶ This cell ", bold(palette.accent));
    painter.text(rest, &outlook.reason(app.view.cursor), bold(palette.text));
    let mut legend = painter.text(row_of(area, 1), "  Numbers count live neighbours.  ", ink(palette.faint));
    for (prospect, meaning) in
        [(Prospect::Born, " born  "), (Prospect::Survives, " survives  "), (Prospect::Dies, " dies")]
    {
        let (glyph, colour) = look_of(prospect, palette);
        legend = painter.text(legend, &glyph.to_string(), bold(colour));
        legend = painter.text(legend, meaning, ink(palette.faint));
    }
    draw_filmstrip(painter, app, trim(area, 2, 0));
}

fn draw_filmstrip(painter: &mut Painter, app: &App, mut area: Rect) {
    for (generation, shading) in &app.filmstrip {
        let (cells, label) = (shading.framing().dots, format!("Gen {generation}"));
        let is_roomy = cells.height <= 2 * (area.height - 1) && cells.width <= 24;
        let view = Viewport {
            centre: Point::ORIGIN,
            zoom: if is_roomy { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE },
            window: area.size(),
        };
        let size = view.characters_of(Rect::new(view.dots().corner(), cells.size())).size();
        let width = size.width.max(width_of(&label));
        if width > area.width || size.height >= area.height {
            return;
        }
        painter.text(row_of(area, 0), &label, ink(app.palette.faint));
        Dots::of(shading).draw(painter, Rect::new(area.corner() + Point::new(0, 1), size), view.zoom);
        area = inset(area, width + 2, 0);
    }
}
