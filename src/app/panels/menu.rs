//! A list to choose one thing from.

use std::borrow::Cow;

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use torus_life::rule::{Rule, State};

use super::{List, steps_for, type_into};
use crate::app::feature::{Actions, AppAction, CHOOSE, CLOSE, Context, Hint, Overlay, PasteUse};
use crate::app::keymap::Key;
use crate::paint::Shade;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, centred_panel, divider, draw_input, draw_list, draw_position, fg, prose,
};

/// When a row is in the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shown {
    Always,
    UntilTyped,
    WhenTyped,
}

#[derive(Clone)]
pub(crate) struct MenuRow<T> {
    pub label: String,
    /// Shown at the right: a key or a notation.
    pub aside: String,
    /// Shown under the list while the row is selected.
    pub detail: String,
    /// The words that typing finds it by.
    pub names: Vec<String>,
    /// A state whose colour is shown before the label.
    pub swatch: Option<(Rule, State)>,
    pub shown: Shown,
    pub choice: T,
}

impl<T> MenuRow<T> {
    /// A row that is found by its label and its aside.
    pub fn new(
        label: impl Into<String>,
        aside: impl Into<String>,
        detail: impl Into<String>,
        choice: T,
    ) -> Self {
        let label = label.into();
        let aside = aside.into();
        let names = vec![label.clone(), aside.clone()];
        Self { label, aside, detail: detail.into(), names, swatch: None, shown: Shown::Always, choice }
    }
}

pub(crate) struct Menu<T> {
    title: &'static str,
    placeholder: &'static str,
    list: List<MenuRow<T>>,
    all: Vec<MenuRow<T>>,
    /// What a choice does, once the menu has closed.
    choose: Box<dyn Fn(T) -> Actions>,
}

impl<T: Copy + PartialEq> Menu<T> {
    pub fn new(
        title: &'static str,
        placeholder: &'static str,
        all: Vec<MenuRow<T>>,
        choose: impl Fn(T) -> Actions + 'static,
    ) -> Self {
        let mut menu = Self { title, placeholder, list: List::new(), all, choose: Box::new(choose) };
        menu.narrow();
        menu
    }

    fn narrow(&mut self) {
        let hidden =
            if self.list.query.value().trim().is_empty() { Shown::WhenTyped } else { Shown::UntilTyped };
        let rows = self.all.iter().filter(|row| row.shown != hidden).cloned();
        self.list.narrow(rows, |row| row.names.clone());
    }

    /// Starts at the row of this choice, if there is one.
    pub fn selecting(mut self, choice: T) -> Self {
        self.list.select(self.all.iter().position(|row| row.choice == choice).unwrap_or(0));
        self
    }

    fn draw_rows(&self, painter: &mut Painter, area: Rect) {
        let palette = match self.all.first().and_then(|row| row.swatch) {
            Some((rule, _)) => painter.palette.with_states(rule),
            None => Cow::Borrowed(painter.palette),
        };
        draw_list(painter, area, self.list.rows.len(), Some(self.list.selected), |index| {
            let row = &self.list.rows[index];
            let mut label = Line::default();
            if let Some((rule, state)) = row.swatch {
                label.push_span(Span::styled("██ ", fg(palette.of(Shade::of_state(rule, state)))));
            }
            label.push_span(&row.label);
            (label, row.aside.clone())
        });
    }
}

impl<T: Copy + PartialEq> Overlay for Menu<T> {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let list = &self.list;
        let max_rows = if space.height > 30 { 27 } else { 13 };
        let height = 6 + self.all.len().min(max_rows) as u16;
        let inside = centred_panel(painter, space, 60, height, self.title);
        let [input, upper_line, rows, lower_line, detail] =
            Layout::vertical([Length(1), Max(1), Fill(1), Max(1), Length(1)]).areas(inside);

        draw_input(painter, input, &list.query, self.placeholder);
        painter.render(divider(palette), upper_line);
        self.draw_rows(painter, rows);
        painter.render(divider(palette), lower_line);
        match list.current() {
            Some(row) => painter.line(Span::styled(&row.detail, fg(palette.accent)), detail),
            None => painter.render(prose("Nothing matches", fg(palette.faint)), rows),
        }
        draw_position(painter, inside, list.selected, list.rows.len());
    }

    fn hints(&self) -> &'static [Hint] {
        &[CHOOSE, ("Enter", "do it", KeyCode::Enter), CLOSE]
    }

    fn key(&mut self, key: Key, _: Context) -> Actions {
        if key.code == KeyCode::Enter
            && let Some(row) = self.list.current()
        {
            let mut actions = vec![AppAction::CloseOverlay];
            actions.extend((self.choose)(row.choice));
            return actions;
        }
        if let Some(steps) = steps_for(key) {
            self.list.shift(steps);
        } else if type_into(&mut self.list.query, key) {
            self.narrow();
        }
        Actions::new()
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        self.list.shift(steps);
        Actions::new()
    }

    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        self.list.select(row);
        self.key(Key::plain(KeyCode::Enter), context)
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::LineOrPattern
    }
}
