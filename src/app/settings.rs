//! What the config file and the flags decide.

use super::{Keymap, Speed};
use crate::history;
use crate::paint::{Depth, THEMES, Theme};
use crate::rule::Rule;
use crate::setup::{DEFAULT_DENSITY, WorldOptions};

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub theme: Theme,
    pub depth: Depth,
    pub is_ascii: bool,
    pub speed: Speed,
    /// For new soups; otherwise the one that suits the rule.
    pub density: Option<f64>,
    pub history_bytes: usize,
    pub pauses_on_verdict: bool,
    pub keymap: Keymap,
    pub options: WorldOptions,
    /// All later randomness comes from this.
    pub seed: u64,
}

impl Settings {
    pub(super) fn density_for(&self, rule: Rule) -> f64 {
        self.density.or(rule.named().map(|named| named.density)).unwrap_or(DEFAULT_DENSITY)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: THEMES[0],
            depth: Depth::Rgb,
            is_ascii: false,
            speed: Speed::default(),
            density: None,
            history_bytes: history::DEFAULT_BUDGET,
            pauses_on_verdict: false,
            keymap: Keymap::default(),
            options: WorldOptions::default(),
            seed: 0,
        }
    }
}
