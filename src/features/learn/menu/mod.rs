//! The lessons and puzzles to choose from, with what has been achieved in each.

mod view;

use std::ops::Range;
use std::sync::Arc;

use super::lesson::{Kind, Lesson};
use super::progress::{Achievement, Progress};
use crate::app::command::Command;
use crate::paint::screen::CharSize;

const MAX_ROWS: i64 = 14;
/// The rows taken by the frame, the headings, and the words about the selected lesson.
const OTHER_ROWS: u16 = 8;

pub(super) struct Menu {
    /// The lessons, then the puzzles. There is at least one.
    lessons: Vec<Arc<Lesson>>,
    /// `None` until it is known which is the first that is still to be done.
    selected: Option<usize>,
    pub progress: Progress,
}

impl Menu {
    pub fn new(lessons: Vec<Arc<Lesson>>, selected: Option<usize>) -> Self {
        Self { lessons, selected, progress: Progress::new() }
    }

    fn index(&self) -> usize {
        self.selected.unwrap_or(0)
    }

    pub fn selected(&self) -> &Arc<Lesson> {
        &self.lessons[self.index()]
    }

    pub fn select(&mut self, index: usize) {
        self.selected = Some(index.min(self.lessons.len() - 1));
    }

    /// The lesson after the selected one.
    pub fn following(&self) -> Option<&Arc<Lesson>> {
        self.lessons.get(self.index() + 1)
    }

    pub fn select_next(&mut self) {
        self.select(self.index() + 1);
    }

    pub fn achievement(&self, lesson: &Lesson) -> Achievement {
        self.progress.get(&lesson.name).copied().unwrap_or_default()
    }

    fn is_done(&self, lesson: &Lesson) -> bool {
        self.achievement(lesson).steps >= lesson.steps.len()
    }

    /// What has been achieved meanwhile stays.
    pub fn set_progress(&mut self, mut stored: Progress) {
        stored.append(&mut self.progress);
        self.progress = stored;
        self.selected = self.selected.or(self.lessons.iter().position(|lesson| !self.is_done(lesson)));
    }

    /// Each kind has columns of its own, of even lengths.
    fn columns(&self, screen: CharSize) -> Vec<Range<usize>> {
        let rows = (screen.height - 1 - i64::from(OTHER_ROWS)).clamp(1, MAX_ROWS) as usize;
        let mut columns = Vec::new();
        for same in self.lessons.chunk_by(|a, b| a.kind == b.kind) {
            let first = columns.last().map_or(0, |last: &Range<usize>| last.end);
            let end = first + same.len();
            let length = same.len().div_ceil(same.len().div_ceil(rows));
            columns.extend((first..end).step_by(length).map(|start| start..end.min(start + length)));
        }
        columns
    }

    pub fn navigate(&mut self, command: Command, screen: CharSize) {
        let index = self.index();
        let columns = self.columns(screen);
        let own = columns.iter().position(|column| column.contains(&index)).unwrap_or(0);
        let beside = |other: Option<&Range<usize>>| {
            other.map_or(index, |other| (other.start + index - columns[own].start).min(other.end - 1))
        };
        self.select(match command {
            Command::CursorUp => index.saturating_sub(1),
            Command::CursorDown => index + 1,
            Command::CursorLeft => beside(columns.get(own.wrapping_sub(1))),
            Command::CursorRight => beside(columns.get(own + 1)),
            _ => index,
        });
    }

    /// A tick for what is solved, and a star for a puzzle at par. A score that was kept for a puzzle which has no par
    /// now keeps its star.
    fn badge_of(&self, lesson: &Lesson) -> char {
        let achievement = self.achievement(lesson);
        let par = lesson.steps[0].par;
        let meets_par = |best| par.is_none_or(|par| !par.beats(par.with_value(best)));
        match achievement.best {
            Some(best) if lesson.kind == Kind::Puzzle && meets_par(best) => '★',
            _ if self.is_done(lesson) => '✓',
            _ if achievement.steps > 0 => '…',
            _ => '·',
        }
    }
}
