//! The rules on the left, a soup under the selected one on the right, and its tick boxes below.

use torus_life::rule::{Rule, RuleSpec};
use torus_life::text::counted;

use super::{PREVIEW_SIZE, Row, RuleList, TickBox};
use crate::paint::Zoom;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, Target, bold, centred_panel, draw_fitted, draw_input, draw_list, draw_position, fg, inset,
    row_of, trim,
};

const LIST_WIDTH: i64 = 35;
const LABEL_WIDTH: i64 = 12;
const BOX_WIDTH: i64 = 6;

pub(super) fn draw(painter: &mut Painter, rules: &RuleList, space: CharRect) {
    let palette = painter.palette;
    let list = &rules.list;
    let inside = centred_panel(painter, space, 80, 21, "Rules");
    draw_input(painter, row_of(inside, 0), &list.query, "type a name, or a rule such as B36/S23");
    painter.divider(row_of(inside, 1));
    let body = trim(inside, 2, 4);
    let foot = trim(inside, (inside.height - 4).max(0), 0);
    if list.rows.is_empty() {
        return painter.wrapped(body, &rules.problem, fg(palette.faint));
    }
    let has_stage = body.width >= LIST_WIDTH + PREVIEW_SIZE.width / 2;
    let rows = if has_stage { CharRect { width: LIST_WIDTH, ..body } } else { body };
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
        let (rule, grid) = match &list.rows[index] {
            Row::Rule(RuleSpec { rule, grid, .. }) if rule.file().is_none() => (rule, grid),
            Row::Rule(spec) => return (spec.rule.label(), counted(spec.rule.states(), "state")),
            Row::File(name) => return (name.clone(), "file".into()),
        };
        let notation = format!("{rule}{}", grid.map(|grid| grid.to_string()).unwrap_or_default());
        let notation = if rule.range() > 1 { format!("range {}", rule.range()) } else { notation };
        (rule.named().map_or("Your own", |named| named.name).into(), notation)
    });
    draw_position(painter, inside, list.selected, list.rows.len());
    if let Some(preview) = &rules.preview
        && has_stage
        && body.height > 1
    {
        draw_fitted(painter, inset(body, LIST_WIDTH + 3, 0), &preview.world, preview.area, Zoom::HALF_BLOCKS);
    }
    painter.divider(row_of(foot, 0));
    let Some(RuleSpec { rule, .. }) = rules.current() else {
        return painter.wrapped(trim(foot, 1, 0), &rules.problem, fg(palette.bad));
    };
    let unnamed = if rule.file().is_some() { "From a rule file." } else { "A rule of your own." };
    painter.text(
        row_of(foot, 1),
        rule.named().map_or(unnamed, |named| named.description),
        fg(palette.accent),
    );
    if rule.life_like().is_some() {
        draw_boxes(painter, rule, rules.focus, trim(foot, 2, 0));
    } else {
        painter.text(row_of(foot, 2), &rule.to_string(), fg(palette.faint));
    }
}

/// A box is half ticked where the arrangement of the neighbours decides.
fn draw_boxes(painter: &mut Painter, rule: Rule, focus: Option<usize>, area: CharRect) {
    let palette = painter.palette;
    let is_roomy = area.width >= LABEL_WIDTH + 9 * BOX_WIDTH;
    let (labels, indent, step) =
        if is_roomy { (["Born at", "Survives at"], LABEL_WIDTH, BOX_WIDTH) } else { (["B", "S"], 1, 4) };
    for (row, label) in (0..).zip(labels) {
        painter.text(row_of(area, row), label, fg(palette.text));
        let end = inset(row_of(area, row), indent + step * i64::from(rule.neighbourhood().size() + 1), 0);
        painter.text(end, if is_roomy { "neighbours" } else { "" }, fg(palette.faint));
    }
    for (button, TickBox { is_alive, count }) in TickBox::all(rule).into_iter().enumerate() {
        let place = inset(row_of(area, is_alive.into()), indent + step * i64::from(count), 0);
        let place = CharRect { width: place.width.min(4), ..place };
        let (mark, style) = match rule.lives_with(is_alive, count) {
            Some(true) => ('x', bold(palette.good)),
            Some(false) => (' ', fg(palette.faint)),
            None => ('~', fg(palette.good)),
        };
        painter.text(place, &format!("[{mark}]{count}"), style);
        if focus == Some(button) {
            painter.highlight(place);
        }
        painter.target(place, Target::Button(button));
    }
}
