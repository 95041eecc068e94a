//! The picture where the world will be, and its settings where the timeline and the status line are.

use crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use torus_life::text::counted;

use super::PicturePreview;
use crate::app::feature::Context;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, Target, bold, draw_fitted, draw_gauge, fg};
use crate::paint::{Zoom, with_grouped_digits};
use crate::picture::Threshold;

const SETTINGS_ROWS: u16 = 2;

pub(super) fn draw(preview: &PicturePreview, painter: &mut Painter, space: CharRect, context: Context) {
    let palette = painter.palette;
    let layout = context.view.camera.layout();
    let whole = Rect { height: layout.status.bottom().max(Rect::from(space).bottom()), ..space.into() };
    let [stage, settings] = Layout::vertical([Fill(1), Length(SETTINGS_ROWS)]).areas(whole);
    painter.target(whole, Target::Panel);

    painter.fill(stage, palette.background);
    if let Some(shown) = &preview.shown
        && stage.width > 1
        && stage.height > 1
    {
        draw_fitted(painter, stage.into(), &shown.world, shown.area, Zoom::DRAWING);
    }

    painter.fill(settings, palette.panel);
    let [title, controls] = Layout::vertical([Length(1); 2]).areas(settings.inner(Margin::new(1, 0)));
    draw_title(preview, painter, title);
    draw_controls(preview, painter, controls, context);
}

fn draw_title(preview: &PicturePreview, painter: &mut Painter, area: Rect) {
    let palette = painter.palette;
    let picture = &preview.picture;
    let mut facts = format!("  {} · {}", picture.kind.name(), picture.size_in(preview.treatment.room));
    if let Some(shown) = &preview.shown {
        facts += &format!(" · {}", with_grouped_digits(counted(shown.world.population(), "live cell")));
    }
    let name = Span::styled(picture.name.as_deref().unwrap_or("Picture"), bold(palette.text));
    painter.line(Line::from(vec![name, Span::styled(facts, fg(palette.faint))]), area);
}

fn draw_controls(preview: &PicturePreview, painter: &mut Painter, area: Rect, context: Context) {
    let palette = painter.palette;
    let treatment = preview.treatment;
    let is_fitted = preview.picture.size_in(treatment.room) != preview.picture.size_in(None);
    let [invert, dither, fit, slider] =
        Layout::horizontal([Length(10), Length(10), Length(7), Fill(1)]).spacing(2).areas(area);
    let switches = [
        ("invert", 'i', treatment.is_inverted, true, invert),
        ("dither", 'd', treatment.is_dithered, true, dither),
        ("fit", 'f', is_fitted, preview.can_switch_fit(context), fit),
    ];
    for (label, key, is_on, is_enabled, place) in switches {
        let mark = if is_on { Span::styled("✓", bold(palette.accent)) } else { Span::raw(" ") };
        let colour = if is_enabled { palette.text } else { palette.line };
        let line = Line::from(vec![Span::raw("["), mark, Span::raw("] "), Span::raw(label)]);
        painter.line(line.style(fg(colour)), place);
        painter.target(place, Target::Key(KeyCode::Char(key).into()));
    }
    draw_slider(painter, slider, treatment.threshold);
}

fn draw_slider(painter: &mut Painter, area: Rect, threshold: Threshold) {
    let palette = painter.palette;
    let [label, track, figure] = Layout::horizontal([Length(9), Max(21), Length(3)]).spacing(1).areas(area);
    painter.line(Span::styled("threshold", fg(palette.text)), label);
    painter.line(Span::styled(threshold.to_string(), bold(palette.text)), figure);
    if track.area() < 2 {
        return;
    }

    let last = usize::from(track.width - 1);
    let head = ((threshold.percent() as usize * last + 50) / 100) as u16;
    draw_gauge(painter, track, (f64::from(head) + 0.5) / f64::from(track.width));
    painter.line(Span::styled("●", fg(palette.accent)), Rect { x: track.x + head, width: 1, ..track });
    for (index, column) in track.columns().enumerate() {
        painter.target(column, Target::Button(100 * index / last));
    }
}
