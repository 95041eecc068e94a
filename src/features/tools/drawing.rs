//! What a press, a drag or Enter does with the tool that is chosen.

use std::sync::Arc;
use std::time::Duration;

use torus_life::engine::Universe;
use torus_life::error::Error;
use torus_life::geometry::Point;
use torus_life::pattern::{Cells, DEAD, Pattern, State};
use torus_life::text::{printable, with_commas};

use super::flood::{Flood, flood};
use super::ink::Ink;
use super::mirror::Ways;
use super::selection::MAX_CELLS;
use super::text::{self, Words};
use super::tool::DrawingTool;
use super::{Drag, Strip};
use crate::app::action::{CellChange, DrawAction, TimeAction, UndoStep, WorldAction};
use crate::app::command::Command;
use crate::app::document::FIRST_LOOK;
use crate::app::feature::{Actions, AppAction, Context, Gesture};
use crate::app::view::{Notice, PasteMode, ViewAction};
use crate::paint::screen::Pointer;

/// A flood is previewed only so far, which takes a millisecond or two.
const MAX_PREVIEWED_FLOOD: usize = 30_000;
/// A larger stamp is not mirrored, as its preview would hold up each frame.
const MAX_MIRRORED_STAMP: u128 = 50_000;
/// How long words stand still in a playing world.
const READING_TIME: Duration = Duration::from_secs(3);

impl Strip {
    /// The cell that the tool points at.
    pub(super) fn aim(&self, context: Context) -> Point {
        self.drag.map_or(context.view.camera.cursor().cell, |drag| drag.end)
    }

    /// Where the shape that is being made begins, if one is.
    pub(super) fn start_of_shape(&self) -> Option<Point> {
        match self.drag {
            _ if !self.tool.is_shape() => None,
            Some(drag) if drag.start != drag.end => Some(drag.start),
            _ => self.anchor,
        }
    }

    fn state(&self, context: Context) -> State {
        if self.tool == DrawingTool::Eraser { DEAD } else { context.view.tool.state(context.world().rule()) }
    }

    fn mirrored(&self, ink: Ink, context: Context) -> Ink {
        ink.mirrored(self.mirror, context.world().topology())
    }

    /// What a brush or a shape makes between two cells.
    fn ink(&self, start: Point, end: Point, context: Context) -> Ink {
        self.mirrored(Ink::of(self.options.figure(self.tool, start, end), self.state(context)), context)
    }

    /// A flood on cells that have the state already erases them.
    fn flood_state(&self, cell: Point, context: Context) -> State {
        let state = self.state(context);
        if context.world().with_all_states().get_folded(cell) == state { DEAD } else { state }
    }

    fn text_cells(&self, context: Context) -> Cells {
        let in_view = context.view.camera.viewport().whole_cells().width;
        self.words.cells(self.options.text_size, in_view.min(context.world().topology().extent().width))
    }

    /// Whether the words have room in this world.
    pub(super) fn text_fits(&self, context: Context) -> bool {
        let size = self.text_cells(context).bounds().unwrap_or_default().size();
        context.world().topology().extent().size().holds(size)
    }

    /// What a click would do now.
    pub(super) fn preview(&self, context: Context) -> Ink {
        let aim = self.aim(context);
        if self.mirrors_stamp(context) {
            return self.stamp(aim, context).unwrap_or_default();
        }
        let is_too_far = context.view.camera.viewport().cells_per_dot() > 1;
        if !self.is_active(context) || self.is_moving_axes || is_too_far {
            return Ink::default();
        }
        match self.tool {
            DrawingTool::Flood => match flood(context.world(), aim, MAX_PREVIEWED_FLOOD) {
                Flood::Whole(figure) | Flood::Part(figure) => {
                    self.mirrored(Ink::of(figure, self.flood_state(aim, context)), context)
                }
                Flood::Unenclosed => Ink::default(),
            },
            DrawingTool::Text => {
                let mut figure = text::figure_of(&self.text_cells(context), aim);
                if !self.text_fits(context) {
                    // Round a torus the words would lie on themselves.
                    let shown = context.view.camera.framing(context.world()).world;
                    figure.retain(|&cell| shown.encloses(cell));
                }
                self.mirrored(Ink::of(figure, self.state(context)), context)
            }
            // A stroke shows itself.
            _ if self.tool.is_brush() && self.drag.is_some() => Ink::default(),
            _ => self.ink(self.start_of_shape().unwrap_or(aim), aim, context),
        }
    }

    /// Enter. `None` leaves it to toggle, stamp or lift as it does without the strip.
    pub(super) fn use_at_cursor(&mut self, context: Context) -> Option<Actions> {
        let cell = context.view.camera.cursor().cell;
        if self.mirrors_stamp(context) {
            return self.put_stamp(cell, context);
        }
        if !self.is_active(context) || context.view.camera.viewport().cells_per_dot() > 1 {
            return None;
        }
        Some(self.use_at(cell, context))
    }

    /// A click without a drag, or Enter.
    fn use_at(&mut self, cell: Point, context: Context) -> Actions {
        if std::mem::take(&mut self.is_moving_axes) {
            self.mirror.centre = cell;
            return Actions::new();
        }
        match self.tool {
            DrawingTool::Pencil | DrawingTool::Eraser | DrawingTool::Spray => self.make(cell, cell, context),
            DrawingTool::Line | DrawingTool::Box | DrawingTool::Ellipse => match self.anchor.take() {
                Some(start) => self.make(start, cell, context),
                None => {
                    self.anchor = Some(cell);
                    Actions::new()
                }
            },
            DrawingTool::Flood => vec![self.fill(cell, context), TimeAction::Linger(FIRST_LOOK).into()],
            DrawingTool::Text => self.put_text(cell, context),
        }
    }

    /// A playing world holds still for a moment, so that what was made is seen.
    fn make(&mut self, start: Point, end: Point, context: Context) -> Actions {
        let ink = self.ink(start, end, context);
        self.options.spray_seed += 1;
        vec![ink.into_edit(self.tool.label(), UndoStep::Whole), TimeAction::Linger(FIRST_LOOK).into()]
    }

    fn fill(&self, cell: Point, context: Context) -> AppAction {
        let state = self.flood_state(cell, context);
        let mirror = self.mirror;
        let is_large = matches!(flood(context.world(), cell, MAX_PREVIEWED_FLOOD), Flood::Part(_));
        let change = move |world: &mut Universe| match flood(world, cell, MAX_CELLS as usize) {
            Flood::Whole(figure) => Ink::of(figure, state).mirrored(mirror, world.topology()).paint(world),
            Flood::Part(_) => Err(Error::world(format!(
                "A flood fills up to {} cells, and this space has more",
                with_commas(MAX_CELLS as u64)
            ))),
            Flood::Unenclosed => {
                Err(Error::world("This space is open to the endless outside; close it off first"))
            }
        };
        let cells = if is_large { MAX_CELLS as usize } else { MAX_PREVIEWED_FLOOD };
        DrawAction::Change(CellChange {
            label: self.tool.label(),
            step: UndoStep::Whole,
            cells,
            change: Box::new(change),
        })
        .into()
    }

    /// Afterwards the pencil is chosen, so that letters are keys again.
    fn put_text(&mut self, cell: Point, context: Context) -> Actions {
        let cells = self.text_cells(context);
        if cells.is_empty() {
            return Actions::new();
        }
        let state = self.state(context);
        let action = if self.text_fits(context) {
            let ink = self.mirrored(Ink::of(text::figure_of(&cells, cell), state), context);
            ink.into_edit(self.tool.label(), UndoStep::Whole)
        } else {
            let cells: Cells = cells.points().map(|cell| (cell, state)).collect();
            let mut pattern = Pattern::from_cells(cells, context.world().rule());
            pattern.notes.name = Some(printable(&self.words.as_str().replace('\n', " ")));
            WorldAction::OpenAsItIs(Arc::new(pattern)).into()
        };
        self.words = Words::default();
        self.choose(DrawingTool::Pencil);
        let play = context.keymap.label(Command::PlayPause);
        let record = context.keymap.label(Command::Record);
        let notice = Notice::info(format!("{record} records a GIF of it, and {play} plays or pauses"));
        vec![action, TimeAction::Linger(READING_TIME).into(), notice.into()]
    }

    /// What is held, with its images, as the paste mode puts it `at` a cell.
    fn stamp(&self, at: Point, context: Context) -> Option<Ink> {
        let tool = &context.view.tool;
        let held = tool.held().filter(|held| held.cells.population() <= MAX_MIRRORED_STAMP)?;
        let ink = self.mirrored(Ink::of_cells(held.cells_at(at).ok()?.iter()), context);
        let world = context.world().with_all_states();
        Some(match tool.paste_mode {
            PasteMode::Or => ink,
            PasteMode::Xor => {
                let toggled =
                    |(cell, state)| (cell, if world.get_folded(cell) == state { DEAD } else { state });
                Ink::of_cells(ink.cells().map(toggled))
            }
            PasteMode::Copy if held.bounds.size().area() > MAX_CELLS => return None,
            PasteMode::Copy => ink.over(self.mirrored(Ink::of(vec![held.bounds.moved(at)], DEAD), context)),
        })
    }

    /// `None` leaves a stamp that does not fit to be refused as it is without the mirror.
    fn put_stamp(&self, at: Point, context: Context) -> Option<Actions> {
        let held = context.view.tool.held()?;
        context.view.check_fit(held.bounds.moved(at), context.world()).ok()?;
        Some(vec![match self.stamp(at, context) {
            Some(ink) => ink.into_edit("stamping", UndoStep::Whole),
            None => {
                Notice::error("This pattern is too large for the mirror; switch that off to stamp it").into()
            }
        }])
    }

    pub(super) fn pointer(&mut self, gesture: Gesture, context: Context) -> Option<Actions> {
        let camera = &context.view.camera;
        let cell_at = |at: Pointer| camera.viewport().cell_at(at.within(camera.layout().world));
        match gesture {
            Gesture::Press { selects: true, .. } => None,
            Gesture::Press { at, .. } if self.mirrors_stamp(context) => {
                let mut actions = vec![ViewAction::Hover(at).into()];
                actions.extend(self.put_stamp(cell_at(at), context)?);
                Some(actions)
            }
            // From afar a press only zooms in.
            Gesture::Press { .. } if !self.is_active(context) || camera.viewport().cells_per_dot() > 1 => {
                None
            }
            Gesture::Press { at, .. } => {
                let mut actions = self.press(cell_at(at), context);
                actions.push(ViewAction::Hover(at).into());
                Some(actions)
            }
            Gesture::DragTo(at) => {
                let drag = self.drag.as_mut()?;
                let last = std::mem::replace(&mut drag.end, cell_at(at));
                let mut actions = vec![ViewAction::Hover(at).into()];
                if self.tool.is_brush() && last != cell_at(at) {
                    actions.push(self.stroke(last, cell_at(at), UndoStep::RestOfStroke, context));
                }
                Some(actions)
            }
            Gesture::Release => {
                let drag = self.drag.take()?;
                Some(self.release(drag, context))
            }
        }
    }

    fn press(&mut self, cell: Point, context: Context) -> Actions {
        if self.is_moving_axes || matches!(self.tool, DrawingTool::Flood | DrawingTool::Text) {
            return self.use_at(cell, context);
        }
        self.drag = Some(Drag { start: cell, end: cell });
        if self.tool.is_brush() {
            vec![self.stroke(cell, cell, UndoStep::StartOfStroke, context)]
        } else {
            Actions::new()
        }
    }

    fn stroke(&mut self, start: Point, end: Point, step: UndoStep, context: Context) -> AppAction {
        let ink = self.ink(start, end, context);
        self.options.spray_seed += 1;
        ink.into_edit(self.tool.label(), step)
    }

    fn release(&mut self, Drag { start, end }: Drag, context: Context) -> Actions {
        if self.tool.is_brush() {
            let mut actions = vec![DrawAction::Release.into()];
            // A lone cell would die before it was seen.
            if start == end && self.mirror.ways == Ways::Off {
                actions.push(TimeAction::Linger(FIRST_LOOK).into());
            }
            actions
        } else if start == end {
            self.use_at(end, context)
        } else {
            self.anchor = None;
            self.make(start, end, context)
        }
    }
}
