//! The facts and figures, then the comments, in a panel that scrolls.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use torus_life::analysis::Stats;
use torus_life::text::{capitalized, counted};

use super::About;
use crate::app::feature::Context;
use crate::paint::Palette;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{Painter, bold, centred_panel, draw_footer, ellipsized, fg, wrap_lines};
use crate::paint::with_grouped_digits;

const WIDTH: u16 = 84;
const FIGURE_WIDTH: usize = 25;

pub(super) fn draw(painter: &mut Painter, about: &About, space: CharRect, context: Context) {
    let palette = painter.palette;
    let notes = &context.document.history.provenance().notes;
    let width = WIDTH.min(Rect::from(space).width).saturating_sub(4);
    let mut lines = facts(about, palette, context);
    if let Some(emitter) = about.findings.as_ref().and_then(|findings| findings.emitter.as_ref()) {
        lines.push(Line::default());
        lines.push(Span::styled(capitalized(&emitter.kind.to_string()), bold(palette.accent)).into());
        lines.extend(wrap_lines(&format!("It {}.", emitter.behaviour()), fg(palette.text), width));
    }
    for (subject, stats) in about.findings.iter().flat_map(|findings| &findings.figures) {
        lines.push(Line::default());
        lines.push(Span::styled(subject, bold(palette.accent)).into());
        lines.extend(figures(stats, palette, width));
        for (name, rules) in stats.rule_rows() {
            lines.extend(wrap_lines(&format!("{name} {rules}"), fg(palette.text), width));
        }
    }
    if !notes.comments.is_empty() {
        lines.push(Line::default());
    }
    // Only so many comments are wrapped as can come into view.
    let max_comments = about.top.get().saturating_add(space.height as usize);
    for comment in notes.comments.iter().take(max_comments) {
        lines.extend(wrap_lines(comment, fg(palette.text), width));
    }

    let height = u16::try_from(lines.len() + 2).unwrap_or(u16::MAX);
    let inside = centred_panel(painter, space, WIDTH, height, notes.name.as_deref().unwrap_or("This world"));
    let last_top = lines.len().saturating_sub(inside.height.into());
    let top = about.top.get().min(last_top);
    about.top.set(top);
    // A file may have more lines than `Paragraph::scroll` can count.
    let in_view = lines.into_iter().skip(top).take(inside.height.into());
    painter.render(Paragraph::new(Vec::from_iter(in_view.map(|line| ellipsized(line, width)))), inside);

    if top < last_top || max_comments < notes.comments.len() {
        draw_footer(painter, inside, "↓ more", fg(palette.accent));
    } else if top > 0 {
        draw_footer(painter, inside, "end", fg(palette.faint));
    }
}

/// The author, the size and the rule, and the verdict if there are no figures to say more.
fn facts(about: &About, palette: &Palette, context: Context) -> Vec<Line<'static>> {
    let world = context.world();
    let mut lines = Vec::new();
    if let Some(author) = &context.document.history.provenance().notes.author {
        lines.push(Span::styled(author.clone(), fg(palette.text)).into());
    }

    let cells = with_grouped_digits(counted(context.view.frame.population, "cell"));
    let size = world.bounds().map(|bounds| format!(" in {}", bounds.size())).unwrap_or_default();
    let facts = format!("{cells}{size} · {} · {}", world.rule().label(), world.topology().description());
    lines.push(Span::styled(facts, fg(palette.faint)).into());

    if about
        .findings
        .as_ref()
        .is_none_or(|findings| findings.figures.is_empty() && findings.emitter.is_none())
        && let Some(verdict) = context.document.verdict()
    {
        lines.push(Span::styled(capitalized(&verdict.labels(None)[0]), fg(palette.accent)).into());
    }
    lines
}

/// The figures, in as many columns as fit.
fn figures(stats: &Stats, palette: &Palette, width: u16) -> Vec<Line<'static>> {
    let per_line = (usize::from(width) / FIGURE_WIDTH).max(1);
    let mut lines = Vec::new();
    for row in stats.rows().chunks(per_line) {
        let mut text = String::new();
        for (name, figure) in row {
            text += &format!("{:<FIGURE_WIDTH$}", format!("{name} {figure}"));
        }
        lines.push(Span::styled(text.trim_end().to_string(), fg(palette.text)).into());
    }
    lines
}
