//! The population graph.

use std::ops::Range;

use torus_life::geometry::DotPoint;

use crate::paint::screen::{CharRect, PixelRect, PixelSize};
use crate::paint::widgets::{Painter, fg, fine_glyph, inset, row_of, trim, width_of};
use crate::paint::{FineGlyphs, Raster, Surface};

/// Each sample is a generation and its population.
pub(super) fn draw(painter: &mut Painter, samples: &[(u64, u128)], area: CharRect) {
    let palette = painter.palette;
    if area.height <= 0 {
        return;
    }
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let max_population = samples.iter().map(|&(_, population)| population).max().unwrap_or(0).max(1);
    painter.fill(area, palette.background);
    painter.divider(row_of(area, 0));
    painter.text(
        inset(row_of(area, 0), 1, 0),
        &format!(" Population, generations {first} to {last} "),
        fg(palette.faint),
    );

    let label = max_population.to_string();
    let body = inset(trim(area, 1, 0), 1, 1);
    let labels = CharRect { width: width_of(&label), ..body };
    painter.text_right(row_of(labels, 0), &label, fg(palette.faint));
    painter.text_right(row_of(labels, labels.height - 1), "0", fg(palette.faint));

    let plot = inset(body, labels.width + 1, 0);
    // For each column, the row of its population.
    let curve = |columns: i64, rows: i64| -> Vec<i64> {
        let row_at = |column: i64| {
            let generation =
                first + (u128::from(last - first) * column as u128 / (columns - 1).max(1) as u128) as u64;
            let (_, population) = samples[samples.partition_point(|&(sampled, _)| sampled <= generation) - 1];
            rows - 1 - (population as f64 / max_population as f64 * (rows - 1) as f64).round() as i64
        };
        (0..columns).map(row_at).collect()
    };
    match painter.surface {
        Surface::Pixels { character, .. } => {
            let size = plot.pixels(character).size();
            draw_image(painter, &curve(size.width, size.height), plot, size)
        }
        Surface::Characters(_) => draw_braille(painter, &curve(2 * plot.width, 4 * plot.height), plot),
    }
}

/// The rows that join the curve in this column to that in the one before.
fn stroke(curve: &[i64], column: usize) -> Range<i64> {
    let (here, before) = (curve[column], curve[column.saturating_sub(1)]);
    here.min(before + 1)..here.max(before - 1) + 1
}

fn draw_braille(painter: &mut Painter, curve: &[i64], plot: CharRect) {
    for character in CharRect::of_size(plot.size()).points() {
        let is_on_curve = |dot: DotPoint| {
            stroke(curve, (2 * character.x + dot.x) as usize).contains(&(4 * character.y + dot.y))
        };
        painter.mark(
            plot.corner() + character,
            fine_glyph(FineGlyphs::Braille, is_on_curve),
            painter.palette.good,
        );
    }
}

fn draw_image(painter: &mut Painter, curve: &[i64], plot: CharRect, size: PixelSize) {
    let palette = painter.palette;
    let mut raster = Raster::filled(size, palette.background);
    let tint = palette.mix(palette.background, palette.good, 0.16);
    for (column, x) in (0..curve.len()).zip(0..) {
        let line = stroke(curve, column);
        raster.fill(PixelRect::from_ranges(x..x + 1, line.end..size.height), tint);
        raster.fill(PixelRect::from_ranges(x..x + 1, line.start..line.end + 1), palette.good);
    }
    painter.image(plot, raster);
}
