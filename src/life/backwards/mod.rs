//! Searches that are given the ending, and find a beginning.
//!
//! | Call | Finds |
//! |---|---|
//! | [`parent`] | An earlier generation of a world |
//! | [`stabilize`] | A still life round some cells |
//! | [`assemble`] | Gliders that build a block for each cell |
//!
//! The first two put their question to a SAT solver. The engine runs every result before it is returned.
//!
//! ```
//! use torus_life::backwards::{self, Kind, Limits};
//! use torus_life::{Cancellation, Universe, font};
//!
//! let word = Universe::from_pattern(&font::pattern_of("Hi")?)?;
//! let past = backwards::parent(&word, 2, Limits::of_seconds(10.0, &Cancellation::never()))?;
//! assert_eq!((past.kind, past.generations), (Kind::Found, 2));
//!
//! let mut world = past.start;
//! world.step(2)?;
//! assert_eq!(world.cells(), word.cells());
//! # Ok::<(), torus_life::Error>(())
//! ```

mod assemble;
mod clauses;
mod formula;
mod limits;
mod parent;
mod shrink;
mod space;
mod stabilize;
#[cfg(test)]
mod tests;

pub use assemble::{Fleet, assemble};
pub use limits::{Limits, Progress};
pub use parent::{Past, PastSearch, parent};
pub use stabilize::{Stabilization, StillLifeSearch, stabilize};

/// What a search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It found what was asked for.
    Found,
    /// It proved that there is no such thing.
    Impossible,
    /// It ran out, or was cancelled, with neither.
    Unknown,
}
