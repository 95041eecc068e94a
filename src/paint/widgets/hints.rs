//! A line of keys, each with what it does.

use super::painter::{bold, fg, inset, width_of};
use super::{Painter, Target};
use crate::paint::screen::CharRect;

pub(crate) struct KeyHint {
    pub keys: String,
    pub label: &'static str,
    pub target: Target,
}

impl KeyHint {
    fn width(&self) -> i64 {
        width_of(&self.keys) + width_of(self.label) + 3
    }
}

/// Hints are left out whole, from the end, but the last two always stay.
pub(crate) fn draw_hints(painter: &mut Painter, area: CharRect, mut hints: Vec<KeyHint>) {
    while hints.iter().map(KeyHint::width).sum::<i64>() - 1 > area.width && !hints.is_empty() {
        hints.remove(hints.len().saturating_sub(3));
    }
    painter.fill(area, painter.palette.panel);
    let mut rest = inset(area, 1, 0);
    for hint in hints {
        painter.target(CharRect { width: hint.width() - 2, ..rest }, hint.target);
        rest = inset(painter.text(rest, &hint.keys, bold(painter.palette.good)), 1, 0);
        rest = inset(painter.text(rest, hint.label, fg(painter.palette.faint)), 2, 0);
    }
}
