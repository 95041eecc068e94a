//! The config file as it is written, with a type for each setting. The names are never changed.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use crate::app::keymap::{Key, Keymap};
use crate::app::speed::Speed;
use crate::cli::values;
use crate::features;
use crate::paint::{Colour, ColourRole, Depth, Look, Theme};
use crate::terminal::Graphics;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ConfigFile {
    pub theme: Option<Parsed<Theme>>,
    pub look: Option<Parsed<Look>>,
    pub speed: Option<Parsed<Speed>>,
    pub density: Option<Parsed<Density>>,
    pub pattern_folders: Option<Texts>,
    pub rule_folders: Option<Texts>,
    pub history_mib: Option<Parsed<Mebibytes>>,
    pub pause_on_verdict: Option<Parsed<Switch>>,
    pub color: Option<Parsed<DepthOrAuto>>,
    pub graphics: Option<Parsed<Graphics>>,
    pub ascii: Option<Parsed<Switch>>,
    #[serde(default)]
    pub colors: BTreeMap<Parsed<ColourRole>, Parsed<Colour>>,
    #[serde(default)]
    keys: BTreeMap<Parsed<CommandName>, Spanned<Keys>>,
}

/// The one setting that the subcommands need, whatever is wrong with the others.
#[derive(Deserialize)]
pub(super) struct RuleFoldersOnly {
    pub rule_folders: Option<Texts>,
}

impl ConfigFile {
    /// The error is a key that is given to two commands, where it comes for the second time.
    pub fn keymap(&self) -> Result<Keymap, Spanned<Key>> {
        let mut keymap = features::keymap();
        let mut taken = Vec::new();
        let mut bindings: Vec<_> = self.keys.iter().collect();
        bindings.sort_by_key(|(_, keys)| keys.span().start);
        for (Parsed(CommandName(name)), keys) in bindings {
            let Keys(list) = keys.get_ref();
            if let Some(&twice) = list.iter().find(|key| taken.contains(key)) {
                return Err(Spanned::new(keys.span(), twice));
            }
            taken.extend(list);
            if let Some(command) = keymap.named(name) {
                keymap.bind(command, list);
            }
        }
        Ok(keymap)
    }
}

/// The name of a command that exists. Case and punctuation do not matter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CommandName(&'static str);

impl FromStr for CommandName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let keymap = features::keymap();
        if let Some(command) = keymap.named(name) {
            return Ok(Self(command.info().name));
        }
        let names: Vec<_> = keymap.commands().iter().map(|command| command.info().name).collect();
        Err(format!("there is no such command; the commands are {}", names.join(", ")))
    }
}

/// A value that is read as a flag's would be, so that quotes around a number make no difference.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "Scalar", bound = "T: FromStr<Err: Display>")]
pub(super) struct Parsed<T>(pub T);

impl<T> Parsed<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this setting takes a single value")]
enum Scalar {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
}

impl<T: FromStr> TryFrom<Scalar> for Parsed<T> {
    type Error = T::Err;

    fn try_from(scalar: Scalar) -> Result<Self, T::Err> {
        let text = match scalar {
            Scalar::Text(text) => text,
            Scalar::Integer(number) => number.to_string(),
            Scalar::Float(number) => format!("{number:?}"),
            Scalar::Boolean(switch) => switch.to_string(),
        };
        text.parse().map(Self)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "this is a quoted text, or a list of them")]
pub(super) enum Texts {
    One(String),
    Many(Vec<String>),
}

impl From<Texts> for Vec<String> {
    fn from(texts: Texts) -> Self {
        match texts {
            Texts::One(text) => vec![text],
            Texts::Many(texts) => texts,
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Texts")]
struct Keys(Vec<Key>);

impl TryFrom<Texts> for Keys {
    type Error = String;

    fn try_from(texts: Texts) -> Result<Self, String> {
        Vec::from(texts).iter().map(|text| Key::parse(text)).collect::<Result<_, _>>().map(Self)
    }
}

pub(super) struct Density(pub f64);

impl FromStr for Density {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        values::density(text).map(Self)
    }
}

pub(super) struct Mebibytes {
    pub bytes: usize,
}

impl FromStr for Mebibytes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = text.parse::<usize>().ok().and_then(|count| count.checked_mul(1 << 20));
        bytes.map(|bytes| Self { bytes }).ok_or("history_mib is a whole number of MiB, from 0 up")
    }
}

pub(super) struct Switch(pub bool);

impl FromStr for Switch {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "this is true or false")
    }
}

/// The `color` setting. `None` stands for `auto`, which leaves the depth to be detected.
pub(super) struct DepthOrAuto(pub Option<Depth>);

impl FromStr for DepthOrAuto {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "auto" {
            return Ok(Self(None));
        }
        match Depth::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some((_, depth)) => Ok(Self(Some(depth))),
            None => Err(format!("color is auto, {}", Depth::NAMED.map(|(name, _)| name).join(", "))),
        }
    }
}
