//! The status line.

use ratatui::style::Style;

use crate::app::App;
use crate::command::Command;
use crate::editor::{Activity, Notice, Speed};
use crate::geometry::CharRect;
use crate::widgets::{Painter, Target, bold, fg, inset, width_of};

const GAP: i64 = 2;
const MAX_NAME_CHARS: usize = 28;

/// From left to right.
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
    command: Command,
}

/// Returns whether a long notice has taken the row of the hints too.
pub(super) fn draw(painter: &mut Painter, app: &App, area: CharRect, hints: CharRect) -> bool {
    let (palette, editor) = (painter.palette, app.editor());
    painter.fill(area, palette.panel);
    let mut rest = inset(area, i64::from(area.width >= 30), 0);
    // Padding keeps the line from jumping as the numbers change.
    let padding = if area.width >= 60 { 4 } else { 0 };
    for (label, number, command) in [
        ("Gen ", editor.frame().generation, Command::GoTo),
        ("Pop ", editor.frame().population, Command::Graph),
    ] {
        let start = rest;
        rest = painter.text(rest, label, fg(palette.faint));
        rest = inset(painter.text(rest, &format!("{number:<padding$}"), bold(palette.text)), 1, 0);
        painter.target(inset(start, 0, rest.width), Target::Command(command));
    }
    if let Some(notice) = editor.notice() {
        return draw_notice(painter, notice, inset(rest, 1, 0), hints);
    }
    for Item { text, style, command } in items_that_fit(app, rest.width - 1) {
        painter.target(CharRect { width: width_of(&text), ..rest }, Target::Command(command));
        rest = inset(painter.text(rest, &text, style), GAP, 0);
    }
    false
}

fn draw_notice(painter: &mut Painter, notice: &Notice, area: CharRect, hints: CharRect) -> bool {
    let style = if notice.is_error { bold(painter.palette.bad) } else { fg(painter.palette.accent) };
    if width_of(&notice.text) <= area.width || hints.height == 0 {
        painter.text(area, &notice.text, style);
        return false;
    }
    let breaks = notice.text.match_indices(' ').map(|(at, _)| at);
    let (first, second) = notice
        .text
        .split_at(breaks.take_while(|&at| width_of(&notice.text[..at]) <= area.width).last().unwrap_or(0));
    painter.text(area, first, style);
    painter.fill(hints, painter.palette.panel);
    painter.text(inset(hints, 1, 0), second.trim_start(), style);
    true
}

/// The most important are chosen first, and then put in their order on the line.
fn items_that_fit(app: &App, mut room: i64) -> Vec<Item> {
    let editor = app.editor();
    let (palette, playback, world) = (&editor.appearance().palette, editor.playback(), editor.world());
    let item = |text: String, style, command| Some(Item { text, style, command });
    let state = match (editor.activity(), playback.goal()) {
        (Some(Activity::Job(label)), _) => item(format!("▶ {label}…"), bold(palette.accent), Command::Cancel),
        (Some(Activity::Replay { goal, percent }), _) => {
            item(format!("▶ going to {goal}: {percent}%"), bold(palette.accent), Command::Cancel)
        }
        (None, Some(goal)) => item(format!("▶ going to {goal}"), bold(palette.accent), Command::Cancel),
        _ if playback.is_playing() => item("▶ playing".into(), fg(palette.good), Command::PlayPause),
        _ => item("‖ paused".into(), bold(palette.accent), Command::PlayPause),
    };
    let speed = match playback.achieved_speed() {
        Some(rate) if playback.speed() == Speed::Max => format!("max {}/s", abbreviated(rate)),
        Some(rate) => format!("{}/s of {}", abbreviated(rate), playback.speed()),
        None => playback.speed().to_string(),
    };
    let tool = match (editor.tool().held(), editor.selection()) {
        (Some(held), _) => {
            item(format!("holding {}", shortened(&held.name)), bold(palette.accent), Command::Cancel)
        }
        (_, Some(area)) => item(format!("selected {}", area.size()), bold(palette.accent), Command::Cancel),
        _ => None,
    };
    let verdict = editor.verdict();
    let wanted = [
        (Slot::State, state),
        (
            Slot::Recording,
            app.is_recording().then(|| item("● rec".into(), bold(palette.bad), Command::Record)).flatten(),
        ),
        (Slot::Tool, tool),
        (Slot::Speed, item(speed, fg(palette.faint), Command::Faster)),
        (
            Slot::Verdict,
            verdict.and_then(|verdict| item(verdict.brief(), fg(palette.accent), Command::Census)),
        ),
        (
            Slot::Name,
            editor
                .history()
                .provenance()
                .notes
                .name
                .as_ref()
                .and_then(|name| item(shortened(name), fg(palette.text), Command::PickPattern)),
        ),
        (Slot::Rule, item(shortened(&world.rule().label()), fg(palette.faint), Command::PickRule)),
        (Slot::World, item(world.topology().description(), fg(palette.faint), Command::PickEdges)),
    ];
    let mut chosen = Vec::new();
    for (slot, mut item) in wanted.into_iter().filter_map(|(slot, item)| Some((slot, item?))) {
        if let Some(full) = verdict
            .map(|verdict| verdict.to_string())
            .filter(|full| slot == Slot::Verdict && width_of(full) <= room)
        {
            item.text = full;
        }
        if width_of(&item.text) <= room {
            room -= width_of(&item.text) + GAP;
            chosen.push((slot, item));
        }
    }
    chosen.sort_by_key(|&(slot, _)| slot);
    chosen.into_iter().map(|(_, item)| item).collect()
}

fn shortened(name: &str) -> String {
    name.char_indices().nth(MAX_NAME_CHARS).map_or(name.into(), |(end, _)| format!("{}…", &name[..end]))
}

fn abbreviated(rate: f64) -> String {
    match rate {
        ..10_000.0 => format!("{rate:.0}"),
        ..1_000_000.0 => format!("{:.0}k", rate / 1e3),
        _ => format!("{:.1}M", rate / 1e6),
    }
}
