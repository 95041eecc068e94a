//! Finds the pattern in a text, past whatever was copied along with it, and hands it to its reader.

use super::limits::{MAX_LINES, MAX_PREAMBLE_LINES};
use super::lines::{Line, Lines, is_blank, strip_prefix_ignore_case};
use super::{apgcode, life, macrocell, mcell, plaintext, rle};
use crate::error::{Error, Result};
use crate::pattern::Pattern;

/// What forums and chat put around code.
const FENCES: [(&str, &str); 5] =
    [("[code", "[/code]"), ("```", "```"), ("~~~", "~~~"), ("<pre", "</pre>"), ("`", "`")];
/// A fence is looked for only this far into a line, and a pattern only in so many fenced blocks.
const FENCE_REACH: usize = 400;
const MAX_BLOCKS: usize = 4;

type Reader = fn(Lines) -> Result<Pattern>;

pub(super) fn read(text: &str) -> Result<Pattern> {
    if b"\n\r".iter().any(|&ending| memchr::memchr_iter(ending, text.as_bytes()).count() > MAX_LINES) {
        return Err(Error::pattern("too large: more than 2^24 lines"));
    }
    let start = text.trim_start_matches(is_blank);
    if start.is_empty() {
        return Err(Error::pattern("the file is empty"));
    }
    if ["<!doctype", "<html", "<?xml", "<head"]
        .iter()
        .any(|tag| strip_prefix_ignore_case(start, tag).is_some())
    {
        return Err(Error::pattern("this is an HTML page, not a pattern; download the raw file"));
    }
    search(Lines::new(text, 1), MAX_BLOCKS)
}

fn search(all: Lines, mut blocks_left: usize) -> Result<Pattern> {
    // A reader starts at the comments that lead up to its first line.
    let (mut lines, mut comments, mut block_error) = (all.clone(), all.clone(), None);
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        let text = line.text();
        if line.number > MAX_PREAMBLE_LINES {
            break;
        } else if let Some(reader) = reader_by_title(text) {
            return reader(here);
        } else if text.is_empty() || text.starts_with('!') {
            continue;
        } else if text.starts_with('#') {
            if life::opens_block(text, lines.clone()) {
                return life::read_105(comments);
            }
            continue;
        } else if let Some(block) = fenced_block(line, &here).filter(|_| blocks_left > 0) {
            blocks_left -= 1;
            let is_surely_meant =
                block.clone().take(1000).any(|line| rle::find_header(line.text()).is_some());
            match search(block, 0) {
                Err(error) if !is_surely_meant => block_error = block_error.or(Some(error)),
                result => return result,
            }
        } else if rle::find_header(text).is_some() || rle::starts_without_header(here.clone()) {
            return rle::read(comments.until(&here), here);
        }
        comments = lines.clone();
    }
    read_untitled(all).map_err(|error| block_error.unwrap_or(error))
}

fn reader_by_title(text: &str) -> Option<Reader> {
    let version = strip_prefix_ignore_case(text, "#Life").map(str::trim_start).unwrap_or_default();
    let readers: [(bool, Reader); 4] = [
        (version.starts_with("1.05"), life::read_105),
        (version.starts_with("1.06"), life::read_106),
        (strip_prefix_ignore_case(text, "#MCell").is_some(), mcell::read),
        (strip_prefix_ignore_case(text, "[M2]").is_some(), macrocell::read),
    ];
    readers.into_iter().find_map(|(matches, reader)| matches.then_some(reader))
}

/// The formats that only their content gives away.
fn read_untitled(lines: Lines) -> Result<Pattern> {
    let mut content = lines.clone().non_empty().filter(|line| !line.text().starts_with(['#', '!']));
    match content.next() {
        Some(_) if life::is_coordinate_list(lines.clone()) => life::read_106(lines),
        Some(first) => match std::iter::once(first)
            .chain(content.take(20))
            .find(|line| apgcode::find(line.text()).is_some())
        {
            Some(line) => line.check(apgcode::read(line.text())),
            None => plaintext::read(lines),
        },
        None => plaintext::read(lines),
    }
}

/// What lies between a fence that opens on `line` and its end. `here` starts with that line.
fn fenced_block<'a>(line: Line<'a>, here: &Lines<'a>) -> Option<Lines<'a>> {
    let text = here.rest();
    let line_start = line.raw.as_ptr().addr() - text.as_ptr().addr();
    let head = &line.raw.as_bytes()[..line.raw.len().min(FENCE_REACH)];
    let (at, (open, close)) = FENCES.into_iter().find_map(|fence| Some((find(head, fence.0)?, fence)))?;
    if rle::find_header(&line.raw[..at]).is_some() || line.raw[..at].contains('$') {
        return None;
    }
    let inside = &line.raw[at + open.len()..];
    let label = match open {
        "[code" => inside.find(']')? + 1,
        "<pre" => inside.find('>')? + 1,
        // A word after the backticks names a language.
        "```" | "~~~" if inside.trim().chars().all(char::is_alphanumeric) => inside.len(),
        _ => 0,
    };
    let body = &text[line_start + at + open.len() + label..];
    Some(Lines::new(&body[..find(body.as_bytes(), close).unwrap_or(body.len())], line.number))
}

/// Where `marker`, which starts with punctuation, is in `text`, in any letter case.
fn find(text: &[u8], marker: &str) -> Option<usize> {
    let is_here = |&at: &usize| {
        text[at..].get(..marker.len()).is_some_and(|found| found.eq_ignore_ascii_case(marker.as_bytes()))
    };
    memchr::memchr_iter(marker.as_bytes()[0], text).find(is_here)
}
