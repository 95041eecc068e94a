//! Pattern files: telling them apart by content, reading them and writing them.

pub mod apgcode;
mod array;
mod authorship;
mod builder;
mod bundle;
mod dblife;
mod decode;
mod detect;
mod embedded;
mod fields;
mod kinds;
mod library;
mod life;
mod limits;
mod macrocell;
mod mcell;
mod plaintext;
mod post;
mod rle;
mod rule_comment;
#[cfg(test)]
mod rule_file_tests;
mod script;
mod size_lines;
#[cfg(test)]
mod tests;
mod typed_rule;
mod verify;
mod with_rule;

use std::borrow::Cow;
use std::io::{BufWriter, Read, Write};
use std::path::PathBuf;
use std::str::FromStr;

use decode::Content;
pub use decode::text_of;
pub use detect::is_pattern_text;
pub use kinds::{FORMATS, Format, has_pattern_extension};
pub use library::RuleLibrary;

use crate::error::{Error, Result};
use crate::pattern::{CellSet, Pattern};

/// Which pattern to read, of an input that may have several. The default is the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice<'a> {
    /// The name of a file in a zip archive.
    pub member: Option<&'a str>,
    /// Counted from 1, among the patterns of a text or the pattern files of an archive.
    pub number: Option<usize>,
}

impl Pattern {
    /// Reads RLE, plaintext, dblife, Life 1.05 or 1.06, Xlife, macrocell, MCell or an apgcode, gzipped or not, or a zip
    /// archive that holds one of these. A rule file must be built in, or come with the pattern.
    ///
    /// # Errors
    /// If reading fails, or the input is not a pattern, is damaged, has an unsupported rule or is too large.
    pub fn read(input: impl Read) -> Result<Self> {
        Self::read_from(input, Choice::default(), &RuleLibrary::default())
    }

    /// Reads a pattern as [`Self::read`] does, and also looks for Golly's rule files in these `folders`.
    ///
    /// # Errors
    /// As for [`Self::read`], and if the rule file is damaged or too large.
    pub fn read_with_rules(input: impl Read, folders: &[PathBuf]) -> Result<Self> {
        Self::read_from(input, Choice::default(), &RuleLibrary::new(folders.to_vec(), Vec::new()))
    }

    /// Reads a pattern as [`Self::read`] does, and looks for its rule in `library`.
    ///
    /// # Errors
    /// As for [`Self::read_with_rules`], and if the input has no such pattern as `choice` asks for.
    pub fn read_from(mut input: impl Read, choice: Choice, library: &RuleLibrary) -> Result<Self> {
        Self::read_dyn(&mut input, choice, library)
    }

    /// Not generic, so that the readers are compiled once, and not for each type of input.
    fn read_dyn(input: &mut dyn Read, choice: Choice, library: &RuleLibrary) -> Result<Self> {
        let mut start = Vec::new();
        input.take(bundle::SIGNATURE.len() as u64).read_to_end(&mut start)?;
        let whole: &mut dyn Read = &mut start.as_slice().chain(input);
        if start == bundle::SIGNATURE || choice.member.is_some() {
            return bundle::read(whole, choice, library);
        }
        match decode::content_of(whole)? {
            Content::Text(text) => with_rule::read(&text, choice.number, library),
            Content::Long(input) => {
                post::check_number(choice.number, 1)?;
                rle::read_long(input, library)
            }
        }
    }

    /// Reads a pattern from text, and looks for its rule in `library`.
    pub fn parse_with(text: &str, library: &RuleLibrary) -> Result<Self> {
        with_rule::read(text, None, library)
    }

    /// Writes the pattern, leaving out what the format cannot hold.
    ///
    /// # Errors
    /// If writing fails, or the pattern is too spread out for plaintext, or has too many cells for any format but
    /// macrocell.
    pub fn write(&self, format: Format, mut output: impl Write) -> Result<()> {
        self.write_dyn(format, &mut output)
    }

    /// Not generic, so that the writers are compiled once, and not for each type of output.
    fn write_dyn(&self, format: Format, output: &mut dyn Write) -> Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        match format {
            Format::Rle => rle::write(self, &mut output)?,
            Format::Plaintext => plaintext::write(self, &*self.unmarked_cells()?.strips()?, &mut output)?,
            Format::Life105 => life::write_105(self, &*self.unmarked_cells()?.strips()?, &mut output)?,
            Format::Life106 => life::write_106(self, &*self.unmarked_cells()?.strips()?, &mut output)?,
            Format::Macrocell => macrocell::write(self, &mut output)?,
        }
        Ok(output.flush()?)
    }

    /// The cells without any layer of marks.
    fn unmarked_cells(&self) -> Result<Cow<'_, CellSet>> {
        if self.rule().has_marks() {
            Ok(Cow::Owned(self.cells.odd_cells()?))
        } else {
            Ok(Cow::Borrowed(&self.cells))
        }
    }

    /// RLE as people post it: with its notes, but no position and no generation.
    ///
    /// # Errors
    /// If the pattern has too many cells for RLE.
    pub fn to_snippet(&self) -> Result<String> {
        let mut text = Vec::new();
        // Only this line keeps a rule file of the same name from taking the place of such a rule.
        if authorship::MARKED_NAMES.contains(&self.rule().to_string().as_str())
            && self.rule().file().is_none()
        {
            writeln!(text, "#CXRLE Pos=0,0 Gen=0")?;
        }
        self.cells.check_listable()?;
        builder::NotePrefixes::TAGGED.write(&self.notes, &mut text)?;
        let bare = Self { rule: self.rule, cells: self.cells.clone(), ..Self::default() };
        rle::write_body(&bare, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into())
    }
}

/// Reads any format that [`Pattern::read`] does, from text.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, &RuleLibrary::default())
    }
}
