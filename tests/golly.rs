//! Cell for cell against bgolly. These need Golly installed: `cargo test --release --test golly -- --ignored`.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use support::long_runs::{GIANT_RUNS, LONG_RUNS, MANY_STATE_RUNS, golly_patterns};
use support::{json_of, output_of, program};
use torus_life::Pattern;

const GENERATIONS: u64 = 100;
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";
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
    let backends = ["avx512", "avx512f", "avx2", "neon", "portable"].into_iter().filter(works);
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
    (lines.next().unwrap().into(), lines.take_while(|line| !line.starts_with('@')).collect())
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
    let folders = [path.with_file_name(""), GOLLY_RULES.into()];
    let pattern = Pattern::read_with_rules(File::open(path).unwrap(), &folders).unwrap();
    let rule = pattern.rule().to_string();
    let is_macrocell = ending == "mc"
        || path.to_string_lossy().contains(".mc.")
        || path.extension().is_some_and(|own| own == "mc");
    let algorithm = if rule == "JvN29" {
        "JvN"
    } else if rule.contains("..") {
        "Larger than Life"
    } else if rule.starts_with(|c: char| c.is_ascii_digit() || c == '/')
        || rule.starts_with("MAP") && pattern.rule().states() > 2
    {
        "Generations"
    } else if is_macrocell {
        "HashLife"
    } else {
        "QuickLife"
    };
    let folder = tempfile::tempdir().unwrap();
    let (result, last) =
        (folder.path().join(format!("result.{ending}")), (pattern.generation() + generations).to_string());
    let run = |algorithm, rules: &str| {
        let mut bgolly = Command::new("bgolly");
        bgolly
            .args(["-q", "-q", "-s", rules, "-a", algorithm, "-m", &last, "-o"])
            .args([&result, path])
            .output()
            .unwrap();
        fs::read_to_string(&result).ok()
    };
    run(algorithm, GOLLY_RULES)
        .or_else(|| run("RuleLoader", GOLLY_RULES))
        .or_else(|| run("RuleLoader", &format!("{}/", folders[0].display())))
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

#[test]
#[ignore = "needs bgolly"]
fn golly_runs_the_rule_file_that_a_saved_pattern_carries() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("saved.rle");
    for rule in ["Immigration", "QuadLife"] {
        let text = output_of(&mut program(&format!("convert random --seed 1 --rule {rule}:T60,60")));
        fs::write(&saved, &text).unwrap();
        // Only Golly 5 looks for it inside the pattern.
        fs::write(folder.path().join(format!("{rule}.rule")), &text[text.find("@RULE").unwrap()..]).unwrap();
        assert_same(&ours(&saved, 30, engines()[0]).unwrap(), &gollys(&saved, 30, "rle"), rule);
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn soups_of_many_states_and_long_ranges() {
    let (folder, engines) = (tempfile::tempdir().unwrap(), engines());
    let soup = folder.path().join("soup.rle");
    let near = [
        "WireWorld",
        "Langtons-Ant",
        "JvN29",
        "LifeHistory",
        "Evoloop",
        "Tempesti",
        "Worm-1040512",
        "Ed-rep",
        "W110",
    ];
    let far = [
        "Bosco",
        "R3,C5,M0,S4..12,B5..9,NN",
        "R4,C0,M1,S15..30,B16..22,NC",
        "R20,C3,M1,S400..800,B450..700,NM",
    ];
    let near = near
        .iter()
        .flat_map(|rule| ["", ":T70,66", ":P70,66", ":K70*,66", ":S70"].map(|grid| format!("{rule}{grid}")));
    let far = far.iter().flat_map(|rule| ["", ":T150,66", ":P70,140"].map(|grid| format!("{rule}{grid}")));
    for (seed, rule) in near.chain(far).enumerate() {
        let open = if rule.contains(':') { "" } else { "--edges open" };
        let made = output_of(&mut program(&format!(
            "convert random --density 0.4 --seed {seed} --rule {rule} {open}"
        )));
        // A soup has no marks of its own.
        let marks = [("3A", "3C"), ("4A", "4E"), ("5.", "5D"), ("6.", "6F")]
            .into_iter()
            .filter(|_| rule.contains("History"));
        fs::write(&soup, marks.fold(made, |text, (plain, marked)| text.replace(plain, marked))).unwrap();
        let expected = output_of(program("convert -").write_stdin(gollys(&soup, 30, "rle")));
        for &engine in engines.iter().filter(|[_, skipping, threads, _]| (*skipping, *threads) == ("on", "1"))
        {
            assert_same(&ours(&soup, 30, engine).unwrap(), &expected, &format!("{rule} on {engine:?}"));
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn random_tables_with_every_symmetry_and_bound_variables() {
    let (folder, engine, mut random) =
        (tempfile::tempdir().unwrap(), engines()[0], Xoshiro256PlusPlus::seed_from_u64(1));
    let kinds = [
        ("oneDimensional", 2, "none reflect permute"),
        ("vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"),
        ("hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("Moore", 8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"),
    ];
    for (neighbourhood, size, symmetry) in
        kinds.iter().flat_map(|(name, size, all)| all.split(' ').map(move |one| (name, size, one)))
    {
        let mut text = format!(
            "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
        );
        text += "var z={3,1,0}\nvar b={2,0,z}\nvar k={0,2,1}\n";
        text.extend((0..9).map(|place| format!("var any{place}={{0,1,2,3}}\n")));
        for _ in 0..12 {
            let mut pick = |place| match ["z", "b", "k", "0", "2"].get(random.random_range(0..9)) {
                Some(word) => word.to_string(),
                None => format!("any{place}"),
            };
            let inputs: Vec<_> = (0..=*size).map(&mut pick).collect();
            text += &format!("{},{}\n", inputs.join(","), inputs[random.random_range(0..=*size)]);
        }
        fs::write(folder.path().join("Random.rule"), &text).unwrap();
        let soup = folder.path().join("soup.rle");
        output_of(
            program("convert random --seed 1 --density 0.75 --rule Random:T60,60 -o soup.rle")
                .current_dir(folder.path()),
        );
        let expected =
            output_of(program("convert -").current_dir(folder.path()).write_stdin(gollys(&soup, 2, "rle")));
        assert_same(&ours(&soup, 2, engine).unwrap(), &expected, &text);
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn gollys_zips_open_if_they_hold_a_pattern() {
    let zips = files_under(&golly_patterns())
        .into_iter()
        .filter(|path| path.extension().is_some_and(|own| own == "zip"));
    let errors: Vec<_> = zips.map(|path| ours(&path, 10, engines()[0]).err()).collect();
    let refused: Vec<_> = errors.iter().flatten().collect();
    assert!(errors.len() > 5 && refused.len() == 1 && refused[0].contains("holds no pattern"), "{refused:?}");
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn long_runs_of_gollys_patterns_have_the_known_populations() {
    // The first two giants take too long, and are checked by the benchmark.
    for run in LONG_RUNS.iter().chain(&MANY_STATE_RUNS).chain(&GIANT_RUNS[2..]) {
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
        path.extension()
            .is_some_and(|ending| !["lua", "zip", "py", "rle3"].iter().any(|other| ending == *other))
    };
    for (index, path) in files_under(&golly_patterns()).into_iter().filter(is_pattern).enumerate() {
        // The engines take turns, with skipping on: some of these patterns are vast and nearly empty.
        let [backend, _, threads, _] = engines[index % engines.len()];
        let [auto, tree] =
            ["auto", "hashlife"].map(|engine| ours(&path, GENERATIONS, [backend, "on", threads, engine]));
        let outcome = match auto {
            _ if auto != tree => "DIFFER by engine",
            Ok(result) => {
                // Golly writes two-state rule files with other letters.
                let expected = output_of(program("convert -").write_stdin(gollys(&path, GENERATIONS, "rle")));
                if essence(&result) == essence(&expected) { "match" } else { "DIFFER" }
            }
            // Macrocell is written in one way only, so equal cells give equal text.
            Err(message) if message.contains("too many to list") => {
                let nodes =
                    |text: String| text.lines().filter(|line| !line.starts_with('#')).collect::<String>();
                let result = output_of(program(&format!("run -g {GENERATIONS} --format mc -o -")).arg(&path));
                let expected =
                    output_of(program("convert - --format mc").write_stdin(gollys(&path, GENERATIONS, "mc")));
                if nodes(result) == nodes(expected) { "match" } else { "DIFFER" }
            }
            Err(message)
                if ["no Nobili32.rule", "no Hutton32.rule"].iter().any(|cause| message.contains(cause)) =>
            {
                "needs a rule file that Golly does not supply"
            }
            Err(_) => "REFUSED without cause",
        };
        *counts.entry(outcome).or_insert(0) += 1;
        faults.extend(outcome.starts_with(char::is_uppercase).then_some((outcome, path)));
    }
    println!("{counts:?}");
    assert!(faults.is_empty() && counts["match"] > 300, "{faults:#?}");
}
