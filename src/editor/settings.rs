//! What the config file and the flags decide.

use super::Speed;
use crate::history;
use crate::paint::{Depth, THEMES, Theme};
use crate::setup::WorldOptions;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub theme: Theme,
    pub depth: Depth,
    pub is_ascii: bool,
    pub speed: Speed,
    /// For new soups; otherwise the one that suits the rule.
    pub density: Option<f64>,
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
            depth: Depth::Rgb,
            is_ascii: false,
            speed: Speed::default(),
            density: None,
            history_bytes: history::DEFAULT_BUDGET,
            min_job_bytes: 1 << 19,
            pauses_on_verdict: false,
            world_options: WorldOptions::default(),
            seed: 0,
        }
    }
}
