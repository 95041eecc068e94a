//! Writes the pattern that `run` and `convert` produce, as `-o`, `--format` and `--force` ask.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use torus_life::engine::Universe;
use torus_life::format::Format;
use torus_life::pattern::Pattern;

use super::arguments::{OutputArguments, OutputFormat, PatternArguments};
use super::overwriting::Inputs;
use super::{UsageError, report};
use crate::app::setup::Source;
use crate::storage::{self, Provenance};

/// `None` if the path stands for standard output.
pub(super) fn file_of(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-") && !storage::is_standard_output(path))
}

impl OutputArguments {
    /// The file to write; `None` for standard output.
    pub fn file(&self) -> Option<&Path> {
        file_of(self.output.as_deref())
    }

    /// Whether `-o` or `--format` was given.
    pub fn is_asked_for(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    /// Whether it is asked for, and not in a file.
    pub fn is_printed(&self) -> bool {
        self.is_asked_for() && self.output.as_deref().is_none_or(|path| path == Path::new("-"))
    }

    /// Long work must not end in finding that its result has nowhere to go.
    pub fn check_place(&self, prints_json: bool) -> Result<()> {
        ensure!(
            !(prints_json && self.is_printed()),
            UsageError("--json and the pattern cannot both go to standard output; give -o FILE")
        );
        if let Some(path) = self.file()
            && (!path.exists() || path.is_file() || path.is_dir())
        {
            storage::NewFile::create(path)?;
        }
        Ok(())
    }

    fn chosen_format(&self) -> OutputFormat {
        let by_name = self.output.as_deref().map(Format::of_path).unwrap_or_default();
        self.format.unwrap_or(OutputFormat::File(by_name))
    }

    /// Refuses a file that would lose something.
    pub fn check(&self, start: &PatternArguments, source: &Source) -> Result<()> {
        let Some(path) = self.file() else { return Ok(()) };
        if self.force {
            return Ok(());
        }
        let inputs = Inputs { pattern: &start.pattern, config: None };
        let new_rule = start.world.options()?.rule.map(|spec| spec.rule);
        inputs.check_pattern_output(path, self.chosen_format(), source.pattern(), new_rule)
    }

    pub fn write(&self, pattern: &Pattern, out: &mut impl Write) -> Result<()> {
        match self.chosen_format() {
            OutputFormat::File(format) => self.write_pattern(pattern, format, out),
            OutputFormat::Apgcode => self.write_apgcode(pattern, out),
        }
    }

    fn write_apgcode(&self, pattern: &Pattern, out: &mut impl Write) -> Result<()> {
        let code = apgcode_of(pattern)?;
        match self.file() {
            Some(path) => storage::write_file(path, |file| Ok(writeln!(file, "{code}")?)),
            None => Ok(writeln!(out, "{code}")?),
        }
    }

    fn write_pattern(&self, pattern: &Pattern, format: Format, out: &mut impl Write) -> Result<()> {
        match self.file() {
            Some(path) => storage::write_pattern(path, pattern, format)?,
            None => out.write_all(pattern.encode(format)?.as_bytes())?,
        }
        if let Some(losses) = format.losses(pattern) {
            report(&format!("warning: {losses}"));
        }
        Ok(())
    }
}

fn apgcode_of(pattern: &Pattern) -> Result<String> {
    ensure!(pattern.rule().is_two_state_life_like(), "an apgcode needs a Life-like rule with two states");
    let analysis = Universe::from_pattern(pattern)?.analyze(None)?;
    let repeats = analysis.since() == Some(pattern.generation);
    if repeats && let Some(code) = analysis.apgcode() {
        return Ok(code.into());
    }
    let verdict = match analysis.verdict {
        Some(verdict) => format!("its verdict is: {verdict}"),
        None => "it does not settle soon".into(),
    };
    bail!("an apgcode is for a pattern that repeats as a whole, on the plane and up to 512x512; {verdict}")
}

/// The world as a pattern, with the name, author and comments of its `source`. `provenance` is that of the source,
/// placed in the world as it was built.
pub(super) fn pattern_of(world: &Universe, source: &Source, provenance: &Provenance) -> Result<Pattern> {
    let notes = if source.pattern().is_some() { provenance.notes_for(world) } else { Default::default() };
    Ok(Pattern { notes, ..world.to_saveable_pattern()? })
}
