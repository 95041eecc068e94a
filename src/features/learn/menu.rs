//! The lessons and puzzles to choose from, with what has been achieved in each.

use std::ops::Range;
use std::sync::Arc;

use super::caption_view::{hints_of, spelt_out};
use super::lesson::{Kind, Lesson};
use super::progress::{Achievement, Progress};
use crate::app::command::Command;
use crate::app::feature::Context;
use crate::paint::screen::{CharRect, CharSize};
use crate::paint::widgets::{
    KeyHint, Painter, Target, bold, centred_panel, draw_footer, draw_hints, fg, inset, row_of, trim,
};

const WIDTH: i64 = 80;
const COLUMN_WIDTH: i64 = 25;
const MAX_ROWS: i64 = 14;
/// The rows taken by the frame, the headings, and the words about the selected lesson.
const OTHER_ROWS: i64 = 8;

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
        let rows = (screen.height - 1 - OTHER_ROWS).clamp(1, MAX_ROWS) as usize;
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

    /// A tick for what is solved, and a star for a puzzle at par.
    fn badge_of(&self, lesson: &Lesson) -> char {
        let achievement = self.achievement(lesson);
        let par = lesson.steps[0].par;
        match par.zip(achievement.best) {
            Some((par, best)) if lesson.kind == Kind::Puzzle && !par.beats(par.with_value(best)) => '★',
            _ if self.is_done(lesson) => '✓',
            _ if achievement.steps > 0 => '…',
            _ => '·',
        }
    }

    pub fn draw(&self, painter: &mut Painter, context: Context) {
        let palette = painter.palette;
        let screen = context.view.camera.screen();
        let all = CharRect::of_size(screen);
        let columns = self.columns(screen);
        painter.fill(all, palette.background);
        painter.target(all, Target::Panel);
        let rows = columns.iter().map(|column| column.len() as i64).max().unwrap_or(0);
        let inside =
            centred_panel(painter, trim(all, 0, 1), WIDTH, rows + OTHER_ROWS, "Learn the Game of Life");
        let per_page = ((inside.width + 1) / COLUMN_WIDTH).max(1) as usize;
        let page =
            columns.chunks(per_page).find(|page| page.iter().any(|column| column.contains(&self.index())));
        for (place, column) in (0..).zip(page.unwrap_or_default()) {
            let area = inset(trim(inside, 1, 4), place * COLUMN_WIDTH, 0);
            let area = CharRect {
                width: if columns.len() > 1 { area.width.min(COLUMN_WIDTH - 1) } else { area.width },
                ..area
            };
            self.draw_column(painter, area, column.clone(), place == 0);
        }
        painter.divider(row_of(inside, inside.height - 4));
        let text = spelt_out(&self.selected().steps[0].text, context.keymap);
        painter.wrapped(trim(inside, inside.height - 3, 0), &text, fg(palette.faint));
        let more = if columns.len() > per_page { "; ← → for more" } else { "" };
        let done = self.lessons.iter().filter(|lesson| self.is_done(lesson)).count();
        draw_footer(
            painter,
            inside,
            &format!("{done} of {} done{more}", self.lessons.len()),
            fg(palette.faint),
        );
        let mut hints = hints_of(&[(Command::Toggle, "start"), (Command::Cancel, "leave")], context.keymap);
        hints.insert(0, KeyHint { keys: "arrows".into(), label: "choose", target: Target::Panel });
        draw_hints(painter, row_of(all, all.height - 1), hints);
    }

    fn draw_column(&self, painter: &mut Painter, area: CharRect, column: Range<usize>, is_leftmost: bool) {
        let palette = painter.palette;
        let kind = self.lessons[column.start].kind;
        if is_leftmost || self.lessons[column.start - 1].kind != kind {
            painter.text(row_of(area, 0), kind.heading(), bold(palette.accent));
        }
        for (row, index) in (1..).zip(column) {
            let place = row_of(area, row);
            let lesson = &self.lessons[index];
            let colour = if self.is_done(lesson) { palette.good } else { palette.faint };
            let rest = painter.text(place, &format!("{} ", self.badge_of(lesson)), bold(colour));
            painter.text(rest, &lesson.title, fg(palette.text));
            painter.target(place, Target::Row(index));
            if index == self.index() {
                painter.highlight(inset(place, -1, 0));
            }
        }
    }
}
