//! Taking up patterns to stamp, and other changes to what a click will do.

use std::sync::Arc;

use torus_life::analysis::{self, Identification};
use torus_life::error::Result;
use torus_life::geometry::Rect;
use torus_life::pattern::{Cells, Pattern, State, check_memory};
use torus_life::rule::Rule;
use torus_life::text::{capitalized, counted};

use super::cost::Cost;
use super::world::open_paused;
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::view::{HeldPattern, Notice, PasteMode, View};
use crate::paint::screen::Pointer;
use crate::storage::Origin;

pub(crate) enum ToolAction {
    ToggleSelecting,
    Paste,
    Hold(Arc<Pattern>),
    /// Holds or opens a pattern from the terminal's paste.
    Receive(Arc<Pattern>),
    HoldSoup,
    /// Lifts the object under the pointer, or else the one nearest to the cursor.
    PickUp(Option<Pointer>),
    /// Names the object nearest to the cursor.
    Identify,
    /// Holds the same piece as these cells, where they are.
    PlaceHeld(Cells),
    NextPasteMode,
    /// Chooses the state to draw with.
    SetState(State),
}

impl ToolAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::ToggleSelecting => view.tool.toggle_selecting(view.camera.aim(document.world())),
            Self::Paste => paste(document, view)?,
            Self::Hold(pattern) => hold(document, view, &pattern)?,
            Self::Receive(pattern) => receive(document, view, &pattern)?,
            Self::HoldSoup => hold_soup(document, view)?,
            Self::PickUp(pointer) => pick_up(document, view, pointer)?,
            Self::Identify => identify(document, view)?,
            Self::PlaceHeld(cells) => place_held(document, view, cells)?,
            Self::NextPasteMode => next_paste_mode(view),
            Self::SetState(state) => view.tool.draw_with(state),
        }
        Ok(())
    }

    /// Whether it looks at an object, which must then hold still.
    pub(super) fn pauses(&self) -> bool {
        match self {
            Self::PickUp(_) | Self::Identify => true,
            Self::ToggleSelecting
            | Self::Paste
            | Self::Hold(_)
            | Self::Receive(_)
            | Self::HoldSoup
            | Self::PlaceHeld(_)
            | Self::NextPasteMode
            | Self::SetState(_) => false,
        }
    }

    pub(super) fn cost(&self, view: &View) -> Option<Cost> {
        let pasting = |pattern: &Pattern| Cost::new("pasting", pattern.cells.bytes());
        match self {
            Self::Paste => view.tool.clipboard.as_deref().map(pasting),
            Self::Hold(pattern) | Self::Receive(pattern) => Some(pasting(pattern)),
            // These run the surroundings, which on a small torus are the world many times over.
            Self::PickUp(_) => Some(Cost::unknown("lifting")),
            Self::Identify => Some(Cost::unknown("identifying")),
            Self::ToggleSelecting
            | Self::HoldSoup
            | Self::PlaceHeld(_)
            | Self::NextPasteMode
            | Self::SetState(_) => None,
        }
    }
}

fn paste(document: &mut Document, view: &mut View) -> Result<()> {
    match view.tool.clipboard.clone() {
        Some(pattern) => return hold(document, view, &pattern),
        None => view.notify("No pattern is copied here. Your terminal's own paste takes any pattern text"),
    }
    Ok(())
}

/// An empty world takes the pattern's rule. Any other keeps its own, and the difference is pointed out.
fn hold(document: &mut Document, view: &mut View, pattern: &Arc<Pattern>) -> Result<()> {
    if pattern.cells.is_empty() {
        view.show(Notice::error("That pattern has no cells"));
        return Ok(());
    }
    check_memory(pattern.cells.bytes() / size_of::<u64>())?;
    view.clear_notice();
    let own = document.world().rule();
    let loses_marks = |rule: &Rule| rule.has_marks() && !own.keeps_marks_of(*rule);
    match pattern.rule.filter(|rule| !rule.acts_like(&own) || loses_marks(rule)) {
        Some(rule) if document.world().with_all_states().bounds().is_none() => {
            document.history.convert("the change of rule", |world| world.with_rule(rule))?;
            view.notify(format!("The empty world takes this pattern's rule, {}", rule.label()));
        }
        Some(rule) if rule.acts_like(&own) => {
            let key = view.keymap.label(Command::OpenHeld);
            view.notify(format!("Held without its marks; {key} opens it with them"));
        }
        Some(rule) => {
            let theirs = rule.label();
            let own = document.world().rule().label();
            let key = view.keymap.label_of_named("pick-rule");
            view.show(Notice::error(format!(
                "Made for {theirs}, but this world runs {own}; {key} changes it"
            )));
        }
        None => {
            if let Some(warning) = pattern.warnings().next() {
                view.show(Notice::error(warning));
            }
        }
    }
    let world = document.world();
    let name = pattern.name().unwrap_or("pattern");
    let held = HeldPattern::new(
        name,
        pattern.cells_under(world.rule()).into_owned(),
        None,
        view.camera.aim(world),
        world,
    )?;
    view.tool.last_held = Some((pattern.clone(), held.cells.clone()));
    view.tool.hold(held);
    Ok(())
}

/// Nobody wants to stamp on a soup that they have only watched.
fn receive(document: &mut Document, view: &mut View, pattern: &Arc<Pattern>) -> Result<()> {
    let provenance = document.history.provenance();
    if provenance.origin != Origin::Soup || provenance.notes.name.is_none() || pattern.cells.is_empty() {
        hold(document, view, pattern)?;
        if !pattern.cells.is_empty() {
            view.tool.clipboard = Some(pattern.clone());
        }
        return Ok(());
    }
    view.tool.clipboard = Some(pattern.clone());
    view.tool.last_held = Some((pattern.clone(), Arc::default()));
    open_paused(document, view, pattern.clone())
}

/// Takes up another shape of what is held, where these `cells` are.
fn place_held(document: &mut Document, view: &mut View, cells: Cells) -> Result<()> {
    let Some(held) = view.tool.held() else { return Ok(()) };
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    view.tool.hold(held.with_cells(cells.into(), document.world())?);
    view.camera.move_cursor_to(bounds.centre(), document.world());
    Ok(())
}

fn next_paste_mode(view: &mut View) {
    let (mode, meaning) = match view.tool.paste_mode {
        PasteMode::Or => (PasteMode::Xor, "cells that meet cancel out"),
        PasteMode::Xor => (PasteMode::Copy, "all else in its box is erased"),
        PasteMode::Copy => (PasteMode::Or, "it is added to what is there"),
    };
    view.tool.paste_mode = mode;
    view.notify(format!("Stamping as {}: {meaning}", mode.name()));
}

fn hold_soup(document: &mut Document, view: &mut View) -> Result<()> {
    let patch = document.factory.soup_patch(document.world().rule())?;
    hold(document, view, &Arc::new(patch))
}

/// Holds the cells of `area` where they are. The world changes only when they are put down.
pub(super) fn lift(document: &mut Document, view: &mut View, name: &str, area: Rect) -> Result<()> {
    let cells = document.world().extract(area)?;
    match cells.bounds() {
        Some(bounds) => {
            view.camera.place_cursor(bounds.centre());
            view.tool.hold(HeldPattern::new(name, cells, Some(area), bounds.centre(), document.world())?);
        }
        None => view.notify("There are no cells to move"),
    }
    Ok(())
}

/// Names the object nearest to the cursor, and outlines it to show which one was taken.
fn identify(document: &mut Document, view: &mut View) -> Result<()> {
    view.camera.bring_cursor_into_view(document.world());
    let found = analysis::identify(document.world(), view.cell_meant(document.world()), document.verdict())?;
    let text = match &found {
        Identification::Nothing if view.camera.viewport().cells_per_dot() > 1 => {
            "There is nothing near the cursor; zoom in on what is to be identified".into()
        }
        Identification::Nothing => "There is nothing in view to identify".into(),
        Identification::Unsettled(_) => {
            "These cells are still changing, and are no repeating object yet".into()
        }
        Identification::Gun(gun) => format!("Gun: {}", gun.emitter.behaviour()),
        Identification::Object(entry) => {
            let code = if document.world().rule().is_two_state_life_like() {
                format!(", {}", entry.apgcode())
            } else {
                String::new()
            };
            let name = capitalized(entry.name().unwrap_or("no name"));
            let cells = counted(entry.picture.population(), "cell");
            format!("{name}: {}, {cells}{code}", entry.motion.in_full(true))
        }
    };
    let is_unsettled = matches!(found, Identification::Unsettled(_));
    view.camera.set_outline(if is_unsettled { None } else { found.place() });
    view.show(Notice::lasting(text));
    Ok(())
}

/// Lifts the object under the pointer, or else the one nearest to the cursor.
fn pick_up(document: &mut Document, view: &mut View, pointer: Option<Pointer>) -> Result<()> {
    let cell =
        pointer.map_or_else(|| view.cell_meant(document.world()), |at| view.camera.viewport().cell_at(at));
    let found = analysis::identify(document.world(), cell, document.verdict())?;
    let name = match &found {
        Identification::Object(entry) => entry.name().unwrap_or("object"),
        Identification::Gun(_) => "gun",
        _ => "cells",
    };
    match found.place() {
        Some(place) => lift(document, view, name, place)?,
        None => view.notify("There is nothing here to pick up"),
    }
    Ok(())
}
