//! A PNG, GIF or JPEG as a pattern.
//!
//! `decode` gives numbered colours. `recognise` tells pixel art from a drawing and a photograph, and leaves a tone for
//! each cell or pixel. A [`Treatment`] then turns the tones into cells.

mod bitmap;
mod decode;
mod dither;
mod format;
mod grid;
mod indexed;
mod recognise;
#[cfg(test)]
pub(crate) mod samples;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Result, ensure};
use torus_life::geometry::{Edges, Point, Rect, Size};
use torus_life::pattern::{Cells, Pattern};
use torus_life::topology::Topology;

use bitmap::Bitmap;
pub(crate) use dither::Threshold;
pub(crate) use format::{PictureFormat, SIGNATURE_BYTES, has_picture_extension};

/// A photograph is fitted into so many cells when neither a window nor a world gives it a size.
pub(crate) const DEFAULT_ROOM: Size = Size::new(160, 160);
const MAX_FILE_BYTES: u64 = 128 << 20;
/// A photograph is not enlarged to more cells than this.
const MAX_ENLARGED_AREA: f64 = (1 << 24) as f64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureKind {
    /// Its cells can be told apart.
    PixelArt,
    /// Ink on a plain ground, such as a logo or a scan.
    Drawing,
    Photograph,
}

impl PictureKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::PixelArt => "pixel art",
            Self::Drawing => "drawing",
            Self::Photograph => "photograph",
        }
    }
}

pub(crate) struct Picture {
    pub kind: PictureKind,
    /// The name of its file, without the extension.
    pub name: Option<String>,
    /// How alive each place is. Pixel art has a tone for each cell, and the others have one for each pixel.
    tones: Bitmap,
}

/// How a picture becomes cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Treatment {
    /// The cells that it is scaled to fit in. `None` keeps its own size.
    pub room: Option<Size>,
    pub threshold: Threshold,
    pub is_dithered: bool,
    pub is_inverted: bool,
}

impl Picture {
    /// Reads the first frame of a file in this `format`.
    pub fn read(format: PictureFormat, input: impl Read) -> Result<Self> {
        format.check_readable()?;
        let mut bytes = Vec::new();
        input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "too large: a picture's file may have up to 128 MiB");
        let decoded = decode::decode(format, &bytes)?;
        drop(bytes);
        let (kind, tones) = recognise::recognise(decoded.pixels);
        Ok(Self { kind, name: None, tones: tones.upright(decoded.orientation) })
    }

    /// What suits its kind. Pixel art keeps its size, whatever the `room`.
    pub fn usual_treatment(&self, room: Size) -> Treatment {
        Treatment {
            room: (self.kind != PictureKind::PixelArt).then_some(room),
            threshold: Threshold::default(),
            is_dithered: self.kind == PictureKind::Photograph,
            is_inverted: false,
        }
    }

    /// For a world of a fixed `size`, which even pixel art is shrunk to if its cells would not fit.
    pub fn treatment_for_world(&self, size: Size) -> Treatment {
        let usual = self.usual_treatment(size);
        let fits = size.holds(self.size_in(usual.room))
            || size.holds(self.cells(usual).bounds().unwrap_or_default().size());
        if fits { usual } else { Treatment { room: Some(size), ..usual } }
    }

    /// The cells that it covers, alive or dead. Only a photograph is enlarged to fill its `room`.
    pub fn size_in(&self, room: Option<Size>) -> Size {
        let own = self.tones.size();
        let Some(room) = room else { return own };
        let greatest_scale = match self.kind {
            PictureKind::Photograph => (MAX_ENLARGED_AREA / own.area() as f64).sqrt().max(1.0),
            PictureKind::PixelArt | PictureKind::Drawing => 1.0,
        };
        let across = room.width as f64 / own.width as f64;
        let down = room.height as f64 / own.height as f64;
        let scale = across.min(down).min(greatest_scale);
        let scaled = |length: i64| ((length as f64 * scale).round() as i64).max(1);
        Size::new(scaled(own.width), scaled(own.height))
    }

    /// Its top left is at 0,0.
    pub fn pattern(&self, treatment: Treatment) -> Pattern {
        let mut pattern = Pattern { cells: self.cells(treatment).into(), ..Pattern::default() };
        // Files are offered under the pattern's name, and none of them may be the picture's.
        pattern.notes.name = self.name.as_ref().map(|name| format!("{name} in cells"));
        if self.kind == PictureKind::PixelArt && self.tones.values.iter().all(|&tone| tone == 0) {
            pattern.warnings.push("the picture is all of one colour".into());
        }
        pattern
    }

    /// The pattern in the middle of a torus of the size of `world`, if one is given and has room for its margins too.
    pub fn pattern_in(&self, treatment: Treatment, world: Option<Size>) -> Result<Pattern> {
        let pattern = self.pattern(treatment);
        let size = self.size_in(treatment.room);
        let Some(world) = world.filter(|world| world.holds(size)) else { return Ok(pattern) };
        let torus = Topology::new(world, Edges::Torus)?;
        let corner = Rect::of_size(world).centred(size).corner();
        let cells = pattern.cells.moved(corner - torus.file_origin())?;
        Ok(Pattern { cells, grid: Some(torus), ..pattern })
    }

    fn cells(&self, treatment: Treatment) -> Cells {
        let size = self.size_in(treatment.room);
        let tones = match self.kind {
            PictureKind::Photograph => Cow::Owned(dither::with_clear_features(self.tones.resized(size))),
            _ if size == self.tones.size() => Cow::Borrowed(&self.tones),
            _ => Cow::Owned(dither::with_bold_lines(self.tones.resized(size))),
        };
        let states = if treatment.is_dithered {
            dither::dithered(&tones, treatment.threshold)
        } else {
            dither::cut(&tones, treatment.threshold)
        };
        let is_alive = |&(_, &state): &(Point, &u8)| (state != 0) != treatment.is_inverted;
        Rect::of_size(size).points().zip(&states.values).filter(is_alive).map(|(point, _)| point).collect()
    }
}
