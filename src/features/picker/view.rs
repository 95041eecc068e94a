//! The pattern picker: a list on the left, and a living preview on the right.

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::Picker;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, Target, bold, centred_panel, columns, divider, draw_input, draw_list, draw_position,
};

const MIN_LIST_WIDTH: u16 = 32;

pub(super) fn draw(painter: &mut Painter, picker: &Picker, space: CharRect) {
    let list = &picker.list;
    let inside = centred_panel(painter, space, 140, 36, "Patterns");
    let [header, line, body] = Layout::vertical([Length(1), Max(1), Fill(1)]).areas(inside);
    let list_width = MIN_LIST_WIDTH.max(body.width * 2 / 5);
    let [rows, _, details] = Layout::horizontal([Length(list_width), Max(2), Fill(1)]).areas(body);

    draw_header(painter, picker, header);
    painter.render(divider(painter.palette), line);
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        (list.rows[index].label(picker.shows_tree()), list.rows[index].summary())
    });
    draw_position(painter, rows, list.selected, list.rows.len());

    let (name, summary) = list.current().map(|choice| (choice.name(), choice.summary())).unwrap_or_default();
    picker.details.draw(painter, details, &name, &summary);
}

/// The search field, and the section between two arrows.
fn draw_header(painter: &mut Painter, picker: &Picker, area: Rect) {
    let section = Span::styled(format!("‹ {:^12} ›", picker.section.title()), bold(painter.palette.good));
    let [search, switch] = Layout::horizontal([Fill(1), Length(columns(&section))]).areas(area);
    draw_input(painter, search, &picker.list.query, "type to search");
    painter.line(section, switch);
    painter.target(switch, Target::Key(KeyCode::Right.into()));
    painter.target(Rect { width: 2, ..switch }, Target::Key(KeyCode::Left.into()));
}
