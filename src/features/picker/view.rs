//! The pattern picker: a list on the left, and a living preview on the right.

use crossterm::event::KeyCode;

use super::Picker;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, Target, bold, centred_panel, draw_input, draw_list, draw_position, inset, row_of, trim,
};

const MIN_LIST_WIDTH: i64 = 32;

pub(super) fn draw(painter: &mut Painter, picker: &Picker, space: CharRect) {
    let palette = painter.palette;
    let list = &picker.list;
    let inside = centred_panel(painter, space, 140, 36, "Patterns");
    let section = format!("‹ {:^12} ›", picker.section.title());
    let search = painter.text_right(row_of(inside, 0), &section, bold(palette.good));
    draw_input(painter, search, &list.query, "type to search");
    painter.target(inset(row_of(inside, 0), search.width, 0), Target::Key(KeyCode::Right.into()));
    painter.target(CharRect { x: search.right(), width: 2, ..search }, Target::Key(KeyCode::Left.into()));
    painter.divider(row_of(inside, 1));
    let body = trim(inside, 2, 0);
    let rows = CharRect { width: MIN_LIST_WIDTH.max(body.width * 2 / 5).min(body.width), ..body };
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        (list.rows[index].label(picker.shows_tree()), list.rows[index].summary())
    });
    draw_position(painter, rows, list.selected, list.rows.len());

    let (name, summary) = list.current().map(|choice| (choice.name(), choice.summary())).unwrap_or_default();
    picker.details.draw(painter, inset(body, rows.width + 2, 0), &name, &summary);
}
