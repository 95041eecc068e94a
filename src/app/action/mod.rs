//! Every change to the document or the view, nested by what it changes. Each kind has a file, with what it does.

mod cost;
mod draw;
mod history;
mod invariants;
mod rule_and_edges;
mod selection;
mod time;
mod tool;
mod world;

use torus_life::error::Result;

use super::document::{Activity, Document};
use super::view::{CameraAction, Notice, View, ViewAction};

use cost::Cost;
pub(crate) use draw::{CellChange, DrawAction, UndoStep};
pub(crate) use history::HistoryAction;
pub(super) use invariants::Before;
pub(crate) use rule_and_edges::ShapeAction;
pub(crate) use selection::{Phase, SelectionAction};
pub(crate) use time::TimeAction;
pub(crate) use tool::ToolAction;
pub(crate) use world::{LeadUp, WorldAction};

pub(crate) enum Action {
    Time(TimeAction),
    History(HistoryAction),
    World(WorldAction),
    Shape(ShapeAction),
    Draw(DrawAction),
    Selection(SelectionAction),
    Tool(ToolAction),
    View(ViewAction),
    /// Backs out of one thing, the most recent first.
    Cancel,
}

impl Action {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::Time(action) => action.apply(document, view)?,
            Self::History(action) => action.apply(document, view)?,
            Self::World(action) => action.apply(document, view)?,
            Self::Shape(action) => action.apply(document, view)?,
            Self::Draw(action) => action.apply(document, view)?,
            Self::Selection(action) => action.apply(document, view)?,
            Self::Tool(action) => action.apply(document, view)?,
            Self::View(action) => view.apply(action, document),
            Self::Cancel if document.playback.goal().is_some() => document.playback.pause(),
            Self::Cancel if !view.tool.is_drawing() => view.tool.put_away(),
            Self::Cancel => view.camera.cancel(document.world()),
        }
        Ok(())
    }

    /// Whether it makes sense before `activity` has ended. Any other should wait, and cancels a job if it does not.
    pub(super) fn can_interrupt(&self, activity: Activity) -> bool {
        match self {
            Self::View(_) | Self::Cancel => true,
            Self::Time(action) => action.can_interrupt(activity),
            Self::Draw(action) => action.can_interrupt(activity),
            Self::History(_) | Self::World(_) | Self::Shape(_) | Self::Selection(_) | Self::Tool(_) => false,
        }
    }

    /// Whether the world is paused first, even if the action then fails or is cancelled.
    pub(super) fn pauses(&self) -> bool {
        match self {
            Self::History(_) => true,
            Self::Tool(action) => action.pauses(),
            Self::Time(_)
            | Self::World(_)
            | Self::Shape(_)
            | Self::Draw(_)
            | Self::Selection(_)
            | Self::View(_)
            | Self::Cancel => false,
        }
    }

    /// Whether it asks for a frame by itself, and only if it has changed what is shown.
    pub(super) fn redraws_by_itself(&self) -> bool {
        match self {
            Self::View(_) | Self::Time(TimeAction::Tick) => true,
            Self::Time(_)
            | Self::History(_)
            | Self::World(_)
            | Self::Shape(_)
            | Self::Draw(_)
            | Self::Selection(_)
            | Self::Tool(_)
            | Self::Cancel => false,
        }
    }

    /// `None` if it is quick however large the world is.
    pub(super) fn cost(&self, document: &Document, view: &View) -> Option<Cost> {
        match self {
            Self::Time(action) => action.cost(document),
            Self::History(action) => Some(action.cost(document)),
            Self::World(action) => action.cost(document, view),
            Self::Shape(_) => Some(ShapeAction::cost(document)),
            Self::Draw(action) => action.cost(document, view),
            Self::Selection(action) => action.cost(document, view),
            Self::Tool(action) => action.cost(view),
            Self::View(_) | Self::Cancel => None,
        }
    }
}

macro_rules! from_kinds {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Action {
            fn from(action: $kind) -> Self {
                Self::$variant(action)
            }
        }
    )*};
}

from_kinds! {
    Time(TimeAction), History(HistoryAction), World(WorldAction), Shape(ShapeAction), Draw(DrawAction),
    Selection(SelectionAction), Tool(ToolAction), View(ViewAction)
}

impl From<CameraAction> for Action {
    fn from(action: CameraAction) -> Self {
        Self::View(ViewAction::Camera(action))
    }
}

impl From<Notice> for Action {
    fn from(notice: Notice) -> Self {
        Self::View(ViewAction::Notify(notice))
    }
}
