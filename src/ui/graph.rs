//! The population graph.

use crate::geometry::{CharRect, DotPoint};
use crate::widgets::{Painter, braille, fg, inset, row_of, trim, width_of};

/// Each sample is a generation and its population.
pub(super) fn draw(painter: &mut Painter, samples: &[(u64, u128)], area: CharRect) {
    let palette = painter.palette;
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last().filter(|_| area.height > 0))
    else {
        return;
    };
    let max_population = samples.iter().map(|&(_, population)| population).max().unwrap_or(0).max(1);
    painter.fill(area, palette.background);
    painter.divider(row_of(area, 0));
    painter.text(
        inset(row_of(area, 0), 1, 0),
        &format!(" Population, generations {first} to {last} "),
        fg(palette.faint),
    );
    let (label, body) = (max_population.to_string(), inset(trim(area, 1, 0), 1, 1));
    let labels = CharRect { width: width_of(&label), ..body };
    painter.text_right(row_of(labels, 0), &label, fg(palette.faint));
    painter.text_right(row_of(labels, labels.height - 1), "0", fg(palette.faint));
    let plot = inset(body, labels.width + 1, 0);
    let (columns, rows) = (2 * plot.width, 4 * plot.height);
    let height_at = |column: i64| {
        let generation =
            first + (u128::from(last - first) * column as u128 / (columns - 1).max(1) as u128) as u64;
        let (_, population) = samples[samples.partition_point(|&(sampled, _)| sampled <= generation) - 1];
        (population as f64 / max_population as f64 * (rows - 1) as f64).round() as i64
    };
    let heights: Vec<_> = (0..columns).map(height_at).collect();
    for character in CharRect::of_size(plot.size()).points() {
        let is_on_curve = |dot: DotPoint| {
            let (column, height) = ((2 * character.x + dot.x) as usize, rows - 1 - 4 * character.y - dot.y);
            let (here, before) = (heights[column], heights[column.saturating_sub(1)]);
            (here.min(before + 1)..=here.max(before - 1)).contains(&height)
        };
        painter.mark(plot.corner() + character, braille(is_on_curve), palette.good);
    }
}
