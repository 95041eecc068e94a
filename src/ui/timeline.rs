//! The line that shows, and sets, where in its run the world is.

use crate::app::document::history::History;
use crate::paint::screen::{CharPoint, CharRect};
use crate::paint::widgets::{Painter, Target, fg, inset};

pub(super) fn draw(painter: &mut Painter, history: &History, generation: u64, area: CharRect) {
    let palette = painter.palette;
    let span = history.span();
    painter.fill(area, palette.panel);
    // The track keeps its length as the numbers grow, so that it does not slide under the pointer.
    let start = format!("{}{} ", if history.is_truncated() { "from " } else { "" }, span.start());
    let rest = painter.text(inset(area, 1, 1), &start, fg(palette.faint));
    let end = format!(" {:<5}", span.end());
    let track = painter.text_right(rest, &end, fg(palette.faint));
    if track.size().area() < 2 {
        return;
    }

    let length = u128::from(span.end() - span.start()).max(1);
    let place = |generation: u64| {
        let done = u128::from(generation.clamp(*span.start(), *span.end()) - span.start());
        track.x + (done * (track.width - 1) as u128 / length) as i64
    };
    let head = place(generation);
    for at in track.points() {
        if at.x < head {
            painter.mark(at, '━', palette.progress);
        } else {
            painter.mark(at, '─', palette.line);
        }
    }
    for edit in history.edit_generations() {
        painter.mark(CharPoint::new(place(edit), track.y), '◆', palette.faint);
    }
    painter.mark(CharPoint::new(head, track.y), '●', palette.accent);
    painter.target(track, Target::Timeline);
}
