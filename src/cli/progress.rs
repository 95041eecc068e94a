//! A progress bar for long jobs.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::engine::{Universe, Work};
use crate::error::Result;

/// A job that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);
/// The stepping between two updates: enough for full passes over the largest grids.
const WORK_PER_UPDATE: Work = Work::units(20_000_000);

/// It is drawn only when standard error is a terminal.
pub(super) struct Progress {
    bar: ProgressBar,
    hidden_until: Option<Instant>,
}

impl Progress {
    pub fn new(generations: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} generations, {eta} left")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = ProgressBar::with_draw_target(Some(generations), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            hidden_until: Some(Instant::now() + DELAY),
        }
    }

    pub fn set(&mut self, generations: u64) {
        if self.hidden_until.take_if(|time| *time <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(generations);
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
