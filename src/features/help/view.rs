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

/// The first page has these commands, in two columns with the clicks that draw and erase.
const BASICS: [&[&str]; 2] = [
    &["tools", "play-pause", "step-forward", "reset", "clear", "pick-pattern"],
    &["undo", "faster", "learn", "palette", "help", "quit"],
];
const MOUSE: [(&str, &str); 7] = [
    ("drag", "Paint, or erase"),
    ("right drag", "Pan"),
    ("right click", "Pick up an object"),
    ("wheel", "Zoom"),
    ("Ctrl+drag", "Select"),
    ("timeline", "Drag to rewind"),
    ("paste", "Hold any pattern text"),
];
const KEY_WIDTH: u16 = 7;
const MIN_COLUMN_WIDTH: u16 = 35;

#[derive(Clone, Copy)]
enum Section {
    Basics,
    MoreBasics,
    Mouse,
    /// The commands of a group that have a key, apart from the basics.
    Keys(Group),
}

/// The sections in each column after the first page, paired so that a column fits in 80x24.
const COLUMNS: [[Section; 2]; 4] = [
    [Section::Keys(Group::Time), Section::Keys(Group::Edit)],
    [Section::Keys(Group::Patterns), Section::Keys(Group::View)],
    [Section::Keys(Group::Understand), Section::Mouse],
    [Section::Keys(Group::Pieces), Section::Keys(Group::Program)],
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
    pages.add(&[Section::Basics, Section::MoreBasics], MIN_COLUMN_WIDTH, |section, width| {
        section.entries(context.keymap, palette, width)
    });
    let why_key = context.keymap.label_of_named("why");
    pages.add(&[context.world()], area.width, |world, width| {
        rule::introduction(world, &why_key, palette, width)
    });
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
            Self::Basics => "The basics",
            Self::MoreBasics => "Mistakes, and more",
            Self::Mouse => "Mouse",
            Self::Keys(group) => group.title(),
        }
    }

    fn definitions(self, keymap: &Keymap) -> Vec<Definition> {
        let with_first = |first: Definition, names: &[&str]| {
            let commands = names.iter().filter_map(|name| keymap.named(name));
            [first].into_iter().chain(commands.map(|command| Definition::of(command, keymap))).collect()
        };
        match self {
            Self::Basics => with_first(Definition::new("click", KEY_WIDTH, "Draw a cell"), BASICS[0]),
            Self::MoreBasics => {
                with_first(Definition::new("click", KEY_WIDTH, "On a live cell, erase it"), BASICS[1])
            }
            Self::Mouse => MOUSE.map(|(term, meaning)| Definition::new(term, 12, meaning)).into(),
            Self::Keys(group) => {
                let is_listed = |&command: &Command| {
                    let info = command.info();
                    info.group == group
                        && keymap.keys(command).next().is_some()
                        && command.fold().is_none_or(|fold| fold.commands[0] == command)
                        && !BASICS.iter().any(|names| names.contains(&info.name))
                };
                keymap
                    .commands()
                    .iter()
                    .copied()
                    .filter(is_listed)
                    .map(|command| Definition::of(command, keymap))
                    .collect()
            }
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
    fn of(command: Command, keymap: &Keymap) -> Self {
        let (term, meaning) = match command.fold() {
            Some(fold) => (keymap.label_of_fold(fold), fold.description),
            None => (keymap.label(command), command.info().description),
        };
        Self { key: keymap.keys(command).next(), ..Self::new(&term, KEY_WIDTH, meaning) }
    }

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
