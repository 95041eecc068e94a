//! `run` and `convert`: the jobs that write a pattern.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::{OutputArguments, PatternArguments};
use super::progress::Progress;
use super::start::{HEADLESS_WORLD, label_of};
use super::{UsageError, report};
use crate::engine::Universe;
use crate::format::Format;
use crate::geometry::Rect;
use crate::pattern::Pattern;
use crate::setup::Source;
use crate::storage;

impl OutputArguments {
    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-") && !storage::is_standard_output(path))
    }

    fn write(&self, pattern: &Pattern, out: &mut impl Write) -> Result<()> {
        let format = self.format.or(self.output.as_deref().map(Format::of_path)).unwrap_or_default();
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

fn pattern_of(world: &Universe, source: &Source) -> Result<Pattern> {
    let notes = source.pattern().map(|pattern| pattern.notes.clone()).unwrap_or_default();
    Ok(Pattern { notes, ..world.to_saveable_pattern()? })
}

pub(super) fn run(
    start: &PatternArguments,
    generations: u64,
    output: &OutputArguments,
    is_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let writes_pattern = output.output.is_some() || output.format.is_some();
    let takes_standard_output =
        writes_pattern && output.output.as_deref().is_none_or(|path| path == Path::new("-"));
    ensure!(
        !(is_json && takes_standard_output),
        UsageError("--json and the pattern cannot both go to standard output; give -o FILE")
    );
    // A long run must not end in finding that its result has nowhere to go.
    if let Some(path) = output.file().filter(|path| !path.exists() || path.is_file() || path.is_dir()) {
        storage::NewFile::create(path)?;
    }
    let source = start.source()?;
    let mut world = start.build(&source, HEADLESS_WORLD)?;
    Progress::new(generations).step(&mut world, generations).with_context(|| label_of(&start.pattern))?;
    if writes_pattern {
        output.write(&pattern_of(&world, &source)?, out)?;
    }
    if takes_standard_output { Ok(()) } else { summarize(&world, is_json, out) }
}

fn summarize(world: &Universe, is_json: bool, out: &mut impl Write) -> Result<()> {
    /// A JSON value has no room for a population above 2^64.
    #[derive(Serialize)]
    struct Summary {
        generation: u64,
        population: u128,
        rule: String,
        r#box: Option<Value>,
    }
    let (generation, population, bounds) = (world.generation(), world.exact_population(), world.bounds());
    let rule = format!("{}{}", world.rule(), world.topology());
    if is_json {
        let r#box = bounds
            .map(|Rect { x, y, width, height }| json!({"x": x, "y": y, "width": width, "height": height}));
        return Ok(writeln!(
            out,
            "{}",
            serde_json::to_string(&Summary { generation, population, rule, r#box })?
        )?);
    }
    let bounds =
        bounds.map_or("none".into(), |bounds| format!("{} at {},{}", bounds.size(), bounds.x, bounds.y));
    Ok(writeln!(
        out,
        "Generation  {generation}\nPopulation  {population}\nRule        {rule}\nBox         {bounds}"
    )?)
}

/// A world is built only for a soup, or if the flags ask for one.
pub(super) fn convert(
    start: &PatternArguments,
    output: &OutputArguments,
    out: &mut impl Write,
) -> Result<()> {
    let (source, options) = (start.source()?, start.world.options()?);
    let needs_world = options.size.is_some()
        || options.edges.is_some()
        || options.at.is_some()
        || options.rule.is_some_and(|spec| spec.grid.is_some());
    match (source.pattern().filter(|_| !needs_world), options.rule) {
        (Some(pattern), None) => output.write(pattern, out),
        (Some(pattern), Some(spec)) => {
            pattern.check_states(spec.rule).with_context(|| label_of(&start.pattern))?;
            output.write(&Pattern { rule: Some(spec.rule), ..pattern.clone() }, out)
        }
        (None, _) => output.write(&pattern_of(&start.build(&source, HEADLESS_WORLD)?, &source)?, out),
    }
}
