//! Finds the verdict for the status line, within a budget of work.
//!
//! A search runs on its own copy, from the last edit. At gentle speeds it has time to spare and runs ahead of
//! the screen. At full speed it gets a small share and follows behind. It runs in *slices* on another thread, because
//! one review of a large world can take seconds.

use torus_life::analysis::{Census, Fate, Search, Verdict};
use torus_life::engine::{Snapshot, Universe, Work};
use torus_life::error::{Error, Result};

use super::history::History;
use super::playback::WORK_PER_TICK;
use crate::app::task::{Task, Tasks};

/// Work for a fresh search, enough for most things that are drawn by hand.
const FIRST_BUDGET: Work = Work::units(500_000);
/// How far a search may look ahead of the screen, beyond twice the length of the run.
const LEAD: u64 = 2000;
/// A world that costs more than this to copy is not searched: its copies would take too much memory.
const MAX_RESTORE_WORK: Work = Work::units(1 << 20);
/// A world with more cells than this is not searched if they are spread too widely for a grid.
const MAX_SPREAD_POPULATION: u64 = 100_000;
/// No object with a name has more cells.
const MAX_NAMED_POPULATION: u128 = 500;

#[derive(Default)]
enum Status {
    #[default]
    Abandoned,
    Unstarted(Box<Snapshot>),
    Searching(Box<Search>),
    /// A slice is running. It ends with the next status, and the work that it has done.
    InSlice(Task<(Status, Work)>),
    /// The verdict, with the name of all that is left, if that is one object and has one.
    Found(Verdict, Option<String>),
}

#[derive(Default)]
pub(super) struct VerdictSearch {
    /// The edit whose run is being searched.
    edit: Option<u64>,
    status: Status,
    budget: Work,
    is_announced: bool,
}

impl VerdictSearch {
    fn is_current(&self, history: &History) -> bool {
        self.edit.is_some() && self.edit == history.segment_start().map(|(edit, _)| edit)
    }

    /// A copy with the verdict, if there is one, and without the search.
    pub fn fork(&self) -> Self {
        let status = match self.status {
            Status::Found(verdict, _) => Status::Found(verdict, None),
            _ => Status::Abandoned,
        };
        Self { status, ..*self }
    }

    pub fn verdict(&self, history: &History) -> Option<Verdict> {
        match self.status {
            Status::Found(verdict, _) if self.is_current(history) => Some(verdict),
            _ => None,
        }
    }

    pub fn object_name(&self) -> Option<&str> {
        if let Status::Found(_, name) = &self.status { name.as_deref() } else { None }
    }

    /// True once for each verdict that lies after the edit that it follows from.
    pub fn take_announcement(&mut self, history: &History) -> bool {
        let Some(verdict) = self.verdict(history) else { return false };
        let Some((_, start)) = history.segment_start() else { return false };
        if self.is_announced || verdict.since <= start.generation() {
            return false;
        }
        self.is_announced = true;
        true
    }

    /// Whether there is something to collect, or a slice to start.
    pub fn has_work(&self, history: &History) -> bool {
        if !self.is_current(history) {
            return history.segment_start().is_some();
        }
        match &self.status {
            Status::Unstarted(_) => true,
            Status::Searching(search) => {
                self.budget > Work::ZERO && search.can_advance(search_limit(history))
            }
            Status::InSlice(task) => task.is_finished(),
            Status::Abandoned | Status::Found(..) => false,
        }
    }

    /// Adds to the budget for `work` that was done on the world itself: 64 times as much when that was little, and
    /// a twelfth of it at full speed.
    pub fn earn(&mut self, work: Work) {
        self.budget = (self.budget + (work * 64).min(WORK_PER_TICK.max(work) / 12)).min(WORK_PER_TICK * 8);
    }

    /// Starts afresh after an edit, or takes the result of a slice that is over. Returns whether that was a verdict.
    pub fn collect(&mut self, history: &History) -> Result<bool> {
        let Some((edit, start)) = history.segment_start() else { return Ok(false) };
        if self.edit != Some(edit) {
            let status = Status::Unstarted(Box::new(start.clone()));
            *self = Self { edit: Some(edit), status, budget: FIRST_BUDGET, is_announced: false };
        }
        let Status::InSlice(task) = &mut self.status else { return Ok(false) };
        let Some(result) = task.poll() else { return Ok(false) };
        self.status = Status::Abandoned;
        let (status, done) = result.map_err(Error::world)?;
        self.status = status;
        self.budget = self.budget - done;
        Ok(matches!(self.status, Status::Found(..)))
    }

    /// Starts the next slice, if one is due.
    pub fn start_slice(&mut self, history: &History, tasks: &Tasks) {
        if !self.has_work(history) || matches!(self.status, Status::InSlice(_)) {
            return;
        }
        let status = std::mem::take(&mut self.status);
        let budget = self.budget;
        let limit = search_limit(history);
        let slice = tasks.spawn("The search for a verdict", move |_| {
            Ok(run_slice(status, budget, limit).unwrap_or_default())
        });
        self.status = Status::InSlice(slice);
    }
}

/// Returns the next status and the work done, or `None` if the pattern has too many cells to search.
fn run_slice(status: Status, budget: Work, limit: u64) -> Option<(Status, Work)> {
    let mut search = match status {
        Status::Unstarted(start) if start.canonical_restore_work() <= MAX_RESTORE_WORK => {
            Box::new(Search::new(*start).ok()?)
        }
        Status::Searching(search) => search,
        _ => return None,
    };
    if search.world().is_tree() && search.population() > MAX_SPREAD_POPULATION {
        return None;
    }
    let done = search.advance(budget, limit).ok()?;
    let status = match search.verdict() {
        Some(verdict) => Status::Found(verdict, name_of_whole(search.world(), verdict)),
        None => Status::Searching(search),
    };
    Some((status, done))
}

fn name_of_whole(world: &Universe, verdict: Verdict) -> Option<String> {
    let repeats = matches!(verdict.fate, Fate::StillLife | Fate::Oscillator | Fate::Spaceship);
    if !repeats || world.population() > MAX_NAMED_POPULATION {
        return None;
    }
    let census = Census::quick(world, Some(verdict)).ok()??;
    let name = census.only_object()?;
    if census.entries[0].motion.period != verdict.motion.period {
        return None;
    }
    Some(String::from(name))
}

/// The generation up to which the search may look. It moves in powers of two, because a search makes a costly
/// review each time that it reaches its limit.
fn search_limit(history: &History) -> u64 {
    let now = history.world().generation();
    let start = history.segment_start().map_or(0, |(_, start)| start.generation());
    let reach = (now - start).saturating_mul(2).saturating_add(LEAD);
    start.saturating_add(reach.checked_next_power_of_two().unwrap_or(u64::MAX))
}
