//! A text with several patterns, such as a forum post. Each has the prose that leads up to it.

use super::library::RuleLibrary;
use super::{apgcode, detect, plaintext, rle, script};
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::pattern::{Among, Pattern, Unread};
use crate::text::{counted, printable};

/// Any further patterns are not looked for.
const MAX_PATTERNS: usize = 10_000;
/// So much of the prose on each side of a pattern is kept as its comments.
const MAX_PROSE_LINES: usize = 100;
const MAX_PROSE_LINE_CHARS: usize = 2000;
/// What a copy of a forum's page has above each block of code.
const BLOCK_HEADING: &str = "Code: Select all";

/// One pattern of the text.
struct Part<'a> {
    introduction: Vec<&'a str>,
    body: Lines<'a>,
    afterword: Vec<&'a str>,
}

impl<'a> Part<'a> {
    fn new(body: Lines<'a>) -> Self {
        Self { introduction: Vec::new(), body, afterword: Vec::new() }
    }

    fn read(&self, library: &RuleLibrary) -> Result<Pattern> {
        let mut pattern = detect::read_lines(self.body.clone(), 0, library)?;
        let as_comments = |prose: &[&str]| -> Vec<String> {
            let lines =
                prose.iter().filter(|line| !line.is_empty() && !line.eq_ignore_ascii_case(BLOCK_HEADING));
            lines
                .map(|line| printable(&line.chars().take(MAX_PROSE_LINE_CHARS).collect::<String>()))
                .collect()
        };
        let last_of_introduction =
            &self.introduction[self.introduction.len().saturating_sub(MAX_PROSE_LINES)..];
        let first_of_afterword = &self.afterword[..self.afterword.len().min(MAX_PROSE_LINES)];
        pattern.notes.comments.splice(0..0, as_comments(last_of_introduction));
        pattern.notes.comments.extend(as_comments(first_of_afterword));
        Ok(pattern)
    }
}

/// Reads the pattern with this `number`, or else the first.
pub(super) fn read(text: &str, number: Option<usize>, library: &RuleLibrary) -> Result<Pattern> {
    let first = detect::read(text, library);
    let is_first = number.is_none_or(|number| number == 1);
    let has_unread = first.as_ref().is_ok_and(|pattern| pattern.unread != Unread::Nothing);
    if is_first && !has_unread {
        return first;
    }

    let all = Lines::new(text, 1);
    let mut parts = split(all.clone(), true, library);
    if parts.is_empty() {
        parts = codes_in(all.clone());
    }
    if parts.is_empty() {
        parts = pictures_in(all);
    }
    if parts.len() < 2 {
        let first = first?;
        check_number(number, 1)?;
        return Ok(first);
    }
    check_number(number, parts.len())?;
    let pattern = parts[number.unwrap_or(1) - 1].read(library)?;
    Ok(one_of(pattern, number, parts.len()))
}

pub(super) fn check_number(number: Option<usize>, count: usize) -> Result<()> {
    match number {
        Some(0) => Err(Error::pattern("patterns are counted from 1")),
        Some(number) if number > count => Err(Error::pattern(format!(
            "there is no pattern {number}, as it holds {}",
            counted(count as u64, "pattern")
        ))),
        _ => Ok(()),
    }
}

/// Notes that `pattern` is one of `count`, with a warning unless it was asked for by its `number`.
pub(super) fn one_of(mut pattern: Pattern, number: Option<usize>, count: usize) -> Pattern {
    let among = Among { number: number.unwrap_or(1), count };
    if number.is_none() {
        pattern.warnings.push(among.warning());
    }
    Pattern { among: Some(among), unread: Unread::Patterns, ..pattern }
}

fn split<'a>(mut lines: Lines<'a>, has_fences: bool, library: &RuleLibrary) -> Vec<Part<'a>> {
    let mut parts: Vec<Part> = Vec::new();
    let mut prose = Vec::new();
    // A pattern starts at the comments that lead up to it.
    let mut comments = lines.clone();
    while parts.len() < MAX_PATTERNS {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        let text = line.text();
        let mut found = Vec::new();
        if detect::is_title(text) {
            lines = end_of_titled(lines);
            found.push(Part::new(here.until(&lines)));
        } else if text.is_empty() || text.starts_with(['#', '!']) {
            continue;
        } else if has_fences && let Some(block) = detect::fenced_block(line, &here) {
            lines = here.after(&block);
            found = parts_of_block(block, library);
            prose.extend(untagged(comments.until(&here)));
            prose.push(if found.is_empty() { text } else { detect::before_fence(line) });
        } else if rle::find_header(text).is_some() || rle::starts_without_header(here.clone()) {
            lines = end_of_rle(here);
            found.push(Part::new(comments.until(&lines)));
        } else {
            prose.extend(untagged(comments.until(&lines)));
        }
        if let Some(part) = found.first_mut() {
            part.introduction.splice(0..0, std::mem::take(&mut prose));
        }
        parts.append(&mut found);
        comments = lines.clone();
    }
    if let Some(last) = parts.last_mut()
        && lines.rest().is_empty()
    {
        last.afterword.extend(prose.into_iter().chain(untagged(comments)));
    }
    parts
}

fn parts_of_block<'a>(block: Lines<'a>, library: &RuleLibrary) -> Vec<Part<'a>> {
    if block.clone().take(1000).any(|line| script::is_code(line.text())) {
        return Vec::new();
    }
    let parts = split(block.clone(), false, library);
    let whole = Part::new(block);
    match parts.len() {
        0 if whole.read(library).is_ok_and(|pattern| !pattern.cells.is_empty()) => vec![whole],
        1 => vec![whole],
        _ => parts,
    }
}

/// Each different apgcode.
fn codes_in(lines: Lines) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for line in lines.filter(|line| !line.text().starts_with(['#', '!'])).take(MAX_PATTERNS) {
        let mut rest = line.text();
        while let Some((code, after)) = apgcode::find(rest)
            && parts.len() < MAX_PATTERNS
        {
            if parts.iter().all(|part| part.body.rest() != code) {
                parts.push(Part::new(Lines::new(code, line.number)));
            }
            rest = after;
        }
    }
    parts
}

fn pictures_in(mut lines: Lines) -> Vec<Part> {
    let mut parts = Vec::new();
    while parts.len() < MAX_PATTERNS
        && let Some(picture) = plaintext::first_of_several(&lines)
    {
        lines = lines.after_start(&picture);
        parts.push(Part::new(picture));
    }
    parts.push(Part::new(lines));
    parts
}

/// The words of comments and prose.
fn untagged(lines: Lines<'_>) -> impl Iterator<Item = &str> {
    lines.non_empty().map(|line| line.text().strip_prefix("#C").unwrap_or(line.text()).trim_start())
}

/// A format with a title has no mark at its end, so it goes on until the next pattern starts.
fn end_of_titled(mut lines: Lines) -> Lines {
    let mut after_cells = None;
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { return here };
        let text = line.text();
        let opens_block = !text.starts_with(['#', '!']) && detect::fenced_block(line, &here).is_some();
        if detect::starts_pattern(text) || opens_block {
            return after_cells.unwrap_or(here);
        }
        if !text.is_empty() && (!text.starts_with(['#', '!']) || text.starts_with("#L ")) {
            after_cells = Some(lines.clone());
        }
    }
}

/// RLE ends at its `!`. The rest of that line goes with it, and so do the comments right below.
fn end_of_rle(start: Lines) -> Lines {
    let mut lines = start.clone();
    let mut is_first = true;
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { return here };
        let text = line.text();
        if !std::mem::take(&mut is_first) && detect::starts_pattern(text) {
            return here;
        }
        if !text.starts_with('#')
            && let Some((_, after)) = text.split_once('!')
        {
            let is_another = after.contains('$') && rle::starts_without_header(Lines::new(after, 1));
            return if is_another { start.skip_to(line, after) } else { end_of_comments(lines) };
        }
    }
}

/// Comments that run straight into the next pattern are about that one, apart from a LifeViewer script at their start.
fn end_of_comments(mut lines: Lines) -> Lines {
    let mut after_script = lines.clone();
    let mut is_script = true;
    loop {
        let here = lines.clone();
        let text = lines.next().map_or("", |line| line.text());
        let is_comment = text.starts_with("[[") || (text.starts_with("#C") && !text.starts_with("#CXRLE"));
        if !is_comment {
            return if text.starts_with('#') || detect::starts_pattern(text) { after_script } else { here };
        }
        is_script &= text.contains("[[") || text.contains("]]");
        if is_script {
            after_script = lines.clone();
        }
    }
}
