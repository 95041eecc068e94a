//! Drives the app for tests: by events, with a clock that the test moves, and with real tasks in a folder of its own.

mod fixtures;
#[path = "../../life/testing.rs"]
mod property_tests;
#[path = "../../../tests/support/text.rs"]
mod text;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use tempfile::TempDir;
use text::has_text;
use torus_life::engine::Universe;
use torus_life::pattern::Cells;

use super::App;
use super::action::{Action, TimeAction};
use super::document::{Document, FRAME};
use super::feature::Context;
use super::keymap::{Key, Keymap};
use super::message::{Effect, Event};
use super::settings::Settings;
use super::setup::{DefaultWorld, Soup, Source};
use super::speed::Speed;
use super::task::{TaskNews, TaskRunner};
use super::view::{Layout, Notice};
use crate::features;
use crate::paint::screen::CharSize;
use crate::paint::{Shade, Zoom};
use crate::storage::StateFolder;

pub(crate) use fixtures::{damaged_toml, environment_in, picture};
pub(crate) use property_tests::seeded;

pub(crate) struct TestApp {
    pub app: App,
    pub buffer: Buffer,
    pub images: Vec<crate::paint::widgets::Image>,
    /// Those that are for the terminal, and tasks that are held.
    pub effects: Vec<Effect>,
    /// Leaves every task among the effects, as if it were slow.
    pub holds_tasks: bool,
    /// The names of tasks that are left among the effects in any case.
    pub held_names: &'static [&'static str],
    /// The names of the tasks that have been run.
    pub finished_names: Vec<&'static str>,
    runner: TaskRunner,
    news: Receiver<TaskNews>,
    /// Where tasks find the user's files.
    pub folder: TempDir,
    /// As when events come faster than frames.
    pub skips_frames: bool,
    /// What another program has copied.
    pub clipboard: Option<String>,
    pub now: Instant,
}

impl TestApp {
    /// Paused at 80x24, with a built-in pattern, a pattern's text, `random` or `empty`.
    pub fn new(pattern: &str) -> Self {
        Self::sized(pattern, 80, 24)
    }

    pub fn sized(pattern: &str, columns: i64, rows: i64) -> Self {
        Self::with(pattern, CharSize::new(columns, rows), Settings::default())
    }

    pub fn with(pattern: &str, screen: CharSize, settings: Settings) -> Self {
        Self::with_keymap(pattern, screen, &settings, features::keymap())
    }

    pub fn with_keymap(pattern: &str, screen: CharSize, settings: &Settings, keymap: Keymap) -> Self {
        let source = match (pattern, torus_life::catalog::find(pattern)) {
            ("random", _) => Source::Random(Soup::new(1, 0.3)),
            ("empty", _) => Source::Empty,
            (_, Some(entry)) => Source::BuiltIn(entry),
            (text, None) => Source::Loaded(Arc::new(text.parse().unwrap())),
        };
        let default_world = DefaultWorld::torus(Layout::world_size(screen.into(), Zoom::DRAWING));
        let (world, now) = (source.build(&settings.world_options, default_world).unwrap(), Instant::now());
        let document = Document::new(world, source.provenance(), settings, now).unwrap();
        let app = App::new(document, features::all(), keymap, settings, screen.into(), now);
        let folder = tempfile::tempdir().unwrap();
        let (sender, news) = mpsc::channel();
        let mut test = Self {
            app,
            buffer: Buffer::default(),
            images: Vec::new(),
            effects: Vec::new(),
            holds_tasks: false,
            held_names: &[],
            finished_names: Vec::new(),
            runner: TaskRunner::new(environment_in(folder.path()), move |news| _ = sender.send(news)),
            news,
            folder,
            skips_frames: false,
            clipboard: None,
            now,
        };
        test.apply(TimeAction::Pause).wait(0);
        test
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.effects.extend(self.app.update(event, self.now));
        if let Some(index) = self.effects.iter().position(|effect| matches!(effect, Effect::ReadClipboard)) {
            self.effects.remove(index);
            let text = self.clipboard.take();
            return self.send(Event::Clipboard(text));
        }
        if !self.holds_tasks && self.run_next_task() {
            return self.send(Event::TaskReady);
        }
        if self.app.needs_frame() && !self.skips_frames {
            self.effects.extend(self.app.prepare_frame());
            let CharSize { width, height } = self.context().view.camera.screen();
            self.buffer = Buffer::empty(ratatui::layout::Rect::new(0, 0, width as u16, height as u16));
            let targets;
            (targets, self.images) = crate::ui::draw(&self.app, &mut self.buffer);
            self.app.set_targets(targets);
            if !self.holds_tasks && self.run_next_task() {
                return self.send(Event::TaskReady);
            }
        }
        self
    }

    pub fn apply(&mut self, action: impl Into<Action>) -> &mut Self {
        self.app.view.now = self.now;
        self.app.apply(action).unwrap();
        self.effects.extend(self.app.take_effects());
        if self.holds_tasks { self } else { self.finish_tasks() }
    }

    /// Runs the oldest task to its end, and returns whether there was one.
    fn run_next_task(&mut self) -> bool {
        let is_due =
            |effect: &Effect| matches!(effect, Effect::Start(task) if !self.held_names.contains(&task.name));
        let Some(index) = self.effects.iter().position(is_due) else { return false };
        let Effect::Start(task) = self.effects.remove(index) else { unreachable!() };
        self.finished_names.push(task.name);
        if let Some(thread) = self.runner.start(task) {
            thread.join().unwrap();
        }
        self.runner.wait();
        for news in self.news.try_iter() {
            if let TaskNews::Failed(error) = news {
                self.effects.extend(self.app.update(Event::Notice(Notice::error(error)), self.now));
            }
        }
        // The runner turns a panic into an error for the user, which a test must not overlook.
        self.effects.extend(self.app.update(Event::TaskReady, self.now));
        assert!(self.context().view.notice().is_none_or(|notice| !notice.text.contains("through a bug")));
        true
    }

    /// Runs the tasks that were held, and any that waited for those.
    pub fn finish_tasks(&mut self) -> &mut Self {
        while self.run_next_task() {
            self.send(Event::TaskReady);
        }
        self
    }

    /// Writes one of the user's files, and returns its path. `name` starts with `mine/`, `rules/` or `state/`.
    pub fn write_file(&self, name: &str, text: &str) -> String {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().into()
    }

    /// The text that was last meant for the system's clipboard.
    pub fn copied_text(&self) -> &str {
        let Some(Effect::Copy(copied)) = self.effects.last() else { panic!("nothing was copied") };
        copied.text.as_deref().unwrap()
    }

    /// What the app has stored.
    pub fn state(&self) -> StateFolder {
        StateFolder::new(self.folder.path().join("state"), 0)
    }

    /// Does what the program does once the screen has gone.
    pub fn finish(&mut self) {
        self.effects.extend(self.app.finish().into_iter().map(Effect::Start));
        self.finish_tasks();
    }

    /// How many cells are in each state but the dead one.
    pub fn states(&self) -> Vec<u128> {
        let all = self.world().with_all_states();
        all.count_states()[1..all.rule().states().into()].to_vec()
    }

    pub fn has_quit(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Quit))
    }

    pub fn context(&self) -> Context<'_> {
        self.app.context()
    }

    pub fn world(&self) -> &Universe {
        self.context().world()
    }

    /// Keys by name, separated by spaces.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.send(Event::Key(Key::parse(key).unwrap())));
        self.wait(0)
    }

    pub fn typing(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|c| _ = self.send(Event::Key(Key::plain(crossterm::event::KeyCode::Char(c)))));
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.into()))
    }

    pub fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }.into()))
    }

    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from.0, from.1).mouse(
            MouseEventKind::Drag(MouseButton::Left),
            to.0,
            to.1,
        );
        self.mouse(MouseEventKind::Up(MouseButton::Left), to.0, to.1).wait(0)
    }

    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.drag((column, row), (column, row))
    }

    /// Clicks on the first place where the screen shows `text`.
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let (row, line) = screen.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
        self.click(line[..line.find(text).unwrap()].chars().count() as u16, row as u16)
    }

    /// Lets time pass, waking the app whenever it asks.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(wake_at) = self.app.wake_at().filter(|&wake_at| wake_at.max(self.now) <= end) {
            self.now = self.now.max(wake_at);
            self.send(Event::Tick);
            if self.context().document.playback.is_playing()
                && self.context().document.playback.speed() == Speed::Max
            {
                self.now += FRAME;
            }
        }
        self.now = self.now.max(end);
        self.send(Event::Tick)
    }

    pub fn screen(&self) -> String {
        let rows = self.buffer.content.chunks(usize::from(self.buffer.area.width.max(1)));
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_string() + "\n")
            .collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(has_text(&self.screen(), text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn has_shape(&mut self, rows: &str) -> &mut Self {
        assert!(self.cells().shape() == picture(rows), "not {rows}:\n{}", self.screen());
        self
    }

    /// How many dots on the screen have such a shade.
    pub fn dots(&self, is_counted: impl Fn(Shade) -> bool) -> usize {
        self.context().view.frame.scene_on_screen().shades().filter(|&shade| is_counted(shade)).count()
    }

    pub fn cells(&self) -> Cells {
        self.world().cells()
    }

    pub fn generation(&self) -> u64 {
        self.world().generation()
    }
}

#[test]
fn a_number_on_the_screen_matches_only_as_a_whole() {
    assert!(has_text("Pop 50 Pop 5", "Pop 5") && has_text("has 5 cells", "5 cells"));
    assert!(!has_text("Pop 50", "Pop 5") && !has_text("has 15 cells", "5 cells"));
}
