//! What to ask a terminal, and what its answers say that it can show.

use super::Protocol;
use super::known_terminals::KnownTerminal;
use crate::paint::screen::PixelSize;
use crate::paint::{Colour, FineGlyphs};

/// Every terminal answers this, and in order, so its answer shows that all before it has been dealt with.
pub(in crate::terminal) const END_OF_ANSWERS: &str = "\x1b[c";

/// A false report must not exhaust the memory.
const MAX_CHARACTER: PixelSize = PixelSize::new(128, 256);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::terminal) enum Answer {
    Background(Colour),
    KittyGraphics,
    CharacterSize(PixelSize),
    PixelMouse,
    LargestSixel(PixelSize),
    /// The terminal's name and version, in lower case.
    Version(String),
    /// The answer to [`END_OF_ANSWERS`].
    Attributes {
        has_sixel: bool,
        /// Whether it only claims to be a VT100, as Terminal.app does.
        is_basic: bool,
    },
}

/// Reads a colour such as `rgb:ffff/fafa/f0f0`, in which each part has one to four digits.
fn colour_in(text: &str) -> Option<Colour> {
    let part = |digits: &str| u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok();
    let parts: Vec<_> = text.split_once(':')?.1.split('/').take(3).map(part).collect::<Option<_>>()?;
    Some(Colour::Rgb(parts.try_into().ok()?))
}

impl Answer {
    /// `sequence` lacks its escape byte, and the end mark if it is a string.
    pub fn parse(sequence: &[u8]) -> Option<Self> {
        let text = str::from_utf8(sequence).ok()?;
        let numbers = |start: &str, end: &str| -> Option<Vec<i64>> {
            let list =
                text.strip_prefix(start)?.strip_suffix(end)?.split(';').filter(|number| !number.is_empty());
            list.map(|number| number.parse::<u32>().ok().map(i64::from)).collect()
        };
        if let Some(colour) = text.strip_prefix("]11;") {
            colour_in(colour).map(Self::Background)
        } else if let Some(name) = text.strip_prefix("P>|") {
            Some(Self::Version(name.to_lowercase()))
        } else if let Some(&[height, width]) = numbers("[6;", "t").as_deref() {
            Some(Self::CharacterSize(PixelSize::new(width, height)))
        } else if let Some(&[width, height]) = numbers("[?2;0;", "S").as_deref() {
            Some(Self::LargestSixel(PixelSize::new(width, height)))
        } else if let Some([class, features @ ..]) = numbers("[?", "c").as_deref() {
            Some(Self::Attributes { has_sixel: features.contains(&4), is_basic: *class == 1 })
        } else {
            match text {
                "_Gi=31;OK" => Some(Self::KittyGraphics),
                "[?1016;1$y" | "[?1016;2$y" => Some(Self::PixelMouse),
                _ => None,
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::terminal) struct Capabilities {
    pub background: Option<Colour>,
    pub has_kitty_graphics: bool,
    pub has_sixel: bool,
    pub character: Option<PixelSize>,
    pub claims_pixel_mouse: bool,
    pub largest_sixel: Option<PixelSize>,
    pub version: String,
    /// `TERM_PROGRAM` in lower case, for a terminal that tells no version.
    pub program: String,
    pub has_answered: bool,
}

impl Capabilities {
    pub const ASK_BACKGROUND: &str = "\x1b]11;?\x1b\\";
    pub const ASK_CHARACTER_SIZE: &str = "\x1b[16t";
    /// Asks about kitty's protocol, the pixel mouse, the limits of sixel, and the version.
    pub const ASK_GRAPHICS: &str =
        "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[?1016$p\x1b[?2;1;0S\x1b[>q";

    pub fn note(&mut self, answer: Answer) {
        match answer {
            Answer::Background(colour) => self.background = Some(colour),
            Answer::KittyGraphics => self.has_kitty_graphics = true,
            Answer::CharacterSize(size) if size.holds(PixelSize::new(2, 4)) && MAX_CHARACTER.holds(size) => {
                self.character = Some(size)
            }
            Answer::CharacterSize(_) => {}
            Answer::PixelMouse => self.claims_pixel_mouse = true,
            Answer::LargestSixel(size) => self.largest_sixel = size.holds(MAX_CHARACTER).then_some(size),
            Answer::Version(version) => self.version = version,
            Answer::Attributes { has_sixel, .. } => {
                self.has_sixel = has_sixel;
                self.has_answered = true;
            }
        }
    }

    fn terminal(&self) -> &'static KnownTerminal {
        KnownTerminal::named(if self.version.is_empty() { &self.program } else { &self.version })
    }

    /// The best protocol whose images lie exactly where the mouse takes them to be.
    pub fn protocol(&self) -> Option<Protocol> {
        if self.has_kitty_graphics {
            Some(Protocol::Kitty)
        } else if self.has_sixel && self.terminal().has_exact_sixel {
            Some(Protocol::Sixel)
        } else {
            None
        }
    }

    pub fn fine_glyphs(&self) -> FineGlyphs {
        self.terminal().fine_glyphs(&self.version)
    }

    /// If the mouse can be had in pixels: the number that the first pixel has in its reports.
    pub fn first_pixel(&self) -> Option<i64> {
        if !self.claims_pixel_mouse || self.character.is_none() {
            return None;
        }
        // A variable may have been passed on by another terminal, so only the answer counts.
        KnownTerminal::named(&self.version).first_pixel
    }
}
