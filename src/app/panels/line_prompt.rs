//! Asks for one line, such as a generation or a size.

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use torus_life::error::{Error, Result};
use tui_input::Input;

use super::type_into;
use crate::app::feature::{Actions, CLOSE, Context, Hint, Overlay, PasteUse};
use crate::app::keymap::Key;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, centred_panel, draw_input, fg, prose};

/// What to do with the answer, or why it will not do.
type Answer = dyn Fn(&str, Context) -> Result<Actions, &'static str>;

pub(crate) struct LinePrompt {
    title: &'static str,
    advice: String,
    input: Input,
    problem: Option<String>,
    answer: Box<Answer>,
    takes_nothing: bool,
}

impl LinePrompt {
    pub fn new(
        title: &'static str,
        advice: String,
        answer: impl Fn(&str, Context) -> Result<Actions, &'static str> + 'static,
    ) -> Self {
        Self {
            title,
            advice,
            input: Input::default(),
            problem: None,
            answer: Box::new(answer),
            takes_nothing: false,
        }
    }

    /// Starts with `text`, and takes its deletion as an answer too.
    pub fn editing(self, text: &str) -> Self {
        Self { input: Input::new(text.into()), takes_nothing: true, ..self }
    }

    /// An answer that will not do leaves the prompt open, with the reason.
    fn submit(&mut self, context: Context) -> Actions {
        let typed = self.input.value().trim();
        let actions = if typed.is_empty() && !self.takes_nothing {
            Err("Type something, or press Esc")
        } else {
            (self.answer)(typed, context)
        };
        self.problem = actions.as_ref().err().map(ToString::to_string);
        actions.unwrap_or_default()
    }
}

impl Overlay for LinePrompt {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let inside = centred_panel(painter, space, 64, 5, self.title);
        let [input, below] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        draw_input(painter, input, &self.input, "");
        let remark = match &self.problem {
            Some(problem) => prose(problem, bold(palette.bad)),
            None => prose(&self.advice, fg(palette.faint)),
        };
        painter.render(remark, below);
    }

    fn hints(&self) -> &'static [Hint] {
        &[("Enter", "OK", KeyCode::Enter), CLOSE]
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        if key.code == KeyCode::Enter {
            return self.submit(context);
        }
        if type_into(&mut self.input, key) {
            self.problem = None;
        }
        Actions::new()
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::Line
    }

    fn refused(&mut self, error: &Error) -> Actions {
        self.problem = Some(error.to_string());
        Actions::new()
    }
}
