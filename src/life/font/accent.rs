//! The marks that go on letters, by their combining characters.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// Centred, with a row between it and the letter.
    Above,
    Below,
    /// Centred, and touching the letter.
    Hanging,
    HangingRight,
    TopRight,
}

#[derive(Clone, Copy)]
pub(super) struct Accent {
    pub place: Place,
    pub rows: &'static str,
}

impl Accent {
    /// A letter with a tail has its cedilla on top, as in Latvian `ģ`.
    pub const TURNED_CEDILLA: Self = Self { place: Place::Above, rows: ".O/OO" };

    /// Some marks have a second form, which can be centred on a letter of `width` if that is even.
    pub fn of(mark: char, width: i64) -> Option<Self> {
        let centred = |odd, even| if width % 2 == 0 { even } else { odd };
        let (place, rows) = match mark {
            // Grave, acute, circumflex, tilde and macron.
            '\u{300}' => (Place::Above, centred("O../.O.", "O./.O")),
            '\u{301}' => (Place::Above, centred("..O/.O.", ".O/O.")),
            '\u{302}' => (Place::Above, centred(".O./O.O", ".OO./O..O")),
            '\u{303}' => (Place::Above, centred(".OO.O/O..O.", ".O.O/O.O.")),
            '\u{304}' => (Place::Above, centred("OOO", "OOOO")),
            // Breve, dot, diaeresis, hook, ring, double acute and caron.
            '\u{306}' => (Place::Above, centred("O...O/.OOO.", "O..O/.OO.")),
            '\u{307}' => (Place::Above, "O"),
            '\u{308}' => (Place::Above, centred("O.O", "O..O")),
            '\u{309}' => (Place::Above, "OO./..O/.O."),
            '\u{30a}' => (Place::Above, centred(".O./O.O/.O.", ".OO./O..O/.OO.")),
            '\u{30b}' => (Place::Above, centred(".O..O/O..O.", "O..O/O..O")),
            '\u{30c}' => (Place::Above, "O.O/.O."),
            // Horn, dot below, comma below, cedilla and ogonek.
            '\u{31b}' => (Place::TopRight, ".O/O."),
            '\u{323}' => (Place::Below, "O"),
            '\u{326}' => (Place::Below, centred(".O./O..", ".O/O.")),
            '\u{327}' => (Place::Hanging, centred("..O/OO.", ".O/OO")),
            '\u{328}' => (Place::HangingRight, "O./OO"),
            _ => return None,
        };
        Some(Self { place, rows })
    }
}
