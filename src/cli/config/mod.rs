//! The config file, and the `config` subcommand that prints its defaults.

mod schema;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use self::schema::{ConfigFile, Parsed, RuleFoldersOnly, Texts};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use torus_life::text::excerpt;

use super::arguments::AppearanceArguments;
use crate::app::keymap::Keymap;
use crate::app::settings::{Settings, ThemeSource};
use crate::features;
use crate::paint::{Depth, Look, Theme};
use crate::storage::{self, Folders};
use crate::terminal::Graphics;

const DEFAULTS: &str = include_str!("../../../assets/config.toml");
const MAX_BYTES: u64 = 1 << 20;
/// This folder and [`RULE_FOLDER`] lie beside the config file, and are searched without being named in it.
const PATTERN_FOLDER: &str = "patterns";
const RULE_FOLDER: &str = "rules";

#[derive(Debug)]
pub(super) struct Config {
    pub settings: Settings,
    pub keymap: Keymap,
    /// `None` leaves it to be detected.
    pub depth: Option<Depth>,
    /// `None` leaves it as it was last picked on the screen.
    pub look: Option<Look>,
    pub is_ascii: Option<bool>,
    pub graphics: Graphics,
    pub pattern_folders: Vec<PathBuf>,
    pub rule_folders: Vec<PathBuf>,
}

pub(super) fn default_path() -> Option<PathBuf> {
    Some(Folders::find()?.config.join("config.toml"))
}

pub(super) fn run(only_path: bool, out: &mut impl Write) -> Result<()> {
    if only_path {
        let path = default_path().context("there is no home folder")?;
        writeln!(out, "{}", path.display())?;
    } else {
        write_defaults(out)?;
    }
    Ok(())
}

fn write_defaults(out: &mut impl Write) -> io::Result<()> {
    out.write_all(DEFAULTS.as_bytes())?;
    for command in features::keymap().commands() {
        let info = command.info();
        let keys: Vec<_> = info.default_keys.split_whitespace().collect();
        let setting = format!("#{} = {keys:?}", info.name);
        writeln!(out, "{setting:<40} # {}", info.description)?;
    }
    Ok(())
}

fn read_text(path: &Path, is_optional: bool) -> Result<String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error)
            if is_optional && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        result => ensure!(result? < MAX_BYTES as usize, "too large for a config file"),
    }
    torus_life::format::text_of(&bytes[..]).map_err(|_| anyhow!("this is not a text file"))
}

fn paths_of(texts: Option<Texts>) -> Vec<PathBuf> {
    texts.into_iter().flat_map(Vec::from).map(PathBuf::from).collect()
}

/// The folders that the config file names, and then the `usual` one, each relative to that file.
fn folders_beside(config: &Path, mut named: Vec<PathBuf>, usual: &str) -> Vec<PathBuf> {
    named.push(usual.into());
    let beside = config.parent().unwrap_or(Path::new(""));
    named.iter().map(|folder| beside.join(storage::expand_home(folder))).collect()
}

impl Config {
    /// Without a `path` it reads the usual file, which need not exist.
    pub fn load_file(path: Option<&Path>) -> Result<Self> {
        match path.map(PathBuf::from).or_else(default_path) {
            Some(own) => Self::read(&own, path.is_none()).with_context(|| own.display().to_string()),
            None => Self::parse(""),
        }
    }

    /// A theme that is given as a flag is used as it is, without custom colours.
    pub fn load(appearance: &AppearanceArguments) -> Result<Self> {
        let mut config = Self::load_file(appearance.config.as_deref())?;
        if let Some(name) = &appearance.theme {
            config.settings.theme = name
                .parse::<Theme>()
                .map_err(|choices| anyhow!("there is no theme '{}'; {choices}", excerpt(name)))?;
            config.settings.theme_source = ThemeSource::Given;
        }
        config.look = appearance.look.or(config.look);
        Ok(config)
    }

    /// A fault elsewhere in the file is left to the subcommands that need the rest of it. It never hides these
    /// folders, as another rule of the same name might then run.
    pub fn load_rule_folders(path: Option<&Path>) -> Result<Vec<PathBuf>> {
        let fault = match Self::load_file(path) {
            Ok(config) => return Ok(config.rule_folders),
            Err(fault) => fault,
        };
        let Some(path) = path.map(PathBuf::from).or_else(default_path) else { return Err(fault) };
        let text = read_text(&path, true).unwrap_or_default();
        let names_folders = text.lines().any(|line| line.trim_start().starts_with("rule_folders"));
        let named = match toml::from_str(&text) {
            Ok(RuleFoldersOnly { rule_folders }) => paths_of(rule_folders),
            Err(_) if names_folders => return Err(fault),
            Err(_) => Vec::new(),
        };
        Ok(folders_beside(&path, named, RULE_FOLDER))
    }

    fn read(path: &Path, is_optional: bool) -> Result<Self> {
        let mut config = Self::parse(&read_text(path, is_optional)?)?;
        config.pattern_folders = folders_beside(path, config.pattern_folders, PATTERN_FOLDER);
        config.rule_folders = folders_beside(path, config.rule_folders, RULE_FOLDER);
        Ok(config)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let at = |span: Option<Range<usize>>, message: &str| {
            let start = span.unwrap_or_default().start;
            let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", message.trim_end())
        };
        let quoting = |span: Range<usize>, message: &str| {
            at(Some(span.clone()), &format!("{}: {message}", excerpt(text.get(span).unwrap_or_default())))
        };

        let document = toml::Deserializer::parse(&text).map_err(|error| at(error.span(), error.message()))?;
        let file = ConfigFile::deserialize(document).map_err(|error| {
            match error.message().strip_prefix("unknown field") {
                Some(rest) => at(error.span(), &format!("unknown setting{rest}")),
                None => quoting(error.span().unwrap_or_default(), error.message()),
            }
        })?;
        let keymap = file.keymap().map_err(|twice| {
            quoting(twice.span(), &format!("{} is given to two commands", twice.get_ref()))
        })?;
        Ok(Self::new(file, keymap))
    }

    fn new(file: ConfigFile, keymap: Keymap) -> Self {
        let default = Settings::default();
        let is_given = file.theme.is_some() || !file.colors.is_empty();
        let mut theme = file.theme.map_or(default.theme, Parsed::into_inner);
        for (Parsed(role), Parsed(colour)) in file.colors {
            *role.in_theme(&mut theme) = colour;
        }
        let settings = Settings {
            theme,
            theme_source: if is_given { ThemeSource::Given } else { ThemeSource::Default },
            speed: file.speed.map_or(default.speed, Parsed::into_inner),
            density: file.density.map(|Parsed(density)| density.0),
            history_bytes: file.history_mib.map_or(default.history_bytes, |Parsed(size)| size.bytes),
            pauses_on_verdict: file.pause_on_verdict.is_some_and(|Parsed(switch)| switch.0),
            ..default
        };
        Self {
            settings,
            keymap,
            depth: file.color.and_then(|Parsed(choice)| choice.0),
            look: file.look.map(Parsed::into_inner),
            graphics: file.graphics.map(Parsed::into_inner).unwrap_or_default(),
            is_ascii: file.ascii.map(|Parsed(switch)| switch.0),
            pattern_folders: paths_of(file.pattern_folders),
            rule_folders: paths_of(file.rule_folders),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::command::Command;
    use crate::app::speed::Speed;
    use crate::paint::Colour;

    #[test]
    fn the_printed_defaults_are_the_defaults_with_or_without_their_hashes() {
        let mut printed = Vec::new();
        write_defaults(&mut printed).unwrap();
        let printed = String::from_utf8(printed).unwrap();
        let uncommented: String = printed
            .lines()
            .map(|line| {
                format!("{}\n", line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line))
            })
            .collect();
        for text in [printed, uncommented] {
            let Config { settings: read, keymap, .. } = Config::parse(&text).unwrap();
            let usual = Settings::default();
            assert_eq!(
                (read.theme, read.speed, read.history_bytes),
                (usual.theme, usual.speed, usual.history_bytes)
            );
            let default_keymap = features::keymap();
            assert!(
                keymap
                    .commands()
                    .iter()
                    .all(|&command| keymap.keys(command).eq(default_keymap.keys(command)))
            );
        }
    }

    #[test]
    fn a_config_of_the_first_release_opens_whole() {
        let config = Config::parse(include_str!("../../../tests/fixtures/config-1.toml")).unwrap();
        let Settings { theme, speed, density, history_bytes, pauses_on_verdict, .. } = config.settings;
        assert_eq!(
            (theme.name, theme.newborn, speed, density),
            ("ember", Colour::hex(0x102030), Speed::Max, Some(0.5))
        );
        assert_eq!(
            (history_bytes, pauses_on_verdict, config.depth, config.is_ascii),
            (64 << 20, true, Some(Depth::Colours256), Some(true))
        );
        assert_eq!(config.pattern_folders, [PathBuf::from("~/life")]);
        assert_eq!(
            (config.keymap.label(Command::PlayPause), config.keymap.label_of_named("pick-pattern")),
            ("p".into(), ":pick-pattern".into())
        );
    }

    proptest::proptest! {
        #![proptest_config(crate::app::testing::seeded(300))]

        #[test]
        fn a_damaged_config_is_read_or_names_its_line(
            text in crate::app::testing::damaged_toml(vec![include_str!("../../../tests/fixtures/config-1.toml")]),
        ) {
            if let Err(error) = Config::parse(&text) {
                let message = format!("{error:#}");
                proptest::prop_assert!(message.contains("line "), "{message}");
            }
        }
    }

    #[test]
    fn numbers_may_be_quoted_and_a_list_may_be_one_text() {
        let text = "speed = '30'\ndensity = 1\nhistory_mib = '2'\ncolor = 256\npattern_folders = 'a'";
        let Config { settings, depth, pattern_folders, .. } = Config::parse(text).unwrap();
        assert_eq!(
            (settings.speed, settings.density, settings.history_bytes),
            (Speed::PerSecond(30), Some(1.0), 2 << 20)
        );
        assert_eq!((depth, pattern_folders), (Some(Depth::Colours256), vec![PathBuf::from("a")]));
    }

    #[test]
    fn a_mistake_names_its_line_and_the_choices() {
        for (text, message) in [
            ("\ntheme = \"pink\"", "line 2: \"pink\": the themes are aurora, ember"),
            ("\r\n\r\nsped = 3", "line 3: unknown setting `sped`, expected one of `theme`, `look`, `speed`"),
            ("speed = 0", "line 1: 0: a speed is"),
            ("density = 30", "from 0 to 1"),
            ("color = 88", "auto, rgb, 256, 16, none"),
            ("[colors]\nold = \"red\"", "line 2: \"red\": a colour is written like"),
            ("[colors]\nelderly = \"#000000\"", "the colours are background, text"),
            ("[keys]\nfly = \"f\"", "line 2: fly: there is no such command; the commands are play-pause"),
            ("[keys]\nquit = \"Hyper+q\"", "one character, F1 to F12"),
            ("[keys]\nquit = \"z\"\nundo = \"z\"", "line 3: \"z\": z is given to two commands"),
            ("theme = ", "line 1"),
            ("ascii = \"yes\"", "line 1: \"yes\": this is true or false"),
            ("history_mib = -1", "line 1: -1: history_mib is a whole number"),
            ("pattern_folders = [\"a\", 1]", "line 1: [\"a\", 1]: this is a quoted text, or a list of them"),
        ] {
            let error = Config::parse(text).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
