//! How long a start or an ending stays in sight, on the screen and in a GIF.

use std::time::Duration;

/// For the first frame of a GIF that does not loop.
pub(crate) const FOR_FIRST_FRAME: Duration = Duration::from_secs(2);
/// For the last frame of a GIF whose start was made to lead there.
pub(crate) const FOR_ENDING: Duration = Duration::from_secs(3);
pub(crate) const FOR_PICTURE: Duration = Duration::from_secs(3);

pub(crate) fn for_words(words: &str) -> Duration {
    const PER_CHARACTER: Duration = Duration::from_millis(100);
    const SHORTEST: Duration = Duration::from_secs(3);
    const LONGEST: Duration = Duration::from_secs(10);
    let characters = u32::try_from(words.chars().count()).unwrap_or(u32::MAX);
    (Duration::from_secs(1) + PER_CHARACTER * characters).clamp(SHORTEST, LONGEST)
}
