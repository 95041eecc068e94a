//! Reads every notation for a rule.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig, general_purpose::NO_PAD};

use super::table::{Neighbourhood, Square, Table};
use super::{NAMED_RULES, Rule, hensel, named};
use crate::error::{Error, Result};
use crate::geometry::Topology;
use crate::text::{excerpt, nearest};

/// No rule is nearly this long; the limit keeps the work on junk small.
const MAX_LENGTH: usize = 400;
const MAP_CONFIG: GeneralPurposeConfig = NO_PAD.with_decode_allow_trailing_bits(true);
pub(super) const MAP_TEXT: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, MAP_CONFIG);

/// All that a rule string can say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub grid: Option<Topology>,
    /// For History and Super rules, whose extra states only mark cells: how many states a file may use.
    pub marked_states: Option<u16>,
    /// How the grid differs from what was written, if it does.
    pub warning: Option<&'static str>,
}

impl RuleSpec {
    pub fn parse(text: &str) -> Result<Self> {
        read_spec(text).map_err(|cause| refusal(text, cause))
    }
}

pub(super) fn refusal(text: &str, cause: String) -> Error {
    Error::Rule { text: excerpt(text.trim()), cause }
}

fn read_spec(text: &str) -> Result<RuleSpec, String> {
    if text.len() > MAX_LENGTH {
        return Err("too long to be a rule".into());
    }
    let text: String = text.split_whitespace().collect();
    // One name has a colon of its own, but no grid starts with a digit.
    let grid = text.rsplit_once(':').filter(|(_, suffix)| {
        !suffix.starts_with(|c: char| c.is_ascii_digit()) || named::notation_of(&text).is_none()
    });
    let (body, suffix) = grid.unwrap_or((&text, ""));
    let marked = [("history", 7), ("super", 26)].into_iter().find_map(|(ending, states)| {
        let rest = body.to_ascii_lowercase().strip_suffix(ending)?.len();
        Some((read_rule(&body[..rest]).ok().filter(|rule| rule.states() == 2)?, Some(states)))
    });
    let (rule, marked_states) = match marked {
        Some(marked) => marked,
        None => (read_rule(body)?, None),
    };
    let (grid, warning) = Topology::parse_with_warning(suffix)?;
    Ok(RuleSpec { rule, grid: Some(grid).filter(|&grid| grid != Topology::OPEN), marked_states, warning })
}

fn read_rule(text: &str) -> Result<Rule, String> {
    if text.is_empty() {
        return Err("it is empty; try B3/S23".into());
    }
    let text = named::notation_of(text).unwrap_or(text);
    let rule = match text.split_at_checked(3) {
        Some((prefix, map)) if prefix.eq_ignore_ascii_case("MAP") && map.len() >= 6 => read_map(map)?,
        _ => read_lists(&text.to_ascii_lowercase()).map_err(|cause| other_family(text).unwrap_or(cause))?,
    };
    if rule.generations.is_some() && rule.has_b0() {
        return Err("a Generations rule cannot have B0".into());
    }
    Ok(rule)
}

/// Names the family of a rule that is not one of ours.
fn other_family(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let after = |letter| {
        lower.strip_prefix(letter).filter(|rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if after('w').is_some_and(|number| number.bytes().all(|b| b.is_ascii_digit())) {
        return Some("one-dimensional rules are not supported".into());
    }
    if lower.contains(',') && (after('r').is_some() || lower.starts_with(|c: char| c.is_ascii_digit())) {
        return Some("Larger than Life rules are not supported".into());
    }
    let is_name =
        lower.starts_with(char::is_alphabetic) && after('b').or(after('s')).or(after('g')).is_none();
    if !(is_name && !lower.contains('/') || lower.ends_with("investigator")) {
        return None;
    }
    let mut hint = nearest(text, NAMED_RULES.iter().map(|named| named.name));
    if hint.is_empty() {
        hint = nearest(text, named::all_names().map(|(name, _)| name));
    }
    let hint = hint.first().map(|name| format!(" (did you mean {name}?)")).unwrap_or_default();
    Some(format!("not a built-in name{hint}, and rule tables are not supported"))
}

fn read_states(digits: &str) -> Result<u16, String> {
    let states = digits.trim_start_matches(['c', 'g']).parse().ok();
    states.filter(|states| (2..=256).contains(states)).ok_or("a Generations rule has 2 to 256 states".into())
}

fn read_map(text: &str) -> Result<Rule, String> {
    // The base64 text may hold slashes of its own, so its length tells where it ends.
    let shapes = [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];
    let malformed = || "MAP takes 86, 22 or 6 base64 characters".to_string();
    let (length, neighbourhood) =
        shapes.into_iter().find(|&(length, _)| text.len() >= length).ok_or_else(malformed)?;
    let (map, rest) = text.split_at_checked(length).ok_or_else(malformed)?;
    let generations = match rest.trim_start_matches('=') {
        "" => None,
        rest => Some(read_states(rest.strip_prefix('/').ok_or_else(malformed)?)?),
    };
    let bytes = MAP_TEXT.decode(map).map_err(|_| malformed())?;
    let table = Table::from_fn(|square| {
        let index = neighbourhood.map_index(square);
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    Ok(Rule { table, neighbourhood, generations, is_map: true })
}

/// Reads the notations that list neighbour counts, in lower case.
fn read_lists(text: &str) -> Result<Rule, String> {
    let (text, neighbourhood) = match text.split_at_checked(text.len() - 1) {
        Some((rest, "v")) => (rest, Neighbourhood::VonNeumann),
        Some((rest, "h")) => (rest, Neighbourhood::Hexagonal),
        _ => (text, Neighbourhood::Moore),
    };
    let (lists, states) = match text.strip_prefix('g') {
        Some(rest) => {
            let (states, lists) =
                rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
            (lists.strip_prefix('/').unwrap_or(lists), Some(states))
        }
        None => match text.rsplit_once('/') {
            Some((lists, states)) if lists.contains('/') => (lists, Some(states)),
            _ => (text, None),
        },
    };
    let (birth, survival) = split_lists(lists)?;
    let lists = [Counts::parse(birth, neighbourhood)?, Counts::parse(survival, neighbourhood)?];
    let table = Table::from_fn(|square| lists[usize::from(square.is_alive())].admits(square, neighbourhood));
    Ok(Rule { table, neighbourhood, generations: states.map(read_states).transpose()?, is_map: false })
}

/// Finds the birth list and the survival list. Without letters, survival comes first.
fn split_lists(text: &str) -> Result<(&str, &str), String> {
    let second_letter = text.char_indices().skip(1).find(|&(_, c)| c == 'b' || c == 's');
    let (first, second) = match (text.split_once(['/', '_']), second_letter) {
        (Some(pair), _) => pair,
        (None, Some((at, _))) => text.split_at(at),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err("it needs a birth list and a survival list, like B3/S23".into()),
    };
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// For each neighbour count that a list names, the Hensel letters that it admits.
struct Counts([Option<String>; 9]);

impl Counts {
    fn parse(mut list: &str, neighbourhood: Neighbourhood) -> Result<Self, String> {
        let mut counts = Self(Default::default());
        while let Some(first) = list.chars().next() {
            let count =
                first.to_digit(10).ok_or_else(|| format!("'{}' is out of place", first.escape_default()))?;
            if count > neighbourhood.size() {
                return Err(format!("{count} is not a neighbour count (0 to {})", neighbourhood.size()));
            }
            let letters;
            (letters, list) =
                list[1..].split_at(list[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(list.len() - 1));
            if neighbourhood != Neighbourhood::Moore && !letters.is_empty() {
                return Err("letters are not supported in hexagonal and von Neumann rules".into());
            }
            let named = letters.strip_prefix('-').filter(|named| !named.is_empty()).unwrap_or(letters);
            let all = hensel::letters(count);
            if let Some(unknown) = named.chars().find(|&letter| !all.contains(letter)) {
                return Err(format!(
                    "'{}' is not a Hensel letter for {count} neighbours",
                    unknown.escape_default()
                ));
            }
            let is_exclusion = named.is_empty() || named != letters;
            let admitted = all.chars().filter(|&letter| named.contains(letter) != is_exclusion);
            counts.0[count as usize].get_or_insert_default().extend(admitted);
        }
        Ok(counts)
    }

    fn admits(&self, square: Square, neighbourhood: Neighbourhood) -> bool {
        let letter = hensel::letter(square).filter(|_| neighbourhood == Neighbourhood::Moore);
        let letters = &self.0[square.count(neighbourhood) as usize];
        letters.as_ref().is_some_and(|letters| letter.is_none_or(|letter| letters.contains(letter)))
    }
}
