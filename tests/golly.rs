//! Cell for cell against bgolly. These need Golly installed: `cargo test --release --test golly -- --ignored`.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use support::long_runs::{LONG_RUNS, golly_patterns};
use support::{json_of, output_of, program};
use torus_life::Pattern;

const GENERATIONS: u64 = 100;
const RULES: [&str; 21] = [
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B1357/S02468",
    "B03/S23",
    "B0123478/S34678",
    "B2/S013V",
    "B01/S2V",
    "B2/S34H",
    "B02/S2356H",
    "B2-a/S12",
    "B02ce3-k/S1e2-i34q",
    "/2/3",
    "345/2/4",
    "23/34/256",
    "12/2-a/5",
    "34/2/4H",
    "MAPARYXfhZofugWaH7oaIDogA",
    "MAPbJbB0g",
    "MAPARYXfhZofugWaH7oaIDogA/3",
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAQQA",
];
const GRIDS: [&str; 15] = [
    "",
    ":T70,66",
    ":T64,128",
    ":T70+9,66",
    ":T70,66-5",
    ":T0,66",
    ":T70,0",
    ":P70,66",
    ":P0,66",
    ":K70*,66",
    ":K70,66*",
    ":K70*+1,66",
    ":K70,66*+1",
    ":C70,66",
    ":S70",
];

/// The back ends of this CPU: each on tiles with skipping and threads on and off, and on the tree.
fn engines() -> Vec<[&'static str; 4]> {
    let works = |backend: &&str| program("run glider -g 1").env("TORUS_LIFE_BACKEND", backend).ok().is_ok();
    let backends = ["avx512", "avx2", "neon", "portable"].into_iter().filter(works);
    backends
        .flat_map(|backend| {
            let tiles = [["on", "1"], ["on", "3"], ["off", "1"], ["off", "3"]]
                .map(|[skipping, threads]| [backend, skipping, threads, "tiles"]);
            tiles.into_iter().chain([[backend, "on", "1", "hashlife"]])
        })
        .collect()
}

/// What is compared: the rule and grid as written, and the cells from the corner of their box.
fn essence(rle: &str) -> (String, String) {
    let mut lines = rle.lines().skip_while(|line| !line.starts_with("x = "));
    (lines.next().unwrap().into(), lines.collect())
}

fn ours(
    path: &Path,
    generations: u64,
    [backend, skipping, threads, engine]: [&str; 4],
) -> Result<String, String> {
    let mut command = program(&format!("run -g {generations} -o - --threads {threads} --engine {engine}"));
    let output = command
        .arg(path)
        .env("TORUS_LIFE_BACKEND", backend)
        .env("TORUS_LIFE_SKIPPING", skipping)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// bgolly's result in the format that `ending` names. Macrocell keeps the cells' places, and RLE does not.
fn gollys(path: &Path, generations: u64, ending: &str) -> String {
    let pattern = Pattern::read(File::open(path).unwrap()).unwrap();
    let is_macrocell = ending == "mc"
        || path.to_string_lossy().contains(".mc.")
        || path.extension().is_some_and(|own| own == "mc");
    let is_generations =
        pattern.rule().to_string().starts_with(|c: char| c != 'B' && c != 'M') || pattern.rule().states() > 2;
    let algorithm = if is_generations {
        "Generations"
    } else if is_macrocell {
        "HashLife"
    } else {
        "QuickLife"
    };
    let folder = tempfile::tempdir().unwrap();
    let (result, last) =
        (folder.path().join(format!("result.{ending}")), (pattern.generation() + generations).to_string());
    let run = |algorithm| {
        let mut bgolly = Command::new("bgolly");
        bgolly
            .args(["-q", "-q", "-s", "/usr/share/golly/Rules/", "-a", algorithm, "-m", &last, "-o"])
            .args([&result, path])
            .output()
            .unwrap();
        fs::read_to_string(&result).ok()
    };
    run(algorithm)
        .or_else(|| run("RuleLoader"))
        .unwrap_or_else(|| panic!("bgolly refused {}", path.display()))
}

fn assert_same(ours: &str, gollys: &str, what: &str) {
    let (ours, gollys) = (essence(ours), essence(gollys));
    assert!(ours == gollys, "{what}: we have {} and Golly has {}", ours.0, gollys.0);
}

#[test]
#[ignore = "needs bgolly"]
fn soups_of_every_rule_family_on_every_kind_of_edge() {
    let (folder, engines) = (tempfile::tempdir().unwrap(), engines());
    let soup = folder.path().join("soup.rle");
    let cases = RULES.iter().flat_map(|rule| GRIDS.map(|grid| format!("{rule}{grid}")));
    let cases: Vec<_> = cases
        .chain(["B3/S23:T2100,2000", "B36/S23:P2048,2048", "B2-a/S12:K2100*,2000"].map(String::from))
        .collect();
    for (seed, rule) in cases.iter().enumerate() {
        let open = if rule.contains(':') { "" } else { "--edges open" };
        output_of(
            program(&format!("run random --density 0.4 --seed {seed} --rule {rule} {open} -g 1 -o"))
                .arg(&soup),
        );
        let expected = gollys(&soup, GENERATIONS, "rle");
        engines.iter().for_each(|&engine| {
            assert_same(
                &ours(&soup, GENERATIONS, engine).unwrap(),
                &expected,
                &format!("{rule} on {engine:?}"),
            )
        });
    }
    println!("{} soups match on each of {} engines", cases.len(), engines.len());
}

#[test]
#[ignore = "needs bgolly"]
fn ash_that_falls_asleep_and_is_woken_by_gliders() {
    let folder = tempfile::tempdir().unwrap();
    let soup = folder.path().join("soup.rle");
    for grid in [":T500,400", ":K500*+1,400", ":C450,450", ":S450", ":T500,400+7"] {
        output_of(program(&format!("run random --seed 5 --rule B3/S23{grid} -g 0 -o")).arg(&soup));
        let expected = gollys(&soup, 6000, "rle");
        engines().into_iter().for_each(|engine| {
            assert_same(&ours(&soup, 6000, engine).unwrap(), &expected, &format!("{grid} on {engine:?}"))
        });
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_continues_what_we_save_in_every_format() {
    let (folder, engine) = (tempfile::tempdir().unwrap(), engines()[0]);
    for (start, endings) in [
        ("acorn", "rle mc cells l105 lif rle.gz"),
        ("random --seed 1 --rule B36/S23:P41,30", "rle mc l105 lif"),
        ("sawfish", "rle mc"),
    ] {
        for ending in endings.split(' ') {
            let saved = folder.path().join(format!("saved.{ending}"));
            output_of(program(&format!("run {start} -g 33 -o")).arg(&saved));
            assert_same(
                &ours(&saved, GENERATIONS, engine).unwrap(),
                &gollys(&saved, GENERATIONS, "rle"),
                &format!("{start} as {ending}"),
            );
        }
        let saved = folder.path().join("saved.rle");
        let place = |result: String| json_of(program("run - -g 0").write_stdin(result))["box"].clone();
        assert_eq!(
            place(ours(&saved, GENERATIONS, engine).unwrap()),
            place(gollys(&saved, GENERATIONS, "mc")),
            "{start}"
        );
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_named(path: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| path.ends_with(name))
}

/// Golly is the judge: its algorithms for the rules that we run must refuse the file too. They also run Wolfram's
/// one-dimensional rules, which we do not.
fn has_other_rule_family(path: &Path) -> bool {
    let loads = |algorithm| {
        let output =
            Command::new("bgolly").args(["-q", "-q", "-m", "0", "-a", algorithm]).arg(path).output().unwrap();
        output.status.success()
    };
    !["HashLife", "Generations"].into_iter().any(loads) || is_named(path, &["wolfram22.mc"])
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn long_runs_of_gollys_patterns_have_the_known_populations() {
    for run in &LONG_RUNS {
        let folder = tempfile::tempdir().unwrap();
        let summary =
            output_of(program(&format!("run --json -g {}", run.generations)).arg(run.file(folder.path())));
        assert!(summary.contains(&format!("\"population\":{},", run.population)), "{}: {summary}", run.name);
    }
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn every_pattern_in_gollys_collection_matches_or_is_refused_for_a_stated_reason() {
    let (engines, mut counts, mut faults) = (engines(), BTreeMap::new(), Vec::new());
    let is_pattern = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending != "lua" && ending != "zip" && ending != "py")
    };
    for (index, path) in files_under(&golly_patterns()).into_iter().filter(is_pattern).enumerate() {
        // The engines take turns, with skipping on: some of these patterns are vast and nearly empty.
        let [backend, _, threads, _] = engines[index % engines.len()];
        let [auto, tree] =
            ["auto", "hashlife"].map(|engine| ours(&path, GENERATIONS, [backend, "on", threads, engine]));
        let outcome = match auto {
            _ if auto != tree => "DIFFER by engine",
            Ok(result) => {
                // Reading Golly's result flattens the marks of LifeHistory, as we did at the start.
                let expected = output_of(program("convert -").write_stdin(gollys(&path, GENERATIONS, "rle")));
                if essence(&result) == essence(&expected) { "match" } else { "DIFFER" }
            }
            Err(message) if message.contains("not supported") && has_other_rule_family(&path) => {
                "refused for the rule's family"
            }
            Err(_) => "REFUSED without cause",
        };
        *counts.entry(outcome).or_insert(0) += 1;
        faults.extend(outcome.starts_with(char::is_uppercase).then_some((outcome, path)));
    }
    println!("{counts:?}");
    assert!(faults.is_empty() && counts["match"] > 100, "{faults:#?}");
}
