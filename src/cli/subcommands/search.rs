//! `search`: the census of many soups.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use torus_life::geometry::Symmetry;
use torus_life::soup_search::{MAX_INDEX, Root, SoupName, SoupRange, SoupSearch, Tally};
use torus_life::text::{counted, printable, with_commas};
use torus_life::{Cancellation, analysis};

use crate::cli::output::file_of;
use crate::cli::progress::ProgressMeter;
use crate::cli::start::fresh_seed;
use crate::cli::values::{one_of, soups};
use crate::storage::{CensusFile, search_and_save};

#[derive(Args)]
pub(in crate::cli) struct SearchArguments {
    /// The text that the soups are made from, as in apgsearch [default: that of the file, or a new one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub root: Option<Root>,
    /// How many soups [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = soups, allow_hyphen_values = true)]
    pub soups: Option<u64>,
    /// The index of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = soups, allow_hyphen_values = true)]
    pub from: u64,
    /// A rule with two states, such as B36/S23 or highlife [default: that of the file, or Life]
    #[arg(long)]
    pub rule: Option<String>,
    /// The soups' symmetry [default: that of the file, or C1]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Symmetry::NAMED))]
    pub symmetry: Option<Symmetry>,
    /// How many threads to use; the result never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// Keep the census here, every minute and on Ctrl+C, and carry on from it; - is standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Print the census as JSON
    #[arg(long)]
    pub json: bool,
}

/// Returns the exit status.
pub(super) fn run(arguments: &SearchArguments, out: &mut impl Write) -> Result<u8> {
    let (path, is_json) = destination(arguments.output.as_deref(), arguments.json);
    let file = match path {
        Some(path) => Some(CensusFile::claim(path)?),
        None => None,
    };
    let mut tally = tally_so_far(arguments, file.as_ref())?;
    let root = match arguments.root.as_ref().or(tally.ranges().first().map(|range| &range.root)) {
        Some(root) => root.clone(),
        None => Root::from_seed(fresh_seed()?),
    };
    let end = arguments.soups.map_or(MAX_INDEX, |soups| arguments.from + soups);
    ensure!(end <= MAX_INDEX, "soups are numbered only up to 2^53");
    let wanted = SoupRange::new(root, arguments.from..end);

    let cancellation = Arc::new(Cancellation::default());
    let status = Arc::new(OnceLock::new());
    crate::cli::signals::watch({
        let cancellation = cancellation.clone();
        let status = status.clone();
        // Schedulers send SIGTERM more than once, so a second signal does not leave without writing either.
        move |signal| {
            status.get_or_init(|| signal.status);
            cancellation.cancel();
            !signal.is_urgent
        }
    })?;

    let left = |tally: &Tally| tally.missing(&wanted).iter().map(|gap| gap.end - gap.start).sum::<u64>();
    let before = left(&tally);
    let mut has_warned = false;
    let mut progress = ProgressMeter::of_soups(arguments.soups.map(|_| before));
    let mut show = move |tally: &Tally| {
        progress.set(before - left(tally));
        if let Some(warning) = tally.futility()
            && !has_warned
        {
            progress.warn(&warning);
            has_warned = true;
        }
    };
    let threads = arguments.threads.map(usize::from);
    let search = SoupSearch { wanted: wanted.clone(), threads, cancellation: &cancellation };
    let outcome = search_and_save(&search, &mut tally, file.as_ref(), &mut show);
    show(&tally);
    // This clears the progress bar before anything is printed.
    drop(show);

    if let Err(error) = outcome {
        let has_counted = left(&tally) < before;
        if has_counted && rescue(&tally, file.as_ref(), out).unwrap_or(false) {
            bail!("{error:#}; the census so far is on standard output");
        }
        return Err(error);
    }
    print(&tally, path, is_json, out)?;
    Ok(status.get().copied().unwrap_or(0))
}

/// The file to write, and whether to print JSON.
pub(super) fn destination(output: Option<&Path>, is_json: bool) -> (Option<&Path>, bool) {
    let file = file_of(output);
    let is_standard_output = output.is_some() && file.is_none();
    (file, is_json || is_standard_output)
}

fn tally_so_far(arguments: &SearchArguments, file: Option<&CensusFile>) -> Result<Tally> {
    let rule = match &arguments.rule {
        Some(rule) => Some(rule.parse()?),
        None => None,
    };
    let earlier = match file {
        Some(file) => file.read()?,
        None => None,
    };
    let (Some(file), Some(earlier)) = (file, earlier) else {
        return Ok(Tally::new(rule.unwrap_or_default(), arguments.symmetry.unwrap_or_default()));
    };
    let mut tally = Tally::new(rule.unwrap_or(earlier.rule), arguments.symmetry.unwrap_or(earlier.symmetry));
    tally.add(earlier).with_context(|| format!("cannot carry on from {}", file.path().display()))?;
    Ok(tally)
}

/// Prints the census of a search that failed, unless its file has it. Returns whether it did.
fn rescue(tally: &Tally, file: Option<&CensusFile>, out: &mut impl Write) -> Result<bool> {
    let saved = file.and_then(|file| file.read().ok().flatten());
    if saved.is_some_and(|saved| saved.lacks(tally).is_none()) {
        return Ok(false);
    }
    out.write_all(tally.to_json()?.as_bytes())?;
    out.flush()?;
    Ok(true)
}

/// The name of a soup, made safe to print: its root is the user's own text.
fn printable_name(soup: &SoupName) -> String {
    printable(&soup.to_string())
}

pub(super) fn print(tally: &Tally, file: Option<&Path>, is_json: bool, out: &mut impl Write) -> Result<()> {
    if is_json {
        return Ok(out.write_all(tally.to_json()?.as_bytes())?);
    }

    let census = tally.census();
    let objects = tally.objects();
    let soups = with_commas(tally.soups());
    writeln!(out, "Soups       {soups} of {}, {}", tally.rule.label(), tally.symmetry.name())?;
    writeln!(out, "Objects     {} of {}", with_commas(objects), counted(census.len() as u64, "kind"))?;
    if let Some(life) = tally.longest_lived.first() {
        writeln!(out, "Longest     {} generations, in {}", life.lifespan, printable_name(&life.soup))?;
    }
    for (title, lost) in [("Exploded", &tally.exploded), ("Unsettled", &tally.unsettled)] {
        if let Some(first) = lost.samples.first() {
            writeln!(out, "{title:<12}{}, such as {}", with_commas(lost.count), printable_name(first))?;
        }
    }
    if let Some(path) = file {
        return Ok(writeln!(out, "Wrote       {}", printable(&path.to_string_lossy()))?);
    }

    if !census.is_empty() {
        writeln!(out, "\n{:>13}  {:>7}  {:<29}  {:<24}  First in", "Count", "Share", "Object", "apgcode")?;
    }
    for (apgcode, kind) in census {
        let mut name = analysis::name_of(apgcode, tally.rule).unwrap_or_default();
        if apgcode.starts_with("xq")
            && let Some(ship) = analysis::CensusEntry::of_apgcode(apgcode, tally.rule)
        {
            name = format!("{}, {}", if name.is_empty() { "spaceship" } else { &name }, ship.motion.speed());
        }
        let share = 100.0 * kind.count as f64 / objects as f64;
        let first = kind.samples.first().map(printable_name).unwrap_or_default();
        writeln!(out, "{:>13}  {share:>6.3}%  {name:<29}  {apgcode:<24}  {first}", with_commas(kind.count))?;
    }
    Ok(())
}
