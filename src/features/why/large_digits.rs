//! Digits of several rows, for cells that are large enough to be read from the back of a room.

use crate::paint::screen::{CharPoint, CharRect, CharSize};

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

/// A line for each row of `room`, with `digit` in half blocks as large as fits; `None` if that is less than three rows.
pub(in crate::features) fn lines_of(digit: u32, room: CharSize) -> Option<Vec<String>> {
    let rows: Vec<_> = DIGITS.get(digit as usize)?.split('/').map(str::as_bytes).collect();
    let scale = ((2 * room.height - 1) / 5).min((room.width - 2) / 3).max(0) as usize;
    if scale == 0 {
        return None;
    }
    let top = (2 * room.height as usize - 5 * scale).div_ceil(2);
    let is_set = |x: usize, y: usize| {
        let row = y.checked_sub(top).and_then(|y| rows.get(y / scale));
        row.is_some_and(|row| row[x / scale] == b'O')
    };
    let glyph = |x, line: usize| match (is_set(x, 2 * line), is_set(x, 2 * line + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    Some((0..room.height as usize).map(|line| (0..3 * scale).map(|x| glyph(x, line)).collect()).collect())
}

/// A pair of brackets as tall as `area`, on its sides.
pub(in crate::features) fn brackets_of(area: CharRect) -> Vec<(CharPoint, char)> {
    let mut glyphs = Vec::new();
    for y in area.rows() {
        let (left, right) = if y == area.y {
            ('╭', '╮')
        } else if y == area.bottom() - 1 {
            ('╰', '╯')
        } else {
            ('│', '│')
        };
        glyphs.push((CharPoint::new(area.x, y), left));
        glyphs.push((CharPoint::new(area.right() - 1, y), right));
    }
    glyphs
}
