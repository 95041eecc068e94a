//! Takes over the terminal, gives it back, and sends it frames from a thread of their own.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::input::HUNG_UP;
use super::{Message, frame};
use crate::app::App;
use crate::geometry::CharSize;
use crate::ui;
use crate::widgets::Targets;

/// How long a terminal that has stopped reading is waited for, on the way out.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(1);
/// No real window is larger, and a false report must not exhaust the memory.
const MAX_SIDE: u16 = 2000;

/// A serial line or a container may report no size. Then the shell's idea of it is used, or else the usual one.
pub(crate) fn size() -> CharSize {
    let (columns, rows) = terminal::size().unwrap_or_default();
    let known = |reported, variable, usual| {
        let from_shell = || std::env::var(variable).ok()?.parse().ok().filter(|&length| length > 0);
        Some(reported).filter(|&length: &u16| length > 0).or_else(from_shell).unwrap_or(usual)
    };
    let (columns, rows) = (known(columns, "COLUMNS", 80), known(rows, "LINES", 24));
    CharSize::new(columns.min(MAX_SIDE).into(), rows.min(MAX_SIDE).into())
}

enum Output {
    Enter,
    Frame(Vec<u8>),
    Copy(String),
    AskBackground,
    /// Answers when it is done.
    Leave(Sender<()>),
}

pub(super) struct Screen {
    output: Sender<Output>,
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
    spare: Buffer,
    is_writing: bool,
}

impl Screen {
    pub fn open(messages: Sender<Message>) -> io::Result<Self> {
        let (output, queue) = mpsc::channel();
        thread::Builder::new()
            .name("output".into())
            .spawn(move || queue.into_iter().for_each(|output| write(output, &messages)))?;
        let mut screen = Self { output, shown: None, spare: Buffer::default(), is_writing: false };
        screen.enter()?;
        Ok(screen)
    }

    fn send(&self, output: Output) {
        // The thread ends only when this sender is dropped.
        self.output.send(output).ok();
    }

    /// May be repeated, for a shell may have reset the terminal while the program was stopped.
    pub fn enter(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.send(Output::Enter);
        self.invalidate();
        Ok(())
    }

    /// Ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        let (done, wait) = mpsc::channel();
        self.send(Output::Leave(done));
        wait.recv_timeout(LEAVE_TIMEOUT).ok();
        terminal::disable_raw_mode().ok();
    }

    /// Returns when the program is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            self.leave();
            signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        }
        self.enter()
    }

    /// Makes the next frame paint everything.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    pub fn is_stale(&self) -> bool {
        self.shown.is_none()
    }

    pub fn is_ready(&self) -> bool {
        !self.is_writing
    }

    pub fn note_flushed(&mut self) {
        self.is_writing = false;
    }

    /// The answer, if the terminal gives one, comes as input.
    pub fn ask_background(&self) {
        self.send(Output::AskBackground);
    }

    pub fn copy(&self, text: &str) {
        self.send(Output::Copy(text.into()));
    }

    pub fn draw(&mut self, app: &App) -> Targets {
        let mut buffer = std::mem::take(&mut self.spare);
        let size = app.editor().camera().screen();
        buffer.resize(Rect::new(0, 0, size.width as u16, size.height as u16));
        buffer.reset();
        let targets = ui::draw(app, &mut buffer);
        frame::avoid_seams(&mut buffer);
        let bytes = frame::encode(self.shown.as_ref().filter(|shown| shown.area == buffer.area), &buffer);
        if !bytes.is_empty() {
            self.is_writing = true;
            self.send(Output::Frame(bytes));
        }
        self.spare = self.shown.replace(buffer).unwrap_or_default();
        targets
    }
}

fn write(output: Output, messages: &Sender<Message>) {
    let mut terminal = io::stdout();
    match output {
        Output::Enter => {
            execute!(terminal, EnterAlternateScreen, cursor::Hide, DisableLineWrap, EnableMouseCapture).ok();
            // Old Windows consoles refuse this one.
            execute!(terminal, EnableBracketedPaste).ok();
        }
        Output::Frame(bytes) => {
            let written = terminal.write_all(&bytes).and_then(|()| terminal.flush());
            messages.send(written.map_or(Message::Leave(HUNG_UP), |()| Message::Flushed)).ok();
        }
        Output::Copy(text) => drop(execute!(terminal, CopyToClipboard::to_clipboard_from(text))),
        Output::AskBackground => drop(execute!(terminal, Print("\x1b]11;?\x1b\\"))),
        Output::Leave(done) => {
            execute!(terminal, EndSynchronizedUpdate, DisableBracketedPaste).ok();
            execute!(
                terminal,
                DisableMouseCapture,
                ResetColor,
                EnableLineWrap,
                LeaveAlternateScreen,
                cursor::Show
            )
            .ok();
            done.send(()).ok();
        }
    }
}
