//! Life 1.05, which is blocks of `*` and `.`, Life 1.06, which is a list of coordinates, and Xlife, which has both.

use std::io::{self, Write};

use super::builder::{NotePrefixes, PatternBuilder};
use super::library::RuleLibrary;
use super::{detect, limits};
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::lines::{Line, Lines, is_blank};
use crate::pattern::{ALIVE, Cells, Pattern, Strip, Unread};
use crate::rule::Rule;
use crate::sort::sort_by_key;
use crate::text::{excerpt, strip_prefix_ignore_case};
use crate::topology::Topology;

const NOTES: NotePrefixes = NotePrefixes { name: "#D Name: ", author: "#D Author: ", comment: "#D " };
/// What a message calls a line of a list.
const A_PAIR: &str = "a pair of whole numbers";
/// What a message calls a line of a block.
const A_ROW: &str = "a row of * and .";

/// Reads a text that has two whole numbers and nothing else.
pub(super) fn coordinates(text: &str) -> Option<Point> {
    let is_separator = |c| is_blank(c) || matches!(c, ',' | ';' | '(' | ')');
    let mut words = text.split(is_separator).filter(|word| !word.is_empty());
    let x = whole_number(words.next()?)?;
    let y = whole_number(words.next()?)?;
    words.next().is_none().then_some(Point::new(x, y))
}

/// Reads a number, which may have the minus sign of a word processor.
fn whole_number(word: &str) -> Option<i64> {
    match word.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse().ok(),
        None => word.parse().ok(),
    }
}

/// Whether a text without a title is a list of coordinates. One of only 0 and 1 could be a picture as well,
/// but a picture two cells wide is the less likely.
pub(super) fn is_coordinate_list(lines: Lines) -> bool {
    let mut content =
        lines.non_empty().filter(|line| !line.text().starts_with(['#', '!'])).take(2).peekable();
    content.peek().is_some() && content.all(|line| coordinates(line.text()).is_some())
}

/// What follows a tag such as `#P`, if `text` starts with it as a word of its own.
fn arguments<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    text.strip_prefix(tag).filter(|rest| rest.is_empty() || rest.starts_with(is_blank)).map(str::trim)
}

/// What follows the `#R` or `#A` that opens a list of coordinates: its offset, or nothing.
fn list_arguments(text: &str) -> Option<&str> {
    let rest = arguments(text, "#R").or(arguments(text, "#A"))?;
    (rest.is_empty() || coordinates(rest).is_some()).then_some(rest)
}

/// The place that the `numbers` after a `tag` give, or the origin if there are none.
fn read_place(numbers: &str, tag: &str) -> Result<Point> {
    if numbers.is_empty() {
        return Ok(Point::ORIGIN);
    }
    match coordinates(numbers) {
        Some(point) if point.is_in_range() => Ok(point),
        Some(_) => Err(limits::too_far()),
        None => Err(Error::pattern(format!("{tag} takes two whole numbers"))),
    }
}

/// Whether `text` opens a section of cells, which marks Life 1.05 or Xlife without a title.
pub(super) fn opens_section(text: &str, following: Lines) -> bool {
    let next = following.non_empty().next().map_or("", |line| line.text());
    let opens_block =
        text.starts_with("#P") && !next.is_empty() && next.chars().all(|c| c == '.' || c == '*');
    let opens_list = list_arguments(text).is_some() && coordinates(next).is_some();
    opens_block || opens_list
}

/// Whether `text` is Xlife's `#I`: a name, and up to five numbers that place it.
pub(super) fn is_include(text: &str) -> bool {
    let is_placed = |rest: &str| rest.split_whitespace().skip(1).all(|number| number.parse::<i64>().is_ok());
    arguments(text, "#I").is_some_and(|rest| !rest.is_empty() && is_placed(rest))
}

pub(super) fn include_error(line: Line) -> Error {
    line.error("this Xlife file includes another pattern with #I, and includes are not supported")
}

/// Takes a `#` line other than `#P`.
fn read_tag(text: &str, builder: &mut PatternBuilder) -> Result<()> {
    if strip_prefix_ignore_case(text, "#Life").is_some() {
        return Ok(());
    }
    match text.split_at_checked(2).map(|(tag, rest)| (tag.to_ascii_uppercase(), rest)) {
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
    is_data: impl Fn(&str) -> bool,
    expected: &str,
) -> Result<()> {
    let is_words = text.chars().filter(|c| c.is_alphabetic()).count() * 2 > text.chars().count();
    if is_words && !following.any(|line| !line.text().is_empty() && is_data(line.text())) {
        return Ok(());
    }
    Err(Error::pattern(format!("'{}' is not {expected}", excerpt(text))))
}

/// Reads all three formats, because real files mix pictures and lists whatever their title says.
pub(super) fn read(mut lines: Lines, library: &RuleLibrary) -> Result<Pattern> {
    let is_row = |text: &str| text.chars().all(|c| matches!(c, '.' | '*' | 'O' | 'o'));
    let mut builder = PatternBuilder::new(library);
    let mut expected = A_PAIR;
    // Where the next row of a picture goes.
    let mut row_start = Point::ORIGIN;
    // What is added to each pair in a list.
    let mut list_offset = Point::ORIGIN;
    let mut has_blocks = false;
    let mut has_cells = false;
    while let Some(line) = lines.next() {
        let text = line.text();
        if let Some(point) = coordinates(text) {
            line.check(builder.add_word(place_in_list(point, list_offset), 1, ALIVE))?;
            has_cells = true;
        } else if has_cells && !is_row(text) && detect::starts_pattern(text) {
            builder.skip_second_pattern();
            break;
        } else if let Some(corner) = strip_prefix_ignore_case(text, "#P") {
            row_start = line.check(read_place(corner, "#P"))?;
            list_offset = Point::ORIGIN;
            expected = A_ROW;
        } else if let Some(offset) = list_arguments(text) {
            list_offset = line.check(read_place(offset, "#R"))?;
            expected = A_PAIR;
        } else if is_include(text) {
            return Err(include_error(line));
        } else if arguments(text, "#B").is_some() {
            // A named block is a spare part, which is in the pattern only where it is included.
            lines
                .find(|line| arguments(line.text(), "#E").is_some())
                .ok_or_else(|| line.error("the block that #B opens has no #E"))?;
            has_blocks = true;
        } else if text.starts_with(['#', '!']) {
            line.check(read_tag(text, &mut builder))?;
        } else if !is_row(text) {
            let is_data = |text: &str| is_row(text) || coordinates(text).is_some();
            line.check(refuse_unless_trailing(text, lines, is_data, expected))?;
            builder.unread = Unread::Prose;
            break;
        } else if !text.is_empty() {
            for (x, _) in (row_start.x..).zip(text.bytes()).filter(|&(_, cell)| cell != b'.') {
                line.check(builder.add_word(Point::new(x, row_start.y), 1, ALIVE))?;
            }
            row_start.y += 1;
            expected = A_ROW;
            has_cells = true;
        }
    }

    let pattern = builder.finish()?;
    if has_blocks && pattern.cells.is_empty() {
        return Err(Error::pattern("this Xlife file has only named blocks (#B to #E), and no pattern"));
    }
    Ok(pattern)
}

/// Adds the offset of a list to one of its points. A sum that overflows is out of range all the same.
fn place_in_list(point: Point, offset: Point) -> Point {
    Point::new(point.x.saturating_add(offset.x), point.y.saturating_add(offset.y))
}

fn write_head(title: &str, pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "{title}")?;
    NOTES.write(&pattern.notes, output)?;
    // A rule file could not come along.
    let rule = if pattern.rule().file().is_some() { Rule::default() } else { pattern.rule().without_marks() };
    if pattern.grid.is_some() || !rule.is_life() {
        writeln!(output, "#R {rule}{}", pattern.grid.unwrap_or(Topology::OPEN))?;
    }
    Ok(())
}

/// Writes Life 1.05. A block is at most 64 columns wide, within the format's limit of 80.
pub(super) fn write_105(pattern: &Pattern, cells: &Cells, output: &mut impl Write) -> io::Result<()> {
    const MAX_GAP: i64 = 4;
    write_head("#Life 1.05", pattern, output)?;
    let left = pattern.bounds().unwrap_or_default().x;
    let cells = cells.moved(Point::new(-left, 0));
    let mut strips: Vec<&Strip> = cells.strips().iter().filter(|strip| strip.state == ALIVE).collect();
    sort_by_key(&mut strips, |strip| strip.x);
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

pub(super) fn write_106(pattern: &Pattern, cells: &Cells, output: &mut impl Write) -> io::Result<()> {
    write_head("#Life 1.06", pattern, output)?;
    for (Point { x, y }, state) in cells.iter() {
        if state == ALIVE {
            writeln!(output, "{x} {y}")?;
        }
    }
    Ok(())
}
