//! What each of the app's own commands does.

use torus_life::catalog;
use torus_life::geometry::{Point, Transform};

use super::action::{
    Action, DrawAction, HistoryAction, Phase, SelectionAction, ShapeAction, TimeAction, ToolAction,
    WorldAction,
};
use super::command::Command;
use super::feature::{Actions, AppAction, Context, FileAction};
use super::files::{Files, PathPrompt, PathUse};
use super::message::Effect;
use super::setup::Source;
use super::view::{CameraAction, ViewAction};

const LEFT: Point = Point::new(-1, 0);
const RIGHT: Point = Point::new(1, 0);
const UP: Point = Point::new(0, -1);
const DOWN: Point = Point::new(0, 1);

pub(super) fn actions_for(command: Command, context: Context, files: &Files) -> Actions {
    use Command as C;
    let is_selecting = context.view.tool.is_selecting();
    let prompt = |kind| AppAction::open(PathPrompt::new(kind, context, files));
    vec![match command {
        C::PlayPause => TimeAction::TogglePlaying.into(),
        C::StepForward => TimeAction::StepForward.into(),
        C::StepBack => TimeAction::StepBack.into(),
        C::Faster => TimeAction::Faster.into(),
        C::Slower => TimeAction::Slower.into(),
        C::Reset => HistoryAction::Reset.into(),
        C::MakeStart => HistoryAction::MakeStart.into(),
        C::PauseOnVerdict => TimeAction::TogglePausingOnVerdict.into(),

        C::NewSoup if is_selecting => SelectionAction::Fill.into(),
        C::NewSoup => WorldAction::NewSoup.into(),
        C::Clear if is_selecting => SelectionAction::Erase.into(),
        C::Clear => HistoryAction::Clear.into(),
        C::Glider | C::Blinker | C::Toad | C::Beacon => {
            let entry = catalog::find(command.info().name);
            let Some(entry) = entry else { return Actions::new() };
            WorldAction::Open(Source::BuiltIn(entry)).into()
        }
        C::OpenHeld => WorldAction::OpenHeld.into(),
        C::PreviousWorld => HistoryAction::FlipWorlds.into(),
        C::Envelope => ShapeAction::ToggleEnvelope.into(),

        C::Identify => ToolAction::Identify.into(),

        C::Toggle => DrawAction::UseTool.into(),
        C::Select => ToolAction::ToggleSelecting.into(),
        C::SelectAll => SelectionAction::SelectAll.into(),
        C::Copy => SelectionAction::Copy.into(),
        C::Cut => SelectionAction::Cut.into(),
        C::Paste => Effect::ReadClipboard.into(),
        C::Erase => SelectionAction::Erase.into(),
        C::Fill => SelectionAction::Fill.into(),
        C::RotateRight => SelectionAction::Transform(Transform::CLOCKWISE).into(),
        C::RotateLeft => SelectionAction::Transform(Transform::ANTICLOCKWISE).into(),
        C::FlipAcross => SelectionAction::Transform(Transform::LEFT_RIGHT).into(),
        C::FlipDown => SelectionAction::Transform(Transform::TOP_BOTTOM).into(),
        C::NextPhase => SelectionAction::ChangePhase(Phase::Next).into(),
        C::PreviousPhase => SelectionAction::ChangePhase(Phase::Previous).into(),
        C::PickUp => ToolAction::PickUp(None).into(),
        C::PasteMode => ToolAction::NextPasteMode.into(),
        C::ClearOutside => SelectionAction::ClearOutside.into(),
        C::NudgeLeft => SelectionAction::Nudge(LEFT).into(),
        C::NudgeDown => SelectionAction::Nudge(DOWN).into(),
        C::NudgeUp => SelectionAction::Nudge(UP).into(),
        C::NudgeRight => SelectionAction::Nudge(RIGHT).into(),
        C::Undo => HistoryAction::Undo.into(),
        C::Redo => HistoryAction::Redo.into(),

        C::ZoomIn => CameraAction::ZoomByKey(-1).into(),
        C::ZoomOut => CameraAction::ZoomByKey(1).into(),
        C::Fit => CameraAction::Fit.into(),
        C::Follow => ViewAction::ToggleFollowing.into(),
        C::NextTheme => ViewAction::NextTheme.into(),
        C::NextLook => ViewAction::NextLook.into(),
        C::Grid => ViewAction::ToggleGrid.into(),
        C::Coordinates => ViewAction::ToggleCoordinates.into(),
        C::Graphics => Effect::SwitchGraphics.into(),
        C::HideBars => ViewAction::ToggleBars.into(),
        C::CursorLeft => DrawAction::MoveCursor(LEFT).into(),
        C::CursorDown => DrawAction::MoveCursor(DOWN).into(),
        C::CursorUp => DrawAction::MoveCursor(UP).into(),
        C::CursorRight => DrawAction::MoveCursor(RIGHT).into(),
        C::PanLeft => CameraAction::PanTowards(LEFT).into(),
        C::PanDown => CameraAction::PanTowards(DOWN).into(),
        C::PanUp => CameraAction::PanTowards(UP).into(),
        C::PanRight => CameraAction::PanTowards(RIGHT).into(),

        C::Save => prompt(PathUse::Save),
        C::Open => prompt(PathUse::Open),
        C::PreviousFile => AppAction::File(FileAction::Walk(-1)),
        C::NextFile => AppAction::File(FileAction::Walk(1)),
        C::SavePicture => prompt(PathUse::Picture),
        C::Record if files.is_recording() => AppAction::File(FileAction::StopRecording),
        C::Record => prompt(PathUse::Recording),
        C::Cancel => Action::Cancel.into(),
        C::Repaint => Effect::Repaint.into(),
        C::Suspend => Effect::Suspend.into(),
        // The app quits by itself, and a feature takes its own commands unless a show has set it aside.
        C::Quit | C::Feature(_) => return Actions::new(),
    }]
}
