//! x
#![allow(dead_code)]
mod engine;
mod error;
mod geometry;
mod pattern;
mod rule;
#[cfg(test)]
mod testing;
mod text;

pub use engine::Universe;
pub use error::Error;
pub use geometry::{Edges, Point, Rect, Size};
pub use pattern::Pattern;
pub use rule::Rule;
