//! Why each cell lives or dies: its neighbours, the reason in words, and the generations to come.

mod filmstrip;
pub(super) mod large_digits;
mod next_generation;
mod panel;
mod signs;
#[cfg(test)]
mod tests;

use filmstrip::filmstrip;
use torus_life::error::Result;

use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, Context, Feature};
use crate::app::view::CameraAction;
use crate::paint::Scene;
use crate::paint::widgets::Painter;

pub(super) use next_generation::{NextGeneration, Transition};

pub(super) const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "why",
    default_keys: "w",
    description: "Why cells live and die",
    sentence: "Shows each cell's neighbours, and what comes of them.",
    keywords: &["explain", "neighbours", "neighbors", "rules"],
    needs: Needs::Nothing,
    group: Group::Understand,
    listed_after: None,
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Why::default())
}

#[derive(Default)]
struct Why {
    /// The coming generations, with their numbers.
    filmstrip: Vec<(u64, Scene)>,
}

impl Feature for Why {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, _: Context) -> Option<Result<Actions>> {
        (command == COMMAND).then(|| Ok(vec![CameraAction::ToggleExplaining.into()]))
    }

    fn prepare_frame(&mut self, context: Context) {
        let view = context.view;
        // The reason and the legend take two rows.
        if view.camera.layout().why.height <= 2 {
            self.filmstrip.clear();
        } else if !context.document.is_replaying() {
            let population = view.frame.rough_population();
            self.filmstrip =
                filmstrip(context.world(), population, &view.camera, context.selection()).unwrap_or_default();
        }
    }

    fn writes_on_cells(&self, context: Context) -> bool {
        context.view.camera.explains()
    }

    fn draw_on_world(&self, painter: &mut Painter, context: Context) {
        let camera = &context.view.camera;
        if camera.explains() && context.document.activity().is_none() {
            signs::draw(painter, context, camera.layout().world);
        }
    }

    fn draw(&self, painter: &mut Painter, context: Context) {
        panel::draw(painter, context, &self.filmstrip, context.view.camera.layout().why);
    }
}
