//! What the screensaver shows, and in which order.

use std::ops::Range;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    /// A rule and a symmetry, by name.
    Soup(&'static str, &'static str, Grain),
    /// A built-in pattern on the plane, with the left, top, width and height of the cells to keep in view. They are
    /// counted from the pattern's top left, and what grows past them leaves the screen.
    CloseUp(&'static str, [i64; 4]),
    /// A built-in pattern on a torus that fills the screen, with its least width and height.
    Wrapped(&'static str, [i64; 2]),
    /// The time of day, which then dissolves.
    Clock,
    /// Words that have dissolved, played backwards.
    Rewind,
    /// Specks that a search has found to turn into a word.
    Past,
    /// Gliders that build a word.
    Fleet,
}

/// How large a soup's cells are in a large window.
#[derive(Clone, Copy, Debug)]
pub(super) enum Grain {
    /// Small, for a rule that makes large shapes.
    Fine,
    /// Large, for a rule whose shapes would otherwise be specks.
    Coarse,
}

#[derive(Debug)]
pub(super) struct Scene {
    pub subject: Subject,
    /// The generations that are worth seeing. Those before them are run unseen.
    pub generations: Range<u64>,
    /// Generations a second.
    pub rate: u32,
    pub theme: &'static str,
}

impl Scene {
    pub const fn new(subject: Subject, generations: Range<u64>, rate: u32, theme: &'static str) -> Self {
        Self { subject, generations, rate, theme }
    }

    pub fn length(&self) -> Duration {
        Duration::from_secs(self.generations.end - self.generations.start) / self.rate
    }
}

/// Soups mostly alternate with patterns, and no theme follows itself. The themes are dark, as a light one would flash in a
/// dark room.
pub(super) static PROGRAMME: &[Scene] = {
    use Grain::{Coarse, Fine};
    use Subject::{Clock, CloseUp, Fleet, Past, Rewind, Soup, Wrapped};
    &[
        Scene::new(Soup("Bloomerang", "D8_4", Fine), 40..340, 15, "aurora"),
        Scene::new(CloseUp("Gosper glider gun", [-2, -2, 40, 24]), 60..300, 15, "ember"),
        Scene::new(Soup("Star Wars", "D4_+4", Coarse), 20..260, 12, "neon"),
        Scene::new(Clock, 0..30, 4, "phosphor"),
        Scene::new(Soup("Day & Night", "D4_+4", Fine), 20..130, 8, "ember"),
        Scene::new(Wrapped("Spacefiller", [80, 48]), 12..60, 4, "neon"),
        Scene::new(Soup("Life", "D4_+4", Coarse), 4..180, 10, "aurora"),
        Scene::new(Rewind, 0..40, 5, "phosphor"),
        Scene::new(Soup("Brian's Brain", "D4_+4", Coarse), 3..63, 6, "neon"),
        Scene::new(Soup("Maze", "D4_+1", Fine), 10..66, 4, "phosphor"),
        Scene::new(Wrapped("Four ants", [80, 48]), 600..3000, 120, "neon"),
        Scene::new(CloseUp("Traffic circle", [0, 0, 48, 48]), 0..200, 12, "ember"),
        Scene::new(Fleet, 0..300, 15, "neon"),
        Scene::new(Soup("Anneal", "C1", Fine), 4..150, 10, "aurora"),
        Scene::new(Wrapped("Persian rug", [80, 48]), 10..38, 2, "neon"),
        Scene::new(CloseUp("Wire XOR gate", [-1, -1, 36, 16]), 0..180, 12, "ember"),
        Scene::new(Soup("Frogs", "D8_1", Fine), 4..104, 8, "phosphor"),
        Scene::new(Wrapped("Space rake", [80, 48]), 120..360, 15, "aurora"),
        Scene::new(Soup("Walled Cities", "D8_4", Fine), 10..200, 12, "neon"),
        Scene::new(CloseUp("60P312", [-2, -2, 46, 46]), 0..312, 15, "aurora"),
        Scene::new(Past, 0..4, 1, "phosphor"),
        Scene::new(Soup("HighLife", "D8_4", Coarse), 4..200, 12, "ember"),
        Scene::new(CloseUp("Achim's p144", [-2, -2, 32, 23]), 0..288, 15, "neon"),
        Scene::new(Soup("QuadLife", "C1", Coarse), 4..160, 10, "aurora"),
        Scene::new(CloseUp("Beluchenko's p37", [-3, -3, 43, 43]), 0..150, 10, "phosphor"),
        Scene::new(Soup("Diamoeba", "D4_+4", Fine), 5..65, 5, "neon"),
    ]
};

pub(super) const WORDS: [&str; 5] = ["Game of\nLife", "Hello", "Alive", "Conway", "B3/S23"];
/// Their past is soon found, and they fit in 80x24 when they are made of blocks.
pub(super) const SHORT_WORDS: [&str; 4] = ["Life", "Hi", "Born", "Soup"];
