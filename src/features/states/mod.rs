//! The menu of states to draw with.

#[cfg(test)]
mod tests;

use torus_life::rule::{Rule, State};

use crate::app::action::ToolAction;
use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{AppAction, Feature, Launcher};
use crate::app::panels::{Menu, MenuRow};
use crate::app::view::Notice;

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "pick-state",
    default_keys: "m",
    description: "The state to draw with",
    sentence: "Chooses the kind of cell that you draw.",
    keywords: &["color", "colour", "marks"],
    needs: Needs::States,
    group: Group::Edit,
    listed_after: Some(Command::Toggle),
    reads_world: true,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| {
        let rule = context.world().rule();
        if rule.with_all_states().states() == 2 {
            let key = context.keymap.label_of_named("palette");
            let text = format!("This rule has only live cells; type {key}envelope to add marks");
            return Ok(vec![Notice::info(text).into()]);
        }
        Ok(vec![AppAction::open(menu(rule).selecting(context.view.tool.state(rule)))])
    })
}

fn menu(rule: Rule) -> Menu<State> {
    let row = |state: State| {
        let label = rule.state_name(state);
        let detail = "A click on a cell in this state erases it.";
        MenuRow { swatch: Some((rule, state)), ..MenuRow::new(label, state.to_string(), detail, state) }
    };
    let rows = (1..rule.with_all_states().states()).map(|state| row(state as State)).collect();
    Menu::new("Draw with", "type a name or a number", rows, |state| vec![ToolAction::SetState(state).into()])
}
