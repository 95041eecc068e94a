//! The words and strings that stand between `[[` and `]]` in a pattern's comments.

use std::ops::Range;

const START: &str = "[[";
const END: &str = "]]";

#[derive(Clone)]
pub(super) struct Token<'a> {
    /// The index of its comment.
    pub line: usize,
    /// Its bytes in that comment.
    pub range: Range<usize>,
    pub text: &'a str,
}

impl Token<'_> {
    /// A decimal or a fraction.
    pub fn number(&self) -> Option<f64> {
        let (above, below) = self.text.split_once('/').unwrap_or((self.text, "1"));
        let number = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        number.is_finite().then_some(number)
    }

    /// What it says, if it is in quotes.
    pub fn string(&self) -> Option<String> {
        let mut text = String::new();
        let inside = self.text.strip_prefix('"')?;
        let mut characters = inside.strip_suffix('"').unwrap_or(inside).chars().peekable();
        while let Some(character) = characters.next() {
            let escaped = match character {
                '\\' => characters.next_if(|next| matches!(next, '\\' | '"' | 'n')),
                '#' => characters.next_if_eq(&'#'),
                _ => None,
            };
            text.push(if escaped == Some('n') { ' ' } else { escaped.unwrap_or(character) });
        }
        Some(text)
    }
}

/// The opposite of [`Token::string`]. A single `#` would start one of LifeViewer's variables.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('#', "##"))
}

/// A script may run over several comments, but a string ends with its comment. Each `[[` is a token too, so that an
/// unfinished command takes no word from the next script.
pub(super) fn tokens_of(comments: &[String]) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut is_in_script = false;
    for (line, comment) in comments.iter().enumerate() {
        if !is_in_script && !comment.contains(START) {
            continue;
        }
        let mut rest = comment.trim_start();
        while !rest.is_empty() {
            let length = if is_in_script && rest.starts_with('"') {
                length_of_string(rest)
            } else {
                rest.find(char::is_whitespace).unwrap_or(rest.len())
            };
            let start = comment.len() - rest.len();
            let text = &rest[..length];
            if text == START || text == END {
                is_in_script = text == START;
            }
            if is_in_script {
                tokens.push(Token { line, range: start..start + length, text });
            }
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

fn length_of_string(text: &str) -> usize {
    let mut is_escaped = true;
    for (index, character) in text.char_indices() {
        let after = &text[index + character.len_utf8()..];
        let ends_a_word =
            after.is_empty() || after.starts_with(char::is_whitespace) || after.starts_with(END);
        if character == '"' && !is_escaped && ends_a_word {
            return index + 1;
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    text.len()
}
