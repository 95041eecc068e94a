//! From cells to colours, for the screen and for pictures. Nothing here knows of terminals.

mod colour;
mod picture;
mod shading;
mod theme;
mod viewport;

pub(crate) use colour::{Colour, Depth};
pub(crate) use picture::{Animation, Canvas, write_png};
pub(crate) use shading::{Framing, Shade, Shading};
pub(crate) use theme::{Palette, THEMES, Theme};
pub(crate) use viewport::{Viewport, Zoom};
