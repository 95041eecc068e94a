//! What the user gives as a pattern: a pattern file or a picture, told apart by content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use torus_life::format::{Choice, RuleLibrary, has_pattern_extension};
use torus_life::geometry::Size;
use torus_life::pattern::Pattern;
use torus_life::text::printable;

use super::paths::is_replaceable;
use super::read_pattern;
use crate::picture::{Picture, PictureFormat, SIGNATURE_BYTES, has_picture_extension};

#[allow(clippy::large_enum_variant, reason = "there is only ever one, on its way from a file")]
pub(crate) enum Input {
    Pattern(Pattern),
    Picture(Picture),
}

impl Input {
    pub fn read(mut input: impl Read, rules: &RuleLibrary) -> Result<Self> {
        let start = signature_of(&mut input)?;
        let whole = start.as_slice().chain(input);
        match PictureFormat::of(&start) {
            Some(format) => Ok(Self::Picture(Picture::read(format, whole)?)),
            None => Ok(Self::Pattern(Pattern::read_from(whole, Choice::default(), rules)?)),
        }
    }

    /// The path may lead to a pattern in a zip archive. Rule files are looked for beside it first.
    pub fn read_file(path: &Path, rules: &RuleLibrary) -> Result<Self> {
        if !path.exists() {
            return read_pattern(path, rules).map(Self::Pattern);
        }
        let read = || Self::read(File::open(path)?, &rules.beside(path));
        let mut input = read().with_context(|| path.display().to_string())?;
        if let Self::Picture(picture) = &mut input {
            picture.name = path.file_stem().map(|stem| printable(&stem.to_string_lossy()));
        }
        Ok(input)
    }

    /// A picture gets its usual treatment, for so much `room`.
    pub fn into_pattern(self, room: Size) -> Pattern {
        match self {
            Self::Pattern(pattern) => pattern,
            Self::Picture(picture) => picture.pattern(picture.usual_treatment(room)),
        }
    }
}

fn signature_of(input: impl Read) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    input.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

/// Whether a file's name suggests something that can be opened.
pub(crate) fn has_input_extension(path: &Path) -> bool {
    has_pattern_extension(path) || has_picture_extension(path)
}

/// Whether there is a picture at `path`, whatever its name.
pub(crate) fn holds_picture(path: &Path) -> bool {
    // Opening a pipe could wait for ever.
    is_replaceable(path)
        && File::open(path).and_then(signature_of).is_ok_and(|start| PictureFormat::of(&start).is_some())
}
