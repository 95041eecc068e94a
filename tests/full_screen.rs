//! The real program in a pseudo-terminal, with real mouse reports and signals.

#![cfg(all(unix, feature = "cli"))]

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use support::eventually;
use support::terminal::{Terminal, spawn};
use support::text::has_text;
use tempfile::tempdir;

fn state_folder(home: &Path) -> PathBuf {
    home.join(if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" })
        .join("torus-life")
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_drawing() {
    for (way, status) in [("q", 0), ("\x03", 0), ("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::open(home.path(), "empty --paused");
        terminal.click(10, 5).click(12, 5).shows("Pop 2");
        let terminal = if way.len() == 1 { terminal.send(way) } else { terminal.signal(way) };
        assert_eq!(terminal.is_restored().status(), status);
        assert_eq!(Terminal::open(home.path(), "").send("q").status(), 0);
        Terminal::open(home.path(), "--resume").shows("Pop 2");
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1, "only the state folder is written");
    }
}

#[test]
fn leaving_a_drawing_says_how_to_get_it_back() {
    let home = tempdir().unwrap();
    Terminal::open(home.path(), "empty --paused")
        .click(10, 5)
        .shows("Pop 1")
        .send("q")
        .shows("torus-life --resume");
}

#[test]
fn a_closed_terminal_ends_the_program_even_while_paused() {
    let home = tempdir().unwrap();
    let (mut child, master) = spawn(home.path(), "exec \"$PROGRAM\" glider --paused", 80, 24);
    master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(master);
    assert!(eventually(|| child.try_wait().unwrap().is_some()));
    assert!(state_folder(home.path()).join("resume.rle").exists());
}

#[test]
fn a_terminal_that_stops_reading_cannot_hold_the_program() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "--rule 34-life --density 0.5 --speed 60");
    terminal.stops_reading.store(true, Ordering::Relaxed);
    std::thread::sleep(Duration::from_millis(700));
    assert_eq!(terminal.signal("TERM").status(), 143);
    assert!(state_folder(home.path()).join("resume.rle").exists());
}

#[test]
fn suspending_restores_the_terminal_and_continuing_repaints_it() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "glider --paused");
    for suspend in [
        |terminal: &mut Terminal| _ = terminal.send("\x1a"),
        |terminal: &mut Terminal| _ = terminal.signal("TSTP"),
    ] {
        suspend(&mut terminal);
        terminal.is_restored();
        assert!(eventually(|| has_text(&terminal.signal("CONT").text(), "Pop 5")));
    }
    terminal.send("n").shows("Gen 1");
}

#[test]
fn nothing_is_written_while_paused() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "blinker -g 3 --speed 100");
    terminal.shows("Gen 3").shows("paused").shows("every 2 generations").shows("q quit");
    // Trails fade for a moment first.
    std::thread::sleep(Duration::from_secs(1));
    let written = || {
        std::thread::sleep(Duration::from_millis(300));
        terminal.received.lock().unwrap().bytes.len()
    };
    assert_eq!(written(), written());
}

#[test]
fn what_is_saved_can_be_opened_and_copied_out() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "pulsar --paused");
    terminal
        .send("\x13mine\r")
        .shows("Saved mine.rle")
        .send("\x13\r")
        .shows("exists already")
        .send("nc")
        .shows("Pop 0");
    terminal
        .send("\x0f")
        .shows("Any pattern file")
        .send("mine\r")
        .shows("Pop 48")
        .send("y")
        .shows("Copied 48 cells");
    terminal
        .send("\x0fnone.rle\r")
        .shows("none.rle: No such file")
        .shows("Pop 48")
        .send("\x13no/such/folder\r")
        .shows("cannot write");
    terminal
        .send("S\r")
        .shows("Saved pulsar.png")
        .send("o\r")
        .shows("Recording")
        .send("n")
        .shows("Gen 1")
        .send("o")
        .shows("to pulsar.gif");
    assert!(String::from_utf8_lossy(&terminal.received.lock().unwrap().bytes).contains("\x1b]52;c;"));
    assert!(fs::read(home.path().join("pulsar.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn the_picker_lists_the_folders_that_the_config_names() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("life")).unwrap();
    fs::write(home.path().join("life/zigzag.cells"), "!My own\nOO.O.OOOO").unwrap();
    fs::write(home.path().join("my.toml"), "pattern_folders = [\"~/life\"]\nspeed = 7").unwrap();
    let mut terminal = Terminal::open(home.path(), "--paused --config my.toml");
    terminal.shows("7/s").send("pzigzag").shows("My own").send("\r").shows("Pop 7 ");
}

#[test]
fn floods_of_input_are_all_taken() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "empty --paused");
    let drags: String =
        (0..10_000).map(|report| format!("\x1b[<32;{};{}M", 1 + report % 80, 1 + report / 80 % 21)).collect();
    terminal.send(&format!("\x1b[<0;1;1M{drags}\x1b[<0;80;21m")).shows("Pop 840").send("u").shows("Pop 0");
    let rows = format!("{}$\r", "bo".repeat(1250)).repeat(2000);
    terminal.send(&format!("\x1b[200~x = 2500, y = 2000\r{rows}!\x1b[201~")).shows("holding");
    for step in (0..300).chain([0]) {
        terminal
            .master
            .resize(portable_pty::PtySize {
                cols: 80 - step * 7 % 81,
                rows: 24 - step % 25,
                ..Default::default()
            })
            .unwrap();
    }
    terminal.send("1").shows("Pop 5").shows("q quit");
}

/// An Esc just before a sequence must not break it up.
#[test]
fn a_split_mouse_report_or_paste_is_not_taken_as_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "empty --paused");
    terminal.send("\x1b\x1b[<0;9;5M\x1b\x1b[<0;9;5m").shows("Pop 1");
    terminal.send("\x1b\x1b[200~#C quit\r3o!\x1b[201~").shows("holding").send("\r").shows("Pop 4");
}

#[test]
fn a_one_by_one_window_works() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::running(home.path(), "exec \"$PROGRAM\"", 1, 1);
    assert!(eventually(|| terminal.received.lock().unwrap().parser.screen().alternate_screen()));
    assert_eq!(terminal.send("nwp\rs?q").status(), 0);
}

#[test]
fn a_resume_file_of_the_first_release_opens_whole() {
    let home = tempdir().unwrap();
    let (folder, fixture) = (state_folder(home.path()), include_str!("fixtures/resume-1.rle"));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("resume.rle"), fixture).unwrap();
    assert_eq!(Terminal::open(home.path(), "--resume").shows("Gen 37").shows("Sketch").send("q").status(), 0);
    let without_mark = |text: &str| {
        text.lines().filter(|line| !line.contains("resume 1 drawn")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(without_mark(&fs::read_to_string(folder.join("resume.rle")).unwrap()), without_mark(fixture));
}

#[test]
fn a_vast_world_is_kept_as_a_tree_and_resumed() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "gosper-glider-gun --paused");
    assert_eq!(terminal.send("g1e12\r").shows("Pop 166,666,666,713").shows("paused").send("q").status(), 0);
    let resume = || Terminal::open(home.path(), "--resume");
    resume()
        .shows("Gen 1,000,000,000,000")
        .shows("Pop 166,666,666,713")
        .send("r")
        .shows("Pop 36")
        .send("q")
        .status();
    fs::copy("tests/fixtures/resume-as-macrocell.rle", state_folder(home.path()).join("resume.rle")).unwrap();
    resume().shows("Gen 1,000,000,000,000").shows("Pop 166,666,666,713");
}

#[test]
fn progress_in_lessons_is_kept_and_the_kept_world_is_left_alone() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::running(home.path(), "exec \"$PROGRAM\" learn cells", 80, 24);
    assert_eq!(terminal.shows("1 of 2").send("s ").shows("Now time runs").send("q").status(), 0);
    Terminal::running(home.path(), "exec \"$PROGRAM\" learn", 80, 24)
        .shows("… Cells")
        .send("\r")
        .shows("2 of 2");
    assert!(!state_folder(home.path()).join("resume.rle").exists());
    fs::copy("assets/lessons/puzzles/02-break-block.toml", home.path().join("mine.toml")).unwrap();
    Terminal::running(home.path(), "exec \"$PROGRAM\" learn mine.toml", 80, 24)
        .shows("Break a block")
        .shows("par 1 cell");
}

#[test]
fn a_folder_is_listed_previewed_and_walked_past_a_bad_file() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("zoo")).unwrap();
    for (name, text) in [
        ("a.rle", "#C Three in a row\n3o!"),
        ("b.rle", "x = 1, y = 1\nz!"),
        ("c.cells", "OO\nOO"),
        ("d.pdf", ""),
    ] {
        fs::write(home.path().join("zoo").join(name), text).unwrap();
    }
    let mut terminal = Terminal::open(home.path(), "empty --paused");
    terminal.send("\x0fzoo/").shows("/zoo").shows("c.cells");
    assert!(!terminal.text().contains("d.pdf"));
    terminal.send("a.rle").shows("Three in a row").send("\r").shows("Pop 3");
    terminal
        .send("}")
        .shows("line 2")
        .send("}")
        .shows("c.cells, 3 of 3")
        .shows("Pop 4")
        .send("}")
        .shows("Pop 3");
}

#[test]
fn a_damaged_resume_file_is_reported_and_set_aside() {
    let home = tempdir().unwrap();
    let (folder, cut_short) =
        (state_folder(home.path()), include_str!("fixtures/resume-1.rle").replace("A2.A!", ""));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("resume.rle"), &cut_short).unwrap();
    assert_eq!(
        Terminal::running(home.path(), "\"$PROGRAM\" --resume", 400, 24).shows("set aside").status(),
        1
    );
    assert_eq!(fs::read_to_string(folder.join("damaged-1.rle")).unwrap(), cut_short);
}

#[test]
fn a_world_that_cannot_be_kept_can_be_saved_elsewhere_before_quitting() {
    let home = tempdir().unwrap();
    let homeless = || Terminal::running(home.path(), "HOME=/dev/null \"$PROGRAM\" glider", 80, 24);
    assert_eq!(homeless().shows("Pop 5").send("q").shows("cannot be kept").send("n").status(), 0);
    assert_eq!(homeless().shows("Pop 5").send("\x03").shows("cannot be kept").send("n").status(), 0);
    assert_eq!(homeless().shows("Pop 5").send("\x03").shows("cannot be kept").send("\x03").status(), 1);
    assert_eq!(homeless().shows("Pop 5").send("\x03\x03").shows("was not kept").status(), 1);
    let mut terminal = homeless();
    terminal.shows("Pop 5").send("q").shows("cannot be kept").send("yno/such\r").shows("cannot write");
    assert_eq!(terminal.send("q").shows("cannot be kept").send("yrescued\r").status(), 0);
    Terminal::open(home.path(), "rescued.rle").shows("Pop 5");
}

#[test]
fn the_drawings_of_every_run_are_in_the_picker_and_looking_changes_nothing() {
    let home = tempdir().unwrap();
    let mut first = Terminal::open(home.path(), "empty --paused");
    first.click(10, 5).click(12, 5).click(14, 5).send("c").click(4, 4).shows("Pop 1").send("q").status();
    Terminal::open(home.path(), "empty --paused").click(10, 5).click(20, 5).shows("Pop 2").send("q").status();
    let drawings = || {
        let files = fs::read_dir(state_folder(home.path()).join("drawings")).unwrap().flatten();
        files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect::<BTreeMap<_, _>>()
    };
    let before = drawings();
    assert_eq!(before.len(), 3);
    assert_eq!(Terminal::open(home.path(), "--resume").shows("Pop 2").send("q").status(), 0);
    let mut terminal = Terminal::open(home.path(), "--paused");
    terminal
        .send("p\x1b[D")
        .shows("Drawing 3")
        .send("\x1b[B\x1b[B")
        .shows("3 cells")
        .send("\r")
        .shows("Pop 3");
    assert_eq!(terminal.send("q").status(), 0);
    assert_eq!(drawings(), before);
}

#[test]
fn a_resumed_run_goes_back_to_its_latest_edit_and_its_start() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "empty --paused");
    terminal.click(10, 5).click(12, 5).send("nn").shows("Gen 2").click(30, 9).send("nnn").shows("Gen 5");
    assert_eq!(terminal.shows("Pop 0").send("q").status(), 0);
    let mut terminal = Terminal::open(home.path(), "--resume");
    terminal.shows("Gen 5").send("r").shows("Gen 2").shows("Pop 1").send("r").shows("Gen 0").shows("Pop 2");
}

#[test]
fn a_kept_run_with_its_start_edit_and_shelf_opens_whole() {
    let home = tempdir().unwrap();
    let (folder, fixture) = (state_folder(home.path()), Path::new("tests/fixtures/resume-with-shelf"));
    for subfolder in ["", "drawings"] {
        fs::create_dir_all(folder.join(subfolder)).unwrap();
        for file in
            fs::read_dir(fixture.join(subfolder)).unwrap().flatten().filter(|file| file.path().is_file())
        {
            fs::copy(file.path(), folder.join(subfolder).join(file.file_name())).unwrap();
        }
    }
    let mut terminal = Terminal::open(home.path(), "--resume");
    terminal.shows("Gen 5").shows("Pop 3").send("r").shows("Gen 2").shows("Pop 4").send("r").shows("Gen 0");
    terminal
        .shows("Pop 3")
        .send("p\x1b[D")
        .shows("Drawing 2")
        .shows("4 cells")
        .send("\x1b[B")
        .shows("3 cells");
}

#[test]
fn a_terminal_that_reports_no_size_gets_the_usual_one() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::running(home.path(), "stty rows 0 cols 0; exec \"$PROGRAM\" glider", 80, 24);
    assert_eq!(terminal.shows("Pop 5").shows("q quit").send("q").status(), 0);
}

#[test]
fn a_paste_needs_no_brackets_and_one_without_an_end_can_be_interrupted() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "empty --paused");
    terminal.send("#C quick\rx = 3, y = 3\rbo$2bo$3o!").shows("holding").send("\r").shows("Pop 5");
    assert_eq!(terminal.send("\x1b[200~3o\x03").is_restored().status(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_world_that_memory_cannot_hold_is_a_message() {
    let home = tempdir().unwrap();
    let limited = |arguments| {
        Terminal::running(home.path(), &format!("ulimit -v 800000; exec \"$PROGRAM\" {arguments}"), 80, 24)
    };
    assert_eq!(limited("empty --size 65536").shows("not enough memory").status(), 1);
    limited("glider --paused").shows("Pop 5").send("W65536\r").shows("not enough memory").shows("Pop 5");
}

#[test]
fn a_save_that_is_killed_or_fills_the_disk_leaves_the_old_file_whole() {
    let home = tempdir().unwrap();
    let old = home.path().join("old.rle");
    fs::write(&old, "3o!").unwrap();
    let mut full =
        Terminal::running(home.path(), "ulimit -f 8; exec \"$PROGRAM\" --size 512 --paused", 80, 24);
    full.shows("Gen 0").send("\x13old.rle\r").shows("exists").send("y").shows("cannot write old.rle");
    let mut killed = Terminal::open(home.path(), "--size 8192 --paused");
    killed.send("\x13old.rle\r").shows("exists").send("y");
    let is_writing = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with(".torus-life-");
    assert!(eventually(|| fs::read_dir(home.path()).unwrap().flatten().any(is_writing)));
    killed.signal("KILL").status();
    let left = fs::read_to_string(old).unwrap();
    assert!(left == "3o!" || left.ends_with("!\n"));
    Terminal::open(home.path(), "glider --paused").send("\x13new\r").shows("Saved new.rle");
    assert!(!fs::read_dir(home.path()).unwrap().flatten().any(is_writing));
}

#[test]
fn the_card_is_shown_once_and_the_theme_is_remembered() {
    let home = tempdir().unwrap();
    let mut first = Terminal::open(home.path(), "");
    assert_eq!(first.shows("The Game of Life").send("t").shows("Theme ember").send("q").status(), 0);
    let mut second = Terminal::open(home.path(), "");
    assert!(!second.shows("q quit").text().contains("The Game of Life"));
    assert!(!second.send("t").shows("Theme ").text().contains("Theme ember"));
}

#[test]
fn a_soup_with_a_seed_a_size_or_a_last_generation_does_not_grow() {
    for (arguments, world) in
        [("", "70x21"), ("--seed 1", "40x21"), ("--size 30x20", "30x20"), ("-g 99999", "40x21")]
    {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::open(home.path(), arguments);
        terminal.received.lock().unwrap().parser.screen_mut().set_size(24, 140);
        terminal.master.resize(portable_pty::PtySize { cols: 140, rows: 24, ..Default::default() }).unwrap();
        terminal.shows("v select").send("+").shows("20/s").shows(world);
    }
}

#[test]
fn the_leftovers_of_killed_saves_leave_the_state_folder() {
    let home = tempdir().unwrap();
    let leftovers = ["", "drawings", "searches"].map(|folder| {
        let folder = state_folder(home.path()).join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(".torus-life-x7Yq2b"), "3o").unwrap();
        folder.join(".torus-life-x7Yq2b")
    });
    Terminal::open(home.path(), "--paused");
    assert!(!leftovers.iter().any(|path| path.exists()));
}

#[test]
fn the_tail_of_a_mouse_report_is_never_keys() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "pulsar --paused");
    for step in include_str!("faults/split-mouse-move.keys").lines() {
        if let Some(bytes) = step.strip_prefix("send ") {
            terminal.send(&bytes.replace("\\e", "\x1b"));
        } else if let Some(milliseconds) = step.strip_prefix("wait ") {
            std::thread::sleep(Duration::from_millis(milliseconds.parse().unwrap()));
        }
    }
    // The next mode after OR shows that the report has been read, and that its `M` changed nothing.
    terminal.send("M").shows("Stamping as XOR").shows("Pulsar (edited)").shows("Pop 49");
    terminal.send("u").shows("Pop 48");
}

#[test]
fn a_prompt_that_a_cut_mouse_report_closed_comes_back_with_its_text() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::open(home.path(), "glider --paused");
    terminal.send("\x13half").shows("half").send("\x1b").shows("q quit");
    terminal.send("[<35;20;5M").shows("half").send("way\r").shows("Saved halfway.rle");
}

#[test]
fn a_dropped_file_opens_in_a_prompt_and_is_held_on_the_world() {
    let home = tempdir().unwrap();
    let path = home.path().join("dropped ship.rle");
    fs::copy("tests/faults/dropped ship.rle", &path).unwrap();
    let path = path.to_str().unwrap();
    let spellings = [
        path.to_string(),
        format!("'{path}' "),
        format!("{} ", path.replace(' ', "\\ ")),
        format!("file://{}", path.replace(' ', "%20")),
    ];
    for text in spellings {
        for drop in [format!("\x1b[200~{text}\x1b[201~"), text] {
            let mut terminal = Terminal::open(home.path(), "pulsar --paused");
            terminal.send("\x0f").shows("Any pattern file").send(&drop).send("\r").shows("Pop 6");
            terminal.send("c").shows("Pop 0").send(&drop).shows("holding").send("\r").shows("Pop 6");
        }
    }
    let mut terminal = Terminal::open(home.path(), "pulsar --paused");
    terminal.send("\x1b[200~'/no/such.rle' \x1b[201~").shows("/no/such.rle: No such file");
    terminal.send(&format!("p\x1b[200~'{path}' \x1b[201~")).shows("holding");
    terminal.send(&format!("\x13\x1b[200~'{path}' \x1b[201~\r")).shows("Overwrite");
}

#[test]
fn what_a_save_would_lose_is_said_before_it_is_made() {
    let home = tempdir().unwrap();
    let exists = |name| home.path().join(name).exists();
    let mut terminal = Terminal::open(home.path(), "wire-xor-gate --paused");
    terminal.send("\x13w.cells\r").shows("cannot hold the rule (WireWorld").send("y").shows("Saved w.rle");
    assert!(exists("w.rle") && !exists("w.cells"));
    terminal.send("\x13w.cells\r").shows("cannot hold").send("a").shows("Saved w.cells");

    fs::write(home.path().join("two.rle"), "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!").unwrap();
    fs::copy("tests/fixtures/search-1.json", home.path().join("c.json")).unwrap();
    terminal.send("\x13two.rle\r").shows("its other").send("n");
    terminal.send("\x13c.json\r").shows("the census of a soup").send("n");
    terminal.send("oa.gif\r").shows("Recording").send("Sa.gif\r").shows("the recording goes there");
}

#[test]
fn only_one_window_at_a_time_searches_a_rule() {
    let home = tempdir().unwrap();
    let mut first = Terminal::open(home.path(), "glider --paused");
    first.send("/").shows("Block");
    let mut second = Terminal::open(home.path(), "glider --paused");
    second.send("/").shows("Another window is searching");
    assert_eq!(first.send("\x03").status(), 0);
    second.send("/").shows("Block");
}
