//! The world that a picture becomes under one treatment.

use std::sync::Arc;

use anyhow::Result;
use torus_life::engine::Universe;
use torus_life::geometry::{Rect, Size};
use torus_life::pattern::Pattern;

use crate::app::feature::Context;
use crate::app::setup::{DefaultWorld, Source, WorldOptions};
use crate::paint::Zoom;
use crate::picture::{Picture, Treatment};

/// With fewer rows of cells a face loses its looks, so the zoom goes further out while it can.
const ROWS_FOR_A_FACE: i64 = 150;

pub(super) struct Conversion {
    pub treatment: Treatment,
    pub world: Universe,
    /// The cells of the world that the preview shows.
    pub area: Rect,
    /// The same world, to open or to stamp.
    pub pattern: Arc<Pattern>,
}

impl Conversion {
    /// A fitted picture gets a torus as large as its room. Between open edges it would spread at once, and the view
    /// would draw back until nothing of it could be recognised.
    pub fn new(picture: &Picture, treatment: Treatment, options: &WorldOptions) -> Result<Self> {
        let size = picture.size_in(treatment.room);
        let cells = picture.pattern_in(treatment, treatment.room.or(options.fixed_size()))?;
        let notes = cells.notes.clone();
        let world = Source::Loaded(Arc::new(cells)).build(options, DefaultWorld::torus(size))?;
        let pattern = Arc::new(Pattern { notes, ..world.to_saveable_pattern()? });

        // The whole frame is shown, so that the picture keeps its place as the threshold changes.
        let frame = Rect::of_size(world.size().unwrap_or(size)).centred(size);
        let area = match world.bounds() {
            Some(live) if treatment.room.is_none() => live,
            Some(live) => frame.union(live),
            None => frame,
        };
        Ok(Self { treatment, world, area, pattern })
    }
}

/// The cells in the window at the zoom that suits a photograph.
pub(super) fn room_in_window(context: Context) -> Size {
    let camera = &context.view.camera;
    let surface = camera.surface();
    let mut zoom = Zoom::DRAWING;
    while zoom < surface.finest() && camera.filling_size(zoom).height < ROWS_FOR_A_FACE {
        zoom = surface.further(zoom, 1);
    }
    camera.filling_size(zoom)
}
