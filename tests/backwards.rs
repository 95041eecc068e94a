//! `parent`, `stabilize` and `assemble`, through the real program.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic")]

mod support;

use serde_json::{Value, json};
use support::{json_of, output_of, program};
use tempfile::tempdir;
use torus_life::{Pattern, Point, Universe};

fn world_of(arguments: &str) -> Universe {
    Universe::from_pattern(&output_of(&mut program(arguments)).parse::<Pattern>().unwrap()).unwrap()
}

/// The JSON and the message of a search that finds nothing, and so must leave no file.
fn failure_of(arguments: &str) -> (Value, String) {
    let folder = tempdir().unwrap();
    let output = program(&format!("{arguments} --json -o out.rle")).current_dir(&folder).output().unwrap();
    assert_eq!((output.status.code(), folder.path().read_dir().unwrap().count()), (Some(1), 0));
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_parent_that_is_written_steps_into_the_pattern_in_place() {
    for flags in ["", "--at -40,17", "--size 20x14", "--size 20 --edges klein --at 0,0", "--rule B36/S23"] {
        let mut world = world_of(&format!("parent text:Hi -g 2 {flags}"));
        let population = world.population() as u64;
        world.step(2).unwrap();
        assert_eq!(world.cells(), world_of(&format!("run text:Hi -g 0 {flags} -o -")).cells(), "{flags}");
        assert_eq!(
            json_of(&mut program(&format!("parent text:Hi -g 2 {flags}"))),
            json!({"kind": "found", "generations": 2, "population": population})
        );
    }
}

#[test]
fn a_proof_and_a_search_that_ran_out_are_told_apart() {
    let (answer, message) = failure_of("parent o! --size 3");
    assert_eq!(answer, json!({"kind": "impossible", "generations": 0, "population": null}));
    assert!(message.contains("Garden of Eden"), "{message}");

    let (answer, message) = failure_of("parent text:Anna -g 40 --effort 0.3");
    assert!(answer["kind"] == "unknown" && answer["generations"].as_u64() > Some(0), "{answer}");
    assert!(message.contains("ran out") && !message.contains("Eden"), "{message}");
}

#[test]
fn a_still_life_holds_the_cells_in_place_or_some_are_blamed() {
    let mut world = world_of("stabilise 3o! --at 5,-5");
    let cells = world.cells();
    world.step(1).unwrap();
    assert!(world.cells() == cells && (5..8).all(|x| world.get(Point::new(x, -5)) == 1));
    assert_eq!(json_of(&mut program("stabilize 3o!")), json!({"kind": "found", "population": 7, "added": 4}));

    let (answer, message) = failure_of("stabilize bo$3o$bo! --at 0,0");
    assert!(answer["kind"] == "impossible" && answer["blamed"][2] == json!({"x": 1, "y": 1}), "{answer}");
    assert!(message.contains("1,0 0,1 1,1 2,1 1,2"), "{message}");
}

#[test]
fn a_fleet_does_what_its_json_says() {
    let answer = json_of(&mut program("assemble glider --at 0,0"));
    assert_eq!(
        (&answer["kind"], &answer["gliders"], &answer["pitch"]),
        (&json!("found"), &json!(10), &json!(6))
    );
    let mut world = world_of("assemble glider --at 0,0");
    world.step(answer["generations"].as_u64().unwrap()).unwrap();
    assert_eq!(world.population(), 20);
    for cell in world_of("run glider --at 0,0 -g 0 -o -").cells().points() {
        assert_eq!(world.get(cell * 6) + world.get(cell * 6 + Point::new(1, 1)), 2);
    }
}

#[test]
fn a_file_that_is_written_over_keeps_its_words() {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), "#N Mine\n#C Years of work\nx = 3, y = 1\n3o!").unwrap();
    output_of(program("stabilize a.rle -o a.rle").current_dir(&folder));
    let text = std::fs::read_to_string(folder.path().join("a.rle")).unwrap();
    assert!(text.contains("#N Mine") && text.contains("#C Years of work"), "{text}");
}
