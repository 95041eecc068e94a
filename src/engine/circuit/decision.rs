//! Any rule at all, by way of its decision diagram.
//!
//! The diagram is evaluated from its leaves up. Every node is one `select` on all the slices of a tile, so the
//! cost of interpreting it is spread over thousands of cells.

use super::diagram::{ALWAYS, Diagram, Question};
use super::sums::{Sums, total_of};
use super::{Circuit, Sink};
use crate::engine::lanes::Lanes;
use crate::engine::tile::SLICES;
use crate::engine::window::{LINES, Window, unroll};
use crate::rule::{Square, Table};

pub(in crate::engine) struct Decision {
    diagram: Diagram,
    needs_total: bool,
}

impl Decision {
    pub fn new(table: &Table) -> Self {
        let diagram = Diagram::new(table);
        Self { needs_total: diagram.needs_total(), diagram }
    }
}

pub(in crate::engine) struct Workspace<V> {
    slots: Vec<[V; SLICES]>,
    /// Each line moved right, as it is, and moved left.
    columns: [[V; LINES]; 3],
    digits: [[V; SLICES]; 4],
}

impl Circuit for Decision {
    type Scratch<L: Lanes> = Workspace<L::Vector>;

    #[inline(always)]
    fn scratch<L: Lanes>(&self, lanes: L) -> Self::Scratch<L> {
        let nothing = lanes.splat(0);
        let mut slots = vec![[nothing; SLICES]; self.diagram.slots];
        slots[usize::from(ALWAYS)] = [lanes.splat(!0); SLICES];
        Workspace { slots, columns: [[nothing; LINES]; 3], digits: [[nothing; SLICES]; 4] }
    }

    fn cost(&self) -> u64 {
        2 + self.diagram.cost() as u64 / 4
    }

    #[inline(always)]
    #[allow(unused_assignments, reason = "the last round of the unrolled loop hands nothing on")]
    fn run<L: Lanes>(
        &self,
        window: Window<L>,
        sums: &Sums,
        Workspace { slots, columns, digits }: &mut Self::Scratch<L>,
        sink: &mut impl Sink<L>,
    ) {
        let lanes = window.lanes;
        unroll!(index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] {
            let line = window.line(index);
            (columns[0][index], columns[1][index], columns[2][index]) = (line.left, line.centre, line.right);
        });
        if self.needs_total {
            let mut lines = [sums.line(&window, 0), sums.line(&window, 1), sums.line(&window, 1)];
            unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
                lines[2] = sums.line(&window, slice + 2);
                [digits[0][slice], digits[1][slice], digits[2][slice], digits[3][slice]] = total_of(lanes, lines);
                lines = [lines[1], lines[2], lines[2]];
            });
        }
        for level in &self.diagram.levels {
            let mut answers = [lanes.splat(0); SLICES];
            answers.copy_from_slice(match level.question {
                Question::Cell(bit) => {
                    &columns[(Square::offset(bit).x + 1) as usize][(Square::offset(bit).y + 1) as usize..]
                        [..SLICES]
                }
                Question::Digit(bit) => &digits[bit as usize],
            });
            for node in &level.nodes {
                let (yes, no) = (&slots[usize::from(node.yes)], &slots[usize::from(node.no)]);
                let mut result = answers;
                unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
                    result[slice] = lanes.select(answers[slice], yes[slice], no[slice]);
                });
                slots[usize::from(node.result)] = result;
            }
        }
        let next = &slots[usize::from(self.diagram.root)];
        unroll!(slice in [0, 1, 2, 3, 4, 5, 6, 7] {
            sink.put(lanes, slice, window.first_lane, next[slice]);
        });
    }
}
