//! Choosing the edges and the size of the world.

#[cfg(test)]
mod tests;

use torus_life::error::Result;
use torus_life::geometry::{Edges, Size};

use crate::app::action::ShapeAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{Actions, AppAction, Context, Feature};
use crate::app::panels::{LinePrompt, Menu, MenuRow};

const PICK_EDGES: Command = Command::Feature(&CommandInfo {
    name: "pick-edges",
    default_keys: "e",
    description: "Change the edges",
    sentence: "The world can wrap round, have walls or be endless.",
    keywords: &["wrap", "torus", "infinite", "border", "wall", "topology"],
    needs: Needs::Nothing,
    group: Group::Patterns,
    listed_after: Some(Command::Envelope),
    reads_world: true,
});

const RESIZE: Command = Command::Feature(&CommandInfo {
    name: "resize",
    default_keys: "W",
    description: "Change the world's size",
    sentence: "Makes the world wider or taller, or less so.",
    keywords: &["width", "height"],
    needs: Needs::Nothing,
    group: Group::Patterns,
    listed_after: Some(Command::Envelope),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Box::new(ShapeCommands)
}

struct ShapeCommands;

impl Feature for ShapeCommands {
    fn commands(&self) -> &[Command] {
        &[PICK_EDGES, RESIZE]
    }

    fn command(&mut self, command: Command, context: Context) -> Option<Result<Actions>> {
        let topology = context.world().topology();
        let overlay = match command {
            PICK_EDGES => AppAction::open(menu(topology.edges())),
            RESIZE => {
                let advice = format!("Width x height, such as 200x100. Now: {}", topology.description());
                AppAction::open(LinePrompt::new("World size", advice, resize))
            }
            _ => return None,
        };
        Some(Ok(vec![overlay]))
    }
}

fn menu(current: Edges) -> Menu<Edges> {
    let rows = Edges::ALL.map(|edges| {
        let aside = if edges == current { "now" } else { "" };
        MenuRow::new(edges.name(), aside, edges.description(), edges)
    });
    let choose = |edges| vec![ShapeAction::SetEdges(edges).into()];
    Menu::new("Edges", "what lies beyond the world", rows.into(), choose).selecting(current)
}

fn resize(answer: &str, _: Context) -> Result<Actions, &'static str> {
    let size = Size::parse(answer).ok_or("That is not a size such as 200x100")?;
    Ok(vec![AppAction::Submit(ShapeAction::Resize(size).into())])
}
