//! The strip: the tools in place of the hints, and above the status line what the chosen one does and can be set to.

use crossterm::event::KeyCode;
use ratatui::style::Modifier;
use torus_life::geometry::Rect;
use torus_life::text::counted;

use super::mirror::Ways;
use super::tool::{DrawingTool, MIRROR_KEY};
use super::{Setting, Strip, commands};
use crate::app::command::Command;
use crate::app::feature::Context;
use crate::app::keymap::{Key, Keymap};
use crate::paint::widgets::{Bar, Painter, Target, bold, fg};

/// In a narrower window only the chosen tool has its name.
const MIN_WIDTH_FOR_NAMES: i64 = 80;

pub(super) fn draw(painter: &mut Painter, strip: &Strip, context: Context) {
    let layout = context.view.camera.layout();
    tools(strip, context).draw(painter, layout.hints);
    options(strip, context, layout.timeline.width.into()).draw(painter, layout.timeline);
}

fn tools(strip: &Strip, context: Context) -> Bar {
    let palette = &context.view.appearance.palette;
    let width = context.view.camera.screen().width;
    let is_typing = strip.is_typing(context);
    let mirror = (MIRROR_KEY, commands::MIRROR, strip.mirror.ways != Ways::Off);
    let buttons = DrawingTool::ALL
        .map(|tool| (tool.key(), tool.command(), tool == strip.tool))
        .into_iter()
        .chain([mirror]);
    let mut bar = Bar::default();
    for (digit, command, is_on) in buttons {
        let name = command.info().name;
        let target = Target::Command(name);
        // While words are typed, a digit is part of them.
        let key =
            if is_typing { " ".into() } else { label_of(Key::plain(KeyCode::Char(digit)), context.keymap) };
        let shown = if width >= MIN_WIDTH_FOR_NAMES || is_on { format!(" {name}") } else { String::new() };
        if is_on {
            bar.add(format!("{key}{shown}"), bold(palette.accent).add_modifier(Modifier::REVERSED), target);
        } else {
            bar.add(key, bold(palette.good), target);
            bar.add(shown, fg(palette.faint), target);
        }
        bar.add_gap(2);
    }
    bar
}

fn options(strip: &Strip, context: Context, width: i64) -> Bar {
    let palette = &context.view.appearance.palette;
    let keymap = context.keymap;
    let options = strip.options;
    let of_setting = |setting: Setting, label: String| {
        (label_of(setting.key(), keymap), label, Target::Button(setting as usize))
    };
    let of_command = |command: Command, label: &str| {
        (keymap.label(command), label.to_string(), Target::Command(command.info().name))
    };
    let ticked = |label: &str, is_on: bool| format!("[{}] {label}", if is_on { '✓' } else { ' ' });
    let filling = if options.is_solid { "solid" } else { "hollow" };

    let mut hints = match strip.tool {
        _ if strip.is_moving_axes => Vec::new(),
        DrawingTool::Pencil | DrawingTool::Eraser | DrawingTool::Spray => {
            vec![of_setting(Setting::Main, format!("size {}", options.size))]
        }
        DrawingTool::Line => vec![of_setting(Setting::Main, ticked("snap", options.snaps))],
        DrawingTool::Box => {
            vec![
                of_setting(Setting::Main, filling.into()),
                of_setting(Setting::Square, ticked("square", options.is_square)),
            ]
        }
        DrawingTool::Ellipse => {
            vec![
                of_setting(Setting::Main, filling.into()),
                of_setting(Setting::Square, ticked("circle", options.is_square)),
            ]
        }
        DrawingTool::Flood => Vec::new(),
        DrawingTool::Text => vec![of_setting(Setting::Main, format!("size {}", options.text_size))],
    };
    let is_typing = strip.is_typing(context);
    if strip.mirror.ways != Ways::Off && !is_typing && !strip.is_moving_axes {
        let ways = format!("mirror {}", strip.mirror.ways.name());
        hints.push((
            label_of(Key::plain(KeyCode::Char(MIRROR_KEY)), keymap),
            ways,
            Target::Command("mirror"),
        ));
        hints.push(of_setting(Setting::Axes, "axes".into()));
    }
    let is_under_way = is_typing || strip.is_moving_axes || strip.start_of_shape().is_some();
    if !is_under_way {
        if context.world().rule().has_own_states() {
            hints.extend(keymap.named("pick-state").map(|command| of_command(command, "state")));
        }
        hints.push(of_command(
            Command::PlayPause,
            if context.document.playback.is_playing() { "pause" } else { "play " },
        ));
        hints.push(of_command(Command::Clear, "clear"));
        hints.push(of_command(Command::Undo, "undo"));
    }
    let leave = of_command(Command::Cancel, if is_under_way { "cancel" } else { "done" });

    let advice = advice(strip, context);
    let width_of_hint = |(key, label, _): &(String, String, Target)| (key.len() + label.len() + 3) as i64;
    let mut room = width - 1 - width_of_hint(&leave) - advice.chars().count() as i64;
    let mut bar = Bar::default();
    bar.add(advice, fg(palette.text), Target::Panel);
    bar.add_gap(2);
    hints.retain(|hint| {
        room -= width_of_hint(hint);
        room >= 0
    });
    for (key, label, target) in hints.into_iter().chain([leave]) {
        bar.add_hint(key, label, target, palette);
    }
    bar
}

/// A key that the user has bound to something else is not offered.
fn label_of(key: Key, keymap: &Keymap) -> String {
    if keymap.is_rebound(key) { " ".into() } else { key.to_string() }
}

/// What to do next, or the size of the shape that is being made.
fn advice(strip: &Strip, context: Context) -> String {
    let enter = context.keymap.label(Command::Toggle);
    if strip.is_moving_axes {
        return format!("Click, or press {enter}, where the axes are to cross");
    }
    if let Some(start) = strip.start_of_shape() {
        let size = Rect::spanning(start, strip.options.end_of(strip.tool, start, strip.aim(context))).size();
        let figure = if strip.tool == DrawingTool::Line {
            counted(size.width.max(size.height) as u64, "cell")
        } else {
            size.to_string()
        };
        return if strip.drag.is_some() {
            format!("{figure:<9}")
        } else {
            format!("{figure:<9} {enter} or a click ends it")
        };
    }
    match strip.tool {
        DrawingTool::Text if strip.words.as_str().trim().is_empty() => "Type your words".into(),
        DrawingTool::Text if !strip.text_fits(context) => {
            format!("Too large for this world: {enter} opens a new one")
        }
        DrawingTool::Text => format!("Click, or press {enter}, to put them down"),
        DrawingTool::Flood => format!("Click, or {enter}"),
        _ => format!("Drag, or {enter}"),
    }
}
