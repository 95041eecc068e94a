//! Fits ratatui's text to a width.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

/// The width of a string, a `Span` or a `Line`, as a length for a layout.
pub(crate) fn columns(text: &(impl UnicodeWidthStr + ?Sized)) -> u16 {
    text.width().try_into().unwrap_or(u16::MAX)
}

/// Cuts a line that is wider than `width`, and ends it with an ellipsis. ratatui would cut it without a sign.
pub(crate) fn ellipsized<'a>(line: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let mut line = line.into();
    if line.width() <= usize::from(width) {
        return line;
    }
    let Some(mut room) = usize::from(width).checked_sub(1) else { return Line::default() };
    for span in std::mem::take(&mut line.spans) {
        if span.width() <= room {
            room -= span.width();
            line.push_span(span);
            continue;
        }
        let mut start = String::new();
        for grapheme in span.styled_graphemes(Style::new()) {
            if grapheme.symbol.width() > room {
                break;
            }
            room -= grapheme.symbol.width();
            start.push_str(grapheme.symbol);
        }
        line.push_span(Span::styled(start + "…", span.style));
        break;
    }
    line
}

/// A line of `width` with `aside` at its right end. The aside is cut first, or left out.
pub(crate) fn spread<'a>(line: impl Into<Line<'a>>, aside: Span<'a>, width: u16) -> Line<'a> {
    let mut line = line.into();
    let room = width.saturating_sub(columns(&line));
    let aside = ellipsized(aside, room.saturating_sub(1));
    line.push_span(" ".repeat(room.saturating_sub(columns(&aside)).into()));
    line.extend(aside);
    line
}

/// Text that wraps in whatever area it is given.
pub(crate) fn prose(text: &str, style: Style) -> Paragraph<'_> {
    Paragraph::new(Span::styled(text, style)).wrap(Wrap { trim: true })
}

/// Wraps text at once, for a view that has to count the lines. A `Paragraph` does not tell how many it has.
pub(crate) fn wrap_lines(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width.max(1)));
    lines.into_iter().map(|line| Span::styled(line.into_owned(), style).into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_line_ends_in_an_ellipsis_and_fits() {
        let cut = |width| ellipsized(vec![Span::raw("ab"), Span::raw("漢字")], width).to_string();
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(cut), ["", "…", "a…", "ab…", "ab…", "ab漢…", "ab漢字"]);
    }

    #[test]
    fn an_aside_gives_way_to_its_line() {
        let line = |width| spread("name", Span::raw("aside"), width).to_string();
        assert_eq!([4, 5, 8, 10, 12].map(line), ["name", "name ", "name as…", "name aside", "name   aside"]);
    }
}
