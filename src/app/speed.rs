//! How fast a world plays.

use std::fmt;
use std::str::FromStr;

use torus_life::text::parse_count;
use torus_life::topology::Topology;

const SPEEDS: [u32; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 250, 500, 1000, 5000, 20_000];
/// Max speed makes at most 2 to this power of generations in a frame: about what tiles can do with a small pattern on
/// open edges, and with ash in a bounded world. Without a limit, HashLife or a cycle would end time in a second.
pub(super) const OPEN_MAX_EXPONENT: u32 = 16;
const BOUNDED_MAX_EXPONENT: u32 = 21;
const MAX_STRIDE_EXPONENT: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    /// A generation in four seconds.
    Quarter,
    /// A generation in two seconds.
    Half,
    PerSecond(u32),
    Max,
    /// 2 to this power of generations in each frame.
    Stride(u32),
}

impl Default for Speed {
    fn default() -> Self {
        Self::PerSecond(10)
    }
}

impl Speed {
    /// Generations a second; `None` for the speeds that go by frames.
    pub fn rate(self) -> Option<f64> {
        match self {
            Self::Quarter => Some(0.25),
            Self::Half => Some(0.5),
            Self::PerSecond(rate) => Some(rate.into()),
            Self::Max | Self::Stride(_) => None,
        }
    }

    pub fn faster(self) -> Self {
        Self::all().find(|&speed| speed > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::all().rfind(|&speed| speed < self).unwrap_or(self)
    }

    /// The next speed in some `direction`, past the strides that are no faster than max in a world of this shape.
    pub(super) fn changed(self, direction: fn(Self) -> Self, topology: Topology) -> Self {
        match direction(self) {
            short @ Self::Stride(exponent) if exponent <= max_exponent(topology) => {
                short.changed(direction, topology)
            }
            speed => speed,
        }
    }

    fn all() -> impl DoubleEndedIterator<Item = Self> {
        let strides = (OPEN_MAX_EXPONENT + 1..=MAX_STRIDE_EXPONENT).map(Self::Stride);
        [Self::Quarter, Self::Half]
            .into_iter()
            .chain(SPEEDS.map(Self::PerSecond))
            .chain([Self::Max])
            .chain(strides)
    }
}

/// At max speed, a frame makes 2 to this power of generations.
pub(super) fn max_exponent(topology: Topology) -> u32 {
    if topology == Topology::OPEN { OPEN_MAX_EXPONENT } else { BOUNDED_MAX_EXPONENT }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match parse_count(text).and_then(|rate| rate.try_into().ok()) {
            Some(rate @ 1..) => Ok(Self::PerSecond(rate)),
            _ if text.parse() == Ok(0.25) => Ok(Self::Quarter),
            _ if text.parse() == Ok(0.5) => Ok(Self::Half),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("a speed is a whole number of generations a second, from 1 up, or 0.5, 0.25 or \"max\""),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quarter => f.write_str("0.25/s"),
            Self::Half => f.write_str("0.5/s"),
            Self::PerSecond(rate) => write!(f, "{rate}/s"),
            Self::Max => f.write_str("max"),
            Self::Stride(exponent) => write!(f, "stride 2^{exponent}"),
        }
    }
}
