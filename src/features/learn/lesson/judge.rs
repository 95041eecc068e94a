//! Runs an attempt, and says whether it meets the goal or else what is wrong with it.

use torus_life::analysis::{Census, Fate, Verdict};
use torus_life::engine::{Universe, Work};
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{ALIVE, Cells, DEAD};
use torus_life::text::{counted, name_key};

use super::{Attempt, Goal, Interaction, Marked, Score, Step};
use crate::features::why::{NextGeneration, Transition};

/// What one run of an attempt may cost, so that an exploding one cannot hold up the keys.
const MAX_WORK: Work = Work::units(4_000_000);
/// A wrong try that goes on and on is shown for no longer than this.
const MAX_SHOWN: u64 = 150;

pub(crate) struct Judgement {
    /// What to play before telling the result.
    pub runs: Vec<Run>,
    /// How many generations it took, or lasted.
    pub result: Result<u64, Mistake>,
}

pub(crate) struct Run {
    /// A bit for each input that is on.
    pub inputs: usize,
    pub generations: u64,
    pub caption: String,
}

#[derive(Debug)]
pub(crate) struct Mistake {
    pub text: String,
    /// The cells in question, at the end of the last run or else at the start.
    pub cells: Vec<Point>,
}

impl Judgement {
    fn at_once(result: Result<(), Mistake>) -> Self {
        Self { runs: Vec::new(), result: result.map(|()| 0) }
    }

    fn after(generations: u64, result: Result<u64, Mistake>) -> Self {
        Self { runs: vec![Run { inputs: usize::MAX, generations, caption: String::new() }], result }
    }
}

fn wrong<T>(text: impl Into<String>, cells: impl IntoIterator<Item = Point>) -> Result<T, Mistake> {
    Err(Mistake { text: text.into(), cells: cells.into_iter().collect() })
}

fn stepped(world: &Universe, generations: u64) -> Result<Universe> {
    let mut later = world.try_clone()?;
    later.step_within(generations, MAX_WORK)?;
    if later.generation() != generations {
        return Err(Error::world("it grows too large to follow"));
    }
    Ok(later)
}

fn has(cells: &Cells, cell: Point) -> bool {
    cells.get(cell) != DEAD
}

/// The cells that are not joined to the last one by a chain of neighbours.
fn disconnected(cells: &Cells) -> Vec<Point> {
    let mut apart: Vec<_> = cells.points().collect();
    let mut reached = Vec::from_iter(apart.pop());
    while let Some(cell) = reached.pop() {
        reached.extend(apart.extract_if(.., |other| Rect::at(cell).padded(1).contains(*other)));
    }
    apart
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

impl Step {
    pub fn judge(&self, attempt: &Attempt) -> Result<Judgement> {
        let world = self.world_with(attempt)?;
        if let Err(mistake) = self.check_start(attempt, &world) {
            return Ok(Judgement::at_once(Err(mistake)));
        }
        Ok(match &self.goal {
            Goal::Toggle => Judgement::at_once(self.check_toggled(attempt)),
            Goal::Alive | Goal::Dead => self.judge_rings(&world)?,
            Goal::Mark(marked) => Judgement::at_once(self.check_marks(*marked, attempt, &world)),
            Goal::Find(name) => Judgement::at_once(check_found(name, attempt, &world)?),
            Goal::StillLife => Judgement::at_once(check_still(&world)),
            Goal::Doubles => self.judge_doubling(&world)?,
            Goal::Gate(outputs) => self.judge_gate(outputs, attempt)?,
            Goal::Oscillator | Goal::Spaceship | Goal::Becomes(_) | Goal::Repeats(_) | Goal::Lasts => {
                self.judge_fate(&world)?
            }
        })
    }

    /// The score of an attempt that took or lasted so many `generations`, if this step has scores.
    pub fn score(&self, attempt: &Attempt, generations: u64) -> Option<Score> {
        let par = self.par?;
        let value = if let Score::Cells(_) = par { attempt.changed.len() as u64 } else { generations };
        Some(par.with_value(value))
    }

    fn check_start(&self, attempt: &Attempt, world: &Universe) -> Result<(), Mistake> {
        if let Some(objection) = self.objection(attempt) {
            return wrong(objection, []);
        }
        if matches!(self.interaction, Interaction::Place(_)) && attempt.changed.is_empty() {
            return wrong("Put the piece down first.", []);
        }
        let population = world.population();
        if let Some(wanted) = self.population
            && u128::from(wanted) != population
        {
            let wanted = counted(wanted, "live cell");
            return wrong(format!("It must have {wanted}, and it has {population}."), []);
        }
        if self.is_connected {
            let apart = disconnected(&world.cells());
            if !apart.is_empty() {
                return wrong("All the cells must touch.", apart);
            }
        }
        if population == 0 && !matches!(self.interaction, Interaction::Mark) && self.goal != Goal::Toggle {
            return wrong("There are no live cells yet.", []);
        }
        Ok(())
    }

    fn check_toggled(&self, attempt: &Attempt) -> Result<(), Mistake> {
        let extra: Vec<_> =
            attempt.changed.iter().copied().filter(|&cell| !has(&self.board.rings, cell)).collect();
        if !extra.is_empty() {
            return wrong("Only the cells with a ring should change. Change each one with ! back.", extra);
        }
        let missed: Vec<_> =
            self.board.rings.points().filter(|cell| !attempt.changed.contains(cell)).collect();
        if !missed.is_empty() {
            return wrong("Each cell with ! has still to be changed.", missed);
        }
        Ok(())
    }

    fn judge_rings(&self, world: &Universe) -> Result<Judgement> {
        let before = stepped(world, self.generations - 1)?;
        let next_generation = NextGeneration::of(&before);
        let wanted = self.goal == Goal::Alive;
        let lives =
            |cell| matches!(next_generation.transition(cell).0, Transition::Born | Transition::Survives);
        Ok(match self.board.rings.points().find(|&cell| lives(cell) != wanted) {
            Some(cell) => Judgement::after(
                self.generations - 1,
                wrong(format!("The cell with ! {}.", next_generation.reason(cell)), [cell]),
            ),
            None => Judgement::after(self.generations, Ok(self.generations)),
        })
    }

    /// The cells that are to be marked.
    pub(super) fn cells_to_mark(&self, marked: Marked, world: &Universe) -> Vec<Point> {
        let next_generation = NextGeneration::of(world);
        let is_beside_ring = |cell| {
            let touches = |ring: Point| ring != cell && Rect::at(ring).padded(1).contains(cell);
            self.board.rings.points().any(touches)
        };
        let is_wanted = |&cell: &Point| match (marked, next_generation.transition(cell).0) {
            (Marked::Neighbours, _) => is_beside_ring(cell),
            (Marked::LiveNeighbours, _) => is_beside_ring(cell) && world.get(cell) == ALIVE,
            (Marked::Dying, fate) => fate == Transition::Dies,
            (Marked::Born, fate) => fate == Transition::Born,
            (Marked::Next, fate) => matches!(fate, Transition::Born | Transition::Survives),
        };
        self.board.area.points().filter(is_wanted).collect()
    }

    /// One wrong cell is explained at a time, so that the rest is still to be worked out.
    fn check_marks(&self, marked: Marked, attempt: &Attempt, world: &Universe) -> Result<(), Mistake> {
        let wanted = self.cells_to_mark(marked, world);
        let reason = |cell: Point| match marked {
            Marked::Neighbours | Marked::LiveNeighbours if has(&self.board.rings, cell) => {
                "is the one with the ring, and no cell is its own neighbour".into()
            }
            Marked::Neighbours | Marked::LiveNeighbours if wanted.contains(&cell) => {
                "touches the one with the ring; a corner is enough".into()
            }
            Marked::LiveNeighbours if world.get(cell) != ALIVE => "is not alive".into(),
            Marked::Neighbours | Marked::LiveNeighbours => "does not touch the one with the ring".into(),
            Marked::Dying if world.get(cell) != ALIVE => "is empty, and only a live cell can die".into(),
            Marked::Born if world.get(cell) == ALIVE => {
                "is alive already, and only an empty cell can be born".into()
            }
            _ => NextGeneration::of(world).reason(cell),
        };

        if let Some(&cell) = attempt.changed.iter().find(|cell| !wanted.contains(cell)) {
            return wrong(format!("One mark is wrong. The cell with ! {}.", reason(cell)), [cell]);
        }
        let missed: Vec<_> = wanted.iter().copied().filter(|cell| !attempt.changed.contains(cell)).collect();
        if let Some(&cell) = missed.first() {
            let count = counted(missed.len() as u64, "cell");
            return wrong(format!("{count} still to mark. The cell with ! {}.", reason(cell)), [cell]);
        }
        Ok(())
    }

    fn judge_doubling(&self, world: &Universe) -> Result<Judgement> {
        let shape = world.cells().shape();
        let later = stepped(world, self.generations)?.cells();
        let first = shape.points().next().unwrap_or_default();
        let copies = later.points().filter(|&at| shape.points().all(|cell| has(&later, cell - first + at)));
        let is_doubled = later.population() == 2 * shape.population() && copies.count() == 2;
        let result = if is_doubled {
            Ok(self.generations)
        } else {
            wrong(format!("Under {} that is no pair of copies.", world.rule()), [])
        };
        Ok(Judgement::after(self.generations, result))
    }

    fn judge_gate(&self, outputs: &[bool], attempt: &Attempt) -> Result<Judgement> {
        let mut runs = Vec::new();
        for (inputs, &wanted) in outputs.iter().enumerate() {
            let mut world = self.board.world_of(&self.cells_with(attempt, inputs), attempt.rule)?;

            let mut arrived: Vec<Point> = Vec::new();
            while arrived.is_empty() && world.generation() < self.generations && world.work() < MAX_WORK {
                world.step(1)?;
                arrived = self.board.rings.points().filter(|&ring| world.get(ring) == ALIVE).collect();
            }
            let lead = self.gate_sentence_start(inputs);
            runs.push(Run {
                inputs,
                generations: world.generation(),
                caption: format!("{lead} output should be {}…", on_or_off(wanted)),
            });
            let result = match (wanted, arrived.is_empty()) {
                (true, true) => wrong(
                    format!("{lead} output should be on, but nothing reached the rings."),
                    self.board.rings.points(),
                ),
                (false, false) => {
                    wrong(format!("{lead} output should be off, but something reached the rings."), arrived)
                }
                _ => continue,
            };
            return Ok(Judgement { runs, result });
        }
        Ok(Judgement { runs, result: Ok(self.generations) })
    }

    /// The words before "output" in a sentence about a gate, such as "With A on and B off, the".
    fn gate_sentence_start(&self, inputs: usize) -> String {
        let mut settings = Vec::new();
        for (bit, (letter, _)) in self.board.inputs.iter().enumerate() {
            settings.push(format!("{letter} {}", on_or_off(inputs >> bit & 1 == 1)));
        }
        if settings.is_empty() { "The".into() } else { format!("With {}, the", settings.join(" and ")) }
    }

    /// The judgement of a world that has not settled in time. `verdict` is what it does later, if that is known.
    fn judge_unsettled(&self, verdict: Option<Verdict>) -> Judgement {
        let text = if self.goal == Goal::Lasts {
            "It goes on for too long to tell when it ends.".into()
        } else if verdict.is_some_and(|verdict| verdict.fate == Fate::Grows) {
            "Something still gets away.".into()
        } else {
            format!("It has not settled after {}.", counted(self.generations, "generation"))
        };
        Judgement::after(self.generations.min(MAX_SHOWN), wrong(text, []))
    }

    fn judge_fate(&self, world: &Universe) -> Result<Judgement> {
        // Ash is known only some time after it has settled.
        let horizon = if self.goal == Goal::Lasts { 20_000 } else { 2 * self.generations + 200 };
        let verdict = match world.verdict_within_work(horizon, MAX_WORK)? {
            Some(verdict) if verdict.since <= self.generations || self.goal == Goal::Lasts => verdict,
            late => return Ok(self.judge_unsettled(late)),
        };

        let since = verdict.since;
        let end = stepped(world, since)?;
        let census = match Census::quick(&end, Some(verdict))? {
            Some(census) if verdict.fate != Fate::Grows => census,
            _ => Census::default(),
        };
        let is_met = match (&self.goal, verdict.fate) {
            (Goal::Oscillator, Fate::Oscillator) | (Goal::Spaceship, Fate::Spaceship) => since == 0,
            (Goal::Repeats(period), Fate::StillLife | Fate::Oscillator) => verdict.motion.period == *period,
            (Goal::Becomes(names), fate) => {
                fate != Fate::Grows
                    && is_made_of(&census, names)
                    && names.is_empty() == (fate == Fate::Extinct)
            }
            (Goal::Lasts, _) => since >= self.generations,
            _ => false,
        };
        if is_met {
            return Ok(Judgement::after(since, Ok(since)));
        }

        let text = format!("{} {}", ending_of(verdict, &census), self.wanted_ending());
        if verdict.fate == Fate::Grows {
            // It is shown until something is seen to leave.
            let shown = (since + 2 * verdict.motion.period).clamp(MAX_SHOWN / 5, MAX_SHOWN);
            let leaving = moving_cells(&stepped(world, shown)?)?;
            return Ok(Judgement::after(shown, wrong(text, leaving)));
        }
        // A pattern that is as it will stay is shown doing so for a moment.
        let shown =
            if since == 0 { (8 / verdict.motion.period).max(1) * verdict.motion.period } else { since };
        let left = stepped(world, shown)?.cells();
        let is_in_question = |&cell: &Point| {
            !matches!(self.goal, Goal::Lasts) && (since == 0 || !has(&self.board.cells, cell))
        };
        Ok(Judgement::after(shown, wrong(text, left.points().filter(is_in_question))))
    }

    fn wanted_ending(&self) -> String {
        match &self.goal {
            Goal::Oscillator => "It should change and come back, from the very start.".into(),
            Goal::Spaceship => "It should travel, from the very start.".into(),
            Goal::Repeats(period) => {
                format!(
                    "It should repeat every {}, with nothing getting away.",
                    counted(*period, "generation")
                )
            }
            Goal::Becomes(names) if names.is_empty() => "Nothing should be left.".into(),
            Goal::Becomes(names) => {
                let kinds = names.chunk_by(|a, b| a == b).map(|same| {
                    if let [one] = same {
                        format!("one {}", one.trim_end_matches(" 1"))
                    } else {
                        counted(same.len() as u64, &same[0])
                    }
                });
                format!("Only {} should be left.", kinds.collect::<Vec<_>>().join(" and "))
            }
            _ => format!("It should last for {} or more.", self.generations),
        }
    }
}

fn moving_cells(world: &Universe) -> Result<Vec<Point>> {
    let census = Census::quick(world, None)?.unwrap_or_default();
    let places = census.entries.iter().filter(|entry| entry.motion.moves()).flat_map(|entry| &entry.places);
    Ok(places.flat_map(|place| place.points()).filter(|&cell| world.get_folded(cell) != DEAD).collect())
}

fn check_still(world: &Universe) -> Result<(), Mistake> {
    let next_generation = NextGeneration::of(world);
    let near = world.bounds().unwrap_or_default().padded(1);
    let changes = |&cell: &Point| {
        !matches!(next_generation.transition(cell).0, Transition::Survives | Transition::StaysDead)
    };
    match near.points().find(changes) {
        Some(cell) => wrong(
            format!("It does not stand still. The cell with ! {}.", next_generation.reason(cell)),
            [cell],
        ),
        None => Ok(()),
    }
}

/// The boxes of the objects that have this name.
pub(super) fn places_of(name: &str, census: &Census) -> Vec<Rect> {
    let entries =
        census.entries.iter().filter(|entry| entry.name().is_some_and(|own| name_key(own) == name_key(name)));
    entries.flat_map(|entry| entry.places.iter().copied()).collect()
}

fn check_found(name: &str, attempt: &Attempt, world: &Universe) -> Result<Result<(), Mistake>> {
    let census = Census::quick(world, None)?.unwrap_or_default();
    let places = places_of(name, &census);
    if attempt.changed.is_empty() {
        return Ok(wrong("Mark a cell first.", []));
    }
    let is_on_object = |cell| places.iter().any(|place| place.contains(cell));
    let Some(&stray) = attempt.changed.iter().find(|&&cell| !is_on_object(cell)) else { return Ok(Ok(())) };
    let other = census.entries.iter().find(|entry| entry.places.iter().any(|place| place.contains(stray)));
    Ok(match other.map(|entry| entry.name().unwrap_or("different object")) {
        Some(other) => wrong(format!("The cell with ! belongs to a {other}, and not to a {name}."), [stray]),
        None => wrong("The cell with ! belongs to no object.", [stray]),
    })
}

fn is_made_of(census: &Census, names: &[String]) -> bool {
    let has_all =
        |name: &String| places_of(name, census).len() == names.iter().filter(|own| *own == name).count();
    let objects: u64 = census.entries.iter().map(|entry| entry.count()).sum();
    census.unsettled == 0 && objects == names.len() as u64 && names.iter().all(has_all)
}

fn ending_of(verdict: Verdict, census: &Census) -> String {
    let after = counted(verdict.since, "generation");
    match (verdict.fate, census.summary(3)) {
        (Fate::Extinct, _) => format!("It dies out after {after}."),
        (Fate::Grows, _) => "Gliders or other things still get away.".into(),
        (Fate::StillLife, _) if verdict.since == 0 => "It never changes.".into(),
        (_, Some(objects)) if verdict.since == 0 => format!("It is {objects}, and stays so."),
        (_, Some(objects)) => format!("After {after} it is {objects}."),
        _ => format!("It settles after {after}."),
    }
}
