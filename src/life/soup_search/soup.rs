//! The soups that apgsearch makes from a root and an index.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use hmac_sha256::Hash as Sha256;

use crate::error::{Error, Result};
use crate::geometry::{Point, Symmetry};
use crate::pattern::{ALIVE, Cells, CellsBuilder, Notes, Pattern};
use crate::rule::Rule;
use crate::text::{excerpt, parse_count};

const MAX_ROOT_BYTES: usize = 200;
/// Soups are numbered below this, so that a sum of two cannot overflow, and JSON that is read as floating point is
/// exact.
pub const MAX_INDEX: u64 = 1 << 53;

/// The text that a series of soups is made from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Root(Arc<str>);

impl Root {
    /// A root that is made from a random number.
    pub fn from_seed(seed: u64) -> Self {
        Self(format!("t{:012x}_", seed >> 16).into())
    }
}

impl FromStr for Root {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_ROOT_BYTES {
            return Err(Error::census(format!("a root has at most {MAX_ROOT_BYTES} bytes")));
        }
        if text.contains(char::is_control) {
            return Err(Error::census("a root cannot have control characters"));
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of one soup, written `soup:ROOT:INDEX`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SoupName {
    pub(crate) root: Root,
    /// Its number among the soups of its root.
    pub index: u64,
}

impl FromStr for SoupName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let malformed = || Error::census(format!("'{}' is not written like soup:torus:12", excerpt(text)));
        let rest = text.strip_prefix(Self::PREFIX).ok_or_else(malformed)?;
        let (root, index) = rest.rsplit_once(':').ok_or_else(malformed)?;
        let index = parse_count(index).filter(|&index| index < MAX_INDEX).ok_or_else(malformed)?;
        Ok(Self { root: root.parse()?, index })
    }
}

impl fmt::Display for SoupName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}:{}", Self::PREFIX, self.root, self.index)
    }
}

macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl TryFrom<String> for $type {
            type Error = Error;

            fn try_from(text: String) -> Result<Self> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(Root, SoupName);

/// A row in each number, with the leftmost cell in bit 0.
type Square = [u16; 16];

/// The quarters of a soup in the order in which they are filled: whether each is to the left, and whether it is above.
const QUARTERS: [(bool, bool); 4] = [(false, false), (true, true), (true, false), (false, true)];

fn transposed(square: Square) -> Square {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (square[x] >> y & 1) << x))
}

/// The cells that `half` keeps of each row, with their mirror images in the diagonal.
fn folded(square: Square, half: impl Fn(usize) -> u16) -> Square {
    let kept: Square = std::array::from_fn(|y| square[y] & half(y));
    let mirrored = transposed(kept);
    std::array::from_fn(|y| kept[y] | mirrored[y])
}

impl SoupName {
    /// How every soup's name begins.
    pub const PREFIX: &str = "soup:";

    pub(crate) fn cells(&self, symmetry: Symmetry) -> Cells {
        let mut index = itoa::Buffer::new();
        let mut hasher = Sha256::new();
        hasher.update(&*self.root.0);
        hasher.update(index.format(self.index));
        let digest = hasher.finalize();
        let plain: Square =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let upper = || folded(plain, |y| !0 << y);
        let lower = || folded(plain, |y| !0 >> (15 - y));

        let name = symmetry.name();
        let (group, centre) = name.split_at(name.len() - 1);
        // A square for each of the first `QUARTERS`. Each is then mirrored as its place suggests.
        let quarters: &[Square] = match group {
            "C" => &[plain],
            "C2_" if centre == "2" && !self.root.0.starts_with("l_") => &[transposed(plain); 2],
            "C2_" => &[plain; 2],
            "C4_" => &[plain, plain, transposed(plain), transposed(plain)],
            "D2_+" => &[plain, [0; 16], [0; 16], plain],
            "D2_" => &[upper()],
            "D4_+" => &[plain; 4],
            "D4_x" => &[upper(), upper(), lower(), lower()],
            _ => &[upper(); 4],
        };
        // With a gap of 0 the mirror image shares a line of cells.
        let gap_x = if centre == "1" { 0 } else { 1 };
        let gap_y = if centre == "4" || name == "D2_+2" { 1 } else { 0 };

        let mut cells = CellsBuilder::default();
        for (square, (is_left, is_up)) in quarters.iter().zip(QUARTERS) {
            for (y, &row) in (0..).zip(square) {
                let x = if is_left { -15 - gap_x } else { 0 };
                let y = if is_up { -gap_y - y } else { y };
                let row = if is_left { row.reverse_bits() } else { row };
                cells.add_word(Point::new(x, y), row.into(), ALIVE);
            }
        }
        cells.finish()
    }

    /// The soup that this name stands for, as a pattern.
    pub fn pattern(&self, symmetry: Symmetry, rule: Rule) -> Pattern {
        let kind = if symmetry == Symmetry::NONE { String::new() } else { format!(" {}", symmetry.name()) };
        let notes = Notes { name: Some(format!("{self}{kind}")), ..Notes::default() };
        Pattern { cells: self.cells(symmetry).into(), rule: Some(rule), notes, ..Pattern::default() }
    }
}
