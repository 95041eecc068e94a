use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::engine::tests::naive::Naive;
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::testing::seeded;
use crate::topology::Topology;
use crate::{Cancellation, Point, Rect, Size, Universe, catalog, font};

static NEVER: Cancellation = Cancellation::never();

fn limits() -> Limits<'static> {
    Limits::of_seconds(10.0, &NEVER)
}

fn world(topology: Topology, rule: &str, cells: &Cells) -> Universe {
    Universe::empty(topology, rule.parse().unwrap()).unwrap().with_cells(cells, Point::ORIGIN).unwrap()
}

fn life(picture: &str) -> Universe {
    world(Topology::OPEN, "Life", &Cells::from_picture(picture))
}

fn word(text: &str) -> Universe {
    Universe::from_pattern(&font::pattern_of(text).unwrap()).unwrap()
}

/// Steps without the engine, which the searches use for their own check.
fn stepped(cells: &Cells, topology: Topology, rule: Rule, generations: u64) -> Cells {
    let mut naive = Naive { cells: cells.iter().collect(), topology, rule, generation: 0 };
    for _ in 0..generations {
        naive.step();
    }
    naive.to_cells()
}

fn assert_leads_to(past: &Past, target: &Universe) {
    let end = stepped(&past.start.cells(), target.topology(), target.rule(), past.generations);
    assert_eq!(end, target.cells());
}

fn every_pattern(topology: Topology) -> Vec<Cells> {
    let points: Vec<_> = topology.extent().points().collect();
    let pattern = |bits: u32| {
        (0..points.len()).filter(|index| bits >> index & 1 == 1).map(|index| points[index]).collect()
    };
    (0..1 << points.len()).map(pattern).collect()
}

const SMALL_WORLDS: [(&str, &str); 8] = [
    ("T4,3", "Life"),
    ("P3,4", "Life"),
    ("K4*,3", "B36/S23"),
    ("C3,4", "B2-a/S12"),
    ("S3", "Life"),
    ("T4+1,3", "B2/S34H"),
    ("T5,2", "B13/S012V"),
    ("T7,1", "Life"),
];

#[test]
fn small_worlds_have_just_the_pasts_that_brute_force_finds() {
    for (grid, rule) in SMALL_WORLDS {
        let topology = Topology::parse(grid).unwrap();
        let all = every_pattern(topology);
        let mut reachable: HashSet<Cells> = all.iter().cloned().collect();
        for generations in 1..=2 {
            reachable =
                reachable.iter().map(|cells| stepped(cells, topology, rule.parse().unwrap(), 1)).collect();
            let with_a_past =
                all.iter().filter(|cells| reachable.contains(cells)).step_by(reachable.len() / 6 + 1);
            for cells in all.iter().step_by(all.len() / 12 + 1).chain(with_a_past) {
                let target = world(topology, rule, cells);
                let past = parent(&target, generations, limits()).unwrap();
                let expected = if reachable.contains(cells) { Kind::Found } else { Kind::Impossible };
                assert_eq!(past.kind, expected, "{grid} {rule} {generations} {cells:?}");
                assert_leads_to(&past, &target);
            }
        }
    }
}

#[test]
fn small_worlds_get_the_least_still_life_that_brute_force_finds() {
    for (grid, rule) in SMALL_WORLDS {
        let topology = Topology::parse(grid).unwrap();
        let all = every_pattern(topology);
        let is_still = |cells: &&Cells| stepped(cells, topology, rule.parse().unwrap(), 1) == **cells;
        let still_lifes: Vec<_> = all.iter().filter(is_still).collect();
        let least_round = |given: &Cells| {
            still_lifes
                .iter()
                .filter(|cells| cells.common(given) == *given)
                .map(|cells| cells.population())
                .min()
        };
        for given in all.iter().filter(|cells| cells.population() <= 5).step_by(all.len() / 50 + 1) {
            match stabilize(&world(topology, rule, given), limits()).unwrap() {
                Stabilization::Added(added) => {
                    assert!(still_lifes.contains(&&given.union(&added)));
                    assert_eq!(Some(given.population() + added.population()), least_round(given), "{grid}");
                }
                Stabilization::Blamed(cells) => {
                    assert_eq!((least_round(&cells), &cells.common(given)), (None, &cells))
                }
                Stabilization::Unknown => panic!("{grid} {rule} {given:?}"),
            }
        }
    }
}

fn soup(topology: Topology, rule: &str, side: i64, density: f64, seed: u64) -> Universe {
    let mut soup = world(topology, rule, &Cells::default());
    soup.fill_random(Rect::of_size(Size::new(side, side)), density, seed).unwrap();
    soup
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn what_was_stepped_from_something_has_a_parent(
        rule in prop::sample::select(&["Life", "B36/S23", "B3678/S34678", "B2-a/S12", "B2/S34H", "B2/S", "W110",
            "R1,C0,M0,S2..3,B3..3,NM", "LifeHistory"][..]),
        grid in prop::sample::select(&["T12,9", "P9,9", "K10*,9", "C9,11", "S9", "T0,9", "open"][..]),
        seed: u64,
    ) {
        let mut target = soup(Topology::parse(grid).unwrap_or(Topology::OPEN), rule, 8, 0.3, seed);
        target.step(2).unwrap();
        let past = parent(&target, 1, limits()).unwrap();
        prop_assert_eq!((past.kind, past.generations), (Kind::Found, 1));
        assert_leads_to(&past, &target);
    }

    #[test]
    fn a_fleet_of_nothing_but_gliders_from_afar_leaves_just_the_blocks(
        side in 1..14i64,
        density in 0.1..1.0,
        seed: u64,
    ) {
        let drawing = soup(Topology::OPEN, "Life", side, density, seed);
        let Fleet { mut start, gliders, generations, pitch, site } = assemble(&drawing, limits()).unwrap();
        prop_assert_eq!((start.population(), gliders), (10 * drawing.population(), 2 * drawing.population() as u64));
        prop_assert_eq!(start.population_in(site.padded(8)), 0);

        start.step(generations).unwrap();
        let block = |cell: Point| Rect::new(cell * pitch, Size::new(2, 2)).points();
        prop_assert_eq!(start.cells(), drawing.cells().points().flat_map(block).collect::<Cells>());
    }
}

#[test]
fn a_fleet_is_a_census_of_gliders_that_finishes_soon() {
    let fleet = assemble(&word("HELLO"), limits()).unwrap();
    assert!(fleet.generations <= 400, "{}", fleet.generations);
    let census = crate::analysis::Census::of(&fleet.start, None, &NEVER).unwrap();
    let counts: Vec<_> = census.entries.iter().map(|entry| (entry.apgcode(), entry.count())).collect();
    assert_eq!(counts, [("xq4_153", 136)]);
}

#[test]
fn a_word_has_a_past_of_several_generations_and_the_same_one_each_time() {
    let target = word("Anna");
    let past = parent(&target, 3, limits()).unwrap();
    assert_eq!((past.kind, past.generations), (Kind::Found, 3));
    assert_leads_to(&past, &target);
    assert_eq!(parent(&target, 3, limits()).unwrap().start.cells(), past.start.cells());
}

#[test]
fn a_small_parent_is_preferred() {
    assert_eq!(parent(&life("OO/OO"), 1, limits()).unwrap().start.population(), 3);
}

#[test]
fn a_garden_of_eden_is_proved_but_a_search_that_runs_out_proves_nothing() {
    // Found by Marijn Heule and others in 2013.
    let garden = life(
        ".O.OOO.O../..O.O.O..O/O.OOO..OO./.O.OOOOO.O/O..O..OOOO/OOOO..O..O/O.OOOOO.O./.OO..OOO.O/O..O.O.O../..O.OOO.O.",
    );
    let past = parent(&garden, 5, limits()).unwrap();
    assert_eq!((past.kind, past.generations), (Kind::Impossible, 0));
    assert_eq!(parent(&garden, 1, Limits::of_seconds(0.01, &NEVER)).unwrap().kind, Kind::Unknown);
}

#[test]
fn a_cancelled_search_returns_as_far_as_it_got() {
    let target = word("Anna");
    let mut search = PastSearch::new(&target).unwrap();
    search.reach(2, limits()).unwrap();
    let cancellation = Cancellation::default();
    let cancel = |_| cancellation.cancel();
    let past = search.reach(30, Limits::of_seconds(1000.0, &cancellation).reporting_to(&cancel)).unwrap();
    assert!(past.kind == Kind::Unknown && past.generations >= 2);
    assert_leads_to(&past, &target);
}

#[test]
fn what_repeats_has_a_past_of_any_length() {
    for name in ["glider", "pulsar", "block"] {
        let target = Universe::from_pattern(&catalog::find(name).unwrap().pattern).unwrap();
        let past = parent(&target, 1001, limits()).unwrap();
        assert_eq!((past.kind, past.generations), (Kind::Found, 1001));
        assert_leads_to(&past, &target);
    }
}

#[test]
fn each_still_life_is_another() {
    let drawing = life("O");
    let mut search = StillLifeSearch::new(&drawing).unwrap();
    let mut seen = HashSet::new();
    for _ in 0..5 {
        let Stabilization::Added(added) = search.find(limits()).unwrap() else { panic!("none") };
        let whole = drawing.cells().union(&added);
        assert_eq!((whole.population(), &stepped(&whole, Topology::OPEN, Rule::default(), 1)), (4, &whole));
        assert!(seen.insert(whole));
    }
}

#[test]
fn only_the_cells_round_a_crowded_one_are_blamed() {
    let drawing = life(".O......O/OOO....../.O.....OO");
    let Stabilization::Blamed(cells) = stabilize(&drawing, limits()).unwrap() else { panic!("not blamed") };
    assert_eq!(cells, Cells::from_picture(".O./OOO/.O."));
}

#[test]
fn a_world_that_does_not_suit_is_refused_with_the_cause() {
    let cell = Cells::from_picture("O");
    for (rule, cause) in
        [("Brian's Brain", "two states"), ("Bosco", "range 1"), ("B03/S23", "B0"), ("AntiLife", "B0")]
    {
        let world = world(Topology::OPEN, rule, &cell);
        assert!(parent(&world, 1, limits()).unwrap_err().to_string().contains(cause), "{rule}");
        assert!(stabilize(&world, limits()).unwrap_err().to_string().contains(cause), "{rule}");
        assert!(assemble(&world, limits()).unwrap_err().to_string().contains("Life"), "{rule}");
    }
    let large = soup(Topology::OPEN, "Life", 200, 0.5, 1);
    assert!(parent(&large, 1, limits()).unwrap_err().to_string().contains("5,000 live cells"));
    assert!(assemble(&large, limits()).unwrap_err().to_string().contains("3,000 live cells"));
}
