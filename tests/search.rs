//! `search` and `merge`, through the real program.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::fs;
use std::path::Path;

#[cfg(unix)]
use serde_json::Value;
use support::{json_of, output_of, program};

fn run_in(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = program(arguments).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn parts_add_up_to_one_run_and_what_does_not_fit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (run, read) = (
        |arguments| run_in(folder.path(), arguments),
        |name| fs::read_to_string(folder.path().join(name)).unwrap(),
    );
    for arguments in [
        "search --root a:b --soups 20 -o 1.json",
        "search --root a:b --from 20 --soups 10 -o 2.json",
        "search --root a:b --from 30 --soups 20 -o 3.json",
        "search --root a:b --soups 2 --from 99 --rule 2x2 -o rule.json",
        "search --root a:b --soups 2 --from 99 --symmetry d8_1 -o symmetry.json",
        "merge 3.json 1.json 2.json -o sum.json",
        // The file gives the root.
        "search --soups 50 -o 2.json",
    ] {
        assert_eq!(run(arguments), (Some(0), String::new()), "{arguments}");
    }
    let whole = output_of(&mut program("search --root a:b --soups 50 --threads 3 --json"));
    assert_eq!((read("sum.json"), read("2.json")), (whole.clone(), whole.clone()));
    fs::write(folder.path().join("notes.txt"), "precious").unwrap();
    for (arguments, status, words) in [
        ("merge 1.json 3.json", 0, "soups 20 to 29 of root 'a:b' are missing"),
        (
            "merge sum.json 3.json -o sum.json",
            1,
            "3.json: soups 30 to 49 of root 'a:b' would be counted twice",
        ),
        ("merge 1.json rule.json", 1, "its rule is B36/S125, not B3/S23"),
        ("merge 1.json symmetry.json", 1, "its symmetry is D8_1, not C1"),
        ("search --soups 60 --rule 2x2 -o sum.json", 1, "cannot carry on"),
        ("search --soups 1 -o notes.txt", 1, "not the census of a soup search"),
        ("search -o no/folder.json", 1, "cannot write"),
        ("search --rule B03/S23", 1, "without B0"),
        ("search --rule seeds --soups 16", 0, "most soups of this rule explode"),
        ("run soup:torus -g 0", 1, "not written like soup:torus:12"),
    ] {
        let (code, message) = run(arguments);
        assert!(code == Some(status) && message.contains(words), "{arguments}: {message}");
    }
    assert_eq!((read("sum.json"), read("notes.txt")), (whole, "precious".into()));
}

#[test]
fn a_soup_opens_by_its_name() {
    assert_eq!(json_of(&mut program("analyze soup:torus:1"))["since"], 3223);
    assert_eq!(json_of(&mut program("run soup:torus:0 --symmetry c2_2 -g 100"))["population"], 354);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_file_that_the_next_run_carries_on_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.json");
    let mut search = std::process::Command::new(support::PROGRAM);
    let mut search = search
        .args(["search", "--root", "torus", "-o"])
        .arg(&path)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    assert!(support::eventually(|| path.exists()));
    std::thread::sleep(std::time::Duration::from_millis(200));
    std::process::Command::new("kill").arg(search.id().to_string()).status().unwrap();
    assert_eq!(search.wait().unwrap().code(), Some(128 + 15));
    let kept: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let whole = format!("search --root torus --json --soups {}", kept["soups"].as_u64().unwrap() + 500);
    assert_eq!(output_of(program(&whole).arg("-o").arg(&path)), output_of(&mut program(&whole)));
}

#[test]
#[ignore = "takes a minute with --release"]
fn a_million_soups_have_the_published_frequencies_and_names_for_the_commonest() {
    let result = json_of(&mut program("search --root torus --soups 1e6"));
    let census = result["census"].as_array().unwrap();
    for line in include_str!("fixtures/census-million.tsv").lines().skip(1) {
        let (apgcode, known) = line.split_once('\t').unwrap();
        let (row, known) =
            (census.iter().find(|row| row["apgcode"] == apgcode).unwrap(), known.parse::<f64>().unwrap());
        // Objects come in clumps, so another sample's count would have a deviation of up to 3.6 times its root. These
        // are the same soups, but apgsearch counts the trails of growers, and takes a few boats for gliders.
        assert!(
            (row["count"].as_f64().unwrap() - known).abs() <= 5.0 * known.sqrt(),
            "{row} against {known}"
        );
    }
    assert!(census[..80].iter().all(|row| row["name"].is_string()));
}

#[test]
fn no_output_replaces_soups_that_it_does_not_hold() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    for arguments in [
        "search --root a --soups 9 -o c.json",
        "search --root a --soups 5 -o part.json",
        "search --root b --soups 9 -o d.json",
        "search --root a --soups 9 --symmetry d8_1 -o symmetry.json",
    ] {
        assert_eq!(run(arguments).0, Some(0));
    }
    let census = read("c.json");
    fs::write(folder.path().join("cut.json"), &census[..200]).unwrap();
    fs::write(folder.path().join("c.png"), &census).unwrap();
    for (arguments, words) in [
        ("merge d.json -o c.json", "soups 0 to 8 of root 'a' (B3/S23, C1) would be lost; name it among"),
        ("merge part.json -o c.json", "soups 5 to 8"),
        ("merge symmetry.json -o c.json", "soups 0 to 8"),
        ("merge d.json -o cut.json", "cannot be read"),
        ("run glider -g 1 -o c.json", "census"),
        ("run glider -g 1 --series c.json", "census"),
        ("convert glider -o c.json", "census"),
        ("render glider -o c.png", "census"),
    ] {
        let (code, message) = run(arguments);
        assert!(
            code == Some(1) && message.contains(words) && message.contains("--force"),
            "{arguments}: {message}"
        );
    }
    assert_eq!(read("c.json"), census);
    assert_eq!(run("merge d.json -o c.json --force").0, Some(0));
    assert_eq!(read("c.json"), read("d.json"));
}

#[test]
fn a_merge_can_be_run_again_with_more_and_grown_parts() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "search --root a --soups 5 -o 1.json",
        "merge 1.json -o all.json",
        "merge 1.json -o all.json",
        "search --soups 10 -o 1.json",
        "search --root a --from 10 --soups 5 -o 2.json",
        "merge 1.json 2.json -o all.json",
        "merge 1.json 2.json all.json -o all.json",
        "search --root a --from 15 --soups 5 -o 3.json",
        "merge all.json 3.json -o all.json",
    ] {
        assert_eq!(run_in(folder.path(), arguments), (Some(0), String::new()), "{arguments}");
    }
    let sum = fs::read_to_string(folder.path().join("all.json")).unwrap();
    assert_eq!(sum, output_of(&mut program("search --root a --soups 20 --json")));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4, "no lock is left");
}

/// It runs until it is stopped, and has written `c.json` once.
fn endless_search(folder: &Path) -> std::process::Child {
    let mut command = std::process::Command::new(support::PROGRAM);
    command.args("search --root a --threads 1 -o c.json".split(' ')).current_dir(folder);
    let search =
        command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    assert!(support::eventually(|| folder.join("c.json").exists()));
    search
}

#[test]
fn a_file_has_one_writer_at_a_time_until_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments);
    run("search --root b --soups 3 -o d.json");
    #[cfg(unix)]
    std::os::unix::fs::symlink("c.json", folder.path().join("link.json")).unwrap();
    let mut search = endless_search(folder.path());
    let rivals = [
        "search --root b --soups 3 -o c.json",
        if cfg!(unix) { "search --soups 3 -o link.json" } else { "search --soups 3 -o C.JSON" },
        "merge d.json -o c.json --force",
    ];
    let outcomes = rivals.map(run);
    search.kill().unwrap();
    search.wait().unwrap();
    for (code, message) in outcomes {
        assert!(code == Some(1) && message.contains("another search or merge is writing"), "{message}");
    }
    assert_eq!(run("search --soups 3 -o c.json").0, Some(0));
    let mut names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| name.to_string_lossy().ends_with(".json")), "a lock is left");
}

#[cfg(unix)]
#[test]
fn a_search_whose_file_was_replaced_meanwhile_loses_neither_census() {
    let folder = tempfile::tempdir().unwrap();
    let other = output_of(&mut program("search --root b --soups 3 --json"));
    let search = endless_search(folder.path());
    fs::write(folder.path().join("c.json"), &other).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::process::Command::new("kill").arg(search.id().to_string()).status().unwrap();
    let output = search.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("c.json")).unwrap(), other);
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["ranges"][0]["root"], "a");
}
