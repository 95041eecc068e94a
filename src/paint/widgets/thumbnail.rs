//! A picture of an object, for an item of a list.

use ratatui::text::Span;
use torus_life::geometry::{DotPoint, Size};
use torus_life::pattern::Cells;

use super::{fg, fine_glyph};
use crate::paint::screen::CharSize;
use crate::paint::{FineGlyphs, Palette, Shade};

pub(crate) const THUMBNAIL: CharSize = CharSize::new(6, 2);

/// The two rows of a picture of `cells`, whose box must be at the origin, for the item at `index` in its list. A tiny
/// object is drawn in half blocks, and any other in fine dots, with several cells to a dot if need be.
pub(crate) fn thumbnail(
    cells: &Cells,
    index: usize,
    palette: &Palette,
    glyphs: FineGlyphs,
) -> [Span<'static>; 2] {
    let CharSize { width, height } = THUMBNAIL;
    let size = cells.bounds().unwrap_or_default().size();
    let is_tiny = Size::new(width, 2 * height).holds(size);
    let scale = 1 + ((size.width - 1) / (2 * width)).max((size.height - 1) / (4 * height));
    let dots: Vec<_> = cells.points().map(|cell| DotPoint::holding(cell, scale)).collect();
    let glyph_at = |x: i64, y: i64| {
        if !is_tiny {
            return fine_glyph(glyphs, |dot| dots.contains(&(dot + DotPoint::new(2 * x, 4 * y))));
        }
        let has_upper = dots.contains(&DotPoint::new(x, 2 * y));
        let has_lower = dots.contains(&DotPoint::new(x, 2 * y + 1));
        match (has_upper, has_lower) {
            (false, false) => ' ',
            (true, false) => '▀',
            (false, true) => '▄',
            (true, true) => '█',
        }
    };

    // Pictures touch, so neighbours get different colours.
    let age = if index.is_multiple_of(2) { 1 } else { 5 };
    let style = fg(palette.of(Shade::Live(age)));
    [0, 1].map(|y| Span::styled(String::from_iter((0..width).map(|x| glyph_at(x, y))), style))
}
