//! How dear an action is, which decides whether it is done in the background.

use crate::app::document::Document;

/// Actions that only copy the world are about this many times as quick as those that go through its cells.
const COPYING_SPEEDUP: usize = 16;

pub(crate) struct Cost {
    /// What the status line calls the action while it runs.
    pub label: &'static str,
    /// The size of the cells that it goes through, at one bit each.
    pub bytes: usize,
}

impl Cost {
    pub(super) fn new(label: &'static str, bytes: usize) -> Self {
        Self { label, bytes }
    }

    /// For an action that may be slow however small the world is.
    pub(super) fn unknown(label: &'static str) -> Self {
        Self::new(label, usize::MAX)
    }

    pub(super) fn of_copying(label: &'static str, document: &Document) -> Self {
        Self::new(label, document.world().snapshot_bytes() / COPYING_SPEEDUP)
    }

    pub(super) fn of_going_back(document: &Document) -> Self {
        let bytes = document.world().snapshot_bytes().max(document.history.peak_bytes());
        Self::new("going back", bytes / COPYING_SPEEDUP)
    }

    pub(super) fn plus(self, bytes: usize) -> Self {
        Self::new(self.label, self.bytes + bytes)
    }

    pub(super) fn plus_cells(self, cells: i64) -> Self {
        self.plus(cells as usize / 8)
    }
}
