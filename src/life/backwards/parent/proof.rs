//! Proves that a pattern has no past.
//!
//! Finding no parent near a pattern proves nothing, as one may reach further out. So a proof asks only that the cells
//! of a window come out right, and leaves the ring round it free. If even that cannot be, no parent can. Once the
//! window is the whole of a bounded world, the question is exact, and a yes is an ancestor.

use crate::backwards::formula::{Answer, Formula, Layer};
use crate::backwards::limits::Meter;
use crate::backwards::space::{MAX_UNKNOWN_CELLS, Space};
use crate::pattern::Cells;

const FIRST_RADIUS: u64 = 1;
const FIRST_CONFLICTS: u64 = 20_000;
/// Several generations at once are hopeless with more unknown cells than this.
const MAX_UNKNOWN_CELLS_IN_A_CHAIN: u64 = 400;

pub(super) enum Finding {
    NoPast,
    Ancestor(Cells),
    Nothing,
}

/// How far the attempts at a proof have come.
#[derive(Default)]
pub(super) struct Proof {
    generations: u64,
    /// How far the window reaches from the target's live cells.
    radius: u64,
    conflicts: u64,
}

impl Proof {
    /// Tries to prove that nothing becomes `target` in so many `generations`, each time harder than the last.
    pub fn work(&mut self, target: &Cells, generations: u64, space: &Space, meter: &Meter) -> Finding {
        if generations != self.generations {
            *self = Self { generations, radius: FIRST_RADIUS, conflicts: FIRST_CONFLICTS };
        }
        let limit = if generations == 1 { MAX_UNKNOWN_CELLS } else { MAX_UNKNOWN_CELLS_IN_A_CHAIN };
        let mut window = space.near(target, self.radius);
        let is_exact = space.is_everything(&window);

        let mut formula = Formula::new(space, 0, meter);
        let mut later = Layer::known(target);
        let mut unknown_cells = 0;
        for _ in 0..generations {
            let with_ring = space.near(&window, 1);
            unknown_cells += with_ring.population();
            if unknown_cells > limit {
                return Finding::Nothing;
            }
            let earlier = formula.new_layer(&with_ring, None);
            formula.require_step(&earlier, &later, &window);
            later = earlier;
            window = with_ring;
        }

        match formula.solve(&[], self.conflicts) {
            Answer::No => return Finding::NoPast,
            Answer::Yes if is_exact => return Finding::Ancestor(formula.live_unknowns(&later)),
            Answer::Yes => self.radius += 1,
            Answer::GaveUp => self.conflicts *= 2,
        }
        Finding::Nothing
    }
}
