//! The collision of two gliders that makes a block, turned and flipped in all eight ways.

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size, Transform};
use crate::pattern::Cells;
use crate::rule::Rule;

/// The distance between blocks. Any closer, and a collision would disturb its neighbours on both sides.
pub(super) const PITCH: i64 = 6;
/// A glider moves one cell along each axis in so many generations. The collision takes as many.
pub(super) const PERIOD: i64 = 4;

/// Two gliders from the north, as they are one period before they have become the block with its top left at 0,0.
const GLIDERS: [[(i64, i64); 5]; 2] =
    [[(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)], [(3, -5), (2, -4), (2, -3), (3, -3), (4, -3)]];
const NORTH: Point = Point::new(0, -1);

pub(super) struct Glider {
    /// Its cells one period before the block is there, and in the three generations after that, if it met nothing.
    phases: Vec<Cells>,
    /// The diagonal step towards where it comes from.
    pub backwards: Point,
    /// Where its middle would be when the block is there, in quarters of a cell. It moves one each generation.
    pub last_place: Point,
}

impl Glider {
    fn new(cells: Cells) -> Result<Self> {
        let mut world = Universe::open(Rule::default())?.with_cells(&cells, Point::ORIGIN)?;
        let mut phases = Vec::new();
        let mut corners = Point::ORIGIN;
        for _ in 0..PERIOD {
            phases.push(world.cells());
            world.step(1)?;
            corners = corners + world.bounds().unwrap_or_default().corner();
        }
        let backwards =
            cells.bounds().unwrap_or_default().corner() - world.bounds().unwrap_or_default().corner();
        // The sum of the corners stands for the middle of those four generations, which is a little too early.
        Ok(Self { phases, backwards, last_place: corners - backwards * 2 })
    }

    /// Its cells so many `generations` before the block is there.
    fn cells_before(&self, generations: i64) -> Cells {
        let since_first_phase = PERIOD - generations;
        let phase = &self.phases[since_first_phase.rem_euclid(PERIOD) as usize];
        phase.moved(self.backwards * -since_first_phase.div_euclid(PERIOD))
    }
}

pub(super) struct Recipe {
    /// The step towards the side that both gliders come from.
    pub side: Point,
    pub gliders: [Glider; 2],
    /// Where blocks are in the way of the collision or near the ends of the lanes, counted in pitches.
    near_obstacles: Vec<Point>,
}

impl Recipe {
    /// Beyond so many pitches from the block, the lanes only repeat themselves.
    const NEAR: i64 = 3;

    pub fn all() -> Result<Vec<Self>> {
        Transform::ALL.into_iter().map(Self::new).collect()
    }

    fn new(transform: Transform) -> Result<Self> {
        let block = Rect::of_size(Size::new(2, 2));
        let corner = transform.apply_to_rect(block).corner();
        let [first, second] = GLIDERS.map(|cells| {
            Glider::new(cells.into_iter().map(|(x, y)| transform.apply(Point::new(x, y)) - corner).collect())
        });
        let gliders = [first?, second?];

        let mut world = Universe::open(Rule::default())?;
        for glider in &gliders {
            world.stamp_cells(&glider.cells_before(PERIOD * PITCH * 2 * Self::NEAR), Point::ORIGIN)?;
        }
        let mut swept = Cells::default();
        for _ in 0..=PERIOD * PITCH * 2 * Self::NEAR {
            swept = swept.union(&world.cells());
            world.step(1)?;
        }
        // Cells that are two apart have a neighbour in common.
        let is_in_the_way =
            |&offset: &Point| !swept.clipped(block.moved(offset * PITCH).padded(2)).is_empty();
        let near = Rect::at(Point::ORIGIN).padded(Self::NEAR + 1).points();
        let near_obstacles = near.filter(|&offset| offset != Point::ORIGIN).filter(is_in_the_way).collect();
        Ok(Self { side: transform.apply(NORTH), gliders, near_obstacles })
    }

    /// How far `offset` lies towards the side that the gliders come from.
    pub fn outwards(&self, offset: Point) -> i64 {
        offset.x * self.side.x + offset.y * self.side.y
    }

    /// Every place where a block would be in the way, up to `reach` pitches out.
    pub fn obstacles(&self, reach: i64) -> Vec<Point> {
        let mut obstacles = self.near_obstacles.clone();
        obstacles.retain(|&offset| self.outwards(offset) <= Self::NEAR);
        for &offset in self.near_obstacles.iter().filter(|&&offset| self.outwards(offset) == Self::NEAR) {
            for Glider { backwards, .. } in &self.gliders {
                let is_on_its_lane = offset.x * backwards.x > 0 && offset.y * backwards.y > 0;
                if is_on_its_lane {
                    obstacles.extend((1..reach).map(|steps| offset + *backwards * steps));
                }
            }
        }
        obstacles
    }

    /// The cells of both gliders so many `generations` before they have become the block at `corner`.
    pub fn gliders_before(&self, generations: i64, corner: Point) -> Vec<Point> {
        let [first, second] = self.gliders.each_ref().map(|glider| glider.cells_before(generations));
        first.points().chain(second.points()).map(|cell| cell + corner).collect()
    }
}
