//! The lists of commands, rules and edges.

use crossterm::event::KeyCode;

use super::list::{List, steps_for, type_into};
use super::{Action, Overlay};
use crate::app::{App, COMMANDS, Key, Keymap};
use crate::error::Result;
use crate::geometry::Edges;
use crate::rule::{NAMED_RULES, Rule, RuleSpec};

#[derive(Clone)]
pub(crate) struct MenuRow {
    pub label: String,
    /// Shown at the right: a key or a notation.
    pub aside: String,
    /// Shown under the list while the row is selected.
    pub detail: String,
    action: Action,
}

pub(crate) struct Menu {
    pub title: &'static str,
    pub placeholder: &'static str,
    pub list: List<MenuRow>,
    /// Whether any rule can be typed, beside those that are listed.
    pub takes_rules: bool,
    /// What to show when no row matches.
    pub problem: String,
    all: Vec<MenuRow>,
}

impl Menu {
    fn new(
        title: &'static str,
        placeholder: &'static str,
        all: Vec<MenuRow>,
        selected: Option<usize>,
    ) -> Self {
        let list = List { rows: all.clone(), selected: selected.unwrap_or(0), ..List::new() };
        Self { title, placeholder, list, takes_rules: false, problem: "Nothing matches".into(), all }
    }

    pub(in crate::app) fn of_commands(keymap: &Keymap) -> Self {
        let rows = COMMANDS.iter().map(|info| MenuRow {
            label: info.description.into(),
            aside: keymap.keys(info.command).map(|key| key.to_string()).collect::<Vec<_>>().join("  "),
            detail: format!("{}: {}", info.group.title(), info.name),
            action: Action::Run(info.command),
        });
        Self::new("Commands", "type to find a command", rows.collect(), None)
    }

    pub(in crate::app) fn of_rules(current: Rule) -> Self {
        let rows = NAMED_RULES.iter().filter_map(|named| {
            let action = Action::SetRule(RuleSpec::parse(named.notation).ok()?);
            Some(MenuRow {
                label: named.name.into(),
                aside: named.notation.into(),
                detail: named.description.into(),
                action,
            })
        });
        let selected = NAMED_RULES.iter().position(|named| Some(named) == current.named());
        Self {
            takes_rules: true,
            ..Self::new("Rules", "type a name, or a rule such as B36/S23", rows.collect(), selected)
        }
    }

    pub(in crate::app) fn of_edges(current: Edges) -> Self {
        let rows = Edges::ALL.map(|edges| MenuRow {
            label: edges.name().into(),
            aside: if edges == current { "now".into() } else { String::new() },
            detail: edges.description().into(),
            action: Action::SetEdges(edges),
        });
        Self::new(
            "Edges",
            "what lies beyond the world",
            rows.into(),
            Edges::ALL.iter().position(|&edges| edges == current),
        )
    }

    /// How many rows there are before any search.
    pub fn length(&self) -> usize {
        self.all.len()
    }

    fn narrow(&mut self) {
        self.list.narrow(self.all.iter().cloned(), |row| match row.action {
            Action::Run(command) => vec![row.label.clone(), command.info().name.into()],
            _ => vec![row.label.clone()],
        });
        // A letter or two is the start of a name, although `b` and `s` are rules too.
        let query = self.list.query.value();
        if !self.takes_rules || query.chars().all(char::is_alphabetic) && !self.list.rows.is_empty() {
            return;
        }
        match RuleSpec::parse(query) {
            Ok(spec) => {
                let aside =
                    format!("{}{}", spec.rule, spec.grid.map(|grid| grid.to_string()).unwrap_or_default());
                let (label, detail) = spec
                    .rule
                    .named()
                    .map_or(("As typed", "A rule of your own."), |named| (named.name, named.description));
                self.list.rows.retain(|row| row.label != label);
                self.list.rows.insert(
                    0,
                    MenuRow {
                        label: label.into(),
                        aside,
                        detail: detail.into(),
                        action: Action::SetRule(spec),
                    },
                );
            }
            Err(error) => self.problem = error.to_string(),
        }
    }
}

impl App {
    pub(super) fn press_in_menu(&mut self, key: Key) -> Result<()> {
        let Some(Overlay::Menu(menu)) = &mut self.overlay else { return Ok(()) };
        let action = menu.list.current().map(|row| row.action.clone());
        match (key.code, action, steps_for(key)) {
            (KeyCode::Enter, Some(action), _) => self.perform(action)?,
            (KeyCode::Tab, Some(action @ Action::SetRule(_)), _) => {
                self.perform(action)?;
                self.notice = None;
                self.new_soup()?;
                self.play();
            }
            (_, _, Some(steps)) => menu.list.shift(steps),
            _ if type_into(&mut menu.list.query, key) => menu.narrow(),
            _ => {}
        }
        Ok(())
    }
}
