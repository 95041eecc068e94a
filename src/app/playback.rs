//! Moving through time: playing, stepping, and going to a generation.

use std::time::Instant;

use super::clock::{Clock, Speed};
use super::overlay::{Action, Question};
use super::{App, Command, Mode};
use crate::analysis::Verdict;
use crate::engine::{MAX_GENERATION, Work};
use crate::error::{Error, Result};

/// The stepping done for one event, a few milliseconds. Keys wait at most this long, or for one generation.
pub(super) const SLICE: Work = Work::units(250_000);

pub(crate) struct Playback {
    pub is_playing: bool,
    pub clock: Clock,
    /// A generation that is being gone to as fast as possible.
    pub goal: Option<u64>,
    /// A generation at which playing pauses.
    pub last: Option<u64>,
}

impl Playback {
    pub(super) fn new(speed: Speed, now: Instant) -> Self {
        Self { is_playing: true, clock: Clock::new(speed, now), goal: None, last: None }
    }

    pub fn stop(&mut self) {
        (self.is_playing, self.goal) = (false, None);
    }
}

impl App {
    /// How the run ends, once it has got there.
    pub fn verdict(&self) -> Option<Verdict> {
        self.watch.verdict(&self.history).filter(|verdict| verdict.since <= self.world().generation())
    }

    pub(super) fn next_step_at(&self) -> Option<Instant> {
        match self.playback.goal {
            _ if self.pointer.holds_world() => None,
            Some(_) => Some(self.now),
            None => self.playback.is_playing.then(|| self.playback.clock.next_due()),
        }
    }

    pub(super) fn tick(&mut self) -> Result<()> {
        if self.notice.as_ref().and_then(|notice| notice.until).is_some_and(|until| until <= self.now) {
            (self.notice, self.needs_frame) = (None, true);
        }
        self.keep_if_due()?;
        self.animate_overlay();
        let work = if self.next_step_at().is_some_and(|due| due <= self.now) {
            self.step_due()?
        } else {
            Work::ZERO
        };
        if matches!(self.mode, Mode::Screensaver(_)) {
            return if work > Work::ZERO { self.tour_on() } else { Ok(()) };
        }
        self.needs_frame |= self.watch.advance(&self.history, work);
        match self.verdict() {
            Some(verdict)
                if self.settings.pauses_on_verdict
                    && self.playback.is_playing
                    && self.watch.is_news(&self.history) =>
            {
                self.go_to(verdict.since)
            }
            _ => Ok(()),
        }
    }

    /// Returns the work done.
    fn step_due(&mut self) -> Result<Work> {
        let start = self.world().generation();
        let wanted = match self.playback.goal {
            Some(goal) => goal.saturating_sub(start),
            None => self
                .playback
                .clock
                .due(self.now)
                .min(self.playback.last.map_or(u64::MAX, |last| last.saturating_sub(start))),
        };
        let work = match self.history.advance(wanted.min(MAX_GENERATION - start), SLICE) {
            Err(error @ (Error::OutOfRoom { .. } | Error::OutOfMemory { .. }))
                if self.world().size().is_none() =>
            {
                self.playback.stop();
                self.ask(Question::new(
                    "Out of room",
                    format!("Paused: {error}. Join the edges into a torus and go on?"),
                    Action::Wrap,
                ));
                Work::ZERO
            }
            work => work?,
        };
        let reached = self.world().generation();
        self.playback.clock.made(reached - start, self.now);
        let has_ended =
            self.playback.last.take_if(|last| *last <= reached).is_some() && self.playback.goal.is_none();
        if has_ended || reached == MAX_GENERATION || self.playback.goal.is_some_and(|goal| goal <= reached) {
            self.playback.stop();
            self.needs_frame = true;
        }
        Ok(work)
    }

    pub(super) fn play_or_pause(&mut self) {
        if self.playback.is_playing || self.playback.goal.is_some() {
            self.playback.stop()
        } else {
            self.play()
        }
    }

    pub(super) fn play(&mut self) {
        (self.playback.is_playing, self.playback.goal) = (true, None);
        self.playback.clock.restart(self.now);
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.playback.clock = Clock::new(speed, self.now);
    }

    pub(super) fn step_forward(&mut self) -> Result<()> {
        self.go_to(self.world().generation() + 1)
    }

    pub(super) fn step_back(&mut self) -> Result<()> {
        let from = self
            .playback
            .goal
            .filter(|goal| self.history.span().contains(goal))
            .unwrap_or(self.world().generation());
        if from == *self.history.span().start() {
            self.playback.stop();
            self.tell_how_far_back();
            return Ok(());
        }
        self.go_to(from - 1)
    }

    /// Pauses there. Two slices of work cover the gap between keyframes, so a step back shows no other
    /// generation first. What they do not reach is left to the ticks that follow.
    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation < *self.history.span().start() {
            self.tell_how_far_back();
        }
        self.history.seek_keyframe(generation)?;
        (self.playback.is_playing, self.playback.goal) = (false, Some(generation.min(MAX_GENERATION)));
        for _ in 0..2 {
            let work = if self.playback.goal.is_some() { self.step_due()? } else { Work::ZERO };
            self.watch.earn(work);
        }
        Ok(())
    }

    fn tell_how_far_back(&mut self) {
        let earliest = *self.history.span().start();
        self.tell(match self.history.is_truncated() {
            true => format!(
                "History reaches back only to generation {earliest}; {} resets to the start",
                self.key_for(Command::Reset)
            ),
            false => format!("This run starts at generation {earliest}"),
        });
    }

    pub(super) fn switch_pausing_on_verdict(&mut self) {
        self.settings.pauses_on_verdict = !self.settings.pauses_on_verdict;
        self.tell(if self.settings.pauses_on_verdict {
            "Will pause where a run settles"
        } else {
            "Will play on when a run settles"
        });
    }
}
