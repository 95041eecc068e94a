//! What the learner has done to a step.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::Point;
use torus_life::pattern::{Cells, DEAD};
use torus_life::rule::Rule;
use torus_life::text::counted;

use super::{Interaction, Step};

/// Where the cursor may start, from the middle of a step's area, best first.
const CURSOR_OFFSETS: [(i64, i64); 11] =
    [(0, 0), (1, 0), (-1, 0), (0, -1), (0, 1), (2, -1), (-2, 1), (3, -1), (-3, 1), (2, -2), (3, -2)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    /// The cells that are toggled, marked or put down.
    pub changed: Vec<Point>,
    pub rule: Rule,
}

impl Attempt {
    pub fn toggle(&mut self, cell: Point) {
        match self.changed.iter().position(|&own| own == cell) {
            Some(index) => {
                self.changed.remove(index);
            }
            None => self.changed.push(cell),
        }
    }
}

impl Step {
    pub fn untouched(&self) -> Attempt {
        Attempt { changed: Vec::new(), rule: self.board.rule }
    }

    /// The live cells at the start, with the inputs that have a bit in `inputs`.
    pub fn cells_with(&self, attempt: &Attempt, inputs: usize) -> Cells {
        let board = &self.board;
        let changed: &[Point] =
            if matches!(self.interaction, Interaction::Mark) { &[] } else { &attempt.changed };
        let toggled: Cells = changed.iter().copied().collect();
        let kept = board.cells.points().filter(|&cell| toggled.get(cell) == DEAD);
        let added = toggled.points().filter(|&cell| board.cells.get(cell) == DEAD);
        let on = board.inputs.iter().enumerate().filter(|(bit, _)| inputs >> bit & 1 == 1);
        kept.chain(added).chain(on.flat_map(|(_, (_, cells))| cells.points())).collect()
    }

    /// The world that is shown while `attempt` is worked on, with every input on.
    pub fn world_with(&self, attempt: &Attempt) -> Result<Universe> {
        self.board.world_of(&self.cells_with(attempt, usize::MAX), attempt.rule)
    }

    /// Where the cursor starts: near the middle of the area, but not where one key would solve the step.
    pub fn first_cursor(&self) -> Point {
        let middle = self.board.area.bounds().unwrap_or_default().centre();
        let is_allowed_but_wrong = |&at: &Point| {
            let changed = match &self.interaction {
                Interaction::Place(piece) => {
                    piece.moved(at - piece.bounds().unwrap_or_default().centre()).points().collect()
                }
                _ => vec![at],
            };
            let attempt = Attempt { changed, ..self.untouched() };
            self.objection(&attempt).is_none()
                && self.judge(&attempt).is_ok_and(|judgement| judgement.result.is_err())
        };
        let mut candidates = CURSOR_OFFSETS.into_iter().map(|(x, y)| middle + Point::new(x, y));
        candidates.find(is_allowed_but_wrong).unwrap_or(middle)
    }

    /// Why `attempt` is not allowed, whatever it would do.
    pub fn objection(&self, attempt: &Attempt) -> Option<String> {
        let is_outside = attempt.changed.iter().any(|&cell| self.board.area.get(cell) == DEAD);
        match (&self.interaction, self.budget) {
            (Interaction::Place(_), _) if is_outside => {
                Some("It must lie wholly on the dotted cells.".into())
            }
            _ if is_outside => Some("Only the dotted cells can be changed.".into()),
            (_, Some(budget)) if attempt.changed.len() > budget => {
                Some(format!("You may change only {}. Take one back first.", counted(budget as u64, "cell")))
            }
            _ => None,
        }
    }
}
