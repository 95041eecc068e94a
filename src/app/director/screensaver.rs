//! A tour of soups, rules and showpieces that moves on when nothing new is happening.

use std::collections::VecDeque;

use crossterm::event::{MouseEvent, MouseEventKind};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Director;
use crate::app::action::Actions;
use crate::app::message::{Effect, Event};
use crate::catalog;
use crate::editor::{Action, CameraAction, Editor};
use crate::error::Result;
use crate::geometry::{Edges, Point, Size};
use crate::paint::{Viewport, Zoom};
use crate::rule::RuleSpec;
use crate::setup::{DefaultWorld, Source, WorldOptions};

const RULES: [&str; 12] = [
    "Life",
    "Star Wars",
    "Day & Night",
    "Brian's Brain",
    "HighLife",
    "Maze",
    "Anneal",
    "Coral",
    "Bloomerang",
    "Diamoeba",
    "Frogs",
    "Morley",
];
const SHOWPIECES: [&str; 12] = [
    "Gosper glider gun",
    "Acorn",
    "Puffer train",
    "Achim's p144",
    "Sir Robin",
    "R-pentomino",
    "Quasar",
    "Star Wars gun",
    "60P312",
    "HighLife replicator",
    "Lobster",
    "Persian rug",
];
/// Lengths in steps of the screen, which are generations at the usual speeds.
const FADE_STEPS: usize = 10;
const MAX_STEPS: usize = 900;
/// An exhibit is over when its population has repeated for this long. Blinkers and circling gliders keep it
/// steady, and the common periods all divide `COMMON_PERIOD`.
const MAX_IDLE_STEPS: usize = 90;
const COMMON_PERIOD: usize = 60;

/// Fades an exhibit in, and out again once nothing new is happening.
#[derive(Default)]
struct Fade {
    steps: usize,
    /// The step at which it will have faded out, once that is decided.
    end: Option<usize>,
    populations: VecDeque<u64>,
}

impl Fade {
    fn is_fading(&self) -> bool {
        self.steps <= FADE_STEPS || self.end.is_some()
    }

    /// Notes a step, and returns how bright the exhibit is; `None` when it is over.
    fn step(&mut self, population: u64) -> Option<f32> {
        self.steps += 1;
        self.populations.push_front(population);
        self.populations.truncate(MAX_IDLE_STEPS + COMMON_PERIOD);
        let repeats = self
            .populations
            .iter()
            .zip(self.populations.iter().skip(COMMON_PERIOD))
            .filter(|(now, before)| now == before);
        if repeats.count() == MAX_IDLE_STEPS || population == 0 || self.steps >= MAX_STEPS {
            self.end.get_or_insert(self.steps + FADE_STEPS);
        }
        let left = self.end.map_or(FADE_STEPS, |end| end - self.steps);
        (left > 0).then(|| left.min(self.steps).min(FADE_STEPS) as f32 / FADE_STEPS as f32)
    }
}

pub(crate) struct Screensaver {
    /// Whether it begins with the world that is there, and not with a soup.
    keeps_first_world: bool,
    /// How many exhibits came before this one.
    number: usize,
    fade: Fade,
    /// The generation that was last seen; `None` before the start.
    generation: Option<u64>,
    random: Xoshiro256PlusPlus,
}

impl Screensaver {
    pub fn new(keeps_first_world: bool, seed: u64) -> Self {
        let (fade, random) =
            (Fade { steps: FADE_STEPS, ..Fade::default() }, Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { keeps_first_world, number: 0, fade, generation: None, random }
    }

    /// Soups and showpieces take turns, each on a torus that fills the screen.
    fn next_exhibit(&mut self, editor: &Editor) -> Result<Action> {
        let (window, requested_rule) = (editor.camera().screen(), editor.factory().requested_rule());
        let cells_at = |zoom| Viewport { centre: Point::ORIGIN, zoom, window }.whole_cells().size();
        let showpiece = catalog::find(SHOWPIECES[self.random.random_range(0..SHOWPIECES.len())])
            .filter(|_| self.number % 2 == 1);
        let needed = showpiece.and_then(|entry| entry.pattern.bounds()).unwrap_or_default().padded(8).size();
        let zoom = if cells_at(Zoom::HALF_BLOCKS).holds(needed) { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let (source, rule) =
            match showpiece.filter(|_| cells_at(zoom).holds(needed) && requested_rule.is_none()) {
                Some(entry) => (Source::BuiltIn(entry), None),
                None => {
                    let spec = requested_rule
                        .map_or_else(|| RuleSpec::parse(RULES[self.number / 2 % RULES.len()]), Ok)?;
                    let soup = Source::Random {
                        seed: self.random.random(),
                        density: editor.factory().density_for(spec.rule),
                    };
                    (soup, Some(RuleSpec { grid: None, ..spec }))
                }
            };
        let size = Size::new(cells_at(zoom).width.max(1), cells_at(zoom).height.max(1));
        let options = WorldOptions { edges: Some(Edges::Torus), rule, ..WorldOptions::default() };
        let world = Box::new(source.build(&options, DefaultWorld::torus(size))?);
        self.generation = Some(world.generation());
        Ok(Action::Exhibit { world, provenance: source.provenance(), zoom })
    }
}

impl Director for Screensaver {
    fn update(&mut self, editor: &Editor) -> Result<Actions> {
        let generation = editor.world().generation();
        match self.generation.replace(generation) {
            None if self.keeps_first_world => {
                return Ok(vec![
                    CameraAction::HideBars.into(),
                    CameraAction::FitFrom(Zoom::HALF_BLOCKS).into(),
                ]);
            }
            None => return Ok(vec![CameraAction::HideBars.into(), self.next_exhibit(editor)?.into()]),
            Some(seen) if seen == generation => return Ok(Actions::new()),
            Some(_) => {}
        }
        Ok(match self.fade.step(editor.world().population()) {
            Some(brightness) if self.fade.is_fading() => vec![Action::SetBrightness(brightness).into()],
            Some(_) => Actions::new(),
            None => {
                (self.number, self.fade) = (self.number + 1, Fade::default());
                vec![Action::SetBrightness(0.0).into(), self.next_exhibit(editor)?.into()]
            }
        })
    }

    fn intercept(&mut self, event: &Event) -> Option<Actions> {
        match event {
            Event::Key(_) | Event::Mouse(MouseEvent { kind: MouseEventKind::Down(_), .. }) => {
                Some(vec![Effect::Quit.into()])
            }
            Event::Mouse(_) | Event::Paste(_) => Some(Actions::new()),
            Event::Resize(_) | Event::Tick | Event::Reply(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stop_of_the_tour_exists() {
        assert_eq!(SHOWPIECES.iter().find(|name| catalog::find(name).is_none()), None);
        assert_eq!(RULES.iter().find(|name| RuleSpec::parse(name).is_err()), None);
    }

    #[test]
    fn an_exhibit_ends_soon_after_its_population_only_repeats() {
        let length = |population: fn(u64) -> u64| {
            let mut fade = Fade::default();
            (1..).take_while(|&step| fade.step(population(step)).is_some()).count()
        };
        assert_eq!(length(|step| 40 + step % 4), MAX_IDLE_STEPS + COMMON_PERIOD + FADE_STEPS - 1);
        assert_eq!(length(|step| step), MAX_STEPS + FADE_STEPS - 1);
    }
}
