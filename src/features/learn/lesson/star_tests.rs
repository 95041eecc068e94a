//! Proves by search that a puzzle can be solved without its star, so that the star has to be earned.

use torus_life::geometry::{Point, Transform};
use torus_life::pattern::Cells;

use super::{Attempt, Interaction, Step, built_in};

fn solves_but_misses_par(step: &Step, changed: &[Point]) -> bool {
    let attempt = Attempt { changed: changed.to_vec(), ..step.untouched() };
    let Ok(generations) = step.judge(&attempt).unwrap().result else { return false };
    step.par.unwrap().beats(step.score(&attempt, generations).unwrap())
}

/// Whether `is_wanted` holds for `chosen` with any `count` more of `cells`.
fn any_choice(cells: &[Point], count: usize, chosen: &[Point], is_wanted: &dyn Fn(&[Point]) -> bool) -> bool {
    if count == 0 {
        return is_wanted(chosen);
    }
    (0..cells.len()).any(|index| {
        let chosen = [chosen, &[cells[index]]].concat();
        any_choice(&cells[index + 1..], count - 1, &chosen, is_wanted)
    })
}

/// Every place for the piece, in each of its four rotations.
fn placements(step: &Step, piece: &Cells) -> Vec<Vec<Point>> {
    let mut all = Vec::new();
    let mut piece = piece.clone();
    for _ in 0..4 {
        piece = piece.transformed(Transform::CLOCKWISE).shape();
        for corner in step.board.area.points() {
            all.push(piece.moved(corner).points().collect());
        }
    }
    all
}

fn has_solution_without_star(step: &Step) -> bool {
    let is_wanted = |changed: &[Point]| solves_but_misses_par(step, changed);
    if let Interaction::Place(piece) = &step.interaction {
        return placements(step, piece).iter().any(|changed| is_wanted(changed));
    }
    // Cells that lie together are the likeliest to do something, so they come first.
    let middle = step.board.area.bounds().unwrap().centre();
    let mut area: Vec<Point> = step.board.area.points().collect();
    area.sort_by_key(|&cell| (cell - middle).x.abs() + (cell - middle).y.abs());
    (1..=step.budget.unwrap()).rev().any(|count| any_choice(&area, count, &[], &is_wanted))
}

#[test]
fn every_puzzle_with_a_par_has_a_solution_that_misses_it() {
    for lesson in built_in().iter().filter(|lesson| lesson.steps[0].par.is_some()) {
        assert!(has_solution_without_star(&lesson.steps[0]), "{}", lesson.name);
    }
}

#[test]
fn a_crash_needs_only_rotating_and_a_few_tries() {
    for lesson in built_in().iter().filter(|lesson| lesson.name.starts_with("crash")) {
        let step = &lesson.steps[0];
        let Interaction::Place(piece) = &step.interaction else { panic!("{} has no piece", lesson.name) };
        let mut allowed = placements(step, piece);
        allowed.retain(|changed| {
            step.objection(&Attempt { changed: changed.clone(), ..step.untouched() }).is_none()
        });
        assert!(allowed.contains(&step.solution.changed), "{}", lesson.name);
        assert!(allowed.len() <= 4 * 20, "{}", lesson.name);
    }
}
