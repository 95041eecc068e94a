//! Takes over the terminal, gives it back, and decides what each frame is sent as.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use crossterm::terminal;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::graphics::{Answer, Capabilities, Graphics, Patches, Protocol, cut_into_patches};
use super::inquiry::{Inquiry, Questions};
use super::output::{self, Frame, Output};
use super::pace::Pace;
use super::{Message, frame};
use crate::app::App;
use crate::app::view::Display;
use crate::paint::screen::{CharPoint, CharRect, CharSize, PixelPoint, PixelSize, Pointer};
use crate::paint::widgets::{Image, Targets};
use crate::paint::{Colour, Surface};
use crate::ui;

/// How long a terminal that has stopped reading is waited for, on the way out.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(1);
/// No real window is larger, and a false report must not exhaust the memory.
const MAX_SIDE: u16 = 2000;
const MAX_PIXELS: i64 = 1 << 26;
/// The character size of a VT340, which a terminal that gives no size is likely to copy.
const USUAL_CHARACTER: PixelSize = PixelSize::new(10, 20);
/// xterm drops a larger image without a word.
const USUAL_LARGEST_SIXEL: PixelSize = PixelSize::new(1000, 1000);
/// A sixel image that comes nearer to the bottom than so many rows scrolls the screen.
const SIXEL_MARGIN: i64 = 2;

/// A serial line or a container may report no size. Then the shell's idea of it is used, or else the usual one.
pub(crate) fn size() -> CharSize {
    let (columns, rows) = terminal::size().unwrap_or_default();
    let columns = side_length(columns, "COLUMNS", 80);
    let rows = side_length(rows, "LINES", 24);
    CharSize::new(columns.min(MAX_SIDE).into(), rows.min(MAX_SIDE).into())
}

/// The `reported` length, or else that in the environment `variable`, or else the `usual` one. Zero means unknown.
fn side_length(reported: u16, variable: &str, usual: u16) -> u16 {
    if reported > 0 {
        return reported;
    }
    if let Ok(text) = std::env::var(variable)
        && let Ok(length @ 1..) = text.parse()
    {
        return length;
    }
    usual
}

pub(super) struct Screen {
    output: Sender<Output>,
    pub capabilities: Capabilities,
    pub inquiry: Inquiry,
    pub pace: Pace,
    /// What the user has asked for.
    pub graphics: Graphics,
    /// The image protocol in use, if any.
    protocol: Option<Protocol>,
    size: CharSize,
    /// What the terminal shows, if that is known.
    shown: Option<(Buffer, Patches)>,
    /// The buffer of the frame before last, which the next frame reuses.
    spare: Buffer,
    is_entered: bool,
    /// Whether the terminal had stopped reading when it was left, so that one more write would wait for ever.
    pub is_stuck: bool,
}

impl Screen {
    pub fn open(messages: Sender<Message>) -> io::Result<Self> {
        let mut screen = Self {
            output: output::start(messages)?,
            capabilities: Capabilities::default(),
            inquiry: Inquiry::default(),
            pace: Pace::default(),
            graphics: Graphics::Off,
            protocol: None,
            size: CharSize::default(),
            shown: None,
            spare: Buffer::default(),
            is_entered: false,
            is_stuck: false,
        };
        screen.enter()?;
        screen.measure();
        Ok(screen)
    }

    fn send(&self, output: Output) {
        self.output.send(output).ok();
    }

    /// May be repeated, for a shell may have reset the terminal while the program was stopped.
    pub fn enter(&mut self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.send(Output::Enter);
        self.invalidate();
        self.is_entered = true;
        Ok(())
    }

    /// Ignores errors, since the terminal may be gone.
    pub fn leave(&mut self) {
        if std::mem::take(&mut self.is_entered) {
            let (done, wait) = mpsc::channel();
            self.send(Output::Leave(done));
            self.is_stuck = wait.recv_timeout(LEAVE_TIMEOUT).is_err();
            terminal::disable_raw_mode().ok();
        }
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

    /// Takes the size of the window and of its characters. xterm counts in its border and any odd pixels, so the
    /// division rounds down, and a size that is known already stays for as long as it fits.
    pub fn measure(&mut self) {
        self.size = size();
        if let Ok(window) = terminal::window_size() {
            let along = |pixels: u16, characters: u16| i64::from(pixels / characters.max(1));
            let character =
                PixelSize::new(along(window.width, window.columns), along(window.height, window.rows));
            let fits = |side: i64, pixels: u16, characters: u16| {
                (0..2).contains(&(i64::from(pixels) / side - i64::from(characters)))
            };
            let still_fits = |known: PixelSize| {
                fits(known.width, window.width, window.columns)
                    && fits(known.height, window.height, window.rows)
            };
            if !self.capabilities.character.is_some_and(still_fits) {
                self.capabilities.note(Answer::CharacterSize(character));
            }
        }
        self.invalidate();
    }

    /// Begins to find out what the terminal can show. Until it answers, `Graphics::Auto` means characters.
    pub fn inquire(&mut self, graphics: Graphics, questions: Questions) {
        self.graphics = graphics;
        if let Graphics::Always(protocol) = graphics {
            self.set_protocol(Some(protocol));
        }
        self.capabilities.program = std::env::var("TERM_PROGRAM").unwrap_or_default().to_lowercase();
        let (inquiry, text) = Inquiry::begin(questions);
        self.inquiry = inquiry;
        self.ask(text);
    }

    pub fn note_answer(&mut self, answer: &Answer) {
        self.capabilities.note(answer.clone());
        let &Answer::Attributes { is_basic, .. } = answer else { return };
        let round = self.inquiry;
        if round == Inquiry::Over {
            self.pace.note_receipt(Instant::now());
        } else if let Some(questions) = self.inquiry.end_round(is_basic) {
            self.ask(questions);
        } else if round == Inquiry::Graphics
            && self.graphics == Graphics::Auto
            && self.capabilities.character.is_some()
        {
            self.set_protocol(self.capabilities.protocol());
        }
    }

    /// Whether a terminal that is known to answer has yet to do so.
    pub fn awaits_answer(&self) -> bool {
        self.pace.awaits_receipt() || (self.inquiry == Inquiry::Graphics && self.capabilities.has_answered)
    }

    pub fn protocol(&self) -> Option<Protocol> {
        self.protocol
    }

    pub fn set_protocol(&mut self, protocol: Option<Protocol>) {
        self.protocol = protocol;
        self.invalidate();
    }

    pub fn display(&self) -> Display {
        let size = self.size;
        let character = self.capabilities.character.unwrap_or(USUAL_CHARACTER);
        match self.protocol {
            Some(protocol) if size.area() * character.area() <= MAX_PIXELS => {
                let has_exact_mouse = self.capabilities.first_pixel().is_some();
                let margin = if protocol == Protocol::Sixel { SIXEL_MARGIN } else { 0 };
                Display { size, surface: Surface::Pixels { character, has_exact_mouse }, margin }
            }
            _ => Display { size, surface: Surface::Characters(self.capabilities.fine_glyphs()), margin: 0 },
        }
    }

    /// Where the mouse really is. The decoder takes every report for characters, even one that is in pixels.
    pub fn locate(&self, reported: Pointer) -> Pointer {
        let Surface::Pixels { character: PixelSize { width, height }, has_exact_mouse: true } =
            self.display().surface
        else {
            return reported;
        };
        let first_pixel = self.capabilities.first_pixel().unwrap_or(1);
        let x = (reported.character.x + 1 - first_pixel).max(0);
        let y = (reported.character.y + 1 - first_pixel).max(0);
        Pointer {
            character: CharPoint::new(x / width, y / height),
            offset: PixelPoint::new(x % width, y % height),
        }
    }

    /// Makes the next frame paint everything.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    pub fn is_stale(&self) -> bool {
        self.shown.is_none()
    }

    /// The answers, if the terminal gives any, come as input.
    pub fn ask(&self, questions: String) {
        self.send(Output::Ask(questions));
    }

    /// Asks the terminal to put `text` on the clipboard. Many ignore that, and none says whether it did.
    pub fn offer_to_copy(&self, text: String) {
        self.send(Output::Copy(text));
    }

    pub fn draw(&mut self, app: &App) -> Targets {
        let display = app.context().view.camera.display();
        let mut buffer = std::mem::take(&mut self.spare);
        buffer.resize(Rect::new(0, 0, display.size.width as u16, display.size.height as u16));
        buffer.reset();
        let (targets, images) = ui::draw(app, &mut buffer);
        frame::avoid_seams(&mut buffer);
        let patches = self.patches_of(&buffer, images, display);

        let before = self.shown.as_ref().filter(|(shown, _)| shown.area == buffer.area);
        let text = frame::encode(before.map(|(shown, _)| shown), &buffer);
        let has_new_images = match before {
            Some((_, shown)) => *shown != patches,
            None => !patches.images.is_empty(),
        };
        if has_new_images || !text.is_empty() {
            let wants_receipt = has_new_images && self.capabilities.has_answered;
            let has_pixel_mouse = matches!(display.surface, Surface::Pixels { has_exact_mouse: true, .. });
            self.pace.begin(has_new_images, wants_receipt, Instant::now());
            self.send(Output::Frame(Frame {
                text,
                patches: patches.clone(),
                is_fresh: before.is_none(),
                has_pixel_mouse,
                wants_receipt,
            }));
        }

        if let Some((old_buffer, _)) = self.shown.replace((buffer, patches)) {
            self.spare = old_buffer;
        }
        targets
    }

    fn patches_of(
        &self,
        buffer: &Buffer,
        images: Vec<Image>,
        Display { size, surface, margin }: Display,
    ) -> Patches {
        let Surface::Pixels { character, .. } = surface else { return Patches::default() };
        let largest = match self.protocol {
            Some(Protocol::Sixel) => {
                let pixels = self.capabilities.largest_sixel.unwrap_or(USUAL_LARGEST_SIXEL);
                CharSize::new(pixels.width / character.width, pixels.height / character.height)
            }
            _ => size,
        };
        let room = CharRect::of_size(CharSize::new(size.width, (size.height - margin).max(0)));
        Patches {
            protocol: self.protocol,
            images: cut_into_patches(buffer, images, character, room, largest),
            background: self.capabilities.background.unwrap_or(Colour::Default).rgb(),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.leave();
    }
}
