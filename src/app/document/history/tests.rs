use proptest::prelude::*;
use torus_life::engine::Universe;
use torus_life::geometry::{Edges, Point, Rect, Size};
use torus_life::pattern::Pattern;

use super::History;
use super::*;
use crate::app::testing::seeded;
use crate::storage::Provenance;

const AMPLE_BUDGET: usize = 256 << 20;

fn soup(side: i64, seed: u64) -> Universe {
    let size = Size::new(side, side);
    let mut world = Universe::new(size, Edges::Torus, Default::default()).unwrap();
    world.fill_random(Rect::of_size(size), 0.4, seed).unwrap();
    world
}

fn go_to(history: &mut History, target: u64) {
    history.seek_keyframe(target).unwrap();
    while history.world().generation() < target {
        history.advance(target - history.world().generation(), Work::UNLIMITED).unwrap();
    }
}

fn bytes(history: &History) -> usize {
    history.segments.iter().map(Segment::bytes).sum()
}

/// Keeps every generation of every version of history.
#[derive(Clone)]
struct Line {
    states: Vec<Pattern>,
    /// Where the user stood, on the line before, when this one was made, and where that put them.
    made_at: usize,
    begins_at: usize,
}

struct Model {
    lines: Vec<Line>,
    applied: usize,
    now: usize,
}

impl Model {
    fn state(&mut self) -> Pattern {
        let states = &mut self.lines[self.applied - 1].states;
        while states.len() <= self.now {
            let mut world = Universe::from_pattern(states.last().unwrap()).unwrap();
            world.step(1).unwrap();
            states.push(world.to_pattern());
        }
        states[self.now].clone()
    }

    fn branch(&mut self, world: &Universe) {
        let begins_at = world.generation() as usize;
        let states = [&self.lines[self.applied - 1].states[..begins_at], &[world.to_pattern()]].concat();
        self.lines.truncate(self.applied);
        self.lines.push(Line { states, made_at: self.now, begins_at });
        self.applied += 1;
        self.now = begins_at;
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn edits_steps_undos_and_rewinds_agree_with_a_model_that_keeps_everything(
        actions in prop::collection::vec((0..10u8, 0..20i64, 0..20i64), 1..50),
    ) {
        let mut history = History::new(soup(20, 1), Provenance::default(), AMPLE_BUDGET).unwrap();
        let first = Line { states: vec![soup(20, 1).to_pattern()], made_at: 0, begins_at: 0 };
        let mut model = Model { lines: vec![first], applied: 1, now: 0 };
        for (action, x, y) in actions {
            let mut world = Universe::from_pattern(&model.state()).unwrap();
            match action {
                0 | 1 => {
                    let toggle = |world: &mut Universe| world.set(Point::new(x, y), 1 - world.get(Point::new(x, y)));
                    history.edit("toggle", toggle).unwrap();
                    toggle(&mut world).unwrap();
                    model.branch(&world);
                }
                2 | 3 => {
                    history.advance(x as u64, Work::UNLIMITED).unwrap();
                    model.now += x as usize;
                }
                4 | 5 => {
                    model.now = (x * y / 8) as usize;
                    go_to(&mut history, model.now as u64);
                }
                6 if history.undo().unwrap().is_some() => {
                    model.applied -= 1;
                    model.now = model.lines[model.applied].made_at;
                }
                6 => prop_assert_eq!(model.applied, 1),
                7 if history.redo().unwrap().is_some() => {
                    model.now = model.lines[model.applied].begins_at;
                    model.applied += 1;
                }
                7 => prop_assert_eq!(model.applied, model.lines.len()),
                8 => {
                    let convert = |world: &Universe| world.with_rule(["highlife", "life"][x as usize % 2].parse()?);
                    history.convert("rule", convert).unwrap();
                    model.branch(&convert(&world).unwrap());
                }
                _ => {
                    history.replace("soup", soup(20, x as u64), Provenance::default()).unwrap();
                    model.branch(&soup(20, x as u64));
                }
            }
            prop_assert_eq!(history.world().to_pattern(), model.state());
        }
    }
}

#[test]
fn a_long_run_keeps_within_its_budget_and_steps_back_with_a_short_replay() {
    let seething = || soup(512, 2).with_rule("34 life".parse().unwrap()).unwrap();
    let mut history = History::new(seething(), Provenance::default(), 400_000).unwrap();
    while history.world().generation() < 40_000 {
        history.advance(40_000 - history.world().generation(), Work::units(50_000)).unwrap();
        assert!(bytes(&history) <= 400_000);
    }
    history.seek_keyframe(39_999).unwrap();
    assert!(history.world().generation() > 36_000);
    go_to(&mut history, 3001);
    let mut expected = seething();
    expected.step(3001).unwrap();
    assert_eq!(history.world().to_pattern(), expected.to_pattern());
}

#[test]
fn a_large_keyframe_is_taken_in_parts_and_an_edit_abandons_it() {
    let halfway = || {
        let mut history = History::new(soup(5000, 5), Provenance::default(), AMPLE_BUDGET).unwrap();
        while history.keyframe.is_none() {
            history.advance(1000, Work::units(100_000)).unwrap();
        }
        (history.world().generation(), history.world().population(), history)
    };
    let (generation, population, mut history) = halfway();
    go_to(&mut history, generation + 5);
    history.seek_keyframe(generation + 1).unwrap();
    assert_eq!((history.world().generation(), history.world().population()), (generation, population));

    let (.., mut history) = halfway();
    let clear = |world: &mut Universe| world.fill_random(Rect::of_size(Size::new(99, 99)), 0.0, 0);
    history.edit("clear", clear).unwrap();
    go_to(&mut history, generation + 5);
    assert_eq!(history.segments[1].keyframes.len(), 1);
}

#[test]
fn when_old_edits_are_dropped_the_span_says_so_and_reset_still_works() {
    let mut history = History::new(soup(256, 3), Provenance::default(), 100_000).unwrap();
    for x in 0..40 {
        history.advance(5, Work::UNLIMITED).unwrap();
        history.edit("draw", |world| world.set(Point::new(x, 0), 1)).unwrap();
        assert!(bytes(&history) <= 100_000);
    }
    assert!(history.is_truncated());
    go_to(&mut history, 0);
    assert_eq!(history.world().generation(), *history.span().start());
    history.reset().unwrap();
    assert_eq!(history.world().to_pattern(), soup(256, 3).to_pattern());
}

#[test]
fn a_failed_edit_leaves_no_trace() {
    let mut history = History::new(soup(20, 4), Provenance::default(), AMPLE_BUDGET).unwrap();
    let failing = |world: &mut Universe| {
        world.clear(Rect::of_size(Size::new(9, 9))).unwrap();
        world.set(Point::new(99, 0), 1)
    };
    assert!(history.edit("edit", failing).is_err());
    assert_eq!(history.undo().unwrap(), None);
    assert_eq!(history.world().to_pattern(), soup(20, 4).to_pattern());
}
