//! The parts that panels share, in the palette's colours: borders, a gauge and a line of input.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Borders, LineGauge, Padding, Paragraph};
use tui_input::Input;

use super::{Painter, Target, bold, ellipsized, fg};
use crate::paint::Palette;
use crate::paint::screen::{CharRect, CharSize};

pub(crate) fn border(palette: &Palette) -> Block<'static> {
    Block::bordered().border_type(BorderType::Rounded).border_style(fg(palette.line))
}

/// A line across the top of an area.
pub(crate) fn divider(palette: &Palette) -> Block<'static> {
    border(palette).borders(Borders::TOP)
}

/// Draws a panel that clicks go through. Returns its inside.
pub(crate) fn draw_card(painter: &mut Painter, area: Rect, title: &str) -> Rect {
    let palette = painter.palette;
    let mut block = border(palette).padding(Padding::horizontal(1));
    if !title.is_empty() {
        let title = Span::styled(format!(" {title} "), bold(palette.text));
        block = block.title(ellipsized(title, area.width.saturating_sub(2)));
    }
    painter.fill(area, palette.panel);
    painter.render(&block, area);
    block.inner(area)
}

/// Draws a panel that takes clicks, of at most this size, in the middle of `space`. Returns its inside.
pub(crate) fn centred_panel(
    painter: &mut Painter,
    space: CharRect,
    width: u16,
    height: u16,
    title: &str,
) -> Rect {
    let area = space.centred(CharSize::new(space.width.min(width.into()), space.height.min(height.into())));
    painter.target(area, Target::Panel);
    draw_card(painter, area.into(), title)
}

/// Writes in the border under `inside`. It comes after the panel, as what it says may depend on the room inside.
pub(crate) fn draw_footer(painter: &mut Painter, inside: Rect, text: &str, style: Style) {
    let footer = ellipsized(Span::styled(format!(" {text} "), style), inside.width).right_aligned();
    painter.render(Block::new().title_bottom(footer), Rect { height: inside.height + 1, ..inside });
}

/// Draws a line along `track`, of which the share `ratio` is thick.
pub(crate) fn draw_gauge(painter: &mut Painter, track: Rect, ratio: f64) {
    let palette = painter.palette;
    let gauge = LineGauge::default()
        .ratio(ratio.clamp(0.0, 1.0))
        .label("")
        .filled_symbol("━")
        .filled_style(fg(palette.progress))
        .unfilled_style(fg(palette.line));
    // The gauge skips a column after its label, even an empty one.
    painter.render(gauge, Rect { x: track.x.saturating_sub(1), width: track.width + 1, ..track });
}

pub(crate) fn draw_input(painter: &mut Painter, area: Rect, input: &Input, placeholder: &str) {
    let palette = painter.palette;
    let [prompt, field] = Layout::horizontal([Length(2), Fill(1)]).areas(area);
    painter.line(Span::styled("› ", bold(palette.accent)), prompt);

    let scroll = input.visual_scroll(field.width.saturating_sub(1).max(1).into());
    if input.value().is_empty() {
        painter.line(Span::styled(placeholder, fg(palette.faint)), field);
    } else {
        painter
            .render(Paragraph::new(input.value()).style(fg(palette.text)).scroll((0, scroll as u16)), field);
    }
    if let Some(caret) = field.columns().nth(input.visual_cursor().saturating_sub(scroll)) {
        painter.restyle(caret, Style::new().add_modifier(Modifier::REVERSED));
    }
}
