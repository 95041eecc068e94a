//! How long each frame of a recording stays. That is known only when the next one comes.

use std::time::{Duration, Instant};

use torus_life::analysis::Fate;

use crate::app::feature::Context;
use crate::app::viewing_time;
use crate::paint::Scene;

/// Viewers slow down frames that are shorter than about this.
const MIN_DELAY: Duration = Duration::from_millis(30);
const MAX_DELAY: Duration = Duration::from_millis(1000);
const DELAY_OF_LAST_FRAME: Duration = Duration::from_millis(100);

pub(super) struct TimedScene {
    pub scene: Scene,
    pub delay: Duration,
}

struct Shown {
    scene: Scene,
    since: Instant,
    generation: u64,
    /// It stays for at least so long.
    hold: Duration,
}

#[derive(Default)]
pub(super) struct Recorder {
    shown: Option<Shown>,
}

impl Recorder {
    /// Takes in what is on the screen now, and returns the frame before it.
    pub fn take_in(&mut self, context: Context) -> Option<TimedScene> {
        let scene = context.view.frame.scene.clone();
        let generation = context.world().generation();
        let Some(earlier) = &mut self.shown else {
            self.shown = Some(Shown { scene, since: context.now, generation, hold: first_hold(context) });
            return None;
        };
        let ending = context.document.history.provenance().ending;
        let has_come_to_ending = generation != earlier.generation
            && ending.is_some_and(|ending| ending.is_made_for() && ending.generation == generation);
        let age = context.now.saturating_duration_since(earlier.since);
        if age < MIN_DELAY && !has_come_to_ending {
            return None;
        }
        let hold = if has_come_to_ending { viewing_time::FOR_ENDING } else { Duration::ZERO };
        let earlier = std::mem::replace(earlier, Shown { scene, since: context.now, generation, hold });
        Some(TimedScene { scene: earlier.scene, delay: age.clamp(MIN_DELAY, MAX_DELAY).max(earlier.hold) })
    }

    pub fn last_frame(self) -> Option<TimedScene> {
        let Shown { scene, hold, .. } = self.shown?;
        Some(TimedScene { scene, delay: hold.max(DELAY_OF_LAST_FRAME) })
    }
}

/// A recording starts with time to see what it shows, unless that only goes round and round.
fn first_hold(context: Context) -> Duration {
    match context.document.verdict().map(|verdict| verdict.fate) {
        Some(Fate::Oscillator | Fate::Spaceship) => Duration::ZERO,
        _ => viewing_time::FOR_FIRST_FRAME,
    }
}
