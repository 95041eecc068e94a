//! Each tool, its options, and the figure that it makes.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use torus_life::geometry::{Point, Rect};

use super::commands;
use super::shapes::{self, Figure};
use crate::app::command::Command;

pub(super) const MIRROR_KEY: char = '9';
const SIZES: [i64; 5] = [1, 2, 3, 5, 9];
const MAX_TEXT_SIZE: i64 = 3;
/// About the density at which a soup is liveliest.
const SPRAY_DENSITY: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum DrawingTool {
    #[default]
    Pencil,
    Eraser,
    Spray,
    Line,
    Box,
    Ellipse,
    Flood,
    Text,
}

impl DrawingTool {
    /// In the order of the strip.
    pub const ALL: [Self; 8] = [
        Self::Pencil,
        Self::Eraser,
        Self::Spray,
        Self::Line,
        Self::Box,
        Self::Ellipse,
        Self::Flood,
        Self::Text,
    ];

    /// The key that picks it while the strip is open.
    pub fn key(self) -> char {
        match self {
            Self::Pencil => '1',
            Self::Eraser => '2',
            Self::Spray => '3',
            Self::Line => '4',
            Self::Box => '5',
            Self::Ellipse => '6',
            Self::Flood => '7',
            Self::Text => '8',
        }
    }

    pub fn command(self) -> Command {
        match self {
            Self::Pencil => commands::PENCIL,
            Self::Eraser => commands::ERASER,
            Self::Spray => commands::SPRAY,
            Self::Line => commands::LINE,
            Self::Box => commands::BOX,
            Self::Ellipse => commands::ELLIPSE,
            Self::Flood => commands::FLOOD,
            Self::Text => commands::TEXT,
        }
    }

    /// What undo calls its work.
    pub fn label(self) -> &'static str {
        match self {
            Self::Pencil => "the stroke",
            Self::Eraser => "erasing",
            Self::Spray => "spraying",
            Self::Line => "the line",
            Self::Box => "the box",
            Self::Ellipse => "the ellipse",
            Self::Flood => "the flood fill",
            Self::Text => "the text",
        }
    }

    /// Whether it paints wherever the pointer goes.
    pub fn is_brush(self) -> bool {
        match self {
            Self::Pencil | Self::Eraser | Self::Spray => true,
            Self::Line | Self::Box | Self::Ellipse | Self::Flood | Self::Text => false,
        }
    }

    /// Whether it reaches from one cell to another.
    pub fn is_shape(self) -> bool {
        match self {
            Self::Line | Self::Box | Self::Ellipse => true,
            Self::Pencil | Self::Eraser | Self::Spray | Self::Flood | Self::Text => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Options {
    /// The width of the brushes.
    pub size: i64,
    /// How many cells wide a dot of the font is.
    pub text_size: i64,
    pub is_solid: bool,
    /// Whether a line keeps to the axes and diagonals.
    pub snaps: bool,
    /// Whether a box is a square, and an ellipse a circle.
    pub is_square: bool,
    /// Decides the next dots of the spray, so that they can be shown before they are made.
    pub spray_seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 1, text_size: 1, is_solid: false, snaps: false, is_square: false, spray_seed: 0 }
    }
}

impl Options {
    /// Changes the option that matters most for this tool.
    pub fn change_for(&mut self, tool: DrawingTool) {
        match tool {
            DrawingTool::Pencil | DrawingTool::Eraser | DrawingTool::Spray => {
                self.size = SIZES.into_iter().find(|&size| size > self.size).unwrap_or(SIZES[0]);
            }
            DrawingTool::Line => self.snaps = !self.snaps,
            DrawingTool::Box | DrawingTool::Ellipse => self.is_solid = !self.is_solid,
            DrawingTool::Text => self.text_size = self.text_size % MAX_TEXT_SIZE + 1,
            DrawingTool::Flood => {}
        }
    }

    /// Where a shape ends that is drawn from `start` towards `aim`.
    pub fn end_of(self, tool: DrawingTool, start: Point, aim: Point) -> Point {
        let aim = shapes::within_reach(start, aim);
        if tool == DrawingTool::Line {
            if self.snaps { shapes::snapped(start, aim) } else { aim }
        } else if self.is_square {
            shapes::squared(start, aim)
        } else {
            aim
        }
    }

    /// What a brush or a shape makes on the way from `start` to `aim`. The flood and the text depend on more.
    pub fn figure(self, tool: DrawingTool, start: Point, aim: Point) -> Figure {
        let end = self.end_of(tool, start, aim);
        let area = Rect::spanning(start, end);
        match tool {
            DrawingTool::Pencil | DrawingTool::Eraser => start
                .line_to(shapes::within_reach(start, aim))
                .flat_map(|cell| shapes::disc(cell, self.size))
                .collect(),
            DrawingTool::Spray => self.spray(aim),
            DrawingTool::Line => shapes::line(start, end),
            DrawingTool::Box if self.is_solid => vec![area],
            DrawingTool::Box => shapes::hollow_box(area),
            DrawingTool::Ellipse if self.is_solid => shapes::solid_ellipse(area),
            DrawingTool::Ellipse => shapes::hollow_ellipse(area),
            DrawingTool::Flood | DrawingTool::Text => Figure::new(),
        }
    }

    fn spray(self, centre: Point) -> Figure {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.spray_seed);
        let cells = shapes::disc(centre, 2 * self.size + 3).into_iter().flat_map(Rect::points);
        cells.filter(|_| random.random_bool(SPRAY_DENSITY)).map(Rect::at).collect()
    }
}
