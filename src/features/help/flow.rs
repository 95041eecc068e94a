//! Lays blocks of text out in columns and pages, for a window of any size.

use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use crate::app::keymap::Key;
use crate::paint::widgets::{Painter, Target};

const GAP: u16 = 2;

/// One line of a block.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub line: Line<'static>,
    /// What a click on it presses.
    pub key: Option<Key>,
}

impl Entry {
    pub fn new(line: impl Into<Line<'static>>) -> Self {
        Self { line: line.into(), key: None }
    }
}

/// One row of a page, with an entry from each of the blocks that stand side by side.
#[derive(Clone, Default)]
pub(super) struct Row {
    entries: Vec<Entry>,
    column_width: u16,
}

impl Row {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let places = Layout::horizontal(vec![self.column_width; self.entries.len()]).spacing(GAP).split(area);
        for (entry, &place) in self.entries.iter().zip(places.iter()) {
            painter.line(entry.line.clone(), place);
            if let Some(key) = entry.key {
                painter.target(place, Target::Key(key.into()));
            }
        }
    }
}

pub(super) struct Pages {
    width: u16,
    height: usize,
    pages: Vec<Vec<Row>>,
}

impl Pages {
    pub fn new(area: Rect) -> Self {
        Self { width: area.width, height: area.height.max(1).into(), pages: Vec::new() }
    }

    /// Adds a block for each item, as many side by side as have `min_width` each. `block` is given its width.
    pub fn add<T>(&mut self, items: &[T], min_width: u16, block: impl Fn(&T, u16) -> Vec<Entry>) {
        let max_columns = usize::from((self.width + GAP) / (min_width + GAP)).max(1);
        // Four blocks with room for three go two and two.
        let bands = items.len().div_ceil(max_columns).max(1);
        let columns = items.len().div_ceil(bands).max(1);
        let column_width = (self.width + GAP) / columns as u16 - GAP;
        for band in items.chunks(columns) {
            let blocks: Vec<_> = band.iter().map(|item| block(item, column_width)).collect();
            let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
            let mut rows = Vec::new();
            for y in 0..height {
                let entries = blocks.iter().map(|block| block.get(y).cloned().unwrap_or_default()).collect();
                rows.push(Row { entries, column_width });
            }
            self.add_band(rows);
        }
    }

    /// The rows go on the last page if all of them fit there, and otherwise start a new one.
    fn add_band(&mut self, rows: Vec<Row>) {
        if let Some(page) = self.pages.last_mut()
            && page.len() + 1 + rows.len() <= self.height
        {
            page.push(Row::default());
            page.extend(rows);
        } else {
            self.pages.extend(rows.chunks(self.height).map(<[Row]>::to_vec));
        }
    }

    pub fn finish(self) -> Vec<Vec<Row>> {
        self.pages
    }
}
