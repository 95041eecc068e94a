//! What can be done to the selected cells, or else to the pattern that is held.

use std::sync::Arc;

use torus_life::error::Result;
use torus_life::geometry::{Point, Rect, Size, Transform};
use torus_life::pattern::{CellSet, Pattern};
use torus_life::text::counted;

use super::cost::Cost;
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::message::Copied;
use crate::app::view::{HeldPattern, Request, View};
use crate::paint::with_grouped_digits;

/// How many cells of a selection are turned at a time.
const SLAB_CELLS: i64 = 1 << 22;
/// tmux drops a sequence of over 1 MiB, and base64 makes four bytes of every three.
const MAX_COPY_BYTES: usize = 750_000;

pub(crate) enum SelectionAction {
    SelectAll,
    Erase,
    Fill,
    ClearOutside,
    Copy,
    Cut,
    Transform(Transform),
    /// Takes it one phase on or back.
    ChangePhase(Phase),
    /// Moves it by one cell.
    Nudge(Point),
}

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Next,
    Previous,
}

impl SelectionAction {
    pub(super) fn apply(self, document: &mut Document, view: &mut View) -> Result<()> {
        match self {
            Self::SelectAll => select_all(document, view),
            Self::Erase => erase_selection(document, view)?,
            Self::Fill => fill_selection(document, view)?,
            Self::ClearOutside => clear_outside(document, view)?,
            Self::Copy => copy(document, view)?,
            Self::Cut => cut(document, view)?,
            Self::Transform(turn) => transform(document, view, turn)?,
            Self::ChangePhase(phase) => change_phase(document, view, phase)?,
            Self::Nudge(direction) => nudge(document, view, direction)?,
        }
        Ok(())
    }

    pub(super) fn cost(&self, document: &Document, view: &View) -> Option<Cost> {
        let world = document.world();
        let of_world = |label| Cost::new(label, world.snapshot_bytes());
        let of_piece = |label| match view.tool.held() {
            Some(held) => Cost::new(label, held.cells.bytes()),
            None => of_world(label),
        };
        Some(match self {
            Self::SelectAll => of_world("selecting"),
            Self::Erase | Self::ClearOutside => of_world("erasing"),
            Self::Fill => of_world("filling")
                .plus_cells(view.tool.selection(world).map_or(0, |area| area.size().area())),
            Self::Copy | Self::Cut => of_world("copying"),
            Self::Transform(_) => of_piece("turning"),
            // Under a long range, even a few cells take long to step.
            Self::ChangePhase(_) if world.rule().range() > 1 => Cost::unknown("stepping"),
            Self::ChangePhase(_) => of_piece("stepping"),
            Self::Nudge(_) if view.tool.is_selecting() => of_world("moving"),
            Self::Nudge(_) => return None,
        })
    }
}

fn select_all(document: &mut Document, view: &mut View) {
    match document.world().with_all_states().wrapped_bounds(view.camera.framing(document.world()).world) {
        Some(cells) => select(view, cells),
        None => view.notify("There is nothing to select"),
    }
}

fn select(view: &mut View, area: Rect) {
    view.camera.place_cursor(area.last_point());
    view.tool.select(area);
}

/// The selection; without one, says how to make one.
fn require_selection(document: &mut Document, view: &mut View) -> Option<Rect> {
    if !view.tool.is_selecting() {
        let key = view.keymap.label(Command::Select);
        view.notify(format!("Select something first: press {key}, then drag or use the arrows"));
    }
    view.tool.selection(document.world())
}

fn erase_selection(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    erase(document, view, "erasing", area)
}

fn erase(document: &mut Document, view: &mut View, label: &'static str, area: Rect) -> Result<()> {
    view.tool.put_away();
    document.history.edit(label, |world| world.clear_folded(area))
}

fn clear_outside(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    let kept = document.world().extract(area)?;
    document.history.edit("clearing outside", |world| {
        world.clear(world.topology().extent())?;
        world.stamp_set(&kept, Point::ORIGIN)
    })
}

/// Moves the selected cells, and the selection with them. What is held moves with the cursor.
fn nudge(document: &mut Document, view: &mut View, direction: Point) -> Result<()> {
    if view.tool.held().is_some() {
        view.camera.move_cursor(direction, document.world());
        return Ok(());
    }
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    let cells = document.world().extract(area)?;
    replace_selection(document, view, "nudging", area, &cells, direction, area.moved(direction))
}

/// Runs the selected cells by themselves, a phase on or back.
fn change_phase_of_selection(
    document: &mut Document,
    view: &mut View,
    area: Rect,
    phase: Phase,
) -> Result<()> {
    let cells = document.world().extract(area)?;
    let centre = cells.bounds().unwrap_or_default().centre();
    let own = HeldPattern::new("", cells, None, centre, document.world())?;
    let Some((changed, moved)) = in_phase(document, view, &own, phase)? else { return Ok(()) };
    let selection = area.union(changed.bounds.moved(centre + moved));
    replace_selection(
        document,
        view,
        "the change of phase",
        area,
        &changed.cells,
        centre + moved + changed.offset,
        selection,
    )
}

fn replace_selection(
    document: &mut Document,
    view: &mut View,
    label: &'static str,
    area: Rect,
    cells: &CellSet,
    offset: Point,
    selection: Rect,
) -> Result<()> {
    if let Some(bounds) = cells.bounds() {
        view.check_fit(bounds.moved(offset), document.world())?;
    }
    document.history.rearrange(label, |world| {
        world.clear_folded(area)?;
        world.stamp_set(cells, offset)
    })?;
    select(view, selection);
    document.playback.pause();
    Ok(())
}

fn fill_selection(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    let density = document.factory.density_for(document.world().rule());
    let seed = document.factory.next_seed();
    document.history.edit("filling", |world| {
        for (index, (part, _)) in (0..).zip(world.topology().parts_of(area)) {
            world.fill_random(part, density, seed.wrapping_add(index))?;
        }
        Ok(())
    })
}

/// Turns or flips what is held, or the selection about its middle.
fn transform(document: &mut Document, view: &mut View, transform: Transform) -> Result<()> {
    if let Some(held) = view.tool.held() {
        view.tool.hold(held.transformed(transform, document.world())?);
        return Ok(());
    }
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    let image = transform.apply_to_rect(area);
    // Halves are rounded towards zero, so that four turns end where they began.
    let shift = Point::new((area.width - image.width) / 2, (area.height - image.height) / 2);
    let target = Rect::new(area.corner() + shift, image.size());
    let offset = target.corner() - image.corner();
    let bounds = document.world().with_all_states().wrapped_bounds(area);
    view.check_fit(
        bounds.map_or(area, |cells| transform.apply_to_rect(cells).moved(offset)),
        document.world(),
    )?;
    document.history.rearrange("turning", |world| {
        let source = world.try_clone()?;
        world.clear_folded(area)?;
        let Some(cells) = bounds else { return Ok(()) };
        // A list of cells is several times the size of a dense world, so only a slab is listed at a time.
        let rows = if source.is_tree() { cells.height } else { (SLAB_CELLS / cells.width).max(64) };
        for top in (0..cells.height).step_by(rows as usize) {
            let size = Size::new(cells.width, rows.min(cells.height - top));
            let slab = Rect::new(cells.corner() + Point::new(0, top), size);
            world.stamp_set(&source.extract(slab)?.transformed(transform)?, offset)?;
        }
        Ok(())
    })?;
    select(view, target);
    Ok(())
}

/// Copies the selection, or else the whole world.
fn copy(document: &mut Document, view: &mut View) -> Result<()> {
    let world = document.world();
    let selection = view.tool.selection(world);
    let area = selection.unwrap_or(view.camera.framing(world).world);
    let cells = world.extract(area)?;
    if cells.is_empty() {
        view.notify("There are no cells to copy");
        return Ok(());
    }
    let count = with_grouped_digits(counted(cells.population(), "cell"));
    let mut pattern = Pattern::from_cells(cells, world.rule());
    let corner = world.with_all_states().wrapped_bounds(area).unwrap_or(area).corner();
    let provenance = document.history.provenance();
    let parts = world.topology().parts_of(area);
    let lap_of = |at: Point| parts.iter().find(|(part, _)| part.contains(at)).map(|&(_, offset)| offset);
    if selection.is_some() {
        for (at, text) in provenance.labels() {
            if let Some(lap) = lap_of(at) {
                pattern.notes.add_label(at + lap - corner, &text);
            }
        }
    } else {
        let origin = provenance.label_origin.unwrap_or_default();
        pattern.notes = (*provenance.notes).clone();
        pattern.notes.move_labels(|at| origin + at + lap_of(origin + at).unwrap_or_default() - corner);
    }
    let text = if pattern.cells.population() < MAX_COPY_BYTES as u128 {
        let snippet = pattern.to_snippet()?;
        if snippet.len() <= MAX_COPY_BYTES { Some(snippet) } else { None }
    } else {
        None
    };
    let paste = view.keymap.label(Command::Paste);
    let save = view.keymap.label(Command::Save);
    view.notify(match text {
        Some(_) => format!("Copied {count} for {paste}"),
        None => {
            format!("Copied {count} for {paste}; too large for the system clipboard, but {save} saves")
        }
    });
    view.requests.push(Request::Copy(Copied { text, cells: count }));
    if pattern.cells.bytes() <= MAX_COPY_BYTES {
        view.tool.last_piece = Some(Arc::new(pattern.cells.clone()));
    } else {
        view.tool.last_piece = None;
    }
    view.tool.clipboard = Some(Arc::new(pattern));
    view.tool.deselect();
    Ok(())
}

fn cut(document: &mut Document, view: &mut View) -> Result<()> {
    let Some(area) = require_selection(document, view) else { return Ok(()) };
    copy(document, view)?;
    erase(document, view, "cutting", area)
}

/// The cursor goes along, so that a spaceship stays on its course.
fn change_phase(document: &mut Document, view: &mut View, phase: Phase) -> Result<()> {
    if let Some(area) = view.tool.selection(document.world()) {
        return change_phase_of_selection(document, view, area, phase);
    }
    let Some(held) = view.tool.held().cloned() else {
        view.notify(format!(
            "Nothing is held or selected; {} then Tab holds a pattern",
            view.keymap.label_of_named("pick-pattern")
        ));
        return Ok(());
    };
    if let Some((changed, moved)) = in_phase(document, view, &held, phase)? {
        view.tool.hold(changed);
        view.camera.move_cursor_to(view.camera.cursor().cell + moved, document.world());
    }
    Ok(())
}

/// Says why, if there is no such phase.
fn in_phase(
    document: &mut Document,
    view: &mut View,
    held: &HeldPattern,
    phase: Phase,
) -> Result<Option<(HeldPattern, Point)>> {
    let (changed, excuse) = match phase {
        Phase::Next => (held.next_phase(document.world())?, "It would die out"),
        Phase::Previous => {
            (held.previous_phase(document.world())?, "It does not repeat, so what it was before is not known")
        }
    };
    if changed.is_none() {
        view.notify(excuse);
    }
    Ok(changed)
}
