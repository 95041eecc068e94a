//! The world on the full screen, with its history, playback, camera and tool.
//!
//! An [`Editor`] changes only through [`Editor::apply`], which ends by restoring every invariant. It does no I/O,
//! reads no clock and knows nothing of keys or terminals.

mod action;
mod appearance;
mod camera;
mod clipboard;
mod clock;
mod editing;
mod explain;
mod forecast;
mod frame;
mod graph;
mod held;
mod layout;
mod notice;
mod playback;
mod selection;
mod settings;
mod time;
mod tool;
mod verdict_search;
mod world_factory;
mod worlds;

use std::time::{Duration, Instant};

pub(crate) use action::{Action, CameraAction, Request, SavedWorld};
pub(crate) use appearance::Appearance;
pub(crate) use camera::Camera;
pub(crate) use clock::{FRAME, Speed};
pub(crate) use forecast::{Forecast, Transition};
pub(crate) use frame::Frame;
pub(crate) use layout::Layout;
pub(crate) use notice::Notice;
use notice::ShownNotice;
pub(crate) use playback::Playback;
pub(crate) use settings::Settings;
pub(crate) use tool::Tool;
use verdict_search::VerdictSearch;
pub(crate) use world_factory::WorldFactory;

use crate::analysis::Verdict;
use crate::command::{Command, KeyLabels};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{CharSize, Rect};
use crate::history::{History, Origin, Provenance, Version};

/// A drawing is stored this long after it was edited, in case the program is killed.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(30);

pub(crate) struct Editor {
    history: History,
    playback: Playback,
    camera: Camera,
    tool: Tool,
    verdict_search: VerdictSearch,
    factory: WorldFactory,
    appearance: Appearance,
    frame: Frame,
    notice: Option<ShownNotice>,
    keys: KeyLabels,
    autosave_at: Option<Instant>,
    /// Counts the changes to the world.
    revision: u64,
    now: Instant,
    requests: Vec<Request>,
}

/// What the invariants need to know of the time before an action.
struct Before {
    version: Version,
    camera: Camera,
    was_moving: bool,
}

impl Editor {
    /// Starts out playing.
    pub fn new(
        world: Universe,
        provenance: Provenance,
        settings: &Settings,
        keys: KeyLabels,
        screen: CharSize,
        now: Instant,
    ) -> Result<Self> {
        let mut editor = Self {
            history: History::new(world, provenance, settings.history_bytes)?,
            playback: Playback::new(settings.speed, settings.pauses_on_verdict, now),
            camera: Camera::new(screen),
            tool: Tool::default(),
            verdict_search: VerdictSearch::default(),
            factory: WorldFactory::new(settings),
            appearance: Appearance::new(settings),
            frame: Frame::default(),
            notice: None,
            keys,
            autosave_at: None,
            revision: 0,
            now,
            requests: Vec::new(),
        };
        editor.look_at_new_world();
        Ok(editor)
    }

    /// The only way to change an editor. After an error it is still sound, and any requests that it had made come
    /// with the next action.
    pub fn apply(&mut self, action: Action, now: Instant) -> Result<Vec<Request>> {
        self.now = now;
        let before = Before {
            version: self.history.version(),
            camera: self.camera,
            was_moving: self.tool.is_moving(),
        };
        self.frame.is_current &= action.is_quiet();
        if action.pauses() {
            self.playback.pause();
        }
        let steers_view = action.steers_view();
        let result = self.dispatch(action);
        self.restore_invariants(&before, steers_view);
        result.map(|()| std::mem::take(&mut self.requests))
    }

    fn dispatch(&mut self, action: Action) -> Result<()> {
        let (now, world) = (self.now, self.history.world());
        match action {
            Action::Tick => self.tick()?,
            Action::Play => self.playback.play(now),
            Action::TogglePlaying => self.playback.toggle(now),
            Action::StepForward => self.go_to(world.generation() + 1)?,
            Action::StepBack => self.step_back()?,
            Action::GoTo(generation) => self.go_to(generation)?,
            Action::PauseAt(generation) => self.playback.pause_at(generation),
            Action::Faster => self.playback.change_speed(Speed::faster, now),
            Action::Slower => self.playback.change_speed(Speed::slower, now),
            Action::TogglePausingOnVerdict => {
                let message = self.playback.toggle_pausing_on_verdict();
                self.notify(message);
            }

            Action::NewSoup => self.new_soup()?,
            Action::Clear => self.clear()?,
            Action::Reset => self.reset()?,
            Action::Open(source) => self.open(&source)?,
            Action::Exhibit { world, provenance, zoom } => self.exhibit(*world, provenance, zoom)?,
            Action::SetRule(spec) => self.set_rule(spec)?,
            Action::SetEdges(edges) => self.set_edges(edges)?,
            Action::Resize(size) => self.resize(size)?,
            Action::Reshape(topology) => self.reshape_with_soups(topology)?,
            Action::JoinEdges => self.join_edges()?,
            Action::Undo => self.undo_or_redo(History::undo, "Undid", "Nothing to undo")?,
            Action::Redo => self.undo_or_redo(History::redo, "Redid", "Nothing to redo")?,

            Action::UseTool => self.use_tool()?,
            Action::Press { at, selects } => self.press(at, selects)?,
            Action::DragTo(at) => self.drag_to(at)?,
            Action::Release => self.release()?,
            Action::Hover(at) => {
                self.frame.is_current &= self.tool.is_selecting() || !self.camera.hover(at, world)
            }
            Action::MoveCursor(direction) => {
                self.tool.extend_selection(self.camera.move_cursor(direction, world))
            }
            Action::ToggleSelecting => self.tool.toggle_selecting(self.camera.aim(world)),
            Action::SelectAll => self.select_all(),
            Action::Erase => self.erase_selection()?,
            Action::Fill => self.fill_selection()?,
            Action::Transform(transform) => self.transform(transform)?,
            Action::Copy => self.copy(),
            Action::Cut => self.cut()?,
            Action::Paste => self.paste()?,
            Action::Hold(pattern) => self.hold(&pattern)?,
            Action::HoldSoup => self.hold_soup()?,
            Action::NextPhase => self.next_phase()?,
            Action::Cancel if self.playback.goal().is_some() => self.playback.pause(),
            Action::Cancel if !self.tool.is_drawing() => self.tool.put_away(),
            Action::Cancel => self.camera.cancel(world),

            Action::Camera(action) => self.camera.apply(action, world),
            Action::ToggleFollowing => {
                let message = self.camera.toggle_following(self.keys.of(Command::Follow));
                self.notify(message);
            }
            Action::Identify => self.identify()?,
            Action::NextTheme => {
                let message = self.appearance.next_theme();
                self.notify(message);
            }
            Action::SetBrightness(brightness) => self.appearance.set_brightness(brightness),
            Action::Notify(notice) => self.show(notice),
            Action::ClearNotice => self.notice = None,
            Action::Fail(message) => self.show(Notice::error(message)),
            Action::PrepareFrame => self.frame.prepare(&self.history, &mut self.camera, &self.tool),
            Action::Pause | Action::Redraw => {}
        }
        Ok(())
    }

    fn restore_invariants(&mut self, before: &Before, steers_view: bool) {
        let (version, world) = (self.history.version(), self.history.world());
        if version != before.version {
            self.revision += 1;
            self.frame.is_current = false;
            self.tool.note_world_changed(version.topology != before.version.topology);
            self.camera.note_world_changed(
                world,
                version.generation != before.version.generation,
                self.frame.population,
            );
        }
        if version.run != before.version.run {
            self.playback.cancel_goal();
            self.frame.forget_ages();
        }
        if version.edit != before.version.edit && self.history.provenance().origin == Origin::Drawn {
            self.autosave_at.get_or_insert(self.now + AUTOSAVE_DELAY);
        }
        // Neither an explanation nor a lifted selection would stay true for long in a running world.
        if self.camera.explains() && !before.camera.explains() || self.tool.is_moving() && !before.was_moving
        {
            self.playback.pause();
        }
        self.camera.settle(&before.camera, world, steers_view || version.topology != before.version.topology);
    }

    fn show(&mut self, notice: Notice) {
        (self.notice, self.frame.is_current) = (Some(ShownNotice::new(notice, self.now)), false);
    }

    fn notify(&mut self, text: impl AsRef<str>) {
        self.show(Notice::info(text));
    }
}

/// What overlays, directors and the renderer can read.
impl Editor {
    pub fn world(&self) -> &Universe {
        self.history.world()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    pub fn factory(&self) -> &WorldFactory {
        &self.factory
    }

    pub fn appearance(&self) -> &Appearance {
        &self.appearance
    }

    /// As of the last [`Action::PrepareFrame`].
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|shown| &shown.notice)
    }

    /// The selected cells. On a torus they may run on past the edges.
    pub fn selection(&self) -> Option<Rect> {
        self.tool.selection(self.world())
    }

    /// How the run ends, once it has got there.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict_search
            .verdict(&self.history)
            .filter(|verdict| verdict.since <= self.world().generation())
    }

    /// A number that goes up whenever the world changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn saved_world(&self) -> Result<SavedWorld> {
        Ok(SavedWorld { world: self.world().snapshot()?, provenance: self.history.provenance().clone() })
    }
}
