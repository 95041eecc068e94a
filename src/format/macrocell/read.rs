//! Reads macrocell. A few lines can stand for more cells than any memory holds, so they are counted first.

use super::LEAF_LEVEL;
use crate::error::{Error, Result};
use crate::format::builder::PatternBuilder;
use crate::format::limits::{self, MAX_MACROCELL_NODES, MAX_STRIPS};
use crate::format::lines::Lines;
use crate::geometry::Point;
use crate::pattern::{ALIVE, Pattern, State};
use crate::text::excerpt;

/// Squares up to this level fit a word's width, and are gathered into whole rows.
const WORD_LEVEL: u32 = 6;
const MAX_LEVEL: u32 = 62;

#[derive(Clone, Copy)]
enum Content {
    /// A byte for each row.
    Leaf([u8; 8]),
    States([State; 4]),
    Children([u32; 4]),
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    /// Up to [`WORD_LEVEL`], a bit for each row with cells; above, the number of strips.
    weight: u64,
}

impl Node {
    const EMPTY: Self = Self { level: 0, content: Content::States([0; 4]), weight: 0 };

    fn strips(&self) -> u64 {
        if self.level <= WORD_LEVEL { self.weight.count_ones().into() } else { self.weight }
    }
}

pub(in crate::format) fn read(lines: Lines) -> Result<Pattern> {
    let (mut builder, mut nodes) = (PatternBuilder::default(), vec![Node::EMPTY]);
    for line in lines.non_empty().skip(1) {
        let text = line.text();
        line.check(match text.split_at_checked(2) {
            Some(("#R", rule)) => builder.set_rule(rule),
            Some(("#G", generation)) => builder.set_generation(generation),
            Some(("#F", _)) if text.starts_with("#FRAME") => {
                Err(Error::pattern("a timeline of many frames is not supported"))
            }
            _ if text.starts_with('#') => builder.tagged_note(&text[1..]),
            _ if nodes.len() > MAX_MACROCELL_NODES => Err(Error::pattern("too large: more than 2^22 nodes")),
            _ if text.starts_with(['.', '*', '$']) => leaf(text).map(|leaf| nodes.push(leaf)),
            _ => branch(text, &nodes, &mut builder).map(|branch| nodes.push(branch)),
        })?;
    }
    let root = nodes[nodes.len() - 1];
    if root.strips() > MAX_STRIPS as u64 {
        return Err(limits::too_many_cells());
    }
    let half = 1 << root.level >> 1;
    Tree { nodes: &nodes, builder: &mut builder, rows: [0; 64] }.expand(root, Point::new(-half, 1 - half))?;
    builder.finish()
}

fn leaf(text: &str) -> Result<Node> {
    let mut rows = [0; 8];
    for (y, row) in text.split('$').enumerate() {
        for (x, cell) in row.chars().enumerate().filter(|&(_, cell)| cell != '.') {
            if cell != '*' || x >= 8 || y >= 8 {
                return Err(Error::pattern("a leaf is at most 8 rows of 8 cells, made of * . and $"));
            }
            rows[y] |= 1 << x;
        }
    }
    let weight = (0..8).map(|y| u64::from(rows[y] != 0) << y).sum();
    Ok(Node { level: LEAF_LEVEL, content: Content::Leaf(rows), weight })
}

fn branch(text: &str, nodes: &[Node], builder: &mut PatternBuilder) -> Result<Node> {
    let numbers: Option<Vec<u32>> = text.split_whitespace().take(6).map(|word| word.parse().ok()).collect();
    let Some(&[level @ 1..=u32::MAX, nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(Error::pattern(format!("'{}' is not a macrocell node", excerpt(text))));
    };
    let quarters = [nw, ne, sw, se];
    if level == 1 {
        let mut states = [0; 4];
        for (state, number) in states.iter_mut().zip(quarters) {
            *state = builder
                .state(number)
                .ok_or_else(|| Error::pattern(format!("the rule has no state {number}")))?;
        }
        let weight = u64::from(states[0] | states[1] != 0) | u64::from(states[2] | states[3] != 0) << 1;
        return Ok(Node { level, content: Content::States(states), weight });
    }
    if level > MAX_LEVEL {
        return Err(limits::too_far());
    }
    let mut weight: u64 = 0;
    for (quarter, number) in quarters.into_iter().enumerate().filter(|&(_, number)| number != 0) {
        let child = nodes.get(number as usize).filter(|child| child.level + 1 == level);
        let child = child.ok_or_else(|| {
            Error::pattern(format!("{number} is not an earlier node of level {}", level - 1))
        })?;
        weight = match level {
            ..=WORD_LEVEL => weight | child.weight << ((quarter / 2) << child.level),
            _ => weight.saturating_add(child.strips()),
        };
    }
    Ok(Node { level, content: Content::Children(quarters), weight })
}

struct Tree<'a> {
    nodes: &'a [Node],
    builder: &'a mut PatternBuilder,
    /// The live cells of the square of up to 64x64 that is being gathered.
    rows: [u64; 64],
}

impl Tree<'_> {
    fn quarters(&self, level: u32, children: [u32; 4]) -> [(Node, Point); 4] {
        let half = 1 << (level - 1);
        [0, 1, 2, 3].map(|quarter| {
            (
                self.nodes[children[quarter as usize] as usize],
                Point::new(quarter % 2 * half, quarter / 2 * half),
            )
        })
    }

    fn expand(&mut self, node: Node, corner: Point) -> Result<()> {
        match node.content {
            _ if node.weight == 0 => Ok(()),
            Content::Children(children) if node.level > WORD_LEVEL => self
                .quarters(node.level, children)
                .into_iter()
                .try_for_each(|(child, offset)| self.expand(child, corner + offset)),
            _ => {
                self.gather(node, corner, Point::ORIGIN)?;
                let rows = (corner.y..).zip(std::mem::replace(&mut self.rows, [0; 64]));
                rows.filter(|&(_, bits)| bits != 0)
                    .try_for_each(|(y, bits)| self.builder.add_word(Point::new(corner.x, y), bits, ALIVE))
            }
        }
    }

    /// `at` is the node's place within the square at `corner`.
    fn gather(&mut self, node: Node, corner: Point, at: Point) -> Result<()> {
        match node.content {
            _ if node.weight == 0 => {}
            Content::Leaf(rows) => {
                (0..8).for_each(|y| self.rows[at.y as usize + y] |= u64::from(rows[y]) << at.x)
            }
            Content::States(states) => {
                for (cell, state) in
                    (0..4).map(|quarter| at + Point::new(quarter % 2, quarter / 2)).zip(states)
                {
                    match state {
                        ALIVE => self.rows[cell.y as usize] |= 1 << cell.x,
                        _ => self.builder.add_run(corner + cell, 1, state)?,
                    }
                }
            }
            Content::Children(children) => {
                for (child, offset) in self.quarters(node.level, children) {
                    self.gather(child, corner, at + offset)?;
                }
            }
        }
        Ok(())
    }
}
