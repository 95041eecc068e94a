//! The status line.

use ratatui::style::Style;

use super::painter::{Painter, bold, ink, inset, width_of};
use crate::app::{App, Command, Mode, Notice, Speed, Target};
use crate::geometry::Rect;

const GAP: i64 = 2;
const MAX_NAME_CHARS: usize = 28;

/// From left to right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    State,
    Recording,
    Speed,
    Name,
    Rule,
    World,
    Doing,
    Verdict,
}

struct Item {
    text: String,
    style: Style,
    command: Command,
}

/// Returns whether a long notice has taken the row of the hints too.
pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect, hints: Rect) -> bool {
    let palette = &app.palette;
    painter.fill(area, palette.panel);
    let mut rest = inset(area, i64::from(area.width >= 30), 0);
    // Padding keeps the line from jumping as the numbers change.
    let padding = if area.width >= 60 { 4 } else { 0 };
    for (label, number, command) in
        [("Gen ", app.world().generation(), Command::GoTo), ("Pop ", app.population, Command::Graph)]
    {
        let start = rest;
        rest = painter.text(rest, label, ink(palette.faint));
        rest = inset(painter.text(rest, &format!("{number:<padding$}"), bold(palette.text)), 1, 0);
        painter.target(inset(start, 0, rest.width), Target::Command(command));
    }
    if let Some(notice) = &app.notice {
        return draw_notice(painter, notice, inset(rest, 1, 0), hints);
    }
    for Item { text, style, command } in items_that_fit(app, rest.width - 1) {
        painter.target(Rect { width: width_of(&text), ..rest }, Target::Command(command));
        rest = inset(painter.text(rest, &text, style), GAP, 0);
    }
    false
}

fn draw_notice(painter: &mut Painter, notice: &Notice, area: Rect, hints: Rect) -> bool {
    let style = if notice.is_error { bold(painter.palette.bad) } else { ink(painter.palette.accent) };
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
    let (palette, playback, world) = (&app.palette, &app.playback, app.world());
    let item = |text: String, style, command| Some(Item { text, style, command });
    let state = match playback.goal {
        Some(goal) => item(format!("▶ going to {goal}"), bold(palette.accent), Command::Cancel),
        None if playback.is_playing => item("▶ playing".into(), ink(palette.good), Command::PlayPause),
        None => item("‖ paused".into(), bold(palette.accent), Command::PlayPause),
    };
    let speed = match playback.clock.achieved().filter(|_| playback.is_playing) {
        Some(rate) if playback.clock.speed == Speed::Max => format!("max {}/s", abbreviated(rate)),
        Some(rate) => format!("{}/s of {}", abbreviated(rate), playback.clock.speed),
        None => playback.clock.speed.to_string(),
    };
    let doing = match (&app.mode, app.selection()) {
        (Mode::Holding(ghost), _) => {
            item(format!("holding {}", shortened(&ghost.name)), bold(palette.accent), Command::Cancel)
        }
        (_, Some(area)) => item(format!("selected {}", area.size()), bold(palette.accent), Command::Cancel),
        _ => None,
    };
    let verdict = app.verdict();
    let wanted = [
        (Place::State, state),
        (
            Place::Recording,
            app.files
                .is_recording()
                .then(|| item("● rec".into(), bold(palette.bad), Command::Record))
                .flatten(),
        ),
        (Place::Doing, doing),
        (Place::Speed, item(speed, ink(palette.faint), Command::Faster)),
        (
            Place::Verdict,
            verdict.and_then(|verdict| item(verdict.brief(), ink(palette.accent), Command::Census)),
        ),
        (
            Place::Name,
            app.history
                .provenance()
                .notes
                .name
                .as_ref()
                .and_then(|name| item(shortened(name), ink(palette.text), Command::PickPattern)),
        ),
        (Place::Rule, item(shortened(&world.rule().label()), ink(palette.faint), Command::PickRule)),
        (Place::World, item(world.topology().description(), ink(palette.faint), Command::PickEdges)),
    ];
    let mut chosen = Vec::new();
    for (place, mut item) in wanted.into_iter().filter_map(|(place, item)| Some((place, item?))) {
        if let Some(full) = verdict
            .map(|verdict| verdict.to_string())
            .filter(|full| place == Place::Verdict && width_of(full) <= room)
        {
            item.text = full;
        }
        if width_of(&item.text) <= room {
            room -= width_of(&item.text) + GAP;
            chosen.push((place, item));
        }
    }
    chosen.sort_by_key(|&(place, _)| place);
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
