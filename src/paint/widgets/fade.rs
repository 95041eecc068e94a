//! Cross-fading from one picture to another.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

use super::Painter;
use super::painter::color;
use super::scene::draw_scene;
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::{Colour, DotStyle, Palette, Raster, Scale, Scene};

/// A picture to fade from.
pub(crate) struct Outgoing {
    pub scene: Scene,
    pub scale: Scale,
    pub palette: Palette,
}

/// The colours of the upper and the lower half of a character; `None` if it is not made of halves.
fn halves(cell: &Cell) -> Option<[Color; 2]> {
    match cell.symbol() {
        " " => Some([cell.bg, cell.bg]),
        "█" => Some([cell.fg, cell.fg]),
        "▀" => Some([cell.fg, cell.bg]),
        "▄" => Some([cell.bg, cell.fg]),
        _ => None,
    }
}

/// The colour that is `share` of the way between two others; `None` unless both are RGB.
fn mix(from: Color, to: Color, share: f32) -> Option<Color> {
    let colour = |color| if let Color::Rgb(r, g, b) = color { Some(Colour::Rgb([r, g, b])) } else { None };
    Some(color(colour(from)?.towards(colour(to)?, share)))
}

fn blend(old: &Cell, new: &Cell, share: f32) -> Option<Cell> {
    let (symbol, foreground, background) = match (halves(old), halves(new)) {
        (Some(old), Some(new)) => ("▄", mix(old[1], new[1], share)?, mix(old[0], new[0], share)?),
        // Two glyphs cannot share a character, so the one goes out before the other comes in.
        _ => {
            let ground = mix(old.bg, new.bg, share)?;
            let shown = if share < 0.5 { old } else { new };
            (shown.symbol(), mix(ground, shown.fg, (2.0 * share - 1.0).abs())?, ground)
        }
    };
    let mut cell = Cell::EMPTY;
    cell.set_symbol(symbol).set_fg(foreground).set_bg(background);
    Some(cell)
}

/// Lays `old` over the scene in `area`, which shows through by `share`, from 0 to 1.
pub(crate) fn cross_fade(painter: &mut Painter, old: &Outgoing, area: CharRect, share: f32) {
    let size = area.pixels(old.scale.character).size();
    let ground = old.palette.mix(old.palette.background, painter.palette.background, share);
    if let Some(raster) = painter.raster_at(area) {
        // An image has too few colours for two pictures, so the one goes out before the other comes in.
        if share < 0.5 && old.scale.style == DotStyle::Pixels && size == raster.size {
            *raster = Raster::of_scene(&old.scene, size, old.scale.dot, &old.palette, None);
        }
        let strength = (2.0 * share - 1.0).abs();
        for colour in &mut raster.colours {
            *colour = old.palette.mix(ground, *colour, strength);
        }
    } else if old.scale.style != DotStyle::Pixels {
        let mut buffer =
            Buffer::empty(ratatui::layout::Rect::new(0, 0, area.right() as u16, area.bottom() as u16));
        let mut old_painter = Painter::new(&mut buffer, &old.palette, painter.surface);
        draw_scene(&mut old_painter, &old.scene, area, old.scale, None);
        blend_characters(painter, &buffer, area, share);
    }
}

/// Where colours cannot be mixed, the characters change over one by one.
fn blend_characters(painter: &mut Painter, old: &Buffer, area: CharRect, share: f32) {
    for at @ CharPoint { x, y } in area.points() {
        let (Some(old), Some(new)) = (old.cell((x as u16, y as u16)), painter.cell(at)) else { continue };
        // Irrational steps spread the turns evenly, without a visible pattern.
        let turn = (x as f32 * 0.754_877_7 + y as f32 * 0.569_840_3).fract();
        match blend(old, new, share) {
            Some(blended) => *new = blended,
            None if share <= turn => *new = old.clone(),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_half_of_a_character_fades_by_itself() {
        let cell = |symbol, grey| {
            Cell::new(symbol).set_fg(Color::Rgb(grey, 0, 0)).set_bg(Color::Rgb(0, 0, 0)).clone()
        };
        let blended = blend(&cell("▀", 200), &cell("▄", 100), 0.25).unwrap();
        assert_eq!(halves(&blended), Some([Color::Rgb(150, 0, 0), Color::Rgb(25, 0, 0)]));
    }
}
