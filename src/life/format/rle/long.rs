//! Reads RLE that is too long to be held as text, as that of the largest worlds is.
//!
//! Its data is decoded as it comes. The rest is then read as a short file without cells, because the rule file that
//! says which states there are comes last.

use std::io::{BufRead, Read};

use super::data::{Decoder, Ending};
use super::{corner_on, header, read_extension};
use crate::error::{Error, Result};
use crate::format::builder::{PatternBuilder, check_grid};
use crate::format::library::RuleLibrary;
use crate::format::limits::{self, MAX_BYTES, MAX_LONG_RLE_BYTES};
use crate::format::with_rule;
use crate::geometry::{Point, Size};
use crate::pattern::{CellSet, Pattern};

/// The limit on the text before the data, and on that after it: more than the comments and a rule file may take.
const MAX_OTHER_BYTES: u64 = 64 << 20;

pub(in crate::format) fn read(mut input: impl BufRead, library: &RuleLibrary) -> Result<Pattern> {
    let (head, size) = read_head(&mut input)?;
    let mut position = None;
    if let Some(fields) = head.lines().next().and_then(|line| line.strip_prefix("#CXRLE")) {
        read_extension(fields, &mut PatternBuilder::default(), &mut position)?;
    }
    let mut cells = read_data(&mut input, position.unwrap_or_default(), size)?;

    let mut tail = Vec::new();
    if input.take(MAX_OTHER_BYTES + 1).read_to_end(&mut tail)? as u64 > MAX_OTHER_BYTES {
        return Err(limits::too_many_comments());
    }
    let rest = with_rule::read(&format!("{head}!{}", String::from_utf8_lossy(&tail)), None, library)?;
    if let (None, Some(grid)) = (position, rest.grid) {
        cells = cells.moved(corner_on(grid, size))?;
    }
    if let Some(bounds) = cells.bounds() {
        check_grid(rest.grid, bounds)?;
    }
    let state = cells.highest_state();
    if u16::from(state) >= rest.rule().with_all_states().states() {
        return Err(Error::pattern(format!(
            "it has cells in state {state}, which rule {} lacks",
            rest.rule()
        )));
    }
    Ok(Pattern { cells, ..rest })
}

/// Reads the comments and the header. Returns their text, and the size that the header gives.
fn read_head(input: &mut impl BufRead) -> Result<(String, Size)> {
    let mut input = input.take(MAX_OTHER_BYTES);
    let mut head = String::new();
    loop {
        let mut bytes = Vec::new();
        input.read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes);
        head += &line;
        if !line.starts_with('#') {
            return header::find(&line).map(|header| (head, header.size)).ok_or_else(limits::too_long);
        }
    }
}

/// Reads the cells, and leaves `input` just after the closing `!`.
fn read_data(input: &mut impl BufRead, corner: Point, size: Size) -> Result<CellSet> {
    let mut builder = PatternBuilder::with_every_state();
    let mut decoder = Decoder::new(corner, &mut builder);
    // No cell takes more than two letters and its share of a line end.
    let enough = (size.width as u64).saturating_mul(size.height as u64).saturating_mul(3);
    let mut input = input.take(enough.clamp(MAX_BYTES as u64, MAX_LONG_RLE_BYTES));
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() {
            if input.limit() == 0 {
                return Err(limits::too_long());
            }
            return Err(Error::pattern("there is no closing '!'; the file is cut short"));
        }
        let length = memchr::memchr(b'!', bytes).map_or(bytes.len(), |at| at + 1);
        let ending = decoder.write(&String::from_utf8_lossy(&bytes[..length]))?;
        input.consume(length);
        if ending == Ending::Closed {
            decoder.flush()?;
            return Ok(builder.finish()?.cells);
        }
    }
}
