//! What a tool is about to do to the cells. The preview and the edit are both made from it, so they cannot differ.

use torus_life::engine::Universe;
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{DEAD, State};
use torus_life::text::with_commas;
use torus_life::topology::Topology;

use super::mirror::Mirror;
use super::selection::MAX_CELLS;
use super::shapes::Figure;
use crate::app::action::{CellChange, DrawAction, UndoStep};
use crate::app::feature::AppAction;
use crate::paint::Scene;

/// Past a twisted seam the preview goes cell by cell, so it leaves out that part of anything larger.
const MAX_FOLDED_PREVIEW: i64 = 100_000;

/// Figures, each with the state that its cells get. Later ones lie on top.
#[derive(Clone, Default)]
pub(super) struct Ink(Vec<(Figure, State)>);

impl Ink {
    pub fn of(figure: Figure, state: State) -> Self {
        Self(vec![(figure, state)])
    }

    /// Each cell in its own state.
    pub fn of_cells(cells: impl Iterator<Item = (Point, State)>) -> Self {
        let mut ink = Self::default();
        for (cell, state) in cells {
            match ink.0.iter_mut().find(|(_, own)| *own == state) {
                Some((figure, _)) => figure.push(Rect::at(cell)),
                None => ink.0.push((vec![Rect::at(cell)], state)),
            }
        }
        ink
    }

    pub fn over(self, mut below: Self) -> Self {
        below.0.extend(self.0);
        below
    }

    pub fn mirrored(self, mirror: Mirror, topology: Topology) -> Self {
        Self(self.0.into_iter().map(|(figure, state)| (mirror.repeat(figure, topology), state)).collect())
    }

    fn areas(&self) -> impl Iterator<Item = (Rect, State)> {
        self.0.iter().flat_map(|(figure, state)| figure.iter().map(|&area| (area, *state)))
    }

    pub fn cells(&self) -> impl Iterator<Item = (Point, State)> {
        self.areas().flat_map(|(area, state)| area.points().map(move |cell| (cell, state)))
    }

    /// A cell that is covered twice counts twice.
    fn cell_count(&self) -> i64 {
        self.areas().map(|(area, _)| area.size().area()).sum()
    }

    /// What lies past a wall is left out.
    pub fn paint(&self, world: &mut Universe) -> Result<()> {
        if self.cell_count() > MAX_CELLS {
            let most = with_commas(MAX_CELLS as u64);
            return Err(Error::world(format!("A tool draws up to {most} cells at once, and this has more")));
        }
        let topology = world.topology();
        for (point, state) in self.cells() {
            if let Some(cell) = topology.fold(point).filter(|cell| cell.is_in_range()) {
                world.paint(cell, state)?;
            }
        }
        Ok(())
    }

    pub fn into_edit(self, label: &'static str, step: UndoStep) -> AppAction {
        let cells = self.cell_count() as usize;
        DrawAction::Change(CellChange {
            label,
            step,
            cells,
            change: Box::new(move |world| self.paint(world)),
        })
        .into()
    }

    /// Shows it where it will land, which past a seam is on the other side.
    pub fn mark(&self, scene: &mut Scene, topology: Topology) {
        let shown = scene.framing().world;
        let is_large = self.cell_count() > MAX_FOLDED_PREVIEW;
        for (area, state) in self.areas() {
            let mut mark =
                |part| if state == DEAD { scene.mark_lifted(part) } else { scene.mark_coming(part) };
            if shown.encloses(area) {
                mark(area);
            } else if topology.is_plain_torus() {
                let shift = shown.corner() - topology.extent().corner();
                for (part, _) in topology.parts_of(area.moved(Point::ORIGIN - shift)) {
                    mark(part.moved(shift));
                }
            } else if is_large {
                if let Some(part) = area.intersection(shown) {
                    mark(part);
                }
            } else {
                for cell in area.points().filter_map(|point| topology.fold(point)) {
                    mark(Rect::at(cell));
                }
            }
        }
    }
}
