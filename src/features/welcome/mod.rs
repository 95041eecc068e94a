//! The card of the first launch. It lies along the top, and goes at the first key or click, or else fades.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use crossterm::event::MouseEventKind;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};
use torus_life::error::Result;

use crate::app::feature::{Actions, Context, Feature};
use crate::app::files::remember;
use crate::app::message::Event;
use crate::app::view::ViewAction;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, color, fg};
use crate::paint::{Look, Palette, Shade};
use crate::storage::Preferences;

const WIDTH: i64 = 78;
const SENTENCE: &str = "Each square is born, lives or dies by how many neighbours are alive.";
const READING_TIME: Duration = Duration::from_secs(14);
const FADE_STEPS: u32 = 12;
const FADE_STEP: Duration = Duration::from_millis(90);

#[derive(Default)]
pub(crate) struct Welcome {
    /// When it next fades by a step; `None` before it has been shown and after it has gone.
    next_step: Option<Instant>,
    steps_faded: u32,
}

impl Welcome {
    fn is_gone(&self) -> bool {
        self.steps_faded == FADE_STEPS
    }

    fn go(&mut self, context: Context) {
        self.steps_faded = FADE_STEPS;
        self.next_step = None;
        remember(Preferences { welcomed: Some(true), ..Preferences::default() }, context.tasks);
    }
}

impl Feature for Welcome {
    fn intercept(&mut self, event: &Event, context: Context) -> Option<Actions> {
        let is_deliberate = match event {
            Event::Mouse(report) => report.kind != MouseEventKind::Moved,
            _ => matches!(event, Event::Key(_) | Event::Paste(_)),
        };
        if is_deliberate && !self.is_gone() {
            self.go(context);
        }
        None
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        if self.is_gone() || context.now < *self.next_step.get_or_insert(context.now + READING_TIME) {
            return Ok(Actions::new());
        }
        self.steps_faded += 1;
        self.next_step = Some(context.now + FADE_STEP);
        if self.is_gone() {
            self.go(context);
        }
        Ok(vec![ViewAction::Redraw.into()])
    }

    fn wake_at(&self) -> Option<Instant> {
        self.next_step
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        if !self.is_gone() {
            draw_card(painter, context, self.steps_faded as f32 / FADE_STEPS as f32);
        }
    }
}

/// `faded` goes from 0 to 1.
fn draw_card(painter: &mut Painter, context: Context, faded: f32) {
    let palette = painter.palette;
    let dimmed =
        |colour| if palette.has_tints { palette.mix(colour, palette.background, faded) } else { colour };
    let mut legend = Line::default();
    for (shade, meaning) in meanings(palette, context.view.appearance.look) {
        let swatch = if shade.is_solid() || palette.has_tints { " ██ " } else { " ·  " };
        legend.push_span(Span::styled(swatch, fg(dimmed(palette.of(shade))).bg(color(palette.background))));
        legend.push_span(Span::styled(format!(" {meaning}  "), fg(dimmed(palette.faint))));
    }
    let key = |name| context.keymap.label_of_named(name);
    let mut ways = Line::default();
    for (keys, meaning) in [
        ("click".into(), "a cell"),
        (key("tools"), "drawing tools"),
        (key("learn"), "learn by playing"),
        (key("help"), "all the keys"),
    ] {
        ways.push_span(Span::styled(keys, bold(dimmed(palette.good))));
        ways.push_span(format!(" {meaning}   "));
    }

    let space = context.view.camera.layout().world;
    let width = WIDTH.min(space.width);
    let lines = vec![Line::from(SENTENCE), legend, ways];
    let rows: i64 = lines.iter().map(|line| (line.width() as i64 - 1) / (width - 4).max(1) + 1).sum();
    let area =
        CharRect { x: (space.width - width) / 2, width, height: (rows + 2).min(space.height), ..space };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(fg(dimmed(palette.line)))
        .title(Span::styled(" The Game of Life ", bold(dimmed(palette.text))))
        .padding(Padding::horizontal(1));
    let style = Style::new().fg(color(dimmed(palette.text))).bg(color(dimmed(palette.panel)));
    painter.render(Clear, area.into());
    painter.render(Paragraph::new(lines).wrap(Wrap { trim: true }).block(block).style(style), area.into());
}

/// What the colours on the screen stand for.
fn meanings(palette: &Palette, look: Look) -> Vec<(Shade, &'static str)> {
    let has_ages = palette.of(Shade::Live(0)) != palette.of(Shade::Live(5));
    let mut meanings = if has_ages {
        vec![(Shade::Live(0), "newborn"), (Shade::Live(2), "young"), (Shade::Live(5), "old")]
    } else {
        vec![(Shade::Live(2), "alive")]
    };
    if look == Look::Trails && palette.of(Shade::Trail(0)) != palette.background {
        meanings.push((Shade::Trail(0), "the trail of a cell that died"));
    }
    meanings
}
