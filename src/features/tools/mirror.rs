//! The mirror, which repeats whatever is drawn about its axes.

use torus_life::geometry::{Point, Rect, Transform};
use torus_life::topology::Topology;

use super::shapes::Figure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ways {
    #[default]
    Off,
    LeftAndRight,
    Four,
    Eight,
}

impl Ways {
    pub fn next(self) -> Self {
        match self {
            Self::Off => Self::LeftAndRight,
            Self::LeftAndRight => Self::Four,
            Self::Four => Self::Eight,
            Self::Eight => Self::Off,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::LeftAndRight => "2 ways",
            Self::Four => "4 ways",
            Self::Eight => "8 ways",
        }
    }

    /// The direction of each axis.
    pub fn axes(self) -> &'static [Point] {
        const ALL: [Point; 4] = [Point::new(0, 1), Point::new(1, 0), Point::new(1, 1), Point::new(1, -1)];
        match self {
            Self::Off => &[],
            Self::LeftAndRight => &ALL[..1],
            Self::Four => &ALL[..2],
            Self::Eight => &ALL,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    pub ways: Ways,
    /// The cell in which the axes cross.
    pub centre: Point,
}

impl Mirror {
    /// `figure` with all its images.
    pub fn repeat(self, figure: Figure, topology: Topology) -> Figure {
        if self.ways == Ways::Off {
            return figure;
        }
        let to_origin = Point::ORIGIN - self.centre;
        let mut images: Figure = figure.iter().map(|area| area.moved(to_origin)).collect();
        if self.ways == Ways::Eight {
            images.extend(across_the_diagonal(&images, topology));
        }
        add_flipped(&mut images, Transform::LEFT_RIGHT);
        if self.ways != Ways::LeftAndRight {
            add_flipped(&mut images, Transform::TOP_BOTTOM);
        }
        images.into_iter().map(|area| area.moved(self.centre)).collect()
    }
}

fn add_flipped(figure: &mut Figure, flip: Transform) {
    for index in 0..figure.len() {
        figure.push(flip.apply_to_rect(figure[index]));
    }
}

/// Swaps rows and columns. A torus that is not square has no room for all of that. What would come round it a second
/// time, and spoil the symmetry in the middle, is left out.
fn across_the_diagonal(figure: &Figure, topology: Topology) -> Figure {
    let swapped = |area: Rect| Rect::from_ranges(area.rows(), area.columns());
    if !topology.is_plain_torus() {
        return figure.iter().copied().map(swapped).collect();
    }
    let extent = topology.extent();
    let lap = Rect::new(Point::new(-extent.width / 2, -extent.height / 2), extent.size());
    let room = Rect::spanning(lap.corner(), Point::ORIGIN - lap.corner());
    let mut images = Figure::new();
    for area in figure {
        let shift = Point::new(topology.width().map_or(0, |_| lap.x), topology.height().map_or(0, |_| lap.y));
        for (part, _) in area.moved(Point::ORIGIN - shift).wrapped(topology.width(), topology.height()) {
            images.extend(swapped(part.moved(shift)).intersection(room));
        }
    }
    images
}
