//! Cuts images into rectangles around the text that lies on them.
//!
//! A sixel image wipes out the text beneath it, and writing that again after each frame would flicker.

use std::sync::Arc;

use ratatui::buffer::Buffer;

use crate::paint::screen::{CharPoint, CharRect, CharSize, PixelSize};
use crate::paint::widgets::{Image, shows_image};

/// `room` is where images may go, and `largest` how large each may be.
pub(in crate::terminal) fn cut_into_patches(
    buffer: &Buffer,
    mut images: Vec<Image>,
    character: PixelSize,
    room: CharRect,
    largest: CharSize,
) -> Vec<Arc<Image>> {
    let mut patches = Vec::new();
    let mut above: Vec<CharRect> = Vec::new();
    while let Some(image) = images.pop() {
        let is_own = |at: CharPoint| {
            buffer.cell((at.x as u16, at.y as u16)).is_some_and(shows_image)
                && !above.iter().any(|area| area.contains(at))
        };
        let parts = rectangles(image.area.intersection(room).unwrap_or_default(), largest, is_own);
        above.push(image.area);
        if parts == [image.area] {
            patches.push(Arc::new(image));
            continue;
        }
        patches.extend(parts.into_iter().map(|area| {
            let pixels = area.moved(CharPoint::ORIGIN - image.area.corner()).pixels(character);
            Arc::new(Image { area, raster: image.raster.cropped(pixels) })
        }));
    }
    patches.sort_by_key(|patch| (patch.area.y, patch.area.x));
    patches
}

/// Each run of characters in a row joins the rectangle above it, if that has the same columns.
fn rectangles(area: CharRect, largest: CharSize, is_wanted: impl Fn(CharPoint) -> bool) -> Vec<CharRect> {
    let mut found: Vec<CharRect> = Vec::new();
    for y in area.rows() {
        let mut x = area.x;
        while x < area.right() {
            let columns = x..area.right().min(x + largest.width);
            let width = columns.take_while(|&x| is_wanted(CharPoint::new(x, y))).count() as i64;
            let goes_on = |other: &&mut CharRect| {
                (other.x, other.width, other.bottom()) == (x, width, y) && other.height < largest.height
            };
            match found.iter_mut().find(goes_on) {
                Some(other) => other.height += 1,
                None if width > 0 => found.push(CharRect { x, y, width, height: 1 }),
                None => {}
            }
            x += width.max(1);
        }
    }
    found
}
