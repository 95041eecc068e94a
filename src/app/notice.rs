//! A few words for the user, shown for a while.

use std::time::{Duration, Instant};

use super::App;
use crate::text::printable;

/// In characters: more than any window shows.
const MAX_NOTICE_CHARS: usize = 400;

pub(crate) struct Notice {
    pub text: String,
    pub is_error: bool,
    pub(super) until: Option<Instant>,
}

impl App {
    pub fn tell(&mut self, text: impl AsRef<str>) {
        let reading_time = Duration::from_millis(2500 + 40 * text.as_ref().len().min(200) as u64);
        self.show_notice(text.as_ref(), false, Some(self.now + reading_time));
    }

    /// An error stays until the user does something.
    pub fn complain(&mut self, text: impl AsRef<str>) {
        self.show_notice(text.as_ref(), true, None);
    }

    pub(super) fn show_notice(&mut self, text: &str, is_error: bool, until: Option<Instant>) {
        let text: String = text.chars().take(MAX_NOTICE_CHARS).collect();
        (self.notice, self.needs_frame) = (Some(Notice { text: printable(&text), is_error, until }), true);
    }
}
