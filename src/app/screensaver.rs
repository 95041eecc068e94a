//! A tour of soups, rules and showpieces that moves on when nothing new is happening.

use std::collections::VecDeque;

use rand::RngExt;

use super::{App, Mode};
use crate::catalog;
use crate::error::Result;
use crate::geometry::{Edges, Point, Size};
use crate::history::History;
use crate::paint::{Palette, Viewport, Zoom};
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
const FADE: usize = 10;
const MAX_STEPS: usize = 900;
/// A scene is over when its population has repeated for this long. Blinkers and circling gliders keep it
/// steady, and the common periods all divide `COMMON_PERIOD`.
const MAX_IDLE_STEPS: usize = 90;
const COMMON_PERIOD: usize = 60;

#[derive(Default)]
pub(crate) struct Tour {
    scene: usize,
    steps: usize,
    /// The step at which the scene will have faded out, once that is decided.
    end: Option<usize>,
    populations: VecDeque<u64>,
}

impl Tour {
    /// Notes a step, and returns how bright the scene is; `None` when it is over.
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
            self.end.get_or_insert(self.steps + FADE);
        }
        let left = self.end.map_or(FADE, |end| end - self.steps);
        (left > 0).then(|| left.min(self.steps).min(FADE) as f32 / FADE as f32)
    }
}

impl App {
    /// Starts with the present world if it was asked for, and otherwise with a soup.
    pub fn start_screensaver(&mut self, keeps_world: bool) -> Result<()> {
        self.mode = Mode::Screensaver(Tour { steps: FADE, ..Tour::default() });
        (self.view.port.zoom, self.needs_frame) = (Zoom::HALF_BLOCKS, true);
        self.fit_window();
        if keeps_world {
            self.view.port = Viewport::fitting(self.whole_scene(), self.view.port.window, Zoom::HALF_BLOCKS);
            return Ok(());
        }
        self.show_scene(0)
    }

    pub(super) fn tour_on(&mut self) -> Result<()> {
        let population = self.world().population();
        let Mode::Screensaver(tour) = &mut self.mode else { return Ok(()) };
        let brightness = tour.step(population);
        if tour.steps <= FADE || tour.end.is_some() {
            self.palette = Palette::new(&self.settings.theme, self.settings.depth, brightness.unwrap_or(0.0));
        }
        if brightness.is_none() {
            *tour = Tour { scene: tour.scene + 1, ..Tour::default() };
            let scene = tour.scene;
            return self.show_scene(scene);
        }
        Ok(())
    }

    /// Soups and showpieces take turns, each on a torus that fills the window.
    fn show_scene(&mut self, scene: usize) -> Result<()> {
        let window = self.view.port.window;
        let cells_at = |zoom| Viewport { centre: Point::ORIGIN, zoom, window }.whole_cells().size();
        let showpiece = catalog::find(SHOWPIECES[self.random.random_range(0..SHOWPIECES.len())])
            .filter(|_| scene % 2 == 1);
        let needed = showpiece.and_then(|entry| entry.pattern.bounds()).unwrap_or_default().padded(8).size();
        let zoom = if cells_at(Zoom::HALF_BLOCKS).holds(needed) { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let chosen =
            self.settings.options.rule.map_or_else(|| RuleSpec::parse(RULES[scene / 2 % RULES.len()]), Ok)?;
        let density = self.settings.density_for(chosen.rule);
        let (source, rule) = match showpiece
            .filter(|_| cells_at(zoom).holds(needed) && self.settings.options.rule.is_none())
        {
            Some(entry) => (Source::BuiltIn(entry), None),
            None => (
                Source::Random { seed: self.random.random(), density },
                Some(RuleSpec { grid: None, ..chosen }),
            ),
        };
        let size = Size::new(cells_at(zoom).width.max(1), cells_at(zoom).height.max(1));
        let world = source.build(
            &WorldOptions { edges: Some(Edges::Torus), rule, ..WorldOptions::default() },
            DefaultWorld { size, is_for_built_ins: true },
        )?;
        // Nobody rewinds a screensaver, so it keeps no history.
        self.history = History::new(world, source.provenance(), 0)?;
        self.view.port = Viewport { centre: self.whole_scene().centre(), zoom, window };
        self.shading = Default::default();
        Ok(())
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
    fn a_scene_ends_soon_after_its_population_only_repeats() {
        let length = |population: fn(u64) -> u64| {
            let mut tour = Tour::default();
            (1..).take_while(|&step| tour.step(population(step)).is_some()).count()
        };
        assert_eq!(length(|step| 40 + step % 4), MAX_IDLE_STEPS + COMMON_PERIOD + FADE - 1);
        assert_eq!(length(|step| step), MAX_STEPS + FADE - 1);
    }
}
