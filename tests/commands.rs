//! The subcommands, through the real program.

#![cfg(feature = "cli")]

mod support;

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;
use support::{json_of, output_of, program};
use torus_life::viewer_script::Script;
use torus_life::{Pattern, Point};

#[test]
fn show_prints_generations_side_by_side() {
    let expected = "\
Gen 0        Gen 1        Gen 2
..........   ..........   ..........
..........   ..........   ..........
....O.....   ..........   ..........
.....O....   ...O.O....   .....O....
...OOO....   ....OO....   ...O.O....
..........   ....O.....   ....OO....
..........   ..........   ..........
..........   ..........   ..........

Gen 3        Gen 4        Gen 5
..........   ..........   ..........
..........   ..........   ..........
..........   ..........   ..........
....O.....   .....O....   ..........
.....OO...   ......O...   ....O.O...
....OO....   ....OOO...   .....OO...
..........   ..........   .....O....
..........   ..........   ..........

5 live cells after 5 generations. Verdict: spaceship, c/4 south-east, period 4.
";
    assert_eq!(output_of(&mut program("show glider -g 5")), expected);
}

#[test]
fn show_stops_only_when_the_world_is_empty_or_exactly_repeats() {
    for (arguments, ending) in [
        ("blinker -g 6", "3 live cells after 2 generations. Verdict: repeats with period 2 since 0."),
        ("toad -g 6", "after 2 generations. Verdict: repeats with period 2"),
        ("beacon -g 6", "after 2 generations. Verdict: repeats with period 2"),
        ("glider -g 999", "after 160 generations. Verdict: spaceship"),
        ("glider --edges plane -g 99", "4 live cells after 16 generations. Verdict: stands still since 15."),
        ("diehard -g 999", "0 live cells after 130 generations. Verdict: died at 130."),
    ] {
        let output = output_of(&mut program(&format!("show {arguments}")));
        assert!(output.lines().last().unwrap().contains(ending), "{arguments}: {output}");
    }
}

#[test]
fn small_worlds_give_the_known_answers() {
    let blinker = json!({"generation": 0, "population": 3, "rule": "B3/S23:T10,8", "box": {"x": 3, "y": 3, "width": 3, "height": 1}, "states": [3]});
    assert_eq!(json_of(&mut program("run blinker --size 10x8 -g 0")), blinker);
    assert_eq!(
        json_of(&mut program("run glider --size 10x8 -g 5"))["box"],
        json!({"x": 4, "y": 4, "width": 3, "height": 3})
    );
    for (arguments, input, since) in [("glider --at 0,0", "", 391), ("- --at 25,25", "O..\nO.O\nOO.", 103)] {
        let analysis =
            json_of(program(&format!("analyze {arguments} --size 100 --edges plane")).write_stdin(input));
        assert_eq!((&analysis["since"], &analysis["apgcode"]), (&json!(since), &json!("xs4_33")));
    }
}

#[test]
fn the_unbounded_plane_gives_the_known_answers() {
    assert_eq!(json_of(&mut program("run gosper-glider-gun -g 10000"))["population"], 1713);
    assert_eq!(
        json_of(&mut program("run diehard -g 130")),
        json!({"generation": 130, "population": 0, "rule": "B3/S23", "box": null, "states": [0]})
    );
    let census = [json!({"apgcode": "xq4_153", "name": "glider", "count": 1})];
    let stats = json!({"heat": 4.0, "volatility": null, "rotor": null, "stator": null, "mod": 2, "min_population": 5, "max_population": 5, "width": 3, "height": 3, "strict_volatility": null, "symmetry": "C1"});
    let rules = json!({"min": "B3/S23", "max": "B3678/S0235678", "min_isotropic": "B3aijn/S2ae3jnr", "max_isotropic": "B2ikn34-r5-n678/S0234-k5678"});
    let glider = json!({"kind": "spaceship", "since": 0, "period": 4, "dx": 1, "dy": 1, "population": 5, "apgcode": "xq4_153", "census": census, "stats": stats, "rules": rules, "source": null});
    assert_eq!(json_of(&mut program("analyze GLIDER")), glider);
    assert_eq!(json_of(&mut program("analyze acorn -g 100"))["kind"], "unknown");
    assert_eq!(json_of(&mut program("analyze star-wars-cruiser"))["kind"], "spaceship");
}

#[test]
fn each_pattern_gets_the_world_that_flags_file_and_kind_give_it() {
    let on_grid = "x = 3, y = 1, rule = B3/S23:T12,9\n3o!";
    for (arguments, input, rule, corner) in [
        ("random --density 1", "", "B3/S23:T100,100", [0, 0]),
        ("xp2_7", "", "B3/S23", [0, 0]),
        ("blinker --edges sphere", "", "B3/S23:S100", [48, 49]),
        ("blinker --rule B36/S23:K10,8", "", "B36/S23:K10,8*", [3, 3]),
        ("blinker --at -5,7", "", "B3/S23", [-5, 7]),
        ("-", on_grid, "B3/S23:T12,9", [5, 4]),
        ("- --rule highlife --edges plane", on_grid, "B36/S23:P12,9", [5, 4]),
        ("- --size 7", on_grid, "B3/S23:T7,7", [2, 3]),
    ] {
        let summary = json_of(program(&format!("run {arguments} -g 0")).write_stdin(input));
        assert_eq!(
            json!([summary["rule"], summary["box"]["x"], summary["box"]["y"]]),
            json!([rule, corner[0], corner[1]]),
            "{arguments}"
        );
    }
}

#[test]
fn a_saved_run_continues_as_if_it_had_not_stopped() {
    for start in [
        "random --seed 3 --size 70x9 --edges klein",
        "acorn",
        "random --seed 3 --rule B03/S23",
        "random --seed 3 --rule frogs",
    ] {
        for format in ["rle", "mc"] {
            let saved = output_of(&mut program(&format!("run {start} -g 7 --format {format}")));
            assert_eq!(
                output_of(program("run - -g 8 -o -").write_stdin(saved)),
                output_of(&mut program(&format!("run {start} -g 15 -o -")))
            );
        }
    }
}

#[test]
fn a_seed_gives_the_soup_that_it_gave_in_the_first_release_and_saved_files_still_open() {
    let soup = output_of(&mut program("run random --seed 1 --size 70x6 -g 0 -o -"));
    assert_eq!(soup, include_str!("fixtures/saved-1.rle"));
    let picture =
        |name: &str| output_of(program("convert --format cells").arg(Path::new("tests/fixtures").join(name)));
    for name in ["saved-1.cells", "saved-1.l105", "saved-1.lif", "saved-1.mc"] {
        assert_eq!(picture(name), picture("saved-1.rle"), "{name}");
    }
    for name in ["saved-with-rule.rle", "saved-with-rule.mc"] {
        let summary = json_of(program("run -g 3").arg(Path::new("tests/fixtures").join(name)));
        assert_eq!((&summary["rule"], &summary["states"]), (&json!("Flip"), &json!([1, 2])), "{name}");
    }
}

#[test]
fn saved_labels_still_open() {
    let fixture = include_str!("fixtures/saved-labels.rle");
    assert_eq!(output_of(program("convert -").write_stdin(fixture)), fixture);
    let script = Script::of(&fixture.parse::<Pattern>().unwrap().notes);
    let labels: Vec<_> = script.labels.iter().map(|label| (label.at, label.text.as_str())).collect();
    assert_eq!(labels, [(Point::new(1, -2), "José's \"glider\"")]);
}

/// What the message for each bad file must say, after the file's name.
const CAUSES: &[(&str, &str)] = &[
    ("err-empty.rle", "the file is empty"),
    ("err-web-page.rle", "an HTML page, not a pattern"),
    ("err-picture.png", "the PNG picture is cut short"),
    ("err-rule-digit-9.rle", "rule B39/S23: 9 is not a neighbour count"),
    ("err-rule-table.rle", "there is no PondDwellers.rule in tests/cases"),
    ("err-state-in-life.rle", "line 2: state 'C' in a two-state rule"),
    ("err-outside-torus.rle", "the 13x3 pattern does not fit its grid (torus 8x8)"),
    ("err-xlife-include.life", "line 1: this Xlife file includes another pattern"),
    ("err-xlife-only-includes.life", "line 1: this Xlife file includes another pattern"),
    ("err-cut-short.rle.gz", "the gzip data ends early"),
];

#[test]
fn every_case_gives_its_expected_result() {
    for row in
        include_str!("cases/expected.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>())
    {
        let path = format!("tests/cases/{}", row[0]);
        let mut run = program(&format!("run {path} -g 0"));
        if row[1] == "error" {
            let cause = CAUSES.iter().find(|(name, _)| *name == row[0]).unwrap().1;
            let message =
                String::from_utf8(run.assert().code(1).stdout("").get_output().stderr.clone()).unwrap();
            let rest = message.strip_prefix(&format!("torus-life: {path}: "));
            assert!(rest.is_some_and(|rest| rest.contains(cause)), "{message}");
            continue;
        }
        let summary = json_of(&mut run);
        let warns = ["no-bang.rle", "text-after-bang.rle"].contains(&row[0]);
        assert_eq!(!run.output().unwrap().stderr.is_empty(), warns, "{path}");
        let facts = [&summary["population"], &summary["box"]["width"], &summary["box"]["height"]]
            .map(ToString::to_string);
        assert_eq!(
            (facts.join(" "), summary["rule"].as_str()),
            (row[2..5].join(" "), Some(row[5])),
            "{path}"
        );
        let picture = output_of(&mut program(&format!("convert {path} --format cells")));
        assert_eq!(
            picture.lines().filter(|line| !line.starts_with('!')).collect::<Vec<_>>().join("/"),
            row[6],
            "{path}"
        );
    }
    assert_eq!(json_of(&mut program("run tests/cases/rule-b0.rle -g 1"))["population"], 38);
}

#[test]
fn lessons_are_listed_and_a_wrong_name_or_file_is_refused_before_a_terminal_is_needed() {
    let gliders = serde_json::json!({"name": "gliders", "kind": "lesson", "title": "Gliders"});
    assert!(json_of(&mut program("list lessons")).as_array().unwrap().contains(&gliders));
    for (arguments, cause) in
        [("learn glidrs", "the nearest names are gliders"), ("learn Cargo.toml", "Cargo.toml: line ")]
    {
        let refused = program(arguments).assert().code(1);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains(cause), "{arguments}");
    }
}

#[test]
fn figures_are_given_for_what_repeats_as_a_whole() {
    let stats = |pattern: &str| json_of(&mut program(&format!("analyze {pattern}")))["stats"].to_string();
    assert_eq!(
        stats("pulsar"),
        r#"{"heat":42.67,"volatility":0.73,"rotor":64,"stator":24,"mod":3,"min_population":48,"max_population":72,"width":15,"height":15,"strict_volatility":0.73,"symmetry":"D8_1"}"#
    );
    let lightweight = r#"{"heat":11.0,"volatility":null,"rotor":null,"stator":null,"mod":2,"min_population":9,"max_population":12,"width":5,"height":4,"strict_volatility":null,"symmetry":"C1"}"#;
    assert_eq!([stats("lwss"), stats("lwss --size 12x12")], [lightweight; 2]);
    assert_eq!([stats("r-pentomino"), stats("gosper-glider-gun")], ["null"; 2]);
}

#[test]
fn literal_rle_is_a_pattern_that_can_be_turned_coded_and_followed() {
    let output = |arguments: &str| output_of(&mut program(arguments));
    assert_eq!(output("convert bo$2bo$3o! --format apgcode"), "xq4_153\n");
    assert_eq!(output("run 2o$o! -g 1 --format apgcode"), "xs4_33\n");
    program("convert 2o$o! --format apgcode").assert().code(1);
    assert_eq!(output("convert 3o$o! --rotate 90 --format cells"), "OO\n.O\n.O\n");
    assert_eq!(output("convert 3o$o! --rotate 90 --flip top-bottom --format cells"), ".O\n.O\nOO\n");
    assert!(
        output("convert 3o$o! --size 9x4 --at 0,0 --rotate 90")
            .starts_with("#CXRLE Pos=0,-4 Gen=0\nx = 2, y = 3, rule = B3/S23:T4,9")
    );
    assert_eq!(
        output("run r-pentomino -g 5 --step 2 --series -"),
        "generation,population\n0,5\n2,7\n4,8\n5,9\n"
    );
}

#[test]
fn cells_far_apart_run_unless_tiles_are_asked_for() {
    assert_eq!(json_of(&mut program("run tests/cases/far-apart.rle -g 1e6"))["population"], 8);
    let refused = program("run tests/cases/far-apart.rle -g 1 --engine tiles").assert().code(1);
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("too large for a dense grid"));
}

#[test]
fn any_generation_is_reached_exactly_with_any_engine_and_budget() {
    for flags in ["-g 1e12", "-g 10^12 --engine hashlife", "-g 1,000,000,000,000 --memory 2M"] {
        let summary = json_of(&mut program(&format!("run gosper-glider-gun {flags}")));
        assert_eq!(summary["population"], 166_666_666_713u64);
    }
    let ash =
        |generations| json_of(&mut program(&format!("run random --seed 1 -g {generations}")))["box"].clone();
    assert_eq!(ash("1e15"), ash("10000"));
    for flags in ["-g 2^63", "-g 1.5", "-g 1 --memory 500", "-g 1 --memory lots", "-g 1 --engine quick"] {
        program(&format!("run glider {flags}")).assert().code(2);
    }
}

#[test]
fn a_population_above_64_bits_is_exact_and_is_saved_as_a_tree_but_never_listed() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &str| {
        let mut command = program(arguments);
        command.current_dir(folder.path());
        command
    };
    let summary = output_of(&mut in_folder("run breeder -g 1e12 -o vast.mc --json"));
    assert!(summary.contains(r#""population":1302083334180208337404,"#), "{summary}");
    assert_eq!(output_of(&mut in_folder("run vast.mc -g 0 --json")), summary);
    for (arguments, way_out) in
        [("convert vast.mc -o vast.rle", "(.mc) can hold it"), ("analyze vast.mc", "select a part")]
    {
        let refused = in_folder(arguments).assert().code(1);
        assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains(way_out), "{arguments}");
    }
}

#[test]
fn a_mistake_gets_one_message_and_its_status() {
    for (arguments, status, message) in [
        ("missing.rle", 1, "missing.rle"),
        ("glidr", 1, "Glider"),
        ("glider", 1, "torus-life show"),
        ("--theme pink", 1, "aurora"),
        ("run glider -g ten", 2, "whole number"),
        ("run glider -g 1 --json -o -", 2, "standard output"),
        ("run glider -g 1 --size 0", 1, "smallest is 1x1"),
        ("run glider -g 1 --size 2", 1, "does not fit"),
        ("run empty -g 1 --size 70000", 1, "too large"),
        ("run glider -g 1 --rule W31", 1, "even"),
        ("run glider -g 1 -o no/such/folder.rle", 1, "cannot write"),
        ("render glider -o a.gif --size 9000 --cell-size 100", 1, "900000x900000 pixels"),
        ("convert glider -o a.png", 1, "`render` makes those"),
        ("render glider -o a.bmp", 2, ".gif or .png"),
    ] {
        let error = program(arguments).assert().code(status).stdout("").get_output().stderr.clone();
        assert!(
            String::from_utf8_lossy(&error).contains(message),
            "{arguments}: {}",
            String::from_utf8_lossy(&error)
        );
    }
}

#[test]
fn a_rejected_argument_is_quoted_without_its_control_characters() {
    let places = [
        "run glider -g ",
        "run glider -g 1 --edges ",
        "run glider -g 1 --",
        "run glider -g 1 --json=",
        "run glider -g 1 extra ",
        "--speed ",
        "--seed ",
        "--theme ",
        "--rule ",
        "--rule-folder ",
        "--config ",
        "search --root ",
        "search --threads ",
        "list ",
        "completions ",
        "help ",
        "learn ",
        "merge ",
        "",
    ];
    for place in places {
        let (before, start) = place.rsplit_once(' ').unwrap_or(("", place));
        let mut command = program(before);
        // With colours, clap does not filter what it prints.
        command.arg(format!("{start}x\x1b]0;title\x07\u{9b}\r\nforged")).env("CLICOLOR_FORCE", "1");
        let message = String::from_utf8(command.assert().failure().get_output().stderr.clone()).unwrap();
        for raw in ["\x1b]", "\x07", "\u{9b}", "\r", "\nforged"] {
            assert!(!message.contains(raw), "{place}: {message:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_mistake_in_the_config_never_hides_its_rule_folders() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("torus-life");
    for (subfolder, name) in [("mine", "Named"), ("rules", "Usual")] {
        let table = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0";
        fs::create_dir_all(folder.join(subfolder)).unwrap();
        fs::write(folder.join(format!("{subfolder}/{name}.rule")), format!("@RULE {name}\n{table}")).unwrap();
    }
    for (config, rule, status) in [
        ("rule_folders = 'mine'\nspeed = 'fast'", "Named", 0),
        ("speed = ", "Usual", 0),
        ("rule_folders = ['mine'", "Life", 1),
    ] {
        fs::write(folder.join("config.toml"), config).unwrap();
        program(&format!("run glider -g 1 --rule {rule}"))
            .env("XDG_CONFIG_HOME", home.path())
            .assert()
            .code(status);
    }
}

#[test]
fn a_format_that_loses_something_says_so() {
    let warning = program("convert sawfish --format cells").assert().success().get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&warning).contains("plaintext cannot hold the rule"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    for job in ["run random --size 2000 -g 0 -o -", "show random --size 300 -g 50"] {
        let mut command = std::process::Command::new(support::PROGRAM);
        let mut child =
            command.args(job.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Far more is written than a pipe holds, so the program is still writing when this end closes.
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(0), String::new()),
            "{job}"
        );
    }
}

#[cfg(unix)]
#[test]
fn output_goes_through_descriptors_and_links_without_replacing_them() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo precious >log; \"$0\" convert blinker -o /dev/stdout >>log; \"$0\" convert blinker -o /dev/fd/3 3>>log
        mkdir in; ln -s ../made.rle in/link; ln -s in/link first; \"$0\" convert blinker -o first";
    assert_cmd::Command::new("sh")
        .args(["-ec", script, support::PROGRAM])
        .current_dir(&folder)
        .assert()
        .success();
    let (blinker, read) = (output_of(&mut program("convert blinker")), |name| {
        fs::read_to_string(folder.path().join(name)).unwrap()
    });
    assert_eq!((read("log"), read("made.rle")), (format!("precious\n{blinker}{blinker}"), blinker));
    assert!(folder.path().join("first").is_symlink() && folder.path().join("in/link").is_symlink());
}

#[cfg(unix)]
#[test]
fn an_interrupted_render_leaves_no_file() {
    use support::eventually;
    use support::terminal::Terminal;

    let folder = tempfile::tempdir().unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    for (signal, name) in [("INT", "Interrupt"), ("TERM", "Terminated")] {
        let mut render =
            Terminal::running(folder.path(), "exec \"$PROGRAM\" render random -g 50000 -o a.gif", 80, 24);
        assert!(eventually(|| files() == 1));
        assert!(
            render.signal(signal).child.wait().unwrap().signal().is_some_and(|cause| cause.starts_with(name))
        );
        assert_eq!(files(), 0, "{signal}");
    }
}

#[test]
fn the_lists_the_manual_and_the_completions_are_there() {
    for (what, least) in [("patterns", 160), ("rules", 25), ("themes", 6)] {
        assert!(json_of(&mut program(&format!("list {what}"))).as_array().unwrap().len() >= least);
    }
    for (arguments, text) in [
        ("man", ".TH torus-life"),
        ("completions bash", "--screensaver"),
        ("--help", "Examples"),
        ("config", "#speed = 10"),
    ] {
        assert!(output_of(&mut program(arguments)).contains(text), "{arguments}");
    }
}

#[test]
fn words_are_written_in_cells_and_a_soup_can_be_symmetric() {
    let rows = |arguments: &str| -> Vec<String> {
        let text = output_of(&mut program(&format!("convert {arguments} --format cells")));
        text.lines().filter(|line| !line.starts_with('!')).map(|line| format!("{line:.<21}")).collect()
    };
    let letter = rows("text:T");
    assert!(letter[0].starts_with("OOOOO") && letter[3].starts_with("..O."), "{letter:?}");
    let soup = rows("random --size 21 --seed 4 --density 0.6 --symmetry d8_1");
    let cell = |x: usize, y: usize| soup[y].as_bytes()[x];
    assert!((0..441).all(|i| [cell(20 - i % 21, i / 21), cell(i / 21, i % 21)] == [cell(i % 21, i / 21); 2]));
}

#[test]
fn a_file_that_another_program_is_reading_is_replaced_whole_or_left_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("My patterns é.rle");
    std::fs::write(&path, "x = 3, y = 1\r\n3o!\r\n").unwrap();
    let reader = std::fs::File::open(&path).unwrap();
    let step = || program("run -g 1").arg(&path).arg("-o").arg(&path).output().unwrap();
    let first = step();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "x = 3, y = 1\r\n3o!\r\n");
    if cfg!(windows) && !first.status.success() {
        assert!(String::from_utf8_lossy(&first.stderr).contains("another program has it open"));
        assert!(step().status.success());
    }
    assert_eq!(json_of(program("run -g 0").arg(&path))["generation"], 1);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(windows)]
#[test]
fn a_name_in_other_capitals_is_the_same_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), "3o!").unwrap();
    program(r"run a.rle -g 3 --series .\A.RLE").current_dir(&folder).assert().code(1);
    assert_eq!(std::fs::read_to_string(folder.path().join("a.rle")).unwrap(), "3o!");
}
