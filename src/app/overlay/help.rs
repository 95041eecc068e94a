//! Help: the rules of Life and the mouse, then every key.

use crossterm::event::KeyCode;

use super::{CLOSE, Hint, Overlay};
use crate::app::action::{Actions, AppAction, Context};
use crate::command::{COMMANDS, Command, Group};
use crate::geometry::CharRect;
use crate::keymap::{Key, Keymap};
use crate::widgets::{Painter, Target, bold, centred_panel, draw_footer, fg, inset, row_of, trim, width_of};

/// The rules and the mouse, then the keys on two pages.
const PAGES: usize = 3;
const RULES: [(&str, &str); 4] = [
    ("Loneliness", "A live cell with fewer than 2 live neighbours dies."),
    ("Survival", "A live cell with 2 or 3 lives on."),
    ("Crowding", "A live cell with more than 3 dies."),
    ("Birth", "An empty cell with exactly 3 comes alive."),
];
const MOUSE: [(&str, &str); 7] = [
    ("click", "Toggle a cell"),
    ("drag", "Paint"),
    ("right drag", "Pan"),
    ("wheel", "Zoom"),
    ("Ctrl+drag", "Select"),
    ("timeline", "Drag to rewind"),
    ("paste", "Hold any pattern text"),
];
const FIRST_KEYS: [Command; 7] = [
    Command::PlayPause,
    Command::StepForward,
    Command::StepBack,
    Command::PickPattern,
    Command::Why,
    Command::Census,
    Command::Palette,
];
const KEY_WIDTH: i64 = 7;

#[derive(Default)]
pub(in crate::app) struct Help {
    page: usize,
}

impl Overlay for Help {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        draw_page(painter, context.keymap, self.page, space);
    }

    fn hints(&self) -> &'static [Hint] {
        &[("←→", "more", KeyCode::Right), CLOSE]
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => vec![AppAction::Command(Command::Quit)],
            (KeyCode::Left | KeyCode::Up | KeyCode::PageUp | KeyCode::BackTab, _) => self.scroll(-1, context),
            (KeyCode::Right | KeyCode::Down | KeyCode::PageDown | KeyCode::Tab, _) => self.scroll(1, context),
            (_, None | Some(Command::Help | Command::Toggle)) => vec![AppAction::CloseOverlay],
            // Help names keys, so pressing one does what it says.
            (_, Some(command)) => vec![AppAction::CloseOverlay, AppAction::Command(command)],
        }
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        self.page = (self.page + PAGES).saturating_add_signed(steps) % PAGES;
        Actions::new()
    }
}

fn draw_page(painter: &mut Painter, keymap: &Keymap, page: usize, space: CharRect) {
    let inside = centred_panel(painter, space, 80, 21, "Help");
    let (left, right) = (inset(inside, 0, inside.width / 2 + 1), inset(inside, inside.width / 2, 0));
    let columns: [&[Group]; 2] = match page {
        0 => [&[], &[]],
        1 => [&[Group::Time, Group::Understand], &[Group::Patterns, Group::View]],
        _ => [&[Group::Edit], &[Group::Program]],
    };
    if page == 0 {
        draw_first_page(painter, keymap, inside, [left, right]);
    }
    for (mut area, groups) in [left, right].into_iter().zip(columns) {
        for &group in groups {
            // The arrows have two lines on the first page, instead of eight here.
            let is_listed = |name: &str| !name.starts_with("cursor-") && !name.starts_with("pan-");
            let commands: Vec<_> = COMMANDS
                .iter()
                .filter(|info| info.group == group && is_listed(info.name))
                .map(|info| info.command)
                .collect();
            draw_keys(painter, keymap, area, group.title(), &commands);
            area = trim(area, commands.len() as i64 + 2, 0);
        }
    }
    draw_footer(painter, inside, &format!("← page {} of {PAGES} →", page + 1), fg(painter.palette.accent));
}

fn draw_first_page(painter: &mut Painter, keymap: &Keymap, inside: CharRect, [left, right]: [CharRect; 2]) {
    let palette = painter.palette;
    painter.text(row_of(inside, 0), "The Game of Life", bold(palette.accent));
    painter.text(
        row_of(inside, 1),
        "Each cell has 8 neighbours, and all cells change at once:",
        fg(palette.text),
    );
    draw_pairs(painter, trim(inside, 2, 0), 12, &RULES);
    draw_keys(painter, keymap, trim(left, 7, 0), "To begin with", &FIRST_KEYS);
    painter.text(row_of(right, 7), "Mouse", bold(palette.accent));
    draw_pairs(painter, trim(right, 8, 0), 12, &MOUSE);
    let keys = |commands: [Command; 4]| {
        commands
            .map(|command| keymap.keys(command).last().map(|key| key.to_string()).unwrap_or_default())
            .join(" ")
    };
    let cursor = keys([Command::CursorLeft, Command::CursorDown, Command::CursorUp, Command::CursorRight]);
    let pan = keys([Command::PanLeft, Command::PanDown, Command::PanUp, Command::PanRight]);
    painter.text(row_of(inside, 16), "Without a mouse", bold(palette.accent));
    let moving =
        format!("Move the cursor, as the arrows do; {} toggles its cell", keymap.label(Command::Toggle));
    draw_pairs(
        painter,
        trim(inside, 17, 0),
        12,
        &[(&cursor, &moving), (&pan, "Pan, as Shift and the arrows do")],
    );
}

fn draw_pairs(painter: &mut Painter, area: CharRect, indent: i64, pairs: &[(&str, &str)]) {
    for (row, (term, meaning)) in (0..).zip(pairs) {
        painter.text(
            CharRect { width: indent.min(area.width), ..row_of(area, row) },
            term,
            bold(painter.palette.good),
        );
        painter.text(inset(row_of(area, row), indent, 0), meaning, fg(painter.palette.text));
    }
}

fn draw_keys(painter: &mut Painter, keymap: &Keymap, area: CharRect, title: &str, commands: &[Command]) {
    painter.text(row_of(area, 0), title, bold(painter.palette.accent));
    for (row, &command) in (1..).zip(commands) {
        let key = keymap.keys(command).next();
        let name = key.map(|key| key.to_string()).unwrap_or_default();
        draw_pairs(
            painter,
            row_of(area, row),
            KEY_WIDTH.max(width_of(&name) + 1),
            &[(&name, command.info().description)],
        );
        if let Some(key) = key {
            painter.target(row_of(area, row), Target::Key(key));
        }
    }
}
