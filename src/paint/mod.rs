//! From cells to colours, for the screen and for pictures. Only `widgets` knows of ratatui, and nothing here knows
//! of the app.

mod ages;
mod colour;
mod digits;
mod look;
mod palette;
mod picture;
mod raster;
mod scene;
pub(crate) mod screen;
mod shade;
mod theme;
mod viewport;
pub(crate) mod widgets;
mod zoom;

pub(crate) use ages::Ages;
pub(crate) use colour::{Colour, Depth};
pub(crate) use digits::with_grouped_digits;
pub(crate) use look::Look;
pub(crate) use palette::Palette;
pub(crate) use picture::{Animation, Canvas, MIN_GIF_DELAY, write_png};
pub(crate) use raster::Raster;
pub(crate) use scene::{Framing, Scene};
pub(crate) use shade::Shade;
pub(crate) use theme::{ColourRole, THEMES, Theme};
pub(crate) use viewport::{Viewport, Window};
pub(crate) use zoom::{DotStyle, FineGlyphs, Scale, Surface, Zoom};
