//! The full set of colours that is mixed from a theme.

use super::colour::{Colour, Depth};
use super::shade::Shade;
use super::theme::{TERMINAL, Theme};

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
            Shade::Selected | Shade::Held => theme.accent,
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
