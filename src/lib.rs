//! Conway's Game of Life and its relatives on a bit-packed SIMD grid, with Golly's rules, edges and file formats.
//!
//! ```
//! use torus_life::{Fate, Format, Pattern, Universe};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let mut world = Universe::from_pattern(&r_pentomino)?;
//!
//! let analysis = world.analyze(None)?;
//! assert_eq!((analysis.fate(), analysis.since()), (Fate::Ash, Some(1103)));
//!
//! world.step(1103)?;
//! assert_eq!(world.population(), 116);
//! world.to_pattern().write(Format::Rle, std::io::sink())?;
//! # Ok::<(), torus_life::Error>(())
//! ```
//!
//! The default feature `cli` adds the `torus-life` program. Without it there are no terminal dependencies.

// The program uses parts of the core that the public interface does not.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
mod app;
mod catalog;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod editor;
mod engine;
mod error;
#[cfg(feature = "cli")]
mod font;
mod format;
mod geometry;
#[cfg(feature = "cli")]
mod history;
#[cfg(feature = "cli")]
mod keymap;
#[cfg(feature = "cli")]
mod lesson;
mod lines;
#[cfg(feature = "cli")]
mod paint;
mod pattern;
mod rule;
#[cfg(feature = "cli")]
mod setup;
#[cfg(feature = "cli")]
mod soup_search;
#[cfg(feature = "cli")]
mod storage;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod topology;
#[cfg(feature = "cli")]
mod ui;
#[cfg(feature = "cli")]
mod widgets;

pub use analysis::{Analysis, CensusEntry, Fate};
#[cfg(all(fuzzing, feature = "cli"))]
pub use cli::fuzz;
#[cfg(feature = "cli")]
pub use cli::main;
pub use engine::Universe;
pub use error::Error;
pub use format::Format;
pub use geometry::{Edges, Point, Rect, Size};
pub use pattern::Pattern;
pub use rule::Rule;
