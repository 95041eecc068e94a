//! The event loop, and everything that touches the real terminal.
//!
//! Input, output, signals and files each have a thread, and all of them feed one channel. The loop itself
//! never waits on anything else, so a terminal that hangs cannot stop it from saving and leaving.

mod effects;
mod frame;
mod input;
mod screen;
mod searcher;
mod writer;

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use effects::EffectRunner;
pub(crate) use effects::SearchPaths;
use screen::Screen;
pub(crate) use screen::size;

use crate::app::{App, Effect, Event, Reply};
use crate::editor::FRAME;
use crate::storage::StateFolder;

/// The longest that a flood of input may hold up stepping and drawing.
const MAX_DRAIN_TIME: Duration = Duration::from_millis(8);
/// The first frame waits this long to know whether the terminal is light. A later answer changes the theme.
const MAX_WAIT_FOR_BACKGROUND: Duration = Duration::from_millis(25);

/// What the other threads tell the loop.
enum Message {
    Event(Event),
    Reply(Reply),
    /// The terminal has taken the last frame.
    Flushed,
    /// A signal asks for the end, or the terminal has gone. With the exit status.
    Leave(u8),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
}

/// Runs the app until it ends, and returns the exit status. However it ends, the terminal is restored and the
/// world is kept.
pub(crate) fn run(mut app: App, state: Option<StateFolder>, paths: SearchPaths) -> Result<u8> {
    let (sender, messages) = mpsc::channel();
    input::watch_signals(sender.clone())?;
    let mut runner = EffectRunner::new(sender.clone(), state, paths)?;
    let result = with_screen(sender.clone(), |screen| {
        input::read_terminal(sender)?;
        let mut next_frame = Instant::now();
        // Only on Unix is input decoded here, and elsewhere the answer would be taken for keys.
        if cfg!(unix) && app.editor().appearance().follows_terminal() {
            screen.ask_background();
            next_frame += MAX_WAIT_FOR_BACKGROUND;
        }
        Loop { app: &mut app, screen, runner: &mut runner, next_frame }.run(&messages)
    });
    runner.finish(app.finish(), &messages);
    result
}

/// Does `work` on the full screen. A panic is reported only once the terminal can show it.
fn with_screen(sender: mpsc::Sender<Message>, work: impl FnOnce(&mut Screen) -> Result<u8>) -> Result<u8> {
    static PANIC: Mutex<String> = Mutex::new(String::new());
    let mut screen = Screen::open(sender)?;
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        *PANIC.lock().unwrap_or_else(PoisonError::into_inner) = panic.to_string()
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut screen)));
    panic::set_hook(default_hook);
    screen.leave();
    result.unwrap_or_else(|_| Err(anyhow!("a bug: {}", PANIC.lock().unwrap_or_else(PoisonError::into_inner))))
}

struct Loop<'a> {
    app: &'a mut App,
    screen: &'a mut Screen,
    runner: &'a mut EffectRunner,
    next_frame: Instant,
}

impl Loop<'_> {
    fn run(&mut self, messages: &Receiver<Message>) -> Result<u8> {
        loop {
            self.draw_if_due()?;
            let frame_at = self.wants_frame().then_some(self.next_frame);
            let first = match self.app.wake_at().into_iter().chain(frame_at).min() {
                Some(wake_at) => messages.recv_timeout(wake_at.saturating_duration_since(Instant::now())),
                None => messages.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            let deadline = Instant::now() + MAX_DRAIN_TIME;
            let more =
                std::iter::from_fn(|| (Instant::now() < deadline).then(|| messages.try_recv().ok())?);
            for message in first.into_iter().chain(more) {
                if let Some(status) = self.receive(message)? {
                    return Ok(status);
                }
            }
            if self.app.wake_at().is_some_and(|wake_at| wake_at <= Instant::now()) {
                self.receive(Message::Event(Event::Tick))?;
            }
        }
    }

    /// While the terminal is still busy with one frame, the next is put off.
    fn wants_frame(&self) -> bool {
        (self.app.needs_frame() || self.screen.is_stale()) && self.screen.is_ready()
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

    /// Returns the exit status, if this is the end.
    fn receive(&mut self, message: Message) -> Result<Option<u8>> {
        match message {
            Message::Event(event) => {
                match event {
                    Event::Resize(_) => self.screen.invalidate(),
                    Event::Background(_) => self.next_frame = Instant::now(),
                    _ => {}
                }
                let effects = self.app.update(event, Instant::now());
                return self.execute(effects);
            }
            Message::Reply(reply) => return self.receive(Message::Event(Event::Reply(reply))),
            Message::Flushed => self.screen.note_flushed(),
            Message::Leave(status) => return Ok(Some(status)),
            #[cfg(unix)]
            Message::Suspend => return self.execute(vec![Effect::Suspend]),
            #[cfg(unix)]
            Message::Continued => {
                self.screen.enter()?;
                return self.receive(Message::Event(Event::Resize(size())));
            }
        }
        Ok(None)
    }

    fn execute(&mut self, effects: Vec<Effect>) -> Result<Option<u8>> {
        for effect in effects {
            match effect {
                Effect::Quit => return Ok(Some(0)),
                Effect::Repaint => self.screen.invalidate(),
                Effect::Copy(text) => self.screen.copy(&text),
                Effect::Suspend => self.screen.suspend()?,
                other => self.runner.start(other),
            }
        }
        Ok(None)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use super::*;

    /// Runs itself again inside a pseudo-terminal, and there it panics on the full screen.
    #[test]
    fn a_panic_restores_the_terminal_and_is_then_reported() {
        const INSIDE: &str = "TORUS_LIFE_TEST_PANICS";
        if std::env::var_os(INSIDE).is_some() {
            return println!("{}", with_screen(mpsc::channel().0, |_| panic!("on purpose")).unwrap_err());
        }
        let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let (mut output, mut terminal) = (Vec::new(), vt100::Parser::default());
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        child.wait().unwrap();
        terminal.process(&output);
        let screen = terminal.screen();
        assert!(
            String::from_utf8_lossy(&output).contains("\x1b[?1049h")
                && screen.contents().contains("on purpose")
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    }
}
