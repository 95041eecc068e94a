//! A few words for the user, shown above the status line.

use std::time::{Duration, Instant};

use torus_life::text::printable;

/// A notice is cut to this length, which is more than any window shows.
const MAX_NOTICE_CHARS: usize = 400;

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    /// `None` keeps it until the user does something.
    duration: Option<Duration>,
}

impl Notice {
    /// Goes away once it has been read.
    pub fn info(text: impl AsRef<str>) -> Self {
        let reading_time = Duration::from_millis(2500 + 40 * text.as_ref().len().min(200) as u64);
        Self::timed(text, reading_time)
    }

    pub fn timed(text: impl AsRef<str>, duration: Duration) -> Self {
        Self { duration: Some(duration), ..Self::lasting(text) }
    }

    /// Stays until the user does something.
    pub fn lasting(text: impl AsRef<str>) -> Self {
        let text: String = text.as_ref().chars().take(MAX_NOTICE_CHARS).collect();
        Self { text: printable(&text), is_error: false, duration: None }
    }

    /// Stands out, and stays until the user does something.
    pub fn error(text: impl AsRef<str>) -> Self {
        Self { is_error: true, ..Self::lasting(text) }
    }
}

/// The notice that is being shown.
pub(super) struct ShownNotice {
    pub notice: Notice,
    pub until: Option<Instant>,
}

impl ShownNotice {
    pub fn new(notice: Notice, now: Instant) -> Self {
        Self { until: notice.duration.map(|duration| now + duration), notice }
    }
}
