//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use super::eventually;
use super::text::has_text;

/// What terminals answer: one without images, and two with characters of 8x18 pixels and a mouse that reports them.
pub const PLAIN_ANSWERS: &str = "\x1b[?1;2c";
pub const KITTY_ANSWERS: &str =
    "\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;18;8t\x1b[?62;c";
pub const SIXEL_ANSWERS: &str =
    "\x1b[?1016;2$y\x1b[?2;0;4000;4000S\x1bP>|XTerm(379)\x1b\\\x1b[6;18;8t\x1b[?63;1;4;22c";

/// The start of each question, and of its answer.
const QUESTIONS: [(&str, &str); 6] = [
    ("\x1b]11;?", "]11;"),
    ("\x1b_Gi=31", "_Gi=31"),
    ("\x1b[?1016$p", "[?1016;"),
    ("\x1b[?2;1;0S", "[?2;0;"),
    ("\x1b[>q", "P>|"),
    ("\x1b[16t", "[6;"),
];
const END_OF_QUESTIONS: &str = "\x1b[c";

/// Those of the `answers` that are `asked` for. The last is the one that every terminal gives.
fn reply_to(asked: &[u8], answers: &str) -> String {
    let Some((answers, last)) = answers.rsplit_once('\x1b') else { return String::new() };
    let mut reply = String::new();
    for answer in answers.split('\x1b') {
        let is_asked = |(question, start): (&str, &str)| {
            answer.starts_with(start) && memchr::memmem::find(asked, question.as_bytes()).is_some()
        };
        if QUESTIONS.into_iter().any(is_asked) {
            let end = if answer.starts_with('[') { "" } else { "\x1b\\" };
            reply += &format!("\x1b{answer}{end}");
        }
    }
    format!("{reply}\x1b{last}")
}

#[derive(Default)]
pub struct Received {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
}

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub received: Arc<Mutex<Received>>,
    /// Set it to act as a terminal that has hung.
    pub stops_reading: Arc<AtomicBool>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
}

/// Runs `script` in a shell, with `$PROGRAM` set and `home` as both the home and the current folder.
pub fn spawn(
    home: &Path,
    script: &str,
    cols: u16,
    rows: u16,
) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let pty =
        portable_pty::native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script]);
    command.env_clear();
    command.cwd(home);
    command.env("HOME", home);
    command.env("PATH", std::env::var_os("PATH").unwrap());
    command.env("PROGRAM", super::PROGRAM);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    // This keeps the program away from the clipboard of whoever runs the tests.
    command.env("SSH_CONNECTION", "test");
    (pty.slave.spawn_command(command).unwrap(), pty.master)
}

impl Terminal {
    /// At 80x24, and ready for keys.
    pub fn open(home: &Path, arguments: &str) -> Self {
        let mut terminal = Self::running(home, &format!("exec \"$PROGRAM\" {arguments}"), 80, 24);
        terminal.shows("Gen ");
        terminal
    }

    pub fn running(home: &Path, script: &str, columns: u16, rows: u16) -> Self {
        Self::answering(home, script, (columns, rows), PLAIN_ANSWERS, Duration::ZERO)
    }

    /// It gives those of the `answers` that it is asked for. After a frame with images, that takes `drawing_time`.
    pub fn answering(
        home: &Path,
        script: &str,
        (columns, rows): (u16, u16),
        answers: &'static str,
        drawing_time: Duration,
    ) -> Self {
        let (child, master) = spawn(home, script, columns, rows);
        let received = Arc::new(Mutex::new(Received {
            parser: vt100::Parser::new(rows.max(2), columns.max(2), 0),
            bytes: Vec::new(),
        }));
        let (mut reader, stops_reading) =
            (master.try_clone_reader().unwrap(), Arc::new(AtomicBool::new(false)));
        let keyboard = Arc::new(Mutex::new(master.take_writer().unwrap()));
        let (shared, stopped, line) = (received.clone(), stops_reading.clone(), keyboard.clone());
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            let mut unanswered = Vec::new();
            while let Some(length) =
                reader.read(&mut chunk).ok().filter(|&length| length > 0 && !stopped.load(Ordering::Relaxed))
            {
                let mut received = shared.lock().unwrap();
                received.parser.process(&chunk[..length]);
                received.bytes.extend(&chunk[..length]);
                drop(received);
                let mut searched = unanswered.len().saturating_sub(END_OF_QUESTIONS.len());
                unanswered.extend(&chunk[..length]);
                while let Some(at) =
                    memchr::memmem::find(&unanswered[searched..], END_OF_QUESTIONS.as_bytes())
                {
                    let asked: Vec<u8> = unanswered.drain(..searched + at + END_OF_QUESTIONS.len()).collect();
                    searched = 0;
                    if asked.ends_with(b"\x1b[?2026l\x1b[c") {
                        std::thread::sleep(drawing_time);
                    }
                    line.lock().unwrap().write_all(reply_to(&asked, answers).as_bytes()).ok();
                }
            }
        });
        Self { keyboard, child, master, received, stops_reading }
    }

    pub fn send(&mut self, bytes: &str) -> &mut Self {
        self.keyboard.lock().unwrap().write_all(bytes.as_bytes()).unwrap();
        self
    }

    /// Counted from 0.
    pub fn click(&mut self, column: u16, row: u16) -> &mut Self {
        self.send(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    /// How often these bytes have been received.
    pub fn count(&self, bytes: &str) -> usize {
        memchr::memmem::find_iter(&self.received.lock().unwrap().bytes, bytes).count()
    }

    pub fn text(&self) -> String {
        self.received.lock().unwrap().parser.screen().contents()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(eventually(|| has_text(&self.text(), text)), "no {text:?} in\n{}", self.text());
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    #[track_caller]
    pub fn status(&mut self) -> u32 {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "still running:\n{}", self.text());
        self.child.wait().unwrap().exit_code()
    }

    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        let is_restored = || {
            let (received, modes) = (
                self.received.lock().unwrap(),
                format!("{:?}", self.master.get_termios().unwrap().local_flags),
            );
            let screen = received.parser.screen();
            let is_plain = !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste();
            is_plain
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && modes.contains("ICANON")
        };
        assert!(eventually(is_restored), "the terminal was not restored");
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("KILL").child.wait().ok();
        }
    }
}
