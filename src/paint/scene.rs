//! What there is to show. Characters, images, PNG and GIF all draw from a [`Scene`].

use torus_life::engine::Universe;
use torus_life::geometry::{DotPoint, DotRect, Point, Rect};
use torus_life::pattern::{CellSet, Cells, set_bits};
use torus_life::rule::Rule;
use torus_life::topology::Topology;

use super::shade::{Shade, ShadeCode};
use super::viewport::Viewport;
use super::zoom::{DotStyle, Scale};

const MIN_PIXELS_FOR_AGES: i64 = 4;

/// The part of a world that a scene shows, and at what scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Framing {
    pub dots: DotRect,
    pub cells_per_dot: i64,
    /// The cells that count as the world. A torus shows each of its cells once, around the view's centre.
    pub world: Rect,
    /// Whether dots show ages. The colours of single pixels could not be told apart, and would take several times
    /// the bytes.
    pub has_ages: bool,
}

impl Framing {
    pub fn of(view: &Viewport, world: &Universe) -> Self {
        let topology = world.topology();
        let mut extent = topology.extent();
        if topology.is_plain_torus() {
            extent.x = topology.width().map_or(extent.x, |width| view.centre.x - width / 2);
            extent.y = topology.height().map_or(extent.y, |height| view.centre.y - height / 2);
        }
        let Scale { style, dot, cells_per_dot, .. } = view.scale();
        Self {
            dots: view.dots(),
            cells_per_dot,
            world: extent,
            has_ages: style != DotStyle::Pixels || dot.width >= MIN_PIXELS_FOR_AGES,
        }
    }

    /// A dot for each cell of `area`.
    pub fn of_area(area: Rect, world: &Universe) -> Self {
        Self {
            dots: DotRect::covering(area, 1),
            cells_per_dot: 1,
            world: world.topology().extent(),
            has_ages: true,
        }
    }

    /// Where a dot comes when they are counted row by row.
    #[inline]
    pub(super) fn index_of(&self, dot: DotPoint) -> usize {
        ((dot.y - self.dots.y) * self.dots.width + dot.x - self.dots.x) as usize
    }
}

/// A shade for each dot in view.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(super) framing: Framing,
    /// The rule says what colours the states have.
    pub(super) rule: Rule,
    pub(super) shades: Vec<ShadeCode>,
}

impl Scene {
    pub fn framing(&self) -> Framing {
        self.framing
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The shade of each dot, row by row.
    pub fn shades(&self) -> impl Iterator<Item = Shade> {
        self.shades.iter().map(|&code| code.into())
    }

    pub(super) fn rows(&self) -> std::slice::Chunks<'_, ShadeCode> {
        self.shades.chunks(self.framing.dots.width.max(1) as usize)
    }

    /// The shade of a dot, counted from the scene's top left. Past the right or the bottom it is empty.
    #[inline]
    pub fn shade_at(&self, DotPoint { x, y }: DotPoint) -> Shade {
        let width = self.framing.dots.width;
        match self.shades.get((y * width + x) as usize) {
            Some(&code) if x < width => code.into(),
            _ => Shade::Empty,
        }
    }

    pub fn has_trails(&self) -> bool {
        self.shades().any(|shade| matches!(shade, Shade::Trail(_)))
    }

    /// Whether any of it lies beyond the edges of the world.
    pub fn shows_outside(&self) -> bool {
        !DotRect::covering(self.framing.world, self.framing.cells_per_dot).encloses(self.framing.dots)
    }

    /// Repeats a torus beyond its edges. Where an edge is in view the whole of that side is, so the scene has it all.
    pub fn repeat_beyond_edges(&mut self) {
        let Framing { dots, cells_per_dot: side, world, .. } = self.framing;
        let Some(inside) = DotRect::covering(world, side).intersection(dots) else { return };
        let lap = |cells: i64, shown: i64| ((cells - 1) / side + 1).min(shown);
        let (across, down) = (lap(world.width, inside.width), lap(world.height, inside.height));
        let original = |dot: i64, first: i64, lap: i64| first + (dot - first).rem_euclid(lap);
        let columns: Vec<_> = dots.columns().filter(|x| !inside.columns().contains(x)).collect();
        let originals: Vec<_> = dots.columns().map(|x| original(x, inside.x, across) - dots.x).collect();
        for y in dots.rows() {
            let row = original(y, inside.y, down) - dots.y;
            let mut repeat = |x: i64| {
                if self.shade_at(DotPoint::new(originals[(x - dots.x) as usize], row)).is_solid() {
                    self.shades[self.framing.index_of(DotPoint::new(x, y))] = Shade::Echo.into();
                }
            };
            if inside.rows().contains(&y) {
                for &x in &columns {
                    repeat(x);
                }
            } else {
                for x in dots.columns() {
                    repeat(x);
                }
            }
        }
    }

    /// Shows `area` as selected and empty, as its cells are being moved.
    pub fn mark_lifted(&mut self, area: Rect) {
        self.change_shades(area, |_| Shade::Selected);
    }

    /// Tints the background of `area`.
    pub fn mark_selected(&mut self, area: Rect) {
        self.change_shades(area, |shade| shade.max(Shade::Selected));
    }

    /// Shows `area` as cells that are about to be put there.
    pub fn mark_coming(&mut self, area: Rect) {
        self.change_shades(area, |_| Shade::Held);
    }

    /// Tints a line through `cell`, both ways along `heading`.
    pub fn mark_lane(&mut self, cell: Point, heading: Point, tint: Shade) {
        let Framing { dots, cells_per_dot: side, .. } = self.framing;
        let middle = DotPoint::holding(cell, side);
        let length = heading.x.abs().max(heading.y.abs()).max(1);
        let reach = dots.width.max(dots.height);
        for step in -reach..=reach {
            let dot = middle + DotPoint::new(heading.x * step / length, heading.y * step / length);
            if dots.contains(dot) && self.shade_at(dot - dots.corner()) != Shade::Outside {
                let shade = &mut self.shades[self.framing.index_of(dot)];
                *shade = tint.max((*shade).into()).into();
            }
        }
    }

    fn change_shades(&mut self, area: Rect, change: impl Fn(Shade) -> Shade) {
        let dots = DotRect::covering(area, self.framing.cells_per_dot).intersection(self.framing.dots);
        for dot in dots.into_iter().flat_map(DotRect::points) {
            let shade = &mut self.shades[self.framing.index_of(dot)];
            *shade = change((*shade).into()).into();
        }
    }

    /// Lays `cells`, moved by `offset`, over the world.
    pub fn mark_held(&mut self, cells: &CellSet, offset: Point) {
        let Framing { dots, cells_per_dot: side, .. } = self.framing;
        let cells = match cells {
            CellSet::Strips(cells) => cells,
            CellSet::Tree(tree) => {
                // The offset is rounded to whole dots.
                let densities =
                    tree.densities(dots.moved(DotPoint::ORIGIN - DotPoint::holding(offset, side)), side);
                for (shade, density) in self.shades.iter_mut().zip(densities) {
                    if density > 0.0 {
                        *shade = Shade::Held.into();
                    }
                }
                return;
            }
        };
        self.mark_cells(cells, offset, Shade::Held);
    }

    /// Gives `shade` to `cells` of a world with this `topology`, round which the view may have gone.
    pub fn mark_in_world(&mut self, cells: &Cells, topology: Topology, shade: Shade) {
        for (part, offset) in topology.parts_of(self.framing.world) {
            self.mark_cells(&cells.clipped(part), offset, shade);
        }
    }

    fn mark_cells(&mut self, cells: &Cells, offset: Point, shade: Shade) {
        let Framing { dots, cells_per_dot: side, .. } = self.framing;
        let in_view = dots.cells(side).padded(1).moved(Point::ORIGIN - offset);
        for strip in cells.clipped(in_view).strips() {
            // Far out, a whole strip falls in a dot or two.
            for bit in set_bits(strip.bits).step_by((side as usize / 4).max(1)) {
                let dot = DotPoint::holding(offset + Point::new(strip.x + bit as i64, strip.y), side);
                if dots.contains(dot) {
                    self.shades[self.framing.index_of(dot)] = shade.into();
                }
            }
        }
    }
}
