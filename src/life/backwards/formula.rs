//! Questions about cells, put to the SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use rustc_hash::FxHashMap;

use super::clauses::Cube;
use super::limits::Meter;
use super::space::Space;
use crate::geometry::Point;
use crate::pattern::{Cells, DEAD};
use crate::rule::Square;

/// With the solver's usual 100, the parent of a soup takes about three times as long.
const CONFLICTS_BEFORE_RESTART: i32 = 2000;
/// The work of one conflict, and of each literal in the clause that is learnt from it.
const CONFLICT_WORK: u64 = 40;
const LEARNT_LITERAL_WORK: u64 = 6;
/// The work of setting up a formula, however small.
const FORMULA_WORK: u64 = 200;

/// What a formula knows of one cell.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Known(bool),
    /// The literal is true if the cell is alive.
    Unknown(Lit),
}

/// One generation in a formula. The cells that are not unknown are dead, unless they are among `alive`.
pub(super) struct Layer<'a> {
    unknown: Vec<(Point, Lit)>,
    literals: FxHashMap<Point, Lit>,
    alive: Option<&'a Cells>,
}

impl<'a> Layer<'a> {
    pub fn known(alive: &'a Cells) -> Self {
        Self { unknown: Vec::new(), literals: FxHashMap::default(), alive: Some(alive) }
    }

    pub fn value(&self, cell: Point) -> Value {
        match self.literals.get(&cell) {
            Some(&literal) => Value::Unknown(literal),
            None => Value::Known(self.alive.is_some_and(|alive| alive.get(cell) != DEAD)),
        }
    }

    pub fn unknown(&self) -> &[(Point, Lit)] {
        &self.unknown
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
    GaveUp,
}

/// Meters the solver, and stops it after some conflicts or when the search has run out.
struct Interrupt<'a> {
    conflicts_left: u64,
    meter: &'a Meter<'a>,
}

impl Callbacks for Interrupt<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
            self.meter.charge(CONFLICT_WORK + LEARNT_LITERAL_WORK * clause.len() as u64);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.meter.has_run_out()
    }
}

pub(super) struct Formula<'a> {
    space: &'a Space,
    solver: Solver<Interrupt<'a>>,
    /// The clause that is being added.
    clause: Vec<Lit>,
}

impl<'a> Formula<'a> {
    /// Another `seed` leads the solver to other answers.
    pub fn new(space: &'a Space, seed: u64, meter: &'a Meter<'a>) -> Self {
        meter.charge(FORMULA_WORK);
        let options = SolverOpts {
            rnd_init_act: seed != 0,
            random_seed: (1 + seed * 7919) as f64,
            restart_first: CONFLICTS_BEFORE_RESTART,
            ..SolverOpts::default()
        };
        let solver = Solver::new(options, Interrupt { conflicts_left: 0, meter });
        Self { space, solver, clause: Vec::new() }
    }

    /// The solver first tries it as false, which makes for few live cells.
    fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn new_layer<'b>(&mut self, unknown: &Cells, alive: Option<&'b Cells>) -> Layer<'b> {
        let unknown: Vec<_> = unknown.points().map(|cell| (cell, self.new_literal())).collect();
        Layer { literals: unknown.iter().copied().collect(), unknown, alive }
    }

    pub fn require_any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
        self.solver.cb().meter.charge(1);
    }

    /// Requires that, in `cells`, the rule makes `after` out of `before`.
    pub fn require_step(&mut self, before: &Layer, after: &Layer, cells: &Cells) {
        for cell in cells.points() {
            let mut known = Cube::default();
            let mut unknown = Vec::with_capacity(9);
            for index in 0..9 {
                let neighbour = self.space.topology.fold(cell + Square::offset(index));
                match neighbour.map_or(Value::Known(false), |neighbour| before.value(neighbour)) {
                    Value::Known(is_alive) => {
                        known.fixed |= 1 << index;
                        known.alive |= u16::from(is_alive) << index;
                    }
                    Value::Unknown(literal) => unknown.push((1 << index, literal)),
                }
            }
            match after.value(cell) {
                Value::Known(lives) => self.forbid_squares(known, &unknown, !lives, None),
                Value::Unknown(lives) => {
                    self.forbid_squares(known, &unknown, true, Some(lives));
                    self.forbid_squares(known, &unknown, false, Some(!lives));
                }
            }
        }
    }

    /// Forbids the squares whose centre `lives` next, or those whose centre does not, `unless` a literal is true.
    fn forbid_squares(&mut self, known: Cube, unknown: &[(u16, Lit)], lives: bool, unless: Option<Lit>) {
        for cube in self.space.cubes.cover(known, lives).iter() {
            let fixed = unknown.iter().filter(|(bit, _)| cube.fixed & bit != 0);
            let differences =
                fixed.map(|&(bit, literal)| if cube.alive & bit != 0 { !literal } else { literal });
            self.require_any(differences.chain(unless));
        }
    }

    /// Counts in unary, up to `limit`: the result's literal at index `n` is true if more than `n` of `literals` are.
    pub fn count(&mut self, literals: &[Lit], limit: usize) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let left = self.count(left, limit);
        let right = self.count(right, limit);
        let sum: Vec<_> = (0..limit.min(literals.len())).map(|_| self.new_literal()).collect();
        for in_left in 0..=left.len() {
            for in_right in 0..=right.len() {
                let total = in_left + in_right;
                if (1..=sum.len()).contains(&total) {
                    let fewer_left = in_left.checked_sub(1).map(|index| !left[index]);
                    let fewer_right = in_right.checked_sub(1).map(|index| !right[index]);
                    self.require_any([fewer_left, fewer_right, Some(sum[total - 1])].into_iter().flatten());
                }
            }
        }
        sum
    }

    /// Whether all that is required can hold along with `assumptions`. It gives up after so many `conflicts`.
    pub fn solve(&mut self, assumptions: &[Lit], conflicts: u64) -> Answer {
        self.solver.cb().meter.charge(self.solver.num_vars().into());
        self.solver.cb_mut().conflicts_left = conflicts;
        let result = self.solver.solve_limited(assumptions);
        if result == lbool::TRUE {
            Answer::Yes
        } else if result == lbool::FALSE {
            Answer::No
        } else {
            Answer::GaveUp
        }
    }

    /// After [`Answer::Yes`], the unknown cells that are alive.
    pub fn live_unknowns(&self, layer: &Layer) -> Cells {
        let live =
            layer.unknown.iter().filter(|&&(_, literal)| self.solver.value_lit(literal) == lbool::TRUE);
        live.map(|&(cell, _)| cell).collect()
    }

    /// After [`Answer::No`], whether this assumption was among the reasons.
    pub fn blames(&self, assumption: Lit) -> bool {
        self.solver.unsat_core_contains_var(assumption.var())
    }
}
