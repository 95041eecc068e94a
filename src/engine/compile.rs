//! Chooses the circuit and the instruction set for a rule.

use std::sync::Arc;

use super::kernel::circuit::{Circuit, Decision, Life, Polynomial, Totalistic};
use super::kernel::lanes::{Backend, ForLanes, Lanes};
use super::kernel::square::SquareStepper;
use super::kernel::stepper::{CircuitStepper, Steppers};
use super::tiles::BandStepper;
use crate::rule::{Neighbourhood, Rule, Table};

/// A rule that is ready to run in any store. Cloning it is cheap.
#[derive(Clone)]
pub(super) struct CompiledRule {
    pub bands: Arc<Steppers<dyn BandStepper>>,
    pub squares: Arc<Steppers<dyn SquareStepper>>,
}

impl CompiledRule {
    pub fn new(rule: Rule, backend: Backend) -> Self {
        let compile = |generation| {
            backend.make(StepperBuilder { table: rule.table_at(generation), states: rule.states() })
        };
        let even = compile(0);
        let odd = if rule.alternates() { compile(1) } else { even.clone() };
        Self {
            bands: Arc::new(Steppers { rule, backend, by_parity: [even.0, odd.0] }),
            squares: Arc::new(Steppers { rule, backend, by_parity: [even.1, odd.1] }),
        }
    }

    pub fn rule(&self) -> Rule {
        self.bands.rule
    }

    pub fn backend(&self) -> Backend {
        self.bands.backend
    }
}

/// One stepper, as each store sees it.
type Stepper = (Arc<dyn BandStepper>, Arc<dyn SquareStepper>);

struct StepperBuilder {
    table: Table,
    states: u16,
}

impl StepperBuilder {
    fn with<L: Lanes, C: Circuit>(&self, lanes: L, circuit: C) -> Stepper {
        let stepper = Arc::new(CircuitStepper { lanes, circuit, states: self.states });
        (stepper.clone(), stepper)
    }
}

impl ForLanes for StepperBuilder {
    type Output = Stepper;

    fn make<L: Lanes>(self, lanes: L) -> Self::Output {
        match self.table.counts(Neighbourhood::Moore) {
            Some([0b1000, 0b1100]) if self.states == 2 => self.with(lanes, Life),
            Some(counts) => {
                if const { L::HAS_TERNARY } {
                    self.with(lanes, Totalistic::new(counts))
                } else {
                    self.with(lanes, Polynomial::new(counts))
                }
            }
            None => self.with(lanes, Decision::new(&self.table)),
        }
    }
}
