use std::fs;

use torus_life::geometry::Size;

use crate::app::message::Event;
use crate::app::testing::{TestApp, picture};
use crate::paint::{Colour, Zoom};
use crate::picture::samples::{BLACK, Sample, WHITE};

const GLIDER: &str = ".O./..O/OOO";

/// Writes one of the user's files, and returns its path.
fn write(test: &TestApp, name: &str, sample: &Sample) -> String {
    let path = test.write_file(name, "");
    fs::write(&path, sample.png()).unwrap();
    path
}

fn glider() -> Sample {
    Sample::of_cells(&picture(GLIDER), 8, BLACK, WHITE)
}

fn with_dropped(sample: &Sample) -> TestApp {
    let mut test = TestApp::new("empty");
    let path = write(&test, "mine/me.png", sample);
    test.paste(&path);
    test
}

#[test]
fn a_dropped_picture_is_previewed_and_then_opened_or_stamped() {
    let mut test = with_dropped(&glider());
    test.shows("pixel art · 5x5 · 5 live cells");
    assert!(test.cells().is_empty());
    test.keys("enter").has_shape(GLIDER).shows("me in cells");

    with_dropped(&glider()).keys("tab enter").has_shape(GLIDER);
    assert!(with_dropped(&glider()).keys("esc").cells().is_empty());
}

#[test]
fn keys_and_clicks_invert_and_move_the_threshold() {
    let mut test = with_dropped(&glider());
    test.keys("i").shows("20 live cells").click_on("invert").shows("5 live cells");

    let population = |change: fn(&mut TestApp) -> &mut TestApp| {
        change(&mut with_dropped(&Sample::of_light(200, 200))).keys("enter").world().population()
    };
    let usual = population(|test| test.shows("50%"));
    assert!(population(|test| test.keys("right right").shows("60%")) < usual);
    assert!(population(|test| test.click_on("━").shows("1%")) > usual);
}

#[test]
fn a_photograph_fills_the_window_and_stays_a_while_before_it_dissolves() {
    let mut test = TestApp::new("random");
    let path = write(&test, "mine/me.png", &Sample::of_light(300, 400));
    test.keys("space").paste(&path).shows("photograph · 63x84").wait(5000);
    assert_eq!(test.generation(), 0);

    test.keys("enter").wait(2900);
    assert_eq!((test.generation(), test.world().size()), (0, Some(Size::new(160, 84))));
    test.wait(3000);
    assert!(test.generation() > 20);
    assert_eq!(test.context().view.camera.viewport().zoom, Zoom::BRAILLE);
}

#[test]
fn enter_waits_for_the_cells_that_were_last_asked_for() {
    let mut test = with_dropped(&glider());
    test.holds_tasks = true;
    test.keys("i enter");
    assert!(test.cells().is_empty());
    assert_eq!(test.finish_tasks().world().population(), 20);
}

#[test]
fn a_photograph_is_shrunk_to_be_stamped_on_a_small_world() {
    let mut test = with_dropped(&Sample::of_light(200, 200));
    test.keys("tab").shows("Shrunk to fit").keys("enter");
    assert!(Size::new(21, 21).holds(test.cells().bounds().unwrap().size()));
}

#[test]
fn the_open_prompt_the_picker_and_a_walk_all_find_pictures() {
    let mut test = TestApp::new("empty");
    let path = write(&test, "mine/b.png", &glider());
    test.write_file("mine/a.rle", "3o!");
    test.write_file("mine/c.rle", "2o$2o!");
    test.keys("ctrl+o").typing(path.trim_end_matches(".png")).shows("b.png").shows("5 cells");
    test.keys("tab enter").shows("pixel art");
    test.keys("}").has_shape("OO/OO").keys("{").shows("threshold").keys("{").has_shape("OOO");
    test.keys("p").typing("b.png").keys("enter").shows("pixel art");
}

#[test]
fn a_photograph_stands_still_beside_a_list() {
    let mut test = TestApp::new("empty");
    let path = write(&test, "mine/me.png", &Sample::of_light(200, 200));
    let before = test.keys("ctrl+o").typing(&path).shows("me in cells").screen();
    assert_eq!(test.wait(2000).screen(), before);
}

#[test]
fn no_prompt_offers_to_write_over_the_picture() {
    for name in ["me.png", "me.gif", "me.jpg", "me.rle"] {
        let mut test = TestApp::new("empty");
        let path = write(&test, &format!("saved/{name}"), &glider());
        test.keys("ctrl+o").typing(&path).keys("enter enter").has_shape(GLIDER);
        test.keys("S").shows("me-in-cells.png").keys("esc o").shows("me-in-cells.gif");
        test.keys("esc ctrl+s").shows("me-in-cells.rle").typing(name).keys("enter").shows("a picture");
        assert!(test.app.overlay().is_none());
        assert_eq!(fs::read(path).unwrap(), glider().png());
    }
}

#[test]
fn a_damaged_picture_is_named_and_leaves_the_world_alone() {
    let mut test = TestApp::new("glider");
    let path = test.write_file("mine/me.png", "");
    fs::write(&path, &glider().png()[..60]).unwrap();
    test.paste(&path).shows("PNG").has_shape(GLIDER);
    assert!(test.app.overlay().is_none());
}

#[test]
fn the_preview_fits_any_window() {
    for (columns, rows) in [(1, 1), (2, 3), (20, 5), (45, 10), (250, 80)] {
        let mut test = TestApp::sized("empty", columns, rows);
        let path = write(&test, "mine/me.png", &Sample::of_light(64, 48));
        test.paste(&path).keys("f f enter");
        assert_eq!(test.context().document.history.provenance().notes.name.as_deref(), Some("me in cells"));
    }
}

#[test]
fn a_photograph_is_no_negative_on_a_terminal_that_says_late_that_it_is_light() {
    let mut test = with_dropped(&Sample::of_light(200, 200));
    test.shows("[ ] invert").send(Event::Background(Colour::Rgb([255; 3])));
    test.wait(100).shows("[✓] invert");
}
