//! `merge`: the sum of several censuses.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use torus_life::soup_search::Tally;

use super::search::{destination, print};
use crate::cli::arguments::FORCE_HELP;
use crate::cli::overwriting::{self, refusal};
use crate::cli::report;
use crate::storage::{self, CensusFile, Valuable, read_census};

#[derive(Args)]
pub(in crate::cli) struct MergeArguments {
    /// Files that `search` or `merge` wrote
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// Write the sum here; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    #[arg(long, help = FORCE_HELP)]
    pub force: bool,
    /// Print the sum as JSON
    #[arg(long)]
    pub json: bool,
}

pub(super) fn run(arguments: &MergeArguments, out: &mut impl Write) -> Result<()> {
    let (path, is_json) = destination(arguments.output.as_deref(), arguments.json);
    let file = match path {
        Some(path) => Some(CensusFile::claim(path)?),
        None => None,
    };
    let sum = match path.and_then(|path| sum_without_earlier_sum(&arguments.files, path)) {
        Some(sum) => sum,
        None => sum_of(&arguments.files)?,
    };
    if let Some(file) = &file {
        if !arguments.force {
            check_replacing(file.path(), &sum)?;
        }
        file.replace(&sum)?;
    }
    for gap in sum.gaps() {
        report(&format!("warning: there is a gap: {gap} are missing"));
    }
    print(&sum, path, is_json, out)
}

fn sum_of(files: &[PathBuf]) -> Result<Tally> {
    let (first, others) = files.split_first().context("there is nothing to merge")?;
    let mut sum = read_census(first)?;
    for path in others {
        sum.add(read_census(path)?).with_context(|| format!("cannot add {}", path.display()))?;
    }
    Ok(sum)
}

/// Run a second time, `merge *.json -o all.json` names its own result. That is left out if the rest has all its soups.
fn sum_without_earlier_sum(files: &[PathBuf], output: &Path) -> Option<Tally> {
    let mut parts = files.to_vec();
    parts.retain(|part| !storage::is_same_file(part, output));
    if parts.len() == files.len() {
        return None;
    }
    let sum = sum_of(&parts).ok()?;
    let earlier = read_census(output).ok()?;
    sum.lacks(&earlier).is_none().then_some(sum)
}

fn check_replacing(path: &Path, sum: &Tally) -> Result<()> {
    if Valuable::at(path) != Some(Valuable::Census) {
        return overwriting::check_kind(path);
    }
    let Ok(earlier) = read_census(path) else {
        return Err(refusal(path, "it is a census that cannot be read, and its soups would be lost"));
    };
    let Some(soups) = sum.lacks(&earlier) else { return Ok(()) };
    let mut loss = format!("its {soups} ({}, {}) would be lost", earlier.rule, earlier.symmetry.name());
    if sum.clone().add(earlier).is_ok() {
        loss += "; name it among the files to add them up";
    }
    Err(refusal(path, &loss))
}
