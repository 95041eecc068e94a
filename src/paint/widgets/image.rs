//! Pictures in pixels, which show wherever no text has been drawn over them.

use ratatui::buffer::Cell;

use crate::paint::Raster;
use crate::paint::screen::CharRect;

/// Stands in the characters that an image shows through. Unicode keeps it for such private use.
pub(crate) const IMAGE_MARK: char = '\u{fdd0}';

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Image {
    pub area: CharRect,
    pub raster: Raster,
}

pub(crate) fn shows_image(cell: &Cell) -> bool {
    cell.symbol().starts_with(IMAGE_MARK)
}
