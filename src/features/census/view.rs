//! The census: a small picture, a count and a name for each kind of object.

use torus_life::analysis::{Census, CensusEntry};
use torus_life::text::{capitalized, counted};

use crate::app::feature::Context;
use crate::paint::Shade;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, THUMBNAIL, Target, bold, centred_panel, draw_position, draw_thumbnail, fg, inset, page_of,
    row_of, trim,
};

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
    let height = 5 + THUMBNAIL.height * census.entries.len().clamp(1, 20) as i64;
    let inside =
        centred_panel(painter, space, 68, height, &format!("Census at generation {}", census.generation));
    let objects = counted(census.entries.iter().map(CensusEntry::count).sum::<u64>(), "object");
    let summary = match census.unsettled {
        0 => format!("{objects} of {}", counted(census.entries.len() as u64, "kind")),
        cells => format!("{objects}, and {} that have not settled", counted(cells, "cell")),
    };
    painter.text(row_of(inside, 0), &summary, fg(palette.text));
    let verdict = context.document.verdict().map_or(
        format!(
            "Still changing. To jump ahead: Esc, {}, 10000, Enter",
            context.keymap.label_of_named("go-to")
        ),
        |verdict| capitalized(&verdict.labels(None)[0]),
    );
    painter.text(row_of(inside, 1), &verdict, fg(palette.accent));
    painter.divider(row_of(inside, 2));
    let rows = trim(inside, 3, 0);
    for (line, index) in (0..rows.height / THUMBNAIL.height).zip(page_of(
        selected,
        census.entries.len(),
        rows.height / THUMBNAIL.height,
    )) {
        let entry = &census.entries[index];
        let place = CharRect { y: rows.y + line * THUMBNAIL.height, height: THUMBNAIL.height, ..rows };
        // Pictures touch, so neighbours get different colours.
        draw_thumbnail(
            painter,
            &entry.picture,
            CharRect::new(place.corner(), THUMBNAIL),
            palette.of(Shade::Live([1, 5][index % 2])),
        );
        let words = inset(place, THUMBNAIL.width + 1, 0);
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
