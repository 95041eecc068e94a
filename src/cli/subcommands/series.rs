//! `run --series`: the population as it goes, as CSV.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use torus_life::engine::Universe;

use crate::cli::output::file_of;
use crate::cli::progress::ProgressMeter;
use crate::storage;

/// Steps `world`. The first and the last generation always have a row.
pub(super) fn write(
    path: &Path,
    world: &mut Universe,
    generations: u64,
    step: u64,
    out: &mut impl Write,
) -> Result<()> {
    match file_of(Some(path)) {
        Some(path) => storage::write_file(path, |file| write_rows(world, generations, step, file)),
        None => write_rows(world, generations, step, out),
    }
}

fn write_rows(world: &mut Universe, generations: u64, step: u64, out: &mut dyn Write) -> Result<()> {
    let mut progress = ProgressMeter::new(generations);
    let end = world.generation().saturating_add(generations);
    writeln!(out, "generation,population")?;
    loop {
        writeln!(out, "{},{}", world.generation(), world.population())?;
        let left = end - world.generation();
        if left == 0 {
            return Ok(());
        }
        progress.step(world, left.min(step))?;
    }
}
