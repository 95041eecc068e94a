//! Asks for a place to go to: coordinates, or a label.

use torus_life::geometry::{Point, Rect};
use torus_life::text::excerpt;

use crate::app::feature::{Actions, AppAction, Context};
use crate::app::panels::LinePrompt;
use crate::app::view::CameraAction;

/// The prompt names so many labels.
const MAX_NAMED: usize = 8;

pub(super) fn ask(context: Context) -> Actions {
    let labels = context.document.history.provenance().labels();
    let names: Vec<_> = labels.iter().take(MAX_NAMED).map(|(_, text)| excerpt(text)).collect();
    let mut advice = String::from("Give x,y, such as 100,-20");
    if !names.is_empty() {
        advice += &format!(", or a label: {}", names.join(", "));
    }
    vec![AppAction::open(LinePrompt::new("Go to a place", advice, go_to))]
}

fn go_to(answer: &str, context: Context) -> Result<Actions, &'static str> {
    let typed = coordinates(answer);
    let place = typed.or_else(|| label_named(answer, context)).ok_or("That is neither x,y nor a label")?;
    let extent = context.world().topology().extent();
    if !extent.contains(place) {
        return Err("That place is outside the world");
    }
    let mut actions = vec![AppAction::CloseOverlay, CameraAction::PointOut(Rect::at(place)).into()];
    // A label stands out by itself, and the line round the cell would cut through it.
    if typed.is_none() {
        actions.push(CameraAction::ClearOutline.into());
    }
    Ok(actions)
}

fn coordinates(text: &str) -> Option<Point> {
    let text = text.trim_matches(['(', ')']);
    let (x, y) = text.split_once(',').or(text.split_once(' '))?;
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// The label that says just this, or else the first that has it.
fn label_named(wanted: &str, context: Context) -> Option<Point> {
    let wanted = wanted.to_lowercase();
    let labels = context.document.history.provenance().labels();
    let matching =
        labels.iter().map(|(at, text)| (*at, text.to_lowercase())).filter(|(_, text)| text.contains(&wanted));
    matching.min_by_key(|(_, text)| *text != wanted).map(|(at, _)| at)
}
