//! Asking for a yes or a no.

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::text::Span;
use torus_life::text::printable;

use crate::app::feature::{Actions, AppAction, Context, Hint, Overlay};
use crate::app::keymap::Key;
use crate::app::message::Effect;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, centred_panel, columns, fg, prose};

pub(crate) struct Question {
    title: &'static str,
    text: String,
    on_yes: Option<AppAction>,
    on_anyway: Option<AppAction>,
    kind: Kind,
}

enum Kind {
    Plain,
    /// A no quits the program.
    BeforeQuitting,
    /// A yes is the safe way, and a third answer does what was asked for.
    BeforeLosing,
}

const PLAIN_HINTS: &[Hint] = &[("y", "yes", KeyCode::Char('y')), ("n", "no", KeyCode::Char('n'))];
const QUITTING_HINTS: &[Hint] = &[
    ("y", "save", KeyCode::Char('y')),
    ("n", "quit anyway", KeyCode::Char('n')),
    ("Esc", "stay", KeyCode::Esc),
];
const LOSING_HINTS: &[Hint] = &[
    ("y", "save as RLE", KeyCode::Char('y')),
    ("a", "save anyway", KeyCode::Char('a')),
    ("Esc", "cancel", KeyCode::Esc),
];

impl Question {
    pub fn new(title: &'static str, text: &str, on_yes: AppAction) -> Self {
        Self { title, text: printable(text), on_yes: Some(on_yes), on_anyway: None, kind: Kind::Plain }
    }

    pub fn before_quitting(cause: &str, save: AppAction) -> Self {
        let text = format!("The world cannot be kept for --resume: {cause}. Save it somewhere else?");
        Self { kind: Kind::BeforeQuitting, ..Self::new("Before you go", &text, save) }
    }

    pub fn before_losing(text: &str, save_as_rle: AppAction, save_anyway: AppAction) -> Self {
        Self {
            kind: Kind::BeforeLosing,
            on_anyway: Some(save_anyway),
            ..Self::new("Not saved yet", text, save_as_rle)
        }
    }
}

impl Overlay for Question {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let height = 5 + (columns(self.text.as_str()) / 48).min(6);
        let inside = centred_panel(painter, space, 60, height, self.title);
        let [body, last_row] = Layout::vertical([Fill(1), Length(1)]).areas(inside);
        painter.render(prose(&self.text, fg(palette.text)), body);
        let keys = match self.kind {
            Kind::Plain => "Press y for yes, n for no",
            Kind::BeforeQuitting => "Press y to save, n to quit anyway, Esc to stay",
            Kind::BeforeLosing => "Press y for RLE, a to save anyway, Esc to cancel",
        };
        painter.line(Span::styled(keys, fg(palette.accent)), last_row);
    }

    fn hints(&self) -> &'static [Hint] {
        match self.kind {
            Kind::Plain => PLAIN_HINTS,
            Kind::BeforeQuitting => QUITTING_HINTS,
            Kind::BeforeLosing => LOSING_HINTS,
        }
    }

    fn key(&mut self, key: Key, _: Context) -> Actions {
        let chosen = match (key.code, &self.kind) {
            (KeyCode::Char('y' | 'Y'), _) => self.on_yes.take(),
            (KeyCode::Char('a' | 'A'), Kind::BeforeLosing) => self.on_anyway.take(),
            (KeyCode::Char('n' | 'N'), Kind::BeforeQuitting) => Some(Effect::Quit.into()),
            (KeyCode::Char('n' | 'N'), _) => None,
            _ => return Actions::new(),
        };
        [AppAction::CloseOverlay].into_iter().chain(chosen).collect()
    }
}
