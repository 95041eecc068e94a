//! `learn`: the full screen with the lessons, and with no world of the user's.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use torus_life::engine::Universe;
use torus_life::rule::Rule;
use torus_life::text::{excerpt, nearest};
use torus_life::topology::Topology;

use super::arguments::LearnArguments;
use super::config::Config;
use super::screen::{display_settings, has_terminal, open_terminal, state_folder};
use crate::app::App;
use crate::app::document::Document;
use crate::features::learn::Tutor;
use crate::features::learn::lesson::{self, Lesson};
use crate::storage::{Provenance, StateFolder};
use crate::terminal;

/// Returns the exit status.
pub(super) fn run(arguments: &LearnArguments) -> Result<u8> {
    let config = Config::load(&arguments.display.appearance)?;
    let state = state_folder()?;
    let first = match &arguments.name {
        Some(name) => Some(lesson_of(name)?),
        None => None,
    };
    ensure!(has_terminal(), "lessons need a terminal; `torus-life list lessons` names them");

    let preferences = state.as_ref().map(StateFolder::preferences).unwrap_or_default();
    let settings = display_settings(&arguments.display, &config, &preferences);
    let terminal = open_terminal(&arguments.display, &config, &settings)?;
    let now = Instant::now();
    let world = Universe::empty(Topology::OPEN, Rule::default())?;
    let document = Document::new(world, Provenance::default(), &settings, now)?;
    let mut app = App::new(document, Vec::new(), config.keymap, &settings, terminal.display(), now);
    app.run_only(Tutor::new(first))?;
    terminal.run(app, state, terminal::SearchPaths::default())
}

/// Finds the lesson that the argument stands for. An existing file wins over a name.
fn lesson_of(name: &Path) -> Result<Arc<Lesson>> {
    let text = name.to_string_lossy();
    if name.is_file() || text.contains(['.', '/', '\\']) {
        return Lesson::read(name).map(Arc::new).with_context(|| name.display().to_string());
    }
    if let Some(lesson) = lesson::find(&text) {
        return Ok(lesson.clone());
    }
    let names = lesson::built_in().iter().map(|lesson| lesson.name.as_str());
    let hint = match nearest(&text, names).as_slice() {
        [] => String::new(),
        close => format!("the nearest names are {}; ", close.join(", ")),
    };
    bail!(
        "'{}' is neither a file nor a lesson; {hint}`torus-life list lessons` shows them all",
        excerpt(&text)
    )
}
