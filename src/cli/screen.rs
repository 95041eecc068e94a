//! Starts the full screen. Whatever can be wrong is found before the terminal is touched.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use torus_life::text::printable;

use super::arguments::{DisplayArguments, ScreenArguments};
use super::config::Config;
use super::environment::{detect_depth, has_light_background, is_multiplexed, lacks_unicode, variable};
use super::start::{Given, fresh_seed, label_of, words_of};
use crate::app::App;
use crate::app::action::{TimeAction, WorldAction};
use crate::app::document::{Document, FIRST_LOOK};
use crate::app::feature::PictureOffer;
use crate::app::settings::{Settings, ThemeSource};
use crate::app::setup::{DEFAULT_DENSITY, DefaultWorld, Source};
use crate::app::view::{Layout, Notice};
use crate::app::viewing_time;
use crate::features;
use crate::features::screensaver::Screensaver;
use crate::features::soup_cycle::SoupCycle;
use crate::features::welcome::Welcome;
use crate::paint::{Depth, Theme};
use crate::storage::{self, Folders, KeptPattern, Preferences, Provenance, Resumed, SavedWorld, StateFolder};
use crate::terminal::{self, Graphics, Questions, SearchPaths, Terminal};

/// What the full screen opens with.
struct Opening {
    source: Source,
    provenance: Provenance,
    /// For `--resume`: the start of the run, and its latest edit.
    earlier: [Option<KeptPattern>; 2],
    /// Why a part of the resumed run is missing.
    warning: Option<String>,
    /// A picture to preview, over an empty world.
    picture: Option<PictureOffer>,
}

impl Opening {
    fn resumed(state: Option<&StateFolder>) -> Result<Self> {
        let state = state.context("there is nothing to resume without a home folder")?;
        let Resumed { now, start, latest_edit, warning } = state.resume()?;
        let (source, provenance) = source_of_kept(now);
        Ok(Self { source, provenance, earlier: [start, latest_edit], warning, picture: None })
    }

    fn fresh(arguments: &ScreenArguments, settings: &Settings) -> Result<Self> {
        let world = &arguments.world;
        let (source, picture) = match given_by(arguments, settings)? {
            Given::Picture(picture) if !arguments.screensaver => {
                let offer = PictureOffer {
                    picture: Arc::new(picture),
                    is_inverted: world.invert,
                    threshold: world.threshold.unwrap_or_default(),
                    is_argument: true,
                };
                (Source::Empty, Some(offer))
            }
            other => (world.source_of(other)?, None),
        };
        let provenance = provenance_of(&source, arguments);
        Ok(Self { source, provenance, earlier: [None, None], warning: None, picture })
    }
}

/// Returns the exit status.
pub(super) fn run(arguments: &ScreenArguments) -> Result<u8> {
    let config = Config::load(&arguments.display.appearance)?;
    let state = state_folder()?;
    let preferences = state.as_ref().map(StateFolder::preferences).unwrap_or_default();
    let mut settings = settings_of(arguments, &config, &preferences)?;
    let Opening { source, provenance, earlier, warning: resume_warning, picture } = if arguments.resume {
        Opening::resumed(state.as_ref())?
    } else {
        Opening::fresh(arguments, &settings)?
    };

    let has_terminal = has_terminal();
    let is_soup = matches!(source, Source::Random(_));
    // Only a soup depends on what the terminal can show. Any other world is built first, so that Ctrl+C still stops
    // that, and a mistake is reported on the ordinary screen.
    let open = |settings: &Settings| open_terminal(&arguments.display, &config, settings);
    let opens_early = has_terminal && is_soup && arguments.world.size.is_none();
    let terminal = if opens_early { Some(open(&settings)?) } else { None };
    let display = match &terminal {
        Some(terminal) => terminal.display(),
        None => {
            let size = if has_terminal { terminal::size() } else { Default::default() };
            size.into()
        }
    };

    if is_soup {
        settings.zoom = Layout::zoom_for_soup(settings.symmetry, display.surface);
    }
    let default_world = DefaultWorld::torus(Layout::world_size(display, settings.zoom));
    let source = match source {
        Source::Random(soup) if settings.picks_lively_soups && has_terminal && !arguments.screensaver => {
            // Whatever is wrong with the world is reported when it is built.
            Source::Random(soup.liveliest(&settings.world_options, default_world).unwrap_or(soup))
        }
        other => other,
    };
    let world = source
        .build(&settings.world_options, default_world)
        .with_context(|| arguments.pattern.as_deref().map_or("the world".into(), label_of))?;
    ensure!(
        has_terminal,
        "the full screen needs a terminal; without one, try `torus-life show glider -g 5` or `torus-life run acorn -g 1000`"
    );

    let is_there_already = arguments.generations.is_some_and(|last| last <= world.generation());
    let terminal = match terminal {
        Some(terminal) => terminal,
        None => open(&settings)?,
    };
    let now = Instant::now();
    let document = Document::new(world, provenance, &settings, now)?;
    let mut app = App::new(document, features::all(), config.keymap, &settings, terminal.display(), now);

    // Flags that change the world change its past too, where that fits.
    let [start, latest_edit] = earlier.map(|kept| {
        let (source, provenance) = source_of_kept(kept?);
        let world = source.build(&settings.world_options, default_world).ok()?;
        Some(Box::new(SavedWorld { world: world.snapshot().ok()?, provenance: provenance.placed_in(&world) }))
    });
    app.apply(WorldAction::Resume { start, latest_edit })?;
    if source.pattern().is_some() {
        let words = arguments.pattern.as_deref().and_then(words_of);
        app.apply(TimeAction::Linger(words.as_deref().map_or(FIRST_LOOK, viewing_time::for_words)))?;
    }
    if arguments.paused || arguments.resume || is_there_already {
        app.apply(TimeAction::Pause)?;
    }
    if let Some(last) = arguments.generations
        && !is_there_already
    {
        app.apply(TimeAction::PauseAt(last))?;
    }
    let pattern_warning = source.pattern().and_then(|pattern| pattern.warnings().next());
    let rule_warning = settings.world_options.rule.and_then(|spec| spec.warning);
    if let Some(warning) = resume_warning.as_deref().or(pattern_warning).or(rule_warning) {
        app.apply(Notice::error(warning))?;
    } else if let Some(comment) = source.first_comment()
        && !arguments.resume
    {
        app.apply(Notice::info(comment))?;
    }

    if let Some(path) = arguments.pattern.as_ref().filter(|path| storage::without_number(path).0.is_file()) {
        if storage::holds_picture(path) {
            app.set_picture_path(path.clone());
        } else {
            app.set_path(path.clone(), source.pattern())?;
        }
    }
    if let Some(offer) = &picture {
        app.offer_picture(offer)?;
    }
    if arguments.world.seed.is_none() && arguments.world.size.is_none() && arguments.generations.is_none() {
        app.add_feature(SoupCycle::default());
    }
    if arguments.screensaver {
        let first_world =
            if arguments.pattern.is_some() { Some(app.context().world().try_clone()?) } else { None };
        app.run_only(Screensaver::new(app.context(), first_world))?;
    } else if preferences.welcomed.is_none() && is_soup && app.context().document.playback.is_playing() {
        app.add_feature(Welcome::default());
    }
    let patterns = config.pattern_folders.into_iter().chain(storage::golly_collection()).collect();
    terminal.run(app, state, SearchPaths { patterns, rules: arguments.world.rules.clone() })
}

pub(super) fn open_terminal(
    arguments: &DisplayArguments,
    config: &Config,
    settings: &Settings,
) -> Result<Terminal> {
    let graphics = arguments.graphics.unwrap_or(config.graphics);
    let questions = match settings.depth {
        _ if matches!(graphics, Graphics::Always(_)) => Questions::All,
        Depth::Colours16 | Depth::None => Questions::None,
        _ if settings.is_ascii || is_multiplexed(&variable) => Questions::Background,
        _ => Questions::Likely,
    };
    Terminal::open(graphics, questions)
}

pub(super) fn has_terminal() -> bool {
    io::stdout().is_terminal() && variable("TERM") != "dumb"
}

pub(super) fn state_folder() -> Result<Option<StateFolder>> {
    let Some(folders) = Folders::find() else { return Ok(None) };
    let state = StateFolder::new(folders.state, fresh_seed()?);
    state.remove_leftovers();
    Ok(Some(state))
}

/// Flags win over the config file, and that wins over what was picked on the screen.
pub(super) fn display_settings(
    arguments: &DisplayArguments,
    config: &Config,
    preferences: &Preferences,
) -> Settings {
    let configured = &config.settings;
    let picked = preferences.theme.as_deref().and_then(|name| name.parse().ok());
    let (theme, theme_source) = match (configured.theme_source, picked) {
        (ThemeSource::Default, Some(theme)) => (theme, ThemeSource::Picked),
        (ThemeSource::Default, None) if has_light_background(&variable) => {
            (Theme::LIGHT, ThemeSource::Default)
        }
        (source, _) => (configured.theme, source),
    };
    Settings {
        theme,
        theme_source,
        look: config.look.or_else(|| preferences.look.as_deref()?.parse().ok()).unwrap_or_default(),
        depth: arguments.color.or(config.depth).unwrap_or_else(|| detect_depth(&variable)),
        is_ascii: !arguments.unicode
            && (arguments.ascii || config.is_ascii.unwrap_or_else(|| lacks_unicode(&variable))),
        ..*configured
    }
}

fn settings_of(arguments: &ScreenArguments, config: &Config, preferences: &Preferences) -> Result<Settings> {
    let configured = &display_settings(&arguments.display, config, preferences);
    Ok(Settings {
        speed: arguments.speed.unwrap_or(configured.speed),
        density: arguments.world.density.or(configured.density),
        symmetry: arguments.world.symmetry.unwrap_or_default(),
        picks_lively_soups: arguments.world.seed.is_none(),
        pauses_on_verdict: arguments.pause_on_verdict || configured.pauses_on_verdict,
        world_options: arguments.world.options()?,
        seed: arguments.world.given_or_fresh_seed()?,
        ..*configured
    })
}

fn source_of_kept(KeptPattern { pattern, origin }: KeptPattern) -> (Source, Provenance) {
    let source = Source::Loaded(Arc::new(pattern));
    let provenance = source.provenance();
    // A script counts from the generation at which it was first opened, which is not kept.
    let ending = provenance.ending.filter(|ending| ending.is_made_for());
    (source, Provenance { origin, ending, ..provenance })
}

fn given_by(arguments: &ScreenArguments, settings: &Settings) -> Result<Given> {
    let named_rule = settings.world_options.rule.and_then(|spec| spec.rule.named());
    let usual_density = match named_rule {
        // A seed must give the same soup as it does everywhere else.
        Some(named) if arguments.world.seed.is_none() => named.density,
        _ => DEFAULT_DENSITY,
    };
    let density = settings.density.unwrap_or(usual_density);
    match &arguments.pattern {
        Some(pattern) => arguments.world.given(pattern, density),
        None => arguments.world.soup(density).map(Given::Source),
    }
}

/// A pattern without a name takes its file's.
fn provenance_of(source: &Source, arguments: &ScreenArguments) -> Provenance {
    let mut provenance = source.provenance();
    let file_name = arguments.pattern.as_deref().map(|path| storage::without_number(path).0);
    let file_name = file_name.filter(|path| path.is_file()).and_then(Path::file_stem);
    let notes = Arc::make_mut(&mut provenance.notes);
    if notes.name.is_none() && source.pattern().is_some() {
        notes.name = file_name.map(|name| printable(&name.to_string_lossy()));
    }
    provenance
}
