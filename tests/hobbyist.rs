//! Posts, identification and putting patterns together, through the real program.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic")]

mod support;

use std::fs;

use serde_json::json;
use support::{json_of, output_of, program};
use tempfile::{TempDir, tempdir};
use torus_life::{Pattern, Point};

const POST: &str = "One:\nx = 2, y = 2\n2o$2o!\nTwo:\nx = 3, y = 1\n3o!\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error.
fn run_in(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = program(arguments).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn cells_of(text: &str) -> Vec<(i64, i64)> {
    text.parse::<Pattern>().unwrap().cells().map(|(Point { x, y }, _)| (x, y)).collect()
}

#[test]
fn a_number_names_a_pattern_of_a_post_unless_a_file_has_that_name() {
    let folder = folder_with(&[("post", POST), ("other.txt", POST), ("other.txt#2", "4o!")]);
    let (_, first, warning) = run_in(&folder, "convert post");
    assert!(first.contains("#C One:\nx = 2") && warning.contains("holds 2 patterns"), "{first}{warning}");
    let (_, second, warning) = run_in(&folder, "convert post#2");
    assert!(second.contains("#C Two:\nx = 3") && warning.is_empty(), "{second}{warning}");
    assert!(run_in(&folder, "convert other.txt#2").1.contains("4o!"));
    assert!(matches!(run_in(&folder, "convert post#3"), (1, _, error) if error.contains("no pattern 3")));

    assert!(
        matches!(run_in(&folder, "convert post#2 -o post"), (1, _, error) if error.contains("other patterns"))
    );
    assert_eq!(fs::read_to_string(folder.path().join("post")).unwrap(), POST);
}

#[test]
fn analyze_gives_the_range_of_rules_and_the_source_of_growth() {
    let glider = json_of(&mut program("analyze glider"));
    assert_eq!(
        (&glider["rules"]["min"], &glider["rules"]["max"]),
        (&json!("B3/S23"), &json!("B3678/S0235678"))
    );
    assert_eq!(glider["rules"]["min_isotropic"], "B3aijn/S2ae3jnr");
    assert_eq!((&glider["stats"]["symmetry"], &glider["source"]), (&json!("C1"), &json!(null)));

    let gun = json_of(&mut program("analyze gosper-glider-gun"));
    let output = json!([{"apgcode": "xq4_153", "name": "glider", "count": 1}]);
    assert_eq!(gun["source"], json!({"kind": "gun", "period": 30, "dx": 0, "dy": 0, "output": output}));
    assert!(gun["rules"].is_null());
    assert!(
        output_of(&mut program("analyze space-rake"))
            .contains("at c/2, and every 20 generations fires 1 glider")
    );
}

#[test]
fn patterns_are_added_at_their_places_after_the_first_is_turned() {
    let folder = folder_with(&[("a@b.rle", "#C [[ LABEL 1 0 4 \"here\" ]]\nx = 2, y = 1\n2o!")]);
    let (_, sum, _) = run_in(&folder, "convert 2o! --rotate 90 --add o!@-7,3 --add a@b.rle@500,-2");
    assert_eq!(cells_of(&sum), [(500, -2), (501, -2), (0, 0), (0, 1), (-7, 3)]);
    assert!(sum.contains("[[ LABEL 508 0 4 \"here\" ]]"), "{sum}");

    assert_eq!(cells_of(&run_in(&folder, "convert empty --add o!@-200,5").1), [(-200, 5)]);
    assert!(run_in(&folder, "convert empty --add highlife-bomber@0,0").1.contains("B36/S23"));
    assert!(run_in(&folder, "convert block --add highlife-bomber@9,9").2.contains("made for B36/S23"));
    assert_eq!(run_in(&folder, "convert empty --size 8 --add glider@7,7").0, 1);
    assert_eq!(run_in(&folder, "convert empty --add glider").0, 2);
    assert_eq!(run_in(&folder, "convert block --add a@b.rle@9,9 -o a@b.rle").0, 1);
}

#[test]
fn a_label_stays_at_its_cell_through_a_run_and_a_script_that_pastes_gets_a_warning() {
    let folder =
        folder_with(&[("a.rle", "x = 3, y = 3\nbo$2bo$3o!\n#C [[ LABEL 0 0 4 \"a\" PASTE 3o! 9 9 ]]")]);
    let (_, later, warning) = run_in(&folder, "run a.rle -g 40 -o -");
    assert!(
        later.contains("[[ LABEL -10 -10 4 \"a\" PASTE") && warning.contains("PASTE"),
        "{later}{warning}"
    );
}

#[test]
fn a_searchs_census_gives_each_ships_speed() {
    assert!(output_of(&mut program("search --soups 20")).contains("glider, c/4"));
}
