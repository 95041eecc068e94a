//! Replaces everything on the screen with plain ASCII, for terminals without Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use crate::paint::widgets::shows_image;

/// What stands for a braille character, by its number of dots.
const BY_DOT_COUNT: [char; 9] = [' ', '.', ':', '*', '*', '#', '#', '#', '#'];

pub(super) fn simplify(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii() && !shows_image(cell)) {
        let glyph = cell.symbol().chars().next().unwrap_or(' ');
        if glyph == '█' {
            cell.bg = Color::Reset;
        }
        cell.set_char(match glyph {
            '█' => '#',
            '▒' => '%',
            '░' => ':',
            '▀' => '"',
            '▄' => 'o',
            '·' | '…' => '.',
            '─' => '-',
            '━' => '=',
            '│' | '‖' | '▐' => '|',
            '╭' | '╮' | '╰' | '╯' => '+',
            '●' => 'O',
            '○' => 'o',
            '✓' => '+',
            '★' => '*',
            '◆' => '*',
            '▶' | '→' | '›' => '>',
            '←' | '‹' => '<',
            '↑' => '^',
            '↘' | '↖' => '\\',
            '↗' | '↙' => '/',
            '↓' | '▼' => 'v',
            '\u{2800}'..='\u{28ff}' => BY_DOT_COUNT[(u32::from(glyph) & 0xff).count_ones() as usize],
            _ => '?',
        });
    }
}
