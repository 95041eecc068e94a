//! `search` and `merge`: the census of many soups.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::arguments::SearchArguments;
use super::progress::Progress;
use super::report;
use super::start::fresh_seed;
use crate::analysis::{self, Cancellation};
use crate::soup_search::{MAX_INDEX, Root, SoupRange, SoupSearch, Tally};
use crate::text::{printable, with_commas};

/// Returns the exit status.
pub(super) fn run(arguments: &SearchArguments, out: &mut impl Write) -> Result<u8> {
    let (file, is_json) = destination(arguments.output.as_deref(), arguments.json);
    let mut tally = tally_so_far(arguments, file)?;
    let root = match arguments.root.as_ref().or(tally.ranges().first().map(|range| &range.root)) {
        Some(root) => root.clone(),
        None => Root::from_seed(fresh_seed()?),
    };
    let end = arguments.soups.map_or(MAX_INDEX, |soups| arguments.from + soups);
    ensure!(end <= MAX_INDEX, "soups are numbered only up to 2^53");
    let wanted = SoupRange::new(root, arguments.from..end);
    let (cancellation, signal) = (Arc::new(Cancellation::default()), Arc::new(OnceLock::<i32>::new()));
    #[cfg(unix)]
    {
        let (cancellation, signal) = (cancellation.clone(), signal.clone());
        // Schedulers send SIGTERM more than once, so only SIGQUIT leaves without writing.
        super::signals::watch(move |number| {
            signal.get_or_init(|| number);
            cancellation.cancel();
            number != signal_hook::consts::SIGQUIT
        })?;
    }
    let left = |tally: &Tally| tally.missing(&wanted).iter().map(|gap| gap.end - gap.start).sum::<u64>();
    let (before, mut has_warned) = (left(&tally), false);
    let mut progress = Progress::of_soups(arguments.soups.map(|_| before));
    let mut show = move |tally: &Tally| {
        progress.set(before - left(tally));
        if let Some(warning) = tally.futility().filter(|_| !has_warned) {
            progress.warn(&warning);
            has_warned = true;
        }
    };
    let threads = arguments.threads.map(usize::from);
    SoupSearch { wanted: wanted.clone(), threads, file, cancellation: &cancellation }
        .run(&mut tally, &mut show)?;
    show(&tally);
    drop(show);
    print(&tally, file, is_json, out)?;
    Ok(signal.get().map_or(0, |&signal| 128 + signal as u8))
}

/// The file to write, and whether to print JSON.
fn destination(output: Option<&Path>, is_json: bool) -> (Option<&Path>, bool) {
    match output {
        Some(path) if path == Path::new("-") || crate::storage::is_standard_output(path) => (None, true),
        _ => (output, is_json),
    }
}

fn tally_so_far(arguments: &SearchArguments, file: Option<&Path>) -> Result<Tally> {
    let rule = arguments.rule.as_deref().map(str::parse).transpose()?;
    let Some((earlier, path)) = file.map(Tally::left_in).transpose()?.flatten().zip(file) else {
        return Ok(Tally::new(rule.unwrap_or_default(), arguments.symmetry.unwrap_or_default()));
    };
    let mut tally = Tally::new(rule.unwrap_or(earlier.rule), arguments.symmetry.unwrap_or(earlier.symmetry));
    tally.add(earlier).with_context(|| format!("cannot carry on from {}", path.display()))?;
    Ok(tally)
}

pub(super) fn merge(
    files: &[PathBuf],
    output: Option<&Path>,
    is_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let (first, others) = files.split_first().context("there is nothing to merge")?;
    let mut sum = Tally::read(first)?;
    for path in others {
        sum.add(Tally::read(path)?).with_context(|| format!("cannot add {}", path.display()))?;
    }
    sum.gaps().for_each(|gap| report(&format!("warning: there is a gap: {gap} are missing")));
    let (file, is_json) = destination(output, is_json);
    file.map_or(Ok(()), |path| sum.write(path))?;
    print(&sum, file, is_json, out)
}

fn print(tally: &Tally, file: Option<&Path>, is_json: bool, out: &mut impl Write) -> Result<()> {
    if is_json {
        return Ok(out.write_all(tally.to_json()?.as_bytes())?);
    }
    let (census, objects) = (tally.census(), tally.objects());
    writeln!(
        out,
        "Soups       {} of {}, {}",
        with_commas(tally.soups()),
        tally.rule.label(),
        tally.symmetry.name()
    )?;
    writeln!(
        out,
        "Objects     {} of {}",
        with_commas(objects),
        crate::text::counted(census.len() as u64, "kind")
    )?;
    if let Some(life) = tally.longest_lived.first() {
        writeln!(out, "Longest     {} generations, in {}", life.lifespan, life.soup)?;
    }
    for (title, lost) in [("Exploded", &tally.exploded), ("Unsettled", &tally.unsettled)] {
        if let Some(first) = lost.samples.first() {
            writeln!(out, "{title:<12}{}, such as {first}", with_commas(lost.count))?;
        }
    }
    if let Some(path) = file {
        return Ok(writeln!(out, "Wrote       {}", printable(&path.to_string_lossy()))?);
    }
    if !census.is_empty() {
        writeln!(out, "\n{:>13}  {:>7}  {:<29}  {:<24}  First in", "Count", "Share", "Object", "apgcode")?;
    }
    for (apgcode, kind) in census {
        let (name, share) = (
            analysis::name_of(apgcode, tally.rule).unwrap_or_default(),
            100.0 * kind.count as f64 / objects as f64,
        );
        let first = kind.samples.first().map(ToString::to_string).unwrap_or_default();
        writeln!(out, "{:>13}  {share:>6.3}%  {name:<29}  {apgcode:<24}  {first}", with_commas(kind.count))?;
    }
    Ok(())
}
