//! The pages of help, and the sections of keys on them.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::flow::{Entry, Pages, Row};
use super::rule;
use crate::app::command::{Command, Group};
use crate::app::feature::Context;
use crate::app::keymap::{Key, Keymap};
use crate::paint::Palette;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, centred_panel, columns, draw_footer, fg, wrap_lines};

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
const KEY_WIDTH: u16 = 7;
const MIN_COLUMN_WIDTH: u16 = 35;

#[derive(Clone, Copy)]
enum Section {
    FirstKeys,
    Mouse,
    Keys(Group),
    /// The arrows, in three lines instead of twelve.
    Arrows,
}

/// The sections in each column.
const COLUMNS: [&[Section]; 8] = [
    &[Section::FirstKeys],
    &[Section::Mouse],
    &[Section::Keys(Group::Time), Section::Keys(Group::Understand)],
    &[Section::Keys(Group::Patterns)],
    &[Section::Keys(Group::Edit)],
    &[Section::Keys(Group::Pieces), Section::Arrows],
    &[Section::Keys(Group::View)],
    &[Section::Keys(Group::Program)],
];

/// `page` is taken modulo the number of pages.
pub(super) fn draw(painter: &mut Painter, page: isize, space: CharRect, context: Context) {
    let height = if space.height >= 42 { 42 } else { 21 };
    let inside = centred_panel(painter, space, 80, height, "Help");
    let pages = pages(inside, painter.palette, context);
    let page = page.rem_euclid(pages.len() as isize) as usize;
    for (row, area) in pages[page].iter().zip(inside.rows()) {
        row.draw(painter, area);
    }
    let footer = format!("← page {} of {} →", page + 1, pages.len());
    draw_footer(painter, inside, &footer, fg(painter.palette.accent));
}

fn pages(area: Rect, palette: &Palette, context: Context) -> Vec<Vec<Row>> {
    let mut pages = Pages::new(area);
    pages.add(&[context.world()], area.width, |world, width| rule::introduction(world, palette, width));
    pages.add(&rule::cases(context.world()), rule::PICTURE_WIDTH, |case, width| case.entries(palette, width));
    pages.add(&COLUMNS, MIN_COLUMN_WIDTH, |sections, width| {
        let blocks: Vec<_> =
            sections.iter().map(|section| section.entries(context.keymap, palette, width)).collect();
        blocks.join(&Entry::default())
    });
    pages.finish()
}

impl Section {
    fn title(self) -> &'static str {
        match self {
            Self::FirstKeys => "To begin with",
            Self::Mouse => "Mouse",
            Self::Keys(group) => group.title(),
            Self::Arrows => "Without a mouse",
        }
    }

    fn definitions(self, keymap: &Keymap) -> Vec<Definition> {
        let of_command = |command: Command| {
            let key = keymap.keys(command).next();
            Definition { key, ..Definition::new(&label_of(key), KEY_WIDTH, command.info().description) }
        };
        let letters =
            |commands: [Command; 4]| commands.map(|command| label_of(keymap.keys(command).last())).join(" ");
        match self {
            Self::FirstKeys => {
                FIRST_KEYS.iter().filter_map(|name| keymap.named(name)).map(of_command).collect()
            }
            Self::Mouse => MOUSE.map(|(term, meaning)| Definition::new(term, 12, meaning)).into(),
            Self::Keys(group) => {
                let arrows = [CURSOR, PAN, NUDGE].concat();
                let is_listed =
                    |command: &Command| command.info().group == group && !arrows.contains(command);
                keymap.commands().iter().copied().filter(is_listed).map(of_command).collect()
            }
            Self::Arrows => vec![
                Definition::new(&letters(CURSOR), 9, "Cursor, like the arrows"),
                Definition::new(&letters(PAN), 9, "Pan, like Shift and arrows"),
                Definition::new(&keymap.label(Command::NudgeLeft), 9, "Nudge; other arrows too"),
            ],
        }
    }

    fn entries(self, keymap: &Keymap, palette: &Palette, width: u16) -> Vec<Entry> {
        let mut entries = vec![Entry::new(Span::styled(self.title(), bold(palette.accent)))];
        for definition in self.definitions(keymap) {
            entries.extend(definition.entries(palette, width));
        }
        entries
    }
}

fn label_of(key: Option<Key>) -> String {
    key.map(|key| key.to_string()).unwrap_or_default()
}

/// A term, with its meaning wrapped to the right of it.
struct Definition {
    term: String,
    /// The column at which the meaning begins.
    indent: u16,
    meaning: &'static str,
    /// What a click on the first line presses.
    key: Option<Key>,
}

impl Definition {
    fn new(term: &str, min_indent: u16, meaning: &'static str) -> Self {
        Self { term: term.into(), indent: min_indent.max(columns(term) + 1), meaning, key: None }
    }

    fn entries(&self, palette: &Palette, width: u16) -> Vec<Entry> {
        let mut entries = Vec::new();
        for meaning in wrap_lines(self.meaning, fg(palette.text), width.saturating_sub(self.indent)) {
            let mut entry = Entry::default();
            if entries.is_empty() {
                entry = Entry {
                    key: self.key,
                    ..Entry::new(Span::styled(self.term.clone(), bold(palette.good)))
                };
            }
            entry.line.push_span(" ".repeat((self.indent - columns(&entry.line)).into()));
            entry.line.extend(meaning);
            entries.push(entry);
        }
        entries
    }
}
