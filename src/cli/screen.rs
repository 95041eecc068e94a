//! Starts the full screen. Whatever can be wrong is found before the terminal is touched.

use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::arguments::ScreenArguments;
use super::config::Config;
use super::start::{fresh_seed, label_of};
use crate::app::{App, Layout, Settings};
use crate::history::Provenance;
use crate::paint::{Depth, Zoom};
use crate::setup::{Fallback, Source, USUAL_DENSITY};
use crate::storage::Folders;
use crate::storage::resume::Store;
use crate::terminal;
use crate::text::printable;

/// Returns the exit status.
pub(super) fn run(arguments: &ScreenArguments) -> Result<u8> {
    let config = Config::load(&arguments.looks)?;
    let settings = Settings {
        depth: arguments.color.or(config.depth).unwrap_or_else(|| detect_depth(&variable)),
        is_ascii: !arguments.unicode
            && (arguments.ascii || config.is_ascii.unwrap_or_else(|| lacks_unicode(&variable))),
        speed: arguments.speed.unwrap_or(config.settings.speed),
        density: arguments.world.density.or(config.settings.density),
        pauses_on_verdict: arguments.pause_on_verdict || config.settings.pauses_on_verdict,
        wishes: arguments.world.wishes()?,
        seed: arguments.world.seed.map_or_else(fresh_seed, Ok)?,
        ..config.settings
    };
    let store = Folders::find()
        .map(|folders| Ok::<_, anyhow::Error>(Store::new(folders.state, fresh_seed()?)))
        .transpose()?;
    let (source, provenance) = source_of(arguments, &settings, store.as_ref())?;
    let has_terminal = io::stdout().is_terminal() && variable("TERM") != "dumb";
    let screen = if has_terminal { terminal::size() } else { Default::default() };
    let fallback = Fallback { size: Layout::world_size(screen, Zoom::DRAWING), takes_built_ins: true };
    let world = source
        .build(&settings.wishes, fallback)
        .with_context(|| arguments.pattern.as_deref().map_or("the world".into(), label_of))?;
    ensure!(
        has_terminal,
        "the full screen needs a terminal; without one, try `torus-life show glider -g 5` or `torus-life run acorn -g 1000`"
    );

    let is_there_already = arguments.generations.is_some_and(|last| last <= world.generation());
    let mut app = App::new(world, provenance, settings, screen, Instant::now())?;
    app.playback.is_playing = !(arguments.paused || arguments.resume || is_there_already);
    app.playback.last = arguments.generations.filter(|_| !is_there_already);
    source
        .pattern()
        .and_then(|pattern| pattern.warnings().next())
        .into_iter()
        .for_each(|warning| app.complain(warning));
    if arguments.screensaver {
        app.start_screensaver(arguments.pattern.is_some())?;
    }
    terminal::run(app, store, config.pattern_folders)
}

fn source_of(
    arguments: &ScreenArguments,
    settings: &Settings,
    store: Option<&Store>,
) -> Result<(Source, Provenance)> {
    if arguments.resume {
        let (pattern, making) = store.context("there is nothing to resume without a home folder")?.load()?;
        let source = Source::Given(Arc::new(pattern));
        return Ok((source.clone(), Provenance { making, ..source.provenance() }));
    }
    // A seed must give the same soup as it does everywhere else.
    let suited = settings.wishes.rule.and_then(|spec| spec.rule.named()).map(|named| named.density);
    let density =
        settings.density.or(suited.filter(|_| arguments.world.seed.is_none())).unwrap_or(USUAL_DENSITY);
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

fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().to_lowercase()
}

fn detect_depth(variable: &dyn Fn(&str) -> String) -> Depth {
    let term = variable("TERM");
    let is_modern =
        ["direct", "kitty", "alacritty", "foot", "ghostty", "wezterm"].iter().any(|name| term.contains(name));
    // xterm has RGB, but hides COLORTERM from its programs.
    let is_modern = is_modern || term.starts_with("xterm") && !variable("XTERM_VERSION").is_empty();
    match variable("COLORTERM").as_str() {
        _ if !variable("NO_COLOR").is_empty() || term.starts_with("vt") => Depth::None,
        _ if term == "linux" => Depth::Colours16,
        "truecolor" | "24bit" => Depth::Rgb,
        _ if is_modern || cfg!(windows) && term.is_empty() => Depth::Rgb,
        _ if term.contains("256") || term.starts_with("tmux") => Depth::Colours256,
        _ => Depth::Colours16,
    }
}

/// Only a locale that is set and is not UTF-8 counts: containers often have none, in terminals that are fine.
fn lacks_unicode(variable: &dyn Fn(&str) -> String) -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().map(variable).find(|locale| !locale.is_empty());
    variable("TERM").starts_with("vt")
        || locale.is_some_and(|locale| {
            !locale.contains("utf") && (locale.contains('.') || locale == "c" || locale == "posix")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_and_unicode_follow_the_environment() {
        for (environment, depth, is_ascii) in [
            ("TERM=xterm-256color COLORTERM=truecolor LANG=en_gb.utf-8", Depth::Rgb, false),
            ("TERM=tmux-256color", Depth::Colours256, false),
            ("TERM=linux COLORTERM=truecolor LANG=c", Depth::Colours16, true),
            ("TERM=xterm LANG=c.utf8 LC_ALL=de_de.iso-8859-1", Depth::Colours16, true),
            ("TERM=xterm-kitty NO_COLOR=1", Depth::None, false),
            ("TERM=vt100", Depth::None, true),
        ] {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
                    .unwrap_or_default()
                    .to_string()
            };
            assert_eq!(
                (detect_depth(&variable), lacks_unicode(&variable)),
                (depth, is_ascii),
                "{environment}"
            );
        }
    }
}
