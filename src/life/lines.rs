//! Text as numbered lines, whatever ends them.

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// The line's number, counted from 1.
    pub number: usize,
    /// The text without its line end, or the `>` marks of quoted mail.
    pub raw: &'a str,
}

impl<'a> Line<'a> {
    /// The line without the blanks around it.
    pub fn text(&self) -> &'a str {
        self.raw.trim_matches(is_blank)
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::pattern(cause).at_line(self.number)
    }

    /// Blames this line for a failure.
    pub fn check<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at_line(self.number))
    }
}

/// Whether `c` is white space, or one of the invisible characters that copying and old systems leave behind.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{ad}' | '\u{2060}' | '\u{1a}' | '\0')
}

#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    rest: &'a str,
    next_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, first_number: usize) -> Self {
        Self { rest: text, next_number: first_number }
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The lines from here up to where `end`, which is further on in the same text, has got to.
    pub fn until(&self, end: &Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - end.rest.len()], ..*self }
    }

    /// The lines after the one on which `part`, a stretch of the same text, ends.
    pub fn after(&self, part: &Self) -> Self {
        let end = part.rest.as_ptr().addr() + part.rest.len();
        let mut lines = self.clone();
        while lines.rest.as_ptr().addr() <= end && lines.next().is_some() {}
        lines
    }

    /// The lines from `place` on, which lies within `line` of this text.
    pub fn skip_to(&self, line: Line, place: &str) -> Self {
        Self {
            rest: &self.rest[place.as_ptr().addr() - self.rest.as_ptr().addr()..],
            next_number: line.number,
        }
    }

    /// What is left once `start`, the first of these lines, is taken away.
    pub fn after_start(&self, start: &Self) -> Self {
        Self { rest: &self.rest[start.rest.len()..], next_number: self.next_number + start.clone().count() }
    }

    /// Only the lines with something on them.
    pub fn non_empty(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.text().is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let length = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (mut raw, rest) = self.rest.split_at(length);
        // Converting line ends twice gives CR CR LF.
        let ending =
            ["\r\r\n", "\r\n"].into_iter().find(|ending| rest.starts_with(ending)).map_or(1, str::len);
        self.rest = rest.get(ending..).unwrap_or_default();
        raw = raw.trim_start_matches('\u{feff}');
        while let Some(quoted) = raw.strip_prefix('>') {
            raw = quoted.strip_prefix(' ').unwrap_or(quoted);
        }
        let number = self.next_number;
        self.next_number += 1;
        Some(Line { number, raw })
    }
}
