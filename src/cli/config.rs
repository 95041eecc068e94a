//! The config file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::arguments::AppearanceArguments;
use super::values;
use crate::app::{COMMANDS, Key, Settings};
use crate::paint::{Colour, Depth, Theme};
use crate::storage::{self, Folders};
use crate::text::{excerpt, name_key};

const DEFAULTS: &str = include_str!("../../assets/config.toml");
const MAX_BYTES: u64 = 1 << 20;

type Setting = Option<Spanned<Value>>;

/// The file as it is written. These names are never changed.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    theme: Setting,
    speed: Setting,
    density: Setting,
    pattern_folders: Setting,
    history_mib: Setting,
    pause_on_verdict: Setting,
    color: Setting,
    ascii: Setting,
    #[serde(default)]
    colors: BTreeMap<String, Spanned<Value>>,
    #[serde(default)]
    keys: BTreeMap<String, Spanned<Value>>,
}

#[derive(Debug, Default)]
pub(super) struct Config {
    pub settings: Settings,
    /// `None` leaves it to be detected.
    pub depth: Option<Depth>,
    pub is_ascii: Option<bool>,
    pub pattern_folders: Vec<PathBuf>,
}

/// What is wrong, and in which bytes of the file.
type ConfigError = (Range<usize>, String);

pub(super) fn default_path() -> Option<PathBuf> {
    Some(Folders::find()?.config.join("config.toml"))
}

pub(super) fn write_defaults(out: &mut impl Write) -> io::Result<()> {
    out.write_all(DEFAULTS.as_bytes())?;
    COMMANDS.iter().try_for_each(|info| {
        let setting =
            format!("#{} = {:?}", info.name, info.default_keys.split_whitespace().collect::<Vec<_>>());
        writeln!(out, "{setting:<40} # {}", info.description)
    })
}

impl Config {
    /// The usual file need not exist. A theme that is given as a flag is used as it is, without custom colours.
    pub fn load(appearance: &AppearanceArguments) -> Result<Self> {
        let mut config = match appearance.config.clone().or_else(default_path) {
            Some(path) => {
                Self::read(&path, appearance.config.is_none()).with_context(|| path.display().to_string())?
            }
            None => Self::default(),
        };
        if let Some(name) = &appearance.theme {
            config.settings.theme = Theme::named(name)
                .map_err(|choices| anyhow!("there is no theme '{}'; {choices}", excerpt(name)))?;
        }
        Ok(config)
    }

    fn read(path: &Path, is_optional: bool) -> Result<Self> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(error)
                if is_optional && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            result => ensure!(result? < MAX_BYTES as usize, "too large for a config file"),
        }
        let text = crate::format::text_of(&bytes[..]).map_err(|_| anyhow!("this is not a text file"))?;
        let mut config = Self::parse(&text)?;
        config.pattern_folders.push("patterns".into());
        let beside = path.parent().unwrap_or(Path::new(""));
        config
            .pattern_folders
            .iter_mut()
            .for_each(|folder| *folder = beside.join(storage::expand_home(folder)));
        Ok(config)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let written = toml::from_str(&text)
            .map_err(|error| (error.span().unwrap_or_default(), error.message().to_string()));
        written.and_then(Self::from_written).map_err(|(span, mistake)| {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", mistake.replace("unknown field", "unknown setting").trim_end())
        })
    }

    fn from_written(written: Written) -> Result<Self, ConfigError> {
        let mut settings = Settings::default();
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let switch = |value: &Value| value.as_bool().ok_or("this is true or false".to_string());
        settings.theme = read(&written.theme, |value| Theme::named(&word(value)))?.unwrap_or(settings.theme);
        settings.speed = read(&written.speed, |value| Ok(word(value).parse()?))?.unwrap_or_default();
        settings.density = read(&written.density, |value| Ok(values::density(&word(value))?))?;
        let budget = read(&written.history_mib, |value| {
            word(value)
                .parse::<usize>()
                .ok()
                .and_then(|mib| mib.checked_mul(1 << 20))
                .ok_or("history_mib is a whole number of MiB, from 0 up".into())
        })?;
        settings.history_bytes = budget.unwrap_or(settings.history_bytes);
        settings.pauses_on_verdict = read(&written.pause_on_verdict, switch)?.unwrap_or(false);
        let depth = read(&written.color, |value| {
            match Depth::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word(value))) {
                None if word(value) != "auto" => {
                    Err(format!("color is auto, {}", Depth::NAMED.map(|(name, _)| name).join(", ")))
                }
                found => Ok(found.map(|&(_, depth)| depth)),
            }
        })?;
        for (name, value) in &written.colors {
            within(value, |value| set_colour(&mut settings.theme, name, &word(value)))?;
        }
        let mut taken = Vec::new();
        for (name, value) in &written.keys {
            within(value, |value| bind(&mut settings, name, value, &mut taken))?;
        }
        let folders = read(&written.pattern_folders, |value| {
            Ok(texts(value)?.into_iter().map(PathBuf::from).collect())
        })?;
        Ok(Self {
            settings,
            depth: depth.flatten(),
            is_ascii: read(&written.ascii, switch)?,
            pattern_folders: folders.unwrap_or_default(),
        })
    }
}

fn within<T>(
    value: &Spanned<Value>,
    convert: impl FnOnce(&Value) -> Result<T, String>,
) -> Result<T, ConfigError> {
    convert(value.get_ref())
        .map_err(|mistake| (value.span(), format!("{}: {mistake}", excerpt(&value.get_ref().to_string()))))
}

fn read<T>(
    setting: &Setting,
    convert: impl FnOnce(&Value) -> Result<T, String>,
) -> Result<Option<T>, ConfigError> {
    setting.as_ref().map(|value| within(value, convert)).transpose()
}

/// A list of strings, or one by itself.
fn texts(value: &Value) -> Result<Vec<&str>, String> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items
        .iter()
        .map(Value::as_str)
        .collect::<Option<_>>()
        .ok_or("this is a quoted text, or a list of them".into())
}

fn set_colour(theme: &mut Theme, name: &str, text: &str) -> Result<(), String> {
    let Theme { background, text: foreground, accent, newborn, young, old, trail, .. } = theme;
    let slots = [
        ("background", background),
        ("text", foreground),
        ("accent", accent),
        ("newborn", newborn),
        ("young", young),
        ("old", old),
        ("trail", trail),
    ];
    let choices = slots.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", ");
    let (_, slot) = slots
        .into_iter()
        .find(|(known, _)| *known == name)
        .ok_or(format!("there is no colour '{}'; the colours are {choices}", excerpt(name)))?;
    *slot = Colour::parse(text).ok_or("a colour is written like \"#2fd0c8\"")?;
    Ok(())
}

/// `taken` holds the keys that the file has bound so far.
fn bind(settings: &mut Settings, name: &str, value: &Value, taken: &mut Vec<Key>) -> Result<(), String> {
    let choices = || COMMANDS.iter().map(|info| info.name).collect::<Vec<_>>().join(", ");
    let info = COMMANDS.iter().find(|info| name_key(info.name) == name_key(name));
    let info = info
        .ok_or_else(|| format!("there is no command '{}'; the commands are {}", excerpt(name), choices()))?;
    let keys = texts(value)?.into_iter().map(Key::parse).collect::<Result<Vec<_>, _>>()?;
    if let Some(twice) = keys.iter().find(|key| taken.contains(key)) {
        return Err(format!("{twice} is given to two commands"));
    }
    taken.extend(&keys);
    settings.keymap.bind(info.command, &keys);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{Command, Speed};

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
            let (read, usual) = (Config::parse(&text).unwrap().settings, Settings::default());
            assert_eq!(
                (read.theme, read.speed, read.history_bytes),
                (usual.theme, usual.speed, usual.history_bytes)
            );
            assert!(
                COMMANDS
                    .iter()
                    .all(|info| read.keymap.keys(info.command).eq(usual.keymap.keys(info.command)))
            );
        }
    }

    #[test]
    fn a_config_of_the_first_release_opens_whole() {
        let config = Config::parse(include_str!("../../tests/fixtures/config-1.toml")).unwrap();
        let Settings { theme, speed, density, history_bytes, pauses_on_verdict, keymap, .. } =
            config.settings;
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
            (keymap.label(Command::PlayPause), keymap.label(Command::PickPattern)),
            ("p".into(), ":pick-pattern".into())
        );
    }

    #[test]
    fn a_mistake_names_its_line_and_the_choices() {
        for (text, message) in [
            ("\ntheme = \"pink\"", "line 2: \"pink\": the themes are aurora, ember"),
            ("\r\n\r\nsped = 3", "line 3: unknown setting `sped`, expected one of `theme`, `speed`"),
            ("speed = 0", "line 1: 0: a speed is"),
            ("density = 30", "from 0 to 1"),
            ("color = 88", "auto, rgb, 256, 16, none"),
            ("[colors]\nold = \"red\"", "line 2: \"red\": a colour is written like"),
            ("[colors]\nelderly = \"#000000\"", "the colours are background, text"),
            ("[keys]\nfly = \"f\"", "line 2: \"f\": there is no command 'fly'; the commands are play-pause"),
            ("[keys]\nquit = \"Hyper+q\"", "one character, F1 to F12"),
            ("[keys]\nquit = \"z\"\nundo = \"z\"", "line 3: \"z\": z is given to two commands"),
            ("theme = ", "line 1"),
        ] {
            let error = Config::parse(text).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
