//! What is known of particular terminals beyond what they answer. `docs/terminals.md` says how each was checked.

use crate::paint::FineGlyphs;

/// The first two numbers of a version.
type Version = [u32; 2];

const NEVER: Version = [u32::MAX, 0];

pub(super) struct KnownTerminal {
    /// How its answer about its version starts, and then what it puts in `TERM_PROGRAM`. In lower case.
    names: &'static [&'static str],
    /// The versions from which it draws these glyphs itself, so that no font can lack them.
    sextants: Version,
    octants: Version,
    /// If its pixel mouse can be relied on: the number that the first pixel has in a report.
    pub first_pixel: Option<i64>,
    /// Whether a sixel image covers just the characters that its size in pixels says.
    pub has_exact_sixel: bool,
}

/// A click by characters is right everywhere, so that is what any other terminal gets.
const OTHER: KnownTerminal =
    KnownTerminal { names: &[], sextants: NEVER, octants: NEVER, first_pixel: None, has_exact_sixel: true };

const KNOWN: [KnownTerminal; 9] = [
    KnownTerminal { names: &["kitty"], sextants: [0, 26], octants: [0, 40], first_pixel: Some(0), ..OTHER },
    KnownTerminal { names: &["ghostty"], sextants: [1, 2], octants: [1, 2], first_pixel: Some(0), ..OTHER },
    KnownTerminal { names: &["foot"], sextants: [1, 13], octants: [1, 20], first_pixel: Some(1), ..OTHER },
    KnownTerminal { names: &["xterm("], first_pixel: Some(1), ..OTHER },
    // On Windows it claims a pixel mouse and sends characters, and over ssh nothing tells which system it is on.
    KnownTerminal { names: &["wezterm"], sextants: [20240203, 0], octants: [20250101, 0], ..OTHER },
    KnownTerminal { names: &["vte"], sextants: [7800, 0], octants: [7800, 0], ..OTHER },
    KnownTerminal { names: &["konsole"], sextants: [22, 12], ..OTHER },
    // It counts some things in points and others in pixels.
    KnownTerminal { names: &["iterm2", "iterm.app"], has_exact_sixel: false, ..OTHER },
    // Its characters have a fractional size, which it reports rounded.
    KnownTerminal { names: &["xterm.js", "vscode"], has_exact_sixel: false, ..OTHER },
];

impl KnownTerminal {
    pub fn named(name: &str) -> &'static Self {
        KNOWN.iter().find(|known| known.names.iter().any(|own| name.starts_with(own))).unwrap_or(&OTHER)
    }

    /// `version` is the terminal's whole answer, such as `kitty(0.26.5)`.
    pub fn fine_glyphs(&self, version: &str) -> FineGlyphs {
        let mut numbers =
            version.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        let version = [numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)];
        if version >= self.octants {
            FineGlyphs::Octants
        } else if version >= self.sextants {
            FineGlyphs::Sextants
        } else {
            FineGlyphs::Braille
        }
    }
}
