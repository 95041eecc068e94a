//! `learn`: the full screen with the lessons, and with no world of the user's.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use serde_json::{Value, json};
use torus_life::engine::Universe;
use torus_life::rule::Rule;
use torus_life::text::{excerpt, nearest};
use torus_life::topology::Topology;

use crate::app::App;
use crate::app::document::Document;
use crate::app::keymap::Keymap;
use crate::cli::arguments::DisplayArguments;
use crate::cli::config::Config;
use crate::cli::screen::{display_settings, has_terminal, open_terminal, state_folder};
use crate::features::learn::Tutor;
use crate::features::learn::lesson::{self, Lesson};
use crate::storage::{Provenance, StateFolder};
use crate::terminal;

#[derive(Args)]
pub(in crate::cli) struct LearnArguments {
    /// A name from `torus-life list lessons`, or the file of a lesson of your own
    #[arg(value_hint = ValueHint::FilePath)]
    pub name: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayArguments,
}

/// Returns the exit status.
pub(super) fn run(arguments: &LearnArguments) -> Result<u8> {
    let config = Config::load(&arguments.display.appearance)?;
    let state = state_folder()?;
    let first = match &arguments.name {
        Some(name) => Some(lesson_of(name, &config.keymap)?),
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
fn lesson_of(name: &Path, keymap: &Keymap) -> Result<Arc<Lesson>> {
    let text = name.to_string_lossy();
    if name.is_file() || text.contains(['.', '/', '\\']) {
        return Lesson::read(name, keymap).map(Arc::new).with_context(|| name.display().to_string());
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

pub(super) fn list(is_json: bool, out: &mut impl Write) -> io::Result<()> {
    if is_json {
        let lessons = lesson::built_in()
            .iter()
            .map(|lesson| json!({"name": lesson.name, "kind": lesson.kind, "title": lesson.title}));
        return writeln!(out, "{}", Value::from_iter(lessons));
    }
    for (index, group) in lesson::built_in().chunk_by(|a, b| a.kind == b.kind).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{}", group[0].kind.heading())?;
        for lesson in group {
            writeln!(out, "  {:<22} {}", lesson.name, lesson.title)?;
        }
    }
    Ok(())
}
