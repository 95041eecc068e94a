//! Pictures made of characters: `.cells` files, and whatever people type.

use std::io::Write;

use super::builder::{NotePrefixes, PatternBuilder};
use super::library::RuleLibrary;
use super::limits::MAX_BYTES;
use super::size_lines::{self, SizeLine};
use super::{fields, rule_comment};
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::lines::{Line, Lines, is_blank};
use crate::pattern::{ALIVE, Cells, Pattern, Unread, set_bits};
use crate::text::{excerpt, strip_prefix_ignore_case};

/// How a picture is drawn is judged from so many of its first lines.
const SAMPLE_LINES: usize = 2000;
/// A line is judged from so many of its first characters.
const SAMPLE_CHARACTERS: usize = 2000;
const NOTES: NotePrefixes = NotePrefixes { name: "!Name: ", author: "!Author: ", comment: "!" };

fn is_live_char(c: char) -> bool {
    matches!(c, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '0' | '1' | '█' | '■' | '●')
}

fn is_dead_char(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '□' | '○' | '░')
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | ';' | '\t')
}

/// Whether `c` may be in a row. A `/` starts a new row, so that a picture can be typed on one line.
fn is_picture_char(c: char) -> bool {
    is_live_char(c) || is_dead_char(c) || is_separator(c) || is_blank(c) || c == '/' || c == '…'
}

#[derive(PartialEq)]
enum Kind {
    Blank,
    Comment,
    Row,
    Prose,
}

fn kind_of(line: &Line) -> Kind {
    let sample = || line.text().chars().take(SAMPLE_CHARACTERS).filter(|&c| !is_blank(c));
    let unknown_chars = sample().filter(|&c| !is_picture_char(c)).count();
    match line.text().chars().next() {
        None => Kind::Blank,
        Some('!') => Kind::Comment,
        Some('#') if unknown_chars > 0 => Kind::Comment,
        // A row with a typing error is still a row, so that the error is reported.
        _ if 2 * unknown_chars < sample().count() || unknown_chars == 0 => Kind::Row,
        _ if fields::row(line.text()).is_some_and(|cells| cells.len() > 1) => Kind::Row,
        _ => Kind::Prose,
    }
}

/// What the characters of one picture mean.
struct Style {
    /// In a picture with ones, zeros are dead; without, they were typed for `O`.
    is_binary: bool,
    /// `#` draws cells, and does not start comments.
    draws_with_hash: bool,
    /// Blanks at the start of a row are indentation, not dead cells.
    is_indented: bool,
    /// Cells have a space, comma or tab between them.
    is_spaced: bool,
    /// Each row is a list of values, which may be quoted, empty or longer than a character.
    has_fields: bool,
    has_dead_chars: bool,
}

impl Style {
    fn of<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Self {
        let has_title = lines
            .clone()
            .find(|line| !line.text().is_empty())
            .is_some_and(|line| line.text().starts_with('!'));
        let rows: Vec<_> = lines.take(SAMPLE_LINES).filter(|line| kind_of(line) == Kind::Row).collect();
        let characters = |row: &Line<'_>| row.text().chars().take(SAMPLE_CHARACTERS).collect::<Vec<_>>();
        let uses = |test: &dyn Fn(char) -> bool| rows.iter().any(|row| characters(row).into_iter().any(test));
        let has_other_live_chars = uses(&|c| is_live_char(c) && !matches!(c, '0' | '1' | '#'));
        let is_binary = uses(&|c| c == '1') && !has_other_live_chars;
        let has_dead_chars = uses(&|c| is_dead_char(c) || is_binary && c == '0');
        let alternates =
            |row| characters(row).iter().enumerate().all(|(index, &c)| is_separator(c) == (index % 2 == 1));
        let is_even = rows.windows(2).all(|pair| pair[0].text().len() == pair[1].text().len());
        // Without zeros or commas, the spaces between ones are dead cells.
        let has_fields = rows.iter().all(|row| fields::row(row.raw).is_some())
            && uses(&|c| matches!(c, '1' | 't' | 'T'))
            && uses(&|c| matches!(c, '0' | 'f' | 'F' | ',' | ';'));
        Self {
            is_binary,
            has_fields,
            draws_with_hash: !uses(&|c| is_live_char(c) && c != '#'),
            is_indented: has_dead_chars && (has_title || is_even),
            is_spaced: has_dead_chars && rows.iter().all(alternates),
            has_dead_chars: has_dead_chars || has_fields,
        }
    }
}

/// The lines above a picture that give its size, and perhaps its corner.
pub(super) fn size_lines(lines: Lines) -> Vec<SizeLine> {
    let is_content = |line: &Line| match kind_of(line) {
        Kind::Blank | Kind::Comment => false,
        // It may be a comment too, and tells nothing about digits.
        Kind::Row if line.text() == "#" => false,
        Kind::Row | Kind::Prose => true,
    };
    let content: Vec<_> = lines.take(SAMPLE_LINES).filter(is_content).collect();
    size_lines::find(&content, |line| kind_of(line) == Kind::Row)
}

/// The label of a comment that a pattern has only one of.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Name,
    Author,
    Rule,
}

fn label_of(text: &str) -> Option<Label> {
    let comment = text.strip_prefix(['!', '#'])?.trim_start();
    if text.starts_with("#N ") || strip_prefix_ignore_case(comment, "Name:").is_some() {
        Some(Label::Name)
    } else if strip_prefix_ignore_case(comment, "Author:").is_some() {
        Some(Label::Author)
    } else if rule_comment::rule_in(comment).is_some() {
        Some(Label::Rule)
    } else {
        None
    }
}

/// The lines of the first picture, if a second one follows it.
///
/// Comments may stand between the rows of one picture. They start another if they repeat a label of the first, or give
/// a name after a blank line.
pub(super) fn first_of_several<'a>(all: &Lines<'a>) -> Option<Lines<'a>> {
    let size_lines = size_lines(all.clone());
    let is_size = |line: &Line| size_lines.iter().any(|size| size.number == line.number);
    let is_row = |line: &Line| kind_of(line) == Kind::Row && line.text() != "#" && !is_size(line);
    let mut lines = all.clone();
    let mut labels = Vec::new();
    loop {
        let line = lines.next()?;
        if is_row(&line) {
            break;
        }
        if let Some(label) = label_of(line.text())
            && !labels.contains(&label)
        {
            labels.push(label);
        }
    }

    let mut after_last_row = lines.clone();
    let mut has_gap = false;
    loop {
        let line = lines.next()?;
        let text = line.text();
        if text.is_empty() {
            has_gap = true;
        } else if let Some(label) = label_of(text) {
            if labels.contains(&label) || label == Label::Name && has_gap {
                return lines.any(|line| is_row(&line)).then(|| all.until(&after_last_row));
            }
        } else if !text.starts_with(['!', '#']) || is_row(&line) {
            after_last_row = lines.clone();
            has_gap = false;
        }
    }
}

/// Whether a line without any known cell is still a row, in letters or digits of its own.
fn is_like_the_row_above(line: &Line, row: &Line) -> bool {
    line.number == row.number + 1
        && line.text().len() == row.text().len()
        && !line.text().contains(char::is_lowercase)
}

pub(super) fn read(lines: Lines, library: &RuleLibrary) -> Result<Pattern> {
    let size_lines = size_lines(lines.clone());
    let is_size = |line: &Line| size_lines.iter().any(|size| size.number == line.number);

    let mut builder = PatternBuilder::new(library);
    for size in size_lines.iter().filter(|size| size.is_guess) {
        builder.warn(&format!("line {} was taken for a size, and not for a row of cells", size.number));
    }
    let first = first_of_several(&lines);
    if first.is_some() {
        builder.skip_second_pattern();
    }
    let lines = first.unwrap_or(lines).filter(|line| !is_size(line));
    let style = Style::of(lines.clone());

    let mut y = 0;
    let mut rows = 0;
    let mut last_row: Option<Line> = None;
    // The last line of other text before the picture, or else the first one after it.
    let mut prose: Option<Line> = None;
    let mut has_ended = false;
    for line in lines {
        let is_row = last_row.is_some_and(|row| is_like_the_row_above(&line, &row));
        match kind_of(&line) {
            Kind::Blank if rows > 0 => y += 1,
            Kind::Blank => {}
            Kind::Prose if rows == 0 && line.number > SAMPLE_LINES => break,
            Kind::Prose if !is_row => {
                if prose.is_none() || rows > 0 && !has_ended {
                    prose = Some(line);
                }
                has_ended = rows > 0;
            }
            Kind::Comment => line.check(read_comment(line.text(), &mut builder))?,
            Kind::Row if line.text().starts_with('#') && !style.draws_with_hash => {
                line.check(read_comment(line.text(), &mut builder))?
            }
            Kind::Row | Kind::Prose => {
                if has_ended && let Some(prose) = prose {
                    return Err(not_a_pattern(prose));
                }
                let is_trimmed = (style.is_indented || style.is_spaced) && !style.has_fields;
                let text = if is_trimmed { line.text() } else { line.raw };
                for row in text.split('/') {
                    line.check(read_row(row, y, &style, &mut builder))?;
                    y += 1;
                    rows += 1;
                }
                last_row = Some(line);
            }
        }
    }

    match prose {
        Some(prose) if rows < 2 || !style.has_dead_chars => return Err(not_a_pattern(prose)),
        Some(prose) => {
            builder.unread = builder.unread.max(Unread::Prose);
            builder.warn(&format!("line {} is not part of the picture, and was passed over", prose.number))
        }
        None if rows == 0 => return Err(Error::pattern("there are only comments, and no cells")),
        None => {}
    }
    if builder.grid().is_none() {
        return builder.finish();
    }
    // A picture has no position, so on a grid it goes to the middle.
    builder.finish_moved(|cells| Point::new(-cells.width / 2, -cells.height / 2) - cells.corner())
}

fn not_a_pattern(line: Line) -> Error {
    line.error(format!("'{}' is not part of a pattern in any known format", excerpt(line.text())))
}

fn read_comment(text: &str, builder: &mut PatternBuilder) -> Result<()> {
    let (mark, comment) = text.split_at(1);
    if !builder.has_rule()
        && let Some(rule) = rule_comment::rule_in(comment)
        && let Err(error) = builder.set_rule(rule)
    {
        // Any text may be saved as a comment, so the file has to open all the same.
        builder.warn(&format!("the Rule: comment is passed over ({error})"));
    }
    if mark == "#" { builder.tagged_note(comment) } else { builder.labelled_note(comment) }
}

fn read_row(row: &str, y: i64, style: &Style, builder: &mut PatternBuilder) -> Result<()> {
    if style.has_fields {
        let cells =
            fields::row(row).ok_or_else(|| Error::pattern("a value in this row is neither 1 nor 0"))?;
        for (x, is_alive) in (0..).zip(cells) {
            builder.add_word(Point::new(x, y), is_alive.into(), ALIVE)?;
        }
        return Ok(());
    }
    let mut x = 0;
    for c in row.trim_end_matches(is_blank).chars().filter(|&c| !(style.is_spaced && is_separator(c))) {
        if !is_picture_char(c) || c == '\t' && x > 0 || c == '1' && !style.is_binary {
            return Err(Error::pattern(format!(
                "'{}' is neither a live cell (O) nor a dead one (.)",
                c.escape_debug()
            )));
        }
        if is_live_char(c) && !(style.is_binary && c == '0') {
            builder.add_word(Point::new(x, y), 1, ALIVE)?;
        }
        // Word processors turn three dots into one character.
        x += if c == '…' { 3 } else { 1 };
    }
    Ok(())
}

pub(super) fn write(pattern: &Pattern, cells: &Cells, output: &mut impl Write) -> Result<()> {
    /// Larger pictures leave out the dots at the end of each row.
    const MAX_PADDED_AREA: i64 = 1 << 24;
    let bounds = pattern.bounds().unwrap_or_default();
    let rows = || cells.strips().chunk_by(|a, b| a.y == b.y);
    let length =
        rows().fold(bounds.height, |length, row| length.saturating_add(row[row.len() - 1].x - bounds.x + 64));
    if length > 2 * MAX_BYTES as i64 {
        return Err(Error::pattern(format!("a {} pattern is too large for plaintext", bounds.size())));
    }
    if let Some(rule) = rule_comment::correction(pattern) {
        writeln!(output, "!Rule: {rule}")?;
    }
    NOTES.write(&pattern.notes, output)?;
    let min_width = if bounds.size().area() <= MAX_PADDED_AREA { bounds.width.max(1) } else { 1 };
    let mut rows = rows().peekable();
    let mut text = Vec::new();
    for y in bounds.y..bounds.y + bounds.height.max(1) {
        let row = rows.next_if(|row| row[0].y == y).unwrap_or_default();
        for strip in row.iter().filter(|strip| strip.state == ALIVE) {
            for column in set_bits(strip.bits).map(|bit| strip.x + bit as i64 - bounds.x) {
                text.resize(column as usize, b'.');
                text.push(b'O');
            }
        }
        text.resize(text.len().max(min_width as usize), b'.');
        text.push(b'\n');
        output.write_all(&text)?;
        text.clear();
    }
    Ok(())
}
