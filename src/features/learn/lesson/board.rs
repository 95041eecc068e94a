//! The small world of a step, and the picture that it is read from.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect, Size};
use torus_life::pattern::Cells;
use torus_life::rule::Rule;
use torus_life::topology::Topology;

/// The largest board is as much as half blocks show in a large window.
const MAX_SIZE: Size = Size::new(200, 100);
pub(super) const INPUT_LETTERS: [char; 2] = ['A', 'B'];

pub(crate) struct Board {
    /// The size of the board, whose top left is at the origin.
    pub size: Size,
    pub topology: Topology,
    pub rule: Rule,
    /// The live cells, without those of the inputs.
    pub cells: Cells,
    /// The cells that may be changed or marked.
    pub area: Cells,
    pub rings: Cells,
    /// The cells that a gate's inputs add when they are on, each with its letter.
    pub inputs: Vec<(char, Cells)>,
}

impl Board {
    /// Returns the board, and the cells that its solution toggles. The error has the row at fault, counted from 0.
    pub(super) fn parse(picture: &str, rule: Rule) -> Result<(Self, Vec<Point>), (usize, String)> {
        let mut symbols = Vec::new();
        let mut size = Size::default();
        for (row, line) in picture.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty()) {
            if let Some(stray) = line.chars().find(|&symbol| !".O-o+x?@AB".contains(symbol)) {
                return Err((
                    row,
                    format!("a board is drawn with . O - o + x ? @ A and B, and has no '{stray}'"),
                ));
            }
            if size.height > 0 && line.len() as i64 != size.width {
                return Err((
                    row,
                    format!("this row has {} cells, and the first has {}", line.len(), size.width),
                ));
            }
            size = Size::new(line.len() as i64, size.height + 1);
            if !MAX_SIZE.holds(size) {
                return Err((row, format!("a board is at most {MAX_SIZE}")));
            }
            symbols.extend((0..).map(|x| Point::new(x, size.height - 1)).zip(line.chars()));
        }
        if symbols.is_empty() {
            return Err((0, "the board has no rows".into()));
        }

        let drawn_as = |wanted: &str| -> Cells {
            symbols.iter().filter(|&&(_, symbol)| wanted.contains(symbol)).map(|&(cell, _)| cell).collect()
        };
        let mut area = drawn_as("-o+x");
        if area.is_empty() {
            area = Rect::of_size(size).points().collect();
        }
        let inputs = INPUT_LETTERS.map(|letter| (letter, drawn_as(&letter.to_string())));
        let board = Self {
            size,
            topology: Topology::OPEN,
            rule,
            cells: drawn_as("Oox@"),
            area,
            rings: drawn_as("?@"),
            inputs: inputs.into_iter().filter(|(_, cells)| !cells.is_empty()).collect(),
        };
        Ok((board, drawn_as("+x").points().collect()))
    }

    pub fn world_of(&self, cells: &Cells, rule: Rule) -> Result<Universe> {
        Universe::empty(self.topology, rule)?.with_cells(cells, Point::ORIGIN)
    }
}
