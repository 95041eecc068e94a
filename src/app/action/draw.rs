//! Toggling cells, painting strokes and stamping, with the pointer or at the cursor.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{DEAD, State};

use super::cost::Cost;
use super::tool::lift;
use crate::app::command::Command;
use crate::app::document::{Activity, Document};
use crate::app::view::{Drag, Notice, View};
use crate::paint::Zoom;
use crate::paint::screen::Pointer;

/// A stroke on a playing world is copied once for each generation, which for a larger one would hold up the pointer.
const MAX_BYTES_PLAYED_UNDER_A_STROKE: usize = 1 << 18;

pub(crate) enum DrawAction {
    /// Toggles the cell at the cursor, lifts the selection or stamps what is held.
    UseTool,
    /// Uses the tool at the pointer, which may then be dragged. With `selects`, it begins a selection.
    Press {
        at: Pointer,
        selects: bool,
    },
    DragTo(Pointer),
    Release,
    /// Moves the cursor by one dot in this direction.
    MoveCursor(Point),
    Change(CellChange),
}

/// A change to the cells that a feature has worked out.
pub(crate) struct CellChange {
    /// What undo calls it.
    pub label: &'static str,
    pub step: UndoStep,
    /// About how many cells it goes through.
    pub cells: usize,
    /// If it fails, nothing has happened.
    pub change: Change,
}

pub(crate) type Change = Box<dyn FnOnce(&mut Universe) -> Result<()> + Send>;

/// How a [`CellChange`] counts for undo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum UndoStep {
    Whole,
    /// Later edits add to it, until [`DrawAction::Release`]. A world that is not too large plays on meanwhile.
    StartOfStroke,
    RestOfStroke,
}

impl DrawAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::UseTool => use_tool(document, view),
            Self::Press { at, selects } => press(document, view, at, selects),
            Self::DragTo(at) => drag_to(document, view, at),
            Self::Release => release(document, view),
            Self::Change(edit) => apply_edit(document, view, edit),
            Self::MoveCursor(direction) => {
                view.tool.extend_selection(view.camera.move_cursor(direction, document.world()));
                Ok(())
            }
        }
    }

    pub(super) fn can_interrupt(&self, activity: Activity) -> bool {
        match self {
            Self::Release | Self::MoveCursor(_) => matches!(activity, Activity::Replay { .. }),
            Self::UseTool | Self::Press { .. } | Self::DragTo(_) | Self::Change(_) => false,
        }
    }

    pub(super) fn cost(&self, document: &Document, view: &View) -> Option<Cost> {
        let tool = &view.tool;
        let world_bytes = || document.world().snapshot_bytes();
        match self {
            Self::UseTool if tool.is_selecting() => Some(Cost::new("lifting", world_bytes())),
            Self::Press { selects, .. } if *selects || tool.is_selecting() => None,
            Self::UseTool | Self::Press { .. } => Some(match tool.held() {
                Some(held) => Cost::new("stamping", world_bytes() + held.cells.bytes()),
                None => Cost::of_copying("drawing", document),
            }),
            Self::Release if document.history.has_open_stroke() => {
                Some(Cost::of_copying("drawing", document))
            }
            Self::Change(edit) if edit.step == UndoStep::RestOfStroke => None,
            // Setting one cell takes about as long as going through a word of them.
            Self::Change(edit) => {
                Some(Cost::of_copying("drawing", document).plus(edit.cells * size_of::<u64>()))
            }
            Self::Release | Self::DragTo(_) | Self::MoveCursor(_) => None,
        }
    }
}

fn apply_edit(
    document: &mut Document,
    view: &mut View,
    CellChange { label, step, change, .. }: CellChange,
) -> Result<()> {
    match step {
        UndoStep::Whole => document.history.edit(label, change),
        UndoStep::RestOfStroke => document.history.continue_stroke(label, change),
        UndoStep::StartOfStroke => {
            document.history.begin_stroke(label, change)?;
            view.camera.hold_still_for_stroke();
            if document.world().snapshot_bytes() > MAX_BYTES_PLAYED_UNDER_A_STROKE {
                view.tool.set_drag(Some(Drag::Editing));
            }
            Ok(())
        }
    }
}

/// Gives `state` to the cell that `point` stands for, if there is one.
fn paint(world: &mut Universe, point: Point, state: State) -> Result<()> {
    for (cell, _) in world.topology().parts_of(Rect::at(point)) {
        world.paint(cell.corner(), state)?;
    }
    Ok(())
}

/// The state that a cell takes when it is toggled.
fn toggled(document: &Document, view: &View, cell: Point) -> State {
    let state = view.tool.state(document.world().rule());
    if document.world().with_all_states().get_folded(cell) == state { DEAD } else { state }
}

fn use_tool(document: &mut Document, view: &mut View) -> Result<()> {
    let cell = view.camera.aim(document.world());
    if view.tool.held().is_some() {
        stamp(document, view)?;
    } else if let Some(area) = view.tool.selection(document.world()) {
        lift(document, view, "selection", area)?;
    } else if view.camera.viewport().cells_per_dot() > 1 {
        view.camera.look_at(cell, Zoom::DRAWING);
    } else {
        let state = toggled(document, view, cell);
        document.history.edit("drawing", |world| paint(world, cell, state))?;
        pause_to_show_cell(document, view);
    }
    Ok(())
}

fn press(document: &mut Document, view: &mut View, at: Pointer, selects: bool) -> Result<()> {
    let viewport = view.camera.viewport();
    let extent = view.camera.framing(document.world()).world;
    let cell = viewport.cell_at(at);
    view.camera.place_cursor(extent.nearest(cell));
    if selects || view.tool.is_selecting() {
        view.tool.select(Rect::at(extent.nearest(cell)));
        view.tool.set_drag(Some(Drag::Selecting));
    } else if !extent.contains(cell) {
        view.notify("That is outside the world");
    } else if view.tool.held().is_some() {
        stamp(document, view)?;
    } else if !view.camera.surface().can_aim(viewport.zoom) {
        view.camera.zoom_in_to_draw(at);
    } else {
        let state = toggled(document, view, cell);
        document.history.begin_stroke("drawing", |world| paint(world, cell, state))?;
        view.tool.set_drag(Some(Drag::Painting { state, last: cell, is_stroke: false }));
        view.camera.hold_still_for_stroke();
    }
    Ok(())
}

fn drag_to(document: &mut Document, view: &mut View, at: Pointer) -> Result<()> {
    let under = view.camera.viewport().cell_at(at.within(view.camera.layout().world));
    let cell = view.camera.framing(document.world()).world.nearest(under);
    match view.tool.drag() {
        Some(Drag::Painting { state, last, is_stroke }) => {
            document.history.continue_stroke("drawing", |world| {
                for point in last.line_to(cell) {
                    paint(world, point, state)?;
                }
                Ok(())
            })?;
            view.tool.set_drag(Some(Drag::Painting {
                state,
                last: cell,
                is_stroke: is_stroke || cell != last,
            }));
        }
        Some(Drag::Selecting) => view.tool.extend_selection(cell),
        Some(Drag::Editing) | None => return Ok(()),
    }
    view.camera.place_cursor(cell);
    Ok(())
}

pub(super) fn release(document: &mut Document, view: &mut View) -> Result<()> {
    if matches!(view.tool.drag(), Some(Drag::Painting { is_stroke: false, .. })) {
        pause_to_show_cell(document, view);
    }
    if view.tool.is_dragging() {
        document.playback.restart_clock(view.now);
    }
    view.tool.set_drag(None);
    document.history.end_stroke()
}

/// In a playing world a single cell would die before it was seen.
fn pause_to_show_cell(document: &mut Document, view: &mut View) {
    if document.playback.is_playing() {
        document.playback.pause();
        let key = view.keymap.label(Command::PlayPause);
        view.show(Notice::lasting(format!(
            "Paused so that you can draw. Add more cells, then press {key} to play"
        )));
    }
}

fn stamp(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(held) = view.tool.held() else { return Ok(()) };
    let at = view.camera.cursor().cell;
    view.check_fit(held.bounds.moved(at), document.world())?;
    let stamp = |world: &mut Universe| held.stamp(world, at, view.tool.paste_mode);
    if held.source.is_some() {
        document.history.rearrange("moving", stamp)?;
        view.tool.put_away();
    } else {
        document.history.edit("stamping", stamp)?;
        view.notify(format!(
            "Stamped. Move and stamp again, or {} to let go",
            view.keymap.label(Command::Cancel)
        ));
    }
    Ok(())
}
