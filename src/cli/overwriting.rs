//! Refuses an output that would destroy an input, another output, or anything else that no command can make again.
//!
//! An earlier result may be replaced, and so may a pattern by its own next state. `--force` skips all of this.

use std::path::Path;

use anyhow::{Error, Result, anyhow};
use torus_life::format::apgcode;
use torus_life::pattern::Pattern;
use torus_life::rule::Rule;

use super::arguments::OutputFormat;
use super::config;
use crate::storage::{self, Valuable};

pub(super) fn refusal(path: &Path, loss: &str) -> Error {
    anyhow!("{} was not written: {loss}; --force writes it anyway", path.display())
}

/// What a command reads, apart from rule files, which are known by their content.
pub(super) struct Inputs<'a> {
    /// The PATTERN argument.
    pub pattern: &'a Path,
    /// The config file; `None` stands for the usual one.
    pub config: Option<&'a Path>,
}

impl Inputs<'_> {
    /// Checks an output that is not a pattern, such as a series or a picture.
    pub fn check_other_output(&self, path: &Path) -> Result<()> {
        self.check_config(path)?;
        check_kind(path)?;
        if self.has_pattern_from(path) {
            return Err(refusal(path, "it is the input, and its pattern would be lost"));
        }
        Ok(())
    }

    /// `input` is the pattern as it was read, if it was, and `new_rule` any that it is to be written under.
    pub fn check_pattern_output(
        &self,
        path: &Path,
        format: OutputFormat,
        input: Option<&Pattern>,
        new_rule: Option<Rule>,
    ) -> Result<()> {
        self.check_config(path)?;
        check_kind(path)?;
        if storage::holds_picture(path) {
            storage::check_pattern_name(path)?;
            return Err(refusal(path, "it is a picture, which would be lost"));
        }
        let Some(input) = input else { return Ok(()) };
        if !self.has_pattern_from(path) {
            return Ok(());
        }
        if let Some(rest) = storage::rest_of_file(input) {
            return Err(refusal(path, &format!("it is the input, and {rest} would be lost")));
        }
        let has_own_rule = input.rule().file().is_some_and(|file| !file.is_built_in);
        if has_own_rule && new_rule.is_some_and(|rule| rule != input.rule()) {
            return Err(refusal(
                path,
                &format!("it is the input, and its rule {} would be lost", input.rule()),
            ));
        }
        let losses = match format {
            OutputFormat::File(format) => format.losses(input),
            OutputFormat::Apgcode if holds_only_an_apgcode(path) => None,
            OutputFormat::Apgcode => {
                Some("an apgcode holds only a shape, without its rule or comments".into())
            }
        };
        match losses {
            Some(losses) => Err(refusal(path, &format!("it is the input, and {losses}"))),
            None => Ok(()),
        }
    }

    fn has_pattern_from(&self, path: &Path) -> bool {
        if !storage::is_replaceable(path) {
            false
        } else if self.pattern == Path::new("-") {
            storage::feeds_standard_input(path)
        } else {
            let (file, _) = storage::without_number(self.pattern);
            file.is_file() && storage::is_same_file(file, path)
        }
    }

    fn check_config(&self, path: &Path) -> Result<()> {
        let config = self.config.map(Path::to_path_buf).or_else(config::default_path);
        if config.is_some_and(|config| storage::is_same_file(&config, path)) {
            return Err(refusal(path, "it is the config file"));
        }
        Ok(())
    }
}

/// Refuses to write over a census, a rule file or an archive.
pub(super) fn check_kind(path: &Path) -> Result<()> {
    match Valuable::at(path) {
        Some(kind) => Err(refusal(path, &format!("it is {}, which would be lost", kind.description()))),
        None => Ok(()),
    }
}

fn holds_only_an_apgcode(path: &Path) -> bool {
    let text = storage::start_of(path);
    apgcode::find(&text).is_some_and(|(code, _)| code == text)
}

/// Refuses outputs of which one would replace another.
pub(super) fn check_apart(
    pattern: Option<&Path>,
    series: Option<&Path>,
    prints_a_result: bool,
) -> Result<()> {
    if let (Some(pattern), Some(series)) = (pattern, series)
        && storage::is_same_file(pattern, series)
        && (storage::is_replaceable(pattern) || storage::is_replaceable(series))
    {
        return Err(refusal(series, "both --series and -o name it, and one of the two would be lost"));
    }
    for path in [pattern, series].into_iter().flatten() {
        if prints_a_result && storage::is_replaceable(path) && storage::receives_standard_output(path) {
            return Err(refusal(path, "standard output goes there too, and what is printed would be lost"));
        }
    }
    Ok(())
}
