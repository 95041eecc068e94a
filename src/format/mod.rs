//! Pattern files: telling them apart by content, reading them and writing them.

pub(crate) mod apgcode;
mod builder;
mod decode;
mod detect;
mod life;
mod limits;
mod lines;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
#[cfg(test)]
mod tests;

use std::io::{BufWriter, Read, Write};
use std::path::Path;
use std::str::FromStr;

pub(crate) use decode::text_of;

use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::pattern::{ALIVE, Pattern};

/// A file format that can be written. Reading needs none: the content tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's position and generation. It holds everything.
    #[default]
    Rle,
    /// Rows of `O` and `.`, as in `.cells` files.
    Plaintext,
    /// Blocks of `*` and `.`.
    Life105,
    /// A list of coordinates.
    Life106,
    /// Golly's quadtree format.
    Macrocell,
}

impl Format {
    /// The format that a file's extension stands for, looking past `.gz`; RLE for any other.
    pub(crate) fn of_path(path: &Path) -> Self {
        let name = path.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.').map(|(_, extension)| extension) {
            Some("cells") => Self::Plaintext,
            Some("l105" | "life105") => Self::Life105,
            Some("lif" | "life" | "l106" | "life106") => Self::Life106,
            Some("mc") => Self::Macrocell,
            _ => Self::Rle,
        }
    }

    /// A sentence on what this format would lose of `pattern`, if anything.
    pub(crate) fn losses(self, pattern: &Pattern) -> Option<String> {
        let name = match self {
            Self::Rle | Self::Macrocell => return None,
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
        };
        let has_rule = !pattern.rule().is_life() || pattern.grid.is_some();
        let losses = [
            (self == Self::Plaintext && has_rule).then(|| format!("the rule ({})", pattern.rule_text())),
            (pattern.cells.highest_state() > ALIVE).then(|| "the dying states".to_string()),
            (pattern.generation > 0).then(|| "the generation".to_string()),
        ];
        let losses: Vec<_> = losses.into_iter().flatten().collect();
        (!losses.is_empty()).then(|| format!("{name} cannot hold {}; RLE can", losses.join(" or ")))
    }
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode, gzipped or not.
    ///
    /// # Errors
    /// If reading fails, or the input is not a pattern, is damaged, has an unsupported rule or is too large.
    pub fn read(input: impl Read) -> Result<Self> {
        decode::text_of(input)?.parse()
    }

    /// Writes the pattern, leaving out what the format cannot hold.
    ///
    /// # Errors
    /// If writing fails, or the pattern is too spread out for plaintext.
    pub fn write(&self, format: Format, output: impl Write) -> Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &mut output)?,
            Format::Plaintext => plaintext::write(self, &mut output)?,
            Format::Life105 => life::write_105(self, &mut output)?,
            Format::Life106 => life::write_106(self, &mut output)?,
            Format::Macrocell => macrocell::write(self, &mut output)?,
        }
        Ok(output.flush()?)
    }

    /// Bare RLE, as people post it: no position and no generation.
    pub(crate) fn to_snippet(&self) -> String {
        let mut text = Vec::new();
        let shape = Self::from_cells(self.cells.placed_at(Point::ORIGIN), self.rule());
        rle::write_body(&shape, &mut text).map(|()| String::from_utf8_lossy(&text).into()).unwrap_or_default()
    }
}

/// Reads any format that [`Pattern::read`] does, from text.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        detect::read(text)
    }
}
