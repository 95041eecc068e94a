//! When the next generations are due.

use std::time::{Duration, Instant};

use torus_life::topology::Topology;

use crate::app::speed::{OPEN_MAX_EXPONENT, Speed, max_exponent};

/// The shortest time between two frames, and so between two batches of generations.
pub(crate) const FRAME: Duration = Duration::from_micros(16_666);
/// At max speed, a batch that shows nothing for so many ticks is too large to watch.
const MAX_IDLE_TICKS: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub speed: Speed,
    /// The time up to which generations have been counted.
    counted_until: Instant,
    /// The generations that have been counted and are still to be made.
    owed: f64,
    /// At max speed and beyond: the generations of this frame's batch that are still to be made.
    left_in_batch: u64,
    /// At max speed: how many times the batch has been halved.
    halvings: u32,
    /// At max speed: the ticks since a generation was made.
    idle_ticks: u32,
    /// When the present measurement of the real rate began.
    measuring_since: Instant,
    /// The generations made since `measuring_since`.
    measured_generations: u64,
    achieved: Option<f64>,
}

impl Clock {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self {
            speed,
            counted_until: now,
            owed: 0.0,
            left_in_batch: 0,
            halvings: 0,
            idle_ticks: 0,
            measuring_since: now,
            measured_generations: 0,
            achieved: None,
        }
    }

    /// Forgets the time that has passed.
    pub fn restart(&mut self, now: Instant) {
        *self = Self::new(self.speed, now);
    }

    /// How many generations should be made now. Those that are overdue by more than a moment are dropped.
    pub fn due(&mut self, now: Instant, topology: Topology) -> u64 {
        let Some(rate) = self.speed.rate() else {
            if self.left_in_batch == 0 {
                let exponent = match self.speed {
                    Speed::Stride(exponent) => exponent,
                    _ => max_exponent(topology).saturating_sub(self.halvings),
                };
                self.left_in_batch = 1 << exponent;
                self.counted_until = now;
            }
            return self.left_in_batch;
        };
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.counted_until, now));
        self.owed = (self.owed + elapsed.as_secs_f64() * rate).min(1.5 + rate / 20.0);
        (self.owed + 1e-6) as u64
    }

    pub fn made(&mut self, generations: u64, now: Instant) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.left_in_batch = self.left_in_batch.saturating_sub(generations);
        if self.speed == Speed::Max {
            self.adapt_batch(generations);
        }
        self.measured_generations += generations;
        let elapsed = now.saturating_duration_since(self.measuring_since).as_secs_f64();
        if elapsed >= 0.5 {
            self.achieved = Some(self.measured_generations as f64 / elapsed);
            self.measuring_since = now;
            self.measured_generations = 0;
        }
    }

    /// HashLife shows nothing of a step until it is over, so its batches are kept as short as it takes to see motion.
    fn adapt_batch(&mut self, generations: u64) {
        if self.left_in_batch == 0 && self.idle_ticks < MAX_IDLE_TICKS / 4 {
            self.halvings = self.halvings.saturating_sub(1);
        }
        self.idle_ticks = if generations == 0 { self.idle_ticks + 1 } else { 0 };
        if self.idle_ticks == MAX_IDLE_TICKS && self.halvings < OPEN_MAX_EXPONENT {
            self.halvings += 2;
            self.left_in_batch = 0;
            self.idle_ticks = 0;
        }
    }

    pub fn next_due(&self) -> Instant {
        match self.speed.rate() {
            Some(rate) if self.owed < 1.0 => {
                let wait = Duration::from_secs_f64((1.0 - self.owed) / rate);
                self.counted_until + if rate > 60.0 { FRAME } else { wait }
            }
            None if self.left_in_batch == 0 && self.halvings == 0 => self.counted_until + FRAME,
            _ => self.counted_until,
        }
    }

    /// Generations a second, where that is not simply the speed that was asked for.
    pub fn achieved(&self) -> Option<f64> {
        let achieved = self.achieved?;
        match self.speed.rate() {
            Some(rate) if achieved > 0.8 * rate - 2.0 => None,
            _ => Some(achieved),
        }
    }
}
