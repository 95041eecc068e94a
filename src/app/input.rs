//! Decides who gets each event: a feature, the overlay, or the world.

use crossterm::event::{KeyCode, MouseEventKind};
use torus_life::error::Result;
use torus_life::format::is_pattern_text;
use torus_life::pattern::Pattern;
use torus_life::text::printable;

use super::App;
use super::action::{DrawAction, TimeAction, ToolAction};
use super::command::Command;
use super::escape::ESCAPE;
use super::feature::{AppAction, Context, Gesture, PasteUse};
use super::keymap::Key;
use super::message::{Event, MouseReport};
use super::mouse::MouseInput;
use super::panels::MAX_INPUT_BYTES;
use super::quitting::Interruption;
use super::view::{CameraAction, Notice, ViewAction};
use crate::storage::{dropped_path, has_input_extension, plain_path};

impl App {
    /// Once anything waits for a job, later input waits behind it, so that keys act in the order they came.
    pub(super) fn receive(&mut self, event: Event) -> Result<()> {
        let is_busy = self.document.activity().is_some() && self.overlay().is_none();
        self.watch_for_escape(&event);
        let is_click = matches!(event, Event::Mouse(MouseReport { kind: MouseEventKind::Down(_), .. }));
        if is_click || matches!(event, Event::Key(key) if key != Key::INTERRUPT) {
            self.interruption = Interruption::None;
        }
        match event {
            Event::Key(Key::INTERRUPT) => self.interrupt(),
            Event::EscapeWithdrawn => self.take_back_escape(),
            Event::Key(key) if is_busy && self.view.keymap.command(key) == Some(Command::Cancel) => {
                self.stop_activity()
            }
            // What is under way may be the user's last edit, so it is finished first.
            Event::Key(key) if is_busy && self.view.keymap.command(key) == Some(Command::Quit) => {
                self.waiting.push_back(AppAction::Input(event));
                self.apply(Notice::info("Quitting when this is done; Ctrl+C quits now"))
            }
            Event::Mouse(MouseReport { kind: MouseEventKind::Moved, .. }) if !self.waiting.is_empty() => {
                Ok(())
            }
            Event::Key(_) | Event::Mouse(_) | Event::Paste(_) if !self.waiting.is_empty() => {
                self.waiting.push_back(AppAction::Input(event));
                Ok(())
            }
            _ => self.handle(event),
        }
    }

    pub(super) fn handle(&mut self, event: Event) -> Result<()> {
        let is_quiet = matches!(
            event,
            Event::Tick | Event::TaskReady | Event::Mouse(MouseReport { kind: MouseEventKind::Moved, .. })
        );
        if !is_quiet {
            self.view.redraw();
        }
        let is_global = matches!(event, Event::Key(key) if self.global_command(key).is_some());
        if !is_global
            && self.overlay().is_none()
            && let Some(actions) = self.ask_features(|feature, context| feature.intercept(&event, context))
        {
            return self.perform(actions);
        }
        match event {
            Event::Key(key) => self.handle_key(key),
            Event::Mouse(report) => self.handle_mouse(report),
            Event::Paste(text) => self.handle_paste(&text),
            // Anything else there is none of our business, and may be a password.
            Event::Clipboard(Some(text)) if is_pattern_text(&text) => self.handle(Event::Paste(text)),
            Event::Clipboard(_) => self.perform_one(ToolAction::Paste.into()),
            Event::EscapeWithdrawn | Event::TaskReady => Ok(()),
            Event::Resize(display) => self.apply(CameraAction::SetDisplay(display)),
            Event::Notice(notice) => self.apply(notice),
            Event::Background(colour) => self.apply(ViewAction::NoteBackground(colour)),
            Event::Tick => {
                self.with_overlay(|overlay, context| overlay.tick(context.now))?;
                self.apply(TimeAction::Tick)
            }
        }
    }

    /// Keys with Ctrl or Alt cannot be text, so these commands work whatever else has the keys.
    fn global_command(&self, key: Key) -> Option<Command> {
        let is_global =
            |command: &Command| matches!(command, Command::Quit | Command::Suspend | Command::Repaint);
        self.view.keymap.command(key).filter(|command| !key.modifiers.is_empty() && is_global(command))
    }

    pub(super) fn handle_key(&mut self, key: Key) -> Result<()> {
        self.apply(ViewAction::ClearNotice)?;
        // During a drag, an Esc may well be the first byte of the next mouse report.
        if key != ESCAPE || self.view.keymap.command(key) != Some(Command::Cancel) {
            self.release_mouse()?;
        }
        match self.global_command(key) {
            Some(command) => self.perform_one(AppAction::Command(command)),
            None if self.overlay().is_none() => match self.view.keymap.command(key) {
                Some(command) => self.perform_one(AppAction::Command(command)),
                None if key.is_foreign_letter() => self.apply(Notice::info(
                    "The keys here are Latin letters: switch your keyboard's layout, or click the hints below",
                )),
                None => Ok(()),
            },
            None if key.code == KeyCode::Esc => self.perform_one(AppAction::CloseOverlay),
            None => self.with_overlay(|overlay, context| overlay.key(key, context)),
        }
    }

    fn handle_mouse(&mut self, report: MouseReport) -> Result<()> {
        // A move without a button means that its release was missed, perhaps outside the window.
        if matches!(report.kind, MouseEventKind::Down(_) | MouseEventKind::Moved) {
            self.release_mouse()?;
        }
        if matches!(report.kind, MouseEventKind::Down(_)) {
            self.apply(ViewAction::ClearNotice)?;
        }
        match self.mouse.interpret(
            report,
            Context::new(&self.document, &self.view),
            self.overlay.get().is_some(),
        ) {
            MouseInput::Actions(actions) => self.perform(actions)?,
            MouseInput::Gesture(gesture) => self.handle_gesture(gesture)?,
            MouseInput::Scroll(steps) => {
                self.with_overlay(|overlay, context| overlay.scroll(steps, context))?
            }
            MouseInput::Button(number) | MouseInput::Row(number) if self.overlay().is_none() => {
                let actions = self.ask_features(|feature, context| feature.click(number, context));
                self.perform(actions.unwrap_or_default())?
            }
            MouseInput::Button(button) => {
                self.with_overlay(|overlay, context| overlay.click_button(button, context))?
            }
            MouseInput::Row(row) => self.with_overlay(|overlay, context| overlay.click_row(row, context))?,
        }
        if matches!(report.kind, MouseEventKind::Up(_)) { self.release_mouse() } else { Ok(()) }
    }

    pub(super) fn release_mouse(&mut self) -> Result<()> {
        if self.mouse.release() { self.handle_gesture(Gesture::Release) } else { Ok(()) }
    }

    fn handle_gesture(&mut self, gesture: Gesture) -> Result<()> {
        if let Some(actions) = self.ask_features(|feature, context| feature.pointer(gesture, context)) {
            return self.perform(actions);
        }
        let action = match gesture {
            Gesture::Press { at, selects } => DrawAction::Press { at, selects },
            Gesture::DragTo(at) => DrawAction::DragTo(at),
            Gesture::Release => DrawAction::Release,
        };
        self.perform_one(action.into())
    }

    /// Text from the terminal is never taken as commands.
    fn handle_paste(&mut self, text: &str) -> Result<()> {
        let line = text.trim();
        let is_one_line = line.len() <= MAX_INPUT_BYTES && !line.contains(['\n', '\r']);
        let dropped = dropped_path(text);
        let paste_use = match self.overlay().map_or(PasteUse::Pattern, |overlay| overlay.paste_use()) {
            PasteUse::LineOrPattern if dropped.as_deref().is_some_and(has_input_extension) => {
                PasteUse::Pattern
            }
            other => other,
        };
        match paste_use {
            PasteUse::Line if !is_one_line => self.apply(Notice::error("Only one line can be pasted here")),
            PasteUse::Line | PasteUse::LineOrPattern if is_one_line => {
                for character in printable(&plain_path(line)).chars() {
                    let key = Key::plain(KeyCode::Char(character));
                    self.with_overlay(|overlay, context| overlay.key(key, context))?;
                }
                Ok(())
            }
            _ => {
                self.release_mouse()?;
                match text.parse::<Pattern>() {
                    // A path may read as a pattern too, but its file comes first.
                    Ok(pattern) if dropped.is_none() => {
                        let context = Context::new(&self.document, &self.view);
                        let actions = self.files.use_paste(text.into(), pattern, context);
                        self.perform(actions)
                    }
                    _ => {
                        self.files.read_paste(text.into(), &self.document.tasks);
                        Ok(())
                    }
                }
            }
        }
    }
}
