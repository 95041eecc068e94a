//! Asking for a yes or a no.

use crossterm::event::KeyCode;

use super::{Hint, Overlay};
use crate::app::action::{Actions, AppAction, Context};
use crate::app::message::Effect;
use crate::geometry::CharRect;
use crate::keymap::Key;
use crate::text::printable;
use crate::widgets::{Painter, centred_panel, fg, row_of, trim, width_of};

pub(in crate::app) struct Question {
    title: &'static str,
    text: String,
    on_yes: Option<AppAction>,
    /// Whether a no quits the program.
    is_before_quitting: bool,
}

impl Question {
    pub fn new(title: &'static str, text: &str, on_yes: AppAction) -> Self {
        Self { title, text: printable(text), on_yes: Some(on_yes), is_before_quitting: false }
    }

    pub fn before_quitting(cause: &str, save: AppAction) -> Self {
        let text = format!("The world cannot be kept for --resume: {cause}. Save it somewhere else?");
        Self { is_before_quitting: true, ..Self::new("Before you go", &text, save) }
    }
}

impl Overlay for Question {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let inside = centred_panel(painter, space, 60, 5 + (width_of(&self.text) / 48).min(6), self.title);
        painter.wrapped(trim(inside, 0, 1), &self.text, fg(palette.text));
        let keys = if self.is_before_quitting {
            "Press y to save, n to quit anyway, Esc to stay"
        } else {
            "Press y for yes, n for no"
        };
        painter.text(row_of(inside, inside.height - 1), keys, fg(palette.accent));
    }

    fn hints(&self) -> &'static [Hint] {
        match self.is_before_quitting {
            true => &[
                ("y", "save", KeyCode::Char('y')),
                ("n", "quit anyway", KeyCode::Char('n')),
                ("Esc", "stay", KeyCode::Esc),
            ],
            false => &[("y", "yes", KeyCode::Char('y')), ("n", "no", KeyCode::Char('n'))],
        }
    }

    fn key(&mut self, key: Key, _: Context) -> Actions {
        match key.code {
            KeyCode::Char('y' | 'Y') => {
                [AppAction::CloseOverlay].into_iter().chain(self.on_yes.take()).collect()
            }
            KeyCode::Char('n' | 'N' | 'q') if self.is_before_quitting => vec![Effect::Quit.into()],
            KeyCode::Char('n' | 'N') => vec![AppAction::CloseOverlay],
            _ => Actions::new(),
        }
    }
}
