//! What can be asked of the editor, and what it asks in return.

use std::sync::Arc;

use super::Notice;
use crate::engine::{Snapshot, Universe};
use crate::geometry::{CharPoint, CharSize, Edges, Point, Rect, Size, Topology, Transform};
use crate::history::Provenance;
use crate::paint::Zoom;
use crate::pattern::Pattern;
use crate::rule::RuleSpec;
use crate::setup::Source;

/// A change to the world, the playback, the camera or the tool.
pub(crate) enum Action {
    // Time.
    /// Does what has become due. [`Editor::wake_at`](super::Editor::wake_at) says when.
    Tick,
    Play,
    Pause,
    TogglePlaying,
    StepForward,
    StepBack,
    /// Gets there as fast as possible, and pauses.
    GoTo(u64),
    /// Pauses when playing reaches this generation.
    PauseAt(u64),
    Faster,
    Slower,
    TogglePausingOnVerdict,

    // The world as a whole.
    NewSoup,
    Clear,
    Reset,
    Open(Source),
    /// Replaces the world and all its history, and keeps none from here on.
    Exhibit {
        world: Box<Universe>,
        provenance: Provenance,
        zoom: Zoom,
    },
    SetRule(RuleSpec),
    SetEdges(Edges),
    /// Asks first if that would cut off cells.
    Resize(Size),
    /// Does not ask.
    Reshape(Topology),
    /// Makes a torus just around the cells, and plays on.
    JoinEdges,
    Undo,
    Redo,

    // The tool.
    /// Toggles the cell, lifts the selection or stamps what is held.
    UseTool,
    /// The same with the pointer, which may then be dragged. With `selects`, it begins a selection.
    Press {
        at: CharPoint,
        selects: bool,
    },
    DragTo(CharPoint),
    Release,
    Hover(CharPoint),
    /// By one dot in this direction.
    MoveCursor(Point),
    ToggleSelecting,
    SelectAll,
    Erase,
    Fill,
    Transform(Transform),
    Copy,
    Cut,
    Paste,
    Hold(Arc<Pattern>),
    HoldSoup,
    NextPhase,
    /// Backs out of one thing, the most recent first.
    Cancel,

    // What is shown.
    Camera(CameraAction),
    ToggleFollowing,
    Identify,
    NextTheme,
    /// From 0, where cells have faded into the background, to 1.
    SetBrightness(f32),
    Notify(Notice),
    ClearNotice,
    /// Pauses, and says what went wrong.
    Fail(String),
    Redraw,
    /// Works out, once for each frame, what is too costly to work out for each action.
    PrepareFrame,
}

/// A change that concerns the camera alone.
pub(crate) enum CameraAction {
    SetScreen(CharSize),
    /// Outwards by so many steps, keeping a character in place, or else the centre.
    Zoom {
        steps: i8,
        about: Option<CharPoint>,
    },
    ZoomAtCursor(i8),
    /// Shows everything. If that is the view already, it shows the core of the pattern instead.
    Fit,
    /// Shows everything, no closer than this.
    FitFrom(Zoom),
    /// By so many cells.
    Pan(Point),
    /// By a fifth of the window in this direction.
    PanTowards(Point),
    /// Centres the view on these cells, and draws a line around them.
    PointOut(Rect),
    ToggleGraph,
    ToggleExplaining,
    /// Gives the world the whole screen.
    HideBars,
}

impl Action {
    pub(super) fn pauses(&self) -> bool {
        matches!(self, Self::Pause | Self::Clear | Self::Undo | Self::Redo | Self::Identify | Self::Fail(_))
    }

    /// These take the cursor along, even when the view was at its limit and stays where it is.
    pub(super) fn steers_view(&self) -> bool {
        use CameraAction as C;
        matches!(
            self,
            Self::Camera(C::Zoom { .. } | C::ZoomAtCursor(_) | C::Fit | C::Pan(_) | C::PanTowards(_))
        )
    }

    /// These come many times a second, and ask for a frame only when they change something.
    pub(super) fn is_quiet(&self) -> bool {
        matches!(self, Self::Tick | Self::Hover(_) | Self::Release | Self::PrepareFrame)
    }
}

/// What the editor cannot do by itself.
pub(crate) enum Request {
    /// Puts text on the system's clipboard.
    Copy(String),
    /// Stores the world for `--resume`.
    Keep(SavedWorld),
    /// Applies `action` if the user says yes.
    Confirm { title: &'static str, text: String, action: Action },
}

/// A world on its way to a file.
#[derive(Clone)]
pub(crate) struct SavedWorld {
    pub world: Snapshot,
    pub provenance: Provenance,
}
