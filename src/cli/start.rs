//! From the PATTERN argument and the world's flags to a world.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use rand::TryRng;
use torus_life::engine::Universe;
use torus_life::format::{RuleLibrary, apgcode};
use torus_life::geometry::Size;
use torus_life::pattern::Pattern;
use torus_life::rule::{Rule, RuleSpec};
use torus_life::soup_search::SoupName;
use torus_life::text::{excerpt, name_key, nearest};
use torus_life::viewer_script::Script;
use torus_life::{catalog, font};

use super::arguments::{PatternArguments, WorldArguments};
use super::config::Config;
use super::{UsageError, report};
use crate::app::setup::{DEFAULT_DENSITY, DefaultWorld, Soup, Source, WorldOptions};
use crate::picture::{DEFAULT_ROOM, Picture, PictureKind, Treatment};
use crate::storage::{self, Input};

/// The default world of `run`, `analyze`, `render` and `convert`.
pub(super) const HEADLESS_WORLD: DefaultWorld =
    DefaultWorld { size: Size::new(100, 100), is_for_built_ins: false };

const TEXT_PREFIX: &str = "text:";

/// What the PATTERN argument stands for.
pub(super) enum Given {
    Source(Source),
    /// It still needs a size.
    Picture(Picture),
}

/// The words of a PATTERN argument such as `text:Hello`.
pub(super) fn words_of(pattern: &Path) -> Option<String> {
    if pattern.exists() {
        return None;
    }
    pattern.to_string_lossy().strip_prefix(TEXT_PREFIX).map(String::from)
}

pub(super) fn fresh_seed() -> Result<u64> {
    rand::rngs::SysRng.try_next_u64().context("the system has no random numbers; give --seed")
}

impl WorldArguments {
    /// Settles where rule files are looked for.
    pub fn find_rule_folders(&mut self, pattern: Option<&Path>, config: Option<&Path>) -> Result<()> {
        if let Some(missing) = self.rule_folder.iter().find(|folder| !folder.is_dir()) {
            bail!("--rule-folder: {} is not a folder", missing.display());
        }
        let configured = Config::load_rule_folders(config)?;
        let folders = [self.rule_folder.clone(), configured].concat();
        let rules = RuleLibrary::new(folders, storage::golly_rule_folders());
        let pattern_file = pattern.map(|path| storage::without_number(path).0).filter(|path| path.is_file());
        self.rules = rules.beside(pattern_file.unwrap_or(Path::new("")));
        Ok(())
    }

    pub fn options(&self) -> Result<WorldOptions> {
        let rule = match &self.rule {
            Some(rule) => Some(self.rules.parse_typed(rule)?),
            None => None,
        };
        Ok(WorldOptions {
            size: self.size,
            edges: self.edges,
            rule,
            at: self.at,
            threads: self.threads.map(usize::from),
            engine: self.engine,
            memory: self.memory,
        })
    }

    pub fn given_or_fresh_seed(&self) -> Result<u64> {
        match self.seed {
            Some(seed) => Ok(seed),
            None => fresh_seed(),
        }
    }

    pub fn soup(&self, default_density: f64) -> Result<Source> {
        Ok(Source::Random(Soup {
            seed: self.given_or_fresh_seed()?,
            density: self.density.unwrap_or(default_density),
            symmetry: self.symmetry.unwrap_or_default(),
        }))
    }

    /// Finds what the PATTERN argument stands for. An existing file wins over a name.
    pub fn given(&self, pattern: &Path, default_density: f64) -> Result<Given> {
        let text = pattern.to_string_lossy();
        let is_like_a_path = text.contains(['.', '/', '\\', '#']);
        let key = name_key(&text);
        let input = if text == "-" {
            read_standard_input(&self.rules)?
        } else if let Some(words) = words_of(pattern) {
            Input::Pattern(font::pattern_of(&words)?)
        } else if text.starts_with(SoupName::PREFIX) && !pattern.exists() {
            Input::Pattern(
                text.parse::<SoupName>()?.pattern(self.symmetry.unwrap_or_default(), Rule::default()),
            )
        } else if text.trim_end().ends_with('!') && !pattern.exists() {
            Input::Pattern(Pattern::parse_with(&text, &self.rules).context("the RLE")?)
        } else if is_like_a_path || (pattern.exists() && !pattern.is_dir()) {
            Input::read_file(pattern, &self.rules)?
        } else if key == "random" {
            return self.soup(default_density).map(Given::Source);
        } else if key == "empty" {
            return Ok(Given::Source(Source::Empty));
        } else if let Some(entry) = catalog::find(&text) {
            return Ok(Given::Source(Source::BuiltIn(entry)));
        } else if apgcode::find(&text).is_some_and(|(code, _)| code == text) {
            Input::Pattern(text.parse()?)
        } else if pattern.is_dir() {
            Input::read_file(pattern, &self.rules)?
        } else {
            return Err(unknown_pattern(&text));
        };
        Ok(match input {
            Input::Pattern(pattern) => Given::Source(Source::Loaded(Arc::new(pattern))),
            Input::Picture(picture) => Given::Picture(picture),
        })
    }

    /// Turns a picture into cells as the flags say, without a window to go by.
    pub fn source_of(&self, given: Given) -> Result<Source> {
        let picture = match given {
            Given::Picture(picture) => picture,
            Given::Source(_) if self.invert || self.threshold.is_some() => {
                bail!(UsageError("--invert and --threshold are for a PATTERN that is a PNG, GIF or JPEG"))
            }
            Given::Source(source) => return Ok(source),
        };
        let world = self.options()?.fixed_size();
        let usual = match world {
            Some(size) => picture.treatment_for_world(size),
            None => picture.usual_treatment(DEFAULT_ROOM),
        };
        let treatment =
            Treatment { threshold: self.threshold.unwrap_or_default(), is_inverted: self.invert, ..usual };
        let mut pattern = picture.pattern_in(treatment, world)?;
        if picture.kind == PictureKind::PixelArt && treatment.room.is_some() {
            pattern
                .warnings
                .push(format!("its {} cells were shrunk to fit the world", picture.size_in(None)));
        }
        Ok(Source::Loaded(Arc::new(pattern)))
    }
}

fn unknown_pattern(text: &str) -> anyhow::Error {
    let names = catalog::entries().map(|entry| entry.name()).chain(["random", "empty"]);
    let hint = match nearest(text, names).as_slice() {
        [] => String::new(),
        close => format!("the nearest names are {}; ", close.join(", ")),
    };
    anyhow!(
        "'{}' is neither a file nor a built-in pattern; {hint}`torus-life list patterns` shows them all",
        excerpt(text)
    )
}

fn read_standard_input(rules: &RuleLibrary) -> Result<Input> {
    if io::stdin().is_terminal() {
        report("type rows of O and . or paste a pattern, then press Ctrl+D");
    }
    Input::read(io::stdin().lock(), rules).context("standard input")
}

/// What to call the pattern in a message.
pub(super) fn label_of(pattern: &Path) -> String {
    match pattern.to_string_lossy() {
        text if text == "-" => "standard input".into(),
        text if text.trim_end().ends_with('!') => excerpt(&text),
        text => text.into(),
    }
}

impl PatternArguments {
    /// Reads the PATTERN argument, and prints any warnings about it or its rule.
    pub fn source(&self) -> Result<Source> {
        let source = self.world.source_of(self.world.given(&self.pattern, DEFAULT_DENSITY)?)?;
        if let Some(warning) = self.world.options()?.rule.and_then(|spec| spec.warning) {
            report(&format!("warning: {warning}"));
        }
        if let Some(pattern) = source.pattern() {
            for warning in pattern.warnings() {
                report(&format!("warning: {}: {warning}", label_of(&self.pattern)));
            }
            for command in Script::of(&pattern.notes).changing_cells() {
                let label = label_of(&self.pattern);
                report(&format!(
                    "warning: {label}: {command} in its script changes the cells in LifeViewer, but not here"
                ));
            }
        }
        Ok(source)
    }

    pub fn build(&self, source: &Source, default_world: DefaultWorld) -> Result<Universe> {
        let world =
            source.build(&self.world.options()?, default_world).with_context(|| label_of(&self.pattern))?;
        if let (Some(wanted), Some(size)) = (self.world.size, world.size())
            && wanted != size
        {
            report(&format!("warning: {}", RuleSpec::WIDENED));
        }
        Ok(world)
    }

    pub fn world(&self, default_world: DefaultWorld) -> Result<Universe> {
        self.build(&self.source()?, default_world)
    }
}
