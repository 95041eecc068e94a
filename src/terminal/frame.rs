//! Encodes the difference between two frames in few bytes.
//!
//! Bytes limit a terminal long before the CPU does, and a colour costs several times what a cursor move does.
//! So changed characters are sent colour by colour, rather than in reading order as ratatui's back end would.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

const ATTRIBUTES: [(Modifier, u8); 3] =
    [(Modifier::BOLD, 1), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

/// A colour as one number that sorts: 0 is the default, then come the palette and RGB.
fn number_of(color: Color) -> u64 {
    match color {
        Color::Indexed(index) => 1 << 8 | u64::from(index),
        Color::Rgb(red, green, blue) => u32::from_be_bytes([1, red, green, blue]).into(),
        _ => 0,
    }
}

fn style_of(cell: &Cell) -> u64 {
    u64::from(cell.modifier.bits()) << 50 | number_of(cell.bg) << 25 | number_of(cell.fg)
}

/// Empty if nothing has changed. Without a frame `before`, every character is sent.
pub(super) fn encode(before: Option<&Buffer>, now: &Buffer) -> Vec<u8> {
    let (mut changes, mut hidden, mut spoilt) = (Vec::new(), 0, 0);
    for (index, cell) in now.content.iter().enumerate() {
        let old = before.map(|before| &before.content[index]);
        if hidden == 0 && (spoilt > 0 || old != Some(cell)) {
            changes.push((style_of(cell), index));
        }
        // A wide character hides the next place, and overwriting one blanks both.
        hidden = if hidden > 0 { hidden - 1 } else { width_of(cell) - 1 };
        spoilt =
            old.map_or(0, |old| width_of(old) - 1).max(spoilt.max(1) - 1) * usize::from(old != Some(cell));
    }
    if changes.is_empty() {
        return Vec::new();
    }
    changes.sort_unstable();
    let mut pen = Pen { bytes: b"\x1b[?2026h\x1b[0m".to_vec(), place: None, last: &Cell::EMPTY };
    for (_, index) in changes {
        pen.write(&now.content[index], index, now.area.width.into());
    }
    pen.bytes.extend(b"\x1b[0m\x1b[?2026l");
    pen.bytes
}

fn width_of(cell: &Cell) -> usize {
    if is_narrow(cell) { 1 } else { cell.symbol().width().max(1) }
}

/// ASCII, and the lines, blocks and braille of our own drawing.
fn is_narrow(cell: &Cell) -> bool {
    matches!(cell.symbol().as_bytes(), [_] | [0xe2, 0x94..=0x96 | 0xa0..=0xa3, _])
}

struct Pen<'a> {
    bytes: Vec<u8>,
    /// Where the cursor is, if that is certain.
    place: Option<usize>,
    last: &'a Cell,
}

impl<'a> Pen<'a> {
    fn write(&mut self, cell: &'a Cell, index: usize, columns: usize) {
        match self.place {
            Some(place) if place == index => {}
            Some(place) if place < index && place / columns == index / columns => {
                self.command(&[index - place], b'C')
            }
            _ => self.command(&[index / columns + 1, index % columns + 1], b'H'),
        }
        let mut last = std::mem::replace(&mut self.last, cell);
        if cell.modifier != last.modifier {
            self.command(&[0], b'm');
            ATTRIBUTES
                .iter()
                .filter(|(modifier, _)| cell.modifier.contains(*modifier))
                .for_each(|&(_, code)| self.command(&[code.into()], b'm'));
            last = &Cell::EMPTY;
        }
        for (base, color, _) in [(30, cell.fg, last.fg), (40, cell.bg, last.bg)]
            .into_iter()
            .filter(|(_, color, last)| color != last)
        {
            match color {
                Color::Rgb(red, green, blue) => {
                    self.command(&[base + 8, 2, red.into(), green.into(), blue.into()], b'm')
                }
                Color::Indexed(index @ ..8) => self.command(&[base + usize::from(index)], b'm'),
                Color::Indexed(index @ ..16) => self.command(&[base + 52 + usize::from(index)], b'm'),
                Color::Indexed(index) => self.command(&[base + 8, 5, index.into()], b'm'),
                _ => self.command(&[base + 9], b'm'),
            }
        }
        self.bytes.extend(cell.symbol().as_bytes());
        // Terminals disagree on the width of other characters, and on where the cursor is after the last column.
        self.place = Some(index + 1).filter(|next| is_narrow(cell) && next % columns != 0);
    }

    /// A lone 1 is the default, and is left out.
    fn command(&mut self, numbers: &[usize], letter: u8) {
        self.bytes.extend(b"\x1b[");
        for &number in numbers.iter().filter(|_| (numbers, letter) != (&[1], b'C')) {
            let digits = [1000, 100, 10, 1].into_iter().filter(|&place| number >= place || place == 1);
            self.bytes.extend(digits.map(|place| b'0' + (number / place % 10) as u8));
            self.bytes.push(b';');
        }
        self.bytes.pop_if(|last| *last == b';');
        self.bytes.push(letter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::Session;
    use crate::paint::Zoom;

    #[test]
    fn a_terminal_ends_up_showing_each_frame() {
        let (mut terminal, mut before) = (vt100::Parser::new(2, 8, 0), None);
        for lines in [["漢字ab", "x"], ["a漢字b", "██ é"], ["abc", "漢"], ["abc", " 漢"]] {
            let mut now = Buffer::empty(ratatui::layout::Rect::new(0, 0, 8, 2));
            (0..)
                .zip(lines)
                .for_each(|(y, line)| now.set_string(0, y, line, Color::Indexed(line.len() as u8)));
            terminal.process(&encode(before.as_ref(), &now));
            assert_eq!(
                terminal.screen().rows(0, 8).map(|row| row.trim_end().to_string()).collect::<Vec<_>>(),
                lines
            );
            assert_eq!(
                terminal.screen().cell(0, 0).unwrap().fgcolor(),
                vt100::Color::Idx(lines[0].len() as u8)
            );
            assert!(encode(Some(&now), &now).is_empty());
            before = Some(now);
        }
    }

    #[test]
    fn a_fresh_soup_at_200x50_takes_under_60_kb_a_frame_at_every_zoom() {
        for zoom in [Zoom::TILES, Zoom::DRAWING, Zoom::HALF_BLOCKS, Zoom::BRAILLE, Zoom::BRAILLE.further(1)] {
            let mut session = Session::sized("empty", 200, 50);
            session.app.view.port.zoom = zoom;
            let mut before = session.keys("s").buffer.clone();
            for generation in 0..60 {
                let bytes = encode(Some(&before), &session.keys("n").buffer).len();
                assert!(bytes <= 60_000, "{bytes} bytes at {zoom:?}, generation {generation}");
                before = session.buffer.clone();
            }
        }
    }
}
