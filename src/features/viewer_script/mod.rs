//! Takes the view and the speed that a pattern's LifeViewer script asks for, as it opens.
//!
//! Its `STOP` and `LOOP` become the ending of the run, and its labels are another feature's.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use torus_life::error::Result;
use torus_life::geometry::{Rect, Size};
use torus_life::pattern::Notes;
use torus_life::viewer_script::Script;

use crate::app::action::TimeAction;
use crate::app::feature::{Actions, Context, Feature};
use crate::app::speed::Speed;
use crate::app::view::{CameraAction, Notice};
use crate::paint::{Viewport, Zoom};
use crate::storage::Origin;

/// What a zoom shows of a pattern is worked out for about so many pixels, the least that a viewer on the forum has.
const VIEWER: [f64; 2] = [480.0, 240.0];
/// LifeViewer's furthest and closest zoom.
const ZOOMS: [f64; 2] = [1.0 / 32.0, 64.0];
const MAX_NAMED: usize = 5;

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(ScriptFollower::default())
}

#[derive(Default)]
struct ScriptFollower {
    /// The notes of this world and of the one before, so that flipping between them is no opening.
    seen: Vec<Arc<Notes>>,
    pattern_id: Option<u64>,
    /// The speed that a script has set, and the one that the user had.
    speeds: Option<(Speed, Speed)>,
}

impl ScriptFollower {
    fn follow(&mut self, script: &Script, users_speed: Speed, context: Context) -> Actions {
        let mut actions = Actions::new();
        if script.zoom.is_some() || script.centre.is_some() {
            let shown = context.view.camera.viewport();
            let middle = context.world().with_all_states().bounds().unwrap_or_default().centre();
            let centre =
                context.world().topology().extent().nearest(middle + script.centre.unwrap_or_default());
            let zoom = script.zoom.map_or(shown.zoom, |zoom| {
                let [width, height] = VIEWER.map(|pixels| (pixels / zoom.clamp(ZOOMS[0], ZOOMS[1])) as i64);
                Viewport::fitting(Rect::of_size(Size::new(width, height)), shown.window, Zoom::HUGE).zoom
            });
            actions.push(CameraAction::Hold { centre, zoom }.into());
        }
        // A speed that the program was started with wins.
        let is_given = self.pattern_id.is_none() && users_speed != Speed::default();
        if let Some(speed) = script.speed.map(Speed::PerSecond)
            && !is_given
        {
            self.speeds = Some((speed, users_speed));
            actions.push(TimeAction::SetSpeed(speed).into());
        }
        actions.extend(notice_of(script, context).map(Into::into));
        actions
    }
}

/// Adds to what is being said of the pattern, unless that is an error.
fn notice_of(script: &Script, context: Context) -> Option<Notice> {
    let shown = context.view.notice();
    if script.unfollowed.is_empty()
        || (shown.is_some_and(|notice| notice.is_error) && script.changing_cells().is_empty())
    {
        return None;
    }
    let mut names = script.unfollowed[..script.unfollowed.len().min(MAX_NAMED)].join(", ");
    if script.unfollowed.len() > MAX_NAMED {
        names += &format!(" and {} more", script.unfollowed.len() - MAX_NAMED);
    }
    let text = format!("LifeViewer commands that were not followed: {names}.");
    let earlier = shown.map_or("", |notice| &notice.text);
    Some(match script.changing_cells().first() {
        Some(command) => Notice::error(format!("{text} {command} changes the cells there. {earlier}")),
        None => Notice::lasting(format!("{earlier} {text}").trim_start()),
    })
}

impl Feature for ScriptFollower {
    fn update(&mut self, context: Context) -> Result<Actions> {
        let provenance = context.document.history.provenance();
        if self.pattern_id == Some(provenance.pattern_id) || context.document.activity().is_some() {
            return Ok(Actions::new());
        }
        let mut actions = Actions::new();
        let mut speed = context.document.playback.speed();
        if let Some((_, users)) = self.speeds.take().filter(|&(set, _)| set == speed) {
            speed = users;
            actions.push(TimeAction::SetSpeed(users).into());
        }
        let is_new = !self.seen.iter().any(|notes| Arc::ptr_eq(notes, &provenance.notes));
        if is_new {
            self.seen.insert(0, provenance.notes.clone());
            self.seen.truncate(2);
        }
        if is_new && provenance.origin == Origin::Opened {
            actions.extend(self.follow(&Script::of(&provenance.notes), speed, context));
        }
        self.pattern_id = Some(provenance.pattern_id);
        Ok(actions)
    }
}
