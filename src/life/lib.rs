//! Conway's Game of Life and its relatives on a bit-packed SIMD grid, with Golly's rules, edges and file formats.
//!
//! | Module | What is in it |
//! |---|---|
//! | [`engine`] | [`Universe`]: the grid, and all that steps it |
//! | [`pattern`] | [`Pattern`]: cells with a rule and notes, apart from any world |
//! | [`rule`] | [`Rule`], its notations and its files |
//! | [`geometry`], [`topology`] | Places, turns and flips; how the edges of a world join |
//! | [`mod@format`] | Reading and writing pattern files |
//! | [`viewer_script`] | The labels and settings that LifeViewer keeps in comments |
//! | [`catalog`], [`font`] | The built-in patterns; words in cells |
//! | [`analysis`] | How a pattern ends, and what it is made of |
//! | [`backwards`] | Earlier generations, still lifes round given cells, and gliders that build a drawing |
//! | [`soup_search`] | The census of many random soups |
//! | [`error`], [`text`] | The one [`Error`] type; making outside text safe to show |
//!
//! The default feature `cli` adds the `torus-life` program. Without it there are no terminal dependencies.
//!
//! # Run a pattern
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
//! # Put pieces together
//!
//! ```
//! use torus_life::{Pattern, Point, Rule, Transform, Universe, catalog};
//!
//! let glider = catalog::find("glider").expect("it is built in").pattern.clone();
//! let block = Pattern::from_points([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Point::new(x, y)))?;
//!
//! let mut world = Universe::open(Rule::default())?;
//! world.stamp(&block, Point::new(0, 0))?;
//! world.stamp(&glider.clone().transformed(Transform::HALF_TURN)?, Point::new(-20, -20))?;
//! world.stamp(&glider.transformed(Transform::LEFT_RIGHT)?, Point::new(-20, 20))?;
//!
//! // A copy goes its own way.
//! let mut later = world.try_clone()?;
//! later.step(100)?;
//! assert_eq!((world.generation(), later.generation()), (0, 100));
//! assert_eq!(later.population(), 4 + 5 + 5);
//! # Ok::<(), torus_life::Error>(())
//! ```
//!
//! # Choose the engine, and cancel a long call
//!
//! ```
//! use std::thread;
//! use torus_life::{Cancellation, Engine, Error, Universe, catalog};
//!
//! let gun = &catalog::find("gosper glider gun").expect("it is built in").pattern;
//! let mut quick = Universe::from_pattern(gun)?.with_engine(Engine::HashLife, Some(64 << 20))?;
//! quick.step(30_000_000)?;
//! assert_eq!(quick.population(), 36 + 5 * 1_000_000);
//!
//! let mut slow = Universe::from_pattern(gun)?.with_engine(Engine::Tiles, None)?;
//! let cancellation = Cancellation::default();
//! let outcome = thread::scope(|scope| {
//!     scope.spawn(|| cancellation.cancel());
//!     slow.step_cancellable(30_000_000, &cancellation)
//! });
//! assert!(matches!(outcome, Err(Error::Cancelled)));
//! # Ok::<(), torus_life::Error>(())
//! ```
//!
//! # Search soups
//!
//! ```
//! use torus_life::geometry::Symmetry;
//! use torus_life::soup_search::{SoupRange, SoupSearch, Tally};
//! use torus_life::{Cancellation, Error, Rule};
//!
//! let wanted = SoupRange::new("torus".parse()?, 0..3);
//! let search = SoupSearch { wanted, threads: None, cancellation: &Cancellation::never() };
//! let mut tally = Tally::new(Rule::default(), Symmetry::NONE);
//! search.run(&mut tally, |_so_far| Ok::<(), Error>(()))?;
//!
//! let (commonest, seen) = tally.census()[0];
//! assert_eq!((&**commonest, seen.count), ("xp2_7", 61));
//! # Ok::<(), torus_life::Error>(())
//! ```
//!
//! # Tell errors apart
//!
//! ```
//! use torus_life::{Error, Pattern};
//!
//! match "x = 1, y = 1\nz!".parse::<Pattern>() {
//!     Err(Error::Pattern { line, .. }) => assert_eq!(line, Some(2)),
//!     other => panic!("expected a damaged pattern, not {other:?}"),
//! }
//! ```

pub mod analysis;
pub mod backwards;
mod cancellation;
pub mod catalog;
pub mod engine;
pub mod error;
pub mod font;
pub mod format;
pub mod geometry;
mod lines;
pub mod pattern;
pub mod rule;
mod sort;
pub mod soup_search;
#[cfg(test)]
mod testing;
pub mod text;
pub mod topology;
pub mod viewer_script;

pub use analysis::{Analysis, CensusEntry, Fate};
pub use cancellation::Cancellation;
pub use engine::{Engine, Universe};
pub use error::Error;
pub use format::Format;
pub use geometry::{Edges, Point, Rect, Size, Transform};
pub use pattern::Pattern;
pub use rule::Rule;
