//! A notice lies over the timeline, so that the status line and the hints stay in view.

use crate::app::view::{Layout, Notice};
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, fg, inset, width_of, wrap};

const MAX_ROWS: i64 = 4;

/// A long notice grows upwards. Without bars it is a caption, no wider than its text.
pub(super) fn draw(painter: &mut Painter, notice: &Notice, layout: Layout) {
    let palette = painter.palette;
    let style = if notice.is_error { bold(palette.bad) } else { fg(palette.accent) };
    let lines = wrap(&notice.text, layout.world.width - 2);
    let bottom = layout.timeline.bottom().max(1);
    let top = bottom - (lines.len() as i64).min(MAX_ROWS).min(bottom);
    let text_width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0);
    if text_width == 0 {
        return;
    }
    let width = if layout.status.height > 0 || layout.caption.height > 0 {
        layout.world.width
    } else {
        text_width + 2
    };
    for (y, line) in (top..bottom).zip(lines) {
        let row = CharRect::from_ranges(0..width, y..y + 1);
        painter.fill(row, palette.panel);
        painter.text(inset(row, 1, 0), &line, style);
    }
}
