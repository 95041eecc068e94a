//! The words that are being typed, and their cells.

use torus_life::error::Result;
use torus_life::font;
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::Cells;
use torus_life::text::capitalized;

use super::shapes::Figure;

const MAX_CHARS: usize = 400;

#[derive(Clone, Default)]
pub(super) struct Words(String);

impl Words {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Adds all of `text`, or none if the font lacks any of it.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let longer =
            format!("{}{}", self.0, text.replace("\r\n", "\n").replace('\r', "\n")).replace("\\n", "\n");
        if longer.chars().count() > MAX_CHARS {
            return Err(format!("The text tool takes up to {MAX_CHARS} characters"));
        }
        font::write(&longer, 1).map_err(|error| capitalized(&error.to_string()))?;
        self.0 = longer;
        Ok(())
    }

    pub fn remove_last(&mut self) {
        self.0.pop();
    }

    /// The cells, in lines that are broken between words to be no wider than `width`.
    pub fn cells(&self, size: i64, width: i64) -> Cells {
        let write = |text: &str| font::write(text, size).unwrap_or_default();
        let mut lines = Vec::<String>::new();
        for typed_line in self.0.split('\n') {
            let mut line = String::new();
            for word in typed_line.split_inclusive(' ') {
                let longer = format!("{line}{word}");
                let fits = write(&longer).bounds().is_none_or(|cells| cells.width <= width);
                if fits || line.trim().is_empty() {
                    line = longer;
                } else {
                    lines.push(std::mem::replace(&mut line, word.into()));
                }
            }
            lines.push(line);
        }
        write(&lines.join("\n"))
    }
}

/// `cells` with their middle at `centre`.
pub(super) fn figure_of(cells: &Cells, centre: Point) -> Figure {
    let offset = centre - cells.bounds().unwrap_or_default().centre();
    cells.points().map(|cell| Rect::at(cell + offset)).collect()
}
