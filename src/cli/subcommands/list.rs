//! `list`: what is built in.

use std::io::{self, Write};

use serde_json::{Value, json};
use torus_life::catalog::{self, Entry};
use torus_life::rule::{NAMED_RULES, NamedRule};

use crate::paint::THEMES;

pub(super) fn patterns(is_json: bool, out: &mut impl Write) -> io::Result<()> {
    if is_json {
        return writeln!(out, "{}", Value::from_iter(catalog::entries().map(entry_as_json)));
    }
    let entries: Vec<&Entry> = catalog::entries().collect();
    for (index, group) in entries.chunk_by(|a, b| a.category == b.category).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{}", group[0].category.title())?;
        for entry in group {
            writeln!(out, "  {:<34} {:<12} {}", entry.name(), entry.summary(), entry.description())?;
        }
    }
    Ok(())
}

pub(super) fn rules(is_json: bool, out: &mut impl Write) -> io::Result<()> {
    if is_json {
        return writeln!(out, "{}", Value::from_iter(NAMED_RULES.iter().map(rule_as_json)));
    }
    for rule in NAMED_RULES.iter() {
        writeln!(out, "{:<19} {:<32} {}", rule.name, rule.notation, rule.description)?;
    }
    Ok(())
}

pub(super) fn themes(is_json: bool, out: &mut impl Write) -> io::Result<()> {
    if is_json {
        let themes = THEMES.iter().map(|theme| json!({"name": theme.name, "description": theme.description}));
        return writeln!(out, "{}", Value::from_iter(themes));
    }
    for theme in &THEMES {
        writeln!(out, "{:<11} {}", theme.name, theme.description)?;
    }
    Ok(())
}

fn rule_as_json(rule: &NamedRule) -> Value {
    json!({
        "name": rule.name,
        "rule": rule.notation,
        "density": rule.density,
        "description": rule.description,
    })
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
