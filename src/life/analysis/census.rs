//! Counts and names the objects in a world.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::clusters::{self, Horizon};
use super::limits::{check_population, checked_population};
use super::object::{Classifier, Object, Placed};
use super::verdict::{Fate, Motion, Verdict};
use super::{names, strict};
use crate::cancellation::Cancellation;
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::Rect;
use crate::pattern::{Cells, Pattern, check_memory};
use crate::rule::Rule;
use crate::sort::sort_by;
use crate::topology::Topology;

/// The longest period that is looked for. Each generation of it steps the whole world, so a crowded one gets less.
fn max_period_for(population: u64) -> u64 {
    if population <= 5000 { 1024 } else { 256 }
}

/// One kind of object, and where it was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusEntry {
    apgcode: String,
    name: Option<String>,
    /// How the first object of this kind repeats.
    pub motion: Motion,
    /// The first object of this kind as it stood, with its box at the origin.
    pub picture: Cells,
    /// The box of each object of this kind.
    pub places: Vec<Rect>,
}

impl CensusEntry {
    /// Catagolue's canonical code for the object, such as `xs4_33`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Its common name, such as `block`, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How many objects of this kind there are.
    pub fn count(&self) -> u64 {
        self.places.len() as u64
    }

    /// The object that `apgcode` stands for, with no places; `None` unless it repeats under `rule`.
    pub fn of_apgcode(apgcode: &str, rule: Rule) -> Option<Self> {
        const MAX_PERIOD: u64 = 1 << 16;
        let period = names::period_of(apgcode).filter(|&period| period <= MAX_PERIOD)?;
        let world = Universe::empty(Topology::OPEN, rule).ok()?;
        let mut classifier = Classifier::new(&world).ok()?;
        let pattern: Pattern = apgcode.parse().ok()?;
        let cells = pattern.cells.strips().ok()?;
        let placed = classifier.observe(&cells, period).ok()??;
        Some(Self::new(&placed.object, &classifier))
    }

    pub(super) fn new(object: &Object, classifier: &Classifier) -> Self {
        let apgcode = classifier.apgcode(object);
        let name = names::name_of(&apgcode, classifier.rule());
        Self { apgcode, name, motion: object.motion, picture: object.phases[0].clone(), places: Vec::new() }
    }
}

/// The objects of a world, counted by kind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The generation at which the objects were counted.
    pub generation: u64,
    /// Each kind of object, the commonest first.
    pub entries: Vec<CensusEntry>,
    /// How many cells belong to no repeating object.
    pub unsettled: u64,
}

impl Census {
    /// Counts the objects of `world`. Without its `verdict`, a short search is made for that.
    ///
    /// # Errors
    /// If memory is short, the world has open edges and many millions of cells, or it is cancelled.
    pub fn of(world: &Universe, verdict: Option<Verdict>, cancellation: &Cancellation) -> Result<Self> {
        check_population(world)?;
        let population = checked_population(world);
        // Each object takes about as much memory as three strips, and ash has one for every hundred cells or so.
        let area = world.bounds().unwrap_or_default().size().area() as u64;
        let objects = population.min(area / 100);
        check_memory((objects * 3) as usize)?;
        let horizon =
            Horizon { max_period: max_period_for(population), whole: world.motion_as_a_whole(verdict)? };
        Self::within(world, horizon, cancellation)
    }

    /// A census of short periods only, which takes a few milliseconds; `None` for a world too large for that.
    ///
    /// # Errors
    /// If memory is short.
    pub fn quick(world: &Universe, verdict: Option<Verdict>) -> Result<Option<Self>> {
        const MAX_POPULATION: u128 = 3000;
        const MAX_PERIOD: u64 = 64;
        if world.population() > MAX_POPULATION || !world.rule().is_two_state_life_like() {
            return Ok(None);
        }
        let whole = verdict
            .filter(|verdict| verdict.fate != Fate::Ash && verdict.motion.period <= MAX_PERIOD)
            .map(|verdict| verdict.motion);
        let horizon = Horizon { max_period: MAX_PERIOD, whole };
        Self::within(world, horizon, &Cancellation::never()).map(Some)
    }

    /// The entry of the only object, if there is nothing else.
    pub(super) fn only_entry(&self) -> Option<&CensusEntry> {
        match self.entries.as_slice() {
            [only] if only.count() == 1 && self.unsettled == 0 => Some(only),
            _ => None,
        }
    }

    fn within(world: &Universe, horizon: Horizon, cancellation: &Cancellation) -> Result<Self> {
        let mut classifier = Classifier::new(world)?;
        let population = checked_population(world);
        let clusters = clusters::separate(world, None, horizon, &mut classifier, cancellation)?;
        let mut census = Self { generation: world.generation(), entries: Vec::new(), unsettled: population };
        let mut rows = HashMap::new();
        let objects = strict_objects(&clusters.repeating, &mut classifier, cancellation)?;
        for placed in &objects {
            let object = &placed.object;
            let row = *rows
                .entry(Arc::as_ptr(object))
                .or_insert_with(|| census.row_for(CensusEntry::new(object, &classifier)));
            census.entries[row].places.push(placed.bounds());
            census.unsettled = census.unsettled.saturating_sub(object.phases[0].population());
        }
        sort_by(&mut census.entries, |a, b| (b.count(), &a.apgcode).cmp(&(a.count(), &b.apgcode)));
        Ok(census)
    }

    /// The index of the entry with the same code. If there is none, `entry` is added.
    fn row_for(&mut self, entry: CensusEntry) -> usize {
        if let Some(row) = self.entries.iter().position(|known| known.apgcode == entry.apgcode) {
            return row;
        }
        self.entries.push(entry);
        self.entries.len() - 1
    }
}

/// Splits the `clusters` into strict objects. Each shape of cluster is worked out only once.
pub(super) fn strict_objects(
    clusters: &[Placed],
    classifier: &mut Classifier,
    cancellation: &Cancellation,
) -> Result<Vec<Placed>> {
    let mut splits = HashMap::new();
    let mut objects = Vec::new();
    for cluster in clusters {
        cancellation.check()?;
        let parts = match splits.entry(Arc::as_ptr(&cluster.object)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(strict::split(&cluster.object, classifier)?),
        };
        for part in parts {
            objects.push(Placed { object: part.object.clone(), corner: cluster.corner + part.corner });
        }
    }
    Ok(objects)
}
