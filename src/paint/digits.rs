//! Commas in large numbers.

/// A shorter number is read at a glance.
const MIN_GROUPED_DIGITS: usize = 5;

/// `text` with commas in each long whole number. Digits that are part of a word, such as a rule, stay as they are.
pub(crate) fn with_grouped_digits(text: impl ToString) -> String {
    let mut grouped = String::new();
    for piece in text.to_string().split_inclusive(' ') {
        let word = piece.trim_end_matches([' ', ',', ':', ';', '.']);
        if word.len() < MIN_GROUPED_DIGITS || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            grouped.push_str(piece);
            continue;
        }
        for (index, digit) in word.char_indices() {
            if index > 0 && (word.len() - index).is_multiple_of(3) {
                grouped.push(',');
            }
            grouped.push(digit);
        }
        grouped.push_str(&piece[word.len()..]);
    }
    grouped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_numbers_that_stand_alone_are_grouped() {
        assert_eq!(with_grouped_digits(1_000_000), "1,000,000");
        assert_eq!(
            with_grouped_digits("At 5206 or 52513: B3/S012345, xs8_69ic, 12345/3, 100000x100000, 123456."),
            "At 5206 or 52,513: B3/S012345, xs8_69ic, 12345/3, 100000x100000, 123,456."
        );
    }
}
