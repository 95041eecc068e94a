//! Whole runs beside bgolly, for docs/performance.md: `cargo bench --bench hashlife [-- long|states|giants|choices]`.
//! It needs Golly with its patterns, and GNU `time`.

#![allow(clippy::unwrap_used, reason = "a benchmark may panic")]

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use support::long_runs::{GIANT_RUNS, LONG_RUNS, LongRun, MANY_STATE_RUNS, golly_patterns};
use support::{PROGRAM, json_of, program};

const ROUNDS: usize = 3;

/// Of a whole process.
#[derive(Clone, Copy)]
struct Cost {
    cpu_seconds: f64,
    peak_megabytes: f64,
}

/// `None` if it fails, or takes more than so many seconds. The shell's `times` counts milliseconds, and `time` only
/// hundredths.
fn cost_of(command: &str, file: &Path, max_seconds: u32) -> Option<Cost> {
    let script = format!("ulimit -t {max_seconds}; env time -f %M {command} \"$0\" 2>&1 >/dev/null && times");
    let output = Command::new("bash").args(["-c", &script]).arg(file).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let [children, _, kilobytes, ..] = text.lines().rev().collect::<Vec<_>>()[..] else { return None };
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    let cpu_seconds = children.split(' ').map(seconds).sum::<Option<f64>>()?;
    Some(Cost { cpu_seconds, peak_megabytes: kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6 })
}

/// The best run of each command. They take turns, and one that fails drops out.
fn in_turns<const N: usize>(commands: [String; N], file: &Path, max_seconds: u32) -> [Option<Cost>; N] {
    let first = commands.each_ref().map(|command| cost_of(command, file, max_seconds));
    (1..ROUNDS).fold(first, |best, _| {
        std::array::from_fn(|index| {
            let (best, again) = (best[index]?, cost_of(&commands[index], file, max_seconds));
            again.filter(|again| again.cpu_seconds < best.cpu_seconds).or(Some(best))
        })
    })
}

fn ours(generations: u64, engine: &str) -> String {
    format!("{PROGRAM} run --threads 1 -g {generations} --engine {engine}")
}

/// How many times as long `auto` takes as the better of the fixed engines.
fn against_fixed(auto: Option<Cost>, fixed: [Option<Cost>; 2]) -> Option<f64> {
    let best = fixed.into_iter().flatten().map(|cost| cost.cpu_seconds).min_by(f64::total_cmp)?;
    Some(auto.map_or(f64::INFINITY, |auto| auto.cpu_seconds / best))
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn beside_bgolly(runs: &[LongRun]) {
    println!(
        "| Pattern | Generations | torus-life, ms | bgolly, ms | Ratio | Peak MB | bgolly's | `auto` against the better engine |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let (folder, mut ratios) = (tempfile::tempdir().unwrap(), Vec::new());
    for (run, options) in runs.iter().filter_map(|run| Some((run, run.bgolly_options?))) {
        let [auto, tiles, tree] = ["auto", "tiles", "hashlife"].map(|engine| ours(run.generations, engine));
        let rules = golly_patterns().with_file_name("Rules");
        let golly = format!("bgolly -q -q -s {}/ {options} -m {}", rules.display(), run.generations);
        let [auto, tiles, tree, golly] = in_turns([auto, tiles, tree, golly], &run.file(folder.path()), 5);
        let (choice, auto, golly) =
            (against_fixed(auto, [tiles, tree]).unwrap(), auto.unwrap(), golly.unwrap());
        ratios.push(golly.cpu_seconds / auto.cpu_seconds);
        println!(
            "| {} | {:.1e} | {:.0} | {:.0} | {:.1}x | {:.0} | {:.0} | {choice:.2} |",
            run.name,
            run.generations,
            auto.cpu_seconds * 1e3,
            golly.cpu_seconds * 1e3,
            golly.cpu_seconds / auto.cpu_seconds,
            auto.peak_megabytes,
            golly.peak_megabytes
        );
    }
    println!("\nGeometric mean: {:.1}x", geometric_mean(&ratios));
}

/// One run of each program, since bgolly takes up to a minute.
fn giants() {
    const MAX_SECONDS: u32 = 300;
    println!("| Pattern | Generations | torus-life, s | bgolly, s | Ratio | Peak MB | bgolly's |");
    println!("|---|---|---|---|---|---|---|");
    for run in &GIANT_RUNS {
        let file = run.file(Path::new(""));
        let summary = json_of(program(&format!("run -g {}", run.generations)).arg(&file));
        assert_eq!(summary["population"].to_string(), run.population.to_string(), "{}", run.name);
        let ours = cost_of(&ours(run.generations, "auto"), &file, MAX_SECONDS).unwrap();
        let golly = format!("bgolly -q -q {} -m {}", run.bgolly_options.unwrap(), run.generations);
        let golly = cost_of(&golly, &file, MAX_SECONDS).unwrap();
        println!(
            "| {} | 2^{} | {:.2} | {:.2} | {:.1}x | {:.0} | {:.0} |",
            run.name,
            run.generations.ilog2(),
            ours.cpu_seconds,
            golly.cpu_seconds,
            golly.cpu_seconds / ours.cpu_seconds,
            ours.peak_megabytes,
            golly.peak_megabytes
        );
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Every fourth file that runs on open edges, for as long as it takes the better engine from 20 ms to a second.
fn choices() {
    let mut files = files_under(&golly_patterns());
    files.sort();
    let is_open = |file: &&PathBuf| {
        let summary =
            Command::new(PROGRAM).args(["run", "-g", "0", "--json"]).arg(file).output().unwrap().stdout;
        serde_json::from_slice::<serde_json::Value>(&summary)
            .is_ok_and(|json| !json["rule"].to_string().contains(':'))
    };
    let mut rows = Vec::new();
    for file in files.iter().filter(is_open).skip(2).step_by(4) {
        for generations in [3000, 100_000, 10_000_000] {
            let [tiles, tree] =
                in_turns(["tiles", "hashlife"].map(|engine| ours(generations, engine)), file, 1);
            match [tiles, tree].into_iter().flatten().map(|cost| cost.cpu_seconds).min_by(f64::total_cmp) {
                None => break,
                Some(..0.02) => continue,
                Some(_) => {}
            }
            let better = if against_fixed(tiles, [tree, None]).is_none_or(|ratio| ratio < 1.0) {
                "tiles"
            } else {
                "hashlife"
            };
            let [auto, fixed] = in_turns(["auto", better].map(|engine| ours(generations, engine)), file, 5);
            rows.extend(
                against_fixed(auto, [fixed, None])
                    .map(|ratio| (ratio, file.file_name().unwrap(), generations)),
            );
        }
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ratios: Vec<_> = rows.iter().map(|row| row.0).collect();
    println!(
        "\n`auto` against the better engine, in {} other runs: {:.2}. The worst:",
        rows.len(),
        geometric_mean(&ratios)
    );
    rows.iter()
        .take(5)
        .for_each(|(ratio, name, generations)| println!("{ratio:.2} {} {generations}", name.display()));
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 4] = [
        ("long", || beside_bgolly(&LONG_RUNS)),
        ("states", || beside_bgolly(&MANY_STATE_RUNS)),
        ("giants", giants),
        ("choices", choices),
    ];
    parts
        .iter()
        .filter(|(name, _)| wanted.as_deref().is_none_or(|wanted| wanted == *name))
        .for_each(|(_, run)| run());
}
