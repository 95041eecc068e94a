use base64::Engine;
use proptest::prelude::*;

use super::parse::MAP_TEXT;
use super::*;
use crate::testing::seeded;

fn counts(most: u32) -> impl Strategy<Value = String> {
    proptest::sample::subsequence((0..=most).collect::<Vec<_>>(), 0..=most as usize)
        .prop_map(|counts| counts.iter().map(u32::to_string).collect())
}

fn hensel_list() -> impl Strategy<Value = String> {
    let entry = |(count, chosen): (u32, u16)| {
        let letters =
            hensel::letters(count).chars().enumerate().filter(|(place, _)| chosen >> place & 1 == 1);
        format!("{count}{}", letters.map(|(_, letter)| letter).collect::<String>())
    };
    prop::collection::vec((0..=8u32, any::<u16>()).prop_map(entry), 0..6).prop_map(|entries| entries.concat())
}

/// Rules of every family, B0 included.
pub(crate) fn any_rule() -> impl Strategy<Value = Rule> {
    let lists = prop_oneof![
        Just(("3".to_string(), "23".to_string(), "")),
        (counts(8), counts(8), Just("")),
        (counts(6), counts(6), Just("H")),
        (counts(4), counts(4), Just("V")),
        (hensel_list(), hensel_list(), Just("")),
    ];
    let map = prop_oneof![Just(4), Just(16), Just(64)]
        .prop_flat_map(|length| prop::collection::vec(any::<u8>(), length));
    let states = || prop_oneof![4 => Just(String::new()), 2 => (2..7).prop_map(|n| format!("/{n}")), 1 => (7..=256).prop_map(|n| format!("/{n}"))];
    prop_oneof![
        5 => (lists, states()).prop_map(|((birth, survival, suffix), states)| format!("B{birth}/S{survival}{states}{suffix}")),
        1 => (map, states()).prop_map(|(bytes, states)| format!("MAP{}{states}", MAP_TEXT.encode(bytes))),
    ]
    .prop_filter_map("Generations rules have no B0", |text| text.parse().ok())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_rule_prints_and_parses_back(rule in any_rule()) {
        prop_assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }
}

#[test]
fn every_spelling_prints_in_canonical_form() {
    for (spellings, canonical) in [
        ("b3/s23 23/3 S23/B3 b3s23 s23b3 B3/23 23/B3 3/S23 B33/S32 B3_S23 Life life Conway", "B3/S23"),
        ("B2/S B2 /2 seeds", "B2/S"),
        ("b2s34h B2/S34H", "B2/S34H"),
        ("B2/S013V", "B2/S013V"),
        ("b2n3s23-q B2n3aceijknqry/S23-q", "B2n3/S23-q"),
        ("B2cea/S2ceak", "B2ace/S2-in"),
        ("B4ceaikn/S4ceaiknjq", "B4aceikn/S4-rtwyz"),
        ("345/2/4 B2/S345/4 B2/S345/C4 g4b2s345 star-wars", "345/2/4"),
        ("B2-a/S12/3", "12/2-a/3"),
        ("345/2/4H", "345/2/4H"),
        ("MAPARYXfhZofugWaH7oaIDogA== MAPARYXfhZofugWaH7oaIDogA", "MAPARYXfhZofugWaH7oaIDogA"),
        ("MAPARYXfhZofugWaH7oaIDogA/3", "MAPARYXfhZofugWaH7oaIDogA/3"),
        ("day-and-night daynight", "B3678/S34678"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), canonical, "{spelling}");
        }
    }
}

#[test]
fn life_as_a_map_acts_like_life() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert!(map.parse::<Rule>().unwrap().is_life());
}

#[test]
fn a_refusal_names_the_cause_or_the_family() {
    for (text, cause) in [
        ("B39/S23", "9 is not a neighbour count"),
        ("B5/S2V", "5 is not a neighbour count"),
        ("23", "birth list and a survival list"),
        ("B2z/S", "not a Hensel letter"),
        ("B2o/S2m34H", "hexagonal"),
        ("23/03/4", "cannot have B0"),
        ("23/3/257", "2 to 256"),
        ("W30", "one-dimensional"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("B3/S23Investigator", "rule tables"),
        ("hilife", "did you mean HighLife"),
        ("MAPtooshort", "base64"),
        ("", "empty"),
        ("é", "rule tables"),
    ] {
        let message = RuleSpec::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn history_and_super_follow_any_two_state_rule() {
    let spec = RuleSpec::parse("B36/S23History:T20,10").unwrap();
    assert_eq!((spec.rule.label(), spec.marked_states), ("HighLife".into(), Some(7)));
    assert_eq!(RuleSpec::parse("LifeSuper").unwrap().marked_states, Some(26));
}

#[test]
fn named_rules_are_canonical_and_distinct() {
    for named in &NAMED_RULES {
        let rule: Rule = named.name.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), rule.named()), (named.notation, Some(named)));
    }
}

#[test]
fn symmetries_follow_the_neighbourhood() {
    assert_eq!(Rule::default().symmetries().len(), 8);
    assert_eq!("B2/S34H".parse::<Rule>().unwrap().symmetries().len(), 4);
}

#[test]
fn every_other_name_gives_its_own_rule() {
    for (name, notation) in named::all_names() {
        assert_eq!(name.parse::<Rule>().unwrap(), notation.parse().unwrap(), "{name}");
    }
    for (name, notation) in [
        ("leap-life", "B2n3/S23-q"),
        ("conway++", "B3/S234c"),
        ("conways life", "B3/S23"),
        ("day night", "B3678/S34678"),
    ] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), notation);
    }
}
