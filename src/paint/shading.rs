//! The shade of each dot in view. Ages and trails are remembered here, for the view alone, so that they cost
//! nothing in the engine and nothing for a large world.

use super::viewport::Viewport;
use crate::engine::Universe;
use crate::geometry::{Point, Rect};
use crate::pattern::ALIVE;

/// What a dot shows. In a character of several dots, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shade {
    /// Beyond the border of the world.
    Outside,
    Empty,
    /// From 0, just died, to 2.
    Trail(u8),
    Selected,
    /// A dying state of a Generations rule, from 0 to 3.
    Dying(u8),
    /// From 0, newborn, to 5.
    Live(u8),
    /// Many cells in a dot, from 0, a few, to 5.
    Dense(u8),
    /// A ghost or the cursor.
    Marked,
}

impl Shade {
    /// In the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        let steps = [(Self::Trail as fn(u8) -> Self, 3), (Self::Dying, 4), (Self::Live, 6), (Self::Dense, 6)];
        [Self::Outside, Self::Empty, Self::Selected, Self::Marked]
            .into_iter()
            .chain(steps.into_iter().flat_map(|(kind, count)| (0..count).map(kind)))
    }

    #[inline]
    pub fn index(self) -> u8 {
        match self {
            Self::Outside => 0,
            Self::Empty => 1,
            Self::Selected => 2,
            Self::Marked => 3,
            Self::Trail(step) => 4 + step,
            Self::Dying(step) => 7 + step,
            Self::Live(step) => 11 + step,
            Self::Dense(step) => 17 + step,
        }
    }

    /// Whether it is drawn with a glyph, rather than as a background.
    #[inline]
    pub fn is_solid(self) -> bool {
        self > Self::Selected
    }
}

/// The dots to be shaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Framing {
    pub dots: Rect,
    pub cells_per_dot: i64,
    /// The cells that count as the world. A torus shows each of its cells once, around the view's centre.
    pub world: Rect,
}

impl Framing {
    pub fn of(view: &Viewport, world: &Universe) -> Self {
        let (topology, mut extent) = (world.topology(), world.topology().extent());
        if topology.is_plain_torus() {
            extent.x = topology.width().map_or(extent.x, |width| view.centre.x - width / 2);
            extent.y = topology.height().map_or(extent.y, |height| view.centre.y - height / 2);
        }
        Self { dots: view.dots(), cells_per_dot: view.zoom.cells_per_dot(), world: extent }
    }

    /// A dot for each cell of `area`.
    pub fn of_area(area: Rect, world: &Universe) -> Self {
        Self { dots: area, cells_per_dot: 1, world: world.topology().extent() }
    }
}

/// A dot's past: generations alive if above 0, generations since it died if below, 0 if nothing is known.
type Age = i8;
/// The age of a cell that was alive when it came into view.
const UNKNOWN_AGE: Age = 3;
const MAX_TRAIL: Age = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shading {
    framing: Framing,
    generation: u64,
    ages: Vec<Age>,
    shades: Vec<Shade>,
}

impl Shading {
    /// Without a past.
    pub fn of(world: &Universe, framing: Framing) -> Self {
        let mut shading = Self::default();
        shading.refresh(world, framing);
        shading
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    /// Row by row.
    pub fn shades(&self) -> &[Shade] {
        &self.shades
    }

    /// Looks at the world again. If it has moved on, by however many generations, everything ages by one.
    pub fn refresh(&mut self, world: &Universe, framing: Framing) {
        let Framing { dots, cells_per_dot: side, world: extent } = framing;
        let along = |start: i64, end: i64| start.div_euclid(side)..(end - 1).div_euclid(side) + 1;
        let inside = Rect::from_ranges(along(extent.x, extent.right()), along(extent.y, extent.bottom()))
            .intersection(dots);
        let mut next = Self {
            framing,
            generation: world.generation(),
            ages: Vec::new(),
            shades: vec![Shade::Outside; dots.size().area() as usize],
        };
        match inside {
            Some(inside) if side == 1 => next.shade_cells(world, inside, self),
            Some(inside) => next.shade_densities(world, inside),
            None => {}
        }
        *self = next;
    }

    fn place(&self, dot: Point) -> usize {
        let dots = self.framing.dots;
        ((dot.y - dots.y) * dots.width + dot.x - dots.x) as usize
    }

    fn shade_cells(&mut self, world: &Universe, inside: Rect, before: &Self) {
        let has_past = !before.ages.is_empty() && before.generation <= self.generation;
        let past =
            |dot| (has_past && before.framing.dots.contains(dot)).then(|| before.ages[before.place(dot)]);
        let passed = Age::from(self.generation != before.generation);
        self.ages = vec![0; self.shades.len()];
        // First every dot is taken to be dead now.
        let remembered = inside.intersection(before.framing.dots).filter(|_| has_past).unwrap_or_default();
        for y in inside.rows() {
            let start = self.place(Point::new(inside.x, y));
            self.shades[start..][..inside.width as usize].fill(Shade::Empty);
        }
        for first in remembered.rows().map(|y| Point::new(remembered.x, y)) {
            let ages = &before.ages[before.place(first)..][..remembered.width as usize];
            for (place, &age) in (self.place(first)..).zip(ages).filter(|&(_, &age)| age != 0) {
                let age = age.min(0) - passed;
                if (-MAX_TRAIL..0).contains(&age) {
                    self.ages[place] = age;
                    self.shades[place] = Shade::Trail([0, 1, 1, 2, 2, 2][(-age - 1) as usize]);
                }
            }
        }
        let dying_states = u32::from(world.rule().states() - 2).max(1);
        for (cell, state) in world.wrapped_cells(inside).iter() {
            let place = self.place(cell);
            let age =
                past(cell).map_or(UNKNOWN_AGE, |age| if age > 0 { age.saturating_add(passed) } else { 1 });
            (self.ages[place], self.shades[place]) = match state {
                ALIVE => (
                    age,
                    Shade::Live([1, 2, 4, 9, 20].into_iter().filter(|&older| age > older).count() as u8),
                ),
                _ => (-1, Shade::Dying((u32::from(state - 2) * 4 / dying_states) as u8)),
            };
        }
    }

    fn shade_densities(&mut self, world: &Universe, inside: Rect) {
        let (side, topology) = (self.framing.cells_per_dot, world.topology());
        // Across a seam the dots start afresh, which moves them by less than one.
        let laps = |length: Option<i64>| {
            length.filter(|_| topology.is_plain_torus()).map(|length| (length + side - 1) / side)
        };
        for (part, offset) in inside.wrapped(laps(topology.width()), laps(topology.height())) {
            for (dot, density) in part.points().zip(world.densities(
                crate::geometry::DotRect { x: part.x, y: part.y, width: part.width, height: part.height },
                side,
            )) {
                let step = [0.02, 0.06, 0.12, 0.22, 0.4].into_iter().filter(|&least| density > least).count();
                let place = self.place(dot + offset);
                self.shades[place] = if density > 0.0 { Shade::Dense(step as u8) } else { Shade::Empty };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Edges, Size};
    use crate::pattern::Cells;

    #[test]
    fn shades_are_numbered_in_order() {
        assert!(Shade::all().enumerate().all(|(index, shade)| usize::from(shade.index()) == index));
    }

    #[test]
    fn a_blinker_has_an_old_heart_newborn_tips_and_a_trail() {
        let mut world = Universe::new(Size::new(5, 5), Edges::Torus, Default::default()).unwrap();
        world.stamp(&Cells::from_picture("OOO"), Point::new(1, 2)).unwrap();
        let framing = Framing::of_area(Rect::from_ranges(1..3, 1..3), &world);
        let mut shading = Shading::of(&world, framing);
        for _ in 0..31 {
            world.step(1).unwrap();
            shading.refresh(&world, framing);
        }
        assert_eq!(shading.shades(), [Shade::Empty, Shade::Live(0), Shade::Trail(0), Shade::Live(5)]);
    }
}
