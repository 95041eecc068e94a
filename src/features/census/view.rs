//! The census: a small picture, a count and a name for each kind of object.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use torus_life::analysis::{Census, CensusEntry};
use torus_life::text::{capitalized, counted};

use crate::app::feature::Context;
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    PagedList, Painter, THUMBNAIL, bold, centred_panel, divider, draw_position, fg, spread, thumbnail,
};
use crate::paint::with_grouped_digits;

const ITEM_HEIGHT: u16 = THUMBNAIL.height as u16;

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
        painter.line(Span::styled("Counting the objects…", fg(palette.text)), inside);
        return;
    };
    let height = 5 + ITEM_HEIGHT * census.entries.len().clamp(1, 20) as u16;
    let title = format!("Census at generation {}", with_grouped_digits(census.generation));
    let inside = centred_panel(painter, space, 68, height, &title);
    let [summary, verdict, line, rows] =
        Layout::vertical([Length(1), Length(1), Max(1), Fill(1)]).areas(inside);

    painter.line(Span::styled(summary_of(census), fg(palette.text)), summary);
    painter.line(Span::styled(verdict_of(context), fg(palette.accent)), verdict);
    painter.render(divider(palette), line);
    draw_entries(painter, &census.entries, selected, rows);
    draw_position(painter, inside, selected, census.entries.len());
}

fn summary_of(census: &Census) -> String {
    let objects = counted(census.entries.iter().map(CensusEntry::count).sum::<u64>(), "object");
    match census.unsettled {
        0 => format!("{objects} of {}", counted(census.entries.len() as u64, "kind")),
        cells => format!("{objects}, and {} that have not settled", counted(cells, "cell")),
    }
}

fn verdict_of(context: Context) -> String {
    match context.document.verdict() {
        Some(verdict) => capitalized(&verdict.labels(None)[0]),
        None => {
            let go_to = context.keymap.label_of_named("go-to");
            format!("Still changing. To jump ahead: Esc, {go_to}, 10000, Enter")
        }
    }
}

fn draw_entries(painter: &mut Painter, entries: &[CensusEntry], selected: usize, area: Rect) {
    let palette = painter.palette;
    let glyphs = painter.fine_glyphs();
    let list = PagedList { item_height: ITEM_HEIGHT, ..PagedList::new(entries.len(), Some(selected)) };
    list.draw(painter, area, |index| {
        let entry = &entries[index];
        let [upper, lower] = thumbnail(&entry.picture, index, palette, glyphs);
        let count =
            Span::styled(format!(" {:>5}  ", with_grouped_digits(entry.count())), bold(palette.accent));
        let name = Span::styled(entry.name().unwrap_or("unnamed"), bold(palette.text));
        let apgcode = Span::styled(format!(" {}", entry.apgcode()), fg(palette.faint));
        let motion = Span::styled(format!("        {}", entry.motion.in_full(false)), fg(palette.faint));
        Text::from(vec![
            spread(vec![upper, count, name], apgcode, area.width),
            Line::from(vec![lower, motion]),
        ])
    });
}
