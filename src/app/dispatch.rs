//! From a key to its command, and from a command to its work.

use super::overlay::{Asking, Menu, Overlay};
use super::{App, Command, Effect, Key, Mode};
use crate::error::Result;
use crate::geometry::{Point, Transform};
use crate::paint::{Depth, Palette};

impl App {
    pub(super) fn press(&mut self, key: Key) -> Result<()> {
        let command = self.settings.keymap.command(key);
        // Keys with Ctrl cannot be text, so these three work inside an overlay too.
        let is_global = key == Key::INTERRUPT
            || !key.modifiers.is_empty()
                && matches!(command, Some(Command::Quit | Command::Suspend | Command::Repaint));
        self.notice = None;
        self.release_pointer()?;
        match command {
            _ if key == Key::INTERRUPT => self.run(Command::Quit),
            Some(command) if is_global => self.run(command),
            _ if matches!(self.mode, Mode::Screensaver(_)) => self.run(Command::Quit),
            _ if self.overlay.is_some() => self.press_in_overlay(key),
            Some(command) => self.run(command),
            None => Ok(()),
        }
    }

    pub(super) fn run(&mut self, command: Command) -> Result<()> {
        use Command as C;
        let is_selecting = self.selection().is_some();
        match command {
            C::PlayPause => self.play_or_pause(),
            C::StepForward => self.step_forward()?,
            C::StepBack => self.step_back()?,
            C::Faster => self.set_speed(self.playback.clock.speed.faster()),
            C::Slower => self.set_speed(self.playback.clock.speed.slower()),
            C::GoTo => self.prompt_for(Asking::Generation),
            C::Reset => self.reset()?,
            C::PauseOnVerdict => self.switch_pausing_on_verdict(),

            C::PickPattern => self.open_picker(),
            C::NewSoup if is_selecting => self.fill_selection()?,
            C::NewSoup => self.new_soup()?,
            C::Clear if is_selecting => self.erase_selection()?,
            C::Clear => self.clear()?,
            C::Glider | C::Blinker | C::Toad | C::Beacon => self.open_built_in(command.info().name)?,
            C::PickRule => self.overlay = Some(Overlay::Menu(Menu::of_rules(self.world().rule()))),
            C::PickEdges => self.overlay = Some(Overlay::Menu(Menu::of_edges(self.world().edges()))),
            C::Resize => self.prompt_for(Asking::Size),

            C::Why => self.switch_explaining(),
            C::Identify => self.identify()?,
            C::Census => self.open_census()?,
            C::Graph => self.view.shows_graph = !self.view.shows_graph,

            C::Toggle => self.act_at_cursor()?,
            C::Select => self.switch_selecting(),
            C::SelectAll => self.select_all(),
            C::Copy => self.copy(),
            C::Cut => self.cut()?,
            C::Paste => self.paste_clipboard()?,
            C::Erase => self.erase_selection()?,
            C::Fill => self.fill_selection()?,
            C::RotateRight => self.transform(Transform::CLOCKWISE)?,
            C::RotateLeft => self.transform(Transform::ANTICLOCKWISE)?,
            C::FlipAcross => self.transform(Transform::LEFT_RIGHT)?,
            C::FlipDown => self.transform(Transform::TOP_BOTTOM)?,
            C::NextPhase => self.advance_ghost()?,
            C::Undo => self.undo()?,
            C::Redo => self.redo()?,

            C::ZoomIn => self.zoom_at_cursor(-1),
            C::ZoomOut => self.zoom_at_cursor(1),
            C::Fit => self.fit(),
            C::Follow => self.switch_following(),
            C::NextTheme => self.next_theme(),
            C::CursorLeft => self.move_cursor(Point::new(-1, 0)),
            C::CursorDown => self.move_cursor(Point::new(0, 1)),
            C::CursorUp => self.move_cursor(Point::new(0, -1)),
            C::CursorRight => self.move_cursor(Point::new(1, 0)),
            C::PanLeft => self.pan_by_key(Point::new(-1, 0)),
            C::PanDown => self.pan_by_key(Point::new(0, 1)),
            C::PanUp => self.pan_by_key(Point::new(0, -1)),
            C::PanRight => self.pan_by_key(Point::new(1, 0)),

            C::Save => self.prompt_for(Asking::SavePath),
            C::Open => self.prompt_for(Asking::OpenPath),
            C::SavePicture => self.prompt_for(Asking::PicturePath),
            C::Record if self.files.is_recording() => self.finish_recording(),
            C::Record => self.prompt_for(Asking::RecordingPath),
            C::Palette => self.overlay = Some(Overlay::Menu(Menu::of_commands(&self.settings.keymap))),
            C::Help => self.overlay = Some(Overlay::Help { page: 0 }),
            C::Cancel => self.cancel(),
            C::Repaint => self.effects.push(Effect::Repaint),
            C::Suspend => self.effects.push(Effect::Suspend),
            C::Quit => self.effects.push(Effect::Quit),
        }
        Ok(())
    }

    /// Backs out of one thing, the most recent first.
    fn cancel(&mut self) {
        if self.playback.goal.is_some() {
            self.playback.stop();
        } else if !matches!(self.mode, Mode::Drawing) {
            self.mode = Mode::Drawing;
        } else if self.view.explains {
            self.switch_explaining();
        } else {
            (self.view.outline, self.view.shows_cursor, self.view.shows_graph) = (None, false, false);
        }
    }

    fn next_theme(&mut self) {
        if matches!(self.settings.depth, Depth::Colours16 | Depth::None) {
            return self.tell("Themes need 256 colours or more; --color overrides what was detected");
        }
        self.settings.theme = self.settings.theme.next();
        self.palette = Palette::new(&self.settings.theme, self.settings.depth, 1.0);
        self.tell(format!("Theme {}: {}", self.settings.theme.name, self.settings.theme.description));
    }
}
