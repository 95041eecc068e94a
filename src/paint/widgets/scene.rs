//! Turns a scene into characters or an image, at each zoom.

use std::cmp::Reverse;

use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::{OCTANTS, SEXTANTS};
use torus_life::engine::Universe;
use torus_life::geometry::{DotPoint, DotRect, DotSize, Rect};
use torus_life::pattern::set_bits;

use super::Painter;
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::{
    Colour, DotStyle, FineGlyphs, Framing, Palette, Raster, Scale, Scene, Shade, Viewport, Window, Zoom,
};

/// `bits` has one for each dot, in reading order.
fn glyph_of(glyphs: FineGlyphs, bits: u8) -> char {
    match glyphs {
        FineGlyphs::Braille => BRAILLE[usize::from(bits)],
        FineGlyphs::Sextants => SEXTANTS[usize::from(bits) % SEXTANTS.len()],
        FineGlyphs::Octants => OCTANTS[usize::from(bits)],
    }
}

/// The dots of one character.
fn dots_of(glyphs: FineGlyphs) -> DotSize {
    DotSize::new(2, if glyphs == FineGlyphs::Sextants { 3 } else { 4 })
}

pub(crate) fn fine_glyph(glyphs: FineGlyphs, is_set: impl Fn(DotPoint) -> bool) -> char {
    let dots = DotRect::of_size(dots_of(glyphs)).points().enumerate();
    glyph_of(glyphs, dots.map(|(bit, dot)| u8::from(is_set(dot)) << bit).sum())
}

/// The first dot goes at the top left of `area`. In pixels, the gaps between cells may show a `grid`.
pub(crate) fn draw_scene(
    painter: &mut Painter,
    scene: &Scene,
    area: CharRect,
    scale: Scale,
    grid: Option<Colour>,
) {
    if scale.style == DotStyle::Pixels {
        let size = area.pixels(scale.character).size();
        return painter.image(area, Raster::of_scene(scene, size, scale.dot, painter.palette, grid));
    }
    let large = scale.characters_of(DotRect::at(DotPoint::ORIGIN));
    let shade = |x, y| scene.shade_at(DotPoint::new(x, y));
    let ranking = Ranking::new();
    let palette = &*painter.palette.with_states(scene.rule());
    for CharPoint { x, y } in CharRect::of_size(area.size()).points() {
        let at = area.corner() + CharPoint::new(x, y);
        match scale.style {
            DotStyle::Blocks => draw_full_block(painter, palette, at, shade(x / 2, y), x % 2 == 0),
            DotStyle::HalfBlocks => {
                draw_half_blocks(painter, palette, at, shade(x, 2 * y), shade(x, 2 * y + 1))
            }
            DotStyle::Fine(glyphs) => {
                let corner = DotPoint::new(2 * x, dots_of(glyphs).height * y);
                draw_fine(painter, palette, at, scene, glyphs, corner, &ranking)
            }
            DotStyle::LargeBlocks | DotStyle::Pixels => {
                let is_last_column = (x + 1) % large.width == 0;
                let is_last_row = (y + 1) % large.height == 0;
                let cell = shade(x / large.width, y / large.height);
                draw_large_cell(painter, palette, at, cell, is_last_column, is_last_row);
            }
        }
    }
}

/// Which shade gives a character of many dots its colour, by [`Shade::index`].
struct Ranking {
    /// A bit for each shade that is drawn as a dot.
    solid: u32,
    /// For each shade, its rank, in which young cells beat old ones, and the shade to draw.
    coarse: Vec<(Shade, Shade)>,
}

impl Ranking {
    /// The bit that all the marks share.
    const MARKS: u32 = 1 << Shade::THEMED;
    /// The bit that all the solid states without a theme colour share.
    const STATES: u32 = 2 * Self::MARKS;

    fn new() -> Self {
        let rank = |shade| if let Shade::Live(age) = shade { Shade::Live(5 - age) } else { shade };
        let themed_solid: u32 =
            Shade::all().filter(|shade| shade.is_solid()).map(|shade| 1 << shade.index()).sum();
        Self {
            solid: themed_solid | Self::STATES,
            coarse: Shade::all().map(coarse).map(|shade| (rank(shade), shade)).collect(),
        }
    }
}

/// Draws one braille, sextant or octant glyph. These have one colour to a character, and no room for trails.
fn draw_fine(
    painter: &mut Painter,
    palette: &Palette,
    at: CharPoint,
    scene: &Scene,
    glyphs: FineGlyphs,
    corner: DotPoint,
    ranking: &Ranking,
) {
    // Soups are too random for branches, so each shade sets a bit for its kind and the rest follows from the set.
    let mut bits = 0;
    let mut kinds = 0_u32;
    for y in 0..dots_of(glyphs).height {
        for x in 0..2 {
            let shade = scene.shade_at(corner + DotPoint::new(x, y));
            let index = shade.index().min(Shade::THEMED + u16::from(shade.is_solid()));
            bits |= (ranking.solid >> index & 1) << (2 * y + x);
            kinds |= 1 << index;
        }
    }

    let has = |shade: Shade| kinds >> shade.index() & 1 == 1;
    let strongest = |is_solid: bool| {
        let shades = DotRect::new(corner, dots_of(glyphs)).points().map(|dot| scene.shade_at(dot));
        shades.filter(|shade| shade.is_solid() == is_solid).max().unwrap_or(Shade::Empty)
    };
    let ground = if has(Shade::Selected) {
        Shade::Selected
    } else if kinds & Ranking::MARKS != 0 {
        strongest(false)
    } else if kinds & !(1 << Shade::Echo.index()) == 1 << Shade::Outside.index() {
        Shade::Outside
    } else {
        Shade::Empty
    };
    let top = if kinds & Ranking::STATES != 0 {
        strongest(true)
    } else {
        let ranked = set_bits((kinds & ranking.solid).into()).map(|index| ranking.coarse[index]);
        ranked.max().map_or(Shade::Empty, |(_, shade)| shade)
    };

    let ground = palette.of(if palette.has_tints { ground } else { Shade::Empty });
    match bits {
        0 if has(Shade::Echo) && palette.of(Shade::Echo) != palette.background => {
            let echoes = fine_glyph(glyphs, |dot| scene.shade_at(corner + dot) == Shade::Echo);
            // Thin dots need more light than a block does.
            let colour = if glyphs == FineGlyphs::Braille { palette.line } else { palette.of(Shade::Echo) };
            painter.put(at, echoes, colour, ground)
        }
        0 => painter.put(at, ' ', palette.text, ground),
        _ => painter.put(at, glyph_of(glyphs, bits as u8), palette.of(top), ground),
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
fn draw_full_block(painter: &mut Painter, palette: &Palette, at: CharPoint, shade: Shade, is_left: bool) {
    match shade {
        Shade::Held => painter.put(at, '▒', palette.of(shade), palette.background),
        Shade::Dying(_) if !palette.has_tints => painter.put(at, '░', palette.of(shade), palette.background),
        // Without colours, a state has its letter from RLE.
        Shade::State(Reverse(state)) | Shade::Mark(state) if palette.of(shade) == palette.background => {
            let letter = if shade.is_solid() { b'A' } else { b'a' } + (state - 1) % 24;
            painter.put(at, letter.into(), palette.text, palette.background)
        }
        Shade::Mark(_) if !palette.has_tints => painter.put(at, '░', palette.of(shade), palette.background),
        _ if shade.is_solid() => painter.put(at, '█', palette.of(shade), palette.of(shade)),
        _ if palette.has_tints => painter.put(at, ' ', palette.text, palette.of(shade)),
        Shade::Selected => painter.put(at, '·', palette.accent, palette.background),
        Shade::Echo | Shade::Trail(0) if palette.of(shade) == palette.background => {
            painter.put(at, ' ', palette.text, palette.background)
        }
        Shade::Echo => painter.put(at, '░', palette.of(shade), palette.background),
        Shade::Trail(0) if is_left => painter.put(at, '·', palette.of(shade), palette.background),
        _ => painter.put(at, ' ', palette.text, palette.background),
    }
}

/// Each cell gives up its last column and the lower half of its last row to the grid lines.
fn draw_large_cell(
    painter: &mut Painter,
    palette: &Palette,
    at: CharPoint,
    shade: Shade,
    is_last_column: bool,
    is_last_row: bool,
) {
    let ground = if palette.has_tints { palette.panel } else { palette.background };
    match (is_last_column, is_last_row) {
        _ if matches!(shade, Shade::Outside | Shade::Echo) => {
            draw_full_block(painter, palette, at, shade, false)
        }
        (true, true) if !palette.has_tints => painter.put(at, '·', palette.line, ground),
        (true, _) => painter.put(at, ' ', palette.text, ground),
        (_, true) if shade.is_solid() => painter.put(at, '▀', palette.of(shade), ground),
        (_, true) if palette.has_tints => painter.put(at, '▄', ground, palette.of(shade)),
        _ if palette.has_tints || shade >= Shade::Selected => {
            draw_full_block(painter, palette, at, shade, false)
        }
        _ => draw_full_block(painter, palette, at, Shade::Empty, false),
    }
}

fn draw_half_blocks(painter: &mut Painter, palette: &Palette, at: CharPoint, upper: Shade, lower: Shade) {
    let (upper, lower) = (coarse(upper), coarse(lower));
    let is_glyph = |shade: Shade| {
        shade.is_solid()
            || shade == Shade::Echo && !palette.has_tints && palette.of(shade) != palette.background
    };
    let colour = |shade: Shade| {
        if is_glyph(shade) || palette.has_tints { palette.of(shade) } else { palette.background }
    };
    match (is_glyph(upper), is_glyph(lower)) {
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
pub(crate) fn draw_fitted(
    painter: &mut Painter,
    area: CharRect,
    world: &Universe,
    cells: Rect,
    closest: Zoom,
) -> Viewport {
    let view = Viewport::fitting(cells, Window { size: area.size(), surface: painter.surface }, closest);
    let framing = Framing { world: world.topology().extent(), ..Framing::of(&view, world) };
    draw_scene(painter, &Scene::of(world, framing), area, view.scale(), None);
    view
}
