//! The pattern picker: a list on the left, and a living preview on the right.

use crossterm::event::KeyCode;

use super::Picker;
use crate::geometry::CharRect;
use crate::keymap::Key;
use crate::paint::Zoom;
use crate::widgets::{
    Painter, Target, bold, centred_panel, draw_fitted, draw_input, draw_list, draw_position, fg, inset,
    row_of, trim,
};

const LIST_WIDTH: i64 = 32;

pub(super) fn draw(painter: &mut Painter, picker: &Picker, space: CharRect) {
    let (palette, list) = (painter.palette, &picker.list);
    let inside = centred_panel(painter, space, 110, 36, "Patterns");
    let section = format!("‹ {:^12} ›", picker.section.title());
    let search = painter.text_right(row_of(inside, 0), &section, bold(palette.good));
    draw_input(painter, search, &list.query, "type to search");
    painter.target(inset(row_of(inside, 0), search.width, 0), Target::Key(Key::plain(KeyCode::Right)));
    painter
        .target(CharRect { x: search.right(), width: 2, ..search }, Target::Key(Key::plain(KeyCode::Left)));
    painter.divider(row_of(inside, 1));
    let body = trim(inside, 2, 0);
    let rows = CharRect { width: LIST_WIDTH.min(body.width), ..body };
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        (list.rows[index].name(), list.rows[index].summary())
    });
    draw_position(painter, rows, list.selected, list.rows.len());

    let side = inset(body, LIST_WIDTH + 2, 0);
    let (stage, caption) = (trim(side, 0, 5), trim(side, (side.height - 5).max(0), 0));
    if let Some(preview) = picker.details.preview.as_ref().filter(|_| stage.width > 1 && stage.height > 1) {
        draw_fitted(painter, stage, &preview.world, preview.area, Zoom::DRAWING);
    }
    let rest = painter.text(
        row_of(caption, 0),
        &list.current().map(|choice| choice.name()).unwrap_or_default(),
        bold(palette.text),
    );
    painter.text_right(
        inset(rest, 1, 0),
        &list.current().map(|choice| choice.summary()).unwrap_or_default(),
        fg(palette.faint),
    );
    painter.wrapped(trim(caption, 1, 2), &picker.details.description, fg(palette.text));
    painter.wrapped(trim(caption, 3, 0), &picker.details.facts, fg(palette.faint));
}
