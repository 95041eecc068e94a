//! The line of key hints, which follows the tool and the bindings.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use crate::app::App;
use crate::app::feature::{Context, Hint, Overlay};
use crate::paint::widgets::{KeyHint, Painter, Target, draw_hints};

/// The names of commands to hint at, each with its label. Those that do not fit are left out from the end, except the last two.
type HintTable = &'static [(&'static str, &'static str)];

const WHILE_BUSY: HintTable = &[("help", "help"), ("cancel", "stop")];
const WHILE_MOVING: HintTable = &[
    ("toggle", "put down"),
    ("rotate-right", "rotate"),
    ("next-phase", "phase"),
    ("previous-phase", "back"),
    ("flip-left-right", "flip"),
    ("try-placements", "try all"),
    ("help", "help"),
    ("cancel", "cancel"),
];
const WHILE_HOLDING: HintTable = &[
    ("toggle", "stamp"),
    ("rotate-right", "rotate"),
    ("next-phase", "phase"),
    ("try-placements", "try all"),
    ("open-held", "open"),
    ("flip-left-right", "flip"),
    ("previous-phase", "back"),
    ("paste-mode", "mode"),
    ("play-pause", "play"),
    ("undo", "undo"),
    ("step-forward", "step"),
    ("help", "help"),
    ("cancel", "let go"),
];
const WHILE_SELECTING: HintTable = &[
    ("copy", "copy"),
    ("cut", "cut"),
    ("toggle", "move"),
    ("rotate-right", "rotate"),
    ("flip-left-right", "flip"),
    ("fill", "fill"),
    ("erase", "erase"),
    ("invert", "invert"),
    ("tile", "tile"),
    ("next-phase", "phase"),
    ("clear-outside", "crop"),
    ("nudge-right", "nudge"),
    ("help", "help"),
    ("cancel", "done"),
];
const WHILE_EXPLAINING: HintTable = &[
    ("step-forward", "step"),
    ("step-back", "back"),
    ("toggle", "toggle"),
    ("play-pause", "play"),
    ("zoom-out", "zoom out"),
    ("select", "select"),
    ("help", "help"),
    ("why", "done"),
];
/// The same while playing and while paused, so that nothing moves under the pointer. The first six and the last two
/// fit in 80 columns.
const BASICS: HintTable = &[
    ("tools", "draw"),
    ("play-pause", "play "),
    ("step-forward", "step"),
    ("reset", "reset"),
    ("clear", "clear"),
    ("pick-pattern", "patterns"),
    ("step-back", "back"),
    ("undo", "undo"),
    ("new-soup", "soup"),
    ("why", "why"),
    ("palette", "commands"),
    ("pick-rule", "rules"),
    ("select", "select"),
    ("fit", "fit"),
    ("census", "census"),
    ("next-theme", "theme"),
    ("screensaver", "screensaver"),
    ("save", "save"),
    ("help", "help"),
    ("quit", "quit"),
];

pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect) {
    let hints = match app.overlay() {
        Some(overlay) => for_overlay(overlay),
        None if app.features().iter().any(|feature| feature.draw_hints(painter, app.context())) => return,
        None => for_tool(app.context()),
    };
    draw_hints(painter, area, hints);
}

fn for_tool(context: Context) -> Vec<KeyHint> {
    let keymap = context.keymap;
    let tool = &context.view.tool;
    let is_busy = context.document.activity().is_some();
    let is_explaining = context.view.camera.explains();
    let is_playing = context.document.playback.is_playing();
    let (gesture, table) = if is_busy {
        (None, WHILE_BUSY)
    } else if tool.is_moving() {
        (Some(("arrows", "move")), WHILE_MOVING)
    } else if tool.held().is_some() {
        (None, WHILE_HOLDING)
    } else if tool.is_selecting() {
        (Some(("drag", "select")), WHILE_SELECTING)
    } else if is_explaining {
        (Some(("point", "why")), WHILE_EXPLAINING)
    } else {
        (None, BASICS)
    };

    let hint = |name, label| keymap.hint(keymap.named(name)?, label);
    let mut hints = Vec::new();
    if let Some((keys, label)) = gesture {
        hints.push(KeyHint { keys: keys.into(), label, target: Target::Panel });
    }
    for &(command, label) in table {
        let label = if command == "play-pause" && is_playing { "pause" } else { label };
        hints.extend(hint(command, label));
        // Only a rule with states of its own has anything to choose.
        if table == BASICS && command == "pick-pattern" && context.world().rule().has_own_states() {
            hints.extend(hint("pick-state", "state"));
        }
    }
    hints
}

fn for_overlay(overlay: &dyn Overlay) -> Vec<KeyHint> {
    let hint = |&(keys, label, code): &Hint| KeyHint {
        keys: keys.into(),
        label,
        target: Target::Key(KeyEvent::from(code)),
    };
    overlay.hints().iter().map(hint).collect()
}
