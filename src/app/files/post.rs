//! A file or a paste with several patterns, which the keys for the next and the previous file go through first.

use std::path::PathBuf;
use std::sync::Arc;

use torus_life::pattern::{Among, Pattern};

use crate::app::command::Command;
use crate::app::feature::Context;
use crate::app::setup::first_comment_of;
use crate::app::view::Notice;

#[derive(Clone)]
pub(super) enum PostText {
    File(PathBuf),
    Pasted(Arc<str>),
}

pub(super) struct Post {
    pub text: PostText,
    /// The pattern that was asked for last, even if it could not be read.
    pub among: Among,
}

impl Post {
    /// Goes so many patterns on, and returns the new number; `None` if that is past an end.
    pub fn step(&mut self, steps: isize) -> Option<usize> {
        let number = self.among.number.checked_add_signed(steps)?;
        if !(1..=self.among.count).contains(&number) {
            return None;
        }
        self.among.number = number;
        Some(number)
    }
}

/// What is doubtful about a `pattern` that has just been read, or else its place in its post.
pub(super) fn notice_of(pattern: &Pattern, context: Context) -> Option<Notice> {
    let own = pattern.among.map(Among::warning);
    if let Some(warning) = pattern.warnings().find(|&warning| Some(warning) != own.as_deref()) {
        return Some(Notice::error(warning));
    }
    let Among { number, count } = pattern.among?;
    let [previous, next] =
        [Command::PreviousFile, Command::NextFile].map(|command| context.keymap.label(command));
    let comment = first_comment_of(pattern).unwrap_or_default();
    Some(Notice::lasting(format!(
        "Pattern {number} of {count}; {previous} and {next} go through them. {comment}"
    )))
}
