//! The graph of the population over the run.

mod samples;
mod view;

use torus_life::error::Result;

use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, Context, Feature};
use crate::app::view::CameraAction;
use crate::paint::widgets::Painter;

use samples::Samples;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "graph",
    default_keys: "G",
    description: "Population graph",
    sentence: "Plots the number of live cells over the run.",
    keywords: &["chart", "plot"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: Some(Command::Identify),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Graph::default())
}

#[derive(Default)]
struct Graph {
    samples: Samples,
}

impl Feature for Graph {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, _: Context) -> Option<Result<Actions>> {
        (command == COMMAND).then(|| Ok(vec![CameraAction::ToggleGraph.into()]))
    }

    /// Samples are taken while the graph is hidden too, so that it has a past when it is shown.
    fn prepare_frame(&mut self, Context { document, view, .. }: Context) {
        if !document.is_replaying() {
            self.samples.record(document.history.version().run, view.frame.generation, view.frame.population);
        }
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        view::draw(painter, self.samples.samples(), context.view.camera.layout().graph);
    }
}
