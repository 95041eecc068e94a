//! Ranges of rules, symmetries, emitters and reactions, held to what is published or can be run.

use super::*;
use crate::pattern::{Cells, Pattern};
use crate::rule::{Rule, Square, Table, hensel_letter};
use crate::{Transform, catalog};

fn world_of(name: &str) -> Universe {
    let pattern =
        catalog::find(name).map_or_else(|| name.parse::<Pattern>().unwrap(), |entry| entry.pattern.clone());
    Universe::from_pattern(&pattern).unwrap()
}

fn stats_of(world: &Universe) -> Stats {
    Stats::of_whole(world, &world.analyze(None).unwrap()).unwrap().unwrap()
}

fn emitter_of(world: &Universe) -> Option<Emitter> {
    Emitter::of(world, world.analyze(None).unwrap().verdict.unwrap(), &Cancellation::never()).unwrap()
}

#[test]
fn a_glider_has_its_published_range_of_rules() {
    let [least, greatest] = stats_of(&world_of("glider")).rules.unwrap().totalistic.unwrap();
    assert_eq!([least.to_string(), greatest.to_string()], ["B3/S23", "B3678/S0235678"]);
}

#[test]
fn a_pattern_works_at_both_ends_of_its_range_and_not_one_step_outside() {
    let names = ["block", "pulsar", "loafer", "highlife-bomber", "just-friends-glider", "star-wars-cruiser"];
    for world in names.map(world_of) {
        let stats = stats_of(&world);
        let behaves_the_same = |rule: Rule| {
            let mut own = world.try_clone().unwrap();
            let mut other = world.with_rule(rule.to_string().parse().unwrap()).unwrap();
            (0..stats.motion.period)
                .all(|_| own.step(1).is_ok() && other.step(1).is_ok() && own.cells() == other.cells())
        };
        if world.motion_as_a_whole(None).unwrap().is_none() {
            continue;
        }
        let range = stats.rules.unwrap();
        for (ends, has_letters) in [(range.totalistic, false), (range.isotropic, true)] {
            let Some(ends) = ends else { continue };
            assert!(ends.into_iter().all(behaves_the_same), "{ends:?}");
            let class_of = |square: Square| {
                (
                    square.is_alive(),
                    (square.0 & !Square::CENTRE).count_ones(),
                    if has_letters { hensel_letter(square) } else { None },
                )
            };
            let [least, greatest] = ends.map(|rule| rule.life_like().unwrap());
            let mut fixed: Vec<_> = Square::all()
                .skip(1)
                .filter(|&square| least.table().lives(square) == greatest.table().lives(square))
                .map(class_of)
                .collect();
            fixed.sort_unstable();
            fixed.dedup();
            for class in fixed {
                let table =
                    Table::from_fn(|square| least.table().lives(square) != (class_of(square) == class));
                assert!(!behaves_the_same(least.with_table(table).into()), "{class:?} of {}", world.rule());
            }
        }
    }
}

#[test]
fn symmetries_have_apgsearchs_names_whichever_way_a_pattern_is_turned() {
    for (name, symmetry) in [
        ("glider", "C1"),
        ("block", "D8_4"),
        ("pulsar", "D8_1"),
        ("beehive", "D4_+2"),
        ("blinker", "D4_+1"),
        ("boat", "D2_x"),
        ("ship", "D4_x1"),
        ("beacon", "D4_x4"),
        ("toad", "C2_4"),
        ("integral-sign", "C2_1"),
        ("koks-galaxy", "C4_1"),
        ("hat", "D2_+1"),
        ("copperhead", "D2_+2"),
    ] {
        let pattern = catalog::find(name).unwrap().pattern.clone();
        for pattern in [pattern.clone().transformed(Transform::CLOCKWISE).unwrap(), pattern] {
            assert_eq!(
                stats_of(&Universe::from_pattern(&pattern).unwrap()).symmetry.name(),
                symmetry,
                "{name}"
            );
        }
    }
}

#[test]
fn only_the_cells_with_the_full_period_are_strictly_volatile() {
    assert_eq!(stats_of(&world_of("blinker")).strict_volatility, Some(0.8));
    assert_eq!(stats_of(&world_of("glider")).strict_volatility, None);
    let both = world_of("pulsar").with_cells(&Cells::from_picture("OOO"), Point::new(40, 0)).unwrap();
    assert_eq!(stats_of(&both).strict_volatility, Some(0.0));
    let groups = cells_by_period(&both, 6).unwrap().unwrap();
    let counts: Vec<_> = groups.iter().map(|(period, cells)| (*period, cells.population())).collect();
    assert_eq!(counts, [(1, 25), (2, 4), (3, 64)]);
}

#[test]
fn an_emitter_has_its_own_period_and_speed() {
    for (name, kind, period, speed, commonest) in [
        ("gosper-glider-gun", EmitterKind::Gun, 30, "0c", Some(("glider", 1))),
        ("simkin-glider-gun", EmitterKind::Gun, 120, "0c", Some(("glider", 1))),
        ("space-rake", EmitterKind::Rake, 20, "c/2", Some(("glider", 1))),
        ("puffer-train", EmitterKind::Puffer, 140, "c/2", None),
        ("block-laying-switch-engine", EmitterKind::Puffer, 288, "c/12", Some(("block", 8))),
    ] {
        let Emitter { kind: found, motion, output } = emitter_of(&world_of(name)).expect(name);
        assert_eq!((found, motion.period, motion.speed().as_str()), (kind, period, speed), "{name}");
        assert!(
            commonest
                .is_none_or(|(object, count)| (output[0].0.name(), output[0].1) == (Some(object), count)),
            "{name}"
        );
    }
}

#[test]
fn two_guns_and_a_wickstretcher_have_no_one_emitter() {
    let gun = world_of("gosper-glider-gun");
    let guns = gun.try_clone().unwrap().with_cells(&gun.cells(), Point::new(0, 40)).unwrap();
    assert_eq!((emitter_of(&guns), emitter_of(&world_of("wickstretcher"))), (None, None));
}

fn summaries(scene: &Universe, piece: &str, cursor: Point) -> Vec<(String, Cells)> {
    let findings = try_placements(
        scene,
        &world_of(piece).cells(),
        cursor,
        &TrialProgress::default(),
        &Cancellation::never(),
    );
    let clean = findings.unwrap().into_iter().filter(|finding| finding.outcome.is_clean());
    clean.map(|finding| (finding.outcome.summary(9), finding.placements[0].cells.clone())).collect()
}

#[test]
fn a_snark_is_found_a_place_on_a_stream_and_keeps_its_colour() {
    let mut gun = world_of("simkin-glider-gun");
    gun.step(120).unwrap();
    let found = summaries(&gun, "snark", Point::new(-14, -28));
    let (words, snark) =
        found.iter().find(|(words, _)| words.starts_with("reflects it")).expect("no reflection");
    assert!(words.contains("delay") && words.ends_with("same colour"), "{words}");
    let emitter = emitter_of(&gun.with_cells(snark, Point::ORIGIN).unwrap()).unwrap();
    assert!(words.contains(&emitter.output[0].0.motion.direction()), "{words}");
}

#[test]
fn only_what_keeps_the_guns_period_is_said_to_eat_its_stream() {
    let mut gun = world_of("gosper-glider-gun");
    gun.step(90).unwrap();
    let mut periods = Vec::new();
    for (words, eater) in summaries(&gun, "eater 1", Point::new(34, 21)) {
        let analysis =
            gun.try_clone().unwrap().with_cells(&eater, Point::ORIGIN).unwrap().analyze(None).unwrap();
        periods.push((words, analysis.period().unwrap()));
    }
    periods.sort();
    let expected = [("absorbs in pairs: period doubles to 60", 60), ("eats the stream", 30)];
    assert_eq!(periods, expected.map(|(words, period)| (words.to_string(), period)));
}

#[test]
fn a_lone_glider_is_eaten_or_reflected_whichever_of_the_two_is_held() {
    for (scene, piece, words) in [
        ("glider", "eater 1", "eats it"),
        ("eater 1", "glider", "eats it"),
        ("glider", "snark", "reflects it"),
    ] {
        let cursor = if piece == "snark" { Point::new(16, 16) } else { Point::ORIGIN };
        let found = summaries(&world_of(scene), piece, cursor);
        assert!(found.iter().any(|(summary, _)| summary.starts_with(words)), "{scene} {piece} {found:?}");
    }
}
