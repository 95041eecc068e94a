//! Plays the lessons and puzzles, with the keyboard alone unless a test says otherwise.

use std::sync::Arc;

use torus_life::engine::Universe;
use torus_life::geometry::{Point, Rect, Transform};
use torus_life::pattern::Cells;
use torus_life::topology::Topology;

use super::Tutor;
use super::lesson::{self, Attempt, Interaction, Lesson, Step};
use super::progress::{self, Achievement, Progress};
use crate::app::command::Command;
use crate::app::keymap::Key;
use crate::app::settings::Settings;
use crate::app::testing::TestApp;
use crate::features;
use crate::paint::screen::CharSize;

fn learning(lesson: &Arc<Lesson>) -> TestApp {
    let mut test = TestApp::new("empty");
    test.app.run_only(Tutor::new(Some(lesson.clone()))).unwrap();
    test.wait(0);
    test
}

fn named(name: &str) -> TestApp {
    learning(lesson::find(name).unwrap())
}

fn recorded(test: &TestApp) -> Progress {
    progress::read(test.state().folder()).unwrap()
}

fn move_cursor(test: &mut TestApp, from: Point, to: Point) {
    for (distance, back, on) in [(to.x - from.x, "Left", "Right"), (to.y - from.y, "Up", "Down")] {
        (0..distance.abs()).for_each(|_| _ = test.keys(if distance < 0 { back } else { on }));
    }
}

/// The keys that turn `piece` into the shape of `wanted`.
fn keys_to_turn(piece: &Cells, wanted: &Cells) -> String {
    let world = Universe::empty(Topology::OPEN, Default::default()).unwrap();
    let mut world = world.with_cells(piece, Point::ORIGIN).unwrap();
    for phases in 0..4 {
        let mut cells = world.cells();
        for turns in 0..8 {
            if cells.shape() == wanted.shape() {
                return ".".repeat(phases) + &">>>x>>>"[..turns];
            }
            cells = cells.transformed(if turns == 3 { Transform::LEFT_RIGHT } else { Transform::CLOCKWISE });
        }
        world.step(1).unwrap();
    }
    panic!("the solution is not the piece")
}

/// From a fresh start, and checks it.
fn play(test: &mut TestApp, step: &Step, attempt: &Attempt) {
    let mut cursor = step.first_cursor();
    test.keys("r");
    match &step.interaction {
        Interaction::Place(piece) if !attempt.changed.is_empty() => {
            let wanted: Cells = attempt.changed.iter().copied().collect();
            move_cursor(
                test.typing(&keys_to_turn(piece, &wanted)),
                cursor,
                wanted.bounds().unwrap().centre(),
            );
            test.keys("Enter");
        }
        Interaction::Tick => {
            let differs = |&count: &u32| {
                attempt.rule.lives_with(false, count) != step.board.rule.lives_with(false, count)
            };
            (1..=8).filter(differs).for_each(|count| _ = test.keys(&count.to_string()));
        }
        _ => attempt.changed.iter().for_each(|&cell| {
            move_cursor(test, std::mem::replace(&mut cursor, cell), cell);
            test.keys("Enter");
        }),
    }
    test.keys("Space");
    while test.screen().contains("Space skip") {
        test.keys("Space");
    }
}

/// The solution with one thing changed, in every way that the step allows.
fn near_misses(step: &Step) -> Vec<Attempt> {
    let (solution, nudges) = (&step.solution, Rect::at(Point::ORIGIN).padded(2).points());
    let moved = |nudge: Point| {
        let unmoved =
            if matches!(step.interaction, Interaction::Place(_)) { 0 } else { solution.changed.len() - 1 };
        let changed = solution
            .changed
            .iter()
            .enumerate()
            .map(|(index, &cell)| if index < unmoved { cell } else { cell + nudge });
        Attempt { changed: changed.collect(), ..solution.clone() }
    };
    if let Interaction::Tick = step.interaction {
        return vec![Attempt { rule: solution.rule.with_count(false, 4, true).unwrap(), ..solution.clone() }];
    }
    let is_distinct = |attempt: &Attempt| {
        attempt.changed.iter().copied().collect::<Cells>().population() == attempt.changed.len() as u64
    };
    nudges.map(moved).filter(|attempt| is_distinct(attempt) && step.objection(attempt).is_none()).collect()
}

#[test]
fn in_every_step_doing_nothing_and_a_near_miss_fail_and_the_solution_succeeds() {
    for (index, lesson) in lesson::built_in().iter().enumerate() {
        let mut test = learning(lesson);
        for step in &lesson.steps {
            let fails = |attempt: &Attempt| step.judge(attempt).unwrap().result.is_err();
            // In one step, every cell that may be changed is a solution, and only a second change misses.
            let twice =
                || Attempt { changed: step.board.cells.points().take(2).collect(), ..step.untouched() };
            let near_miss = near_misses(step).into_iter().find(fails);
            for attempt in [step.untouched()].into_iter().chain(near_miss.or_else(|| Some(twice()))) {
                play(&mut test, step, &attempt);
                assert!(!test.shows(&lesson.title).screen().contains('…'), "{}", test.screen());
                test.shows("Not yet.");
            }
            test.keys("?").shows("Hint: ");
            assert!(!test.screen().contains('…'), "{}", test.screen());
            play(&mut test, step, &step.solution);
            test.shows("✓").wait(1000).keys("Enter");
        }
        match lesson::built_in().get(index + 1) {
            Some(next) => test.shows(&next.title).shows("Space check").keys("Esc"),
            None => &mut test,
        };
        test.shows("Learn the Game of Life").shows("1 of ");
        assert_eq!(recorded(&test)[&lesson.name].steps, lesson.steps.len());
    }
}

#[test]
fn a_wrong_try_is_told_why_and_the_future_is_not_given_away() {
    let mut test = named("who-dies");
    test.click_on("3").keys("Space").shows("One mark is wrong. The cell with ! survives: 3 neighbours");
    assert_eq!(test.screen().lines().take(18).collect::<String>().matches('!').count(), 1);
    test.keys("r n").shows("give it away").keys("w").shows("give it away");
    assert_eq!(test.generation(), 0);
}

#[test]
fn a_budget_and_an_area_are_kept_and_a_shown_solution_earns_no_score() {
    let mut test = named("break-block");
    test.click(40, 8).shows("Only the dotted cells");
    test.keys("Up Up Enter Right Enter Right Enter Down Enter")
        .shows("only 3 cells")
        .shows("cells 3/3")
        .keys("u")
        .shows("cells 2/3");
    test.keys("s Space").wait(3000).shows("1 cell, with help");
    assert!(recorded(&test).is_empty());
}

#[test]
fn the_menu_takes_up_where_the_learner_left_off_and_keeps_the_best_score() {
    let mut test = TestApp::new("glider");
    let stored =
        "version = 1\n[solved]\ncells.steps = 2\nneighbours.steps = 1\nbreak-block = { steps = 1, best = 2 }";
    test.write_file("state/progress.toml", stored);
    test.keys("E").shows("✓ Cells").shows("2 of 36 done");
    test.keys("Enter")
        .shows("Neighbours")
        .shows(" 2 of 2")
        .keys("Esc")
        .click_on("Break a block")
        .shows("best 2");
    test.click(40, 4).keys("Space").wait(3000).shows("1 cell: par").keys("Esc").shows("★ Break a block");
    assert_eq!(recorded(&test)["break-block"], Achievement { steps: 1, best: Some(1) });
}

#[test]
fn learning_leaves_the_users_world_as_it_was_and_keeps_nothing_of_its_own() {
    let mut test = TestApp::new("glider");
    let before = test.world().to_pattern();
    test.keys("E Enter Enter c p Ctrl+S")
        .paste("3o!")
        .keys("s Space")
        .wait(60_000)
        .keys("Esc Esc")
        .shows("Gen 0");
    assert!(test.world().to_pattern() == before && test.app.overlay().is_none());
    assert!(!test.finished_names.iter().any(|name| ["Keeping the world", "Saving"].contains(name)));
}

#[test]
fn texts_and_hints_follow_the_key_bindings() {
    let mut keymap = features::keymap();
    keymap.bind(Command::PlayPause, &[Key::parse("F5").unwrap()]);
    let mut test = TestApp::with_keymap("empty", CharSize::new(80, 24), &Settings::default(), keymap);
    test.keys("E Enter").shows("Then press F5.").shows("F5 check").keys("s F5").shows("✓ Now time runs");
}

#[test]
fn a_glider_that_gets_past_the_eater_is_marked_and_the_run_can_be_gone_through() {
    let step = &lesson::find("guns").unwrap().steps[0];
    let changed = step.solution.changed.iter().map(|&cell| cell + Point::new(-4, -2)).collect();
    let attempt = Attempt { changed, ..step.solution.clone() };
    let marked = step.judge(&attempt).unwrap().result.unwrap_err().cells;
    assert!(!marked.is_empty() && marked.len().is_multiple_of(5), "{marked:?}");
    let mut test = named("guns");
    play(&mut test, step, &attempt);
    let end = test.shows("still get away").generation();
    assert_eq!(test.keys("b").generation(), end - 1);
    test.keys("w").shows("This cell").keys("S").shows("Not in a lesson: Save a picture");
}

fn click_cell(test: &mut TestApp, x: i64, y: i64) {
    let at = test.context().view.camera.viewport().characters_of(Rect::at(Point::new(x, y)));
    test.click(at.x as u16, at.y as u16);
}

#[test]
fn the_hint_says_where_the_last_step_leads() {
    named("one-way").keys("s Space Space Enter s Space Space Enter s Space Space").shows("Enter next puzzle");
    named("cells").keys("s Space Enter s Space").shows("Enter next lesson").keys("Enter").shows("Neighbours");
    named("long-life").keys("s Space Space").shows("Enter finish");
}

#[test]
fn a_ring_or_a_mark_is_not_read_as_a_digit_of_the_number() {
    named("birth").shows(" (2) ");
    let mut test = named("who-dies");
    click_cell(&mut test, 6, 1);
    test.shows("● 0");
}

#[test]
fn a_click_after_a_failed_run_goes_back_and_changes_its_cell() {
    let mut test = named("break-block");
    click_cell(&mut test, 0, 0);
    assert!(test.keys("Space Space").shows("Not yet.").generation() > 0);
    click_cell(&mut test, 2, 2);
    assert_eq!((test.shows("cells 2/3").generation(), test.world().get(Point::new(2, 2))), (0, 1));
}

#[test]
fn where_one_cell_may_be_changed_a_click_moves_the_change() {
    let mut test = named("one-cell");
    click_cell(&mut test, 1, 1);
    test.keys("Space Space").shows("Not yet.");
    click_cell(&mut test, 4, 2);
    test.has_shape(".OO\nOO.\n.O.");
}

#[test]
fn arrows_show_where_both_gliders_fly() {
    let mut test = named("crash-nothing");
    assert!(!test.shows("↘").screen().contains('↖'));
    test.keys("> >").shows("↖").keys("Enter Space Space").shows("✓ 11 generations; par is 7");
}

#[test]
fn a_star_stays_when_its_puzzle_has_no_par_any_more() {
    let mut test = TestApp::new("glider");
    let stored = "version = 1\n[solved]\nsix-still = { steps = 1, best = 6 }\nseven-still.steps = 1";
    test.write_file("state/progress.toml", stored);
    test.keys("E").shows("★ Six stand still").shows("✓ Seven stand still");
}
