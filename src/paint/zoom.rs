//! How large cells are drawn, in characters or in pixels.

use std::fmt;

use torus_life::geometry::{DotPoint, DotRect, DotSize};

use crate::paint::screen::{CharRect, CharSize, PixelRect, PixelSize, Pointer};

/// A smaller cell cannot be hit with the mouse.
const MIN_PIXELS_TO_AIM: i64 = 3;
/// The side of a dot that stands for many cells. Single pixels would take four times as long, and look no better.
const PIXELS_FOR_DENSITY: i64 = 2;

/// Higher is further away. From [`Self::DRAWING`] on, two steps halve a cell; characters show only every other one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Zoom(i8);

impl Zoom {
    /// Cells of twelve rows, with which a glider fills a large window.
    pub const CLOSEST: Self = Self(-11);
    /// Cells of four rows.
    pub const HUGE: Self = Self(-3);
    /// Cells with grid lines between them, four columns by two rows.
    pub const LARGE: Self = Self(-1);
    /// Two columns by one row: square, and exactly clickable in any terminal.
    pub const DRAWING: Self = Self(0);
    pub const HALF_BLOCKS: Self = Self(2);
    pub const BRAILLE: Self = Self(4);
    pub const FARTHEST: Self = Self(120);
}

/// The characters that hold the most dots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FineGlyphs {
    #[default]
    Braille,
    Sextants,
    Octants,
}

/// What the world is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Characters(FineGlyphs),
    Pixels { character: PixelSize, has_exact_mouse: bool },
}

impl Default for Surface {
    fn default() -> Self {
        Self::Characters(FineGlyphs::default())
    }
}

/// What a dot is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DotStyle {
    LargeBlocks,
    Blocks,
    HalfBlocks,
    Fine(FineGlyphs),
    Pixels,
}

/// A zoom on a surface. Where no pixels are drawn, the sizes of a dot and a character give only their ratio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub style: DotStyle,
    pub dot: PixelSize,
    pub character: PixelSize,
    /// The side of a dot, in cells.
    pub cells_per_dot: i64,
}

impl Surface {
    pub fn scale(self, Zoom(zoom): Zoom) -> Scale {
        let rows = 1 - i64::from(zoom);
        let scale = |style, character: PixelSize, dot: (i64, i64), cells_per_dot| Scale {
            style,
            dot: PixelSize::new(dot.0, dot.1),
            character,
            cells_per_dot,
        };
        match self {
            Self::Characters(glyphs) => {
                let character = PixelSize::new(2, 12);
                match zoom {
                    ..0 => scale(DotStyle::LargeBlocks, character, (4 * rows, 12 * rows), 1),
                    0 => scale(DotStyle::Blocks, character, (4, 12), 1),
                    1 | 2 => scale(DotStyle::HalfBlocks, character, (2, 6), 1),
                    3 | 4 => {
                        let height = if glyphs == FineGlyphs::Sextants { 4 } else { 3 };
                        scale(DotStyle::Fine(glyphs), character, (1, height), 1)
                    }
                    _ => scale(DotStyle::HalfBlocks, character, (2, 6), 1 << ((zoom - 1) / 2)),
                }
            }
            // Close up, cells lie on whole characters, so that text can stand on them and any mouse can hit them.
            Self::Pixels { character, .. } if zoom <= 0 => {
                scale(DotStyle::Pixels, character, (2 * rows * character.width, rows * character.height), 1)
            }
            Self::Pixels { character, .. } => {
                let drawing_side = character.height.min(2 * character.width) as f64;
                let cell_side = drawing_side * (f64::from(-zoom) / 2.0).exp2();
                if cell_side >= 0.75 {
                    let side = (cell_side as i64).max(1);
                    scale(DotStyle::Pixels, character, (side, side), 1)
                } else {
                    let side = PIXELS_FOR_DENSITY;
                    let doublings = (side as f64 / cell_side).log2().round() as i64;
                    scale(DotStyle::Pixels, character, (side, side), 1 << doublings.clamp(2, 59))
                }
            }
        }
    }

    /// The zoom that is so many visible steps further out.
    pub fn further(self, mut zoom: Zoom, steps: i8) -> Zoom {
        for _ in 0..steps.abs() {
            zoom = self.next_distinct(zoom, steps.signum()).unwrap_or(zoom);
        }
        // Of the zooms that look the same, the furthest stands for all.
        self.next_distinct(zoom, 1).map_or(Zoom::FARTHEST, |beyond| Zoom(beyond.0 - 1))
    }

    /// The nearest zoom that looks different: further out for a `direction` of 1, and closer for -1.
    fn next_distinct(self, zoom: Zoom, direction: i8) -> Option<Zoom> {
        let mut next = Zoom(zoom.0 + direction);
        while (Zoom::CLOSEST..=Zoom::FARTHEST).contains(&next) {
            if self.scale(next) != self.scale(zoom) {
                return Some(next);
            }
            next.0 += direction;
        }
        None
    }

    /// The furthest zoom at which each cell has a dot.
    pub fn finest(self) -> Zoom {
        (0..).map(Zoom).take_while(|&zoom| self.scale(zoom).cells_per_dot == 1).last().unwrap_or_default()
    }

    /// Whether a click can be aimed at one cell.
    pub fn can_aim(self, zoom: Zoom) -> bool {
        let is_exact = matches!(self, Self::Pixels { has_exact_mouse: true, .. });
        zoom <= Zoom::DRAWING || (is_exact && self.scale(zoom).dot.width >= MIN_PIXELS_TO_AIM)
    }

    /// This surface with braille in place of sextants, for small pictures that count on four dots to a row.
    pub fn without_sextants(self) -> Self {
        if self == Self::Characters(FineGlyphs::Sextants) { Self::default() } else { self }
    }
}

impl Scale {
    /// The dots that fit `window` whole, and the same with those that it cuts off.
    pub fn dots_in(self, window: CharSize) -> [DotSize; 2] {
        let pixels = CharRect::of_size(window).pixels(self.character);
        let dot = self.dot;
        let whole = DotSize::new(pixels.width / dot.width, pixels.height / dot.height);
        let all = DotSize::new(
            (pixels.width + dot.width - 1) / dot.width,
            (pixels.height + dot.height - 1) / dot.height,
        );
        [whole, all]
    }

    /// The dot under the pointer. Dots, characters and pixels are all counted from the same top left.
    pub fn dot_at(self, Pointer { character, offset }: Pointer) -> DotPoint {
        let pixel = CharRect::at(character).pixels(self.character).corner() + offset;
        DotPoint::new(pixel.x.div_euclid(self.dot.width), pixel.y.div_euclid(self.dot.height))
    }

    pub fn pixels_of(self, dots: DotRect) -> PixelRect {
        let along = |dots: std::ops::Range<i64>, side: i64| {
            let limited = |dot: i64| dot.clamp(-(1 << 30), 1 << 30);
            limited(dots.start) * side..(limited(dots.end - 1) + 1) * side
        };
        PixelRect::from_ranges(along(dots.columns(), self.dot.width), along(dots.rows(), self.dot.height))
    }

    pub fn characters_of(self, dots: DotRect) -> CharRect {
        let along = |pixels: std::ops::Range<i64>, side: i64| {
            pixels.start.div_euclid(side)..(pixels.end - 1).div_euclid(side) + 1
        };
        let pixels = self.pixels_of(dots);
        CharRect::from_ranges(
            along(pixels.columns(), self.character.width),
            along(pixels.rows(), self.character.height),
        )
    }
}

/// Shows the ratio of rows of the screen, or of pixels, to rows of cells, such as `1:4`.
impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, suffix) =
            if self.style == DotStyle::Pixels { (1, " px") } else { (self.character.height, "") };
        let shown = self.dot.height as u128;
        let cells = unit as u128 * self.cells_per_dot as u128;
        match cells / shown {
            0 => write!(f, "{}:1{suffix}", shown / cells),
            ratio @ ..=65_536 => write!(f, "1:{ratio}{suffix}"),
            ratio => write!(f, "1:2^{}{suffix}", ratio.ilog2()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_out_looks_different_and_a_step_in_undoes_it() {
        let pixels = Surface::Pixels { character: PixelSize::new(9, 18), has_exact_mouse: true };
        for (surface, steps) in [
            (Surface::default(), "2:1, 1:1, 1:2, 1:4, 1:8, 1:16, 1:32, 1:64, 1:128, 1:256, 1:512"),
            (
                pixels,
                "36:1 px, 18:1 px, 12:1 px, 9:1 px, 6:1 px, 4:1 px, 3:1 px, 2:1 px, 1:1 px, 1:2 px, 1:4 px",
            ),
        ] {
            let zooms: Vec<_> = (0..11).map(|steps| surface.further(Zoom::LARGE, steps)).collect();
            assert_eq!(
                zooms.iter().map(|&zoom| surface.scale(zoom).to_string()).collect::<Vec<_>>().join(", "),
                steps
            );
            assert!(zooms.windows(2).all(|pair| surface.further(pair[1], -1) == pair[0]));
        }
        assert_eq!(Surface::default().finest(), Zoom::BRAILLE);
    }
}
