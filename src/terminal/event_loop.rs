//! Passes messages to the app, carries out its effects, and draws it when the terminal is ready.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::clipboard::Clipboard;
use super::graphics::{Answer, Capabilities, Graphics};
use super::screen::Screen;
use super::{Inbox, Message};
use crate::app::App;
use crate::app::command::Command;
use crate::app::document::FRAME;
use crate::app::message::{Copied, Effect, Event, MouseReport};
use crate::app::task::TaskRunner;
use crate::app::view::Notice;

/// The longest that a flood of input may hold up stepping and drawing.
const MAX_DRAIN_TIME: Duration = Duration::from_millis(8);

pub(super) struct EventLoop<'a> {
    app: &'a mut App,
    screen: &'a mut Screen,
    inbox: &'a mut Inbox,
    runner: &'a mut TaskRunner,
    clipboard: Clipboard,
    next_frame: Instant,
    /// Set by whatever ends the program, be it a key, a signal or a tick that finishes the last job.
    exit_status: Option<u8>,
}

impl<'a> EventLoop<'a> {
    pub fn new(
        app: &'a mut App,
        screen: &'a mut Screen,
        inbox: &'a mut Inbox,
        runner: &'a mut TaskRunner,
    ) -> Self {
        Self {
            app,
            screen,
            inbox,
            runner,
            clipboard: Clipboard::default(),
            next_frame: Instant::now(),
            exit_status: None,
        }
    }

    /// Returns the exit status.
    pub fn run(&mut self) -> Result<u8> {
        loop {
            let frame_at = self.wants_frame().then_some(self.next_frame);
            let deadlines = [self.app.wake_at(), frame_at, self.screen.pace.deadline()];
            let mut next = self.inbox.next(deadlines.into_iter().flatten().min());
            let drain_until = Instant::now() + MAX_DRAIN_TIME;
            while let Some(message) = next {
                self.receive(message)?;
                if let Some(status) = self.exit_status {
                    return Ok(status);
                }
                let now = Instant::now();
                if now >= drain_until {
                    break;
                }
                next = self.inbox.next(Some(now));
            }
            if self.app.wake_at().is_some_and(|wake_at| wake_at <= Instant::now()) {
                self.send(Event::Tick)?;
            }
            self.keep_pace()?;
            self.draw_if_due()?;
            if let Some(status) = self.exit_status {
                return Ok(status);
            }
        }
    }

    /// While the terminal is still busy with one frame, the next is put off.
    fn wants_frame(&self) -> bool {
        (self.app.needs_frame() || self.screen.is_stale()) && self.screen.pace.is_ready()
    }

    fn draw_if_due(&mut self) -> Result<()> {
        let now = Instant::now();
        if self.wants_frame() && self.next_frame <= now {
            // Counting from when this frame was due gives a full 60 a second. The lower bound keeps a late frame
            // from being followed by a burst.
            self.next_frame = (self.next_frame + FRAME).max(now + FRAME / 2);
            let effects = self.app.prepare_frame();
            let targets = self.screen.draw(self.app);
            self.app.set_targets(targets);
            self.execute(effects)?;
        }
        Ok(())
    }

    fn keep_pace(&mut self) -> Result<()> {
        let now = Instant::now();
        if self.screen.pace.deadline().is_some_and(|deadline| deadline <= now) {
            self.screen.pace.note_receipt(now);
        }
        if self.screen.pace.has_fallen_behind()
            && self.screen.graphics == Graphics::Auto
            && self.screen.protocol().is_some()
        {
            self.screen.set_protocol(None);
            self.tell_of_display(Some(
                "Images are too slow here, so the world is now drawn with characters",
            ))?;
        }
        Ok(())
    }

    /// Switches between pixels and characters. Once the user has chosen, that holds however slow it is.
    fn switch_graphics(&mut self) -> Result<()> {
        let known = match self.screen.graphics {
            Graphics::Always(protocol) => Some(protocol),
            _ => self.screen.capabilities.protocol(),
        };
        let Some(protocol) = known else {
            return self.tell_of_display(Some(
                "This terminal has not said that it shows images; --graphics insists",
            ));
        };
        self.screen.graphics = Graphics::Always(protocol);
        let is_showing_images = self.screen.protocol().is_some();
        self.screen.set_protocol(if is_showing_images { None } else { Some(protocol) });
        let notice = if is_showing_images { "Drawn with characters" } else { "Drawn with pixels" };
        self.tell_of_display(Some(notice))
    }

    fn tell_of_display(&mut self, notice: Option<&str>) -> Result<()> {
        self.send(Event::Resize(self.screen.display()))?;
        if let Some(text) = notice {
            self.send(Event::Notice(Notice::info(text)))?;
        }
        Ok(())
    }

    fn note_resize(&mut self) -> Result<()> {
        self.screen.measure();
        // The font may have changed too.
        if self.screen.protocol().is_some() && self.screen.capabilities.has_answered {
            self.screen.ask(Capabilities::ASK_CHARACTER_SIZE.into());
        }
        self.tell_of_display(None)
    }

    fn note_answer(&mut self, answer: Answer) -> Result<()> {
        self.screen.note_answer(&answer);
        if let Answer::Background(colour) = answer {
            return self.send(Event::Background(colour));
        }
        if self.screen.display() == self.app.context().view.camera.display() {
            Ok(())
        } else {
            self.tell_of_display(None)
        }
    }

    /// The notice claims only what is known to have happened.
    fn copy(&mut self, Copied { text, cells }: Copied) -> Result<()> {
        let Some(text) = text else {
            // What is on the system's clipboard is now older than the app's own copy.
            self.clipboard.new_text();
            return Ok(());
        };
        let paste = self.app.context().view.keymap.label(Command::Paste);
        let notice = if self.clipboard.set_text(text.clone()) {
            format!("Copied {cells} to the clipboard as RLE; {paste} pastes")
        } else {
            self.screen.offer_to_copy(text);
            format!("Copied {cells} for {paste}, and asked the terminal to copy the RLE")
        };
        self.send(Event::Notice(Notice::info(notice)))
    }

    fn receive(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Event(Event::Mouse(report)) => {
                self.send(Event::Mouse(MouseReport { at: self.screen.locate(report.at), ..report }))
            }
            Message::Event(event) => self.send(event),
            Message::Failed(error) => self.send(Event::Notice(Notice::error(error))),
            Message::Answer(answer) => self.note_answer(answer),
            Message::Resized => self.note_resize(),
            Message::Flushed => {
                self.screen.pace.note_flushed(Instant::now());
                Ok(())
            }
            Message::Leave(status) => {
                self.exit_status = Some(status);
                Ok(())
            }
            #[cfg(unix)]
            Message::Suspend => self.execute(vec![Effect::Suspend]),
            #[cfg(unix)]
            Message::Continued => {
                self.screen.enter()?;
                self.note_resize()
            }
        }
    }

    fn send(&mut self, event: Event) -> Result<()> {
        let effects = self.app.update(event, Instant::now());
        self.execute(effects)
    }

    fn execute(&mut self, effects: Vec<Effect>) -> Result<()> {
        for effect in effects {
            match effect {
                Effect::Quit => {
                    self.exit_status = Some(0);
                    break;
                }
                Effect::Repaint => self.screen.invalidate(),
                Effect::SwitchGraphics => self.switch_graphics()?,
                Effect::Copy(copied) => self.copy(copied)?,
                Effect::ReadClipboard => {
                    let text = self.clipboard.new_text();
                    self.send(Event::Clipboard(text))?
                }
                Effect::Suspend => {
                    self.inbox.await_receipt(self.screen);
                    self.screen.suspend()?
                }
                Effect::Start(task) => {
                    self.runner.start(task);
                }
            }
        }
        Ok(())
    }
}
