//! No output destroys an input or another output, through the real program and a shell.

#![cfg(all(unix, feature = "cli"))]
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const FLIP: &str = "@RULE Flip\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
const FILES: [(&str, &str); 13] = [
    ("a.rle", GLIDER),
    ("a.png", GLIDER),
    ("a.cells", "!Name: Row\nOOO\n"),
    ("a.lif", "#Life 1.06\n0 0\n1 0\n2 0\n"),
    ("two.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"),
    ("post.txt", "Look what I found:\n\nx = 3, y = 1\n3o!\n"),
    ("post.md", "Look:\n```\nx = 3, y = 1\n3o!\n```\n"),
    ("code.txt", "xp2_7\n"),
    ("wire.cells", "x = 3, y = 1, rule = WireWorld\nBAC!\n"),
    ("flip.rle", "x = 1, y = 1, rule = Flip\no!\n"),
    ("Flip.rule", FLIP),
    ("my.toml", "speed = 7\n"),
    ("empty.txt", ""),
];

fn folder_of_files() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, text) in FILES {
        fs::write(path(name), text).unwrap();
    }
    fs::write(path("both.rle"), format!("x = 1, y = 1, rule = Flip\no!\n{FLIP}")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(path("z.zip")).unwrap());
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("a.rle", stored).unwrap();
    zip.write_all(GLIDER.as_bytes()).unwrap();
    zip.finish().unwrap();
    fs::hard_link(path("a.rle"), path("hard")).unwrap();
    for (link, target) in [("soft", "a.rle"), ("dangling", "new"), ("here", "."), ("config.png", "my.toml")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    folder
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    fs::read_dir(folder).unwrap().flatten().map(|entry| (entry.path(), fs::read(entry.path()).ok())).collect()
}

/// The status and standard error. `arguments` may have redirections.
fn run(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), support::PROGRAM]).current_dir(folder);
    let output = shell.env("HOME", folder).env_remove("XDG_CONFIG_HOME").output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn what_would_be_lost_is_named_and_only_force_loses_it() {
    for (arguments, loss) in [
        ("run a.rle -g 3 --series a.rle", "its pattern"),
        ("run a.rle -g 3 --series here/./a.rle", "its pattern"),
        ("run a.rle -g 3 --series soft", "its pattern"),
        ("run hard -g 3 --series a.rle", "its pattern"),
        ("run - -g 3 --series a.rle <a.rle", "its pattern"),
        ("run /dev/stdin -g 3 --series a.rle <a.rle", "its pattern"),
        ("render a.png -o a.png", "its pattern"),
        ("run glider -g 3 --series new -o ./new", "both --series and -o"),
        ("run glider -g 3 --series dangling -o here/new", "both --series and -o"),
        ("run glider -g 3 --series hard -o soft", "both --series and -o"),
        ("run glider -g 3 --series empty.txt -o - >empty.txt", "standard output"),
        ("run glider -g 3 --json -o empty.txt >empty.txt", "standard output"),
        ("convert two.rle -o two.rle", "its other patterns"),
        ("run - -g 1 -o two.rle <two.rle", "its other patterns"),
        ("convert post.txt -o post.txt", "the text around"),
        ("convert post.md -o post.md", "the text around"),
        ("convert z.zip -o z.zip", "zip archive"),
        ("run z.zip/a.rle -g 1 --series z.zip", "zip archive"),
        ("convert wire.cells -o wire.cells", "cannot hold the rule (WireWorld)"),
        ("convert both.rle --format cells -o both.rle", "cannot hold the rule (Flip)"),
        ("run both.rle -g 1 --rule life -o both.rle", "its rule Flip"),
        ("convert a.cells --format apgcode -o a.cells", "only a shape"),
        ("run flip.rle -g 1 -o Flip.rule", "rule file"),
        ("run empty --rule ./Flip.rule -g 1 --series Flip.rule", "rule file"),
        ("convert Flip.rule -o Flip.rule", "rule file"),
        ("render glider --config my.toml -o config.png", "config file"),
    ] {
        let folder = folder_of_files();
        let before = contents(folder.path());
        let (code, message) = run(folder.path(), arguments);
        assert!(
            code == Some(1) && message.contains(loss) && message.contains("--force"),
            "{arguments}: {message}"
        );
        assert!(contents(folder.path()) == before, "{arguments}");
        assert_eq!(run(folder.path(), &format!("{arguments} --force")).0, Some(0), "{arguments}");
        assert!(contents(folder.path()) != before, "{arguments}");
    }
}

#[test]
fn an_earlier_result_is_replaced_and_a_file_is_stepped_in_place() {
    for arguments in [
        "run a.rle -g 3 --series s.csv -o out.rle",
        "run a.rle -g 3 --series /dev/null -o /dev/null",
        "run flip.rle -g 1 -o out.rle",
        "run flip.rle -g 1 -o out.mc",
        "convert wire.cells -o out.txt",
        "render a.rle -o out.png",
        "convert wire.cells -o out.cells",
        "run a.rle -g 1 -o soft",
        "run - -g 1 -o a.rle <a.rle",
        "run a.cells -g 1 -o a.cells",
        "run a.lif -g 1 -o a.lif",
        "run flip.rle -g 1 -o flip.rle",
        "run both.rle -g 1 -o both.rle",
        "run code.txt -g 1 --format apgcode -o code.txt",
        "convert a.rle --rotate 90 -o a.rle",
    ] {
        let folder = folder_of_files();
        for _ in 0..2 {
            let (code, message) = run(folder.path(), arguments);
            assert_eq!(code, Some(0), "{arguments}: {message}");
        }
    }
}

#[test]
fn the_pattern_is_written_although_the_reader_of_the_series_has_left() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "run blinker -g 50000 --series - -o end.rle | head -n 1");
    assert!(fs::read_to_string(folder.path().join("end.rle")).unwrap().contains("Gen=50000"));
}

#[test]
fn the_file_of_a_killed_save_is_cleared_away_but_never_that_of_a_running_one() {
    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    let mut command = Command::new(support::PROGRAM);
    command.args("render random -g 50000 -o a.gif".split(' ')).current_dir(&folder).stdout(Stdio::null());
    let mut render = command.spawn().unwrap();
    let has_begun = support::eventually(|| files() == 1);
    run(folder.path(), "convert glider -o a.rle");
    let while_running = files();
    render.kill().unwrap();
    render.wait().unwrap();
    run(folder.path(), "convert glider -o a.rle");
    assert!(has_begun);
    assert_eq!((while_running, files()), (2, 1));
}
