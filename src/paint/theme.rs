//! Themes, and the full set of colours that is mixed from each.

use super::colour::{Colour, Depth};
use super::shading::Shade;
use crate::text::name_key;

/// The few colours from which all others are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub name: &'static str,
    pub description: &'static str,
    pub background: Colour,
    pub text: Colour,
    pub accent: Colour,
    pub newborn: Colour,
    pub young: Colour,
    pub old: Colour,
    pub trail: Colour,
}

const fn theme(name: &'static str, description: &'static str, colours: [u32; 7]) -> Theme {
    let [background, text, accent, newborn, young, old, trail] = colours;
    Theme {
        name,
        description,
        background: Colour::hex(background),
        text: Colour::hex(text),
        accent: Colour::hex(accent),
        newborn: Colour::hex(newborn),
        young: Colour::hex(young),
        old: Colour::hex(old),
        trail: Colour::hex(trail),
    }
}

const TERMINAL: Theme = Theme {
    name: "terminal",
    description: "The terminal's own colours",
    background: Colour::Default,
    text: Colour::Default,
    accent: Colour::Indexed(5),
    newborn: Colour::Indexed(2),
    young: Colour::Indexed(6),
    old: Colour::Indexed(4),
    trail: Colour::Indexed(8),
};

#[rustfmt::skip]
pub(crate) const THEMES: [Theme; 8] = [
    //                                                       background text      accent    newborn   young     old       trail
    theme("aurora",     "Mint, teal and violet on night blue",  [0x0b1020, 0xd5dcf0, 0xffc857, 0xb9ffdf, 0x2fd0c8, 0x7b6cf6, 0x1d3566]),
    theme("ember",      "Sparks that cool to glowing coals",    [0x140b0a, 0xf2dfd3, 0x6fd3f2, 0xffeaa0, 0xff9433, 0xc2384a, 0x541c16]),
    theme("neon",       "Cyan and pink on deep purple",         [0x120821, 0xe9dcff, 0xfdf36b, 0xa5fbff, 0xff6ad5, 0x8a4dff, 0x401a63]),
    theme("phosphor",   "An old green monitor",                 [0x050f08, 0xc2ebcb, 0xffcf5c, 0xd8ffc9, 0x4fe673, 0x1b9150, 0x0e3d20]),
    theme("mono",       "Silver on black",                      [0x0e0e10, 0xdcdce0, 0x74b9ff, 0xffffff, 0xbdbdc6, 0x7d7d8a, 0x303038]),
    theme("paper",      "Ink on paper, for light terminals",    [0xfaf6ec, 0x2e2c34, 0xb8430b, 0x19a889, 0x1d6fb8, 0x2b2560, 0xc9dfe6]),
    theme("colorblind", "Yellow to blue, safe for colour-blind people", [0x0c1018, 0xe2e6ee, 0xffffff, 0xf7ea5a, 0xe69f00, 0x3f8fe0, 0x22344f]),
    TERMINAL,
];

impl Theme {
    pub fn named(name: &str) -> Result<Self, String> {
        let key = name_key(name).replace("colour", "color");
        let choices = || THEMES.map(|theme| theme.name).join(", ");
        THEMES
            .into_iter()
            .find(|theme| theme.name == key)
            .ok_or_else(|| format!("the themes are {}", choices()))
    }

    /// The theme after this one in the list.
    pub fn next(&self) -> Self {
        THEMES[THEMES
            .iter()
            .position(|theme| theme.name == self.name)
            .map_or(0, |index| (index + 1) % THEMES.len())]
    }
}

/// Every colour that is drawn with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    pub background: Colour,
    pub panel: Colour,
    pub highlight: Colour,
    pub line: Colour,
    pub progress: Colour,
    pub faint: Colour,
    pub text: Colour,
    pub accent: Colour,
    pub good: Colour,
    pub bad: Colour,
    /// Whether backgrounds can be tinted. If not, glyphs and reverse video must do their work.
    pub has_tints: bool,
    shades: Vec<Colour>,
}

impl Palette {
    /// `brightness` below 1 fades the cells into the background.
    pub fn new(theme: &Theme, depth: Depth, brightness: f32) -> Self {
        // Sixteen colours cannot do a theme justice, and the user has chosen them to go together.
        let theme = if matches!(depth, Depth::Colours16 | Depth::None) { &TERMINAL } else { theme };
        let has_tints = theme.background != Colour::Default;
        let tint = |colour, share, plain| {
            if has_tints { theme.background.towards(colour, share) } else { plain }.limited_to(depth)
        };
        let is_light = theme.background.rgb()[1] > 128;
        let shade = |shade| match shade {
            Shade::Outside if has_tints => {
                theme.background.towards(Colour::hex(0), if is_light { 0.06 } else { 0.45 })
            }
            Shade::Outside | Shade::Empty => theme.background,
            Shade::Selected if has_tints => theme.background.towards(theme.text, 0.24),
            Shade::Selected | Shade::Marked => theme.accent,
            Shade::Trail(step) if has_tints => theme.trail.towards(theme.background, f32::from(step) * 0.3),
            Shade::Trail(_) => theme.trail,
            Shade::Dying(step) => theme.old.towards(theme.trail, 0.1 + f32::from(step) * 0.22),
            Shade::Live(step @ ..2) => theme.newborn.towards(theme.young, f32::from(step) * 0.6),
            Shade::Live(step) => theme.young.towards(theme.old, f32::from(step - 2) / 3.0),
            Shade::Dense(step @ ..2) => theme.old.towards(theme.trail, 0.45 - f32::from(step) * 0.3),
            Shade::Dense(step @ ..4) => theme.old.towards(theme.young, f32::from(step - 1) / 2.0),
            Shade::Dense(step) => theme.young.towards(theme.newborn, f32::from(step - 3) / 2.0),
        };
        Self {
            background: theme.background.limited_to(depth),
            panel: tint(theme.text, 0.07, Colour::Default),
            highlight: tint(theme.young, 0.28, Colour::Default),
            line: tint(theme.text, 0.26, theme.trail),
            progress: tint(theme.young, 0.45, theme.young),
            faint: tint(theme.text, 0.62, Colour::Default),
            text: theme.text.limited_to(depth),
            accent: theme.accent.limited_to(depth),
            // Bright blue is the one hue of the sixteen that reads well on both black and white.
            good: if has_tints { theme.young } else { Colour::Indexed(12) }.limited_to(depth),
            bad: tint(Colour::hex(if is_light { 0xc0253c } else { 0xff7a85 }), 1.0, Colour::Indexed(1)),
            has_tints,
            shades: Shade::all()
                .map(|which| theme.background.towards(shade(which), brightness).limited_to(depth))
                .collect(),
        }
    }

    #[inline]
    pub fn of(&self, shade: Shade) -> Colour {
        self.shades[usize::from(shade.index())]
    }
}
