//! Putting another world, or other notes, in the place of these.

use std::sync::Arc;

use torus_life::engine::Universe;
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect, Size, Symmetry};
use torus_life::pattern::{Notes, Pattern};

use super::cost::Cost;
use super::draw::release;
use crate::app::command::Command;
use crate::app::document::{Document, FIRST_LOOK, LeftWorld, WorldFactory};
use crate::app::setup::Source;
use crate::app::tick::autosave;
use crate::app::view::{Layout, Notice, View};
use crate::paint::Zoom;
use crate::storage::{Ending, Origin, Provenance, SavedWorld};

pub(crate) enum WorldAction {
    NewSoup,
    /// Makes a new soup with this symmetry, which later soups keep.
    SetSymmetry(Symmetry),
    /// Surrounds the world with fresh soup until it fills the window.
    GrowSoup,
    Open(Source),
    /// Opens a pattern with its own edges, whatever the command line said.
    OpenAsItIs(Arc<Pattern>),
    /// Opens what is held, or was last, as a world of its own.
    OpenHeld,
    /// Begins a run from a start that a search has found, and pauses.
    LeadUp(Box<LeadUp>),
    /// Replaces the world and all its history, and keeps none from here on.
    Exhibit {
        world: Box<Universe>,
        provenance: Provenance,
        zoom: Zoom,
    },
    /// Gives a run that was kept its start and its latest edit again.
    Resume {
        start: Option<Box<SavedWorld>>,
        latest_edit: Option<Box<SavedWorld>>,
    },
    /// Changes the name, the comments or the labels. `label` is what undo calls that.
    Annotate {
        label: &'static str,
        notes: Notes,
    },
    /// Stores what has been drawn, without waiting for the timer.
    Autosave,
}

/// A start that was found for an ending.
pub(crate) struct LeadUp {
    /// What undo calls it.
    pub label: &'static str,
    pub name: String,
    /// Only its cells and its edges are used, and it gets generation 0.
    pub start: Universe,
    pub ending: Ending,
    /// How many generations after the ending have been seen already.
    pub seen_after: u64,
}

impl WorldAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::NewSoup => new_soup(document, view),
            Self::SetSymmetry(symmetry) => set_symmetry(document, view, symmetry),
            Self::GrowSoup => grow_soup(document, view),
            Self::Open(source) => open(document, view, &source),
            Self::OpenAsItIs(pattern) => open_as_it_is(document, view, pattern),
            Self::OpenHeld => open_held(document, view),
            Self::LeadUp(found) => lead_up(document, view, *found),
            Self::Exhibit { world, provenance, zoom } => exhibit(document, view, *world, provenance, zoom),
            Self::Resume { start, latest_edit } => {
                document.history.resume(start.map(|start| *start), latest_edit.map(|edit| *edit));
                Ok(())
            }
            Self::Annotate { label, notes } => document.history.annotate(label, notes),
            Self::Autosave => autosave(document, view),
        }
    }

    pub(super) fn cost(&self, document: &Document, view: &View) -> Option<Cost> {
        let opening = |bytes| Cost::of_copying("opening", document).plus(bytes);
        match self {
            Self::NewSoup | Self::SetSymmetry(_) | Self::GrowSoup => {
                let window = view.camera.filling_size(view.camera.chosen_zoom());
                let cells = document.factory.soup_area().unwrap_or(window.area());
                Some(Cost::of_copying("making a soup", document).plus_cells(cells))
            }
            Self::Open(source) => Some(opening(source.pattern().map_or(0, |pattern| pattern.cells.bytes()))),
            Self::OpenHeld => {
                let last_bytes = view.tool.last_held.as_ref().map_or(0, |(last, _)| last.cells.bytes());
                Some(opening(view.tool.held_bytes().max(last_bytes)))
            }
            Self::LeadUp(_) => Some(opening(0)),
            Self::Annotate { .. } => Some(Cost::of_copying("copying", document)),
            Self::OpenAsItIs(_) | Self::Exhibit { .. } | Self::Resume { .. } | Self::Autosave => None,
        }
    }
}

pub(super) fn begin_run(
    document: &mut Document,
    view: &mut View,
    label: &'static str,
    source: &Source,
    world: Universe,
) -> Result<()> {
    replace_world(document, view, label, world, source.provenance())
}

pub(super) fn replace_world(
    document: &mut Document,
    view: &mut View,
    label: &'static str,
    world: Universe,
    provenance: Provenance,
) -> Result<()> {
    release(document, view)?;
    autosave(document, view)?;
    let left = LeftWorld {
        now: document.saved_world()?,
        start: document.history.run_start().clone(),
        latest_edit: document.history.latest_edit().cloned(),
        topology: document.world().topology(),
        viewport: view.camera.viewport(),
    };
    document.history.replace(label, world, provenance)?;
    document.previous_world = Some(left);
    view.tool.deselect();
    Ok(())
}

fn new_soup(document: &mut Document, view: &mut View) -> Result<()> {
    let (source, world) = document
        .factory
        .soup(document.world().rule(), view.camera.filling_size(view.camera.chosen_zoom()))?;
    begin_run(document, view, "the new soup", &source, world)?;
    view.look_at_new_world(document);
    Ok(())
}

fn set_symmetry(document: &mut Document, view: &mut View, symmetry: Symmetry) -> Result<()> {
    document.factory.set_symmetry(symmetry);
    let zoom = view.camera.chosen_zoom().max(Layout::zoom_for_soup(symmetry, view.camera.surface()));
    view.camera.look_at(view.camera.viewport().centre, zoom);
    new_soup(document, view)
}

/// A symmetric soup is made afresh, since the old cells need not share its centre.
fn grow_soup(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(old) = document.world().size() else { return Ok(()) };
    let window = view.camera.filling_size(view.camera.viewport().zoom);
    let size = Size::new(old.width.max(window.width), old.height.max(window.height));
    let (source, mut world) = document.factory.any_soup(document.world().rule(), size)?;
    let middle = Rect::of_size(size).centred(old);
    if document.factory.symmetry() == Symmetry::NONE && world.size() == Some(size) {
        world.clear(middle)?;
        world.stamp_cells(&document.world().cells(), middle.corner())?;
    }
    begin_run(document, view, "the larger soup", &source, world)?;
    view.look_at_new_world(document);
    Ok(())
}

fn open(document: &mut Document, view: &mut View, source: &Source) -> Result<()> {
    open_with(document, view, source, WorldFactory::world_for)
}

fn open_with(
    document: &mut Document,
    view: &mut View,
    source: &Source,
    build: fn(&WorldFactory, &Source, Size) -> Result<Universe>,
) -> Result<()> {
    // Far out, a small pattern would be a speck in a huge torus.
    let viewport = view.camera.viewport();
    let chosen = view.camera.chosen_zoom();
    let zoom = if chosen <= Zoom::BRAILLE { chosen } else { Zoom::DRAWING };
    let world = build(&document.factory, source, view.camera.filling_size(zoom))?;
    if let Some(comment) = source.first_comment() {
        view.show(Notice::info(comment));
    }
    if !world.rule().acts_like(&document.world().rule())
        || world.rule().has_marks() != document.world().rule().has_marks()
    {
        let change = format!("The rule is now {}", world.rule().label());
        view.show(match source.first_comment() {
            Some(comment) => Notice::info(format!("{change}. {comment}")),
            None => Notice::info(change),
        });
    }
    begin_run(document, view, "opening a pattern", source, world)?;
    view.tool.put_away();
    view.camera.look_at(viewport.centre, zoom);
    document.playback.restart_clock(view.now + FIRST_LOOK);
    view.look_at_new_world(document);
    Ok(())
}

fn lead_up(document: &mut Document, view: &mut View, found: LeadUp) -> Result<()> {
    let blank = document.world().blank(found.start.topology())?.starting_at(0);
    let world = blank.with_cells(&found.start.cells(), Point::ORIGIN)?;
    let notes = Arc::new(Notes { name: Some(found.name), ..Notes::default() });
    let provenance =
        Provenance { notes, origin: Origin::Drawn, ending: Some(found.ending), ..Provenance::default() };
    replace_world(document, view, found.label, world, provenance)?;
    document.history.extend_span(found.ending.generation.saturating_add(found.seen_after));
    document.playback.pause();
    view.tool.put_away();
    let in_view = view.camera.viewport().whole_cells();
    if view.camera.tightest_bounds(document.world()).is_some_and(|cells| !in_view.encloses(cells)) {
        view.look_at_new_world(document);
    }
    Ok(())
}

fn exhibit(
    document: &mut Document,
    view: &mut View,
    world: Universe,
    provenance: Provenance,
    zoom: Zoom,
) -> Result<()> {
    document.exhibit(world, provenance)?;
    view.frame.forget_ages();
    view.camera.look_at(view.camera.everything(document.world()).centre(), zoom);
    view.camera.start_tracking(document.world());
    Ok(())
}

/// A pattern that has been turned or advanced no longer has its place on a grid.
fn open_held(document: &mut Document, view: &mut View) -> Result<()> {
    let pattern = match (view.tool.held(), &view.tool.last_held) {
        (Some(held), Some((pattern, cells))) if Arc::ptr_eq(&held.cells, cells) => pattern.clone(),
        (Some(held), last) => {
            let own_rule = match last {
                Some((pattern, _)) if held.source.is_none() => pattern.rule,
                _ => None,
            };
            let rule = own_rule.unwrap_or(document.world().rule());
            Arc::new(Pattern::from_cells((*held.cells).clone(), rule))
        }
        (None, Some((pattern, _))) => pattern.clone(),
        (None, None) => {
            return Err(Error::world(
                "Nothing is held or has been pasted; your terminal's paste takes any pattern text",
            ));
        }
    };
    open_paused(document, view, pattern)
}

fn open_as_it_is(document: &mut Document, view: &mut View, pattern: Arc<Pattern>) -> Result<()> {
    open_with(document, view, &Source::Loaded(pattern), WorldFactory::own_world_for)
}

pub(super) fn open_paused(document: &mut Document, view: &mut View, pattern: Arc<Pattern>) -> Result<()> {
    open_as_it_is(document, view, pattern.clone())?;
    document.playback.pause();
    let play = view.keymap.label(Command::PlayPause);
    let about = view.keymap.label_of_named("about");
    let back = view.keymap.label(Command::PreviousWorld);
    view.show(match pattern.warnings().next() {
        Some(warning) => Notice::error(warning),
        None => Notice::lasting(format!(
            "Opened as a world. {play} plays, {about} tells about it, {back} goes back"
        )),
    });
    Ok(())
}
