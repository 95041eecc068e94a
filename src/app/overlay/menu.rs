//! The lists of commands, rules and edges.

use crossterm::event::KeyCode;

use super::list::{List, steps_for, type_into};
use super::{CHOOSE, CLOSE, Hint, Overlay, PasteUse};
use crate::app::action::{Actions, AppAction, Context};
use crate::command::{COMMANDS, Command};
use crate::editor::Action;
use crate::geometry::{CharRect, Edges};
use crate::keymap::{Key, Keymap};
use crate::rule::{NAMED_RULES, Rule, RuleSpec};
use crate::widgets::{Painter, centred_panel, draw_input, draw_list, draw_position, fg, row_of, trim};

#[derive(Clone, Copy)]
enum Choice {
    Command(Command),
    Rule(RuleSpec),
    Edges(Edges),
}

#[derive(Clone)]
struct MenuRow {
    label: String,
    /// Shown at the right: a key or a notation.
    aside: String,
    /// Shown under the list while the row is selected.
    detail: String,
    choice: Choice,
}

pub(in crate::app) struct Menu {
    title: &'static str,
    placeholder: &'static str,
    list: List<MenuRow>,
    /// Whether any rule can be typed, beside those that are listed.
    takes_rules: bool,
    /// What to show when no row matches.
    problem: String,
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

    pub fn of_commands(keymap: &Keymap) -> Self {
        let rows = COMMANDS.iter().map(|info| MenuRow {
            label: info.description.into(),
            aside: keymap.keys(info.command).map(|key| key.to_string()).collect::<Vec<_>>().join("  "),
            detail: format!("{}: {}", info.group.title(), info.name),
            choice: Choice::Command(info.command),
        });
        Self::new("Commands", "type to find a command", rows.collect(), None)
    }

    pub fn of_rules(current: Rule) -> Self {
        let rows = NAMED_RULES.iter().filter_map(|named| {
            let choice = Choice::Rule(RuleSpec::parse(named.notation).ok()?);
            Some(MenuRow {
                label: named.name.into(),
                aside: named.notation.into(),
                detail: named.description.into(),
                choice,
            })
        });
        let selected = NAMED_RULES.iter().position(|named| Some(named) == current.named());
        Self {
            takes_rules: true,
            ..Self::new("Rules", "type a name, or a rule such as B36/S23", rows.collect(), selected)
        }
    }

    pub fn of_edges(current: Edges) -> Self {
        let rows = Edges::ALL.map(|edges| MenuRow {
            label: edges.name().into(),
            aside: if edges == current { "now".into() } else { String::new() },
            detail: edges.description().into(),
            choice: Choice::Edges(edges),
        });
        Self::new(
            "Edges",
            "what lies beyond the world",
            rows.into(),
            Edges::ALL.iter().position(|&edges| edges == current),
        )
    }

    fn narrow(&mut self) {
        self.list.narrow(self.all.iter().cloned(), |row| match row.choice {
            Choice::Command(command) => vec![row.label.clone(), command.info().name.into()],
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
                    MenuRow { label: label.into(), aside, detail: detail.into(), choice: Choice::Rule(spec) },
                );
            }
            Err(error) => self.problem = error.to_string(),
        }
    }
}

impl Overlay for Menu {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let (palette, list) = (painter.palette, &self.list);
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
        painter.divider(row_of(inside, inside.height - 2));
        match list.current() {
            Some(row) => _ = painter.text(row_of(inside, inside.height - 1), &row.detail, fg(palette.accent)),
            None => painter.wrapped(rows, &self.problem, fg(palette.faint)),
        }
        draw_position(painter, inside, list.selected, list.rows.len());
    }

    fn hints(&self) -> &'static [Hint] {
        match self.takes_rules {
            true => &[
                CHOOSE,
                ("Tab", "with a new soup", KeyCode::Tab),
                ("Enter", "on these cells", KeyCode::Enter),
                CLOSE,
            ],
            false => &[CHOOSE, ("Enter", "do it", KeyCode::Enter), CLOSE],
        }
    }

    fn key(&mut self, key: Key, _: Context) -> Actions {
        let close = AppAction::CloseOverlay;
        match (key.code, self.list.current().map(|row| row.choice), steps_for(key)) {
            (KeyCode::Enter, Some(Choice::Command(command)), _) => {
                return vec![close, AppAction::Command(command)];
            }
            (KeyCode::Enter, Some(Choice::Rule(spec)), _) => {
                return vec![close, Action::SetRule(spec).into()];
            }
            (KeyCode::Enter, Some(Choice::Edges(edges)), _) => {
                return vec![close, Action::SetEdges(edges).into()];
            }
            (KeyCode::Tab, Some(Choice::Rule(spec)), _) => {
                let steps = [Action::SetRule(spec), Action::ClearNotice, Action::NewSoup, Action::Play];
                return [close].into_iter().chain(steps.map(AppAction::from)).collect();
            }
            (_, _, Some(steps)) => self.list.shift(steps),
            _ if type_into(&mut self.list.query, key) => self.narrow(),
            _ => {}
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
