//! The rules on the left, a soup under the selected one on the right, and its tick boxes below.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use torus_life::rule::{Rule, RuleSpec};
use torus_life::text::counted;

use super::{PREVIEW_SIZE, Row, RuleList, TickBox};
use crate::paint::Zoom;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, Target, bold, centred_panel, divider, draw_fitted, draw_input, draw_list, draw_position, fg,
    highlight, prose,
};

const LIST_WIDTH: u16 = 35;
const LABEL_WIDTH: u16 = 12;
/// A tick box with its number, such as `[x]3`.
const BOX_WIDTH: u16 = 4;
const BOX_GAP: u16 = 2;

pub(super) fn draw(painter: &mut Painter, rules: &RuleList, space: CharRect) {
    let palette = painter.palette;
    let list = &rules.list;
    let inside = centred_panel(painter, space, 80, 21, "Rules");
    let [input, upper_line, body, lower_line, foot] =
        Layout::vertical([Length(1), Max(1), Fill(1), Max(1), Length(3)]).areas(inside);
    draw_input(painter, input, &list.query, "type a name, or a rule such as B36/S23");
    painter.render(divider(palette), upper_line);
    if list.rows.is_empty() {
        painter.render(prose(&rules.problem, fg(palette.faint)), body);
        return;
    }

    let has_stage = body.width >= LIST_WIDTH + PREVIEW_SIZE.width as u16 / 2;
    let list_width = if has_stage { LIST_WIDTH } else { body.width };
    let [rows, _, stage] = Layout::horizontal([Length(list_width), Max(3), Fill(1)]).areas(body);
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        label_and_aside(&list.rows[index])
    });
    draw_position(painter, inside, list.selected, list.rows.len());
    if let Some(preview) = &rules.preview
        && has_stage
        && stage.height > 1
    {
        draw_fitted(painter, stage.into(), &preview.world, preview.area, Zoom::HALF_BLOCKS);
    }
    painter.render(divider(palette), lower_line);
    draw_foot(painter, rules, foot);
}

fn label_and_aside(row: &Row) -> (String, String) {
    let RuleSpec { rule, grid, .. } = match row {
        Row::Rule(spec) => spec,
        Row::File(name) => return (name.clone(), "file".into()),
    };
    if rule.file().is_some() {
        return (rule.label(), counted(rule.states(), "state"));
    }
    let name = rule.named().map_or("Your own", |named| named.name);
    let notation = match grid {
        _ if rule.range() > 1 => format!("range {}", rule.range()),
        Some(grid) => format!("{rule}{grid}"),
        None => rule.to_string(),
    };
    (name.into(), notation)
}

/// The description of the selected rule, over its tick boxes or its notation.
fn draw_foot(painter: &mut Painter, rules: &RuleList, area: Rect) {
    let palette = painter.palette;
    let Some(RuleSpec { rule, .. }) = rules.current() else {
        painter.render(prose(&rules.problem, fg(palette.bad)), area);
        return;
    };

    let description = match rule.named() {
        Some(named) => named.description,
        None if rule.file().is_some() => "From a rule file.",
        None => "A rule of your own.",
    };
    let [first_row, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    painter.line(Span::styled(description, fg(palette.accent)), first_row);
    if rule.life_like().is_none() {
        painter.line(Span::styled(rule.to_string(), fg(palette.faint)), rest);
        return;
    }
    for (row, is_alive) in rest.rows().zip([false, true]) {
        draw_boxes(painter, rule, is_alive, rules.focus, row);
    }
}

/// The boxes for birth, or with `is_alive` for survival. One is half ticked where the arrangement of the neighbours
/// decides.
fn draw_boxes(painter: &mut Painter, rule: Rule, is_alive: bool, focus: Option<usize>, row: Rect) {
    let palette = painter.palette;
    let is_roomy = row.width >= LABEL_WIDTH + 9 * (BOX_WIDTH + BOX_GAP);
    let label = match (is_alive, is_roomy) {
        (false, true) => "Born at",
        (true, true) => "Survives at",
        (false, false) => "B",
        (true, false) => "S",
    };
    let label_width = if is_roomy { LABEL_WIDTH } else { 1 };
    let gap = if is_roomy { BOX_GAP } else { 0 };
    let [label_area, mut rest] = Layout::horizontal([Length(label_width), Fill(1)]).areas(row);
    painter.line(Span::styled(label, fg(palette.text)), label_area);

    let next_box = Layout::horizontal([Length(BOX_WIDTH), Max(gap), Fill(1)]);
    for (button, tick_box) in TickBox::all(rule).into_iter().enumerate() {
        if tick_box.is_alive != is_alive {
            continue;
        }
        let [place, _, after] = next_box.areas(rest);
        rest = after;
        let (mark, style) = match rule.lives_with(is_alive, tick_box.count) {
            Some(true) => ('x', bold(palette.good)),
            Some(false) => (' ', fg(palette.faint)),
            None => ('~', fg(palette.good)),
        };
        painter.line(Span::styled(format!("[{mark}]{}", tick_box.count), style), place);
        if focus == Some(button) {
            painter.restyle(place, highlight(palette));
        }
        painter.target(place, Target::Button(button));
    }
    if is_roomy {
        painter.line(Span::styled("neighbours", fg(palette.faint)), rest);
    }
}
