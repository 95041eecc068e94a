//! Replaces a drawing with a fleet of gliders that builds it, and keeps the view on the fleet as it flies in.

#[cfg(test)]
mod tests;

use torus_life::backwards::{self, Fleet};
use torus_life::engine::Universe;
use torus_life::error::Result;
use torus_life::geometry::{Point, Rect};
use torus_life::text::counted;
use torus_life::topology::Topology;

use crate::app::action::{LeadUp, TimeAction, WorldAction};
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::document::FIRST_LOOK;
use crate::app::feature::{Actions, Context, Feature};
use crate::app::panels::{Subject, WorldSearch};
use crate::app::speed::Speed;
use crate::app::view::{CameraAction, Notice};
use crate::paint::widgets::Painter;
use crate::paint::{Viewport, Zoom};
use crate::storage::{Ending, EndingKind};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "assemble",
    default_keys: "",
    description: "Build it with gliders",
    sentence: "A fleet flies in, and leaves the drawing in blocks.",
    keywords: &["fleet", "synthesis", "construct", "swarm"],
    needs: Needs::Nothing,
    group: Group::Edit,
    listed_after: Some(Command::ClearOutside),
    reads_world: true,
});

/// The speed is raised until the flight takes no more seconds than this.
const MAX_SECONDS: f64 = 20.0;

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Assembler::default())
}

#[derive(Default)]
struct Assembler {
    search: WorldSearch<Fleet>,
    flight: Option<Flight>,
}

/// The run of a fleet, for which the view and the speed have been taken over.
struct Flight {
    ending: Ending,
    site: Rect,
    /// The view that was set last; `None` once the user has chosen another.
    viewport: Option<Viewport>,
    speed: Speed,
    users_speed: Speed,
}

/// The view that shows the site, and as much of the `fleet` round it as leaves each cell a dot of its own.
fn view_of(site: Rect, fleet: Option<Rect>, context: Context) -> Viewport {
    let window = context.view.camera.viewport().window;
    let last = Viewport::fitting(site.padded(2), window, Zoom::DRAWING);
    let furthest = window.surface.finest();
    let mut viewport = last;
    while viewport.zoom < furthest && fleet.is_some_and(|fleet| !viewport.whole_cells().encloses(fleet)) {
        viewport.zoom = window.surface.further(viewport.zoom, 1);
    }
    viewport
}

/// The drawing in one piece, which on a torus may lie across the seam within `area`.
fn unwrapped(world: Universe, area: Option<Rect>) -> Result<Universe> {
    match area {
        Some(area) if !world.topology().extent().encloses(area) => {
            world.blank(Topology::OPEN)?.with_cells(&world.wrapped_cells(area), Point::ORIGIN)
        }
        _ => Ok(world),
    }
}

impl Assembler {
    fn start(&mut self, context: Context) -> Result<Actions> {
        let subject = Subject::of(context, "Draw or type something, and then build it with gliders")?;
        let area = context.selection().or(context.view.camera.tightest_bounds(context.world()));
        self.search = WorldSearch::start("Planning the fleet".into(), context, move |limits| {
            backwards::assemble(&unwrapped(subject.world()?, area)?, limits)
        });
        Ok(vec![TimeAction::Pause.into()])
    }

    fn launch(&mut self, fleet: Fleet, context: Context) -> Actions {
        let current = context.document.playback.speed();
        let users_speed = match &self.flight {
            Some(earlier) if earlier.speed == current => earlier.users_speed,
            _ => current,
        };
        let mut speed = Speed::default();
        while speed.rate().is_some_and(|rate| fleet.generations as f64 > rate * MAX_SECONDS) {
            speed = speed.faster();
        }
        let ending = Ending { generation: fleet.generations, kind: EndingKind::Far };
        let viewport = view_of(fleet.site, fleet.start.bounds(), context);
        self.flight = Some(Flight { ending, site: fleet.site, viewport: Some(viewport), speed, users_speed });

        let name = context.document.history.provenance().notes.name.as_deref().unwrap_or("the drawing");
        let name = format!("Gliders for {name}");
        let undo = context.keymap.label(Command::Undo);
        let text = format!(
            "{} build it in {}; {undo} brings the drawing back",
            counted(fleet.gliders, "glider"),
            counted(fleet.generations, "generation")
        );
        let lead_up = LeadUp { label: "the fleet", name, start: fleet.start, ending, seen_after: 0 };
        vec![
            WorldAction::LeadUp(Box::new(lead_up)).into(),
            CameraAction::Hold { centre: viewport.centre, zoom: viewport.zoom }.into(),
            TimeAction::SetSpeed(speed).into(),
            TimeAction::Play.into(),
            TimeAction::Linger(FIRST_LOOK).into(),
            Notice::info(text).into(),
        ]
    }

    /// Comes closer as the fleet does. The user's speed returns with another world.
    fn follow(&mut self, context: Context) -> Option<Actions> {
        let flight = self.flight.as_mut()?;
        if context.document.history.provenance().ending != Some(flight.ending) {
            let flight = self.flight.take()?;
            let is_unchanged = context.document.playback.speed() == flight.speed;
            return is_unchanged.then(|| vec![TimeAction::SetSpeed(flight.users_speed).into()]);
        }
        let shown = context.view.camera.viewport();
        let last = flight.viewport?;
        let user_has_moved_it = last.centre != shown.centre || last.zoom != shown.zoom;
        if user_has_moved_it {
            flight.viewport = None;
            return None;
        }
        let wanted = view_of(flight.site, context.world().bounds(), context);
        flight.viewport = Some(wanted);
        (wanted != last).then(|| vec![CameraAction::Hold { centre: wanted.centre, zoom: wanted.zoom }.into()])
    }
}

impl Feature for Assembler {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        match command {
            COMMAND => Some(self.start(context)),
            // Half a fleet is of no use.
            Command::Cancel if self.search.is_running() => {
                self.search = WorldSearch::default();
                Some(Ok(vec![Notice::info("Stopped").into()]))
            }
            _ => None,
        }
    }

    fn update(&mut self, context: Context) -> Result<Actions> {
        if context.document.activity().is_some() {
            return Ok(Actions::new());
        }
        let mut actions = self.follow(context).unwrap_or_default();
        match self.search.update(context, &mut actions) {
            Some(Ok(fleet)) => actions.extend(self.launch(fleet, context)),
            Some(Err(error)) => actions.push(Notice::error(error).into()),
            None => {}
        }
        Ok(actions)
    }

    fn draw_hints(&self, painter: &mut Painter, context: Context) -> bool {
        self.search.draw(painter, context)
    }
}
