//! The list of rules, with a preview of each and tick boxes to change it.

#[cfg(test)]
mod tests;
mod view;

use std::time::Instant;

use crossterm::event::KeyCode;
use torus_life::format::RuleLibrary;
use torus_life::geometry::Size;
use torus_life::rule::{NAMED_RULES, Rule, RuleSpec};

use crate::app::action::{ShapeAction, TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{
    Actions, AppAction, CHOOSE, CLOSE, Context, Feature, Hint, Launcher, Overlay, PasteUse,
};
use crate::app::keymap::Key;
use crate::app::panels::{List, Preview, steps_for, type_into};
use crate::app::setup::Soup;
use crate::app::task::Task;
use crate::app::view::{Notice, ViewAction};
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;

const PREVIEW_SIZE: Size = Size::new(38, 26);
/// A cell would see itself round so small a torus.
const MAX_PREVIEWED_RANGE: i64 = 12;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "pick-rule",
    default_keys: "R",
    description: "Change the rule",
    sentence: "Chooses when cells are born and when they survive.",
    keywords: &["rules", "automaton", "highlife"],
    needs: Needs::Nothing,
    group: Group::Patterns,
    listed_after: Some(Command::PreviousWorld),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| Ok(vec![AppAction::open(RuleList::new(context))]))
}

/// The box for a cell, dead or alive, with so many neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
struct TickBox {
    is_alive: bool,
    count: u32,
}

impl TickBox {
    /// The boxes for birth, and then those for survival.
    fn all(rule: Rule) -> Vec<Self> {
        if rule.life_like().is_none() {
            return Vec::new();
        }
        let row = |is_alive| (0..=rule.neighbourhood().size()).map(move |count| Self { is_alive, count });
        row(false).chain(row(true)).collect()
    }
}

#[derive(Clone)]
enum Row {
    Rule(RuleSpec),
    /// The name or the path of a rule file, which is read once it is selected.
    File(String),
}

impl Row {
    fn spec(&self) -> Option<RuleSpec> {
        if let Self::Rule(spec) = self { Some(*spec) } else { None }
    }

    fn acts_like(&self, rule: Rule) -> bool {
        self.spec().is_some_and(|own| own.rule.acts_like(&rule) && own.rule.has_marks() == rule.has_marks())
    }
}

struct RuleList {
    list: List<Row>,
    /// The names of the user's rule files.
    files: Vec<String>,
    listing: Task<Vec<String>>,
    /// Reads the file that is selected.
    reading: Task<RuleSpec>,
    /// The box that Space ticks, as its place in [`TickBox::all`].
    focus: Option<usize>,
    preview: Option<Preview>,
    /// Why what has been typed is no rule, or what is wrong with the selected file.
    problem: String,
    /// A key that chose the selected file before it had been read.
    waiting_key: Option<Key>,
}

impl RuleList {
    pub fn new(context: Context) -> Self {
        let mut list = Self {
            list: List::new(),
            files: Vec::new(),
            listing: Task::default(),
            reading: Task::default(),
            focus: None,
            preview: None,
            problem: String::new(),
            waiting_key: None,
        };
        list.show(context.world().rule(), context);
        list
    }

    fn current(&self) -> Option<RuleSpec> {
        self.list.current()?.spec()
    }

    fn all_rows(&self) -> Vec<Row> {
        let named =
            NAMED_RULES.iter().filter_map(|named| RuleSpec::parse(named.notation).ok()).map(Row::Rule);
        named.chain(self.files.iter().cloned().map(Row::File)).collect()
    }

    /// Lists every rule, and selects this one.
    fn show(&mut self, rule: Rule, context: Context) {
        let mut rows = self.all_rows();
        if !rows.iter().any(|row| row.acts_like(rule)) {
            rows.insert(0, Row::Rule(rule.into()));
        }
        let selected = rows.iter().position(|row| row.acts_like(rule)).unwrap_or(0);
        self.list = List { rows, selected, ..List::new() };
        self.refresh_preview(context);
    }

    fn narrow(&mut self, context: Context) {
        self.list.narrow(self.all_rows(), |row| match row {
            Row::Rule(spec) => vec![spec.rule.label()],
            Row::File(name) => vec![name.clone()],
        });
        match self.typed_file() {
            Some(typed) => {
                self.list.rows.retain(|row| !matches!(row, Row::File(name) if *name == typed));
                self.list.rows.insert(0, Row::File(typed));
            }
            None => self.add_typed_rule(),
        }
        self.focus = None;
        self.refresh_preview(context);
    }

    /// What has been typed, if it is a path or the whole name of a rule file. That wins over a built-in name.
    fn typed_file(&self) -> Option<String> {
        let query = self.list.query.value().trim();
        if RuleLibrary::is_like_a_path(query) {
            return Some(query.into());
        }
        let (typed, grid) = query.split_at(query.find(':').unwrap_or(query.len()));
        let exact = self.files.iter().find(|name| *name == typed);
        let name = exact.or_else(|| self.files.iter().find(|name| name.eq_ignore_ascii_case(typed)))?;
        Some(format!("{name}{grid}"))
    }

    fn add_typed_rule(&mut self) {
        // A letter or two is the start of a name, although `b` and `s` are rules too.
        let query = self.list.query.value();
        let is_marked = |spec: &RuleSpec| spec.rule.life_like().is_none() || spec.rule.has_marks();
        match RuleSpec::parse(query) {
            Ok(typed)
                if self.list.rows.is_empty()
                    || !query.chars().all(char::is_alphabetic)
                    || is_marked(&typed) =>
            {
                self.list.rows.retain(|row| !row.acts_like(typed.rule));
                self.list.rows.insert(0, Row::Rule(typed));
            }
            Ok(_) => {}
            Err(error) => self.problem = error.to_string(),
        }
    }

    /// The preview of a rule file follows once it has been read.
    fn refresh_preview(&mut self, context: Context) {
        let now = context.now;
        self.waiting_key = None;
        self.reading.cancel();
        self.preview = self.current().and_then(|RuleSpec { rule, .. }| {
            // The sparsest soups would leave so small a world empty.
            let density = context.document.factory.density_for(rule).max(4.0 / PREVIEW_SIZE.area() as f64);
            if rule.range() > MAX_PREVIEWED_RANGE {
                return None;
            }
            let soup = Soup::new(context.document.factory.seed(), density);
            Preview::of_soup(soup, rule, PREVIEW_SIZE, now).ok()
        });
        if let Some(Row::File(name)) = self.list.current().cloned() {
            self.problem.clear();
            self.reading = context
                .tasks
                .spawn("Reading", move |context| Ok(context.environment.rules.parse_typed(&name)?));
        }
    }

    fn show_files(&mut self, names: Vec<String>, context: Context) {
        self.files = names;
        if self.list.query.value().is_empty() {
            self.list.rows.extend(self.files.iter().cloned().map(Row::File));
        } else {
            // Enter may have come before the names did.
            let waiting_key = self.waiting_key;
            self.narrow(context);
            self.waiting_key = waiting_key;
        }
    }

    /// The first press goes to the box for birth with one neighbour.
    fn move_focus(&mut self, steps: isize) {
        let boxes = self.current().map_or(0, |spec| TickBox::all(spec.rule).len()) as isize;
        let moved = |focus: usize| (focus as isize + steps).rem_euclid(boxes) as usize;
        self.focus = if boxes > 0 { Some(self.focus.map_or(1, moved)) } else { None };
    }
}

impl Overlay for RuleList {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        view::draw(painter, self, space);
    }

    fn hints(&self) -> &'static [Hint] {
        const SOUP: Hint = ("Tab", "with a new soup", KeyCode::Tab);
        match self.focus {
            Some(_) => {
                &[("←→", "move", KeyCode::Right), ("Space", "tick", KeyCode::Char(' ')), CHOOSE, SOUP, CLOSE]
            }
            None => &[
                CHOOSE,
                ("←→", "boxes", KeyCode::Right),
                SOUP,
                ("Enter", "on these cells", KeyCode::Enter),
                CLOSE,
            ],
        }
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        let close = AppAction::CloseOverlay;
        match (key.code, self.current(), self.focus, steps_for(key)) {
            (KeyCode::Enter, Some(spec), ..) => return vec![close, ShapeAction::SetRule(spec).into()],
            (KeyCode::Tab, Some(spec), ..) => {
                return vec![
                    close,
                    ShapeAction::SetRule(spec).into(),
                    ViewAction::ClearNotice.into(),
                    WorldAction::NewSoup.into(),
                    TimeAction::Play.into(),
                ];
            }
            (KeyCode::Enter | KeyCode::Tab, None, ..) => self.waiting_key = Some(key),
            (KeyCode::Char(' '), _, Some(focus), _) => return self.click_button(focus, context),
            (.., Some(steps)) => return self.scroll(steps, context),
            (KeyCode::Left | KeyCode::Right, ..)
                if self.list.query.value().is_empty() || self.focus.is_some() =>
            {
                self.move_focus(if key.code == KeyCode::Left { -1 } else { 1 })
            }
            _ if type_into(&mut self.list.query, key) => self.narrow(context),
            _ => {}
        }
        Actions::new()
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.list.shift(steps);
        self.refresh_preview(context);
        Actions::new()
    }

    fn opened(&mut self, context: Context) -> Actions {
        self.listing =
            context.tasks.spawn("Listing the rule files", |context| Ok(context.environment.rules.names()));
        Actions::new()
    }

    fn poll(&mut self, context: Context) -> Option<Actions> {
        let mut news = None;
        if let Some(listed) = self.listing.poll() {
            match listed {
                Ok(names) => self.show_files(names, context),
                Err(problem) => self.problem = problem,
            }
            news = Some(Actions::new());
        }
        match self.reading.poll() {
            Some(Ok(spec)) => {
                self.list.rows[self.list.selected] = Row::Rule(spec);
                if let Some(key) = self.waiting_key.take() {
                    return Some(self.key(key, context));
                }
                self.refresh_preview(context);
            }
            Some(Err(problem)) => self.problem = problem,
            None => return news,
        }
        Some(Actions::new())
    }

    /// The first click only shows a rule.
    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        match row as isize - self.list.selected as isize {
            0 => self.key(Key::plain(KeyCode::Enter), context),
            steps => self.scroll(steps, context),
        }
    }

    /// Gives the world the selected rule with this box changed, and stays open.
    fn click_button(&mut self, button: usize, context: Context) -> Actions {
        let Some(RuleSpec { rule, .. }) = self.current() else { return Actions::new() };
        let Some(&TickBox { is_alive, count }) = TickBox::all(rule).get(button) else {
            return Actions::new();
        };
        self.focus = Some(button);
        match rule.with_count(is_alive, count, rule.lives_with(is_alive, count) != Some(true)) {
            Ok(rule) => {
                self.show(rule, context);
                vec![
                    ShapeAction::SetRule(rule.into()).into(),
                    Notice::info(format!("The rule is now {}", rule.label())).into(),
                ]
            }
            Err(error) => vec![Notice::error(error.to_string()).into()],
        }
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::LineOrPattern
    }

    fn wake_at(&self) -> Option<Instant> {
        self.preview.as_ref()?.next_step
    }

    fn tick(&mut self, now: Instant) -> Actions {
        let has_changed = self.preview.as_mut().is_some_and(|preview| preview.animate(now));
        if has_changed { vec![ViewAction::Redraw.into()] } else { Actions::new() }
    }
}
