//! How the world is looked at, and what the user has in hand. A view reads a document, and never changes a cell.

mod appearance;
mod camera;
mod frame;
mod held;
mod layout;
mod minimap;
mod notice;
mod pointer_mode;

use std::sync::Arc;
use std::time::{Duration, Instant};

use torus_life::engine::Universe;
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect};
use torus_life::topology::Topology;

use super::command::Command;
use super::document::Document;
use super::keymap::Keymap;
use super::settings::Settings;
use crate::paint::screen::Pointer;
use crate::paint::{Colour, Theme};
use crate::storage::{Preferences, Session};

pub(crate) use appearance::Appearance;
pub(crate) use camera::{Camera, CameraAction};
pub(crate) use frame::Frame;
pub(crate) use held::{HeldPattern, PasteMode};
pub(crate) use layout::{Display, Layout};
pub(crate) use minimap::Minimap;
pub(crate) use notice::Notice;
use notice::ShownNotice;
pub(crate) use pointer_mode::{Drag, Tool};

/// On a paused world, trails go out in three steps of this length.
const TRAIL_FADE_STEP: Duration = Duration::from_millis(200);

pub(crate) struct View {
    pub camera: Camera,
    pub tool: Tool,
    pub appearance: Appearance,
    /// What to draw, as of the last [`ViewAction::PrepareFrame`].
    pub frame: Frame,
    pub keymap: Arc<Keymap>,
    /// What actions have asked of the app, since it last looked.
    pub requests: Vec<Request>,
    /// The time of the event that is being handled.
    pub now: Instant,
    notice: Option<ShownNotice>,
    fade_trails_at: Option<Instant>,
}

/// A change to what is shown. It can be made at any time, even while the world is being changed.
pub(crate) enum ViewAction {
    Camera(CameraAction),
    Hover(Pointer),
    ToggleFollowing,
    NextTheme,
    SetTheme(Theme),
    /// The terminal has said what its background is.
    NoteBackground(Colour),
    NextLook,
    ToggleGrid,
    ToggleCoordinates,
    /// Gives the world the whole screen, or brings the bars back.
    ToggleBars,
    Notify(Notice),
    ClearNotice,
    Redraw,
    /// Works out, once for each frame, what is too costly to work out for each action.
    PrepareFrame,
}

/// What an action cannot do by itself.
pub(crate) enum Request {
    /// Puts text on the system's clipboard.
    Copy(super::message::Copied),
    /// Stores the run for `--resume`, and its drawings on the shelf.
    Keep(Box<Session>),
    /// Stores a choice for the next run of the program.
    Remember(Preferences),
    /// Gives the world this shape if the user says yes to the question.
    ConfirmReshape { question: String, topology: Topology },
}

impl View {
    pub fn new(
        document: &Document,
        settings: &Settings,
        keymap: Arc<Keymap>,
        display: Display,
        now: Instant,
    ) -> Self {
        let mut view = Self {
            camera: Camera::new(display, settings.zoom),
            tool: Tool::default(),
            appearance: Appearance::new(settings),
            frame: Frame::default(),
            keymap,
            requests: Vec::new(),
            now,
            notice: None,
            fade_trails_at: None,
        };
        view.look_at_new_world(document);
        view
    }

    /// A view of a show's `document` that looks the same as this one, but has no bars.
    pub fn for_show(&self, document: &Document) -> Self {
        let mut view =
            Self::new(document, &Settings::default(), self.keymap.clone(), self.camera.display(), self.now);
        view.appearance = self.appearance.clone();
        view.camera.toggle_bars();
        view
    }

    pub fn apply(&mut self, action: ViewAction, document: &Document) {
        let world = document.world();
        match action {
            ViewAction::Hover(at) => return self.hover(at, document),
            ViewAction::PrepareFrame => return self.prepare_frame(document),
            ViewAction::Camera(action) => self.camera.apply(action, world),
            ViewAction::ToggleFollowing => {
                let message = self.camera.toggle_following(&self.keymap.label(Command::Follow));
                self.notify(message);
            }
            ViewAction::NextTheme => self.next_theme(),
            ViewAction::SetTheme(theme) => self.appearance.set_theme(theme),
            ViewAction::NoteBackground(colour) => self.appearance.note_background(colour),
            ViewAction::NextLook => self.next_look(),
            ViewAction::ToggleGrid => self.toggle_grid(document),
            ViewAction::ToggleCoordinates => {
                self.appearance.shows_coordinates = !self.appearance.shows_coordinates
            }
            ViewAction::ToggleBars => {
                self.camera.toggle_bars();
                if !self.camera.has_bars() {
                    self.notify(format!("{} brings the bars back", self.keymap.label(Command::HideBars)));
                }
            }
            ViewAction::Notify(notice) => self.show(notice),
            ViewAction::ClearNotice => self.clear_notice(),
            ViewAction::Redraw => {}
        }
        self.redraw();
    }

    /// Asks for a new frame.
    pub fn redraw(&mut self) {
        self.frame.is_current = false;
    }

    /// It comes many times a second, so it asks for a frame only when it moves the cursor.
    fn hover(&mut self, at: Pointer, document: &Document) {
        let follows_pointer = !self.tool.is_selecting() && document.job_label.is_none();
        if follows_pointer && self.camera.hover(at, document.world()) {
            self.redraw();
        }
    }

    fn prepare_frame(&mut self, document: &Document) {
        self.frame.prepare(&document.history, &mut self.camera, &self.tool, document.is_replaying());
        let has_fading_trails = !document.playback.is_playing() && self.frame.scene.has_trails();
        if has_fading_trails {
            self.fade_trails_at.get_or_insert(self.now + TRAIL_FADE_STEP);
        } else {
            self.fade_trails_at = None;
        }
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref().map(|shown| &shown.notice)
    }

    pub fn show(&mut self, notice: Notice) {
        self.notice = Some(ShownNotice::new(notice, self.now));
        self.redraw();
    }

    pub fn notify(&mut self, text: impl AsRef<str>) {
        self.show(Notice::info(text));
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// When the notice or a trail next fades.
    pub fn next_fade_at(&self) -> Option<Instant> {
        let notice_ends = self.notice.as_ref().and_then(|shown| shown.until);
        notice_ends.into_iter().chain(self.fade_trails_at).min()
    }

    /// Lets the notice and the trails fade, if that is due.
    pub fn fade(&mut self) {
        let now = self.now;
        if self.notice.take_if(|shown| shown.until.is_some_and(|until| until <= now)).is_some() {
            self.redraw();
        }
        if self.fade_trails_at.take_if(|at| *at <= now).is_some() {
            self.frame.fade_trails();
        }
    }

    pub fn look_at_new_world(&mut self, document: &Document) {
        self.camera.look_at_new_world(document.world(), document.history.provenance().origin);
    }

    /// The cell in view that is nearest to the cursor, so that the aim need not be exact.
    pub fn cell_meant(&self, world: &Universe) -> Point {
        let mut camera = self.camera;
        let cursor = camera.bring_cursor_into_view(world);
        let near = camera.cells_near_cursor(world);
        near.points()
            .min_by_key(|&cell| (cell - cursor).x.pow(2) + (cell - cursor).y.pow(2))
            .unwrap_or(cursor)
    }

    /// Whether a click would stamp what is held.
    pub fn can_stamp(&self, world: &Universe) -> bool {
        self.tool
            .held()
            .is_some_and(|held| self.check_fit(held.bounds.moved(self.camera.cursor().cell), world).is_ok())
    }

    /// Refuses cells that would be cut off at a wall, or overlap themselves round a torus.
    pub fn check_fit(&self, cells: Rect, world: &Universe) -> Result<()> {
        let topology = world.topology();
        let is_lost = |corner| topology.fold(corner).is_none();
        let cause = if !topology.extent().size().holds(cells.size()) {
            "is larger than the world"
        } else if is_lost(cells.corner()) || is_lost(cells.last_point()) {
            "would cross the border"
        } else {
            return Ok(());
        };
        let way_out = match self.tool.held() {
            Some(_) => format!("{} opens it as a world", self.keymap.label(Command::OpenHeld)),
            None => format!("{} can open the edges", self.keymap.label_of_named("pick-edges")),
        };
        Err(Error::world(format!("The {} pattern {cause}; {way_out}", cells.size())))
    }

    /// A copy for a job to change in another thread.
    pub fn fork(&self) -> Self {
        Self {
            tool: self.tool.clone(),
            appearance: self.appearance.clone(),
            frame: Frame::default(),
            keymap: self.keymap.clone(),
            requests: Vec::new(),
            notice: None,
            ..*self
        }
    }

    /// Takes over what has been done to a fork. `camera` is as it was when that was made.
    pub fn join(&mut self, fork: Self, camera: &Camera) {
        self.camera.merge(camera, &fork.camera);
        self.tool = fork.tool;
        self.requests.extend(fork.requests);
        if let Some(shown) = fork.notice {
            self.show(shown.notice);
        }
    }
}
