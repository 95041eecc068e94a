//! What happens as time passes: stepping, going to a generation, the verdict and the autosave.

use std::time::Instant;

use super::{Action, Editor, Request};
use crate::command::Command;
use crate::engine::Work;
use crate::error::{Error, Result};
use crate::history::Origin;

impl Editor {
    /// When it next wants an [`Action::Tick`]; `None` if nothing happens until the user acts.
    pub fn wake_at(&self) -> Option<Instant> {
        let is_searching = self.wants_verdict() && self.verdict_search.has_work(&self.history);
        let notice_ends = self.notice.as_ref().and_then(|shown| shown.until);
        [self.next_step_at(), is_searching.then_some(self.now), notice_ends, self.autosave_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// The world holds still while the pointer paints or selects.
    fn next_step_at(&self) -> Option<Instant> {
        self.playback.next_step_at(self.now).filter(|_| !self.tool.is_dragging())
    }

    /// Without a status line there is nowhere to show it.
    fn wants_verdict(&self) -> bool {
        self.camera.has_bars()
    }

    pub(super) fn tick(&mut self) -> Result<()> {
        let now = self.now;
        let is_due = |time: Option<Instant>| time.is_some_and(|time| time <= now);
        self.frame.is_current &= self.notice.take_if(|shown| is_due(shown.until)).is_none();
        if is_due(self.autosave_at) {
            self.autosave()?;
        }
        let work = if is_due(self.next_step_at()) { self.step()? } else { Work::ZERO };
        if !self.wants_verdict() {
            return Ok(());
        }
        self.frame.is_current &= !self.verdict_search.advance(&self.history, work);
        match self.verdict().filter(|_| self.playback.waits_for_verdict()) {
            Some(verdict) if self.verdict_search.take_announcement(&self.history) => {
                self.go_to(verdict.since)
            }
            _ => Ok(()),
        }
    }

    /// Stores a drawing that has been edited since it was last stored.
    pub(super) fn autosave(&mut self) -> Result<()> {
        if self.autosave_at.take().is_some() && self.history.provenance().origin == Origin::Drawn {
            self.requests.push(Request::Keep(self.saved_world()?));
        }
        Ok(())
    }

    /// Returns the work done.
    fn step(&mut self) -> Result<Work> {
        let result = self.playback.step(&mut self.history, self.now);
        self.frame.is_current &= self.playback.next_step_at(self.now).is_some();
        match result {
            Err(error @ (Error::OutOfRoom { .. } | Error::OutOfMemory { .. }))
                if self.world().size().is_none() =>
            {
                let text = format!("Paused: {error}. Join the edges into a torus and go on?");
                self.requests.push(Request::Confirm {
                    title: "Out of room",
                    text,
                    action: Action::JoinEdges,
                });
                Ok(Work::ZERO)
            }
            result => result,
        }
    }

    pub(super) fn step_back(&mut self) -> Result<()> {
        let span = self.history.span();
        let from =
            self.playback.goal().filter(|goal| span.contains(goal)).unwrap_or(self.world().generation());
        if from > *span.start() {
            return self.go_to(from - 1);
        }
        self.playback.pause();
        self.say_how_far_back();
        Ok(())
    }

    /// The work of two ticks covers the gap between keyframes, so a step back shows no other generation first. What
    /// that does not reach is left to the ticks that follow.
    pub(super) fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation < *self.history.span().start() {
            self.say_how_far_back();
        }
        self.history.seek_keyframe(generation)?;
        self.playback.seek(generation);
        for _ in 0..2 {
            let work = if self.playback.goal().is_some() { self.step()? } else { Work::ZERO };
            self.verdict_search.earn(work);
        }
        Ok(())
    }

    fn say_how_far_back(&mut self) {
        let (earliest, reset) = (*self.history.span().start(), self.keys.of(Command::Reset));
        self.notify(match self.history.is_truncated() {
            true => {
                format!("History reaches back only to generation {earliest}; {reset} resets to the start")
            }
            false => format!("This run starts at generation {earliest}"),
        });
    }
}
