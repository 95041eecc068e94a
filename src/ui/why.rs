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
        Prospect::Dies => ('-', palette.bad),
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
        let is_near = is_neighbour || offset == Point::ORIGIN;
        let shade = match prospect {
            Prospect::Born => Shade::Trail(0),
            _ if is_near && !has_frame => Shade::Selected,
            _ => Shade::Empty,
        };
        let ground = if palette.has_tints { palette.of(shade) } else { palette.background };
        let tile = port.characters_of(Rect::at(cell));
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
        if count > 0 || prospect != Prospect::StaysDead || is_near {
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
    let aimed = port.characters_of(Rect::at(app.view.cursor));
    if has_frame {
        let ring = palette.panel.towards(palette.text, 0.45);
        light_grid_lines(
            painter,
            port.characters_of(Rect::at(app.view.cursor).padded(1)),
            area,
            [palette.panel, ring],
        );
        return light_grid_lines(painter, aimed, area, [ring, palette.accent]);
    }
    let (left, row) = (aimed.x - 1, aimed.y + (aimed.height - 1) / 2);
    for (at, bracket) in [(Point::new(left, row), '['), (Point::new(left + aimed.width.max(3), row), ']')] {
        if area.contains(at) {
            painter.put(at, bracket, palette.accent, palette.background);
        }
    }
}

/// Changes the colour of the grid lines in and around `tiles`.
fn light_grid_lines(painter: &mut Painter, tiles: Rect, clip: Rect, from_and_to: [Colour; 2]) {
    let [line, light] = from_and_to.map(color);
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
    let rest = painter.text(row_of(area, 0), "This cell ", bold(palette.accent));
    painter.text(rest, &outlook.reason(app.view.cursor), bold(palette.text));
    let mut legend = painter.text(row_of(area, 1), "Numbers count live neighbours.  ", ink(palette.faint));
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
