//! The figures of a search, over two lists with a small picture in each row.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use torus_life::analysis::Fate;
use torus_life::geometry::Symmetry;
use torus_life::text::{capitalized, counted, with_commas};

use super::report::{Find, Report, Sighting};
use super::{Column, SearchPanel};
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    PagedList, Painter, THUMBNAIL, bold, centred_panel, divider, draw_position, ellipsized, fg, spread,
    thumbnail,
};

/// In a narrower panel only the chosen column is shown.
const MIN_WIDTH_FOR_TWO: u16 = 64;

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
    let frequency = if share >= 0.1 {
        format!("{share:.1}%")
    } else {
        format!("1 in {}", with_commas(report.objects / (*count).max(1)))
    };
    match (column, entry.as_ref().filter(|entry| entry.motion.moves())) {
        (Column::Finds, _) => format!("{kind}, soup {}", with_commas(find.soup.index)),
        (Column::Census, Some(ship)) => {
            format!("{} · {} · {frequency}", ship.motion.speed(), with_commas(*count))
        }
        (Column::Census, None) => format!("{} · {frequency}", with_commas(*count)),
    }
}

pub(super) fn draw(panel: &SearchPanel, painter: &mut Painter, space: CharRect) {
    let palette = painter.palette;
    let mut title = format!("Soup search: {}", panel.rule.label());
    if panel.symmetry != Symmetry::NONE {
        title = format!("{title}, {}", panel.symmetry.name());
    }
    let inside = centred_panel(painter, space, 100, 45, &title);
    let [figures, remark_row, lists] = Layout::vertical([Length(1), Length(1), Fill(1)]).areas(inside);

    draw_figures(&panel.report, painter, figures);
    let remark = match &panel.report.warning {
        Some(warning) => Span::styled(capitalized(warning), bold(palette.accent)),
        None => {
            Span::styled("Each soup is a small random patch, run until it has settled.", fg(palette.faint))
        }
    };
    painter.line(remark, remark_row);

    if lists.width >= MIN_WIDTH_FOR_TWO {
        let [left, right] = Layout::horizontal([Fill(1), Fill(1)]).spacing(2).areas(lists);
        draw_column(panel, painter, Column::Census, left);
        draw_column(panel, painter, Column::Finds, right);
    } else {
        draw_column(panel, painter, panel.column, lists);
    }
    draw_position(painter, inside, panel.selected[panel.column as usize], panel.rows(panel.column).len());
}

fn draw_figures(report: &Report, painter: &mut Painter, area: Rect) {
    let palette = painter.palette;
    let mut line = Line::from(vec![
        Span::styled(format!("{} soups", with_commas(report.soups)), bold(palette.accent)),
        Span::styled(format!("  {} a second", with_commas(report.rate as u64)), fg(palette.text)),
    ]);
    let kinds = counted(report.census.len() as u64, "kind");
    let objects =
        Span::styled(format!("{} objects of {kinds}", with_commas(report.objects)), fg(palette.text));
    if line.width() + objects.width() < area.width.into() {
        line = spread(line, objects, area.width);
    }
    painter.line(line, area);
}

fn draw_column(panel: &SearchPanel, painter: &mut Painter, column: Column, area: Rect) {
    let palette = painter.palette;
    let glyphs = painter.fine_glyphs();
    let has_focus = column == panel.column;
    let heading = match column {
        Column::Census => "Census, the commonest first ",
        Column::Finds => "Finds, the latest first ",
    };
    let colour = if has_focus { palette.accent } else { palette.faint };
    let block = divider(palette).title(ellipsized(Span::styled(heading, fg(colour)), area.width));
    painter.render(&block, area);

    let finds = panel.rows(column);
    let list = PagedList {
        length: finds.len(),
        selected: Some(panel.selected[column as usize]),
        item_height: THUMBNAIL.height as u16,
        has_focus,
        row_number: &|index| 2 * index + column as usize,
    };
    list.draw(painter, block.inner(area), |index| {
        let find = &finds[index];
        let [upper, lower] = match &find.sighting {
            Sighting::Object { entry: Some(entry), .. } => thumbnail(&entry.picture, index, palette, glyphs),
            _ => [" ★", ""]
                .map(|row| Span::styled(format!("{row:0$}", THUMBNAIL.width as usize), fg(palette.accent))),
        };
        let title = Span::styled(title_of(find), bold(palette.text));
        let details = Span::styled(details_of(find, column, &panel.report), fg(palette.faint));
        Text::from(vec![
            Line::from(vec![upper, " ".into(), title]),
            Line::from(vec![lower, " ".into(), details]),
        ])
    });
}
