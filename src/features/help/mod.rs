//! Help: the rule and the first keys, then every key.

mod flow;
mod rule;
#[cfg(test)]
mod tests;

use crossterm::event::KeyCode;
use flow::{Line, Pages, definition};

use crate::app::action::TimeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, CLOSE, Context, Feature, Hint, Launcher, Overlay};
use crate::app::keymap::{Key, Keymap};
use crate::paint::Palette;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, centred_panel, draw_footer, fg, row_of, width_of};

const MOUSE: [(&str, &str); 8] = [
    ("click", "Toggle a cell"),
    ("drag", "Paint"),
    ("right drag", "Pan"),
    ("right click", "Pick up an object"),
    ("wheel", "Zoom"),
    ("Ctrl+drag", "Select"),
    ("timeline", "Drag to rewind"),
    ("paste", "Hold any pattern text"),
];
const FIRST_KEYS: [&str; 8] =
    ["play-pause", "step-forward", "why", "pick-pattern", "learn", "census", "screensaver", "palette"];
const CURSOR: [Command; 4] =
    [Command::CursorLeft, Command::CursorDown, Command::CursorUp, Command::CursorRight];
const PAN: [Command; 4] = [Command::PanLeft, Command::PanDown, Command::PanUp, Command::PanRight];
const NUDGE: [Command; 4] = [Command::NudgeLeft, Command::NudgeDown, Command::NudgeUp, Command::NudgeRight];
const KEY_WIDTH: i64 = 7;
const MIN_COLUMN_WIDTH: i64 = 35;

pub(super) const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "help",
    default_keys: "? F1",
    description: "Help",
    sentence: "Shows the rule, and the keys.",
    keywords: &["keys", "manual", "shortcuts"],
    needs: Needs::Nothing,
    group: Group::Program,
    listed_after: Some(Command::Record),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |_| Ok(vec![AppAction::open(Help::default())]))
}

#[derive(Clone, Copy)]
enum Section {
    FirstKeys,
    Mouse,
    Keys(Group),
    /// The arrows, in three lines instead of twelve.
    Arrows,
}

#[derive(Default)]
struct Help {
    /// How many pages there are depends on the window, so this is taken modulo that.
    page: isize,
    was_playing: bool,
}

impl Overlay for Help {
    fn draw(&self, painter: &mut Painter, space: CharRect, context: Context) {
        let inside = centred_panel(painter, space, 80, if space.height >= 42 { 42 } else { 21 }, "Help");
        let pages = pages(inside, painter.palette, context);
        let page = self.page.rem_euclid(pages.len() as isize) as usize;
        for (row, line) in (0..).zip(&pages[page]) {
            line.draw(painter, row_of(inside, row));
        }
        draw_footer(
            painter,
            inside,
            &format!("← page {} of {} →", page + 1, pages.len()),
            fg(painter.palette.accent),
        );
    }

    fn hints(&self) -> &'static [Hint] {
        &[("←→", "more", KeyCode::Right), CLOSE]
    }

    fn opened(&mut self, context: Context) -> Actions {
        self.was_playing = context.document.playback.is_playing();
        if self.was_playing { vec![TimeAction::Pause.into()] } else { Actions::new() }
    }

    fn closed(&mut self) -> Actions {
        if self.was_playing { vec![TimeAction::Play.into()] } else { Actions::new() }
    }

    fn key(&mut self, key: Key, context: Context) -> Actions {
        match (key.code, context.keymap.command(key)) {
            (_, Some(Command::Quit)) => vec![AppAction::Command(Command::Quit)],
            (KeyCode::Left | KeyCode::Up | KeyCode::PageUp | KeyCode::BackTab, _) => self.scroll(-1, context),
            (KeyCode::Right | KeyCode::Down | KeyCode::PageDown | KeyCode::Tab, _) => self.scroll(1, context),
            (_, None | Some(COMMAND | Command::Toggle)) => vec![AppAction::CloseOverlay],
            // The world is seen to be paused, whatever it was before.
            (_, Some(Command::PlayPause)) => vec![AppAction::CloseOverlay, TimeAction::Play.into()],
            // Help names keys, so pressing one does what it says.
            (_, Some(command)) => vec![AppAction::CloseOverlay, AppAction::Command(command)],
        }
    }

    fn scroll(&mut self, steps: isize, _: Context) -> Actions {
        self.page += steps;
        Actions::new()
    }
}

fn pages(area: CharRect, palette: &Palette, context: Context) -> Vec<Vec<Line>> {
    let keymap = context.keymap;
    use Section::{Arrows, FirstKeys, Keys, Mouse};
    let mut pages = Pages::new(area);
    pages.add(&[context.world()], area.width, |world, width| rule::introduction(world, palette, width));
    pages.add(&rule::cases(context.world()), rule::PICTURE_WIDTH, |case, width| case.lines(palette, width));
    let columns: [&[Section]; 8] = [
        &[FirstKeys],
        &[Mouse],
        &[Keys(Group::Time), Keys(Group::Understand)],
        &[Keys(Group::Patterns)],
        &[Keys(Group::Edit)],
        &[Keys(Group::Pieces), Arrows],
        &[Keys(Group::View)],
        &[Keys(Group::Program)],
    ];
    pages.add(&columns, MIN_COLUMN_WIDTH, |sections, width| {
        let blocks: Vec<_> = sections.iter().map(|section| section.lines(keymap, palette, width)).collect();
        blocks.join(&Line::default())
    });
    pages.finish()
}

impl Section {
    fn lines(self, keymap: &Keymap, palette: &Palette, width: i64) -> Vec<Line> {
        let entry = |term: &str, indent: i64, meaning: &str, key: Option<Key>| {
            let keys = key.map(|key| (0, width, key)).into_iter().collect();
            let indent = indent.max(width_of(term) + 1);
            definition(
                Line { keys, ..Line::of(term, bold(palette.good)) },
                indent,
                meaning,
                fg(palette.text),
                width,
            )
        };
        let command = |command: Command| {
            let key = keymap.keys(command).next();
            entry(
                &key.map(|key| key.to_string()).unwrap_or_default(),
                KEY_WIDTH,
                command.info().description,
                key,
            )
        };
        let letters = |commands: [Command; 4]| {
            commands
                .map(|command| keymap.keys(command).last().map(|key| key.to_string()).unwrap_or_default())
                .join(" ")
        };
        let (title, entries): (_, Vec<_>) = match self {
            Self::FirstKeys => (
                "To begin with",
                FIRST_KEYS.iter().filter_map(|name| keymap.named(name)).map(command).collect(),
            ),
            Self::Mouse => ("Mouse", MOUSE.map(|(term, meaning)| entry(term, 12, meaning, None)).into()),
            Self::Keys(group) => {
                let commands = keymap.commands().iter().copied().filter(|own| own.info().group == group);
                (
                    group.title(),
                    commands
                        .filter(|own| ![CURSOR, PAN, NUDGE].as_flattened().contains(own))
                        .map(command)
                        .collect(),
                )
            }
            Self::Arrows => (
                "Without a mouse",
                vec![
                    entry(&letters(CURSOR), 9, "Cursor, like the arrows", None),
                    entry(&letters(PAN), 9, "Pan, like Shift and arrows", None),
                    entry(&keymap.label(Command::NudgeLeft), 9, "Nudge; other arrows too", None),
                ],
            ),
        };
        [Line::of(title, bold(palette.accent))].into_iter().chain(entries.into_iter().flatten()).collect()
    }
}
