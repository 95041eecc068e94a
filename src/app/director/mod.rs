//! Directors act in the user's place: they watch the editor and answer with actions.

mod screensaver;
mod soup_cycle;

use std::time::Instant;

pub(crate) use screensaver::Screensaver;
pub(crate) use soup_cycle::SoupCycle;

use super::action::{Actions, Context};
use super::message::Event;
use crate::error::Result;
use crate::widgets::Painter;

pub(crate) trait Director {
    /// Is called after every event, and at the start of a show.
    fn update(&mut self, context: Context) -> Result<Actions>;

    /// When it next wants [`Self::update`], even if nothing else happens.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// Sees each event first, apart from the keys that quit, suspend and repaint. `None` lets it through.
    fn intercept(&mut self, _: &Event, _: Context) -> Option<Actions> {
        None
    }

    /// Draws over the world.
    fn draw(&self, _: &mut Painter, _: Context) {}
}
