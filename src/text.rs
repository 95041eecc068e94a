//! Small services for text that came from outside: making it harmless, and matching names.

/// Replaces everything that could steer a terminal or start a new line in a file.
pub(crate) fn printable(text: &str) -> String {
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
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_LENGTH: usize = 48;
    match text.char_indices().nth(MAX_LENGTH) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// A name without its case, spaces and punctuation.
pub(crate) fn name_key(name: &str) -> String {
    name.replace('&', "and").chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Up to three of `names` that resemble `wanted`, the closest first.
pub(crate) fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = name_key(&excerpt(wanted));
    let likeness = |name| {
        let key = name_key(name);
        let part = if wanted.len() >= 3 && key.contains(&wanted) { 0.85 } else { 0.0 };
        strsim::jaro_winkler(&wanted, &key).max(part)
    };
    let mut close: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).collect();
    close.retain(|(likeness, _)| *likeness > 0.78);
    close.sort_by(|a, b| b.0.total_cmp(&a.0));
    close.into_iter().take(3).map(|(_, name)| name).collect()
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match noun.strip_suffix("loaf") {
        _ if count == 1 => format!("1 {noun}"),
        Some(start) => format!("{count} {start}loaves"),
        None if noun.ends_with(['s', 'x']) => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "2", "2 or 3", "1, 2 or 3".
pub(crate) fn alternatives(items: impl IntoIterator<Item: ToString>) -> String {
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
    fn only_similar_names_are_suggested() {
        assert_eq!(nearest("glidr", ["Pulsar", "Glider"]), ["Glider"]);
        assert!(nearest("zzz", ["Pulsar", "Glider"]).is_empty());
    }
}
