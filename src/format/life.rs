//! Life 1.05, which is blocks of `*` and `.`, and Life 1.06, which is a list of coordinates.

use std::io::{self, Write};

use super::builder::{NotePrefixes, PatternBuilder};
use super::limits;
use super::lines::{Lines, is_blank, strip_prefix_ignore_case};
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::pattern::{ALIVE, Pattern, Strip};
use crate::text::excerpt;

const NOTES: NotePrefixes = NotePrefixes(["#D Name: ", "#D Author: ", "#D "]);

/// Two whole numbers, and nothing else.
pub(super) fn coordinates(text: &str) -> Option<Point> {
    let mut numbers =
        text.split(|c| is_blank(c) || matches!(c, ',' | ';' | '(' | ')')).filter(|word| !word.is_empty());
    let mut number = || {
        numbers
            .next()
            .map(|word| word.strip_prefix('−').map_or(word.parse(), |digits| format!("-{digits}").parse()))
    };
    match (number(), number(), number()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some(Point::new(x, y)),
        _ => None,
    }
}

/// Whether a text without a title is a list of coordinates. One of only 0 and 1 could be a picture as well,
/// but a picture two cells wide is the less likely.
pub(super) fn is_coordinate_list(lines: Lines) -> bool {
    let mut content =
        lines.non_empty().filter(|line| !line.text().starts_with(['#', '!'])).take(2).peekable();
    content.peek().is_some() && content.all(|line| coordinates(line.text()).is_some())
}

/// Whether `text` is a `#P` line with rows after it, which marks Life 1.05 without its title.
pub(super) fn opens_block(text: &str, following: Lines) -> bool {
    let is_row = |text: &str| text.chars().all(|c| c == '.' || c == '*');
    text.starts_with("#P") && following.non_empty().next().is_some_and(|line| is_row(line.text()))
}

/// Takes a `#` line other than `#P`.
fn read_tag(text: &str, builder: &mut PatternBuilder) -> Result<()> {
    match text.split_at_checked(2).map(|(tag, rest)| (tag.to_ascii_uppercase(), rest)) {
        _ if strip_prefix_ignore_case(text, "#Life").is_some() => Ok(()),
        Some((tag, "")) if tag == "#N" => builder.set_rule("B3/S23"),
        Some((tag, rule)) if tag == "#R" => builder.set_rule(rule),
        Some((tag, note)) if tag == "#D" || tag == "#C" => builder.labelled_note(note),
        _ => builder.tagged_note(&text[1..]),
    }
}

/// Words after the last cell are taken for the rest of a post, but only if no more cells follow.
fn refuse_unless_trailing(
    text: &str,
    mut following: Lines,
    is_data: fn(&str) -> bool,
    expected: &str,
) -> Result<()> {
    let is_words = text.chars().filter(|c| c.is_alphabetic()).count() * 2 > text.chars().count();
    if is_words && !following.any(|line| !line.text().is_empty() && is_data(line.text())) {
        return Ok(());
    }
    Err(Error::pattern(format!("'{}' is not {expected}", excerpt(text))))
}

pub(super) fn read_105(mut lines: Lines) -> Result<Pattern> {
    let is_row = |text: &str| text.chars().all(|c| matches!(c, '.' | '*' | 'O' | 'o'));
    let (mut builder, mut at) = (PatternBuilder::default(), Point::ORIGIN);
    while let Some(line) = lines.next() {
        let text = line.text();
        if let Some(corner) = strip_prefix_ignore_case(text, "#P") {
            let corner = if corner.is_empty() { Some(Point::ORIGIN) } else { coordinates(corner) };
            at = corner.ok_or_else(|| line.error("#P takes two whole numbers"))?;
            line.check(if at.is_in_range() { Ok(()) } else { Err(limits::too_far()) })?;
        } else if text.starts_with('#') {
            line.check(read_tag(text, &mut builder))?;
        } else if !is_row(text) {
            line.check(refuse_unless_trailing(text, lines, is_row, "a row of * and ."))?;
            break;
        } else if !text.is_empty() {
            for (x, _) in (at.x..).zip(text.bytes()).filter(|&(_, cell)| cell != b'.') {
                line.check(builder.add_word(Point::new(x, at.y), 1, ALIVE))?;
            }
            at.y += 1;
        }
    }
    builder.finish()
}

pub(super) fn read_106(mut lines: Lines) -> Result<Pattern> {
    let mut builder = PatternBuilder::default();
    while let Some(line) = lines.next() {
        let text = line.text();
        if text.starts_with(['#', '!']) {
            line.check(read_tag(text, &mut builder))?;
        } else if let Some(point) = coordinates(text) {
            line.check(builder.add_word(point, 1, ALIVE))?;
        } else if !text.is_empty() {
            let is_data = |text: &str| coordinates(text).is_some();
            line.check(refuse_unless_trailing(text, lines, is_data, "a pair of whole numbers"))?;
            break;
        }
    }
    builder.finish()
}

fn write_head(title: &str, pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{title}")?;
    NOTES.write(&pattern.notes, output)?;
    if pattern.grid.is_some() || !pattern.rule().is_life() {
        writeln!(output, "#R {}", pattern.rule_text())?;
    }
    Ok(())
}

/// A block is at most 64 columns wide, within the format's limit of 80.
pub(super) fn write_105(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    const MAX_GAP: i64 = 4;
    write_head("#Life 1.05", pattern, output)?;
    let left = pattern.bounds().unwrap_or_default().x;
    let cells = pattern.cells.moved(Point::new(-left, 0));
    let mut strips: Vec<&Strip> = cells.strips().iter().filter(|strip| strip.state == ALIVE).collect();
    strips.sort_by_key(|strip| strip.x);
    for block in strips.chunk_by(|a, b| a.x == b.x && b.y - a.y <= MAX_GAP) {
        writeln!(output, "#P {} {}", block[0].x + left, block[0].y)?;
        let mut rows = block.iter().peekable();
        for y in block[0].y..=block[block.len() - 1].y {
            let bits = rows.next_if(|strip| strip.y == y).map_or(0, |strip| strip.bits);
            let row = (0..(64 - bits.leading_zeros()).max(1))
                .map(|bit| if bits >> bit & 1 == 1 { '*' } else { '.' });
            writeln!(output, "{}", row.collect::<String>())?;
        }
    }
    Ok(())
}

pub(super) fn write_106(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    write_head("#Life 1.06", pattern, output)?;
    let mut live = pattern.cells.iter().filter(|&(_, state)| state == ALIVE);
    live.try_for_each(|(Point { x, y }, _)| writeln!(output, "{x} {y}"))
}
