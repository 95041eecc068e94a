//! Inverting a selection, and tiling it.

use std::sync::Arc;

use torus_life::engine::Universe;
use torus_life::error::{Error, Result};
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::{CellSet, DEAD};
use torus_life::text::{counted, with_commas};

use crate::app::action::{CellChange, DrawAction, UndoStep};
use crate::app::command::Command;
use crate::app::feature::{Actions, AppAction, Context};
use crate::app::view::Notice;

/// So many cells take a few seconds.
pub(super) const MAX_CELLS: i64 = 1 << 24;
/// The empty cells between two tiles, in turn. Two are enough for still lifes to leave each other alone.
const GAPS: [i64; 5] = [2, 4, 6, 0, 1];

fn selected(context: Context) -> Result<Rect> {
    let Some(area) = context.selection() else {
        let key = context.keymap.label(Command::Select);
        return Err(Error::world(format!(
            "Select something first: press {key}, then drag or use the arrows"
        )));
    };
    if area.width.saturating_mul(area.height) > MAX_CELLS {
        return Err(Error::world(format!(
            "That takes a selection of up to {} cells",
            with_commas(MAX_CELLS as u64)
        )));
    }
    Ok(area)
}

fn edit(
    label: &'static str,
    area: Rect,
    change: impl FnOnce(&mut Universe) -> Result<()> + Send + 'static,
) -> AppAction {
    let cells = area.size().area() as usize;
    DrawAction::Change(CellChange { label, step: UndoStep::Whole, cells, change: Box::new(change) }).into()
}

/// Dead cells get the state that is drawn with.
pub(super) fn invert(context: Context) -> Result<Actions> {
    let area = selected(context)?;
    let state = context.view.tool.state(context.world().rule());
    Ok(vec![edit("inverting", area, move |world| {
        for (part, _) in world.topology().parts_of(area) {
            for cell in part.points() {
                world.paint(cell, if world.get(cell) == DEAD { state } else { DEAD })?;
            }
        }
        Ok(())
    })])
}

/// Tiling the same selection again at once leaves another gap.
#[derive(Default)]
pub(super) struct Tiling {
    last: Option<(Rect, Arc<CellSet>)>,
    turn: usize,
}

impl Tiling {
    pub fn tile(&mut self, command: Command, context: Context) -> Result<Actions> {
        let area = selected(context)?;
        let Some(piece) = context.view.tool.last_piece.clone() else {
            let copy = context.keymap.label(Command::Copy);
            let picker = context.keymap.label_of_named("pick-pattern");
            return Err(Error::world(format!(
                "First copy something with {copy}, or hold it with {picker} then Tab; then select"
            )));
        };
        let size = piece.bounds().unwrap_or_default().size();
        if !area.size().holds(size) {
            return Err(Error::world(format!("The {size} pattern is larger than the selection")));
        }
        let is_again =
            self.last.as_ref().is_some_and(|(own, last)| *own == area && Arc::ptr_eq(last, &piece));
        self.turn = if is_again { (self.turn + 1) % GAPS.len() } else { 0 };
        self.last = Some((area, piece.clone()));

        let gap = GAPS[self.turn];
        let tiling = edit("tiling", area, move |world| {
            world.clear_folded(area)?;
            let corner = piece.bounds().unwrap_or_default().corner();
            // Only whole tiles are laid, since a part of an object is no longer that object.
            for y in (area.y..=area.bottom() - size.height).step_by((size.height + gap) as usize) {
                for x in (area.x..=area.right() - size.width).step_by((size.width + gap) as usize) {
                    world.stamp_set(&piece, Point::new(x, y) - corner)?;
                }
            }
            Ok(())
        });
        let key = context.keymap.label(command);
        let text = format!("Tiled, {} apart; {key} again changes the gap", counted(gap as u64, "cell"));
        Ok(vec![tiling, Notice::info(text).into()])
    }
}
