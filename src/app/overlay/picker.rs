//! The pattern picker.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crossterm::event::KeyCode;

use super::Overlay;
use super::list::{List, steps_for, type_into};
use super::preview::Preview;
use crate::app::{App, Effect, Key, Purpose};
use crate::catalog::{self, Category, Entry};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Size;
use crate::pattern::Pattern;
use crate::setup::{self, DEFAULT_DENSITY, DefaultWorld, Source, WorldOptions};
use crate::text::printable;

/// What a newcomer should see first.
const CLASSICS: [&str; 10] = [
    "glider",
    "blinker",
    "toad",
    "beacon",
    "random",
    "Gosper glider gun",
    "pulsar",
    "lightweight spaceship",
    "R-pentomino",
    "acorn",
];

#[derive(Clone)]
pub(crate) enum Choice {
    Soup,
    BuiltIn(&'static Entry),
    File(PathBuf),
}

impl Choice {
    pub fn name(&self) -> String {
        match self {
            Self::Soup => "Random soup".into(),
            Self::BuiltIn(entry) => entry.name().into(),
            Self::File(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }

    /// Its period or lifespan.
    pub fn summary(&self) -> String {
        match self {
            Self::Soup => String::new(),
            Self::BuiltIn(entry) => entry.summary(),
            Self::File(_) => "file".into(),
        }
    }

    fn names(&self) -> Vec<String> {
        match self {
            Self::Soup => vec![self.name(), "random".into()],
            Self::BuiltIn(entry) => entry.names().map(String::from).collect(),
            Self::File(_) => vec![self.name()],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelf {
    All,
    Category(Category),
    Yours,
}

pub(crate) struct Picker {
    pub list: List<Choice>,
    pub preview: Option<Preview>,
    /// The kind and credit of the selected pattern, and a line about it.
    pub facts: String,
    pub description: String,
    shelf: Shelf,
    files: Vec<PathBuf>,
}

impl Picker {
    pub fn shelf_title(&self) -> String {
        match self.shelf {
            Shelf::All => "All".into(),
            Shelf::Category(category) => category.title(),
            Shelf::Yours => "Your files".into(),
        }
    }

    fn turn_shelf(&mut self, steps: isize) {
        let shelves: Vec<_> = [Shelf::All]
            .into_iter()
            .chain(Category::ALL.map(Shelf::Category))
            .chain([Shelf::Yours])
            .collect();
        let place = shelves.iter().position(|&shelf| shelf == self.shelf).unwrap_or(0) + shelves.len();
        self.shelf = shelves[place.saturating_add_signed(steps) % shelves.len()];
        self.narrow();
    }

    fn narrow(&mut self) {
        let classics = CLASSICS.map(catalog::find);
        let others = catalog::entries()
            .iter()
            .filter(|entry| !classics.iter().flatten().any(|classic| std::ptr::eq(*classic, *entry)));
        let built_in = classics
            .iter()
            .map(|entry| entry.map_or(Choice::Soup, Choice::BuiltIn))
            .chain(others.map(Choice::BuiltIn));
        let is_on_shelf = |choice: &Choice| match (self.shelf, choice) {
            (Shelf::Category(category), Choice::BuiltIn(entry)) => entry.category == category,
            (shelf, choice) => {
                shelf == Shelf::All || shelf == Shelf::Yours && matches!(choice, Choice::File(_))
            }
        };
        let choices: Vec<_> =
            built_in.chain(self.files.iter().cloned().map(Choice::File)).filter(is_on_shelf).collect();
        self.list.narrow(choices, Choice::names);
    }
}

fn describe(pattern: &Pattern, kind: String, credit: String) -> String {
    let rule = Some(pattern.rule()).filter(|rule| !rule.is_life()).map_or(kind, |rule| rule.label());
    [rule, pattern.bounds().unwrap_or_default().size().to_string(), credit]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}

impl App {
    pub(in crate::app) fn open_picker(&mut self) {
        let (facts, description) = Default::default();
        let mut picker = Picker {
            list: List::new(),
            preview: None,
            facts,
            description,
            shelf: Shelf::All,
            files: Vec::new(),
        };
        picker.narrow();
        self.overlay = Some(Overlay::Picker(Box::new(picker)));
        self.effects.push(Effect::ListUserPatterns);
        self.refresh_preview();
    }

    pub(in crate::app) fn receive_user_patterns(&mut self, paths: Vec<PathBuf>) {
        if let Some(Overlay::Picker(picker)) = &mut self.overlay {
            let selected = picker.list.selected;
            picker.files = paths;
            picker.narrow();
            self.scroll_overlay(selected as isize);
        }
    }

    pub(super) fn refresh_preview(&mut self) {
        let Some(Overlay::Picker(picker)) = &mut self.overlay else { return };
        let (preview, facts, description) = match picker.list.current() {
            Some(Choice::BuiltIn(entry)) => {
                let size = entry.is_periodic().then(|| setup::largest_phase(entry)).flatten();
                let preview = Universe::from_pattern(&entry.pattern)
                    .and_then(|world| Preview::new(world, size, self.now));
                (
                    preview.ok(),
                    describe(&entry.pattern, entry.category.singular().into(), entry.credit()),
                    entry.description(),
                )
            }
            Some(Choice::Soup) => {
                let default_world = DefaultWorld { size: Size::new(40, 20), is_for_built_ins: true };
                let world = Source::Random { seed: self.settings.seed, density: DEFAULT_DENSITY }
                    .build(&WorldOptions::default(), default_world);
                (
                    world.and_then(|world| Preview::new(world, None, self.now)).ok(),
                    String::new(),
                    "Cells scattered at random, different every time.",
                )
            }
            Some(Choice::File(path)) => {
                self.effects.push(Effect::Read { path: path.clone(), purpose: Purpose::Preview });
                (None, String::new(), "")
            }
            None if picker.shelf == Shelf::Yours => (
                None,
                String::new(),
                "Name your pattern folders in the config file; `torus-life config` shows how.",
            ),
            None => (None, String::new(), "Nothing matches."),
        };
        (picker.preview, picker.facts, picker.description) = (preview, facts, description.into());
    }

    pub(in crate::app) fn receive_preview(&mut self, path: &Path, result: Result<Arc<Pattern>, String>) {
        let Some(Overlay::Picker(picker)) = &mut self.overlay else { return };
        match result {
            _ if !matches!(picker.list.current(), Some(Choice::File(selected)) if selected == path) => {}
            Ok(pattern) => {
                picker.preview = Universe::from_pattern(&pattern)
                    .and_then(|world| Preview::new(world, None, self.now))
                    .ok();
                picker.facts = describe(
                    &pattern,
                    pattern.name().unwrap_or_default().into(),
                    pattern.author().unwrap_or_default().into(),
                );
                picker.description = pattern.comments().next().unwrap_or_default().into();
            }
            Err(error) => picker.description = printable(&error),
        }
    }

    pub(in crate::app) fn animate_overlay(&mut self) {
        if let Some(Overlay::Picker(picker)) = &mut self.overlay {
            self.needs_frame |= picker.preview.as_mut().is_some_and(|preview| preview.animate(self.now));
        }
    }

    pub(super) fn press_in_picker(&mut self, key: Key) -> Result<()> {
        let Some(Overlay::Picker(picker)) = &mut self.overlay else { return Ok(()) };
        match (key.code, picker.list.current().cloned(), steps_for(key)) {
            (KeyCode::Enter, Some(choice), _) => return self.choose(choice, Purpose::Open),
            (KeyCode::Tab, Some(choice), _) => return self.choose(choice, Purpose::Hold),
            (KeyCode::Left, ..) => picker.turn_shelf(-1),
            (KeyCode::Right, ..) => picker.turn_shelf(1),
            (_, _, Some(steps)) => picker.list.shift(steps),
            _ if type_into(&mut picker.list.query, key) => picker.narrow(),
            _ => return Ok(()),
        }
        self.refresh_preview();
        Ok(())
    }

    fn choose(&mut self, choice: Choice, purpose: Purpose) -> Result<()> {
        self.close_overlay();
        match (choice, purpose) {
            (Choice::File(path), _) => self.effects.push(Effect::Read { path, purpose }),
            (Choice::BuiltIn(entry), Purpose::Hold) => self.hold(&entry.pattern)?,
            (Choice::BuiltIn(entry), _) => self.open(&Source::BuiltIn(entry))?,
            (Choice::Soup, Purpose::Hold) => {
                let soup = Source::Random {
                    seed: rand::Rng::next_u64(&mut self.random),
                    density: self.settings.density_for(self.world().rule()),
                };
                let patch = soup.build(
                    &WorldOptions::default(),
                    DefaultWorld { size: Size::new(16, 16), is_for_built_ins: true },
                )?;
                self.hold(&Pattern::from_cells(patch.cells(), self.world().rule()))?;
            }
            (Choice::Soup, _) => self.new_soup()?,
        }
        Ok(())
    }
}
