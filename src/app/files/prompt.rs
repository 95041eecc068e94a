//! Asks for a path, with completion and a preview of the file.

use std::path::{Path, PathBuf};
use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::Layout;
use ratatui::text::Span;
use torus_life::format::{Format, has_pattern_extension};
use torus_life::text::printable;
use tui_input::Input;

use super::Files;
use crate::app::feature::{
    Actions, AppAction, CHOOSE, CLOSE, Context, FileAction, Hint, Overlay, PasteUse, Purpose,
};
use crate::app::keymap::Key;
use crate::app::panels::{Details, Freeze, steps_for, type_into};
use crate::app::task::Task;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, bold, centred_panel, divider, draw_input, draw_list, ellipsized, fg, prose,
};
use crate::storage::{Listing, has_input_extension, plain_path};

const LIST_WIDTH: u16 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum PathUse {
    Save,
    SaveThenQuit,
    Open,
    Picture,
    Recording,
}

pub(in crate::app) struct PathPrompt {
    title: &'static str,
    advice: String,
    input: Input,
    /// What Enter takes if nothing is typed.
    suggestion: String,
    problem: Option<String>,
    /// The completion that is chosen, if any.
    selected: Option<usize>,
    kind: PathUse,
    /// The names in the folder that has been typed so far, once it has been read.
    listing: Option<Listing>,
    listing_task: Task<Listing>,
    /// The file that is chosen or typed, and what is in it once it has been read.
    previewed: Option<PathBuf>,
    details: Details,
    freeze: Freeze,
}

impl PathPrompt {
    pub(in crate::app) fn new(kind: PathUse, context: Context, files: &Files) -> Self {
        let stem = file_stem(context.document.history.provenance().notes.name.as_deref().unwrap_or_default());
        let text_of = |path: &Path| printable(&path.to_string_lossy());
        let format = Format::suited_to(context.view.frame.population, context.world().is_tree());
        let (title, advice, suggestion) = match kind {
            PathUse::Save | PathUse::SaveThenQuit => (
                "Save",
                "The ending sets the format: .rle .cells .lif .mc".into(),
                files.own_path(context.document).map_or(format!("{stem}.{}", format.extension()), text_of),
            ),
            PathUse::Open => (
                "Open",
                "Any pattern file, gzipped or not, or a PNG, GIF or JPEG".into(),
                files.last_path().map(text_of).unwrap_or_default(),
            ),
            PathUse::Picture => ("Save a picture", "What is in view, as PNG".into(), format!("{stem}.png")),
            PathUse::Recording => {
                ("Record a GIF", "What is in view, from now until you stop it".into(), format!("{stem}.gif"))
            }
        };
        Self {
            title,
            advice,
            input: Input::default(),
            suggestion,
            problem: None,
            selected: None,
            kind,
            listing: None,
            listing_task: Task::default(),
            previewed: None,
            details: Details::default(),
            freeze: Freeze::default(),
        }
    }

    /// The folder that has been typed, with its slash, and the start of a name in it. Until anything is, the folder
    /// is that of the suggestion.
    fn parts(&self) -> (&str, &str) {
        fn split(path: &str) -> (&str, &str) {
            path.split_at(path.rfind(std::path::is_separator).map_or(0, |slash| slash + 1))
        }
        if self.input.value().is_empty() {
            (split(&self.suggestion).0, "")
        } else {
            split(self.input.value())
        }
    }

    fn list_folder(&mut self, context: Context) {
        let ending = match self.kind {
            PathUse::Picture => Some("png"),
            PathUse::Recording => Some("gif"),
            _ => None,
        };
        self.listing = None;
        let folder = self.parts().0.to_string();
        self.listing_task =
            context.tasks.spawn("Listing the folder", move |_| Ok(Listing::of(&folder, ending)));
    }

    /// Asks for the pattern in the file that is chosen, or is the only one that what is typed can mean.
    fn refresh_preview(&mut self, context: Context) {
        let names = self.completions();
        let (folder, start) = self.parts();
        let only_completion = if names.len() == 1 && !start.is_empty() { names.first() } else { None };
        let meant = names.iter().find(|&&name| name == start).or(only_completion);
        let name = self.selected.map_or(meant, |row| names.get(row));
        let path = name
            .map(|name| PathBuf::from(format!("{folder}{name}")))
            .filter(|path| has_input_extension(path));
        if path == self.previewed {
            return;
        }
        self.details = match &path {
            Some(path) => Details::of_file(path, context.tasks),
            None => Details::default(),
        };
        self.previewed = path;
    }

    fn completions(&self) -> Vec<&str> {
        let start = self.parts().1;
        self.listing
            .iter()
            .flat_map(|listing| &listing.names)
            .map(String::as_str)
            .filter(|name| name.starts_with(start) && (!name.starts_with('.') || !start.is_empty()))
            .collect()
    }

    fn shift(&mut self, steps: isize) {
        let row = self.selected.map_or(-1, |selected| selected as isize) + steps;
        self.selected = usize::try_from(row.min(self.completions().len() as isize - 1)).ok();
    }

    /// Takes the chosen completion, or as much as all of them share.
    fn complete(&mut self) {
        let completions = self.completions();
        let Some(first) = completions.get(self.selected.unwrap_or(0)) else { return };
        let is_shared = |&end: &usize| {
            self.selected.is_some() || completions.iter().all(|name| name.starts_with(&first[..end]))
        };
        let end =
            (0..=first.len()).rev().filter(|&end| first.is_char_boundary(end)).find(is_shared).unwrap_or(0);
        self.input = Input::new(format!("{}{}", self.parts().0, &first[..end]));
        self.selected = None;
    }

    fn answer(&mut self) -> Actions {
        // A terminal that does not mark pastes types a dropped file as keys.
        let typed = plain_path(self.input.value());
        let name = if typed.is_empty() { self.suggestion.clone() } else { typed };
        if name.is_empty() {
            self.problem = Some("Type something, or press Esc".into());
            return Actions::new();
        }
        let action = match self.kind {
            PathUse::Save => FileAction::Save { name, then_quit: false },
            PathUse::SaveThenQuit => FileAction::Save { name, then_quit: true },
            PathUse::Open => FileAction::Read(name.into(), Purpose::Open),
            PathUse::Picture => FileAction::SavePicture(name),
            PathUse::Recording => FileAction::Record(name),
        };
        vec![AppAction::CloseOverlay, AppAction::File(action)]
    }
}

impl Overlay for PathPrompt {
    fn draw(&self, painter: &mut Painter, space: CharRect, _: Context) {
        let palette = painter.palette;
        let inside = centred_panel(painter, space, 90, 24, self.title);
        let [input, remark_row, folder_row, body] =
            Layout::vertical([Length(1), Length(1), Max(1), Fill(1)]).areas(inside);

        draw_input(painter, input, &self.input, &self.suggestion);
        let remark = match &self.problem {
            Some(problem) => prose(problem, bold(palette.bad)),
            None => prose(&self.advice, fg(palette.faint)),
        };
        painter.render(remark, remark_row);

        let mut line = divider(palette);
        if let Some(listing) = &self.listing {
            let folder = match &listing.folder {
                Some(folder) => end_of(folder, inside.width.saturating_sub(4)),
                None => "no such folder".into(),
            };
            line =
                line.title(ellipsized(Span::styled(format!(" {folder} "), fg(palette.accent)), inside.width));
        }
        painter.render(line, folder_row);

        let list_width = if self.previewed.is_some() { LIST_WIDTH } else { body.width };
        let [rows, _, details] = Layout::horizontal([Length(list_width), Max(2), Fill(1)]).areas(body);
        let completions = self.completions();
        draw_list(painter, rows, completions.len(), self.selected, |index| {
            (completions[index], String::new())
        });
        self.details.draw(painter, details, "", "");
    }

    fn hints(&self) -> &'static [Hint] {
        &[CHOOSE, ("Tab", "complete", KeyCode::Tab), ("Enter", "OK", KeyCode::Enter), CLOSE]
    }

    fn opened(&mut self, context: Context) -> Actions {
        self.list_folder(context);
        self.restored(context)
    }

    fn closed(&mut self) -> Actions {
        self.freeze.end()
    }

    /// What was in view when the user asked must still be there when the file has a name.
    fn restored(&mut self, context: Context) -> Actions {
        match self.kind {
            PathUse::Picture | PathUse::Recording => self.freeze.begin(context),
            PathUse::Save | PathUse::SaveThenQuit | PathUse::Open => Actions::new(),
        }
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        let folder = self.parts().0.to_string();
        match (key.code, steps_for(key)) {
            (KeyCode::Tab, _) => self.complete(),
            (KeyCode::Enter, _) => {
                if self.selected.is_some() {
                    self.complete();
                }
                if !self.input.value().ends_with(std::path::is_separator) {
                    return self.answer();
                }
            }
            (_, Some(steps)) => self.shift(steps),
            _ if type_into(&mut self.input, key) => {
                self.problem = None;
                self.selected = None;
            }
            _ => {}
        }
        if self.parts().0 != folder {
            self.list_folder(context);
        }
        self.refresh_preview(context);
        Actions::new()
    }

    fn scroll(&mut self, steps: isize, context: Context) -> Actions {
        self.shift(steps);
        self.refresh_preview(context);
        Actions::new()
    }

    fn click_row(&mut self, row: usize, context: Context) -> Actions {
        self.selected = None;
        self.shift(row as isize + 1);
        self.key(Key::plain(KeyCode::Enter), context)
    }

    fn paste_use(&self) -> PasteUse {
        PasteUse::Line
    }

    fn poll(&mut self, context: Context) -> Option<Actions> {
        let has_new_details = self.details.poll(context.now);
        match self.listing_task.poll() {
            Some(Ok(mut listing)) => {
                // A name that cannot be shown as it is cannot be offered either.
                listing.names.retain(|name| printable(name) == *name);
                self.listing = Some(listing);
                self.selected = None;
                self.refresh_preview(context);
            }
            Some(Err(error)) => self.problem = Some(error),
            None if has_new_details => {}
            None => return None,
        }
        Some(Actions::new())
    }

    fn wake_at(&self) -> Option<Instant> {
        self.details.wake_at()
    }

    fn tick(&mut self, now: Instant) -> Actions {
        self.details.tick(now)
    }
}

/// As much of the end of a path as fits in so many columns.
fn end_of(path: &Path, columns: u16) -> String {
    let text = printable(&path.to_string_lossy());
    match text.char_indices().rev().nth(columns.max(1).into()) {
        Some((cut, _)) => format!("…{}", &text[cut..].chars().skip(2).collect::<String>()),
        None => text,
    }
}

/// A pattern's name as the start of a file's. Many are named after their file, extension and all.
fn file_stem(mut name: &str) -> String {
    while let Some((stem, _)) = name.rsplit_once('.')
        && has_pattern_extension(Path::new(name))
    {
        name = stem;
    }
    let name: String = name.chars().take(40).filter(|&c| c != '\'').collect();
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "life".into() } else { words.join("-").to_lowercase() }
}
