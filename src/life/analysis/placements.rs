//! Tries a piece at every place, phase and orientation near a scene, and gathers the different outcomes.
//!
//! Until the two first come close, each goes its own way. So the time of first contact is found for all places at
//! once, from the two futures alone. Placements that then look alike, such as a glider that starts further back on
//! its lane, have the same outcome and are run only once.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::clusters::REACH;
use super::limits::check_objects;
use super::outcome::{Budget, Growth, Outcome};
use super::rewinding::can_be_rewound;
use super::verdict::{Fate, Motion};
use crate::cancellation::Cancellation;
use crate::engine::{Universe, Work};
use crate::error::{Error, Result};
use crate::geometry::{Point, Rect};
use crate::pattern::Cells;
use crate::sort::sort_by_key;

/// How far from the cursor, and from a small scene, the middle of the piece is put.
const RADIUS: i64 = 10;
const MAX_SMALL_SCENE: i64 = 12;
/// How many generations the piece and the scene are given to meet.
const MAX_APPROACH: usize = 160;
const MAX_PHASES: u64 = 64;
const MAX_PIECE_POPULATION: u64 = 200;
const MAX_SCENE_POPULATION: u128 = 2000;
/// The budget is enough for any two gliders. What goes on beside a stream takes far longer to end, and is seldom
/// wanted.
const BUDGET: Budget = Budget { generations: 1200, work: Work::units(150_000) };
const BUDGET_WITH_STREAM: Budget = Budget { generations: 256, work: Work::units(30_000) };

/// How far [`try_placements`] has come. It is shared with whoever waits for the result.
#[derive(Default)]
pub struct TrialProgress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl TrialProgress {
    /// How many runs are done, and how many there are.
    pub fn counts(&self) -> (usize, usize) {
        (self.done.load(Ordering::Relaxed), self.total.load(Ordering::Relaxed))
    }
}

/// One way to put the piece into the scene.
#[derive(Clone, Debug)]
pub struct Placement {
    /// The piece as it is turned, where it is put.
    pub cells: Cells,
    /// The generation of the outcome.
    pub generation: u64,
}

/// All the placements that end alike, the soonest first.
#[derive(Debug)]
pub struct Finding {
    /// How the placements end.
    pub outcome: Outcome,
    /// Each placement that has this outcome, the soonest first.
    pub placements: Vec<Placement>,
    /// Whether the piece could have come from afar. If not, it must appear right beside what it meets.
    pub can_be_rewound: bool,
}

/// A placement, and the generations until it first comes near the scene.
struct Approach {
    cells: Cells,
    time: usize,
}

/// What there is at first contact, counted from the scene's corner. Equal contacts have equal outcomes.
#[derive(PartialEq, Eq, Hash)]
struct Contact {
    scene: Cells,
    piece: Cells,
    /// Whether the rule alternates, and an odd number of generations has passed.
    is_odd: bool,
}

/// The cells of each generation in which the piece and the scene may meet.
fn future_of(world: &Universe) -> Result<Vec<Cells>> {
    let mut world = world.try_clone()?;
    let mut future = Vec::new();
    while future.len() <= MAX_APPROACH && world.population() <= 4 * MAX_SCENE_POPULATION {
        future.push(world.cells());
        world.step(1)?;
    }
    Ok(future)
}

/// Each different phase in each orientation that the rule allows, with the middle of its box at the origin.
fn variants_of(piece: &Universe) -> Result<Vec<Cells>> {
    let period = piece.motion_as_a_whole(None)?.map_or(1, |Motion { period, .. }| period.min(MAX_PHASES));
    let mut world = piece.try_clone()?;
    let mut variants = Vec::new();
    for _ in 0..period {
        for transform in piece.rule().symmetries() {
            let turned = world.cells().transformed(transform);
            let variant = turned.moved(Point::ORIGIN - turned.bounds().unwrap_or_default().centre());
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        world.step(if piece.rule().alternates() { 2 } else { 1 })?;
    }
    Ok(variants)
}

/// For each of the `places`, row by row: when a piece that is put there first shares a neighbour with the scene.
fn first_contacts(
    scene: &[Cells],
    piece: &[Cells],
    places: Rect,
    cancellation: &Cancellation,
) -> Result<Vec<Option<usize>>> {
    let index = |rect: Rect, point: Point| ((point.y - rect.y) * rect.width + point.x - rect.x) as usize;
    let offsets = places.padded(REACH);
    let mut contacts = vec![None; places.size().area() as usize];
    // Under an explosive rule thousands of pairs of cells are the same offset apart. Only the first pair counts.
    let mut is_seen = vec![false; offsets.size().area() as usize];
    for (time, (scene, piece)) in scene.iter().zip(piece).enumerate() {
        cancellation.check()?;
        for own in piece.points() {
            for offset in scene.clipped(offsets.moved(own)).points().map(|cell| cell - own) {
                let is_seen = &mut is_seen[index(offsets, offset)];
                if *is_seen {
                    continue;
                }
                *is_seen = true;
                let near = Rect::at(offset).padded(REACH).intersection(places).unwrap_or_default();
                for place in near.points() {
                    contacts[index(places, place)].get_or_insert(time);
                }
            }
        }
        if contacts.iter().all(Option::is_some) {
            break;
        }
    }
    Ok(contacts)
}

/// Tries `piece` at every place near `cursor`, in every phase and orientation, and returns the different outcomes,
/// the cleanest first. `scene` must have open edges.
///
/// # Errors
/// If the rule has no separate objects, the scene has boundary cells, the piece or the scene is too large, or the
/// trial is cancelled.
pub fn try_placements(
    scene: &Universe,
    piece: &Cells,
    cursor: Point,
    progress: &TrialProgress,
    cancellation: &Cancellation,
) -> Result<Vec<Finding>> {
    check_objects(scene)?;
    if scene.has_boundaries() {
        return Err(Error::world("Placements cannot be tried among boundary cells"));
    }
    if scene.rule().has_marks() {
        return try_placements(&scene.without_marks()?, &piece.odd_cells(), cursor, progress, cancellation);
    }
    if piece.population() > MAX_PIECE_POPULATION || scene.population() > MAX_SCENE_POPULATION {
        return Err(Error::world(format!(
            "Placements are tried for up to {MAX_PIECE_POPULATION} cells, among up to {MAX_SCENE_POPULATION} others"
        )));
    }
    let future = future_of(scene)?;
    let growth = scene.growth()?;
    let budget = if growth == Growth::None { BUDGET } else { BUDGET_WITH_STREAM };
    let places = places_to_try(scene, cursor);
    let contacts = group_by_contact(scene, &future, piece, places, cancellation)?;
    progress.total.store(contacts.len(), Ordering::Relaxed);

    let run = |(contact, approaches): (Contact, Vec<Approach>)| {
        cancellation.check()?;
        let start = if contact.is_odd { scene.generation() + 1 } else { scene.generation() };
        let rest = alone(&contact.scene, scene)?.starting_at(start);
        let world = rest.try_clone()?.with_cells(&contact.piece, Point::ORIGIN)?;
        let outcome = Outcome::of(&world, &rest, &contact.piece, growth, budget)?;
        let can_be_rewound = outcome.is_miss || can_be_rewound(&contact.piece, &rest)?;
        progress.done.fetch_add(1, Ordering::Relaxed);
        let placed = |Approach { cells, time }| Placement {
            cells,
            generation: scene.generation() + time as u64 + outcome.generation - start,
        };
        Ok(Finding { placements: approaches.into_iter().map(placed).collect(), outcome, can_be_rewound })
    };
    let findings = contacts.into_par_iter().map(run).collect::<Result<_>>()?;
    Ok(merged(findings, cursor))
}

/// A world like `scene` that has only these `cells`.
fn alone(cells: &Cells, scene: &Universe) -> Result<Universe> {
    scene.blank(scene.topology())?.with_cells(cells, Point::ORIGIN)
}

/// Where the middle of the piece is put: around the cursor, and around a small scene that lies near it.
fn places_to_try(scene: &Universe, cursor: Point) -> Rect {
    let mut middle = Rect::at(cursor);
    if let Some(bounds) = scene.bounds()
        && bounds.width.max(bounds.height) <= MAX_SMALL_SCENE
        && bounds.padded(3 * RADIUS).contains(cursor)
    {
        middle = middle.union(bounds);
    }
    middle.padded(RADIUS)
}

/// Every placement that starts apart from the scene and meets it later. `future` is that of the scene.
fn group_by_contact(
    scene: &Universe,
    future: &[Cells],
    piece: &Cells,
    places: Rect,
    cancellation: &Cancellation,
) -> Result<HashMap<Contact, Vec<Approach>>> {
    let mut groups: HashMap<Contact, Vec<Approach>> = HashMap::new();
    for variant in variants_of(&alone(piece, scene)?)? {
        let piece_future = future_of(&alone(&variant, scene)?)?;
        let times = first_contacts(future, &piece_future, places, cancellation)?;
        for (place, time) in places.points().zip(times) {
            let Some(time @ 1..) = time else { continue };
            let corner = future[time].bounds().unwrap_or_default().corner();
            let contact = Contact {
                scene: future[time].shape(),
                piece: piece_future[time].moved(place - corner),
                is_odd: scene.rule().alternates() && time % 2 == 1,
            };
            groups.entry(contact).or_default().push(Approach { cells: variant.moved(place), time });
        }
    }
    Ok(groups)
}

/// Joins the findings that leave the same things, and puts all in an order that does not depend on threads.
fn merged(findings: Vec<Finding>, cursor: Point) -> Vec<Finding> {
    let rank = |placement: &Placement| {
        let offset = placement.cells.bounds().unwrap_or_default().centre() - cursor;
        (placement.generation, offset.x.abs() + offset.y.abs(), placement.cells.strips().to_vec())
    };
    let mut findings: Vec<_> = findings.into_iter().filter(|finding| !finding.outcome.is_miss).collect();
    sort_by_key(&mut findings, |finding| {
        (!finding.can_be_rewound, finding.placements.iter().map(rank).min())
    });
    let mut groups: Vec<Finding> = Vec::new();
    let mut rows = HashMap::new();
    for mut finding in findings {
        let Outcome { census, piece_survives, .. } = &finding.outcome;
        let mut objects: Vec<_> =
            census.entries.iter().map(|entry| (entry.apgcode().to_string(), entry.count())).collect();
        let summary = finding.outcome.summary(usize::MAX);
        if finding.outcome.is_clean() || finding.outcome.fate_of_stream().is_some() {
            objects.clear();
        }
        let row = *rows.entry((summary, objects, *piece_survives)).or_insert(groups.len());
        match groups.get_mut(row) {
            // What can be had from afar need not be offered from close by.
            Some(group) if group.can_be_rewound && !finding.can_be_rewound => {}
            Some(group) => group.placements.append(&mut finding.placements),
            None => groups.push(finding),
        }
    }
    for group in &mut groups {
        sort_by_key(&mut group.placements, rank);
        group.outcome.generation = group.placements[0].generation;
    }
    sort_by_key(&mut groups, |Finding { outcome, .. }| {
        let is_open_ended = outcome.verdict.is_none_or(|verdict| verdict.fate == Fate::Grows);
        let objects: u64 = outcome.census.entries.iter().map(|entry| entry.count()).sum();
        (
            outcome.reaction.as_ref().is_none_or(|reaction| reaction.changes_period),
            !outcome.piece_survives,
            is_open_ended,
            objects,
            outcome.population,
        )
    });
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::naive::Naive;
    use crate::rule::Rule;
    use crate::topology::Topology;

    #[test]
    fn two_explosions_first_meet_when_their_cells_are_two_apart_unless_cancelled() {
        let future = |picture| {
            let empty = Universe::empty(Topology::OPEN, "B2/S".parse().unwrap()).unwrap();
            future_of(&empty.with_cells(&Cells::from_picture(picture), Point::ORIGIN).unwrap()).unwrap()
        };
        let scene = future("OO/O.");
        let piece = future("O.O/.OO");
        let places = Rect::at(Point::new(5, -3)).padded(RADIUS);
        let meets = |place: Point, time: usize| {
            let mut near = piece[time].points().flat_map(|own| Rect::at(own + place).padded(2).points());
            near.any(|cell| scene[time].get(cell) != crate::pattern::DEAD)
        };
        let times = 0..scene.len().min(piece.len());
        let expected: Vec<_> =
            places.points().map(|place| times.clone().find(|&time| meets(place, time))).collect();
        assert!(expected.iter().all(Option::is_some) && expected.iter().max() > Some(&Some(5)));

        let cancellation = Cancellation::default();
        assert_eq!(first_contacts(&scene, &piece, places, &cancellation).unwrap(), expected);
        cancellation.cancel();
        assert!(first_contacts(&scene, &piece, places, &cancellation).is_err());
    }

    #[test]
    fn two_gliders_give_all_their_collisions_as_the_naive_stepper_has_them() {
        let glider = Cells::from_picture(".O./..O/OOO");
        let scene = Universe::empty(Topology::OPEN, Rule::default())
            .unwrap()
            .with_cells(&glider, Point::ORIGIN)
            .unwrap();
        let findings =
            try_placements(&scene, &glider, Point::ORIGIN, &TrialProgress::default(), &Cancellation::never())
                .unwrap();
        let summaries: Vec<_> = findings.iter().map(|finding| finding.outcome.summary(9)).collect();
        for known in [
            "nothing left",
            "1 block",
            "1 blinker",
            "1 pond",
            "1 beehive",
            "1 boat",
            "1 loaf",
            "1 eater 1",
            "1 glider",
            "4 blinkers",
            "4 beehives",
        ] {
            assert!(summaries.iter().any(|summary| summary == known), "no {known} in {summaries:?}");
        }
        let from_afar: Vec<_> = findings.iter().filter(|finding| finding.can_be_rewound).collect();
        let is_boat_and_loaf =
            |finding: &Finding| ["1 boat, 1 loaf", "1 loaf, 1 boat"].contains(&&*finding.outcome.summary(9));
        assert!(findings.iter().any(is_boat_and_loaf) && !from_afar.iter().copied().any(is_boat_and_loaf));
        assert!(from_afar.iter().any(|finding| finding.outcome.summary(9) == "1 pond"));
        // The longest is known as the two-glider mess, and takes 530 generations.
        assert!(findings.iter().any(|finding| (530..560).contains(&finding.outcome.generation)));
        for Finding { outcome, placements, .. } in &findings {
            for placement in [&placements[0], &placements[placements.len() - 1]] {
                let cells = glider.iter().chain(placement.cells.iter()).collect();
                let mut naive =
                    Naive { cells, topology: Topology::OPEN, rule: Rule::default(), generation: 0 };
                for _ in 0..placement.generation {
                    naive.step();
                }
                let end = scene
                    .blank(Topology::OPEN)
                    .unwrap()
                    .with_cells(&naive.to_cells(), Point::ORIGIN)
                    .unwrap();
                let analysis = end.analyze(None).unwrap();
                let objects = |census: &[crate::CensusEntry]| -> Vec<_> {
                    census.iter().map(|entry| (entry.apgcode().to_string(), entry.count())).collect()
                };
                assert_eq!(
                    (analysis.since(), objects(analysis.census())),
                    (Some(0), objects(&outcome.census.entries))
                );
            }
        }
    }
}
