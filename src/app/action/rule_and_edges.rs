//! Changes to the rule, the size and the edges of the present world.

use torus_life::error::{Error, Result};
use torus_life::geometry::{Edges, Point, Rect, Size};
use torus_life::rule::{Marks, Rule, RuleSpec};
use torus_life::text::counted;
use torus_life::topology::Topology;

use super::cost::Cost;
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::setup;
use crate::app::view::{Notice, Request, View};
use crate::paint::{Zoom, with_grouped_digits};

pub(crate) enum ShapeAction {
    SetRule(RuleSpec),
    ToggleEnvelope,
    SetEdges(Edges),
    /// Asks first if that would cut off cells.
    Resize(Size),
    /// Changes the size and edges without asking, even if that cuts off cells.
    Reshape(Topology),
}

impl ShapeAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::SetRule(spec) => set_rule(document, view, spec),
            Self::ToggleEnvelope => toggle_envelope(document, view),
            Self::SetEdges(edges) => set_edges(document, view, edges),
            Self::Resize(size) => resize(document, view, size),
            Self::Reshape(topology) => reshape_with_soups(document, view, topology),
        }
    }

    /// Each of these converts the start of the run as well as the world.
    pub(super) fn cost(document: &Document) -> Cost {
        let start_bytes = document.history.run_start().world.bytes();
        Cost::new("changing the world", document.world().snapshot_bytes().max(start_bytes))
    }
}

fn set_rule(document: &mut Document, view: &mut View, spec: RuleSpec) -> Result<()> {
    // The size comes first, so that undo never finds this rule on too small a world.
    reshape(
        document,
        view,
        spec.rule.widen(document.world().topology())?,
        view.camera.everything(document.world()),
    )?;
    document.history.convert("the change of rule", |world| world.with_rule(spec.rule))?;
    let rule = spec.rule.label();
    let key = view.keymap.label(Command::NewSoup);
    view.notify(format!("The rule is now {rule}; {key} makes a soup for it"));
    if let Some(grid) = spec.grid {
        reshape_or_ask(document, view, grid)?;
    }
    if let Some(warning) = spec.warning {
        view.show(Notice::error(warning));
    }
    Ok(())
}

/// The envelope is every cell that has been alive, which History rules mark.
fn toggle_envelope(document: &mut Document, view: &mut View) -> Result<()> {
    let rule = document.world().rule();
    let undo = view.keymap.label(Command::Undo);
    let life_like = match rule.life_like() {
        Some(life_like) if life_like.states() == 2 => life_like,
        _ => return Err(Error::world("An envelope needs a Life-like rule with two states")),
    };
    let (changed, message) = if rule.has_marks() {
        (life_like.into(), format!("Envelope off, and all marks gone; {undo} brings them back"))
    } else {
        (
            Rule::marked(life_like, Marks::History),
            "Envelope on: cells that have been alive stay marked".into(),
        )
    };
    document.history.convert("the change of rule", |world| world.with_rule(changed))?;
    view.notify(message);
    Ok(())
}

/// An unbounded world that gets edges is made large enough for its cells and the window.
fn set_edges(document: &mut Document, view: &mut View, edges: Edges) -> Result<()> {
    let everything = view.camera.everything(document.world());
    let viewport = view.camera.viewport();
    let area = match document.world().size() {
        Some(_) => everything,
        None if viewport.zoom <= Zoom::BRAILLE && viewport.whole_cells().encloses(everything) => {
            viewport.whole_cells()
        }
        None => everything.union(everything.centred(view.camera.filling_size(Zoom::DRAWING))).padded(2),
    };
    let topology = match edges {
        Edges::Open => Topology::OPEN,
        Edges::Sphere => Topology::new(setup::squared(area.size(), true), edges)?,
        _ => Topology::new(area.size(), edges)?,
    };
    document.factory.remember_edges(edges);
    reshape(document, view, document.world().rule().widen(topology)?, area)
}

fn resize(document: &mut Document, view: &mut View, size: Size) -> Result<()> {
    let edges = match document.world().edges() {
        Edges::Open => Edges::Torus,
        edges => edges,
    };
    reshape_or_ask(document, view, Topology::new(size, edges)?)
}

fn reshape_or_ask(document: &mut Document, view: &mut View, topology: Topology) -> Result<()> {
    let world = document.world().with_all_states();
    let topology = document.world().rule().widen(topology)?;
    let kept = topology
        .extent()
        .moved(Point::ORIGIN - offset_into(topology, view.camera.everything(document.world())));
    if world.bounds().is_none_or(|cells| kept.encloses(cells)) {
        return reshape_with_soups(document, view, topology);
    }
    let lost = with_grouped_digits(counted(world.population() - world.population_in(kept), "cell"));
    let question = format!("A {} would cut off {lost}. Go ahead?", topology.description());
    view.requests.push(Request::ConfirmReshape { question, topology });
    Ok(())
}

/// Reshapes the world, and gives later soups the same shape.
fn reshape_with_soups(document: &mut Document, view: &mut View, topology: Topology) -> Result<()> {
    reshape(document, view, topology, view.camera.everything(document.world()))?;
    document.factory.remember_shape(topology);
    Ok(())
}

/// `area` goes to the middle of the new world.
fn reshape(document: &mut Document, view: &mut View, topology: Topology, area: Rect) -> Result<()> {
    if topology == document.world().topology() {
        return Ok(());
    }
    let offset = offset_into(topology, area);
    let generation = document.world().generation();
    let viewport = view.camera.viewport();
    // The view may have gone round a torus, which the new world need not be.
    let centre = document.world().topology().fold(viewport.centre).unwrap_or(viewport.centre);
    document.history.convert("the change of world", |world| {
        let is_cut = |cells: Rect| !topology.extent().encloses(cells.moved(offset));
        if world.generation() != generation && world.with_all_states().bounds().is_some_and(is_cut) {
            return Err(Error::world("the start of the run does not fit"));
        }
        world.reshaped(topology, offset)
    })?;
    document.history.move_labels(offset);
    view.camera.look_at(centre + offset, viewport.zoom);
    view.camera.start_tracking(document.world());
    view.notify(format!("The world is now: {}", topology.description()));
    Ok(())
}

/// What moves the middle of `area` to the middle of a world of this shape.
fn offset_into(topology: Topology, area: Rect) -> Point {
    let along = |length: Option<i64>, start: i64, own: i64| {
        length.map_or(0, |length| (length - own).div_euclid(2) - start)
    };
    Point::new(along(topology.width(), area.x, area.width), along(topology.height(), area.y, area.height))
}
