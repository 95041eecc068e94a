//! Words at places in the world, which are kept as LifeViewer's labels; and going to a place.

mod place;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use ratatui::text::Span;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect};
use torus_life::pattern::Notes;

use crate::app::action::WorldAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature};
use crate::app::panels::LinePrompt;
use crate::paint::screen::{CharPoint, CharRect, CharSize};
use crate::paint::widgets::{Painter, bold, columns, ellipsized};

const LABEL: Command = Command::Feature(&CommandInfo {
    name: "label",
    default_keys: "",
    description: "Label this place",
    sentence: "Adds, edits or removes the words at the cursor.",
    keywords: &["annotate", "caption"],
    needs: Needs::Nothing,
    group: Group::Edit,
    listed_after: Some(Command::ClearOutside),
    reads_world: true,
});

const PLACE: Command = Command::Feature(&CommandInfo {
    name: "place",
    default_keys: "",
    description: "Go to a place",
    sentence: "Takes the view to x,y or to a label.",
    keywords: &["position", "location"],
    needs: Needs::Nothing,
    group: Group::View,
    listed_after: Some(Command::Follow),
    reads_world: false,
});

const MAX_COLUMNS: u16 = 40;

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Labels::default())
}

#[derive(Default)]
struct Labels {
    /// The cell and the text of each label, and the notes and the origin from which they were worked out.
    all: Vec<(Point, String)>,
    source: Option<(Arc<Notes>, Option<Point>)>,
}

/// The characters that a label takes, if it is in view.
fn area_of(at: Point, text: &str, context: Context) -> Option<CharRect> {
    let camera = &context.view.camera;
    let topology = context.world().topology();
    // The view may have gone round a torus.
    let lap = topology
        .parts_of(camera.framing(context.world()).world)
        .into_iter()
        .find(|(part, _)| part.contains(at));
    let at = at + lap.map_or(Point::ORIGIN, |(_, offset)| offset);
    if !camera.viewport().whole_cells().contains(at) {
        return None;
    }
    let world = camera.layout().world;
    let width = i64::from(columns(text).min(MAX_COLUMNS) + 2).min(world.width);
    let middle = camera.viewport().characters_of(Rect::at(at)).centre();
    let x = (middle.x - width / 2).clamp(world.x, world.right() - width);
    CharRect::new(CharPoint::new(x, middle.y), CharSize::new(width, 1)).intersection(world)
}

/// Asks for the words of the label at the cursor, or of a new one there.
fn ask_for_label(context: Context) -> Actions {
    let camera = &context.view.camera;
    let cursor = camera.cursor().cell;
    let cursor_area = camera.viewport().characters_of(Rect::at(cursor));
    let labels = context.document.history.provenance().labels();
    let is_at_cursor = |(at, text): &(Point, String)| {
        area_of(*at, text, context).is_some_and(|area| area.intersection(cursor_area).is_some())
    };
    let prompt = match labels.iter().rposition(is_at_cursor) {
        Some(index) => {
            let before = labels[index].1.clone();
            let change = move |text: &str, context: Context| {
                // The label may have line breaks or variables for LifeViewer, which its plain words lack.
                if text == before {
                    return Ok(Actions::new());
                }
                Ok(annotate(context, |notes, _| notes.set_label(index, text)))
            };
            LinePrompt::new("Change the label", "Without words, it is removed".into(), change)
                .editing(&labels[index].1)
        }
        None => {
            let at = context.world().topology().fold(cursor).unwrap_or(cursor);
            let add = move |text: &str, context: Context| {
                Ok(annotate(context, |notes, origin| notes.add_label(at - origin, text)))
            };
            let advice = format!(
                "It goes at the cursor, {},{}. It is saved and copied with the cells, and shows in LifeViewer",
                at.x, at.y
            );
            LinePrompt::new("Add a label", advice, add)
        }
    };
    vec![AppAction::open(prompt)]
}

/// `change` is given the cell that labels are counted from.
fn annotate(context: Context, change: impl FnOnce(&mut Notes, Point)) -> Actions {
    let provenance = context.document.history.provenance();
    let mut notes = (*provenance.notes).clone();
    change(&mut notes, provenance.label_origin.unwrap_or_default());
    vec![AppAction::Submit(WorldAction::Annotate { label: "the label", notes }.into())]
}

impl Feature for Labels {
    fn commands(&self) -> &[Command] {
        &[LABEL, PLACE]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        match command {
            LABEL => Some(Ok(ask_for_label(context))),
            PLACE => Some(Ok(place::ask(context))),
            _ => None,
        }
    }

    fn prepare_frame(&mut self, context: Context) {
        let provenance = context.document.history.provenance();
        let is_current = |(notes, origin): &(Arc<Notes>, _)| {
            Arc::ptr_eq(notes, &provenance.notes) && *origin == provenance.label_origin
        };
        if !self.source.as_ref().is_some_and(is_current) {
            self.all = provenance.labels();
            self.source = Some((provenance.notes.clone(), provenance.label_origin));
        }
    }

    fn draw_on_world(&self, painter: &mut Painter, context: Context) {
        let palette = painter.palette;
        let world = context.view.camera.layout().world;
        let mut drawn: Vec<CharRect> = Vec::new();
        for (at, text) in &self.all {
            let Some(own) = area_of(*at, text, context) else { continue };
            // Two labels on each other would read as one, so the later one moves a row or is left out.
            let is_free = |area: &CharRect| {
                world.encloses(*area) && drawn.iter().all(|other| other.intersection(*area).is_none())
            };
            let rows = [0, 1, -1].map(|shift| CharRect { y: own.y + shift, ..own });
            let Some(area) = rows.into_iter().find(is_free) else { continue };
            drawn.push(area);
            painter.fill(area, palette.panel);
            painter.line(
                ellipsized(Span::styled(text, bold(palette.accent)), MAX_COLUMNS).centered(),
                area.into(),
            );
        }
    }
}
