//! A picture with a colour number for each pixel, for files and for terminals that show images.

use torus_life::rule::{Rule, State};

use super::colour::Colour;
use super::palette::Palette;
use super::scene::Scene;
use super::shade::{Shade, ShadeCode};
use crate::paint::screen::{PixelPoint, PixelRect, PixelSize};

/// From this many pixels a cell, there is a thin gap between cells.
const MIN_PIXELS_FOR_GAPS: i64 = 5;
/// The colours that are left for states. The last few are for lines that are drawn over the scene.
const ROOM_FOR_STATES: u16 = 256 - Shade::THEMED - 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Raster {
    pub size: PixelSize,
    /// An index into `colours` for each pixel, row by row.
    pub pixels: Vec<u8>,
    pub colours: Vec<Colour>,
}

/// Where a rule's states need more colours than there is room for, some share the colour of the next.
fn colour_number(shade: Shade, rule: Rule) -> u8 {
    match shade.index().checked_sub(Shade::THEMED) {
        Some(state) => (Shade::THEMED + state * ROOM_FOR_STATES / rule.states().max(ROOM_FOR_STATES)) as u8,
        None => shade.index() as u8,
    }
}

pub(super) fn colour_table(palette: &Palette, rule: Rule) -> Vec<Colour> {
    let states = if rule.has_own_states() { rule.with_all_states().states() } else { 0 };
    let palette = palette.with_states(rule);
    let mut table = Vec::new();
    for shade in Shade::all().chain((0..states).map(|state| Shade::Mark(state as State))) {
        table.truncate(colour_number(shade, rule).into());
        table.push(palette.of(shade));
    }
    table
}

impl Raster {
    pub fn filled(size: PixelSize, colour: Colour) -> Self {
        Self { size, pixels: vec![0; size.area() as usize], colours: vec![colour] }
    }

    /// Paints a scene, cut off or padded to `size`. The gaps between cells are empty, or have the colour `grid`.
    pub fn of_scene(
        scene: &Scene,
        size: PixelSize,
        dot: PixelSize,
        palette: &Palette,
        grid: Option<Colour>,
    ) -> Self {
        let rule = scene.rule();
        let width = size.width.max(1) as usize;
        let across = dot.width as usize;
        let empty = colour_number(Shade::Empty, rule);
        let outside = colour_number(Shade::Outside, rule);
        let mut raster =
            Self { size, pixels: vec![empty; size.area() as usize], colours: colour_table(palette, rule) };
        let has_gaps = dot.width.min(dot.height) >= MIN_PIXELS_FOR_GAPS;
        let line = match grid {
            Some(colour) if has_gaps => raster.number_of(colour),
            _ => empty,
        };
        let is_beyond = |code: ShadeCode| matches!(code.into(), Shade::Outside | Shade::Echo);

        let mut numbers = Vec::new();
        let mut gaps = vec![empty; width];
        for (block, codes) in raster.pixels.chunks_mut(width * dot.height as usize).zip(scene.rows()) {
            numbers.clear();
            if rule.has_own_states() {
                numbers.extend(codes.iter().map(|&code| colour_number(code.into(), rule)));
            } else {
                numbers.extend(codes.iter().map(|code| code.themed_index()));
            }

            // The first row of pixels is painted, and then copied to the others in this row of dots.
            let first = &mut block[..width];
            if across == 1 {
                for (pixel, &number) in first.iter_mut().zip(&numbers) {
                    *pixel = number;
                }
            } else {
                for (dot, &number) in first.chunks_mut(across).zip(&numbers) {
                    dot.fill(number);
                }
            }
            if has_gaps {
                for ((dot, below), &code) in first.chunks_mut(across).zip(gaps.chunks_mut(across)).zip(codes)
                {
                    below.fill(if is_beyond(code) { outside } else { line });
                    if let Some(last) = dot.get_mut(across - 1) {
                        *last = below[0];
                    }
                }
            }
            for row in 1..block.len() / width {
                if has_gaps && row + 1 == dot.height as usize {
                    block[row * width..].copy_from_slice(&gaps);
                } else {
                    block.copy_within(..width, row * width);
                }
            }
        }
        raster
    }

    fn number_of(&mut self, colour: Colour) -> u8 {
        if let Some(index) = self.colours.iter().position(|&known| known == colour) {
            return index as u8;
        }
        self.colours.truncate(255);
        self.colours.push(colour);
        (self.colours.len() - 1) as u8
    }

    fn rows_mut(&mut self, area: PixelRect) -> impl Iterator<Item = &mut [u8]> {
        let area = area.intersection(PixelRect::of_size(self.size)).unwrap_or_default();
        let rows = self
            .pixels
            .chunks_mut(self.size.width.max(1) as usize)
            .skip(area.y as usize)
            .take(area.height as usize);
        rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    pub fn fill(&mut self, area: PixelRect, colour: Colour) {
        let number = self.number_of(colour);
        for row in self.rows_mut(area) {
            row.fill(number);
        }
    }

    /// Draws a line of this `thickness` just outside `area`.
    pub fn frame(&mut self, area: PixelRect, thickness: i64, colour: Colour) {
        let outer = area.padded(thickness);
        let top = PixelRect { height: thickness, ..outer };
        let bottom = top.moved(PixelPoint::new(0, area.height + thickness));
        let left = PixelRect { width: thickness, ..outer };
        let right = left.moved(PixelPoint::new(area.width + thickness, 0));
        for side in [top, bottom, left, right] {
            self.fill(side, colour);
        }
    }

    /// A copy of `area`, which must lie inside the picture.
    pub fn cropped(&self, area: PixelRect) -> Self {
        let mut pixels = Vec::with_capacity(area.size().area() as usize);
        for row in self.rows().skip(area.y as usize).take(area.height as usize) {
            pixels.extend_from_slice(&row[area.x as usize..area.right() as usize]);
        }
        Self { size: area.size(), pixels, colours: self.colours.clone() }
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.pixels.chunks(self.size.width.max(1) as usize)
    }
}
