//! `list`: what is built in.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};
use torus_life::catalog::{self, Entry};
use torus_life::rule::{NAMED_RULES, NamedRule};

use super::arguments::Listing;
use crate::features::learn::lesson::{self, Lesson};
use crate::paint::THEMES;

pub(super) fn run(what: Listing, is_json: bool, out: &mut impl Write) -> Result<()> {
    if is_json {
        return Ok(writeln!(out, "{}", as_json(what))?);
    }
    match what {
        Listing::Patterns => {
            for (index, group) in catalog::entries().chunk_by(|a, b| a.category == b.category).enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                writeln!(out, "{}", group[0].category.title())?;
                for entry in group {
                    writeln!(out, "  {:<34} {:<12} {}", entry.name(), entry.summary(), entry.description())?;
                }
            }
        }
        Listing::Rules => {
            for rule in NAMED_RULES.iter() {
                writeln!(out, "{:<19} {:<32} {}", rule.name, rule.notation, rule.description)?;
            }
        }
        Listing::Lessons => {
            for (index, group) in lesson::built_in().chunk_by(|a, b| a.kind == b.kind).enumerate() {
                if index > 0 {
                    writeln!(out)?;
                }
                writeln!(out, "{}", group[0].kind.heading())?;
                for lesson in group {
                    writeln!(out, "  {:<22} {}", lesson.name, lesson.title)?;
                }
            }
        }
        Listing::Themes => {
            for theme in &THEMES {
                writeln!(out, "{:<11} {}", theme.name, theme.description)?;
            }
        }
    }
    Ok(())
}

fn as_json(what: Listing) -> Value {
    match what {
        Listing::Patterns => catalog::entries().iter().map(entry_as_json).collect(),
        Listing::Rules => NAMED_RULES.iter().map(rule_as_json).collect(),
        Listing::Lessons => lesson::built_in().iter().map(|lesson| lesson_as_json(lesson)).collect(),
        Listing::Themes => {
            THEMES.iter().map(|theme| json!({"name": theme.name, "description": theme.description})).collect()
        }
    }
}

fn rule_as_json(rule: &NamedRule) -> Value {
    json!({
        "name": rule.name,
        "rule": rule.notation,
        "density": rule.density,
        "description": rule.description,
    })
}

fn lesson_as_json(lesson: &Lesson) -> Value {
    json!({"name": lesson.name, "kind": lesson.kind, "title": lesson.title})
}

fn entry_as_json(entry: &Entry) -> Value {
    json!({
        "name": entry.name(),
        "category": entry.category.folder(),
        "kind": entry.fact("fate"),
        "period": entry.number("period"),
        "lifespan": entry.number("lifespan"),
        "rule": entry.pattern.rule().to_string(),
        "population": entry.pattern.population(),
        "discoverer": entry.pattern.author(),
        "year": entry.number("year"),
        "description": entry.description(),
    })
}
