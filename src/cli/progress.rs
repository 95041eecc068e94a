//! A progress bar for long jobs.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use torus_life::engine::{Universe, Work};
use torus_life::error::Result;

/// A job that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
/// The stepping between two updates: enough for full passes over the largest grids.
const WORK_PER_UPDATE: Work = Work::units(20_000_000);

/// A progress bar, which is drawn only when standard error is a terminal.
pub(super) struct ProgressMeter {
    bar: ProgressBar,
    hidden_until: Option<Instant>,
}

impl ProgressMeter {
    pub fn new(generations: u64) -> Self {
        Self::with_template(Some(generations), "{wide_bar} {pos}/{len} generations, {eta} left")
    }

    pub fn of_soups(soups: Option<u64>) -> Self {
        let template = match soups {
            Some(_) => "{wide_bar} {human_pos}/{human_len} soups, {per_sec:0}, {eta} left",
            None => "{human_pos} soups, {per_sec:0}; Ctrl+C stops",
        };
        Self::with_template(soups, template)
    }

    /// Counts in percent.
    pub fn of_search() -> Self {
        Self::with_template(Some(100), "{wide_bar} {pos}% of the search")
    }

    fn with_template(length: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            hidden_until: Some(Instant::now() + DELAY),
        }
    }

    pub fn warn(&self, warning: &str) {
        self.bar.suspend(|| super::report(&format!("warning: {warning}")));
    }

    pub fn set(&mut self, done: u64) {
        if self.hidden_until.is_some_and(|time| time <= Instant::now()) {
            self.hidden_until = None;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
    }

    /// Steps `world`, and counts the generations.
    pub fn step(&mut self, world: &mut Universe, generations: u64) -> Result<()> {
        let end = world.generation().saturating_add(generations);
        while world.generation() < end {
            let before = world.generation();
            world.step_within(end - before, WORK_PER_UPDATE)?;
            self.set(self.bar.position() + (world.generation() - before));
        }
        Ok(())
    }
}
