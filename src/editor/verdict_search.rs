//! Finds the verdict for the status line, within a budget of work.
//!
//! A search runs on its own copy, from the last edit. At gentle speeds it has time to spare and runs ahead of
//! the screen. At full speed it gets a small share and follows behind.

use super::playback::WORK_PER_TICK;
use crate::analysis::{Census, Fate, Search, Verdict};
use crate::engine::{Universe, Work};
use crate::history::History;

/// Work for a fresh search, enough for most things that are drawn by hand.
const FIRST_BUDGET: Work = Work::units(500_000);
/// How far a search may look ahead of the screen, beyond twice the length of the run.
const LEAD: u64 = 2000;
/// Copying a world that costs more than this would hold up the keys.
const MAX_RESTORE_WORK: Work = Work::units(1 << 20);
/// So would a review of more cells than this, if they are spread too widely for a grid.
const MAX_SPREAD_POPULATION: u64 = 5000;

/// No object with a name has more cells.
const MAX_NAMED_POPULATION: u64 = 500;

#[derive(Default)]
enum Status {
    #[default]
    Abandoned,
    Searching(Box<Search>),
    Found(Verdict),
}

#[derive(Default)]
pub(super) struct VerdictSearch {
    /// The edit whose run is being searched.
    edit: Option<u64>,
    status: Status,
    budget: Work,
    is_announced: bool,
    /// Set with the verdict, if all that is left is one object that has a name.
    object_name: Option<String>,
}

impl VerdictSearch {
    fn is_current(&self, history: &History) -> bool {
        self.edit.is_some() && self.edit == history.segment_start().map(|(edit, _)| edit)
    }

    /// A copy with the verdict, if there is one, and without the search.
    pub fn fork(&self) -> Self {
        let status =
            if let Status::Found(verdict) = self.status { Status::Found(verdict) } else { Status::Abandoned };
        Self { status, object_name: None, ..*self }
    }

    pub fn verdict(&self, history: &History) -> Option<Verdict> {
        match self.status {
            Status::Found(verdict) if self.is_current(history) => Some(verdict),
            _ => None,
        }
    }

    pub fn object_name(&self) -> Option<&str> {
        self.object_name.as_deref()
    }

    /// True once for each verdict that lies after the edit that it follows from.
    pub fn take_announcement(&mut self, history: &History) -> bool {
        let is_later = self
            .verdict(history)
            .zip(history.segment_start())
            .is_some_and(|(verdict, (_, start))| verdict.since > start.generation());
        is_later && !std::mem::replace(&mut self.is_announced, true)
    }

    pub fn has_work(&self, history: &History) -> bool {
        match &self.status {
            _ if !self.is_current(history) => history.segment_start().is_some(),
            Status::Searching(search) => {
                self.budget > Work::ZERO && search.can_advance(search_limit(history))
            }
            _ => false,
        }
    }

    /// Adds to the budget for `work` that was done on the world itself: 64 times as much when that was little, and
    /// a twelfth of it at full speed.
    pub fn earn(&mut self, work: Work) {
        self.budget = (self.budget + (work * 64).min(WORK_PER_TICK.max(work) / 12)).min(WORK_PER_TICK * 8);
    }

    /// Returns whether there is now a verdict where there was none.
    pub fn advance(&mut self, history: &History, work: Work) -> bool {
        let Some((edit, start)) = history.segment_start() else { return false };
        if self.edit != Some(edit) {
            let search = (start.canonical_restore_work() <= MAX_RESTORE_WORK)
                .then(|| Search::new(start.clone()).ok())
                .flatten();
            let status = search.map_or(Status::Abandoned, |search| Status::Searching(Box::new(search)));
            *self = Self { edit: Some(edit), status, budget: FIRST_BUDGET, ..Self::default() };
        }
        self.earn(work);
        let Status::Searching(search) = &mut self.status else { return false };
        if search.world().is_tree() && search.world().population() > MAX_SPREAD_POPULATION {
            self.status = Status::Abandoned;
            return false;
        }
        match search
            .advance(self.budget.min(WORK_PER_TICK / 2), search_limit(history))
            .map(|done| (done, search.verdict()))
        {
            Ok((done, None)) => self.budget = self.budget - done,
            Ok((_, Some(verdict))) => {
                self.object_name = name_of_whole(search.world(), verdict);
                self.status = Status::Found(verdict);
            }
            // A pattern with too many cells to search has no verdict.
            Err(_) => self.status = Status::Abandoned,
        }
        matches!(self.status, Status::Found(_))
    }
}

fn name_of_whole(world: &Universe, verdict: Verdict) -> Option<String> {
    let repeats = matches!(verdict.fate, Fate::StillLife | Fate::Oscillator | Fate::Spaceship);
    let census = (repeats && world.population() <= MAX_NAMED_POPULATION)
        .then(|| Census::quick(world, Some(verdict)))?
        .ok()??;
    census
        .only_object()
        .filter(|_| census.entries[0].motion.period == verdict.motion.period)
        .map(String::from)
}

/// The generation up to which the search may look. It moves in powers of two, because a search makes a costly
/// review each time that it reaches its limit.
fn search_limit(history: &History) -> u64 {
    let (now, start) =
        (history.world().generation(), history.segment_start().map_or(0, |(_, start)| start.generation()));
    start.saturating_add(
        (now - start).saturating_mul(2).saturating_add(LEAD).checked_next_power_of_two().unwrap_or(u64::MAX),
    )
}
