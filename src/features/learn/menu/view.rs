//! The lessons in columns, over the first words of the selected one.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::{Menu, OTHER_ROWS};
use crate::app::command::Command;
use crate::app::feature::Context;
use crate::features::learn::caption_view::{hints_of, spelt_out};
use crate::paint::screen::CharRect;
use crate::paint::widgets::{
    KeyHint, PagedList, Painter, Target, bold, centred_panel, divider, draw_footer, draw_hints, fg, prose,
};

const MIN_WIDTH: u16 = 80;
const COLUMN_WIDTH: u16 = 24;

impl Menu {
    pub fn draw(&self, painter: &mut Painter, context: Context) {
        let palette = painter.palette;
        let size = context.view.camera.screen();
        let screen = Rect::from(CharRect::of_size(size));
        let [space, hint_row] = Layout::vertical([Fill(1), Length(1)]).areas(screen);
        painter.fill(screen, palette.background);
        painter.target(screen, Target::Panel);

        let columns = self.columns(size);
        let rows = columns.iter().map(Range::len).max().unwrap_or(0) as u16;
        let width = MIN_WIDTH.max(columns.len() as u16 * (COLUMN_WIDTH + 1) + 3);
        let inside = centred_panel(painter, space.into(), width, rows + OTHER_ROWS, "Learn the Game of Life");
        let [_, lists, line, words] = Layout::vertical([Max(1), Fill(1), Length(1), Length(3)]).areas(inside);

        let per_page = usize::from((inside.width + 1) / (COLUMN_WIDTH + 1)).max(1);
        let own_column = columns.iter().position(|column| column.contains(&self.index())).unwrap_or(0);
        let column_width = if columns.len() > 1 { COLUMN_WIDTH } else { lists.width };
        let places =
            Layout::horizontal(vec![column_width; per_page.min(columns.len())]).spacing(1).split(lists);
        let page = &columns[own_column / per_page * per_page..];
        for (column, &place) in page.iter().zip(places.iter()) {
            self.draw_column(painter, place, column.clone(), place.x == lists.x);
        }

        painter.render(divider(palette), line);
        let text = spelt_out(&self.selected().steps[0].text, context.keymap);
        painter.render(prose(&text, fg(palette.faint)), words);
        let more = if columns.len() > per_page { "; ← → for more" } else { "" };
        let done = self.lessons.iter().filter(|lesson| self.is_done(lesson)).count();
        draw_footer(
            painter,
            inside,
            &format!("{done} of {} done{more}", self.lessons.len()),
            fg(palette.faint),
        );

        let mut hints = hints_of(&[(Command::Toggle, "start"), (Command::Cancel, "leave")], context.keymap);
        hints.insert(0, KeyHint { keys: "arrows".into(), label: "choose", target: Target::Panel });
        draw_hints(painter, hint_row, hints);
    }

    fn draw_column(&self, painter: &mut Painter, area: Rect, column: Range<usize>, is_leftmost: bool) {
        let palette = painter.palette;
        let first = column.start;
        let [heading, rows] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let kind = self.lessons[first].kind;
        if is_leftmost || self.lessons[first - 1].kind != kind {
            painter.line(Span::styled(kind.heading(), bold(palette.accent)), heading);
        }

        let selected = column.clone().position(|index| index == self.index());
        let list = PagedList { row_number: &|row| first + row, ..PagedList::new(column.len(), selected) };
        list.draw(painter, rows, |row| {
            let lesson = &self.lessons[first + row];
            let colour = if self.is_done(lesson) { palette.good } else { palette.faint };
            let badge = Span::styled(format!("{} ", self.badge_of(lesson)), bold(colour));
            Line::from(vec![badge, Span::styled(&lesson.title, fg(palette.text))]).into()
        });
    }
}
