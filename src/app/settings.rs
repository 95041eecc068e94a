//! What the config file and the flags decide.

use torus_life::geometry::Symmetry;

use super::setup::WorldOptions;
use super::speed::Speed;
use crate::paint::{Depth, Look, THEMES, Theme, Zoom};

/// Why a theme is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThemeSource {
    /// Nobody has chosen one, so it follows the terminal's background.
    Default,
    /// It was picked on the screen, now or in an earlier run.
    Picked,
    /// A flag or the config file names it.
    Given,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub theme: Theme,
    pub theme_source: ThemeSource,
    pub look: Look,
    pub depth: Depth,
    pub is_ascii: bool,
    /// The zoom of the first world.
    pub zoom: Zoom,
    pub speed: Speed,
    /// The density of new soups. `None` takes the one that suits the rule.
    pub density: Option<f64>,
    pub symmetry: Symmetry,
    /// Whether a new soup is chosen from many, as one that lasts. A seed that the user gave is taken as it is.
    pub picks_lively_soups: bool,
    pub history_bytes: usize,
    /// An action on at least so many bytes of cells is done in the background.
    pub min_job_bytes: usize,
    pub pauses_on_verdict: bool,
    pub world_options: WorldOptions,
    /// All later randomness comes from this.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: THEMES[0],
            theme_source: ThemeSource::Default,
            look: Look::default(),
            depth: Depth::Rgb,
            is_ascii: false,
            zoom: Zoom::DRAWING,
            speed: Speed::default(),
            density: None,
            symmetry: Symmetry::NONE,
            picks_lively_soups: false,
            history_bytes: 256 << 20,
            min_job_bytes: 1 << 19,
            pauses_on_verdict: false,
            world_options: WorldOptions::default(),
            seed: 0,
        }
    }
}
