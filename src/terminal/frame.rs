//! Encodes the difference between two frames in few bytes.
//!
//! Bytes limit a terminal long before the CPU does, and a colour costs several times what a cursor move does.
//! So changed characters are sent colour by colour, rather than in reading order as ratatui's back end would.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::paint::widgets::shows_image;

/// The first of the codes that set the foreground colour.
const FOREGROUND: u16 = 30;
/// The first of the codes that set the background colour.
const BACKGROUND: u16 = 40;
const ATTRIBUTES: [(Modifier, u16); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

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

/// A font's blocks may not quite fill their characters, while a background always does. In xterm the upper half block
/// leaves a hairline above it, so it becomes the lower one with the colours swapped.
pub(super) fn avoid_seams(buffer: &mut Buffer) {
    let has_two_colours = |cell: &Cell| cell.fg != Color::Reset && cell.bg != Color::Reset;
    for cell in buffer.content.iter_mut().filter(|cell| cell.symbol() == "▀" && has_two_colours(cell)) {
        std::mem::swap(&mut cell.fg, &mut cell.bg);
        cell.set_char('▄');
    }
}

/// A block may overhang its character by a pixel, which stays as a line unless its neighbours are drawn again too.
/// Under a coloured background that is hardly seen.
fn overhung<'a>(before: &'a Buffer, x: u16, y: u16) -> impl Iterator<Item = u16> + 'a {
    let was_block =
        before[(x, y)].bg == Color::Reset && matches!(before[(x, y)].symbol(), "█" | "▀" | "▄" | "▒");
    [x.wrapping_sub(1), x + 1]
        .into_iter()
        .filter(move |&x| was_block && x < before.area.width && before[(x, y)].symbol() == " ")
}

/// Empty if nothing has changed. Without a frame `before`, every character is sent.
pub(super) fn encode(before: Option<&Buffer>, now: &Buffer) -> Vec<u8> {
    let unknown;
    let baseline = match before {
        Some(before) => before,
        None => {
            // No frame has hidden text, so every character differs from this.
            let mut cell = Cell::EMPTY;
            cell.modifier = Modifier::HIDDEN;
            unknown = Buffer::filled(now.area, cell);
            &unknown
        }
    };
    let mut changes: Vec<_> = baseline.diff_iter(now).map(|(x, y, cell)| (style_of(cell), y, x)).collect();
    if changes.is_empty() {
        return Vec::new();
    }

    if let Some(before) = before
        && before.content.last().is_some_and(|corner| corner.bg == Color::Reset)
    {
        let beside = changes.iter().flat_map(|&(_, y, x)| overhung(before, x, y).map(move |x| (x, y)));
        let unchanged: Vec<_> =
            beside.filter(|&at| now[at] == before[at]).map(|(x, y)| (style_of(&now[(x, y)]), y, x)).collect();
        changes.extend(unchanged);
        changes.sort_unstable();
        changes.dedup();
    }

    // The changes come in reading order, which a stable sort keeps within each style.
    changes.sort_by_key(|&(style, ..)| style);
    let mut encoder = Encoder { bytes: b"\x1b[0m".to_vec(), cursor: None, last: &Cell::EMPTY };
    for (_, y, x) in changes {
        encoder.write(&now[(x, y)], x, y, now.area.width);
    }
    encoder.bytes.extend(b"\x1b[0m");
    encoder.bytes
}

/// Whether every terminal gives this character one column: ASCII, and the glyphs of our own drawing.
fn is_narrow(cell: &Cell) -> bool {
    match cell.symbol().as_bytes() {
        [_] => true,
        // Lines, blocks and braille.
        [0xe2, 0x94..=0x96 | 0xa0..=0xa3, _] => true,
        // Octants and sextants.
        [0xf0, 0x9c, 0xb4..=0xb7, _] | [0xf0, 0x9f, 0xac, _] => true,
        _ => shows_image(cell),
    }
}

struct Encoder<'a> {
    bytes: Vec<u8>,
    /// Where the cursor is, if that is certain.
    cursor: Option<(u16, u16)>,
    last: &'a Cell,
}

impl<'a> Encoder<'a> {
    fn write(&mut self, cell: &'a Cell, x: u16, y: u16, columns: u16) {
        match self.cursor {
            Some(cursor) if cursor == (x, y) => {}
            // One column is the default for this move, and is left out.
            Some(cursor) if cursor == (x.wrapping_sub(1), y) => self.command(&[], b'C'),
            Some((column, row)) if column < x && row == y => self.command(&[x - column], b'C'),
            _ => self.command(&[y + 1, x + 1], b'H'),
        }
        let mut last = std::mem::replace(&mut self.last, cell);
        if cell.modifier != last.modifier {
            self.command(&[0], b'm');
            for (modifier, code) in ATTRIBUTES {
                if cell.modifier.contains(modifier) {
                    self.command(&[code], b'm');
                }
            }
            last = &Cell::EMPTY;
        }
        if cell.fg != last.fg {
            self.set_color(FOREGROUND, cell.fg);
        }
        if cell.bg != last.bg {
            self.set_color(BACKGROUND, cell.bg);
        }
        self.bytes.extend(if shows_image(cell) { " " } else { cell.symbol() }.as_bytes());
        // Terminals disagree on the width of other characters, and on where the cursor is after the last column.
        self.cursor = (is_narrow(cell) && x + 1 < columns).then_some((x + 1, y));
    }

    /// `base` is [`FOREGROUND`] or [`BACKGROUND`].
    fn set_color(&mut self, base: u16, color: Color) {
        match color {
            Color::Rgb(red, green, blue) => {
                self.command(&[base + 8, 2, red.into(), green.into(), blue.into()], b'm')
            }
            Color::Indexed(index @ ..8) => self.command(&[base + u16::from(index)], b'm'),
            Color::Indexed(index @ ..16) => self.command(&[base + 52 + u16::from(index)], b'm'),
            Color::Indexed(index) => self.command(&[base + 8, 5, index.into()], b'm'),
            _ => self.command(&[base + 9], b'm'),
        }
    }

    fn command(&mut self, numbers: &[u16], letter: u8) {
        self.bytes.extend(b"\x1b[");
        for &number in numbers {
            self.bytes.extend(itoa::Buffer::new().format(number).as_bytes());
            self.bytes.push(b';');
        }
        self.bytes.pop_if(|last| *last == b';');
        self.bytes.push(letter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::TestApp;
    use crate::paint::Zoom;

    #[test]
    fn a_terminal_ends_up_showing_each_frame() {
        let mut terminal = vt100::Parser::new(2, 8, 0);
        let mut before = None;
        for lines in [["漢字ab", "x"], ["a漢字b", "██ é"], ["abc", "漢"], ["abc", " 漢"]] {
            let mut now = Buffer::empty(ratatui::layout::Rect::new(0, 0, 8, 2));
            for (y, line) in (0..).zip(lines) {
                now.set_string(0, y, line, Color::Indexed(line.len() as u8));
            }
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
    fn blocks_leave_no_lines_in_xterm() {
        let mut upper = Buffer::filled(ratatui::layout::Rect::new(0, 0, 1, 1), Cell::new("▀"));
        upper.content[0].set_fg(Color::Indexed(1)).set_bg(Color::Indexed(2));
        avoid_seams(&mut upper);
        assert_eq!((upper.content[0].symbol(), upper.content[0].fg), ("▄", Color::Indexed(2)));
        let erased = encode(Some(&Buffer::with_lines(["  █  "])), &Buffer::with_lines(["     "]));
        assert!(String::from_utf8(erased).unwrap().contains("\x1b[1;2H   \x1b"));
    }

    #[test]
    fn a_fresh_soup_at_200x50_takes_under_60_kb_a_frame_at_every_zoom() {
        for zoom in [
            Zoom::LARGE,
            Zoom::DRAWING,
            Zoom::HALF_BLOCKS,
            Zoom::BRAILLE,
            crate::paint::Surface::default().further(Zoom::BRAILLE, 1),
        ] {
            let mut session = TestApp::sized("o!", 200, 50);
            while session.context().view.camera.viewport().zoom != zoom {
                session.keys(if zoom < Zoom::DRAWING { "]" } else { "[" });
            }
            let mut before = session.keys("s").buffer.clone();
            for generation in 0..60 {
                let bytes = encode(Some(&before), &session.keys("n").buffer).len();
                assert!(bytes <= 60_000, "{bytes} bytes at {zoom:?}, generation {generation}");
                before = session.buffer.clone();
            }
        }
    }
}
