//! Directors run the show in the user's place: they watch the editor and answer with actions.

mod screensaver;

pub(crate) use screensaver::Screensaver;

use super::action::Actions;
use super::message::Event;
use crate::editor::Editor;
use crate::error::Result;

pub(crate) trait Director {
    /// Is called once at the start, and then after every event.
    fn update(&mut self, editor: &Editor) -> Result<Actions>;

    /// Sees each event first, apart from the keys that quit, suspend and repaint. `None` lets it through.
    fn intercept(&mut self, event: &Event) -> Option<Actions>;
}
