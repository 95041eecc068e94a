//! Chooses the circuit and the instruction set for a rule.

use std::sync::Arc;

use super::circuit::{Circuit, Decision, Life, Polynomial, Totalistic};
use super::kernel::{CompiledKernel, Kernel};
use super::lanes::{Backend, ForLanes, Lanes};
use crate::rule::{Neighbourhood, Rule, Table};

/// A rule that is ready to run. Cloning it is cheap.
#[derive(Clone)]
pub(super) struct CompiledRule {
    pub rule: Rule,
    pub backend: Backend,
    /// For even and for odd generations.
    kernels: [Arc<dyn Kernel>; 2],
}

impl CompiledRule {
    pub fn new(rule: Rule, backend: Backend) -> Self {
        let compile = |generation| {
            backend.make(KernelBuilder { table: rule.table_at(generation), states: rule.states() })
        };
        let even = compile(0);
        let odd = if rule.alternates() { compile(1) } else { even.clone() };
        Self { rule, backend, kernels: [even, odd] }
    }

    pub fn kernel(&self, generation: u64) -> &dyn Kernel {
        &*self.kernels[(generation % 2) as usize]
    }
}

struct KernelBuilder {
    table: Table,
    states: u16,
}

impl KernelBuilder {
    fn with<L: Lanes, C: Circuit>(&self, lanes: L, circuit: C) -> Arc<dyn Kernel> {
        Arc::new(CompiledKernel { lanes, circuit, states: self.states })
    }
}

impl ForLanes for KernelBuilder {
    type Output = Arc<dyn Kernel>;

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
