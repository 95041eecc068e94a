//! What stands around a picture: size lines, comments, a rule and a second pattern.

use super::*;

#[test]
fn a_size_above_a_picture_is_never_read_as_cells() {
    let drawn = |dead: &str, alive: &str, gap: &str| {
        let row = |y: usize| {
            let is_alive = |x: usize| GLIDER.split('/').nth(y).is_some_and(|row| row.get(x..=x) == Some("O"));
            (0..11).map(|x| if is_alive(x) { alive } else { dead }).collect::<Vec<_>>().join(gap) + "\n"
        };
        (0..10).map(row).collect::<String>()
    };
    let pictures =
        [(".", "O", ""), (".", "0", ""), ("-", "#", ""), ("0", "1", ""), ("0", "1", " "), ("0", "1", ",")];
    let sizes = [
        "10",
        "11",
        "12",
        "100",
        "120",
        "11 10",
        "10,11",
        "11x10",
        "11 x 10",
        "11\n10",
        "11 10\n0 0",
        "10\n",
        "11 10\n1",
        "11\n10\n1",
        "1\n11 10",
        "0\n11\n10",
    ];
    for (dead, alive, gap) in pictures {
        for size in sizes {
            for title in ["", "Glider\n", "P1\n# by hand\n", "Generation 1:\n"] {
                let text = format!("{title}{size}\n{}", drawn(dead, alive, gap));
                let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
                assert_eq!(pattern.flat(), Cells::from_picture(GLIDER), "{text}");
            }
        }
    }
}

#[test]
fn a_first_row_of_ones_and_zeros_is_never_read_as_a_size() {
    let tall = format!("10{}", "/01".repeat(10));
    for rows in [
        "11/11",
        "10/01",
        "1/1/1",
        "110/011/010",
        "11/101/01",
        "11/101/010",
        "10/101/011",
        "10/101/010",
        "110/1011/0110",
        "111/000",
        "1/01/001",
        "111/1../.1.",
        &tall,
    ] {
        let pattern: Pattern = rows.replace('/', "\n").parse().unwrap();
        assert_eq!(pattern.flat(), Cells::from_picture(&rows.replace('1', "O")), "{rows}");
    }
    assert_eq!("1 1\n1 0 1\n0 1".parse::<Pattern>().unwrap().population(), 5);
}

#[test]
fn a_picture_runs_under_the_rule_that_its_comment_names() {
    let pattern: Pattern = "!Rule: B36/S23\nOOO".parse().unwrap();
    assert_eq!((pattern.rule_text().as_str(), pattern.warnings().count()), ("B36/S23", 0));
    let changed = pattern.under(Default::default()).unwrap().encode(Format::Plaintext).unwrap();
    assert!(changed.parse::<Pattern>().unwrap().rule().is_life());
    assert!("!Rule: see below\nOOO".parse::<Pattern>().unwrap().rule().is_life());
}

#[test]
fn a_size_that_could_be_a_row_is_passed_over_with_a_warning() {
    let zeros = "0100000000\n0010000000\n1110000000\n";
    for (above, picture, guesses) in [
        ("10", zeros, 1),
        ("Glider\n10", zeros, 1),
        ("Glider\n11", zeros, 1),
        ("10\nGlider", zeros, 1),
        ("10 10\n1", zeros, 1),
        ("1\n10 10", zeros, 1),
        ("10\n10\n1", zeros, 3),
        ("10", "010\n001\n111", 1),
        ("10 10", zeros, 0),
        ("12", zeros, 0),
        ("Glider\n10", ".0........\n..0.......\n000.......\n", 0),
    ] {
        let text = format!("{above}\n{picture}");
        let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(pattern.flat(), Cells::from_picture(GLIDER), "{text}");
        assert_eq!(pattern.warnings().filter(|text| text.contains("for a size")).count(), guesses, "{text}");
    }
    let counted_by_its_size: Pattern = "3 3\n1\n011\n110".parse().unwrap();
    assert_eq!(counted_by_its_size.flat(), Cells::from_picture("O/.OO/OO"));
}

#[test]
fn only_the_first_of_two_patterns_is_read() {
    let titled = [
        "#Life 1.06\n0 0\n1 0\n2 0\n",
        "#Life 1.05\n#P 0 0\n***\n",
        "#MCell 4\n#L 3A\n",
        "[M2]\n***$\n4 0 0 0 1\n",
    ];
    let mut texts = vec![
        "!Name: a\nOOO\n\n!Name: b\nOO\nOO\n".to_string(),
        "!Name: a\nOOO\n!About b\n!Name: b\n11\n11\n".to_string(),
        "OOO\n\n#N b\nOO\nOO\n".to_string(),
        "!Rule: B3/S23\nOOO\n!Rule: B36/S23\nOO\nOO\n".to_string(),
        "#Life 1.06\n0 0\n1 0\n2 0\nx = 2, y = 2\n2o$2o!".to_string(),
    ];
    for first in titled.into_iter().chain(["x = 3, y = 1\n3o!\n"]) {
        texts.extend(titled.map(|second| format!("{first}{}", second.replace("0 0\n", "5 5\n"))));
    }
    for text in texts {
        let pattern: Pattern = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(pattern.flat().shape(), Cells::from_picture("OOO"), "{text}");
        assert_eq!(pattern.unread, Unread::Patterns, "{text}");
        assert_eq!(pattern.warnings, [crate::pattern::Among { number: 1, count: 2 }.warning()], "{text}");
        assert_eq!(pattern.comments().filter(|comment| !comment.starts_with("Rule")).count(), 0, "{text}");
    }
}

#[test]
fn comments_between_rows_do_not_part_a_pattern() {
    for text in [
        "!Name: a\n.O\n!the middle\n..O\n!Author: b\nOOO\n",
        ".O\n!Name: a\n..O\nOOO\n",
        "!Name: a\n.O\n..O\nOOO\n\n!Name: also known as b\n",
        "#Life 1.05\n#P 0 0\n.*\n#D Name: a\n#Life is short\n..*\n***\n",
        "#Life 1.06\n1 0\n2 1\n#D x = 3, y = 3\n0 2\n1 2\n2 2\n",
    ] {
        let pattern: Pattern = text.parse().unwrap();
        assert_eq!(pattern.flat(), Cells::from_picture(GLIDER), "{text}");
        assert_eq!(pattern.unread, Unread::Nothing, "{text}");
    }
}

#[test]
fn a_rule_comment_is_a_rule_or_a_sentence_or_is_passed_over_with_a_warning() {
    let rule_of =
        |comment: &str| format!("!Rule: {comment}\nOOO").parse().map(|read: Pattern| read.rule_text());
    for comment in [
        "B36/S23 (HighLife)",
        "HighLife (B36/S23)",
        "My own (23/36)",
        "HighLife (by Nathan Thompson)",
        "HighLife, B36/S23",
        "B36/S23, known as HighLife",
        "B36/S23.",
    ] {
        assert_eq!(rule_of(comment).unwrap(), "B36/S23", "{comment}");
    }
    for sentence in ["", "see below", "2/3 of the cells die", "it works in B36/S23 too"] {
        assert_eq!(rule_of(sentence).unwrap(), "B3/S23", "{sentence}");
    }
    for rule in ["Nope", "B4/S345L", "B9/S23"] {
        for comment in [rule.to_string(), format!("{rule} (mine)")] {
            let pattern: Pattern = format!("!Rule: {comment}\nOOO").parse().unwrap();
            assert_eq!(pattern.rule_text(), "B3/S23");
            let [warning] = pattern.warnings.as_slice() else { panic!("{:?}", pattern.warnings) };
            assert!(warning.contains("passed over") && warning.contains(rule), "{warning}");
        }
    }
}

#[test]
fn plaintext_with_a_rule_comment_reopens_under_the_rule_that_it_was_saved_with() {
    for comment in ["B36/S23", "HighLife", "Life (B3/S23)", "Nope", "B4/S345L", "B3/S23:T2,2"] {
        for rule in ["B3/S23", "B36/S23", "B2/S:T9,8"] {
            let text = format!("#C Rule: {comment}\nx = 3, y = 1, rule = {rule}\n3o!");
            let pattern: Pattern = text.parse().unwrap();
            assert_eq!(Format::Plaintext.losses(&pattern), None, "{text}");
            let saved = pattern.encode(Format::Plaintext).unwrap();
            let reopened: Pattern = saved.parse().unwrap();
            assert_eq!(reopened.rule_text(), rule, "{saved}");
            assert_eq!(
                reopened.encode(Format::Plaintext).unwrap().matches("Rule:").count(),
                saved.matches("Rule:").count()
            );
        }
    }
    for text in ["!Rule: /2/3\nOOO", "!Rule: B3/S23:P9,9\nOOO", "x = 3, y = 1, rule = B36/S23\n3o!"] {
        let losses = Format::Plaintext.losses(&text.parse().unwrap());
        assert!(losses.unwrap().contains("the rule"), "{text}");
    }
}

#[test]
fn plaintext_with_a_rule_comment_names_the_rule_file_that_it_was_saved_with() {
    let rule = "@RULE Flip\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n";
    let pattern: Pattern =
        format!("#C Rule: B36/S23\nx = 3, y = 1, rule = Flip\n3o!\n{rule}").parse().unwrap();
    assert!(pattern.encode(Format::Plaintext).unwrap().starts_with("!Rule: Flip\n"));
}
