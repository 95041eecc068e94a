//! Lays blocks of text out in columns and pages, for a window of any size.

use ratatui::style::Style;

use crate::app::keymap::Key;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, Target, inset, row_of, wrap};

const GAP: i64 = 2;

#[derive(Clone, Default)]
pub(super) struct Line {
    /// The pieces of text, each with the column at which it begins.
    pub parts: Vec<(i64, String, Style)>,
    /// Keys that a click presses, each with the columns that it has.
    pub keys: Vec<(i64, i64, Key)>,
}

impl Line {
    pub fn of(text: impl Into<String>, style: Style) -> Self {
        Self { parts: vec![(0, text.into(), style)], keys: Vec::new() }
    }

    fn add(&mut self, other: Self, indent: i64) {
        self.parts.extend(other.parts.into_iter().map(|(x, text, style)| (x + indent, text, style)));
        self.keys.extend(other.keys.into_iter().map(|(x, width, key)| (x + indent, width, key)));
    }

    pub fn draw(&self, painter: &mut Painter, area: CharRect) {
        for (x, text, style) in &self.parts {
            painter.text(inset(area, *x, 0), text, *style);
        }
        for &(x, width, key) in &self.keys {
            painter.target(CharRect { x: area.x + x, width, ..row_of(area, 0) }, Target::Key(key.into()));
        }
    }
}

pub(super) fn paragraph(text: &str, style: Style, width: i64) -> Vec<Line> {
    wrap(text, width).into_iter().map(|line| Line::of(line, style)).collect()
}

/// A term, with its meaning wrapped to the right of it.
pub(super) fn definition(term: Line, indent: i64, meaning: &str, style: Style, width: i64) -> Vec<Line> {
    let mut term = Some(term);
    let indented = |text| {
        let mut line = term.take().unwrap_or_default();
        line.add(text, indent);
        line
    };
    paragraph(meaning, style, width - indent).into_iter().map(indented).collect()
}

pub(super) struct Pages {
    width: i64,
    height: usize,
    pages: Vec<Vec<Line>>,
}

impl Pages {
    pub fn new(area: CharRect) -> Self {
        Self { width: area.width, height: area.height.max(1) as usize, pages: Vec::new() }
    }

    /// Adds a block for each item, as many side by side as have `min_width` each. `block` is given its width.
    pub fn add<T>(&mut self, items: &[T], min_width: i64, block: impl Fn(&T, i64) -> Vec<Line>) {
        let room = ((self.width + GAP) / (min_width + GAP)).max(1) as usize;
        let columns = items.len().div_ceil(items.len().div_ceil(room).max(1)).max(1);
        let width = (self.width + GAP) / columns as i64 - GAP;
        for row in items.chunks(columns) {
            let mut lines = Vec::<Line>::new();
            for (column, block) in (0..).zip(row.iter().map(|item| block(item, width))) {
                lines.resize(lines.len().max(block.len()), Line::default());
                for (line, part) in lines.iter_mut().zip(block) {
                    line.add(part, column * (width + GAP));
                }
            }
            match self.pages.last_mut().filter(|page| page.len() + 1 + lines.len() <= self.height) {
                Some(page) => page.extend([Line::default()].into_iter().chain(lines)),
                None => self.pages.extend(lines.chunks(self.height).map(<[Line]>::to_vec)),
            }
        }
    }

    pub fn finish(self) -> Vec<Vec<Line>> {
        self.pages
    }
}
