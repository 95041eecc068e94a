//! Any rule at all, as a binary decision diagram over the nine cells.
//!
//! The diagram is evaluated from its leaves up, a level for each cell. Every node is one `select` on all the
//! slices of a tile, so the cost of interpreting it is spread over thousands of cells.

use std::collections::HashMap;

use super::{Circuit, Sink};
use crate::engine::lanes::Lanes;
use crate::engine::tile::SLICES;
use crate::engine::window::{LINES, Window, unroll};
use crate::rule::{Square, Table};

/// A diagram over nine cells has at most 141 nodes, so a byte can name any of them.
const SLOTS: usize = 256;
const NEVER: u8 = 0;
const ALWAYS: u8 = 1;

/// Takes the slot `yes` where the level's cell is alive, and `no` elsewhere.
#[derive(Clone, Copy)]
struct Node {
    yes: u8,
    no: u8,
    result: u8,
}

struct Level {
    /// The bit of a [`Square`] that this level asks about.
    cell: u32,
    nodes: Vec<Node>,
}

pub(in crate::engine) struct Decision {
    levels: Vec<Level>,
    root: u8,
    slots: usize,
}

impl Decision {
    /// The size of a diagram depends on the order of its cells, so cells are moved while that helps.
    pub fn new(table: &Table) -> Self {
        let mut order = vec![4, 7, 6, 3, 0, 1, 2, 5, 8];
        let mut best = Self::in_order(table, &order);
        for (from, to) in (0..2 * 81).map(|step| (step / 9 % 9, step % 9)).filter(|(from, to)| from != to) {
            let mut trial = order.clone();
            let cell = trial.remove(from);
            trial.insert(to, cell);
            let diagram = Self::in_order(table, &trial);
            if diagram.size() < best.size() {
                (best, order) = (diagram, trial);
            }
        }
        best.with_slots_reused()
    }

    fn size(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.len()).sum()
    }

    /// Builds the diagram with `order[0]` at the leaves, and a slot for each node.
    fn in_order(table: &Table, order: &[u32]) -> Self {
        let square = |index: u16| Square((0..9).map(|place| (index >> place & 1) << order[place]).sum());
        let mut layer: Vec<u8> =
            (0..512).map(|index| if table.lives(square(index)) { ALWAYS } else { NEVER }).collect();
        let (mut levels, mut slots) = (Vec::new(), 2);
        for &cell in order {
            let (mut nodes, mut known) = (Vec::new(), HashMap::new());
            let mut node_for = |no, yes| {
                *known.entry((no, yes)).or_insert_with(|| {
                    nodes.push(Node { yes, no, result: slots as u8 });
                    slots += 1;
                    (slots - 1) as u8
                })
            };
            layer = layer
                .chunks(2)
                .map(|pair| if pair[0] == pair[1] { pair[0] } else { node_for(pair[0], pair[1]) })
                .collect();
            levels.push(Level { cell, nodes });
        }
        levels.retain(|level| !level.nodes.is_empty());
        Self { levels, root: layer[0], slots }
    }

    /// Lets a node take the slot of one that is no longer needed, so that all stay in the fastest cache.
    fn with_slots_reused(mut self) -> Self {
        let mut readers = [0; SLOTS];
        for node in self.levels.iter().flat_map(|level| &level.nodes) {
            readers[usize::from(node.yes)] += 1;
            readers[usize::from(node.no)] += 1;
        }
        let (mut slot_of, mut free): ([u8; SLOTS], _) = (std::array::from_fn(|node| node as u8), Vec::new());
        self.slots = 2;
        for node in self.levels.iter_mut().flat_map(|level| &mut level.nodes) {
            for input in [&mut node.yes, &mut node.no] {
                let name = usize::from(*input);
                *input = slot_of[name];
                readers[name] -= 1;
                if readers[name] == 0 && *input > ALWAYS {
                    free.push(*input);
                }
            }
            let slot = free.pop().unwrap_or(self.slots as u8);
            self.slots = self.slots.max(usize::from(slot) + 1);
            slot_of[usize::from(node.result)] = slot;
            node.result = slot;
        }
        self.root = slot_of[usize::from(self.root)];
        self
    }
}

impl Circuit for Decision {
    type Scratch<L: Lanes> = Vec<[L::Vector; SLICES]>;

    #[inline(always)]
    fn scratch<L: Lanes>(&self, lanes: L) -> Self::Scratch<L> {
        let mut slots = vec![[lanes.splat(0); SLICES]; self.slots];
        slots[usize::from(ALWAYS)] = [lanes.splat(!0); SLICES];
        slots
    }

    fn cost(&self) -> u64 {
        2 + self.size() as u64 / 4
    }

    #[inline(always)]
    fn run<L: Lanes>(&self, window: Window<L>, slots: &mut Self::Scratch<L>, sink: &mut impl Sink<L>) {
        let lanes = window.lanes;
        let mut columns = [[lanes.splat(0); LINES]; 3];
        unroll!(index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
            let line = window.line(index);
            (columns[0][index], columns[1][index], columns[2][index]) = (line.left, line.centre, line.right);
        });
        for level in &self.levels {
            let offset = Square::offset(level.cell);
            let mut cells = [lanes.splat(0); SLICES];
            cells.copy_from_slice(&columns[(offset.x + 1) as usize][(offset.y + 1) as usize..][..SLICES]);
            for node in &level.nodes {
                let (yes, no) = (&slots[usize::from(node.yes)], &slots[usize::from(node.no)]);
                let mut result = cells;
                unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
                    result[slice] = lanes.select(cells[slice], yes[slice], no[slice]);
                });
                slots[usize::from(node.result)] = result;
            }
        }
        let next = &slots[usize::from(self.root)];
        unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
            sink.put(lanes, slice, window.first_lane, next[slice]);
        });
    }
}
