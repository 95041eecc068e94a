//! The line of key hints, which follows the tool and the bindings.

use crate::app::{App, Context, Overlay};
use crate::command::Command;
use crate::geometry::CharRect;
use crate::keymap::Key;
use crate::widgets::{Painter, Target, bold, fg, inset, width_of};

struct Hint {
    keys: String,
    label: &'static str,
    target: Target,
}

impl Hint {
    fn width(&self) -> i64 {
        width_of(&self.keys) + width_of(self.label) + 3
    }
}

/// Hints are left out whole, from the end, but the last two always stay.
pub(super) fn draw(painter: &mut Painter, app: &App, area: CharRect) {
    let mut hints = app.overlay().map_or_else(|| for_tool(app.context()), for_overlay);
    while hints.iter().map(Hint::width).sum::<i64>() - 1 > area.width && !hints.is_empty() {
        hints.remove(hints.len().saturating_sub(3));
    }
    painter.fill(area, painter.palette.panel);
    let mut rest = inset(area, 1, 0);
    for hint in hints {
        painter.target(CharRect { width: hint.width() - 2, ..rest }, hint.target);
        rest = inset(painter.text(rest, &hint.keys, bold(painter.palette.good)), 1, 0);
        rest = inset(painter.text(rest, hint.label, fg(painter.palette.faint)), 2, 0);
    }
}

fn for_tool(Context { editor, keymap, .. }: Context) -> Vec<Hint> {
    use Command as C;
    let play = (C::PlayPause, if editor.playback().is_playing() { "pause" } else { "play" });
    let mouse = |keys: &str, label| Some(Hint { keys: keys.into(), label, target: Target::Panel });
    #[rustfmt::skip]
    let (lead, commands): (_, &[_]) = match editor.tool() {
        _ if editor.activity().is_some() => (None, &[(C::Help, "help"), (C::Cancel, "stop")]),
        tool if tool.is_moving() => (mouse("arrows", "move"), &[(C::Toggle, "put down"), (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"), (C::NextPhase, "phase"), (C::Help, "help"), (C::Cancel, "cancel")]),
        tool if tool.held().is_some() => (None, &[(C::Toggle, "stamp"), (C::RotateRight, "rotate"), (C::FlipAcross, "flip"), (C::NextPhase, "phase"),
            play, (C::Undo, "undo"), (C::StepForward, "step"), (C::Help, "help"), (C::Cancel, "let go")]),
        tool if tool.is_selecting() => (mouse("drag", "select"), &[(C::Copy, "copy"), (C::Cut, "cut"), (C::Toggle, "move"), (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"), (C::Fill, "fill"), (C::Erase, "erase"), (C::Help, "help"), (C::Cancel, "done")]),
        _ if editor.camera().explains() => (mouse("point", "ask"), &[(C::StepForward, "step"), (C::StepBack, "back"), (C::Toggle, "toggle"), play,
            (C::ZoomOut, "zoom out"), (C::Select, "select"), (C::Help, "help"), (C::Why, "done")]),
        _ if editor.playback().is_playing() => (mouse("click", "draw"), &[play, (C::Why, "why"), (C::PickPattern, "patterns"), (C::NewSoup, "soup"), (C::Clear, "clear"),
            (C::Faster, "faster"), (C::Slower, "slower"), (C::Census, "census"), (C::PickRule, "rules"), (C::NextTheme, "theme"),
            (C::Screensaver, "screensaver"), (C::Fit, "fit"), (C::Graph, "graph"), (C::Palette, "commands"), (C::Help, "help"), (C::Quit, "quit")]),
        _ => (mouse("click", "draw"), &[play, (C::StepForward, "step"), (C::StepBack, "back"), (C::Reset, "reset"), (C::Why, "why"), (C::Undo, "undo"),
            (C::PickPattern, "patterns"), (C::Clear, "clear"), (C::Select, "select"), (C::Identify, "identify"), (C::Census, "census"), (C::GoTo, "go to"),
            (C::Save, "save"), (C::Palette, "commands"), (C::Help, "help"), (C::Quit, "quit")]),
    };
    let bound = |&(command, label): &(Command, &'static str)| {
        Some(Hint { keys: keymap.keys(command).next()?.to_string(), label, target: Target::Command(command) })
    };
    lead.into_iter().chain(commands.iter().filter_map(bound)).collect()
}

fn for_overlay(overlay: &dyn Overlay) -> Vec<Hint> {
    let hint = |&(keys, label, code): &(&str, _, _)| Hint {
        keys: keys.into(),
        label,
        target: Target::Key(Key::plain(code)),
    };
    overlay.hints().iter().map(hint).collect()
}
