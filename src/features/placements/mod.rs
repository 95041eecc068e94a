//! What the held piece would do: where it is now, and from every place nearby.

mod list;
mod stamp_preview;
#[cfg(test)]
mod tests;

use torus_life::error::Result;

use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, Context, Feature, StatusItem};

use list::PlacementList;
use stamp_preview::StampPreview;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "try-placements",
    default_keys: "A",
    description: "Try every placement",
    sentence: "Lists all that the held piece can do near here.",
    keywords: &["collisions", "catalyst", "eater", "reflector", "search"],
    needs: Needs::Held,
    group: Group::Pieces,
    listed_after: Some(Command::PickUp),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(Placements::default())
}

#[derive(Default)]
struct Placements {
    preview: StampPreview,
}

impl Feature for Placements {
    fn commands(&self) -> &[Command] {
        &[COMMAND]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        (command == COMMAND).then(|| PlacementList::start(context))
    }

    fn prepare_frame(&mut self, context: Context) {
        self.preview.update(context);
    }

    fn poll(&mut self, _: Context) -> Option<Actions> {
        self.preview.poll()
    }

    fn status(&self, context: Context) -> Option<StatusItem> {
        context.view.tool.held()?;
        let labels = self.preview.labels(context).iter().map(|label| format!("→ {label}")).collect();
        Some(StatusItem { labels, command: COMMAND })
    }
}
