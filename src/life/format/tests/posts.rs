//! Texts with several patterns.

use crate::format::{Choice, RuleLibrary};
use crate::pattern::{Among, Pattern};

fn nth(text: &str, number: usize) -> crate::error::Result<Pattern> {
    Pattern::read_from(
        text.as_bytes(),
        Choice { member: None, number: Some(number) },
        &RuleLibrary::default(),
    )
}

/// The population and the comments of each pattern.
fn all_of(text: &str) -> Vec<(u128, String)> {
    let count = text.parse::<Pattern>().unwrap().among.unwrap().count;
    let describe = |number| {
        let pattern = nth(text, number).unwrap();
        assert_eq!((pattern.among, pattern.warnings.len()), (Some(Among { number, count }), 0));
        (pattern.population(), pattern.notes.comments.join("|"))
    };
    (1..=count).map(describe).collect()
}

#[test]
fn each_pattern_of_a_post_has_its_own_prose_however_the_post_was_copied() {
    let expected = [(5, "A glider:"), (4, "And a block.|It is still:|[[ ZOOM 4 ]]"), (3, "Last:|Thanks!")];
    for (open, close) in [("", ""), ("[code]", "[/code]"), ("```\n", "\n```"), ("Code: Select all\n\n", "\n")]
    {
        let post = format!(
            "A glider:\n{open}x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!{close}\nAnd a block.\n\nIt is still:\n\
             {open}x = 2, y = 2\n2o$\n2o!\n#C [[ ZOOM 4 ]]{close}\nLast:\n{open}#N Blinker\nx = 3, y = 1\n3o!{close}\nThanks!\n"
        );
        for copy in [post.replace('\n', "\r\n"), format!("> {}", post.replace('\n', "\n> ")), post] {
            assert_eq!(all_of(&copy), expected.map(|(cells, words)| (cells, words.to_string())), "{copy}");
            assert_eq!(nth(&copy, 3).unwrap().name(), Some("Blinker"));
        }
    }
}

#[test]
fn patterns_of_every_format_are_told_apart() {
    for text in [
        "#C one\nx = 1, y = 2\no$o!\n#C two\nx = 3, y = 1\n3o!",
        "!Name: a\n!one\nO\nO\n\n!Name: b\n!two\nOOO",
        "!one\nO\nO\n\n!Name: b\n!two\nOOO",
        "#Life 1.06\n#D one\n0 0\n0 1\n#Life 1.05\n#D two\n#P 0 0\n***",
        "#Life 1.06\n#D one\n0 0\n0 1\n#C two\nx = 3, y = 1\n3o!",
        "one\n```\n.O\n.O\n```\n```lua\nlocal g = golly()\n```\n```\n!two\nOOO\n...\n```",
    ] {
        let all = all_of(text);
        assert!(
            matches!(&all[..], [(2, one), (3, two)] if one == "one" && two.ends_with("two")),
            "{text}: {all:?}"
        );
    }
    for text in ["2o$2o! bo$2bo$3o!", "xs4_33 xq4_153\nxs4_33"] {
        assert_eq!(all_of(text), [(4, String::new()), (5, String::new())], "{text}");
    }
}

#[test]
fn a_pattern_that_cannot_be_read_does_not_hide_the_others_and_a_wrong_number_is_named() {
    let post = "x = 1, y = 1, rule = Nonsense\no!\nthen\nx = 2, y = 1\n2o!";
    assert!(nth(post, 1).unwrap_err().to_string().contains("Nonsense"));
    assert_eq!(nth(post, 2).unwrap().population(), 2);
    assert!(nth(post, 3).unwrap_err().to_string().contains("holds 2 patterns"));
    assert!(nth(post, 0).unwrap_err().to_string().contains("from 1"));
    assert!(nth("3o!", 2).unwrap_err().to_string().contains("holds 1 pattern"));
    assert_eq!(nth("3o!", 1).unwrap().among, None);
}
