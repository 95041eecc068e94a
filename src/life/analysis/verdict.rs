//! How a pattern ends, and the words for it.

use std::fmt;

use crate::geometry::Point;
use crate::text::counted;

/// What a pattern is or becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Nothing is left.
    Extinct,
    /// Nothing changes.
    StillLife,
    /// The whole pattern repeats in place.
    Oscillator,
    /// The whole pattern repeats, moved.
    Spaceship,
    /// Repeating objects and spaceships that will never meet again.
    Ash,
    /// It gains the same number of cells every period, and nothing can ever stop it.
    Grows,
    /// None of the others, within the bound of the search.
    Unknown,
}

impl Fate {
    pub(super) fn repeats_as_a_whole(self) -> bool {
        matches!(self, Self::StillLife | Self::Oscillator | Self::Spaceship)
    }
}

/// The word that JSON output uses, such as `still-life`.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Extinct => "extinct",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Ash => "ash",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        })
    }
}

/// How something repeats: after `period` generations, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    /// The generations after which it has the same shape again.
    pub period: u64,
    /// How far it moves in one period.
    pub shift: Point,
}

impl Motion {
    pub(crate) fn in_place(period: u64) -> Self {
        Self { period, shift: Point::ORIGIN }
    }

    /// Whether it is a spaceship.
    pub fn moves(self) -> bool {
        self.shift != Point::ORIGIN
    }

    /// Whether it is a still life, an oscillator or a spaceship.
    pub fn fate(self) -> Fate {
        if self.moves() {
            Fate::Spaceship
        } else if self.period == 1 {
            Fate::StillLife
        } else {
            Fate::Oscillator
        }
    }

    pub(crate) fn has_same_velocity(self, other: Self) -> bool {
        self.shift * other.period as i64 == other.shift * self.period as i64
    }

    /// The shortest step along its course.
    pub fn heading(self) -> Point {
        let common = gcd(self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs()).max(1) as i64;
        Point::new(self.shift.x / common, self.shift.y / common)
    }

    /// Its speed in lowest terms, such as `c/4`, `2c/5` or `(2,1)c/6`.
    pub fn speed(self) -> String {
        let (x, y) = (self.shift.x.unsigned_abs(), self.shift.y.unsigned_abs());
        let common = gcd(gcd(x, y), self.period);
        let far = x.max(y) / common;
        let near = x.min(y) / common;
        let period = self.period / common;
        let is_oblique = near != 0 && near != far;
        let distance = if is_oblique {
            format!("({far},{near})")
        } else if far == 1 {
            String::new()
        } else {
            far.to_string()
        };
        if period == 1 { format!("{distance}c") } else { format!("{distance}c/{period}") }
    }

    /// The motion in words but with no direction, for objects of one kind that may head different ways.
    pub fn without_direction(self) -> String {
        if self.moves() {
            format!("spaceship, {}, period {}", self.speed(), self.period)
        } else {
            self.to_string()
        }
    }

    /// The way that it heads, such as "south-east". It is empty if it does not move.
    pub(crate) fn direction(self) -> String {
        let mut words = Vec::new();
        if self.shift.y != 0 {
            words.push(if self.shift.y < 0 { "north" } else { "south" });
        }
        if self.shift.x != 0 {
            words.push(if self.shift.x < 0 { "west" } else { "east" });
        }
        words.join("-")
    }
}

impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fate() {
            Fate::Spaceship => {
                write!(f, "spaceship, {} {}, period {}", self.speed(), self.direction(), self.period)
            }
            Fate::StillLife => f.write_str("still life"),
            _ => write!(f, "oscillator, period {}", self.period),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, or `u64::MAX` if it is larger.
pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b)).saturating_mul(b)
}

/// A fate other than `Unknown`, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// What the pattern is or becomes.
    pub fate: Fate,
    /// The first generation in which the pattern has its fate.
    pub since: u64,
    /// How it repeats. For ash and for growth only the period counts.
    pub motion: Motion,
    /// The population in the generation `since`.
    pub(crate) population: u64,
    /// Cells gained each period, if it grows.
    pub(crate) gain: u64,
    /// Spaceships that leave the ash.
    pub(crate) ships: u64,
}

impl Verdict {
    pub(super) fn new(fate: Fate, since: u64, motion: Motion, population: u64) -> Self {
        Self { fate, since, motion, population, gain: 0, ships: 0 }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { since, motion, .. } = *self;
        match self.fate {
            Fate::Extinct if since == 0 => f.write_str("empty"),
            Fate::Extinct => write!(f, "died at {since}"),
            Fate::StillLife => write!(f, "stands still since {since}"),
            Fate::Oscillator => write!(f, "repeats with period {} since {since}", motion.period),
            Fate::Spaceship if since == 0 => write!(f, "{motion}"),
            Fate::Spaceship => write!(f, "{motion}, since {since}"),
            Fate::Ash => {
                write!(f, "settled at {since} into ash and {}", counted(self.ships, "escaping spaceship"))
            }
            Fate::Grows => {
                write!(f, "grows by {} every {} since {since}", counted(self.gain, "cell"), motion.period)
            }
            Fate::Unknown => f.write_str("unknown"),
        }
    }
}
