//! Tells the formats of pictures by their first bytes.

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};

/// So many bytes are enough to tell the format.
pub(crate) const SIGNATURE_BYTES: u64 = 12;
const EXTENSIONS: [&str; 4] = ["png", "gif", "jpg", "jpeg"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureFormat {
    Png,
    Gif,
    Jpeg,
    /// One that is known only by its name.
    Unreadable(&'static str),
}

impl PictureFormat {
    /// The format of a file that begins with `start`; `None` if it is no picture.
    pub fn of(start: &[u8]) -> Option<Self> {
        let has = |place: usize, mark: &[u8]| start.get(place..).is_some_and(|rest| rest.starts_with(mark));
        let has_brand = |brands: &[&[u8; 4]]| has(4, b"ftyp") && brands.iter().any(|&brand| has(8, brand));
        let format = if has(0, b"\x89PNG") {
            Self::Png
        } else if has(0, b"GIF87a") || has(0, b"GIF89a") {
            Self::Gif
        } else if has(0, b"\xff\xd8\xff") {
            Self::Jpeg
        } else if has(0, b"RIFF") && has(8, b"WEBP") {
            Self::Unreadable("WebP")
        } else if has(0, b"BM") && has(6, b"\0\0\0\0") {
            Self::Unreadable("BMP")
        } else if has(0, b"II*\0") || has(0, b"MM\0*") {
            Self::Unreadable("TIFF")
        } else if has_brand(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]) {
            Self::Unreadable("HEIC")
        } else if has_brand(&[b"avif", b"avis"]) {
            Self::Unreadable("AVIF")
        } else if has(0, b"\0\0\0\x0cJXL ") || has(0, b"\xff\x0a") {
            Self::Unreadable("JPEG XL")
        } else {
            return None;
        };
        Some(format)
    }

    pub(super) fn check_readable(self) -> Result<()> {
        if let Self::Unreadable(name) = self {
            bail!("{name} pictures cannot be read; save it as PNG, GIF or JPEG");
        }
        Ok(())
    }
}

impl fmt::Display for PictureFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Png => "PNG",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Unreadable(name) => name,
        })
    }
}

/// Whether a file's name suggests a picture that can be read.
pub(crate) fn has_picture_extension(path: &Path) -> bool {
    path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}
