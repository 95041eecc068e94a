//! Finds the verdict for the status line, on a ration of work.
//!
//! A search runs on its own copy, from the last edit. At gentle speeds it has time to spare and runs ahead of
//! the screen. At full speed it gets a small share and follows behind.

use super::playback::SLICE;
use crate::analysis::{Search, Verdict};
use crate::engine::Work;
use crate::history::History;

/// Work for a fresh search, enough for most things that are drawn by hand.
const FIRST_RATION: Work = Work::units(500_000);
/// How far a search may look ahead of the screen, beyond twice the length of the run.
const LEAD: u64 = 2000;
/// Copying a world with more tiles of cells than this would hold up the keys.
const MAX_RESTORE_WORK: Work = Work::units(1 << 20);

#[derive(Default)]
enum Progress {
    #[default]
    Abandoned,
    Searching(Box<Search>),
    Found(Verdict),
}

#[derive(Default)]
pub(super) struct Watch {
    /// The edit whose run is being searched.
    edit: Option<u64>,
    progress: Progress,
    ration: Work,
    is_announced: bool,
}

impl Watch {
    fn is_current(&self, timeline: &History) -> bool {
        self.edit.is_some() && self.edit == timeline.last_edit().map(|(edit, _)| edit)
    }

    pub fn verdict(&self, timeline: &History) -> Option<Verdict> {
        match self.progress {
            Progress::Found(verdict) if self.is_current(timeline) => Some(verdict),
            _ => None,
        }
    }

    /// True once for each verdict that lies after the edit that it follows from.
    pub fn is_news(&mut self, timeline: &History) -> bool {
        let is_later = self
            .verdict(timeline)
            .zip(timeline.last_edit())
            .is_some_and(|(verdict, (_, start))| verdict.since > start.generation());
        is_later && !std::mem::replace(&mut self.is_announced, true)
    }

    pub fn has_work(&self, timeline: &History) -> bool {
        match &self.progress {
            _ if !self.is_current(timeline) => timeline.last_edit().is_some(),
            Progress::Searching(search) => self.ration > Work::ZERO && search.can_go_on(horizon(timeline)),
            _ => false,
        }
    }

    /// Adds the search's share of `work` that was done on the world itself.
    pub fn earn(&mut self, work: Work) {
        self.ration = (self.ration + (work * 64).min(SLICE.max(work) / 12)).min(SLICE * 8);
    }

    /// Returns whether there is now a verdict where there was none.
    pub fn advance(&mut self, timeline: &History, work: Work) -> bool {
        let Some((edit, start)) = timeline.last_edit() else { return false };
        if self.edit != Some(edit) {
            let search =
                (start.restore_work() <= MAX_RESTORE_WORK).then(|| Search::new(start.clone()).ok()).flatten();
            let progress = search.map_or(Progress::Abandoned, |search| Progress::Searching(Box::new(search)));
            *self = Self { edit: Some(edit), progress, ration: FIRST_RATION, is_announced: false };
        }
        self.earn(work);
        let Progress::Searching(search) = &mut self.progress else { return false };
        match search
            .advance(self.ration.min(SLICE / 2), horizon(timeline))
            .map(|done| (done, search.verdict()))
        {
            Ok((done, None)) => self.ration = self.ration - done,
            Ok((_, Some(verdict))) => self.progress = Progress::Found(verdict),
            // A pattern that outgrows the grid has no verdict.
            Err(_) => self.progress = Progress::Abandoned,
        }
        matches!(self.progress, Progress::Found(_))
    }
}

/// It moves in doublings, because a search takes stock each time that it reaches its limit.
fn horizon(timeline: &History) -> u64 {
    let (now, start) =
        (timeline.world().generation(), timeline.last_edit().map_or(0, |(_, start)| start.generation()));
    start.saturating_add(
        (now - start).saturating_mul(2).saturating_add(LEAD).checked_next_power_of_two().unwrap_or(u64::MAX),
    )
}
