//! Clean reactions, in which something that stays as it was takes in spaceships and perhaps gives out others.
//!
//! The world is compared with what it would be had the two never met. The reaction is clean if all that is missing, and
//! all that is new, are whole spaceships.

use super::census::{CensusEntry, strict_objects};
use super::clusters::{Horizon, separate};
use super::object::{Classifier, Placed};
use crate::cancellation::Cancellation;
use crate::engine::{Universe, Work};
use crate::error::Result;
use crate::geometry::{Point, Transform};
use crate::pattern::{Cells, points_of_picture};
use crate::sort::sort_by_key;
use crate::text::counted;

/// Within this time a stream has reached a piece that is near it, and the first ships have come out again.
const WARM_UP: u64 = 480;
/// How many moments are tried, to find one at which no ship is in the midst of the reaction.
const MAX_MOMENTS: usize = 24;
const MAX_SHIP_CELLS: u64 = 3000;

/// What a clean reaction does, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reaction {
    pub brief: String,
    /// With the colour of a reflected glider.
    pub full: String,
    /// Whether it treats the ships of a stream in two ways by turns.
    pub changes_period: bool,
}

impl From<String> for Reaction {
    fn from(words: String) -> Self {
        Self { brief: words.clone(), full: words, changes_period: false }
    }
}

struct Ship {
    name: String,
    placed: Placed,
}

impl Ship {
    fn heading(&self) -> Point {
        self.placed.object.motion.heading()
    }

    fn direction(&self) -> String {
        self.placed.object.motion.direction()
    }

    /// Where a glider is, in quarters of a cell, of which it covers one in each generation.
    fn fine_place(&self) -> Point {
        let corner_after =
            |generations| self.placed.cells_after(generations).bounds().unwrap_or_default().corner();
        corner_after(0) + corner_after(1) + corner_after(2) + corner_after(3)
    }

    /// A glider's colour: that of its leading cell on a chessboard, in the phase that is a turn of this picture.
    fn colour(&self) -> Option<i64> {
        let picture: Cells = points_of_picture("OOO/..O/.O.").collect();
        let turns: Vec<_> =
            Transform::ALL[..4].iter().map(|&turn| picture.transformed(turn).shape()).collect();
        let phase =
            (0..4).map(|time| self.placed.cells_after(time)).find(|cells| turns.contains(&cells.shape()))?;
        let leading = phase.bounds()?.centre() + self.heading();
        Some((leading.x + leading.y).rem_euclid(2))
    }
}

/// The ships that have gone in and those that have come out, each with the foremost first.
struct Exchange {
    taken: Vec<Ship>,
    given: Vec<Ship>,
}

impl Exchange {
    /// `None` unless `world` has all of `fixed`, and otherwise differs from `moving` by whole ships alone.
    fn of(world: &Universe, fixed: &Cells, moving: &Cells) -> Result<Option<Self>> {
        if !holds(world, fixed) {
            return Ok(None);
        }
        let others = world.cells().without(fixed);
        let Some(given) = ships_of(&others.without(moving), world)? else { return Ok(None) };
        let Some(taken) = ships_of(&moving.without(&others), world)? else { return Ok(None) };
        Ok(Some(Self { taken, given }))
    }

    /// What happens when `gained` ships come out for so many that are `lost`. `it` stands for those that go in.
    fn in_words(&self, lost: usize, gained: usize, it: &str) -> Option<Reaction> {
        let mut directions: Vec<_> = self.given.iter().map(Ship::direction).collect();
        directions.sort_unstable();
        directions.dedup();
        let directions = directions.join(" and ");
        let words = match (self.taken.first(), self.given.first()) {
            (None, None) => return None,
            (Some(_), None) => format!("eats {it}"),
            (None, Some(_)) => format!("duplicates {it}: a copy goes {directions}"),
            (Some(taken), Some(_)) if self.given.iter().any(|ship| ship.name != taken.name) => {
                let mut names: Vec<_> = self.given.iter().map(|ship| format!("{}s", ship.name)).collect();
                names.sort_unstable();
                names.dedup();
                format!("turns {it} into {}, {directions}", names.join(" and "))
            }
            _ if gained > lost => format!("duplicates {it}, {directions}"),
            _ if gained < lost => format!("sends {gained} in {lost} {directions}"),
            (Some(taken), Some(given)) => return Some(reflection(taken, given)),
        };
        Some(words.into())
    }
}

/// The delay of a glider is counted against one that turns at once where the two lanes cross.
fn reflection(taken: &Ship, given: &Ship) -> Reaction {
    let is_straight = taken.heading() == given.heading();
    let mut brief =
        if is_straight { "shifts it".into() } else { format!("reflects it {}", given.direction()) };
    let (Some(before), Some(after)) = (taken.colour(), given.colour()) else { return brief.into() };
    let lag = taken.fine_place() - given.fine_place();
    let shared = taken.heading() + given.heading();
    if shared != Point::ORIGIN {
        let axes = shared.x.abs() + shared.y.abs();
        brief += &format!(", delay {}", (lag.x * shared.x + lag.y * shared.y) as f64 / axes as f64);
    }
    let colour = if before == after { "same colour" } else { "other colour" };
    Reaction { full: format!("{brief}, {colour}"), ..brief.into() }
}

fn holds(world: &Universe, cells: &Cells) -> bool {
    !cells.is_empty() && cells.iter().all(|(cell, state)| world.get(cell) == state)
}

/// `None` unless the `cells`, taken from `world`, are nothing but spaceships.
fn ships_of(cells: &Cells, world: &Universe) -> Result<Option<Vec<Ship>>> {
    if cells.is_empty() {
        return Ok(Some(Vec::new()));
    }
    if cells.population() > MAX_SHIP_CELLS {
        return Ok(None);
    }
    let never = Cancellation::never();
    let mut classifier = Classifier::new(world)?;
    let alone = classifier.alone(cells)?;
    let clusters =
        separate(&alone, None, Horizon { max_period: 4, whole: None }, &mut classifier, &never)?.repeating;
    let population: u64 = clusters.iter().map(|placed| placed.object.phases[0].population()).sum();
    if population != cells.population() || !clusters.iter().all(|placed| placed.object.motion.moves()) {
        return Ok(None);
    }
    let mut ships = Vec::new();
    for placed in strict_objects(&clusters, &mut classifier, &never)? {
        let entry = CensusEntry::new(&placed.object, &classifier);
        ships.push(Ship { name: entry.name().unwrap_or(entry.apgcode()).into(), placed });
    }
    sort_by_key(&mut ships, |ship| {
        let heading = ship.heading();
        -(i128::from(ship.placed.corner.x) * i128::from(heading.x)
            + i128::from(ship.placed.corner.y) * i128::from(heading.y))
    });
    Ok(Some(ships))
}

impl Reaction {
    /// The reaction that is over in `end`, where the `rest` and the `piece` would by now be as given, had they not met.
    pub fn that_is_over(end: &Universe, rest: &Cells, piece: &Cells) -> Result<Option<Self>> {
        for (fixed, moving) in [(piece, rest), (rest, piece)] {
            let Some(exchange) = Exchange::of(end, fixed, moving)? else { continue };
            // A ship that gets through a crash unharmed is no eater.
            if ships_of(fixed, end)?.is_some() {
                continue;
            }
            let it = match &exchange.taken[..] {
                [] | [_] => "it".into(),
                ships => counted(ships.len() as u64, &ships[0].name),
            };
            return Ok(exchange.in_words(exchange.taken.len(), exchange.given.len(), &it));
        }
        Ok(None)
    }

    /// What the `piece` does to the stream of a gun with this `period`, if it lasts. `world` is `rest` with the piece.
    pub fn with_stream(
        world: &Universe,
        rest: &Universe,
        piece: &Cells,
        period: u64,
        work: Work,
    ) -> Result<Option<Self>> {
        let mut run = StreamRun {
            world: world.try_clone()?,
            rest: rest.try_clone()?,
            alone: rest.holding_only(piece)?.starting_at(rest.generation()),
            work,
        };
        if !run.step(WARM_UP + period)? {
            return Ok(None);
        }
        let Some(first) = run.first_clean_moment(2 * period)? else { return Ok(None) };
        let [second, third] = [run.exchange_after(period)?, run.exchange_after(period)?];
        let Some(third) = third else { return Ok(None) };

        let lost = third.taken.len().saturating_sub(first.taken.len());
        let gained = third.given.len().saturating_sub(first.given.len());
        if gained == 0 && (lost == 0 || !third.given.is_empty()) {
            return Ok(None);
        }
        let takes_each_period =
            |second: &Exchange| (first.taken.len() + 1..third.taken.len()).contains(&second.taken.len());
        if gained > 0 || second.as_ref().is_some_and(takes_each_period) {
            return Ok(third.in_words(lost, gained, if gained == 0 { "the stream" } else { "it" }));
        }
        let words = match lost {
            1 => "thins the stream".into(),
            _ => format!("absorbs in pairs: period doubles to {}", 2 * period),
        };
        Ok(Some(Self { changes_period: true, ..words.into() }))
    }
}

/// A gun with a piece on its stream, and each of the two alone.
struct StreamRun {
    world: Universe,
    rest: Universe,
    alone: Universe,
    /// The most that one call may spend on each.
    work: Work,
}

impl StreamRun {
    /// Returns whether that could be done. The gun alone is stepped only when it is needed.
    fn step(&mut self, generations: u64) -> Result<bool> {
        let goal = self.world.generation() + generations;
        self.world.step_within(generations, self.work)?;
        self.alone.step_within(generations, self.work)?;
        Ok(self.world.generation() == goal && self.alone.generation() == goal)
    }

    fn exchange_after(&mut self, generations: u64) -> Result<Option<Exchange>> {
        if !self.step(generations)? {
            return Ok(None);
        }
        self.rest.step(self.world.generation() - self.rest.generation())?;
        Exchange::of(&self.world, &self.alone.cells(), &self.rest.cells())
    }

    fn first_clean_moment(&mut self, generations: u64) -> Result<Option<Exchange>> {
        let end = self.world.generation() + generations;
        let gap = (generations / MAX_MOMENTS as u64).max(1);
        while self.world.generation() < end {
            let is_whole = holds(&self.world, &self.alone.cells());
            if is_whole && let Some(exchange) = self.exchange_after(0)? {
                return Ok(Some(exchange));
            }
            if !self.step(if is_whole { gap } else { 1 })? {
                break;
            }
        }
        Ok(None)
    }
}
