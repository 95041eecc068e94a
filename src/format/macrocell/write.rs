//! Writes macrocell, building the tree a level at a time from the bottom.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::io::{self, Write};

use super::LEAF_LEVEL;
use crate::format::builder::NotePrefixes;
use crate::pattern::Pattern;

/// The squares of one level that hold cells, by row and column.
type Layer<T> = BTreeMap<(i64, i64), T>;

pub(in crate::format) fn write(pattern: &Pattern, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "[M2] (torus-life)\n#R {}", pattern.rule_text())?;
    if pattern.generation > 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    NotePrefixes::TAGGED.write(&pattern.notes, output)?;
    let mut nodes = Nodes { output, written: 0 };
    let (mut level, mut layer) = match pattern.rule().states() {
        2 => (LEAF_LEVEL, nodes.write(leaves(pattern), leaf_text)?),
        _ => {
            (0, pattern.cells.iter().map(|(cell, state)| ((cell.y - 1, cell.x), u64::from(state))).collect())
        }
    };
    while !layer.is_empty() {
        level += 1;
        // The root is the one square that is centred on the origin.
        let is_root = level > LEAF_LEVEL && layer.keys().all(|key| matches!(key, (-1 | 0, -1 | 0)));
        let mut parents: Layer<[u64; 4]> = Layer::new();
        for ((y, x), node) in layer {
            let (y, x) = if is_root { (y + 1, x + 1) } else { (y, x) };
            parents.entry((y >> 1, x >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = node;
        }
        layer = nodes.write(parents, |[nw, ne, sw, se]| format!("{level} {nw} {ne} {sw} {se}"))?;
        if is_root {
            break;
        }
    }
    Ok(())
}

fn leaves(pattern: &Pattern) -> Layer<[u8; 8]> {
    let mut leaves: Layer<[u8; 8]> = Layer::new();
    for strip in pattern.cells.strips() {
        for (x, byte) in (strip.x >> 3..).zip(strip.bits.to_le_bytes()).filter(|&(_, byte)| byte != 0) {
            leaves.entry(((strip.y - 1) >> 3, x)).or_default()[((strip.y - 1) & 7) as usize] = byte;
        }
    }
    leaves
}

fn leaf_text(rows: [u8; 8]) -> String {
    let used = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
    let row = |&bits: &u8| {
        (0..8 - bits.leading_zeros()).map(move |x| if bits >> x & 1 == 1 { '*' } else { '.' }).chain(['$'])
    };
    rows[..used].iter().flat_map(row).collect()
}

struct Nodes<'a, W> {
    output: &'a mut W,
    written: u64,
}

impl<W: Write> Nodes<'_, W> {
    /// Writes each different square once, and returns the node number of every square.
    fn write<T: Copy + Eq + Hash>(
        &mut self,
        layer: Layer<T>,
        text: impl Fn(T) -> String,
    ) -> io::Result<Layer<u64>> {
        let mut numbers = HashMap::new();
        let number = |(place, square)| {
            let number = *numbers.entry(square).or_insert(self.written + 1);
            if number > self.written {
                self.written = number;
                writeln!(self.output, "{}", text(square))?;
            }
            Ok((place, number))
        };
        layer.into_iter().map(number).collect()
    }
}
