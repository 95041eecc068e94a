//! Overlays, and parts of overlays, that several features use.

mod details;
mod freeze;
mod line_prompt;
mod list;
mod menu;
mod preview;
mod question;
mod world_search;

pub(crate) use details::Details;
pub(crate) use freeze::Freeze;
pub(crate) use line_prompt::LinePrompt;
pub(crate) use list::{List, MAX_INPUT_BYTES, steps_for, type_into};
pub(crate) use menu::{Menu, MenuRow, Shown};
pub(crate) use preview::Preview;
pub(crate) use question::Question;
pub(crate) use world_search::{Subject, WorldSearch};
