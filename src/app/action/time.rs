//! Playing, pausing, and moving through the generations.

use std::time::Duration;

use torus_life::error::Result;

use super::cost::Cost;
use crate::app::command::Command;
use crate::app::document::{Activity, Document};
use crate::app::speed::Speed;
use crate::app::tick::tick;
use crate::app::view::View;
use crate::paint::with_grouped_digits;

pub(crate) enum TimeAction {
    /// Does what has become due.
    Tick,
    Play,
    Pause,
    TogglePlaying,
    StepForward,
    StepBack,
    /// Gets there as fast as possible, and pauses.
    GoTo(u64),
    /// Pauses when playing reaches this generation.
    PauseAt(u64),
    Faster,
    Slower,
    SetSpeed(Speed),
    /// Holds a playing world still for a while.
    Linger(Duration),
    TogglePausingOnVerdict,
}

impl TimeAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        let now = view.now;
        let topology = document.world().topology();
        let playback = &mut document.playback;
        match self {
            Self::Tick => tick(document, view)?,
            Self::Play => playback.play(now),
            Self::Pause => playback.pause(),
            Self::TogglePlaying => playback.toggle(now),
            Self::StepForward => document.go_to(document.target_generation() + 1, now)?,
            Self::StepBack => step_back(document, view)?,
            Self::GoTo(generation) => {
                if generation < *document.history.span().start() {
                    say_how_far_back(document, view);
                }
                document.go_to(generation, now)?;
            }
            Self::PauseAt(generation) => playback.pause_at(generation),
            Self::Faster => playback.set_speed(playback.speed().changed(Speed::faster, topology), now),
            Self::Slower => playback.set_speed(playback.speed().changed(Speed::slower, topology), now),
            Self::SetSpeed(speed) => playback.set_speed(speed, now),
            Self::Linger(duration) => playback.restart_clock(now + duration),
            Self::TogglePausingOnVerdict => view.notify(playback.toggle_pausing_on_verdict()),
        }
        Ok(())
    }

    pub(super) fn can_interrupt(&self, activity: Activity) -> bool {
        match self {
            Self::Tick
            | Self::Pause
            | Self::PauseAt(_)
            | Self::Faster
            | Self::Slower
            | Self::TogglePausingOnVerdict => true,
            Self::TogglePlaying => matches!(activity, Activity::Job(_)),
            Self::StepForward | Self::StepBack | Self::GoTo(_) => matches!(activity, Activity::Replay { .. }),
            Self::Play | Self::SetSpeed(_) | Self::Linger(_) => false,
        }
    }

    /// Stepping is cut into ticks, so only the copying of a keyframe can hold up the keys.
    pub(super) fn cost(&self, document: &Document) -> Option<Cost> {
        match self {
            Self::StepBack | Self::GoTo(_) => Some(Cost::of_going_back(document)),
            Self::Tick
            | Self::Play
            | Self::Pause
            | Self::TogglePlaying
            | Self::StepForward
            | Self::PauseAt(_)
            | Self::Faster
            | Self::Slower
            | Self::SetSpeed(_)
            | Self::Linger(_)
            | Self::TogglePausingOnVerdict => None,
        }
    }
}

fn step_back(document: &mut Document, view: &mut View) -> Result<()> {
    let from = document.target_generation();
    if from > *document.history.span().start() {
        return document.go_to(from - 1, view.now);
    }
    say_how_far_back(document, view);
    document.go_to(from, view.now)
}

fn say_how_far_back(document: &Document, view: &mut View) {
    let earliest = with_grouped_digits(document.history.span().start());
    let reset = view.keymap.label(Command::Reset);
    view.notify(if document.history.is_truncated() {
        format!("History reaches back only to generation {earliest}; {reset} resets to the start")
    } else if let Some(search) = view.keymap.named("parent") {
        format!(
            "This run starts at generation {earliest}; {} searches for an earlier one",
            view.keymap.label(search)
        )
    } else {
        format!("This run starts at generation {earliest}")
    });
}
