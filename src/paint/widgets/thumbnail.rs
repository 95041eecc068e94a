//! A picture of an object, for a row of a list.

use torus_life::geometry::{DotPoint, Size};
use torus_life::pattern::Cells;

use super::Painter;
use super::scene::fine_glyph;
use crate::paint::Colour;
use crate::paint::screen::{CharPoint, CharRect, CharSize};

pub(crate) const THUMBNAIL: CharSize = CharSize::new(6, 2);

/// Draws `cells`, whose box must be at the origin. A tiny object is drawn in half blocks, and any other in fine
/// dots, with several cells to a dot if need be.
pub(crate) fn draw_thumbnail(painter: &mut Painter, cells: &Cells, area: CharRect, colour: Colour) {
    let size = cells.bounds().unwrap_or_default().size();
    let scale = 1 + ((size.width - 1) / (2 * area.width)).max((size.height - 1) / (4 * area.height));
    let dots: Vec<_> = cells.points().map(|cell| DotPoint::holding(cell, scale)).collect();
    for CharPoint { x, y } in CharRect::of_size(area.size()).points() {
        let glyph = if Size::new(area.width, 2 * area.height).holds(size) {
            let has = |row| dots.contains(&DotPoint::new(x, 2 * y + row));
            match (has(0), has(1)) {
                (false, false) => ' ',
                (true, false) => '▀',
                (false, true) => '▄',
                (true, true) => '█',
            }
        } else {
            fine_glyph(painter.fine_glyphs(), |dot| dots.contains(&(dot + DotPoint::new(2 * x, 4 * y))))
        };
        painter.mark(area.corner() + CharPoint::new(x, y), glyph, colour);
    }
}
