//! A gauge while placements are tried; then the outcomes on the left, and a preview of one on the right.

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
    Painter, centred_panel, draw_fitted, draw_gauge, draw_list, draw_position, fg, prose,
};

const MIN_LIST_WIDTH: u16 = 40;

pub(super) fn draw(painter: &mut Painter, list: &PlacementList, space: CharRect, context: Context) {
    let Some(finding) = list.findings.get(list.selected) else {
        draw_progress(painter, &list.progress, space);
        return;
    };
    let caveat = if context.world().edges() == Edges::Open { "" } else { ", as on open edges" };
    let title = format!("{}{caveat}", counted(list.findings.len() as u64, "outcome"));
    let inside = centred_panel(painter, space, 110, 30, &title);
    let list_width = MIN_LIST_WIDTH.max(inside.width / 2);
    let [rows, _, side] = Layout::horizontal([Length(list_width), Max(2), Fill(1)]).areas(inside);

    draw_list(painter, rows, list.findings.len(), Some(list.selected), |index| {
        let Finding { outcome, placements } = &list.findings[index];
        let mark = if outcome.piece_survives { "★ " } else { "" };
        (format!("{mark}{}", capitalized(&outcome.summary(2))), counted(placements.len() as u64, "way"))
    });
    draw_position(painter, rows, list.selected, list.findings.len());
    draw_finding(painter, list, finding, side);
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
    let [stage, caption, last_row] = Layout::vertical([Fill(1), Length(3), Max(1)]).areas(area);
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
    let way = format!("Way {} of {ways}, at generation {generation}", list.way + 1);
    painter.line(Span::styled(way, fg(palette.faint)), last_row);
}
