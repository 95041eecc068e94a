//! The drawing tools. While their strip is open, they take what a click, a drag and Enter would do.

mod commands;
mod drawing;
mod flood;
mod ink;
mod mirror;
mod selection;
mod shapes;
mod strip;
#[cfg(test)]
mod tests;
mod text;
mod tool;

use std::borrow::Cow;

use crossterm::event::KeyCode;
use ink::Ink;
use mirror::{Mirror, Ways};
use selection::Tiling;
use text::Words;
use tool::{DrawingTool, Options};
use torus_life::error::Result;
use torus_life::geometry::Point;

use crate::app::action::{DrawAction, ToolAction};
use crate::app::command::Command;
use crate::app::feature::{Actions, AppAction, Context, Feature, Gesture};
use crate::app::keymap::Key;
use crate::app::message::Event;
use crate::app::view::{CameraAction, Notice, ViewAction};
use crate::paint::widgets::Painter;
use crate::paint::{Scene, Shade};

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Tools::default())
}

/// What the strip can set, besides the tool and the mirror.
#[derive(Clone, Copy)]
enum Setting {
    /// The one that matters most for the tool, such as its size.
    Main,
    Square,
    Axes,
}

impl Setting {
    const ALL: [Self; 3] = [Self::Main, Self::Square, Self::Axes];

    fn key(self) -> Key {
        Key::plain(match self {
            Self::Main => KeyCode::Tab,
            Self::Square => KeyCode::Char('0'),
            Self::Axes => KeyCode::Char('a'),
        })
    }
}

#[derive(Default)]
struct Tools {
    strip: Strip,
    /// The strip as it was before the last Esc, in case that was no key.
    before_cancel: Option<Strip>,
    /// What a click would do now.
    preview: Ink,
    tiling: Tiling,
}

#[derive(Clone, Default)]
struct Strip {
    is_open: bool,
    tool: DrawingTool,
    options: Options,
    mirror: Mirror,
    words: Words,
    /// Where the shape that is being made began.
    anchor: Option<Point>,
    drag: Option<Drag>,
    /// Whether the next click moves the mirror's axes.
    is_moving_axes: bool,
}

/// Where the button went down, and where the pointer is. On a torus both may lie past the edges.
#[derive(Clone, Copy)]
struct Drag {
    start: Point,
    end: Point,
}

impl Strip {
    /// Whether it is shown and has its keys. It makes way while something is selected, held or explained.
    fn is_active(&self, context: Context) -> bool {
        self.is_open && context.view.tool.is_drawing() && !context.view.camera.explains()
    }

    fn is_typing(&self, context: Context) -> bool {
        self.is_active(context) && self.tool == DrawingTool::Text && !self.is_moving_axes
    }

    /// Whether what is held is stamped through the mirror. A selection that is being moved is not.
    fn mirrors_stamp(&self, context: Context) -> bool {
        let tool = &context.view.tool;
        self.is_open && self.mirror.ways != Ways::Off && tool.held().is_some() && !tool.is_moving()
    }

    /// Puts away whatever would hide the strip, and shows the cursor.
    fn open(&mut self, context: Context) -> Actions {
        let view = context.view;
        self.is_open = true;
        let mut actions = Actions::new();
        if !view.camera.has_bars() {
            actions.push(ViewAction::ToggleBars.into());
        }
        if view.camera.explains() {
            actions.push(CameraAction::ToggleExplaining.into());
        }
        if !view.camera.cursor().is_shown {
            actions.push(DrawAction::MoveCursor(Point::ORIGIN).into());
        }
        actions
    }

    /// Opens it for drawing, and so lets go of what is held or selected.
    fn open_to_draw(&mut self, context: Context) -> Actions {
        let mut actions = self.open(context);
        actions.push(ToolAction::SetState(context.view.tool.state(context.world().rule())).into());
        actions
    }

    fn choose(&mut self, tool: DrawingTool) {
        // A shape that has been begun can still become another one.
        if !(tool.is_shape() && self.tool.is_shape()) {
            self.anchor = None;
            self.drag = None;
        }
        self.tool = tool;
        self.is_moving_axes = false;
    }

    fn close(&mut self) {
        self.choose(if self.tool == DrawingTool::Text { DrawingTool::Pencil } else { self.tool });
        self.anchor = None;
        self.drag = None;
        self.is_open = false;
    }

    fn next_mirror(&mut self, context: Context) -> Actions {
        if self.mirror.ways == Ways::Off {
            self.mirror.centre = context.view.camera.viewport().centre;
        }
        self.mirror.ways = self.mirror.ways.next();
        self.is_moving_axes = false;
        let mut actions = self.open(context);
        // The strip says it too, unless it has made way.
        if !context.view.tool.is_drawing() {
            actions.push(Notice::info(format!("Mirror: {}", self.mirror.ways.name())).into());
        }
        actions
    }

    /// Backs out of one thing, the most recent first.
    fn cancel(&mut self) {
        if self.is_moving_axes {
            self.is_moving_axes = false;
        } else if self.anchor.is_some() || (self.drag.is_some() && self.tool.is_shape()) {
            self.anchor = None;
            self.drag = None;
        } else if self.tool == DrawingTool::Text {
            self.words = Words::default();
            self.choose(DrawingTool::Pencil);
        } else {
            self.close();
        }
    }

    fn key(&mut self, key: Key, context: Context) -> Option<Actions> {
        if !key.modifiers.is_empty() {
            return None;
        }
        if self.is_typing(context) {
            match key.code {
                KeyCode::Char(character) => return Some(self.add_words(&character.to_string())),
                KeyCode::Backspace => {
                    self.words.remove_last();
                    return Some(vec![ViewAction::ClearNotice.into()]);
                }
                _ => {}
            }
        }
        if context.keymap.is_rebound(key) {
            return None;
        }
        let clear = ViewAction::ClearNotice.into();
        if key.code == KeyCode::Char(tool::MIRROR_KEY) {
            return Some(vec![clear, AppAction::Command(commands::MIRROR)]);
        }
        if !self.is_active(context) {
            return None;
        }
        if let Some(tool) = DrawingTool::ALL.into_iter().find(|tool| key.code == KeyCode::Char(tool.key())) {
            return Some(vec![clear, AppAction::Command(tool.command())]);
        }
        self.change(Setting::ALL.into_iter().find(|setting| setting.key() == key)?)?;
        Some(vec![clear])
    }

    /// `None` if there is no such setting now.
    fn change(&mut self, setting: Setting) -> Option<()> {
        match setting {
            Setting::Main => self.options.change_for(self.tool),
            Setting::Square => self.options.is_square = !self.options.is_square,
            Setting::Axes if self.mirror.ways == Ways::Off => return None,
            Setting::Axes => self.is_moving_axes = !self.is_moving_axes,
        }
        Some(())
    }

    fn add_words(&mut self, text: &str) -> Actions {
        match self.words.add(text) {
            Ok(()) => vec![ViewAction::ClearNotice.into()],
            Err(error) => vec![Notice::error(error).into()],
        }
    }
}

impl Feature for Tools {
    fn commands(&self) -> &[Command] {
        &commands::ALL
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        let strip = &mut self.strip;
        if let Some(tool) = DrawingTool::ALL.into_iter().find(|tool| tool.command() == command) {
            strip.choose(tool);
            let mut actions = strip.open_to_draw(context);
            let camera = &context.view.camera;
            // Words are typed in the middle, and not wherever the pointer came to rest.
            if tool == DrawingTool::Text
                && camera.cursor().is_hovering
                && camera.viewport().cells_per_dot() == 1
            {
                actions.push(DrawAction::MoveCursor(camera.viewport().centre - camera.cursor().cell).into());
            }
            return Some(Ok(actions));
        }
        let is_going_somewhere = context.document.playback.goal().is_some();
        let actions = match command {
            commands::INVERT => return Some(selection::invert(context)),
            commands::TILE => return Some(self.tiling.tile(command, context)),
            commands::MIRROR => strip.next_mirror(context),
            commands::TOOLS if strip.is_active(context) => {
                strip.close();
                Actions::new()
            }
            commands::TOOLS => strip.open_to_draw(context),
            Command::Cancel if strip.is_active(context) && !is_going_somewhere => {
                self.before_cancel = Some(strip.clone());
                strip.cancel();
                Actions::new()
            }
            Command::Cancel => {
                self.before_cancel = None;
                return None;
            }
            Command::Toggle => strip.use_at_cursor(context)?,
            _ => return None,
        };
        Some(Ok(actions))
    }

    fn take_back_cancel(&mut self) {
        if let Some(strip) = self.before_cancel.take() {
            self.strip = strip;
        }
    }

    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        match event {
            Event::Key(key) if self.strip.is_open => self.strip.key(*key, context),
            Event::Paste(text) if self.strip.is_typing(context) => Some(self.strip.add_words(text.trim())),
            _ => None,
        }
    }

    fn click(&mut self, number: usize, context: Context) -> Option<Actions> {
        if !self.strip.is_active(context) {
            return None;
        }
        self.strip.change(*Setting::ALL.get(number)?)?;
        Some(Actions::new())
    }

    fn pointer(&mut self, gesture: Gesture, context: Context) -> Option<Actions> {
        self.strip.pointer(gesture, context)
    }

    fn prepare_frame(&mut self, context: Context) {
        self.preview = self.strip.preview(context);
    }

    fn mark_scene(&self, scene: &mut Cow<Scene>, context: Context) {
        let strip = &self.strip;
        if !strip.is_active(context) && !strip.mirrors_stamp(context) {
            return;
        }
        let scene = scene.to_mut();
        let topology = context.world().topology();
        let centre = if strip.is_moving_axes { strip.aim(context) } else { strip.mirror.centre };
        // The view may have gone round a torus since the axes were put down.
        let shift = scene.framing().world.corner() - topology.extent().corner();
        let centre = topology.fold(centre - shift).map_or(centre, |cell| cell + shift);
        let tint = if context.view.appearance.palette.has_tints { Shade::Echo } else { Shade::Selected };
        for &direction in strip.mirror.ways.axes() {
            scene.mark_lane(centre, direction, tint);
        }
        self.preview.mark(scene, topology);
    }

    fn draw_hints(&self, painter: &mut Painter, context: Context) -> bool {
        let is_shown = self.strip.is_active(context) && context.document.activity().is_none();
        if is_shown {
            strip::draw(painter, &self.strip, context);
        }
        is_shown
    }
}
