//! An empty world at 80x24 is a torus of 40x21 cells, each two columns wide, whose middle cell is 20,10.

use crossterm::event::{MouseButton, MouseEventKind};
use torus_life::geometry::{Edges, Point, Transform};

use crate::app::action::ShapeAction;
use crate::app::command::Command;
use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::testing::{TestApp, picture};
use crate::features;
use crate::paint::Shade;
use crate::paint::screen::CharSize;

fn with_tool(word: &str) -> TestApp {
    let mut test = TestApp::new("empty");
    test.keys(":").typing(word).keys("Enter");
    test
}

impl TestApp {
    fn population(&self) -> u128 {
        self.world().population()
    }

    /// The cells that are shown as about to be made.
    fn previewed(&self) -> u128 {
        self.dots(|shade| shade == Shade::Held) as u128
    }

    /// Drags from one cell to another.
    fn draw(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.drag((2 * from.0, from.1), (2 * to.0, to.1))
    }

    fn is_symmetric(&self, transform: Transform) -> bool {
        let cells = self.cells().moved(Point::new(-20, -10));
        cells.transformed(transform) == cells
    }
}

#[test]
fn the_strip_opens_from_its_hint_fits_80_columns_and_leaves_a_click_as_it_was() {
    let mut test = TestApp::new("empty");
    test.click_on("D draw").shows("1 pencil").shows("9 mirror").shows("Esc done");
    assert_eq!(test.click(10, 5).click(10, 5).population(), 1);
    assert_eq!(test.click_on("eraser").click(10, 5).population(), 0);
    test.keys("Esc").shows("q quit");
    assert_eq!(test.click(10, 5).population(), 1);
    assert_eq!(test.click(10, 5).population(), 0);
}

#[test]
fn each_tool_makes_what_it_showed_by_mouse_and_by_keys_and_is_one_step_of_undo() {
    for (word, option, cells) in [
        ("line", "", 9),
        ("line", "Tab", 9),
        ("box", "", 24),
        ("box", "Tab", 45),
        ("box", "0", 32),
        ("ellipse", "", 16),
        ("ellipse", "Tab", 33),
    ] {
        let start = || {
            let mut test = with_tool(word);
            if !option.is_empty() {
                test.keys(option);
            }
            test
        };
        let mut by_mouse = start();
        by_mouse.mouse(MouseEventKind::Down(MouseButton::Left), 40, 10).mouse(
            MouseEventKind::Drag(MouseButton::Left),
            56,
            14,
        );
        assert_eq!((by_mouse.previewed(), by_mouse.population()), (cells, 0), "{word} {option}");
        by_mouse.mouse(MouseEventKind::Up(MouseButton::Left), 56, 14);
        assert_eq!(by_mouse.population(), cells);

        let mut by_keys = start();
        assert_eq!(by_keys.keys("Enter l l l l l l l l j j j j").previewed(), cells);
        assert!(by_keys.keys("Enter").cells() == by_mouse.cells());
        assert!(start().click(40, 10).click(56, 14).cells() == by_mouse.cells());
        assert_eq!(by_keys.keys("u").population(), 0);
    }
}

#[test]
fn a_line_says_its_length_and_esc_takes_back_only_the_line() {
    let mut test = with_tool("line");
    test.click(10, 5).mouse(MouseEventKind::Moved, 68, 5).shows("30 cells");
    test.keys("Esc").send(Event::EscapeWithdrawn).shows("30 cells").keys("Esc").shows("4 line");
    assert_eq!(test.previewed(), 1);
}

#[test]
fn brushes_have_a_size_and_the_eraser_never_paints() {
    let mut test = with_tool("pencil");
    test.keys("Tab Tab").shows("size 3").draw((5, 5), (14, 5));
    assert_eq!(test.population(), 36);
    test.keys("2").draw((10, 0), (10, 20));
    assert_eq!(test.population(), 27);
    assert_eq!(test.keys("u").population(), 36);

    let mut spray = with_tool("spray");
    let shown = spray.previewed();
    assert!((2..15).contains(&shown));
    assert_eq!(spray.keys("Enter").population(), shown);
    assert!(spray.keys("Enter").population() > shown);
}

#[test]
fn shapes_cross_the_seam_of_a_torus_and_stop_at_a_wall() {
    let mut test = with_tool("line");
    test.mouse(MouseEventKind::Moved, 76, 3).keys("Enter l l l l");
    assert_eq!(test.previewed(), 5);
    let columns: Vec<_> = test.keys("Enter").cells().points().map(|cell| cell.x).collect();
    assert_eq!(columns, [0, 1, 2, 38, 39]);

    let mut brush = with_tool("pencil");
    brush.keys("Tab Tab").mouse(MouseEventKind::Moved, 0, 0);
    assert_eq!(brush.previewed(), 9);
    assert_eq!(brush.click(0, 0).population(), 9);
    assert_eq!(
        brush.keys("c").apply(ShapeAction::SetEdges(Edges::Plane)).wait(0).click(0, 0).population(),
        4
    );
}

#[test]
fn a_flood_fills_what_is_enclosed_and_erases_a_shape() {
    let mut test = with_tool("ellipse");
    test.draw((17, 7), (23, 13)).keys("7").mouse(MouseEventKind::Moved, 40, 10);
    assert_eq!(test.previewed(), 21);
    assert_eq!(test.click(40, 10).population(), 37);
    assert_eq!(test.click(40, 10).population(), 0);
    assert_eq!(test.keys("u u").click(0, 0).population(), 40 * 21 - 21);

    test.keys("u").apply(ShapeAction::SetEdges(Edges::Open)).wait(0);
    assert_eq!(test.click(0, 0).shows("close it off").population(), 16);
    assert_eq!(test.click(40, 10).population(), 37);
}

#[test]
fn text_takes_every_letter_as_a_letter_until_it_is_put_down() {
    let mut test = with_tool("pencil");
    test.mouse(MouseEventKind::Moved, 0, 0).keys("8");
    assert_eq!(test.context().view.camera.cursor().cell, Point::new(20, 10));
    test.typing("q1 nx").keys("Backspace");
    let written = torus_life::font::write("q1 n", 1).unwrap();
    assert_eq!((test.previewed(), test.population()), (written.population().into(), 0));
    test.typing("漢").shows("font has no").keys("Enter");
    assert!(test.cells().shape() == written && !test.has_quit());
    assert_eq!(test.keys("u").population(), 0);
}

#[test]
fn long_text_is_broken_into_lines_or_gets_a_world_of_its_own() {
    let mut test = with_tool("text");
    test.paste("Happy Annas").keys("Enter");
    assert!(test.cells().shape() == torus_life::font::write("Happy\nAnnas", 1).unwrap());
    test.keys("8").typing("Wolfeschlegel").shows("opens a new one").keys("Enter");
    assert!(test.cells().shape() == torus_life::font::write("Wolfeschlegel", 1).unwrap());
}

#[test]
fn the_mirror_goes_round_its_ways_and_repeats_every_tool() {
    let mut test = with_tool("mirror");
    for images in [2, 4, 8, 1] {
        assert_eq!(test.keys("c").click(46, 5).population(), images);
        test.keys("9");
    }
    test.keys("9 9");
    for tool in ["1", "3", "4", "5", "6"] {
        test.keys("c").keys(tool).draw((22, 3), (36, 8));
        assert!(test.population() > 8 && test.is_symmetric(Transform::LEFT_RIGHT), "{tool}");
        assert!(test.keys("c").draw((22, 3), (26, 8)).is_symmetric(Transform::CLOCKWISE), "{tool}");
    }
}

#[test]
fn the_axes_are_shown_and_can_be_moved() {
    let mut test = with_tool("mirror");
    assert_eq!(test.dots(|shade| shade == Shade::Echo) as u128 + test.previewed(), 21);
    test.click_on("axes").click(20, 5).click(14, 3);
    assert_eq!(test.cells().points().collect::<Vec<_>>(), [Point::new(7, 3), Point::new(13, 3)]);
}

#[test]
fn a_stamp_goes_through_the_mirror_in_one_step() {
    let mut test = with_tool("mirror");
    test.keys("9").paste("bo$2bo$3o!").mouse(MouseEventKind::Moved, 20, 4);
    assert_eq!(test.previewed(), 20);
    assert!(test.click(20, 4).is_symmetric(Transform::TOP_BOTTOM) && test.population() == 20);
    assert_eq!(test.keys("M").click(20, 4).population(), 0);
    assert_eq!(test.keys("u").population(), 20);
    assert_eq!(test.keys("u").population(), 0);
}

#[test]
fn a_playing_world_plays_on_under_a_stroke_which_is_still_one_step_of_undo() {
    let mut test = with_tool("mirror");
    test.keys("9 9 Tab Space").wait(300).mouse(MouseEventKind::Down(MouseButton::Left), 44, 9);
    let first = test.generation();
    for column in 45..51 {
        test.wait(150).mouse(MouseEventKind::Drag(MouseButton::Left), column, 7);
    }
    test.mouse(MouseEventKind::Up(MouseButton::Left), 50, 7).keys("Space");
    let (last, flower) = (test.generation(), test.cells());
    assert!(last > first + 5 && !flower.is_empty());
    assert_eq!((test.keys("u").population(), test.generation()), (0, first));
    assert!(test.keys("U").cells() == flower && test.generation() == last);
}

#[test]
fn tools_draw_with_the_chosen_state() {
    let mut test = TestApp::new("x = 0, y = 0, rule = WireWorld:T40,21\n!");
    test.keys("m Down Down Enter D 4").draw((5, 5), (14, 5));
    assert_eq!(test.states(), [0, 0, 10]);
}

#[test]
fn a_selection_is_inverted_and_tiled() {
    let mut test = TestApp::new("glider");
    test.keys("~")
        .shows("Select something first")
        .keys("V ~")
        .has_shape("O.O/OO.")
        .keys("%")
        .shows("First copy");
    test.keys("Esc c").paste("2o$2o!").keys("v").draw((3, 3), (13, 8)).keys("%");
    assert!(
        test.cells().shape() == picture("OO..OO..OO/OO..OO..OO/........../........../OO..OO..OO/OO..OO..OO")
    );
    assert_eq!(test.keys("%").shows("4 cells apart").population(), 8);
    assert_eq!(test.keys("u u").population(), 0);
}

#[test]
fn a_key_that_the_user_has_bound_keeps_its_command() {
    let mut keymap = features::keymap();
    keymap.bind(Command::StepForward, &[Key::parse("2").unwrap(), Key::parse("D").unwrap()]);
    let mut test = TestApp::with_keymap("glider", CharSize::new(80, 24), &Settings::default(), keymap);
    test.keys("D").shows("Gen 1").keys(":").typing("tools").keys("Enter 2").shows("Gen 2");
    assert_eq!(test.click(4, 2).population(), 6, "the pencil is still chosen");
}

#[test]
fn a_solid_shape_past_the_limit_is_refused() {
    let mut test = TestApp::new("acorn");
    test.keys("D 5 Tab Enter :").typing("place").keys("Enter").typing("9000,9000").keys("Enter Enter");
    assert_eq!(test.shows("16,777,216 cells at once").population(), 7);
}

#[test]
fn a_line_that_snaps_does_not_make_an_ellipse_a_circle() {
    TestApp::new("empty").keys("D 4 Tab").shows("[✓] snap").keys("6").shows("[ ] circle");
}
