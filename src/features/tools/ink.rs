//! What a tool is about to do to the cells. The preview and the edit are both made from it, so they cannot differ.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{DEAD, State};
use torus_life::topology::Topology;

use super::mirror::Mirror;
use super::shapes::Figure;
use crate::app::action::{DrawAction, Edit, UndoStep};
use crate::app::feature::AppAction;
use crate::paint::Scene;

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

    /// What lies past a wall is left out.
    pub fn paint(&self, world: &mut Universe) -> Result<()> {
        let topology = world.topology();
        for (point, state) in self.cells() {
            if let Some(cell) = topology.fold(point).filter(|cell| cell.is_in_range()) {
                world.paint(cell, state)?;
            }
        }
        Ok(())
    }

    pub fn into_edit(self, label: &'static str, step: UndoStep) -> AppAction {
        let cells = self.areas().map(|(area, _)| area.size().area() as usize).sum();
        DrawAction::Edit(Edit { label, step, cells, change: Box::new(move |world| self.paint(world)) }).into()
    }

    /// Shows it where it will land, which past a seam is on the other side.
    pub fn mark(&self, scene: &mut Scene, topology: Topology) {
        let shown = scene.framing().world;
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
            } else {
                for cell in area.points().filter_map(|point| topology.fold(point)) {
                    mark(Rect::at(cell));
                }
            }
        }
    }
}
