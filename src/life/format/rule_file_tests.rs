//! Rule files: what they mean, where they are found, and how they travel with patterns.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;

use super::*;
use crate::rule::{Around, Rule};
use crate::testing::seeded;

const HEAD: &str = "@RULE Drift\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:rotate4\n";
const BODY: &str = "var a={1,2}\n0,a,0,0,0,a # it spreads\n@COLORS\n2 255 0 0\n@NAMES\n2 red thing\n";
const CELLS: &str = "x = 2, y = 1, rule = Drift\nAB!\n";
const TREE: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n";

fn rule_of(text: &str) -> Result<Rule> {
    text.parse::<Pattern>().map(|pattern| pattern.rule())
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn bound_variables_take_their_values_in_gollys_order() {
    let next = |table: &str, [north, east, south, west]: [u8; 4]| {
        rule_of(&format!("{HEAD}{table}"))
            .unwrap()
            .next_state(Around([0, north, 0, west, 0, east, 0, south, 0]), 0)
    };
    assert_eq!(
        [[1, 0, 0, 0], [0, 0, 2, 0], [3, 0, 0, 0]].map(|ring| next("var a={1,2}\n0,a,0,0,0,a", ring)),
        [1, 2, 0]
    );
    assert_eq!([[1, 1, 0, 0], [1, 2, 0, 0]].map(|ring| next("var a={1,2}\n0,a,a,0,0,3", ring)), [3, 0]);
    assert_eq!(next("var a={1,2}\nvar b=a\n0,a,b,0,0,3", [1, 2, 0, 0]), 3);
    // The variable whose name sorts last changes slowest.
    assert_eq!(next("var a={1,2}\nvar b=a\n0,a,b,a,b,a", [1, 2, 1, 2]), 2);
    assert_eq!(next("var c={1,2}\nvar b=c\n0,c,b,c,b,c", [1, 2, 1, 2]), 1);
    assert_eq!(next("var 3={1}\n0 3 0 0 0 2 surplus", [1, 0, 0, 0]), 2);
    assert_eq!(next("010003\n010002", [0, 1, 0, 0]), 3);
}

#[test]
fn a_table_may_be_as_untidy_as_golly_allows() {
    let from_the_west = Around([0, 0, 0, 2, 0, 0, 0, 0, 0]);
    for table in
        ["var a={1,2]", "var a={1,2)", "var a=[1,2]", "var b={1,2}\nvar a=(b);", "n_states:4\nvar a={2}"]
    {
        let rule = rule_of(&format!("{HEAD}{table}\n0,a,0,0,0,3")).unwrap();
        assert_eq!(rule.next_state(from_the_west, 0), 3, "{table}");
    }
    let rule = rule_of(&format!("{HEAD}0,2,0,0,0,3\nsymmetries:none")).unwrap();
    assert_eq!(rule.next_state(from_the_west, 0), 0, "the last symmetry holds for every line");
}

/// A folder with a rule of 7 states under each of these names.
fn folder_with(names: &[&str]) -> (tempfile::TempDir, RuleLibrary) {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        fs::write(folder.path().join(format!("{name}.rule")), HEAD.replace(":4", ":7")).unwrap();
    }
    let library = RuleLibrary::new(vec![folder.path().into()], Vec::new());
    (folder, library)
}

fn is_users(rule: Rule) -> bool {
    rule.file().is_some_and(|file| file.states == 7)
}

#[test]
fn the_users_files_come_before_built_in_names_and_gollys_after_them() {
    let names =
        ["Coral", "Life", "LifeHistory", "HighLifeSuper", "History", "Bosco", "WireWorld", "Mapmakers"];
    let (folder, library) = folder_with(&[&names[..], &["B2", "B3_S23"]].concat());
    let gollys = RuleLibrary::new(Vec::new(), vec![folder.path().into()]);
    for name in names {
        let text = format!("x = 1, y = 1, rule = {name}:T20,20\no!");
        assert!(is_users(Pattern::parse_with(&text, &library).unwrap().rule()), "{name}");
        assert!(!is_users(Pattern::parse_with(&text, &gollys).unwrap().rule()), "{name}");
    }
    assert!(is_users(library.parse_typed("coral").unwrap().rule));
    for notation in ["B2", "B3/S23", "B3/S23History"] {
        assert!(!is_users(library.parse_typed(notation).unwrap().rule), "{notation}");
    }
    assert_eq!((library.names().len(), gollys.names().len()), (names.len(), 0));
}

#[test]
fn a_typed_path_gives_its_file_whatever_that_is_called() {
    let names = ["Coral", "B2", "W30", "LifeHistory", "my rule"];
    let (folder, _) = folder_with(&names);
    let nowhere = RuleLibrary::default();
    for name in names {
        let path = folder.path().join(format!("{name}.rule")).display().to_string();
        let spec = nowhere.parse_typed(&format!("{path}:T20,20")).unwrap();
        assert!(is_users(spec.rule) && spec.grid.is_some(), "{name}");
        let pattern = Pattern { rule: Some(spec.rule), .."o!".parse().unwrap() };
        for format in [Format::Rle, Format::Macrocell] {
            assert_eq!(rule_of(&pattern.encode(format).unwrap()).unwrap(), spec.rule, "{name}");
        }
        assert!(
            rule_of(&format!("x = 1, y = 1, rule = {path}\no!")).is_err(),
            "a pattern cannot name a path"
        );
    }
    assert!(nowhere.parse_typed("./Coral.rule").unwrap_err().to_string().contains("no such file"));
}

#[test]
fn what_is_saved_or_copied_keeps_its_rule_beside_a_file_of_that_name() {
    let names = [
        "WireWorld",
        "Langtons-Ant",
        "Immigration",
        "QuadLife",
        "JvN29",
        "LifeHistory",
        "LifeSuper",
        "LifeInvestigator",
        "Coral",
    ];
    let (_folder, library) = folder_with(&names);
    for name in names {
        let pattern = Pattern { rule: Some(name.parse().unwrap()), generation: 5, .."o!".parse().unwrap() };
        for text in [pattern.encode(Format::Rle), pattern.encode(Format::Macrocell), pattern.to_snippet()] {
            let text = text.unwrap();
            assert_eq!(Pattern::parse_with(&text, &library).unwrap().rule(), pattern.rule(), "{text}");
            assert_eq!(text.contains(&format!("@RULE {name}")), pattern.rule().file().is_some(), "{text}");
        }
    }
    for (text, name) in [
        (include_str!("../../../tests/fixtures/saved-history.rle"), "LifeHistory"),
        (include_str!("../../../tests/fixtures/saved-wireworld.rle"), "WireWorld"),
        (include_str!("../../../tests/fixtures/saved-wireworld.mc"), "WireWorld"),
    ] {
        assert_eq!(Pattern::parse_with(text, &library).unwrap().rule(), name.parse().unwrap());
    }
}

#[test]
fn a_zips_readme_is_neither_opened_nor_blamed() {
    let read =
        |members: &[(&str, &[u8])]| Pattern::read(&zipped(members)[..]).map_err(|error| error.to_string());
    let readme: (&str, &[u8]) = ("README.txt", b"Ships\n-----\n* * *\n-----");
    assert_eq!(read(&[readme, ("ships/a.rle", b"7o!")]).unwrap().population(), 7);
    assert_eq!(
        read(&[readme, ("about.txt", b"Have fun."), ("make.lua", b"local g = golly()")]).unwrap_err(),
        "the zip archive holds no pattern; it has README.txt, about.txt, make.lua"
    );
    let error = read(&[("about", b"Have fun."), ("ship", CELLS.as_bytes())]).unwrap_err();
    assert!(error.starts_with("ship: line 1: rule Drift"), "{error}");
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (table, cause) in [
        ("0,1,0,0,0,4", "line 6: '4' is neither"),
        ("\n0,1,0", "line 7: a transition needs 6"),
        ("0,{1,2},0,0,0,1", "line 6: '{1'"),
        ("var a={1,2}\n0,1,0,0,0,a", "line 7: the result must"),
        ("var a={}", "line 6: a variable is declared"),
        ("n_states:3", "line 6: 'n_states:' comes a second time"),
        (&"000000\n".repeat(70_000), "too large"),
    ] {
        let message = rule_of(&format!("{HEAD}{table}")).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for (text, cause) in [
        (HEAD.replace("rotate4", "rotate8"), "line 5: symmetries is one of none, rotate4,"),
        (HEAD.replace(":4", ":257"), "line 3: a rule has 2 to 256"),
        (format!("{CELLS}{HEAD}9"), "line 8: a transition"),
        (format!("@RULE T\n@TREE\n{}", TREE.replace("5 6 7", "5 6 5")), "line 14: 5 is not an earlier node"),
        (format!("@RULE T\n@TREE\n{}", TREE.replace("=9", "=99999999")), "too large"),
        (format!("@RULE T\n@TREE\n{}", TREE.replace("5 6 7", "")), "8 of its 9 nodes"),
    ] {
        let message = rule_of(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_saved_pattern_takes_its_rule_file_along() {
    let folder = tempfile::tempdir().unwrap();
    let folders = [folder.path().to_path_buf()];
    let missing = Pattern::read_with_rules(CELLS.as_bytes(), &folders).unwrap_err().to_string();
    assert!(missing.contains(&format!("no Drift.rule in {}", folder.path().display())), "{missing}");
    fs::write(folder.path().join("Drift.rule"), format!("{HEAD}{BODY}").replace('\n', "\r\n")).unwrap();
    let pattern = Pattern::read_with_rules(CELLS.as_bytes(), &folders).unwrap();
    assert_eq!(
        (pattern.rule().state_name(2), pattern.rule().state_colour(2)),
        ("red thing".into(), Some([255, 0, 0]))
    );
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(pattern.encode(format).unwrap().parse::<Pattern>().unwrap(), pattern);
    }
    let post = format!("The rule:\n[code]{HEAD}{BODY}[/code]\nand a ship:\n[code]{CELLS}[/code]");
    assert_eq!(
        post.parse::<Pattern>().unwrap(),
        Pattern { unread: crate::pattern::Unread::Prose, ..pattern.clone() }
    );
    assert!(Format::Life106.losses(&pattern).unwrap().contains("the rule (Drift)"));
    assert_eq!(pattern.encode(Format::Life106).unwrap().parse::<Pattern>().unwrap().population(), 1);
}

#[test]
fn old_files_are_read_and_colours_may_come_from_other_files() {
    let folders = [tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap()];
    let paths = folders.each_ref().map(|folder| folder.path().to_path_buf());
    fs::write(paths[1].join("Fall-a.tree"), TREE).unwrap();
    fs::write(paths[1].join("Fall-shared.rule"), "@RULE Fall-shared\n@COLORS\n1 1 2 3").unwrap();
    fs::write(paths[1].join("Drift.table"), HEAD.replace("@RULE Drift\n@TABLE\n", "")).unwrap();
    fs::write(paths[0].join("Drift.rule"), "@RULE Drift\n@COLORS\n0 0 0 200 100 0").unwrap();
    let [fall, drift] = ["Fall-a", "Drift"].map(|name| Rule::find(name, &paths).unwrap());
    assert_eq!(
        (fall.next_state(Around([0, 1, 0, 0, 0, 0, 0, 0, 0]), 0), fall.state_colour(1)),
        (1, Some([1, 2, 3]))
    );
    assert_eq!((drift.states(), drift.state_colour(2)), (4, Some([100, 50, 0])));
}

#[test]
fn a_zip_gives_its_first_pattern_with_its_own_rule() {
    let rule = format!("{HEAD}{BODY}");
    let members: [(&str, &[u8]); 5] = [
        ("__MACOSX/._a.rle", b"\0\0"),
        ("more/b.rle", b"3o!"),
        ("README", b"Have fun with these."),
        ("ship", CELLS.as_bytes()),
        ("Drift.rule", rule.as_bytes()),
    ];
    let read = |members: &[_], member| {
        Pattern::read_from(
            &zipped(members)[..],
            super::Choice { member, number: None },
            &RuleLibrary::default(),
        )
    };
    let first = read(&members, None).unwrap();
    assert!(first.rule().states() == 4 && first.warnings[0].contains("holds 2 patterns"));
    let second = super::Choice { member: None, number: Some(2) };
    let second = Pattern::read_from(&zipped(&members)[..], second, &RuleLibrary::default()).unwrap();
    assert_eq!((second.population(), second.warnings.len()), (3, 0));
    assert_eq!(read(&members, Some("more/b.rle")).unwrap().population(), 3);
    assert!(read(&members[4..], None).unwrap_err().to_string().contains("holds no pattern"));
    let bomb = vec![b' '; 65 << 20];
    assert!(read(&[("a.rle", &bomb)], None).unwrap_err().to_string().contains("too large"));
}

#[test]
fn marks_survive_saving_and_two_state_formats_take_the_live_cells() {
    let pattern: Pattern = "x = 0, y = 0, rule = LifeSuper\nABCDEFpA!".parse().unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        assert_eq!(pattern.encode(format).unwrap().parse::<Pattern>().unwrap(), pattern);
    }
    assert!(pattern.encode(Format::Plaintext).unwrap().contains("O.O.O.O"));
    assert!(Format::Plaintext.losses(&pattern).unwrap().contains("the marks"));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_rule_file_or_zip_is_refused_or_runs(
        kind in 0..4_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"0123459a,{}=: \n#@\xff"[..])), 1..4),
    ) {
        let table = format!("{CELLS}{HEAD}{BODY}");
        let mut bytes = match kind {
            0 => table.into_bytes(),
            1 => table.replace("rotate4", "permute").into_bytes(),
            2 => format!("@RULE T\n@TREE\n{TREE}").into_bytes(),
            _ => zipped(&[("a.rle", table.as_bytes())]),
        };
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(pattern) = Pattern::read(&bytes[..]) {
            let states = pattern.rule().states();
            let around = Around(std::array::from_fn(|index| (index as u16 % states) as u8));
            prop_assert!(u16::from(pattern.rule().next_state(around, 0)) < states);
            prop_assert!(pattern.encode(Format::Rle).is_ok());
        }
    }
}
