//! The parts that panels share: a frame, a list and a line of input.

use std::ops::Range;

use ratatui::style::{Modifier, Style};
use ratatui::widgets::Paragraph;
use tui_input::Input;

use super::painter::{bold, fg, inset, row_of, width_of};
use super::{Painter, Target};
use crate::paint::screen::{CharPoint, CharRect, CharSize};

/// A panel of at most this size in the middle of `space`. Returns its inside.
pub(crate) fn centred_panel(
    painter: &mut Painter,
    space: CharRect,
    width: i64,
    height: i64,
    title: &str,
) -> CharRect {
    painter.panel(space.centred(CharSize::new(width.min(space.width), height.min(space.height))), title)
}

/// The rows of a list that are shown: the page that holds the selected one, which then stays put under the mouse.
pub(crate) fn page_of(selected: usize, length: usize, rows: i64) -> Range<usize> {
    let rows = rows.max(1) as usize;
    let first = selected / rows * rows;
    first..length.min(first + rows)
}

/// `row` gives each row's label and what stands at its right.
pub(crate) fn draw_list(
    painter: &mut Painter,
    area: CharRect,
    length: usize,
    selected: Option<usize>,
    row: impl Fn(usize) -> (String, String),
) {
    let palette = painter.palette;
    for (line, index) in (0..).zip(page_of(selected.unwrap_or(0), length, area.height)) {
        let place = row_of(area, line);
        let (label, aside) = row(index);
        let is_selected = selected == Some(index);
        let has_room = width_of(&label) + width_of(&aside) + 2 <= place.width;
        let rest = painter.text_right(place, if has_room { &aside } else { "" }, fg(palette.faint));
        painter.text(rest, &label, if is_selected { bold(palette.text) } else { fg(palette.text) });
        if is_selected {
            painter.highlight(inset(place, -1, -1));
        }
        painter.target(place, Target::Row(index));
    }
}

/// Writes in the lower border of a panel.
pub(crate) fn draw_footer(painter: &mut Painter, inside: CharRect, text: &str, style: Style) {
    painter.text_right(CharRect { y: inside.bottom(), height: 1, ..inside }, &format!(" {text} "), style);
}

/// Says where in a list the selection is.
pub(crate) fn draw_position(painter: &mut Painter, inside: CharRect, selected: usize, length: usize) {
    if length > 0 {
        draw_footer(painter, inside, &format!("{} of {length}", selected + 1), fg(painter.palette.faint));
    }
}

pub(crate) fn draw_input(painter: &mut Painter, area: CharRect, input: &Input, placeholder: &str) {
    let palette = painter.palette;
    let field = painter.text(area, "› ", bold(palette.accent));
    let scroll = input.visual_scroll((field.width - 1).max(1) as usize);
    if input.value().is_empty() {
        painter.text(field, placeholder, fg(palette.faint));
    } else {
        let text = Paragraph::new(input.value()).style(fg(palette.text)).scroll((0, scroll as u16));
        painter.widget(field, text);
    }
    let caret_column = input.visual_cursor().saturating_sub(scroll) as i64;
    let caret = CharRect::at(field.corner() + CharPoint::new(caret_column, 0));
    if field.encloses(caret) {
        painter.restyle(caret, Style::new().add_modifier(Modifier::REVERSED));
    }
}
