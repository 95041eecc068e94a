//! `stabilize`: a still life that holds the given cells.

use std::io::Write;

use anyhow::Result;
use clap::Args;
use serde_json::json;
use torus_life::backwards::{self, Stabilization};
use torus_life::geometry::Point;
use torus_life::text::counted;

use crate::cli::question::{Answer, EffortArguments, QuestionArguments};

/// A message names at most so many of the cells that are to blame.
const MAX_NAMED: usize = 12;

#[derive(Args)]
pub(in crate::cli) struct StabilizeArguments {
    #[command(flatten)]
    pub question: QuestionArguments,
    #[command(flatten)]
    limit: EffortArguments,
}

pub(super) fn run(arguments: &StabilizeArguments, out: &mut impl Write) -> Result<u8> {
    arguments.question.answer(arguments.limit.effort, out, |drawing, limits| {
        let stabilization = backwards::stabilize(drawing, limits)?;
        let mut json = json!({"kind": stabilization.kind(), "population": null, "added": null});
        let mut world = None;
        let sentence = match stabilization {
            Stabilization::Added(added) => {
                let still_life = world.insert(drawing.try_clone()?.with_cells(&added, Point::ORIGIN)?);
                json["population"] = (still_life.population() as u64).into();
                json["added"] = added.population().into();
                format!("A still life, with {} added.", counted(added.population(), "cell"))
            }
            Stabilization::Blamed(cells) => {
                json["blamed"] = cells.points().map(|Point { x, y }| json!({"x": x, "y": y})).collect();
                let mut places: Vec<_> = cells.points().map(|Point { x, y }| format!("{x},{y}")).collect();
                if places.len() > MAX_NAMED {
                    let more = places.split_off(MAX_NAMED).len();
                    places.push(format!("and {more} more"));
                }
                format!(
                    "no still life can hold all of the cells at {}; take one of them out",
                    places.join(" ")
                )
            }
            Stabilization::Unknown => {
                "the search ran out. There may still be a still life: try more --effort".into()
            }
        };
        Ok(Answer { world, generations: 0, sentence, json })
    })
}
