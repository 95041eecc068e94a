//! `analyze`: how a pattern ends, as a report or as JSON.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::Result;
use serde_json::{Value, json};
use torus_life::Cancellation;
use torus_life::analysis::{Analysis, CensusEntry, DEFAULT_GENERATIONS, Emitter, RuleRange, Stats, Trend};
use torus_life::engine::Universe;
use torus_life::rule::Rule;
use torus_life::text::{capitalized, counted};

use crate::cli::arguments::PatternArguments;
use crate::cli::progress::ProgressMeter;
use crate::cli::start::HEADLESS_WORLD;

pub(super) fn run(
    start: &PatternArguments,
    generations: Option<u64>,
    is_json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let world = start.world(HEADLESS_WORLD)?;
    let mut progress = ProgressMeter::new(generations.unwrap_or(DEFAULT_GENERATIONS));
    let first = world.generation();
    let analysis = world.analyze_reporting(generations, &Cancellation::never(), move |search| {
        progress.set(search.reached() - first);
        ControlFlow::Continue(())
    })?;
    let stats = Stats::of_whole(&world, &analysis)?;
    let emitter = match analysis.verdict {
        Some(verdict) => Emitter::of(&world, verdict, &Cancellation::never())?,
        None => None,
    };
    if is_json {
        Ok(writeln!(out, "{}", as_json(&analysis, stats, emitter))?)
    } else {
        print_report(&world, &analysis, stats, emitter, out)
    }
}

fn stats_as_json(stats: Stats) -> Value {
    let rounded = |figure: f64| (figure * 100.0).round() / 100.0;
    json!({
        "heat": rounded(stats.heat),
        "volatility": stats.volatility().map(rounded),
        "rotor": stats.rotor_and_stator.map(|(rotor, _)| rotor),
        "stator": stats.rotor_and_stator.map(|(_, stator)| stator),
        "mod": stats.modulus,
        "min_population": stats.min_population,
        "max_population": stats.max_population,
        "width": stats.size.width,
        "height": stats.size.height,
        "strict_volatility": stats.strict_volatility.map(rounded),
        "symmetry": stats.symmetry.name(),
    })
}

fn rules_as_json(RuleRange { totalistic, isotropic }: RuleRange) -> Value {
    let end = |ends: Option<[Rule; 2]>, index: usize| ends.map(|ends| ends[index].to_string());
    json!({
        "min": end(totalistic, 0),
        "max": end(totalistic, 1),
        "min_isotropic": end(isotropic, 0),
        "max_isotropic": end(isotropic, 1),
    })
}

fn objects_as_json(entry: &CensusEntry, count: u64) -> Value {
    json!({"apgcode": entry.apgcode(), "name": entry.name(), "count": count})
}

fn emitter_as_json(Emitter { kind, motion, output }: Emitter) -> Value {
    let output: Vec<_> = output.iter().map(|(entry, count)| objects_as_json(entry, *count)).collect();
    json!({"kind": kind.to_string(), "period": motion.period, "dx": motion.shift.x, "dy": motion.shift.y, "output": output})
}

fn as_json(analysis: &Analysis, stats: Option<Stats>, emitter: Option<Emitter>) -> Value {
    let census = analysis.census().iter().map(|entry| objects_as_json(entry, entry.count()));
    let mut value = json!({
        "kind": analysis.fate().to_string(),
        "since": analysis.since(),
        "period": analysis.period(),
        "dx": analysis.displacement().x,
        "dy": analysis.displacement().y,
        "population": analysis.population(),
        "apgcode": analysis.apgcode(),
        "census": census.collect::<Vec<_>>(),
        "stats": stats.map(stats_as_json),
        "rules": stats.and_then(|stats| stats.rules).map(rules_as_json),
        "source": emitter.map(emitter_as_json),
    });
    if let Some(gain) = analysis.gain() {
        value["gain"] = gain.into();
    }
    if let Some(Trend { gain, period, since }) = analysis.growth_so_far {
        value["so_far"] = json!({"gain": gain, "period": period, "since": since});
    }
    if analysis.census.unsettled > 0 {
        value["uncounted"] = analysis.census.unsettled.into();
    }
    value
}

fn print_report(
    world: &Universe,
    analysis: &Analysis,
    stats: Option<Stats>,
    emitter: Option<Emitter>,
    out: &mut impl Write,
) -> Result<()> {
    match analysis.verdict {
        Some(verdict) => writeln!(out, "Verdict     {verdict}")?,
        None => writeln!(
            out,
            "Verdict     unknown after generation {}; -g sets how far to look",
            analysis.reached
        )?,
    }
    if let Some(emitter) = emitter {
        writeln!(out, "{:<12}{}", capitalized(&emitter.kind.to_string()), emitter.behaviour())?;
    }
    if let Some(Trend { gain, period, since }) = analysis.growth_so_far {
        let cells = counted(gain as u64, "cell");
        writeln!(out, "Seen        has gained {cells} every {period} so far, since {since}")?;
    }
    let generation = analysis.since().unwrap_or(analysis.reached);
    writeln!(out, "Population  {} at generation {generation}", analysis.population())?;
    writeln!(out, "World       {}, {}", world.rule().label(), world.topology().description())?;
    if let Some(code) = analysis.apgcode() {
        writeln!(out, "apgcode     {code}")?;
    }
    for (name, figure) in stats.iter().flat_map(|stats| [stats.rows(), stats.rule_rows()].concat()) {
        // The verdict has given the period and the speed.
        if name != "Period" && name != "Speed" {
            writeln!(out, "{name:<12}{figure}")?;
        }
    }

    let census = &analysis.census;
    if !census.entries.is_empty() {
        writeln!(out, "\n{:>7}  {:<26}  {:<28}  apgcode", "Count", "Object", "Kind")?;
    }
    for entry in &census.entries {
        let name = entry.name().unwrap_or("(no name)");
        let kind = entry.motion.without_direction();
        writeln!(out, "{:>7}  {name:<26}  {kind:<28}  {}", entry.count(), entry.apgcode())?;
    }
    if census.unsettled > 0 {
        writeln!(
            out,
            "\nNot counted: {} that would not repeat alone on the plane.",
            counted(census.unsettled, "cell")
        )?;
    }
    Ok(())
}
