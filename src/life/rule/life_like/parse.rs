//! Reads every notation for a Life-like rule.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig, general_purpose::NO_PAD};

use super::table::{Neighbourhood, Square, Table};
use super::{LifeLike, Notation, hensel};

const MAP_CONFIG: GeneralPurposeConfig = NO_PAD.with_decode_allow_trailing_bits(true);
pub(in crate::rule) const MAP_TEXT: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, MAP_CONFIG);

impl LifeLike {
    /// Reads any of the notations from a `text` without white space.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Err("it is empty; try B3/S23".into());
        }
        // Nearly every built-in pattern names this rule, and they are all read before one is looked up.
        if text == "B3/S23" {
            return Ok(Self::default());
        }
        let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let rule = if let Some(digits) = text.strip_prefix(['W', 'w'])
            && is_number(digits)
        {
            read_wolfram(digits)?
        } else if let Some((prefix, map)) = text.split_at_checked(3)
            && prefix.eq_ignore_ascii_case("MAP")
            && map.len() >= 6
        {
            read_map(map)?
        } else {
            read_lists(&text.to_ascii_lowercase())?
        };
        if rule.generations.is_some() && rule.has_b0() {
            return Err("a Generations rule cannot have B0".into());
        }
        Ok(rule)
    }
}

/// Reads Wolfram's number. No cell dies, and the three cells above an empty one choose a bit of the number.
fn read_wolfram(digits: &str) -> Result<LifeLike, String> {
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("a Wolfram rule has an even number up to 254, like W30")?;
    let table = Table::from_fn(|square| square.is_alive() || number >> (square.0 >> 6) & 1 == 1);
    Ok(LifeLike { table, notation: Notation::Wolfram(number), ..LifeLike::default() })
}

fn read_states(digits: &str) -> Result<u16, String> {
    let states = digits.trim_start_matches(['c', 'g']).parse().ok();
    states.filter(|states| (2..=256).contains(states)).ok_or("a Generations rule has 2 to 256 states".into())
}

fn read_map(text: &str) -> Result<LifeLike, String> {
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
    Ok(LifeLike { table, neighbourhood, generations, notation: Notation::Map })
}

/// Reads the notations that list neighbour counts, in lower case.
fn read_lists(text: &str) -> Result<LifeLike, String> {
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
    let generations = match states {
        Some(digits) => Some(read_states(digits)?),
        None => None,
    };
    Ok(LifeLike { table, neighbourhood, generations, notation: Notation::Lists })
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
            let after_count = &list[1..];
            let end = after_count.find(|c: char| c.is_ascii_digit()).unwrap_or(after_count.len());
            let letters = &after_count[..end];
            list = &after_count[end..];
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
        let Some(letters) = &self.0[square.count(neighbourhood) as usize] else { return false };
        if neighbourhood != Neighbourhood::Moore {
            return true;
        }
        hensel::letter(square).is_none_or(|letter| letters.contains(letter))
    }
}
