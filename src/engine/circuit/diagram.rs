//! Builds a small binary decision diagram for a rule.
//!
//! It may ask about the nine cells and about the binary digits of their total. Most rules are decided by the
//! total nearly everywhere, and once that is known few arrangements are left, so that almost any node that
//! has been built already will do for them.

use crate::rule::{Square, Table};

/// Slot 0 holds no cells, and this one holds all.
pub(super) const ALWAYS: u8 = 1;
/// A byte names a node. A diagram over the nine cells alone never has more than 141.
const MOST_NODES: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// A bit of a [`Square`].
    Cell(u32),
    /// A bit of the number of live cells among the nine.
    Digit(u32),
}

impl Question {
    fn answers(self) -> Table {
        Table::from_fn(|Square(cells)| match self {
            Self::Cell(bit) => cells >> bit & 1 == 1,
            Self::Digit(bit) => cells.count_ones() >> bit & 1 == 1,
        })
    }
}

/// Takes the slot `yes` where the level's answer is yes, and `no` elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub yes: u8,
    pub no: u8,
    pub result: u8,
}

pub(super) struct Level {
    pub question: Question,
    pub nodes: Vec<Node>,
}

pub(super) struct Diagram {
    /// From the leaves up.
    pub levels: Vec<Level>,
    pub root: u8,
    pub slots: usize,
}

/// A node in the making, with all that it answers yes to.
#[derive(Clone, Copy)]
struct Built {
    depth: usize,
    yes: usize,
    no: usize,
    answers: Table,
}

/// The nodes for one order of questions, the root's question first.
struct Builder<'a> {
    rule: &'a Table,
    order: &'a [(Question, Table)],
    nodes: Vec<Built>,
}

impl Builder<'_> {
    /// A node at `depth` or below that follows the rule on the squares of `cases`.
    fn node_for(&mut self, cases: Table, depth: usize) -> usize {
        let suits = |node: &Built| node.depth >= depth && node.answers.agrees_with(self.rule, &cases);
        if let Some(known) = self.nodes.iter().position(suits) {
            return known;
        }
        let (answers, none) = (self.order[depth].1, self.nodes[0].answers);
        let yes = self.node_for(answers.select(&cases, &none), depth + 1);
        let no = self.node_for(answers.select(&none, &cases), depth + 1);
        let both = Built {
            depth,
            yes,
            no,
            answers: answers.select(&self.nodes[yes].answers, &self.nodes[no].answers),
        };
        [yes, no]
            .into_iter()
            .find(|&node| self.nodes[node].answers.agrees_with(self.rule, &cases))
            .unwrap_or_else(|| {
                self.nodes.push(both);
                self.nodes.len() - 1
            })
    }
}

impl Diagram {
    /// The size depends on the order of the questions, so they are moved about while that helps.
    pub fn new(rule: &Table) -> Self {
        let ring = [7, 6, 3, 0, 1, 2, 5, 8].map(Question::Cell);
        let digits = [3, 2, 1, 0].map(Question::Digit);
        let constants = [false, true].map(|answer| Table::from_fn(|_| answer));
        let orders =
            [[&digits[..], &[Question::Cell(4)], &ring].concat(), [&[Question::Cell(4)], &ring[..]].concat()];
        let improved = orders.map(|order| {
            let mut order: Vec<_> =
                order.into_iter().map(|question| (question, question.answers())).collect();
            let (mut best, length) = (Self::in_order(rule, &order, constants), order.len());
            for (from, to) in (0..length * length)
                .map(|step| (step / length, step % length))
                .filter(|(from, to)| from != to)
            {
                let mut trial = order.clone();
                let question = trial.remove(from);
                trial.insert(to, question);
                let diagram = Self::in_order(rule, &trial, constants);
                if diagram.cost() < best.cost() {
                    (best, order) = (diagram, trial);
                }
            }
            best
        });
        let [with_total, cells_only] = improved;
        if with_total.slots <= MOST_NODES && with_total.cost() < cells_only.cost() {
            with_total
        } else {
            cells_only
        }
        .with_slots_reused()
    }

    pub fn needs_total(&self) -> bool {
        self.levels.iter().any(|level| matches!(level.question, Question::Digit(_)))
    }

    /// In nodes. A level costs about half of one, and adding up the total about five.
    pub fn cost(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.len()).sum::<usize>()
            + self.levels.len() / 2
            + 5 * usize::from(self.needs_total())
    }

    /// Each node has a slot of its own.
    fn in_order(rule: &Table, order: &[(Question, Table)], constants: [Table; 2]) -> Self {
        let nodes = constants.map(|answers| Built { depth: usize::MAX, yes: 0, no: 0, answers }).into();
        let mut builder = Builder { rule, order, nodes };
        let root = builder.node_for(constants[usize::from(ALWAYS)], 0);
        let mut is_used = vec![false; builder.nodes.len()];
        is_used[root] = true;
        let mut levels: Vec<_> =
            order.iter().map(|&(question, _)| Level { question, nodes: Vec::new() }).collect();
        for (name, node) in builder.nodes.iter().enumerate().skip(constants.len()).rev() {
            if is_used[name] {
                (is_used[node.yes], is_used[node.no]) = (true, true);
                levels[node.depth].nodes.push(Node {
                    yes: node.yes as u8,
                    no: node.no as u8,
                    result: name as u8,
                });
            }
        }
        levels.retain(|level| !level.nodes.is_empty());
        levels.reverse();
        Self { levels, root: root as u8, slots: builder.nodes.len() }
    }

    /// Lets a node take the slot of one that is no longer needed, so that all stay in the fastest cache.
    fn with_slots_reused(mut self) -> Self {
        let mut readers = [0; MOST_NODES];
        for node in self.levels.iter().flat_map(|level| &level.nodes) {
            readers[usize::from(node.yes)] += 1;
            readers[usize::from(node.no)] += 1;
        }
        let (mut slot_of, mut free): ([u8; MOST_NODES], _) =
            (std::array::from_fn(|node| node as u8), Vec::new());
        self.slots = usize::from(ALWAYS) + 1;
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
