//! Whether the world is moving through time, and how fast.

use std::time::{Duration, Instant};

use torus_life::engine::{MAX_GENERATION, Work};
use torus_life::error::Result;

use super::clock::Clock;
use super::history::History;
use crate::app::speed::Speed;
use crate::storage::EndingKind;

/// The stepping done for one tick, a few milliseconds. Keys wait at most this long.
pub(super) const WORK_PER_TICK: Work = Work::units(250_000);
/// A soup under a rule file meets more neighbourhoods than can be cached, and then takes far longer than is counted.
const WORK_PER_TICK_UNDER_A_RULE_FILE: Work = Work::units(80_000);
/// How much longer than usual each generation stays on the way to a near ending.
const LINGER_BEFORE_ENDING: Duration = Duration::from_millis(450);
const MIN_FAR_JUMP: u64 = 1 << 16;
const LANDING_RUN: u64 = 1 << 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Paused,
    Playing,
    /// Going to a generation as fast as possible. A replay of what has been seen has the one that it began at.
    Seeking {
        goal: u64,
        replay_from: Option<u64>,
        is_far: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Playback {
    state: State,
    clock: Clock,
    /// A generation at which playing pauses.
    last: Option<u64>,
    pauses_on_verdict: bool,
}

impl Playback {
    pub fn new(speed: Speed, pauses_on_verdict: bool, now: Instant) -> Self {
        Self { state: State::Playing, clock: Clock::new(speed, now), last: None, pauses_on_verdict }
    }

    pub fn is_playing(&self) -> bool {
        self.state == State::Playing
    }

    /// The generation that is being gone to.
    pub fn goal(&self) -> Option<u64> {
        if let State::Seeking { goal, .. } = self.state { Some(goal) } else { None }
    }

    pub fn speed(&self) -> Speed {
        self.clock.speed
    }

    /// Generations a second, while that is not simply the speed that was asked for.
    pub fn achieved_speed(&self) -> Option<f64> {
        if self.is_playing() { self.clock.achieved() } else { None }
    }

    pub fn waits_for_verdict(&self) -> bool {
        self.pauses_on_verdict && self.is_playing()
    }

    pub fn play(&mut self, now: Instant) {
        self.state = State::Playing;
        self.restart_clock(now);
    }

    pub fn pause(&mut self) {
        self.state = State::Paused;
    }

    pub fn toggle(&mut self, now: Instant) {
        if self.state == State::Paused { self.play(now) } else { self.pause() }
    }

    pub fn seek(&mut self, from: u64, generation: u64, is_replay: bool) {
        let goal = generation.min(MAX_GENERATION);
        let is_far = generation.saturating_sub(from) > MIN_FAR_JUMP;
        self.state = State::Seeking { goal, replay_from: is_replay.then_some(from), is_far };
    }

    /// A long jump leaves a keyframe just before its goal. A step back would otherwise be the whole jump again.
    fn landing(&self) -> Option<u64> {
        if let State::Seeking { goal, is_far: true, .. } = self.state {
            Some(goal - LANDING_RUN)
        } else {
            None
        }
    }

    /// The goal of a replay, and the percentage of it that is done at `generation`.
    pub fn replay(&self, generation: u64) -> Option<(u64, u64)> {
        let State::Seeking { goal, replay_from: Some(from), .. } = self.state else { return None };
        let done = generation.saturating_sub(from) as f64;
        let total = goal.saturating_sub(from).max(1) as f64;
        Some((goal, (100.0 * done / total) as u64))
    }

    /// Takes over what a `fork` of `base` has changed.
    pub fn merge(&mut self, base: &Self, fork: &Self, now: Instant) {
        if fork.state != base.state {
            self.state = fork.state;
        }
        self.restart_clock(now);
    }

    pub fn cancel_goal(&mut self) {
        if self.goal().is_some() {
            self.pause();
        }
    }

    pub fn pause_at(&mut self, generation: u64) {
        self.last = Some(generation);
    }

    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.clock = Clock::new(speed, now);
    }

    /// Forgets the generations that have become due, and counts them from `start`.
    pub fn restart_clock(&mut self, start: Instant) {
        self.clock.restart(start);
    }

    /// Returns a message that tells the user the new setting.
    pub fn toggle_pausing_on_verdict(&mut self) -> &'static str {
        self.pauses_on_verdict = !self.pauses_on_verdict;
        if self.pauses_on_verdict {
            "Will pause where a run settles"
        } else {
            "Will play on when a run settles"
        }
    }

    pub fn next_step_at(&self, now: Instant) -> Option<Instant> {
        match self.state {
            State::Paused => None,
            State::Playing => Some(self.clock.next_due()),
            State::Seeking { .. } => Some(now),
        }
    }

    /// Makes the generations that are due, as far as one tick allows, and returns the work done. It pauses on
    /// arrival, and on an error.
    pub fn step(&mut self, history: &mut History, now: Instant) -> Result<Work> {
        let start = history.world().generation();
        let landing = self.landing().filter(|&landing| landing > start);
        let ending =
            history.provenance().ending.filter(|ending| self.is_playing() && ending.generation > start);
        let mut wanted = match landing.or(self.goal()) {
            Some(goal) => goal.saturating_sub(start),
            None => self
                .clock
                .due(now, history.world().topology())
                .min(self.last.map_or(u64::MAX, |last| last.saturating_sub(start))),
        };
        if let Some(ending) = ending {
            wanted = wanted.min(if ending.kind == EndingKind::Near { 1 } else { ending.generation - start });
        }
        let world = history.world();
        let is_uncached = world.rule().file().is_some() && !world.is_tree();
        let work = if is_uncached { WORK_PER_TICK_UNDER_A_RULE_FILE } else { WORK_PER_TICK };
        let result = history.advance(wanted.min(MAX_GENERATION - start), work);
        let reached = history.world().generation();
        if landing == Some(reached) {
            history.keep_keyframe();
        }
        self.clock.made(reached - start, now);
        if reached > start && ending.is_some_and(|ending| ending.kind == EndingKind::Near) {
            self.restart_clock(now + LINGER_BEFORE_ENDING);
        }
        let is_at_ending = ending.is_some_and(|ending| ending.generation == reached);
        let is_past_last = self.last.take_if(|last| *last <= reached).is_some();
        let has_arrived = self.goal().map_or(is_past_last, |goal| goal <= reached);
        if has_arrived || is_at_ending || reached == MAX_GENERATION || result.is_err() {
            self.pause();
        }
        result
    }
}
