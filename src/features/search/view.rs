//! The figures of a search, over two lists with a small picture in each row.

use torus_life::analysis::Fate;
use torus_life::geometry::Symmetry;
use torus_life::text::{capitalized, counted, with_commas};

use super::report::{Find, Report, Sighting};
use super::{Column, SearchPanel};
use crate::paint::Shade;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    Painter, THUMBNAIL, Target, bold, centred_panel, draw_position, draw_thumbnail, fg, inset, page_of,
    row_of, trim,
};

/// In a narrower panel only the chosen column is shown.
const MIN_WIDTH_FOR_TWO: i64 = 64;

pub(super) fn title_of(find: &Find) -> String {
    match &find.sighting {
        Sighting::Object { apgcode, name, .. } => name.as_deref().map_or(apgcode.to_string(), capitalized),
        Sighting::LongLife(lifespan) => format!("Lives {} generations", with_commas(*lifespan)),
    }
}

fn details_of(find: &Find, column: Column, report: &Report) -> String {
    let Sighting::Object { count, entry, .. } = &find.sighting else {
        return format!("long life, soup {}", with_commas(find.soup.index));
    };
    let share = 100.0 * *count as f64 / report.objects as f64;
    let kind = match entry.as_ref().map(|entry| entry.motion) {
        None => "grows".into(),
        Some(motion) if motion.moves() => format!("{} spaceship", motion.speed()),
        Some(motion) if motion.fate() == Fate::StillLife => "rare".into(),
        Some(motion) => format!("period {}", motion.period),
    };
    match column {
        Column::Finds => format!("{kind}, soup {}", with_commas(find.soup.index)),
        Column::Census if share >= 0.1 => format!("{} · {share:.1}%", with_commas(*count)),
        Column::Census => {
            format!("{} · 1 in {}", with_commas(*count), with_commas(report.objects / (*count).max(1)))
        }
    }
}

pub(super) fn draw(panel: &SearchPanel, painter: &mut Painter, space: CharRect) {
    let palette = painter.palette;
    let report = &panel.report;
    let symmetry =
        if panel.symmetry == Symmetry::NONE { String::new() } else { format!(", {}", panel.symmetry.name()) };
    let inside =
        centred_panel(painter, space, 100, 45, &format!("Soup search: {}{symmetry}", panel.rule.label()));
    let rest = painter.text(
        row_of(inside, 0),
        &format!("{} soups", with_commas(report.soups)),
        bold(palette.accent),
    );
    let rest =
        painter.text(rest, &format!("  {} a second", with_commas(report.rate as u64)), fg(palette.text));
    let objects =
        format!("{} objects of {}", with_commas(report.objects), counted(report.census.len() as u64, "kind"));
    if rest.width > objects.len() as i64 {
        painter.text_right(rest, &objects, fg(palette.text));
    }
    match &report.warning {
        Some(warning) => painter.text(row_of(inside, 1), &capitalized(warning), bold(palette.accent)),
        None => painter.text(
            row_of(inside, 1),
            "Each soup is a small random patch, run until it has settled.",
            fg(palette.faint),
        ),
    };
    let lists = trim(inside, 2, 0);
    let half = inside.width / 2 + 1;
    if inside.width >= MIN_WIDTH_FOR_TWO {
        draw_column(panel, painter, Column::Census, inset(lists, 0, half));
        draw_column(panel, painter, Column::Finds, inset(lists, half, 0));
    } else {
        draw_column(panel, painter, panel.column, lists);
    }
    draw_position(painter, inside, panel.selected[panel.column as usize], panel.rows(panel.column).len());
}

fn draw_column(panel: &SearchPanel, painter: &mut Painter, column: Column, area: CharRect) {
    let palette = painter.palette;
    let finds = panel.rows(column);
    let selected = panel.selected[column as usize];
    let heading =
        if column == Column::Census { "Census, the commonest first " } else { "Finds, the latest first " };
    let colour = if column == panel.column { palette.accent } else { palette.faint };
    let rest = painter.text(row_of(area, 0), heading, fg(colour));
    painter.divider(rest);
    let rows = trim(area, 1, 0);
    let height = THUMBNAIL.height;
    for (line, index) in (0..rows.height / height).zip(page_of(selected, finds.len(), rows.height / height)) {
        let find = &finds[index];
        let place = CharRect { y: rows.y + line * height, height, ..rows };
        // Pictures touch, so neighbours get different colours.
        let picture = CharRect::new(place.corner(), THUMBNAIL);
        let colour = palette.of(Shade::Live([1, 5][index % 2]));
        match &find.sighting {
            Sighting::Object { entry: Some(entry), .. } => {
                draw_thumbnail(painter, &entry.picture, picture, colour)
            }
            _ => {
                painter.text(row_of(picture, 0), " ★", fg(palette.accent));
            }
        }
        let words = inset(place, THUMBNAIL.width + 1, 0);
        painter.text(row_of(words, 0), &title_of(find), bold(palette.text));
        painter.text(row_of(words, 1), &details_of(find, column, &panel.report), fg(palette.faint));
        if index == selected && column == panel.column {
            painter.highlight(inset(place, -1, -1));
        }
        painter.target(place, Target::Row(2 * index + column as usize));
    }
}
