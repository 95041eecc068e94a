//! The size of a world and what lies beyond its edges, with Golly's notation for both.

use std::fmt;

use super::{FARTHEST, Point, Rect, Size};
use crate::error::{Error, Result};

/// The largest grid: 1 GiB for the two generations that a two-state world keeps.
pub(crate) const MOST_CELLS: i64 = 1 << 32;

/// What lies beyond the edges of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Opposite edges are joined.
    Torus,
    /// Everything beyond the edges is dead.
    Plane,
    /// There are no edges: the grid grows before anything reaches them.
    Open,
    /// A Klein bottle: opposite edges are joined, one pair with a twist.
    Klein,
    /// A cross-surface: both pairs of opposite edges are joined with a twist.
    Cross,
    /// The top edge is joined to the left and the bottom to the right. The world must be square.
    Sphere,
}

impl Edges {
    pub(crate) const ALL: [Self; 6] =
        [Self::Torus, Self::Plane, Self::Open, Self::Klein, Self::Cross, Self::Sphere];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Plane => "plane",
            Self::Open => "open",
            Self::Klein => "klein",
            Self::Cross => "cross",
            Self::Sphere => "sphere",
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Torus => "What leaves on one side comes back on the other",
            Self::Plane => "A wall of dead cells all round",
            Self::Open => "No edges: the world grows with the pattern",
            Self::Klein => "Klein bottle: crossing a side mirrors the pattern",
            Self::Cross => "Cross-surface: crossing any edge mirrors the pattern",
            Self::Sphere => "Top joins left and bottom joins right, on a square",
        }
    }
}

/// One dimension of a world, and the pair of edges that run along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    /// 0 is unbounded.
    length: i64,
    /// Crossing one of these edges mirrors the position along it.
    twisted: bool,
    /// Crossing one of these edges moves the position along it.
    shift: i64,
}

impl Side {
    fn of_length(length: i64) -> Self {
        Self { length, ..Self::default() }
    }

    /// How many times `position` has gone round.
    fn laps(self, position: i64) -> i64 {
        if self.length == 0 || (0..self.length).contains(&position) {
            0
        } else {
            position.div_euclid(self.length)
        }
    }

    /// Where `position` ends up after this side's edges were crossed `crossings` times.
    fn carry(self, position: i64, crossings: i64) -> i64 {
        let position = match self.twisted {
            true if crossings % 2 != 0 => self.length - 1 - self.shift - position,
            true => position,
            false => position + crossings % self.length.max(1) * self.shift,
        };
        position - self.laps(position) * self.length
    }

    fn parse(text: &str) -> Result<Self, String> {
        let twisted = text.contains('*');
        let text = text.replacen('*', "", 1);
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let number = |digits: &str| match digits.parse::<i64>() {
            _ if digits.is_empty() => Ok(0),
            Ok(number) if number.unsigned_abs() < 1 << 31 => Ok(number),
            Ok(number) if (0..=MOST_CELLS).contains(&number) && digits == length => Ok(number),
            _ => Err("a grid is written like :T100,80".to_string()),
        };
        Ok(Self { length: number(length)?, twisted, shift: number(shift)? })
    }
}

/// The shape of a world. On a bounded side, cells are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology {
    edges: Edges,
    across: Side,
    down: Side,
}

impl Topology {
    const UNBOUNDED: Side = Side { length: 0, twisted: false, shift: 0 };
    pub const OPEN: Self = Self { edges: Edges::Open, across: Self::UNBOUNDED, down: Self::UNBOUNDED };

    pub fn new(size: Size, edges: Edges) -> Result<Self> {
        if size.width < 1 || size.height < 1 {
            return Err(Error::world(format!("a {size} world is impossible: the smallest is 1x1")));
        }
        check_area(size)?;
        let (mut across, mut down) = (Side::of_length(size.width), Side::of_length(size.height));
        match edges {
            Edges::Open => return Ok(Self::OPEN),
            Edges::Klein => down.twisted = true,
            Edges::Cross => (across.twisted, down.twisted) = (true, true),
            Edges::Sphere if size.width != size.height => {
                return Err(Error::world(format!("a sphere must be square, and {size} is not")));
            }
            Edges::Torus | Edges::Plane | Edges::Sphere => {}
        }
        Ok(Self { edges, across, down })
    }

    /// Reads what follows the colon of a rule, such as `T100,80`.
    pub fn parse(suffix: &str) -> Result<Self, String> {
        let mut letters = suffix.chars();
        let edges = match letters.next().map(|letter| letter.to_ascii_uppercase()) {
            None => return Ok(Self::OPEN),
            Some('T') => Edges::Torus,
            Some('P') => Edges::Plane,
            Some('K') => Edges::Klein,
            Some('C') => Edges::Cross,
            Some('S') => Edges::Sphere,
            Some(_) => return Err("a grid starts with T, P, K, C or S".into()),
        };
        let (across, down) = match letters.as_str().split_once(',') {
            Some(_) if edges == Edges::Sphere => return Err("a sphere has one number, like :S30".into()),
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => Side::parse(letters.as_str()).map(|side| (side, Side::of_length(side.length)))?,
        };
        Self { edges, across, down }.normalized().map_err(String::from)
    }

    fn normalized(mut self) -> Result<Self, &'static str> {
        let sides = [self.across, self.down];
        let count = |test: fn(&Side) -> bool| sides.iter().filter(|side| test(side)).count();
        let (unbounded, twists) = (count(|side| side.length == 0), count(|side| side.twisted));
        let shifts = count(|side| side.shift != 0);
        if unbounded > 0 && !matches!(self.edges, Edges::Torus | Edges::Plane) {
            return Err("only a torus or a plane can have an unbounded side");
        }
        if twists > usize::from(self.edges == Edges::Klein) {
            return Err("only a Klein bottle has a '*', and on one side only");
        }
        if shifts > usize::from(matches!(self.edges, Edges::Torus | Edges::Klein) && unbounded == 0) {
            return Err("only a bounded torus or Klein bottle has a shift, and on one side only");
        }
        self.across.twisted |= self.edges == Edges::Cross;
        self.down.twisted |= self.edges == Edges::Cross || (self.edges == Edges::Klein && twists == 0);
        for side in [&mut self.across, &mut self.down] {
            side.shift = match self.edges {
                Edges::Klein => i64::from(side.shift != 0 && side.twisted && side.length % 2 == 0),
                _ => side.shift % side.length.max(1),
            };
        }
        Ok(if unbounded == 2 { Self::OPEN } else { self })
    }

    pub fn edges(self) -> Edges {
        self.edges
    }

    pub fn width(self) -> Option<i64> {
        Some(self.across.length).filter(|&length| length > 0)
    }

    pub fn height(self) -> Option<i64> {
        Some(self.down.length).filter(|&length| length > 0)
    }

    /// The size, if both sides are bounded.
    pub fn size(self) -> Option<Size> {
        Some(Size::new(self.width()?, self.height()?))
    }

    /// Every cell that exists.
    pub fn extent(self) -> Rect {
        let range = |length: Option<i64>| length.map_or(-FARTHEST..FARTHEST + 1, |length| 0..length);
        Rect::from_ranges(range(self.width()), range(self.height()))
    }

    /// The cell that pattern files call 0,0.
    pub fn file_origin(self) -> Point {
        Point::new(self.across.length / 2, self.down.length / 2)
    }

    /// Whether each edge is joined straight to the one opposite, with no shift.
    pub fn is_plain_torus(self) -> bool {
        self.edges == Edges::Torus && self.across.shift == 0 && self.down.shift == 0
    }

    /// The cell that `point` stands for once the edges are joined; `None` beyond a dead border.
    pub fn fold(self, point: Point) -> Option<Point> {
        let laps = Point::new(self.across.laps(point.x), self.down.laps(point.y));
        match self.edges {
            _ if laps == Point::ORIGIN => Some(point),
            Edges::Plane | Edges::Open => None,
            Edges::Sphere if laps.x != 0 && laps.y != 0 => Some(self.extent().nearest(point)),
            Edges::Sphere => {
                // A step of n past an edge is n cells in from the edge that it is joined to.
                let last = self.across.length - 1;
                let mirror = |at: i64| if at < 0 { -1 - at } else { at.min(2 * last + 1 - at) };
                Some(self.extent().nearest(Point::new(mirror(point.y), mirror(point.x))))
            }
            _ => Some(Point::new(self.across.carry(point.x, laps.y), self.down.carry(point.y, laps.x))),
        }
    }

    /// The parts of the world that `area` covers, each with the offset that takes it to its place in `area`.
    /// Only a plain torus goes on past its edges.
    pub fn parts_of(self, area: Rect) -> Vec<(Rect, Point)> {
        if self.is_plain_torus() {
            return area.wrapped(self.width(), self.height());
        }
        area.intersection(self.extent()).map(|part| (part, Point::ORIGIN)).into_iter().collect()
    }

    /// Words for people, such as "torus 40x22".
    pub fn description(self) -> String {
        let side = |length: Option<i64>| length.map_or("open".into(), |length| length.to_string());
        match (self.edges, self.size()) {
            (Edges::Open, _) => "open".into(),
            (edges, Some(size)) => format!("{} {size}", edges.name()),
            (edges, None) => format!("{} {} x {}", edges.name(), side(self.width()), side(self.height())),
        }
    }
}

/// Refuses a grid of more than [`MOST_CELLS`].
pub(crate) fn check_area(size: Size) -> Result<()> {
    if size.area() > MOST_CELLS {
        return Err(Error::world(format!(
            "{size} is too large for a dense grid, which holds up to 2^32 cells"
        )));
    }
    Ok(())
}

/// The suffix that Golly puts on a rule: empty for open edges.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.edges {
            Edges::Open => return Ok(()),
            Edges::Sphere => return write!(f, ":S{}", self.across.length),
            Edges::Torus => 'T',
            Edges::Plane => 'P',
            Edges::Klein => 'K',
            Edges::Cross => 'C',
        };
        let side = |side: Side| {
            let twist = if side.twisted && self.edges == Edges::Klein { "*" } else { "" };
            let shift = if side.shift == 0 { String::new() } else { format!("{:+}", side.shift) };
            format!("{}{twist}{shift}", side.length)
        };
        write!(f, ":{letter}{},{}", side(self.across), side(self.down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_print_in_canonical_form() {
        for (given, canonical) in [
            ("t11", ":T11,11"),
            ("T10+13,8", ":T10+3,8"),
            ("T10,8-2", ":T10,8-2"),
            ("T0,68", ":T0,68"),
            ("K10,8", ":K10,8*"),
            ("K10*+3,8", ":K10*+1,8"),
            ("K9*+1,8", ":K9*,8"),
            ("C10", ":C10,10"),
            ("S7", ":S7"),
            ("T0", ""),
            ("T", ""),
            ("", ""),
        ] {
            assert_eq!(Topology::parse(given).unwrap().to_string(), canonical, "{given}");
        }
    }

    #[test]
    fn impossible_suffixes_are_refused() {
        for suffix in ["S10,10", "T10x8", "K0,5", "T10+1,8+1", "T0,8+1", "T10*,8", "K4*,4*", "P5+1,5", "Q5"] {
            assert!(Topology::parse(suffix).is_err(), "{suffix}");
        }
    }

    #[test]
    fn each_kind_of_edge_leads_to_its_own_cell() {
        for (suffix, (x, y), expected) in [
            ("T10,8", (-1, 8), Some((9, 0))),
            ("T10+3,8", (2, 8), Some((5, 0))),
            ("T10,8+3", (-1, 1), Some((9, 6))),
            ("T0,8", (-50, -1), Some((-50, 7))),
            ("P10,8", (10, 3), None),
            ("K10*,8", (2, -1), Some((7, 7))),
            ("K10*+1,8", (2, -1), Some((6, 7))),
            ("K10,8*", (10, 2), Some((0, 5))),
            ("C10,8", (-1, -1), Some((0, 0))),
            ("S10", (3, -1), Some((0, 3))),
            ("S10", (10, 3), Some((3, 9))),
            ("S10", (10, -1), Some((9, 0))),
        ] {
            let folded = Topology::parse(suffix).unwrap().fold(Point::new(x, y));
            assert_eq!(folded, expected.map(|(x, y)| Point::new(x, y)), "{suffix}");
        }
    }
}
