//! Lets another thread stop a long job.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

#[derive(Default)]
pub(crate) struct Cancellation(AtomicBool);

impl Cancellation {
    /// For a job that nobody else can reach.
    pub const fn never() -> Self {
        Self(AtomicBool::new(false))
    }

    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Fails once the job has been cancelled.
    pub(super) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::world("cancelled")) } else { Ok(()) }
    }
}
