//! The pattern picker.

mod choice;
#[cfg(test)]
mod tests;
mod view;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use choice::Choice;
use crossterm::event::KeyCode;
use torus_life::catalog::Category;
use torus_life::error::Result;

use crate::app::action::{ToolAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{
    Actions, AppAction, CHOOSE, CLOSE, Context, Feature, FileAction, Hint, Overlay, PasteUse, Purpose,
};
use crate::app::keymap::Key;
use crate::app::panels::{Details, List, steps_for, type_into};
use crate::app::setup::Source;
use crate::app::task::{Queue, Task};
use crate::app::view::Notice;
use crate::paint::screen::CharRect;
use crate::paint::widgets::Painter;
use crate::storage::{self, PatternFile, RecentDrawing};

const PICK: Command = Command::Feature(&CommandInfo {
    name: "pick-pattern",
    default_keys: "p",
    description: "Pick a pattern",
    sentence: "Opens the library of gliders, guns and other finds.",
    keywords: &["library", "gallery", "examples", "gun"],
    needs: Needs::Nothing,
    group: Group::Patterns,
    listed_after: None,
    reads_world: true,
});

const RECENT: Command = Command::Feature(&CommandInfo {
    name: "recent",
    default_keys: "",
    description: "Recent drawings",
    sentence: "Reopens something that you drew earlier.",
    keywords: &["history", "restore", "recover"],
    needs: Needs::Nothing,
    group: Group::Program,
    listed_after: Some(Command::NextFile),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(PickerCommands)
}

struct PickerCommands;

impl Feature for PickerCommands {
    fn commands(&self) -> &[Command] {
        &[PICK, RECENT]
    }

    fn command(&mut self, command: Command, _: Context) -> Option<Result<Actions>> {
        let section = match command {
            PICK => Section::All,
            RECENT => Section::Recent,
            _ => return None,
        };
        Some(Ok(vec![AppAction::open(Picker::new(section))]))
    }
}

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

    /// The section so many `steps` to the right, going round.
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

struct Picker {
    list: List<Choice>,
    /// The details of the selected row.
    details: Details,
    section: Section,
    files: Vec<Arc<PatternFile>>,
    /// Reports the names of the files at once, and ends with the words in them too.
    listing: Task<Vec<Arc<PatternFile>>, Vec<Arc<PatternFile>>>,
    /// The folders that the user has opened or shut. Those at the top start open, and all others shut.
    toggled_folders: HashSet<Vec<String>>,
    recent: Vec<RecentDrawing>,
    /// `None` until the drawing on the screen has been sent to the shelf.
    recent_listing: Option<Task<Vec<RecentDrawing>>>,
}

impl Picker {
    fn new(section: Section) -> Self {
        Self {
            list: List::new(),
            details: Details::default(),
            section,
            files: Vec::new(),
            listing: Task::default(),
            toggled_folders: HashSet::new(),
            recent: Vec::new(),
            recent_listing: None,
        }
    }

    fn shows_tree(&self) -> bool {
        self.section == Section::Yours && self.list.query.value().is_empty()
    }

    /// A row for each folder that can be seen, and for each file in those that are open.
    fn tree(&self) -> Vec<Choice> {
        let is_open = |trail: &[String]| (trail.len() == 1) != self.toggled_folders.contains(trail);
        let mut rows = Vec::new();
        let mut previous: &[String] = &[];
        for same in self.files.chunk_by(|a, b| Arc::ptr_eq(&a.folders, &b.folders)) {
            let trail = &*same[0].folders;
            let shared = trail.iter().zip(previous).take_while(|(a, b)| a == b).count();
            let open = (1..=trail.len()).take_while(|&depth| is_open(&trail[..depth])).count();
            let folder =
                |depth: usize| Choice::Folder { trail: trail[..depth].into(), is_open: depth <= open };
            rows.extend((shared + 1..=trail.len().min(open + 1)).map(folder));
            if open == trail.len() {
                rows.extend(same.iter().cloned().map(Choice::File));
            }
            previous = trail;
        }
        rows
    }

    /// Names that match come first, and then patterns whose authors or comments do. Files are among all the rest only
    /// in a search.
    fn narrow(&mut self) {
        if self.shows_tree() {
            self.list.rows = self.tree();
            self.list.selected = 0;
            return;
        }
        let words: Vec<_> = self.list.query.value().split_whitespace().map(str::to_lowercase).collect();
        let searched_files = if words.is_empty() { &[] } else { &self.files[..] };
        let files = searched_files.iter().cloned().map(Choice::File);
        let choices = Choice::built_in().chain(self.recent.iter().cloned().map(Choice::Recent)).chain(files);
        let choices = choices.filter(|choice| self.section.contains(choice));
        self.list.narrow_with(choices, Choice::names, |choice| choice.mentions(&words));
    }

    /// Returns whether the row that was selected is still there, and so still is.
    fn refresh_rows(&mut self) -> bool {
        let current = self.list.current().cloned();
        self.narrow();
        let row = current.and_then(|current| self.list.rows.iter().position(|row| row.is_same(&current)));
        self.list.select(row.unwrap_or(0));
        row.is_some()
    }

    /// The details of a file follow once it has been read.
    fn refresh_details(&mut self, context: Context) {
        self.details = match self.list.current() {
            Some(Choice::BuiltIn(entry)) => Details::of_entry(entry, context.now),
            Some(Choice::Soup) => Details::of_soup(context.document.factory.seed(), context.now),
            Some(Choice::Folder { .. }) => {
                Details::text("Enter opens or shuts a folder. Typing searches names, authors and comments.")
            }
            Some(choice) => match choice.path() {
                Some(path) => Details::of_file(path, context.tasks),
                None => Details::default(),
            },
            None if self.section == Section::Yours => {
                Details::text("Name your pattern folders in the config file; `torus-life config` shows how.")
            }
            None if self.section == Section::Recent && self.recent.is_empty() => {
                Details::text("What you draw is kept here when you clear it, move on or quit.")
            }
            None => Details::text("Nothing matches."),
        };
    }

    /// More files or drawings have come.
    fn take_in_new_rows(&mut self, context: Context) {
        let is_at_best_match = !self.list.query.value().is_empty() && self.list.selected == 0;
        if is_at_best_match {
            // What has arrived may match better.
            self.narrow();
            self.refresh_details(context);
        } else if !self.refresh_rows() {
            self.refresh_details(context);
        }
    }
}

fn choose(choice: &Choice, purpose: Purpose) -> Actions {
    let action = match (choice, purpose) {
        (Choice::Recent(drawing), Purpose::Open) => {
            AppAction::File(FileAction::Read(drawing.path.clone(), Purpose::OpenRecent))
        }
        (Choice::Recent(drawing), _) => AppAction::File(FileAction::Read(drawing.path.clone(), purpose)),
        (Choice::File(file), _) => AppAction::File(FileAction::Read(file.path.clone(), purpose)),
        (Choice::Folder { .. }, _) => return Actions::new(),
        (Choice::BuiltIn(entry), Purpose::Hold) => ToolAction::Hold(Arc::new(entry.pattern.clone())).into(),
        (Choice::BuiltIn(entry), _) => WorldAction::Open(Source::BuiltIn(entry)).into(),
        (Choice::Soup, Purpose::Hold) => ToolAction::HoldSoup.into(),
        (Choice::Soup, _) => WorldAction::NewSoup.into(),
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
        self.list.query.reset();
        self.refresh_rows();
        self.refresh_details(context);
        self.listing = context.tasks.spawn("Listing your files", |context| {
            let files = storage::patterns_in(&context.environment.pattern_folders);
            context.report(files.clone());
            Ok(files.iter().map(|file| Arc::new(file.with_words())).collect())
        });
        self.recent_listing = None;
        vec![WorldAction::Autosave.into()]
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, self.list.current().cloned(), steps_for(key)) {
            (KeyCode::Enter, Some(Choice::Folder { trail, .. }), _) => {
                if !self.toggled_folders.remove(&trail) {
                    self.toggled_folders.insert(trail);
                }
                self.refresh_rows();
                return Actions::new();
            }
            (KeyCode::Enter, Some(choice), _) => return choose(&choice, Purpose::Open),
            (KeyCode::Tab, Some(choice), _) => return choose(&choice, Purpose::Hold),
            (KeyCode::Left, ..) => self.section = self.section.turned(-1),
            (KeyCode::Right, ..) => self.section = self.section.turned(1),
            (_, _, Some(steps)) => return self.scroll(steps, context),
            _ if type_into(&mut self.list.query, key) => {}
            _ => return Actions::new(),
        }
        self.narrow();
        self.refresh_details(context);
        Actions::new()
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.list.shift(steps);
        self.refresh_details(context);
        Actions::new()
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

    fn poll(&mut self, context: Context) -> Option<Actions> {
        let has_new_details = self.details.poll(context.now);
        let recent_listing = self.recent_listing.get_or_insert_with(|| {
            context.tasks.spawn_in(Queue::FILES, "Listing your drawings", |context| {
                Ok(context.environment.state().map(|state| state.recent_drawings()).unwrap_or_default())
            })
        });
        let mut actions = Actions::new();
        let mut has_new_rows = false;
        match recent_listing.poll() {
            Some(Ok(drawings)) => {
                self.recent = drawings;
                has_new_rows = true;
            }
            Some(Err(error)) => actions.push(Notice::error(error).into()),
            None => {}
        }
        match self.listing.poll().or_else(|| self.listing.progress().map(Ok)) {
            Some(Ok(files)) => {
                self.files = files;
                has_new_rows = true;
            }
            Some(Err(error)) => actions.push(Notice::error(error).into()),
            None => {}
        }
        if has_new_rows {
            self.take_in_new_rows(context);
        }
        (has_new_details || has_new_rows || !actions.is_empty()).then_some(actions)
    }

    fn wake_at(&self) -> Option<Instant> {
        self.details.wake_at()
    }

    fn tick(&mut self, now: Instant) -> Actions {
        self.details.tick(now)
    }

    fn reopened_by(&self, _: Context) -> Option<Command> {
        Some(PICK)
    }
}
