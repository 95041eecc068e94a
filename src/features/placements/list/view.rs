//! A gauge while placements are tried; then the outcomes on the left, and a preview of one on the right.

use std::collections::HashMap;

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use torus_life::analysis::{Finding, TrialProgress};
use torus_life::geometry::Edges;
use torus_life::text::{capitalized, counted};

use super::PlacementList;
use crate::app::feature::Context;
use crate::paint::Zoom;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, Target, centred_panel, draw_fitted, draw_gauge, draw_input, draw_list, draw_position,
    ellipsized, fg, prose,
};

const MIN_LIST_WIDTH: u16 = 46;
/// The room for the number of ways and the margins of a row, and for a number after its words.
const WAYS_WIDTH: u16 = 12;
const NUMBER_WIDTH: u16 = 5;

pub(super) fn draw(painter: &mut Painter, list: &PlacementList, space: CharRect, context: Context) {
    if list.findings.is_empty() {
        draw_progress(painter, &list.progress, space);
        return;
    }
    let caveat = if context.world().edges() == Edges::Open { "" } else { ", as on open edges" };
    let title = format!("{}{caveat}", counted(list.rows.len() as u64, "outcome"));
    let inside = centred_panel(painter, space, 110, 30, &title);
    let list_width = MIN_LIST_WIDTH.max(inside.width / 2);
    let [left, _, side] = Layout::horizontal([Length(list_width), Max(2), Fill(1)]).areas(inside);
    let close_by = list.findings.iter().filter(|finding| !finding.can_be_rewound).count();
    let [input, rows, switch] =
        Layout::vertical([Length(1), Fill(1), Max(if close_by > 0 { 1 } else { 0 })]).areas(left);

    draw_input(painter, input, &list.query, "type what it should give");
    let labels = labels_of(list, rows.width.saturating_sub(WAYS_WIDTH));
    draw_list(painter, rows, list.rows.len(), Some(list.selected), |row| {
        (labels[row].clone(), counted(list.findings[list.rows[row]].placements.len() as u64, "way"))
    });
    let verb = if list.shows_all { "hides" } else { "adds" };
    let offer = format!("Tab {verb} {close_by} that cannot come from afar");
    painter.line(Span::styled(offer, fg(painter.palette.faint)), switch);
    painter.target(switch, Target::Key(KeyCode::Tab.into()));
    draw_position(painter, left, list.selected, list.rows.len());
    match list.current() {
        Some(finding) => draw_finding(painter, list, finding, side),
        None => painter.render(prose("Nothing matches", fg(painter.palette.faint)), rows),
    }
}

/// The words of each row, in so many columns. Rows that would read the same are numbered.
fn labels_of(list: &PlacementList, width: u16) -> Vec<String> {
    let mut seen = HashMap::new();
    let mut labels = Vec::new();
    for &index in &list.rows {
        let outcome = &list.findings[index].outcome;
        let mark = if outcome.piece_survives { "★ " } else { "" };
        let words = Span::raw(format!("{mark}{}", capitalized(&outcome.summary(2))));
        let short = ellipsized(words.clone(), width.saturating_sub(NUMBER_WIDTH)).to_string();
        let count = seen.entry(short.clone()).and_modify(|count| *count += 1).or_insert(1);
        labels.push(if *count == 1 {
            ellipsized(words, width).to_string()
        } else {
            format!("{short} ({count})")
        });
    }
    labels
}

fn draw_progress(painter: &mut Painter, progress: &TrialProgress, space: CharRect) {
    let (done, total) = progress.counts();
    let inside = centred_panel(painter, space, 44, 4, "Trying every placement");
    let [count, track] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
    painter.line(Span::styled(format!("{done} of {total} run"), fg(painter.palette.text)), count);
    draw_gauge(painter, track, done as f64 / total.max(1) as f64);
}

fn draw_finding(painter: &mut Painter, list: &PlacementList, finding: &Finding, area: Rect) {
    let palette = painter.palette;
    let [stage, caption, last_row] = Layout::vertical([Fill(1), Length(4), Max(1)]).areas(area);
    if let Some(preview) = &list.preview
        && stage.width > 1
        && stage.height > 1
    {
        draw_fitted(painter, stage.into(), &preview.world, preview.area, Zoom::DRAWING);
    }

    let survival = if finding.outcome.piece_survives { " ★ The piece survives unchanged." } else { "" };
    let outcome = format!("{}.{survival}", capitalized(&finding.outcome.summary(6)));
    painter.render(prose(&outcome, fg(palette.text)), caption);

    let ways = finding.placements.len();
    let generation = finding.placements[list.way].generation;
    let way = format!("Way {} of {ways}, by generation {generation}", list.way + 1);
    painter.line(Span::styled(way, fg(palette.faint)), last_row);
}
