//! PNG and animated GIF. Frames are written as they come, so memory does not grow with their number.

use std::borrow::Cow;
use std::fmt;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::colour::Depth;
use super::look::Look;
use super::palette::Palette;
use super::scene::Scene;
use super::shade::Shade;
use super::theme::Theme;
use crate::geometry::DotSize;
use crate::rule::{Rule, State};

/// Viewers refuse, or crawl on, pictures much larger than this.
const MAX_SIDE: i64 = 16_384;
const MAX_PIXELS: i64 = 1 << 26;
/// Browsers play a shorter frame for a tenth of a second.
pub(crate) const MIN_GIF_DELAY: Duration = Duration::from_millis(20);
/// From this many pixels a cell, there is a thin gap between cells.
const MIN_PIXELS_FOR_GAPS: i64 = 5;

#[derive(Clone, Copy)]
pub(crate) struct PixelSize {
    width: i64,
    height: i64,
}

impl PixelSize {
    pub fn area(self) -> i64 {
        self.width.saturating_mul(self.height)
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// The size and colours of a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    dots: DotSize,
    pixels_per_dot: i64,
    theme: Theme,
    look: Look,
}

impl Canvas {
    /// Without a size for the dots, the picture is made about 640 pixels across.
    pub fn new(dots: DotSize, pixels_per_dot: Option<i64>, theme: Theme, look: Look) -> Result<Self> {
        let pixels_per_dot =
            pixels_per_dot.unwrap_or((640 / dots.width.max(dots.height).max(1)).clamp(1, 16));
        let canvas = Self { dots, pixels_per_dot, theme, look };
        let size = canvas.pixels();
        ensure!(size.area() > 0, "the picture would be empty");
        ensure!(
            size.width.max(size.height) <= MAX_SIDE && size.area() <= MAX_PIXELS,
            "the picture would be {size} pixels; the most is {MAX_SIDE} a side and 67 million in all"
        );
        Ok(canvas)
    }

    pub fn pixels(&self) -> PixelSize {
        PixelSize {
            width: self.dots.width.saturating_mul(self.pixels_per_dot),
            height: self.dots.height.saturating_mul(self.pixels_per_dot),
        }
    }

    fn colour_table(&self, rule: Rule) -> Vec<u8> {
        let palette = Palette::new(&self.theme, self.look, Depth::Rgb);
        let states = (0..rule.with_all_states().states()).filter(|_| rule.has_own_states());
        let shades = Shade::all().chain(states.map(|state| Shade::Mark(state as State)));
        let palette = palette.with_states(rule);
        let mut table = Vec::new();
        for shade in shades {
            table.truncate(3 * usize::from(colour_number(shade, rule)));
            table.extend(palette.of(shade).rgb());
        }
        table
    }

    /// A colour number for each pixel. A scene of another size is cut off or padded.
    fn paint(&self, scene: &Scene) -> Vec<u8> {
        let (scale, width) = (self.pixels_per_dot as usize, self.pixels().width as usize);
        let filled = scale - usize::from(self.pixels_per_dot >= MIN_PIXELS_FOR_GAPS);
        let mut pixels = vec![colour_number(Shade::Empty, scene.rule()); self.pixels().area() as usize];
        let rows = scene.shades().chunks(scene.framing().dots.width.max(1) as usize);
        for (block, shades) in pixels.chunks_mut(width * scale).zip(rows) {
            for (dot, shade) in block[..width].chunks_mut(scale).zip(shades) {
                dot[..filled].fill(colour_number(*shade, scene.rule()));
            }
            (1..filled).for_each(|row| block.copy_within(..width, row * width));
        }
        pixels
    }
}

/// A picture has 256 colours. Where a rule's states need more, some share the colour of the next.
#[inline]
fn colour_number(shade: Shade, rule: Rule) -> u8 {
    const ROOM: u16 = 256 - Shade::THEMED;
    match shade.index().checked_sub(Shade::THEMED) {
        Some(state) => (Shade::THEMED + state * ROOM / rule.states().max(ROOM)) as u8,
        None => shade.index() as u8,
    }
}

pub(crate) fn write_png(canvas: &Canvas, scene: &Scene, output: impl Write) -> Result<()> {
    let mut encoder = png::Encoder::new(output, canvas.pixels().width as u32, canvas.pixels().height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.colour_table(scene.rule()));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(scene))?;
    Ok(writer.finish()?)
}

pub(crate) struct Animation<W: Write> {
    canvas: Canvas,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Animation<W> {
    pub fn new(canvas: Canvas, output: W) -> Result<Self> {
        let mut encoder = gif::Encoder::new(
            output,
            canvas.pixels().width as u16,
            canvas.pixels().height as u16,
            &canvas.colour_table(Rule::default()),
        )?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { canvas, encoder })
    }

    /// GIF counts delays in hundredths of a second.
    pub fn add(&mut self, scene: &Scene, delay: Duration) -> Result<()> {
        let (size, delay) = (
            self.canvas.pixels(),
            ((delay.max(MIN_GIF_DELAY).as_millis() + 5) / 10).min(u16::MAX.into()) as u16,
        );
        let buffer = Cow::Owned(self.canvas.paint(scene));
        let frame = gif::Frame {
            width: size.width as u16,
            height: size.height as u16,
            delay,
            buffer,
            palette: scene.rule().has_own_states().then(|| self.canvas.colour_table(scene.rule())),
            ..gif::Frame::default()
        };
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}
