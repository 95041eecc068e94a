use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::{Format, Pattern, Transform};

fn notes(comments: &[&str]) -> Notes {
    Notes { comments: comments.iter().map(ToString::to_string).collect(), ..Notes::default() }
}

fn label(x: i64, y: i64, text: &str) -> Label {
    Label { at: Point::new(x, y), text: text.into() }
}

#[test]
fn the_opening_view_is_read_and_all_else_is_named_once() {
    let script = Script::of(&notes(&[
        "STOP 1 is only prose [[ THEME MONO Z -4 X 10 Y -2.5",
        "GPS 10 STEP 3 COLOR LABEL 255 0 0 \"STOP 2\" AUTOFIT OFF ]] LOOP 3",
        "[[ T 100 ZOOM 8 X 0 THEME 6 STOP 250 PASTE 3o! 0 0 LOOP 300 ]]",
    ]));
    let unfollowed = ["PASTE", "THEME", "COLOR", "AUTOFIT", "T"].map(String::from).into();
    let centre = Some(Point::new(10, -2));
    let expected = Script {
        labels: vec![],
        zoom: Some(0.25),
        centre,
        speed: Some(30),
        stop: Some(250),
        repeat: Some(300),
        unfollowed,
    };
    assert_eq!((&script, script.changing_cells()), (&expected, &["PASTE".to_string()][..]));
}

#[test]
fn labels_are_changed_where_they_stand() {
    let mut notes = notes(&[
        "[[ LABELSIZE 9 LABEL 1.5 -2 8 FIXED \"a\\nb\" LABEL 3 4 1/2 \"c ]] d\" ]]",
        "[[ LABEL 0 0 4 \"e\" ]]",
    ]);
    assert_eq!(Script::of(&notes).labels, [label(1, -2, "a b"), label(3, 4, "c ]] d"), label(0, 0, "e")]);
    notes.move_labels(|at| at + Point::new(-3, 1));
    notes.set_label(1, "#1");
    notes.set_label(2, "");
    assert_eq!(notes.comments, ["[[ LABELSIZE 9 LABEL -1.5 -1 8 FIXED \"a\\nb\" LABEL 0 5 1/2 \"##1\" ]]"]);
}

#[test]
fn a_label_keeps_to_its_cell_when_empty_rows_are_dropped_and_when_the_pattern_is_turned() {
    let pattern: Pattern = "x = 9, y = 9\n2$3b3o$5bo!\n#C [[ LABEL 5 3 4 \"tip\" ]]".parse().unwrap();
    assert_eq!(Script::of(&pattern.notes).labels, [label(2, 1, "tip")]);
    let turned = pattern.transformed(Transform::CLOCKWISE).unwrap();
    assert_eq!(Script::of(&turned.notes).labels, [label(0, 2, "tip")]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_label_is_text_whatever_it_holds(
        words in prop::collection::vec(prop::sample::select(&["\"", "\\", "]]", "[[", " ", "#", "n", "STOP 5", "é", "!",
            "x = 1, y = 1", "#|@RULE R", "[code]", "`", "LABEL 1 1 1 "][..]), 1..8),
    ) {
        let text = words.concat();
        let mut pattern: Pattern = "2o$2o!".parse().unwrap();
        pattern.notes.add_label(Point::new(-1, 2), &text);
        pattern.notes.add_label(Point::new(0, 0), "next");
        for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
            let read: Pattern = pattern.encode(format).unwrap().parse().unwrap();
            let expected = Script { labels: vec![label(-1, 2, &text), label(0, 0, "next")], ..Script::default() };
            prop_assert_eq!((Script::of(&read.notes), read.population(), read.warnings.len()), (expected, 4, 0));
        }
    }
}

#[test]
fn an_unfinished_command_does_not_swallow_a_new_label() {
    for script in ["[[ THEME", "[[ COLOR ]]", "[[ LABEL 1 2"] {
        let mut notes = notes(&[script]);
        notes.add_label(Point::new(3, 4), "new");
        assert_eq!(Script::of(&notes).labels, [label(3, 4, "new")], "{script}");
    }
}
