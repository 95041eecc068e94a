//! The theme, and what the terminal can show of it.

use super::Settings;
use crate::paint::{Depth, Palette, Theme};

#[derive(Clone)]
pub(crate) struct Appearance {
    pub theme: Theme,
    pub palette: Palette,
    pub is_ascii: bool,
    depth: Depth,
}

impl Appearance {
    pub(super) fn new(&Settings { theme, depth, is_ascii, .. }: &Settings) -> Self {
        Self { theme, palette: Palette::new(&theme, depth, 1.0), is_ascii, depth }
    }

    pub(super) fn set_brightness(&mut self, brightness: f32) {
        self.palette = Palette::new(&self.theme, self.depth, brightness);
    }

    /// Returns what to tell the user.
    pub(super) fn next_theme(&mut self) -> String {
        if matches!(self.depth, Depth::Colours16 | Depth::None) {
            return "Themes need 256 colours or more; --color overrides what was detected".into();
        }
        self.theme = self.theme.next();
        self.set_brightness(1.0);
        format!("Theme {}: {}", self.theme.name, self.theme.description)
    }
}
