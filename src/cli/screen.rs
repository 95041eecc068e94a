//! Starts the full screen. Whatever can be wrong is found before the terminal is touched.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::arguments::ScreenArguments;
use super::config::Config;
use super::environment::{detect_depth, lacks_unicode, variable};
use super::start::{fresh_seed, label_of};
use crate::app::{App, Screensaver};
use crate::editor::{Action, Editor, Layout, Notice, Settings};
use crate::history::{Provenance, SavedWorld};
use crate::paint::Zoom;
use crate::setup::{DEFAULT_DENSITY, DefaultWorld, Source};
use crate::storage::Folders;
use crate::storage::{KeptPattern, Resumed, StateFolder};
use crate::terminal;
use crate::text::printable;

/// Returns the exit status.
pub(super) fn run(arguments: &ScreenArguments) -> Result<u8> {
    let config = Config::load(&arguments.appearance)?;
    let settings = Settings {
        depth: arguments.color.or(config.depth).unwrap_or_else(|| detect_depth(&variable)),
        is_ascii: !arguments.unicode
            && (arguments.ascii || config.is_ascii.unwrap_or_else(|| lacks_unicode(&variable))),
        speed: arguments.speed.unwrap_or(config.settings.speed),
        density: arguments.world.density.or(config.settings.density),
        pauses_on_verdict: arguments.pause_on_verdict || config.settings.pauses_on_verdict,
        world_options: arguments.world.options()?,
        seed: arguments.world.seed.map_or_else(fresh_seed, Ok)?,
        ..config.settings
    };
    let state = Folders::find()
        .map(|folders| Ok::<_, anyhow::Error>(StateFolder::new(folders.state, fresh_seed()?)))
        .transpose()?;
    let resume = || state.as_ref().context("there is nothing to resume without a home folder")?.resume();
    let (source, provenance, earlier, lost) = match arguments.resume.then(resume).transpose()? {
        Some(Resumed { now, start, latest_edit, warning }) => {
            let (source, provenance) = source_of_kept(now);
            (source, provenance, [start, latest_edit], warning)
        }
        None => source_of(arguments, &settings)
            .map(|(source, provenance)| (source, provenance, [None, None], None))?,
    };
    let has_terminal = io::stdout().is_terminal() && variable("TERM") != "dumb";
    let screen = if has_terminal { terminal::size() } else { Default::default() };
    let default_world = DefaultWorld::torus(Layout::world_size(screen, Zoom::DRAWING));
    let world = source
        .build(&settings.world_options, default_world)
        .with_context(|| arguments.pattern.as_deref().map_or("the world".into(), label_of))?;
    ensure!(
        has_terminal,
        "the full screen needs a terminal; without one, try `torus-life show glider -g 5` or `torus-life run acorn -g 1000`"
    );

    let is_there_already = arguments.generations.is_some_and(|last| last <= world.generation());
    let now = Instant::now();
    let mut editor = Editor::new(world, provenance, &settings, config.keymap.labels(), screen, now)?;
    let warning = source.pattern().and_then(|pattern| pattern.warnings().next());
    let warning = warning.or(settings.world_options.rule.and_then(|spec| spec.warning));
    let warning = lost.as_deref().or(warning);
    // Flags that change the world change its past too, where that fits.
    let [start, latest_edit] = earlier.map(|kept| {
        let (source, provenance) = source_of_kept(kept?);
        let world = source.build(&settings.world_options, default_world).and_then(|world| world.snapshot());
        Some(SavedWorld { world: world.ok()?, provenance })
    });
    let first_actions = [
        Some(Action::Resume { start: start.map(Box::new), latest_edit: latest_edit.map(Box::new) }),
        (arguments.paused || arguments.resume || is_there_already).then_some(Action::Pause),
        arguments.generations.filter(|_| !is_there_already).map(Action::PauseAt),
        warning.map(Notice::error).map(Action::Notify),
    ];
    for action in first_actions.into_iter().flatten() {
        editor.apply(action, now)?;
    }
    let mut app = App::new(editor, config.keymap, now);
    if let Some(path) = arguments.pattern.as_ref().filter(|path| path.is_file()) {
        app.set_path(path.clone());
    }
    if arguments.screensaver {
        app.set_director(Screensaver::new(arguments.pattern.is_some(), settings.seed))?;
    }
    terminal::run(app, state, config.pattern_folders)
}

fn source_of_kept(KeptPattern { pattern, origin }: KeptPattern) -> (Source, Provenance) {
    let source = Source::Loaded(Arc::new(pattern));
    (source.clone(), Provenance { origin, ..source.provenance() })
}

fn source_of(arguments: &ScreenArguments, settings: &Settings) -> Result<(Source, Provenance)> {
    // A seed must give the same soup as it does everywhere else.
    let suited = settings.world_options.rule.and_then(|spec| spec.rule.named()).map(|named| named.density);
    let density =
        settings.density.or(suited.filter(|_| arguments.world.seed.is_none())).unwrap_or(DEFAULT_DENSITY);
    let source = match &arguments.pattern {
        Some(pattern) => arguments.world.source(pattern, density)?,
        None => arguments.world.soup(density)?,
    };
    let mut provenance = source.provenance();
    let file_name = arguments.pattern.as_deref().filter(|path| path.is_file()).and_then(Path::file_stem);
    let notes = Arc::make_mut(&mut provenance.notes);
    notes.name = notes.name.take().or(file_name.map(|name| printable(&name.to_string_lossy())));
    Ok((source, provenance))
}
