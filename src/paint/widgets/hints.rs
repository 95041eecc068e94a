//! A line of keys, each with what it does.

use ratatui::layout::Rect;

use super::{Bar, Painter, Target, columns};

pub(crate) struct KeyHint {
    pub keys: String,
    pub label: &'static str,
    pub target: Target,
}

impl KeyHint {
    /// With the gap after it.
    fn width(&self) -> u16 {
        columns(self.keys.as_str()) + columns(self.label) + 3
    }
}

/// Hints are left out whole, from the end, but the last two always stay.
pub(crate) fn draw_hints(painter: &mut Painter, area: Rect, mut hints: Vec<KeyHint>) {
    while hints.iter().map(KeyHint::width).sum::<u16>().saturating_sub(1) > area.width {
        hints.remove(hints.len().saturating_sub(3));
    }
    let mut bar = Bar::default();
    for hint in hints {
        bar.add_hint(hint.keys, hint.label, hint.target, painter.palette);
    }
    bar.draw(painter, area);
}
