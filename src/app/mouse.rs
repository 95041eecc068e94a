//! Turns mouse reports into actions.
//!
//! A click on the world becomes a [`Gesture`]. `input.rs` offers that to the features, and if none takes it, it becomes
//! the `DrawAction` that toggles a cell.

use crossterm::event::{MouseButton, MouseEventKind};
use torus_life::geometry::{Point, Rect};

use super::action::{TimeAction, ToolAction};
use super::feature::{Actions, AppAction, Context, Gesture};
use super::message::MouseReport;
use super::view::{CameraAction, ViewAction};
use crate::paint::screen::{CharPoint, CharRect, Pointer};
use crate::paint::widgets::{Target, Targets};

/// What the button that is down is doing.
#[derive(Clone, Copy)]
pub(super) enum Drag {
    /// Using the current tool, whose drag the view keeps track of.
    Tool,
    /// Where the right button went down, until the pointer leaves there. A click picks up an object.
    Grabbing(CharPoint, Point),
    /// The cell that stays under the pointer.
    Panning(Point),
    Timeline(CharRect),
    /// Dragging in the minimap: its place on the screen, and the cells that it shows.
    Minimap(CharRect, Rect),
}

pub(super) enum MouseInput {
    Actions(Actions),
    Gesture(Gesture),
    /// Steps of the wheel, for the overlay to scroll by.
    Scroll(isize),
    /// A click on a row of the overlay's list.
    Row(usize),
    Button(usize),
}

#[derive(Default)]
pub(super) struct Mouse {
    targets: Targets,
    pub drag: Option<Drag>,
}

impl Mouse {
    pub fn set_targets(&mut self, targets: Targets) {
        self.targets = targets;
    }

    /// Returns whether that ends a use of the tool.
    pub fn release(&mut self) -> bool {
        matches!(self.drag.take(), Some(Drag::Tool))
    }

    pub fn interpret(&mut self, report: MouseReport, context: Context, has_overlay: bool) -> MouseInput {
        let camera = &context.view.camera;
        let at = report.at.within(CharRect::of_size(camera.screen()));
        let target = self.targets.iter().rev().find(|(area, _)| area.contains(at.character)).copied();
        let is_on_world = target.is_none() && !has_overlay && camera.layout().world.contains(at.character);
        let action = match report.kind {
            MouseEventKind::Down(MouseButton::Left) => match target {
                Some((_, Target::Row(row))) => return MouseInput::Row(row),
                Some((_, Target::Button(button))) => return MouseInput::Button(button),
                Some((_, Target::Command(name))) => context.keymap.named(name).map(AppAction::Command),
                Some((_, Target::Key(key))) => Some(AppAction::Key(key.into())),
                Some((area, Target::Timeline)) => return self.begin(Drag::Timeline(area), at, context),
                Some((area, Target::Minimap(cells))) => {
                    return self.begin(Drag::Minimap(area, cells), at, context);
                }
                Some((_, Target::Panel)) => None,
                None if is_on_world => {
                    self.drag = Some(Drag::Tool);
                    return MouseInput::Gesture(Gesture::Press { at, selects: !report.modifiers.is_empty() });
                }
                None => Some(AppAction::CloseOverlay),
            },
            MouseEventKind::Down(button) => {
                let cell = camera.viewport().cell_at(at);
                self.drag = if !is_on_world {
                    None
                } else if button == MouseButton::Right {
                    Some(Drag::Grabbing(at.character, cell))
                } else {
                    Some(Drag::Panning(cell))
                };
                None
            }
            // No hand is steady to the pixel, so a click may move within its character.
            MouseEventKind::Drag(_) | MouseEventKind::Up(_) if matches!(self.drag, Some(Drag::Grabbing(start, _)) if start == at.character) =>
            {
                let is_click =
                    matches!(report.kind, MouseEventKind::Up(_)) && context.view.tool.held().is_none();
                is_click.then(|| ToolAction::PickUp(Some(at)).into())
            }
            // A quick flick may end somewhere that no drag was reported for.
            MouseEventKind::Drag(_) | MouseEventKind::Up(_) => {
                if let Some(Drag::Grabbing(_, cell)) = self.drag {
                    self.drag = Some(Drag::Panning(cell));
                }
                return self.drag.map_or(MouseInput::Actions(Actions::new()), |drag| drag.to(at, context));
            }
            MouseEventKind::Moved => is_on_world.then(|| ViewAction::Hover(at).into()),
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                let steps = if report.kind == MouseEventKind::ScrollUp { -1 } else { 1 };
                if has_overlay {
                    return MouseInput::Scroll(steps.into());
                }
                let is_free = self.drag.is_none_or(|drag| matches!(drag, Drag::Tool))
                    && !context.view.tool.is_dragging();
                is_free.then(|| CameraAction::Zoom { steps, about: is_on_world.then_some(at) }.into())
            }
            MouseEventKind::ScrollLeft => Some(CameraAction::PanTowards(Point::new(-1, 0)).into()),
            MouseEventKind::ScrollRight => Some(CameraAction::PanTowards(Point::new(1, 0)).into()),
        };
        MouseInput::Actions(action.into_iter().collect())
    }

    fn begin(&mut self, drag: Drag, at: Pointer, context: Context) -> MouseInput {
        self.drag.insert(drag).to(at, context)
    }
}

impl Drag {
    fn to(self, at: Pointer, context: Context) -> MouseInput {
        let viewport = context.view.camera.viewport();
        let action = match self {
            Self::Tool => return MouseInput::Gesture(Gesture::DragTo(at)),
            Self::Grabbing(_, grabbed) | Self::Panning(grabbed) => {
                CameraAction::Pan(grabbed - viewport.cell_at(at)).into()
            }
            Self::Minimap(area, cells) => {
                let offset = area.nearest(at.character) - area.corner();
                let along = |offset: i64, characters: i64, cells: i64| {
                    (i128::from(2 * offset + 1) * i128::from(cells) / i128::from(2 * characters)) as i64
                };
                let offset = Point::new(
                    along(offset.x, area.width, cells.width),
                    along(offset.y, area.height, cells.height),
                );
                CameraAction::Pan(cells.corner() + offset - viewport.centre).into()
            }
            Self::Timeline(area) => {
                let span = context.document.history.span();
                let offset = (area.nearest(at.character).x - area.x) as u128;
                let length = u128::from(span.end() - span.start());
                let steps = (area.width - 1).max(1) as u128;
                TimeAction::GoTo(span.start() + ((length * offset + steps / 2) / steps) as u64).into()
            }
        };
        MouseInput::Actions(vec![action])
    }
}
