//! Runs the soup search of the full screen, and keeps its census in a file for each rule and symmetry.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use rand::TryRng;
use torus_life::soup_search::{Root, SoupRange, SoupSearch, Tally};

use super::report::{Report, Reporter};
use crate::app::task::TaskContext;
use crate::storage::{CensusFile, search_and_save};

/// Adds to the kept census until it is cancelled. `tally` is empty, and has the rule and the symmetry.
pub(super) fn search(mut tally: Tally, context: &TaskContext<Report>) -> Result<()> {
    let folder = context.environment.state().map(|state| state.searches());
    let file = match folder {
        Some(folder) => Some(claim(&folder, &tally)?),
        None => None,
    };
    if let Some(file) = &file
        && let Some(earlier) = file.read()?
    {
        tally.add(earlier)?;
    }
    let root = match tally.ranges().first() {
        Some(range) => range.root.clone(),
        None => Root::from_seed(rand::rngs::SysRng.try_next_u64()?),
    };

    let mut reporter = Reporter::default();
    let mut report = |tally: &Tally| context.report(reporter.report(tally, Instant::now()));
    report(&tally);
    let wanted = SoupRange::new(root, 0..context.environment.soup_limit);
    let search = SoupSearch { wanted, threads: None, cancellation: context.cancellation };
    search_and_save(&search, &mut tally, file.as_ref(), report)
}

fn claim(folder: &Path, tally: &Tally) -> Result<CensusFile> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let name = format!("{}-{}.json", tally.rule, tally.symmetry.name()).replace('/', "_");
    CensusFile::claim(&folder.join(name))
        .ok()
        .context("Another window is searching this rule; stop it there to search here")
}
