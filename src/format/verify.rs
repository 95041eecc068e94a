//! Encodes a pattern only if the result can be read again.

use std::io::{self, Write};

use super::Format;
use super::limits::{self, MAX_BYTES, MAX_STRIPS};
use crate::engine::Universe;
use crate::error::{Error, Result};
use crate::pattern::{ALIVE, Pattern, check_memory};

/// Gives up at the size past which no file is read.
#[derive(Default)]
struct LimitedBuffer(Vec<u8>);

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_BYTES {
            return Err(io::Error::other("too large: over 256 MiB"));
        }
        self.0.try_reserve(bytes.len()).map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn no_format(cause: &Error) -> Error {
    Error::pattern(format!("no format could be read back ({cause}); save a smaller part"))
}

impl Universe {
    /// Like [`Self::to_pattern`], but refuses what no file can hold before it takes the memory.
    pub(crate) fn to_saveable_pattern(&self) -> Result<Pattern> {
        let all = self.with_all_states();
        let strips = if all.is_tree() { 0 } else { all.count_strips(self.topology().extent()) };
        if strips > MAX_STRIPS {
            return Err(no_format(&limits::too_many_cells()));
        }
        check_memory(strips)?;
        Ok(self.to_pattern())
    }
}

impl Pattern {
    /// The text of its file. If that would not read back, the error names a format that would.
    pub(crate) fn encode(&self, format: Format) -> Result<String> {
        self.encode_and_read_back(format).map_err(|cause| {
            let mut others = [Format::Rle, Format::Macrocell].into_iter().filter(|&other| other != format);
            match others.find(|&other| self.encode_and_read_back(other).is_ok()) {
                Some(other) => Error::pattern(format!(
                    "as {} it could not be read back ({cause}); {} (.{}) can hold it",
                    format.title(),
                    other.title(),
                    other.extension()
                )),
                None => no_format(&cause),
            }
        })
    }

    fn encode_and_read_back(&self, format: Format) -> Result<String> {
        let mut buffer = LimitedBuffer::default();
        self.write(format, &mut buffer)?;
        let text = String::from_utf8(buffer.0).map_err(io::Error::other)?;
        if format != Format::Macrocell {
            check_memory(self.cells.count_strips() as usize)?;
        }
        let read = text.parse::<Self>()?;
        let is_same = match format {
            Format::Rle | Format::Macrocell => {
                read.cells == self.cells && read.rule().acts_like(&self.rule())
            }
            _ => {
                let cells = self.live_cells();
                let cells = cells.strips()?;
                let live = cells.strips().iter().filter(|strip| strip.state == ALIVE);
                read.population() == live.map(|strip| u64::from(strip.bits.count_ones())).sum::<u64>()
            }
        };
        if is_same { Ok(text) } else { Err(Error::pattern("it would be read as other cells")) }
    }
}
