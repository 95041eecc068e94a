//! PNG and animated GIF. Frames are written as they come, so memory does not grow with their number.

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use torus_life::geometry::DotSize;
use torus_life::rule::Rule;

use super::colour::{Colour, Depth};
use super::look::Look;
use super::palette::Palette;
use super::raster::{self, Raster};
use super::scene::Scene;
use super::theme::Theme;
use crate::paint::screen::PixelSize;

/// Viewers refuse, or crawl on, pictures much larger than this.
const MAX_SIDE: i64 = 16_384;
const MAX_PIXELS: i64 = 1 << 26;
/// Browsers play a shorter frame for a tenth of a second.
pub(crate) const MIN_GIF_DELAY: Duration = Duration::from_millis(20);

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
        ensure!(size.width.min(size.height) > 0, "the picture would be empty");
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
        raster::colour_table(&self.palette(), rule).into_iter().flat_map(Colour::rgb).collect()
    }

    fn palette(&self) -> Palette {
        Palette::new(&self.theme, self.look, Depth::Rgb)
    }

    fn paint(&self, scene: &Scene) -> Vec<u8> {
        let dot = PixelSize::new(self.pixels_per_dot, self.pixels_per_dot);
        Raster::of_scene(scene, self.pixels(), dot, &self.palette(), None).pixels
    }
}

pub(crate) fn write_png(canvas: &Canvas, scene: &Scene, output: impl Write) -> Result<()> {
    let size = canvas.pixels();
    let mut encoder = png::Encoder::new(output, size.width as u32, size.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.colour_table(scene.rule()));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(scene))?;
    Ok(writer.finish()?)
}

/// A compressed frame of a GIF.
pub(crate) struct EncodedFrame(gif::Frame<'static>);

impl EncodedFrame {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.0.buffer.len() + self.0.palette.as_ref().map_or(0, Vec::len)
    }
}

pub(crate) struct Animation<W: Write> {
    canvas: Canvas,
    encoder: gif::Encoder<W>,
}

impl<W: Write> Animation<W> {
    pub fn new(canvas: Canvas, output: W) -> Result<Self> {
        let size = canvas.pixels();
        let colours = canvas.colour_table(Rule::default());
        let mut encoder = gif::Encoder::new(output, size.width as u16, size.height as u16, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { canvas, encoder })
    }

    pub fn add(&mut self, scene: &Scene, delay: Duration) -> Result<()> {
        self.add_encoded(&self.encode(scene, delay))
    }

    pub fn add_encoded(&mut self, EncodedFrame(frame): &EncodedFrame) -> Result<()> {
        Ok(self.encoder.write_lzw_pre_encoded_frame(frame)?)
    }

    /// A frame that can be added later.
    pub fn encode(&self, scene: &Scene, delay: Duration) -> EncodedFrame {
        let size = self.canvas.pixels();
        // GIF counts delays in hundredths of a second.
        let hundredths = (delay.max(MIN_GIF_DELAY).as_millis() + 5) / 10;
        let delay = u16::try_from(hundredths).unwrap_or(u16::MAX);
        let buffer = Cow::Owned(self.canvas.paint(scene));
        let mut frame = gif::Frame {
            width: size.width as u16,
            height: size.height as u16,
            delay,
            buffer,
            palette: scene.rule().has_own_states().then(|| self.canvas.colour_table(scene.rule())),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame.buffer.to_mut().shrink_to_fit();
        EncodedFrame(frame)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}
