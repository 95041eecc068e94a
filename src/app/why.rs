//! Explaining: the close view, its filmstrip, and what an object is.

use super::App;
use crate::analysis::{self, Identification};
use crate::error::Result;
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Framing, Shading, Viewport, Zoom};
use crate::pattern::Cells;
use crate::text::counted;

const FILM_FRAMES: i64 = 12;
/// The largest pattern that a frame shows whole, and the part that it shows of anything larger.
const MAX_FILMED_SIZE: Size = Size::new(48, 20);
const FILMED_AROUND_CURSOR: Size = Size::new(10, 10);

impl App {
    /// Explaining pauses, comes close enough for numbers to be read, and aims at a live cell.
    pub(super) fn switch_explaining(&mut self) {
        self.view.explains = !self.view.explains;
        if !self.view.explains {
            let zoom = self.view.zoom_before_explaining;
            let whole =
                Viewport { centre: self.whole_scene().centre(), zoom, window: self.layout().world.size() };
            let shows_all = self.world().size().is_some() && whole.whole_cells().encloses(self.whole_scene());
            self.view.port =
                if shows_all { whole } else { Viewport { centre: self.view.port.centre, ..whole } };
            return self.keep_cursor_in_view();
        }
        self.playback.stop();
        let (cursor, near) = (self.view.cursor, self.cells_near_view());
        let nearest = near.points().min_by_key(|&cell| (cell - cursor).x.abs() + (cell - cursor).y.abs());
        let is_aimed =
            self.view.shows_cursor && nearest.is_none_or(|cell| Rect::at(cursor).padded(1).contains(cell));
        self.view.cursor = if is_aimed { cursor } else { nearest.unwrap_or(cursor) };
        self.view.zoom_before_explaining = self.view.port.zoom;
        let window = self.layout().world.size();
        let whole = near.bounds().map(|cells| Viewport::fitting(cells.padded(1), window, Zoom::TILES));
        self.view.port = whole.filter(|whole| whole.zoom <= Zoom::DRAWING).unwrap_or(Viewport {
            centre: self.view.cursor,
            zoom: Zoom::TILES,
            window,
        });
        (self.view.shows_cursor, self.view.follows) = (true, false);
        self.keep_cursor_in_view();
    }

    /// The cells in view, or in the middle of a very wide one.
    fn cells_near_view(&self) -> Cells {
        let near = self.view.port.whole_cells().intersection(Rect::at(self.view.cursor).padded(400));
        near.and_then(|near| near.intersection(self.framing().world))
            .map(|near| self.world().wrapped_cells(near))
            .unwrap_or_default()
    }

    /// The next generations of the selection or the pattern in view, as they will be with all that surrounds them.
    pub(super) fn make_filmstrip(&self) -> Result<Vec<(u64, Shading)>> {
        let subject = self.selection().or_else(|| Some(self.cells_near_view().bounds()?.padded(2)));
        let area = subject
            .filter(|area| MAX_FILMED_SIZE.holds(area.size()))
            .unwrap_or(Rect::at(self.view.cursor).centred(FILMED_AROUND_CURSOR));
        let (world, topology) = (self.world(), self.world().topology());
        let nearby = area
            .padded(FILM_FRAMES)
            .points()
            .filter_map(|point| topology.fold(point))
            .map(|cell| (cell, world.get(cell)));
        let mut future = world.blank(topology)?.with_cells(&nearby.collect(), Point::ORIGIN)?;
        let framing = Framing { dots: area, cells_per_dot: 1, world: self.framing().world };
        let mut frames = Vec::new();
        for _ in 0..FILM_FRAMES {
            frames.push((future.generation(), Shading::of(&future, framing)));
            future.step(1)?;
        }
        Ok(frames)
    }

    pub(super) fn identify(&mut self) -> Result<()> {
        self.playback.stop();
        self.keep_cursor_in_view();
        // The outline shows what was taken to be meant, so the aim need not be exact.
        let cursor = self.view.cursor;
        let nearest = self
            .cells_near_view()
            .points()
            .min_by_key(|&cell| (cell - cursor).x.pow(2) + (cell - cursor).y.pow(2));
        let aim = nearest.unwrap_or(cursor);
        let text = match analysis::identify(self.world(), aim)? {
            Identification::Nothing => "There is nothing in view to identify".into(),
            Identification::Unsettled => {
                "These cells are still changing, and are no repeating object yet".into()
            }
            Identification::Object(entry) => {
                self.view.outline = entry.places.first().copied();
                let code = if self.world().rule().states() == 2 {
                    format!(", {}", entry.apgcode())
                } else {
                    String::new()
                };
                format!(
                    "{}: {}, {}{code}",
                    entry.name().unwrap_or("no name"),
                    entry.motion,
                    counted(entry.picture.population(), "cell")
                )
            }
        };
        self.show_notice(&text, false, None);
        Ok(())
    }
}
