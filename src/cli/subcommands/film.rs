//! The order and the timing of the frames of `render`'s GIF.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::paint::{Animation, Scene};

/// GIF counts up to 65,535 hundredths of a second.
const MAX_MILLISECONDS: i64 = 655_350;
/// Frames that are to be reversed wait in memory, compressed.
const MAX_REVERSED_BYTES: usize = 256 << 20;

#[derive(Args)]
pub(super) struct FilmArguments {
    /// Milliseconds a frame, from 20 [default: 100, or what suits the result of `parent` or `assemble`]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    pub delay: Option<u32>,
    /// How long the first frame stays [default: 2000, or more for words, unless the GIF loops]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    hold: Option<u32>,
    /// How long the last frame stays [default: 3000 for the ending of `parent` or `assemble`]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    hold_last: Option<u32>,
    /// The frames from last to first, so that debris gathers into the pattern, which is then the frame that is held
    #[arg(long)]
    reverse: bool,
}

/// How long frames stay unless a flag says otherwise. The first and the last go by generation.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub first: Duration,
    pub each: Duration,
    pub last: Duration,
}

fn milliseconds() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=MAX_MILLISECONDS)
}

impl FilmArguments {
    /// Whether a flag was given that only a GIF can follow.
    pub fn needs_gif(&self) -> bool {
        self.hold.is_some() || self.hold_last.is_some() || self.reverse
    }

    /// Writes so many `frames`. `next_scene` gives them in the order of their generations.
    pub fn write(
        &self,
        mut animation: Animation<impl Write>,
        frames: u64,
        usual: Timing,
        mut next_scene: impl FnMut() -> Result<Scene>,
    ) -> Result<()> {
        let mut waiting = Vec::new();
        let mut waiting_bytes = 0;
        for index in 0..frames {
            let frame = animation.encode(&next_scene()?, self.delay_of(index, frames, usual));
            if !self.reverse {
                animation.add_encoded(&frame)?;
                continue;
            }
            waiting_bytes += frame.bytes();
            ensure!(
                waiting_bytes <= MAX_REVERSED_BYTES,
                "--reverse makes a GIF of up to 256 MiB; raise --step, or lower -g or --cell-size"
            );
            waiting.push(frame);
        }
        for frame in waiting.iter().rev() {
            animation.add_encoded(frame)?;
        }
        animation.finish()?;
        Ok(())
    }

    /// `index` counts in the order of generations. `--hold` and `--hold-last` go by the order in the file.
    fn delay_of(&self, index: u64, frames: u64, usual: Timing) -> Duration {
        let place = if self.reverse { frames - 1 - index } else { index };
        let as_first = if place == 0 { self.hold } else { None };
        let as_last = if place == frames - 1 { self.hold_last } else { None };
        let delay = self.delay.map_or(usual.each, |delay| Duration::from_millis(delay.into()));
        match as_first.max(as_last) {
            Some(milliseconds) => Duration::from_millis(milliseconds.into()),
            None if index == 0 => delay.max(usual.first),
            None if index == frames - 1 => delay.max(usual.last),
            None => delay,
        }
    }
}
