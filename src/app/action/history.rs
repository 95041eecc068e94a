//! Going back to an earlier world, or making a fresh start from this one.

use torus_life::error::Result;

use super::cost::Cost;
use super::draw::release;
use super::world::{begin_run, replace_world};
use crate::app::command::Command;
use crate::app::document::history::History;
use crate::app::document::{Document, LeftWorld};
use crate::app::setup::Source;
use crate::app::tick::autosave;
use crate::app::view::View;

/// Each of these pauses the world first.
pub(crate) enum HistoryAction {
    Undo,
    Redo,
    /// Goes back to the latest edit, or from there to the start of the run.
    Reset,
    /// Goes to the world before this one, which then becomes that.
    FlipWorlds,
    /// Makes this generation the first.
    MakeStart,
    Clear,
}

impl HistoryAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::Undo => undo_or_redo(document, view, History::undo, "Undid", "Nothing to undo"),
            Self::Redo => undo_or_redo(document, view, History::redo, "Redid", "Nothing to redo"),
            Self::Reset => reset(document, view),
            Self::FlipWorlds => flip_worlds(document, view),
            Self::MakeStart => make_start(document, view),
            Self::Clear => clear(document, view),
        }
    }

    pub(super) fn cost(&self, document: &Document) -> Cost {
        match self {
            Self::Undo | Self::Redo | Self::Reset | Self::FlipWorlds => Cost::of_going_back(document),
            Self::MakeStart => Cost::of_copying("copying", document),
            Self::Clear => Cost::of_copying("clearing", document),
        }
    }
}

/// What is held comes along, so that it can be carried from one to the other.
fn flip_worlds(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(LeftWorld { now, start, latest_edit, viewport, .. }) = document.previous_world.clone() else {
        view.notify("There has been no other world yet");
        return Ok(());
    };
    replace_world(document, view, "the change of world", now.world.restore()?, now.provenance)?;
    document.history.resume(Some(start), latest_edit);
    view.camera.look_at(viewport.centre, viewport.zoom);
    Ok(())
}

fn make_start(document: &mut Document, view: &mut View) -> Result<()> {
    // Under a rule that alternates, an odd generation must stay odd.
    let first = if document.world().rule().alternates() { document.world().generation() % 2 } else { 0 };
    let world = document.world().try_clone()?.starting_at(first);
    release(document, view)?;
    autosave(document, view)?;
    document.history.restart_with(world)?;
    view.notify(format!(
        "This is now generation {first}, which {} goes back to",
        view.keymap.label(Command::Reset)
    ));
    Ok(())
}

/// What is drawn next stands at generation 0.
fn clear(document: &mut Document, view: &mut View) -> Result<()> {
    let world = document.world().blank(document.world().topology())?.starting_at(0);
    begin_run(document, view, "clearing", &Source::Empty, world)
}

fn reset(document: &mut Document, view: &mut View) -> Result<()> {
    let topology = document.world().topology();
    let in_view = view.camera.viewport().whole_cells();
    release(document, view)?;
    if document.history.resets_to_edit() {
        view.notify(format!(
            "Back at the latest edit; {} again goes to the start",
            view.keymap.label(Command::Reset)
        ));
    } else if document.history.latest_edit().is_some() {
        autosave(document, view)?;
    }
    document.history.reset()?;
    let is_in_view = document.world().bounds().is_none_or(|cells| in_view.intersection(cells).is_some());
    if document.world().topology() != topology || !is_in_view || view.camera.has_drawn_back() {
        view.look_at_new_world(document);
    }
    Ok(())
}

fn undo_or_redo(
    document: &mut Document,
    view: &mut View,
    travel: fn(&mut History) -> Result<Option<&'static str>>,
    verb: &str,
    at_the_end: &str,
) -> Result<()> {
    let topology = document.world().topology();
    let label = travel(&mut document.history)?;
    view.notify(label.map_or(at_the_end.into(), |label| format!("{verb} {label}")));
    if document.world().topology() == topology {
        return Ok(());
    }
    match &document.previous_world {
        Some(left) if left.topology == document.world().topology() => {
            view.camera.look_at(left.viewport.centre, left.viewport.zoom)
        }
        _ => view.look_at_new_world(document),
    }
    Ok(())
}
