//! Keeps a soup that is only being watched worth watching: it grows with the window, and another follows it.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use torus_life::analysis::{self, Census};
use torus_life::error::Result;
use torus_life::geometry::Size;

use crate::app::action::WorldAction;
use crate::app::feature::{Actions, Context, Feature};
use crate::app::setup;
use crate::app::view::{Notice, ViewAction};
use crate::paint::Zoom;
use crate::storage::Origin;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
/// Time to read what it has settled into.
const PAUSE_BEFORE_NEXT: Duration = Duration::from_secs(6);
/// Looking ahead in a larger world would hold up a frame, so there only the verdict counts.
const MAX_LOOK_AHEAD_AREA: i64 = 1 << 20;

#[derive(Default)]
pub(crate) struct SoupCycle {
    next_look: Option<Instant>,
    next_soup: Option<Instant>,
    /// The newest run that has been seen to settle. One that the user goes back to is left alone.
    settled_run: Option<u64>,
    /// The size of the window when the soup was last seen, in cells of the drawing zoom.
    window: Option<Size>,
}

/// Whether a soup is playing on into new generations, and the user is doing nothing with it.
fn is_only_watched(context: Context) -> bool {
    let history = &context.document.history;
    history.provenance().origin == Origin::Soup
        && history.provenance().notes.name.is_some()
        && context.document.playback.is_playing()
        && context.document.activity().is_none()
        && context.view.tool.is_drawing()
        && !context.view.camera.explains()
        && context.world().generation() == *history.span().end()
}

impl SoupCycle {
    /// Zooming out shows a soup whole and must not change it, so only a change of the window counts.
    fn has_outgrown_soup(&mut self, context: Context) -> bool {
        let camera = &context.view.camera;
        let factory = &context.document.factory;
        let window = camera.filling_size(Zoom::DRAWING);
        let has_grown = self.window.replace(window).is_some_and(|before| !before.holds(window));
        let wanted = camera.filling_size(camera.viewport().zoom);
        let wanted = if factory.symmetry().needs_square() { setup::squared(wanted, false) } else { wanted };
        has_grown
            && factory.soup_area().is_none()
            && context.world().size().is_some_and(|size| !size.holds(wanted))
    }
}

impl Feature for SoupCycle {
    fn update(&mut self, context: Context) -> Result<Actions> {
        let now = context.now;
        let world = context.world();
        let run = Some(context.document.history.version().run);
        if !is_only_watched(context) {
            self.window = self.window.or(Some(context.view.camera.filling_size(Zoom::DRAWING)));
            self.next_soup = None;
            return Ok(Actions::new());
        }
        if self.has_outgrown_soup(context) {
            return Ok(vec![WorldAction::GrowSoup.into()]);
        }
        if run != self.settled_run {
            self.next_soup = None;
        }
        if self.next_soup.take_if(|due| *due <= now).is_some() {
            return Ok(vec![ViewAction::ClearNotice.into(), WorldAction::NewSoup.into()]);
        }
        if run <= self.settled_run || self.next_look.is_some_and(|due| now < due) {
            return Ok(Actions::new());
        }
        self.next_look = Some(now + LOOK_INTERVAL);
        let is_small = world.size().is_some_and(|size| size.area() <= MAX_LOOK_AHEAD_AREA);
        if context.document.verdict().is_none() && !(is_small && analysis::has_settled(world)?) {
            return Ok(Actions::new());
        }
        self.settled_run = run;
        self.next_soup = Some(now + PAUSE_BEFORE_NEXT);
        let outcome = match Census::quick(world, None)?.and_then(|census| census.summary(3)) {
            Some(objects) => format!("Settled: {objects}"),
            None if world.population() == 0 => "Died out".into(),
            None => "Settled".into(),
        };
        Ok(vec![Notice::timed(format!("{outcome}. A new soup follows"), PAUSE_BEFORE_NEXT).into()])
    }

    fn wake_at(&self) -> Option<Instant> {
        self.next_soup
    }
}
