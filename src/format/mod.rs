//! Pattern files: telling them apart by content, reading them and writing them.

pub(crate) mod apgcode;
mod builder;
mod dblife;
mod decode;
mod detect;
mod kinds;
mod life;
mod limits;
mod lines;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod script;
#[cfg(test)]
mod tests;
mod verify;

use std::io::{BufWriter, Read, Write};
use std::str::FromStr;

pub(crate) use decode::text_of;
pub(crate) use detect::is_pattern_text;
pub use kinds::Format;
pub(crate) use kinds::{FORMATS, has_pattern_extension};

use crate::error::{Error, Result};
use crate::pattern::Pattern;

impl Pattern {
    /// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, Xlife, macrocell, MCell or an apgcode, gzipped or not.
    ///
    /// # Errors
    /// If reading fails, or the input is not a pattern, is damaged, has an unsupported rule or is too large.
    pub fn read(input: impl Read) -> Result<Self> {
        decode::text_of(input)?.parse()
    }

    /// Writes the pattern, leaving out what the format cannot hold.
    ///
    /// # Errors
    /// If writing fails, or the pattern is too spread out for plaintext, or has too many cells for any format but
    /// macrocell.
    pub fn write(&self, format: Format, output: impl Write) -> Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &*self.cells.strips()?, &mut output)?,
            Format::Plaintext => plaintext::write(self, &*self.cells.strips()?, &mut output)?,
            Format::Life105 => life::write_105(self, &*self.cells.strips()?, &mut output)?,
            Format::Life106 => life::write_106(self, &*self.cells.strips()?, &mut output)?,
            Format::Macrocell => macrocell::write(self, &mut output)?,
        }
        Ok(output.flush()?)
    }

    /// Bare RLE, as people post it: no position and no generation.
    pub(crate) fn to_snippet(&self) -> Result<String> {
        let mut text = Vec::new();
        rle::write_body(
            &Self { rule: self.rule, ..Self::default() },
            &self.cells.strips()?.shape(),
            &mut text,
        )?;
        Ok(String::from_utf8_lossy(&text).into())
    }
}

/// Reads any format that [`Pattern::read`] does, from text.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        detect::read(text)
    }
}
