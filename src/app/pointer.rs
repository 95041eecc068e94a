//! The mouse.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::editing::paint;
use super::{App, Command, Mode, Target, Targets};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::paint::Zoom;
use crate::pattern::State;

/// What the button that is down is doing.
#[derive(Clone, Copy)]
enum Drag {
    Painting {
        state: State,
        last: Point,
    },
    Selecting,
    /// The cell that stays under the pointer.
    Panning(Point),
    /// Along a timeline or a minimap that lies in these characters.
    Over(Rect, Target),
}

#[derive(Default)]
pub(super) struct Pointer {
    pub targets: Targets,
    drag: Option<Drag>,
}

impl Pointer {
    pub fn holds_world(&self) -> bool {
        matches!(self.drag, Some(Drag::Painting { .. } | Drag::Selecting))
    }
}

impl App {
    pub(super) fn point(&mut self, report: MouseEvent) -> Result<()> {
        // A reported coordinate of 0 wraps round to the largest number.
        let unwrapped = |coordinate: u16| if coordinate == u16::MAX { 0 } else { i64::from(coordinate) };
        let at = Rect::of_size(self.view.screen)
            .nearest(Point::new(unwrapped(report.column), unwrapped(report.row)));
        let target = self.pointer.targets.iter().rev().find(|(area, _)| area.contains(at)).copied();
        let is_on_world = target.is_none() && self.overlay.is_none() && self.layout().world.contains(at);
        self.needs_frame |= report.kind != MouseEventKind::Moved;
        match report.kind {
            MouseEventKind::Down(_) if matches!(self.mode, Mode::Screensaver(_)) => {
                self.run(Command::Quit)?
            }
            _ if matches!(self.mode, Mode::Screensaver(_)) => {}
            MouseEventKind::Down(button) => {
                self.release_pointer()?;
                self.notice = None;
                match (button, target) {
                    (MouseButton::Left, Some((area, target))) => self.click_target(area, target, at)?,
                    (MouseButton::Left, None) if is_on_world => {
                        self.click_world(at, !report.modifiers.is_empty())?
                    }
                    (MouseButton::Left, None) => self.close_overlay(),
                    _ if is_on_world => self.pointer.drag = Some(Drag::Panning(self.view.port.cell_at(at))),
                    _ => {}
                }
            }
            MouseEventKind::Drag(_) => self.drag_to(at)?,
            MouseEventKind::Up(_) => {
                // A quick flick may end somewhere that no drag was reported for.
                self.drag_to(at)?;
                self.release_pointer()?;
            }
            MouseEventKind::Moved => {
                // The release was missed, perhaps outside the window.
                self.release_pointer()?;
                self.hover(is_on_world.then_some(at));
            }
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                let steps = if report.kind == MouseEventKind::ScrollUp { -1 } else { 1 };
                if self.overlay.is_some() {
                    self.scroll_overlay(steps);
                } else if self.pointer.drag.is_none() {
                    self.zoom(steps as i8, is_on_world.then_some(at));
                }
            }
            MouseEventKind::ScrollLeft => self.pan_by_key(Point::new(-1, 0)),
            MouseEventKind::ScrollRight => self.pan_by_key(Point::new(1, 0)),
        }
        Ok(())
    }

    pub(super) fn release_pointer(&mut self) -> Result<()> {
        if self.pointer.holds_world() {
            self.playback.clock.restart(self.now);
        }
        self.pointer.drag = None;
        self.history.end_stroke()
    }

    fn hover(&mut self, at: Option<Point>) {
        let cell =
            at.map(|at| self.view.port.cell_at(at)).filter(|&cell| self.framing().world.contains(cell));
        if let Some(cell) = cell.filter(|&cell| cell != self.view.cursor && self.selection().is_none()) {
            (self.view.cursor, self.view.shows_cursor, self.view.is_hovering) = (cell, true, true);
            self.needs_frame = true;
        }
    }

    fn click_target(&mut self, area: Rect, target: Target, at: Point) -> Result<()> {
        match target {
            Target::Command(command) => self.run(command),
            Target::Key(key) => self.press(key),
            Target::Row(row) => self.click_row(row),
            Target::Timeline | Target::Minimap(_) => {
                self.pointer.drag = Some(Drag::Over(area, target));
                self.drag_to(at)
            }
            Target::Panel => Ok(()),
        }
    }

    /// With Shift, Ctrl or Alt held, a drag selects.
    fn click_world(&mut self, at: Point, has_modifier: bool) -> Result<()> {
        let (cell, world) = (self.view.port.cell_at(at), self.framing().world);
        self.view.cursor = world.nearest(cell);
        if has_modifier || self.selection().is_some() {
            self.mode = Mode::Selecting { anchor: self.view.cursor, end: self.view.cursor };
            self.pointer.drag = Some(Drag::Selecting);
        } else if !world.contains(cell) {
            self.tell("That is outside the world");
        } else if matches!(self.mode, Mode::Holding(_)) {
            self.stamp()?;
        } else if self.view.port.zoom > Zoom::DRAWING {
            self.view.port.zoom_about(at, Zoom::DRAWING);
            self.view.follows = false;
        } else {
            let state = self.toggled(cell);
            self.history.begin_stroke("drawing", |world| paint(world, cell, state))?;
            (self.pointer.drag, self.view.follows) = (Some(Drag::Painting { state, last: cell }), false);
            // The cursor would hide the cell that was just drawn.
            self.view.shows_cursor = false;
        }
        Ok(())
    }

    fn drag_to(&mut self, at: Point) -> Result<()> {
        let under = self.view.port.cell_at(self.layout().world.nearest(at));
        let cell = self.framing().world.nearest(under);
        match self.pointer.drag {
            Some(Drag::Painting { state, last }) => {
                self.history.extend_stroke(|world| {
                    last.line_to(cell).try_for_each(|point| paint(world, point, state))
                })?;
                (self.pointer.drag, self.view.cursor) = (Some(Drag::Painting { state, last: cell }), cell);
            }
            Some(Drag::Selecting) => {
                if let Mode::Selecting { end, .. } = &mut self.mode {
                    (*end, self.view.cursor) = (cell, cell);
                }
            }
            Some(Drag::Panning(grabbed)) => self.pan(grabbed - self.view.port.cell_at(at)),
            Some(Drag::Over(area, Target::Minimap(cells))) => {
                let offset = area.nearest(at) - area.corner();
                let along =
                    |offset: i64, characters: i64, cells: i64| (2 * offset + 1) * cells / (2 * characters);
                let wanted = cells.corner()
                    + Point::new(
                        along(offset.x, area.width, cells.width),
                        along(offset.y, area.height, cells.height),
                    );
                self.pan(wanted - self.view.port.centre);
            }
            Some(Drag::Over(area, _)) => {
                let (span, offset) = (self.history.span(), (area.nearest(at).x - area.x) as u128);
                let steps = (area.width - 1).max(1) as u128;
                self.go_to(
                    span.start()
                        + ((u128::from(span.end() - span.start()) * offset + steps / 2) / steps) as u64,
                )?;
            }
            None => {}
        }
        Ok(())
    }
}
