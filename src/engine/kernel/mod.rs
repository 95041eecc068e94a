//! Rules as logic on vectors of cells. Every store steps its cells through these parts.
//!
//! [`lanes`] hides the instruction set, [`tile`] and [`window`] lay cells out for it, a [`circuit`] computes
//! which cells are alive next, and [`writers`] and [`decay`] store the result.

pub(super) mod circuit;
pub(super) mod decay;
pub(super) mod lanes;
pub(super) mod tile;
pub(super) mod window;
pub(super) mod writers;
