//! When the next generations are due.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

/// The shortest time between two frames, and so between two batches of generations.
pub(crate) const FRAME: Duration = Duration::from_micros(16_666);
const SPEEDS: [u32; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 5000, 20_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    PerSecond(u32),
    Max,
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(10)
    }
}

impl Speed {
    pub fn faster(self) -> Self {
        SPEEDS.map(Self::PerSecond).into_iter().find(|&speed| speed > self).unwrap_or(Self::Max)
    }

    pub fn slower(self) -> Self {
        SPEEDS.map(Self::PerSecond).into_iter().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("a speed is a whole number of generations a second, from 1 up, or \"max\""),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerSecond(rate) => write!(f, "{rate}/s"),
            Self::Max => f.write_str("max"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub speed: Speed,
    /// The time up to which generations have been counted, and how many of those are still to be made.
    counted_until: Instant,
    owed: f64,
    /// When the present measurement of the real rate began, and the generations made since.
    measuring: (Instant, u64),
    achieved: Option<f64>,
}

impl Clock {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, counted_until: now, owed: 0.0, measuring: (now, 0), achieved: None }
    }

    /// Forgets the time that has passed.
    pub fn restart(&mut self, now: Instant) {
        *self = Self::new(self.speed, now);
    }

    /// How many generations should be made now. Those that are overdue by more than a moment are dropped.
    pub fn due(&mut self, now: Instant) -> u64 {
        let Speed::PerSecond(rate) = self.speed else { return u64::MAX };
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.counted_until, now));
        self.owed = (self.owed + elapsed.as_secs_f64() * f64::from(rate)).min(1.5 + f64::from(rate) / 20.0);
        (self.owed + 1e-6) as u64
    }

    pub fn made(&mut self, generations: u64, now: Instant) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.measuring.1 += generations;
        let elapsed = now.saturating_duration_since(self.measuring.0).as_secs_f64();
        if elapsed >= 0.5 {
            (self.achieved, self.measuring) = (Some(self.measuring.1 as f64 / elapsed), (now, 0));
        }
    }

    pub fn next_due(&self) -> Instant {
        match self.speed {
            Speed::PerSecond(rate) if self.owed < 1.0 => {
                let wait = Duration::from_secs_f64((1.0 - self.owed) / f64::from(rate));
                self.counted_until + if rate > 60 { FRAME } else { wait }
            }
            _ => self.counted_until,
        }
    }

    /// Generations a second, where that is not simply the speed that was asked for.
    pub fn achieved(&self) -> Option<f64> {
        self.achieved.filter(|&achieved| !matches!(self.speed, Speed::PerSecond(rate) if achieved > 0.8 * f64::from(rate) - 2.0))
    }
}
