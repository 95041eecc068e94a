//! Words written in cells.

mod accent;
mod glyph;

use glyph::{Glyph, glyphs_of};

use crate::error::{Error, Result};
use crate::geometry::{Point, Rect, Size};
use crate::pattern::{Cells, Pattern};
use crate::text::excerpt;

/// The rows of a capital and of the tail of a `g`. A line is higher where its accents need more.
const LETTER_HEIGHT: i64 = 9;
const LINE_GAP: i64 = 1;
const MAX_CHARS: usize = 10_000;

/// Writes `words` in cells, with each line centred. Each dot of the font becomes a square of `scale` cells.
///
/// # Errors
/// If the font lacks a character, or there are more than 10,000 of them.
pub fn write(words: &str, scale: i64) -> Result<Cells> {
    if words.chars().count() > MAX_CHARS {
        return Err(Error::pattern(format!("a text may have up to {MAX_CHARS} characters")));
    }
    let mut dots = Vec::new();
    let mut line_top = 0;
    for line in words.lines() {
        let glyphs = glyphs_of(line.trim())?;
        let plain_rows = Rect::of_size(Size::new(1, LETTER_HEIGHT));
        let rows = glyphs.iter().filter_map(Glyph::bounds).fold(plain_rows, Rect::union);
        let mut x = -glyphs.iter().map(|glyph| glyph.width + 1).sum::<i64>() / 2;
        for glyph in glyphs {
            dots.extend(glyph.dots.into_iter().map(|dot| dot + Point::new(x, line_top - rows.y)));
            x += glyph.width + 1;
        }
        line_top += rows.height + LINE_GAP;
    }
    let square = |dot: Point| Rect::new(Point::new(dot.x * scale, dot.y * scale), Size::new(scale, scale));
    Ok(dots.into_iter().flat_map(|dot| square(dot).points()).collect::<Cells>().shape())
}

/// The pattern `text:WORDS`. A typed `\n` begins a new line.
///
/// # Errors
/// As for [`write()`], and if there are no words.
pub fn pattern_of(words: &str) -> Result<Pattern> {
    let words = words.replace("\\n", "\n");
    let mut pattern = Pattern { cells: write(&words, 1)?.into(), ..Pattern::default() };
    if pattern.cells.is_empty() {
        return Err(Error::pattern("give some words after text:, such as text:Hello"));
    }
    pattern.notes.name = Some(excerpt(words.trim()));
    Ok(pattern)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use unicode_normalization::UnicodeNormalization;

    use super::glyph::FONT;
    use super::*;

    fn latin_letters() -> impl Iterator<Item = char> {
        ('À'..='ſ').chain("ȘșȚțǾǿơưệễ".chars()).filter(|character| character.is_alphabetic())
    }

    #[test]
    fn every_printable_ascii_character_has_a_glyph_of_its_own() {
        let glyphs: HashSet<_> = glyphs_of(&('!'..='~').collect::<String>()).unwrap().into_iter().collect();
        assert_eq!(glyphs.len(), 94);
        for line in FONT.lines() {
            let widths: HashSet<_> = line.split_once(' ').unwrap().1.split('/').map(str::len).collect();
            assert_eq!(widths.len(), 1, "{line}");
        }
    }

    #[test]
    fn lines_are_centred_and_scaled() {
        assert_eq!(pattern_of("--\\n-").unwrap().flat(), Cells::from_picture("OOO.OOO//////////..OOO"));
        assert_eq!(write("-", 2).unwrap(), Cells::from_picture("OOOOOO/OOOOOO"));
    }

    #[test]
    fn every_latin_letter_has_a_shape_of_its_own_however_it_is_encoded() {
        let mut seen = HashSet::new();
        // The capital eth and the capital D with a stroke look alike in every font.
        for letter in ('A'..='z').chain(latin_letters()).filter(|&letter| letter != 'Ð') {
            let composed = letter.to_string();
            let glyphs = glyphs_of(&composed).unwrap();
            assert_eq!(glyphs, glyphs_of(&composed.nfd().collect::<String>()).unwrap(), "{letter}");
            assert!(glyphs[0].dots.iter().all(|dot| (0..glyphs[0].width).contains(&dot.x)), "{letter}");
            assert!(seen.insert(glyphs), "{letter}");
        }
    }

    #[test]
    fn an_accent_stands_clear_of_its_letter_and_replaces_the_dot_of_an_i() {
        assert_eq!(write("é", 1).unwrap(), Cells::from_picture("..O/.O//.OO/O..O/OOOO/O/.OOO"));
        assert_eq!(write("ï", 1).unwrap(), Cells::from_picture("O.O//.O/.O/.O/.O/.O"));
    }

    #[test]
    fn lines_keep_a_row_apart_whatever_their_accents() {
        let height = |words: &str| write(words, 1).unwrap().bounds().unwrap().height;
        for letter in latin_letters() {
            let own = height(&letter.to_string());
            assert!(height(&format!("g\n{letter}")) > height("g") + own, "{letter}");
            assert!(height(&format!("{letter}\nÅ")) > own + height("Å"), "{letter}");
        }
    }

    #[test]
    fn what_cannot_be_written_is_named() {
        assert!(pattern_of("aж").unwrap_err().to_string().contains("no 'ж'"));
        assert!(pattern_of("\u{301}").is_err() && pattern_of("a \u{301}").is_err());
        assert!(pattern_of(&format!("a{}", "\u{301}".repeat(100))).is_err());
        assert!(pattern_of(" ").unwrap_err().to_string().contains("give some words"));
    }
}
