//! `parent`: a pattern that becomes the given one.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use torus_life::backwards::{self, Kind, Past};
use torus_life::text::counted;

use crate::cli::question::{Answer, EffortArguments, QuestionArguments};
use crate::cli::values::generations;

#[derive(Args)]
pub(in crate::cli) struct ParentArguments {
    #[command(flatten)]
    pub question: QuestionArguments,
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = generations, allow_hyphen_values = true)]
    generations: u64,
    #[command(flatten)]
    limit: EffortArguments,
}

pub(super) fn run(arguments: &ParentArguments, out: &mut impl Write) -> Result<u8> {
    arguments.question.answer(arguments.limit.effort, out, |target, limits| {
        let Past { kind, generations, start } = backwards::parent(target, arguments.generations, limits)?;
        let back = counted(generations, "generation");
        let sentence = match kind {
            Kind::Found => format!("This is {back} before the pattern that was asked for."),
            Kind::Impossible if generations == 0 => "a Garden of Eden: nothing can come before this".into(),
            Kind::Impossible => format!("it is proved that no past of this pattern is longer than {back}"),
            Kind::Unknown if generations == 0 => {
                "the search ran out. There may still be a parent: try more --effort".into()
            }
            Kind::Unknown => {
                format!("the search ran out {back} back. Ask for -g {generations}, or try more --effort")
            }
        };
        let population = (kind == Kind::Found || generations > 0).then(|| start.population() as u64);
        let json = json!({"kind": kind, "generations": generations, "population": population});
        let start = start.starting_at(target.generation().saturating_sub(generations));
        Ok(Answer { world: (kind == Kind::Found).then_some(start), generations, sentence, json })
    })
}
