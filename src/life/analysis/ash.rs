//! Counts the objects that soups leave, and remembers each shape so that it is worked out only once.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::clusters::{Clusters, Horizon, separate};
use super::growth::Growth;
use super::meeting::first_meetings;
use super::object::{Classifier, Placed};
use super::settling::is_made_of;
use super::strict;
use super::verdict::Motion;
use crate::cancellation::Cancellation;
use crate::engine::{Piece, STRIDE, SoupPlane, Universe};
use crate::error::Result;
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::topology::Topology;

/// A cache is emptied when it has so many shapes.
const MAX_SHAPES: usize = 1 << 14;

/// Catagolue's code for a kind of object.
pub type Apgcode = Arc<str>;

/// For each shape, its strict objects; `None` if it does not repeat alone.
struct Cache<K>(FxHashMap<K, Option<Box<[Apgcode]>>>);

impl<K: Clone + Eq + Hash> Cache<K> {
    /// Adds the objects of `shape`, and returns whether it has any.
    fn add(
        &mut self,
        shape: &K,
        objects: &mut Vec<Apgcode>,
        work_out: impl FnOnce() -> Result<Option<Box<[Apgcode]>>>,
    ) -> Result<bool> {
        if let Some(known) = self.0.get(shape) {
            objects.extend_from_slice(known.as_deref().unwrap_or_default());
            return Ok(known.is_some());
        }
        if self.0.len() >= MAX_SHAPES {
            self.0.clear();
        }
        let found = self.0.entry(shape.clone()).or_insert(work_out()?);
        objects.extend_from_slice(found.as_deref().unwrap_or_default());
        Ok(found.is_some())
    }
}

pub(crate) struct AshCounter {
    /// An empty world with open edges and the rule.
    blank: Universe,
    classifier: Classifier,
    by_piece: Cache<Piece>,
    by_cluster: Cache<Cells>,
    pieces: Vec<Piece>,
}

fn strict_codes(
    classifier: &mut Classifier,
    cells: &Cells,
    max_period: u64,
) -> Result<Option<Box<[Apgcode]>>> {
    let Some(cluster) = classifier.observe(cells, max_period)? else { return Ok(None) };
    let parts = strict::split(&cluster.object, classifier)?;
    Ok(Some(parts.iter().map(|part| classifier.apgcode(&part.object).into()).collect()))
}

impl AshCounter {
    pub fn new(rule: Rule) -> Result<Self> {
        let mut blank = Universe::empty(Topology::OPEN, rule)?;
        blank.set_threads(1);
        Ok(Self {
            classifier: Classifier::new(&blank)?,
            blank,
            by_piece: Cache(FxHashMap::default()),
            by_cluster: Cache(FxHashMap::default()),
            pieces: Vec::new(),
        })
    }

    /// Fills `objects`, and returns true, if it can be proved that they are all there is and will never meet.
    /// The population of `plane` has been repeating with this `period`.
    pub fn count(&mut self, plane: &SoupPlane, period: u64, objects: &mut Vec<Apgcode>) -> Result<bool> {
        let is_counted = plane.is_quiet() && self.count_pieces(plane, objects)?;
        if !is_counted && !self.count_clusters(plane, period, objects)? {
            return Ok(false);
        }
        for (shape, _) in plane.ships() {
            self.by_cluster
                .add(shape, objects, || strict_codes(&mut self.classifier, shape, STRIDE as u64))?;
        }
        Ok(true)
    }

    /// Counts the quick way, which will do if each piece does alone just what it does in the ash.
    fn count_pieces(&mut self, plane: &SoupPlane, objects: &mut Vec<Apgcode>) -> Result<bool> {
        objects.clear();
        self.pieces.clear();
        if plane.cut_into(&mut self.pieces).is_none() {
            return Ok(false);
        }
        for piece in &self.pieces {
            let work_out = || {
                let [even, odd] = piece.phases();
                let mut alone = self.classifier.alone(&even)?;
                for phase in [&odd, &even] {
                    alone.step(1)?;
                    if alone.cells() != *phase {
                        return Ok(None);
                    }
                }
                strict_codes(&mut self.classifier, &even, 2)
            };
            if !self.by_piece.add(piece, objects, work_out)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Counts the slow way, by separating the ash into clusters as a census does.
    fn count_clusters(&mut self, plane: &SoupPlane, period: u64, objects: &mut Vec<Apgcode>) -> Result<bool> {
        objects.clear();
        let Clusters { repeating, is_settled } = self.clusters_on(plane, period)?;
        if !is_settled {
            return Ok(false);
        }
        if !plane.is_quiet() {
            let all = [repeating.clone(), self.ships_on(plane)?].concat();
            if first_meetings(&all).next().is_some() {
                return Ok(false);
            }
        }
        for Placed { object, .. } in &repeating {
            let shape = &object.phases[0];
            self.by_cluster
                .add(shape, objects, || strict_codes(&mut self.classifier, shape, object.motion.period))?;
        }
        Ok(true)
    }

    /// The clusters of all but the ships that `plane` has taken out.
    fn clusters_on(&mut self, plane: &SoupPlane, period: u64) -> Result<Clusters> {
        let cells = plane.cells();
        let world = self.classifier.alone(&cells)?;
        let mut later = world.try_clone()?;
        later.step(period)?;
        // A population may repeat sooner than its objects do, so older soups are given longer.
        let horizon = Horizon {
            max_period: (4 * period).max(plane.generation() / 16).max(64),
            whole: (later.cells() == cells).then_some(Motion::in_place(period)),
        };
        separate(&world, None, horizon, &mut self.classifier, &Cancellation::never())
    }

    fn ships_on(&mut self, plane: &SoupPlane) -> Result<Vec<Placed>> {
        let mut ships = Vec::new();
        for (shape, corner) in plane.ships() {
            if let Some(ship) = self.classifier.observe(shape, STRIDE as u64)? {
                ships.push(Placed { corner: ship.corner + corner, ..ship });
            }
        }
        Ok(ships)
    }

    /// The first generation from which every object is periodic. `settled` has been counted with this `period`, and
    /// `earlier` is the same soup at or before that generation.
    pub fn lifespan(&mut self, settled: &SoupPlane, period: u64, earlier: &SoupPlane) -> Result<u64> {
        let mut objects = self.ships_on(settled)?;
        if settled.is_quiet() {
            // All that stays repeats together, so it need not be taken apart.
            objects.extend(self.classifier.observe(&settled.cells(), STRIDE as u64)?);
        } else {
            objects.extend(self.clusters_on(settled, period)?.repeating);
        }
        let mut world = self.world_of(earlier)?;
        while world.generation() < settled.generation() && !is_made_of(&world, &objects, settled.generation())
        {
            world.step(1)?;
        }
        Ok(world.generation())
    }

    /// A world with all that is on `plane`, including the ships that it has taken out.
    pub fn world_of(&self, plane: &SoupPlane) -> Result<Universe> {
        Ok(self.blank.holding_only(&plane.cells_with_ships())?.starting_at(plane.generation()))
    }

    /// Adds the objects of a growing `world` that are no part of what grows, and were not laid by it.
    pub fn count_bystanders(
        &mut self,
        world: &Universe,
        growth: &Growth,
        objects: &mut Vec<Apgcode>,
    ) -> Result<()> {
        for placed in growth.bystanders(world, &mut self.classifier)? {
            objects.push(self.classifier.apgcode(&placed.object).into());
        }
        Ok(())
    }
}
