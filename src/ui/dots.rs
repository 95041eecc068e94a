//! Turns shaded dots into characters, at each zoom.

use super::painter::Painter;
use crate::engine::Universe;
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Framing, Shade, Shading, Viewport, Zoom};

/// The bit of each dot of a braille character, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

pub(super) fn braille(is_set: impl Fn(Point) -> bool) -> char {
    let dots = Rect::of_size(Size::new(2, 4)).points().filter(|&dot| is_set(dot));
    braille_of(dots.map(|dot| BRAILLE_BITS[dot.y as usize][dot.x as usize]).sum())
}

fn braille_of(bits: u32) -> char {
    char::from_u32(0x2800 + bits).unwrap_or(' ')
}

/// Shades row by row, `width` to a row.
#[derive(Clone, Copy)]
pub(super) struct Dots<'a> {
    pub shades: &'a [Shade],
    pub width: i64,
}

impl<'a> Dots<'a> {
    pub fn of(shading: &'a Shading) -> Self {
        Self { shades: shading.shades(), width: shading.framing().dots.width }
    }

    #[inline]
    fn at(&self, x: i64, y: i64) -> Shade {
        self.shades
            .get((y * self.width + x) as usize)
            .filter(|_| x < self.width)
            .copied()
            .unwrap_or(Shade::Empty)
    }

    /// The first dot goes at the top left of `area`.
    pub fn draw(&self, painter: &mut Painter, area: Rect, zoom: Zoom) {
        let tile = zoom.characters_per_dot();
        for Point { x, y } in Rect::of_size(area.size()).points() {
            let at = area.corner() + Point::new(x, y);
            match zoom {
                Zoom::DRAWING => whole(painter, at, self.at(x / 2, y), x % 2 == 0),
                Zoom::BRAILLE => self.eighths(painter, at, Point::new(2 * x, 4 * y)),
                _ if zoom > Zoom::DRAWING => halves(painter, at, self.at(x, 2 * y), self.at(x, 2 * y + 1)),
                _ => tiled(
                    painter,
                    at,
                    self.at(x / tile.width, y / tile.height),
                    (x + 1) % tile.width == 0,
                    (y + 1) % tile.height == 0,
                ),
            }
        }
    }

    /// Braille has one colour to a character, and no room for trails.
    fn eighths(&self, painter: &mut Painter, at: Point, corner: Point) {
        let youngest = |shade: Shade| if let Shade::Live(age) = shade { Shade::Live(5 - age) } else { shade };
        let (mut bits, mut top, mut ground) = (0, Shade::Empty, Shade::Outside);
        for (y, row) in (corner.y..).zip(BRAILLE_BITS) {
            for (x, bit) in (corner.x..).zip(row) {
                let shade = self.at(x, y);
                if shade.is_solid() {
                    (bits, top) =
                        (bits | bit, std::cmp::max_by_key(top, coarse(shade), |&shade| youngest(shade)));
                }
                match (shade, ground) {
                    (Shade::Outside, _) | (_, Shade::Selected) => {}
                    (Shade::Selected, _) => ground = shade,
                    _ => ground = Shade::Empty,
                }
            }
        }
        let palette = painter.palette;
        let ground = palette.of(if palette.has_tints { ground } else { Shade::Empty });
        match bits {
            0 => painter.put(at, ' ', palette.text, ground),
            _ => painter.put(at, braille_of(bits), palette.of(top), ground),
        }
    }
}

/// Fine dots change so much in a frame that fewer shades keep the bytes down, and look no different.
fn coarse(shade: Shade) -> Shade {
    match shade {
        Shade::Trail(0 | 1) => Shade::Trail(0),
        Shade::Trail(_) => Shade::Empty,
        Shade::Live(age @ 1..) => Shade::Live([2, 2, 2, 5, 5][usize::from(age - 1)]),
        other => other,
    }
}

/// The glyph says alive or dead, so that the picture does not depend on colour.
fn whole(painter: &mut Painter, at: Point, shade: Shade, is_left: bool) {
    let palette = painter.palette;
    match shade {
        Shade::Marked => painter.put(at, '▒', palette.of(shade), palette.background),
        Shade::Dying(_) if !palette.has_tints => painter.put(at, '░', palette.of(shade), palette.background),
        _ if shade.is_solid() => painter.put(at, '█', palette.of(shade), palette.of(shade)),
        _ if palette.has_tints => painter.put(at, ' ', palette.text, palette.of(shade)),
        Shade::Selected => painter.put(at, '·', palette.accent, palette.background),
        Shade::Trail(0) if is_left && palette.line != palette.text => {
            painter.put(at, '·', palette.line, palette.background)
        }
        _ => painter.put(at, ' ', palette.text, palette.background),
    }
}

/// Each cell gives up its last column and the lower half of its last row to the grid lines.
fn tiled(painter: &mut Painter, at: Point, shade: Shade, is_last_column: bool, is_last_row: bool) {
    let palette = painter.palette;
    let ground = if palette.has_tints { palette.panel } else { palette.background };
    match (is_last_column, is_last_row) {
        _ if shade == Shade::Outside => whole(painter, at, shade, false),
        (true, true) if !palette.has_tints => painter.put(at, '·', palette.line, ground),
        (true, _) => painter.put(at, ' ', palette.text, ground),
        (_, true) if shade.is_solid() => painter.put(at, '▀', palette.of(shade), ground),
        (_, true) if palette.has_tints => painter.put(at, '▄', ground, palette.of(shade)),
        _ => whole(
            painter,
            at,
            if palette.has_tints || shade >= Shade::Selected { shade } else { Shade::Empty },
            false,
        ),
    }
}

fn halves(painter: &mut Painter, at: Point, upper: Shade, lower: Shade) {
    let (palette, upper, lower) = (painter.palette, coarse(upper), coarse(lower));
    let colour = |shade: Shade| {
        if shade.is_solid() || palette.has_tints { palette.of(shade) } else { palette.background }
    };
    match (upper.is_solid(), lower.is_solid()) {
        (true, true) if upper == lower || !palette.has_tints => {
            painter.put(at, '█', colour(upper), colour(upper))
        }
        (true, _) => painter.put(at, '▀', colour(upper), colour(lower)),
        (false, true) => painter.put(at, '▄', colour(lower), colour(upper)),
        (false, false) if colour(upper) == colour(lower) => painter.put(at, ' ', palette.text, colour(upper)),
        (false, false) => painter.put(at, '▀', colour(upper), colour(lower)),
    }
}

/// Draws `cells` of a world in the middle of `area`, as large as they fit but no closer than `closest`.
pub(super) fn draw_fitted(
    painter: &mut Painter,
    area: Rect,
    world: &Universe,
    cells: Rect,
    closest: Zoom,
) -> Viewport {
    let view = Viewport::fitting(cells, area.size(), closest);
    let framing = Framing { world: world.topology().extent(), ..Framing::of(&view, world) };
    Dots::of(&Shading::of(world, framing)).draw(painter, area, view.zoom);
    view
}
