//! Asking for a yes or a no.

use crossterm::event::KeyCode;

use super::{Hint, Overlay};
use crate::app::action::{Actions, AppAction, Context};
use crate::geometry::CharRect;
use crate::keymap::Key;
use crate::text::printable;
use crate::widgets::{Painter, centred_panel, fg, row_of, trim, width_of};

pub(in crate::app) struct Question {
    title: &'static str,
    text: String,
    on_yes: Option<AppAction>,
}

impl Question {
    pub fn new(title: &'static str, text: &str, on_yes: AppAction) -> Self {
        Self { title, text: printable(text), on_yes: Some(on_yes) }
    }
}

impl Overlay for Question {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let inside = centred_panel(painter, space, 60, 5 + (width_of(&self.text) / 48).min(6), self.title);
        painter.wrapped(trim(inside, 0, 1), &self.text, fg(palette.text));
        painter.text(row_of(inside, inside.height - 1), "Press y for yes, n for no", fg(palette.accent));
    }

    fn hints(&self) -> &'static [Hint] {
        &[("y", "yes", KeyCode::Char('y')), ("n", "no", KeyCode::Char('n'))]
    }

    fn key(&mut self, key: Key, _: Context) -> Actions {
        match key.code {
            KeyCode::Char('y' | 'Y') => {
                [AppAction::CloseOverlay].into_iter().chain(self.on_yes.take()).collect()
            }
            KeyCode::Char('n' | 'N') => vec![AppAction::CloseOverlay],
            _ => Actions::new(),
        }
    }
}
