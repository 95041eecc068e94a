//! The census: a small picture, a count and a name for each kind of object.

use crate::analysis::{Census, CensusEntry};
use crate::app::action::Context;
use crate::command::Command;
use crate::geometry::{CharPoint, CharRect, CharSize, DotPoint, Size};
use crate::paint::{Colour, Shade};
use crate::text::{capitalized, counted};
use crate::widgets::{
    Painter, Target, bold, braille, centred_panel, draw_position, fg, inset, page_of, row_of, trim,
};

const PICTURE: CharSize = CharSize::new(6, 2);

pub(super) fn draw(
    painter: &mut Painter,
    context: Context,
    census: Option<&Census>,
    selected: usize,
    space: CharRect,
) {
    let palette = painter.palette;
    let Some(census) = census else {
        let inside = centred_panel(painter, space, 40, 3, "Census");
        painter.text(inside, "Counting the objects…", fg(palette.text));
        return;
    };
    let height = 5 + PICTURE.height * census.entries.len().clamp(1, 20) as i64;
    let inside =
        centred_panel(painter, space, 68, height, &format!("Census at generation {}", census.generation));
    let objects = counted(census.entries.iter().map(CensusEntry::count).sum::<u64>(), "object");
    let summary = match census.unsettled {
        0 => format!("{objects} of {}", counted(census.entries.len() as u64, "kind")),
        cells => format!("{objects}, and {} that have not settled", counted(cells, "cell")),
    };
    painter.text(row_of(inside, 0), &summary, fg(palette.text));
    let verdict = context.editor.verdict().map_or(
        format!("Still changing. To jump ahead: Esc, {}, 10000, Enter", context.keymap.label(Command::GoTo)),
        |verdict| capitalized(&verdict.wordings(None)[0]),
    );
    painter.text(row_of(inside, 1), &verdict, fg(palette.accent));
    painter.divider(row_of(inside, 2));
    let rows = trim(inside, 3, 0);
    for (line, index) in (0..rows.height / PICTURE.height).zip(page_of(
        selected,
        census.entries.len(),
        rows.height / PICTURE.height,
    )) {
        let (entry, place) = (
            &census.entries[index],
            CharRect { y: rows.y + line * PICTURE.height, height: PICTURE.height, ..rows },
        );
        // Pictures touch, so neighbours get different colours.
        draw_picture(
            painter,
            entry,
            CharRect::new(place.corner(), PICTURE),
            palette.of(Shade::Live([1, 5][index % 2])),
        );
        let words = inset(place, PICTURE.width + 1, 0);
        let rest = painter.text(row_of(words, 0), &format!("{:>5}  ", entry.count()), bold(palette.accent));
        let rest = painter.text(rest, entry.name().unwrap_or("unnamed"), bold(palette.text));
        painter.text_right(inset(rest, 2, 0), entry.apgcode(), fg(palette.faint));
        painter.text(inset(row_of(words, 1), 7, 0), &entry.motion.in_full(false), fg(palette.faint));
        if index == selected {
            painter.highlight(inset(place, -1, -1));
        }
        painter.target(place, Target::Row(index));
    }
    draw_position(painter, inside, selected, census.entries.len());
}

/// In half blocks if it is tiny, and otherwise in braille, with several cells to a dot if need be.
fn draw_picture(painter: &mut Painter, entry: &CensusEntry, area: CharRect, colour: Colour) {
    let size = entry.picture.bounds().unwrap_or_default().size();
    let scale = 1 + ((size.width - 1) / (2 * area.width)).max((size.height - 1) / (4 * area.height));
    let dots: Vec<_> = entry.picture.points().map(|cell| DotPoint::holding(cell, scale)).collect();
    for CharPoint { x, y } in CharRect::of_size(area.size()).points() {
        let glyph = if Size::new(area.width, 2 * area.height).holds(size) {
            let has = |row| usize::from(dots.contains(&DotPoint::new(x, 2 * y + row)));
            [' ', '▀', '▄', '█'][has(0) + 2 * has(1)]
        } else {
            braille(|dot| dots.contains(&(dot + DotPoint::new(2 * x, 4 * y))))
        };
        painter.mark(area.corner() + CharPoint::new(x, y), glyph, colour);
    }
}
