//! Builds the world of a scene, and the view of it, to suit the window.

use std::ops::Range;

use torus_life::backwards::{self, Limits};
use torus_life::catalog::{self, Entry};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::font;
use torus_life::geometry::{Edges, Point, Rect, Size, Symmetry};
use torus_life::rule::{Rule, RuleSpec};
use torus_life::topology::Topology;

use super::audition;
use super::programme::Grain;
use crate::app::setup::{self, DefaultWorld, Soup, Source, WorldOptions};
use crate::paint::{Surface, Viewport, Window, Zoom};
use crate::storage::{Ending, EndingKind};

/// A world that is ready to be shown.
pub(super) struct Exhibit {
    pub world: Universe,
    pub zoom: Zoom,
    /// The cell to hold the view on. Without one, the view draws back to keep a growing pattern in sight.
    pub centre: Option<Point>,
    pub caption: String,
    pub ending: Option<Ending>,
}

impl Exhibit {
    /// Shows a world whole.
    pub fn of_world(world: Universe, window: Window) -> Self {
        let cells = world.size().map(Rect::of_size).or(world.bounds()).unwrap_or_default();
        let zoom = Viewport::fitting(cells, window, Zoom::HALF_BLOCKS).zoom;
        Self { world, zoom, centre: None, caption: String::new(), ending: None }
    }

    /// The soup fills the screen. One that needs a square runs on above and below it. Its seed is the one of a few
    /// that looks best during `generations`.
    pub fn of_soup(
        rule: Rule,
        soup: Soup,
        grain: Grain,
        generations: Range<u64>,
        window: Window,
    ) -> Result<Self> {
        let zoom = match grain {
            Grain::Coarse => coarse_zoom(window),
            Grain::Fine => fine_zoom(window),
        };
        let rule_spec = Some(RuleSpec { rule, ..RuleSpec::default() });
        let size = window.cells_at(zoom);
        let size = if soup.symmetry.needs_square() { setup::squared(size, true) } else { size };
        let options = WorldOptions { rule: rule_spec, ..WorldOptions::default() };
        let build = |seed| Source::Random(Soup { seed, ..soup }).build(&options, DefaultWorld::torus(size));
        let world = build(audition::best_seed(soup.seed, generations, build)?)?;

        let kind = if soup.symmetry == Symmetry::NONE { "" } else { ", with symmetry" };
        let caption =
            format!("{}{kind}. {}", rule.label(), rule.named().map_or("", |named| named.description));
        Ok(Self { world, zoom, centre: Some(Rect::of_size(size).centre()), caption, ending: None })
    }

    /// A pattern on the plane. The view holds `seen`, which is counted from the pattern's top left.
    pub fn of_close_up(name: &str, seen: Rect, window: Window) -> Result<Option<Self>> {
        let Some(entry) = catalog::find(name) else { return Ok(None) };
        let Some(zoom) = zoom_for(seen.size(), window) else { return Ok(None) };
        let options =
            WorldOptions { edges: Some(Edges::Open), at: Some(Point::ORIGIN), ..WorldOptions::default() };
        let world = Source::BuiltIn(entry).build(&options, DefaultWorld::torus(seen.size()))?;
        Ok(Some(Self { world, zoom, centre: Some(seen.centre()), caption: caption_of(entry), ending: None }))
    }

    /// A pattern on a torus that fills the screen, and is no smaller than `least`.
    pub fn of_wrapped(name: &str, least: Size, window: Window) -> Result<Option<Self>> {
        let Some(entry) = catalog::find(name) else { return Ok(None) };
        let Some(zoom) = zoom_for(least, window) else { return Ok(None) };
        let size = window.cells_at(zoom);
        let options = WorldOptions { size: Some(size), ..WorldOptions::default() };
        let world = Source::BuiltIn(entry).build(&options, DefaultWorld::torus(size))?;
        Ok(Some(Self { world, zoom, centre: None, caption: caption_of(entry), ending: None }))
    }

    /// Writes the words as large as they fit, with room around them.
    pub fn of_words(words: &str, caption: &str, window: Window) -> Result<Option<Self>> {
        let zoom = coarse_zoom(window);
        let size = window.cells_at(zoom);
        let needed = font::write(words, 1)?.bounds().unwrap_or_default().padded(2);
        let scale = (size.width / needed.width).min(size.height / needed.height).min(4);
        let cells = font::write(words, scale)?;
        let Some(bounds) = cells.bounds() else { return Ok(None) };
        let corner = Rect::of_size(size).centred(bounds.size()).corner();
        let world = Universe::empty(Topology::new(size, Edges::Torus)?, Rule::default())?
            .with_cells(&cells, corner)?;
        Ok(Some(Self { world, zoom, centre: None, caption: caption.into(), ending: None }))
    }

    /// A start that becomes `word` within so many generations, as far back as a short search gets.
    pub fn of_past(word: &str, generations: u64, window: Window, limits: Limits) -> Result<Option<Self>> {
        let past =
            backwards::parent(&Universe::from_pattern(&font::pattern_of(word)?)?, generations, limits)?;
        let ending = Ending { generation: past.generations, kind: EndingKind::Near };
        let caption = "Life runs only forwards, so this start had to be searched for.";
        let seen = past.start.bounds().unwrap_or_default();
        Ok(Self::leading_up(past.start, seen, ending, caption.into(), window))
    }

    pub fn of_fleet(word: &str, window: Window, limits: Limits) -> Result<Option<Self>> {
        let fleet = backwards::assemble(&Universe::from_pattern(&font::pattern_of(word)?)?, limits)?;
        let ending = Ending { generation: fleet.generations, kind: EndingKind::Far };
        let caption = format!("{} gliders. Each pair will leave one block.", fleet.gliders);
        Ok(Self::leading_up(fleet.start, fleet.site.padded(2), ending, caption, window))
    }

    fn leading_up(
        world: Universe,
        seen: Rect,
        ending: Ending,
        caption: String,
        window: Window,
    ) -> Option<Self> {
        let zoom = zoom_for(seen.size(), window)?;
        Some(Self { world, zoom, centre: Some(seen.centre()), caption, ending: Some(ending) })
    }
}

/// The closest zoom that shows so many cells; `None` if they would be too small to tell apart.
fn zoom_for(size: Size, window: Window) -> Option<Zoom> {
    let zoom = Viewport::fitting(Rect::of_size(size), window, Zoom::HUGE).zoom;
    (zoom <= window.surface.finest()).then_some(zoom)
}

/// Shows about as many cells as half blocks do at 80x24, however large the window is.
fn coarse_zoom(window: Window) -> Zoom {
    zoom_for(Size::new(80, 48), window).unwrap_or(Zoom::HALF_BLOCKS).min(Zoom::HALF_BLOCKS)
}

fn fine_zoom(window: Window) -> Zoom {
    // Pixels have room for a finer soup.
    let finer = if matches!(window.surface, Surface::Pixels { .. }) { 1 } else { 0 };
    window.surface.further(Zoom::HALF_BLOCKS, finer)
}

fn caption_of(entry: &Entry) -> String {
    format!("{}. {}", entry.name(), entry.description())
}
