//! The theme, the look and the grid, and what the terminal can show of them.

use super::{Request, View};
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::settings::{Settings, ThemeSource};
use crate::paint::{Colour, Depth, Look, Palette, Theme};
use crate::storage::Preferences;

#[derive(Clone)]
pub(crate) struct Appearance {
    pub theme: Theme,
    pub theme_source: ThemeSource,
    pub look: Look,
    pub palette: Palette,
    pub is_ascii: bool,
    /// Whether the cursor's place is shown even while nothing is held or selected.
    pub shows_coordinates: bool,
    depth: Depth,
    /// `None` shows the grid on a paused or empty world only.
    grid: Option<bool>,
}

impl Appearance {
    pub(super) fn new(&Settings { theme, theme_source, look, depth, is_ascii, .. }: &Settings) -> Self {
        Self {
            theme,
            theme_source,
            look,
            palette: Palette::new(&theme, look, depth),
            is_ascii,
            shows_coordinates: false,
            depth,
            grid: None,
        }
    }

    fn has_themes(&self) -> bool {
        matches!(self.depth, Depth::Rgb | Depth::Colours256)
    }

    pub(super) fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.palette = Palette::new(&theme, self.look, self.depth);
    }

    pub(super) fn note_background(&mut self, background: Colour) {
        if self.theme_source == ThemeSource::Default && self.has_themes() && background.is_light() {
            self.set_theme(Theme::LIGHT);
        }
    }
}

impl View {
    pub fn shows_grid(&self, document: &Document) -> bool {
        self.appearance.grid.unwrap_or(self.wants_grid(document))
    }

    fn wants_grid(&self, document: &Document) -> bool {
        !document.playback.is_playing() || self.frame.population == 0
    }

    /// Always changes what is seen. Where that is what it would be anyway, the grid comes and goes by itself again.
    pub(super) fn toggle_grid(&mut self, document: &Document) {
        let shown = !self.shows_grid(document);
        self.appearance.grid = if shown == self.wants_grid(document) { None } else { Some(shown) };
        self.notify(match self.appearance.grid {
            Some(true) => "Grid: always",
            Some(false) => "Grid: never",
            None => "Grid: while paused",
        });
    }

    pub(super) fn next_theme(&mut self) {
        if !self.appearance.has_themes() {
            return self.notify("Themes need 256 colours or more; --color overrides what was detected");
        }
        let theme = self.appearance.theme.next();
        self.appearance.set_theme(theme);
        self.appearance.theme_source = ThemeSource::Picked;
        self.notify(format!("Theme {}: {}", theme.name, theme.description));
        self.requests.push(Request::Remember(Preferences {
            theme: Some(theme.name.into()),
            ..Preferences::default()
        }));
    }

    pub(super) fn next_look(&mut self) {
        let look = self.appearance.look.next();
        self.appearance.look = look;
        self.appearance.set_theme(self.appearance.theme);
        self.notify(format!(
            "Look {}: {}; {} for the next",
            look.name(),
            look.description(),
            self.keymap.label(Command::NextLook)
        ));
        self.requests.push(Request::Remember(Preferences {
            look: Some(look.name().into()),
            ..Preferences::default()
        }));
    }
}
