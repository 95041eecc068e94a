//! What `parent`, `stabilize` and `assemble` share: a pattern goes in, and another may come out.

use std::cell::RefCell;
use std::io::Write;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::Value;
use torus_life::Cancellation;
use torus_life::backwards::{Limits, Progress};
use torus_life::engine::Universe;
use torus_life::pattern::Pattern;

use super::arguments::{OutputArguments, PatternArguments};
use super::overwriting::check_apart;
use super::progress::ProgressMeter;
use super::report;
use super::start::{HEADLESS_WORLD, label_of};
use super::values::seconds;
use crate::storage::Ending;

#[derive(Args)]
pub(super) struct QuestionArguments {
    #[command(flatten)]
    pub start: PatternArguments,
    #[command(flatten)]
    output: OutputArguments,
    /// Print the answer as JSON; the pattern then needs -o
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct EffortArguments {
    /// Give up after the work of about so many seconds, which is the same work on any machine
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub effort: f64,
}

pub(super) struct Answer {
    /// `None` unless it found what was asked for.
    pub world: Option<Universe>,
    /// After how many generations the world has become what was asked for.
    pub generations: u64,
    /// What the world is, or why there is none.
    pub sentence: String,
    pub json: Value,
}

impl QuestionArguments {
    /// Has `search` answer within so many `seconds`, and writes what it found. Returns the exit status.
    pub fn answer(
        &self,
        seconds: f64,
        out: &mut impl Write,
        search: impl FnOnce(&Universe, Limits) -> torus_life::error::Result<Answer>,
    ) -> Result<u8> {
        let Self { start, output, json: is_json } = self;
        output.check_place(*is_json)?;
        let source = start.source()?;
        output.check(start, &source)?;
        if !output.force {
            check_apart(output.file(), None, *is_json)?;
        }
        let world = start.build(&source, HEADLESS_WORLD)?;

        let meter = RefCell::new(ProgressMeter::of_search());
        let show = |progress: Progress| meter.borrow_mut().set((progress.share * 100.0) as u64);
        let answer = search(&world, Limits::of_seconds(seconds, &Cancellation::never()).reporting_to(&show));
        drop(meter);
        let answer = answer.with_context(|| label_of(&start.pattern))?;

        let status = match answer.world {
            Some(_) if *is_json && !output.is_asked_for() => 0,
            Some(found) => {
                // A file that is written over must not lose its name, author and comments.
                let mut provenance = source.provenance().placed_in(&world).edited();
                provenance.ending = Some(Ending::made_for(found.generation(), answer.generations));
                let mut notes = provenance.notes_for(&found);
                notes.comments.insert(0, answer.sentence);
                output.write(&Pattern { notes, ..found.to_saveable_pattern()? }, out)?;
                0
            }
            None => {
                report(&answer.sentence);
                1
            }
        };
        if *is_json {
            writeln!(out, "{}", answer.json)?;
        }
        Ok(status)
    }
}
