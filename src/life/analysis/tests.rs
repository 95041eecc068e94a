use super::*;
use crate::catalog;
use crate::geometry::{Edges, Rect, Size, Transform};
use crate::pattern::{Cells, Pattern};
use crate::rule::Rule;
use crate::topology::Topology;

pub(super) fn named(name: &str) -> Cells {
    catalog::find(name).unwrap().pattern.flat()
}

pub(super) fn world_of(topology: Topology, parts: &[(Cells, i64, i64)]) -> Universe {
    let mut world = Universe::empty(topology, Rule::default()).unwrap();
    for (cells, x, y) in parts {
        world.stamp_cells(cells, Point::new(*x, *y)).unwrap();
    }
    world
}

pub(super) fn analysis_of(parts: &[(Cells, i64, i64)]) -> Analysis {
    world_of(Topology::OPEN, parts).analyze(None).unwrap()
}

fn tally(entries: &[CensusEntry]) -> String {
    entries
        .iter()
        .map(|entry| format!("{} {}", entry.count(), entry.name().unwrap_or(entry.apgcode())))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn the_famous_methuselahs_end_as_they_are_known_to() {
    let r = analysis_of(&[(named("r-pentomino"), 0, 0)]);
    assert_eq!((r.fate(), r.since(), r.period(), r.population()), (Fate::Ash, Some(1103), Some(2), 116));
    assert_eq!(tally(r.census()), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    assert_eq!(r.verdict.unwrap().to_string(), "settled at 1103 into ash and 6 escaping spaceships");
    let acorn = analysis_of(&[(named("acorn"), 0, 0)]);
    assert_eq!((acorn.since(), acorn.population()), (Some(5206), 633));
    assert_eq!(
        tally(acorn.census()),
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
    );
}

#[test]
fn a_life_lasts_until_every_object_is_periodic_although_the_population_repeats_sooner() {
    for (rle, lifespan) in [
        ("4bo$4b2o$2ob2o$o!", 7468),
        ("bobo$o$bo2bo$3b3o!", 3911),
        (include_str!("../../../tests/faults/long-life.rle"), 52513),
    ] {
        let analysis = analysis_of(&[(rle.parse::<Pattern>().unwrap().flat(), 0, 0)]);
        assert_eq!((analysis.fate(), analysis.since()), (Fate::Ash, Some(lifespan)));
    }
}

#[test]
fn every_library_entry_does_what_it_claims() {
    for entry in catalog::entries() {
        let name = entry.name();
        let mut world = Universe::from_pattern(&entry.pattern).unwrap();
        if let Some((population, generation)) = entry.fact("reaches").and_then(|fact| fact.split_once(" at "))
        {
            world.step(generation.parse().unwrap()).unwrap();
            assert_eq!(world.population().to_string(), population, "{name}");
            continue;
        }
        let analysis = world.analyze(None).unwrap();
        let Point { x, y } = analysis.displacement();
        assert_eq!(Some(analysis.fate().to_string().as_str()), entry.fact("fate"), "{name}");
        assert_eq!(format!("{x},{y}"), entry.fact("moves").unwrap_or("0,0"), "{name}");
        assert_eq!(analysis.gain(), entry.number("gain"), "{name}");
        let since = entry.number("lifespan").or(entry.is_periodic().then_some(0));
        for (claim, found) in [
            (entry.number("period"), analysis.period()),
            (since, analysis.since()),
            (entry.number("population"), Some(analysis.population())),
        ] {
            assert!(claim.is_none() || claim == found, "{name}: {claim:?} is {found:?}");
        }
    }
}

#[test]
fn the_census_counts_strict_objects() {
    let traffic_light = "..OOO../......./O.....O/O.....O/O.....O/......./..OOO..";
    for (cells, expected) in [
        (Cells::from_picture(traffic_light), "4 blinker"),
        (Cells::from_picture("OO.OO/OO.OO"), "2 block"),
        (Cells::from_picture(&["OO.OO.OO.OO/OO.OO.OO.OO/"; 4].join("/")), "16 block"),
        (named("pulsar"), "1 pulsar"),
        (named("beacon"), "1 beacon"),
        (named("aircraft carrier"), "1 aircraft carrier"),
        (named("queen bee shuttle"), "1 queen bee shuttle"),
        (named("lwss"), "1 lightweight spaceship"),
    ] {
        assert_eq!(tally(analysis_of(&[(cells, 0, 0)]).census()), expected);
    }
}

#[test]
fn blocks_in_a_ring_round_a_torus_are_all_counted() {
    for (blocks, start) in (2..6).flat_map(|blocks| (0..3).map(move |start| (blocks, start))) {
        for turn in [|along, across| (along, across), |along, across| (across, along)] {
            let (width, height) = turn(3 * blocks, 20);
            let ring: Vec<_> = (0..blocks)
                .map(|index| turn(start + 3 * index, 5))
                .map(|(x, y)| (named("block"), x, y))
                .collect();
            let world = world_of(Topology::new(Size::new(width, height), Edges::Torus).unwrap(), &ring);
            assert_eq!(tally(world.analyze(None).unwrap().census()), format!("{blocks} block"), "{world:?}");
        }
    }
}

/// The cells that a census has accounted for, by the pictures that lie in its places.
fn counted_cells(world: &Universe, census: &Census) -> u64 {
    let places = census.entries.iter().flat_map(|entry| &entry.places);
    places
        .flat_map(|&place| world.wrapped_cells(place).points().collect::<Vec<_>>())
        .collect::<Cells>()
        .population()
}

#[test]
fn the_census_of_every_repeating_built_in_is_whole_and_the_same_in_every_phase() {
    for entry in catalog::entries()
        .filter(|entry| entry.is_periodic() && entry.pattern.rule().is_two_state_life_like())
    {
        let mut world = Universe::from_pattern(&entry.pattern).unwrap();
        let first = world.analyze(None).unwrap();
        for phase in 0..first.period().unwrap() {
            let census = Census::of(&world, first.verdict, &Cancellation::never()).unwrap();
            assert_eq!(
                (census.unsettled, counted_cells(&world, &census), tally(&census.entries)),
                (0, world.population() as u64, tally(first.census())),
                "{} in phase {phase}",
                entry.name()
            );
            world.step(1).unwrap();
        }
    }
}

#[test]
fn ships_with_sparks_and_loops_of_gliders_are_one_object() {
    let glider_loop = "xp143_y7g88e1e8y2ccy1ggzy8113033y911zyl4a96y4oozybccy284sy9ok46zxooy0jjyrca23zy511zggkcyrjjy066z1wo8a6y9e84y2ccy011zy366y4o4k8zye1y5gg0gzy933y1ccy25t0t552zyq1";
    let parsed = |code: &str| code.parse::<Pattern>().unwrap().flat();
    for cells in [
        named("two-engine cordership"),
        parsed("xq20_7911ax27de6zwsi0120goe4zgggg1022yaa983z34w5"),
        parsed(glider_loop),
    ] {
        for topology in [Topology::OPEN, Topology::new(Size::new(200, 190), Edges::Torus).unwrap()] {
            let mut world = world_of(topology, &[(cells.clone(), -9, -9)]);
            for _ in 0..4 {
                let analysis = world.analyze(None).unwrap();
                let periods: Vec<_> = analysis
                    .census()
                    .iter()
                    .map(|entry| (entry.count(), Some(entry.motion.period)))
                    .collect();
                assert_eq!(
                    (periods, analysis.census.unsettled),
                    (vec![(1, analysis.period())], 0),
                    "{world:?}"
                );
                // The full screen may ask before it has a verdict.
                assert_eq!(
                    Census::of(&world, None, &Cancellation::never()).unwrap().entries[0].apgcode(),
                    analysis.apgcode().unwrap()
                );
                world.step(7).unwrap();
            }
        }
    }
}

#[test]
fn apgcodes_are_the_canonical_ones() {
    for (name, code) in [
        ("glider", "xq4_153"),
        ("hwss", "xq4_27deee6"),
        ("beacon", "xp2_318c"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("eater", "xs7_178c"),
    ] {
        assert_eq!(analysis_of(&[(named(name), 0, 0)]).apgcode(), Some(code));
    }
    for (code, name) in catalog::other_names().filter(|(code, _)| !code.starts_with("yl")) {
        let analysis = analysis_of(&[(code.parse::<Pattern>().unwrap().flat(), 0, 0)]);
        assert_eq!(analysis.apgcode(), Some(code), "{name}");
    }
}

#[test]
fn a_glider_that_will_hit_something_is_not_yet_ash() {
    let hit = analysis_of(&[(named("glider"), 0, 0), (named("block"), 2000, 2001)]);
    assert!(hit.since().unwrap() > 7900, "{hit:?}");
    let miss = analysis_of(&[(named("glider"), 0, 0), (named("block"), 2000, 2020)]);
    assert_eq!((miss.fate(), miss.since()), (Fate::Ash, Some(0)));
    let early = world_of(Topology::OPEN, &[(named("glider"), 0, 0), (named("block"), 2000, 2001)])
        .analyze(Some(5000));
    assert_eq!(early.unwrap().fate(), Fate::Unknown);
}

#[test]
fn a_ship_that_will_catch_a_slower_one_is_not_yet_ash() {
    let heading_west = |name| {
        let turned = Transform::ALL.map(|transform| named(name).transformed(transform).shape());
        turned.into_iter().find(|cells| analysis_of(&[(cells.clone(), 0, 0)]).displacement().x < 0).unwrap()
    };
    let chase = analysis_of(&[(heading_west("loafer"), 0, 0), (heading_west("lwss"), 900, 2)]);
    assert!(chase.since().unwrap() > 2400, "{chase:?}");
}

#[test]
fn a_spaceship_is_recognised_across_the_seam_but_not_on_a_plane() {
    let on = |edges, x, y| {
        world_of(Topology::new(Size::new(10, 8), edges).unwrap(), &[(named("glider"), x, y)])
            .analyze(None)
            .unwrap()
    };
    let torus = on(Edges::Torus, 9, 7);
    assert_eq!(
        (torus.verdict.unwrap().to_string().as_str(), torus.apgcode()),
        ("spaceship, c/4 south-east, period 4", Some("xq4_153"))
    );
    let plane = on(Edges::Plane, 3, 2);
    assert_eq!((plane.fate(), plane.since()), (Fate::StillLife, Some(15)));
}

#[test]
fn a_glider_circling_a_block_repeats_when_it_has_gone_round() {
    let torus = Topology::new(Size::new(30, 30), Edges::Torus).unwrap();
    let analysis =
        world_of(torus, &[(named("glider"), 0, 0), (named("block"), 20, 5)]).analyze(None).unwrap();
    assert_eq!(
        (analysis.fate(), analysis.period(), tally(analysis.census()).as_str()),
        (Fate::Oscillator, Some(120), "1 glider, 1 block")
    );
}

#[test]
fn speeds_are_written_in_lowest_terms() {
    for (x, y, period, speed) in
        [(1, 1, 4, "c/4"), (-2, 0, 4, "c/2"), (0, 2, 7, "2c/7"), (-1, -2, 6, "(2,1)c/6"), (1, 0, 1, "c")]
    {
        assert_eq!(Motion { period, shift: Point::new(x, y) }.speed(), speed);
    }
}

#[test]
fn an_object_is_identified_in_any_phase_and_orientation_among_others() {
    for (name, transform) in ["glider", "pulsar", "pentadecathlon", "toad", "loaf"]
        .into_iter()
        .flat_map(|name| Transform::ALL.map(|transform| (name, transform)))
    {
        let mut world = world_of(
            Topology::OPEN,
            &[
                (named(name).transformed(transform).shape(), 0, 0),
                (named("acorn"), 30, 0),
                (named("block"), -9, 3),
            ],
        );
        for _ in 0..5 {
            let cell = world.cells_in(Rect::from_ranges(-5..20, -5..20)).points().next().unwrap();
            let Identification::Object(entry) = identify(&world, cell, None).unwrap() else {
                panic!("{name} was not seen")
            };
            assert_eq!(entry.name(), Some(name));
            world.step(1).unwrap();
        }
        assert_eq!(identify(&world, Point::new(0, 90), None).unwrap(), Identification::Nothing);
    }
}

#[test]
fn a_cancelled_census_stops() {
    let cancellation = Cancellation::default();
    cancellation.cancel();
    assert!(Census::of(&world_of(Topology::OPEN, &[(named("acorn"), 0, 0)]), None, &cancellation).is_err());
}

#[test]
fn the_verdict_and_census_of_a_thousand_soups_hold() {
    let mut seen = std::collections::HashSet::new();
    for seed in 0..1000 {
        let mut world = world_of(Topology::OPEN, &[]);
        world.fill_random(Rect::of_size(Size::new(16, 16)), 0.5, seed).unwrap();
        let analysis = world.analyze(None).unwrap();
        let verdict = analysis.verdict.unwrap_or_else(|| panic!("soup {seed} has no verdict"));
        if verdict.fate == Fate::Grows {
            continue;
        }
        assert_eq!(analysis.census.unsettled, 0, "soup {seed}");
        for entry in analysis.census().iter().filter(|entry| seen.insert(entry.apgcode().to_string())) {
            let alone = analysis_of(&[(entry.apgcode().parse::<Pattern>().unwrap().flat(), 0, 0)]);
            assert_eq!((alone.since(), alone.apgcode()), (Some(0), Some(entry.apgcode())), "soup {seed}");
        }
        // Every period that these soups have divides 5040.
        world.step(verdict.since + 5040).unwrap();
        let later = Census::of(&world, Some(verdict), &Cancellation::never()).unwrap();
        assert_eq!(
            (world.population(), tally(&later.entries), later.unsettled),
            (verdict.population.into(), tally(analysis.census()), 0),
            "soup {seed}"
        );
        let boxed = later
            .entries
            .iter()
            .flat_map(|entry| &entry.places)
            .flat_map(|&place| world.cells_in(place).points().collect::<Vec<_>>());
        assert_eq!(boxed.collect::<Cells>().population(), verdict.population, "soup {seed}");
    }
}
