//! The parts that the screen and the overlays are drawn from. None of them knows of the app.

mod bar;
mod fade;
mod hints;
mod image;
mod list;
mod painter;
mod panel;
mod scene;
mod text;
mod thumbnail;

use crossterm::event::KeyEvent;
use torus_life::geometry::Rect;

use super::screen::CharRect;

pub(crate) use bar::Bar;
pub(crate) use fade::{Outgoing, cross_fade};
pub(crate) use hints::{KeyHint, draw_hints};
pub(crate) use image::{Image, shows_image};
pub(crate) use list::{PagedList, draw_list, draw_position};
pub(crate) use painter::{Painter, bold, color, fg, highlight};
pub(crate) use panel::{border, centred_panel, divider, draw_footer, draw_gauge, draw_input};
pub(crate) use scene::{draw_fitted, draw_scene, fine_glyph};
pub(crate) use text::{columns, ellipsized, prose, spread, wrap_lines};
pub(crate) use thumbnail::{THUMBNAIL, thumbnail};

/// A part of the screen that answers to the mouse. They are reported with each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// Runs the command with this name.
    Command(&'static str),
    /// Presses a key.
    Key(KeyEvent),
    /// A row of the open list.
    Row(usize),
    /// Something else in the open overlay or of a feature, which gives it the number.
    Button(usize),
    Timeline,
    /// The minimap, with the cells that it shows.
    Minimap(Rect),
    /// Takes a click and does nothing with it.
    Panel,
}

/// The parts of one frame that answer to the mouse. Later ones lie on top.
pub(crate) type Targets = Vec<(CharRect, Target)>;
