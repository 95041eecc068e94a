//! What features, overlays and the renderer may read.

use std::time::Instant;

use torus_life::engine::Universe;
use torus_life::geometry::Rect;

use crate::app::document::Document;
use crate::app::keymap::Keymap;
use crate::app::task::Tasks;
use crate::app::view::View;

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub document: &'a Document,
    pub view: &'a View,
    pub keymap: &'a Keymap,
    /// Where work in the background is started.
    pub tasks: &'a Tasks,
    pub now: Instant,
}

impl<'a> Context<'a> {
    pub fn new(document: &'a Document, view: &'a View) -> Self {
        Self { document, view, keymap: &view.keymap, tasks: &document.tasks, now: view.now }
    }

    pub fn world(self) -> &'a Universe {
        self.document.world()
    }

    /// The selected cells. On a torus they may run on past the edges.
    pub fn selection(self) -> Option<Rect> {
        self.view.tool.selection(self.world())
    }
}
