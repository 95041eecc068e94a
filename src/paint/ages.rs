//! Shades the dots in view. Ages and trails are remembered here, for the view alone, so that they cost nothing in
//! the engine and nothing for a large world.

use torus_life::engine::Universe;
use torus_life::geometry::{DotPoint, DotRect, Point};
use torus_life::pattern::set_bits;

use super::scene::{Framing, Scene};
use super::shade::Shade;

/// A dot's past: generations alive if above 0, generations since it died if below, 0 if nothing is known.
type Age = i8;
/// The age of a cell that was alive when it came into view.
const UNKNOWN_AGE: Age = 3;
/// The shade of a live cell at each age. Older ones have the last.
const STEP_OF_AGE: [u8; 22] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5];
const MAX_TRAIL: Age = 6;
/// The shade of a trail in each generation after its cell died.
const STEP_OF_TRAIL: [u8; MAX_TRAIL as usize] = [0, 1, 1, 2, 2, 2];
/// A dot of many cells is a step brighter for each of these densities that it exceeds.
const DENSITY_STEPS: [f32; 5] = [0.02, 0.06, 0.12, 0.22, 0.4];

#[derive(Clone, Copy, Debug, Default)]
struct Past {
    age: Age,
    /// Whether it goes on and off with every generation. It then leaves no trail, which would make a blinker a cross.
    blinks: bool,
}

/// The past of each dot in the last scene.
#[derive(Debug, Default)]
pub(crate) struct Ages {
    framing: Framing,
    /// The generation of the last scene. `None` comes before every generation.
    generation: Option<u64>,
    /// One for each dot, row by row; or empty if the dots were too small to show ages.
    ages: Vec<Past>,
}

impl Scene {
    /// One generation by itself, without ages or trails. [`Ages`] makes scenes that have them.
    pub fn of(world: &Universe, framing: Framing) -> Self {
        Ages::default().next_scene(world, framing)
    }
}

impl Ages {
    /// Looks at the world again. If it has moved on, by however many generations, everything ages by one.
    pub fn next_scene(&mut self, world: &Universe, framing: Framing) -> Scene {
        let mut scene = Scene {
            framing,
            rule: world.rule(),
            shades: vec![Shade::Outside.into(); framing.dots.size().area() as usize],
        };
        let mut ages = Vec::new();
        if let Some(inside) =
            DotRect::covering(framing.world, framing.cells_per_dot).intersection(framing.dots)
        {
            for y in inside.rows() {
                let start = framing.index_of(DotPoint::new(inside.x, y));
                scene.shades[start..][..inside.width as usize].fill(Shade::Empty.into());
            }
            match framing.cells_per_dot {
                1 if framing.has_ages => ages = self.shade_cells(&mut scene, world, inside),
                1 => shade_without_ages(&mut scene, world, inside),
                _ => shade_densities(&mut scene, world, inside),
            }
        }
        *self = Self { framing, generation: Some(world.generation()), ages };
        scene
    }

    /// Takes the last scene to be the one just before the next, whatever their generations.
    pub fn precede_any(&mut self) {
        self.generation = None;
    }

    /// Makes trails a step dimmer, although the world stands still.
    pub fn fade_trails(&mut self) {
        for past in &mut self.ages {
            if past.age < 0 {
                past.age -= 2;
            }
        }
    }

    /// Shades the dots `inside` the world by their past, and returns the new ages.
    fn shade_cells(&self, scene: &mut Scene, world: &Universe, inside: DotRect) -> Vec<Past> {
        let Scene { framing, shades, rule } = scene;
        let has_past = !self.ages.is_empty() && self.generation <= Some(world.generation());
        let past = |dot| {
            (has_past && self.framing.dots.contains(dot)).then(|| self.ages[self.framing.index_of(dot)])
        };
        let passed: Age = if Some(world.generation()) == self.generation { 0 } else { 1 };
        let mut ages = vec![Past::default(); shades.len()];

        // First every dot is taken to be dead now, and then the cells are drawn over that.
        let remembered = if has_past {
            inside.intersection(self.framing.dots).unwrap_or_default()
        } else {
            DotRect::default()
        };
        for first in remembered.rows().map(|y| DotPoint::new(remembered.x, y)) {
            let row = &self.ages[self.framing.index_of(first)..][..remembered.width as usize];
            for (index, past) in (framing.index_of(first)..).zip(row).filter(|(_, past)| past.age != 0) {
                let age = past.age.min(0) - passed;
                let blinks = past.blinks && past.age <= 1;
                if (-MAX_TRAIL..0).contains(&age) {
                    ages[index] = Past { age, blinks };
                    let step = STEP_OF_TRAIL[(-age - 1) as usize];
                    let shade = if blinks { Shade::Empty } else { Shade::Trail(step) };
                    shades[index] = shade.into();
                }
            }
        }

        for strip in world.with_all_states().wrapped_cells(inside.cells(1)).strips() {
            let shade = Shade::of_state(*rule, strip.state);
            let first = DotPoint::holding(Point::new(strip.x, strip.y), 1);
            for dot in set_bits(strip.bits).map(|bit| first + DotPoint::new(bit as i64, 0)) {
                let index = framing.index_of(dot);
                let (past, shade) = if matches!(shade, Shade::Live(_)) {
                    let now = match past(dot) {
                        None => Past { age: UNKNOWN_AGE, blinks: false },
                        Some(past) if past.age > 0 => Past { age: past.age.saturating_add(passed), ..past },
                        Some(past) => Past { age: 1, blinks: past.age == -1 },
                    };
                    (now, Shade::Live(STEP_OF_AGE[(now.age as usize).min(STEP_OF_AGE.len() - 1)]))
                } else {
                    let age = if matches!(shade, Shade::Dying(_)) { -1 } else { 0 };
                    (Past { age, blinks: false }, shade)
                };
                ages[index] = past;
                shades[index] = shade.into();
            }
        }
        ages
    }
}

fn shade_without_ages(scene: &mut Scene, world: &Universe, inside: DotRect) {
    for strip in world.with_all_states().wrapped_cells(inside.cells(1)).strips() {
        let shade = Shade::of_state(scene.rule, strip.state).into();
        let start = scene.framing.index_of(DotPoint::new(strip.x, strip.y));
        for bit in set_bits(strip.bits) {
            scene.shades[start.wrapping_add(bit)] = shade;
        }
    }
}

fn shade_densities(scene: &mut Scene, world: &Universe, inside: DotRect) {
    let side = scene.framing.cells_per_dot;
    let topology = world.topology();
    // Across a seam the dots start afresh, which moves them by less than one.
    let lap = |length: Option<i64>| match length {
        Some(length) if topology.is_plain_torus() => Some((length + side - 1) / side),
        _ => None,
    };
    for (part, offset) in inside.wrapped(lap(topology.width()), lap(topology.height())) {
        for (dot, density) in part.points().zip(world.densities(part, side)) {
            let step = DENSITY_STEPS.into_iter().filter(|&min| density > min).count();
            let shade = if density > 0.0 { Shade::Dense(step as u8) } else { Shade::Empty };
            scene.shades[scene.framing.index_of(dot + offset)] = shade.into();
        }
    }
}

#[cfg(test)]
mod tests {
    use torus_life::geometry::{Edges, Rect, Size};

    use super::*;

    #[test]
    fn a_blinker_has_an_old_heart_newborn_tips_and_soon_no_trail() {
        let mut world = Universe::new(Size::new(5, 5), Edges::Torus, Default::default()).unwrap();
        world
            .stamp_cells(&"OOO".parse::<torus_life::Pattern>().unwrap().cells().collect(), Point::new(1, 2))
            .unwrap();
        let framing = Framing::of_area(Rect::from_ranges(1..3, 1..3), &world);
        let mut ages = Ages::default();
        let mut scene = ages.next_scene(&world, framing);
        world.step(1).unwrap();
        assert_eq!(ages.next_scene(&world, framing).shades().nth(2), Some(Shade::Trail(0)));
        for _ in 0..30 {
            world.step(1).unwrap();
            scene = ages.next_scene(&world, framing);
        }
        assert_eq!(
            scene.shades().collect::<Vec<_>>(),
            [Shade::Empty, Shade::Live(0), Shade::Empty, Shade::Live(5)]
        );
    }
}
