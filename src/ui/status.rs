//! The status line.

use ratatui::layout::Rect;
use ratatui::style::Style;
use torus_life::geometry::Edges;
use torus_life::rule::{ALIVE, Rule};
use torus_life::text::name_key;

use crate::app::App;
use crate::app::document::Activity;
use crate::app::feature::Context;
use crate::app::speed::Speed;
use crate::paint::widgets::{Bar, Painter, Target, bold, columns, fg};
use crate::paint::with_grouped_digits;

const GAP: u16 = 2;
/// The `-` and the `+` beside the speed.
const SPEED_BUTTONS_WIDTH: u16 = 4;
const MAX_ALWAYS_EXACT_POPULATION: u128 = 9_999_999_999;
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

pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect) {
    let palette = painter.palette;
    let frame = &app.context().view.frame;
    let mut bar = Bar::default();
    // Padding keeps the line from jumping as the numbers change.
    let padding = if area.width >= 60 { 4 } else { 0 };
    let generation = with_grouped_digits(frame.generation);
    let mut population = with_grouped_digits(frame.population);
    if frame.population > MAX_ALWAYS_EXACT_POPULATION
        && columns(generation.as_str()) + columns(population.as_str()) > area.width / 2
    {
        population = format!("{:.2e}", frame.population);
    }
    for (label, number, command) in [("Gen ", generation, "go-to"), ("Pop ", population, "graph")] {
        bar.add(label, fg(palette.faint), Target::Command(command));
        bar.add(format!("{number:<padding$} "), bold(palette.text), Target::Command(command));
    }
    for (slot, Item { text, style, command }) in
        items_that_fit(app, area.width.saturating_sub(bar.width() + 2))
    {
        if slot == Slot::Speed {
            bar.add("- ", bold(palette.good), Target::Command("slower"));
            bar.add(text, style, Target::Panel);
            bar.add(" +", bold(palette.good), Target::Command(command));
        } else {
            bar.add(text, style, Target::Command(command));
        }
        bar.add_gap(GAP.into());
    }
    bar.draw(painter, area);
}

/// Chooses items, the most important first, while they fit in `room`, and returns them in their order on the line.
fn items_that_fit(app: &App, mut room: u16) -> Vec<(Slot, Item)> {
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

    let labels: Vec<_> = labels.into_iter().map(with_grouped_digits).collect();

    // The verdict takes a shorter label if that leaves this much room for the items after it.
    let mut reserved = 0;
    if is_holding {
        if let Some(tool) = &tool {
            reserved += columns(tool.text.as_str()) + GAP;
        }
    } else {
        if let Some(name) = name {
            reserved += columns(shortened(name).as_str()) + GAP;
        }
        if world.rule() != Rule::default() {
            reserved += columns(shortened(&rule).as_str()) + GAP;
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
    // The figure is padded, so that the + stays under the pointer that clicks it.
    wanted.push((Slot::Speed, Item::new(format!("{:>4}", speed_text(context)), fg(palette.faint), "faster")));
    if !is_holding && let Some(label) = labels.last() {
        wanted.push((Slot::Verdict, Item::new(label, fg(palette.accent), verdict_command)));
    }
    if let Some(name) = name {
        wanted.push((Slot::Name, Item::new(shortened(name), fg(palette.text), "pick-pattern")));
    }
    wanted.push((Slot::Rule, Item::new(shortened(&rule), fg(palette.faint), "pick-rule")));
    wanted.push((Slot::World, Item::new(edges, fg(palette.faint), "pick-edges")));

    let longest_label = |room| labels.iter().find(move |text| columns(text.as_str()) <= room);
    let mut chosen = Vec::new();
    for (slot, mut item) in wanted {
        if slot == Slot::Verdict
            && let Some(label) = longest_label(room.saturating_sub(reserved)).or(longest_label(room))
        {
            item.text = label.clone();
        }
        let width = columns(item.text.as_str()) + if slot == Slot::Speed { SPEED_BUTTONS_WIDTH } else { 0 };
        if width <= room {
            room = room.saturating_sub(width + GAP);
            chosen.push((slot, item));
        }
    }
    chosen.sort_by_key(|&(slot, _)| slot);
    chosen
}

/// Says whether the world is playing, paused or busy.
fn state_item(context: Context) -> Item {
    let palette = &context.view.appearance.palette;
    let playback = &context.document.playback;
    let accent = bold(palette.accent);
    match (context.document.activity(), playback.goal()) {
        (Some(Activity::Job(label)), _) => Item::new(format!("▶ {label}…"), accent, "cancel"),
        (Some(Activity::Replay { goal, percent }), _) => {
            Item::new(with_grouped_digits(format!("▶ going to {goal}: {percent}%")), accent, "cancel")
        }
        (None, Some(goal)) => Item::new(with_grouped_digits(format!("▶ going to {goal}")), accent, "cancel"),
        _ if playback.is_playing() => Item::new("▶ playing", fg(palette.good), "play-pause"),
        _ => Item::new("‖ paused ", accent, "play-pause"),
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
