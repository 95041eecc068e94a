//! Chooses the circuit and the instruction set for a rule.

use std::sync::Arc;

use super::band_stepper::{BandStepper, CircuitStepper};
use crate::engine::kernel::circuit::{Circuit, Decision, Life, Polynomial, Totalistic};
use crate::engine::kernel::lanes::{Backend, ForLanes, Lanes};
use crate::rule::{Neighbourhood, Rule, Table};

/// A rule that is ready to run. Cloning it is cheap.
#[derive(Clone)]
pub(in crate::engine) struct CompiledRule {
    pub rule: Rule,
    pub backend: Backend,
    /// For even and for odd generations.
    steppers: [Arc<dyn BandStepper>; 2],
}

impl CompiledRule {
    pub fn new(rule: Rule, backend: Backend) -> Self {
        let compile = |generation| {
            backend.make(StepperBuilder { table: rule.table_at(generation), states: rule.states() })
        };
        let even = compile(0);
        let odd = if rule.alternates() { compile(1) } else { even.clone() };
        Self { rule, backend, steppers: [even, odd] }
    }

    pub(super) fn stepper(&self, generation: u64) -> &dyn BandStepper {
        &*self.steppers[(generation % 2) as usize]
    }
}

struct StepperBuilder {
    table: Table,
    states: u16,
}

impl StepperBuilder {
    fn with<L: Lanes, C: Circuit>(&self, lanes: L, circuit: C) -> Arc<dyn BandStepper> {
        Arc::new(CircuitStepper { lanes, circuit, states: self.states })
    }
}

impl ForLanes for StepperBuilder {
    type Output = Arc<dyn BandStepper>;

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
