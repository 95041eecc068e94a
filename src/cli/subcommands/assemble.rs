//! `assemble`: gliders that build the given pattern out of blocks.

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use torus_life::backwards::{self, Fleet, Kind};
use torus_life::text::counted;

use crate::cli::question::{Answer, QuestionArguments};

pub(super) fn run(question: &QuestionArguments, out: &mut impl Write) -> Result<u8> {
    question.answer(f64::INFINITY, out, |drawing, limits| {
        let Fleet { start, gliders, generations, pitch, .. } = backwards::assemble(drawing, limits)?;
        let sentence = format!(
            "After {}, these {} have left a block for each cell of the pattern that was asked for.",
            counted(generations, "generation"),
            counted(gliders, "glider")
        );
        let json =
            json!({"kind": Kind::Found, "gliders": gliders, "generations": generations, "pitch": pitch});
        Ok(Answer { world: Some(start), generations, sentence, json })
    })
}
