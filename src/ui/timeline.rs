//! The line that shows, and sets, where in its run the world is.

use super::painter::{Painter, ink, inset};
use crate::app::{App, Target};
use crate::geometry::{Point, Rect};

pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect) {
    let (palette, span) = (&app.palette, app.history.span());
    painter.fill(area, palette.panel);
    // The track keeps its length as the numbers grow, so that it does not slide under the pointer.
    let start = format!("{}{} ", if app.history.is_truncated() { "from " } else { "" }, span.start());
    let rest = painter.text(inset(area, 1, 1), &start, ink(palette.faint));
    let end = format!(" {:<5}", span.end());
    let track = painter.text_right(rest, &end, ink(palette.faint));
    if track.size().area() < 2 {
        return;
    }
    let place = |generation: u64| {
        let done = u128::from(generation.clamp(*span.start(), *span.end()) - span.start());
        track.x + (done * (track.width - 1) as u128 / u128::from(span.end() - span.start()).max(1)) as i64
    };
    let head = place(app.world().generation());
    for at in track.points() {
        painter.mark(
            at,
            if at.x < head { '━' } else { '─' },
            if at.x < head { palette.progress } else { palette.line },
        );
    }
    app.history
        .edit_generations()
        .for_each(|edit| painter.mark(Point::new(place(edit), track.y), '◆', palette.faint));
    painter.mark(Point::new(head, track.y), '●', palette.accent);
    painter.target(track, Target::Timeline);
}
