//! Streams of ships that fly opposite ways: the tree that steps them apart, against the plain tree.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// A ship, where the one behind it is at the least, and the way from one lane to the next.
struct Ship {
    picture: &'static str,
    behind: Point,
    aside: Point,
}

const SHIPS: [Ship; 3] = [
    Ship { picture: GLIDER, behind: Point::new(-1, -1), aside: Point::new(1, 0) },
    Ship { picture: "O..O./....O/O...O/.OOOO", behind: Point::new(-2, 0), aside: Point::new(0, 1) },
    Ship {
        picture: "..OO.../O....O./......O/O.....O/.OOOOOO",
        behind: Point::new(-2, 0),
        aside: Point::new(0, 1),
    },
];

/// Ships on one lane, in any phase and with uneven gaps, that fly towards the origin.
fn stream(ship: &Ship, count: usize, random: &mut Xoshiro256PlusPlus) -> Cells {
    let mut world = open_world(Rule::default(), Engine::Tiles, None);
    world.stamp_cells(&Cells::from_picture(ship.picture), Point::ORIGIN).unwrap();
    let mut phases = Vec::new();
    for _ in 0..4 {
        phases.push(world.cells());
        world.step(1).unwrap();
    }
    let mut cells = Cells::default();
    let mut distance = 20;
    for _ in 0..count {
        distance += random.random_range(10..30);
        let place = Point::new(ship.behind.x * distance, ship.behind.y * distance);
        cells = cells.union(&phases[random.random_range(0..4)].moved(place));
    }
    cells
}

/// Two streams that are about to meet, so many `lanes` apart.
fn opposing_streams(ship: &Ship, count: usize, lanes: i64, seed: u64) -> Cells {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let out = stream(ship, count, &mut random);
    let back = stream(ship, count, &mut random).transformed(Transform::HALF_TURN);
    out.union(&back.moved(Point::new(ship.aside.x * lanes, ship.aside.y * lanes)))
}

fn plain_tree(cells: &Cells, memory: Option<usize>) -> Universe {
    open_world(Rule::default(), Engine::HashLife, memory).with_cells(cells, Point::ORIGIN).unwrap()
}

fn tree_of(world: &mut Universe) -> &mut hashlife::HashLifeStore {
    match &mut world.store {
        AnyStore::Tree(tree) => tree,
        _ => panic!("the world is not on the tree"),
    }
}

fn stepping_apart(cells: &Cells, memory: Option<usize>) -> Universe {
    let mut world = plain_tree(cells, memory);
    tree_of(&mut world).step_streams_apart();
    world
}

#[test]
fn streams_that_miss_touch_or_collide_give_the_same_cells_in_every_direction() {
    for (kind, ship) in SHIPS.iter().enumerate() {
        for (turn, transform) in Transform::ALL.into_iter().enumerate() {
            let mut missed = 0;
            let all_lanes = -16..=20_i64;
            for lanes in all_lanes.clone() {
                let seed = (100 * turn as u64).wrapping_add_signed(lanes);
                let cells = opposing_streams(ship, 3, lanes, seed).transformed(transform);
                let mut worlds = [plain_tree(&cells, None), stepping_apart(&cells, None)];
                for world in &mut worlds {
                    world.step(512).unwrap();
                }
                assert!(worlds[0].cells() == worlds[1].cells(), "ship {kind}, turn {turn}, {lanes} lanes");
                missed += usize::from(worlds[0].population() == u128::from(cells.population()));
            }
            assert!((4..all_lanes.count() - 4).contains(&missed), "both outcomes must be among the lanes");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn streams_beside_a_soup_give_the_same_cells_in_slices_and_little_memory(
        kind in 0..SHIPS.len(),
        turn in 0..8usize,
        lanes in prop_oneof![-20..20i64, 55..75i64],
        seed in any::<u64>(),
        soup_at in (-200..200i64, -200..200i64),
        runs in prop::collection::vec(0..300u64, 3),
        budget in 1..20_000u64,
        memory in prop_oneof![Just(None), Just(Some(TINY_MEMORY)), Just(Some(16 * TINY_MEMORY))],
    ) {
        let soup = soup(Size::new(8, 8), 0.4, seed).moved(Point::new(soup_at.0, soup_at.1));
        let cells = opposing_streams(&SHIPS[kind], 8, lanes, seed).union(&soup).transformed(Transform::ALL[turn]);
        let mut plain = plain_tree(&cells, None);
        let mut apart = stepping_apart(&cells, memory);
        for generations in runs {
            plain.step(generations).unwrap();
            while apart.generation() < plain.generation() {
                apart.step_within(plain.generation() - apart.generation(), Work::units(budget)).unwrap();
            }
            prop_assert!(plain.cells() == apart.cells());
            // An edit must not be lost behind the pair of trees.
            for world in [&mut plain, &mut apart] {
                world.stamp_cells(&Cells::from_picture("OO/OO"), Point::new(soup_at.1, soup_at.0)).unwrap();
            }
        }
    }
}

#[test]
fn long_streams_that_pass_are_found_and_stepped_apart() {
    let cells = opposing_streams(&SHIPS[0], 2000, 24, 1);
    let mut world = plain_tree(&cells, None);
    world.step(1 << 19).unwrap();
    assert!(tree_of(&mut world).steps_streams_apart());
    assert_eq!(world.population(), 2 * 2000 * 5);
}
