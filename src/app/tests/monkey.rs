//! Random events of every kind, through the app and the renderer. `MONKEY_EVENTS` asks for more of them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use torus_life::engine::Engine;
use torus_life::geometry::Size;

use crate::app::App;
use crate::app::action::{HistoryAction, TimeAction, WorldAction};
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::feature::OverlaySlot;
use crate::app::keymap::{Key, Keymap};
use crate::app::message::Event;
use crate::app::settings::Settings;
use crate::app::setup::{DefaultWorld, Source, WorldOptions};
use crate::app::testing::TestApp;
use crate::app::view::Display;
use crate::features;
use crate::features::soup_cycle::SoupCycle;
use crate::features::welcome::Welcome;
use crate::paint::screen::{CharSize, PixelSize};
use crate::paint::{Colour, Depth, FineGlyphs, Surface};
use crate::picture::samples::Sample;
use crate::storage::{KeptPattern, SavedWorld, Session, StateFolder};

const EVENTS_PER_SESSION: u64 = 500;
const STARTS: [&str; 12] = [
    "random",
    "empty",
    "glider",
    "acorn",
    "wire-xor-gate",
    "bosco-bug",
    "x = 3, y = 2, rule = LifeSuper\nACF$.DG!",
    "#CXRLE Pos=-1000000000000000000,-5\nx = 0, y = 0\n3o2000000000000000000bo$2000000000000000004bo$2000000000000000002b3o!",
    "#CXRLE Pos=1152921504606846970,-1152921504606846976\nx = 0, y = 0\nbo$2bo$3o!",
    "#CXRLE Pos=-1152921504606846976,-1152921504606846976\nx = 0, y = 0\n2o2305843009213693949b2o$2o2305843009213693949b2o2305843009213693950$2o2305843009213693949b2o$2o2305843009213693949b2o!",
    "x = 2, y = 2, rule = 345/2/4:K9,7*\nAB$2A!",
    "x = 2, y = 1, rule = B03/S23:T0,5\n2o!",
];
const PASTES: [&str; 14] = [
    "bo$2bo$3o!",
    "x = 3, y = 1, rule = /2/3\nABA!",
    "90o$o!",
    "x = 2, y = 1, rule = LifeHistory\nCF!",
    "W30",
    "junk\x1b[2J",
    "",
    "7x5",
    "1",
    "B36/S23:S6",
    "B2/S34H:P0,9",
    "#N 漢字\x07\nx = 1, y = 1\no!",
    "A post.\n[code]x = 3, y = 1\n3o![/code]\nAnd this:\n[code]x = 2, y = 2, rule = B36/S23\n2o$2o![/code]",
    "x = 3, y = 1\n3o!\n[[ LABEL -3 1 4 \"漢\\n字\" LABEL 9e15 0 4 \"far\" ZOOM -4 X 50 STOP 3 LOOP 7 GPS 60 ]]",
];
const OTHER_KEYS: [&str; 14] =
    ["Enter", "Enter", "Enter", "Esc", "Esc", "Tab", "Down", "y", "7", "9", "a", "PageDown", "é", "漢"];

/// These lead to actions that single random keys would hardly ever reach.
const KEY_SEQUENCES: [&str; 13] = [
    "W 9 Enter y",
    "W 7 0 Enter",
    "p r a n d o m Tab",
    "p Down Tab",
    "p Tab A Enter",
    "R Down Enter",
    "e Down Enter",
    "a Down Enter",
    "m Down Enter",
    "D 9 9 9 5 Enter Down Right Enter",
    "D 8 é Tab Enter",
    ": l a b e l Enter é Enter",
    "V y v Down Down Right Right %",
];

/// The commands that only the palette offers get a key too.
fn keymap_with_every_command() -> Keymap {
    let mut keymap = features::keymap();
    for (command, letter) in keymap
        .commands()
        .to_vec()
        .into_iter()
        .filter(|command| command.info().default_keys.is_empty())
        .zip('α'..)
    {
        keymap.bind(command, &[Key::plain(KeyCode::Char(letter))]);
    }
    keymap
}

/// Those that analyze take a hundred times as long as the rest.
fn weight(command: &Command) -> u32 {
    if matches!(command.info().name, "identify" | "pick-up" | "census") { 1 } else { 3 }
}

fn random_event(random: &mut Xoshiro256PlusPlus, screen: CharSize, keymap: &Keymap) -> Event {
    let button = *[MouseButton::Left, MouseButton::Left, MouseButton::Right].choose(random).unwrap();
    let mut along = |length: i64| {
        if random.random_ratio(1, 50) { u16::MAX } else { random.random_range(0..length as u16 + 2) }
    };
    let (column, row) = (along(screen.width), along(screen.height));
    let modifiers = if random.random_ratio(1, 8) { KeyModifiers::CONTROL } else { KeyModifiers::NONE };
    let mouse = |kind| Event::Mouse(MouseEvent { kind, column, row, modifiers }.into());
    match random.random_range(0..100) {
        0..40 => Event::Key(
            keymap.keys(*keymap.commands().choose_weighted(random, weight).unwrap()).next().unwrap(),
        ),
        40..58 => Event::Key(Key::parse(OTHER_KEYS.choose(random).unwrap()).unwrap()),
        58..66 => mouse(MouseEventKind::Down(button)),
        66..72 => mouse(MouseEventKind::Drag(button)),
        72..78 => mouse(MouseEventKind::Up(button)),
        78..84 => mouse(
            *[MouseEventKind::Moved, MouseEventKind::ScrollUp, MouseEventKind::ScrollDown]
                .choose(random)
                .unwrap(),
        ),
        84..88 => Event::Paste(PASTES.choose(random).unwrap().to_string()),
        88 => Event::Resize(CharSize::new(random.random_range(0..5), random.random_range(0..5)).into()),
        89..92 => {
            let size = CharSize::new(random.random_range(0..90), random.random_range(0..28));
            let pixels =
                Surface::Pixels { character: PixelSize::new(3, 7), has_exact_mouse: random.random() };
            let surface = *[Surface::default(), Surface::Characters(FineGlyphs::Sextants), pixels]
                .choose(random)
                .unwrap();
            Event::Resize(Display { size, surface, margin: random.random_range(0..3) })
        }
        92 => Event::Background(Colour::Rgb(random.random())),
        93 => Event::EscapeWithdrawn,
        _ => Event::Tick,
    }
}

/// Gives the user some files, of which not all can be read.
fn write_files(test: &TestApp) {
    for (number, text) in PASTES.iter().enumerate() {
        test.write_file(&format!("state/drawings/{number}.rle"), text);
        test.write_file(&format!("mine/漢字/é{number}.rle"), text);
    }
    test.write_file("rules/Damaged.rule", "@RULE Damaged\n@TABLE\nn_states:0\n");
    test.write_file("rules/Faller.rule", include_str!("../../../tests/faults/Faller.rule"));
    test.write_file("state/searches/B3_S23-C1.json", include_str!("../../../tests/fixtures/search-1.json"));
}

/// Keeps the run in real files and opens it as `--resume` does. The world and the start of its run come back whole.
fn check_resuming(run: &Session, display: Display) {
    let folder = tempfile::tempdir().unwrap();
    let mut state = StateFolder::new(folder.path().into(), 0);
    state.keep(&run.now, [run.start.as_ref(), run.latest_edit.as_ref()]).unwrap();
    let kept = state.resume().unwrap();
    assert_eq!(kept.warning, None);
    let reopen = |kept: KeptPattern| {
        let source = Source::Loaded(Arc::new(kept.pattern));
        let world = source.build(&WorldOptions::default(), DefaultWorld::torus(Size::new(1, 1))).unwrap();
        Box::new(SavedWorld { world: world.snapshot().unwrap(), provenance: source.provenance() })
    };
    let pattern_of = |saved: &SavedWorld| saved.world.restore().unwrap().to_pattern();
    let now = reopen(kept.now);
    assert_eq!(pattern_of(&now), pattern_of(&run.now));

    let (world, time) = (now.world.restore().unwrap(), Instant::now());
    let document = Document::new(world, now.provenance, &Settings::default(), time).unwrap();
    let mut app = App::new(document, Vec::new(), features::keymap(), &Settings::default(), display, time);
    app.apply(WorldAction::Resume {
        start: kept.start.map(reopen),
        latest_edit: kept.latest_edit.map(reopen),
    })
    .unwrap();
    app.apply(HistoryAction::Reset).unwrap();
    app.apply(HistoryAction::Reset).unwrap();
    if let Some(start) = &run.start {
        assert_eq!(app.document.world().to_pattern(), pattern_of(start));
    }
}

fn run_session(seed: u64) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (pattern, keymap) = (STARTS.choose(&mut random).unwrap(), keymap_with_every_command());
    // No grid holds the patterns that are 2^61 cells wide, or steps the one at the last coordinates.
    let engines = [Engine::Auto, Engine::HashLife, Engine::Tiles];
    let engines = &engines[..if pattern.starts_with("#CXRLE") { 2 } else { 3 }];
    let settings = Settings {
        depth: Depth::NAMED.choose(&mut random).unwrap().1,
        is_ascii: seed.is_multiple_of(5),
        min_job_bytes: if seed.is_multiple_of(3) { 0 } else { usize::MAX },
        world_options: WorldOptions {
            engine: *engines.choose(&mut random).unwrap(),
            memory: Some(1 << 20),
            ..WorldOptions::default()
        },
        ..Settings::default()
    };
    let mut test = TestApp::with_keymap(pattern, CharSize::new(60, 20), &settings, keymap.clone());
    // Trying every placement takes as long as a hundred sessions.
    if !seed.is_multiple_of(17) {
        test.held_names = &["Trying every placement", "Working out the figures"];
    }
    write_files(&test);
    let photograph = test.write_file("mine/me.png", "");
    std::fs::write(&photograph, Sample::of_light(40, 30).png()).unwrap();
    if seed % 4 == 1 {
        // The world cannot be kept where a folder has the name of its file.
        test.write_file("state/resume.rle/other", "");
    }
    test.app.set_path(test.folder.path().join("mine/漢字/é0.rle"), None).unwrap();
    let start = test.world().to_pattern();
    let is_only_a_show = seed % 8 == 7;
    match seed % 8 {
        5 => {
            test.app.add_feature(SoupCycle::default());
            test.keys("Space").app.add_feature(Welcome::default());
            test.send(Event::Resize(CharSize::new(64, 22).into()));
        }
        6 => {
            test.keys("E");
            for _ in 0..random.random_range(0..35) {
                test.keys("Down");
            }
            test.keys("Enter");
        }
        7 => _ = test.start_screensaver(false),
        _ => {}
    }
    let mut typed = Vec::new();
    for _ in 0..EVENTS_PER_SESSION {
        if typed.is_empty() && random.random_ratio(1, 150) {
            typed.extend(KEY_SEQUENCES.choose(&mut random).unwrap().rsplit(' ').chain(["Esc"]));
        }
        test.now += Duration::from_millis(random.random_range(0..60));
        (test.holds_tasks, test.skips_frames) = (random.random_ratio(1, 3), random.random());
        test.send(match typed.pop() {
            Some(key) => Event::Key(Key::parse(key).unwrap()),
            None if random.random_ratio(1, 300) => Event::Paste(photograph.clone()),
            None => random_event(&mut random, test.context().view.camera.screen(), &keymap),
        });
        if !test.holds_tasks {
            test.finish_tasks();
            // A task that was held up never starts.
            test.effects.clear();
        }
        // An explosive rule on open edges would use up the test's time and teach it nothing.
        if test.context().view.frame.population > 20_000 || test.generation() > 3000 {
            test.app.overlay = OverlaySlot::default();
            test.keys("Esc 1");
        }
        if test.skips_frames {
            continue;
        }
        if test.context().document.activity().is_none() {
            assert_eq!(test.context().view.frame.population, test.cells().population().into());
        }
        let is_fit = |symbol: &str| {
            !symbol.contains(char::is_control)
                && (symbol.is_ascii() || symbol == "\u{fdd0}" || !test.context().view.appearance.is_ascii)
        };
        assert!(test.buffer.content.iter().all(|cell| is_fit(cell.symbol())));
    }
    (test.holds_tasks, test.skips_frames) = (false, false);
    test.finish_tasks().wait(0);
    test.app.end_show().unwrap();
    check_resuming(
        &test.context().document.session_to_keep().copy().unwrap(),
        test.context().view.camera.display(),
    );
    // A few copies of a vast world fill the budget of history, and then the start is rightly gone.
    if !is_only_a_show && test.context().document.history.peak_bytes() < 1 << 24 {
        while test.apply(HistoryAction::Undo).context().view.notice().unwrap().text != "Nothing to undo" {}
        test.apply(TimeAction::GoTo(0)).wait(0);
        assert_eq!(test.world().to_pattern(), start);
    }
}

#[test]
fn no_sequence_of_events_breaks_the_app() {
    let setting = |name| std::env::var(name).ok().map(|number| number.parse::<u64>().unwrap());
    let first = setting("MONKEY_SEED").unwrap_or(0);
    for seed in first..first + setting("MONKEY_EVENTS").unwrap_or(16_000) / EVENTS_PER_SESSION {
        assert!(std::panic::catch_unwind(|| run_session(seed)).is_ok(), "MONKEY_SEED={seed}");
    }
}
