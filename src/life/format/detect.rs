//! Finds the pattern in a text, past whatever was copied along with it, and hands it to its reader.

use std::ops::ControlFlow;

use super::builder::SECOND_PATTERN;
use super::library::RuleLibrary;
use super::limits::{MAX_LINES, MAX_PREAMBLE_LINES};
use super::{apgcode, array, dblife, life, macrocell, mcell, plaintext, rle, script};
use crate::error::{Error, Result};
use crate::lines::{Line, Lines, is_blank};
use crate::pattern::{Pattern, Unread};
use crate::text::strip_prefix_ignore_case;

/// What forums and chat put around code.
const FENCES: [(&str, &str); 5] =
    [("[code", "[/code]"), ("```", "```"), ("~~~", "~~~"), ("<pre", "</pre>"), ("`", "`")];
/// A fence is looked for only this far into a line.
const FENCE_REACH: usize = 400;
/// A pattern is looked for only in so many fenced blocks.
const MAX_BLOCKS: usize = 4;
const HTML_STARTS: [&str; 4] = ["<!doctype", "<html", "<?xml", "<head"];

type Reader = fn(Lines, &RuleLibrary) -> Result<Pattern>;

pub(super) fn read(text: &str, library: &RuleLibrary) -> Result<Pattern> {
    if b"\n\r".iter().any(|&ending| memchr::memchr_iter(ending, text.as_bytes()).count() > MAX_LINES) {
        return Err(Error::pattern("too large: more than 2^24 lines"));
    }
    let start = text.trim_start_matches(is_blank);
    if start.is_empty() {
        return Err(Error::pattern("the file is empty"));
    }
    if HTML_STARTS.iter().any(|tag| strip_prefix_ignore_case(start, tag).is_some()) {
        return Err(Error::pattern("this is an HTML page, not a pattern; download the raw file"));
    }
    read_lines(Lines::new(text, 1), MAX_BLOCKS, library)
}

/// Whether `text`, which came as keys, is far more likely a pattern than keys that were typed ahead.
pub fn is_pattern_text(text: &str) -> bool {
    if has_header(Lines::new(text, 1)) {
        return true;
    }
    is_unlike_keys(text) && read(text, &RuleLibrary::default()).is_ok_and(|pattern| !pattern.cells.is_empty())
}

/// `$`, `!` and `O` are no commands, while `.`, `x` and the digits are.
fn is_unlike_keys(text: &str) -> bool {
    let lines = Lines::new(text, 1).non_empty().map(|line| line.text());
    let is_like_rle = text.contains('$') || lines.clone().any(|line| line.len() > 2 && line.ends_with('!'));
    let is_like_an_array = text.contains("[[") || text.contains("{{");
    if is_like_rle || is_like_an_array {
        return true;
    }
    match lines.count() {
        1 => apgcode::find(text).is_some_and(|(code, _)| code == text.trim() || text.contains("://")),
        2 => text.contains('O'),
        _ if text.contains(['O', '*']) => true,
        _ if text.contains(|c: char| c.is_alphabetic() && !"oxX".contains(c)) => false,
        _ => text.contains(' ') || text.contains('.') && text.len() > 10,
    }
}

/// Whether the text has the title or the header of a format, and so is meant as a pattern even if it cannot be read.
pub(super) fn has_header(lines: Lines) -> bool {
    let mut start = lines.non_empty().take(1000).map(|line| line.text());
    start.any(|line| rle::find_header(line).is_some() || reader_by_title(line).is_some())
}

pub(super) fn read_lines(all: Lines, blocks_left: usize, library: &RuleLibrary) -> Result<Pattern> {
    match read_pattern_format(all.clone(), blocks_left, library) {
        // Golly's scripts have arrays for other ends.
        Err(error) if has_header(all.clone()) || script::uses_golly(all.clone()) => Err(error),
        Err(error) => array::read(all).unwrap_or(Err(error)),
        read => read,
    }
}

fn read_pattern_format(all: Lines, blocks_left: usize, library: &RuleLibrary) -> Result<Pattern> {
    if dblife::is_dblife(all.clone()) {
        return dblife::read(all);
    }
    match search(all.clone(), blocks_left, library) {
        Search::Break(result) => result,
        Search::Continue(block_error) => {
            read_untitled(all, library).map_err(|error| block_error.unwrap_or(error))
        }
    }
}

/// Breaks with what was found. Otherwise it has the error of the first fenced block that held no pattern.
type Search = ControlFlow<Result<Pattern>, Option<Error>>;

/// Looks for a title, a header or a fenced block.
fn search(mut lines: Lines, mut blocks_left: usize, library: &RuleLibrary) -> Search {
    // A reader starts at the comments that lead up to its first line.
    let mut comments = lines.clone();
    let mut block_error = None;
    let mut passed_over = Unread::Nothing;
    loop {
        let here = lines.clone();
        let Some(line) = lines.next().filter(|line| line.number <= MAX_PREAMBLE_LINES) else {
            return Search::Continue(block_error);
        };
        let text = line.text();
        if let Some(reader) = reader_by_title(text) {
            return found(reader(here, library), passed_over);
        } else if script::is_code(text) {
            return Search::Break(Err(script::error(line)));
        } else if text.is_empty() || text.starts_with('!') {
            continue;
        } else if text.starts_with('#') {
            if life::opens_section(text, lines.clone()) {
                return found(life::read(comments, library), passed_over);
            }
            continue;
        } else if blocks_left > 0
            && let Some(block) = fenced_block(line, &here)
        {
            blocks_left -= 1;
            let has_line = |test: fn(&str) -> bool| block.clone().take(1000).any(|line| test(line.text()));
            let after_block = here.after(&block);
            match read_lines(block.clone(), 0, library) {
                Ok(mut pattern) => {
                    if pattern.unread != Unread::Patterns && has_pattern(after_block, blocks_left, library) {
                        pattern.warnings.push(SECOND_PATTERN.into());
                        pattern.unread = Unread::Patterns;
                    }
                    return found(Ok(pattern), Unread::Prose);
                }
                Err(error) if has_line(script::is_code) => {
                    block_error = block_error.or(Some(error));
                    lines = after_block;
                }
                Err(error) if has_line(|text| rle::find_header(text).is_some()) => {
                    return Search::Break(Err(error));
                }
                Err(error) => block_error = block_error.or(Some(error)),
            }
        } else if rle::find_header(text).is_some() || rle::starts_without_header(here.clone()) {
            return found(rle::read(comments.until(&here), here, library), passed_over);
        }
        comments = lines.clone();
        passed_over = Unread::Prose;
    }
}

fn has_pattern(lines: Lines, blocks_left: usize, library: &RuleLibrary) -> bool {
    matches!(search(lines, blocks_left, library), Search::Break(Ok(pattern)) if !pattern.cells.is_empty())
}

fn found(result: Result<Pattern>, passed_over: Unread) -> Search {
    Search::Break(result.map(|pattern| Pattern { unread: pattern.unread.max(passed_over), ..pattern }))
}

/// Whether `text` is the first line of Life 1.05, Life 1.06, MCell or macrocell.
pub(super) fn is_title(text: &str) -> bool {
    text.starts_with(['#', '[']) && reader_by_title(text).is_some()
}

/// Whether `text` is the title of a format, or the header of RLE.
pub(super) fn starts_pattern(text: &str) -> bool {
    is_title(text) || !text.starts_with(['#', '!']) && rle::find_header(text).is_some()
}

fn reader_by_title(text: &str) -> Option<Reader> {
    let version = strip_prefix_ignore_case(text, "#Life").map(str::trim_start).unwrap_or_default();
    if version.starts_with("1.05") || version.starts_with("1.06") {
        Some(life::read)
    } else if strip_prefix_ignore_case(text, "#MCell").is_some() {
        Some(mcell::read)
    } else if strip_prefix_ignore_case(text, "[M2]").is_some() {
        Some(macrocell::read)
    } else {
        None
    }
}

/// Reads the formats that only their content gives away.
fn read_untitled(lines: Lines, library: &RuleLibrary) -> Result<Pattern> {
    if let Some(line) = lines.clone().take(MAX_PREAMBLE_LINES).find(|line| life::is_include(line.text())) {
        return Err(life::include_error(line));
    }
    if plaintext::size_lines(lines.clone()).is_empty() && life::is_coordinate_list(lines.clone()) {
        return life::read(lines, library);
    }
    let content = lines.clone().non_empty().filter(|line| !line.text().starts_with(['#', '!']));
    let mut codes = content.take(21).filter_map(|line| Some((line, apgcode::find(line.text())?)));
    let Some((line, (code, rest))) = codes.next() else { return plaintext::read(lines, library) };
    let mut pattern = line.check(apgcode::read(line.text()))?;
    let mut later_codes = apgcode::find(rest).into_iter().chain(codes.map(|(_, found)| found));
    if later_codes.any(|(other, _)| other != code) {
        pattern.warnings.push(SECOND_PATTERN.into());
        pattern.unread = Unread::Patterns;
    } else if lines.non_empty().nth(1).is_some() {
        pattern.unread = Unread::Prose;
    }
    Ok(pattern)
}

/// What lies between a fence that opens on `line` and its end. `here` starts with that line.
pub(super) fn fenced_block<'a>(line: Line<'a>, here: &Lines<'a>) -> Option<Lines<'a>> {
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
    Some(Lines::new(&body[..length_of_block(body, close)], line.number))
}

/// The bytes of `body` before the marker that closes it. One inside a label of LifeViewer's is only text.
fn length_of_block(body: &str, close: &str) -> usize {
    let mut from = 0;
    while let Some(found) = find(&body.as_bytes()[from..], close) {
        let at = from + found;
        let line_start = memchr::memrchr2(b'\n', b'\r', &body.as_bytes()[..at]).map_or(0, |end| end + 1);
        let line_end =
            memchr::memchr2(b'\n', b'\r', &body.as_bytes()[at..]).map_or(body.len(), |end| at + end);
        let is_in_label = body[line_start..at].contains("LABEL ")
            && body[line_start..at].contains('"')
            && body[at..line_end].trim_end().ends_with("\" ]]");
        if !is_in_label {
            return at;
        }
        from = line_end;
    }
    body.len()
}

/// The words of `line` before a fence opens on it.
pub(super) fn before_fence<'a>(line: Line<'a>) -> &'a str {
    let at = FENCES.into_iter().find_map(|(open, _)| find(line.raw.as_bytes(), open));
    line.raw[..at.unwrap_or(line.raw.len())].trim_matches(is_blank)
}

/// Where `marker`, which starts with punctuation, is in `text`, in any letter case.
fn find(text: &[u8], marker: &str) -> Option<usize> {
    let is_here = |&at: &usize| {
        text[at..].get(..marker.len()).is_some_and(|found| found.eq_ignore_ascii_case(marker.as_bytes()))
    };
    memchr::memchr_iter(marker.as_bytes()[0], text).find(is_here)
}
