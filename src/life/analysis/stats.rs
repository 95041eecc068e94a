//! The figures by which a repeating pattern is known, in LifeWiki's terms.

use super::Analysis;
use super::census::CensusEntry;
use super::periods::cells_by_period;
use super::rule_range::RuleRange;
use super::verdict::Motion;
use crate::engine::Universe;
use crate::error::Result;
use crate::geometry::{Point, Size, Symmetry, Transform};
use crate::pattern::Cells;
use crate::topology::Topology;

/// The most strips that are gone through in all the phases together, which takes a few seconds.
const MAX_STRIPS_IN_A_PERIOD: u64 = 50_000_000;

/// The figures by which a repeating pattern is known, in LifeWiki's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stats {
    pub(crate) motion: Motion,
    /// How many cells change in a generation, on average.
    pub heat: f64,
    /// The cells that change at some time, and those that never do. `None` for a spaceship.
    pub rotor_and_stator: Option<(u64, u64)>,
    /// After how many generations it is first seen again, if it may be turned or flipped.
    pub modulus: u64,
    /// The fewest cells in any phase.
    pub min_population: u64,
    /// The most cells in any phase.
    pub max_population: u64,
    /// The size of the box around all the phases; for a spaceship, the greatest width and height of any.
    pub size: Size,
    /// The share of its cells that have its full period. `None` for a spaceship, or if that is too much work.
    pub strict_volatility: Option<f64>,
    /// The symmetry that every phase has.
    pub symmetry: Symmetry,
    /// `None` unless the rule is Life-like, or if that is too much work.
    pub rules: Option<RuleRange>,
}

impl Stats {
    /// The figures of `world`, which must repeat with this `motion`; `None` if a period is too much work.
    ///
    /// # Errors
    /// If memory is short.
    pub fn of(world: &Universe, motion: Motion) -> Result<Option<Self>> {
        let first = world.cells();
        if (first.strips().len() as u64 + 100).saturating_mul(motion.period) > MAX_STRIPS_IN_A_PERIOD {
            return Ok(None);
        }
        let symmetries = world.rule().symmetries();
        let images: Vec<_> = symmetries.iter().map(|&turn| first.transformed(turn).shape()).collect();
        let strict_volatility = strict_volatility(world, motion)?;
        let rules = RuleRange::of(world, motion.period)?;
        let keeps =
            |cells: &Cells, transform: Transform| cells.transformed(transform).shape() == cells.shape();
        let mut transforms: Vec<_> =
            Transform::ALL[1..].iter().copied().filter(|&turn| keeps(&first, turn)).collect();
        let mut world = world.try_clone()?;
        let mut now = first.clone();
        let mut ever_alive = Cells::default();
        let mut always_alive = first.clone();
        let mut changes = 0;
        let mut modulus = None;
        let mut size = Size::default();
        let mut min_population = u64::MAX;
        let mut max_population = 0;
        for age in 1..=motion.period {
            world.step(1)?;
            let next = world.cells();
            changes += now.union(&next).population() - now.common(&next).population();

            let population = next.population();
            min_population = min_population.min(population);
            max_population = max_population.max(population);
            let bounds = next.bounds().unwrap_or_default();
            size = Size::new(size.width.max(bounds.width), size.height.max(bounds.height));

            let may_be_image = modulus.is_none()
                && population == first.population()
                && motion.period.is_multiple_of(age)
                && (age % 2 == 0 || !world.rule().alternates());
            if may_be_image && images.contains(&next.shape()) {
                modulus = Some(age);
            }
            if !motion.moves() {
                ever_alive = ever_alive.union(&next);
                always_alive = always_alive.common(&next);
            }
            // What the rule treats alike stays symmetric by itself.
            transforms.retain(|turn| symmetries.contains(turn) || keeps(&next, *turn));
            now = next;
        }

        let rotor_and_stator = if motion.moves() {
            None
        } else {
            let stator = always_alive.population();
            Some((ever_alive.population() - stator, stator))
        };
        Ok(Some(Self {
            motion,
            heat: changes as f64 / motion.period as f64,
            rotor_and_stator,
            modulus: modulus.unwrap_or(motion.period),
            min_population,
            max_population,
            size: ever_alive.bounds().map_or(size, |all| all.size()),
            strict_volatility,
            symmetry: Symmetry::of(&transforms, first.bounds().unwrap_or_default().size()),
            rules,
        }))
    }

    /// The figures of an object that was seen in `world`, when it is by itself on the plane.
    ///
    /// # Errors
    /// If memory is short.
    pub fn of_object(entry: &CensusEntry, world: &Universe) -> Result<Option<Self>> {
        let alone = world.blank(Topology::OPEN)?.with_cells(&entry.picture, Point::ORIGIN)?;
        Self::of(&alone, entry.motion)
    }

    /// The figures of what `start` is or becomes, if its `analysis` says that it repeats as a whole.
    ///
    /// # Errors
    /// If memory is short.
    pub fn of_whole(start: &Universe, analysis: &Analysis) -> Result<Option<Self>> {
        let Some(verdict) = analysis.verdict else { return Ok(None) };
        if !verdict.fate.repeats_as_a_whole() {
            return Ok(None);
        }
        let mut world = start.try_clone()?;
        // A lone object is measured on the plane, because across the seam of a torus it would have no shape.
        if let Some(only) = analysis.census.only_entry()
            && only.motion == verdict.motion
        {
            return Self::of_object(only, &world.starting_at(analysis.census.generation));
        }
        world.step(verdict.since - start.generation())?;
        Self::of(&world, verdict.motion)
    }

    /// The share of its cells that change; `None` for a spaceship.
    pub fn volatility(&self) -> Option<f64> {
        self.rotor_and_stator.map(|(rotor, stator)| rotor as f64 / (rotor + stator) as f64)
    }

    /// Each figure with its name, for people.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let motion = self.motion;
        let cells = if self.min_population == self.max_population {
            self.min_population.to_string()
        } else {
            format!("{} to {}", self.min_population, self.max_population)
        };

        let mut rows = vec![("Period", motion.period.to_string())];
        if motion.moves() {
            rows.push(("Speed", format!("{} {}", motion.speed(), motion.direction())));
        }
        rows.push(("Mod", self.modulus.to_string()));
        rows.push(("Population", cells));
        rows.push(("Box", self.size.to_string()));
        rows.push(("Heat", format!("{:.2}", self.heat)));
        if let Some(share) = self.volatility() {
            rows.push(("Volatility", format!("{share:.2}")));
        }
        if let Some(share) = self.strict_volatility {
            rows.push(("Strict vol.", format!("{share:.2}")));
        }
        if let Some((rotor, stator)) = self.rotor_and_stator {
            rows.push(("Rotor", rotor.to_string()));
            rows.push(("Stator", stator.to_string()));
        }
        rows.push(("Symmetry", self.symmetry.name().into()));
        rows
    }

    /// Each range of rules with its name, for people.
    pub fn rule_rows(&self) -> Vec<(&'static str, String)> {
        let Some(RuleRange { totalistic, isotropic }) = self.rules else { return Vec::new() };
        let row = |(name, ends): (_, Option<_>)| {
            ends.map(|[least, greatest]: [_; 2]| (name, format!("{least} to {greatest}")))
        };
        [("Rules", totalistic), ("Isotropic", isotropic)].into_iter().filter_map(row).collect()
    }
}

fn strict_volatility(world: &Universe, motion: Motion) -> Result<Option<f64>> {
    if motion.moves() {
        return Ok(None);
    }
    let Some(groups) = cells_by_period(world, motion.period)? else { return Ok(None) };
    let all: u64 = groups.iter().map(|(_, cells)| cells.population()).sum();
    let strict = groups.iter().find(|&&(period, _)| period == motion.period && period > 1);
    Ok(Some(strict.map_or(0.0, |(_, cells)| cells.population() as f64 / all as f64)))
}
