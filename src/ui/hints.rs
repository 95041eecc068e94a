//! The line of key hints, which follows the mode and the bindings.

use crossterm::event::KeyCode;

use super::painter::{Painter, bold, ink, inset, width_of};
use crate::app::{App, Command, Ghost, Key, Mode, Overlay, Target};
use crate::geometry::Rect;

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
pub(super) fn draw(painter: &mut Painter, app: &App, area: Rect) {
    let mut hints = app.overlay.as_ref().map_or_else(|| for_mode(app), for_overlay);
    while hints.iter().map(Hint::width).sum::<i64>() - 1 > area.width && !hints.is_empty() {
        hints.remove(hints.len().saturating_sub(3));
    }
    painter.fill(area, app.palette.panel);
    let mut rest = inset(area, 1, 0);
    for hint in hints {
        painter.target(Rect { width: hint.width() - 2, ..rest }, hint.target);
        rest = inset(painter.text(rest, &hint.keys, bold(app.palette.good)), 1, 0);
        rest = inset(painter.text(rest, hint.label, ink(app.palette.faint)), 2, 0);
    }
}

fn for_mode(app: &App) -> Vec<Hint> {
    use Command as C;
    let play = (C::PlayPause, if app.playback.is_playing { "pause" } else { "play" });
    let mouse = |keys: &str, label| Some(Hint { keys: keys.into(), label, target: Target::Panel });
    #[rustfmt::skip]
    let (lead, commands): (_, &[_]) = match app.mode {
        Mode::Holding(Ghost { source: Some(_), .. }) => (mouse("arrows", "move"), &[(C::Toggle, "put down"), (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"), (C::NextPhase, "phase"), (C::Help, "help"), (C::Cancel, "cancel")]),
        Mode::Holding(_) => (None, &[(C::Toggle, "stamp"), (C::RotateRight, "rotate"), (C::FlipAcross, "flip"), (C::NextPhase, "phase"),
            play, (C::Undo, "undo"), (C::StepForward, "step"), (C::Help, "help"), (C::Cancel, "let go")]),
        Mode::Selecting { .. } => (mouse("drag", "select"), &[(C::Copy, "copy"), (C::Cut, "cut"), (C::Toggle, "move"), (C::RotateRight, "rotate"),
            (C::FlipAcross, "flip"), (C::Fill, "fill"), (C::Erase, "erase"), (C::Help, "help"), (C::Cancel, "done")]),
        _ if app.view.explains => (mouse("point", "ask"), &[(C::StepForward, "step"), (C::StepBack, "back"), (C::Toggle, "or click: toggle"), play,
            (C::ZoomOut, "zoom out"), (C::Select, "select"), (C::Help, "help"), (C::Why, "done")]),
        _ if app.playback.is_playing => (mouse("click", "draw"), &[play, (C::PickPattern, "patterns"), (C::NewSoup, "soup"), (C::Clear, "clear"),
            (C::Faster, "faster"), (C::Slower, "slower"), (C::Why, "why"), (C::Census, "census"), (C::PickRule, "rules"), (C::NextTheme, "theme"),
            (C::Fit, "fit"), (C::Graph, "graph"), (C::Palette, "commands"), (C::Help, "help"), (C::Quit, "quit")]),
        _ => (mouse("click", "draw"), &[play, (C::StepForward, "step"), (C::StepBack, "back"), (C::Reset, "reset"), (C::Why, "why"), (C::Undo, "undo"),
            (C::PickPattern, "patterns"), (C::Clear, "clear"), (C::Select, "select"), (C::Identify, "identify"), (C::Census, "census"), (C::GoTo, "go to"),
            (C::Save, "save"), (C::Palette, "commands"), (C::Help, "help"), (C::Quit, "quit")]),
    };
    let bound = |&(command, label): &(Command, &'static str)| {
        Some(Hint {
            keys: app.settings.keymap.keys(command).next()?.to_string(),
            label,
            target: Target::Command(command),
        })
    };
    lead.into_iter().chain(commands.iter().filter_map(bound)).collect()
}

fn for_overlay(overlay: &Overlay) -> Vec<Hint> {
    use KeyCode as K;
    const CHOOSE: (&str, &str, KeyCode) = ("↑↓", "choose", K::Down);
    const CLOSE: (&str, &str, KeyCode) = ("Esc", "close", K::Esc);
    #[rustfmt::skip]
    let hints: &[_] = match overlay {
        Overlay::Help { .. } => &[("←→", "more", K::Right), CLOSE],
        Overlay::Picker(_) => &[CHOOSE, ("←→", "category", K::Right), ("Tab", "hold to stamp", K::Tab), ("Enter", "open", K::Enter), CLOSE],
        Overlay::Menu(menu) if menu.takes_rules => &[CHOOSE, ("Tab", "with a new soup", K::Tab), ("Enter", "on these cells", K::Enter), CLOSE],
        Overlay::Menu(_) => &[CHOOSE, ("Enter", "do it", K::Enter), CLOSE],
        Overlay::Prompt(prompt) if prompt.takes_path() => &[CHOOSE, ("Tab", "complete", K::Tab), ("Enter", "OK", K::Enter), CLOSE],
        Overlay::Prompt(_) => &[("Enter", "OK", K::Enter), CLOSE],
        Overlay::Question(_) => &[("y", "yes", K::Char('y')), ("n", "no", K::Char('n'))],
        Overlay::Census(list) if list.census.is_none() => &[("Esc", "cancel", K::Esc)],
        Overlay::Census(list) if list.census.as_ref().is_some_and(|census| census.entries.is_empty()) => &[CLOSE],
        Overlay::Census(_) => &[CHOOSE, ("Enter", "show me one", K::Enter), CLOSE],
    };
    hints
        .iter()
        .map(|&(keys, label, code)| Hint { keys: keys.into(), label, target: Target::Key(Key::plain(code)) })
        .collect()
}
