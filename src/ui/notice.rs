//! A notice lies over the timeline, so that the status line and the hints stay in view.

use ratatui::layout::Rect;
use ratatui::widgets::{Block, Padding, Paragraph};

use crate::app::view::{Layout, Notice};
use crate::paint::widgets::{Painter, bold, columns, fg, wrap_lines};

const MAX_ROWS: usize = 4;

/// A long notice grows upwards. Without bars it is a caption, no wider than its text.
pub(super) fn draw(painter: &mut Painter, notice: &Notice, layout: Layout) {
    let palette = painter.palette;
    let style = if notice.is_error { bold(palette.bad) } else { fg(palette.accent) };
    let full_width = Rect::from(layout.world).width;
    let lines = wrap_lines(&notice.text, style, full_width.saturating_sub(2));
    let text_width = lines.iter().map(columns).max().unwrap_or(0);
    if text_width == 0 {
        return;
    }

    let has_bar_below = layout.status.height > 0 || layout.caption.height > 0;
    let width = if has_bar_below { full_width } else { text_width + 2 };
    let bottom = layout.timeline.bottom().max(1);
    let height = bottom.min(lines.len().min(MAX_ROWS) as u16);
    let area = Rect::new(0, bottom - height, width, height);
    painter.fill(area, palette.panel);
    painter.render(Paragraph::new(lines).block(Block::new().padding(Padding::left(1))), area);
}
