//! The status line.

use ratatui::style::Style;
use torus_life::geometry::Edges;
use torus_life::rule::{ALIVE, Rule};
use torus_life::text::name_key;

use crate::app::App;
use crate::app::document::Activity;
use crate::app::feature::Context;
use crate::app::speed::Speed;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, Target, bold, fg, inset, width_of};

const GAP: i64 = 2;
const MAX_ALWAYS_EXACT_DIGITS: usize = 10;
const MAX_NAME_CHARS: usize = 28;

/// The places on the status line, from left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    State,
    Recording,
    Speed,
    Name,
    Rule,
    World,
    Tool,
    Verdict,
}

struct Item {
    text: String,
    style: Style,
    /// The name of the command that a click runs.
    command: &'static str,
}

impl Item {
    fn new(text: impl Into<String>, style: Style, command: &'static str) -> Self {
        Self { text: text.into(), style, command }
    }
}

pub(super) fn draw(painter: &mut Painter, app: &App, area: CharRect) {
    let palette = painter.palette;
    let context = app.context();
    painter.fill(area, palette.panel);
    let margin = if area.width >= 30 { 1 } else { 0 };
    let mut rest = inset(area, margin, 0);
    // Padding keeps the line from jumping as the numbers change.
    let padding = if area.width >= 60 { 4 } else { 0 };
    let generation = context.view.frame.generation.to_string();
    let mut population = context.view.frame.population.to_string();
    if population.len() > MAX_ALWAYS_EXACT_DIGITS
        && width_of(&generation) + width_of(&population) > area.width / 2
    {
        population = format!("{:.2e}", context.view.frame.population);
    }
    for (label, number, command) in [("Gen ", generation, "go-to"), ("Pop ", population, "graph")] {
        let start = rest;
        rest = painter.text(rest, label, fg(palette.faint));
        rest = inset(painter.text(rest, &format!("{number:<padding$}"), bold(palette.text)), 1, 0);
        painter.target(inset(start, 0, rest.width), Target::Command(command));
    }
    for Item { text, style, command } in items_that_fit(app, rest.width - 1) {
        painter.target(CharRect { width: width_of(&text), ..rest }, Target::Command(command));
        rest = inset(painter.text(rest, &text, style), GAP, 0);
    }
}

/// Chooses items, the most important first, while they fit in `room`, and returns them in their order on the line.
fn items_that_fit(app: &App, mut room: i64) -> Vec<Item> {
    let context = app.context();
    let palette = &context.view.appearance.palette;
    let world = context.world();
    let is_holding = context.view.tool.held().is_some();
    let object = context.document.object_name();
    let rule = world.rule().label();
    let is_said_elsewhere = |name: &str| {
        name_key(name) == name_key(&rule) || object.is_some_and(|object| name_key(object) == name_key(name))
    };
    let name =
        context.document.history.provenance().notes.name.as_deref().filter(|name| !is_said_elsewhere(name));
    let edges =
        if world.edges() == Edges::Open { "open edges".into() } else { world.topology().description() };
    let tool = tool_item(context);

    let of_feature = app.features().iter().find_map(|feature| feature.status(context));
    let (labels, verdict_command) = match of_feature {
        Some(item) => (item.labels, item.command.info().name),
        None => {
            (context.document.verdict().map(|verdict| verdict.labels(object)).unwrap_or_default(), "census")
        }
    };

    // The verdict takes a shorter label if that leaves this much room for the items after it.
    let mut reserved = 0;
    if is_holding {
        if let Some(tool) = &tool {
            reserved += width_of(&tool.text) + GAP;
        }
    } else {
        if let Some(name) = name {
            reserved += width_of(&shortened(name)) + GAP;
        }
        if world.rule() != Rule::default() {
            reserved += width_of(&shortened(&rule)) + GAP;
        }
    }

    let mut wanted = vec![(Slot::State, state_item(context))];
    if app.is_recording() {
        wanted.push((Slot::Recording, Item::new("● rec", bold(palette.bad), "record")));
    }
    if is_holding && let Some(label) = labels.last() {
        wanted.push((Slot::Verdict, Item::new(label, fg(palette.accent), verdict_command)));
    }
    if let Some(tool) = tool {
        wanted.push((Slot::Tool, tool));
    }
    wanted.push((Slot::Speed, Item::new(speed_text(context), fg(palette.faint), "faster")));
    if !is_holding && let Some(label) = labels.last() {
        wanted.push((Slot::Verdict, Item::new(label, fg(palette.accent), verdict_command)));
    }
    if let Some(name) = name {
        wanted.push((Slot::Name, Item::new(shortened(name), fg(palette.text), "pick-pattern")));
    }
    wanted.push((Slot::Rule, Item::new(shortened(&rule), fg(palette.faint), "pick-rule")));
    wanted.push((Slot::World, Item::new(edges, fg(palette.faint), "pick-edges")));

    let longest_label = |room| labels.iter().find(move |text| width_of(text) <= room);
    let mut chosen = Vec::new();
    for (slot, mut item) in wanted {
        if slot == Slot::Verdict
            && let Some(label) = longest_label(room - reserved).or(longest_label(room))
        {
            item.text = label.clone();
        }
        if width_of(&item.text) <= room {
            room -= width_of(&item.text) + GAP;
            chosen.push((slot, item));
        }
    }
    chosen.sort_by_key(|&(slot, _)| slot);
    chosen.into_iter().map(|(_, item)| item).collect()
}

/// Says whether the world is playing, paused or busy.
fn state_item(context: Context) -> Item {
    let palette = &context.view.appearance.palette;
    let playback = &context.document.playback;
    let accent = bold(palette.accent);
    match (context.document.activity(), playback.goal()) {
        (Some(Activity::Job(label)), _) => Item::new(format!("▶ {label}…"), accent, "cancel"),
        (Some(Activity::Replay { goal, percent }), _) => {
            Item::new(format!("▶ going to {goal}: {percent}%"), accent, "cancel")
        }
        (None, Some(goal)) => Item::new(format!("▶ going to {goal}"), accent, "cancel"),
        _ if playback.is_playing() => Item::new("▶ playing", fg(palette.good), "play-pause"),
        _ => Item::new("‖ paused", accent, "play-pause"),
    }
}

fn speed_text(context: Context) -> String {
    let playback = &context.document.playback;
    match playback.achieved_speed() {
        Some(rate) if playback.speed() == Speed::Max => format!("max {}/s", abbreviated(rate)),
        Some(_) if matches!(playback.speed(), Speed::Stride(_)) => playback.speed().to_string(),
        Some(rate) => format!("{}/s of {}", abbreviated(rate), playback.speed()),
        None => playback.speed().to_string(),
    }
}

/// Says what is held, selected or drawn. Drawing ordinary live cells needs no mention.
fn tool_item(context: Context) -> Option<Item> {
    let accent = bold(context.view.appearance.palette.accent);
    if let Some(held) = context.view.tool.held() {
        return Some(Item::new(format!("holding {}", shortened(&held.name)), accent, "cancel"));
    }
    if let Some(area) = context.selection() {
        return Some(Item::new(format!("selected {}", area.size()), accent, "cancel"));
    }
    let rule = context.world().rule();
    let state = context.view.tool.state(rule);
    if state == ALIVE {
        return None;
    }
    let name = shortened(&rule.state_name(state));
    Some(Item::new(format!("drawing {name}"), accent, "pick-state"))
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

fn abbreviated(rate: f64) -> String {
    match rate {
        ..10_000.0 => format!("{rate:.0}"),
        ..1_000_000.0 => format!("{:.0}k", rate / 1e3),
        _ => format!("{:.1}M", rate / 1e6),
    }
}
