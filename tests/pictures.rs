//! Pictures in and out, through the real program.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "helpers of tests may panic")]

mod support;

use std::fs::{self, File};

use support::{json_of, output_of, program};
use tempfile::{TempDir, tempdir};

fn run_in(folder: &TempDir, arguments: &str) -> String {
    output_of(program(arguments).current_dir(folder))
}

/// The exit status and the message.
fn failure_in(folder: &TempDir, arguments: &str) -> (i32, String) {
    let output = program(arguments).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// The rows of a pattern, without its notes.
fn rows_in(folder: &TempDir, arguments: &str) -> Vec<String> {
    let text = run_in(folder, &format!("{arguments} --format cells -o -"));
    text.lines().filter(|line| !line.starts_with('!')).map(String::from).collect()
}

/// Each frame's delay in milliseconds, and its pixels.
fn frames_of(arguments: &str) -> Vec<(u32, Vec<u8>)> {
    let folder = tempdir().unwrap();
    run_in(&folder, &format!("render {arguments} --cell-size 1 -o a.gif"));
    let frames = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    frames
        .into_iter()
        .map(Result::unwrap)
        .map(|frame| (10 * u32::from(frame.delay), frame.buffer.into()))
        .collect()
}

/// Writes `light.png`, which stands for a photograph of 4:3.
fn write_photograph(folder: &TempDir) {
    let pixels: Vec<u8> = (0..300).flat_map(|y| (0..400).map(move |x| (x / 2 + y / 6) as u8)).collect();
    let encoder = png::Encoder::new(File::create(folder.path().join("light.png")).unwrap(), 400, 300);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
}

#[test]
fn what_render_draws_is_read_back_cell_for_cell() {
    let folder = tempdir().unwrap();
    for start in ["block -g 0", "acorn -g 60", "random --seed 1 --density 0.9 --size 20 -g 0"] {
        let expected = rows_in(&folder, &format!("run {start}"));
        let is_mostly_alive = start.starts_with("random");
        for look in [
            "--look plain",
            "",
            "--theme paper",
            "--theme mono --cell-size 5",
            "--cell-size 1",
            "--cell-size 4",
        ] {
            // Only the gaps between larger cells tell which colour is dead if that is the rarer one.
            if is_mostly_alive && look.starts_with("--cell-size") {
                continue;
            }
            run_in(&folder, &format!("render {start} {look} -o a.png"));
            assert_eq!(rows_in(&folder, "convert a.png"), expected, "{start} {look}");
        }
    }
}

#[test]
fn a_picture_is_told_by_its_content_in_a_file_or_on_standard_input() {
    let folder = tempdir().unwrap();
    run_in(&folder, "render glider -o a.gif");
    let bytes = fs::read(folder.path().join("a.gif")).unwrap();
    fs::write(folder.path().join("a.rle"), &bytes).unwrap();
    assert_eq!(json_of(program("analyze a.rle").current_dir(&folder))["apgcode"], "xq4_153");
    assert_eq!(json_of(program("analyze -").write_stdin(bytes.clone()))["apgcode"], "xq4_153");

    let (status, message) = failure_in(&folder, "run a.rle -g 1 -o a.rle");
    assert!(status == 1 && message.contains("it is a picture"), "{message}");
    assert_eq!(fs::read(folder.path().join("a.rle")).unwrap(), bytes);
}

#[test]
fn a_photograph_is_scaled_to_the_size_or_else_to_160() {
    let folder = tempdir().unwrap();
    write_photograph(&folder);
    let summary = |flags: &str| json_of(program(&format!("run light.png -g 0 {flags}")).current_dir(&folder));
    let population = |flags: &str| summary(flags)["population"].as_u64().unwrap();
    assert_eq!(population("") + population("--invert"), 160 * 120);
    assert_eq!(population("--size 40") + population("--size 40 --invert"), 40 * 30);
    assert_eq!(population("--rule life:T40,40"), population("--size 40"));
    assert_eq!(summary("--size 40")["box"]["y"], 5);
    assert!(population("--threshold 30") > population("--threshold 70"));
}

#[test]
fn flags_that_cannot_apply_are_wrong_usage() {
    let folder = tempdir().unwrap();
    for (arguments, cause) in [
        ("show glider --invert", "PNG, GIF or JPEG"),
        ("show a.png --threshold 100", "from 1 to 99"),
        ("render glider --reverse -o a.png", "for a .gif"),
    ] {
        let (status, message) = failure_in(&folder, arguments);
        assert!(status == 2 && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn the_start_is_held_unless_the_gif_loops() {
    for (arguments, expected) in [
        ("acorn", [2000, 100, 100]),
        ("blinker", [100, 100, 100]),
        ("text:Hi", [3000, 100, 100]),
        ("text:abcdefghijklmnopqrstuvwxyzabcd", [4000, 100, 100]),
        ("acorn --delay 2500", [2500, 2500, 2500]),
        ("acorn --hold 100", [100, 100, 100]),
        ("blinker --hold 500 --hold-last 700", [500, 100, 700]),
        ("acorn --reverse", [100, 100, 2000]),
        ("acorn --reverse --hold 500", [500, 100, 2000]),
        ("acorn --reverse --hold-last 700", [100, 100, 700]),
    ] {
        let delays: Vec<_> = frames_of(&format!("{arguments} -g 2")).iter().map(|frame| frame.0).collect();
        assert_eq!(delays, expected, "{arguments}");
    }
}

#[test]
fn a_reversed_gif_has_the_same_frames_from_last_to_first() {
    let mut frames = frames_of("text:José -g 21 --step 2 --reverse");
    frames.reverse();
    assert_eq!(frames, frames_of("text:José -g 21 --step 2"));
}

#[cfg(unix)]
#[test]
fn the_full_screen_previews_its_argument_and_opens_it_as_the_flags_say() {
    let home = tempdir().unwrap();
    run_in(&home, "render glider -o a.png");
    let script = "exec \"$PROGRAM\" a.png --invert --rule highlife --paused";
    let mut terminal = support::terminal::Terminal::running(home.path(), script, 80, 24);
    terminal.shows("44 live cells").send("i").shows("5 live cells").send("\r");
    terminal.shows("Pop 5").shows("HighLife").shows("paused");
}

#[cfg(unix)]
#[test]
fn words_stay_long_enough_to_read_on_the_full_screen() {
    let home = tempdir().unwrap();
    let start = std::time::Instant::now();
    support::terminal::Terminal::open(home.path(), "text:José -g 1").shows("Gen 1");
    assert!(start.elapsed().as_secs() >= 3);
}

#[test]
fn a_start_that_was_made_for_an_ending_is_rendered_up_to_it() {
    let delays_of = |path: &std::path::Path| -> Vec<u32> {
        frames_of(&path.to_string_lossy()).into_iter().map(|(delay, _)| delay).collect()
    };
    let folder = tempdir().unwrap();
    run_in(&folder, "parent text:Hi -g 2 -o past.rle");
    assert_eq!(delays_of(&folder.path().join("past.rle")), [2000, 500, 3000]);
    run_in(&folder, "run past.rle -g 1 -o later.rle");
    assert_eq!(delays_of(&folder.path().join("later.rle")), [2000, 3000]);
    assert!(!run_in(&folder, "run past.rle -g 2 -o -").contains("STOP"));

    assert_eq!(delays_of(&std::path::absolute("tests/fixtures/saved-ending.rle").unwrap()).len(), 2);
}
