use std::sync::Arc;

use super::*;

const GOOD: &str = r#"title = "Mine"

[[step]]
text = "Make a block, then press {play-pause}."
hint = "Fill the corner."
goal = "still life"
board = """
OO-
O+-
"""
"#;

fn checked(text: &str) -> torus_life::error::Result<Lesson> {
    Lesson::parse_checked("", text, &crate::features::keymap())
}

#[test]
fn every_built_in_file_is_sound_and_has_a_name_of_its_own() {
    let files: Vec<_> = FILES.dirs().flat_map(Dir::files).collect();
    for file in &files {
        let read = checked(file.contents_utf8().unwrap());
        assert!(read.is_ok(), "{}: {}", file.path().display(), read.err().unwrap());
    }
    assert_eq!(built_in().len(), files.len());
    assert!(built_in().iter().all(|lesson| Arc::ptr_eq(find(&lesson.name).unwrap(), lesson)));
    let count = |kind| built_in().iter().filter(|lesson| lesson.kind == kind).count();
    assert!(count(Kind::Lesson) >= 12 && count(Kind::Puzzle) >= 20);
}

#[test]
fn a_mistake_in_a_file_is_reported_with_its_line() {
    assert!(checked(&GOOD.replace('\n', "\r\n")).is_ok());
    for (right, wrong, message) in [
        ("hint =", "hnit =", "line 5: unknown field `hnit`"),
        ("hint = \"Fill the corner.\"\n", "", "line 3: missing field `hint`"),
        ("corner.\"", "corner.", "line 5: "),
        ("{play-pause}", "{plya}", "line 4: {plya} is not the name of a command"),
        ("Make a block", &"word ".repeat(40), "line 4: a text takes one or two lines"),
        ("still life", "still alive", "line 6: there is no goal 'still alive'"),
        ("still life", "alive", "line 6: this goal needs a ? or @"),
        ("still life", "gate on, off", "line 6: this gate needs 1 outputs"),
        ("O+-", "O+#", "line 9: a board is drawn with"),
        ("O+-", "O+", "line 9: this row has 2 cells"),
        ("O+-", "O-+", "line 3: in this step, its own solution fails: It does not stand still"),
        ("O+-", "O--", "line 3: in this step, no solution is shown"),
        ("still life", "becomes tubb", "line 6: no object is called 'tubb'"),
        ("goal =", "budget = \"1\"\ngoal =", "line 6: invalid type: string \"1\", expected a whole number"),
        ("O+-", "OO-", "line 3: in this step, it is solved before anything is done"),
        ("goal =", "rule = \"B9\"\ngoal =", "line 6: rule B9"),
        ("goal =", "piece = \"pulsar\"\ngoal =", "line 6: a piece is"),
        ("goal =", "generations = 1000000\ngoal =", "line 6: generations are from 1 to 5000"),
        ("goal =", "par = \"0 cells\"\ngoal =", "line 3: in this step, its own solution scores 1 cell"),
    ] {
        let error = checked(&GOOD.replace(right, wrong)).err().unwrap().to_string();
        assert!(error.starts_with(message), "{wrong:?}: {error}");
    }
}

/// A separate program found that 16 of the cells around a block destroy it cleanly.
#[test]
fn any_valid_solution_counts() {
    let step = &find("break-block").unwrap().steps[0];
    let solves =
        |&cell: &_| step.judge(&Attempt { changed: vec![cell], ..step.untouched() }).unwrap().result.is_ok();
    assert_eq!(step.board.area.points().filter(solves).count(), 16);
}

#[test]
fn the_example_in_the_manual_is_sound() {
    let manual = include_str!("../../../../docs/learning.md");
    let after_fence = manual.split("```toml\n").nth(1).unwrap();
    let example = after_fence.split("```").next().unwrap();
    assert_eq!(checked(example).unwrap().steps.len(), 1);
}

fn built_in_texts() -> Vec<&'static str> {
    FILES.dirs().flat_map(Dir::files).filter_map(|file| file.contents_utf8()).collect()
}

proptest::proptest! {
    #![proptest_config(crate::app::testing::seeded(100))]

    #[test]
    fn a_damaged_file_has_steps_or_is_refused(text in crate::app::testing::damaged_toml(built_in_texts())) {
        if let Ok(lesson) = checked(&text) {
            proptest::prop_assert!(!lesson.steps.is_empty());
        }
    }
}
