//! Text that is placed by arithmetic on a `CharRect`. Prefer ratatui's `Layout` and [`Painter::line`].

use std::borrow::Cow;

use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Painter, draw_card};
use crate::paint::screen::CharRect;

pub(crate) fn width_of(text: &str) -> i64 {
    text.width() as i64
}

pub(crate) fn wrap(text: &str, width: i64) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, width.max(1) as usize)
}

/// Row number `row` of `area`; nothing if there is no such row.
pub(crate) fn row_of(area: CharRect, row: i64) -> CharRect {
    let height = if (0..area.height).contains(&row) { 1 } else { 0 };
    CharRect { y: area.y + row, height, ..area }
}

/// `area` without so many columns on the left and the right.
pub(crate) fn inset(area: CharRect, left: i64, right: i64) -> CharRect {
    CharRect { x: area.x + left, width: (area.width - left - right).max(0), ..area }
}

/// `area` without so many rows at the top and the bottom.
pub(crate) fn trim(area: CharRect, top: i64, bottom: i64) -> CharRect {
    CharRect { y: area.y + top, height: (area.height - top - bottom).max(0), ..area }
}

impl Painter<'_> {
    /// One line of text, with an ellipsis if it is cut off. Returns the part of `area` to its right.
    pub fn text(&mut self, area: CharRect, text: &str, style: Style) -> CharRect {
        if area.y >= 0 {
            self.line(Span::styled(text, style), area.into());
        }
        inset(area, width_of(text).min(area.width), 0)
    }

    pub fn wrapped(&mut self, area: CharRect, text: &str, style: Style) {
        for (row, line) in (0..area.height).zip(wrap(text, area.width)) {
            self.text(row_of(area, row), &line, style);
        }
    }

    pub fn card(&mut self, area: CharRect, title: &str) -> CharRect {
        draw_card(self, area.into(), title).into()
    }
}
