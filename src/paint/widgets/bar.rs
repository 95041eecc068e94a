//! A line of text whose parts can be clicked, such as the hints.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Painter, Target, bold, columns, fg};
use crate::paint::Palette;

#[derive(Default)]
pub(crate) struct Bar {
    parts: Vec<(Span<'static>, Target)>,
}

impl Bar {
    pub fn add(&mut self, text: impl Into<String>, style: Style, target: Target) {
        self.parts.push((Span::styled(text.into(), style), target));
    }

    pub fn add_gap(&mut self, columns: usize) {
        self.add(" ".repeat(columns), Style::new(), Target::Panel);
    }

    /// A key and what it does, with a gap after them.
    pub fn add_hint(&mut self, keys: String, label: impl AsRef<str>, target: Target, palette: &Palette) {
        self.add(keys, bold(palette.good), target);
        self.add(format!(" {}", label.as_ref()), fg(palette.faint), target);
        self.add_gap(2);
    }

    /// Fills `area`, and starts one column in unless it needs that column.
    pub fn draw(mut self, painter: &mut Painter, area: Rect) {
        self.parts.pop_if(|(span, _)| span.content.trim().is_empty());
        painter.fill(area, painter.palette.panel);
        painter.target(area, Target::Panel);
        let margin = if self.width() < area.width { 1 } else { 0 };
        let inside = Rect { x: area.x + margin, width: area.width - margin, ..area };
        let mut x = inside.x;
        for (span, target) in &self.parts {
            painter.target(Rect { x, width: columns(span), ..area }, *target);
            x = x.saturating_add(columns(span));
        }
        painter.line(Line::from_iter(self.parts.into_iter().map(|(span, _)| span)), inside);
    }

    pub fn width(&self) -> u16 {
        self.parts.iter().map(|(span, _)| columns(span)).sum()
    }
}
