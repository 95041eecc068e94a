//! Asks for a generation to go to.

#[cfg(test)]
mod tests;

use torus_life::engine::MAX_GENERATION;
use torus_life::text::parse_count;

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature, Launcher};
use crate::app::panels::LinePrompt;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "go-to",
    default_keys: "g",
    description: "Go to a generation",
    sentence: "Jumps to any generation, however far.",
    keywords: &["jump", "skip", "goto"],
    needs: Needs::Nothing,
    group: Group::Time,
    listed_after: Some(Command::Slower),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| {
        let first = *context.document.history.span().start();
        let advice = format!("Any from {first} on, such as 500 or 1e9; +100 and -100 count from here");
        Ok(vec![AppAction::open(LinePrompt::new("Go to generation", advice, go_to))])
    })
}

fn go_to(answer: &str, context: Context) -> Result<Actions, &'static str> {
    let generation = generation_from(answer, context.document.target_generation())?;
    Ok(vec![AppAction::CloseOverlay, TimeAction::GoTo(generation).into()])
}

fn generation_from(text: &str, now: u64) -> Result<u64, &'static str> {
    let text = text.replace([',', '_', ' '], "");
    let count = parse_count(text.strip_prefix('-').unwrap_or(&text)).ok_or("That is not a whole number")?;
    let generation = match text.as_bytes()[0] {
        b'+' => now.saturating_add(count),
        b'-' => now.saturating_sub(count),
        _ => count,
    };
    if generation <= MAX_GENERATION {
        Ok(generation)
    } else {
        Err("Generations are counted only up to 2^63 - 1")
    }
}
