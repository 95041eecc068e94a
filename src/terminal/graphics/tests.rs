//! Plays the terminal's side: decodes what is sent back into pixels.

use crate::app::view::{CameraAction, ViewAction};
use std::collections::BTreeMap;

use base64::Engine;
use torus_life::geometry::{DotPoint, Point, Rect, Size};

use super::*;
use crate::app::message::{Event, MouseReport};
use crate::app::settings::Settings;
use crate::app::setup::WorldOptions;
use crate::app::testing::TestApp;
use crate::app::view::Display;
use crate::paint::screen::{CharPoint, CharRect, CharSize, PixelPoint, PixelSize, Pointer};
use crate::paint::widgets::shows_image;
use crate::paint::{FineGlyphs, Surface};

const CHARACTER: PixelSize = PixelSize::new(7, 15);
const SCREEN: CharSize = CharSize::new(80, 24);

type Pixels = BTreeMap<(i64, i64), [u8; 3]>;

fn decode_png(bytes: &[u8]) -> Pixels {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let width = i64::from(reader.next_frame(&mut rgb).unwrap().width);
    (0..).zip(rgb.as_chunks().0).map(|(index, &colour)| ((index % width, index / width), colour)).collect()
}

fn decode_sixel(mut text: &str) -> Pixels {
    let mut pixels = Pixels::new();
    let mut colours = [[0; 3]; 256];
    let mut colour = 0;
    let (mut x, mut y) = (0, 0);
    let mut repeats = 1;
    while let Some(first) = text.bytes().next() {
        let length = text[1..].find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(text.len() - 1);
        let numbers: Vec<usize> = text[1..=length].split(';').flat_map(str::parse).collect();
        text = &text[1 + length..];
        match (first, &numbers[..]) {
            (b'"', _) => {}
            (b'#', &[number]) => colour = number,
            (b'#', &[number, 2, red, green, blue]) => {
                colours[number] = [red, green, blue].map(|part| (part * 255 / 100) as u8)
            }
            (b'!', &[count]) => repeats = count as i64,
            (b'$', []) => x = 0,
            (b'-', []) => (x, y) = (0, y + 6),
            (b'?'..=b'~', []) => {
                for row in (0..6).filter(|row| (first - b'?') >> row & 1 == 1) {
                    pixels.extend((x..x + repeats).map(|x| ((x, y + row), colours[colour])));
                }
                x += repeats;
                repeats = 1;
            }
            _ => panic!("{} is not sixel", first as char),
        }
    }
    pixels
}

#[derive(Default)]
struct FakeTerminal {
    sender: ImageSender,
    /// Kitty's images, by their numbers. Sixel is all painted on the one without a number.
    images: BTreeMap<String, Pixels>,
}

impl FakeTerminal {
    /// Returns the number of bytes.
    fn show(&mut self, session: &mut TestApp, protocol: Protocol) -> usize {
        let images = std::mem::take(&mut session.send(Event::Resize(display(true))).images);
        let images = cut_into_patches(
            &session.buffer,
            images,
            CHARACTER,
            CharRect::of_size(SCREEN),
            CharSize::new(50, 20),
        );
        let mut bytes = Vec::new();
        self.sender.update(&Patches { protocol: Some(protocol), images, background: [0; 3] }, &mut bytes);
        let mut corner = (0, 0);
        let mut id = String::new();
        let mut png = Vec::new();
        for sequence in
            str::from_utf8(&bytes).unwrap().split('\x1b').filter(|text| !["", "\\"].contains(text))
        {
            let moved = |pixels: Pixels| {
                pixels.into_iter().map(move |((x, y), colour)| ((x + corner.0, y + corner.1), colour))
            };
            if let Some(sixel) = sequence.strip_prefix("P0;1q") {
                self.images.entry(String::new()).or_default().extend(moved(decode_sixel(sixel)));
            } else if let Some(command) = sequence.strip_prefix("_G") {
                let (keys, data) = command.split_once(';').unwrap_or((command, ""));
                assert!(data.len() <= 4096 && keys.contains("q=2"));
                if let Some(key) = keys.split(',').find(|key| key.starts_with("i=")) {
                    id = key.into();
                }
                png.extend(base64::engine::general_purpose::STANDARD.decode(data).unwrap());
                if keys.starts_with("a=d") {
                    self.images.remove(&id).unwrap();
                } else if keys.ends_with("m=0") {
                    self.images.insert(id.clone(), moved(decode_png(&std::mem::take(&mut png))).collect());
                }
            } else {
                let (row, column) = sequence[1..sequence.len() - 1].split_once(';').unwrap();
                corner = (
                    (column.parse::<i64>().unwrap() - 1) * CHARACTER.width,
                    (row.parse::<i64>().unwrap() - 1) * CHARACTER.height,
                );
            }
        }
        bytes.len()
    }

    fn pixel(&self, at: PixelPoint) -> Option<[u8; 3]> {
        let mut found = self.images.values().filter_map(|image| image.get(&(at.x, at.y)).copied());
        let colour = found.next()?;
        assert!(found.next().is_none(), "images overlap at {at:?}");
        Some(colour)
    }
}

fn display(has_exact_mouse: bool) -> Display {
    Display { size: SCREEN, surface: Surface::Pixels { character: CHARACTER, has_exact_mouse }, margin: 0 }
}

#[test]
fn the_terminal_gets_the_scene_at_every_zoom_and_then_nothing() {
    for (protocol, rule) in [(Protocol::Kitty, "life"), (Protocol::Sixel, "life"), (Protocol::Kitty, "JvN29")]
    {
        let world_options = WorldOptions { size: Some(Size::new(700, 400)), ..WorldOptions::default() };
        let settings = Settings { world_options, ..Settings::default() };
        let mut session = TestApp::with(&format!("x = 1, y = 1, rule = {rule}\no!"), SCREEN, settings);
        let mut terminal = FakeTerminal::default();
        session.send(Event::Resize(display(true))).keys("s n n ] z z");
        for _ in 0..9 {
            terminal.show(session.apply(ViewAction::ClearNotice), protocol);
            let scene = session.context().view.frame.scene_on_screen();
            let scale = session.context().view.camera.viewport().scale();
            let palette = session.context().view.appearance.palette.with_states(scene.rule());
            // Clear of the minimap, and of the lines around the world and the cursor.
            for at in CharRect::from_ranges(22..38, 6..16).points() {
                let dot = scale.dot_at(at.into());
                let pixel = CharRect::at(at).pixels(CHARACTER).corner();
                let is_gap = (pixel.x + 1) % scale.dot.width == 0 || (pixel.y + 1) % scale.dot.height == 0;
                let found = terminal.pixel(pixel).unwrap();
                let wanted = palette.of(scene.shade_at(dot)).rgb();
                let is_close = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 2);
                assert!(
                    is_close || is_gap && scale.dot.height >= 5,
                    "{protocol:?}, {rule} at {scale}: {found:?} for {wanted:?} at {at:?}"
                );
            }
            assert_eq!(terminal.show(&mut session, protocol), 0);
            session.keys("[");
        }
    }
}

#[test]
fn images_cover_all_that_is_not_text_and_no_text() {
    let mut session = TestApp::new("acorn");
    let mut terminal = FakeTerminal::default();
    for keys in ["G n", "p", "Esc m", "w", "w ?", "Esc"] {
        terminal.show(session.keys(keys), Protocol::Kitty);
        for at in CharRect::of_size(SCREEN).points() {
            let is_image = shows_image(&session.buffer[(at.x as u16, at.y as u16)]);
            assert_eq!(
                terminal.pixel(CharRect::at(at).pixels(CHARACTER).last_point()).is_some(),
                is_image,
                "{keys} at {at:?}"
            );
        }
    }
}

#[test]
fn a_click_toggles_the_cell_under_its_pixel_only_where_it_can_be_aimed() {
    use crossterm::event::{KeyModifiers, MouseButton, MouseEventKind};
    for (has_exact_mouse, keys, side) in
        [(true, "[", Some(9)), (true, "[ [ [ [", Some(3)), (true, "[ [ [ [ [", None), (false, "[", None)]
    {
        for offset in [PixelPoint::new(0, 0), PixelPoint::new(3, 8), PixelPoint::new(6, 14)] {
            let mut session = TestApp::new("x = 0, y = 0\n!");
            session.send(Event::Resize(display(has_exact_mouse))).keys(keys);
            let at = Pointer { character: CharPoint::new(11, 5), offset };
            let corner = session.context().view.camera.viewport().dots().corner();
            for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)] {
                session.send(Event::Mouse(MouseReport { kind, modifiers: KeyModifiers::NONE, at }));
            }
            let dot = side.map(|side| corner + DotPoint::new((77 + offset.x) / side, (75 + offset.y) / side));
            assert_eq!(
                session.context().world().bounds(),
                dot.map(|dot| Rect::at(Point::new(dot.x, dot.y))),
                "{keys} at {offset:?}"
            );
        }
    }
}

#[test]
fn solid_glyphs_are_used_where_the_terminal_draws_them() {
    for (version, glyphs, block) in [
        ("xterm(379)", FineGlyphs::Braille, '⠛'),
        ("kitty(0.26.5)", FineGlyphs::Sextants, '🬎'),
        ("foot(1.20.2)", FineGlyphs::Octants, '▀'),
    ] {
        assert_eq!(Capabilities { version: version.into(), ..Capabilities::default() }.fine_glyphs(), glyphs);
        let mut session = TestApp::new("x = 2, y = 2\n2o$2o!");
        session
            .send(Event::Resize(Display { surface: Surface::Characters(glyphs), ..SCREEN.into() }))
            .keys("[ [");
        let corner = session.context().view.camera.viewport().dots().corner();
        let rows = if glyphs == FineGlyphs::Sextants { 3 } else { 4 };
        let aligned = Point::new((-corner.x).rem_euclid(2), (-corner.y).rem_euclid(rows));
        session.apply(CameraAction::Pan(aligned)).wait(0).shows(&block.to_string());
    }
}
