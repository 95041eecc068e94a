//! Rules as logic on vectors of cells. Every store steps its cells through these parts.
//!
//! [`lanes`] hides the instruction set, [`tile`], [`window`] and [`column`](mod@column) lay cells out for it, a
//! [`circuit`] computes which cells are alive next, and [`writers`] and [`decay`] store the result. A [`stepper`] joins
//! them for one rule, and [`square`] runs it on a tile that stands alone.
//!
//! | Rule | Method | File |
//! |---|---|---|
//! | Life | A fixed circuit | `circuit/life.rs` |
//! | Others that only count | An adder, then ternary instructions, or else a polynomial | `circuit/totalistic.rs`, `polynomial.rs` |
//! | Non-totalistic | A decision diagram, run as a program | `circuit/decision.rs` |
//! | Dying states | Planes that count a cell's age in binary | `decay.rs` |
//! | Rule files and marks | A cache from neighbourhoods to states | `lookup.rs` |
//! | Larger than Life | Running sums along rows, columns and diagonals | `counting.rs` |
//!
//! A circuit is inlined whole wherever it is used, once for each back end. To keep the build short, only Life is joined
//! to every way of writing a tile, and only Life has special code on AVX-512 without VBMI2.

pub(super) mod circuit;
pub(super) mod column;
pub(super) mod counting;
pub(super) mod decay;
pub(super) mod lanes;
pub(super) mod lookup;
pub(super) mod square;
pub(super) mod stepper;
pub(super) mod tile;
pub(super) mod window;
pub(super) mod writers;
