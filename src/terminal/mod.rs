//! The event loop, and everything that touches the real terminal.
//!
//! Input, output, signals and files each have a thread, and all of them feed one channel. The loop itself
//! never waits on anything else, so a terminal that hangs cannot stop it from saving and leaving.

mod clipboard;
mod event_loop;
mod frame;
mod graphics;
mod input;
mod inquiry;
mod output;
mod pace;
mod screen;

use std::collections::VecDeque;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use event_loop::EventLoop;
use torus_life::format::RuleLibrary;
use torus_life::soup_search::MAX_INDEX;
use torus_life::text::printable;

use crate::app::App;
use crate::app::message::Event;
use crate::app::task::{Environment, TaskNews, TaskRunner};
use crate::app::view::Display;
use crate::storage::{StateFolder, expand_home};

use graphics::Answer;
pub(crate) use graphics::Graphics;
use inquiry::Inquiry;
pub(crate) use inquiry::Questions;
use screen::Screen;
pub(crate) use screen::size;

/// The first frame waits this long to know what the terminal can show, or only whether it is light.
const MAX_WAIT_FOR_GRAPHICS: Duration = Duration::from_millis(150);
const MAX_WAIT_FOR_BACKGROUND: Duration = Duration::from_millis(25);
/// On the way out, an answer that is still to come is waited for, or the shell would get it as keys.
const MAX_WAIT_FOR_RECEIPT: Duration = Duration::from_secs(1);
/// The exit status after leaving with something unsaved.
const FAILURE: u8 = 1;

/// What the other threads tell the loop.
enum Message {
    Event(Event),
    /// A write that had no owner has failed.
    Failed(String),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix asks"))]
    Answer(Answer),
    Resized,
    /// The terminal has taken the last frame.
    Flushed,
    /// A signal asks for the end, or the terminal has gone. With the exit status.
    Leave(u8),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
}

/// The messages, with those that had to wait ahead of the rest.
struct Inbox {
    waiting: VecDeque<Message>,
    messages: Receiver<Message>,
}

impl Inbox {
    /// `None` if the deadline comes first.
    fn next(&mut self, deadline: Option<Instant>) -> Option<Message> {
        if let Some(message) = self.waiting.pop_front() {
            return Some(message);
        }
        match deadline {
            Some(deadline) => {
                self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            }
            None => self.messages.recv().ok(),
        }
    }

    /// Notes the terminal's answers for as long as it `is_waiting`. Other messages keep their place.
    fn await_answers(&mut self, screen: &mut Screen, timeout: Duration, is_waiting: fn(&Screen) -> bool) {
        let deadline = Instant::now() + timeout;
        while is_waiting(screen)
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(message) = self.messages.recv_timeout(left)
        {
            let Message::Answer(answer) = message else {
                self.waiting.push_back(message);
                continue;
            };
            screen.note_answer(&answer);
            if let Answer::Background(colour) = answer {
                self.waiting.push_back(Message::Event(Event::Background(colour)));
            }
        }
    }

    fn await_receipt(&mut self, screen: &mut Screen) {
        self.await_answers(screen, MAX_WAIT_FOR_RECEIPT, Screen::awaits_answer);
    }
}

/// Where the user's files are looked for.
#[derive(Default)]
pub(crate) struct SearchPaths {
    pub patterns: Vec<PathBuf>,
    pub rules: RuleLibrary,
}

/// The full screen. However it ends, the terminal is restored.
pub(crate) struct Terminal {
    screen: Screen,
    inbox: Inbox,
    sender: Sender<Message>,
}

impl Terminal {
    pub fn open(graphics: Graphics, questions: Questions) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        input::watch_signals(sender.clone())?;
        let mut screen = Screen::open(sender.clone())?;
        let mut inbox = Inbox { waiting: VecDeque::new(), messages };
        screen.inquire(graphics, questions);
        input::read_terminal(sender.clone())?;
        let timeout =
            if questions == Questions::Background { MAX_WAIT_FOR_BACKGROUND } else { MAX_WAIT_FOR_GRAPHICS };
        inbox.await_answers(&mut screen, timeout, |screen| screen.inquiry != Inquiry::Over);
        Ok(Self { screen, inbox, sender })
    }

    pub fn display(&self) -> Display {
        self.screen.display()
    }

    /// Runs the app until it ends, and returns the exit status. However it ends, the world is kept.
    pub fn run(mut self, mut app: App, state: Option<StateFolder>, paths: SearchPaths) -> Result<u8> {
        let mut runner = task_runner(self.sender, state, paths);
        let result = catching_panics(&mut self.screen, |screen| {
            let status = EventLoop::new(&mut app, screen, &mut self.inbox, &mut runner).run();
            self.inbox.await_receipt(screen);
            status
        });
        let has_kept_a_drawing = app.has_kept_a_drawing();
        for task in app.finish() {
            runner.start(task);
        }
        runner.wait();

        // The screen is gone, so what went wrong is told on standard error.
        let mut problems = app.last_problems();
        for message in self.inbox.waiting.into_iter().chain(self.inbox.messages.try_iter()) {
            if let Message::Failed(problem) = message {
                problems.push(problem);
            }
        }
        for problem in &problems {
            writeln!(std::io::stderr(), "torus-life: {}", printable(problem)).ok();
        }
        let is_all_written = problems.is_empty();
        if !is_all_written && app.was_forced_to_quit() {
            return result.map(|_| FAILURE);
        }
        if has_kept_a_drawing && is_all_written && matches!(result, Ok(0)) && !self.screen.is_stuck {
            _ = writeln!(std::io::stderr(), "Your drawing is kept: `torus-life --resume` opens it again.");
        }
        result
    }
}

fn task_runner(messages: Sender<Message>, state: Option<StateFolder>, paths: SearchPaths) -> TaskRunner {
    let environment = Environment {
        pattern_folders: paths.patterns,
        rules: paths.rules,
        state: state.map(Mutex::new),
        place_for: Box::new(expand_home),
        clock: || chrono::Local::now().format("%H:%M").to_string(),
        soup_limit: MAX_INDEX,
    };
    TaskRunner::new(environment, move |news| {
        let message = match news {
            TaskNews::Ready => Message::Event(Event::TaskReady),
            TaskNews::Failed(error) => Message::Failed(error),
        };
        messages.send(message).ok();
    })
}

/// Leaves the screen after `work`. A panic is reported only once the terminal can show it.
fn catching_panics(screen: &mut Screen, work: impl FnOnce(&mut Screen) -> Result<u8>) -> Result<u8> {
    static PANIC: Mutex<String> = Mutex::new(String::new());
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        *PANIC.lock().unwrap_or_else(PoisonError::into_inner) = panic.to_string()
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(|| work(screen)));
    panic::set_hook(default_hook);
    screen.leave();
    result.unwrap_or_else(|_| Err(anyhow!("a bug: {}", PANIC.lock().unwrap_or_else(PoisonError::into_inner))))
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
            return println!(
                "{}",
                catching_panics(&mut Screen::open(mpsc::channel().0).unwrap(), |_| panic!("on purpose"))
                    .unwrap_err()
            );
        }
        let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_restores_the_terminal"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        let mut terminal = vt100::Parser::default();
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
