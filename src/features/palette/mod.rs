//! The palette, which finds any command by typing.

#[cfg(test)]
mod tests;

use crate::app::command::{Command, CommandInfo, Group, Needs};
use crate::app::feature::{AppAction, Context, Feature, Launcher};
use crate::app::keymap::Keymap;
use crate::app::panels::{Menu, MenuRow, Shown};

const COMMAND: Command = Command::Feature(&CommandInfo {
    name: "palette",
    default_keys: ":",
    description: "Find a command",
    sentence: "Finds any command by a word.",
    keywords: &["commands", "menu"],
    needs: Needs::Typing,
    group: Group::Program,
    listed_after: Some(Command::Record),
    reads_world: false,
});

pub(super) fn feature() -> Box<dyn Feature> {
    Launcher::boxed(COMMAND, |context| {
        let run = |command| vec![AppAction::Command(command)];
        Ok(vec![AppAction::open(Menu::new(
            "Commands",
            "type a word, such as wrap or share",
            rows(context),
            run,
        ))])
    })
}

/// What does not apply now comes last, so that it never wins over an equal match that does.
fn rows(context: Context) -> Vec<MenuRow<Command>> {
    let keymap = context.keymap;
    let mut rows = Vec::new();
    let mut idle_rows = Vec::new();
    for &command in keymap.commands() {
        let row = row_for(command, keymap);
        if !is_met(command.info().needs, context) {
            idle_rows.push(MenuRow { shown: Shown::WhenTyped, ..row });
            continue;
        }
        let Some(fold) = command.fold() else {
            rows.push(row);
            continue;
        };
        if fold.commands[0] == command {
            let label = fold.description.into();
            rows.push(MenuRow {
                label,
                aside: keymap.label_of_fold(fold),
                shown: Shown::UntilTyped,
                ..row.clone()
            });
        }
        rows.push(MenuRow { shown: Shown::WhenTyped, ..row });
    }
    rows.extend(idle_rows);
    rows
}

fn row_for(command: Command, keymap: &Keymap) -> MenuRow<Command> {
    let info = command.info();
    let keys: Vec<_> = keymap.keys(command).map(|key| key.to_string()).collect();
    let names =
        [info.description, info.name].iter().chain(info.keywords).map(|name| name.to_string()).collect();
    MenuRow { names, ..MenuRow::new(info.description, keys.join("  "), info.sentence, command) }
}

fn is_met(needs: Needs, Context { document, view, .. }: Context) -> bool {
    let tool = &view.tool;
    match needs {
        Needs::Nothing => true,
        Needs::Typing => false,
        Needs::Selection => tool.is_selecting(),
        Needs::Held => tool.held().is_some(),
        Needs::Piece => !tool.is_drawing(),
        Needs::Pasted => tool.held().is_some() || tool.last_held.is_some(),
        Needs::Past => document.world().generation() > 0,
        Needs::EarlierWorld => document.previous_world.is_some(),
        Needs::States => document.world().rule().with_all_states().states() > 2,
    }
}
