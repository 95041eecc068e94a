//! The line of key hints, which follows the tool and the bindings.

use crossterm::event::KeyEvent;

use crate::app::App;
use crate::app::feature::{Context, Hint, Overlay};
use crate::paint::screen::CharRect;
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
const WHILE_PLAYING: HintTable = &[
    ("play-pause", "pause"),
    ("why", "why"),
    ("pick-pattern", "patterns"),
    ("new-soup", "soup"),
    ("clear", "clear"),
    ("faster", "faster"),
    ("slower", "slower"),
    ("census", "census"),
    ("pick-rule", "rules"),
    ("next-theme", "theme"),
    ("screensaver", "screensaver"),
    ("fit", "fit"),
    ("graph", "graph"),
    ("palette", "commands"),
    ("help", "help"),
    ("quit", "quit"),
];
const WHILE_PAUSED: HintTable = &[
    ("play-pause", "play"),
    ("step-forward", "step"),
    ("step-back", "back"),
    ("reset", "reset"),
    ("why", "why"),
    ("undo", "undo"),
    ("pick-pattern", "patterns"),
    ("clear", "clear"),
    ("select", "select"),
    ("identify", "identify"),
    ("census", "census"),
    ("go-to", "go to"),
    ("save", "save"),
    ("palette", "commands"),
    ("help", "help"),
    ("quit", "quit"),
];

pub(super) fn draw(painter: &mut Painter, app: &App, area: CharRect) {
    let hints = match app.overlay() {
        Some(overlay) => for_overlay(overlay),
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
        (Some(("point", "ask")), WHILE_EXPLAINING)
    } else if is_playing {
        (Some(("click", "draw")), WHILE_PLAYING)
    } else {
        (Some(("click", "draw")), WHILE_PAUSED)
    };

    let hint = |name, label| keymap.hint(keymap.named(name)?, label);
    let mut hints = Vec::new();
    if let Some((keys, label)) = gesture {
        hints.push(KeyHint { keys: keys.into(), label, target: Target::Panel });
    }
    // Only a rule with states of its own has anything to choose.
    if tool.is_drawing() && !is_explaining && !is_busy && context.world().rule().has_own_states() {
        hints.extend(hint("pick-state", "state"));
    }
    for &(command, label) in table {
        let label = if command == "play-pause" && is_playing { "pause" } else { label };
        hints.extend(hint(command, label));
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
