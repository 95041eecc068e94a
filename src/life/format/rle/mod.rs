//! Run-length encoding, with Golly's extensions for states, position and generation.

mod data;
mod header;
mod long;
mod write;

pub(super) use header::find as find_header;
pub(super) use long::read as read_long;
pub(super) use write::{write, write_body};

use super::builder::PatternBuilder;
use super::detect;
use super::library::RuleLibrary;
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size};
use crate::lines::{Line, Lines, is_blank};
use crate::pattern::Pattern;
use crate::text::{excerpt, strip_prefix_ignore_case};
use crate::topology::Topology;

/// Whether the first of `lines` is RLE data, and not a picture, a list of numbers or a word.
pub(super) fn starts_without_header(lines: Lines) -> bool {
    let mut seen = String::new();
    for line in lines.non_empty().take(3) {
        let data = line.text().split_inclusive('!').next().unwrap_or_default();
        seen.extend(data.chars().take(200).filter(|&c| !is_blank(c)));
        let is_plain = seen.chars().all(|c| "bo$!".contains(c.to_ascii_lowercase()) || c.is_ascii_digit());
        let is_lettered = seen
            .chars()
            .all(|c| matches!(c, '.' | 'A'..='X' | 'p'..='y' | 'b' | 'o' | '$' | '!' | '0'..='9'));
        let has_cells = seen.contains(|c: char| c.is_ascii_alphabetic());
        let has_count = seen.contains(|c| ('1'..='9').contains(&c));
        if has_cells
            && (is_lettered && seen.contains('$')
                || is_plain && (has_count || seen.ends_with('!') && seen != "Bob!"))
        {
            return true;
        }
        // Only a line of nothing but `b` and `o` leaves it open.
        if !is_plain || !seen.contains('b') {
            return false;
        }
    }
    false
}

/// Reads a pattern after its `comments`. `body` starts with the header, or with the data if there is none.
pub(super) fn read(comments: Lines, mut body: Lines, library: &RuleLibrary) -> Result<Pattern> {
    let mut builder = PatternBuilder::new(library);
    let mut position = None;
    let mut is_leading = true;
    for line in comments.non_empty() {
        // As in Golly, a position counts only at the very top.
        if is_leading && let Some(fields) = strip_prefix_ignore_case(line.text(), "#CXRLE") {
            line.check(read_extension(fields, &mut builder, &mut position))?;
        } else {
            is_leading = false;
            line.check(read_comment(line.text(), &mut builder))?;
        }
    }

    let first = body.clone().next();
    let header = first.and_then(|line| Some((line, header::find(line.text())?)));
    let mut data_on_header = None;
    if let Some((line, header)) = header {
        body.next();
        let (rule, data) = header.rule_and_data();
        if let Some(rule) = rule {
            line.check(builder.set_rule(rule))?;
        }
        data_on_header = Some(Line { raw: data, ..line });
    }

    let grid = builder.grid();
    let corner = match (position, grid, header) {
        (Some(position), _, _) => position,
        (None, Some(grid), Some((_, header))) => corner_on(grid, header.size),
        _ => Point::ORIGIN,
    };
    let mut lines = data_on_header.into_iter().chain(body);
    let height = header.map_or(0, |(_, header)| header.size.height);
    let after_data = data::read(&mut lines, corner, height, &mut builder)?;
    read_trailing_text(after_data.into_iter().chain(lines), &mut builder)?;
    let mut first_cell = corner;
    let mut pattern = builder.finish_moved(|bounds| {
        first_cell = bounds.corner();
        match grid {
            Some(grid) if position.is_none() => offset_to_fit(grid, bounds),
            _ => Point::ORIGIN,
        }
    })?;
    // Here labels count from where the data starts, which may be in empty rows and columns.
    pattern.notes.move_labels(|at| at + corner - first_cell);
    Ok(pattern)
}

/// What follows the `!` is comment, up to any second pattern.
fn read_trailing_text<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    builder: &mut PatternBuilder,
) -> Result<()> {
    let texts = lines.map(|line| line.text()).filter(|text| !text.chars().all(|c| c == '!'));
    let starts_pattern = |text: &str| {
        header::find(text).is_some() || text.contains('$') && starts_without_header(Lines::new(text, 1))
    };
    let second = texts
        .clone()
        .position(|text| detect::is_title(text) || !text.starts_with('#') && starts_pattern(text));
    if second.is_some() {
        builder.skip_second_pattern();
    }
    // Tagged lines before a second pattern are about that one.
    let own = texts
        .take(second.unwrap_or(usize::MAX))
        .take_while(|text| second.is_none() || !text.starts_with('#'));
    for text in own {
        match text.strip_prefix('#') {
            Some(tagged) => builder.tagged_note(tagged)?,
            None => builder.comment(text)?,
        }
    }
    Ok(())
}

fn read_extension(fields: &str, builder: &mut PatternBuilder, position: &mut Option<Point>) -> Result<()> {
    let fields = fields.replace(", ", ",").replace(" =", "=").replace("= ", "=");
    for field in fields.split_whitespace() {
        if let Some(generation) = strip_prefix_ignore_case(field, "Gen=") {
            builder.set_generation(generation)?;
        } else if let Some(pair) = strip_prefix_ignore_case(field, "Pos=") {
            let point = super::life::coordinates(pair).filter(|point| point.is_in_range());
            let refusal =
                || Error::pattern(format!("position '{}' is not two numbers within 2^60", excerpt(pair)));
            *position = Some(point.ok_or_else(refusal)?);
        }
    }
    Ok(())
}

fn read_comment(text: &str, builder: &mut PatternBuilder) -> Result<()> {
    let Some(tagged) = text.strip_prefix('#') else {
        return builder.labelled_note(text.trim_start_matches('!'));
    };
    match tagged.split_at_checked(2) {
        Some(("r ", rule)) => builder.set_rule(rule),
        // Old programs put a corner here, which Golly ignores.
        Some(("P " | "R ", corner)) if super::life::coordinates(corner).is_some() => Ok(()),
        _ => builder.tagged_note(tagged),
    }
}

/// Where Golly starts the data on a bounded grid: centred by the header's size, if that fits.
fn corner_on(grid: Topology, size: Size) -> Point {
    let fits = size.width > 0 && size.height > 0 && grid.extent().size().holds(size);
    let middle = if fits { Point::new(size.width / 2, size.height / 2) } else { grid.file_origin() };
    Point::ORIGIN - middle
}

/// A header that is too small centres the data badly. This brings it back onto the grid, if it fits at all.
fn offset_to_fit(grid: Topology, bounds: Rect) -> Point {
    let extent = grid.extent().moved(Point::ORIGIN - grid.file_origin());
    Point::new((extent.right() - bounds.right()).min(0), (extent.bottom() - bounds.bottom()).min(0))
}
