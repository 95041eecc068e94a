//! Works out what stamping the held pattern would do, in the background and one query at a time.

use std::sync::Arc;

use torus_life::analysis::{Budget, Growth, Outcome};
use torus_life::engine::{Universe, Work};
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::CellSet;
use torus_life::topology::Topology;

use crate::app::feature::{Actions, Context};
use crate::app::task::Task;
use crate::app::view::{HeldPattern, Notice, PasteMode};

/// Of a larger world, only the cells within reach of the cursor are run.
const MAX_POPULATION: u128 = 3000;
const REACH: i64 = 100;
/// Allows about fifty milliseconds for one outcome.
const BUDGET: Budget = Budget { generations: 6000, work: Work::units(1_500_000) };

/// A stamp and the world that it would go into.
#[derive(Clone)]
struct StampQuery {
    cells: Arc<CellSet>,
    at: Point,
    mode: PasteMode,
    revision: u64,
}

impl StampQuery {
    fn of(context: Context) -> Option<Self> {
        let cells = context.view.tool.held()?.cells.clone();
        let at = context.view.camera.cursor().cell;
        Some(Self { cells, at, mode: context.view.tool.paste_mode, revision: context.document.revision })
    }

    fn has_same_stamp(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells) && (self.at, self.mode) == (other.at, other.mode)
    }
}

#[derive(Default)]
pub(super) struct StampPreview {
    pending: Option<(StampQuery, Task<Vec<String>>)>,
    answered: Option<(StampQuery, Vec<String>)>,
}

impl StampPreview {
    /// The outcome, in ever fewer words. While the world plays it may be a generation behind, which avoids flicker.
    pub fn labels(&self, context: Context) -> &[String] {
        let is_current = |asked: &StampQuery| {
            StampQuery::of(context).is_some_and(|now| {
                now.has_same_stamp(asked)
                    && (now.revision == asked.revision || context.document.playback.is_playing())
            })
        };
        match &self.answered {
            Some((asked, labels)) if is_current(asked) => labels,
            _ => &[],
        }
    }

    /// Asks the present query, unless it has been answered or another is still being worked on.
    pub fn update(&mut self, context: Context) {
        if self.pending.is_some() || context.document.activity().is_some() {
            return;
        }
        let Some(query) = StampQuery::of(context) else { return };
        let Some(held) = context.view.tool.held() else { return };
        if let Some((asked, _)) = &self.answered
            && asked.has_same_stamp(&query)
            && asked.revision == query.revision
        {
            return;
        }
        let scene = match scene_around(context, query.at) {
            Ok(Some(scene))
                if context.view.can_stamp(context.world()) && held.cells.population() <= MAX_POPULATION =>
            {
                scene
            }
            _ => {
                self.answered = Some((query, Vec::new()));
                return;
            }
        };

        // The rest of a large world may yet interfere, so what is said of a part must not be said of the whole.
        let is_whole = scene.topology() == context.world().topology()
            && scene.population() == context.view.frame.population;
        let prefix = if is_whole { "" } else { "nearby, alone: " };
        let held = held.clone();
        let StampQuery { at, mode, .. } = query;
        let task = context.tasks.spawn("Working out the outcome", move |_| {
            let labels = labels_for(scene, &held, at, mode).unwrap_or_default();
            Ok(labels.iter().map(|label| format!("{prefix}{label}")).collect())
        });
        self.pending = Some((query, task));
    }

    /// Takes the answer; `None` if it has not come.
    pub fn poll(&mut self) -> Option<Actions> {
        let result = self.pending.as_mut()?.1.poll()?;
        let (query, _) = self.pending.take()?;
        self.answered = Some((query, result.clone().unwrap_or_default()));
        Some(match result {
            Ok(_) => Actions::new(),
            Err(error) => vec![Notice::error(error).into()],
        })
    }
}

/// The whole world if it is small, and else what lies near `cursor`, on open edges. `None` if even that is too much.
fn scene_around(context: Context, cursor: Point) -> Result<Option<Universe>> {
    if context.view.frame.population <= MAX_POPULATION && context.world().snapshot_bytes() <= 1 << 20 {
        return context.world().try_clone().map(Some);
    }
    let near = surroundings(context, cursor)?;
    if near.population() > MAX_POPULATION {
        return Ok(None);
    }
    Ok(Some(near))
}

/// What lies near `cursor`, on open edges.
pub(super) fn surroundings(context: Context, cursor: Point) -> Result<Universe> {
    let world = context.world();
    let near = Rect::at(cursor).padded(REACH);
    let cells =
        near.intersection(context.view.camera.framing(world).world).map(|near| world.wrapped_cells(near));
    world.blank(Topology::OPEN)?.with_cells(&cells.unwrap_or_default(), Point::ORIGIN)
}

fn labels_for(mut rest: Universe, held: &HeldPattern, at: Point, mode: PasteMode) -> Result<Vec<String>> {
    let mut world = rest.try_clone()?;
    held.stamp(&mut world, at, mode)?;
    if held.source().is_none() && world.with_all_states().cells() == rest.with_all_states().cells() {
        return Ok(vec!["already here".into()]);
    }
    for (part, _) in held.source().into_iter().flat_map(|source| world.topology().parts_of(source)) {
        rest.clear(part)?;
    }
    let growth = if rest.size().is_none() { rest.growth()? } else { Growth::None };
    let mut outcome = Outcome::of(&world, &rest, &held.cells_at(at)?, growth, BUDGET)?;
    // With nothing to meet, what matters is what it does by itself.
    if rest.population() == 0 {
        outcome.is_miss = false;
    }
    Ok([3, 2, 1].map(|kinds| outcome.label(kinds)).into())
}
