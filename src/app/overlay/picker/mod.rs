//! The pattern picker.

mod choice;
mod details;
mod view;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use choice::Choice;
use crossterm::event::KeyCode;
use details::Details;

use super::list::{List, steps_for, type_into};
use super::{CHOOSE, CLOSE, Hint, Overlay, PasteUse};
use crate::app::action::{Actions, AppAction, Context};
use crate::app::message::{Effect, Purpose, Reply};
use crate::catalog::Category;
use crate::editor::Action;
use crate::geometry::CharRect;
use crate::keymap::Key;
use crate::setup::Source;
use crate::storage::RecentDrawing;
use crate::widgets::Painter;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    All,
    Category(Category),
    Yours,
    Recent,
}

impl Section {
    fn title(self) -> String {
        match self {
            Self::All => "All".into(),
            Self::Category(category) => category.title(),
            Self::Yours => "Your files".into(),
            Self::Recent => "Recent".into(),
        }
    }

    /// The one so many `steps` to the right, going round.
    fn turned(self, steps: isize) -> Self {
        let all: Vec<_> = [Self::All]
            .into_iter()
            .chain(Category::ALL.map(Self::Category))
            .chain([Self::Yours, Self::Recent])
            .collect();
        let place = all.iter().position(|&section| section == self).unwrap_or(0) + all.len();
        all[place.saturating_add_signed(steps) % all.len()]
    }

    fn contains(self, choice: &Choice) -> bool {
        match (self, choice) {
            (Self::Category(category), Choice::BuiltIn(entry)) => entry.category == category,
            (Self::All, _) | (Self::Yours, Choice::File(_)) | (Self::Recent, Choice::Recent(_)) => true,
            _ => false,
        }
    }
}

pub(in crate::app) struct Picker {
    list: List<Choice>,
    /// Of the selected row.
    details: Details,
    section: Section,
    files: Vec<PathBuf>,
    recent: Vec<RecentDrawing>,
}

impl Picker {
    pub fn new() -> Self {
        Self {
            list: List::new(),
            details: Details::default(),
            section: Section::All,
            files: Vec::new(),
            recent: Vec::new(),
        }
    }

    pub fn of_recent_drawings() -> Self {
        Self { section: Section::Recent, ..Self::new() }
    }

    fn narrow(&mut self) {
        let choices = Choice::built_in().chain(self.files.iter().cloned().map(Choice::File));
        let choices = choices.chain(self.recent.iter().cloned().map(Choice::Recent));
        self.list.narrow(choices.filter(|choice| self.section.contains(choice)), Choice::names);
    }

    /// Those of a file follow once it has been read.
    fn refresh_details(&mut self, context: Context) -> Actions {
        self.details = match self.list.current() {
            Some(Choice::BuiltIn(entry)) => Details::of_entry(entry, context.now),
            Some(Choice::Soup) => Details::of_soup(context.editor.factory().seed(), context.now),
            Some(Choice::File(path) | Choice::Recent(RecentDrawing { path, .. })) => {
                self.details = Details::default();
                return vec![Effect::Read { path: path.clone(), purpose: Purpose::Preview }.into()];
            }
            None if self.section == Section::Yours => {
                Details::text("Name your pattern folders in the config file; `torus-life config` shows how.")
            }
            None if self.section == Section::Recent && self.recent.is_empty() => {
                Details::text("What you draw is kept here when you clear it, move on or quit.")
            }
            None => Details::text("Nothing matches."),
        };
        Actions::new()
    }
}

fn choose(choice: &Choice, purpose: Purpose) -> Actions {
    let action = match (choice, purpose) {
        (Choice::Recent(drawing), Purpose::Open) => {
            Effect::Read { path: drawing.path.clone(), purpose: Purpose::OpenRecent }.into()
        }
        (Choice::File(path) | Choice::Recent(RecentDrawing { path, .. }), _) => {
            Effect::Read { path: path.clone(), purpose }.into()
        }
        (Choice::BuiltIn(entry), Purpose::Hold) => Action::Hold(Arc::new(entry.pattern.clone())).into(),
        (Choice::BuiltIn(entry), _) => Action::Open(Source::BuiltIn(entry)).into(),
        (Choice::Soup, Purpose::Hold) => Action::HoldSoup.into(),
        (Choice::Soup, _) => Action::NewSoup.into(),
    };
    vec![AppAction::CloseOverlay, action]
}

impl Overlay for Picker {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        view::draw(painter, self, space);
    }

    fn hints(&self) -> &'static [Hint] {
        &[
            CHOOSE,
            ("←→", "category", KeyCode::Right),
            ("Tab", "hold to stamp", KeyCode::Tab),
            ("Enter", "open", KeyCode::Enter),
            CLOSE,
        ]
    }

    fn opened(&mut self, context: Context) -> Actions {
        self.narrow();
        [Action::Autosave.into(), Effect::ListUserPatterns.into()]
            .into_iter()
            .chain(self.refresh_details(context))
            .collect()
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, self.list.current().cloned(), steps_for(key)) {
            (KeyCode::Enter, Some(choice), _) => return choose(&choice, Purpose::Open),
            (KeyCode::Tab, Some(choice), _) => return choose(&choice, Purpose::Hold),
            (KeyCode::Left, ..) => self.section = self.section.turned(-1),
            (KeyCode::Right, ..) => self.section = self.section.turned(1),
            (_, _, Some(steps)) => return self.scroll(steps, context),
            _ if type_into(&mut self.list.query, key) => {}
            _ => return Actions::new(),
        }
        self.narrow();
        self.refresh_details(context)
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.list.shift(steps);
        self.refresh_details(context)
    }

    /// The first click only shows a pattern, as there are two ways to choose it.
    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        match row as isize - self.list.selected as isize {
            0 => self.key(Key::plain(KeyCode::Enter), context),
            steps => self.scroll(steps, context),
        }
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::LineOrPattern
    }

    fn reply(&mut self, reply: Reply, context: Context) -> Actions {
        match reply {
            Reply::UserPatterns(paths) => self.files = paths,
            Reply::RecentDrawings(drawings) => self.recent = drawings,
            Reply::Read { path, result, .. } if self.list.current().and_then(Choice::path) == Some(&path) => {
                self.details = result.map_or_else(
                    |error| Details::text(&error),
                    |pattern| Details::of_file(&pattern, &path, context.now),
                );
                return Actions::new();
            }
            _ => return Actions::new(),
        }
        let selected = self.list.selected;
        self.narrow();
        self.scroll(selected as isize, context)
    }

    fn wake_at(&self) -> Option<Instant> {
        self.details.preview.as_ref()?.next_step
    }

    fn tick(&mut self, now: Instant) -> Actions {
        let has_changed = self.details.preview.as_mut().is_some_and(|preview| preview.animate(now));
        has_changed.then(|| Action::Redraw.into()).into_iter().collect()
    }
}
