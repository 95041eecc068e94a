//! Catagolue's names for objects, such as `xq4_153`: a prefix, then the cells in strips five rows tall.

use super::builder::PatternBuilder;
use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::pattern::{ALIVE, Cells, Pattern};
use crate::sort::sort;
use crate::text::{excerpt, strip_prefix_ignore_case};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// The longest gap that `y` and one digit can say.
const MAX_GAP: usize = 39;

/// The word of `text` that is an apgcode, and what follows it: in a Catagolue address, the rule.
pub fn find(text: &str) -> Option<(&str, &str)> {
    let is_in_code = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let code = text.split(|c| !is_in_code(c)).take(200).find(|word| {
        let Some((prefix, _)) = word.split_once('_') else { return false };
        let number = ["xs", "xp", "xq", "yl", "zz", "ov"]
            .iter()
            .find_map(|kind| strip_prefix_ignore_case(prefix, kind));
        number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
    })?;
    Some((code, &text[code.as_ptr().addr() - text.as_ptr().addr() + code.len()..]))
}

pub(super) fn read(text: &str) -> Result<Pattern> {
    let (code, rest) = find(text).unwrap_or((text, ""));
    let code = code.to_ascii_lowercase();
    let refusal = |cause: &str| Error::pattern(format!("apgcode {}: {cause}", excerpt(&code)));
    let (prefix, strips) = match code.split_once('_') {
        Some(parts) if code.starts_with('x') => parts,
        _ => return Err(refusal("only xs, xp and xq codes hold cells")),
    };

    let mut builder = PatternBuilder::default();
    let mut at = Point::ORIGIN;
    let mut digits =
        strips.chars().map(|c| c.to_digit(36).map(i64::from).ok_or_else(|| refusal("it has a stray '_'")));
    while let Some(digit) = digits.next() {
        match digit? {
            // The digits w, x and y stand for gaps, and z starts the next strip.
            32 => at.x += 2,
            33 => at.x += 3,
            34 => at.x += 4 + digits.next().ok_or_else(|| refusal("it is cut short after a 'y'"))??,
            35 => at = Point::new(0, at.y + STRIP_HEIGHT),
            column => {
                for row in (0..STRIP_HEIGHT).filter(|row| column >> row & 1 == 1) {
                    builder.add_word(Point::new(at.x, at.y + row), 1, ALIVE)?;
                }
                at.x += 1;
            }
        }
    }

    if let Some(path) = rest.strip_prefix('/')
        && let Some(rule) = path.split([' ', '/']).next()
        && !rule.is_empty()
    {
        builder.set_rule(rule)?;
    }
    let pattern = builder.finish()?;
    match prefix.strip_prefix("xs").map(str::parse::<u128>) {
        Some(population) if population != Ok(pattern.population()) => {
            Err(refusal(&format!("it holds {} cells, not the number in its prefix", pattern.population())))
        }
        None if pattern.cells.is_empty() => Err(refusal("it holds no cells")),
        _ => Ok(pattern),
    }
}

/// The part of a code after the prefix, for the cells as they lie.
pub(crate) fn encode(cells: &Cells) -> String {
    let Some(bounds) = cells.bounds() else { return "0".into() };
    // Each cell as its strip, its column and its bit in that column.
    let mut places: Vec<(i64, i64, usize)> = cells
        .points()
        .map(|cell| cell - bounds.corner())
        .map(|cell| (cell.y / STRIP_HEIGHT, cell.x, 1 << (cell.y % STRIP_HEIGHT)))
        .collect();
    sort(&mut places);

    let mut code = String::new();
    let mut current_strip = 0;
    let mut next_x = 0;
    for column in places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        while current_strip < strip {
            code.push('z');
            current_strip += 1;
            next_x = 0;
        }
        push_gap(&mut code, (x - next_x) as usize);
        let bits: usize = column.iter().map(|&(_, _, bit)| bit).sum();
        code.push(char::from(DIGITS[bits]));
        next_x = x + 1;
    }
    code
}

fn push_gap(code: &mut String, mut columns: usize) {
    while columns > 0 {
        let part = columns.min(MAX_GAP);
        match part {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y', char::from(DIGITS[part - 4])]),
        }
        columns -= part;
    }
}
