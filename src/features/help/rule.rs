//! The rule in force, in words and in before-and-after pictures.

use ratatui::text::{Line, Span};
use torus_life::engine::Universe;
use torus_life::geometry::Point;
use torus_life::rule::{Family, Square};
use torus_life::text::{alternatives, counted};

use super::flow::Entry;
use crate::paint::widgets::{bold, color, fg, wrap_lines};
use crate::paint::{Palette, Shade};

pub(super) const PICTURE_WIDTH: u16 = 16;

/// One thing that can happen to a cell, with an example.
pub(super) struct Case {
    title: &'static str,
    text: String,
    example: Square,
    lives: bool,
}

pub(super) fn introduction(world: &Universe, why_key: &str, palette: &Palette, width: u16) -> Vec<Entry> {
    let rule = world.rule();
    let title = match rule.named() {
        _ if rule.is_life() => format!("The Game of Life ({why_key} shows it at work on your cells)"),
        _ if rule.file().is_some() => {
            format!("{}, a cellular automaton with {} states", rule.label(), rule.states())
        }
        Some(named) => format!("{} ({rule}), a relative of the Game of Life", named.name),
        None => format!("The rule {rule}, a relative of the Game of Life"),
    };
    let mut text = format!(
        "All cells change at once, each by how many of its {} neighbours are alive:",
        rule.neighbourhood().size()
    );
    if rule.life_like().is_none() {
        let summary = match rule.family() {
            Family::Larger(own) => format!("how many cells are alive up to {} cells away", own.range),
            _ => format!("its state and those of its {} neighbours", rule.neighbourhood().size()),
        };
        let description = rule.named().map_or("", |named| named.description);
        text = format!("All cells change at once, each by {summary}. {description}");
    } else if rule.states() > 2 {
        text = format!("A cell that dies takes {} to fade. {text}", counted(rule.states() - 2, "step"));
    } else if rule.life_like().is_some_and(|own| own.has_b0()) {
        text = format!("Empty space would fill, so the picture is inverted when it does. {text}");
    }
    let mut lines = wrap_lines(&title, bold(palette.accent), width);
    lines.extend(wrap_lines(&text, fg(palette.text), width));
    lines.into_iter().map(Entry::new).collect()
}

/// The cases that the rule has, of birth, survival and the ways to die.
pub(super) fn cases(world: &Universe) -> Vec<Case> {
    let Some(rule) = world.rule().life_like() else { return Vec::new() };
    let table = rule.table_at(world.generation());
    let neighbourhood = rule.neighbourhood();
    let count = |square: Square| square.count(neighbourhood);
    let squares =
        || Square::all().filter(|square| square.0 & !(neighbourhood.cells().0 | Square::CENTRE) == 0);
    let counts = |is_alive: bool, lives: bool| {
        let is_case = |square: Square| square.is_alive() == is_alive && table.lives(square) == lives;
        (0..=8)
            .filter(|&wanted| squares().any(|square| is_case(square) && count(square) == wanted))
            .collect::<Vec<u32>>()
    };
    let born = counts(false, true);
    let survives = counts(true, true);
    let dies = counts(true, false);
    let some = if table.counts(neighbourhood).is_some() { "" } else { ", placed so," };
    let case = |title, text, is_alive: bool, lives: bool, wanted: Option<&u32>| {
        let is_case = |square: &Square| {
            square.is_alive() == is_alive && table.lives(*square) == lives && Some(&count(*square)) == wanted
        };
        // One from the middle of the list has its neighbours scattered, as they might be anywhere.
        let examples: Vec<_> = squares().filter(is_case).collect();
        Some(Case { title, text, example: *examples.get(examples.len() * 2 / 5)?, lives })
    };
    let with = |counts: &[u32]| format!("with {}{some}", alternatives(counts));
    let mut cases = vec![
        case("Birth", format!("An empty cell {} is born.", with(&born)), false, true, born.last()),
        case("Survival", format!("A live cell {} survives.", with(&survives)), true, true, survives.first()),
    ];
    match (survives.first(), survives.last()) {
        (Some(&min), Some(&max)) if dies.iter().all(|count| !(min..=max).contains(count)) => cases.extend([
            case(
                "Loneliness",
                format!("With fewer than {min} it dies."),
                true,
                false,
                min.checked_sub(1).as_ref(),
            ),
            case("Crowding", format!("With more than {max} it dies."), true, false, Some(&(max + 1))),
        ]),
        (None, _) => cases.push(case("Death", "No live cell survives.".into(), true, false, dies.get(2))),
        _ => cases.push(case(
            "Death",
            "Any other live cell dies.".into(),
            true,
            false,
            dies.get(dies.len() / 2),
        )),
    }
    cases.into_iter().flatten().collect()
}

impl Case {
    pub fn entries(&self, palette: &Palette, width: u16) -> Vec<Entry> {
        let mut lines = vec![Span::styled(self.title, bold(palette.good)).into()];
        lines.extend((-1..=1).map(|y| self.picture_row(y, palette)));
        lines.extend(wrap_lines(&self.text, fg(palette.text), width));
        lines.into_iter().map(Entry::new).collect()
    }

    /// The picture of afterwards has the middle cell alone, as what becomes of the others depends on cells beyond.
    fn picture_row(&self, y: i64, palette: &Palette) -> Line<'static> {
        let cell = |text, colour| Span::styled(text, fg(colour).bg(color(palette.background)));
        let middle = |is_alive| cell(if is_alive { "██" } else { "[]" }, palette.accent);
        let neighbour = cell(if palette.has_tints { "██" } else { "▒▒" }, palette.of(Shade::Live(2)));
        let nothing = cell(if palette.has_tints { "  " } else { "· " }, palette.line);

        let mut before = Vec::new();
        let mut after = Vec::new();
        for x in -1..=1 {
            let offset = Point::new(x, y);
            let is_alive = self.example.has(offset);
            if offset == Point::ORIGIN {
                before.push(middle(is_alive));
                after.push(middle(self.lives));
            } else {
                before.push(if is_alive { neighbour.clone() } else { nothing.clone() });
                after.push(nothing.clone());
            }
        }
        let arrow = Span::styled(if y == 0 { " → " } else { "   " }, fg(palette.text));
        Line::from([before, vec![arrow], after].concat())
    }
}
