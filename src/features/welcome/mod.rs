//! The card of the first launch.

#[cfg(test)]
mod tests;

use crossterm::event::MouseEventKind;

use crate::app::feature::{Actions, Context, Feature};
use crate::app::files::remember;
use crate::app::message::Event;
use crate::paint::screen::{CharRect, CharSize};
use crate::paint::widgets::{Painter, bold, fg, inset, row_of, trim, wrap};
use crate::paint::{Look, Shade};
use crate::storage::Preferences;

const WIDTH: i64 = 50;
const SENTENCE: &str =
    "Each square is a cell that is born, lives or dies by how many of its neighbours are alive.";

/// Shown until a key or a click.
#[derive(Default)]
pub(crate) struct Welcome {
    is_dismissed: bool,
}

impl Feature for Welcome {
    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        let is_deliberate = match event {
            Event::Mouse(report) => report.kind != MouseEventKind::Moved,
            _ => matches!(event, Event::Key(_) | Event::Paste(_)),
        };
        if is_deliberate && !self.is_dismissed {
            self.is_dismissed = true;
            remember(Preferences { welcomed: Some(true), ..Preferences::default() }, context.tasks);
        }
        None
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        if !self.is_dismissed {
            draw_card(painter, context, context.view.camera.layout().above_bars());
        }
    }
}

fn draw_card(painter: &mut Painter, context: Context, space: CharRect) {
    let keymap = context.keymap;
    let palette = painter.palette;
    let width = WIDTH.min(space.width);
    let sentence_rows = wrap(SENTENCE, width - 4).len() as i64;
    let size = CharSize::new(width, (sentence_rows + 7).min(space.height));
    let inside = painter.card(space.centred(size), "The Game of Life");
    painter.wrapped(inside, SENTENCE, fg(palette.text));
    let rest = trim(inside, sentence_rows, 0);

    let has_ages = context.view.appearance.look != Look::Plain
        && palette.of(Shade::Live(0)) != palette.of(Shade::Live(5));
    let colours: &[_] = if has_ages { &[(0, "newborn"), (2, "young"), (5, "old")] } else { &[(2, "alive")] };
    let mut legend = row_of(rest, 1);
    for &(age, meaning) in colours {
        legend = painter.text(legend, "██", fg(palette.of(Shade::Live(age))));
        legend = painter.text(legend, &format!(" {meaning}   "), fg(palette.faint));
    }

    let key = |name| keymap.label_of_named(name);
    let ways = [
        [("click".into(), "draw a cell"), (key("play-pause"), "play or pause")],
        [(key("learn"), "learn by playing"), (key("help"), "all the keys")],
    ];
    for (row, pair) in (3..).zip(ways) {
        for (indent, (keys, meaning)) in [0, 25].into_iter().zip(pair) {
            let place = inset(row_of(rest, row), indent, 0);
            painter.text(place, &keys, bold(palette.good));
            painter.text(inset(place, 6.max(keys.len() as i64 + 1), 0), meaning, fg(palette.text));
        }
    }
}
