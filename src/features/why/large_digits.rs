//! Digits of several rows, for cells that are large enough to be read from the back of a room.

use crate::paint::screen::CharSize;

/// Three dots across and five down.
const DIGITS: [&str; 9] = [
    "OOO/O.O/O.O/O.O/OOO",
    ".O./OO./.O./.O./OOO",
    "OOO/..O/OOO/O../OOO",
    "OOO/..O/.OO/..O/OOO",
    "O.O/O.O/OOO/..O/..O",
    "OOO/O../OOO/..O/OOO",
    "OOO/O../OOO/O.O/OOO",
    "OOO/..O/..O/..O/..O",
    "OOO/O.O/OOO/O.O/OOO",
];

/// The lines of `digit` in half blocks, as large as fits `room`; `None` if that is less than three rows.
pub(super) fn lines_of(digit: u32, room: CharSize) -> Option<Vec<String>> {
    let rows: Vec<_> = DIGITS.get(digit as usize)?.split('/').map(str::as_bytes).collect();
    let scale = ((2 * room.height - 1) / 5).min((room.width - 2) / 3).max(0) as usize;
    if scale == 0 {
        return None;
    }
    // What is left of an odd number of half rows goes above.
    let top = 5 * scale % 2;
    let is_set = |x: usize, y: usize| y >= top && rows[(y - top) / scale][x / scale] == b'O';
    let glyph = |x, line: usize| match (is_set(x, 2 * line), is_set(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    Some((0..(5 * scale).div_ceil(2)).map(|line| (0..3 * scale).map(|x| glyph(x, line)).collect()).collect())
}
