//! `run`: steps without a screen, and then prints a summary or writes the pattern.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use torus_life::engine::Universe;
use torus_life::geometry::Rect;

use crate::cli::UsageError;
use crate::cli::arguments::{OutputArguments, PatternArguments, SeriesArguments};
use crate::cli::output::{file_of, pattern_of};
use crate::cli::overwriting::{Inputs, check_apart};
use crate::cli::progress::ProgressMeter;
use crate::cli::start::{HEADLESS_WORLD, label_of};

pub(super) fn run(
    start: &PatternArguments,
    generations: u64,
    output: &OutputArguments,
    SeriesArguments { series, step }: &SeriesArguments,
    is_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let writes_pattern = output.is_asked_for();
    let pattern_to_stdout = output.is_printed();
    let series_to_stdout = series.as_deref() == Some(Path::new("-"));
    ensure!(
        !(series_to_stdout && (is_json || pattern_to_stdout)),
        UsageError("the series cannot share standard output; give --series FILE")
    );

    output.check_place(is_json)?;
    let source = start.source()?;
    output.check(start, &source)?;
    if !output.force {
        let series_file = file_of(series.as_deref());
        if let Some(path) = series_file {
            Inputs { pattern: &start.pattern, config: None }.check_other_output(path)?;
        }
        let prints_pattern = writes_pattern && output.file().is_none();
        let prints_series = series.is_some() && series_file.is_none();
        check_apart(output.file(), series_file, is_json || prints_pattern || prints_series)?;
    }

    let mut world = start.build(&source, HEADLESS_WORLD)?;
    let provenance = source.provenance().placed_in(&world);
    let end = world.generation().saturating_add(generations);
    if let Some(path) = series {
        match super::series::write(path, &mut world, generations, *step, out) {
            // The reader of the series has seen enough, as `head` does, but the pattern is still wanted.
            Err(error) if writes_pattern && error.chain().any(crate::cli::is_closed_pipe) => {}
            outcome => outcome?,
        }
    }
    let left = end - world.generation();
    ProgressMeter::new(left).step(&mut world, left).with_context(|| label_of(&start.pattern))?;

    if writes_pattern {
        output.write(&pattern_of(&world, &source, &provenance)?, out)?;
    }
    if !pattern_to_stdout && !series_to_stdout {
        summarize(&world, is_json, out)?;
    }
    Ok(())
}

fn summarize(world: &Universe, is_json: bool, out: &mut impl Write) -> Result<()> {
    /// A JSON value has no room for a population above 2^64.
    #[derive(Serialize)]
    struct Summary {
        generation: u64,
        population: u128,
        rule: String,
        r#box: Option<Value>,
        states: Vec<u128>,
    }

    let generation = world.generation();
    let population = world.population();
    let bounds = world.bounds();
    let rule = format!("{}{}", world.rule(), world.topology());
    if is_json {
        let r#box = bounds
            .map(|Rect { x, y, width, height }| json!({"x": x, "y": y, "width": width, "height": height}));
        let all = world.with_all_states();
        let states = all.count_states()[1..all.rule().states().into()].to_vec();
        let summary = Summary { generation, population, rule, r#box, states };
        writeln!(out, "{}", serde_json::to_string(&summary)?)?;
        return Ok(());
    }

    writeln!(out, "Generation  {generation}")?;
    writeln!(out, "Population  {population}")?;
    writeln!(out, "Rule        {rule}")?;
    match bounds {
        Some(bounds) => writeln!(out, "Box         {} at {},{}", bounds.size(), bounds.x, bounds.y)?,
        None => writeln!(out, "Box         none")?,
    }
    Ok(())
}
