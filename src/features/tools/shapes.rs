//! The cells of lines, boxes and ellipses.

use torus_life::geometry::{Point, Rect, Size};

/// Cells as boxes, which may overlap. A solid shape has a box for each row, so its size costs little.
pub(super) type Figure = Vec<Rect>;

/// Up to this far, a line is made cell by cell. No window shows more.
const MAX_SIDE: i64 = 1 << 14;

/// `end`, or the nearest cell to it that is not too far from `start`.
pub(super) fn within_reach(start: Point, end: Point) -> Point {
    Rect::at(start).padded(MAX_SIDE).nearest(end)
}

pub(super) fn line(start: Point, end: Point) -> Figure {
    start.line_to(end).map(Rect::at).collect()
}

/// The end of the line from `start` along an axis or a diagonal that comes nearest to `end`.
pub(super) fn snapped(start: Point, end: Point) -> Point {
    let span = end - start;
    // Five twelfths is the tangent of 22.6 degrees, half way from an axis to a diagonal.
    if span.y.abs() * 12 <= span.x.abs() * 5 {
        Point::new(end.x, start.y)
    } else if span.x.abs() * 12 <= span.y.abs() * 5 {
        Point::new(start.x, end.y)
    } else {
        squared(start, end)
    }
}

/// The far corner of the square from `start` that reaches as far as `end`.
pub(super) fn squared(start: Point, end: Point) -> Point {
    let span = end - start;
    let side = span.x.abs().max(span.y.abs());
    let towards = |length: i64| if length < 0 { -side } else { side };
    start + Point::new(towards(span.x), towards(span.y))
}

pub(super) fn hollow_box(area: Rect) -> Figure {
    vec![
        Rect { height: 1, ..area },
        Rect { width: 1, ..area },
        Rect { y: area.bottom() - 1, height: 1, ..area },
        Rect { x: area.right() - 1, width: 1, ..area },
    ]
}

/// For each row of the ellipse in `size`, how many cells it leaves out at either end.
fn ellipse_insets(size: Size) -> Vec<i64> {
    // A little inside the box, so that small circles come out round and not square.
    const SHRINK: f64 = 0.1;
    let across = size.width as f64 / 2.0 - SHRINK;
    let down = size.height as f64 / 2.0 - SHRINK;
    let mut insets = Vec::new();
    for row in 0..size.height {
        let y = (row as f64 - (size.height - 1) as f64 / 2.0) / down;
        let reach = across * (1.0 - y * y).sqrt();
        let inset = ((size.width - 1) as f64 / 2.0 - reach).ceil() as i64;
        // However thin it is, it touches all four sides of its box.
        let is_middle = (2 * row + 1 - size.height).abs() <= 1;
        insets.push(if is_middle { 0 } else { inset.clamp(0, (size.width - 1) / 2) });
    }
    insets
}

pub(super) fn solid_ellipse(area: Rect) -> Figure {
    let row = |(y, inset): (i64, i64)| Rect::from_ranges(area.x + inset..area.right() - inset, y..y + 1);
    area.rows().zip(ellipse_insets(area.size())).map(row).collect()
}

/// The cells of the solid ellipse that have a side on its outside. A flood fill cannot leak through them.
pub(super) fn hollow_ellipse(area: Rect) -> Figure {
    let insets = ellipse_insets(area.size());
    let mut figure = Figure::new();
    for (index, y) in area.rows().enumerate() {
        let inset = insets[index];
        let is_inner_row = index > 0 && index + 1 < insets.len();
        let end = if is_inner_row {
            insets[index - 1].max(insets[index + 1]).max(inset + 1)
        } else {
            area.width - inset
        };
        figure.push(Rect::from_ranges(area.x + inset..area.x + end, y..y + 1));
        figure.push(Rect::from_ranges(area.right() - end..area.right() - inset, y..y + 1));
    }
    figure
}

/// A round brush of this `width`.
pub(super) fn disc(centre: Point, width: i64) -> Figure {
    let corner = centre - Point::new((width - 1) / 2, (width - 1) / 2);
    let area = Rect::new(corner, Size::new(width, width));
    // Three cells across, a circle would be a cross.
    if width <= 3 { vec![area] } else { solid_ellipse(area) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::picture;
    use torus_life::pattern::Cells;

    fn cells(figure: Figure) -> Cells {
        figure.into_iter().flat_map(Rect::points).collect()
    }

    #[test]
    fn a_small_circle_is_round() {
        let circle = cells(hollow_ellipse(Rect::of_size(Size::new(7, 7))));
        assert!(circle == picture("..OOO../.O...O./O.....O/O.....O/O.....O/.O...O./..OOO.."));
    }

    #[test]
    fn every_ellipse_fills_its_box_and_its_outline_is_the_edge_of_the_solid_one() {
        for corner in Rect::of_size(Size::new(24, 24)).points() {
            let area = Rect::spanning(Point::ORIGIN, corner);
            let solid = cells(solid_ellipse(area));
            assert_eq!(solid.bounds(), Some(area));
            let is_on_edge = |&cell: &Point| {
                [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .iter()
                    .any(|&(x, y)| solid.get(cell + Point::new(x, y)) == 0)
            };
            assert!(cells(hollow_ellipse(area)) == solid.points().filter(is_on_edge).collect(), "{area:?}");
        }
    }

    #[test]
    fn a_line_snaps_to_the_nearest_of_eight_ways() {
        let snap = |x, y| snapped(Point::ORIGIN, Point::new(x, y));
        assert_eq!(
            [snap(10, 3), snap(-2, 9), snap(8, -6)],
            [Point::new(10, 0), Point::new(0, 9), Point::new(8, -8)]
        );
    }
}
