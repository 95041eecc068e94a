//! What comes of adding a piece to a world.

use std::ops::ControlFlow;

use super::census::Census;
use super::emitter::{Emitter, EmitterKind};
use super::limits::{check_population, checked_population};
use super::object::stands_alone;
use super::reaction::Reaction;
use super::verdict::{Fate, Verdict};
use crate::cancellation::Cancellation;
use crate::engine::{Universe, Work};
use crate::error::Result;
use crate::geometry::Point;
use crate::pattern::Cells;
use crate::topology::Topology;

/// An eater is whole at some time in this many generations, however busy it is.
const RECOVERY_TIME: u64 = 64;
/// A reaction that has gained more cells than this, and has more than doubled, is taken to have exploded.
const EXPLOSION: u64 = 2000;

/// How long to wait for an outcome.
#[derive(Clone, Copy)]
pub struct Budget {
    /// The most generations to run.
    pub generations: u64,
    /// The most work to spend.
    pub work: Work,
}

/// Whether a world grows for ever by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    /// A short look does not show that it does.
    None,
    /// It does, through a gun with this period.
    Gun(u64),
    /// It does, in some other way.
    Other,
}

/// What comes of adding a piece to a world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The fate of the world with the piece in it; `None` if it had not settled.
    pub(crate) verdict: Option<Verdict>,
    /// The generation at which it settled, or at which the wait ended.
    pub(crate) generation: u64,
    /// What is left then, if it has settled and is small.
    pub(crate) census: Census,
    pub(crate) population: u64,
    /// Whether the piece and the rest each end as they would have alone.
    pub is_miss: bool,
    /// Whether the piece meets the rest, and still ends as it would have alone.
    pub piece_survives: bool,
    /// What the rest would have done alone.
    pub(crate) growth: Growth,
    /// What happens, if it is only that spaceships go in and come out.
    pub(super) reaction: Option<Reaction>,
}

impl Outcome {
    /// Runs `world`, which is `rest` with the `piece` in it, and compares it with each of the two alone.
    /// `growth` is what [`Universe::growth`] says of `rest`.
    ///
    /// # Errors
    /// If memory is short, or the world has open edges and many millions of cells.
    pub fn of(
        world: &Universe,
        rest: &Universe,
        piece: &Cells,
        growth: Growth,
        budget: Budget,
    ) -> Result<Self> {
        check_population(world)?;
        let population = checked_population(world);
        if let Growth::Gun(period) = growth
            && let Some(reaction) = Reaction::with_stream(world, rest, piece, period, budget.work)?
        {
            return Ok(Self {
                verdict: None,
                generation: world.generation(),
                census: Census::default(),
                population,
                is_miss: false,
                piece_survives: true,
                growth,
                reaction: Some(reaction),
            });
        }
        let max_population = population + population.max(EXPLOSION);
        let search = world.search(budget.generations, budget.work, |search| {
            if search.population() > max_population {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let verdict = search.verdict();
        let mut end = search.world().try_clone()?;
        let has_objects = verdict.is_some_and(|verdict| !matches!(verdict.fate, Fate::Grows | Fate::Extinct));
        let census =
            if has_objects { Census::quick(&end, verdict)?.unwrap_or_default() } else { Census::default() };

        let mut rest = rest.try_clone()?;
        let mut alone = rest.blank(rest.topology())?;
        alone.stamp_cells(piece, Point::ORIGIN)?;
        // A search ends at the start of the repeat, where the two may not have met yet.
        end.step(search.reached().saturating_sub(end.generation()).max(1))?;
        // A part may explode by itself although the whole does not. One that does is taken to have met the other.
        let generations = end.generation() - world.generation();
        let catch_up = |part: &mut Universe| -> Result<bool> {
            let goal = part.generation() + generations;
            part.step_within(generations, budget.work * 2)?;
            Ok(part.generation() == goal)
        };
        let is_rest_known = catch_up(&mut rest)?;
        let is_alone_known = catch_up(&mut alone)?;
        let is_miss = is_alone_known
            && is_rest_known
            && end.population() == rest.population() + alone.population()
            // A union makes every cell alive, whatever its state, so both sides must go through one.
            && end.cells().union(&Cells::default()) == rest.cells().union(&alone.cells());

        let mut reaction = None;
        let is_over = verdict.is_some() && growth == Growth::None && world.topology() == Topology::OPEN;
        if is_over && is_alone_known && is_rest_known && !is_miss && world.rule().range() == 1 {
            reaction = Reaction::that_is_over(&end, &rest.cells(), &alone.cells())?;
        }

        let mut piece_survives = false;
        if let Some(verdict) = verdict
            && is_alone_known
            && !is_miss
        {
            for _ in 0..verdict.motion.period.min(RECOVERY_TIME) {
                piece_survives |= stands_alone(&alone.cells(), &end, 1);
                end.step(1)?;
                alone.step(1)?;
            }
        }
        Ok(Self {
            verdict,
            generation: verdict.map_or(search.reached(), |verdict| verdict.since),
            census,
            population: verdict.map_or(checked_population(&end), |verdict| verdict.population),
            is_miss,
            piece_survives,
            growth,
            reaction,
        })
    }

    /// What becomes of a gun's stream, if the reaction is not clean. What else is left then matters little.
    pub(super) fn fate_of_stream(&self) -> Option<&'static str> {
        let Growth::Gun(period) = self.growth else { return None };
        if self.is_miss {
            return None;
        }
        let verdict = self.verdict?;
        Some(if verdict.fate == Fate::Grows {
            "the stream goes on"
        } else if verdict.motion.period.is_multiple_of(period) {
            "stops the stream, with debris"
        } else {
            "wrecks the gun"
        })
    }

    /// Whether it is a clean reaction, such as that of an eater or a reflector.
    pub fn is_clean(&self) -> bool {
        self.reaction.is_some()
    }

    /// All that it can be searched by: the whole summary, and the code of each object.
    pub fn contents(&self) -> String {
        let codes = self.census.entries.iter().map(|entry| entry.apgcode().to_string());
        [self.summary(usize::MAX)].into_iter().chain(codes).collect::<Vec<_>>().join(" ")
    }

    /// The outcome in a few words, such as "2 blocks". At most `max_kinds` kinds of object are named.
    pub fn summary(&self, max_kinds: usize) -> String {
        if let Some(reaction) = &self.reaction {
            return if max_kinds > 2 { &reaction.full } else { &reaction.brief }.clone();
        }
        if let Some(words) = self.fate_of_stream() {
            return words.into();
        }
        let Some(verdict) = self.verdict else {
            return if self.is_miss { "no contact" } else { "still changing" }.into();
        };
        let objects = if self.census.unsettled == 0 { self.census.summary(max_kinds) } else { None };
        match (verdict.fate, objects) {
            (Fate::Extinct, _) => "nothing left".into(),
            _ if self.is_miss => "no contact".into(),
            (Fate::Grows, _) => "keeps growing".into(),
            (_, Some(objects)) => objects,
            (Fate::Ash, None) => "settles".into(),
            (_, None) => verdict.motion.behaviour(true),
        }
    }

    /// The [summary](Self::summary) with its generation where that says something, such as "2 blocks at 31".
    pub fn label(&self, max_kinds: usize) -> String {
        let is_timeless = (self.is_miss && self.population > 0)
            || self.is_clean()
            || self.fate_of_stream().is_some()
            || self.verdict.is_some_and(|verdict| verdict.fate == Fate::Grows);
        if is_timeless {
            self.summary(max_kinds)
        } else {
            format!("{} at {}", self.summary(max_kinds), self.generation)
        }
    }
}

impl Universe {
    /// Whether a short look shows it to grow for ever, and how.
    ///
    /// # Errors
    /// As for [`Self::analyze`].
    pub fn growth(&self) -> Result<Growth> {
        let Some(verdict) = self.verdict_of_growth()? else { return Ok(Growth::None) };
        Ok(match Emitter::of(self, verdict, &Cancellation::never())? {
            Some(emitter) if emitter.kind == EmitterKind::Gun => Growth::Gun(emitter.motion.period),
            _ => Growth::Other,
        })
    }

    /// Its verdict, if a short look shows that it grows for ever.
    pub(super) fn verdict_of_growth(&self) -> Result<Option<Verdict>> {
        let verdict = self.verdict_within_work(4096, Work::units(500_000))?;
        Ok(verdict.filter(|verdict| verdict.fate == Fate::Grows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reaction_that_explodes_is_given_up_early() {
        let empty = || Universe::empty(Topology::OPEN, "B2/S".parse().unwrap()).unwrap();
        let piece = Cells::from_picture("OO/O.");
        let world = empty().with_cells(&piece, Point::ORIGIN).unwrap();
        let budget = Budget { generations: 1200, work: Work::units(150_000) };
        let outcome = Outcome::of(&world, &empty(), &piece, Growth::None, budget).unwrap();
        assert!(outcome.verdict.is_none() && outcome.generation < 400, "{outcome:?}");
    }

    /// Under Seeds a plus dies at once, though three of its cells alone would explode, and two ships on their way to
    /// each other put off the verdict. Followed for as long, the explosion would fail at the end of the plane.
    #[test]
    fn a_part_that_explodes_by_itself_is_given_up() {
        let place = |picture, y| Cells::from_picture(picture).moved(Point::new((1 << 60) - 2000, y));
        let piece = place(".O./..O", 0);
        let corner = place(".../OO./.O.", 0);
        let rest = corner.union(&place("O..O/.OO.", -3500)).union(&place(".OO./O..O", 3500));
        let [world, rest] = [rest.union(&piece), rest].map(|cells| {
            let empty = Universe::empty(Topology::OPEN, "B2/S".parse().unwrap()).unwrap();
            empty.with_cells(&cells, Point::ORIGIN).unwrap()
        });
        let budget = Budget { generations: 3000, work: Work::units(250_000) };
        let outcome = Outcome::of(&world, &rest, &piece, Growth::None, budget).unwrap();
        assert_eq!((outcome.label(3), outcome.population), ("still changing at 3000".into(), 8));
    }
}
