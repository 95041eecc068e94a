//! Looking for words on a screen.

/// Like `contains`, but a number matches only as a whole: "Pop 5" is not in "Pop 50".
pub fn has_text(screen: &str, text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    screen.match_indices(text).any(|(at, _)| {
        let starts_within = text.starts_with(is_digit) && screen[..at].ends_with(is_digit);
        let ends_within = text.ends_with(is_digit) && screen[at + text.len()..].starts_with(is_digit);
        !starts_within && !ends_within
    })
}
