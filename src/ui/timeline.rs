//! The line that shows, and sets, where in its run the world is.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Span;

use crate::app::document::history::History;
use crate::paint::screen::CharPoint;
use crate::paint::widgets::{Painter, Target, columns, draw_gauge, fg};
use crate::paint::with_grouped_digits;

pub(super) fn draw(painter: &mut Painter, history: &History, generation: u64, area: Rect) {
    let palette = painter.palette;
    let span = history.span();
    let start = format!(
        "{}{} ",
        if history.is_truncated() { "from " } else { "" },
        with_grouped_digits(span.start())
    );
    // The track keeps its length as the numbers grow, so that it does not slide under the pointer.
    let end = format!(" {:<5}", with_grouped_digits(span.end()));
    let [start_area, track, end_area] =
        Layout::horizontal([Length(columns(start.as_str())), Fill(1), Max(columns(end.as_str()))])
            .areas(area.inner(Margin::new(1, 0)));
    painter.fill(area, palette.panel);
    painter.line(Span::styled(start, fg(palette.faint)), start_area);
    painter.line(Span::styled(end, fg(palette.faint)), end_area);
    if track.area() < 2 {
        return;
    }

    let length = u128::from(span.end() - span.start()).max(1);
    let column_of = |generation: u64| {
        let done = u128::from(generation.clamp(*span.start(), *span.end()) - span.start());
        (done * u128::from(track.width - 1) / length) as u16
    };
    let point_at = |column: u16| CharPoint::new((track.x + column).into(), track.y.into());
    let head = column_of(generation);
    // The thick part ends in the middle of the head, so that rounding cannot leave a gap before it.
    draw_gauge(painter, track, (f64::from(head) + 0.5) / f64::from(track.width));
    let ending = history.provenance().ending.map(|ending| ending.generation);
    for edit in history.edit_generations().chain(ending) {
        painter.mark(point_at(column_of(edit)), '◆', palette.faint);
    }
    painter.mark(point_at(head), '●', palette.accent);
    painter.target(track, Target::Timeline);
}
