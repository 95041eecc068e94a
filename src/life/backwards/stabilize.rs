//! A still life that holds some given cells.

use super::Kind;
use super::formula::{Answer, Formula, Layer, Value};
use super::limits::{Limits, Meter};
use super::shrink::{Goal, Shrinking};
use super::space::{MAX_UNKNOWN_CELLS, Space};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Point;
use crate::pattern::{Cells, DEAD};

/// The conflicts allowed for each step of the radius within which cells may be added.
const CONFLICTS: u64 = 20_000;
/// Cells may be added this far out while an answer is made smaller, even if a first one needed less room.
const ROOM: u64 = 3;
const SHRINKING: Shrinking = Shrinking { side: 7, rounds: 6, conflicts: 300, seed: 0 };
/// A drawing that is no larger than this is made smaller in one piece too, which mostly gives the very least.
const MAX_SMALL_SIDE: i64 = 8;

/// What a search for a still life came to.
#[derive(Debug)]
pub enum Stabilization {
    /// With these cells added, the world is a still life.
    Added(Cells),
    /// No still life holds all these cells, which are a few of those that were given.
    Blamed(Cells),
    /// The search ran out, or was cancelled.
    Unknown,
}

impl Stabilization {
    /// Which of the three it is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Added(_) => Kind::Found,
            Self::Blamed(_) => Kind::Impossible,
            Self::Unknown => Kind::Unknown,
        }
    }
}

/// Looks for the fewest cells that make a still life of `drawing`.
///
/// # Errors
/// Unless the rule has two states, range 1 and no B0, and the drawing at most 5,000 live cells.
pub fn stabilize(drawing: &Universe, limits: Limits) -> Result<Stabilization> {
    StillLifeSearch::new(drawing)?.find(limits)
}

/// A search like [`stabilize`]'s that gives another answer each time.
pub struct StillLifeSearch {
    space: Space,
    given: Cells,
    /// What each earlier answer added. No later one has all of it.
    earlier: Vec<Cells>,
}

struct Stillness<'a> {
    search: &'a StillLifeSearch,
    allowed: Cells,
}

impl Goal for Stillness<'_> {
    fn can_change(&self, cell: Point) -> bool {
        self.allowed.get(cell) != DEAD
    }

    fn require(&self, formula: &mut Formula, layer: &Layer, affected: &Cells) {
        formula.require_step(layer, layer, affected);
        for added in &self.search.earlier {
            let values: Vec<_> = added.points().map(|cell| layer.value(cell)).collect();
            if values.iter().any(|value| matches!(value, Value::Known(false))) {
                continue;
            }
            formula.require_any(values.into_iter().filter_map(|value| match value {
                Value::Unknown(is_alive) => Some(!is_alive),
                Value::Known(_) => None,
            }));
        }
    }
}

impl StillLifeSearch {
    /// # Errors
    /// As for [`stabilize`].
    pub fn new(drawing: &Universe) -> Result<Self> {
        let (space, given) = Space::of(drawing, "A search for a still life")?;
        Ok(Self { space, given, earlier: Vec::new() })
    }

    /// The next answer. It is [`Stabilization::Unknown`] when no other is found.
    ///
    /// # Errors
    /// If memory is short.
    pub fn find(&mut self, limits: Limits) -> Result<Stabilization> {
        if self.earlier.iter().any(Cells::is_empty) {
            return Ok(Stabilization::Unknown);
        }
        let meter = &Meter::new(limits);
        for radius in 1.. {
            let goal = self.goal(radius);
            if meter.has_run_out() || goal.allowed.population() > MAX_UNKNOWN_CELLS {
                break;
            }
            let window = goal.allowed.union(&self.given);
            let mut formula = Formula::new(&self.space, self.earlier.len() as u64, meter);
            let layer = formula.new_layer(&goal.allowed, Some(&self.given));
            goal.require(&mut formula, &layer, &self.space.near(&window, 1));
            let answer = formula.solve(&[], CONFLICTS * radius);
            if answer == Answer::Yes {
                let still_life = self.shrink(self.given.union(&formula.live_unknowns(&layer)), radius, meter);
                self.space.check(&still_life, 1, &still_life)?;
                let added = still_life.without(&self.given);
                self.earlier.push(added.clone());
                return Ok(Stabilization::Added(added));
            }
            if self.earlier.is_empty()
                && let Some(culprits) = self.culprits(&window, CONFLICTS * radius, meter)
            {
                return Ok(Stabilization::Blamed(culprits));
            }
            if answer == Answer::No && self.space.is_everything(&window) {
                break;
            }
        }
        Ok(Stabilization::Unknown)
    }

    fn goal(&self, radius: u64) -> Stillness<'_> {
        Stillness { search: self, allowed: self.space.near(&self.given, radius).without(&self.given) }
    }

    fn shrink(&self, still_life: Cells, radius: u64, meter: &Meter) -> Cells {
        let goal = self.goal(radius.max(ROOM));
        let in_windows = Shrinking { seed: self.earlier.len() as u64, ..SHRINKING };
        let smaller = in_windows.shrink(still_life, &goal, &self.space, meter);
        match self.given.bounds() {
            Some(bounds) if bounds.width.max(bounds.height) <= MAX_SMALL_SIDE => {
                let whole = bounds.padded(radius.max(ROOM) as i64);
                Shrinking { conflicts: 5000, ..in_windows }.shrink_window(
                    smaller,
                    whole,
                    &goal,
                    &self.space,
                    meter,
                )
            }
            _ => smaller,
        }
    }

    /// Some given cells with which `window` cannot be still, whatever lies round it. None of them can be spared.
    fn culprits(&self, window: &Cells, conflicts: u64, meter: &Meter) -> Option<Cells> {
        let mut formula = Formula::new(&self.space, 0, meter);
        let layer = formula.new_layer(&self.space.near(window, 1), None);
        formula.require_step(&layer, &layer, window);
        let mut suspects: Vec<_> =
            layer.unknown().iter().copied().filter(|&(cell, _)| self.given.get(cell) != DEAD).collect();
        let literals = |suspects: &[(Point, _)]| suspects.iter().map(|&(_, alive)| alive).collect::<Vec<_>>();
        if formula.solve(&literals(&suspects), conflicts) != Answer::No {
            return None;
        }
        suspects.retain(|&(_, alive)| formula.blames(alive));

        let mut index = 0;
        while index < suspects.len() {
            let spared = suspects.remove(index);
            if formula.solve(&literals(&suspects), conflicts) != Answer::No {
                suspects.insert(index, spared);
                index += 1;
            }
        }
        Some(suspects.into_iter().map(|(cell, _)| cell).collect())
    }
}
