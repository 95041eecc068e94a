use torus_life::viewer_script::Script;
use torus_life::{Pattern, Point};

use crate::app::testing::TestApp;
use crate::storage;

fn run<'a>(test: &'a mut TestApp, command: &str, answer: &str) -> &'a mut TestApp {
    test.keys(":").typing(command).keys("Enter").typing(answer).keys("Enter")
}

fn saved(test: &TestApp) -> Pattern {
    storage::pattern_of(&test.context().document.saved_world().unwrap()).unwrap()
}

/// Where the only label lies, in the coordinates of the pattern's cells.
fn place_of_label(pattern: &Pattern) -> Point {
    pattern.bounds().unwrap().corner() + Script::of(&pattern.notes).labels[0].at
}

#[test]
fn a_label_is_added_changed_removed_and_undone_and_holds_for_the_whole_run() {
    let mut test = TestApp::new("bo$2bo$3o!");
    run(test.keys("n n n n"), "label", "Home")
        .shows("Home")
        .keys("b b")
        .shows("Home")
        .keys("r")
        .shows("Home");
    run(&mut test, "label", " again").shows("Home again");
    test.keys(":").typing("label").keys("Enter Ctrl+u Enter");
    assert!(!test.screen().contains("Home") && saved(&test).notes.comments.is_empty());
    test.keys("u").shows("Home again").keys("u u u");
    assert!(!test.screen().contains("Home"));
    test.keys("U").shows("Home");
}

#[test]
fn a_label_stays_at_its_cell_in_what_is_saved_and_copied_while_the_box_moves() {
    let mut test = TestApp::new("#C [[ LABEL 1 -2 8 \"Start\" ]]\nx = 3, y = 3\nbo$2bo$3o!");
    test.shows("Start").keys(&["n"; 8].join(" "));
    assert_eq!(place_of_label(&saved(&test)), Point::new(1, -2));

    let text = test.keys("y").copied_text();
    assert!(text.starts_with("#C [[ LABEL -1 -4 8 \"Start\" ]]\nx = 3"), "{text}");

    test.apply(crate::app::action::ShapeAction::SetEdges(torus_life::Edges::Torus)).wait(0).shows("Start");
    assert_eq!(Script::of(&saved(&test).notes).labels[0].at, Point::new(-1, -4));
}

#[test]
fn a_place_is_coordinates_or_a_part_of_a_label() {
    let mut test = TestApp::new("#C [[ LABEL 900 40 8 \"Far \\\"eater\\\"\" ]]\no!");
    let centre = |test: &TestApp| test.context().view.camera.viewport().centre;
    assert_eq!(centre(run(&mut test, "place", "eater").shows("Far \"eater\"")), Point::new(900, 40));
    assert_eq!(centre(run(&mut test, "place", "-5000, 12")), Point::new(-5000, 12));
    run(&mut test, "place", "nowhere").shows("neither x,y nor a label");
    run(&mut TestApp::new("empty"), "place", "99,99").shows("outside the world");
}

#[test]
fn a_label_leaves_the_name_and_the_credit_of_a_built_in_pattern() {
    let mut test = TestApp::new("gosper glider gun");
    let pattern = saved(run(&mut test, "label", "Gun"));
    assert_eq!((pattern.name(), pattern.author()), (Some("Gosper glider gun"), Some("Bill Gosper")));
}

#[test]
fn a_label_that_is_only_looked_at_stays_as_it_was_written() {
    let script = r#"[[ LABEL 1 0 4 "a\nb #G" ]]"#;
    let mut test = TestApp::new(&format!("#C {script}\nx = 3, y = 1\n3o!"));
    test.keys(":").typing("label").keys("Enter").shows("Change the label").keys("Enter");
    assert_eq!(saved(&test).notes.comments, [script]);
}

#[test]
fn a_copy_of_the_whole_world_has_its_notes_and_survives_a_forums_tags() {
    let label = r#"[[ LABEL 1 -2 8 "a\nb [/code]" ]]"#;
    let mut test = TestApp::new(&format!("#N Mine\n#O Ada\n#C {label}\nx = 3, y = 1\n3o!"));
    let post = format!("Look:\n[code]{}[/code]", test.keys("y").copied_text());
    let again: Pattern = post.parse().unwrap();
    assert_eq!((again.name(), again.author()), (Some("Mine"), Some("Ada")));
    assert_eq!(again.notes.comments, [label]);
}

#[test]
fn labels_at_one_place_are_drawn_apart() {
    TestApp::new("#C [[ LABEL 0 3 4 \"the first\" LABEL 1 3 4 \"the second\" ]]\n3o!")
        .shows("the first")
        .shows("the second");
}
