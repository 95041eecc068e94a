//! The one panel that may lie over the world, and takes the keys while it does.

mod census;
mod list;
mod menu;
mod picker;
mod preview;
mod prompt;

use std::time::Instant;

use crossterm::event::KeyCode;

pub(crate) use census::CensusList;
pub(crate) use menu::Menu;
pub(crate) use picker::Picker;
pub(super) use prompt::Asking;
pub(crate) use prompt::Prompt;

use super::{App, Command, Effect, Export, Key};
use crate::error::Result;
use crate::geometry::{Edges, Topology};
use crate::rule::RuleSpec;
use crate::text::printable;

/// The rules and the mouse, then the keys on two pages.
pub(crate) const HELP_PAGES: usize = 3;
/// Longer text is not a name, a path or a rule.
const MAX_INPUT_BYTES: usize = 1000;

pub(crate) enum Overlay {
    Help { page: usize },
    Menu(Menu),
    Picker(Box<Picker>),
    Prompt(Prompt),
    Question(Question),
    Census(CensusList),
}

impl Overlay {
    pub(super) fn wake_at(&self) -> Option<Instant> {
        if let Self::Picker(picker) = self { picker.preview.as_ref()?.next_step } else { None }
    }
}

/// What choosing a row, or saying yes, does.
#[derive(Clone)]
pub(super) enum Action {
    Run(Command),
    SetRule(RuleSpec),
    SetEdges(Edges),
    Reshape(Topology),
    Wrap,
    Overwrite(Box<Export>),
}

pub(crate) struct Question {
    pub title: &'static str,
    pub text: String,
    action: Action,
}

impl Question {
    pub(super) fn new(title: &'static str, text: String, action: Action) -> Self {
        Self { title, text: printable(&text), action }
    }
}

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        self.close_overlay();
        (self.overlay, self.needs_frame) = (Some(Overlay::Question(question)), true);
    }

    pub(super) fn close_overlay(&mut self) {
        match self.overlay.take() {
            Some(Overlay::Census(list)) if list.census.is_none() => self.effects.push(Effect::CancelCount),
            Some(Overlay::Census(list)) => self.last_census = Some(list),
            _ => {}
        }
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        self.close_overlay();
        match action {
            Action::Run(command) => self.run(command)?,
            Action::SetRule(spec) => self.set_rule(spec)?,
            Action::SetEdges(edges) => self.set_edges(edges)?,
            Action::Reshape(topology) => self.resize_to(topology)?,
            Action::Wrap => self.wrap()?,
            Action::Overwrite(export) => self.export(*export, true),
        }
        Ok(())
    }

    pub(super) fn press_in_overlay(&mut self, key: Key) -> Result<()> {
        let command = self.settings.keymap.command(key);
        match (&mut self.overlay, key.code) {
            (_, KeyCode::Esc) => self.close_overlay(),
            (Some(Overlay::Menu(_)), _) => self.press_in_menu(key)?,
            (Some(Overlay::Picker(_)), _) => self.press_in_picker(key)?,
            (Some(Overlay::Prompt(_)), _) => self.press_in_prompt(key)?,
            (Some(Overlay::Question(question)), KeyCode::Char('y' | 'Y')) => {
                let action = question.action.clone();
                self.perform(action)?;
            }
            (Some(Overlay::Question(_)), KeyCode::Char('n' | 'N')) => self.close_overlay(),
            (Some(Overlay::Question(_)), _) => {}
            _ if command == Some(Command::Quit) => self.run(Command::Quit)?,
            (Some(Overlay::Census(_)), _) => self.press_in_census(key, command),
            (_, KeyCode::Left | KeyCode::Up | KeyCode::PageUp | KeyCode::BackTab) => self.scroll_overlay(-1),
            (_, KeyCode::Right | KeyCode::Down | KeyCode::PageDown | KeyCode::Tab) => self.scroll_overlay(1),
            // Help names keys, so pressing one does what it says.
            _ => {
                self.close_overlay();
                command
                    .filter(|command| !matches!(command, Command::Help | Command::Toggle))
                    .map_or(Ok(()), |command| self.run(command))?;
            }
        }
        Ok(())
    }

    pub(super) fn scroll_overlay(&mut self, steps: isize) {
        match &mut self.overlay {
            Some(Overlay::Help { page }) => {
                *page = (*page + HELP_PAGES).saturating_add_signed(steps) % HELP_PAGES
            }
            Some(Overlay::Menu(menu)) => menu.list.shift(steps),
            Some(Overlay::Prompt(prompt)) => prompt.shift(steps),
            Some(Overlay::Census(census)) => census.shift(steps),
            Some(Overlay::Picker(picker)) => {
                picker.list.shift(steps);
                self.refresh_preview();
            }
            Some(Overlay::Question(_)) | None => {}
        }
    }

    /// A click chooses a row. In the picker the first click only shows it, as there are two ways to choose.
    pub(super) fn click_row(&mut self, row: usize) -> Result<()> {
        let (selected, needs_two_clicks) = match &self.overlay {
            Some(Overlay::Menu(menu)) => (menu.list.selected as isize, false),
            Some(Overlay::Picker(picker)) => (picker.list.selected as isize, true),
            Some(Overlay::Census(census)) => (census.selected as isize, false),
            Some(Overlay::Prompt(prompt)) => {
                (prompt.selected.map_or(-1, |selected| selected as isize), false)
            }
            _ => return Ok(()),
        };
        self.scroll_overlay(row as isize - selected);
        if needs_two_clicks && row as isize != selected {
            Ok(())
        } else {
            self.press_in_overlay(Key::plain(KeyCode::Enter))
        }
    }

    /// Types one pasted line into an overlay that takes text. Returns whether the paste has been dealt with.
    pub(super) fn paste_into_overlay(&mut self, text: &str) -> bool {
        let line = Some(text.trim())
            .filter(|line| line.len() <= MAX_INPUT_BYTES && !line.contains(['\n', '\r']))
            .map(printable);
        match (&mut self.overlay, line) {
            (Some(Overlay::Prompt(_)), None) => self.complain("Only one line can be pasted here"),
            (Some(Overlay::Prompt(_) | Overlay::Menu(_) | Overlay::Picker(_)), Some(line)) => {
                // Typing text can open nothing and so cannot fail.
                line.chars().for_each(|c| drop(self.press_in_overlay(Key::plain(KeyCode::Char(c)))));
            }
            _ => return false,
        }
        true
    }
}
