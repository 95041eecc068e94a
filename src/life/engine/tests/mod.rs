//! Holds every back end, in every store and with skipping, passes and threads on and off, to the naive stepper.

mod bursts;
mod leaps;
mod many_states;
pub(crate) mod naive;
mod slices;
mod streams;

use naive::Naive;
use proptest::prelude::*;

use super::*;
use crate::geometry::{DotRect, Transform};
use crate::rule::tests::any_rule;
use crate::testing::seeded;

const GLIDER: &str = ".O./..O/OOO";
/// Threads, whether to skip, and the tiles that count as heavy.
const TUNINGS: [(usize, bool, u64); 5] =
    [(1, true, u64::MAX), (1, false, u64::MAX), (1, true, 0), (3, true, 0), (3, false, 0)];

/// Enough for a few hundred squares, so that garbage is collected all the time.
const TINY_MEMORY: usize = 1 << 15;

fn tunings_for(topology: Topology) -> Vec<Tuning> {
    let usual = Tuning { threads: 1, skips: true, ..Tuning::default() };
    let tiles = TUNINGS.map(|(threads, skips, heavy_tiles)| Tuning {
        engine: Engine::Tiles,
        threads,
        skips,
        heavy_tiles,
        ..usual
    });
    let tree = Tuning { engine: Engine::HashLife, ..usual };
    let mut tunings = tiles.to_vec();
    if topology == Topology::OPEN {
        tunings.extend([usual, tree, Tuning { memory: TINY_MEMORY, ..tree }]);
    }
    tunings
}

/// The naive world and an engine for each way of running, all told the same things.
struct Worlds {
    naive: Naive,
    engines: Vec<(String, Universe)>,
}

impl Worlds {
    fn new(suffix: &str, rule: Rule) -> Self {
        let topology = Topology::parse(suffix).unwrap();
        let mut engines = Vec::new();
        for (name, backend) in Backend::available() {
            let compiled = CompiledRule::new(rule, backend);
            for tuning in tunings_for(topology) {
                let config = Config { topology, rule: compiled.clone(), tuning };
                let engine = Universe::with_config(config, Contents::NONE).unwrap();
                engines.push((format!("{name} {tuning:?}"), engine));
            }
        }
        Self { naive: Naive { cells: Default::default(), topology, rule, generation: 0 }, engines }
    }

    fn stamp_cells(&mut self, cells: &Cells, at: Point) {
        let topology = self.naive.topology;
        self.naive
            .cells
            .extend(cells.iter().filter_map(|(point, state)| Some((topology.fold(point + at)?, state))));
        for (_, engine) in &mut self.engines {
            engine.stamp_cells(cells, at).unwrap();
        }
    }

    fn clear(&mut self, area: Rect) {
        self.naive.cells.retain(|&point, _| !area.contains(point));
        for (_, engine) in &mut self.engines {
            engine.clear(area).unwrap();
        }
    }

    fn step_and_compare(&mut self, generations: u64) {
        for _ in 0..generations {
            self.naive.step();
        }
        let expected = self.naive.to_cells();
        for (name, engine) in &mut self.engines {
            engine.step(generations).unwrap();
            let actual = engine.cells();
            let differing = expected
                .points()
                .chain(actual.points())
                .filter(|&point| expected.get(point) != actual.get(point));
            let differing: Vec<_> = differing.take(8).collect();
            assert!(differing.is_empty(), "{engine:?} on {name} differs at {differing:?}");
            assert_eq!(
                (engine.population(), engine.bounds()),
                (expected.population().into(), expected.bounds()),
                "{name}"
            );
        }
        self.compare_work();
    }

    /// A search gives up after so much work, so its verdict would otherwise depend on the CPU.
    fn compare_work(&self) {
        let on_first_backend = &self.engines[..tunings_for(self.naive.topology).len()];
        for ((_, first), (name, engine)) in on_first_backend.iter().cycle().zip(&self.engines) {
            assert_eq!((engine.work(), engine.scan_work()), (first.work(), first.scan_work()), "{name}");
        }
    }
}

fn open_world(rule: Rule, engine: Engine, memory: Option<usize>) -> Universe {
    Universe::empty(Topology::OPEN, rule).unwrap().with_engine(engine, memory).unwrap()
}

fn soup(size: Size, density: f64, seed: u64) -> Cells {
    let mut world = Universe::empty(Topology::OPEN, Rule::default()).unwrap();
    world.fill_random(Rect::of_size(size), density, seed).unwrap();
    world.cells()
}

/// Every kind of edge for a world of this size.
fn any_suffix(width: i64, height: i64) -> impl Strategy<Value = String> {
    let forms = [
        "Tw,h", "Tw,h", "Tw,h", "Pw,h", "Tw+5,h", "Tw,h-3", "T0,h", "Tw,0", "P0,h", "Kw*,h", "Kw,h*",
        "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw", "", "", "",
    ];
    proptest::sample::select(forms.to_vec())
        .prop_map(move |form| form.replace('w', &width.to_string()).replace('h', &height.to_string()))
}

fn any_world(widths: &[i64], heights: &[i64]) -> impl Strategy<Value = (Size, String)> + use<> {
    (proptest::sample::select(widths.to_vec()), proptest::sample::select(heights.to_vec()))
        .prop_flat_map(|(width, height)| (Just(Size::new(width, height)), any_suffix(width, height)))
}

/// Places near the corners of tiles, of their halves and of the world, where faults in waking would show.
fn awkward_place(size: Size, (x, y, nudge): (u8, u8, u8)) -> Point {
    let along = |length: i64, choice: u8| {
        [0, length, 32 * (i64::from(choice) / 3 % (length / 32 + 1))][usize::from(choice % 3)]
    };
    Point::new(along(size.width, x) - i64::from(nudge % 16), along(size.height, y) - i64::from(nudge / 16))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn dense_soups_match_under_every_rule(
        (size, suffix) in any_world(&[1, 2, 3, 31, 63, 64, 65, 127, 128, 129], &[1, 2, 3, 7, 8, 9, 31, 33, 63, 64, 65]),
        rule in any_rule(),
        seed in any::<u64>(),
    ) {
        let mut worlds = Worlds::new(&suffix, rule);
        worlds.stamp_cells(&soup(size, 0.4, seed), Point::ORIGIN);
        for generations in [1, 1, 4] {
            worlds.step_and_compare(generations);
        }
    }

    #[test]
    fn dense_life_matches_across_word_and_group_boundaries(
        (size, suffix) in any_world(&[255, 256, 257, 511, 512, 513, 4095, 4096, 4097], &[1, 2, 3]),
        seed in any::<u64>(),
    ) {
        prop_assume!(!suffix.starts_with('S'));
        let mut worlds = Worlds::new(&suffix, Rule::default());
        worlds.stamp_cells(&soup(size, 0.3, seed), Point::ORIGIN);
        for generations in [1, 2] {
            worlds.step_and_compare(generations);
        }
    }

    #[test]
    fn edits_and_gliders_wake_sleeping_tiles(
        (size, suffix) in any_world(&[64, 65, 130, 192, 200], &[64, 100, 256, 257, 700, 1280]),
        rule in proptest::sample::select(vec!["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "23/3/3", "B0123478/S01234678", "B026/S1", "12/34/3"]),
        edits in prop::collection::vec((any::<(u8, u8, u8)>(), 0..12usize, 1..70u64), 3..7),
    ) {
        let mut worlds = Worlds::new(&suffix, rule.parse().unwrap());
        for (place, kind, generations) in edits {
            let at = awkward_place(size, place);
            match kind {
                0..8 => worlds.stamp_cells(&Cells::from_picture(GLIDER).transformed(Transform::ALL[kind]), at),
                8 => worlds.clear(Rect::at(at).padded(9)),
                _ => worlds.stamp_cells(&soup(Size::new(9, 9), 0.4, generations), at),
            }
            worlds.step_and_compare(if worlds.naive.cells.len() > 600 { 3 } else { generations });
        }
    }
}

/// All 512 neighbourhoods, under 256 rules that between them use every part of the counting circuit.
#[test]
fn life_like_rules_match_at_every_total() {
    let neighbourhoods = Rect::of_size(Size::new(32, 16)).points().zip(0u32..).flat_map(|(place, cells)| {
        let square = Rect::of_size(Size::new(3, 3)).points().zip(0..);
        let alive = square.filter(move |(_, bit)| cells >> bit & 1 == 1);
        alive.map(move |(cell, _)| (Point::new(3 * place.x, 3 * place.y) + cell, 1))
    });
    let neighbourhoods: Cells = neighbourhoods.collect();
    for table in 0..256 {
        let counts =
            |set: u32| (0..=8).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        let (birth, survival) = (table % 16 * 0x111, (table / 16 * 0x111) >> 1);
        let rule = format!("B{}/S{}", counts(birth ^ (table % 3) << 7), counts(survival ^ (table % 5) << 6));
        let mut worlds = Worlds::new("T96,48", rule.parse().unwrap());
        worlds.stamp_cells(&neighbourhoods, Point::ORIGIN);
        worlds.step_and_compare(1);
    }
}

#[test]
fn a_soup_goes_from_restless_to_asleep_alike_on_every_engine() {
    let life =
        ["T400,900", "T384,896", "K400*,900", "P400,900", ""].map(|suffix| (suffix, "B3/S23", 896, 700));
    let others = [
        ("T384,256", "/2/3"),
        ("P400,260", "23/3/3"),
        ("T400,260", "345/2/4"),
        ("K400*,260", "12/34/7"),
        ("T400,260", "B2-a/S12"),
        ("", "B36/S125"),
    ];
    for (suffix, rule, height, generations) in
        life.into_iter().chain(others.map(|(suffix, rule)| (suffix, rule, 256, 140)))
    {
        let mut worlds = Worlds::new(suffix, rule.parse().unwrap());
        let cells = soup(Size::new(384, height), 0.4, 7);
        let mut results = worlds.engines.iter_mut().map(|(name, engine)| {
            engine.stamp_cells(&cells, Point::ORIGIN).unwrap();
            engine.step(generations).unwrap();
            (name, engine.cells())
        });
        let (_, expected) = results.next().unwrap();
        for (name, cells) in results {
            assert!(cells == expected, "{rule}:{suffix} on {name}");
        }
        worlds.compare_work();
    }
}

/// The corners lie beside a tile, between bands, on the seam, and between groups of 64 tiles.
#[test]
fn a_glider_wakes_the_half_tiles_at_a_corner_from_every_side() {
    let small = [(64, 32), (64, 64), (0, 32)].map(|corner| ("T128,128", corner));
    let wide = [(4096, 32), (4096, 0), (0, 32)].map(|corner| ("T4130,64", corner));
    for (suffix, (column, row)) in small.into_iter().chain(wide) {
        let corner = Point::new(column, row);
        for (transform, x) in
            Transform::ALL.into_iter().flat_map(|transform| [-7, -6, -5].map(|x| (transform, x)))
        {
            let mut worlds = Worlds::new(suffix, Rule::default());
            worlds.stamp_cells(
                &Cells::from_picture(GLIDER).moved(Point::new(x, -6)).transformed(transform),
                corner,
            );
            worlds.step_and_compare(48);
        }
    }
}

#[test]
fn still_and_blinking_regions_cost_nothing() {
    // The first run ends just before, at and just after a review of the busy tiles.
    for first_run in 126..130 {
        let mut world = Universe::new(Size::new(2048, 2048), Edges::Torus, Rule::default()).unwrap();
        for tile in Rect::of_size(Size::new(32, 32)).points() {
            let cells = Cells::from_picture("OOO....OO/.......OO");
            world.stamp_cells(&cells, Point::new(64 * tile.x - 1, 64 * tile.y)).unwrap();
        }
        world.step(first_run).unwrap();
        world.step(70).unwrap();
        let before = world.work();
        world.step(100).unwrap();
        assert!(
            world.work() - before < Work::units(1024),
            "100 generations took {:?}",
            world.work() - before
        );
    }
}

#[test]
fn tiles_alone_stop_at_the_size_limit_with_the_world_whole() {
    let outward = Cells::from_picture(GLIDER);
    let mut world = open_world(Rule::default(), Engine::Tiles, None);
    world.stamp_cells(&outward, Point::new(65_000, 65_000)).unwrap();
    world.stamp_cells(&Cells::from_picture("OO/OO"), Point::ORIGIN).unwrap();
    let error = world.step(10_000).unwrap_err();
    assert!(
        matches!(error, Error::OutOfRoom { generation } if generation == world.generation() && generation > 1000)
    );
    assert_eq!(world.population(), 9);
}

#[test]
fn a_soup_has_its_density_and_stays_inside_its_area() {
    let cells = soup(Size::new(1000, 1000), 0.3, 1);
    assert!((298_000..302_000).contains(&cells.population()));
    assert_eq!(cells.bounds(), Some(Rect::of_size(Size::new(1000, 1000))));
    assert_eq!([0.0, 1.0].map(|density| soup(Size::new(70, 3), density, 1).population()), [0, 210]);
}

#[test]
fn a_snapshot_restores_its_world_and_shares_what_an_edit_left_alone() {
    let mut world = Universe::new(Size::new(500, 1000), Edges::Torus, "345/2/4".parse().unwrap()).unwrap();
    world.fill_random(Rect::of_size(Size::new(500, 1000)), 0.4, 3).unwrap();
    world.step(5).unwrap();
    let before = world.snapshot().unwrap();
    let pattern = world.to_pattern();
    let alone = before.bytes();
    world.clear(Rect::of_size(Size::new(9, 9))).unwrap();
    let after = world.snapshot_after(Some(&before)).unwrap();
    assert!(before.bytes() + after.bytes() < alone + alone / 8);
    assert_eq!(before.restore().unwrap().to_pattern(), pattern);
    assert_eq!(after.cells().collect::<Cells>(), world.cells());
}

#[test]
fn a_row_of_more_blocks_than_are_read_at_once_is_copied_whole() {
    let blocks = 2 * crate::pattern::block::BlockRow::MAX_BLOCKS as i64 + 3;
    let cells: Cells =
        (0..blocks).flat_map(|block| [0, 70].map(|y| Point::new(64 * block + block % 64, y))).collect();
    let world = Universe::new(Size::new(64 * blocks, 71), Edges::Plane, Rule::default()).unwrap();
    let world = world.with_cells(&cells, Point::ORIGIN).unwrap();
    assert!(world.cells() == cells && world.try_clone().unwrap().cells() == cells);
    assert!(world.repeats(&world.snapshot().unwrap(), Point::ORIGIN));
}

#[test]
fn densities_are_exact_within_a_tile_and_never_lose_a_cell() {
    let mut world = Universe::new(Size::new(1000, 1000), Edges::Torus, Rule::default()).unwrap();
    world.stamp_cells(&Cells::from_picture("OO/OO"), Point::new(900, 4)).unwrap();
    assert_eq!(world.densities(DotRect::from_ranges(224..227, 1..2), 4), [0.0, 0.25, 0.0]);
    let far = world.densities(DotRect::from_ranges(0..2, 0..2), 512);
    assert_eq!(far.iter().map(|&density| density > 0.0).collect::<Vec<_>>(), [false, true, false, false]);
}

#[test]
fn impossible_requests_are_errors() {
    let life = Rule::default();
    for (width, height) in [(0, 5), (-1, -1), (65_537, 65_536), (i64::MAX, 2)] {
        assert!(Universe::new(Size::new(width, height), Edges::Torus, life).is_err());
    }
    let mut world = Universe::new(Size::new(4, 4), Edges::Plane, life).unwrap();
    assert!(world.set(Point::new(4, 0), 1).is_err() && world.set(Point::new(i64::MAX, 0), 1).is_err());
    assert!(world.set(Point::ORIGIN, 2).is_err() && world.step(u64::MAX).is_err());
}
