//! The population graph.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::paint::screen::{CharRect, PixelRect, PixelSize};
use crate::paint::widgets::{Painter, color, columns, divider, ellipsized, fg};
use crate::paint::with_grouped_digits;
use crate::paint::{Raster, Surface};

/// Each sample is a generation and its population.
pub(super) fn draw(painter: &mut Painter, samples: &[(u64, u128)], area: Rect) {
    let palette = painter.palette;
    if area.is_empty() {
        return;
    }
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let max_population = samples.iter().map(|&(_, population)| population).max().unwrap_or(0).max(1);
    let title = Span::styled(
        with_grouped_digits(format!(" Population, generations {first} to {last} ")),
        fg(palette.faint),
    );
    let block = divider(palette).title(ellipsized(vec!["─".into(), title], area.width));
    painter.fill(area, palette.background);
    painter.render(&block, area);

    // The labels are not the chart's own, as an image needs them too.
    let max_label = Span::styled(with_grouped_digits(max_population), fg(palette.faint));
    let body = block.inner(area).inner(Margin::new(1, 0));
    let [labels, _, plot] = Layout::horizontal([Length(columns(&max_label)), Max(1), Fill(1)]).areas(body);
    let [top, _, bottom] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(labels);
    painter.line(max_label, top);
    painter.line(Span::styled("0", fg(palette.faint)).into_right_aligned_line(), bottom);

    // For each of so many columns, its population as a share of the largest.
    let shares = |columns: i64| -> Vec<f64> {
        let share_at = |column: i64| {
            let elapsed = u128::from(last - first) * column as u128 / (columns - 1).max(1) as u128;
            let generation = first + elapsed as u64;
            let (_, population) = samples[samples.partition_point(|&(sampled, _)| sampled <= generation) - 1];
            population as f64 / max_population as f64
        };
        (0..columns).map(share_at).collect()
    };
    let characters = CharRect::from(plot);
    match painter.surface {
        Surface::Pixels { character, .. } => {
            let size = characters.pixels(character).size();
            draw_image(painter, &shares(size.width), characters, size);
        }
        Surface::Characters(_) => draw_chart(painter, &shares(2 * characters.width), plot),
    }
}

fn draw_chart(painter: &mut Painter, shares: &[f64], plot: Rect) {
    let palette = painter.palette;
    let points: Vec<_> = shares.iter().enumerate().map(|(column, &share)| (column as f64, share)).collect();
    let curve = Dataset::default()
        .data(&points)
        .graph_type(GraphType::Line)
        .marker(Marker::Braille)
        .style(fg(palette.good));
    let chart = Chart::new(vec![curve])
        .style(Style::new().bg(color(palette.background)))
        .x_axis(Axis::default().bounds([0.0, points.len() as f64 - 1.0]))
        .y_axis(Axis::default().bounds([0.0, 1.0]));
    painter.render(chart, plot);
}

/// The rows that join the curve in this column to that in the one before.
fn stroke(curve: &[i64], column: usize) -> Range<i64> {
    let here = curve[column];
    let before = curve[column.saturating_sub(1)];
    here.min(before + 1)..here.max(before - 1) + 1
}

fn draw_image(painter: &mut Painter, shares: &[f64], plot: CharRect, size: PixelSize) {
    let palette = painter.palette;
    let last_row = size.height - 1;
    let curve: Vec<_> =
        shares.iter().map(|share| last_row - (share * last_row as f64).round() as i64).collect();
    let mut raster = Raster::filled(size, palette.background);
    let tint = palette.mix(palette.background, palette.good, 0.16);
    for (column, x) in (0..curve.len()).zip(0..) {
        let line = stroke(&curve, column);
        raster.fill(PixelRect::from_ranges(x..x + 1, line.end..size.height), tint);
        raster.fill(PixelRect::from_ranges(x..x + 1, line.start..line.end + 1), palette.good);
    }
    painter.image(plot, raster);
}
