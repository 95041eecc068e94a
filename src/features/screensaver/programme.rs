//! What the screensaver shows, and in which order.

use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Edges, Rect, Symmetry};
use torus_life::rule::{Rule, RuleSpec};
use torus_life::topology::Topology;
use torus_life::{catalog, font};

use crate::app::setup::{self, DefaultWorld, Soup, Source, WorldOptions};
use crate::paint::{Surface, Viewport, Window, Zoom};

#[derive(Clone, Copy)]
pub(super) enum Subject {
    /// A rule and a symmetry, by name.
    Soup(&'static str, &'static str),
    /// A built-in pattern, by name.
    Showpiece(&'static str),
    /// The time of day, which then dissolves.
    Clock,
    /// Words that have dissolved, played backwards.
    Rewind,
}

/// The scenes, each with its generations a second.
/// Rules that stay busy alternate with those that settle, and with patterns.
pub(super) const PROGRAMME: [(Subject, u32); 31] = {
    use Subject::{Clock, Rewind, Showpiece, Soup};
    [
        (Soup("Bloomerang", "D8_4"), 15),
        (Showpiece("Gosper glider gun"), 15),
        (Soup("Star Wars", "C1"), 15),
        (Clock, 10),
        (Soup("Day & Night", "D4_+4"), 15),
        (Showpiece("Spacefiller"), 8),
        (Soup("Life", "D4_+4"), 12),
        (Rewind, 15),
        (Soup("Brian's Brain", "C4_4"), 15),
        (Showpiece("Puffer train"), 20),
        (Soup("Maze", "D4_+1"), 6),
        (Showpiece("Four ants"), 120),
        (Showpiece("60P312"), 15),
        (Soup("Fireworks", "D4_+1"), 15),
        (Showpiece("Persian rug"), 8),
        (Soup("Anneal", "C1"), 15),
        (Showpiece("Wire XOR gate"), 12),
        (Showpiece("Breeder"), 30),
        (Clock, 10),
        (Soup("Frogs", "D8_1"), 12),
        (Showpiece("Space rake"), 15),
        (Soup("Coral", "D4_+4"), 15),
        (Showpiece("Bosco's oscillator"), 15),
        (Showpiece("Star Wars gun"), 15),
        (Soup("HighLife", "C2_4"), 12),
        (Showpiece("Sir Robin"), 15),
        (Soup("Diamoeba", "D4_+4"), 15),
        (Rewind, 15),
        (Soup("QuadLife", "C1"), 12),
        (Showpiece("Greek key builder"), 30),
        (Showpiece("Acorn"), 30),
    ]
};

pub(super) const WORDS: [&str; 5] = ["Game of\nLife", "Hello", "Alive", "Conway", "B3/S23"];

/// A world that is ready to be shown.
pub(super) struct Exhibit {
    pub world: Universe,
    pub zoom: Zoom,
    pub caption: String,
}

impl Exhibit {
    /// Shows a world whole, and no closer than `closest`.
    pub fn of_world(world: Universe, caption: String, window: Window, closest: Zoom) -> Self {
        let cells = world.size().map(Rect::of_size).or(world.bounds()).unwrap_or_default();
        Self { zoom: Viewport::fitting(cells, window, closest).zoom, world, caption }
    }

    /// The soup fills the screen. One that needs a square runs on above and below it.
    pub fn of_soup(rule: Rule, soup: Soup, window: Window) -> Result<Self> {
        // Pixels have room for a finer soup.
        let finer = if matches!(window.surface, Surface::Pixels { .. }) { 1 } else { 0 };
        let zoom = window.surface.further(Zoom::HALF_BLOCKS, finer);
        let rule_spec = Some(RuleSpec { rule, ..RuleSpec::default() });
        let size = window.cells_at(zoom);
        let size = if soup.symmetry.needs_square() { setup::squared(size, true) } else { size };
        let options = WorldOptions { rule: rule_spec, ..WorldOptions::default() };
        let torus = DefaultWorld::torus(size);
        let soup = if rule.is_life() { soup.liveliest(&options, torus)? } else { soup };
        let kind = if soup.symmetry == Symmetry::NONE { "" } else { ", with symmetry" };
        let caption =
            format!("{}{kind}. {}", rule.label(), rule.named().map_or("", |named| named.description));
        Ok(Self { world: Source::Random(soup).build(&options, torus)?, zoom, caption })
    }

    /// What repeats goes round a torus if it fits one, and what grows has the plane.
    pub fn of_showpiece(name: &str, window: Window) -> Result<Option<Self>> {
        let Some(entry) = catalog::find(name) else { return Ok(None) };
        let needed = entry.pattern.bounds().unwrap_or_default().padded(6).size();
        let zoom =
            if window.cells_at(Zoom::HALF_BLOCKS).holds(needed) { Zoom::HALF_BLOCKS } else { Zoom::BRAILLE };
        let world = Source::BuiltIn(entry)
            .build(&WorldOptions::default(), DefaultWorld::torus(window.cells_at(zoom)))?;
        let exhibit =
            Self::of_world(world, format!("{}. {}", entry.name(), entry.description()), window, zoom);
        // From further away it would be a smudge.
        Ok(Some(exhibit).filter(|exhibit| exhibit.zoom <= window.surface.further(window.surface.finest(), 1)))
    }

    /// Writes the words as large as they fit, with room around them.
    pub fn of_words(words: &str, caption: &str, window: Window) -> Result<Option<Self>> {
        let zoom = Zoom::HALF_BLOCKS;
        let size = window.cells_at(zoom);
        let needed = font::write(words, 1)?.bounds().unwrap_or_default().padded(2);
        let scale = (size.width / needed.width).min(size.height / needed.height).min(4);
        let cells = font::write(words, scale)?;
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        let corner = Rect::of_size(size).centred(bounds.size()).corner();
        let world = Universe::empty(Topology::new(size, Edges::Torus)?, Rule::default())?
            .with_cells(&cells, corner)?;
        Ok(Some(Self { world, zoom, caption: caption.into() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everything_on_the_programme_exists() {
        for (subject, _) in PROGRAMME {
            match subject {
                Subject::Soup(rule, symmetry) => {
                    assert!(RuleSpec::parse(rule).is_ok() && Symmetry::named(symmetry).is_some(), "{rule}")
                }
                Subject::Showpiece(name) => assert!(catalog::find(name).is_some(), "{name}"),
                Subject::Clock | Subject::Rewind => {}
            }
        }
        for words in WORDS {
            assert!(
                Exhibit::of_words(words, "", crate::paint::screen::CharSize::new(80, 24).into())
                    .unwrap()
                    .is_some(),
                "{words}"
            );
        }
    }
}
