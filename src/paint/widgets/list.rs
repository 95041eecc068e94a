//! ratatui's `List`, turned a page at a time, with rows that take clicks.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{HighlightSpacing, List, ListState, Scrollbar, ScrollbarOrientation, ScrollbarState};

use super::{Painter, Target, bold, columns, draw_footer, ellipsized, fg, highlight, spread};

/// Shows the page that holds the selected item, which therefore stays put under the mouse when it is clicked.
pub(crate) struct PagedList<'a> {
    pub length: usize,
    pub selected: Option<usize>,
    pub item_height: u16,
    /// Whether the selected item is highlighted.
    pub has_focus: bool,
    /// The number that a click on the item with this index reports, in a [`Target::Row`].
    pub row_number: &'a dyn Fn(usize) -> usize,
}

impl PagedList<'_> {
    pub fn new(length: usize, selected: Option<usize>) -> Self {
        Self { length, selected, item_height: 1, has_focus: true, row_number: &|index| index }
    }

    /// Only the items in view are asked for. The highlight and the scrollbar reach a column beyond `area`.
    pub fn draw<'t>(&self, painter: &mut Painter, area: Rect, item: impl Fn(usize) -> Text<'t>) {
        let per_page = usize::from(area.height / self.item_height);
        if per_page == 0 || area.width == 0 {
            return;
        }
        let page = self.selected.unwrap_or(0) / per_page;
        let first = page * per_page;

        let mut items = Vec::new();
        let mut place = Rect { height: self.item_height, ..area };
        for index in first..self.length.min(first + per_page) {
            items.push(Text::from_iter(item(index).into_iter().map(|line| ellipsized(line, area.width))));
            painter.target(place, Target::Row((self.row_number)(index)));
            place.y += self.item_height;
        }

        let list = List::new(items)
            .highlight_style(highlight(painter.palette))
            .highlight_symbol(" ")
            .highlight_spacing(HighlightSpacing::Always);
        let mut state = ListState::default();
        if self.has_focus {
            state.select(self.selected.map(|index| index - first));
        }
        let with_margins = area.outer(Margin::new(1, 0));
        painter.render_stateful(list, with_margins, &mut state);

        let pages = self.length.div_ceil(per_page);
        if pages > 1 {
            draw_scrollbar(painter, with_margins, page, pages);
        }
    }
}

fn draw_scrollbar(painter: &mut Painter, area: Rect, page: usize, pages: usize) {
    let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(None)
        .thumb_symbol("▐")
        .thumb_style(fg(painter.palette.line));
    let mut state = ScrollbarState::new(pages).position(page).viewport_content_length(1);
    painter.render_stateful(scrollbar, area, &mut state);
}

/// A list of single lines. `row` gives each one's label, and an aside that stands at its right if there is room.
pub(crate) fn draw_list<'t, Label: Into<Line<'t>>>(
    painter: &mut Painter,
    area: Rect,
    length: usize,
    selected: Option<usize>,
    row: impl Fn(usize) -> (Label, String),
) {
    let palette = painter.palette;
    PagedList::new(length, selected).draw(painter, area, |index| {
        let (label, aside) = row(index);
        let mut line: Line = label.into();
        let style = if selected == Some(index) { bold(palette.text) } else { fg(palette.text) };
        for span in &mut line.spans {
            span.style = style.patch(span.style);
        }
        if columns(aside.as_str()).saturating_add(2) <= area.width.saturating_sub(columns(&line)) {
            line = spread(line, Span::styled(aside, fg(palette.faint)), area.width);
        }
        line.into()
    });
}

/// Says where in a list the selection is, in the border under `inside`.
pub(crate) fn draw_position(painter: &mut Painter, inside: Rect, selected: usize, length: usize) {
    if length > 0 {
        draw_footer(painter, inside, &format!("{} of {length}", selected + 1), fg(painter.palette.faint));
    }
}
