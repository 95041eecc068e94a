//! The app, driven by events and a clock that the test moves. Each test reads: before, keys, after.

mod basics;
mod editing;
mod escape;
mod first_minute;
mod jobs;
mod keeping;
mod many_states;
mod monkey;
mod playing;
mod posts;
mod quitting;
mod recording;
mod tour;
mod vast;
mod workbench;
