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
    /// Milliseconds a frame, from 20
    #[arg(long, value_name = "MS", default_value = "100", value_parser = milliseconds())]
    pub delay: u32,
    /// How long the first frame stays [default: 2000, or more for words, unless the GIF loops]
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    hold: Option<u32>,
    /// How long the last frame stays
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    hold_last: Option<u32>,
    /// The frames from last to first, so that debris gathers into the pattern, which is then the frame that is held
    #[arg(long)]
    reverse: bool,
}

fn milliseconds() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(..=MAX_MILLISECONDS)
}

impl FilmArguments {
    /// Whether a flag was given that only a GIF can follow.
    pub fn needs_gif(&self) -> bool {
        self.hold.is_some() || self.hold_last.is_some() || self.reverse
    }

    /// Writes so many `frames`. `next_scene` gives them in the order of their generations. Unless a flag says
    /// otherwise, the first of those stays for at least `usual_hold`.
    pub fn write(
        &self,
        mut animation: Animation<impl Write>,
        frames: u64,
        usual_hold: Duration,
        mut next_scene: impl FnMut() -> Result<Scene>,
    ) -> Result<()> {
        let mut waiting = Vec::new();
        let mut waiting_bytes = 0;
        for index in 0..frames {
            let frame = animation.encode(&next_scene()?, self.delay_of(index, frames, usual_hold));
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
    fn delay_of(&self, index: u64, frames: u64, usual_hold: Duration) -> Duration {
        let place = if self.reverse { frames - 1 - index } else { index };
        let as_first = self.hold.filter(|_| place == 0);
        let as_last = self.hold_last.filter(|_| place == frames - 1);
        let delay = Duration::from_millis(self.delay.into());
        match as_first.max(as_last) {
            Some(milliseconds) => Duration::from_millis(milliseconds.into()),
            None if index == 0 => delay.max(usual_hold),
            None => delay,
        }
    }
}
