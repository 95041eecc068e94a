//! A list that narrows as the user types.

use crossterm::event::{Event, KeyCode, KeyModifiers};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use torus_life::text::name_key;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::app::keymap::Key;

/// Longer text is not a name, a path or a rule.
pub(crate) const MAX_INPUT_BYTES: usize = 1000;
const PAGE: isize = 10;

/// How many rows a key moves the selection of a list by.
pub(crate) fn steps_for(key: Key) -> Option<isize> {
    match (key.code, key.modifiers) {
        (KeyCode::Up, _) | (KeyCode::Char('p'), KeyModifiers::CONTROL) => Some(-1),
        (KeyCode::Down, _) | (KeyCode::Char('n'), KeyModifiers::CONTROL) => Some(1),
        (KeyCode::PageUp, _) => Some(-PAGE),
        (KeyCode::PageDown, _) => Some(PAGE),
        _ => None,
    }
}

/// Edits a line of text. Returns whether that changed it.
pub(crate) fn type_into(input: &mut Input, key: Key) -> bool {
    if let KeyCode::Char(character) = key.code {
        let is_full = input.value().len() >= MAX_INPUT_BYTES;
        if character.is_control() || (key.modifiers.is_empty() && is_full) {
            return false;
        }
    }
    input.handle_event(&Event::Key(key.into())).is_some_and(|changed| changed.value)
}

/// How a row matches the query, the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Letters,
    Mention,
    Part,
    Whole,
}

pub(crate) struct List<T> {
    pub query: Input,
    /// The rows that match, the best first.
    pub rows: Vec<T>,
    pub selected: usize,
}

impl<T> List<T> {
    pub fn new() -> Self {
        Self { query: Input::default(), rows: Vec::new(), selected: 0 }
    }

    pub fn current(&self) -> Option<&T> {
        self.rows.get(self.selected)
    }

    pub fn shift(&mut self, steps: isize) {
        self.select(self.selected.saturating_add_signed(steps));
    }

    pub fn select(&mut self, row: usize) {
        self.selected = row.min(self.rows.len().saturating_sub(1));
    }

    /// Keeps the `rows` of which some name matches the query. An exact name comes first, and ties keep their order.
    pub fn narrow(&mut self, rows: impl IntoIterator<Item = T>, names: impl Fn(&T) -> Vec<String>) {
        self.narrow_with(rows, names, |_| false);
    }

    /// Narrows as [`Self::narrow`] does, but also keeps rows that are `wanted` for another reason. They come after the
    /// names that hold the query, and before those that have only its letters.
    pub fn narrow_with(
        &mut self,
        rows: impl IntoIterator<Item = T>,
        names: impl Fn(&T) -> Vec<String>,
        wanted: impl Fn(&T) -> bool,
    ) {
        let query =
            Pattern::new(self.query.value(), CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut buffer = Vec::new();
        let key = name_key(self.query.value());
        let mut score = |name: &String| match name_key(name) {
            exact if exact == key && !key.is_empty() => Some((Likeness::Whole, 0)),
            own => {
                let likeness = if own.contains(&key) { Likeness::Part } else { Likeness::Letters };
                query.score(Utf32Str::new(name, &mut buffer), &mut matcher).map(|score| (likeness, score))
            }
        };
        let mut scored: Vec<_> = rows
            .into_iter()
            .filter_map(|row| {
                let by_name = names(&row).iter().filter_map(&mut score).max();
                let is_mentioned = by_name < Some((Likeness::Mention, 0)) && wanted(&row);
                Some((if is_mentioned { (Likeness::Mention, 0) } else { by_name? }, row))
            })
            .collect();
        scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        self.rows = scored.into_iter().map(|(_, row)| row).collect();
        self.selected = 0;
    }
}
