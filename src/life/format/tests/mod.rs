mod pictures;
mod posts;

use proptest::prelude::*;

use super::*;
use crate::geometry::Point;
use crate::pattern::{Cells, Notes, Unread};
use crate::rule::tests::any_rule;
use crate::testing::seeded;
use crate::topology::Topology;

const GLIDER: &str = ".O./..O/OOO";

fn written(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn any_pattern() -> impl Strategy<Value = Pattern> {
    let line = || "[A-Za-z$!#`\\[\\]=é漢]([ -~]{0,20}[a-z])?";
    let notes = (prop::option::of(line()), prop::option::of(line()), prop::collection::vec(line(), 0..3));
    let grid = proptest::sample::select(vec!["", "T400,401", "K401*,400", "P0,400"]);
    let runs = prop::collection::vec((-150..60i64, -20..20i64, 1..90i64, any::<u8>()), 0..12);
    (any_rule(), grid, runs, notes, 0..3u64).prop_map(
        |(rule, grid, runs, (name, author, comments), generation)| {
            let state = |choice: u8| (u16::from(choice) % (rule.states() - 1) + 1) as u8;
            let cells = runs.into_iter().flat_map(|(x, y, length, choice)| {
                (x..x + length).map(move |x| (Point::new(x, y), state(choice)))
            });
            let cells: Cells = cells.collect::<std::collections::HashMap<_, _>>().into_iter().collect();
            let grid = Topology::parse(grid).ok().filter(|&grid| grid != Topology::OPEN);
            Pattern {
                grid,
                generation,
                notes: Notes { name, author, comments },
                ..Pattern::from_cells(cells, rule)
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_writer_round_trips_all_that_it_does_not_report_as_lost(pattern in any_pattern()) {
        let live: Cells = pattern.flat().limited_to(2);
        for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106, Format::Plaintext] {
            let read: Pattern = pattern.encode(format).unwrap().parse().unwrap();
            prop_assert_eq!(&read.notes, &pattern.notes);
            match format {
                Format::Rle | Format::Macrocell => prop_assert_eq!(&read, &pattern),
                Format::Plaintext => prop_assert_eq!(read.flat().shape(), live.shape()),
                _ => prop_assert_eq!((&read.flat(), read.grid), (&live, pattern.grid)),
            }
            let is_whole = read.flat().shape() == pattern.flat().shape() && read.rule().acts_like(&pattern.rule());
            prop_assert!(is_whole || format.losses(&pattern).is_some());
        }
    }

    #[test]
    fn rle_data_keeps_to_70_columns(pattern in any_pattern()) {
        prop_assert!(written(&pattern, Format::Rle).lines().skip_while(|line| !line.starts_with("x = ")).skip(1).all(|line| line.len() <= 70));
    }

    #[test]
    fn an_apgcode_decodes_to_the_cells_that_it_encodes(pattern in any_pattern()) {
        let cells: Cells = pattern.flat().points().collect();
        let read: Pattern = format!("xs{}_{}", cells.population(), apgcode::encode(&cells)).parse().unwrap();
        prop_assert_eq!(read.flat(), cells.shape());
    }
}

#[test]
fn a_glider_is_found_however_it_was_copied_or_typed() {
    for text in [
        "x=3,y=3\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23, name = a b\rbo$2bo$3o!\r",
        "x\u{a0}=\u{a0}3, y = 3, Rule = Life,\n\u{200b}b o $ 2b o $ 3o !",
        "Code: Select all x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "Put it at x = 5, y = 2 and see.\n\nx = 3, y = 3\nbo$2bo$3o!",
        "# Title\nSome `words`.\n```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\nMore words",
        "Try `bo$2bo$3o!` today",
        "Look: [CODE]bo$2bo$3o![/CODE] nice",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!\n\nThanks!",
        "Hello Bob!\nbo$2bo$3o!\nBye",
        "#Life is short\nx = 3, y = 3\nbo$\n#C a ! here\n2bo$3o!",
        ".O.\n..O\nOOO",
        ".O./..O/OOO",
        ".O.\n    ..O\n    OOO\n",
        "  !Name: x = 9, y = 9\n  .O\n  ..O\n  OOO",
        ". O .\n. . O\nO O O",
        "0,1,0\n0,0,1\n1,1,1",
        "010\n001\n111",
        "0, 1, 0\n0, 0, 1\n1, 1, 1",
        "0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "0.0e+00 1.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "\"0\";\"1,0\";\"0\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"",
        "My glider,,\n,,\n,1,\n,,1\n1,1,1\n,,",
        "FALSE\tTRUE\nFALSE\tFALSE\tTRUE\nTRUE\tTRUE\tTRUE",
        " 1\n  1\n111",
        ".0.\n..0\n000",
        " #\n  #\n###",
        "#C a glider\n#\n.*\n..*\n***",
        "Here is a glider:\n\n.O.\n..O\nOOO\n\nWhat do you think?",
        "```\n.O.\n..O\nOOO\n```",
        "#P -1 -1\n.*\n..*\n***",
        "From the archive:\n#LIFE 1.06\n  0 -1\n1,0\n-1\t1\n0 1\n1 1\n1 1\nThat is all",
        "0 -1\n1 0\n-1 1\n0 1\n1 1",
        "XQ4_456",
        "! a ship\n.O\n2.O\n3O",
        "1k1h@!\n.O\n..O\n3O",
        "3 3\n0 1 0\n0 0 1\n1 1 1",
        "#N glider\n#A\n1 0\n2 1\n#R 0 2\n0 0\n#B spare\n#I :other\n9 9\n#E\n#P 1 2\n**",
        "#I agree\nx = 3, y = 3\nbo$2bo$3o!",
        "I import it from here, local = good\nx = 3, y = 3\nbo$2bo$3o!",
        "[code]\nimport golly\nx = 1, y = 1\no!\n[/code]\n[code]\nx = 3, y = 3\nbo$2bo$3o!\n[/code]",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "import numpy as np\nglider = np.array([\n  [0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1],\n])",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "{\"name\": \"glider\", \"cells\": [[false, true], [false, false, true], [true, true, true]]}",
        "/* A\n ship */\nint glider[3][3] = {\n  {0, 1, 0}, // top\n  {0, 0, 1},\n  {1, 1, 1}\n};",
        "Here:\n```json\n[[0,1,0],\n[0,0,1],\n[1,1,1]]\n```",
        "https://example.org/object/xq4_456/b3s23",
    ] {
        let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(
            (pattern.flat().shape(), pattern.rule().is_life()),
            (Cells::from_picture(GLIDER), true),
            "{text:?}"
        );
    }
}

#[test]
fn a_pattern_with_all_the_comments_that_it_may_have_can_be_kept() {
    let mut pattern: Pattern = format!("{}o!", "#C word\n".repeat(100_000)).parse().unwrap();
    pattern.notes.comments.insert(0, "torus-life resume 1 opened 5f3a9c0e12b4d678 shelved".into());
    let (_, text) = pattern.encode_whole().unwrap();
    assert_eq!(text.parse::<Pattern>().unwrap().notes, pattern.notes);
}

#[test]
fn rle_that_is_too_long_to_hold_is_read_as_it_comes() {
    let text = "#CXRLE Pos=-2,-1 Gen=7\n#N Wire\nx = 14, y = 2, rule = WireWorld:T30,9\nBA12C$3.A!";
    let pattern: Pattern = text.parse().unwrap();
    let saved = written(&pattern, Format::Rle);
    let read = |text: &str| {
        rle::read_long(std::io::BufReader::with_capacity(3, text.as_bytes()), &RuleLibrary::default())
    };
    assert_eq!(read(&saved).unwrap(), pattern);
    let (_, unplaced) = text.split_once('\n').unwrap();
    assert_eq!(read(unplaced).unwrap(), unplaced.parse().unwrap());
    for (damaged, cause) in [
        (text.replace('!', ""), "cut short"),
        (text.replace("3.A", "D"), "state 4"),
        (text.replace("T30", "T9"), "does not fit"),
        (text.replace("x = 14", "words"), "256 MiB"),
    ] {
        let error = read(&damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_tree_wider_than_a_row_of_blocks_is_written_in_reading_order() {
    let pattern: Pattern = "x = 0, y = 0\n300000o$b299998o99$o!".parse().unwrap();
    let tree =
        Pattern { cells: crate::pattern::CellSet::Tree(pattern.cells.tree().unwrap()), ..pattern.clone() };
    assert_eq!(written(&tree, Format::Rle), written(&pattern, Format::Rle));
}

#[test]
fn utf16_needs_a_byte_order_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "\u{feff}#N Planeur é\nbo$2bo$3o!".encode_utf16().flat_map(to_bytes).collect();
        let pattern = Pattern::read(&bytes[..]).unwrap();
        assert_eq!(pattern.flat(), Cells::from_picture(GLIDER));
        assert_eq!(pattern.name(), Some("Planeur é"));

        let error = Pattern::read(&bytes[2..]).unwrap_err().to_string();
        assert!(error.contains("UTF-16 without a byte-order mark"), "{error}");
    }
}

#[test]
fn a_legacy_byte_in_a_comment_costs_no_cell() {
    let files = [("#C ", "\nbo$2bo$3o!"), ("!", "\n.O\n..O\nOOO"), ("#Life 1.05\n#D ", "\n.*\n..*\n***")];
    for (before, after) in files {
        for byte in 0x80..=0xff {
            let bytes = [before.as_bytes(), &[byte], after.as_bytes()].concat();
            assert_eq!(Pattern::read(&bytes[..]).unwrap().flat(), Cells::from_picture(GLIDER), "{byte}");
        }
    }
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    let doubling: String = (4..63).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    for (text, message) in [
        ("x = 3, y = 3\nbo$\n2bz$3o!", "line 3: 'z' does not belong"),
        ("x = 3, y = 3\nbo$0b!", "line 2: a run cannot have the length 0"),
        ("x = 3, y = 3\nbo$2bo$3", "cut short"),
        ("x = 3, y = 3\n", "cut short"),
        ("x = 3, y = 3\nbo$2bo", "line 2: the data ends after 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$\n", "cut short"),
        ("x = 3, y = 3, rule = /2/3:T9,9\n.A$2.B", "cut short"),
        ("[M2]\n*$\n4 1 0 0 1\n.*$", "cut short"),
        ("[[0,1,0],\n[0,0,1],", "cut short"),
        ("[[1,0],\n[2,1]]", "line 2: '2' is not a 1 or a 0"),
        ("[[0 1 ... 0 0]\n [0 0 ... 1 0]]", "print it whole"),
        ("import golly\nsteps = [[0, 1], [1, 0]]", "script"),
        ("x = 1, y = 1\n#C [[ 1 ]]\nz!", "'z' does not belong"),
        ("010\n001\n222", "line 3: '2' is neither"),
        (".O.\n..O\nOOO\n100", "line 4: '1' is neither"),
        (&format!("o!\n{}", "word\n".repeat(100_001)), "comments may have"),
        ("x = 1, y = 1\n500000000o$500000000o!", "too large"),
        ("x = 3, y = 3\n.A$B!", "line 2: state 'B' in a two-state rule; the header names no rule"),
        ("x = 3, y = 3, rule = /2/3\nAC!", "state 'C' in a 3-state rule"),
        ("#CXRLE Pos=4,0\nx = 3, y = 1, rule = B3/S23:T8,8\n3o!", "lies partly outside"),
        ("x = 1, y = 1\n99999999999o!", "too large"),
        ("x = 1, y = 1\n99999999999999999999999999bo!", "too large"),
        ("```\nx = 1, y = 1, rule = W31\no!\n```", "line 2: rule W31"),
        (".O.\n..Q\nOOO", "line 2: 'Q' is neither"),
        (".O.\nand then\nOOO", "line 2: 'and then' is not part"),
        ("Dear diary,\n***\nnothing today", "not part of a pattern"),
        ("!Name: nothing", "only comments"),
        (&"\n".repeat((1 << 24) + 1), "2^24 lines"),
        ("#Life 1.06\n0 0\n1 x\n2 2", "line 3: '1 x' is not a pair"),
        ("#Life 1.05\n#P 0\n*", "line 2: #P takes"),
        ("[M2]\n*$\n4 1 2 0 0", "line 3: 2 is not an earlier node"),
        (&format!("[M2]\n*$\n{doubling}"), "too large"),
        ("#MCell 4\n#GAME Margolus\n#L A", "family 'Margolus'"),
        ("xs5_33", "holds 4 cells"),
        (
            "-- a part\nlocal g = golly()\nlocal p = pattern([[\nbo$2bo$3o!\n]])",
            "line 2: this is a Lua or Python script",
        ),
        ("from glife import *\nx = 3, y = 3\nbo$2bo$3o!", "line 1: this is a Lua or Python script"),
        ("rle = \"\"\"\nbo$2bo$3o!\n\"\"\"", "line 1: this is a Lua or Python script"),
        ("#Life 1.05\n#P 0 0\n*\n#I :part 1 2", "line 4: this Xlife file includes"),
        ("#B part\n#P 0 0\n*\n#E", "only named blocks"),
        ("#P 0 0\n*\n#B part\n*", "line 3: the block that #B opens has no #E"),
        ("1k@!\n3O\n2x", "line 3: a row is made of"),
        ("1k@!\n99999999999999999999O", "too large"),
        ("#MCell 4\n#GAME Vote\n#RULE 4x\n#L A", "line 3: a Vote rule is"),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "only xs, xp and xq"),
    ] {
        let error = text.parse::<Pattern>().map(|pattern| pattern.cells).expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
}

#[test]
fn doubtful_files_open_with_a_warning() {
    for (text, warning) in [
        ("x = 1, y = 1\no", "no closing"),
        ("x = 3, y = 3\nbo$2bo$3o$", "no closing"),
        ("[[1,1],[1,1]]\n[[1,1,1]]", "a second pattern"),
        ("x = 1, y = 1, rule = B3/S23:K10+1,8\no!", "the shift was dropped"),
        ("x = 1, y = 1\no!\nand\n#N Other\nx = 2, y = 1\n2o!", "holds 2 patterns"),
        ("bo$2bo$3o! 2o$2o!", "holds 2 patterns"),
        ("[code]o$o![/code]\nor\n[code]\n.O\nOO\n[/code]", "holds 2 patterns"),
        ("```\n.O\nOO\n```\n```\nx = 2, y = 1\n2o!\n```", "holds 2 patterns"),
        ("xs4_33\nxp2_7", "holds 2 patterns"),
    ] {
        assert!(text.parse::<Pattern>().unwrap().warnings().any(|given| given.contains(warning)), "{text:?}");
    }
}

#[test]
fn words_after_the_data_are_comments_and_no_second_pattern() {
    let comments = |text: &str| {
        let pattern: Pattern = text.parse().unwrap();
        (pattern.comments().collect::<Vec<_>>().join("|"), pattern.warnings().count())
    };
    assert_eq!(
        comments("#C before\nx = 1, y = 1\no! one\n\n#C two\nworth $5!"),
        ("before|one|two|worth $5!".into(), 0)
    );
    assert_eq!(comments("```\nx = 1, y = 1\no!\n```\nThanks\n***"), (String::new(), 0));
    assert_eq!(comments("o$o!\nAnd now:\n#C theirs\nx = 1, y = 1\no!"), (String::new(), 1));
}

#[test]
fn cells_at_the_last_coordinates_are_read_back_and_the_next_are_refused() {
    const LAST: i64 = 1 << 60;
    for (picture, size) in [("O", 1), ("O.O/.../OOO", 3)] {
        let ends = [-LAST, LAST - 70, LAST - 9, LAST + 1 - size];
        let place = |(x, y)| Cells::from_picture(picture).moved(Point::new(x, y));
        let pieces: Vec<_> = ends.iter().flat_map(|&x| ends.map(|y| place((x, y)))).collect();
        let all = pieces.iter().fold(Cells::default(), |all, piece| all.union(piece));
        for cells in pieces.into_iter().chain([all]) {
            let pattern = Pattern { cells: cells.clone().into(), ..Pattern::default() };
            for format in [Format::Rle, Format::Life106, Format::Macrocell] {
                let text = written(&pattern, format);
                let read = text.parse::<Pattern>().unwrap_or_else(|error| panic!("{text}: {error}"));
                assert!(read.cells == pattern.cells, "{text}");
            }
        }
    }
    for data in ["2o!", "bo!", "$o!", "99o!"] {
        let error = format!("#CXRLE Pos={LAST},{LAST}\nx = 0, y = 0\n{data}").parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains("2^60"), "{data}: {error}");
    }
}

#[test]
fn what_would_not_read_back_is_refused_with_a_format_that_would() {
    let far_apart: Pattern = "x = 0, y = 0\no17000000$o!".parse().unwrap();
    let error = far_apart.encode(Format::Plaintext).unwrap_err().to_string();
    assert!(
        error.contains("as plaintext it could not be read back") && error.ends_with("RLE (.rle) can hold it"),
        "{error}"
    );
    assert_eq!(far_apart.encode(Format::Rle).unwrap().parse::<Pattern>().unwrap().flat(), far_apart.flat());
}

#[test]
fn a_macrocell_of_more_cells_than_could_be_listed_stays_a_tree() {
    let doubling: String = (4..=50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let pattern: Pattern = format!("[M2]\n**$**$\n{doubling}").parse().unwrap();
    assert_eq!(pattern.population(), 1 << 96);
    assert_eq!(pattern.cells().next(), Some((Point::new(-1 << 49, 1 - (1 << 49)), 1)));
    assert!(pattern.encode(Format::Macrocell).unwrap().ends_with(&format!("**$**$\n{doubling}")));
    let error = pattern.encode(Format::Rle).unwrap_err().to_string();
    assert!(error.contains("too many to list") && error.ends_with("macrocell (.mc) can hold it"), "{error}");
}

#[test]
fn a_line_break_in_a_name_cannot_corrupt_a_file() {
    let mut pattern = Pattern::from_cells(Cells::from_picture(GLIDER), Default::default());
    pattern.notes.name = Some("a\n9o!\r\x1b[2J".into());
    for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Life106, Format::Plaintext] {
        let text = written(&pattern, format);
        assert!(!text.contains(['\x1b', '\r']));
        assert_eq!(text.parse::<Pattern>().unwrap().flat(), pattern.flat());
    }
}
