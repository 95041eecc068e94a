//! The panels that lie over the world, and the parts that they share.

mod census;
mod help;
mod picker;

use std::ops::Range;

use ratatui::style::{Modifier, Style};
use tui_input::Input;

use super::painter::{Painter, bold, ink, inset, row_of, trim, width_of};
use crate::app::{App, Layout, Menu, Overlay, Prompt, Question, Target};
use crate::geometry::{Point, Rect, Size};

pub(super) fn draw(painter: &mut Painter, app: &App, layout: &Layout) {
    let space = Rect { height: layout.status.y - layout.timeline.height, ..layout.world };
    match &app.overlay {
        None => {}
        Some(Overlay::Help { page }) => help::draw(painter, app, *page, space),
        Some(Overlay::Menu(menu)) => draw_menu(painter, menu, space),
        Some(Overlay::Picker(picker)) => picker::draw(painter, picker, space),
        Some(Overlay::Prompt(prompt)) => draw_prompt(painter, prompt, space),
        Some(Overlay::Question(question)) => draw_question(painter, question, space),
        Some(Overlay::Census(list)) => census::draw(painter, app, list, space),
    }
}

/// A panel of at most this size in the middle of `space`. Returns its inside.
fn centred_panel(painter: &mut Painter, space: Rect, width: i64, height: i64, title: &str) -> Rect {
    painter.panel(space.centred(Size::new(width.min(space.width), height.min(space.height))), title)
}

/// The rows of a list that are shown: the page that holds the selected one, which then stays put under the mouse.
fn page_of(selected: usize, length: usize, rows: i64) -> Range<usize> {
    let rows = rows.max(1) as usize;
    selected / rows * rows..length.min(selected / rows * rows + rows)
}

/// `row` gives each row's label and what stands at its right.
fn draw_list(
    painter: &mut Painter,
    area: Rect,
    length: usize,
    selected: Option<usize>,
    row: impl Fn(usize) -> (String, String),
) {
    let palette = painter.palette;
    for (line, index) in (0..).zip(page_of(selected.unwrap_or(0), length, area.height)) {
        let (place, (label, aside), is_selected) = (row_of(area, line), row(index), selected == Some(index));
        let has_room = width_of(&label) + width_of(&aside) < place.width;
        let rest = painter.text_right(place, if has_room { &aside } else { "" }, ink(palette.faint));
        painter.text(rest, &label, if is_selected { bold(palette.text) } else { ink(palette.text) });
        if is_selected {
            painter.highlight(inset(place, -1, -1));
        }
        painter.target(place, Target::Row(index));
    }
}

/// Writes in the lower border of a panel.
fn draw_footer(painter: &mut Painter, inside: Rect, text: &str, style: Style) {
    painter.text_right(Rect { y: inside.bottom(), height: 1, ..inside }, &format!(" {text} "), style);
}

/// Says where in a list the selection is.
fn draw_position(painter: &mut Painter, inside: Rect, selected: usize, length: usize) {
    if length > 0 {
        draw_footer(painter, inside, &format!("{} of {length}", selected + 1), ink(painter.palette.faint));
    }
}

fn draw_input(painter: &mut Painter, area: Rect, input: &Input, placeholder: &str) {
    let palette = painter.palette;
    let field = painter.text(area, "› ", bold(palette.accent));
    let scroll = input.visual_scroll((field.width - 1).max(1) as usize);
    match input.value() {
        "" => drop(painter.text(field, placeholder, ink(palette.faint))),
        text => painter.widget(
            field,
            ratatui::widgets::Paragraph::new(text).style(ink(palette.text)).scroll((0, scroll as u16)),
        ),
    }
    let caret = Rect::at(field.corner() + Point::new(input.visual_cursor().saturating_sub(scroll) as i64, 0));
    if field.encloses(caret) {
        painter.restyle(caret, Style::new().add_modifier(Modifier::REVERSED));
    }
}

fn draw_menu(painter: &mut Painter, menu: &Menu, space: Rect) {
    let (palette, list) = (painter.palette, &menu.list);
    let inside = centred_panel(
        painter,
        space,
        60,
        6 + (menu.length() as i64).min(if space.height > 30 { 27 } else { 13 }),
        menu.title,
    );
    draw_input(painter, row_of(inside, 0), &list.query, menu.placeholder);
    painter.rule(row_of(inside, 1));
    let rows = trim(inside, 2, 2);
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        (list.rows[index].label.clone(), list.rows[index].aside.clone())
    });
    painter.rule(row_of(inside, inside.height - 2));
    match list.current() {
        Some(row) => drop(painter.text(row_of(inside, inside.height - 1), &row.detail, ink(palette.accent))),
        None => painter.wrapped(rows, &menu.problem, ink(palette.faint)),
    }
    draw_position(painter, inside, list.selected, list.rows.len());
}

fn draw_prompt(painter: &mut Painter, prompt: &Prompt, space: Rect) {
    let (palette, completions) = (painter.palette, prompt.completions());
    let inside = centred_panel(painter, space, 64, if prompt.takes_path() { 13 } else { 5 }, prompt.title);
    draw_input(painter, row_of(inside, 0), &prompt.input, &prompt.suggestion);
    let (remark, style) = prompt
        .problem
        .as_ref()
        .map_or((&prompt.advice, ink(palette.faint)), |problem| (problem, bold(palette.bad)));
    painter.wrapped(trim(inside, 1, 0), remark, style);
    if prompt.takes_path() {
        painter.rule(row_of(inside, 2));
        draw_list(painter, trim(inside, 3, 0), completions.len(), prompt.selected, |index| {
            (completions[index].into(), String::new())
        });
    }
}

fn draw_question(painter: &mut Painter, question: &Question, space: Rect) {
    let palette = painter.palette;
    let inside =
        centred_panel(painter, space, 60, 5 + (width_of(&question.text) / 48).min(6), question.title);
    painter.wrapped(trim(inside, 0, 1), &question.text, ink(palette.text));
    painter.text(row_of(inside, inside.height - 1), "Press y for yes, n for no", ink(palette.accent));
}
