//! Pixels as the numbers of their colours, so that any picture takes one byte a pixel.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;

/// As many as `render` writes, and as a 64-megapixel camera does.
const MAX_PIXELS: usize = 1 << 26;
const MAX_SIDE: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Colour {
    Transparent,
    Opaque([u8; 3]),
}

impl Colour {
    pub fn grey(level: u8) -> Self {
        Self::Opaque([level; 3])
    }

    pub fn with_alpha(self, alpha: u8) -> Self {
        if alpha < 128 { Self::Transparent } else { self }
    }

    /// What is transparent gives no light.
    pub fn lightness(self) -> u8 {
        let Self::Opaque([red, green, blue]) = self else { return 0 };
        ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
    }

    /// Its number in [`greys`].
    fn grey_number(self) -> u8 {
        if self == Self::Transparent { 0 } else { self.lightness().max(1) }
    }
}

/// The palette for a picture of more than 256 colours. The darkest grey makes way for transparency.
fn greys() -> Vec<Colour> {
    [Colour::Transparent].into_iter().chain((1..=255).map(Colour::grey)).collect()
}

pub(super) struct Indexed {
    pub numbers: Bitmap,
    /// No colour is in it twice.
    pub palette: Vec<Colour>,
}

impl Indexed {
    pub fn of_greys(numbers: Bitmap) -> Self {
        Self { numbers, palette: (0..=255).map(Colour::grey).collect() }
    }
}

/// Refuses a size before anything is set aside for it.
pub(super) fn check_size(width: usize, height: usize) -> Result<()> {
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    ensure!(
        width.max(height) <= MAX_SIDE && width * height <= MAX_PIXELS,
        "too large: the picture has {width}x{height} pixels; the most is {MAX_SIDE} a side and 67 million in all"
    );
    Ok(())
}

/// Takes the pixels of a picture in reading order.
pub(super) struct IndexedBuilder {
    width: usize,
    height: usize,
    values: Vec<u8>,
    palette: Vec<Colour>,
    /// `None` once the colours have been too many, and only their lightness is kept.
    numbers: Option<FxHashMap<Colour, u8>>,
    /// The last pixel, which the next one mostly repeats.
    last: Option<(Colour, u8)>,
}

impl IndexedBuilder {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        check_size(width, height)?;
        let values = Vec::with_capacity(width * height);
        Ok(Self {
            width,
            height,
            values,
            palette: Vec::new(),
            numbers: Some(FxHashMap::default()),
            last: None,
        })
    }

    #[inline]
    pub fn push(&mut self, colour: Colour) {
        let number = match self.last {
            Some((last, number)) if last == colour => number,
            _ => self.number_of(colour),
        };
        self.last = Some((colour, number));
        self.values.push(number);
    }

    fn number_of(&mut self, colour: Colour) -> u8 {
        let Some(numbers) = &mut self.numbers else { return colour.grey_number() };
        if let Some(&number) = numbers.get(&colour) {
            return number;
        }
        if let Ok(number) = u8::try_from(self.palette.len()) {
            numbers.insert(colour, number);
            self.palette.push(colour);
            return number;
        }
        for value in &mut self.values {
            *value = self.palette[usize::from(*value)].grey_number();
        }
        self.palette = greys();
        self.numbers = None;
        colour.grey_number()
    }

    pub fn finish(self) -> Result<Indexed> {
        let Self { width, height, values, palette, .. } = self;
        ensure!(values.len() == width * height, "the picture is damaged: it has too few pixels");
        Ok(Indexed { numbers: Bitmap { width, height, values }, palette })
    }
}
