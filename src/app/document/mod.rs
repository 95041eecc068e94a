//! The world on the full screen, with its past and its place in time. It knows nothing of how it is looked at.

mod clock;
mod drawings;
pub(crate) mod history;
mod keeping;
mod playback;
mod verdict_search;
mod world_factory;

use std::time::{Duration, Instant};

use history::History;
use torus_life::analysis::Verdict;
use torus_life::engine::{Universe, Work};
use torus_life::error::Result;
use torus_life::topology::Topology;

use super::settings::Settings;
use super::task::Tasks;
use crate::paint::Viewport;
use crate::storage::{Provenance, SavedWorld};

pub(crate) use clock::FRAME;
use drawings::Drawings;
pub(crate) use playback::Playback;
use verdict_search::VerdictSearch;
pub(crate) use world_factory::WorldFactory;

/// How long a pattern that has just been opened is shown before it plays.
pub(crate) const FIRST_LOOK: Duration = Duration::from_millis(900);

pub(crate) struct Document {
    /// Holds the world itself, so that every change to it can be undone.
    pub history: History,
    pub playback: Playback,
    pub factory: WorldFactory,
    /// The world before this one.
    pub previous_world: Option<LeftWorld>,
    /// A few words on the job that is changing a fork of this document, if there is one.
    pub job_label: Option<&'static str>,
    /// A number that goes up whenever the world changes.
    pub revision: u64,
    pub tasks: Tasks,
    verdict_search: VerdictSearch,
    drawings: Drawings,
    autosave_at: Option<Instant>,
}

/// A world that another has replaced, with what reset would have gone back to, and where it was looked at.
#[derive(Clone)]
pub(crate) struct LeftWorld {
    pub now: SavedWorld,
    pub start: SavedWorld,
    pub latest_edit: Option<SavedWorld>,
    pub topology: Topology,
    pub viewport: Viewport,
}

/// Something that takes a while, and that most actions must wait for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    /// A job in the background, with a few words for the status line.
    Job(&'static str),
    /// Stepping from a keyframe to a generation that has been seen before.
    Replay { goal: u64, percent: u64 },
}

impl Document {
    /// Starts out playing.
    pub fn new(world: Universe, provenance: Provenance, settings: &Settings, now: Instant) -> Result<Self> {
        Ok(Self {
            history: History::new(world, provenance, settings.history_bytes)?,
            playback: Playback::new(settings.speed, settings.pauses_on_verdict, now),
            factory: WorldFactory::new(settings),
            previous_world: None,
            job_label: None,
            revision: 0,
            tasks: Tasks::default(),
            verdict_search: VerdictSearch::default(),
            drawings: Drawings::default(),
            autosave_at: None,
        })
    }

    /// An empty document for a show to fill.
    pub fn for_show(&self, now: Instant) -> Result<Self> {
        let world = self.world().blank(Topology::OPEN)?;
        let blank = Self::new(world, Provenance::default(), &Settings::default(), now)?;
        Ok(Self { factory: self.factory.clone(), tasks: self.tasks.clone(), ..blank })
    }

    pub fn world(&self) -> &Universe {
        self.history.world()
    }

    pub fn activity(&self) -> Option<Activity> {
        if let Some(label) = self.job_label {
            return Some(Activity::Job(label));
        }
        let (goal, percent) = self.playback.replay(self.world().generation())?;
        Some(Activity::Replay { goal, percent })
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.activity(), Some(Activity::Replay { .. }))
    }

    /// The generation that steps count from: the one that is being gone to, or else the present one.
    pub fn target_generation(&self) -> u64 {
        self.playback.goal().unwrap_or(self.world().generation())
    }

    /// Makes the generations that are due, as far as one tick allows, and returns the work done.
    pub fn step(&mut self, now: Instant) -> Result<Work> {
        self.playback.step(&mut self.history, now)
    }

    /// The work of two ticks covers the gap between keyframes, so a step back shows no other generation first. What
    /// that does not reach is left to the ticks that follow.
    pub fn go_to(&mut self, generation: u64, now: Instant) -> Result<()> {
        self.history.seek_keyframe(generation)?;
        let is_replay = generation <= *self.history.span().end()
            || self.playback.replay(0).is_some_and(|(goal, _)| generation == goal + 1);
        self.playback.seek(self.world().generation(), generation, is_replay);
        for _ in 0..2 {
            let work = if self.playback.goal().is_some() { self.step(now)? } else { Work::ZERO };
            self.verdict_search.earn(work);
        }
        Ok(())
    }

    /// Replaces the world and all its history, and keeps none from here on.
    pub fn exhibit(&mut self, world: Universe, provenance: Provenance) -> Result<()> {
        self.history = History::new(world, provenance, 0)?;
        // A new history numbers its edits afresh, so the search would take it for the old one.
        self.verdict_search = VerdictSearch::default();
        Ok(())
    }

    /// How the run ends, once it has got there.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict_search
            .verdict(&self.history)
            .filter(|verdict| verdict.since <= self.world().generation())
    }

    /// The name of the one object that the world has become, once there is a verdict.
    pub fn object_name(&self) -> Option<&str> {
        if self.verdict().is_some() { self.verdict_search.object_name() } else { None }
    }

    /// Whether [`Self::search_for_verdict`] has anything to do.
    pub fn has_verdict_work(&self) -> bool {
        self.verdict_search.has_work(&self.history)
    }

    /// Lets the search go on, in return for `work` on the world itself. Returns whether it has just found the verdict.
    pub fn search_for_verdict(&mut self, work: Work) -> Result<bool> {
        let is_found = self.verdict_search.collect(&self.history)?;
        self.verdict_search.earn(work);
        self.verdict_search.start_slice(&self.history, &self.tasks);
        Ok(is_found)
    }

    /// The generation of a verdict that playing is to pause at. Each is returned once.
    pub fn take_verdict_to_pause_at(&mut self) -> Option<u64> {
        let verdict = self.verdict()?;
        let pauses =
            self.playback.waits_for_verdict() && self.verdict_search.take_announcement(&self.history);
        pauses.then_some(verdict.since)
    }

    /// A copy that can be changed in another thread. It costs little until then.
    pub fn fork(&self) -> Self {
        Self {
            history: self.history.fork(),
            factory: self.factory.clone(),
            previous_world: self.previous_world.clone(),
            job_label: None,
            tasks: self.tasks.clone(),
            verdict_search: self.verdict_search.fork(),
            drawings: self.drawings.clone(),
            ..*self
        }
    }

    /// Takes over what has been done to a fork. `playback` is as it was when that was made.
    pub fn join(&mut self, fork: Self, playback: &Playback, now: Instant) {
        self.history.join(fork.history);
        self.playback.merge(playback, &fork.playback, now);
        self.factory = fork.factory;
        self.previous_world = fork.previous_world;
        self.drawings = fork.drawings;
        self.autosave_at = fork.autosave_at;
    }
}
