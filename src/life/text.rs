//! Small services for text that came from outside: making it harmless, and matching names.

use crate::sort::sort_by;

/// Replaces everything that could steer a terminal or start a new line in a file.
pub fn printable(text: &str) -> String {
    let reorders =
        |c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
            c if c.is_control() || reorders(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        })
        .collect()
}

/// The start of `text`, short and harmless enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MAX_LENGTH: usize = 48;
    match text.char_indices().nth(MAX_LENGTH) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// What follows `prefix` in `text`, in any letter case.
pub fn strip_prefix_ignore_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A name without its case, spaces and punctuation.
pub fn name_key(name: &str) -> String {
    name.replace('&', "and").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Up to three of `names` that resemble `wanted`, the closest first.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = name_key(&excerpt(wanted));
    let likeness = |name| {
        let key = name_key(name);
        let part = if wanted.len() >= 3 && key.contains(&wanted) { 0.85 } else { 0.0 };
        strsim::jaro_winkler(&wanted, &key).max(part)
    };
    let mut close: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).collect();
    close.retain(|(likeness, _)| *likeness > 0.78);
    sort_by(&mut close, |a, b| b.0.total_cmp(&a.0));
    close.into_iter().take(3).map(|(_, name)| name).collect()
}

/// Reads a count as people type it: `1000000`, `1,000,000`, `1e6`, `2.5e6`, `10^6` or `2^20`. One that is too large
/// for its type comes out as the largest.
pub fn parse_count(text: &str) -> Option<u64> {
    let power = |base: u64, exponent: u64| base.saturating_pow(exponent.min(64) as u32);
    let text = text.trim().strip_prefix('+').unwrap_or(text.trim());
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(parse_digits(base)?, parse_digits(exponent)?));
    }
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let fraction = fraction.trim_end_matches('0');
        let zeros = parse_digits(exponent.strip_prefix('+').unwrap_or(exponent))?
            .checked_sub(fraction.len() as u64)?;
        return Some(parse_digits(&format!("{whole}{fraction}"))?.saturating_mul(power(10, zeros)));
    }
    // Elsewhere a comma may be a decimal mark, so it must stand before exactly three digits.
    let is_grouped = !text.starts_with(',') && text.split(',').skip(1).all(|group| group.len() == 3);
    if is_grouped { parse_digits(&text.replace(',', "")) } else { None }
}

/// Reads one or more decimal digits. A number that is too large comes out as the largest.
fn parse_digits(text: &str) -> Option<u64> {
    if text.is_empty() {
        return None;
    }
    let mut value: u64 = 0;
    for digit in text.chars() {
        value = value.saturating_mul(10).saturating_add(digit.to_digit(10)?.into());
    }
    Some(value)
}

/// A number with its digits in groups of three, such as "1,000,000".
pub fn with_commas(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// A number with its noun: "1 cell", "2 cells", "3 loaves".
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    match noun.strip_suffix("loaf") {
        _ if count == 1 => format!("1 {noun}"),
        Some(start) => format!("{count} {start}loaves"),
        None if noun.ends_with(['s', 'x']) => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

/// The same text with a capital first letter.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Lists the `items` as a choice: "2", "2 or 3", "1, 2 or 3".
pub fn alternatives(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_sequences_and_line_breaks_are_disarmed() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\r\nc\u{202e}é"), "a\u{fffd}[2J\u{fffd}b  c\u{fffd}é");
    }

    #[test]
    fn names_match_without_case_spaces_and_punctuation() {
        assert_eq!(name_key("R-pentomino"), name_key("r pentomino"));
        assert_eq!(name_key("Day & Night"), name_key("day-and-night"));
    }

    #[test]
    fn counts_are_read_in_every_usual_notation() {
        for text in ["1000000", "+1000000", "1,000,000", "1e6", "1E+6", "0.10e7", "10^6", " 1000^2 "] {
            assert_eq!(parse_count(text), Some(1_000_000), "{text}");
        }
        assert_eq!(
            ["2^20", "1^99", "2^64", "1e99"].map(parse_count),
            [1 << 20, 1, u64::MAX, u64::MAX].map(Some)
        );
        for text in
            ["", "-1", "1,5", ",000", "1.5", "1.25e1", "e6", "1e", "1e-3", "2^", "2^-1", "1e2e3", "ten"]
        {
            assert_eq!(parse_count(text), None, "{text}");
        }
    }

    #[test]
    fn only_similar_names_are_suggested() {
        assert_eq!(nearest("glidr", ["Pulsar", "Glider"]), ["Glider"]);
        assert!(nearest("zzz", ["Pulsar", "Glider"]).is_empty());
    }
}
