//! How long a search may go on, counted in work so that it stops at the same place on any machine.

use std::cell::Cell;

use crate::cancellation::Cancellation;

/// About what one core gets through in a second. A unit is the adding of one clause to a formula.
const WORK_PER_SECOND: f64 = 7_500_000.0;
const REPORT_INTERVAL: u64 = 800_000;

/// When a search gives up, and who hears how far it has come. A search for a parent or a still life that is
/// cancelled returns the best that it has, and no error.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    work: u64,
    pub(super) cancellation: &'a Cancellation,
    pub(super) report: &'a dyn Fn(Progress),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The share of its work that is spent, from 0 to 1.
    pub share: f64,
}

impl<'a> Limits<'a> {
    /// Allows the work that a typical core does in so many seconds. No clock is read.
    pub fn of_seconds(seconds: f64, cancellation: &'a Cancellation) -> Self {
        Self { work: (seconds * WORK_PER_SECOND) as u64, cancellation, report: &|_| {} }
    }

    /// Has `report` called some times a second.
    pub fn reporting_to(self, report: &'a dyn Fn(Progress)) -> Self {
        Self { report, ..self }
    }
}

/// Counts the work of one search against its limits.
pub(super) struct Meter<'a> {
    limits: Limits<'a>,
    spent: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Self { limits, spent: Cell::new(0) }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn has_run_out(&self) -> bool {
        self.spent() >= self.limits.work || self.limits.cancellation.is_cancelled()
    }

    pub fn charge(&self, work: u64) {
        let before = self.spent.replace(self.spent() + work);
        if before / REPORT_INTERVAL != self.spent() / REPORT_INTERVAL {
            (self.limits.report)(Progress {
                share: (self.spent() as f64 / self.limits.work as f64).min(1.0),
            });
        }
    }
}
