//! The dots of each character. A line of `assets/font.txt` is a character and its rows, from the top of a capital.
//! An accented letter that has no line there is put together from its parts.

use unicode_normalization::UnicodeNormalization;

use super::accent::{Accent, Place};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::points_of_picture;
use crate::text::printable;

pub(super) const FONT: &str = include_str!("../../../assets/font.txt");
const SPACE_WIDTH: i64 = 2;
/// The last row of a letter that has no tail.
const BASELINE: i64 = 6;
/// So that no text can pile marks up without end.
const MAX_ACCENTS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    pub width: i64,
    /// Row 0 is the top of a capital, so accents may lie in rows below 0.
    pub dots: Vec<Point>,
}

/// A glyph for each character of `line`, together with the combining marks that follow it.
pub(super) fn glyphs_of(line: &str) -> Result<Vec<Glyph>> {
    let is_mark = |character: &char| Accent::of(*character, 0).is_some();
    let mut glyphs = Vec::new();
    let mut characters = line.nfc().peekable();
    while let Some(first) = characters.next() {
        let mut letter = first.to_string();
        while let Some(mark) = characters.next_if(is_mark) {
            letter.push(mark);
        }
        let Some(glyph) = Glyph::of(&letter) else {
            return Err(Error::pattern(format!(
                "the font has no '{}'; it has Latin letters with their accents, digits, punctuation and ♥",
                printable(&first.to_string())
            )));
        };
        glyphs.push(glyph);
    }
    Ok(glyphs)
}

impl Glyph {
    fn of(letter: &str) -> Option<Self> {
        if let Some(glyph) = letter.parse().ok().and_then(Self::drawn) {
            return Some(glyph);
        }
        let parts: Vec<char> = letter.nfd().collect();
        let (&base, marks) = parts.split_first().filter(|(_, marks)| marks.len() <= MAX_ACCENTS)?;
        let is_above = |&mark: &char| Accent::of(mark, 0).is_some_and(|accent| accent.place == Place::Above);
        let base = match base {
            'i' if marks.iter().any(is_above) => 'ı',
            'j' if marks.iter().any(is_above) => 'ȷ',
            other => other,
        };

        let mut glyph = Self::drawn(base)?;
        for &mark in marks {
            glyph.add(Accent::of(mark, glyph.width)?)?;
        }
        // A mark may be wider than its letter.
        let columns = glyph.bounds()?.union(Rect::from_ranges(0..glyph.width, 0..1));
        let dots = glyph.dots.iter().map(|&dot| dot - Point::new(columns.x, 0)).collect();
        Some(Self { width: columns.width, dots })
    }

    /// A character that has a line in the font.
    fn drawn(character: char) -> Option<Self> {
        // Editors and phones put in typographic quotes and dashes.
        let plain = match character {
            _ if character.is_whitespace() => return Some(Self { width: SPACE_WIDTH, dots: Vec::new() }),
            '‘' | '’' | '´' => '\'',
            '“' | '”' => '"',
            '–' | '—' => '-',
            other => other,
        };
        let rows = FONT.lines().find_map(|line| line.strip_prefix(plain)?.strip_prefix(' '))?;
        Some(Self::from_rows(rows))
    }

    fn from_rows(rows: &str) -> Self {
        let width = rows.split('/').next().unwrap_or_default().len() as i64;
        Self { width, dots: points_of_picture(rows).collect() }
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.dots.iter().map(|&dot| Rect::at(dot)).reduce(Rect::union)
    }

    /// `None` if there is no letter to put it on.
    fn add(&mut self, accent: Accent) -> Option<()> {
        let letter = self.bounds()?;
        let has_tail = letter.bottom() > BASELINE + 1;
        let accent = if accent.place == Place::Hanging && has_tail { Accent::TURNED_CEDILLA } else { accent };
        let mark = Self::from_rows(accent.rows);
        // Where it cannot be centred, it stands further right.
        let middle = (self.width - mark.width + 1).div_euclid(2);
        let corner = match accent.place {
            Place::Above => Point::new(middle, letter.y - 1 - mark.bounds()?.height),
            Place::Below => Point::new(middle, letter.bottom() + 1),
            Place::Hanging => Point::new(middle, letter.bottom()),
            Place::HangingRight => Point::new(self.width - mark.width, letter.bottom()),
            Place::TopRight => Point::new(self.width - 1, letter.y - 1),
        };
        self.dots.extend(mark.dots.iter().map(|&dot| dot + corner));
        Some(())
    }
}
