//! Explaining: what is about to happen to each cell and why, and what an object is.

use super::App;
use crate::analysis::{self, Sighting};
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Rect, Size};
use crate::paint::{Framing, Shading, Viewport, Zoom, cells_across_seams};
use crate::pattern::{ALIVE, DEAD};
use crate::rule::{Square, Table, hensel_letter};
use crate::text::counted;

const FILM_FRAMES: i64 = 12;
/// The largest pattern that a frame shows whole, and the part that it shows of anything larger.
const LARGEST_FILMED: Size = Size::new(48, 20);
const FILMED_AROUND_CURSOR: Size = Size::new(10, 10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prospect {
    StaysDead,
    Born,
    Survives,
    Dies,
    /// In a dying state, which neighbours cannot change.
    Fades,
}

/// The next generation of a world, cell by cell.
pub(crate) struct Outlook<'a> {
    world: &'a Universe,
    table: Table,
}

impl<'a> Outlook<'a> {
    pub fn of(world: &'a Universe) -> Self {
        Self { world, table: world.rule().table_at(world.generation()) }
    }

    fn square(&self, cell: Point) -> Square {
        let cell = self.world.topology().fold(cell).unwrap_or(cell);
        Square::from_fn(|offset| self.world.get_folded(cell + offset) == ALIVE)
    }

    /// With the number of live neighbours.
    pub fn prospect(&self, cell: Point) -> (Prospect, u32) {
        let square = self.square(cell);
        let prospect = match (self.world.get_folded(cell), self.table.lives(square)) {
            (DEAD, false) => Prospect::StaysDead,
            (DEAD, true) => Prospect::Born,
            (ALIVE, true) => Prospect::Survives,
            (ALIVE, false) => Prospect::Dies,
            _ => Prospect::Fades,
        };
        (prospect, square.count(self.world.rule().neighbourhood()))
    }

    /// One sentence, in terms of the rule.
    pub fn reason(&self, cell: Point) -> String {
        let ((prospect, count), square) = (self.prospect(cell), self.square(cell));
        let neighbours = counted(count.into(), "neighbour");
        let verb = match prospect {
            Prospect::StaysDead => "stays empty",
            Prospect::Born => "is born",
            Prospect::Survives => "survives",
            Prospect::Dies => "dies",
            Prospect::Fades => {
                let left = self.world.rule().states() - u16::from(self.world.get_folded(cell));
                return format!(
                    "fades: gone in {}, whatever its neighbours do",
                    counted(left.into(), "generation")
                );
            }
        };
        let Some(lists) = self.table.counts(self.world.rule().neighbourhood()) else {
            let shape = hensel_letter(square).map(|letter| format!(" ({count}{letter})")).unwrap_or_default();
            let allows =
                if matches!(prospect, Prospect::Born | Prospect::Survives) { "allows" } else { "forbids" };
            return format!("{verb}: {neighbours}; the rule {allows} this arrangement{shape}");
        };
        let needed: Vec<u32> =
            (0..9).filter(|count| lists[usize::from(square.is_alive())] >> count & 1 == 1).collect();
        let remark = match prospect {
            Prospect::Dies if needed.first().is_some_and(|&least| count < least) => ", too lonely",
            Prospect::Dies if needed.last().is_some_and(|&most| count > most) => ", too crowded",
            _ => "",
        };
        let goal = if square.is_alive() { "survival" } else { "birth" };
        match needed.split_last() {
            None => format!("{verb}: {neighbours}; this rule has no {goal} at all"),
            Some((last, [])) => format!("{verb}: {neighbours}{remark} ({goal} needs exactly {last})"),
            Some((last, others)) => {
                let others = others.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
                format!("{verb}: {neighbours}{remark} ({goal} needs {others} or {last})")
            }
        }
    }
}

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
            self.view.shows_cursor && nearest.is_none_or(|cell| Rect::cell(cursor).padded(1).contains(cell));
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
    fn cells_near_view(&self) -> crate::pattern::Cells {
        let near = self.view.port.whole_cells().intersection(Rect::cell(self.view.cursor).padded(400));
        near.and_then(|near| near.intersection(self.framing().world))
            .map(|near| cells_across_seams(self.world(), near))
            .unwrap_or_default()
    }

    /// The next generations of the selection or the pattern in view, as they will be with all that surrounds them.
    pub(super) fn make_filmstrip(&self) -> Result<Vec<(u64, Shading)>> {
        let subject = self.selection().or_else(|| Some(self.cells_near_view().bounds()?.padded(2)));
        let area = subject
            .filter(|area| LARGEST_FILMED.holds(area.size()))
            .unwrap_or(Rect::cell(self.view.cursor).centred(FILMED_AROUND_CURSOR));
        let (world, topology) = (self.world(), self.world().topology());
        let nearby = area
            .padded(FILM_FRAMES)
            .points()
            .filter_map(|point| topology.fold(point))
            .map(|cell| (cell, world.get(cell)));
        let mut future = world.blank(topology)?.holding(&nearby.collect(), Point::ORIGIN)?;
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
            Sighting::Nothing => "There is nothing in view to identify".into(),
            Sighting::Unsettled => "These cells are still changing, and are no repeating object yet".into(),
            Sighting::Object(entry) => {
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
