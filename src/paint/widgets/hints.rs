//! A line of keys, each with what it does.

use super::painter::width_of;
use super::{Bar, Painter, Target};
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
    let mut bar = Bar::default();
    for hint in hints {
        bar.add_hint(hint.keys, hint.label, hint.target, painter.palette);
    }
    bar.draw(painter, area);
}
