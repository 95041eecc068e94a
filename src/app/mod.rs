//! The state of the full screen, and how events change it.
//!
//! [`App::update`] does no I/O and reads no clock, so behaviour is tested without a terminal or a wait.

mod clipboard;
mod clock;
mod command;
mod dispatch;
mod editing;
mod files;
mod ghost;
mod graph;
mod keymap;
mod message;
mod notice;
mod outlook;
mod overlay;
mod playback;
mod pointer;
mod screensaver;
mod selection;
mod settings;
#[cfg(test)]
pub(crate) mod tests;
mod view;
mod watch;
mod why;
mod worlds;

use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub(crate) use clock::{FRAME, Speed};
pub(crate) use command::{COMMANDS, Command, Group};
pub(crate) use ghost::Ghost;
pub(crate) use keymap::{Key, Keymap};
pub(crate) use message::{Content, Effect, Event, Export, Purpose, SavedWorld, Target, Targets};
pub(crate) use notice::Notice;
pub(crate) use outlook::{Outlook, Prospect};
pub(crate) use overlay::{CensusList, HELP_PAGES, Menu, Overlay, Picker, Prompt, Question};
pub(crate) use settings::Settings;
pub(crate) use view::Layout;

use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Size, Topology};
use crate::history::{History, Provenance};
use crate::paint::{Palette, Shading};
use crate::pattern::Pattern;
use crate::setup::WorldOptions;

pub(crate) enum Mode {
    Drawing,
    /// From the cell where the selection began to the one where it ends.
    Selecting {
        anchor: Point,
        end: Point,
    },
    Holding(Ghost),
    Screensaver(screensaver::Tour),
}

pub(crate) struct App {
    pub settings: Settings,
    pub palette: Palette,
    pub history: History,
    pub playback: playback::Playback,
    pub view: view::View,
    pub mode: Mode,
    pub overlay: Option<Overlay>,
    pub notice: Option<Notice>,
    /// Made by [`Self::prepare_frame`] for the renderer.
    pub shading: Shading,
    pub population: u64,
    pub graph: graph::Graph,
    pub filmstrip: Vec<(u64, Shading)>,
    pub files: files::Files,
    watch: watch::Watch,
    pointer: pointer::Pointer,
    clipboard: Option<Pattern>,
    /// The last census, kept so that going back to it costs nothing.
    last_census: Option<CensusList>,
    /// The size and edges for new soups.
    soup_options: WorldOptions,
    random: Xoshiro256PlusPlus,
    now: Instant,
    effects: Vec<Effect>,
    needs_frame: bool,
}

impl App {
    /// Starts out playing.
    pub fn new(
        world: Universe,
        provenance: Provenance,
        settings: Settings,
        screen: Size,
        now: Instant,
    ) -> Result<Self> {
        let mut app = Self {
            palette: Palette::new(&settings.theme, settings.depth, 1.0),
            history: History::new(world, provenance, settings.history_bytes)?,
            playback: playback::Playback::new(settings.speed, now),
            view: view::View::new(screen),
            mode: Mode::Drawing,
            overlay: None,
            notice: None,
            shading: Shading::default(),
            population: 0,
            graph: graph::Graph::default(),
            filmstrip: Vec::new(),
            files: files::Files::default(),
            watch: watch::Watch::default(),
            pointer: pointer::Pointer::default(),
            clipboard: None,
            last_census: None,
            soup_options: WorldOptions { rule: None, at: None, ..settings.options },
            random: Xoshiro256PlusPlus::seed_from_u64(settings.seed),
            settings,
            now,
            effects: Vec::new(),
            needs_frame: true,
        };
        app.look_at_new_world();
        Ok(app)
    }

    pub fn world(&self) -> &Universe {
        self.history.world()
    }

    pub fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        self.now = now;
        let before = self.stamp_of_world();
        self.needs_frame |= !matches!(event, Event::Tick | Event::Mouse(_));
        if let Err(error) = self.handle(event) {
            self.playback.stop();
            self.complain(error.to_string());
        }
        if self.stamp_of_world() != before {
            self.needs_frame = true;
            self.after_world_changed(before);
        }
        self.fit_window();
        std::mem::take(&mut self.effects)
    }

    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Key(key) => return self.press(key),
            Event::Mouse(report) => return self.point(report),
            Event::Paste(text) => return self.paste_text(&text),
            Event::Tick => return self.tick(),
            Event::Read { path, purpose, result } => return self.receive_pattern(&path, purpose, result),
            Event::Resize(screen) => self.view.screen = screen,
            Event::Written(result) => self.receive_written(result),
            Event::Exists(export) => self.ask_to_overwrite(export),
            Event::Listed { folder, names } => self.receive_listing(&folder, names),
            Event::UserPatterns(paths) => self.receive_user_patterns(paths),
            Event::Counted { job, result } => self.receive_census(job, result),
        }
        Ok(())
    }

    /// When the app next wants an [`Event::Tick`]; `None` if nothing happens until the user acts.
    pub fn wake_at(&self) -> Option<Instant> {
        let times = [
            self.next_step_at(),
            self.watch
                .has_work(&self.history)
                .then_some(self.now)
                .filter(|_| !matches!(self.mode, Mode::Screensaver(_))),
            self.notice.as_ref().and_then(|notice| notice.until),
            self.files.keep_at,
            self.overlay.as_ref().and_then(Overlay::wake_at),
        ];
        times.into_iter().flatten().min()
    }

    pub fn needs_frame(&self) -> bool {
        self.needs_frame
    }

    /// Works out, once for each frame, what is too dear to work out for each event.
    pub fn prepare_frame(&mut self) -> Vec<Effect> {
        self.needs_frame = false;
        self.population = self.world().population();
        self.graph.record(self.history.run_id(), self.world().generation(), self.population);
        self.follow_pattern();
        self.shading.refresh(self.history.world(), self.framing());
        self.filmstrip =
            if self.view.explains { self.make_filmstrip().unwrap_or_default() } else { Vec::new() };
        self.record_frame();
        std::mem::take(&mut self.effects)
    }

    /// Takes the clickable areas of the frame that was just drawn.
    pub fn set_targets(&mut self, targets: Targets) {
        self.pointer.targets = targets;
    }

    fn key_for(&self, command: Command) -> String {
        self.settings.keymap.label(command)
    }

    fn stamp_of_world(&self) -> WorldStamp {
        let edit = self.history.last_edit().map(|(edit, _)| edit);
        WorldStamp {
            run: self.history.run_id(),
            edit,
            generation: self.world().generation(),
            topology: self.world().topology(),
        }
    }

    fn after_world_changed(&mut self, before: WorldStamp) {
        let now = self.stamp_of_world();
        self.view.outline = None;
        self.last_census = None;
        if now.edit != before.edit {
            self.keep_soon();
        }
        // What a move would clear is no longer what was picked up, so the ghost becomes a copy.
        if let Mode::Holding(ghost) = &mut self.mode {
            ghost.source = None;
        }
        if self.view.explains && now.generation != before.generation {
            self.keep_small_pattern_in_view();
        }
        if now.run != before.run {
            self.shading = Shading::default();
        }
        if now.topology != before.topology && matches!(self.mode, Mode::Selecting { .. }) {
            self.mode = Mode::Drawing;
        }
    }
}

/// Differs whenever the world does.
#[derive(Clone, Copy, PartialEq, Eq)]
struct WorldStamp {
    run: u64,
    edit: Option<u64>,
    generation: u64,
    topology: Topology,
}
