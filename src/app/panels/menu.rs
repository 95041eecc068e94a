//! A list to choose one thing from.

use crossterm::event::KeyCode;
use torus_life::rule::{Rule, State};

use super::{List, steps_for, type_into};
use crate::app::feature::{Actions, AppAction, CHOOSE, CLOSE, Context, Hint, Overlay, PasteUse};
use crate::app::keymap::Key;
use crate::paint::Shade;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, centred_panel, draw_input, draw_list, draw_position, fg, page_of, row_of, trim,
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
    choose: fn(T) -> Actions,
}

impl<T: Copy + PartialEq> Menu<T> {
    pub fn new(
        title: &'static str,
        placeholder: &'static str,
        all: Vec<MenuRow<T>>,
        choose: fn(T) -> Actions,
    ) -> Self {
        let mut menu = Self { title, placeholder, list: List::new(), all, choose };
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

    /// Each swatch goes in the room that its label leaves.
    fn draw_swatches(&self, painter: &mut Painter, area: CharRect) {
        let Some((rule, _)) = self.all.first().and_then(|row| row.swatch) else { return };
        let palette = painter.palette.with_states(rule);
        for (line, row) in
            (0..).zip(&self.list.rows[page_of(self.list.selected, self.list.rows.len(), area.height)])
        {
            if let Some((_, state)) = row.swatch {
                painter.text(row_of(area, line), "██", fg(palette.of(Shade::of_state(rule, state))));
            }
        }
    }
}

impl<T: Copy + PartialEq> Overlay for Menu<T> {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let list = &self.list;
        let inside = centred_panel(
            painter,
            space,
            60,
            6 + (self.all.len() as i64).min(if space.height > 30 { 27 } else { 13 }),
            self.title,
        );
        draw_input(painter, row_of(inside, 0), &list.query, self.placeholder);
        painter.divider(row_of(inside, 1));
        let rows = trim(inside, 2, 2);
        draw_list(painter, rows, list.rows.len(), Some(list.selected), |index| {
            (list.rows[index].label.clone(), list.rows[index].aside.clone())
        });
        self.draw_swatches(painter, rows);
        painter.divider(row_of(inside, inside.height - 2));
        match list.current() {
            Some(row) => _ = painter.text(row_of(inside, inside.height - 1), &row.detail, fg(palette.accent)),
            None => painter.wrapped(rows, "Nothing matches", fg(palette.faint)),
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
