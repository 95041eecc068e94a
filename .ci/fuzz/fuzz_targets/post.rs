//! Any pattern of a post keeps its labels when it is saved, and a new label stays text.
#![no_main]

use torus_life::format::{Choice, RuleLibrary};
use torus_life::viewer_script::Script;
use torus_life::{Format, Pattern, Point, Transform};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&number, post)) = bytes.split_first() else { return };
    let choice = Choice { member: None, number: Some(usize::from(number % 4) + 1) };
    let Ok(mut pattern) = Pattern::read_from(post, choice, &RuleLibrary::default()) else { return };
    if pattern.population() >= 20_000 {
        return;
    }
    let before = Script::of(&pattern.notes);
    let words = String::from_utf8_lossy(&post[..post.len().min(40)]);
    pattern.notes.add_label(Point::new(1, 2), &words);
    let script = Script::of(&pattern.notes);
    assert_eq!(script.labels.len(), before.labels.len() + 1);
    assert_eq!((script.stop, script.repeat), (before.stop, before.repeat));

    let mut written = Vec::new();
    pattern.write(Format::Rle, &mut written).unwrap();
    assert_eq!(Script::of(&Pattern::read(&written[..]).unwrap().notes).labels, script.labels);

    pattern.notes.set_label(0, "");
    _ = pattern.transformed(Transform::HALF_TURN);
});
